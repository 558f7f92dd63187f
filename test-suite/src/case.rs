//! Builds and runs one test program, and holds it to its expectations.

use crate::expectations::Expectations;
use crate::process::{self, Finished};
use crate::{companion, first_difference};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};
use vivace_middle::Target;

const TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct Case {
    path: PathBuf,
    compiler: PathBuf,
    pub expected: Expectations,
}

impl Case {
    pub fn load(path: &Path, compiler: &Path) -> Result<Self> {
        // Some tests are about files that are not UTF-8.
        let mut expected = Expectations::parse(&String::from_utf8_lossy(&fs::read(path)?))?;
        if let Some(stdout) = companion(path, "out")? {
            expected.stdout = stdout;
        }
        Ok(Self { path: path.to_owned(), compiler: compiler.to_owned(), expected })
    }

    /// Checks the build at one optimization level, a plain run, and a run under collector stress.
    /// The runtime is under UBSan at `-O0`, and at every level if `VIVACE_SANITIZE` is set.
    pub fn check(&self, level: &str, target: &Target) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let executable = folder.path().join(self.path.file_stem().unwrap_or_default());
        let mut options = vec![level, "--target", target.name];
        if level == "-O0" || env::var_os("VIVACE_SANITIZE").is_some() {
            options.push("--sanitize");
        }
        let build = self.build(&options, &executable)?;
        if !self.expected.compile_errors.is_empty() {
            ensure!(build.status.code() == Some(1), "the build did not fail: {}", build.status);
            return mentions_all(&build.stderr, &self.expected.compile_errors);
        }

        let messages = build.successful().context("the build failed")?.stderr;
        let may_warn = !self.expected.warnings.is_empty();
        ensure!(may_warn || messages.is_empty(), "the build was not silent:\n{messages}");
        mentions_all(&messages, &self.expected.warnings)?;

        let command = || process::command_for(&executable, target);
        self.check_run(&mut command(), target)?;
        if let Some(limit) = self.expected.heap_bytes.filter(|_| level == "-O2") {
            let bytes = self.heap_bytes(&mut command())?;
            ensure!(bytes <= limit, "it allocates {bytes} bytes on the heap, not at most {limit}");
        }
        if !self.expected.skips_stress {
            self.check_run(command().env("VIVACE_GC_STRESS", "1"), target)
                .context("under collector stress")?;
        }
        Ok(())
    }

    pub fn check_mir(&self) -> Result<()> {
        let listing = self.build(&["-O2", "--emit", "mir"], Path::new("-"))?.successful()?.stdout;
        self.expected.mir.iter().try_for_each(|expectation| expectation.check(&listing))
    }

    fn build(&self, options: &[&str], output: &Path) -> Result<Finished> {
        let mut command = Command::new(&self.compiler);
        command.current_dir(self.path.parent().unwrap_or(Path::new(".")));
        command.args(["build", "--verify"]).args(options).arg("-o").arg(output);
        command.arg(self.path.file_name().unwrap_or_default()).args(&self.expected.flags);
        process::run(&mut command, "", TIME_LIMIT).context("the build failed")
    }

    fn heap_bytes(&self, command: &mut Command) -> Result<u64> {
        let run = process::run(command.env("VIVACE_STATS", "1"), &self.expected.stdin, TIME_LIMIT)?;
        let mut lines = run.stderr.lines();
        let figure = lines.find_map(|line| line.strip_prefix("heap-bytes-allocated: "));
        Ok(figure.context("it printed no statistics")?.parse()?)
    }

    fn check_run(&self, command: &mut Command, target: &Target) -> Result<()> {
        let expected = &self.expected;
        let folder = tempfile::tempdir()?;
        command.current_dir(&folder).args(&expected.arguments).envs(expected.environment.clone());
        let Finished { status, stdout, stderr, .. } =
            process::run(command, &expected.stdin, TIME_LIMIT)?;

        if let Some(difference) = first_difference(&expected.stdout, &stdout) {
            bail!("wrong output at {difference}\n{status}\n{stderr}");
        }
        let exit = expected.exit;
        ensure!(status.code() == Some(exit), "expected exit status {exit}, got {status}\n{stderr}");
        let may_complain = exit != 0 || !expected.stderr.is_empty();
        ensure!(may_complain || stderr.is_empty(), "unexpected error output:\n{stderr}");
        if target == Target::HOST {
            mentions_all(&stderr, &expected.native_stderr)?;
        }
        mentions_all(&stderr, &expected.stderr)
    }
}

fn mentions_all(messages: &str, texts: &[String]) -> Result<()> {
    for text in texts {
        ensure!(messages.contains(text), "expected `{text}` in these messages:\n{messages}");
    }
    Ok(())
}
