//! The arguments of each command.

use super::{CodeOptions, Emit, LinkOptions, MessageOptions, SideOutputs, SourceOptions};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueEnum, ValueHint};
use std::ffi::OsString;
use std::path::PathBuf;
use vivace_frontend::policy::Topics;
use vivace_middle::remark::{Kind, Label};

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

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ProfileFormat {
    /// Tables of the busiest parts
    #[default]
    Text,
    /// Every count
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

fn extra_input(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("c" | "o" | "a") => Ok(path),
        _ => Err("only .c, .o and .a files may follow the program; Scheme libraries are found \
                  through `import` and -I"),
    }
}
