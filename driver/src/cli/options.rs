//! The groups of options that several commands share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use std::ffi::OsString;
use std::path::PathBuf;
use vivace_middle::{Checks, Strategy, Target};

#[derive(Args, Hash)]
#[command(next_help_heading = "Libraries")]
pub struct SourceOptions {
    /// Search DIR for libraries, before the other folders
    #[arg(short = 'I', value_name = "DIR")]
    pub prepended_paths: Vec<PathBuf>,
    /// Search DIR for libraries, after the other folders
    #[arg(short = 'A', value_name = "DIR")]
    pub appended_paths: Vec<PathBuf>,
    /// Define a feature for `cond-expand`
    #[arg(short = 'D', value_name = "FEATURE")]
    pub features: Vec<String>,
    /// The program's dialect of Scheme [default: stalin-q for a .sc file, otherwise r7rs]
    #[arg(long, value_enum)]
    pub language: Option<Language>,
    /// The machine to compile for: a name that `vivace targets` lists, or its Linux triple
    #[arg(long, value_parser = target, default_value = Target::HOST.name)]
    #[arg(help_heading = "Code generation")]
    pub target: &'static Target,
}

#[derive(Args, Default, Hash)]
#[command(next_help_heading = "Code generation")]
pub struct CodeOptions {
    /// How hard to optimize. Behaviour and checks are the same at every level
    #[arg(short = 'O', value_enum, default_value_t, overrides_with = "level")]
    pub level: Level,
    /// Include line information for debuggers and profilers
    #[arg(short = 'g')]
    pub debug_info: bool,
    /// Use the instructions of this CPU, such as `native` [default: run on any CPU]
    #[arg(long)]
    pub cpu: Option<String>,
    /// Drop these run-time checks. A program that would have failed one may then do anything
    #[arg(long, value_name = "CHECKS", value_enum, value_delimiter = ',')]
    pub unchecked: Vec<Unchecked>,
    /// Copy a procedure for the sake of its arguments only if it has at most N expressions
    #[arg(long, value_name = "N")]
    pub clone_limit: Option<usize>,
    /// Depart from one of the compiler's usual choices
    #[arg(long = "strategy", value_name = "NAME", value_parser = strategy(), value_delimiter = ',')]
    pub strategies: Vec<Strategy>,
    /// Use the counts that `vivace profile --save` has kept
    #[arg(long, value_name = "PROFILE")]
    pub profile: Option<PathBuf>,
    /// Skip an optional optimization pass
    #[arg(long = "disable-pass", value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(vivace_middle::optional_passes()))]
    pub disabled_passes: Vec<String>,
    /// Check the compiler's own invariants after every pass
    #[arg(long, hide = true)]
    pub verify: bool,
    /// Cause an internal error, to test its message
    #[arg(long, hide = true, value_name = "PASS:PROCEDURE")]
    pub fail_in: Option<String>,
}

#[derive(Args, Hash)]
#[command(next_help_heading = "Linking")]
pub struct LinkOptions {
    /// Link with a C library
    #[arg(short = 'l', value_name = "LIB")]
    pub libraries: Vec<String>,
    /// Search DIR for C libraries
    #[arg(short = 'L', value_name = "DIR")]
    pub library_paths: Vec<PathBuf>,
    /// Make an executable that needs no shared library
    #[arg(long = "static")]
    pub is_static: bool,
    /// Take the target's C headers and libraries, GMP included, from DIR
    #[arg(long, value_name = "DIR")]
    pub sysroot: Option<PathBuf>,
    /// Link with this C compiler [default: clang]
    #[arg(long = "cc", value_name = "COMPILER")]
    pub compiler: Option<OsString>,
    /// Pass an argument to the C compiler that links
    #[arg(long = "cc-option", value_name = "ARG", allow_hyphen_values = true)]
    pub compiler_options: Vec<OsString>,
    /// Stop with a signal at undefined behaviour in the runtime or in other C code
    #[arg(long, hide = true)]
    pub sanitize: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Messages")]
pub struct MessageOptions {
    /// How errors and warnings are written to standard error
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub message_format: MessageFormat,
    /// Report the time and memory of each pass
    #[arg(long)]
    pub timings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
pub enum Language {
    R7rs,
    /// Stalin's dialect of R4RS
    Stalin,
    /// With the macros of its flag -s
    StalinS,
    /// With those of -x too
    StalinX,
    /// With those of -q too
    StalinQ,
    /// With those of -t too
    StalinT,
}

#[derive(Clone, Copy, Default, Hash, ValueEnum)]
pub enum Level {
    /// The quickest build
    #[value(name = "0")]
    O0,
    /// A balance
    #[value(name = "1")]
    O1,
    /// The best code
    #[default]
    #[value(name = "2")]
    O2,
}

#[derive(Clone, Copy, Hash, ValueEnum)]
pub enum Unchecked {
    /// That an index is in range
    Bounds,
    /// That an operand, an operator or a declared variable has the right type
    Types,
    /// That arithmetic on fixnums in the program's own code gives a fixnum
    Overflow,
    /// That the length of a new object is possible
    Memory,
    /// That a port is open and a system call has succeeded
    Io,
    /// Every one of these
    All,
}

impl Unchecked {
    pub fn checks(self) -> Checks {
        match self {
            Self::Bounds => Checks::BOUNDS,
            Self::Types => Checks::TYPES,
            Self::Overflow => Checks::OVERFLOW,
            Self::Memory => Checks::MEMORY,
            Self::Io => Checks::IO,
            Self::All => Checks::all(),
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum MessageFormat {
    /// With the source lines
    #[default]
    Human,
    /// One line each
    Short,
    /// One JSON object a line
    Json,
}

fn target(text: &str) -> Result<&'static Target, String> {
    let names = Target::ALL.map(|target| target.name).join(", ");
    Target::find(text).ok_or(format!("the targets are {names}"))
}

fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let values = Strategy::ALL.iter().map(|it| PossibleValue::new(it.name()).help(it.effect()));
    let named = |name: String| *Strategy::ALL.iter().find(|it| it.name() == name).expect("listed");
    PossibleValuesParser::new(values).map(named)
}
