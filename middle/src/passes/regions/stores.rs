//! Finds the stores that can make an older object point into a region.

use super::{PLAIN, is_allocation};
use crate::mir::{
    BlockId, CallGraph, Callee, CalleeMarks, Function, Heat, Op, Program, Terminator, Value,
};
use rustc_hash::FxHashSet;
use vivace_frontend::hir::{Kinds, Primitive};

/// A block, and the index in it of an instruction or of its terminator.
pub type Place = (BlockId, usize);

#[derive(Clone, Copy)]
pub enum Hazard {
    Stores(Value),
    Unknown,
}

/// The functions in which, or below which, a hazard is usual.
pub fn retaining(program: &Program, hot_calls: &CallGraph) -> CalleeMarks {
    hot_calls.callers_of(program.reachable().into_iter().filter(|&id| {
        let function = &program.functions[id];
        let all: Vec<_> = function.blocks.keys().collect();
        any_is_usual(function, &hazards(program, function, &all, None))
    }))
}

/// Storing a number is not, since few numbers are in the heap.
pub fn any_is_usual(function: &Function, hazards: &[(Place, Hazard)]) -> bool {
    hazards.iter().any(|&((block, _), hazard)| {
        let is_plain =
            matches!(hazard, Hazard::Stores(value) if PLAIN.contains(function.values[value].kinds));
        function.blocks[block].heat == Heat::Hot && !is_plain
    })
}

/// The hazards of a region that starts at the first of `blocks` and covers them all. A call is one if
/// its callee `retains`; any other callee reports its own.
pub fn hazards(
    program: &Program,
    function: &Function,
    blocks: &[BlockId],
    retains: Option<&CalleeMarks>,
) -> Vec<(Place, Hazard)> {
    let fresh = fresh_objects(function, blocks);
    let calling = |callee| {
        let is_hazard =
            callee == Callee::Delimited || retains.is_some_and(|marks| marks.has(callee));
        is_hazard.then_some(Hazard::Unknown)
    };
    let storing = |value: Value| {
        let is_immediate =
            function.is_literal(value) || Kinds::IMMEDIATE.contains(function.values[value].kinds);
        (!is_immediate).then_some(Hazard::Stores(value))
    };
    let mut found = Vec::new();
    for &id in blocks {
        let block = &function.blocks[id];
        for (index, inst) in block.insts.iter().enumerate() {
            let hazard = match (inst.op, inst.operands.as_slice()) {
                // A call that never returns reaches no release.
                (Op::Call(_), _) if function.values[inst.result].kinds.is_empty() => None,
                (Op::Call(callee), _) => calling(callee),
                // The frames that it saves are linked from a global.
                (Op::Primitive(Primitive::Suspend), _) => Some(Hazard::Unknown),
                (Op::Store(shape, field), _)
                    if shape.field(field, &program.records, program.target).1 =>
                {
                    None
                }
                (Op::GlobalSet(_), &[value]) => storing(value),
                (_, [object, ..]) if fresh.contains(object) => None,
                (
                    Op::Store(..) | Op::Primitive(Primitive::VectorSet | Primitive::StringWiden),
                    &[.., value],
                ) => storing(value),
                (Op::Primitive(Primitive::VectorMove), _) => Some(Hazard::Unknown),
                _ => None,
            };
            found.extend(hazard.map(|hazard| ((id, index), hazard)));
        }
        if let Terminator::TailCall { callee, .. } = block.terminator {
            found.extend(calling(callee).map(|hazard| ((id, block.insts.len()), hazard)));
        }
    }
    found
}

/// The values that can only be objects allocated since the first of `blocks` was last entered.
fn fresh_objects(function: &Function, blocks: &[BlockId]) -> FxHashSet<Value> {
    let insts = blocks.iter().flat_map(|&block| &function.blocks[block].insts);
    let made = insts.filter(|inst| is_allocation(inst.op)).map(|inst| inst.result);
    let params = blocks.iter().skip(1).flat_map(|&block| &function.blocks[block].params);
    let mut fresh: FxHashSet<_> = made.chain(params.copied()).collect();
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for &block in blocks {
            let Terminator::Jump(target, arguments) = &function.blocks[block].terminator else {
                continue;
            };
            for (param, argument) in function.blocks[*target].params.iter().zip(arguments) {
                has_shrunk |= !fresh.contains(argument) && fresh.remove(param);
            }
        }
    }
    fresh
}
