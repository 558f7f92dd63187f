//! The runtime's C sources, embedded so that an installed compiler needs no checkout.

use std::borrow::Cow;

/// The tag table, generated from `c/layout.h`, where it is documented.
pub mod layout {
    include!(concat!(env!("OUT_DIR"), "/layout.rs"));
}

#[derive(rust_embed::Embed)]
#[folder = "c"]
struct Sources;

/// Every C source and header, with its path below `c/`, in a fixed order.
pub fn sources() -> Vec<(Cow<'static, str>, Cow<'static, [u8]>)> {
    let read = |path: Cow<'static, str>| Sources::get(&path).map(|file| (path, file.data));
    let mut files: Vec<_> = Sources::iter().filter_map(read).collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    #[test]
    fn each_header_byte_has_one_meaning() {
        let table = include_str!("../c/layout.h");
        let mut meanings = HashMap::new();
        for definition in table.lines().filter_map(|line| line.strip_prefix("#define VV_HEADER_")) {
            let words: Vec<_> = definition.split_whitespace().collect();
            if words[0] != "BYTE_MASK" {
                assert_eq!(meanings.insert(words[1], words[0]), None, "{definition}");
            }
        }
        assert!(meanings.len() > 1);
    }
}
