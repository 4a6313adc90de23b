//! Volumes in every format, and their queries.

#![no_main]

use waystar::grid::ReadOptions;
use waystar::voxel::{Volume, read_queries};
use waystar::{Algorithm, Options};
use waystar_fuzz::{assert_same_cost, first_file, sample, stored, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("volumes", seeds()), |input: &[u8]| check(input));

fn seeds() -> Vec<Vec<u8>> {
    let header = b"{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }\n";
    vec![
        b"voxel 3 2 2\n1 0 0\n1 1 1\n====\nversion 1\na.3dmap\n0 0 0 2 1 1 3.4 1\n".to_vec(),
        b"1,2\n3,inf\n\n1,1\n1,1\n====\nfrom_x,from_y,from_z,to_x,to_y,to_z\n0,0,0,1,1,1\n"
            .to_vec(),
        [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header, &[1, 2, 3, 4, 1, 1, 1, 1]]
            .concat(),
        sample("examples/maps/tower.txt"),
        sample("crates/waystar/tests/voxel/house-v1.waystar"),
    ]
}

fn check(input: &[u8]) {
    let (file, queries) = first_file(input);
    // A few bytes can describe a volume that is as large as the limit.
    let options = ReadOptions::new().max_cells(4096);
    let read = |file: &[u8]| Volume::from_bytes_with(file, &options);
    let Ok(volume) = read(file).or_else(|_| read(&stored::sealed(file))) else { return };
    if let Ok(queries) = read_queries(queries, &volume) {
        assert!(queries.rows().iter().all(|row| volume.contains(row.start())));
    }
    Volume::from_bytes(&volume.to_bytes()).unwrap();
    let far = [volume.width(), volume.height(), volume.depth()].map(|side| side as i32 - 1);
    let query = volume.query((0, 0, 0), far);
    let Ok(outcome) = query.run() else { return };
    // Forged landmarks may give wrong costs.
    if volume.index().is_none() {
        let plain = Options::new().algorithm(Algorithm::Dijkstra);
        assert_same_cost(outcome.cost(), query.options(&plain).run().unwrap().cost());
    }
}
