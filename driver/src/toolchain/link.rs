//! Joins the program's object files, the runtime and the user's C code.

use super::{Scratch, Toolchain};
use crate::cli::LinkOptions;
use crate::depfile;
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
    let scratch = Scratch::new()?;
    let result = scratch.path().join("program");
    let mut linker = compiler(toolchain, options);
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

    linker
        .args(extra_inputs.iter().map(|path| as_operand(path)))
        .args(&options.compiler_options)
        .arg(runtime);
    for path in &options.library_paths {
        linker.arg("-L").arg(as_operand(path));
    }
    linker.args(options.libraries.iter().map(|name| format!("-l{name}"))).args(["-lgmp", "-lm"]);
    toolchain.run(&mut linker).context("cannot link the program")?;
    Ok(fs::read(result)?)
}

/// The files that linking may read, beyond those that it is given: the headers of C sources, what
/// the compiler's options name, and the user's static libraries, whose code is copied.
pub fn other_inputs(
    toolchain: &Toolchain,
    extra_inputs: &[PathBuf],
    options: &LinkOptions,
) -> Vec<PathBuf> {
    let archives = options.library_paths.iter().flat_map(|folder| {
        options.libraries.iter().map(move |name| folder.join(format!("lib{name}.a")))
    });
    let mut paths: Vec<_> =
        archives.chain(options.compiler_options.iter().map(Into::into)).collect();
    let is_c = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "c");
    if extra_inputs.iter().chain(&paths).any(|path| is_c(&path)) {
        let mut scanner = compiler(toolchain, options);
        scanner.args(["-MM", "-MT", "target"]).args(&options.compiler_options);
        scanner.args(extra_inputs.iter().filter(is_c).map(|path| as_operand(path)));
        // Whatever fails here fails again in the link, which reports it.
        let rules = scanner.output().map(|output| output.stdout).unwrap_or_default();
        paths.extend(depfile::prerequisites(&String::from_utf8_lossy(&rules)));
    }
    paths
}

fn compiler(toolchain: &Toolchain, options: &LinkOptions) -> Command {
    options.compiler.as_ref().map_or_else(|| toolchain.clang(), Command::new)
}

/// A C compiler takes `-name` for an option, and `@name` for a file of them.
fn as_operand(path: &Path) -> PathBuf {
    let is_misread = matches!(path.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    if is_misread { Path::new(".").join(path) } else { path.to_owned() }
}
