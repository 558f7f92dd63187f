//! Makes every point of collection explicit.
//!
//! Boxing becomes self-tagging, with an allocation on the cold path. The fixed-size allocations in a
//! run of instructions with no call between them then share one test for room, whose cold side
//! collects. Cold code is kept short instead: it always allocates its boxes, and leaves the test to
//! the runtime. Linear in the program.

use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    Block, BlockId, Builder, Function, Heat, Inst, Op, Program, Records, Shape, Test,
};
use crate::target::Target;
use vivace_frontend::hir::{Kinds, Primitive};

/// A way out of code on floats boxes all that are live. From so many, each is allocated whether it
/// needs to be or not, so that they share one test for room and the roots are saved once.
const BOXES_SHARING_ROOM: usize = 3;

pub fn run(program: &mut Program, _: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        for block in function.blocks.keys().collect::<Vec<_>>() {
            expand(function, block, program.target);
        }
        for block in function.blocks.keys().collect::<Vec<_>>() {
            insert_checks(function, block, &program.records, program.target);
        }
    }
}

// Both go through a block backward, so that a split leaves the instructions still to come in place.

fn expand(function: &mut Function, block: BlockId, target: &Target) {
    let Block { heat, insts, .. } = &function.blocks[block];
    let boxes = insts.iter().filter(|inst| inst.op == Op::Box).count();
    let shares_room = *heat == Heat::Cold || (*heat == Heat::Rare && boxes >= BOXES_SHARING_ROOM);
    for index in (0..function.blocks[block].insts.len()).rev() {
        let inst = &mut function.blocks[block].insts[index];
        match inst.op {
            Op::Box if function.values[inst.result].kinds == Kinds::WORD => {
                inst.op = Op::Make(Shape::Word);
            }
            Op::Box if target.has_self_tagged_flonums() && shares_room => {
                box_in_advance(function, block, index)
            }
            Op::Box if target.has_self_tagged_flonums() => expand_box(function, block, index),
            Op::Box => inst.op = Op::Make(Shape::Flonum),
            Op::Primitive(Primitive::MakeVector) => {
                let fill = inst.operands.remove(1);
                inst.op = Op::AllocateVector;
                let (vector, origin) = (inst.result, inst.origin);
                let done = function.add_value(Kinds::UNSPECIFIED);
                let initialize = Inst::new(done, Op::InitializeVector, &[vector, fill], origin);
                function.blocks[block].insts.insert(index + 1, initialize);
            }
            _ => {}
        }
    }
}

fn box_in_advance(function: &mut Function, block: BlockId, index: usize) {
    let spare = function.add_value(Kinds::FLONUM);
    let insts = &mut function.blocks[block].insts;
    let make =
        Inst::new(spare, Op::Make(Shape::Flonum), &insts[index].operands, insts[index].origin);
    insts[index].op = Op::SelfTag;
    insts[index].operands.push(spare);
    insts.insert(index, make);
}

fn expand_box(function: &mut Function, block: BlockId, index: usize) {
    let after = function.split_block(block, index + 1);
    let inst = function.blocks[block].insts.remove(index);
    function.blocks[after].params.push(inst.result);
    Builder::edit(function, block, inst.origin, |builder| {
        let out_of_range = builder.branch(Test::CanSelfTag, &inst.operands);
        let tagged = builder.emit(Op::SelfTag, &inst.operands, Kinds::FLONUM);
        builder.jump(after, &[tagged]);
        builder.block = out_of_range;
        builder.cool(Heat::Cold);
        let boxed = builder.make(Shape::Flonum, &inst.operands);
        builder.jump(after, &[boxed]);
    });
}

fn insert_checks(function: &mut Function, block: BlockId, records: &Records, target: &Target) {
    // The first allocation of the current run, and the bytes from there to its end.
    let mut run: Option<(usize, u64)> = None;
    for index in (0..function.blocks[block].insts.len()).rev() {
        let inst = &function.blocks[block].insts[index];
        if let Op::Make(shape) = inst.op {
            let later = run.map_or(0, |(_, bytes)| bytes);
            let bytes = later + shape.bytes(inst.operands.len(), records, target);
            run = Some((index, bytes));
            if bytes >= budget::ALLOCATION_RUN_BYTES {
                insert_check(function, block, index, bytes);
                run = None;
            }
        } else if (inst.op.callee().is_some() || inst.op.enters_collector())
            && let Some((first, bytes)) = run.take()
        {
            insert_check(function, block, first, bytes);
        }
    }
    if let Some((first, bytes)) = run {
        insert_check(function, block, first, bytes);
    }
}

fn insert_check(function: &mut Function, block: BlockId, index: usize, bytes: u64) {
    let origin = function.blocks[block].insts[index].origin;
    if function.blocks[block].heat == Heat::Cold {
        let done = function.add_value(Kinds::UNSPECIFIED);
        let collect = Inst::new(done, Op::Collect(bytes), &[], origin);
        return function.blocks[block].insts.insert(index, collect);
    }
    let after = function.split_block(block, index);
    Builder::edit(function, block, origin, |builder| {
        let full = builder.branch(Test::HasRoom(bytes), &[]);
        builder.jump(after, &[]);
        builder.block = full;
        builder.cool(Heat::Cold);
        builder.emit(Op::Collect(bytes), &[], Kinds::UNSPECIFIED);
        builder.jump(after, &[]);
    });
}
