//! Volumes and their queries, as people save them.

use waystar::voxel::{Moves, Volume, Voxel, read_queries};
use waystar::{ErrorKind, grid::Grid};

fn costs(bytes: &[u8]) -> (u32, u32, Vec<f64>) {
    let volume = Volume::from_bytes(bytes)
        .unwrap_or_else(|error| panic!("{error}: {}", bytes.escape_ascii()));
    let cost = |at| volume.terrain((at % 3, at / 3 % 2, at / 6)).unwrap().usual_cost().unwrap();
    (volume.width(), volume.depth(), (0..12).map(cost).collect())
}

#[test]
fn every_format_gives_the_same_volume() {
    let header = "{'descr': '|b1', 'fortran_order': False, 'shape': (2, 2, 3), }";
    let array = [
        b"\x93NUMPY\x01\x00",
        &[header.len() as u8, 0][..],
        header.as_bytes(),
        &[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
    ]
    .concat();
    let expected = costs(&array);
    assert_eq!([1, 2, 11].map(|at| expected.2[at]), [f64::INFINITY, 1.0, f64::INFINITY]);
    for text in [
        "voxel 3 2 2\n1 0 0\n2 1 1\n",
        "\u{feff}\r\nVOXEL\t3\t2\t2\r\n\r\n1,0,0\r\n 2  1  1",
        ".#.\n...\n\n...\n..#\n",
        "Our small house\n\nS#.\n...\n\n\n..G\n..#\n\n",
        "1,inf,1\n1,1,1\n,,\n1,1,1\n1,1,#\n",
        "# Array shape: (2, 2, 3)\n1.0 inf 1.0\n1.0 1.0 1.0\n# New slice\n1.0 1.0 1.0\n1.0 1.0 inf\n",
    ] {
        assert_eq!(costs(text.as_bytes()), expected, "{text}");
    }
}

#[test]
fn faults_name_their_line() {
    for (text, line, words) in [
        ("voxel 9000 9000 9000\n", 1, "9000×9000×9000"),
        ("voxel 3 3\n", 1, "three whole numbers"),
        ("voxel 3 3 3\n\n0 0 3\n", 3, "outside"),
        ("...\n...\n\n...\n\n...\n...\n", 4, "1 rows"),
        ("...\n...\n\n...\n..\n", 5, "3 wide"),
        ("S..\n\n\n.~.\n", 4, "1,0,1"),
    ] {
        let error = Volume::from_bytes(text.as_bytes())
            .and_then(|it| it.agent(it.rules()).map(drop))
            .unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{error}");
    }
    let error = Volume::from_bytes(&Grid::new(2, 2).unwrap().to_bytes()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Malformed && error.to_string().contains("not a volume"),
        "{error}"
    );
}

#[test]
fn queries_come_from_scenarios_and_tables() {
    let volume = Volume::new(4, 4, 4).unwrap();
    for text in [
        "version 1\na map.3dmap\n0 1 2 3 2 1 4.5 1.0\n",
        "Trips\nTo_X;to_y;to_z;from_x;from_y;from_z;length\n3;2;1;0;1;2;4,5\n",
    ] {
        let queries = read_queries(text.as_bytes(), &volume).unwrap();
        let [row] = queries.rows() else { panic!("{text}") };
        assert_eq!(
            (row.start(), row.goal(), row.expected()),
            (Voxel::new(0, 1, 2), Voxel::new(3, 2, 1), Some(4.5))
        );
    }
    assert_eq!(read_queries(b"0,0,0,1,1,4\n", &volume).unwrap_err().kind(), ErrorKind::OutOfBounds);
}

/// A file that a release wrote must open in every later one. Never write this again.
#[test]
fn a_file_of_version_1_opens() {
    let volume = Volume::from_bytes(include_bytes!("house-v1.waystar")).unwrap();
    assert_eq!(
        (volume.rules().get_moves(), volume.cell_size()),
        (Some(Moves::FloorFaces), [1.0, 1.0, 2.5])
    );
    assert!(volume.index().is_some() && volume.links().count() == 1);
    assert_eq!(
        volume.find_path(volume.start().unwrap(), volume.goals()[0]).unwrap().cost(),
        Some(11.0)
    );
}
