//! Turns the `#define`s of `c/layout.h` into Rust constants.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=c");
    let mut constants = String::new();
    for line in fs::read_to_string("c/layout.h")?.lines() {
        let Some(definition) = line.strip_prefix("#define VV_") else { continue };
        let mut words = definition.split_whitespace();
        if let (Some(name), Some(value)) = (words.next(), words.next()) {
            constants += &format!("pub const {name}: u64 = {value};\n");
        }
    }
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("layout.rs"), constants)
}
