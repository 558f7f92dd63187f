//! Slots that hold a bare double, though another number may be stored in them.
//!
//! Such a number leaves a *hole*, a NaN that no arithmetic gives, and goes to the object's *spare*
//! field. That is undefined while there are no holes, then the one number that all of them stand
//! for, and at last a vector with a place for each slot. So a guess never makes a store fail.

use super::Unit;
use super::body::{Body, Operand};
use super::stubs::Stub;
use crate::mir::{
    Builder, Callee, Check, ENTRY, Heat, Literal, Op, Shape, Terminator, Test, Value,
};
use crate::target::Target;
use vivace_frontend::hir::{Expr, Kinds, NodeId, Primitive, RecordId};
use vivace_runtime::layout::DOUBLE_BYTES;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum HoleStub {
    /// `(spare index)` gives the number that a hole stands for.
    Fetch,
    /// `(spare count index number)` gives the spare field once a slot has become a hole.
    Keep,
    /// `(vector index number)` does so for a vector.
    KeepElement,
    /// `(spare count)` gives it as a vector.
    Spread,
    /// `(to at from start count)` completes a move of elements that may be holes.
    Move,
}

impl Body<'_, '_, '_> {
    /// The number in a slot, from the double that was loaded. `spare` runs only for a hole.
    pub fn fill_hole(
        &mut self,
        expr: &Expr,
        double: Value,
        index: Value,
        spare: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let (kinds, join) = (self.unit.types.kinds(expr.id), self.builder.new_block());
        let number =
            self.builder.check(Check::Number, Test::Primitive(Primitive::IsHole), &[double]);
        self.builder.in_block(number, |builder| builder.jump(join, &[double]));
        self.builder.cool(self.heat_of_holes(expr.id));
        let operands = [spare(&mut self.builder), index];
        let other = self.unit.call_hole_stub(
            &mut self.builder,
            HoleStub::Fetch,
            &operands,
            kinds - Kinds::FLONUM,
        );
        self.builder.jump(join, &[other]);
        self.builder.block = join;
        self.builder.add_param(join, kinds)
    }

    /// The double to store for a number. `keep` runs only for one that leaves a hole.
    pub fn slot_contents(
        &mut self,
        number: Operand,
        keep: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let unused = self.builder.literal(Literal::UNSPECIFIED);
        self.double_or_hole(number, unused, keep)[0]
    }

    /// Also gives what `keep` gave, or `usual` where it did not run.
    fn double_or_hole(
        &mut self,
        number: Operand,
        usual: Value,
        keep: impl FnOnce(&mut Self) -> Value,
    ) -> [Value; 2] {
        let join = self.builder.new_block();
        let other =
            self.builder.check_kinds(Check::Number, number.value, number.kinds, Kinds::FLONUM);
        self.builder.jump(join, &[number.value, usual]);
        self.builder.block = other;
        self.builder.cool(self.heat_of_holes(number.node));
        let arguments = [self.builder.literal(Literal::HOLE), keep(self)];
        self.builder.jump(join, &arguments);
        self.builder.block = join;
        [Kinds::FLONUM, Kinds::ANY].map(|kinds| self.builder.add_param(join, kinds))
    }

    /// Nothing, unless the field can have a hole.
    pub fn load_guessed_field(
        &mut self,
        expr: &Expr,
        record: RecordId,
        field: u32,
        object: Value,
    ) -> Option<Value> {
        let guessed = self.unit.types.guessed_fields(record)?;
        let (shape, spare) = (Shape::Record(record), guessed.spare);
        let index = self.builder.fixnum(guessed.index_of(field)?);
        let double = self.builder.emit(Op::Load(shape, field), &[object], Kinds::FLONUM);
        let load_spare =
            |builder: &mut Builder| builder.emit(Op::Load(shape, spare), &[object], Kinds::ANY);
        if self.heat_of_holes(expr.id) != Heat::Cold {
            return Some(self.fill_hole(expr, double, index, load_spare));
        }
        // One test then serves all the fields.
        let (spare, join) = (load_spare(&mut self.builder), self.builder.new_block());
        let has_had_holes =
            self.builder.check_kinds(Check::Number, spare, Kinds::ANY, Kinds::UNDEFINED);
        self.builder.jump(join, &[double]);
        self.builder.block = has_had_holes;
        self.builder.cool(Heat::Cold);
        let number = self.fill_hole(expr, double, index, |_| spare);
        self.builder.jump(join, &[number]);
        self.builder.block = join;
        Some(self.builder.add_param(join, self.unit.types.kinds(expr.id)))
    }

    /// What to store in a field of an existing record.
    pub fn field_contents(
        &mut self,
        record: RecordId,
        field: u32,
        object: Value,
        number: Operand,
    ) -> Value {
        let Some(guessed) = self.unit.types.guessed_fields(record) else { return number.value };
        let Some(index) = guessed.index_of(field) else { return number.value };
        let shape = Shape::Record(record);
        self.slot_contents(number, |body| {
            let spare = body.builder.emit(Op::Load(shape, guessed.spare), &[object], Kinds::ANY);
            let [count, index] =
                [guessed.fields.len() as i64, index].map(|n| body.builder.fixnum(n));
            let spare = body.keep(spare, count, index, number.value);
            body.builder.emit(Op::Store(shape, guessed.spare), &[object, spare], Kinds::UNSPECIFIED)
        })
    }

    /// What to make a record of, its spare field included.
    pub fn record_contents(&mut self, record: RecordId, operands: &[Operand]) -> Vec<Value> {
        let mut contents: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        let Some(guessed) = self.unit.types.guessed_fields(record) else { return contents };
        let mut spare = self.builder.literal(Literal::UNDEFINED);
        for (index, &field) in (0..).zip(&guessed.fields) {
            let number = operands[field as usize];
            let [count, index] =
                [guessed.fields.len() as i64, index].map(|n| self.builder.fixnum(n));
            let keep = |body: &mut Self| body.keep(spare, count, index, number.value);
            [contents[field as usize], spare] = self.double_or_hole(number, spare, keep);
        }
        contents.push(spare);
        contents
    }

    fn heat_of_holes(&self, node: NodeId) -> Heat {
        if self.unit.types.prediction(node).kinds == Kinds::FLONUM {
            Heat::Cold
        } else {
            Heat::Rare
        }
    }

    fn keep(&mut self, spare: Value, count: Value, index: Value, number: Value) -> Value {
        self.unit.call_hole_stub(
            &mut self.builder,
            HoleStub::Keep,
            &[spare, count, index, number],
            Kinds::ANY,
        )
    }
}

impl Unit<'_, '_> {
    pub(super) fn call_hole_stub(
        &mut self,
        builder: &mut Builder,
        stub: HoleStub,
        operands: &[Value],
        kinds: Kinds,
    ) -> Value {
        builder.emit(Op::Call(Callee::Direct(self.stub(Stub::Hole(stub)))), operands, kinds)
    }

    pub(super) fn hole_stub(&mut self, stub: HoleStub) -> Builder {
        let mut builder = self.new_stub("holes", Kinds::ANY);
        let result = match stub {
            HoleStub::Fetch => fetch(&mut builder),
            HoleStub::Keep => self.keep(&mut builder),
            HoleStub::KeepElement => self.keep_element(&mut builder),
            HoleStub::Spread => spread(&mut builder),
            HoleStub::Move => self.move_holes(&mut builder),
        };
        builder.terminate(Terminator::Return(result));
        builder
    }

    fn keep(&mut self, builder: &mut Builder) -> Value {
        let [spare, count, index, number] = [Kinds::ANY, Kinds::FIXNUM, Kinds::FIXNUM, Kinds::ANY]
            .map(|kinds| builder.add_param(ENTRY, kinds));
        when_sole_number(builder, spare, number, |_| {});
        let all = self.call_hole_stub(builder, HoleStub::Spread, &[spare, count], Kinds::VECTOR);
        builder.primitive(Primitive::VectorSet, &[all, index, number]);
        all
    }

    fn keep_element(&mut self, builder: &mut Builder) -> Value {
        let [vector, index, number] =
            [Kinds::VECTOR, Kinds::FIXNUM, Kinds::ANY].map(|kinds| builder.add_param(ENTRY, kinds));
        let slot = spare_index(builder, vector, self.cx.options.target);
        let spare = builder.primitive(Primitive::VectorRef, &[vector, slot]);
        let count = builder.primitive(Primitive::VectorLength, &[vector]);
        let spare = self.call_hole_stub(
            builder,
            HoleStub::Keep,
            &[spare, count, index, number],
            Kinds::ANY,
        );
        builder.primitive(Primitive::VectorSet, &[vector, slot, spare])
    }

    fn move_holes(&mut self, builder: &mut Builder) -> Value {
        let [to, at, from, start, count] =
            [Kinds::VECTOR, Kinds::FIXNUM, Kinds::VECTOR, Kinds::FIXNUM, Kinds::FIXNUM]
                .map(|kinds| builder.add_param(ENTRY, kinds));
        let [to_slot, from_slot] =
            [to, from].map(|vector| [vector, spare_index(builder, vector, self.cx.options.target)]);
        let [own, moved] =
            [to_slot, from_slot].map(|slot| builder.primitive(Primitive::VectorRef, &slot));
        let has_holes = builder.branch_on_kinds(moved, Kinds::ANY, Kinds::UNDEFINED);
        builder.terminate(Terminator::Return(moved));
        builder.block = has_holes;
        let is_spread = builder.branch_on_kinds(moved, Kinds::ANY, !Kinds::VECTOR);
        when_sole_number(builder, own, moved, |builder| {
            builder.primitive(Primitive::VectorSet, &[to, to_slot[1], moved]);
        });
        let both = builder.new_block();
        builder.jump(both, &[]);
        builder.in_block(is_spread, |builder| builder.jump(both, &[]));
        builder.block = both;
        let [to_all, from_all] = [to_slot, from_slot].map(|slot @ [vector, index]| {
            let operands = [
                builder.primitive(Primitive::VectorRef, &slot),
                builder.primitive(Primitive::VectorLength, &[vector]),
            ];
            let all = self.call_hole_stub(builder, HoleStub::Spread, &operands, Kinds::VECTOR);
            builder.primitive(Primitive::VectorSet, &[vector, index, all]);
            all
        });
        builder.primitive(Primitive::VectorMove, &[to_all, at, from_all, start, count])
    }
}

/// A vector's spare field follows its doubles. This is its index as an element.
pub fn spare_index(builder: &mut Builder, vector: Value, target: &Target) -> Value {
    let length = builder.primitive(Primitive::VectorLength, &[vector]);
    if target.word_bytes == DOUBLE_BYTES {
        return length;
    }
    let words = [builder.primitive(Primitive::FxAdd, &[length, length]), builder.fixnum(1)];
    builder.primitive(Primitive::FxAdd, &words)
}

fn fetch(builder: &mut Builder) -> Value {
    let [spare, index] = [Kinds::ANY, Kinds::FIXNUM].map(|kinds| builder.add_param(ENTRY, kinds));
    let sole = builder.branch_on_kinds(spare, Kinds::ANY, Kinds::VECTOR);
    builder.in_block(sole, |builder| builder.terminate(Terminator::Return(spare)));
    builder.primitive(Primitive::VectorRef, &[spare, index])
}

fn spread(builder: &mut Builder) -> Value {
    let [spare, count] = [Kinds::ANY, Kinds::FIXNUM].map(|kinds| builder.add_param(ENTRY, kinds));
    let vector = builder.branch_on_kinds(spare, Kinds::ANY, !Kinds::VECTOR);
    builder.in_block(vector, |builder| builder.terminate(Terminator::Return(spare)));
    builder.primitive(Primitive::MakeVector, &[count, spare])
}

/// Returns `number`, after `finish`, if it can stand for every hole. Otherwise goes on.
fn when_sole_number(
    builder: &mut Builder,
    spare: Value,
    number: Value,
    finish: impl FnOnce(&mut Builder),
) {
    let sole = builder.new_block();
    let no_holes = builder.literal(Literal::UNDEFINED);
    for fitting in [no_holes, number] {
        let otherwise = builder.branch(Test::Primitive(Primitive::Eq), &[spare, fitting]);
        builder.jump(sole, &[]);
        builder.block = otherwise;
    }
    builder.in_block(sole, |builder| {
        finish(builder);
        builder.terminate(Terminator::Return(number));
    });
}
