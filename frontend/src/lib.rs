//! From source text to HIR: the reader, the hygienic expander and the library system.

pub mod diagnostic;
pub mod hir;
pub mod source;

use diagnostic::Diagnostic;
use source::SourceMap;
use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub prepended_paths: Vec<PathBuf>,
    pub appended_paths: Vec<PathBuf>,
    pub features: Vec<String>,
}

pub trait FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

pub fn expand_program(
    _path: &Path,
    _options: &Options,
    _files: &dyn FileSystem,
    _sources: &mut SourceMap,
) -> Result<hir::Program, Vec<Diagnostic>> {
    Err(vec![Diagnostic::error(None, "the expander is not written yet")])
}

#[derive(rust_embed::Embed)]
#[folder = "lib/"]
struct StandardLibrary;

/// The name and contents of every file of the standard library.
pub fn standard_library_files() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    StandardLibrary::iter().filter_map(|name| StandardLibrary::get(&name).map(|file| (name, file.data)))
}
