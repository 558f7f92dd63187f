//! The command line. The comments on its fields are the text of `--help`.

use crate::output::STANDARD_OUTPUT;
use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, ValueHint};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use vivace_frontend::policy::Topics;
use vivace_middle::remark::{Kind, Label};
use vivace_middle::{Checks, Strategy, Target};

/// A whole-program optimizing compiler for R7RS Scheme
#[derive(Parser)]
#[command(name = "vivace", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program to an executable
    Build(Build),
    /// Compile a program, unless it is unchanged, and run it
    Run(Run),
    /// Report a program's errors and warnings without compiling it
    Check(Check),
    /// Say what costs time in a program and why, or show every decision of the optimizer
    Explain(Explain),
    /// List the final code of a program's procedures, with its types
    Print(Print),
    /// Run a program, and count exactly what it executes
    Profile(Profile),
    /// List the targets, and what each needs on this machine
    Targets,
    /// Compile a program with the flags and in the dialect of the Stalin compiler
    #[command(disable_help_flag = true)]
    Stalin {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

impl Cli {
    /// Invoked as `stalin`, the binary acts as `vivace stalin`.
    pub fn of_process() -> Self {
        let mut arguments: Vec<_> = std::env::args_os().collect();
        if arguments.first().is_some_and(|name| Path::new(name).ends_with("stalin")) {
            arguments.insert(1, "stalin".into());
        }
        Self::parse_from(arguments)
    }
}

impl Command {
    pub fn message_format(&self) -> MessageFormat {
        match self {
            Self::Build(Build { messages, .. })
            | Self::Run(Run { messages, .. })
            | Self::Explain(Explain { messages, .. })
            | Self::Print(Print { messages, .. })
            | Self::Profile(Profile { messages, .. })
            | Self::Check(Check { messages, .. }) => messages.message_format,
            Self::Targets
            | Self::Stalin { .. }
            | Self::Completions { .. }
            | Self::ManPages { .. } => MessageFormat::Human,
        }
    }
}

#[derive(Args)]
pub struct Build {
    /// The Scheme program
    pub file: PathBuf,
    /// C sources, objects and archives to link in
    #[arg(value_name = "EXTRA", value_parser = extra_input, conflicts_with = "emit")]
    pub extra_inputs: Vec<PathBuf>,
    /// Where to write the result, or `-` for standard output [default: FILE without its extension]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Stop early, and write this form of the program
    #[arg(long, value_name = "FORM")]
    pub emit: Option<Emit>,
    #[command(flatten)]
    pub side_outputs: SideOutputs,
    /// Also write a Make rule that lists the files read
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub code: CodeOptions,
    #[command(flatten)]
    pub link: LinkOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

#[derive(Args, Default)]
pub struct SideOutputs {
    /// Also write LLVM's intermediate form
    #[arg(long, value_name = "FILE", conflicts_with = "emit")]
    pub keep_llvm_ir: Option<PathBuf>,
    /// Also write every optimization remark, as JSON
    #[arg(long, value_name = "FILE")]
    pub remarks: Option<PathBuf>,
    /// Also write a report, to FILE or to standard output: progress, types, all-types, calls,
    /// calls-dot, procedures, allocations, closures, closure-statistics or database
    #[arg(long = "report", value_name = "NAME[=FILE]")]
    #[arg(value_parser = OsStringValueParser::new().try_map(ReportRequest::parse))]
    pub reports: Vec<ReportRequest>,
}

#[derive(Clone)]
pub struct ReportRequest {
    pub kind: ReportKind,
    pub path: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportKind {
    Progress,
    Types,
    AllTypes,
    Calls,
    CallsDot,
    Procedures,
    Allocations,
    Closures,
    ClosureStatistics,
    Database,
}

impl ReportRequest {
    fn parse(text: OsString) -> Result<Self, String> {
        let mut parts = text.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        let name = parts.next().unwrap_or_default().to_string_lossy();
        let kind = ReportKind::from_str(&name, false).map_err(|_| {
            let values =
                ReportKind::value_variants().iter().filter_map(ValueEnum::to_possible_value);
            let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
            format!("the reports are {}", names.join(", "))
        })?;
        match parts.next() {
            Some(_) if kind == ReportKind::Progress => {
                Err("progress goes to standard error".into())
            }
            Some(path) if path.is_empty() => Err("a file name must follow `=`".into()),
            path => Ok(Self { kind, path: path.unwrap_or(STANDARD_OUTPUT.as_ref()).into() }),
        }
    }
}

#[derive(Args)]
pub struct Run {
    /// The Scheme program, then its own arguments
    // One list, so that nothing after the file can be taken for an option of ours.
    #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"], num_args = 1..)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub command_line: Vec<OsString>,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub code: CodeOptions,
    #[command(flatten)]
    pub link: LinkOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

#[derive(Args)]
pub struct Check {
    /// The Scheme program
    pub file: PathBuf,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true)))]
pub struct Explain {
    /// The Scheme program or library
    #[arg(group = "subject")]
    pub file: Option<PathBuf>,
    /// Show every remark of these kinds, instead of the findings
    #[arg(long, value_delimiter = ',', value_parser = remark_kinds())]
    pub kinds: Vec<Topics>,
    /// Speak only of this procedure, with those inside it
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Show this many findings [default: 5, or all in JSON and SARIF]
    #[arg(long, value_name = "N", conflicts_with = "kinds")]
    pub limit: Option<usize>,
    /// How the remarks are written
    #[arg(long, value_enum, default_value_t)]
    pub format: RemarkFormat,
    /// Where to write them
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,
    /// Give the meaning of one label, with an example and a fix
    #[arg(long, group = "subject", value_parser = label)]
    pub label: Option<Label>,
    /// List every label
    #[arg(long, group = "subject")]
    pub list_labels: bool,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub code: CodeOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum RemarkFormat {
    /// With the source lines
    #[default]
    Pretty,
    /// One `;Label:text` line each
    Allegro,
    /// One JSON document
    Json,
    /// SARIF 2.1.0, for editors and code review
    Sarif,
    /// A page of the annotated source
    Html,
}

#[derive(Args)]
pub struct Print {
    /// The Scheme program or library
    pub file: PathBuf,
    /// List only this procedure, with its clones and inner procedures
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub code: CodeOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

#[derive(Args)]
pub struct Profile {
    /// The Scheme program
    pub file: PathBuf,
    /// Its own arguments. Put `--` first if they could be taken for options of this command
    #[arg(value_name = "ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    pub arguments: Vec<OsString>,
    /// Keep the counts in a file for `--profile`
    // What a profile has removed would look cheap to the next build.
    #[arg(long, value_name = "PROFILE", conflicts_with = "profile")]
    pub save: Option<PathBuf>,
    /// Where to write the report, or `-` for standard output [default: standard error]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    pub format: ProfileFormat,
    /// How many procedures and lines the text shows
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub top: usize,
    #[command(flatten)]
    pub source: SourceOptions,
    #[command(flatten)]
    pub code: CodeOptions,
    #[command(flatten)]
    pub link: LinkOptions,
    #[command(flatten)]
    pub messages: MessageOptions,
}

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

#[derive(Clone, Copy, ValueEnum)]
pub enum Emit {
    /// The expanded program, typed by flow analysis
    Hir,
    /// The optimized SSA form
    Mir,
    /// LLVM's intermediate form
    LlvmIr,
    /// Assembly language
    Asm,
    /// An object file, without the runtime
    Obj,
}

impl Emit {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Hir => "hir",
            Self::Mir => "mir",
            Self::LlvmIr => "ll",
            Self::Asm => "s",
            Self::Obj => "o",
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ProfileFormat {
    /// Tables of the busiest parts
    #[default]
    Text,
    /// Every count
    Json,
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

fn remark_kinds() -> impl TypedValueParser<Value = Topics> {
    let names = Kind::ALL.map(Kind::name).into_iter().chain(["all"]);
    let topic =
        |name: String| Kind::ALL.into_iter().find(|kind| kind.name() == name).map(Kind::topic);
    PossibleValuesParser::new(names).map(move |name| topic(name).unwrap_or(Topics::all()))
}

fn label(text: &str) -> Result<Label, &'static str> {
    let found = Label::ALL.iter().find(|label| label.name().eq_ignore_ascii_case(text));
    found.copied().ok_or("there is no such label: `vivace explain --list-labels` lists them")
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

fn extra_input(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("c" | "o" | "a") => Ok(path),
        _ => Err("only .c, .o and .a files may follow the program; Scheme libraries are found \
                  through `import` and -I"),
    }
}
