//! From source text to HIR: the reader, the hygienic expander and the library system.

pub mod diagnostic;
pub mod hir;
pub mod policy;
pub mod source;
pub mod written;

mod budget;
mod environment;
mod expander;
mod library;
mod loader;
mod macros;
mod reader;
mod syntax;

pub use library::Dialect;
pub use loader::standard_library_files;

use diagnostic::Diagnostic;
use expander::Expander;
use library::cannot_read;
use loader::{Loader, Location};
use source::{SourceMap, Span};
use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched for libraries before the program's own folder.
    pub prepended_paths: Vec<PathBuf>,
    /// Searched after the program's own folder, and before the standard library.
    pub appended_paths: Vec<PathBuf>,
    /// What `cond-expand` accepts besides the standard features.
    pub features: Vec<String>,
    /// Set for a program that is not in R7RS.
    pub dialect: Option<Dialect>,
    /// Set for a program that will never run: the names, where they are defined, of the procedures
    /// that unknown code is to call. Those of a library are its exports, whatever is given here.
    pub exposed: Option<Vec<Span>>,
}

/// The front end's only way to the user's files.
pub trait FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// Expands the program at `path`, with every library that it imports.
///
/// The expander recurses over nested forms, so call this on a stack of at least 512 MiB.
pub fn expand_program(
    path: &Path,
    options: &Options,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
) -> Result<hir::Program, Vec<Diagnostic>> {
    let mut expander = Expander::new(options, files, sources);
    expander.load_hooks();
    expander.load_program(path);
    if let Some(dialect) = expander.extended_dialect() {
        *sources = SourceMap::default();
        let options = Options { dialect: Some(dialect), ..options.clone() };
        return expand_program(path, &options, files, sources);
    }
    expander.finish()
}

/// [`expand_program`] for a fuzzer, which forks each run from where a user's file is opened. What
/// every program needs is expanded before that, and nothing is freed afterwards.
pub fn expand_for_fuzzing(
    path: &Path,
    options: &Options,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
) -> Result<hir::Program, Vec<Diagnostic>> {
    let mut expander = ManuallyDrop::new(Expander::new(options, files, sources));
    expander.load_hooks();
    expander.expand_demanded();
    expander.load_program(path);
    expander.finish()
}

/// Reads the file at `path` as data, and expands nothing.
pub fn check_syntax(
    path: &Path,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
) -> Result<(), Vec<Diagnostic>> {
    let mut loader = Loader::new(files);
    let location = Location { path: path.into(), is_builtin: false };
    let unreadable = |error| vec![Diagnostic::error(None, cannot_read(&location, &error))];
    let file = loader.open(&location).map_err(unreadable)?;
    loader.read(file, None, false, sources).map(drop)
}

/// Expands every definition of the standard library, used or not, and returns the errors.
pub fn check_standard_library(sources: &mut SourceMap) -> Vec<Diagnostic> {
    struct NoFiles;

    impl FileSystem for NoFiles {
        fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    let options = Options::default();
    let mut expander = Expander::new(&options, &NoFiles, sources);
    expander.load_standard_libraries();
    expander.load_hooks();
    expander.demand_everything();
    expander.finish().err().unwrap_or_default()
}
