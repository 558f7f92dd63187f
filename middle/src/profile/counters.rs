//! Where an instrumented program counts.
//!
//! Counters are placed in the final MIR and change none of it. Each block has one, and another
//! after every instruction that may not return, so the counts are exact however the program ends.

use crate::mir::{BlockId, Cost, FunctionId, Inst, Op, Program, Value};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// An instruction is named by its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    Start(BlockId),
    After(Value),
    /// Sums the sizes of objects whose length is known only at run time.
    Bytes(Value),
}

pub struct Counters {
    points: IndexSet<(FunctionId, Point), FxBuildHasher>,
}

impl Counters {
    pub fn place(program: &Program) -> Self {
        let mut points = IndexSet::default();
        for id in program.reachable() {
            for (block_id, block) in &program.functions[id].blocks {
                points.insert((id, Point::Start(block_id)));
                for inst in block.insts.iter().filter(|inst| may_not_return(inst)) {
                    points.insert((id, Point::After(inst.result)));
                    if inst.cost() == Some(Cost::Allocation) {
                        points.insert((id, Point::Bytes(inst.result)));
                    }
                }
            }
        }
        Self { points }
    }

    pub fn count(&self) -> usize {
        self.points.len()
    }

    pub fn index(&self, function: FunctionId, point: Point) -> Option<usize> {
        self.points.get_index_of(&(function, point))
    }
}

fn may_not_return(inst: &Inst) -> bool {
    matches!(inst.op, Op::Call(_) | Op::Foreign(_)) || inst.op.enters_collector()
}
