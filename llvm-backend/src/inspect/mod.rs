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
