//! Finds the stores that can make an older object point into a region.

use super::ages::{Ages, Summaries};
use super::{PLAIN, is_allocation};
use crate::mir::{BlockId, Function, Op, Program, Terminator, Value};
use rustc_hash::FxHashSet;
use vivace_frontend::hir::{Kinds, Primitive};

/// A block, and the index in it of an instruction or of its terminator.
pub type Place = (BlockId, usize);

/// Each is reported in a way that would do for those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Unknown,
    Stores(Value),
    /// A store, of one value or of several, into what is probably in the region too.
    IntoScratch {
        object: Value,
        value: Option<Value>,
    },
}

/// The hazards of a region that starts at the first of `blocks` and covers them all. A call is one
/// if its callee `retains`; any other callee reports its own.
pub fn hazards(
    program: &Program,
    function: &Function,
    blocks: &[BlockId],
    summaries: &Summaries,
    ages: &Ages,
) -> Vec<(Place, Hazard)> {
    let fresh = fresh_objects(function, blocks);
    let calling = |callee| summaries.retains(callee).then_some(Hazard::Unknown);
    let storing = |value: Value| {
        let is_immediate =
            function.is_literal(value) || Kinds::IMMEDIATE.contains(function.values[value].kinds);
        (!is_immediate).then_some(Hazard::Stores(value))
    };
    // Few numbers are in the heap, so for one the simpler test does as well.
    let storing_into = |object, value| {
        storing(value).map(|hazard| {
            match ages.is_old(object) || PLAIN.contains(function.values[value].kinds) {
                true => hazard,
                false => Hazard::IntoScratch { object, value: Some(value) },
            }
        })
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
                // A callback runs code that no call leads to.
                (Op::CallOut(_), _) => Some(Hazard::Unknown),
                (Op::Store(shape, field), _)
                    if shape.field(field, &program.records, program.target).1 =>
                {
                    None
                }
                (Op::GlobalSet(_), &[value]) => storing(value),
                (_, [object, ..]) if fresh.contains(object) => None,
                (
                    Op::Store(..) | Op::Primitive(Primitive::VectorSet | Primitive::StringWiden),
                    &[object, .., value],
                ) => storing_into(object, value),
                (Op::Primitive(Primitive::VectorMove), &[object, ..]) => {
                    Some(match ages.is_old(object) {
                        true => Hazard::Unknown,
                        false => Hazard::IntoScratch { object, value: None },
                    })
                }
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
