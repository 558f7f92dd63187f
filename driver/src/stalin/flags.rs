//! Translates Stalin's command line to that of `vivace build`. docs/stalin.md has the whole table.

use super::dialect;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use vivace_middle::Target;

/// The flags that stand for fixed options of ours.
const TRANSLATED: &[(&str, &[&str])] = &[
    ("-Ob", &["--unchecked=bounds"]),
    ("-Om", &["--unchecked=memory"]),
    ("-On", &["--unchecked=overflow"]),
    ("-Or", &["--unchecked=io"]),
    ("-Ot", &["--unchecked=types"]),
    ("-treat-all-symbols-as-external", &["--strategy=merge-symbols"]),
    ("-du", &["--strategy=wide-unions"]),
    ("-split-even-if-no-widening", &["--strategy=copy-at-every-call"]),
    ("-fully-convert-to-CPS", &["--strategy=heap-continuations"]),
    ("-no-escaping-continuations", &["--strategy=escape-only-continuations"]),
    ("-baseline", &["--strategy=allocate-closures,indirect-calls"]),
    ("-conventional", &["--strategy=indirect-calls"]),
    ("-d1", &["--report=progress"]),
    ("-d2", &["--report=types"]),
    ("-d3", &["--report=all-types"]),
    ("-d5", &["--report=procedures"]),
    ("-d6", &["--report=allocations"]),
    ("-d7", &["--report=closures"]),
    ("-closure-conversion-statistics", &["--report=closure-statistics"]),
    ("-dc", &["--disable-pass=stack"]),
    ("-dC", &["--strategy=eager-regions"]),
    ("-dH", &["--disable-pass=regions"]),
    ("-dg", &["--strategy=trace-regions"]),
    ("-dh", &["--strategy=fixed-nursery"]),
    ("-no-tail-call-optimization", &["--strategy=keep-frames"]),
];

/// The flags that ask for what we do anyway, or that tune Stalin's C and the layout of closures.
const ACCEPTED: &str = "-d -lightweight -do-not-treat-all-symbols-as-external \
    -immediate-flat -indirect-flat -immediate-display -indirect-display -linked \
    -align-strings -do-not-align-strings -de -df -dG -di -dI -dp -dP -ds -dS -Tmk";

/// What the flags `-index-X-types-by-expression` and `-index-X-types-by-Y` can be about, with the
/// strategy for when flow analysis is to tell those objects apart by neither.
const INDEXED: [(&str, &str, Option<&str>); 7] = [
    ("constant-structure", "slot-types", Some("merge-literal-pairs")),
    ("allocated-structure", "slot-types", Some("merge-allocated-pairs")),
    ("constant-headed-vector", "element-type", Some("merge-literal-vectors")),
    ("allocated-headed-vector", "element-type", Some("merge-allocated-vectors")),
    ("constant-nonheaded-vector", "element-type", None),
    ("allocated-nonheaded-vector", "element-type", None),
    ("allocated-string", "expression", None),
];

/// Stalin's names for our targets, with those that Debian's package adds.
const ARCHITECTURES: &[(&str, &str)] = &[
    ("IA32", "x86"),
    ("IA32-align-double", "x86"),
    ("i386", "x86"),
    ("AMD64", "x86-64"),
    ("amd64", "x86-64"),
    ("arm64", "aarch64"),
    ("SPARC", "sparc"),
    ("SPARCv9", "sparc"),
    ("SPARC64", "sparc64"),
    ("PowerPC", "powerpc"),
    ("PowerPC64", "powerpc64"),
];

pub enum Request {
    Version,
    Usage,
    /// Holds what follows `vivace build`.
    Build {
        arguments: Vec<OsString>,
        forces_backtrace: bool,
    },
}

/// What the flags have said so far. Of two that conflict, the later holds.
#[derive(Default)]
struct Translation {
    options: Vec<OsString>,
    name: Option<PathBuf>,
    macros: Option<char>,
    target: Option<&'static str>,
    clone_limit: Option<usize>,
    compiler: Option<OsString>,
    compiler_options: Vec<OsString>,
    /// For each row of `INDEXED`.
    indexing: [Indexing; INDEXED.len()],
    keeps_code: bool,
    stops_at_code: bool,
    omits_database: bool,
    draws_calls: bool,
    forces_backtrace: bool,
}

#[derive(Default)]
struct Indexing {
    ignores_expression: bool,
    uses_contents: bool,
}

/// An error says what is wrong with the command line.
pub fn translate(arguments: &[OsString]) -> Result<Request, String> {
    let mut translation = Translation::default();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-version" | "--version" => return Ok(Request::Version),
            "-usage" | "-h" | "--help" => return Ok(Request::Usage),
            flag if flag.starts_with('-') => translation.add_flag(flag, &mut arguments)?,
            second if translation.name.is_some() => {
                return Err(format!("`{second}` is a second program; pass objects with -copt"));
            }
            _ => translation.name = Some(argument.into()),
        }
    }
    translation.finish()
}

impl Translation {
    fn add_flag<'a>(
        &mut self,
        flag: &str,
        rest: &mut impl Iterator<Item = &'a OsString>,
    ) -> Result<(), String> {
        let mut operand = || rest.next().ok_or(format!("{flag} needs a value"));
        match flag {
            "-I" => self.options.push(option("-I", operand()?)),
            "-s" | "-x" | "-q" | "-t" => self.macros = flag.chars().last(),
            "-architecture" => self.target = Some(target(operand()?)?),
            "-clone-size-limit" => self.clone_limit = Some(clone_limit(operand()?)?),
            "-no-clone-size-limit" => self.clone_limit = Some(usize::MAX),
            "-cc" => self.compiler = Some(operand()?.clone()),
            "-copt" => self.compiler_options.push(operand()?.clone()),
            "-k" => self.keeps_code = true,
            "-c" => self.stops_at_code = true,
            "-db" => self.omits_database = true,
            "-d4" => self.draws_calls = true,
            "-d0" => self.forces_backtrace = true,
            _ if ACCEPTED.split_whitespace().any(|accepted| accepted == flag) => {}
            _ => match TRANSLATED.iter().find(|&&(known, _)| known == flag) {
                Some((_, options)) => self.options.extend(options.iter().map(Into::into)),
                None => self.add_indexing(flag).ok_or(format!("Stalin has no flag {flag}"))?,
            },
        }
        Ok(())
    }

    fn add_indexing(&mut self, flag: &str) -> Option<()> {
        let negated = flag.strip_prefix("-do-not");
        let (objects, key) =
            negated.unwrap_or(flag).strip_prefix("-index-")?.split_once("-types-by-")?;
        let row = INDEXED.iter().position(|&(known, ..)| known == objects)?;
        match key {
            "expression" => self.indexing[row].ignores_expression = negated.is_some(),
            _ if key == INDEXED[row].1 => self.indexing[row].uses_contents = negated.is_none(),
            _ => return None,
        }
        Some(())
    }

    fn finish(self) -> Result<Request, String> {
        let name = self.name.ok_or("name the program to compile")?;
        let mut arguments = self.options;
        let macros = self.macros.map(|letter| format!("-{letter}")).unwrap_or_default();
        arguments.push(format!("--language=stalin{macros}").into());
        arguments.extend(self.target.map(|target| option("--target", target)));
        arguments.extend(self.clone_limit.map(|limit| option("--clone-limit", limit.to_string())));
        for (indexing, (.., merging)) in self.indexing.iter().zip(INDEXED) {
            if indexing.ignores_expression && !indexing.uses_contents {
                arguments.extend(merging.map(|strategy| option("--strategy", strategy)));
            }
        }
        if self.compiler_options.iter().any(|option| option == "-g") {
            arguments.push("-g".into());
        }
        arguments.extend(self.compiler.map(|compiler| option("--cc", compiler)));
        arguments.extend(self.compiler_options.iter().map(|it| option("--cc-option", it)));
        if self.draws_calls {
            arguments.push("--report=calls".into());
            arguments.push(option("--report=calls-dot", name.with_extension("dot")));
        }
        if !self.omits_database {
            arguments.push(option("--report=database", name.with_extension("db")));
        }
        if self.stops_at_code {
            arguments.push("--emit=llvm-ir".into());
        } else if self.keeps_code {
            arguments.push(option("--keep-llvm-ir", name.with_extension("ll")));
        }
        arguments.extend(["--".into(), source_file(&name).into()]);
        Ok(Request::Build { arguments, forces_backtrace: self.forces_backtrace })
    }
}

/// In one word, so that no value can be taken for an option.
fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    [name.as_ref(), value.as_ref()].join(OsStr::new("="))
}

fn source_file(name: &Path) -> PathBuf {
    name.with_extension(name.extension().unwrap_or(dialect::EXTENSION.as_ref()))
}

fn clone_limit(text: &OsStr) -> Result<usize, String> {
    let text = text.to_string_lossy();
    text.parse().map_err(|_| format!("-clone-size-limit needs a whole number, not `{text}`"))
}

fn target(architecture: &OsStr) -> Result<&'static str, String> {
    let architecture = architecture.to_string_lossy();
    let known = ARCHITECTURES.iter().find(|&&(name, _)| name == architecture);
    let target = Target::find(known.map_or(&*architecture, |&(_, target)| target));
    target.map(|target| target.name).ok_or_else(|| {
        let names: Vec<_> = ARCHITECTURES.iter().map(|&(name, _)| name).collect();
        format!("cannot compile for {architecture}; the architectures are {}", names.join(", "))
    })
}
