//! Has Cargo embed the library again when a file is added to it.

fn main() {
    println!("cargo::rerun-if-changed=lib");
}
