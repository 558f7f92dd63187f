//! `vivace check`: reports errors and warnings, and generates no code.

use crate::cli::{Check, CodeOptions};
use crate::compilation::Request;
use crate::inputs::Inputs;
use crate::messages::Reporter;
use anyhow::Result;

pub fn execute(check: &Check, reporter: Reporter) -> Result<()> {
    let request = Request {
        file: &check.file,
        source: &check.source,
        code: &CodeOptions::default(),
        inputs: &Inputs::default(),
        reporter,
        shows_timings: check.messages.timings,
    };
    request.check()
}
