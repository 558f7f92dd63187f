//! Appends code to a function, one block at a time.

use super::{
    BlockId, Callee, Check, ENTRY, Function, Heat, Inst, Literal, Op, Shape, Terminator, Test,
    Value,
};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::source::Origin;

pub struct Builder {
    pub function: Function,
    /// After a terminator this is a block that nothing leads to, so callers need not ask whether
    /// the code that they emit can run.
    pub block: BlockId,
    pub origin: Origin,
    check: Option<Check>,
}

impl Builder {
    /// Starts on a blank entry block, in place of any that the function had.
    pub fn new(mut function: Function) -> Self {
        let blank = function.add_block(Heat::Hot);
        function.blocks[ENTRY] = function.blocks[blank].clone();
        Self { block: ENTRY, origin: function.origin, function, check: None }
    }

    /// Appends to a block of an existing function.
    pub fn edit<T>(
        function: &mut Function,
        block: BlockId,
        origin: Origin,
        emit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let taken = std::mem::replace(function, function.empty_copy());
        let mut builder = Self { function: taken, block, origin, check: None };
        let result = emit(&mut builder);
        *function = builder.function;
        result
    }

    pub fn heat(&self) -> Heat {
        self.function.blocks[self.block].heat
    }

    /// Lowers the heat of the current block, and so of those that are made from it.
    pub fn cool(&mut self, heat: Heat) {
        self.function.blocks[self.block].heat = self.heat().max(heat);
    }

    /// Goes on in a new cold block, and leaves the heat of the current one as it is.
    pub fn go_cold(&mut self) {
        let cold = self.function.add_block(Heat::Cold);
        self.jump(cold, &[]);
        self.block = cold;
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.add_block(self.heat())
    }

    pub fn add_param(&mut self, block: BlockId, kinds: Kinds) -> Value {
        let param = self.function.add_value(kinds);
        self.function.blocks[block].params.push(param);
        param
    }

    pub fn literal(&mut self, literal: Literal) -> Value {
        self.function.add_literal(literal)
    }

    pub fn fixnum(&mut self, n: i64) -> Value {
        self.literal(Literal::Fixnum(n))
    }

    pub fn emit(&mut self, op: Op, operands: &[Value], kinds: Kinds) -> Value {
        let result = self.function.add_value(kinds);
        self.function.blocks[self.block].insts.push(Inst::new(result, op, operands, self.origin));
        result
    }

    pub fn primitive(&mut self, primitive: Primitive, operands: &[Value]) -> Value {
        self.emit(Op::Primitive(primitive), operands, primitive.signature().result)
    }

    pub fn make(&mut self, shape: Shape, fields: &[Value]) -> Value {
        self.emit(Op::Make(shape), fields, shape.kinds())
    }

    /// Conses the values onto `tail`.
    pub fn prepend(&mut self, values: &[Value], tail: Value) -> Value {
        values.iter().rfold(tail, |list, &value| self.make(Shape::Pair, &[value, list]))
    }

    pub fn list(&mut self, values: &[Value]) -> Value {
        let empty = self.literal(Literal::NULL);
        self.prepend(values, empty)
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.function.blocks[self.block].terminator = terminator;
        self.block = self.new_block();
    }

    pub fn jump(&mut self, target: BlockId, arguments: &[Value]) {
        self.terminate(Terminator::Jump(target, arguments.into()));
    }

    pub fn tail_call(&mut self, callee: Callee, operands: &[Value]) {
        let (operands, origin) = (operands.into(), self.origin);
        self.terminate(Terminator::TailCall { callee, operands, origin });
    }

    /// Goes on where the test holds, and returns the block where it does not.
    pub fn branch(&mut self, test: Test, operands: &[Value]) -> BlockId {
        let targets = [self.new_block(), self.new_block()];
        let (operands, origin, check) = (operands.into(), self.origin, self.check);
        self.function.blocks[self.block].terminator =
            Terminator::Branch { test, operands, targets, origin, check };
        self.block = targets[0];
        targets[1]
    }

    /// Like [`Self::branch`] on whether a value of the `known` kinds is of the `wanted` ones. If that
    /// is already settled, nothing leads to one of the two blocks.
    pub fn branch_on_kinds(&mut self, value: Value, known: Kinds, wanted: Kinds) -> BlockId {
        let (yes, no) = (known & wanted, known - wanted);
        if !yes.is_empty() && !no.is_empty() {
            return self.branch(Test::Is { yes, no }, &[value]);
        }
        let otherwise = self.new_block();
        if yes.is_empty() {
            self.jump(otherwise, &[]);
        }
        otherwise
    }

    /// Marks the branches that `emit` makes as checks.
    pub fn checking<T>(&mut self, check: Check, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.check.replace(check);
        let result = emit(self);
        self.check = outer;
        result
    }

    /// A [`Self::branch`] that is a check.
    pub fn check(&mut self, check: Check, test: Test, operands: &[Value]) -> BlockId {
        self.checking(check, |builder| builder.branch(test, operands))
    }

    /// A [`Self::branch_on_kinds`] that is a check.
    pub fn check_kinds(
        &mut self,
        check: Check,
        value: Value,
        known: Kinds,
        wanted: Kinds,
    ) -> BlockId {
        self.checking(check, |builder| builder.branch_on_kinds(value, known, wanted))
    }

    /// Emits into another block, and then comes back.
    pub fn in_block<T>(&mut self, block: BlockId, emit: impl FnOnce(&mut Self) -> T) -> T {
        let current = std::mem::replace(&mut self.block, block);
        let result = emit(self);
        self.block = current;
        result
    }
}
