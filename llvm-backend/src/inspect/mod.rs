//! Asks LLVM what it made of the user's code: its own remarks, and where each variable lives.
//!
//! The program is compiled again, in the same partitions and by the same passes, with debug
//! information whose "lines" are the numbers of origins and variables. Whatever LLVM says about a
//! line is thus about one copy of one expression. Debug information has no effect on the code,
//! and these objects are never linked.

mod dwarf;
mod messages;
mod variables;

use crate::emit::Plan;
use crate::{Options, Output, machine, partition};
use object::{Object, ObjectSection, SectionKind};
use rayon::prelude::*;
use vivace_frontend::source::SourceMap;
use vivace_middle::mir::Program;
use vivace_middle::remark::Remark;

pub fn inspect(
    program: &Program,
    sources: &SourceMap,
    options: &Options,
) -> Result<Vec<Remark>, String> {
    messages::enable();
    let options = Options { output: Output::Objects, debug_info: false, ..options.clone() };
    let plan = Plan::new(program, sources, &options).traced();
    let partitions = partition::split(program, &options);
    let compiled: Vec<_> = partitions
        .par_iter()
        .map(|partition| machine::compile(&plan, partition))
        .collect::<Result<_, _>>()?;

    if options.verify {
        let ordinary = crate::compile(program, sources, &options)?;
        if !ordinary
            .iter()
            .zip(&compiled)
            .all(|(a, b)| machine_code(a) == machine_code(&b.contents))
        {
            return Err("the code that LLVM was asked about is not the code that it makes".into());
        }
    }

    let mut homes = variables::on_root_stack(program);
    let mut remarks = Vec::new();
    for machine::Compiled { contents, messages } in compiled {
        remarks.extend(messages.iter().filter_map(|message| messages::remark(message)));
        let found = dwarf::locations(&contents)
            .map_err(|fault| format!("cannot read LLVM's DWARF: {fault}"))?;
        homes.extend(found.into_iter().map(|it| variables::home(it, program.target)));
    }
    remarks.extend(homes.into_iter().map(|home| variables::remark(home, program)));
    remarks.retain(|remark| sources.user_span(remark.origin).is_some());
    Ok(remarks)
}

fn machine_code(contents: &[u8]) -> Vec<&[u8]> {
    let file = object::File::parse(contents).expect("LLVM writes valid objects");
    let code = file.sections().filter(|section| section.kind() == SectionKind::Text);
    code.map(|section| section.data().expect("LLVM writes valid sections")).collect()
}
