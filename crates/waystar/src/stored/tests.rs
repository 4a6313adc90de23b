use super::{Kind, Reader, Writer};

fn sample(version: u32) -> Writer<'static> {
    let mut writer = Writer::new(Kind::Graph, version);
    writer.array(b"odd");
    writer.value([7_u32, 8]);
    writer.array::<u16>(&[]);
    writer.array(&[0.5_f64, 2.0]);
    writer
}

fn refusal(bytes: &[u8], kind: Kind) -> String {
    Reader::from_bytes(bytes, kind, 1).err().expect("a refusal").to_string()
}

#[test]
fn sections_come_back_in_order() {
    let mut reader = Reader::from_bytes(&sample(1).to_bytes(), Kind::Graph, 3).unwrap();
    assert_eq!(*reader.array::<u8>().unwrap(), *b"odd");
    assert_eq!(reader.value::<[u32; 2]>().unwrap(), [7, 8]);
    assert!(reader.array::<u16>().unwrap().is_empty());
    assert_eq!(*reader.array::<f64>().unwrap(), [0.5, 2.0]);
    assert!(reader.array::<u8>().is_err());
    reader.finish().unwrap();
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = sample(1).to_bytes();
    for place in 0..bytes.len() {
        assert!(Reader::from_bytes(&bytes[..place], Kind::Graph, 1).is_err());
        for bit in 0..8 {
            let mut altered = bytes.clone();
            altered[place] ^= 1 << bit;
            assert!(Reader::from_bytes(&altered, Kind::Graph, 1).is_err());
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let bytes = sample(1).to_bytes();
    assert_eq!(refusal(&bytes, Kind::Grid), "this is a prepared graph, not a grid");
    assert!(refusal(&bytes[..40], Kind::Graph).contains("cut off after 40 of"));
    assert!(refusal(&sample(2).to_bytes(), Kind::Graph).contains("format version 2"));
}

#[cfg(feature = "files")]
#[test]
fn saving_replaces_a_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roads.waystar");
    std::fs::write(&path, "old").unwrap();
    sample(1).save(&path).unwrap();
    assert_eq!(*Reader::load(&path, Kind::Graph, 1).unwrap().array::<u8>().unwrap(), *b"odd");
    std::fs::create_dir(folder.path().join("taken")).unwrap();
    assert!(sample(1).save(&folder.path().join("taken")).is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
