//! Traces the symbols that the linker could not find back to the forms that asked for them.

use std::collections::BTreeSet;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::hir::ForeignId;
use vivace_frontend::source::SourceMap;
use vivace_middle::mir::{Op, Program};

/// Empty if the program's own forms explain none of the linker's messages.
pub fn explain(messages: &str, program: &Program, sources: &SourceMap) -> Vec<Diagnostic> {
    let missing = |id: ForeignId| {
        let function = &program.tables.foreign[id];
        let (name, span) = (&function.name, sources.user_span(function.origin?));
        messages.contains(&format!("undefined reference to `{name}'")).then(|| {
            Diagnostic::error(span, format!("cannot find the C symbol `{name}`"))
                .with_help("name its library with -l, or the .c, .o or .a file that defines it")
        })
    };
    used(program).into_iter().filter_map(missing).collect()
}

fn used(program: &Program) -> BTreeSet<ForeignId> {
    let functions = program.reachable().into_iter().map(|id| &program.functions[id]);
    let insts = functions.flat_map(|function| function.blocks.values()).flat_map(|it| &it.insts);
    insts
        .filter_map(|inst| match inst.op {
            Op::Foreign(id) | Op::CallOut(id) => Some(id),
            _ => None,
        })
        .collect()
}
