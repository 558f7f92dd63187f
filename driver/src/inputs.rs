//! Reads the user's files, and remembers what a compilation depended on.

use anyhow::{Result, ensure};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};
use vivace_frontend::FileSystem;

/// The digest of each path's contents. A path that cannot be read counts too, since creating that
/// file would change the result of a library search.
pub type Digests = BTreeMap<PathBuf, Option<blake3::Hash>>;

#[derive(Default)]
pub struct Inputs {
    /// A command may compile its program several times, and must see the same text each time, even
    /// if that came from a pipe or an editor has since saved the file.
    contents: RefCell<HashMap<PathBuf, Vec<u8>>>,
    tried: RefCell<BTreeSet<PathBuf>>,
}

impl FileSystem for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.tried.borrow_mut().insert(path.to_owned());
        self.read_once(path)
    }
}

impl Inputs {
    /// Records a file that the compiler depends on but does not read itself.
    pub fn note(&self, path: &Path) {
        self.read(path).ok();
    }

    pub fn existing_paths(&self) -> Vec<PathBuf> {
        let contents = self.contents.borrow();
        self.tried.borrow().iter().filter(|&path| contents.contains_key(path)).cloned().collect()
    }

    /// The digests of the files as they are now. This makes none of them a dependency.
    pub fn survey(&self, paths: impl Iterator<Item = PathBuf>) -> Digests {
        let with_digest = |path: PathBuf| {
            let digest = self.read_once(&path).ok().map(|bytes| blake3::hash(&bytes));
            (path, digest)
        };
        paths.map(with_digest).collect()
    }

    /// The digests of the files as the compilation saw them.
    pub fn digests(&self) -> Digests {
        let (contents, tried) = (self.contents.borrow(), self.tried.borrow());
        let digest = |path| contents.get(path).map(|bytes| blake3::hash(bytes));
        tried.iter().map(|path| (path.clone(), digest(path))).collect()
    }

    pub fn refuse_to_overwrite(&self, output: &Path, option: &str) -> Result<()> {
        let Ok(real_output) = fs::canonicalize(output) else { return Ok(()) };
        let is_output = |input| fs::canonicalize(input).is_ok_and(|input| input == real_output);
        ensure!(
            !self.existing_paths().into_iter().any(is_output),
            "writing {} would overwrite a source file: name another with {option}",
            output.display()
        );
        Ok(())
    }

    fn read_once(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut contents = self.contents.borrow_mut();
        if !contents.contains_key(path) {
            contents.insert(path.to_owned(), fs::read(path)?);
        }
        Ok(contents[path].clone())
    }
}
