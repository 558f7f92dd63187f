//! Values that are known at compile time.

use super::FunctionId;
use crate::target::Target;
use crate::tree::fold;
use vivace_frontend::hir::{Constant, ConstantId, Constants, Kinds};
use vivace_runtime::layout;

/// A literal takes whichever representation its use needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Fixnum(i64),
    /// The fixnum that stands for a place in `Program::sites`.
    Site(u32),
    /// The word itself.
    Immediate(u64),
    /// The bits of a double.
    Flonum(u64),
    /// An object in static data.
    Datum(ConstantId),
    /// The one closure of an entry that needs no variables.
    Closure(FunctionId),
    /// The address of an entry.
    Code(FunctionId),
}

impl Literal {
    pub const FALSE: Self = Self::Immediate(layout::FALSE);
    pub const TRUE: Self = Self::Immediate(layout::TRUE);
    pub const NULL: Self = Self::Immediate(layout::NULL);
    pub const UNSPECIFIED: Self = Self::Immediate(layout::UNSPECIFIED);
    pub const UNDEFINED: Self = Self::Immediate(layout::UNDEFINED);
    pub const HOLE: Self = Self::Flonum(layout::HOLE);
    pub const CAPTURING: Self = Self::Immediate(layout::CAPTURING);
    pub const ESCAPING: Self = Self::Immediate(layout::ESCAPING);

    /// The kinds that have one value each.
    pub const SINGLETONS: &[(Kinds, u64)] = &[
        (Kinds::FALSE, layout::FALSE),
        (Kinds::TRUE, layout::TRUE),
        (Kinds::NULL, layout::NULL),
        (Kinds::UNSPECIFIED, layout::UNSPECIFIED),
        (Kinds::EOF, layout::EOF),
        (Kinds::UNDEFINED, layout::UNDEFINED),
    ];

    pub fn of_constant(id: ConstantId, constants: &Constants, target: &Target) -> Self {
        match &constants[id] {
            constant if let Some(n) = fold::as_fixnum(constant, target) => Self::Fixnum(n),
            &Constant::Flonum(bits) => Self::Flonum(bits),
            &Constant::Char(character) => Self::character(character.into()),
            constant => Self::singleton(constant.kinds()).unwrap_or(Self::Datum(id)),
        }
    }

    pub fn singleton(kinds: Kinds) -> Option<Self> {
        let found = Self::SINGLETONS.iter().find(|&&(kind, _)| kind == kinds);
        found.map(|&(_, word)| Self::Immediate(word))
    }

    pub fn character(code: u32) -> Self {
        Self::Immediate(u64::from(code) << layout::CHAR_SHIFT | layout::CHAR_TAG)
    }

    /// Those of a `Datum` depend on the constant, and so are not known here.
    pub(super) fn kinds(self) -> Kinds {
        match self {
            Self::Fixnum(_) | Self::Site(_) => Kinds::FIXNUM,
            Self::Immediate(word) if word as u8 == layout::CHAR_TAG as u8 => Kinds::CHAR,
            Self::Immediate(word) => {
                let found = Self::SINGLETONS.iter().find(|&&(_, singleton)| singleton == word);
                found.map_or(Kinds::OPAQUE, |&(kind, _)| kind)
            }
            Self::Flonum(_) => Kinds::FLONUM,
            Self::Datum(_) => Kinds::ANY,
            Self::Closure(_) => Kinds::PROCEDURE,
            Self::Code(_) => Kinds::OPAQUE,
        }
    }

    pub fn entry(self) -> Option<FunctionId> {
        match self {
            Self::Closure(entry) | Self::Code(entry) => Some(entry),
            _ => None,
        }
    }
}
