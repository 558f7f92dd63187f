//! Lowers the operations on vectors whose length or whose layout flow analysis knows.

use super::body::{Body, Destination, Operand};
use super::holes::{HoleStub, spare_index};
use crate::flow::Elements;
use crate::mir::{Builder, Literal, Shape, Test, Value};
use vivace_frontend::hir::{Expr, Kinds, Primitive};

impl Body<'_, '_, '_> {
    pub fn vector_length(&mut self, vector: Operand) -> Value {
        match self.unit.types.vector_lengths(vector.node) {
            Some(lengths) if lengths.start() == lengths.end() => {
                self.builder.fixnum((*lengths.start()).into())
            }
            _ => self.builder.primitive(Primitive::VectorLength, &[vector.value]),
        }
    }

    /// A constant index that fits the shortest vector needs no other length.
    pub fn length_to_check(&mut self, vector: Operand, index: Value) -> Value {
        let shortest = self
            .unit
            .types
            .vector_lengths(vector.node)
            .map_or(0, |lengths| (*lengths.start()).into());
        match self.builder.function.values[index].literal {
            Some(Literal::Fixnum(index)) if index < shortest => self.builder.fixnum(shortest),
            _ => self.vector_length(vector),
        }
    }

    /// Emits the case of doubles, if there is one, and goes on with the case of tagged elements.
    pub fn double_vector_case(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        operands: &[Operand],
        to: Destination,
    ) {
        use Primitive::*;
        let types = self.unit.types;
        let layouts: Vec<_> = match primitive {
            Vector | MakeVector | MakeBlankVector => types.elements_at(expr.id).collect(),
            VectorRef | VectorSet => types.elements_at(operands[0].node).collect(),
            VectorMove => {
                [0, 2].iter().flat_map(|&side| types.elements_at(operands[side].node)).collect()
            }
            _ => return,
        };
        if layouts.iter().all(|&layout| layout == Elements::Tagged) {
            return;
        }
        let values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        let tagged = if layouts.contains(&Elements::Tagged) {
            self.builder.branch(Test::Primitive(HoldsDoubles), &values[..1])
        } else {
            self.builder.new_block()
        };
        let result = if layouts.contains(&Elements::Guessed) {
            self.on_guessed(expr, primitive, operands, &values)
        } else {
            self.on_doubles(primitive, &values)
        };
        self.deliver(result, self.builder.function.values[result].kinds & types.kinds(expr.id), to);
        self.builder.block = tagged;
    }

    fn on_doubles(&mut self, primitive: Primitive, values: &[Value]) -> Value {
        use Primitive::*;
        match primitive {
            Vector => self.builder.make(Shape::Doubles, values),
            VectorRef => self.builder.primitive(DoublesRef, values),
            VectorSet => self.builder.primitive(DoublesSet, values),
            VectorMove => self.builder.primitive(DoublesMove, values),
            _ => {
                let vector = self.builder.primitive(MakeDoubles, &values[..1]);
                if let &[_, fill] = values {
                    self.builder.primitive(DoublesFill, &[vector, fill]);
                }
                vector
            }
        }
    }

    fn on_guessed(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        operands: &[Operand],
        values: &[Value],
    ) -> Value {
        use Primitive::*;
        let target = self.unit.cx.options.target;
        match primitive {
            Vector => {
                let length = self.builder.fixnum(values.len() as i64);
                let vector = self.builder.primitive(MakeGuessedDoubles, &[length]);
                for (index, &element) in (0..).zip(operands) {
                    let index = self.builder.fixnum(index);
                    self.store_guessed(vector, index, element);
                }
                vector
            }
            VectorRef => {
                let double = self.builder.primitive(DoublesRef, values);
                self.fill_hole(expr, double, values[1], |builder: &mut Builder| {
                    let slot = [values[0], spare_index(builder, values[0], target)];
                    builder.primitive(VectorRef, &slot)
                })
            }
            VectorSet => self.store_guessed(values[0], values[1], operands[2]),
            VectorMove => {
                self.unit.call_hole_stub(&mut self.builder, HoleStub::Move, values, Kinds::ANY);
                self.builder.primitive(DoublesMove, values)
            }
            _ => {
                let vector = self.builder.primitive(MakeGuessedDoubles, &values[..1]);
                if let &[_, fill] = operands {
                    let double = self.slot_contents(fill, |body| {
                        let index = spare_index(&mut body.builder, vector, target);
                        body.builder.primitive(VectorSet, &[vector, index, fill.value])
                    });
                    self.builder.primitive(DoublesFill, &[vector, double]);
                }
                vector
            }
        }
    }

    fn store_guessed(&mut self, vector: Value, index: Value, number: Operand) -> Value {
        let double = self.slot_contents(number, |body| {
            let operands = [vector, index, number.value];
            body.unit.call_hole_stub(
                &mut body.builder,
                HoleStub::KeepElement,
                &operands,
                Kinds::ANY,
            )
        });
        self.builder.primitive(Primitive::DoublesSet, &[vector, index, double])
    }
}
