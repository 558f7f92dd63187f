//! Finds the executable of an unchanged program without expanding it.
//!
//! Which files a program depends on is known only after a build, so there are two steps. The
//! request names a list of the paths that its last build tried. The request and the present
//! contents of those paths name the executable.

use super::{Cache, key};
use crate::inputs::{Digests, Inputs};
use crate::output::Mode;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::hash::Hash;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

pub struct CachedProgram<'a> {
    cache: &'a Cache,
    request: String,
}

impl<'a> CachedProgram<'a> {
    pub fn new(cache: &'a Cache, file: &Path, options: impl Hash) -> Result<Self> {
        let compiler = compiler_identity().context("cannot identify this compiler")?;
        let library: Vec<_> = vivace_frontend::standard_library_files().collect();
        // Messages of the executable spell the path as it was given, so both spellings count.
        let paths = (file.as_os_str(), std::path::absolute(file).ok());
        let request = key((compiler, library, vivace_runtime::sources(), paths, options));
        Ok(Self { cache, request })
    }

    pub fn find(&self, inputs: &Inputs) -> Option<PathBuf> {
        let list = fs::read(self.cache.find(&self.list_name())?).ok()?;
        let paths = list.split(|&byte| byte == 0).map(|path| OsStr::from_bytes(path).into());
        self.cache.find(&self.executable_name(&inputs.survey(paths)))
    }

    pub fn insert(&self, inputs: &Inputs, executable: &[u8]) -> Result<PathBuf> {
        let digests = inputs.digests();
        let paths: Vec<_> = digests.keys().map(|path| path.as_os_str().as_bytes()).collect();
        self.cache.insert(&self.list_name(), &paths.join(&0), Mode::Data)?;
        self.cache.insert(&self.executable_name(&digests), executable, Mode::Executable)
    }

    fn list_name(&self) -> String {
        format!("inputs-{}", self.request)
    }

    fn executable_name(&self, digests: &Digests) -> String {
        format!("program-{}", key((&self.request, digests)))
    }
}

/// Changes whenever the compiler is rebuilt or replaced, and is far cheaper than its digest.
fn compiler_identity() -> io::Result<(u64, SystemTime)> {
    let metadata = fs::metadata(env::current_exe()?)?;
    Ok((metadata.len(), metadata.modified()?))
}
