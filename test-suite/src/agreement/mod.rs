//! Holds every way of running a generated program to the same output.
//!
//! Some programs are optimized on their own, which leaves the most to be proved about them. Others
//! are joined, and so mix their types in the code that they share. The references, Chez and `-O0`,
//! run a whole batch as one program.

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
/// The programs of a batch that are optimized together, by their places in it.
const GROUPS: [Range<usize>; 7] = [0..1, 1..2, 2..3, 3..4, 4..7, 7..12, 12..BATCH as usize];

/// A program whose output depends on how it is run.
pub struct Fault {
    /// Those of the programs that it joins.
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
    let outputs: Vec<_> = Program::split(&expected).collect();
    for group in GROUPS.into_iter().filter(|group| group.start < programs.len()) {
        let group = group.start..group.end.min(programs.len());
        let (way, program) =
            (Way::optimized(Target::HOST), Program::join(&programs[group.clone()]));
        if let Err(error) = compare(&way, &program, &outputs[group.clone()].concat()) {
            let seeds = seeds.start + group.start as u64..seeds.start + group.end as u64;
            faults.push(Fault { seeds, program, way, error });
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
