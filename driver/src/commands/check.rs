//! `vivace check`: reports errors and warnings, and generates no code.

use crate::cli::{Check, CodeOptions};
use crate::compilation::Request;
use crate::inputs::Inputs;
use crate::messages::Reporter;
use anyhow::Result;

pub fn execute(check: &Check, reporter: Reporter) -> Result<()> {
    // Inlining finds most of the calls that must fail. The other passes find few, and take longer.
    let needless = vivace_middle::optional_passes().filter(|&pass| pass != "simplify");
    let code =
        CodeOptions { disabled_passes: needless.map(String::from).collect(), ..Default::default() };
    let request = Request {
        file: &check.file,
        source: &check.source,
        code: &code,
        inputs: &Inputs::default(),
        reporter,
        shows_timings: check.messages.timings,
    };
    request.check()
}
