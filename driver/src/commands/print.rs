//! `vivace print`: the typed listing of the final code.

use super::no_such_procedure;
use crate::cli::Print;
use crate::compilation::{Optimized, Request};
use crate::inputs::Inputs;
use crate::listing::{self, Listing};
use crate::messages::Reporter;
use crate::output;
use anyhow::{Result, ensure};

const UNREACHABLE: &str = "the program never calls it; shown as if unknown code did";

pub fn execute(print: &Print, reporter: Reporter) -> Result<()> {
    let Print { file, source, code, messages, .. } = print;
    let (inputs, name) = (&Inputs::default(), print.function.as_deref());
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    let (Optimized { program, sources }, unreachable) = request.optimized_with_unreachable()?;

    let listing = Listing::new(&program, &sources).only(name);
    let mut sections: Vec<_> = listing.functions().map(|id| listing.render(id, None)).collect();
    let dissolved = listing.dissolved(unreachable.as_ref().map_or(&[], |it| &it.definitions));
    if let (Some(_), [(procedure, fate), ..]) = (name, dissolved.as_slice()) {
        sections = sections_apart(&request, procedure, fate)?;
    } else {
        sections.extend(dissolved.iter().map(|(name, fate)| listing::without_code(name, fate)));
    }
    if let Some(other) = &unreachable {
        let exposed = Listing::new(&other.code.program, &other.code.sources).only(name);
        let functions =
            exposed.functions().filter(|&id| exposed.lies_within(id, &other.definitions));
        sections.extend(functions.map(|id| exposed.render(id, Some(UNREACHABLE))));
    }
    if let Some(name) = name {
        ensure!(!sections.is_empty(), no_such_procedure(name, file, &sources));
    }
    output::print(sections.join("\n").as_bytes())
}

/// Compiles the program again, to show a procedure that has no function in the real one.
fn sections_apart(request: &Request, name: &str, fate: &str) -> Result<Vec<String>> {
    let Optimized { program, sources } = request.optimized_apart(name)?;
    let listing = Listing::new(&program, &sources).only(Some(name));
    let note = format!("{fate}; shown as it would be if it were called");
    let sections: Vec<_> = listing.functions().map(|id| listing.render(id, Some(&note))).collect();
    Ok(if sections.is_empty() { vec![listing::without_code(name, fate)] } else { sections })
}
