//! Reads the user's files, and remembers what a compilation depended on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};
use vivace_frontend::FileSystem;

/// Each path that was tried, with the digest of its contents. A path that could not be read counts
/// too, since creating that file would change the result of a library search.
pub type Digests = BTreeMap<PathBuf, Option<blake3::Hash>>;

#[derive(Default)]
pub struct Inputs {
    digests: RefCell<Digests>,
}

impl FileSystem for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = fs::read(path);
        let digest = contents.as_deref().ok().map(blake3::hash);
        self.digests.borrow_mut().insert(path.to_owned(), digest);
        contents
    }
}

impl Inputs {
    /// Records a file that the compiler depends on but does not read itself.
    pub fn note(&self, path: &Path) {
        self.read(path).ok();
    }

    pub fn digests(&self) -> Digests {
        self.digests.borrow().clone()
    }

    pub fn existing_paths(&self) -> Vec<PathBuf> {
        self.digests().into_iter().filter_map(|(path, digest)| digest.and(Some(path))).collect()
    }
}
