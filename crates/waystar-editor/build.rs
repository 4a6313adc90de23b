//! `include_dir!` cannot tell Cargo to look out for new files.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
