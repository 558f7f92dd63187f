//! Reports how array elements are reached, and which multiply-adds may be fused.
//!
//! Inlining, flow analysis and `specialize` have settled both between them, so the remarks are read
//! from the code that they leave. It changes nothing, and does nothing unless remarks are wanted.

use crate::activity;
use crate::context::Context;
use crate::mir::{Function, Heat, Inst, Literal, Op, Program, Value};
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
        let mut code = Code { function, definitions: SecondaryMap::new() };
        let hot = function.blocks.values().filter(|block| block.heat == Heat::Hot);
        let insts = hot.flat_map(|block| &block.insts);
        insts.clone().for_each(|inst| code.definitions[inst.result] = Some(inst));
        for inst in insts {
            code.multiply_add(inst, cx);
            code.element_access(inst, cx);
        }
    }
}

struct Code<'f> {
    function: &'f Function,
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

    fn element_access(&self, inst: &Inst, cx: &mut Context) {
        let Some(element) = self.element_type(inst) else { return };
        let call = cx.sources.user_span(inst.origin).and_then(|span| cx.sources.calls.get(&span));
        let rank = match call.map(|call| (call.name.as_deref(), call.operands.len())) {
            Some((Some("aref"), operands)) => operands - 1,
            Some((Some("aset!"), operands)) => operands - 2,
            _ => return,
        };
        let mut remark =
            |label, outcome, note: Note| cx.remark(label, outcome, inst.origin, |_| note);
        remark(
            Label::Iref1,
            Outcome::Done,
            format!("the access is inline, to an element that is {element}").into(),
        );
        if rank > 1 && self.uses_known_dimensions(inst.operands[1]) {
            remark(
                Label::Iref2,
                Outcome::Done,
                "the dimensions that the index needs are known".into(),
            );
        } else if rank > 1 {
            let help = "declare their sizes, as in `(simple-array double-float (4 4))`";
            remark(
                Label::Iref2,
                Outcome::Info,
                Note::new("the dimensions are not known").help(help),
            );
            remark(
                Label::Iref3,
                Outcome::Info,
                "an index is multiplied by a dimension at run time".into(),
            );
        }
    }

    fn element_type(&self, inst: &Inst) -> Option<String> {
        use Primitive::*;
        let bits = || match self.function.values[inst.operands[2]].literal? {
            Literal::Fixnum(bits) => Some(bits),
            _ => None,
        };
        let Op::Primitive(primitive) = inst.op else { return None };
        Some(match primitive {
            BytesRefUnsigned => format!("an unsigned integer of {} bits", bits()?),
            BytesRefSigned => format!("a signed integer of {} bits", bits()?),
            BytesSetInteger => format!("an integer of {} bits", bits()?),
            BytesRefFloat | BytesSetFloat => format!("a float of {} bits", bits()?),
            BytesRefWord | BytesSetWord => "an integer of 64 bits".into(),
            VectorRef | VectorSet => "any value".into(),
            _ => return None,
        })
    }

    /// A row-major index is `(outer × dimension) + inner`, with `outer` another such index or a plain one.
    fn uses_known_dimensions(&self, index: Value) -> bool {
        let Some(sum) = self.made_by(index, Primitive::FxAdd) else {
            return self.function.is_literal(index);
        };
        self.function.is_literal(sum.operands[0])
            || self
                .made_by(sum.operands[0], Primitive::FxMultiply)
                .is_some_and(|product| self.function.is_literal(product.operands[1]))
    }
}
