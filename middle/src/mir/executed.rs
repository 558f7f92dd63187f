//! The parts of MIR that stand for no work, and so are neither listed nor counted.

use super::{BlockId, Function, Inst, Op, Terminator};
use cranelift_entity::EntitySet;

impl Inst {
    /// Whether it only says something about its operand.
    pub fn is_annotation(&self) -> bool {
        self.op == Op::Refine
    }
}

impl Function {
    /// The blocks that exist only because a branch may not lead straight to a merge, or pass it
    /// arguments. Each is part of its branch.
    pub fn bare_edges(&self) -> EntitySet<BlockId> {
        let branches = self.blocks.values().map(|block| block.terminator.successors());
        let mut edges = EntitySet::new();
        for &target in branches.filter(|targets| targets.len() > 1).flatten() {
            let block = &self.blocks[target];
            if block.insts.iter().all(Inst::is_annotation)
                && matches!(block.terminator, Terminator::Jump(..))
            {
                edges.insert(target);
            }
        }
        edges
    }
}
