//! The classes that methods are specialized on. They form a tree whose root is `<any>`, so two
//! classes are disjoint unless one contains the other.

use crate::diagnostic::did_you_mean;
use crate::environment::{Binding, Scope};
use crate::expander::record::Layouts;
use crate::expander::{Expander, Fallible};
use crate::hir::{Kinds, RecordId, Tables};
use crate::syntax::Syntax;
use std::iter::successors;

pub const BUILT_IN_CLASSES: &[(&str, Kinds)] = &[
    ("<any>", Kinds::ANY),
    ("<number>", Kinds::NUMBER),
    ("<integer>", Kinds::INTEGER),
    ("<flonum>", Kinds::FLONUM),
    ("<string>", Kinds::STRING),
    ("<symbol>", Kinds::SYMBOL),
    ("<char>", Kinds::CHAR),
    ("<pair>", Kinds::PAIR),
    ("<null>", Kinds::NULL),
    ("<vector>", Kinds::VECTOR),
    ("<procedure>", Kinds::PROCEDURE),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    BuiltIn(Kinds),
    Record(RecordId),
}

impl Class {
    pub const ANY: Self = Self::BuiltIn(Kinds::ANY);

    pub fn contains(self, other: Self, layouts: &Layouts) -> bool {
        other.lineage(layouts).any(|class| class == self)
    }

    /// The class itself, and then those that contain it, from the nearest outward.
    pub fn lineage(self, layouts: &Layouts) -> impl Iterator<Item = Self> {
        successors(Some(self), |&class| match class {
            Self::ANY => None,
            Self::BuiltIn(Kinds::INTEGER | Kinds::FLONUM) => Some(Self::BuiltIn(Kinds::NUMBER)),
            Self::BuiltIn(_) => Some(Self::ANY),
            Self::Record(record) => Some(layouts[record].parent.map_or(Self::ANY, Self::Record)),
        })
    }

    pub fn name(self, tables: &Tables) -> &str {
        match self {
            Self::Record(record) => &tables.records[record].name,
            Self::BuiltIn(kinds) => {
                let row = BUILT_IN_CLASSES.iter().find(|&&(_, own)| own == kinds);
                row.expect("a built-in class has a row").0
            }
        }
    }
}

impl Expander<'_> {
    pub(super) fn class_named(&self, name: &Syntax, scope: Scope) -> Fallible<Class> {
        let identifier = self.expect_identifier(name)?;
        match self.environment.resolve(identifier, scope) {
            Some(Binding::Class(kinds)) => Ok(Class::BuiltIn(kinds)),
            Some(Binding::RecordType(record)) => Ok(Class::Record(record)),
            binding => {
                let visible = self.environment.visible_names(identifier, scope);
                let misspelling =
                    did_you_mean(&identifier.name, visible).filter(|_| binding.is_none());
                let help = misspelling.unwrap_or_else(|| {
                    let built_in = Vec::from_iter(BUILT_IN_CLASSES.iter().map(|&(name, _)| name));
                    format!("write the name of a record type, or one of {}", built_in.join(" "))
                });
                Err(self.error(name, format!("`{name}` is not a class")).with_help(help).into())
            }
        }
    }
}
