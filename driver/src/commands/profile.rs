//! `vivace profile`: runs an instrumented build, and reports what it executed.

use super::run;
use crate::cli::{Profile, ProfileFormat};
use crate::compilation::{Optimized, Request};
use crate::inputs::Inputs;
use crate::messages::{self, Reporter};
use crate::output::{self, Mode};
use crate::profile::file::SavedProfile;
use crate::profile::summary::Summary;
use crate::toolchain::Scratch;
use anyhow::{Context, Result, ensure};
use signal_hook::consts::SIGINT;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use vivace_middle::profile::{Counters, Measurement};

/// Returns only on failure: otherwise the program's status is ours.
pub fn execute(profile: &Profile, reporter: Reporter) -> Result<()> {
    let Profile { file, source, code, link, messages, .. } = profile;
    let inputs = &Inputs::default();
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    let (executable, Optimized { program, sources }) = request.instrumented(link)?;
    for (path, option) in [(&profile.save, "--save"), (&profile.output, "-o")] {
        if let Some(path) = path {
            inputs.refuse_to_overwrite(path, option)?;
        }
    }

    let counters = Counters::place(&program);
    let (status, values) = run_counting(profile, &executable, counters.count())?;
    let measurement = Measurement::new(&program, &sources, &counters, &values);
    ensure!(measurement.total.instructions > 0, "the program did not start ({status})");

    let summary = Summary::new(&measurement, &sources);
    let text = match profile.format {
        ProfileFormat::Text => summary.text(profile.top),
        ProfileFormat::Json => summary.json(),
    };
    match &profile.output {
        Some(path) => output::write(path, text.as_bytes(), Mode::Data)?,
        None => messages::print(&text),
    }
    if let Some(path) = &profile.save {
        let saved = SavedProfile::new(&measurement.profile, &sources);
        output::write(path, &saved.to_bytes(), Mode::Data)?;
    }
    // A shell numbers the deaths by signal in the same way.
    process::exit(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1))
}

/// The other side of this is `runtime-c/c/profile.c`.
fn run_counting(
    profile: &Profile,
    executable: &[u8],
    counters: usize,
) -> Result<(ExitStatus, Vec<u64>)> {
    let (target, scratch) = (profile.source.target, Scratch::new()?);
    let (program, counts) = (scratch.path().join("program"), scratch.path().join("counters"));
    output::write(&program, executable, Mode::Executable)?;
    output::write(&counts, &vec![0; counters * size_of::<u64>()], Mode::Data)?;

    // Ctrl-C ends the program, and still leaves its counts to report.
    signal_hook::flag::register(SIGINT, Arc::new(AtomicBool::new(false)))?;
    let mut command = run::command(&program, profile.file.as_os_str(), target, &profile.link);
    // Counters are not atomic, and how work is divided would depend on the machine.
    command.args(&profile.arguments).env("VIVACE_COUNTERS", &counts).env("VIVACE_THREADS", "1");
    let status = command.status().with_context(|| run::failure(&program, target))?;

    let bytes = fs::read(&counts).context("cannot read the program's counters")?;
    let decode = if target.is_big_endian { u64::from_be_bytes } else { u64::from_le_bytes };
    let values: Vec<_> = bytes.as_chunks().0.iter().copied().map(decode).collect();
    Ok((status, values))
}
