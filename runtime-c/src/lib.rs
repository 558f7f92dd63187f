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
