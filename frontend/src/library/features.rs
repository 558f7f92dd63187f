//! `cond-expand`.

use super::name::LibraryName;
use crate::expander::{Core, Expander, Fallible};
use crate::syntax::Syntax;
use std::sync::LazyLock;

const STANDARD_FEATURES: &[&str] = &[
    "r7rs",
    "exact-closed",
    "exact-complex",
    "ieee-float",
    "full-unicode",
    "ratios",
    "posix",
    "unix",
    "linux",
    "gnu-linux",
    "vivace",
];

/// `srfi-1` and the like, for each SRFI that the standard library has.
static SRFI_FEATURES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let libraries = LibraryName::standard();
    let srfis = libraries.iter().map(LibraryName::parts).filter(|parts| parts[0] == "srfi");
    srfis.map(|parts| parts.join("-")).collect()
});

impl Expander<'_> {
    pub fn features(&self) -> impl Iterator<Item = &str> {
        let given = self.options.features.iter();
        STANDARD_FEATURES.iter().copied().chain(given.chain(&*SRFI_FEATURES).map(String::as_str))
    }

    /// The forms of the first clause whose requirement holds, if any does.
    pub fn cond_expand(&mut self, clauses: &[Syntax]) -> Fallible<Vec<Syntax>> {
        for clause in clauses {
            let parts = clause.to_vec().unwrap_or_default();
            let [requirement, forms @ ..] = parts.as_slice() else {
                return self.malformed(clause, Core::CondExpand);
            };
            self.afford_walk(requirement)?;
            if requirement.name() == Some("else") || self.holds(requirement)? {
                return Ok(forms.to_vec());
            }
        }
        Ok(Vec::new())
    }

    fn holds(&mut self, requirement: &Syntax) -> Fallible<bool> {
        if let Some(name) = requirement.name() {
            return Ok(self.features().any(|feature| feature == name));
        }
        let parts = requirement.to_vec().unwrap_or_default();
        match (requirement.head_name(), parts.as_slice()) {
            (Some("and"), [_, operands @ ..]) => Ok(!self.each_holds(operands)?.contains(&false)),
            (Some("or"), [_, operands @ ..]) => Ok(self.each_holds(operands)?.contains(&true)),
            (Some("not"), [_, operand]) => Ok(!self.holds(operand)?),
            (Some("library"), [_, name]) => {
                Ok(self.find_library(&self.library_name(name)?, name)?.is_some())
            }
            _ => {
                let error = self.error(requirement, "malformed feature requirement");
                let help = "write a feature, (library name), (and ...), (or ...) or (not ...)";
                Err(error.with_help(help).into())
            }
        }
    }

    fn each_holds(&mut self, requirements: &[Syntax]) -> Fallible<Vec<bool>> {
        requirements.iter().map(|requirement| self.holds(requirement)).collect()
    }
}
