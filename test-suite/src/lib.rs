//! What the file-driven tests and the benchmark runner are made of.

pub mod agreement;
pub mod case;
pub mod expectations;
pub mod generator;
pub mod process;
pub mod tail_calls;

use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};
use vivace_middle::Target;

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the test suite is inside the workspace")
}

/// The compiler under test: `$VIVACE`, or the one that Cargo built along with this executable.
pub fn compiler() -> Result<PathBuf> {
    let path = match env::var_os("VIVACE") {
        Some(path) => std::path::absolute(path)?,
        None => compiler_built_alongside()?,
    };
    ensure!(path.is_file(), "{} is missing: run `cargo build`, or set VIVACE", path.display());
    Ok(path)
}

/// Cargo puts a command beside the compiler, and a test one folder deeper.
pub fn compiler_built_alongside() -> Result<PathBuf> {
    let running = env::current_exe()?;
    let folder = running.ancestors().skip(1).find(|folder| !folder.ends_with("deps"));
    Ok(folder.unwrap_or(Path::new("/")).join("vivace"))
}

/// Whether an ordinary test run includes this test on this target. Every test runs on the host and
/// on one foreign target, which its name picks.
pub fn is_in_share(name: &str, target: &Target) -> bool {
    let foreign: Vec<_> = Target::ALL.into_iter().filter(|&each| each != Target::HOST).collect();
    let pick = usize::from(blake3::hash(name.as_bytes()).as_bytes()[0]) % foreign.len();
    target == Target::HOST || target == foreign[pick]
}

/// Runs the trials that the command line selects, without a line for each one that it ignores.
pub fn run_trials(mut trials: Vec<Trial>) -> ExitCode {
    let arguments = Arguments::from_args();
    trials.retain(|trial| !arguments.is_ignored(trial));
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// The Scheme files directly in `folder`, in order of name.
pub fn programs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| is_scheme_file(path));
    paths.sort();
    Ok(paths)
}

pub fn is_scheme_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "scm" || extension == "sc")
}

/// The contents of the file beside `program` that has the given extension, if there is one.
pub fn companion(program: &Path, extension: &str) -> io::Result<Option<String>> {
    let path = program.with_extension(extension);
    path.exists().then(|| fs::read_to_string(path)).transpose()
}

/// Describes the first line at which two texts differ.
pub fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let mut expected_lines = expected.split_inclusive('\n');
    let mut actual_lines = actual.split_inclusive('\n');
    let show = |line: Option<&str>| line.map_or("the end".into(), |line| format!("{line:?}"));
    let (number, (expected, actual)) = (1..)
        .map(|number: usize| (number, (expected_lines.next(), actual_lines.next())))
        .take_while(|(_, lines)| *lines != (None, None))
        .find(|(_, (expected, actual))| expected != actual)?;
    Some(format!("line {number}: expected {}, got {}", show(expected), show(actual)))
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    #[test]
    fn differences_include_missing_lines_and_line_ends() {
        assert_eq!(first_difference("a\nb\n", "a\nb\n"), None);
        assert_eq!(
            first_difference("a\nb\n", "a\n").unwrap(),
            r#"line 2: expected "b\n", got the end"#
        );
        assert_eq!(first_difference("a\n", "a").unwrap(), r#"line 1: expected "a\n", got "a""#);
    }
}
