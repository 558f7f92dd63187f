//! Checks that an object can be made later than the program says, without anyone telling.
//!
//! Making it twice would give two identities, and a copy of its fields would miss a later store. So
//! on its way to where it is made, each holder must hand it on as the last thing that it does with
//! it, and may only lend it to a call before that. Re-entering a continuation would also make it
//! twice. A path that ends in an error needs less: no other holder will run again.

use super::webs::Web;
use crate::mir::{CalleeMarks, Cfg, FunctionId, LiveIn, Op, Program, Terminator, Value};
use crate::passes::continuations;
use crate::passes::holders::{Holder, Holders, Node, Use};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Ownership<'a> {
    program: &'a Program,
    graph: &'a Holders,
    captures: CalleeMarks,
    liveness: FxHashMap<FunctionId, LiveIn>,
}

impl<'a> Ownership<'a> {
    pub fn new(program: &'a Program, graph: &'a Holders) -> Self {
        let captures = continuations::capturing(program);
        Self { program, graph, captures, liveness: FxHashMap::default() }
    }

    /// `late` are the uses that need the object itself.
    pub fn can_make_late(&mut self, web: &Web, late: &[&Use]) -> bool {
        if late.is_empty() {
            return true;
        }
        let graph = self.graph;
        let is_reentered = |&node: &Node| match graph.holder(node) {
            Holder::Value(id, _) => self.captures.has_function(id),
            Holder::Result(..) => graph.uses_of(node).any(|used| self.is_in_capturing(used)),
            // A parent outlives the error, and can fail again.
            Holder::Field(..) => true,
        };
        if web.members.iter().any(is_reentered) {
            return false;
        }
        let lasting: Vec<_> = late.iter().filter(|used| !self.only_fails(used, late)).collect();
        let owners = self.leading_to(web, lasting.iter().map(|used| used.from));
        let is_result = |&node: &Node| matches!(graph.holder(node), Holder::Result(..));
        let returners = self.leading_to(web, web.members.iter().copied().filter(is_result));
        let is_loan = |used: &Use, target: Node| {
            used.place.inst(self.program).is_some()
                && !owners.contains(&target)
                && !returners.contains(&target)
        };
        let transfers = owners.iter().flat_map(|&owner| graph.uses_of(owner)).filter(|used| {
            used.target().is_some_and(|to| web.members.contains(&to) && !is_loan(used, to))
        });
        let transfers: Vec<_> = transfers.chain(lasting.into_iter().copied()).collect();
        transfers.into_iter().all(|used| self.is_last_use(used))
    }

    fn is_in_capturing(&self, used: &Use) -> bool {
        self.captures.has_function(used.place.function)
    }

    /// Whether it is the one object that a block makes for an error, and nothing runs in between.
    fn only_fails(&self, used: &Use, late: &[&Use]) -> bool {
        let place = used.place;
        let block = &self.program.functions[place.function].blocks[place.block];
        let is_beside = |other: &&&Use| {
            (other.place.function, other.place.block) == (place.function, place.block)
        };
        let is_inert = |op: Op| op.is_removable() || op == Op::SiteSet;
        let before_last = block.insts.get(place.index..block.insts.len().saturating_sub(1));
        block.raises()
            && late.iter().filter(is_beside).count() == 1
            && before_last.is_some_and(|insts| insts.iter().all(|inst| is_inert(inst.op)))
    }

    /// The members from which an object can come to one of `ends`.
    fn leading_to(&self, web: &Web, ends: impl Iterator<Item = Node>) -> FxHashSet<Node> {
        let mut found = FxHashSet::default();
        let mut pending: Vec<_> = ends.collect();
        while let Some(node) = pending.pop() {
            if web.members.contains(&node) && found.insert(node) {
                pending.extend(self.graph.sources_of(node).map(|source| source.from));
            }
        }
        found
    }

    pub fn is_last_use(&mut self, used: &Use) -> bool {
        let Holder::Value(id, value) = self.graph.holder(used.from) else { return true };
        let function = &self.program.functions[id];
        let block = &function.blocks[used.place.block];
        let later = block.insts[used.place.index..].iter().flat_map(|inst| &inst.operands);
        let later = later.chain(block.terminator.operands());
        let live_in = self
            .liveness
            .entry(id)
            .or_insert_with(|| Cfg::new(function).live_in(function, |_| true));
        later.filter(|&&operand| operand == value).count() == 1
            && !is_live_after(&block.terminator, live_in, value)
    }
}

fn is_live_after(terminator: &Terminator, live_in: &LiveIn, value: Value) -> bool {
    terminator.successors().iter().any(|&next| live_in[next].binary_search(&value).is_ok())
}
