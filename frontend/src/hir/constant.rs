//! Literal data. It is a graph, since datum labels can share structure and form cycles.

use super::Kinds;
use cranelift_entity::{PrimaryMap, entity_impl};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use std::ops::Index;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConstantId(u32);
entity_impl!(ConstantId, "c");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Integer(BigInt),
    /// In lowest terms, with a denominator above 1.
    Ratnum(ConstantId, ConstantId),
    /// The bits of a double.
    Flonum(u64),
    /// The parts are both exact or both flonums, and the imaginary one is not an exact zero.
    Compnum(ConstantId, ConstantId),
    Char(char),
    Boolean(bool),
    Null,
    Unspecified,
    Eof,
    /// What a variable holds before its definition has run.
    Undefined,
    Symbol(Rc<str>),
    String(Rc<str>),
    Bytevector(Rc<[u8]>),
    Pair(ConstantId, ConstantId),
    Vector(Vec<ConstantId>),
}

impl Constant {
    /// An integer's kind depends on the target, so it gets both.
    pub fn kinds(&self) -> Kinds {
        match self {
            Self::Integer(_) => Kinds::INTEGER,
            Self::Ratnum(..) => Kinds::RATNUM,
            Self::Flonum(_) => Kinds::FLONUM,
            Self::Compnum(..) => Kinds::COMPNUM,
            Self::Char(_) => Kinds::CHAR,
            Self::Boolean(false) => Kinds::FALSE,
            Self::Boolean(true) => Kinds::TRUE,
            Self::Null => Kinds::NULL,
            Self::Unspecified => Kinds::UNSPECIFIED,
            Self::Eof => Kinds::EOF,
            Self::Undefined => Kinds::UNDEFINED,
            Self::Symbol(_) => Kinds::SYMBOL,
            Self::String(_) => Kinds::STRING,
            Self::Bytevector(_) => Kinds::BYTEVECTOR,
            Self::Pair(..) => Kinds::PAIR,
            Self::Vector(_) => Kinds::VECTOR,
        }
    }
}

/// Two ids are equal exactly when their constants are `eqv?`.
#[derive(Default)]
pub struct Constants {
    all: PrimaryMap<ConstantId, Constant>,
    atoms: FxHashMap<Constant, ConstantId>,
}

impl Constants {
    pub fn add(&mut self, constant: Constant) -> ConstantId {
        let has_identity = Kinds::PAIR | Kinds::VECTOR | Kinds::STRING | Kinds::BYTEVECTOR;
        if has_identity.contains(constant.kinds()) {
            return self.all.push(constant);
        }
        *self.atoms.entry(constant).or_insert_with_key(|atom| self.all.push(atom.clone()))
    }

    pub fn add_list(&mut self, elements: &[ConstantId]) -> ConstantId {
        let null = self.add(Constant::Null);
        elements.iter().rfold(null, |rest, &element| self.add(Constant::Pair(element, rest)))
    }

    /// Closes a cycle: gives new contents to a pair or vector that was added as a placeholder.
    pub fn replace(&mut self, placeholder: ConstantId, contents: Constant) {
        self.all[placeholder] = contents;
    }
}

impl Index<ConstantId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.all[id]
    }
}
