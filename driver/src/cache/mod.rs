//! The cache of compiled runtimes and of programs built by `vivace run`.
//!
//! It is one flat folder. Every file is written atomically under a name derived from all that went
//! into it, so nothing is ever stale, and any file can be deleted at any time between builds. A
//! file's modification time is its last use.

pub mod programs;

use crate::output::{self, Mode};
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

const CAPACITY_BYTES: u64 = 256 << 20;

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Self> {
        const HELP: &str = "set XDG_CACHE_HOME to a writable folder";
        let base = etcetera::choose_base_strategy().context(HELP)?;
        let folder = base.cache_dir().join("vivace");
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create the cache {} ({HELP})", folder.display()))?;
        Ok(Self { folder })
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder.join(name);
        // Failing to record the use only brings eviction forward.
        File::open(&path).ok()?.set_modified(SystemTime::now()).ok();
        Some(path)
    }

    pub fn insert(&self, name: &str, contents: &[u8], mode: Mode) -> Result<PathBuf> {
        self.shrink_to(CAPACITY_BYTES.saturating_sub(contents.len() as u64))
            .with_context(|| format!("cannot read the cache {}", self.folder.display()))?;
        let path = self.folder.join(name);
        output::write(&path, contents, mode)?;
        Ok(path)
    }

    /// Waits for other holders, and holds the lock until the result is dropped.
    pub fn lock(&self) -> Result<File> {
        File::open(&self.folder)
            .and_then(|folder| folder.lock().map(|()| folder))
            .with_context(|| format!("cannot lock the cache {}", self.folder.display()))
    }

    /// Deletes the least recently used files. Another process may be doing the same, so a file
    /// that has vanished is no error.
    fn shrink_to(&self, capacity: u64) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((Reverse(metadata.modified().ok()?), metadata.len(), entry.path()))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.folder)?.flatten().filter_map(describe).collect();
        files.sort();
        let mut total = 0;
        for (_, size, path) in files {
            total += size;
            if total > capacity {
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}

/// A collision-resistant name for everything in `value`.
pub fn key(value: impl Hash) -> String {
    struct Digest(blake3::Hasher);

    impl Hasher for Digest {
        fn write(&mut self, bytes: &[u8]) {
            self.0.update(bytes);
        }

        fn finish(&self) -> u64 {
            unreachable!("a key uses more than 64 bits of the digest")
        }
    }

    let mut digest = Digest(blake3::Hasher::new());
    value.hash(&mut digest);
    digest.0.finalize().to_hex()[..32].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_least_recently_used_file_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().to_owned() };
        for (second, name) in (1..).zip(["first", "second", "third"]) {
            let file = File::open(cache.insert(name, &[0; 10], Mode::Data).unwrap()).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        cache.find("first").unwrap();
        cache.shrink_to(25).unwrap();
        let kept = ["first", "second", "third"].map(|name| cache.find(name).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
