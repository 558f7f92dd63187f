//! The high-level IR: a whole program as one tree, with macros and libraries gone.
//!
//! Every variable has one binding. Operands are evaluated from left to right, the operator first.

mod build;
mod constant;
mod foreign;
mod hook;
mod kinds;
mod operation;
mod primitive;
pub mod traversal;

pub use constant::{Constant, ConstantId, Constants};
pub use foreign::{
    CALLBACK_SLOT_BYTES, CInteger, ForeignAction, ForeignFunction, ForeignId, ForeignType,
};
pub use hook::Hook;
pub use kinds::Kinds;
pub use operation::{Operation, RecordField, RecordId, RecordType};
pub use primitive::{Effect, Primitive, Signature};

use crate::source::Origin;
use cranelift_entity::{PrimaryMap, entity_impl};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

pub struct Program {
    /// The bodies of all libraries, each after those it imports, and then the program's own.
    pub statements: Vec<Statement>,
    pub tables: Tables,
}

/// What the tree refers to by id.
#[derive(Default)]
pub struct Tables {
    pub variables: PrimaryMap<VariableId, Variable>,
    pub constants: Constants,
    pub records: PrimaryMap<RecordId, RecordType>,
    pub foreign: PrimaryMap<ForeignId, ForeignFunction>,
    /// The top-level procedure that serves each hook.
    pub hooks: BTreeMap<Hook, VariableId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(u32);
entity_impl!(VariableId, "x");

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Rc<str>,
    pub origin: Origin,
}

/// Names an expression or a lambda in the tables of an analysis, which numbers the tree itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);
entity_impl!(NodeId, "n");

impl NodeId {
    pub const fn at(index: u32) -> Self {
        Self(index)
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub origin: Origin,
    pub id: NodeId,
}

impl Expr {
    pub fn new(kind: ExprKind, origin: Origin) -> Self {
        Self { kind, origin, id: NodeId::default() }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(ConstantId),
    Variable(VariableId),
    Assign(VariableId, Box<Expr>),
    /// The test, the consequent and the alternative.
    If(Box<[Expr; 3]>),
    Lambda(Box<Lambda>),
    Call(Box<Expr>, Vec<Expr>),
    /// The number of operands is always right for the operation.
    Operation(Operation, Vec<Expr>),
    Block(Vec<Statement>, Box<Expr>),
    /// A continuation that is only jumped to. Made by the middle end.
    Label(VariableId, Box<Expr>),
    /// Makes the enclosing `Label` yield a value.
    Exit(VariableId, Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Evaluate(Expr),
    /// In scope for the rest of the block.
    Bind(VariableId, Expr),
    /// In scope for the whole block, as by `letrec*`. The middle end removes these first.
    Define(VariableId, Expr),
    /// Mutually recursive lambda expressions, never assigned. Made by the middle end.
    Procedures(Vec<(VariableId, Expr)>),
    /// `Procedures` whose every call is a tail call of this block, and so a jump.
    Loops(Vec<(VariableId, Expr)>),
}

#[derive(Clone, Debug)]
pub struct Lambda {
    /// The variable that it was defined as, for messages and symbols.
    pub name: Option<Rc<str>>,
    /// One for `lambda`, any number for `case-lambda`.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub required: Vec<VariableId>,
    pub rest: Option<VariableId>,
    pub body: Expr,
}

impl Lambda {
    /// The index of the clause that a call with `count` arguments runs.
    pub fn clause_for(&self, count: usize) -> Option<usize> {
        self.clauses.iter().position(|clause| clause.arity().accepts(count))
    }
}

/// How many arguments a clause, or a primitive, takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arity {
    pub required: usize,
    pub has_rest: bool,
}

impl Arity {
    pub fn accepts(self, count: usize) -> bool {
        count == self.required || (self.has_rest && count > self.required)
    }
}

impl fmt::Display for Arity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", if self.has_rest { "at least " } else { "" }, self.required)
    }
}

impl Clause {
    pub fn arity(&self) -> Arity {
        Arity { required: self.required.len(), has_rest: self.rest.is_some() }
    }

    pub fn parameters(&self) -> impl Iterator<Item = VariableId> + '_ {
        self.required.iter().copied().chain(self.rest)
    }
}
