//! Lowers the operations on vectors that hold, or may hold, bare doubles.

use super::body::{Body, Destination, Operand};
use crate::flow::Elements;
use crate::mir::{Op, Shape, Test, Value};
use vivace_frontend::hir::{Expr, Kinds, Primitive};

impl Body<'_, '_, '_> {
    /// Emits the case of doubles, if there is one, and goes on with the case of tagged elements.
    pub fn double_vector_case(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        operands: &[Operand],
        to: Destination,
    ) {
        use Primitive::*;
        let vectors = match primitive {
            Vector | MakeVector | MakeBlankVector => vec![expr.id],
            VectorRef | VectorSet => vec![operands[0].node],
            VectorMove => vec![operands[0].node, operands[2].node],
            _ => return,
        };
        let values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        let tagged = match self.unit.types.elements_of_all(&vectors) {
            Elements::Tagged => return,
            Elements::Doubles => self.builder.new_block(),
            Elements::Either => self.builder.branch(Test::Primitive(HoldsDoubles), &values[..1]),
        };
        let result = self.on_doubles(primitive, &values);
        let kinds = self.builder.function.values[result].kinds & self.unit.types.kinds(expr.id);
        self.deliver(result, kinds, to);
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
                let vector =
                    self.builder.emit(Op::Primitive(MakeDoubles), &values[..1], Kinds::VECTOR);
                if let &[_, fill] = values {
                    self.builder.primitive(DoublesFill, &[vector, fill]);
                }
                vector
            }
        }
    }
}
