//! `vivace build`: compiles a program to an executable, or to an earlier form.

use crate::cli::Build;
use crate::compilation::Request;
use crate::depfile;
use crate::inputs::Inputs;
use crate::messages::Reporter;
use crate::output::{self, Mode};
use anyhow::{Context, Result};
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
    let (contents, mode) = match build.emit {
        Some(form) => (request.emit(form, &build.side_outputs)?, Mode::Data),
        None => {
            let Build { extra_inputs, link, side_outputs, .. } = build;
            (request.executable(extra_inputs, link, side_outputs)?, Mode::Executable)
        }
    };

    let extension = build.emit.map_or("", |form| form.extension());
    let output = build.output.clone().unwrap_or_else(|| build.file.with_extension(extension));
    inputs.refuse_to_overwrite(&output, "-o")?;
    if let Some(depfile) = &build.depfile {
        inputs.refuse_to_overwrite(depfile, "--depfile")?;
        output::write(depfile, &depfile::rules(&output, &inputs.existing_paths())?, Mode::Data)?;
    }
    output::write(&output, &contents, mode)
}
