//! Finds the values whose being a fixnum or a flonum would settle a later test. Only they are worth
//! a separate version of a block or a function.

use crate::mir::{Callee, FunctionId, Heat, Op, Program, Terminator, Test, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{Kinds, Primitive};

pub type Demanded = FxHashSet<(FunctionId, Value)>;

pub fn find(program: &Program, functions: &[FunctionId]) -> Demanded {
    let mut pending = Vec::new();
    let mut arguments_of = FxHashMap::<_, Vec<_>>::default();
    for &id in functions {
        let function = &program.functions[id];
        let mut pass = |receiver: FunctionId, params: &[Value], arguments: &[Value]| {
            for (&param, &argument) in params.iter().zip(arguments) {
                arguments_of.entry((receiver, param)).or_default().push((id, argument));
            }
        };
        for block in function.blocks.values() {
            let is_hot = block.heat != Heat::Cold;
            for inst in block.insts.iter().filter(|_| is_hot) {
                // Storing a fixnum needs no write barrier.
                if let (Op::Primitive(Primitive::VectorSet), &[_, _, element]) =
                    (inst.op, &inst.operands[..])
                    && Kinds::NUMBER.contains(function.values[element].kinds)
                {
                    pending.push((id, element));
                }
                if let Some(Callee::Direct(callee)) = inst.op.callee() {
                    pass(callee, program.functions[callee].params(), &inst.operands);
                }
            }
            match &block.terminator {
                Terminator::Jump(target, arguments) => {
                    pass(id, &function.blocks[*target].params, arguments);
                }
                Terminator::TailCall { callee: Callee::Direct(callee), operands, .. } if is_hot => {
                    pass(*callee, program.functions[*callee].params(), operands);
                }
                Terminator::Branch {
                    test: Test::Is { yes: Kinds::FIXNUM | Kinds::FLONUM | Kinds::WORD, .. },
                    operands,
                    ..
                } if is_hot => pending.push((id, operands[0])),
                _ => {}
            }
        }
    }
    let mut demanded = Demanded::default();
    while let Some(value) = pending.pop() {
        if demanded.insert(value) {
            pending.extend(arguments_of.remove(&value).into_iter().flatten());
        }
    }
    demanded
}
