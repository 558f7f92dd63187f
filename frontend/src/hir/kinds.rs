//! The disjoint kinds of run-time value. A set of them is the simplest type.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub struct Kinds: u32 {
        const FIXNUM = 1 << 0;
        const BIGNUM = 1 << 1;
        const RATNUM = 1 << 2;
        const FLONUM = 1 << 3;
        const COMPNUM = 1 << 4;
        const CHAR = 1 << 5;
        const NULL = 1 << 6;
        const FALSE = 1 << 7;
        const TRUE = 1 << 8;
        const UNSPECIFIED = 1 << 9;
        const EOF = 1 << 10;
        const UNDEFINED = 1 << 11;
        const PAIR = 1 << 12;
        const VECTOR = 1 << 13;
        const STRING = 1 << 14;
        const BYTEVECTOR = 1 << 15;
        const SYMBOL = 1 << 16;
        const PROCEDURE = 1 << 17;
        const RECORD = 1 << 18;
        /// Zero or several values on their way to a continuation.
        const VALUES = 1 << 19;
        /// What compiled code makes for itself and no program can test for: the cell of an
        /// assigned variable, a saved frame, a value passing between frames.
        const OPAQUE = 1 << 20;
        /// Sixty-four bits that stand for an integer, where the compiler knows every reader.
        const WORD = 1 << 21;
    }
}

impl Kinds {
    pub const NONE: Self = Self::empty();
    pub const ANY: Self = Self::all();
    pub const BOOLEAN: Self = Self::FALSE.union(Self::TRUE);
    pub const INTEGER: Self = Self::FIXNUM.union(Self::BIGNUM);
    pub const RATIONAL: Self = Self::INTEGER.union(Self::RATNUM);
    pub const REAL: Self = Self::RATIONAL.union(Self::FLONUM);
    pub const NUMBER: Self = Self::REAL.union(Self::COMPNUM);
    pub const LIST: Self = Self::PAIR.union(Self::NULL);

    /// What `read` can return.
    pub const DATUM: Self = Self::NUMBER
        .union(Self::BOOLEAN)
        .union(Self::CHAR)
        .union(Self::EOF)
        .union(Self::LIST)
        .union(Self::VECTOR)
        .union(Self::STRING)
        .union(Self::BYTEVECTOR)
        .union(Self::SYMBOL);

    /// The kinds that are never a pointer.
    pub const IMMEDIATE: Self = Self::FIXNUM
        .union(Self::CHAR)
        .union(Self::NULL)
        .union(Self::BOOLEAN)
        .union(Self::UNSPECIFIED)
        .union(Self::EOF)
        .union(Self::UNDEFINED);

    /// The type predicates of `(vivace primitives)`.
    pub const PREDICATES: &[(&str, Self)] = &[
        ("not", Self::FALSE),
        ("boolean?", Self::BOOLEAN),
        ("bytevector?", Self::BYTEVECTOR),
        ("char?", Self::CHAR),
        ("eof-object?", Self::EOF),
        ("exact-integer?", Self::INTEGER),
        ("null?", Self::NULL),
        ("number?", Self::NUMBER),
        ("pair?", Self::PAIR),
        ("procedure?", Self::PROCEDURE),
        ("real?", Self::REAL),
        ("string?", Self::STRING),
        ("symbol?", Self::SYMBOL),
        ("vector?", Self::VECTOR),
        ("%bignum?", Self::BIGNUM),
        ("%compnum?", Self::COMPNUM),
        ("%fixnum?", Self::FIXNUM),
        ("%flonum?", Self::FLONUM),
        ("%ratnum?", Self::RATNUM),
        ("%record?", Self::RECORD),
        ("%values?", Self::VALUES),
    ];

    /// Larger sets come first, so that a description is as short as it can be.
    const NOUNS: &[(Self, &str)] = &[
        (Self::NUMBER, "a number"),
        (Self::REAL, "a real number"),
        (Self::INTEGER, "an exact integer"),
        (Self::BOOLEAN, "a boolean"),
        (Self::FIXNUM, "a small exact integer"),
        (Self::BIGNUM, "a large exact integer"),
        (Self::RATNUM, "a fraction"),
        (Self::FLONUM, "an inexact real"),
        (Self::COMPNUM, "a complex number"),
        (Self::CHAR, "a character"),
        (Self::PAIR, "a pair"),
        (Self::NULL, "the empty list"),
        (Self::FALSE, "#f"),
        (Self::TRUE, "#t"),
        (Self::UNSPECIFIED, "an unspecified value"),
        (Self::EOF, "the end-of-file object"),
        (Self::VECTOR, "a vector"),
        (Self::STRING, "a string"),
        (Self::BYTEVECTOR, "a bytevector"),
        (Self::SYMBOL, "a symbol"),
        (Self::PROCEDURE, "a procedure"),
        (Self::RECORD, "a record"),
        (Self::VALUES, "multiple values"),
    ];

    /// The set in words, such as "a number or a string".
    pub fn describe(mut self) -> String {
        let mut nouns = Vec::new();
        for &(kinds, noun) in Self::NOUNS {
            if self.contains(kinds) {
                self -= kinds;
                nouns.push(noun);
            }
        }
        nouns.join(" or ")
    }
}
