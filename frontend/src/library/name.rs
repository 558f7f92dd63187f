//! Library names, and the files that they stand for.

use crate::expander::{Expander, Fallible};
use crate::loader::standard_library_names;
use crate::syntax::Syntax;
use std::fmt;
use std::path::PathBuf;

/// The libraries of R7RS-small, which have the first claim on a name.
const SMALL_LANGUAGE: &[&str] = &[
    "base",
    "case-lambda",
    "char",
    "complex",
    "cxr",
    "eval",
    "file",
    "inexact",
    "lazy",
    "load",
    "process-context",
    "read",
    "repl",
    "time",
    "write",
    "r5rs",
];

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LibraryName(Vec<String>);

impl LibraryName {
    pub fn of(parts: &[&str]) -> Self {
        Self(parts.iter().map(|part| part.to_string()).collect())
    }

    pub fn primitives() -> Self {
        Self::of(&["vivace", "primitives"])
    }

    /// Every embedded library, those of R7RS-small first.
    pub fn standard() -> Vec<Self> {
        let name = |file: &str| {
            Some(Self(file.strip_suffix(".sld")?.split('/').map(Into::into).collect()))
        };
        let mut names: Vec<_> = standard_library_names().filter_map(|file| name(&file)).collect();
        names.sort_by_cached_key(|name| {
            let rank = SMALL_LANGUAGE.iter().position(|part| name.0 == ["scheme", part]);
            (rank.unwrap_or(usize::MAX), name.clone())
        });
        names
    }

    pub fn public() -> impl Iterator<Item = Self> {
        Self::standard().into_iter().filter(Self::is_public)
    }

    pub fn small_language() -> impl Iterator<Item = Self> {
        SMALL_LANGUAGE.iter().map(|part| Self::of(&["scheme", part]))
    }

    pub fn parts(&self) -> &[String] {
        &self.0
    }

    pub fn path(&self) -> PathBuf {
        format!("{}.sld", self.0.join("/")).into()
    }

    /// Whether a standard library is for users, and not one of the layers beneath those.
    pub fn is_public(&self) -> bool {
        self.0.iter().all(|part| part != "internal") && *self != Self::primitives()
    }

    /// Whether a program with no `import` gets this public library.
    pub fn is_implicit(&self) -> bool {
        self.0[0] == "scheme" || self.0[0] == "vivace"
    }
}

impl fmt::Display for LibraryName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({})", self.0.join(" "))
    }
}

impl Expander<'_> {
    pub(super) fn library_name(&self, form: &Syntax) -> Fallible<LibraryName> {
        let is_part = |part: &Syntax| {
            part.identifier().is_some() || part.to_string().bytes().all(|it| it.is_ascii_digit())
        };
        if form.is_null() || !form.is_list() || !form.elements().all(is_part) {
            let error = self.error(form, format!("{form} is not a library name"));
            return Err(error.with_help("write a list such as (scheme base) or (srfi 1)").into());
        }
        Ok(LibraryName(form.elements().map(Syntax::to_string).collect()))
    }
}
