//! The constraints of each operation.

use super::generate::Generator;
use super::graph::{Arguments, Constraint, Field, Filter, Form};
use super::shapes::Lengths;
use super::transfer;
use crate::checks::Checks;
use vivace_frontend::hir::{Hook, Kinds, NodeId, Operation, Primitive};
use vivace_frontend::source::Origin;

impl Generator<'_> {
    pub fn operation(
        &mut self,
        operation: Operation,
        operands: &[NodeId],
        form: Form,
        at: Origin,
    ) -> NodeId {
        let result = self.graph.node(Some(at));
        for (index, &operand) in operands.iter().enumerate() {
            let expected = match operation {
                Operation::RecordRef(record, _) | Operation::RecordSet(record, _) if index == 0 => {
                    self.only_record(record)
                }
                _ => Filter::Kinds(operation.operand_kinds(index, self.tables)),
            };
            if expected != Filter::ALL {
                self.check(operand, expected);
            }
        }
        match operation {
            Operation::Primitive(primitive) => {
                self.primitive(primitive, operands, form, result, at)
            }
            Operation::Is(kinds) => self.test(operands[0], Filter::Kinds(kinds), result),
            Operation::IsRecord(record) => {
                let filter = self.only_record(record);
                self.test(operands[0], filter, result);
            }
            Operation::MakeRecord(record) => {
                let (site, fields) = self.record(record).clone();
                self.require(Constraint::Site(result, site));
                operands.iter().zip(fields).for_each(|(&value, field)| self.edge(value, field));
            }
            Operation::RecordRef(record, index) => {
                let field = self.record(record).1[index as usize];
                self.edge(field, result);
            }
            Operation::RecordSet(record, index) => {
                let field = self.record(record).1[index as usize];
                self.edge(operands[1], field);
                self.require(Constraint::Kinds(result, Kinds::UNSPECIFIED));
            }
            Operation::Foreign(_) => {
                self.require(Constraint::Kinds(result, operation.result_kinds(self.tables)))
            }
        }
        result
    }

    fn primitive(
        &mut self,
        primitive: Primitive,
        operands: &[NodeId],
        form: Form,
        result: NodeId,
        at: Origin,
    ) {
        use Primitive::*;
        match (primitive, operands) {
            (Cons, &[car, cdr]) => {
                let site = self.allocate(Kinds::PAIR, result);
                self.initialize(site, Field::CAR, car);
                self.initialize(site, Field::CDR, cdr);
            }
            (Car, &[pair]) => self.load(pair, Field::CAR, result),
            (Cdr, &[pair]) => self.load(pair, Field::CDR, result),
            (SetCar, &[pair, value]) => self.store(pair, Field::CAR, value, result),
            (SetCdr, &[pair, value]) => self.store(pair, Field::CDR, value, result),

            (Vector, elements) | (MakeVector | MakeBlankVector, [_, elements @ ..]) => {
                let lengths = match form {
                    _ if primitive == Vector => Lengths::exactly(elements.len()),
                    Form::HasLength(length) => Lengths::exactly(length),
                    _ => Lengths::ANY,
                };
                let site = self.allocate_with(Kinds::VECTOR, lengths, result);
                elements.iter().for_each(|&element| self.initialize(site, Field::ELEMENT, element));
            }
            (Filler, []) => self.require(Constraint::Filler(result)),
            (StaticSymbols, []) => {
                let site = self.allocate(Kinds::VECTOR, result);
                let symbol = self.node_of_kinds(Kinds::SYMBOL);
                self.initialize(site, Field::ELEMENT, symbol);
            }
            (VectorRef, &[vector, _]) => self.load(vector, Field::ELEMENT, result),
            (VectorSet, &[vector, _, value]) => self.store(vector, Field::ELEMENT, value, result),
            (VectorMove, &[to, _, from, _, _]) => {
                let element = self.graph.node(None);
                self.load(from, Field::ELEMENT, element);
                self.store(to, Field::ELEMENT, element, result);
            }

            (FreshDatum, _) => {
                let [pairs, vectors] =
                    [Kinds::PAIR, Kinds::VECTOR].map(|kind| self.allocate(kind, result));
                self.require(Constraint::Kinds(result, Kinds::DATUM - Kinds::NUMBER));
                self.require(Constraint::Tentative(result));
                self.unlikely(|generator| {
                    generator.require(Constraint::Kinds(result, Kinds::NUMBER))
                });
                self.initialize(pairs, Field::CAR, result);
                self.initialize(pairs, Field::CDR, result);
                self.initialize(vectors, Field::ELEMENT, result);
            }

            (MakeValues, &[list]) => {
                let site = self.allocate(Kinds::VALUES, result);
                self.initialize(site, Field::VALUE_LIST, list);
            }
            (ValuesList, &[values]) => self.load(values, Field::VALUE_LIST, result),

            (Apply, &[operator, _, list]) => {
                let [tails, elements] = [(); 2].map(|()| self.graph.node(None));
                self.edge(list, tails);
                self.load(tails, Field::CDR, tails);
                self.load(tails, Field::CAR, elements);
                let arguments = Arguments::Spread(elements);
                self.require(Constraint::Call { operator, arguments, result });
            }
            (CallCc, &[receiver]) => {
                let catcher = self.node_of_kinds(Kinds::FIXNUM);
                self.call_hook(Hook::ContinuationTo, vec![catcher]);
                let resumed = self.call_hook(Hook::Capture, vec![receiver]);
                self.edge(resumed, result);
            }
            (Suspend, []) => {
                self.require(Constraint::Kinds(self.shared.suspends, Kinds::TRUE));
                self.edge(self.shared.resumed, result);
            }
            (Escape, []) => self.require(Constraint::Kinds(self.shared.escapes, Kinds::TRUE)),
            (CallDelimited, &[operator, argument]) => {
                let arguments = Arguments::Each(vec![argument]);
                self.require(Constraint::Call { operator, arguments, result });
                self.require(Constraint::Kinds(result, Kinds::OPAQUE));
            }
            (Resume, &[_, value]) => {
                // An opaque value is one frame's result on its way to the next, which expects it.
                let thrown = self.filter(value, Filter::Kinds(!Kinds::OPAQUE));
                self.edge(thrown, self.shared.resumed);
                self.require(Constraint::Kinds(result, Kinds::OPAQUE));
            }
            (IsSuspended | IsEscaped, _) => {
                let shared = &self.shared;
                let can = if primitive == IsSuspended { shared.suspends } else { shared.escapes };
                self.edge(can, result);
                self.require(Constraint::Kinds(result, Kinds::FALSE));
            }
            (CheckDefined, &[value, _]) => {
                let defined = self.filter(value, Filter::Kinds(!Kinds::UNDEFINED));
                self.edge(defined, result);
            }

            _ if matches!(primitive, Eq | FlLess | RealPart | ImaginaryPart)
                || transfer::hook(primitive).is_some()
                || maps_flonums(primitive) =>
            {
                let pair = [operands[0], operands[operands.len() - 1]];
                let ignores_overflow = transfer::can_overflow(primitive)
                    && self.unchecked.at(at, self.sources).contains(Checks::OVERFLOW);
                self.require(Constraint::Transfer {
                    primitive,
                    operands: pair,
                    form,
                    ignores_overflow,
                    result,
                });
                self.call_arithmetic_hook(primitive, operands);
            }
            _ => self.require(Constraint::Kinds(result, primitive.signature().result)),
        }
    }

    /// The hook's own result is ignored: it mixes every use, and `transfer` knows better.
    fn call_arithmetic_hook(&mut self, primitive: Primitive, operands: &[NodeId]) {
        let Some((hook, is_reversed)) = transfer::hook(primitive) else { return };
        let kinds = match hook {
            Hook::Eqv => transfer::BOXED_NUMBERS,
            _ => primitive.signature().operand(0),
        };
        let accepted = Filter::Kinds(kinds);
        let first_is_accepted = self.section_when(operands[0], accepted);
        self.graph.sections[first_is_accepted].is_unlikely = true;
        let all_are_accepted = self.within(first_is_accepted, |generator| {
            generator.section_when(operands[operands.len() - 1], accepted)
        });
        self.within(all_are_accepted, |generator| {
            let mut arguments: Vec<_> =
                operands.iter().map(|&operand| generator.filter(operand, accepted)).collect();
            if is_reversed {
                arguments.reverse();
            }
            generator.call_hook(hook, arguments);
        });
    }

    fn test(&mut self, operand: NodeId, filter: Filter, result: NodeId) {
        self.require(Constraint::Test { operand, filter, result });
    }

    fn load(&mut self, from: NodeId, field: Field, result: NodeId) {
        self.require(Constraint::Load { from, field, result });
    }

    fn store(&mut self, into: NodeId, field: Field, value: NodeId, result: NodeId) {
        self.require(Constraint::Store { into, field, value });
        self.require(Constraint::Kinds(result, Kinds::UNSPECIFIED));
    }
}

/// The sign of its result follows from those of its operands.
fn maps_flonums(primitive: Primitive) -> bool {
    let signature = primitive.signature();
    signature.result == Kinds::FLONUM && signature.operand(0) == Kinds::FLONUM
}
