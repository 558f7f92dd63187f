//! What a test program expects, stated in its own comments.
//!
//! | Comment                       | Meaning                                                  |
//! | ----------------------------- | -------------------------------------------------------- |
//! | `;; stdout: LINE`             | A line of the output, unless `NAME.out` holds all of it. |
//! | `;; stdin: LINE`              | A line of the input.                                     |
//! | `;; stderr: TEXT`             | Occurs in the error output.                              |
//! | `;; native-stderr: TEXT`      | The same, except under an emulator.                      |
//! | `;; exit: 70`                 | The exit status, when it is not 0.                       |
//! | `;; env: NAME=VALUE`          | Set while the program runs.                              |
//! | `;; args: a "b c"`            | The program's arguments.                                 |
//! | `;; flags: -I lib`            | Compiler options, with paths relative to the test.       |
//! | `;; compile-error: TEXT`      | The build fails, and says this.                          |
//! | `;; warning: TEXT`            | The build says this. Otherwise it must be silent.        |
//! | `;; mir: FUNCTION has TEXT`   | Occurs in the function's `-O2` MIR.                      |
//! | `;; mir: FUNCTION lacks TEXT` | Occurs in no copy of the function.                       |
//! | `;; heap-bytes: 50000`        | The most that the `-O2` program allocates on the heap.   |
//! | `;; no-stress`                | Too heavy to run under collector stress.                 |

use anyhow::{Context, Result, bail};

#[derive(Debug, Default)]
pub struct Expectations {
    pub stdout: String,
    pub stdin: String,
    pub stderr: Vec<String>,
    pub native_stderr: Vec<String>,
    pub exit: i32,
    pub environment: Vec<(String, String)>,
    pub arguments: Vec<String>,
    pub flags: Vec<String>,
    pub compile_errors: Vec<String>,
    pub warnings: Vec<String>,
    pub mir: Vec<MirExpectation>,
    pub heap_bytes: Option<u64>,
    pub skips_stress: bool,
}

impl Expectations {
    pub fn parse(source: &str) -> Result<Self> {
        let mut expectations = Self::default();
        for (number, line) in (1..).zip(source.lines()) {
            if let Some(comment) = line.strip_prefix(";; ") {
                expectations.add(comment).with_context(|| format!("line {number}"))?;
            }
        }
        Ok(expectations)
    }

    fn add(&mut self, comment: &str) -> Result<()> {
        let Some((key, value)) = comment.split_once(':') else {
            self.skips_stress |= comment.starts_with("no-stress");
            return Ok(());
        };
        let value = value.strip_prefix(' ').unwrap_or(value);
        match key {
            "stdout" => self.stdout.extend([value, "\n"]),
            "stdin" => self.stdin.extend([value, "\n"]),
            "stderr" => self.stderr.push(value.into()),
            "native-stderr" => self.native_stderr.push(value.into()),
            "exit" => self.exit = value.trim().parse()?,
            "env" => {
                for setting in words(value)? {
                    let (name, value) = setting.split_once('=').context("expected NAME=VALUE")?;
                    self.environment.push((name.into(), value.into()));
                }
            }
            "args" => self.arguments.extend(words(value)?),
            "flags" => self.flags.extend(words(value)?),
            "compile-error" => self.compile_errors.push(value.into()),
            "warning" => self.warnings.push(value.into()),
            "mir" => self.mir.push(MirExpectation::parse(value)?),
            "heap-bytes" => self.heap_bytes = Some(value.trim().parse()?),
            "no-stress" => self.skips_stress = true,
            _ => {}
        }
        Ok(())
    }
}

fn words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).context("unbalanced quotes")
}

#[derive(Debug)]
pub struct MirExpectation {
    function: String,
    text: String,
    is_present: bool,
}

impl MirExpectation {
    fn parse(comment: &str) -> Result<Self> {
        let (function, is_present, text) = match comment.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [function, "has", text] => (function, true, text),
            [function, "lacks", text] => (function, false, text),
            _ => bail!("expected FUNCTION has TEXT, or FUNCTION lacks TEXT"),
        };
        Ok(Self { function: function.into(), text: text.into(), is_present })
    }

    pub fn check(&self, listing: &str) -> Result<()> {
        let Self { function, text, is_present } = self;
        let code = self.sections(listing);
        match (code.contains(text), is_present) {
            _ if code.is_empty() => bail!("the MIR has no function `{function}`"),
            (false, true) => bail!("`{function}` lacks `{text}`:\n{code}"),
            (true, false) => bail!("`{function}` has `{text}`:\n{code}"),
            _ => Ok(()),
        }
    }

    /// The text of every copy of the function.
    fn sections(&self, listing: &str) -> String {
        let heading = format!("function {}", self.function);
        let mut is_inside = false;
        let belongs = |line: &&str| {
            let after_name = line.strip_prefix(&heading);
            is_inside |= after_name.is_some_and(|rest| rest.starts_with(['(', '.', '/']));
            is_inside &= !line.trim().is_empty();
            is_inside
        };
        listing.split_inclusive('\n').filter(belongs).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_lines_keep_their_spaces() {
        let expected = Expectations::parse(";; stdout:  a: b\n;; stdout:\n;; Note: c\n").unwrap();
        assert_eq!(expected.stdout, " a: b\n\n");
    }

    #[test]
    fn mir_expectations_see_every_copy_of_one_function() {
        let listing = "function f(x)\n  add\n\nfunction fold(x)\n  box\n\nfunction f.1(x)\n  mul\n";
        let holds = |comment| MirExpectation::parse(comment).unwrap().check(listing).is_ok();
        assert!(holds("f has add") && holds("f has mul") && holds("f lacks box"));
        assert!(!holds("f has box") && !holds("f lacks mul") && !holds("g lacks box"));
    }
}
