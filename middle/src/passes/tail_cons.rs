//! Tail recursion modulo `cons`: a function that conses onto its own result becomes a loop that
//! builds the list from the front.
//!
//! Each pair is made before the recursive call would have been, and its cdr is filled in by the next
//! iteration. Nothing can see the unfinished list unless a continuation is re-entered, so a function
//! that can capture one is left alone. The body is copied once, for the iterations after the first.

use super::clean::clean;
use super::continuations;
use super::inline::append_body;
use crate::activity;
use crate::context::Context;
use crate::mir::{
    Block, BlockId, Builder, Callee, Function, FunctionId, Heat, Literal, Op, Program, Shape,
    Terminator, Value,
};
use crate::remark::{Label, Outcome};
use vivace_frontend::hir::Kinds;

pub fn run(program: &mut Program, cx: &mut Context) {
    let captures = continuations::capturing(program);
    for id in program.reachable().into_iter().filter(|&id| !captures.has_function(id)) {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let sites: Vec<_> = (function.blocks.iter())
            .filter_map(|(block_id, block)| Some((block_id, consed_call(id, block)?)))
            .collect();
        if !sites.is_empty() {
            rewrite(function, &sites, cx);
            clean(id, function, cx);
        }
    }
}

/// The index of a call of `id` whose result the block only conses onto and returns.
fn consed_call(id: FunctionId, block: &Block) -> Option<usize> {
    let index = block.insts.iter().rposition(|inst| inst.op != Op::Make(Shape::Pair))?;
    let [call, pairs @ ..] = &block.insts[index..] else { return None };
    let is_made_here = |value| block.insts[index..].iter().any(|inst| inst.result == value);
    let mut list = call.result;
    for pair in pairs {
        if pair.operands[1] != list || is_made_here(pair.operands[0]) {
            return None;
        }
        list = pair.result;
    }
    let is_returned = matches!(block.terminator, Terminator::Return(value) if value == list);
    (is_returned && !pairs.is_empty() && call.op == Op::Call(Callee::Direct(id))).then_some(index)
}

fn rewrite(function: &mut Function, sites: &[(BlockId, usize)], cx: &mut Context) {
    let (body, origin) = (function.clone(), function.origin);
    let [header, finish] = [(); 2].map(|()| function.add_block(Heat::Hot));
    let copy = append_body(function, &body, Some((finish, body.result)), None, cx);
    Builder::edit(function, header, origin, |builder| {
        let [first, last] = [(); 2].map(|()| builder.add_param(header, Kinds::PAIR));
        let params = body.params().iter();
        let arguments: Vec<_> =
            params.map(|&p| builder.add_param(header, body.values[p].kinds)).collect();
        builder.jump(copy, &arguments);

        builder.block = finish;
        let end = builder.add_param(finish, body.result);
        builder.emit(Op::Store(Shape::Pair, 1), &[last, end], Kinds::UNSPECIFIED);
        builder.terminate(Terminator::Return(first));

        for &(block, index) in sites {
            cx.remark(
                Label::Merg1,
                Outcome::Done,
                body.blocks[block].insts[index].origin,
                |_| "the recursion under this `cons` is a loop that builds the list from its head",
            );
            builder.block = block;
            let (segment, arguments) = make_segment(builder, index);
            builder.jump(header, &[segment.as_slice(), &arguments].concat());

            builder.block = BlockId::from_u32(copy.as_u32() + block.as_u32());
            let ([start, end], arguments) = make_segment(builder, index);
            builder.emit(Op::Store(Shape::Pair, 1), &[last, start], Kinds::UNSPECIFIED);
            builder.jump(header, &[[first, end].as_slice(), &arguments].concat());
        }
    });
}

/// Removes the call from the current block. Gives the first and last of the pairs that were consed
/// onto its result, and its arguments.
fn make_segment(builder: &mut Builder, index: usize) -> ([Value; 2], Vec<Value>) {
    let placeholder = builder.literal(Literal::NULL);
    let insts = &mut builder.function.blocks[builder.block].insts;
    let call = insts.remove(index);
    insts[index].operands[1] = placeholder;
    ([insts[insts.len() - 1].result, insts[index].result], call.operands.to_vec())
}
