//! Lets several threads run the kernel of a map at once, if its final code shares nothing.
//!
//! `speculate` has left a kernel no effect but the stores into its result, where each thread has
//! elements of its own. What remains to be seen is that it never touches the allocator, the root
//! stack or the write barrier, which belong to the main thread. Linear in the program.

use crate::activity;
use crate::context::Context;
use crate::mir::{Access, Callee, Function, Inst, Location, Op, Program, Rep, Role, Terminator};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::Primitive;

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    for &id in &reachable {
        let kernel = &mut program.functions[id];
        if kernel.role != Role::Kernel {
            continue;
        }
        // Such a block follows one of the library's own checks, which cannot fail.
        let blocks = kernel.blocks.values().filter(|block| !block.raises());
        let leaves = kernel
            .blocks
            .values()
            .any(|block| matches!(block.terminator, Terminator::TailCall { .. }));
        let shared =
            blocks.flat_map(|block| &block.insts).find(|inst| !is_thread_safe(inst, kernel));
        if shared.is_none() && !leaves {
            let text = "the map runs on several threads when it takes long enough";
            cx.remark(Label::Igen4, Outcome::Done, kernel.origin, |_| text);
            kernel.role = Role::Parallel;
        } else {
            let origin = shared.map_or(kernel.origin, |inst| inst.origin);
            cx.remark(Label::Igen4, Outcome::Info, kernel.origin, |sources| {
                Note::new("the map runs on one thread, since only the main one can use the heap")
                    .cause(sources.user_span(origin), "this may allocate, or store a pointer")
            });
        }
    }
    for &id in &reachable {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let callees =
            program.functions[id].calls().filter_map(|(callee, _)| Callee::function(callee));
        let count =
            callees.filter(|&callee| program.functions[callee].role == Role::Parallel).count();
        program.functions[id].tally.parallel_loops += count as u32;
    }
}

fn is_thread_safe(inst: &Inst, kernel: &Function) -> bool {
    match (inst.op, inst.op.access()) {
        (Op::Primitive(Primitive::VectorSet), _) => {
            kernel.values[inst.operands[2]].rep != Rep::Tagged
        }
        (Op::Foreign(_), _) => true,
        (Op::Primitive(_), Access::Writes(Location::Bytes | Location::Elements)) => true,
        (_, access) => matches!(access, Access::Pure | Access::Reads(_)),
    }
}
