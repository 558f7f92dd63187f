//! Makes recursion cheaper by inlining a function into itself.
//!
//! A small function is first inlined whole at its own calls, once. Then each call of itself that is
//! left is preceded by a copy of its base case, so that the leaves of the recursion, which are most
//! of its calls, make no call at all. Growth is bounded by the square of a small budget.

use super::clean::clean;
use super::inline::inline_calls;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{Block, Callee, Cfg, ENTRY, Function, FunctionId, Heat, Op, Program, Terminator};
use crate::policy::Permission;

pub fn run(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let hot = function.blocks.values().filter(|block| block.heat == Heat::Hot);
        let self_calls =
            hot.flat_map(Block::calls).filter(|&(callee, _)| callee == Callee::Direct(id));
        let self_calls = self_calls.count();
        if self_calls == 0 || function.hot_size() * self_calls > budget::UNROLLED_FUNCTION {
            continue;
        }
        let (whole, base_case) = (function.clone(), base_case(id, function));
        for body in std::iter::once(&whole).chain(&base_case) {
            inline_calls(function, cx, |callee, call, cx| {
                let may_copy = || cx.permission_to_inline(call, body.origin) >= Permission::Copy;
                (callee == id && may_copy()).then_some(body)
            });
        }
        clean(id, function, cx);
    }
}

/// The part of a function that returns with no effect and no loop. Elsewhere it starts the real
/// function from the beginning.
fn base_case(id: FunctionId, function: &Function) -> Option<Function> {
    let cfg = Cfg::new(function);
    let mut copy = function.clone();
    let restart = Terminator::TailCall {
        callee: Callee::Direct(id),
        operands: function.params().into(),
        origin: function.origin,
    };
    let is_cheap = |block: &Block| {
        let is_free = |op: Op| op.is_removable() && !matches!(op, Op::Make(_));
        block.heat == Heat::Hot && block.insts.iter().all(|inst| is_free(inst.op))
    };
    let is_kept = |from, block| is_cheap(&function.blocks[block]) && !cfg.is_back_edge(from, block);
    let returns = cfg.order.iter().copied().filter(|&block| {
        let block = &function.blocks[block];
        is_cheap(block) && matches!(block.terminator, Terminator::Return(_))
    });
    // Blocks are in reverse postorder, so one backward sweep finds those that lead to a return.
    let mut leads_to_return = cranelift_entity::EntitySet::new();
    returns.for_each(|block| _ = leads_to_return.insert(block));
    for &block in cfg.order.iter().rev().filter(|&&block| is_cheap(&function.blocks[block])) {
        let mut successors = function.blocks[block].terminator.successors().iter();
        if successors.any(|&next| is_kept(block, next) && leads_to_return.contains(next)) {
            leads_to_return.insert(block);
        }
    }
    if !leads_to_return.contains(ENTRY) {
        return None;
    }
    let fallback = copy.add_block(Heat::Hot);
    copy.blocks[fallback].terminator = restart;
    for &block in &cfg.order {
        let successors = function.blocks[block].terminator.successors();
        if !leads_to_return.contains(block)
            || successors.iter().any(|&s| cfg.is_back_edge(block, s))
        {
            copy.blocks[block].insts.clear();
            copy.blocks[block].terminator = Terminator::Jump(fallback, Default::default());
        }
    }
    Some(copy)
}
