//! Stalin's own benchmarks, built with `-On -d` by Stalin and by `vivace stalin`.

use crate::Options;
use crate::build::{self, Built};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;
use vivace_test_suite::repository;

const FLAGS: [&str; 2] = ["-On", "-d"];

/// Stalin itself passes its C compiler no option to optimize.
const C_FLAGS: [&str; 4] = ["-copt", "-O2", "-copt", "-fomit-frame-pointer"];

/// Lists the programs that are timed by default, each with the flags that Stalin needs for it.
const SCRIPT: &str = "compile-and-run-stalin-fdlcc-benchmarks";
const COMMAND: &str = "./compile-and-run-stalin-benchmark";

/// The decimals of a real that are compared. Stalin prints few more.
const SHOWN_DIGITS: usize = 5;

/// Unpacks the folder of benchmarks, and has `options` name the result.
pub fn unpack(options: &mut Options) -> Result<()> {
    let folder = repository().join("target/stalin/programs");
    let mut command = Command::new(repository().join("scripts/peers/stalin-benchmarks"));
    options.run(command.arg(&options.folder).arg(&folder), "")?;
    fs::copy(options.folder.join(SCRIPT), folder.join(SCRIPT))?;
    if options.names.is_empty() {
        options.names = script_lines(&folder)?.into_iter().map(|words| words[0].clone()).collect();
    }
    options.error_pattern.get_or_insert("wrong result".parse()?);
    options.folder = folder;
    Ok(())
}

/// The name and the flags of each program of the script.
fn script_lines(folder: &Path) -> Result<Vec<Vec<String>>> {
    let script = fs::read_to_string(folder.join(SCRIPT))?.replace(['\\', '"'], " ");
    let words = |line: &str| line.split_whitespace().map(String::from).collect();
    Ok(script.split(COMMAND).skip(1).map(words).collect())
}

pub fn with_vivace(source: &Path, options: &Options) -> Result<Built> {
    let mut command = Command::new(build::vivace(options)?);
    command.arg("stalin").args(FLAGS).args(&options.flags).arg(source);
    Built::by(&mut command, source.with_extension(""), options)
}

/// Stalin can take minutes, so a build is kept until its folder is removed.
pub fn with_stalin(source: &Path, options: &Options) -> Result<Built> {
    let name = source.file_stem().unwrap_or_default();
    let line = script_lines(&options.folder)?.into_iter().find(|words| *words[0] == *name);
    let folder = repository().join("target/stalin/built").join(name);
    build::kept_in(&folder, options, |executable| {
        fs::copy(source, executable.with_extension("sc"))?;
        let mut command = Command::new("stalin");
        command.args(FLAGS).args(line.iter().flat_map(|words| &words[1..])).args(C_FLAGS);
        command.arg(executable);
        Ok(command)
    })
}

/// Evens out how the two print: letter case, and the notation and the digits of reals.
pub fn normalized(output: &str) -> String {
    let spell = |word: &str| match word.parse::<f64>() {
        Ok(real) if word.contains('.') => format!("{real:.SHOWN_DIGITS$e}\n"),
        _ => format!("{}\n", word.to_lowercase()),
    };
    output.replace('(', " ( ").replace(')', " ) ").split_whitespace().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spelling_is_evened_out() {
        assert_eq!(normalized("#(3.3797595e1 #T 12)"), normalized("#(33.797594890762 #t 12)"));
        assert_ne!(normalized("(3.3797595e1)"), normalized("(33.79)"));
        assert_ne!(normalized("51507739"), normalized("51507738"));
    }
}
