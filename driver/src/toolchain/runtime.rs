//! Compiles the embedded runtime into a static archive, once for each target and each version of
//! its sources.

use super::{CLANG, Scratch, Toolchain};
use crate::cache::{self, Cache};
use crate::output::Mode;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

type Source = (Cow<'static, str>, Cow<'static, [u8]>);

pub fn archive(toolchain: &Toolchain, cache: &Cache) -> Result<PathBuf> {
    let sources = vivace_runtime::sources();
    let name = format!("runtime-{}.a", cache::key((CLANG, toolchain, &sources)));
    if let Some(path) = cache.find(&name) {
        return Ok(path);
    }
    // Of the builds that start together, one does the work and the others find its result.
    let _lock = cache.lock()?;
    if let Some(path) = cache.find(&name) {
        return Ok(path);
    }
    cache.insert(
        &name,
        &build(toolchain, &sources).context("cannot compile the runtime")?,
        Mode::Data,
    )
}

fn build(toolchain: &Toolchain, sources: &[Source]) -> Result<Vec<u8>> {
    let scratch = Scratch::new()?;
    let root = scratch.path();
    for (name, contents) in sources {
        let path = root.join(&**name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, contents)?;
    }
    let objects = sources
        .par_iter()
        .filter_map(|(name, _)| name.strip_suffix(".c"))
        .map(|stem| compile(toolchain, root, stem))
        .collect::<Result<Vec<_>>>()?;
    toolchain
        .run(Command::new("ar").current_dir(root).args(["rcsD", "runtime.a"]).args(objects))?;
    Ok(fs::read(root.join("runtime.a"))?)
}

/// Uses relative paths only, so that the temporary folder's name cannot reach the object.
fn compile(toolchain: &Toolchain, root: &Path, stem: &str) -> Result<String> {
    let (source, object) = (format!("{stem}.c"), format!("{}.o", stem.replace('/', "-")));
    toolchain
        .run(toolchain.clang().current_dir(root).args(["-I.", "-c", &source, "-o", &object]))?;
    Ok(object)
}
