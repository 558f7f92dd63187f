//! `vivace build`: compiles a program to an executable, or to an earlier form.

use crate::cli::Build;
use crate::compilation::Request;
use crate::inputs::Inputs;
use crate::output::{self, Mode, refuse_to_overwrite};
use crate::report::Reporter;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use vivace_frontend::FileSystem;

pub fn execute(build: &Build, reporter: Reporter) -> Result<()> {
    let inputs = Inputs::default();
    for path in &build.extra_inputs {
        inputs.read(path).with_context(|| format!("cannot read {}", path.display()))?;
    }

    let request = Request {
        file: &build.file,
        source: &build.source,
        code: &build.code,
        inputs: &inputs,
        reporter,
        shows_timings: build.messages.timings,
    };
    let remarks = build.remarks.as_deref();
    let (contents, mode) = match build.emit {
        Some(form) => (request.emit(form, remarks)?, Mode::Data),
        None => {
            let llvm_ir = build.keep_llvm_ir.as_deref();
            if let Some(path) = llvm_ir {
                refuse_to_overwrite(path, std::slice::from_ref(&build.file), "--keep-llvm-ir")?;
            }
            (
                request.executable_keeping(&build.extra_inputs, &build.link, llvm_ir, remarks)?,
                Mode::Executable,
            )
        }
    };

    let inputs = inputs.existing_paths();
    let extension = build.emit.map_or("", |form| form.extension());
    let output = build.output.clone().unwrap_or_else(|| build.file.with_extension(extension));
    refuse_to_overwrite(&output, &inputs, "-o")?;
    if let Some(depfile) = &build.depfile {
        refuse_to_overwrite(depfile, &inputs, "--depfile")?;
        output::write(depfile, make_rule(&output, &inputs).as_bytes(), Mode::Data)?;
    }
    output::write(&output, &contents, mode)
}

fn make_rule(output: &Path, inputs: &[PathBuf]) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
    };
    let inputs: Vec<_> = inputs.iter().map(|input| escape(input)).collect();
    format!("{}: {}\n", escape(output), inputs.join(" "))
}
