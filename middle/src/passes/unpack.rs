//! Returns multiple values without making them into an object.
//!
//! A function that always returns the same number of them, written out at each return or handed on
//! by a tail call, leaves them in the buffer that also carries extra arguments. Each of its callers
//! makes the object again, which `dissolve` then removes wherever it is only taken apart. A function
//! that can capture a continuation is left alone, since a frame is resumed with one word. Linear in
//! the program.

use super::clean::clean;
use super::continuations;
use crate::activity;
use crate::context::Context;
use crate::mir::{
    Block, BlockId, Builder, CallGraph, Callee, Cfg, Function, FunctionId, Inst, Literal, Op,
    Program, Role, Shape, Terminator, Value,
};
use crate::remark::{Label, Outcome};
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::Kinds;

/// For each function that is to be changed, how many values it returns.
type Counts = SecondaryMap<FunctionId, Option<usize>>;

pub fn run(program: &mut Program, cx: &mut Context) {
    let counts = find_counts(program);
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let count_of = |callee: Callee| counts[callee.function()?];
        if counts[id].is_none() && function.calls().all(|(callee, _)| count_of(callee).is_none()) {
            continue;
        }
        for block in function.blocks.keys().collect::<Vec<_>>() {
            if let Terminator::TailCall { callee, operands, origin } =
                function.blocks[block].terminator.clone()
                && counts[id].is_none()
                && count_of(callee).is_some()
            {
                // No cycle of tail calls passes through here, or the callee would be unchanged too.
                let result = function.add_value(Kinds::VALUES);
                function.blocks[block].insts.push(Inst::new(
                    result,
                    Op::Call(callee),
                    &operands,
                    origin,
                ));
                function.blocks[block].terminator = Terminator::Return(result);
            }
            if counts[id].is_some() {
                return_unpacked(function, block, cx);
            }
            for index in (0..function.blocks[block].insts.len()).rev() {
                if let Some(count) =
                    function.blocks[block].insts[index].op.callee().and_then(count_of)
                {
                    repack(function, block, index, count);
                }
            }
        }
        if counts[id].is_some() {
            function.result = Kinds::OPAQUE;
        }
        clean(id, function, cx);
    }
}

/// After inlining, passes results along jumps instead of through the buffer. A jump may have to box
/// a double, and a collection would not see the buffer.
pub fn forward_results(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &id in cfg.order.iter().rev() {
        let block = &mut function.blocks[id];
        let count = block.insts.iter().take_while(|inst| matches!(inst.op, Op::Result(_))).count();
        if count == 0 {
            continue;
        }
        let reads: Vec<_> = block.insts.drain(..count).collect();
        block.params.extend(reads.iter().map(|read| read.result));
        for &from in &cfg.predecessors[id] {
            let written = function.blocks[from].insts.pop_if(|last| last.op == Op::SetResults);
            for read in &reads {
                let value = match (&written, read.op) {
                    (Some(written), Op::Result(index)) => written.operands[index as usize],
                    _ => {
                        let result = function.add_value_like(read.result);
                        function.blocks[from].insts.push(Inst { result, ..read.clone() });
                        result
                    }
                };
                function.blocks[from].terminator.jump_arguments().push(value);
            }
        }
    }
}

fn find_counts(program: &Program) -> Counts {
    let (reachable, captures) = (program.reachable(), continuations::capturing(program));
    let tail_calls = CallGraph::of_tail_calls(program);
    let mut counts = Counts::new();
    for id in tail_calls.cycles().1.into_iter().filter(|&id| program.functions[id].is_defined()) {
        let first = exits(&program.functions[id], &counts).flatten().next();
        counts[id] = first;
    }
    let refuses = |&id: &FunctionId| {
        let function = &program.functions[id];
        function.role == Role::Entry
            || captures.has_function(id)
            || counts[id].is_none()
            || exits(function, &counts).any(|count| count != counts[id])
    };
    let refused = tail_calls.callers_of(reachable.iter().copied().filter(refuses));
    counts
        .iter_mut()
        .filter(|&(id, _)| refused.has_function(id))
        .for_each(|(_, count)| *count = None);
    counts
}

/// The number of values at each way out of a function, where it is evident.
fn exits<'a>(
    function: &'a Function,
    counts: &'a Counts,
) -> impl Iterator<Item = Option<usize>> + 'a {
    function.blocks.values().filter_map(|block| match block.terminator {
        Terminator::Return(_) => Some(returned_values(function, block).map(|values| values.len())),
        Terminator::TailCall { callee, .. } => {
            Some(callee.function().and_then(|callee| counts[callee]))
        }
        _ => None,
    })
}

fn returned_values(function: &Function, block: &Block) -> Option<Vec<Value>> {
    let Terminator::Return(returned) = block.terminator else { return None };
    let mut earlier = block.insts.iter().rev();
    let mut fields_of = |object: Value, shape| {
        earlier.find(|inst| inst.result == object).filter(|inst| inst.op == Op::Make(shape))
    };
    let mut list = fields_of(returned, Shape::Values)?.operands[0];
    let mut values = Vec::new();
    while function.values[list].literal != Some(Literal::NULL) {
        let pair = fields_of(list, Shape::Pair)?;
        values.push(pair.operands[0]);
        list = pair.operands[1];
    }
    Some(values)
}

fn return_unpacked(function: &mut Function, block: BlockId, cx: &mut Context) {
    let Some(values) = returned_values(function, &function.blocks[block]) else { return };
    let packing = function.blocks[block].insts.iter().rfind(|it| it.op == Op::Make(Shape::Values));
    let origin = packing.map_or(function.origin, |inst| inst.origin);
    cx.remark(Label::Idyn3, Outcome::Done, origin, |_| "the values are returned without an object");
    Builder::edit(function, block, origin, |builder| {
        // Opaque, so that no pass takes the call for one that yields no pointer.
        let done = builder.emit(Op::SetResults, &values, Kinds::OPAQUE);
        builder.terminate(Terminator::Return(done));
    });
}

fn repack(function: &mut Function, block: BlockId, index: usize, count: usize) {
    let after = function.split_block(block, index + 1);
    let mut call = function.blocks[block].insts.remove(index);
    function.blocks[after].params.push(call.result);
    call.result = function.add_value(Kinds::OPAQUE);
    Builder::edit(function, block, call.origin, |builder| {
        builder.function.blocks[block].insts.push(call);
        let values: Vec<_> =
            (0..count as u32).map(|n| builder.emit(Op::Result(n), &[], Kinds::ANY)).collect();
        let list = builder.list(&values);
        let packed = builder.make(Shape::Values, &[list]);
        builder.jump(after, &[packed]);
    });
}
