//! Changes to prepared files that get past their length and checksum.

/// The magic bytes, the kind and the version.
const LABEL_BYTES: usize = 16;
const HEADER_BYTES: usize = LABEL_BYTES + 8;

fn sections(file: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = file.get(HEADER_BYTES..).unwrap_or_default();
    let next = || {
        let (length, after) = rest.split_first_chunk()?;
        let section = after.get(..usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
        rest = after.get(section.len().next_multiple_of(8)..)?;
        Some(section.to_vec())
    };
    std::iter::from_fn(next).collect()
}

/// `file` with the right length and checksum.
pub fn sealed(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file.resize(file.len().max(HEADER_BYTES + 4), 0);
    let (length, body) = (file.len() as u64, file.len() - 4);
    file[LABEL_BYTES..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&file[..body]);
    file[body..].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Changes one section of the file in `buffer[..size]`, and gives the new size.
pub fn mutate(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut sections = sections(&buffer[..size]);
    if sections.is_empty() || seed.is_multiple_of(32) {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, most);
    }
    let chosen = (seed >> 8) as usize % sections.len();
    let section = &mut sections[chosen];
    let length = section.len();
    section.resize(length + 16, 0);
    let mutated = libfuzzer_sys::fuzzer_mutate(section, length, length + 16);
    // Most sections are refused at any other length.
    section.truncate(if seed % 4 == 1 { mutated } else { length });

    let mut file = buffer[..HEADER_BYTES].to_vec();
    for section in sections {
        file.extend((section.len() as u64).to_le_bytes());
        file.extend(section);
        file.resize(file.len().next_multiple_of(8), 0);
    }
    file.extend([0; 4]);
    let size = file.len().min(most);
    buffer[..size].copy_from_slice(&file[..size]);
    size
}
