//! Lets frames save themselves for `call/cc`, and leave for an escape.
//!
//! `%suspend` and `%escape` return a special word, and after each call that can return one the
//! caller tests for it. To escape, the caller returns the word too. To capture, it first saves its
//! live values in a frame: a closure whose code is a copy of the function that starts just after
//! that call. There is one calling convention, and code that can reach neither primitive is not
//! touched. A function that can capture doubles in size.

use super::clean::clean;
use crate::activity;
use crate::context::Context;
use crate::lower::entries::with_entry_params;
use crate::mir::{
    BlockId, Builder, CallGraph, Callee, CalleeMarks, ENTRY, Function, FunctionId, Heat, Literal,
    Op, Program, Role, Shape, Terminator, Test, Value,
};
use cranelift_entity::EntitySet;
use vivace_frontend::hir::{Kinds, Primitive};

const SUSPEND: Op = Op::Primitive(Primitive::Suspend);
const ESCAPE: Op = Op::Primitive(Primitive::Escape);

/// After the code and the link to the next frame.
const RESUME_POINT_FIELD: u32 = Shape::FRAME_NEXT + 1;

pub fn run(program: &mut Program, cx: &mut Context) {
    super::escapes::remove_leaves(program, cx);
    let (captures, escapes) = (capturing(program), reaching(program, ESCAPE));
    let reachable = program.reachable();
    let save_frame = program.save_frame.take().expect("this pass runs once");
    for id in reachable {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        if !captures.has_function(id) && !escapes.has_function(id) {
            continue;
        }
        let mut function = program.functions[id].clone();
        function.result |= Kinds::OPAQUE;
        let points = test_after_calls(&mut function, &captures, &escapes);
        if !points.is_empty() {
            let resumer_id = program.functions.next_key();
            function = save_frames(function, &points, resumer_id, save_frame);
            let mut resumer = resumer(&function, &points, program.target.spread_arguments());
            clean(resumer_id, &mut resumer, cx);
            program.functions.push(resumer);
        }
        clean(id, &mut function, cx);
        program.functions[id] = function;
    }
}

/// What can be waiting when a continuation is captured.
pub fn capturing(program: &Program) -> CalleeMarks {
    reaching(program, SUSPEND)
}

fn reaching(program: &Program, op: Op) -> CalleeMarks {
    let users = program.reachable().into_iter().filter(|&id| program.functions[id].has_op(op));
    CallGraph::of_all_calls(program).callers_of(users)
}

/// A call after which the function can be resumed.
struct ResumePoint {
    /// Where the frame is to be saved.
    saving: BlockId,
    /// Jumps to `after` when the call has returned as usual.
    returned: BlockId,
    /// Its first parameter is the call's result.
    after: BlockId,
}

fn test_after_calls(
    function: &mut Function,
    captures: &CalleeMarks,
    escapes: &CalleeMarks,
) -> Vec<ResumePoint> {
    let mut points = Vec::new();
    for block in function.blocks.keys().collect::<Vec<_>>() {
        for index in (0..function.blocks[block].insts.len()).rev() {
            let op = function.blocks[block].insts[index].op;
            let can_capture =
                op == SUSPEND || op.callee().is_some_and(|callee| captures.has(callee));
            let can_escape = op == ESCAPE || op.callee().is_some_and(|callee| escapes.has(callee));
            if can_capture || can_escape {
                points.extend(test_after(function, block, index, can_capture, can_escape));
            }
        }
    }
    points
}

fn test_after(
    function: &mut Function,
    block: BlockId,
    index: usize,
    can_capture: bool,
    can_escape: bool,
) -> Option<ResumePoint> {
    let after = function.split_block(block, index + 1);
    let mut inst = function.blocks[block].insts.remove(index);
    let (result, origin) = (inst.result, inst.origin);
    let rest = &function.blocks[after];
    let is_last =
        rest.insts.is_empty() && matches!(rest.terminator, Terminator::Return(v) if v == result);
    if inst.op == ESCAPE || (inst.op == SUSPEND && is_last) {
        let request = if inst.op == ESCAPE { Literal::ESCAPING } else { Literal::CAPTURING };
        function.blocks[block].terminator = Terminator::Return(function.add_literal(request));
        return None;
    }
    function.blocks[after].params.push(result);
    let word = if inst.op == SUSPEND {
        function.add_literal(Literal::CAPTURING)
    } else {
        inst.result = function.add_value(function.values[result].kinds | Kinds::OPAQUE);
        function.blocks[block].insts.push(inst.clone());
        inst.result
    };
    Builder::edit(function, block, origin, |builder| {
        let returned = builder.branch(Test::IsUnwinding, &[word]);
        builder.in_block(returned, |builder| builder.jump(after, &[word]));
        builder.cool(Heat::Rare);
        if !can_capture {
            builder.terminate(Terminator::Return(word));
            return None;
        }
        if can_escape {
            let capturing = builder.branch(Test::Primitive(Primitive::IsEscaped), &[word]);
            builder.terminate(Terminator::Return(word));
            builder.block = capturing;
        }
        Some(ResumePoint { saving: builder.block, returned, after })
    })
}

fn save_frames(
    mut function: Function,
    points: &[ResumePoint],
    resumer: FunctionId,
    save_frame: FunctionId,
) -> Function {
    let mut resumed = EntitySet::new();
    points.iter().for_each(|point| _ = resumed.insert(point.after));
    function.close_merges(|block| resumed.contains(block));
    let origin = function.origin;
    for (number, point) in points.iter().enumerate() {
        let live = function.blocks[point.returned].terminator.operands()[1..].to_vec();
        Builder::edit(&mut function, point.saving, origin, |builder| {
            let header = [Literal::Code(resumer), Literal::FALSE, Literal::Fixnum(number as i64)];
            let mut fields = header.map(|literal| builder.literal(literal)).to_vec();
            fields.extend(live);
            let frame = builder.make(Shape::Closure, &fields);
            builder.emit(Op::Call(Callee::Direct(save_frame)), &[frame], Kinds::UNSPECIFIED);
            let request = builder.literal(Literal::CAPTURING);
            builder.terminate(Terminator::Return(request));
        });
    }
    function
}

/// A copy of the function as an entry, whose closure is a frame and whose argument is the result of
/// the call that the frame was waiting for.
fn resumer(function: &Function, points: &[ResumePoint], spread: usize) -> Function {
    let mut builder = with_entry_params(Function { role: Role::Entry, ..function.clone() }, spread);
    let [frame, _, result, ..] = *builder.function.params() else {
        unreachable!("an entry has these")
    };
    let load = |builder: &mut Builder, field, kinds| -> Value {
        builder.emit(Op::Load(Shape::Closure, field), &[frame], kinds)
    };
    let wanted = load(&mut builder, RESUME_POINT_FIELD, Kinds::FIXNUM);
    for (number, point) in points.iter().enumerate() {
        let otherwise = (number + 1 < points.len()).then(|| {
            let number = builder.fixnum(number as i64);
            builder.branch(Test::Primitive(Primitive::FxEqual), &[wanted, number])
        });
        let mut arguments = vec![result];
        for (&param, field) in
            function.blocks[point.after].params[1..].iter().zip(RESUME_POINT_FIELD + 1..)
        {
            arguments.push(load(&mut builder, field, function.values[param].kinds));
        }
        builder.jump(point.after, &arguments);
        builder.block = otherwise.unwrap_or(ENTRY);
    }
    builder.function
}
