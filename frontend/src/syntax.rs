//! Source code as data: what the reader makes, and what macros take apart and put together.
//!
//! Lists are chains of shared pairs that know their length, so a macro passes on the rest of a
//! long form in constant time.

use crate::source::{Origin, Span};
use cranelift_entity::entity_impl;
use num_bigint::BigInt;
use num_rational::BigRational;
use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

#[derive(Clone)]
pub struct Syntax(Rc<Node>);

struct Node {
    datum: Datum,
    place: Place,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub span: Span,
    /// The use of the macro whose template holds `span`.
    pub macro_use: Option<Origin>,
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { span, macro_use: None }
    }
}

pub enum Datum {
    Identifier(Identifier),
    Literal(Literal),
    Null,
    Pair(Pair),
    /// Holds the elements as a list.
    Vector(Syntax),
    /// A `#0#` inside the datum that it names.
    Cycle(Rc<OnceCell<Syntax>>),
}

pub struct Pair {
    pub car: Syntax,
    pub cdr: Syntax,
    pair_count: u32,
    is_list: bool,
}

#[derive(Clone, PartialEq)]
pub enum Literal {
    Boolean(bool),
    Char(char),
    Number(Box<Number>),
    String(Rc<str>),
    Bytevector(Rc<[u8]>),
}

#[derive(Clone, PartialEq)]
pub enum Number {
    Real(Real),
    /// The parts have the same exactness, and the second is not an exact zero.
    Complex(Real, Real),
}

#[derive(Clone, PartialEq)]
pub enum Real {
    Exact(BigRational),
    Inexact(f64),
}

/// One renaming of one identifier by one use of a macro.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Alias(u32);
entity_impl!(Alias, "alias");

/// Two identifiers are equal when a binding of one would capture the other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identifier {
    pub name: Rc<str>,
    pub alias: Option<Alias>,
}

impl Identifier {
    pub fn plain(name: impl Into<Rc<str>>) -> Self {
        Self { name: name.into(), alias: None }
    }
}

impl Syntax {
    pub fn new(datum: Datum, place: impl Into<Place>) -> Self {
        Self(Rc::new(Node { datum, place: place.into() }))
    }

    pub fn symbol(name: &str, place: Place) -> Self {
        Self::new(Datum::Identifier(Identifier::plain(name)), place)
    }

    /// The same lists and atoms, with each identifier as it is spelled, whatever macro wrote it.
    pub fn without_aliases(&self) -> Self {
        match self.datum() {
            Datum::Identifier(identifier) => Self::symbol(&identifier.name, self.place()),
            Datum::Pair(_) => {
                let elements = self.elements().map(Self::without_aliases).collect();
                Self::list(elements, self.end().without_aliases(), self.place())
            }
            _ => self.clone(),
        }
    }

    /// Puts `elements` in front of `tail`.
    pub fn list(elements: Vec<Syntax>, tail: Syntax, place: impl Into<Place>) -> Self {
        let place = place.into();
        elements.into_iter().rfold(tail, |cdr, car| {
            let (pair_count, is_list) = (cdr.pair_count() as u32 + 1, cdr.is_list());
            Self::new(Datum::Pair(Pair { car, cdr, pair_count, is_list }), place)
        })
    }

    pub fn proper_list(elements: Vec<Syntax>, place: impl Into<Place>) -> Self {
        let place = place.into();
        Self::list(elements, Self::new(Datum::Null, place), place)
    }

    pub fn datum(&self) -> &Datum {
        &self.0.datum
    }

    pub fn place(&self) -> Place {
        self.0.place
    }

    pub fn span(&self) -> Span {
        self.0.place.span
    }

    /// The same for two values exactly when they share one node.
    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub fn identifier(&self) -> Option<&Identifier> {
        match self.datum() {
            Datum::Identifier(identifier) => Some(identifier),
            _ => None,
        }
    }

    /// How an identifier is spelled, whatever it is bound to.
    pub fn name(&self) -> Option<&str> {
        self.identifier().map(|identifier| &*identifier.name)
    }

    pub fn string(&self) -> Option<&Rc<str>> {
        match self.datum() {
            Datum::Literal(Literal::String(text)) => Some(text),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<&BigInt> {
        let Datum::Literal(Literal::Number(number)) = self.datum() else { return None };
        match &**number {
            Number::Real(Real::Exact(value)) if value.is_integer() => Some(value.numer()),
            _ => None,
        }
    }

    pub fn is_false(&self) -> bool {
        matches!(self.datum(), Datum::Literal(Literal::Boolean(false)))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.datum(), Datum::Null)
    }

    pub fn is_list(&self) -> bool {
        match self.datum() {
            Datum::Pair(pair) => pair.is_list,
            _ => self.is_null(),
        }
    }

    pub fn pair_count(&self) -> usize {
        match self.datum() {
            Datum::Pair(pair) => pair.pair_count as usize,
            _ => 0,
        }
    }

    pub fn pair(&self) -> Option<(&Syntax, &Syntax)> {
        match self.datum() {
            Datum::Pair(pair) => Some((&pair.car, &pair.cdr)),
            _ => None,
        }
    }

    /// The spelling of the identifier that starts a form.
    pub fn head_name(&self) -> Option<&str> {
        self.pair()?.0.name()
    }

    /// This form, and each cdr in turn.
    pub fn tails(&self) -> impl Iterator<Item = &Syntax> {
        std::iter::successors(Some(self), |rest| Some(rest.pair()?.1))
    }

    /// The car of each pair of a list, proper or not.
    pub fn elements(&self) -> impl Iterator<Item = &Syntax> {
        self.tails().filter_map(|rest| Some(rest.pair()?.0))
    }

    /// What follows the last pair.
    pub fn end(&self) -> &Syntax {
        self.tails().last().unwrap_or(self)
    }

    /// The elements of a proper list.
    pub fn to_vec(&self) -> Option<Vec<Syntax>> {
        self.is_list().then(|| self.elements().cloned().collect())
    }

    /// Writes at most `room` more data, so that a message stays short.
    fn abbreviate(&self, out: &mut fmt::Formatter, room: &mut usize) -> fmt::Result {
        *room = room.saturating_sub(1);
        match self.datum() {
            Datum::Identifier(identifier) => out.write_str(&identifier.name),
            Datum::Literal(literal) => write!(out, "{literal}"),
            Datum::Cycle(_) => out.write_str("#0#"),
            Datum::Vector(elements) => {
                out.write_str("#")?;
                elements.abbreviate(out, room)
            }
            Datum::Null | Datum::Pair(_) => {
                out.write_str("(")?;
                for (index, element) in self.elements().enumerate() {
                    out.write_str(if index == 0 { "" } else { " " })?;
                    if *room == 0 {
                        return out.write_str("…)");
                    }
                    element.abbreviate(out, room)?;
                }
                if !self.is_list() {
                    out.write_str(" . ")?;
                    self.end().abbreviate(out, room)?;
                }
                out.write_str(")")
            }
        }
    }
}

/// Frees a list in a loop, since it may be longer than the stack is deep.
impl Drop for Node {
    fn drop(&mut self) {
        let mut datum = std::mem::replace(&mut self.datum, Datum::Null);
        while let Datum::Pair(Pair { cdr, .. }) = datum {
            let Some(mut next) = Rc::into_inner(cdr.0) else { break };
            datum = std::mem::replace(&mut next.datum, Datum::Null);
        }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN_DATA: usize = 40;
        self.abbreviate(out, &mut { SHOWN_DATA })
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => out.write_str(if *value { "#t" } else { "#f" }),
            Self::Char(character) => write!(out, "#\\{character}"),
            Self::String(text) => write!(out, "{text:?}"),
            Self::Bytevector(_) => out.write_str("#u8(…)"),
            Self::Number(number) => match &**number {
                Number::Real(real) => real.fmt(out),
                Number::Complex(real, imaginary) => write!(out, "{real}{imaginary:+}i"),
            },
        }
    }
}

impl fmt::Display for Real {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exact(value) => value.fmt(out),
            Self::Inexact(value) => fmt::Debug::fmt(value, out),
        }
    }
}
