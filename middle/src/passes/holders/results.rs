//! The groups of functions that have to return in one way, since they tail-call each other.

use crate::mir::{Block, CallGraph, FunctionId, Inst, Op, Program, Role, Terminator};
use crate::passes::continuations;
use cranelift_entity::{EntityRef, SecondaryMap};
use petgraph::unionfind::UnionFind;

/// A function is in a group if every caller is known, and so is free to return in a new way. Where
/// another function tail-calls it, the call is in no cycle and may become an ordinary one.
#[derive(Default)]
pub struct Results {
    leaders: SecondaryMap<FunctionId, Option<FunctionId>>,
    /// For each leader, how many values its group leaves in the buffer.
    buffered: SecondaryMap<FunctionId, Option<u32>>,
}

impl Results {
    pub fn new(program: &Program) -> Self {
        let (reachable, captures) = (program.reachable(), continuations::capturing(program));
        let is_fixed = |&id: &FunctionId| {
            let function = &program.functions[id];
            // A saved frame is resumed with one word.
            function.role == Role::Entry
                || captures.has_function(id)
                || function.calls().any(|(callee, tail)| tail && callee.function().is_none())
        };
        let seeds = reachable.iter().copied().filter(is_fixed).chain(program.roots());
        let fixed = CallGraph::of_tail_calls(program).callers_of(seeds);
        let is_free = |id| !fixed.has_function(id) && !program.functions[id].result.is_empty();

        let mut groups = UnionFind::new(program.functions.len());
        for &id in reachable.iter().filter(|&&id| is_free(id)) {
            let calls = program.functions[id].calls();
            let tail_callees =
                calls.filter_map(|(callee, tail)| callee.function().filter(|_| tail));
            for callee in tail_callees.filter(|&callee| is_free(callee)) {
                groups.union(id.index(), callee.index());
            }
        }
        let mut results = Self::default();
        for &id in reachable.iter().filter(|&&id| is_free(id)) {
            let leader = FunctionId::new(groups.find_mut(id.index()));
            results.leaders[id] = Some(leader);
            if let Some(set) = program.functions[id].blocks.values().find_map(Self::set_by) {
                results.buffered[leader] = Some(set.operands.len() as u32);
            }
        }
        results
    }

    pub fn leader(&self, function: FunctionId) -> Option<FunctionId> {
        self.leaders[function]
    }

    /// None if the group returns one value in the usual way.
    pub fn buffered(&self, leader: FunctionId) -> Option<u32> {
        self.buffered[leader]
    }

    /// The instruction that fills the buffer, if the block returns in that way.
    pub fn set_by(block: &Block) -> Option<&Inst> {
        let Terminator::Return(returned) = block.terminator else { return None };
        block.insts.last().filter(|last| last.op == Op::SetResults && last.result == returned)
    }
}
