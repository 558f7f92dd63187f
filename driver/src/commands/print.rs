//! `vivace print`: the typed listing of the final code.

use crate::cli::Print;
use crate::compilation::{Optimized, Request};
use crate::inputs::Inputs;
use crate::listing::Listing;
use crate::output;
use crate::report::Reporter;
use anyhow::Result;

pub fn execute(print: &Print, reporter: Reporter) -> Result<()> {
    let Print { file, source, code, messages, .. } = print;
    let inputs = &Inputs::default();
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    let Optimized { program, sources } = request.optimized()?;
    let listing = Listing::new(&program, &sources);
    let is_wanted =
        |&id: &_| print.function.as_ref().is_none_or(|name| listing.answers_to(id, name));
    let sections: Vec<_> =
        listing.functions().filter(is_wanted).map(|id| listing.render(id)).collect();
    output::print(sections.join("\n").as_bytes())
}
