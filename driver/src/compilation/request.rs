//! What a command can ask of the compiler.

use super::Compilation;
use crate::cli::{CodeOptions, Emit, LinkOptions, SideOutputs, SourceOptions};
use crate::explain::Explained;
use crate::inputs::Inputs;
use crate::messages::Reporter;
use crate::output::{self, Mode};
use anyhow::{Result, ensure};
use std::mem;
use std::path::{Path, PathBuf};
use vivace_frontend::policy::Topics;
use vivace_frontend::source::{SourceMap, Span};
use vivace_llvm_backend::Output;
use vivace_middle::{Apart, mir};

/// What to compile, and how.
pub struct Request<'a> {
    pub file: &'a Path,
    pub source: &'a SourceOptions,
    pub code: &'a CodeOptions,
    pub inputs: &'a Inputs,
    pub reporter: Reporter,
    pub shows_timings: bool,
}

/// The final MIR, and the sources that it speaks of.
pub struct Optimized {
    pub program: mir::Program,
    pub sources: SourceMap,
}

/// A second program, in which unknown code calls the procedures that the first never does.
pub struct Hypothetical {
    pub code: Optimized,
    pub definitions: Vec<Span>,
}

impl Request<'_> {
    pub fn check(&self) -> Result<()> {
        self.carry_out(|compilation| compilation.analyze().map(drop))
    }

    pub fn emit(&self, form: Emit, side: &SideOutputs) -> Result<Vec<u8>> {
        ensure!(
            side.remarks.is_none() && side.reports.is_empty() || !matches!(form, Emit::Hir),
            "--emit hir stops before there are remarks or reports"
        );
        self.carry_out(|compilation| {
            let output = match form {
                Emit::Hir => return Ok(compilation.analyze()?.render().into_bytes()),
                Emit::Mir => {
                    return Ok(compilation.optimize_for_build(side)?.to_string().into_bytes());
                }
                Emit::LlvmIr => Output::LlvmIr,
                Emit::Asm => Output::Assembly,
                Emit::Obj => Output::Object,
            };
            let program = compilation.optimize_for_build(side)?;
            Ok(compilation.translate(&program, output)?.concat())
        })
    }

    pub fn executable(
        &self,
        extra_inputs: &[PathBuf],
        options: &LinkOptions,
        side: &SideOutputs,
    ) -> Result<Vec<u8>> {
        self.carry_out(|compilation| {
            let program = compilation.optimize_for_build(side)?;
            if let Some(path) = &side.keep_llvm_ir {
                self.inputs.refuse_to_overwrite(path, "--keep-llvm-ir")?;
                let text = compilation.translate(&program, Output::LlvmIr)?.concat();
                output::write(path, &text, Mode::Data)?;
            }
            compilation.link(&program, extra_inputs, options)
        })
    }

    /// An executable that counts what it executes, and the code that it counts.
    pub fn instrumented(&self, options: &LinkOptions) -> Result<(Vec<u8>, Optimized)> {
        self.carry_out(|compilation| {
            compilation.counts = true;
            let program = compilation.optimize()?;
            let executable = compilation.link(&program, &[], options)?;
            Ok((executable, Optimized { program, sources: mem::take(&mut compilation.sources) }))
        })
    }

    /// The code generator runs only if `kinds` has use for what it says.
    pub fn explain(&self, kinds: Topics) -> Result<Explained> {
        self.carry_out(|compilation| {
            compilation.purpose.explains = true;
            let program = compilation.optimize()?;
            let explanation = compilation.explanation(&program, kinds, |_| true)?;
            let sources = mem::take(&mut compilation.sources);
            Ok(Explained { explanation, sources, target: self.source.target })
        })
    }

    /// The program's final code, and that of its procedures that can never run, if it has any.
    pub fn optimized_with_unreachable(&self) -> Result<(Optimized, Option<Hypothetical>)> {
        self.carry_out(|compilation| {
            compilation.purpose.explains = true;
            let program = compilation.optimize()?;
            let unreachable = compilation.take_explanation().unreachable;
            let mut second = None;
            if !unreachable.is_empty() {
                let mut other = compilation.exposing(&unreachable);
                other.options.apart = Some(Apart::Entries);
                let code = Optimized { program: other.optimize()?, sources: other.sources };
                let definitions = unreachable.iter().map(|it| it.definition).collect();
                second = Some(Hypothetical { code, definitions });
            }
            Ok((Optimized { program, sources: mem::take(&mut compilation.sources) }, second))
        })
    }

    /// The final code of the program if the procedures with this name were never inlined.
    pub fn optimized_apart(&self, name: &str) -> Result<Optimized> {
        self.carry_out(|compilation| {
            compilation.purpose.is_repeat = true;
            compilation.options.apart = Some(Apart::Procedure(name.to_owned()));
            let program = compilation.optimize()?;
            Ok(Optimized { program, sources: mem::take(&mut compilation.sources) })
        })
    }

    fn carry_out<T>(&self, work: impl FnOnce(&mut Compilation) -> Result<T>) -> Result<T> {
        let mut compilation = Compilation::new(self)?;
        let result = work(&mut compilation);
        drop(compilation.progress);
        if self.shows_timings {
            compilation.timings.print();
        }
        result
    }
}
