//! Joins the program's object files, the runtime and the user's C code.

use super::{Toolchain, scratch_folder};
use crate::cli::LinkOptions;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn executable(
    toolchain: &Toolchain,
    objects: &[Vec<u8>],
    runtime: &Path,
    extra_inputs: &[PathBuf],
    options: &LinkOptions,
) -> Result<Vec<u8>> {
    let scratch = scratch_folder()?;
    let result = scratch.path().join("program");
    let mut linker = options.compiler.as_ref().map_or_else(|| toolchain.clang(), Command::new);
    linker.arg("-o").arg(&result);
    linker.args(["-fuse-ld=bfd", "-Wl,--gc-sections", "-Wl,--as-needed"]);
    // Backtraces use its unwinder.
    linker.arg("-static-libgcc");
    linker.arg(if options.is_static { "-static" } else { "-no-pie" });
    for (index, object) in objects.iter().enumerate() {
        let path = scratch.path().join(format!("scheme-{index}.o"));
        fs::write(&path, object).with_context(|| format!("cannot write {}", path.display()))?;
        linker.arg(path);
    }

    linker.args(extra_inputs).args(&options.compiler_options).arg(runtime);
    for path in &options.library_paths {
        linker.arg("-L").arg(path);
    }
    linker.args(options.libraries.iter().map(|name| format!("-l{name}"))).args(["-lgmp", "-lm"]);
    toolchain.run(&mut linker).context("cannot link the program")?;
    Ok(fs::read(result)?)
}

/// Where the linker looks for the user's own static libraries, whose code it copies.
pub fn static_library_candidates(options: &LinkOptions) -> impl Iterator<Item = PathBuf> {
    options.library_paths.iter().flat_map(|folder| {
        options.libraries.iter().map(move |name| folder.join(format!("lib{name}.a")))
    })
}
