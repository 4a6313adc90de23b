//! The values of a TIFF, row by row, as they are stored.
//!
//! The `tiff` crate is made for pictures: it refuses a palette, inverts a raster whose 0 is white,
//! and needs a C library for Zstandard. So it is shown a copy whose directories call every such
//! band plain grey and not compressed, and is handed Zstandard's output in place of the file.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::TiffError;
use tiff::decoder::{ChunkType, Decoder, Limits};
use tiff::tags::Tag;

use crate::grid::files::check_claim;
use crate::scalar::{self, Kind};
use crate::{Error, memory};

/// A raster, its mask and their overviews fit many times over.
const MOST_DIRECTORIES: usize = 64;

const IS_OVERVIEW: u64 = 1;
const IS_MASK: u64 = 4;
const ZSTANDARD: u64 = 50_000;

/// What the decoder does not tell of a directory.
#[derive(Clone, Copy)]
struct Directory {
    role: u64,
    compression: u64,
}

pub(super) struct Tiff<'a> {
    bytes: Cow<'a, [u8]>,
    directories: Vec<Directory>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the TIFF is cut off or damaged: {cause}"))
}

fn unreadable(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(cause) => Error::unsupported(format!(
            "the TIFF cannot be read: {cause}; convert it with gdal_translate -ot Float32"
        )),
        other => damaged(other),
    }
}

impl<'a> Tiff<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        if !crate::grid::files::detect::is_tiff(bytes) {
            return Err(Error::malformed("this is no TIFF file"));
        }
        let (is_big_endian, is_big_tiff) = (bytes[0] == b'M', bytes[2..4].contains(&43));
        let number = |at: usize, size: usize| {
            let field = bytes.get(at..at.checked_add(size)?)?;
            Some(scalar::reader(Kind::Unsigned, size, is_big_endian)?(field) as usize)
        };
        // The bytes of an offset, of a count of entries, and of an entry.
        let (offset, count, entry) = if is_big_tiff { (8, 8, 20) } else { (4, 2, 12) };
        let mut tiff = Self { bytes: bytes.into(), directories: Vec::new() };
        let mut next = number(offset, offset);
        while let Some(start) = next.filter(|&start| start > 0)
            && let Some(entries) = number(start, count).filter(|&entries| entries < 1 << 16)
            && tiff.directories.len() < MOST_DIRECTORIES
        {
            let mut directory = Directory { role: 0, compression: 1 };
            for at in (0..entries).map(|index| start + count + index * entry) {
                let size = if number(at + 2, 2) == Some(3) { 2 } else { 4 };
                let place = at + 4 + offset;
                let Some((tag, value)) = number(at, 2).zip(number(place, size)) else { break };
                let (tag, value) = (Tag::from_u16_exhaustive(tag as u16), value as u64);
                match tag {
                    Tag::NewSubfileType => directory.role = value,
                    Tag::Compression => directory.compression = value,
                    _ => {}
                }
                // 1 means both "0 is black" and "not compressed".
                if let (Tag::PhotometricInterpretation, 0 | 3 | 4) | (Tag::Compression, ZSTANDARD) =
                    (tag, value)
                {
                    let field = &mut tiff.bytes.to_mut()[place..place + size];
                    field.fill(0);
                    field[if is_big_endian { size - 1 } else { 0 }] = 1;
                }
            }
            tiff.directories.push(directory);
            next = number(start + count + entries * entry, offset);
        }
        Ok(tiff)
    }

    pub(super) fn first_band(&self) -> Result<Band<'_>, Error> {
        self.band(0)
    }

    /// The band in which GDAL marks cells without data by a 0, if the file has one.
    pub(super) fn mask_of(&self, band: &Band<'_>) -> Result<Option<Band<'_>>, Error> {
        let index =
            self.directories.iter().position(|it| it.role & (IS_MASK | IS_OVERVIEW) == IS_MASK);
        let mask = index.filter(|&index| index > 0).map(|index| self.band(index)).transpose()?;
        Ok(mask.filter(|mask| mask.size == band.size))
    }

    pub(super) fn has_more_pages(&self) -> bool {
        self.directories.iter().skip(1).any(|it| it.role & (IS_MASK | IS_OVERVIEW) == 0)
    }

    fn band(&self, index: usize) -> Result<Band<'_>, Error> {
        let directory =
            self.directories.get(index).ok_or_else(|| damaged("it has no directory"))?;
        let input = Input { file: Cursor::new(&self.bytes), unpacked: None };
        let mut limits = Limits::default();
        limits.intermediate_buffer_size = usize::MAX;
        let mut decoder = Decoder::new(input).map_err(unreadable)?.with_limits(limits);
        if index > 0 {
            decoder.seek_to_image(index).map_err(unreadable)?;
        }
        Band::new(decoder, directory.compression)
    }
}

/// The file, or for a while one chunk's unpacked bytes.
struct Input<'a> {
    file: Cursor<&'a [u8]>,
    unpacked: Option<Box<dyn Read + 'a>>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.unpacked {
            Some(unpacked) => unpacked.read(buffer),
            None => self.file.read(buffer),
        }
    }
}

impl Seek for Input<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

pub(super) struct Band<'a> {
    pub size: [u32; 2],
    decoder: Decoder<Input<'a>>,
    is_zstandard: bool,
    bits: usize,
    read: scalar::Read,
    /// The stored bytes of each strip or tile. One with none holds no data.
    chunks: Vec<&'a [u8]>,
    /// Which row of chunks is unpacked, and the bytes of each.
    current: (Option<u32>, Vec<Vec<u8>>),
}

impl<'a> Band<'a> {
    fn new(mut decoder: Decoder<Input<'a>>, compression: u64) -> Result<Self, Error> {
        let size: [u32; 2] = decoder.dimensions().map_err(unreadable)?.into();
        crate::grid::Grid::check_size(size[0].into(), size[1].into())?;
        let mut list = |tag| {
            let list = decoder.find_tag_unsigned_vec::<usize>(tag);
            list.map(Option::unwrap_or_default).map_err(unreadable)
        };
        let mut first = |tag| list(tag).map(|list| list.first().copied().unwrap_or(1));
        let (bands, bits) = (first(Tag::SamplesPerPixel)?, first(Tag::BitsPerSample)?);
        if bands != 1 {
            return Err(Error::unsupported(format!(
                "the raster has {bands} bands, and a map is one; take it out with gdal_translate -b 1 \
                 in.tif out.tif, or save a picture of walls as PNG"
            )));
        }
        let format = first(Tag::SampleFormat)?;
        let kind = [Kind::Unsigned, Kind::Signed, Kind::Float].get(format.wrapping_sub(1));
        let kind = kind.filter(|&&kind| bits % 8 == 0 || (bits < 8 && kind == Kind::Unsigned));
        let read =
            kind.and_then(|&it| scalar::reader(it, bits.div_ceil(8), cfg!(target_endian = "big")));
        let read = read.ok_or_else(|| {
            Error::unsupported(format!(
                "the raster's values are complex, or of an unusual size ({bits} bits); convert it with \
                 gdal_translate -ot Float32"
            ))
        })?;

        let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
        let [offsets, lengths] = match is_tiled {
            true => [Tag::TileOffsets, Tag::TileByteCounts],
            false => [Tag::StripOffsets, Tag::StripByteCounts],
        }
        .map(|tag| decoder.find_tag_unsigned_vec::<usize>(tag).map(Option::unwrap_or_default));
        let file = *decoder.inner().file.get_ref();
        // Some writers overstate the length of the last strip.
        let chunk = |(offset, length): (usize, usize)| {
            let rest = file.get(offset..).filter(|rest| length == 0 || !rest.is_empty());
            rest.map(|rest| &rest[..length.min(rest.len())])
                .ok_or_else(|| damaged("its end is missing"))
        };
        let places = offsets.map_err(unreadable)?.into_iter().zip(lengths.map_err(unreadable)?);
        let chunks = places.map(chunk).collect::<Result<_, _>>()?;
        let is_zstandard = compression == ZSTANDARD;
        let band =
            Self { size, decoder, is_zstandard, bits, read, chunks, current: (None, vec![]) };
        band.check_chunks(most_swelling(compression)?, file.len()).map(|()| band)
    }

    /// Refuses a raster that its bytes cannot hold, before that costs any memory.
    fn check_chunks(&self, swelling: u64, file_length: usize) -> Result<(), Error> {
        let stored_width = u64::from(self.decoder.chunk_dimensions().0);
        let (mut described, mut needed) = (0, 0_u64);
        for (_, index) in self.chunks.iter().zip(0..).filter(|(chunk, _)| !chunk.is_empty()) {
            let (width, height) = self.decoder.chunk_data_dimensions(index);
            described += u64::from(width) * u64::from(height);
            needed = needed.saturating_add(stored_width * u64::from(height) * self.bits as u64 / 8);
        }
        let [width, height] = self.size.map(u64::from);
        if stored_width > 1 << 16 || needed / swelling > file_length as u64 {
            return Err(damaged(format!("{file_length} bytes cannot hold {width}×{height} cells")));
        }
        check_claim(width, height, described)
    }

    pub(super) fn integers<T: TryFrom<u64>>(&mut self, tag: Tag) -> Result<Vec<T>, Error> {
        self.decoder.find_tag_unsigned_vec(tag).map(Option::unwrap_or_default).map_err(unreadable)
    }

    pub(super) fn doubles(&mut self, tag: Tag) -> Result<Vec<f64>, Error> {
        let value = self.decoder.find_tag(tag).map_err(unreadable)?;
        value.map_or(Ok(Vec::new()), |value| value.into_f64_vec().map_err(unreadable))
    }

    /// Text that is not UTF-8, as in a citation from an old tool, counts as none.
    pub(super) fn text(&mut self, tag: Tag) -> Option<String> {
        self.decoder.get_tag_ascii_string(tag).ok()
    }

    /// Puts a row's values in `row`, with `missing` for those of a chunk that is not stored.
    pub(super) fn read_row(
        &mut self,
        y: u32,
        missing: f64,
        row: &mut Vec<f64>,
    ) -> Result<(), Error> {
        let (chunk_width, chunk_height) = self.decoder.chunk_dimensions();
        let (across, down) = (self.size[0].div_ceil(chunk_width), y / chunk_height);
        if self.current.0 != Some(down) {
            self.current.1.clear();
            let unpacked = (0..across).map(|x| self.unpack(down * across + x));
            self.current = (Some(down), unpacked.collect::<Result<_, _>>()?);
        }
        row.clear();
        for bytes in &self.current.1 {
            let width = (chunk_width as usize).min(self.size[0] as usize - row.len());
            let stride = (width * self.bits).div_ceil(8);
            match bytes.chunks(stride).nth((y % chunk_height) as usize) {
                None => row.resize(row.len() + width, missing),
                Some(line) if self.bits >= 8 => {
                    row.extend(line.chunks(self.bits / 8).map(self.read))
                }
                Some(line) => row.extend((0..width).map(|x| {
                    let (byte, bit) = (x * self.bits / 8, x * self.bits % 8);
                    let two = u16::from_be_bytes([line[byte], *line.get(byte + 1).unwrap_or(&0)]);
                    f64::from(two << bit >> (16 - self.bits))
                })),
            }
        }
        Ok(())
    }

    fn unpack(&mut self, index: u32) -> Result<Vec<u8>, Error> {
        let stored =
            *self.chunks.get(index as usize).ok_or_else(|| damaged("a tile is missing"))?;
        if stored.is_empty() {
            return Ok(Vec::new());
        }
        let (width, height) = self.decoder.chunk_data_dimensions(index);
        let mut bytes =
            memory::filled((width as usize * self.bits).div_ceil(8) * height as usize, 0)?;
        if self.is_zstandard {
            let unpacked = ruzstd::decoding::StreamingDecoder::new(stored).map_err(damaged)?;
            self.decoder.inner().unpacked = Some(Box::new(unpacked));
        }
        let read = self.decoder.read_chunk_bytes(index, &mut bytes);
        self.decoder.inner().unpacked = None;
        read.map(|()| bytes).map_err(unreadable)
    }
}

/// The most bytes that one stored byte can unpack into.
fn most_swelling(compression: u64) -> Result<u64, Error> {
    let name = match compression {
        1 => return Ok(1),
        5 => return Ok(2731),
        8 | 32_946 => return Ok(1032),
        32_773 => return Ok(64),
        ZSTANDARD => return Ok(32_768),
        2..=4 => "CCITT fax",
        6 | 7 => "JPEG",
        34_712 => "JPEG 2000",
        34_887 => "LERC",
        34_925 => "LZMA",
        50_001 => "WebP",
        50_002 | 52_546 => "JPEG XL",
        other => &format!("number {other}"),
    };
    Err(Error::unsupported(format!(
        "the raster's compression is {name}, and not LZW, Deflate, Zstandard, PackBits or none; \
         convert it with gdal_translate -co COMPRESS=DEFLATE in.tif out.tif"
    )))
}
