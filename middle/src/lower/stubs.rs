//! Small functions that the compiler writes, once each, to keep seldom used code out of line.

use super::holes::HoleStub;
use super::{Procedure, Unit};
use crate::flow::transfer;
use crate::mir::{
    Builder, Callee, CalleeSetId, Check, ENTRY, Function, FunctionId, Heat, Op, Role, Shape,
    Terminator, Value,
};
use vivace_frontend::hir::{Hook, Kinds, Primitive};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stub {
    /// `(site irritant …)` raises an error with this message.
    Fail {
        message: String,
        irritants: usize,
    },
    /// `(site operand …)` checks the operands of a generic primitive and calls its hook.
    Generic(Primitive),
    /// `(closure count list)` calls one of these entries with the elements of the list.
    Apply(CalleeSetId),
    Hole(HoleStub),
}

pub fn expected_message(name: &str, expected: &str) -> String {
    format!("{name}: expected {expected}, got")
}

impl Unit<'_, '_> {
    pub(super) fn stub(&mut self, stub: Stub) -> FunctionId {
        if let Some(&function) = self.stubs.get(&stub) {
            return function;
        }
        let builder = match &stub {
            Stub::Fail { message, irritants } => self.fail_stub(message, *irritants),
            Stub::Generic(primitive) => self.generic_stub(*primitive),
            Stub::Apply(set) => self.apply_stub(*set),
            Stub::Hole(stub) => self.hole_stub(*stub),
        };
        let function = self.functions.push(builder.function);
        self.stubs.insert(stub, function);
        function
    }

    pub(super) fn new_stub(&self, name: &str, result: Kinds) -> Builder {
        Builder::new(Function::new(name, self.builtin_origin(), Role::NeverInline, result))
    }

    /// Ends the current block by raising an error.
    pub(super) fn fail(&mut self, builder: &mut Builder, message: String, irritants: &[Value]) {
        builder.cool(Heat::Cold);
        let stub = self.stub(Stub::Fail { message, irritants: irritants.len() });
        let mut operands = vec![self.site(builder)];
        operands.extend(irritants);
        builder.emit(Op::Call(Callee::Direct(stub)), &operands, Kinds::NONE);
        builder.terminate(Terminator::Unreachable);
    }

    pub(super) fn fail_arity(
        &mut self,
        builder: &mut Builder,
        procedure: &Procedure,
        count: Value,
    ) {
        let counts: Vec<_> =
            procedure.clauses.iter().map(|clause| clause.arity.to_string()).collect();
        let counts = if counts.is_empty() { "no number of".into() } else { counts.join(" or ") };
        let noun = if counts.ends_with(" 1") || counts == "1" { "argument" } else { "arguments" };
        let message =
            expected_message(&self.functions[procedure.entry].name, &format!("{counts} {noun}"));
        builder.go_cold();
        self.fail(builder, message, &[count]);
    }

    fn fail_stub(&mut self, message: &str, irritants: usize) -> Builder {
        let mut builder = self.new_stub("fail", Kinds::NONE);
        let site = builder.add_param(ENTRY, Kinds::FIXNUM);
        let irritants: Vec<_> =
            (0..irritants).map(|_| builder.add_param(ENTRY, Kinds::ANY)).collect();
        let operands = [site, self.string(&mut builder, message), builder.list(&irritants)];
        builder.tail_call(Callee::Direct(self.hook(Hook::Fail, 3)), &operands);
        builder
    }

    fn generic_stub(&mut self, primitive: Primitive) -> Builder {
        let signature = primitive.signature();
        let mut builder = self.new_stub(signature.shown_name(), signature.result);
        builder.function.role = Role::Arithmetic;
        builder.function.is_arithmetic = true;
        let site = builder.add_param(ENTRY, Kinds::FIXNUM);
        builder.emit(Op::SiteSet, &[site], Kinds::UNSPECIFIED);
        let mut operands = Vec::new();
        for &expected in signature.operands {
            let operand = builder.add_param(ENTRY, Kinds::ANY);
            let otherwise = builder.check_kinds(Check::Type, operand, Kinds::ANY, expected);
            let message = expected_message(signature.shown_name(), &expected.describe());
            builder.in_block(otherwise, |builder| self.fail(builder, message, &[operand]));
            operands.push(operand);
        }
        let (hook, is_reversed) =
            transfer::hook(primitive).expect("a generic primitive has a hook");
        if is_reversed {
            operands.reverse();
        }
        builder.tail_call(Callee::Direct(self.hook(hook, operands.len())), &operands);
        builder
    }

    fn apply_stub(&mut self, set: CalleeSetId) -> Builder {
        let mut builder = self.new_stub("apply", Kinds::ANY);
        let [closure, count, mut list] = [Kinds::PROCEDURE, Kinds::FIXNUM, Kinds::LIST]
            .map(|kinds| builder.add_param(ENTRY, kinds));
        let mut operands = vec![closure, count];
        for _ in 0..self.cx.options.target.spread_arguments() {
            let exhausted = builder.branch_on_kinds(list, Kinds::LIST, Kinds::PAIR);
            builder
                .in_block(exhausted, |builder| builder.tail_call(Callee::Indirect(set), &operands));
            operands.push(builder.emit(Op::Load(Shape::Pair, 0), &[list], Kinds::ANY));
            list = builder.emit(Op::Load(Shape::Pair, 1), &[list], Kinds::LIST);
        }
        operands.push(list);
        builder.tail_call(Callee::Indirect(set), &operands);
        builder
    }
}
