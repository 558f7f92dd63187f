//! The rules of `--depfile`, in the part of Make's syntax that Ninja reads too.

use anyhow::{Result, ensure};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Each input also gets an empty rule, so that Make rebuilds, and does not stop, if it is deleted.
pub fn rules(output: &Path, inputs: &[PathBuf]) -> Result<Vec<u8>> {
    let inputs = inputs.iter().map(|input| escaped(input)).collect::<Result<Vec<_>>>()?;
    let mut text = [escaped(output)?, b": ".into(), inputs.join(&b' '), b"\n".into()].concat();
    for input in inputs {
        text.extend(input.into_iter().chain(*b":\n"));
    }
    Ok(text)
}

/// The prerequisites in the rules that a C compiler prints for `-MM -MT target`.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    // No file name holds a NUL.
    let joined = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let words = joined.lines().flat_map(|rule| rule.split(' ').skip(1));
    let unescaped = |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    words.filter(|word| !word.is_empty()).map(|word| unescaped(word).into()).collect()
}

fn escaped(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for &byte in path.as_os_str().as_bytes() {
        ensure!(
            !b"\n\t\\;=|".contains(&byte),
            "--depfile cannot list {}: Make has no way to spell {:?}",
            path.display(),
            char::from(byte)
        );
        match byte {
            b' ' | b'#' | b':' => text.push(b'\\'),
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
    }
    Ok(text)
}
