//! Calling a file that is no text what it is.

/// Where a kind of file has its signature, the signature, and the kind's name.
const KINDS: &[(usize, &[u8], &str)] = &[
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"GIF8", "a GIF picture"),
    (0, b"II*\0", "a TIFF picture"),
    (0, b"MM\0*", "a TIFF picture"),
    (0, b"II+\0", "a TIFF picture"),
    (8, b"WEBP", "a WebP picture"),
    (4, b"ftyp", "an AVIF or HEIC picture, or a video"),
    (0, b"8BPS", "a Photoshop picture"),
    (0, b"%PDF", "a PDF document"),
    (0, b"PK\x03\x04", "a ZIP archive, such as an .xlsx or .ods workbook"),
    (0, b"\xd0\xcf\x11\xe0", "an Office document, such as an .xls workbook"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"BZh", "a bzip2 archive"),
    (0, b"\xfd7zXZ", "an xz archive"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive"),
    (257, b"ustar", "a tar archive"),
    (0, b"\x93NUMPY", "a NumPy array"),
    (0, b"\x80\x04\x95", "a Python pickle"),
    (0, b"\x80\x05\x95", "a Python pickle"),
    (0, b"MATLAB ", "a MATLAB file"),
    (0, b"\x89HDF", "an HDF5 file"),
    (0, b"PAR1", "a Parquet table"),
    (0, b"SQLite format", "an SQLite database"),
    (0, b"\x7fELF", "a program"),
    (0, b"\x89WAYSTAR", "a prepared file"),
];

/// Only for bytes that are known not to be text, since text may begin with anything.
pub(crate) fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let has =
        |at: usize, signature| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    KINDS.iter().find(|&&(at, signature, _)| has(at, signature)).map(|&(.., kind)| kind)
}
