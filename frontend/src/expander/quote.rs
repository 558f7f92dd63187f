//! Turns syntax into constants.

use super::Expander;
use crate::environment::Scope;
use crate::hir::{Constant, ConstantId, Constants, Expr, ExprKind, Operation, Primitive};
use crate::syntax::{Datum, Identifier, Literal, Number, Real, Syntax};
use rustc_hash::FxHashMap;
use std::rc::Rc;

impl Expander<'_> {
    pub(super) fn quotation(&mut self, form: &Syntax, datum: &Syntax) -> Expr {
        let constant =
            quote(datum, &mut self.tables.constants, &mut |identifier| identifier.name.clone());
        Expr::new(ExprKind::Constant(constant), self.origin(form))
    }

    pub(super) fn feature_list(&mut self, form: &Syntax) -> Expr {
        let names: Vec<_> = self.features().map(|name| Constant::Symbol(name.into())).collect();
        let constants = &mut self.tables.constants;
        let features: Vec<_> = names.into_iter().map(|name| constants.add(name)).collect();
        let list = constants.add_list(&features);
        Expr::new(ExprKind::Constant(list), self.origin(form))
    }

    pub(super) fn literal_cons(
        &mut self,
        form: &Syntax,
        car: &Syntax,
        cdr: &Syntax,
        scope: Scope,
    ) -> Expr {
        let (car, cdr) = (self.expression(car, scope), self.expression(cdr, scope));
        let origin = self.origin(form);
        if let (&ExprKind::Constant(car), &ExprKind::Constant(cdr)) = (&car.kind, &cdr.kind) {
            return self.constant(Constant::Pair(car, cdr), origin);
        }
        Expr::new(
            ExprKind::Operation(Operation::Primitive(Primitive::Cons), vec![car, cdr]),
            origin,
        )
    }

    pub(super) fn literal_vector(
        &mut self,
        form: &Syntax,
        converter: &Syntax,
        list: &Syntax,
        scope: Scope,
    ) -> Expr {
        let (list, origin) = (self.expression(list, scope), self.origin(form));
        let ExprKind::Constant(mut rest) = list.kind else {
            let converter = Box::new(self.expression(converter, scope));
            return Expr::new(ExprKind::Call(converter, vec![list]), origin);
        };
        let mut elements = Vec::new();
        while let Constant::Pair(car, cdr) = self.tables.constants[rest] {
            elements.push(car);
            rest = cdr;
        }
        self.constant(Constant::Vector(elements), origin)
    }
}

/// The constant for `datum`, with `spell` giving the symbol for each identifier.
pub fn quote(
    datum: &Syntax,
    constants: &mut Constants,
    spell: &mut dyn FnMut(&Identifier) -> Rc<str>,
) -> ConstantId {
    Quoter { constants, spell, seen: FxHashMap::default(), unfilled: Vec::new() }.quote(datum)
}

/// Works from a list, not by recursion, and keeps shared structure shared.
struct Quoter<'a> {
    constants: &'a mut Constants,
    spell: &'a mut dyn FnMut(&Identifier) -> Rc<str>,
    seen: FxHashMap<usize, ConstantId>,
    /// The pairs and vectors that have an id but no contents yet.
    unfilled: Vec<(ConstantId, &'a Syntax)>,
}

impl<'a> Quoter<'a> {
    fn quote(mut self, datum: &'a Syntax) -> ConstantId {
        let root = self.id_of(datum);
        while let Some((id, form)) = self.unfilled.pop() {
            let contents = match form.datum() {
                Datum::Pair(pair) => Constant::Pair(self.id_of(&pair.car), self.id_of(&pair.cdr)),
                Datum::Vector(list) => {
                    Constant::Vector(list.elements().map(|it| self.id_of(it)).collect())
                }
                _ => unreachable!("only pairs and vectors wait for their contents"),
            };
            self.constants.replace(id, contents);
        }
        root
    }

    fn id_of(&mut self, form: &'a Syntax) -> ConstantId {
        if let Some(&id) = self.seen.get(&form.address()) {
            return id;
        }
        let id = match form.datum() {
            Datum::Identifier(name) => self.constants.add(Constant::Symbol((self.spell)(name))),
            Datum::Null => self.constants.add(Constant::Null),
            Datum::Literal(literal) => self.literal(literal),
            Datum::Cycle(label) => self.id_of(label.get().expect("the reader fills every label")),
            Datum::Pair(_) | Datum::Vector(_) => {
                let placeholder = self.constants.add(Constant::Vector(Vec::new()));
                self.unfilled.push((placeholder, form));
                placeholder
            }
        };
        self.seen.insert(form.address(), id);
        id
    }

    fn literal(&mut self, literal: &Literal) -> ConstantId {
        let constant = match literal {
            Literal::Boolean(value) => Constant::Boolean(*value),
            Literal::Char(character) => Constant::Char(*character),
            Literal::String(text) => Constant::String(text.clone()),
            Literal::Bytevector(bytes) => Constant::Bytevector(bytes.clone()),
            Literal::Number(number) => match &**number {
                Number::Real(real) => return self.real(real),
                Number::Complex(real, imaginary) => {
                    Constant::Compnum(self.real(real), self.real(imaginary))
                }
            },
        };
        self.constants.add(constant)
    }

    fn real(&mut self, real: &Real) -> ConstantId {
        let constant = match real {
            Real::Inexact(value) => Constant::Flonum(value.to_bits()),
            Real::Exact(value) if value.is_integer() => Constant::Integer(value.numer().clone()),
            Real::Exact(value) => Constant::Ratnum(
                self.constants.add(Constant::Integer(value.numer().clone())),
                self.constants.add(Constant::Integer(value.denom().clone())),
            ),
        };
        self.constants.add(constant)
    }
}
