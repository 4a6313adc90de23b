//! The `waystar` command.

fn main() {}
