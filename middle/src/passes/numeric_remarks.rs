//! Reports which multiply-adds the back end will let LLVM fuse.
//!
//! It runs once `specialize` has left the arithmetic on flonums in plain view. It changes nothing, and
//! does nothing unless remarks are wanted.

use crate::activity;
use crate::context::Context;
use crate::mir::{Heat, Inst, Op, Program, Value};
use crate::remark::{Label, Note, Outcome};
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::Primitive;
use vivace_frontend::policy::Switch;

pub fn run(program: &mut Program, cx: &mut Context) {
    if cx.remarks.is_none() {
        return;
    }
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &program.functions[id];
        let mut code = Code { definitions: SecondaryMap::new() };
        let hot = function.blocks.values().filter(|block| block.heat == Heat::Hot);
        let insts = hot.flat_map(|block| &block.insts);
        insts.clone().for_each(|inst| code.definitions[inst.result] = Some(inst));
        for inst in insts {
            code.multiply_add(inst, cx);
        }
    }
}

struct Code<'f> {
    definitions: SecondaryMap<Value, Option<&'f Inst>>,
}

impl Code<'_> {
    fn made_by(&self, value: Value, primitive: Primitive) -> Option<&Inst> {
        self.definitions[value].filter(|inst| inst.op == Op::Primitive(primitive))
    }

    fn multiply_add(&self, inst: &Inst, cx: &mut Context) {
        let product = |&operand: &Value| {
            let rounded = self.made_by(operand, Primitive::Single);
            self.made_by(rounded.map_or(operand, |it| it.operands[0]), Primitive::FlMultiply)
        };
        let is_sum = matches!(inst.op, Op::Primitive(Primitive::FlAdd | Primitive::FlSubtract));
        let Some(product) = inst.operands.iter().find_map(product).filter(|_| is_sum) else {
            return;
        };
        cx.remark(Label::Imac1, Outcome::Info, inst.origin, |_| "a product feeds this sum");
        if [inst, product]
            .iter()
            .all(|part| cx.sources.policy(part.origin).allows(Switch::ContractFloats))
        {
            let note =
                Note::new("the two may be fused into one instruction, if the processor has it");
            cx.remark(Label::Imac2, Outcome::Done, inst.origin, |_| {
                note.help("on x86, `--cpu native` uses it")
            });
        } else {
            let note =
                Note::new("the two are not fused, since that would round once instead of twice");
            let help = "`(declare (optimize float-contract))` allows it";
            cx.remark(Label::Imac2, Outcome::Info, inst.origin, |_| note.help(help));
        }
    }
}
