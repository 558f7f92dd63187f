//! The C types of `(vivace foreign)`. They are known by their spelling, so a program is free to
//! have a variable named `char` or `long`.

use crate::diagnostic::did_you_mean;
use crate::expander::{Expander, Fallible};
use crate::hir::{CInteger, ForeignType};
use crate::syntax::Syntax;

/// As wide as a pointer.
const WORD: u32 = 0;

#[derive(Clone, Copy)]
enum Row {
    Signed(u32),
    Unsigned(u32),
    /// The class, and the machine's type.
    Scalar(&'static str, ForeignType),
    Pointer(&'static str),
}

const SIGNED_BYTE: ForeignType = ForeignType::Small(CInteger { bits: 8, is_signed: true });
const UNSIGNED_BYTE: ForeignType = ForeignType::Small(CInteger { bits: 8, is_signed: false });

const TYPES: &[(&str, Row)] = &[
    ("char", Row::Scalar("char", ForeignType::Char)),
    ("signed-char", Row::Scalar("char", SIGNED_BYTE)),
    ("unsigned-char", Row::Scalar("char", UNSIGNED_BYTE)),
    ("bool", Row::Scalar("bool", UNSIGNED_BYTE)),
    ("short", Row::Signed(16)),
    ("unsigned-short", Row::Unsigned(16)),
    ("int", Row::Signed(32)),
    ("unsigned", Row::Unsigned(32)),
    ("unsigned-int", Row::Unsigned(32)),
    ("long", Row::Signed(WORD)),
    ("unsigned-long", Row::Unsigned(WORD)),
    ("long-long", Row::Signed(64)),
    ("unsigned-long-long", Row::Unsigned(64)),
    ("int8_t", Row::Signed(8)),
    ("uint8_t", Row::Unsigned(8)),
    ("int16_t", Row::Signed(16)),
    ("uint16_t", Row::Unsigned(16)),
    ("int32_t", Row::Signed(32)),
    ("uint32_t", Row::Unsigned(32)),
    ("int64_t", Row::Signed(64)),
    ("uint64_t", Row::Unsigned(64)),
    ("size_t", Row::Unsigned(WORD)),
    ("ssize_t", Row::Signed(WORD)),
    ("ptrdiff_t", Row::Signed(WORD)),
    ("intptr_t", Row::Signed(WORD)),
    ("uintptr_t", Row::Unsigned(WORD)),
    ("float", Row::Scalar("real", ForeignType::Float)),
    ("double", Row::Scalar("real", ForeignType::Double)),
    ("long-double", Row::Scalar("real", ForeignType::LongDouble)),
    ("void*", Row::Pointer("pointer")),
    ("char*", Row::Pointer("text")),
    ("mutable-char*", Row::Pointer("mutable-text")),
    ("file*", Row::Pointer("file")),
    ("input-port", Row::Pointer("input-port")),
    ("output-port", Row::Pointer("output-port")),
    ("void", Row::Scalar("void", ForeignType::Void)),
    ("no-return", Row::Scalar("void", ForeignType::Never)),
];

#[derive(Clone, Copy)]
pub struct CType {
    /// Chooses the conversion in `lib/vivace/foreign/conversions.scm`.
    pub class: &'static str,
    /// How a value travels to C, and from it.
    pub outgoing: ForeignType,
    pub incoming: ForeignType,
    pub bytes: u32,
}

impl Expander<'_> {
    pub(super) fn c_type(&self, form: &Syntax) -> Fallible<CType> {
        if form.head_name() == Some("function") {
            return Ok(self.resolve(Row::Pointer("function")));
        }
        if let Some(&(_, row)) = TYPES.iter().find(|&&(name, _)| form.name() == Some(name)) {
            return Ok(self.resolve(row));
        }
        let names = TYPES.iter().map(|&(name, _)| name);
        let help = match form.name() {
            Some(name) if name.ends_with('*') => Some("use `void*` for any other pointer".into()),
            name => name.and_then(|name| did_you_mean(name, names)),
        };
        let mut error = self.error(form, format!("`{form}` is not a C type"));
        error.help = help;
        Err(error.into())
    }

    /// How an address comes from C.
    pub(super) fn address_type(&self) -> ForeignType {
        self.resolve(Row::Signed(WORD)).incoming
    }

    fn resolve(&self, row: Row) -> CType {
        let is_64_bit = self.options.features.iter().any(|feature| feature == "lp64");
        let word_bits = if is_64_bit { 64 } else { 32 };
        let scalar =
            |class, machine, bytes| CType { class, outgoing: machine, incoming: machine, bytes };
        match row {
            Row::Signed(bits) | Row::Unsigned(bits) => {
                let bits = if bits == WORD { word_bits } else { bits };
                let integer = CInteger { bits, is_signed: matches!(row, Row::Signed(_)) };
                if bits < word_bits {
                    scalar("small", ForeignType::Small(integer), bits / 8)
                } else {
                    scalar("wide", ForeignType::Wide(integer), bits / 8)
                }
            }
            Row::Scalar(class, machine) => {
                let is_x86 = self.options.features.iter().any(|feature| feature == "x86");
                let bytes = match machine {
                    ForeignType::Float => 4,
                    ForeignType::Double => 8,
                    ForeignType::LongDouble if is_x86 => 12,
                    ForeignType::LongDouble => 16,
                    _ => 1,
                };
                scalar(class, machine, bytes)
            }
            Row::Pointer(class) => {
                let incoming =
                    if class == "text" { ForeignType::Text } else { self.address_type() };
                CType { class, outgoing: ForeignType::Address, incoming, bytes: word_bits / 8 }
            }
        }
    }
}
