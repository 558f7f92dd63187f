//! From MIR to machine code, through LLVM. No other crate knows inkwell.

mod convention;
mod data;
mod diagnostics;
mod emit;
mod frames;
mod inspect;
mod layout;
mod machine;
mod partition;
mod tables;

pub use inspect::inspect;

use rayon::prelude::*;
use vivace_frontend::source::SourceMap;
use vivace_middle::{Level, mir};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// As many object files as it pays to compile in parallel.
    Objects,
    // Each of these is one file for the whole program.
    Object,
    Assembly,
    LlvmIr,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub level: Level,
    pub output: Output,
    /// An LLVM processor name or `native`; the default runs on any processor of the target.
    pub cpu: Option<String>,
    /// Whether to emit line tables for a debugger.
    pub debug_info: bool,
    /// Whether the program counts what it executes, where `profile::Counters` says.
    pub counts: bool,
    /// Whether to run LLVM's verifier.
    pub verify: bool,
}

/// Returns the contents of each output file. The same program always gives the same bytes.
pub fn compile(
    program: &mir::Program,
    sources: &SourceMap,
    options: &Options,
) -> Result<Vec<Vec<u8>>, String> {
    let plan = emit::Plan::new(program, sources, options);
    let partitions = partition::split(program, options);
    partitions
        .par_iter()
        .map(|partition| Ok(machine::compile(&plan, partition)?.contents))
        .collect()
}
