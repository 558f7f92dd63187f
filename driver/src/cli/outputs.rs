//! What `build` can write in place of an executable, or beside one.

use crate::output::STANDARD_OUTPUT;
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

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
