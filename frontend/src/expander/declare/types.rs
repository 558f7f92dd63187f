//! Parses the types that can be declared. Each becomes a union of simple alternatives.

use crate::diagnostic::did_you_mean;
use crate::environment::Scope;
use crate::expander::{Expander, Fallible};
use crate::hir::{Kinds, RecordId};
use crate::syntax::Syntax;
use num_bigint::BigInt;

/// The types that are a set of kinds.
const KINDS: &[(&str, Kinds)] = &[
    ("t", Kinds::ANY),
    ("fixnum", Kinds::FIXNUM),
    ("float", Kinds::FLONUM),
    ("double-float", Kinds::FLONUM),
    ("real", Kinds::REAL),
    ("number", Kinds::NUMBER),
    ("character", Kinds::CHAR),
    ("symbol", Kinds::SYMBOL),
    ("string", Kinds::STRING),
    ("list", Kinds::LIST),
    ("pair", Kinds::PAIR),
    ("null", Kinds::NULL),
    ("boolean", Kinds::BOOLEAN),
    ("function", Kinds::PROCEDURE),
];

/// How each of the other types is written.
const USAGES: &[(&str, &str)] = &[
    ("integer", "integer or (integer low high), with * for no bound"),
    ("signed-byte", "(signed-byte bits)"),
    ("unsigned-byte", "(unsigned-byte bits)"),
    ("bit", "bit"),
    ("single-float", "single-float"),
    ("or", "(or type ...)"),
    ("simple-array", "(simple-array element-type dimensions)"),
    ("array", "(array element-type dimensions)"),
];

const ELEMENT_TYPES: &[&str] = &[
    "*",
    "t",
    "bit",
    "character",
    "fixnum",
    "single-float",
    "double-float",
    "(unsigned-byte 4)",
    "(unsigned-byte 8)",
    "(unsigned-byte 16)",
    "(unsigned-byte 32)",
    "(unsigned-byte 64)",
    "(signed-byte 8)",
    "(signed-byte 16)",
    "(signed-byte 32)",
    "(signed-byte 64)",
];

/// The most bits of a `signed-byte` or an `unsigned-byte`, whose bounds are written into the program.
const MAX_BYTE_BITS: u32 = 4096;

#[derive(Clone)]
pub struct DeclaredType {
    pub spelling: String,
    pub kinds: Kinds,
    /// What it admits besides every value of those kinds.
    pub others: Vec<Alternative>,
}

#[derive(Clone)]
pub enum Alternative {
    /// The bounds are inclusive.
    Integers {
        low: Option<BigInt>,
        high: Option<BigInt>,
    },
    /// Any flonum, which is then rounded.
    SingleFloat,
    Record(RecordId),
    /// The element type and the dimensions as they are written, or `*` where they are left out.
    Array {
        element: Syntax,
        dimensions: Syntax,
    },
}

pub fn type_names<'a>() -> impl Iterator<Item = &'a str> {
    KINDS.iter().map(|&(name, _)| name).chain(USAGES.iter().map(|&(name, _)| name))
}

impl Expander<'_> {
    pub(super) fn parse_type(&mut self, form: &Syntax, scope: Scope) -> Fallible<DeclaredType> {
        self.afford_walk(form)?;
        let (spelling, kinds) = (form.to_string(), Kinds::NONE);
        let mut union = DeclaredType { spelling, kinds, others: Vec::new() };
        self.add_type(form, scope, &mut union)?;
        Ok(union)
    }

    pub(super) fn names_type(&self, name: &Syntax, scope: Scope) -> bool {
        self.record_type_named(name, scope).is_some()
            || type_names().any(|it| name.name() == Some(it))
    }

    fn add_type(&self, form: &Syntax, scope: Scope, union: &mut DeclaredType) -> Fallible<()> {
        if let Some(record) = self.record_type_named(form, scope) {
            union.others.push(Alternative::Record(record));
            return Ok(());
        }
        if let Some(&(_, kinds)) = KINDS.iter().find(|(name, _)| form.name() == Some(name)) {
            union.kinds |= kinds;
            return Ok(());
        }
        let parts = form.to_vec().unwrap_or_else(|| vec![form.clone()]);
        let Some((head, operands)) = parts.split_first() else { return self.bad_type(form) };
        let alternative = match (head.name(), operands) {
            (Some("or"), [_, ..]) => {
                return operands.iter().try_for_each(|member| self.add_type(member, scope, union));
            }
            (Some("integer" | "signed-byte"), []) => {
                union.kinds |= Kinds::INTEGER;
                return Ok(());
            }
            (Some("integer"), [low]) => integers(self.bound(low, 1)?, None),
            (Some("integer"), [low, high]) => match (self.bound(low, 1)?, self.bound(high, -1)?) {
                (Some(low), Some(high)) if low > high => {
                    return self.fail(form, format!("no integer is of the type {form}"));
                }
                (low, high) => integers(low, high),
            },
            (Some("bit"), []) => integers(BigInt::ZERO, BigInt::from(1)),
            (Some("unsigned-byte"), []) => integers(BigInt::ZERO, None),
            (Some("unsigned-byte"), [bits]) => integers(BigInt::ZERO, self.power_of_two(bits)? - 1),
            (Some("signed-byte"), [bits]) => {
                let half: BigInt = self.power_of_two(bits)? / 2;
                integers(-&half, half - 1)
            }
            (Some("single-float"), []) => Alternative::SingleFloat,
            (Some("simple-array" | "array"), [] | [_] | [_, _]) => {
                self.array_type(form, operands)?
            }
            _ => return self.bad_type(form),
        };
        union.others.push(alternative);
        Ok(())
    }

    fn bad_type<T>(&self, form: &Syntax) -> Fallible<T> {
        let word = form.name().or(form.head_name()).unwrap_or_default();
        if let Some((_, usage)) = USAGES.iter().find(|&&(name, _)| name == word) {
            let error = self.error(form, format!("malformed type `{form}`"));
            return Err(error.with_help(format!("write {usage}")).into());
        }
        let help = did_you_mean(word, type_names()).unwrap_or_else(|| {
            format!("write a record type, or one of {}", Vec::from_iter(type_names()).join(", "))
        });
        Err(self.error(form, format!("unknown type `{form}`")).with_help(help).into())
    }

    /// A bound in parentheses is exclusive, and so stands for the integer one step `inward`.
    fn bound(&self, form: &Syntax, inward: i8) -> Fallible<Option<BigInt>> {
        let exclusive = form.elements().next().filter(|_| form.is_list() && form.pair_count() == 1);
        match (form.integer(), exclusive.and_then(Syntax::integer)) {
            (Some(bound), _) => Ok(Some(bound.clone())),
            (_, Some(bound)) => Ok(Some(bound + inward)),
            _ if is_wildcard(form) => Ok(None),
            _ => self.fail(form, format!("a bound is an exact integer or *, not {form}")),
        }
    }

    fn power_of_two(&self, bits: &Syntax) -> Fallible<BigInt> {
        match bits.integer().and_then(|bits| u32::try_from(bits).ok()) {
            Some(bits @ 1..=MAX_BYTE_BITS) => Ok(BigInt::from(1) << bits),
            _ => self.fail(bits, format!("a byte has from 1 to {MAX_BYTE_BITS} bits, not {bits}")),
        }
    }

    fn array_type(&self, form: &Syntax, operands: &[Syntax]) -> Fallible<Alternative> {
        let [element, dimensions] = [0, 1].map(|index| match operands.get(index) {
            Some(written) => written.without_aliases(),
            None => Syntax::symbol("*", form.place()),
        });
        if !ELEMENT_TYPES.contains(&&*element.to_string()) {
            let error = self.error(&element, format!("no array has elements of type `{element}`"));
            return Err(error
                .with_help(format!("write one of {}", ELEMENT_TYPES.join(", ")))
                .into());
        }
        let is_size =
            |size: &Syntax| is_wildcard(size) || size.integer().is_some_and(|n| *n >= BigInt::ZERO);
        if !(is_size(&dimensions) || dimensions.is_list() && dimensions.elements().all(is_size)) {
            let error = self.error(&dimensions, format!("malformed dimensions `{dimensions}`"));
            return Err(error.with_help("write a rank, or a list of sizes such as (* 4)").into());
        }
        Ok(Alternative::Array { element, dimensions })
    }
}

fn integers(low: impl Into<Option<BigInt>>, high: impl Into<Option<BigInt>>) -> Alternative {
    Alternative::Integers { low: low.into(), high: high.into() }
}

fn is_wildcard(form: &Syntax) -> bool {
    form.name() == Some("*")
}
