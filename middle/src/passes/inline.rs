//! Inlines small functions, those with one caller, and larger ones where a profile finds the call hot.
//!
//! The simplifier has done so for procedures that are called by name. This catches the calls that
//! flow analysis made direct, loops that were once recursion, and clauses whose only caller is
//! their entry. Callees come first, and inlined code is not searched again, so the pass is linear
//! in its output.

use super::clean::clean;
use super::unpack;
use crate::activity;
use crate::budget;
use crate::context::{Apart, Context};
use crate::mir::{
    Block, BlockId, CallGraph, Callee, Function, FunctionId, Heat, Inst, Op, Program, Role,
    Terminator, Value,
};
use crate::origins::InlinedOrigins;
use crate::policy::Permission;
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    let mut references = SecondaryMap::<FunctionId, u32>::new();
    let mut is_reachable = SecondaryMap::<FunctionId, bool>::new();
    program.roots().for_each(|root| references[root] += 1);
    for id in program.reachable() {
        is_reachable[id] = true;
        program.functions[id].references().for_each(|callee| references[callee] += 1);
    }
    let (_, callees_first) = CallGraph::of_direct_calls(program).cycles();
    for id in callees_first.into_iter().filter(|&id| is_reachable[id]) {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        if program.functions[id].role == Role::Entry && cx.options.apart == Some(Apart::Entries) {
            continue;
        }
        let mut host = program.functions[id].clone();
        let mut size = host.hot_size();
        let has_changed = inline_calls(&mut host, cx, |callee_id, call, cx| {
            let callee = &program.functions[callee_id];
            let callee_size = callee.hot_size();
            let fits = size + callee_size <= budget::INLINING_HOST;
            let is_hot = cx.has_hot_calls(call) && callee_size <= budget::HOT_FUNCTION;
            let is_only_use = references[callee_id] == 1;
            let is_wanted = match cx.permission_to_inline(call, callee.origin) {
                Permission::Never => false,
                Permission::Move => is_only_use && fits,
                Permission::Copy => {
                    callee_size <= budget::SMALL_FUNCTION
                        || ((is_only_use || is_hot || is_formula(callee)) && fits)
                }
                Permission::Always => callee_size <= budget::SMALL_FUNCTION || fits,
            };
            if !is_wanted || callee_id == id || !can_inline(callee_id, callee) {
                return None;
            }
            size += callee_size;
            if references[callee_id] > 1 {
                callee.references().for_each(|inner| references[inner] += 1);
            }
            Some(callee)
        });
        if has_changed {
            clean(id, &mut host, cx);
            program.functions[id] = host;
        }
    }
}

/// Whether it is a few operations in a row, once its checks have gone. In a caller's loop, they do.
fn is_formula(function: &Function) -> bool {
    let mut work = 0;
    for block in function.blocks.values().filter(|block| block.heat == Heat::Hot) {
        if block.calls().next().is_some()
            || matches!(block.terminator, Terminator::Branch { check: None, .. })
        {
            return false;
        }
        work += block.insts.len();
    }
    work <= budget::SMALL_FUNCTION
}

fn can_inline(id: FunctionId, function: &Function) -> bool {
    let is_recursive = function.calls().any(|(callee, _)| callee == Callee::Direct(id));
    function.role == Role::Ordinary && !is_recursive
}

/// Replaces each hot direct call for which `body_for` gives a body, and says whether there was one.
pub fn inline_calls<'b>(
    host: &mut Function,
    cx: &mut Context,
    mut body_for: impl FnMut(FunctionId, Origin, &Context) -> Option<&'b Function>,
) -> bool {
    let block_count = host.blocks.len();
    let is_worthwhile =
        |block: &Block| block.heat == Heat::Hot && block.insts.len() <= budget::INLINING_BLOCK;
    for id in host.blocks.keys().filter(|&id| is_worthwhile(&host.blocks[id])).collect::<Vec<_>>() {
        if let Terminator::TailCall { callee, operands, origin } =
            host.blocks[id].terminator.clone()
            && let Some(body) = callee.function().and_then(|id| body_for(id, origin, cx))
        {
            let site = take_site(host, id);
            let entry = append_body(host, body, None, Some(origin), cx);
            site.into_iter().for_each(|site| defer_site(host, entry, site));
            host.blocks[id].terminator = Terminator::Jump(entry, operands);
        }
        // Backward, so that splitting the block leaves the calls still to come where they are.
        for index in (0..host.blocks[id].insts.len()).rev() {
            let call = host.blocks[id].insts.get(index);
            let body = |call: &Inst| body_for(call.op.callee()?.function()?, call.origin, cx);
            let Some(body) = call.and_then(body) else { continue };
            let after = host.split_block(id, index + 1);
            let call = host.blocks[id].insts.remove(index);
            host.blocks[after].params.push(call.result);
            let continuation = Some((after, host.values[call.result].kinds));
            let site = take_site(host, id);
            let entry = append_body(host, body, continuation, Some(call.origin), cx);
            site.into_iter().for_each(|site| defer_site(host, entry, site));
            host.blocks[id].terminator = Terminator::Jump(entry, call.operands);
        }
    }
    let has_changed = host.blocks.len() > block_count;
    if has_changed {
        unpack::forward_results(host);
    }
    has_changed
}

/// Removes the instruction that ends a block if it sets the site to a literal for the call there.
fn take_site(host: &mut Function, block: BlockId) -> Option<Inst> {
    let sets_site =
        |inst: &mut Inst| inst.op == Op::SiteSet && host.values[inst.operands[0]].literal.is_some();
    host.blocks[block].insts.pop_if(sets_site)
}

/// In the body that was appended from `entry` on, sets the site only before a call or a read of it,
/// which takes the store off the usual path of small library procedures.
fn defer_site(host: &mut Function, entry: BlockId, site: Inst) {
    for id in host.blocks.keys().skip(entry.as_u32() as usize) {
        let mut insts: Vec<Inst> = Vec::new();
        let set_site = |insts: &mut Vec<Inst>, host: &mut Function| {
            if insts.last().is_none_or(|last| last.op != Op::SiteSet) {
                insts.push(Inst { result: host.add_value(Kinds::UNSPECIFIED), ..site.clone() });
            }
        };
        for inst in std::mem::take(&mut host.blocks[id].insts) {
            if inst.op.callee().is_some() || inst.op == Op::Primitive(Primitive::CurrentSite) {
                set_site(&mut insts, host);
            }
            insts.push(inst);
        }
        if matches!(host.blocks[id].terminator, Terminator::TailCall { .. }) {
            set_site(&mut insts, host);
        }
        host.blocks[id].insts = insts;
    }
}

/// Copies a body into `host`, in place of `call` if there is one, and returns its entry.
/// With a continuation, a block and the kinds that
/// it takes, the copy jumps there instead of returning.
pub fn append_body(
    host: &mut Function,
    body: &Function,
    continuation: Option<(BlockId, Kinds)>,
    call: Option<Origin>,
    cx: &mut Context,
) -> BlockId {
    let mut origins = call.map(|call| InlinedOrigins::new(call, body.origin, cx.sources));
    let mut copy_origin = |origin| origins.as_mut().map_or(origin, |o| o.copy(origin, cx.sources));
    let (first_block, first_value) = (host.blocks.len() as u32, host.values.len() as u32);
    host.tally += body.tally;
    body.values.values().for_each(|&data| _ = host.values.push(data));
    for block in body.blocks.values() {
        let mut block = block.clone();
        block.for_each_value(|value| *value = Value::from_u32(first_value + value.as_u32()));
        for target in block.terminator.successors_mut() {
            *target = BlockId::from_u32(first_block + target.as_u32());
        }
        block.insts.iter_mut().for_each(|inst| inst.origin = copy_origin(inst.origin));
        if let Some(origin) = block.terminator.origin_mut() {
            *origin = copy_origin(*origin);
        }
        if let Some((after, kinds)) = continuation {
            if let Terminator::TailCall { callee, operands, origin } = &block.terminator {
                let result = host.add_value(kinds & body.result);
                block.insts.push(Inst::new(result, Op::Call(*callee), operands, *origin));
                block.terminator = Terminator::Return(result);
            }
            if let Terminator::Return(result) = block.terminator {
                block.terminator = Terminator::Jump(after, [result].as_slice().into());
            }
        }
        host.blocks.push(block);
    }
    BlockId::from_u32(first_block)
}
