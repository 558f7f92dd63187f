//! `vivace print`: the typed listing of the final code.

use crate::cli::Print;
use crate::compilation::{Optimized, Request};
use crate::inputs::Inputs;
use crate::listing::{self, Listing};
use crate::output;
use crate::report::Reporter;
use anyhow::{Result, ensure};

const UNREACHABLE: &str = "the program never calls it; shown as if unknown code did";

pub fn execute(print: &Print, reporter: Reporter) -> Result<()> {
    let Print { file, source, code, messages, .. } = print;
    let (inputs, name) = (&Inputs::default(), print.function.as_deref());
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    let (Optimized { program, sources }, unreachable) = request.optimized_with_unreachable()?;

    let listing = Listing::new(&program, &sources).only(name);
    let mut sections: Vec<_> = listing.functions().map(|id| listing.render(id, None)).collect();
    let definitions = unreachable.as_ref().map_or(&[][..], |(_, definitions)| definitions);
    for (procedure, fate) in listing.dissolved(definitions) {
        if name.is_none() {
            sections.push(listing::without_code(procedure, &fate));
            continue;
        }
        let Optimized { program, sources } = request.optimized_apart(procedure)?;
        let apart = Listing::new(&program, &sources).only(name);
        let note = format!("{fate}; shown as it would be if it were called");
        sections = apart.functions().map(|id| apart.render(id, Some(&note))).collect();
        if sections.is_empty() {
            sections.push(listing::without_code(procedure, &fate));
        }
        break;
    }
    if let Some((Optimized { program, sources }, definitions)) = &unreachable {
        let exposed = Listing::new(program, sources).only(name);
        let functions = exposed.functions().filter(|&id| exposed.lies_within(id, definitions));
        sections.extend(functions.map(|id| exposed.render(id, Some(UNREACHABLE))));
    }
    if let Some(name) = name {
        ensure!(!sections.is_empty(), "{} has no procedure named `{name}`", file.display());
    }
    output::print(sections.join("\n").as_bytes())
}
