//! The types that expressions are built to, and the variables in scope.

use super::Generator;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum Type {
    Integer,
    Float,
    /// Any real number.
    Number,
    /// Anything that can be printed and cannot be changed.
    Any,
    /// A list of numbers.
    List,
    /// A mutable object, and the type of its contents.
    Holder(Holder, Rc<Type>),
    Procedure(Rc<Signature>),
    /// The continuation of an enclosing expression.
    Escape(Rc<Type>),
    /// A variable in which to save a continuation, for the enclosing expression to re-enter.
    Checkpoint(Rc<Type>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Pair,
    Vector,
    Record,
}

#[derive(PartialEq)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Type,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub holds: Type,
    pub is_assignable: bool,
}

impl Type {
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Integer | Self::Float | Self::Number | Self::Any)
    }

    pub fn includes(&self, other: &Self) -> bool {
        match self {
            Self::Any => other.is_scalar(),
            Self::Number => matches!(other, Self::Integer | Self::Float | Self::Number),
            _ => self == other,
        }
    }
}

impl Generator {
    pub(super) fn scalar_type(&mut self) -> Type {
        use Type::*;
        self.pick(&[Integer, Integer, Float, Float, Number, Number, Any])
    }

    pub(super) fn variable_type(&mut self) -> Type {
        match self.random.usize(..10) {
            0..2 => {
                let holder = self.pick(&[Holder::Pair, Holder::Vector, Holder::Record]);
                Type::Holder(holder, self.scalar_type().into())
            }
            2..4 => Type::Procedure(self.signature()),
            4 => Type::List,
            _ => self.scalar_type(),
        }
    }

    /// Now and then it has more words or doubles than there are registers for.
    pub(super) fn parameter_types(&mut self) -> Vec<Type> {
        if self.one_in(8) {
            let usual = self.scalar_type();
            let count = self.random.usize(6..14);
            let parameter = |_| if self.one_in(6) { self.scalar_type() } else { usual.clone() };
            return (0..count).map(parameter).collect();
        }
        (0..self.random.usize(..4)).map(|_| self.variable_type()).collect()
    }

    pub(super) fn signature(&mut self) -> Rc<Signature> {
        Signature { parameters: self.parameter_types(), result: self.scalar_type() }.into()
    }

    pub(super) fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("v{}-{}", self.seed, self.names)
    }

    /// Brings a new variable into scope, until the current expression is complete.
    pub(super) fn declare(&mut self, holds: Type) -> String {
        let is_assignable = holds.is_scalar() && self.one_in(2);
        let name = self.fresh_name();
        self.scope.push(Variable { name: name.clone(), holds, is_assignable });
        name
    }

    pub(super) fn declare_all(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|holds| self.declare(holds.clone())).collect()
    }

    /// Like `declare`, for a variable that is never assigned.
    pub(super) fn declare_as(&mut self, name: &str, holds: Type) {
        self.scope.push(Variable { name: name.into(), holds, is_assignable: false });
    }

    pub(super) fn declare_counter(&mut self) -> String {
        let name = self.fresh_name();
        self.declare_as(&name, Type::Integer);
        name
    }

    /// Prefers the innermost variables.
    pub(super) fn find_variable(&mut self, fits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let fitting: Vec<_> = self.scope.iter().filter(|variable| fits(variable)).collect();
        let outermost = self.random.choice(0..fitting.len())?;
        Some(fitting[self.random.usize(outermost..fitting.len())].clone())
    }
}
