//! Chooses the version of a block or a function that a jump or a call goes to.

use super::types::Type;
use smallvec::SmallVec;
use vivace_frontend::hir::Kinds;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Fixnum,
    Flonum,
    Word,
    Unknown,
}

impl Class {
    pub fn of(argument: Type) -> Self {
        match argument.kinds {
            Kinds::FIXNUM => Self::Fixnum,
            Kinds::FLONUM => Self::Flonum,
            Kinds::WORD => Self::Word,
            _ => Self::Unknown,
        }
    }
}

/// What a version assumes, and so what tells it from the others.
#[derive(Clone, PartialEq, Eq)]
pub struct Key {
    /// One for each demanded parameter.
    pub classes: SmallVec<[Class; 16]>,
    /// The outcome of the test that the block starts with.
    pub outcome: Option<bool>,
}

impl Key {
    fn admits(&self, other: &Self) -> bool {
        let mut pairs = self.classes.iter().zip(&other.classes);
        pairs.all(|(own, other)| own == other || *own == Class::Unknown)
            && (self.outcome.is_none() || self.outcome == other.outcome)
    }

    /// A flonum counts for more: losing one costs a box, and losing a fixnum only a test.
    fn worth(&self) -> usize {
        let worth = |class: &Class| match class {
            Class::Flonum | Class::Word => 4,
            Class::Fixnum => 1,
            Class::Unknown => 0,
        };
        self.classes.iter().map(worth).sum::<usize>() + usize::from(self.outcome.is_some())
    }
}

/// The versions of one block or function, by their indices.
#[derive(Clone, Default)]
pub struct Versions {
    specialized: Vec<(Key, usize)>,
    generic: Option<usize>,
}

pub enum Choice {
    Existing(usize),
    Specialized(Key),
    Generic,
}

impl Versions {
    /// Only a hot path gets a version made for it, unless there is none at all. Another takes the
    /// best that fits, and failing that the generic version, which takes anything.
    pub fn choose(&self, key: Key, is_hot: bool, limit: usize) -> Choice {
        if let Some(&(_, index)) = self.specialized.iter().find(|(own, _)| *own == key) {
            return Choice::Existing(index);
        }
        // A cold path that has lost nothing on the way is as good as a hot one.
        let is_no_worse = self.specialized.iter().any(|(own, _)| own.classes == key.classes);
        if (is_hot || is_no_worse || self.specialized.is_empty()) && self.specialized.len() < limit
        {
            return Choice::Specialized(key);
        }
        let fitting = self.specialized.iter().filter(|(own, _)| own.admits(&key));
        let best = fitting.max_by_key(|(own, _)| own.worth()).map(|&(_, index)| index);
        best.map_or(self.generic(), Choice::Existing)
    }

    pub fn generic(&self) -> Choice {
        self.generic.map_or(Choice::Generic, Choice::Existing)
    }

    pub fn add(&mut self, key: Option<Key>, index: usize) {
        match key {
            Some(key) => self.specialized.push((key, index)),
            None => self.generic = Some(index),
        }
    }
}
