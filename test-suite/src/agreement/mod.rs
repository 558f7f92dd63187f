//! Holds every way of running a generated program to the same output.
//!
//! Each program is optimized on its own, so that what holds of the whole program differs from seed
//! to seed. The references, Chez and `-O0`, gain nothing from that, and run a batch as one program.

mod shrink;
mod tree;
mod way;

pub use way::Way;

use crate::first_difference;
use crate::generator::{self, Program};
use anyhow::{Context, Result, bail};
use std::fmt;
use std::ops::Range;
use vivace_middle::Target;

/// Programs in one reference run.
pub const BATCH: u64 = 20;

/// A program whose output depends on how it is run.
pub struct Fault {
    /// Its seed, or the seeds of a batch.
    pub seeds: Range<u64>,
    pub program: Program,
    pub way: Way,
    pub error: anyhow::Error,
}

/// Compares Chez, `-O0`, and `-O2` with and without stress. The batch is also built as one
/// program for each of the `foreign` targets.
pub fn check_batch(seeds: Range<u64>, foreign: &[&'static Target]) -> Vec<Fault> {
    let programs: Vec<_> = seeds.clone().map(generator::generate).collect();
    let batch = Program::join(&programs);
    let batch_fault =
        |way, error| Fault { seeds: seeds.clone(), program: batch.clone(), way, error };
    let expected = match Way::UNOPTIMIZED.output(&batch) {
        Ok(output) => output,
        Err(error) => return vec![batch_fault(Way::UNOPTIMIZED, error)],
    };

    let mut faults = Vec::new();
    for way in foreign.iter().map(|&target| Way::optimized(target)).chain([Way::Chez]) {
        if let Err(error) = compare(&way, &batch, &expected) {
            faults.push(batch_fault(way, error));
        }
    }
    for ((seed, program), expected) in seeds.clone().zip(programs).zip(Program::split(&expected)) {
        let way = Way::optimized(Target::HOST);
        if let Err(error) = compare(&way, &program, expected) {
            faults.push(Fault { seeds: seed..seed + 1, program, way, error });
        }
    }
    faults
}

fn compare(way: &Way, program: &Program, expected: &str) -> Result<()> {
    match first_difference(expected, &way.output(program)?) {
        Some(difference) => bail!("the output differs from that of -O0 at {difference}"),
        None => Ok(()),
    }
}

/// The smallest program found, in so many attempts, that works at `-O0` and otherwise in this way.
/// If `-O0` itself is the way that fails, the program has to work under Chez.
pub fn shrink(program: &Program, way: &Way, attempts: usize) -> Result<Program> {
    let reference = if *way == Way::UNOPTIMIZED { Way::Chez } else { Way::UNOPTIMIZED };
    let with_body = |body: &str| Program { body: body.to_owned(), stdin: program.stdin.clone() };
    let still_fails = |body: &str| {
        let smaller = with_body(body);
        let Ok(expected) = reference.output(&smaller) else { return false };
        match way.output(&smaller) {
            Ok(output) => output != expected,
            // Chez refuses some of what we accept, such as a body with no expression.
            Err(_) => *way != Way::Chez,
        }
    };
    let forms = tree::parse(&program.body).context("the parentheses do not balance")?;
    Ok(with_body(&shrink::run(forms, attempts, still_fails)))
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seeds {:?}, {}: {:#}", self.seeds, self.way, self.error)
    }
}
