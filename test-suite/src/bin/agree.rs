//! Runs many generated programs, and saves each one whose output depends on how it is run.

use anyhow::Result;
use clap::Parser;
use rayon::prelude::*;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use vivace_middle::Target;
use vivace_test_suite::agreement::{self, BATCH, Fault};

/// One batch in so many also runs on foreign targets.
const FOREIGN_SHARE: u64 = 10;

/// Checks that generated programs print the same at -O0, at -O2, under collector stress and under
/// Chez Scheme, and a tenth of them on a 32-bit and a big-endian target.
#[derive(Parser)]
struct Options {
    /// The first seed
    start: u64,
    /// The seed after the last
    end: u64,
    /// Where to save the programs that fail
    #[arg(long, value_name = "FOLDER", default_value = "target/faults")]
    faults: PathBuf,
    /// Try at most this many edits to shrink each of them
    #[arg(long, value_name = "N", default_value_t = 1000)]
    attempts: usize,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let starts = (options.start..options.end).step_by(BATCH as usize);
    let faults: usize =
        starts.par_bridge().map(|start| check(start, &options)).sum::<Result<_>>()?;
    println!("{} programs, {faults} faults", options.end.saturating_sub(options.start));
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns the number of faults in one batch.
fn check(start: u64, options: &Options) -> Result<usize> {
    let seeds = start..options.end.min(start + BATCH);
    let foreign = foreign_targets(start / BATCH);
    let faults = agreement::check_batch(seeds.clone(), &foreign);
    for fault in &faults {
        println!("{fault}");
        save(fault, options)?;
    }
    let names: String = foreign.iter().map(|target| format!(", {}", target.name)).collect();
    println!("seeds {seeds:?}{names}: {} faults", faults.len());
    Ok(faults.len())
}

/// A target of 32 bits and a big-endian one of 64. The candidates take turns.
fn foreign_targets(batch: u64) -> Vec<&'static Target> {
    if !batch.is_multiple_of(FOREIGN_SHARE) {
        return Vec::new();
    }
    let choose = |fits: fn(&&Target) -> bool| {
        Target::ALL.into_iter().filter(fits).cycle().nth((batch / FOREIGN_SHARE) as usize)
    };
    let narrow = choose(|target| target.word_bytes == 4);
    let big_endian = choose(|target| target.word_bytes == 8 && target.is_big_endian);
    narrow.into_iter().chain(big_endian).collect()
}

fn save(fault: &Fault, options: &Options) -> Result<()> {
    let program = agreement::shrink(&fault.program, &fault.way, options.attempts)?;
    let path =
        options.faults.join(format!("{} {}", fault.seeds.start, fault.way).replace(' ', "-"));
    fs::create_dir_all(&options.faults)?;
    fs::write(path.with_extension("scm"), program.source())?;
    Ok(fs::write(path.with_extension("input"), program.stdin)?)
}
