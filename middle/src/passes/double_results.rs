//! Passes bare doubles through the buffer of results.
//!
//! A result that is a flonum at every return of a group of functions moves to a slot past the
//! others, where it is never tagged. Linear in the program.

use super::clean::clean;
use super::holders::Results;
use crate::activity;
use crate::context::Context;
use crate::mir::{BlockId, Function, FunctionId, Inst, Op, Program};
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::Kinds;

pub fn run(program: &mut Program, cx: &mut Context) {
    let (reachable, results) = (program.reachable(), Results::new(program));
    // For each leader, whether each of its group's results is a double.
    let mut doubles = SecondaryMap::<FunctionId, Vec<bool>>::new();
    for &id in &reachable {
        let (function, Some(leader)) = (&program.functions[id], results.leader(id)) else {
            continue;
        };
        for set in function.blocks.values().filter_map(Results::set_by) {
            doubles[leader].resize(set.operands.len(), true);
            for (is_double, &value) in doubles[leader].iter_mut().zip(&set.operands) {
                *is_double &= function.values[value].kinds == Kinds::FLONUM;
            }
        }
    }
    let doubles_of =
        |id| Some(doubles[results.leader(id)?].as_slice()).filter(|it| it.contains(&true));
    for id in reachable {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let mut has_changed = false;
        for block in function.blocks.keys().collect::<Vec<_>>() {
            let mut insts = std::mem::take(&mut function.blocks[block].insts);
            let mut received = None;
            for inst in &mut insts {
                match (inst.op, received) {
                    (Op::Call(callee), _) => received = callee.function().and_then(doubles_of),
                    (Op::Result(index), Some(is_double)) => {
                        read(function, inst, index as usize, is_double);
                        has_changed = true;
                    }
                    _ => {}
                }
            }
            function.blocks[block].insts = insts;
            if let Some(is_double) =
                doubles_of(id).filter(|_| Results::set_by(&function.blocks[block]).is_some())
            {
                write(function, block, is_double);
            }
        }
        if has_changed {
            clean(id, function, cx);
        }
    }
}

/// The words keep their order, and the doubles follow in theirs.
fn slot(index: usize, is_double: &[bool]) -> u32 {
    let is_earlier = |&other: &usize| (is_double[other], other) < (is_double[index], index);
    (0..is_double.len()).filter(is_earlier).count() as u32
}

fn read(function: &mut Function, inst: &mut Inst, index: usize, is_double: &[bool]) {
    inst.op = Op::Result(slot(index, is_double));
    if is_double[index] {
        inst.op = Op::DoubleResult(slot(index, is_double));
        function.values[inst.result].kinds = Kinds::FLONUM;
    }
}

fn write(function: &mut Function, block: BlockId, is_double: &[bool]) {
    let mut set = function.blocks[block].insts.pop().expect("the block sets the results");
    for (index, value) in std::mem::take(&mut set.operands).into_iter().enumerate() {
        if is_double[index] {
            let (done, op) = (
                function.add_value(Kinds::UNSPECIFIED),
                Op::SetDoubleResult(slot(index, is_double)),
            );
            function.blocks[block].insts.push(Inst::new(done, op, &[value], set.origin));
        } else {
            set.operands.push(value);
        }
    }
    function.blocks[block].insts.push(set);
}
