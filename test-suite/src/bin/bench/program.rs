//! A benchmark program, with its input and expected output.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use vivace_test_suite::{companion, programs_in};

pub struct Program {
    pub name: String,
    pub source: PathBuf,
    pub input: String,
    pub output: Option<String>,
}

impl Program {
    /// The named programs of `folder`, or all of them if none is named.
    pub fn find(folder: &Path, names: &[String], extension: &str) -> Result<Vec<Self>> {
        let sources = if names.is_empty() {
            programs_in(folder).with_context(|| format!("cannot read {}", folder.display()))?
        } else {
            names.iter().map(|name| folder.join(format!("{name}.{extension}"))).collect()
        };
        ensure!(!sources.is_empty(), "{} holds no .scm file", folder.display());
        sources.into_iter().map(Self::load).collect()
    }

    fn load(source: PathBuf) -> Result<Self> {
        ensure!(source.is_file(), "there is no program {}", source.display());
        Ok(Self {
            name: source.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            input: companion(&source, "input")?.unwrap_or_default(),
            output: companion(&source, "out")?,
            source,
        })
    }

    /// The input with twice the repeat count, if it starts with one.
    pub fn doubled_input(&self) -> Option<String> {
        let leading_count = Regex::new(r"^(?:\s|;.*\n)*(\d+)(?:[\s;(]|$)").expect("a valid regex");
        let count = leading_count.captures(&self.input)?.get(1)?;
        let doubled = count.as_str().parse::<u64>().ok()?.checked_mul(2)?;
        Some(format!("{doubled}{}", &self.input[count.end()..]))
    }

    /// The program with a tenth of the repeat count and ten times the size, for as much data in all.
    pub fn tenfold(&self) -> Result<Self> {
        let numbers: Result<Vec<u64>, _> = self.input.split_whitespace().map(str::parse).collect();
        let input = match numbers.as_deref() {
            Ok([count, size]) if count % 10 == 0 => format!("{} {}", count / 10, size * 10),
            _ => bail!("the input is not a repeat count that ten divides, and a size"),
        };
        Ok(Self { name: self.name.clone(), source: self.source.clone(), input, output: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_input(input: &str) -> Program {
        let (name, source) = Default::default();
        Program { name, source, input: input.into(), output: None }
    }

    #[test]
    fn the_tenfold_size_has_as_much_data_in_all() {
        assert_eq!(with_input("20 500\n").tenfold().unwrap().input, "2 5000");
        assert!(with_input("25 500").tenfold().is_err());
    }

    #[test]
    fn only_a_leading_count_is_doubled() {
        let doubled = |input| with_input(input).doubled_input();
        assert_eq!(doubled("; 7 was too few\n 21 ; count\n5").unwrap(), "42 ; count\n5");
        assert_eq!(doubled("1.5 2"), None);
        assert_eq!(doubled("(1) 2"), None);
    }
}
