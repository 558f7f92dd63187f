//! The table of primitives, which `(vivace primitives)` exports to the standard library.
//!
//! Each operand is checked against the kinds in its row; the optimizer removes the checks that it
//! can. A primitive whose name does not start with `%` is the standard procedure and makes every
//! check. For the others, what the row cannot say (a range, no overflow) is the caller's duty.

use super::{Arity, Kinds};

/// What a primitive does once its checks have passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Pure,
    Allocates,
    Reads,
    Writes,
    /// Calls a procedure or leaves by other means than returning.
    Control,
}

pub struct Signature {
    pub name: &'static str,
    pub operands: &'static [Kinds],
    /// Whether any number of further operands, of any kind, may follow.
    pub is_variadic: bool,
    pub result: Kinds,
    pub effect: Effect,
}

impl Signature {
    pub fn operand(&self, index: usize) -> Kinds {
        self.operands.get(index).copied().unwrap_or(Kinds::ANY)
    }

    pub fn accepts(&self, count: usize) -> bool {
        Arity { required: self.operands.len(), has_rest: self.is_variadic }.accepts(count)
    }

    /// The name that error messages use.
    pub fn shown_name(&self) -> &'static str {
        self.name.trim_start_matches('%')
    }
}

macro_rules! primitives {
    (@variadic) => { false };
    (@variadic variadic) => { true };
    ($($(#[$doc:meta])* $variant:ident $name:literal ($($operand:ident)*) $($variadic:ident)?
        -> $result:ident, $effect:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Primitive {
            $($(#[$doc])* $variant,)*
        }

        impl Primitive {
            pub const ALL: &[Primitive] = &[$(Primitive::$variant,)*];

            pub fn signature(self) -> &'static Signature {
                const SIGNATURES: &[Signature] = &[$(Signature {
                    name: $name,
                    operands: &[$(Kinds::$operand),*],
                    is_variadic: primitives!(@variadic $($variadic)?),
                    result: Kinds::$result,
                    effect: Effect::$effect,
                },)*];
                &SIGNATURES[self as usize]
            }
        }
    };
}

primitives! {
    Eq "eq?" (ANY ANY) -> BOOLEAN, Pure;
    Eqv "eqv?" (ANY ANY) -> BOOLEAN, Pure;
    EofObject "eof-object" () -> EOF, Pure;
    /// A non-negative hash of the word itself. It changes when a young object moves.
    AddressHash "%address-hash" (ANY) -> FIXNUM, Reads;

    Cons "cons" (ANY ANY) -> PAIR, Allocates;
    Car "car" (PAIR) -> ANY, Reads;
    Cdr "cdr" (PAIR) -> ANY, Reads;
    SetCar "set-car!" (PAIR ANY) -> UNSPECIFIED, Writes;
    SetCdr "set-cdr!" (PAIR ANY) -> UNSPECIFIED, Writes;
    /// A constant, which is false only if no list that arrives here can be circular.
        MayBeCircular "%may-be-circular?" (ANY) -> BOOLEAN, Pure;

    Vector "%vector" () variadic -> VECTOR, Allocates;
    /// Checks that the length is possible, as do the other primitives that take one.
    MakeVector "%make-vector" (FIXNUM ANY) -> VECTOR, Allocates;
    /// The caller stores every element before any is read, so no fill enters the element type.
    MakeBlankVector "%make-blank-vector" (FIXNUM) -> VECTOR, Allocates;
    /// A fill for a vector whose contents are unspecified: 0.0 if it is to hold flonums, or else 0.
    Filler "%filler" () -> REAL, Pure;
    VectorLength "vector-length" (VECTOR) -> FIXNUM, Pure;
    VectorRef "vector-ref" (VECTOR FIXNUM) -> ANY, Reads;
    VectorSet "vector-set!" (VECTOR FIXNUM ANY) -> UNSPECIFIED, Writes;
    /// `(%vector-move! to at from start count)`; the ranges may overlap.
    VectorMove "%vector-move!" (VECTOR FIXNUM VECTOR FIXNUM FIXNUM) -> UNSPECIFIED, Writes;
    /// Lowering uses these for a vector of bare doubles. The elements are not initialized.
    MakeDoubles "%make-doubles" (FIXNUM) -> VECTOR, Allocates;
    /// With a spare field, for the numbers that holes among the doubles stand for.
    MakeGuessedDoubles "%make-guessed-doubles" (FIXNUM) -> VECTOR, Allocates;
    IsHole "%hole?" (FLONUM) -> BOOLEAN, Pure;
    HasHadHoles "%has-had-holes?" (VECTOR) -> BOOLEAN, Reads;
    HoldsDoubles "%holds-doubles?" (VECTOR) -> BOOLEAN, Pure;
    DoublesRef "%doubles-ref" (VECTOR FIXNUM) -> FLONUM, Reads;
    DoublesSet "%doubles-set!" (VECTOR FIXNUM FLONUM) -> UNSPECIFIED, Writes;
    DoublesFill "%doubles-fill!" (VECTOR FLONUM) -> UNSPECIFIED, Writes;
    DoublesMove "%doubles-move!" (VECTOR FIXNUM VECTOR FIXNUM FIXNUM) -> UNSPECIFIED, Writes;

    /// The bytes are not initialized.
    MakeBytevector "%make-bytevector" (FIXNUM) -> BYTEVECTOR, Allocates;
    BytevectorLength "bytevector-length" (BYTEVECTOR) -> FIXNUM, Pure;
    BytevectorRef "bytevector-u8-ref" (BYTEVECTOR FIXNUM) -> FIXNUM, Reads;
    BytevectorSet "bytevector-u8-set!" (BYTEVECTOR FIXNUM FIXNUM) -> UNSPECIFIED, Writes;
    /// These take an aligned offset in bytes, and use the target's byte order.
    BytesRefU8 "%bytes-u8-ref" (BYTEVECTOR FIXNUM) -> FIXNUM, Reads;
    BytesSetU8 "%bytes-u8-set!" (BYTEVECTOR FIXNUM FIXNUM) -> UNSPECIFIED, Writes;
    BytesRefU32 "%bytes-u32-ref" (BYTEVECTOR FIXNUM) -> FIXNUM, Reads;
    BytesSetU32 "%bytes-u32-set!" (BYTEVECTOR FIXNUM FIXNUM) -> UNSPECIFIED, Writes;
    /// `(primitive bytes index width [value])` take an index in elements of a literal width in bits.
    BytesRefUnsigned "%bytes-unsigned-ref" (BYTEVECTOR FIXNUM FIXNUM) -> FIXNUM, Reads;
    BytesRefSigned "%bytes-signed-ref" (BYTEVECTOR FIXNUM FIXNUM) -> FIXNUM, Reads;
    BytesSetInteger "%bytes-integer-set!" (BYTEVECTOR FIXNUM FIXNUM FIXNUM) -> UNSPECIFIED, Writes;
    BytesRefFloat "%bytes-float-ref" (BYTEVECTOR FIXNUM FIXNUM) -> FLONUM, Reads;
    BytesSetFloat "%bytes-float-set!" (BYTEVECTOR FIXNUM FIXNUM FLONUM) -> UNSPECIFIED, Writes;
    BytesRefWord "%bytes-word-ref" (BYTEVECTOR FIXNUM) -> WORD, Reads;
    BytesSetWord "%bytes-word-set!" (BYTEVECTOR FIXNUM WORD) -> UNSPECIFIED, Writes;

    /// A narrow string whose characters are not initialized.
    MakeString "%make-string" (FIXNUM) -> STRING, Allocates;
    StringLength "string-length" (STRING) -> FIXNUM, Reads;
    StringRef "string-ref" (STRING FIXNUM) -> CHAR, Reads;
    /// Checks the index. The string must be wide, or the character below 256.
    StringSet "%string-set!" (STRING FIXNUM CHAR) -> UNSPECIFIED, Writes;
    IsNarrow "%string-narrow?" (STRING) -> BOOLEAN, Reads;
    /// Makes the string wide, with the 32-bit codes in the bytevector as its characters.
    StringWiden "%string-widen!" (STRING BYTEVECTOR) -> UNSPECIFIED, Writes;
    /// The codes of a wide string.
    StringCodes "%string-codes" (STRING) -> BYTEVECTOR, Reads;
    CharToInteger "char->integer" (CHAR) -> FIXNUM, Pure;
    IntegerToChar "%integer->char" (FIXNUM) -> CHAR, Pure;

    MakeSymbol "%make-symbol" (STRING) -> SYMBOL, Allocates;
    SymbolName "%symbol->string" (SYMBOL) -> STRING, Pure;
    /// A vector of every symbol in the program's literals.
    StaticSymbols "%static-symbols" () -> VECTOR, Pure;

    /// Yields its operand: data that `read` has made, and that nothing else will use. Flow analysis
    /// starts afresh with it, so that the reader's work mixes with none of the program's.
    FreshDatum "%fresh-datum" (ANY) -> DATUM, Pure;

    /// Wraps a list of any length but one.
    MakeValues "%make-values" (ANY) -> VALUES, Allocates;
    ValuesList "%values-list" (VALUES) -> ANY, Pure;

    // Generic arithmetic: fixnums and flonums inline, the rest through a hook. Arithmetic on a
    // flonum and a real always gives a flonum.
    Add "%+" (NUMBER NUMBER) -> NUMBER, Pure;
    Subtract "%-" (NUMBER NUMBER) -> NUMBER, Pure;
    Multiply "%*" (NUMBER NUMBER) -> NUMBER, Pure;
    /// The hooks of these four raise an error for a zero divisor or an operand with a fraction.
    Divide "%/" (NUMBER NUMBER) -> NUMBER, Control;
    Quotient "quotient" (REAL REAL) -> REAL, Control;
    Remainder "remainder" (REAL REAL) -> REAL, Control;
    Modulo "modulo" (REAL REAL) -> REAL, Control;
    BitwiseAnd "%bitwise-and" (INTEGER INTEGER) -> INTEGER, Pure;
    BitwiseOr "%bitwise-ior" (INTEGER INTEGER) -> INTEGER, Pure;
    BitwiseXor "%bitwise-xor" (INTEGER INTEGER) -> INTEGER, Pure;
    /// Its hook raises an error for a result that is too large.
    Shift "%arithmetic-shift" (INTEGER INTEGER) -> INTEGER, Control;
    NumberEqual "%=" (NUMBER NUMBER) -> BOOLEAN, Pure;
    Less "%<" (REAL REAL) -> BOOLEAN, Pure;
    LessOrEqual "%<=" (REAL REAL) -> BOOLEAN, Pure;
    Greater "%>" (REAL REAL) -> BOOLEAN, Pure;
    GreaterOrEqual "%>=" (REAL REAL) -> BOOLEAN, Pure;
    Inexact "inexact" (NUMBER) -> NUMBER, Pure;

    /// The width of a fixnum, sign included: 61 or 30.
    FixnumBits "%fixnum-bits" () -> FIXNUM, Pure;
    FxAdd "%fx+" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxSubtract "%fx-" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxMultiply "%fx*" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxAddOverflows "%fx+-overflows?" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    FxSubtractOverflows "%fx--overflows?" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    FxMultiplyOverflows "%fx*-overflows?" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    /// Keeps the low bits of the product, for hashing.
    FxMultiplyWrapping "%fx*/wrapping" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxQuotient "%fxquotient" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxRemainder "%fxremainder" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    /// The divisor is positive.
    FxModulo "%fxmodulo" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    /// `(a × b + c) mod m` for a positive `m`, with no overflow on the way.
    FxProductModulo "%fxproduct-modulo" (FIXNUM FIXNUM FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxProductRemainder "%fxproduct-remainder" (FIXNUM FIXNUM FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxAnd "%fxand" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxOr "%fxor" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxXor "%fxxor" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    /// Shifts by less than the fixnum width. Bits that leave on the left are lost.
    FxShiftLeft "%fxshift-left" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxShiftRight "%fxshift-right" (FIXNUM FIXNUM) -> FIXNUM, Pure;
    FxEqual "%fx=" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    FxLess "%fx<" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    FxLessOrEqual "%fx<=" (FIXNUM FIXNUM) -> BOOLEAN, Pure;
    /// Whether `0 <= index < limit`, for a limit that is not negative.
    FxIsIndex "%fx-index?" (FIXNUM FIXNUM) -> BOOLEAN, Pure;

    FixnumToFlonum "%fixnum->flonum" (FIXNUM) -> FLONUM, Pure;
    /// Truncates a flonum that is within the range of fixnums.
    FlonumToFixnum "%flonum->fixnum" (FLONUM) -> FIXNUM, Pure;
    FlAdd "%fl+" (FLONUM FLONUM) -> FLONUM, Pure;
    FlSubtract "%fl-" (FLONUM FLONUM) -> FLONUM, Pure;
    FlMultiply "%fl*" (FLONUM FLONUM) -> FLONUM, Pure;
    FlDivide "%fl/" (FLONUM FLONUM) -> FLONUM, Pure;
    FlNegate "%flnegate" (FLONUM) -> FLONUM, Pure;
    FlAbs "%flabs" (FLONUM) -> FLONUM, Pure;
    FlSqrt "%flsqrt" (FLONUM) -> FLONUM, Pure;
    /// These four are the C library's. As primitives they hinder no other optimization.
    FlSin "%flsin" (FLONUM) -> FLONUM, Pure;
    FlCos "%flcos" (FLONUM) -> FLONUM, Pure;
    FlExp "%flexp" (FLONUM) -> FLONUM, Pure;
    FlLog "%fllog" (FLONUM) -> FLONUM, Pure;
    FlFloor "%flfloor" (FLONUM) -> FLONUM, Pure;
    FlCeiling "%flceiling" (FLONUM) -> FLONUM, Pure;
    FlTruncate "%fltruncate" (FLONUM) -> FLONUM, Pure;
    /// Ties go to even.
    FlRound "%flround" (FLONUM) -> FLONUM, Pure;
    /// Rounds to 32 bits. Arithmetic on such values alone is rounded too.
    Single "%single" (FLONUM) -> FLONUM, Pure;
    /// Yields its operand, an array of single floats.
    HoldsSingles "%holds-singles" (ANY) -> ANY, Pure;
    FlEqual "%fl=" (FLONUM FLONUM) -> BOOLEAN, Pure;
    FlLess "%fl<" (FLONUM FLONUM) -> BOOLEAN, Pure;
    FlLessOrEqual "%fl<=" (FLONUM FLONUM) -> BOOLEAN, Pure;

    // Machine words, on 64-bit targets only. Their arithmetic is unsigned, and wraps around.
    /// Takes the high half and the low half.
    MakeWord "%make-word" (FIXNUM FIXNUM) -> WORD, Pure;
    WordAdd "%word+" (WORD WORD) -> WORD, Pure;
    WordSubtract "%word-" (WORD WORD) -> WORD, Pure;
    WordMultiply "%word*" (WORD WORD) -> WORD, Pure;
    WordQuotient "%word-quotient" (WORD WORD) -> WORD, Pure;
    WordRemainder "%word-remainder" (WORD WORD) -> WORD, Pure;
    WordAnd "%word-and" (WORD WORD) -> WORD, Pure;
    WordOr "%word-or" (WORD WORD) -> WORD, Pure;
    WordXor "%word-xor" (WORD WORD) -> WORD, Pure;
    WordShiftLeft "%word-shift-left" (WORD WORD) -> WORD, Pure;
    WordShiftRight "%word-shift-right" (WORD WORD) -> WORD, Pure;
    WordEqual "%word=" (WORD WORD) -> BOOLEAN, Pure;
    WordLess "%word<" (WORD WORD) -> BOOLEAN, Pure;
    /// These three keep the low bits, in two's complement.
    IntegerToWord "%integer->word" (INTEGER) -> WORD, Pure;
    FixnumToWord "%fixnum->word" (FIXNUM) -> WORD, Pure;
    BignumToWord "%bignum->word" (BIGNUM) -> WORD, Pure;
    UnsignedWordToInteger "%unsigned-word->integer" (WORD) -> INTEGER, Allocates;
    SignedWordToInteger "%signed-word->integer" (WORD) -> INTEGER, Allocates;
    WordToFixnum "%word->fixnum" (WORD) -> FIXNUM, Pure;
    /// `(%word->bignum 1 word signed?)` is `%make-bignum` with the limb, which must not fit a fixnum.
    WordToBignum "%word->bignum" (FIXNUM WORD BOOLEAN) -> BIGNUM, Allocates;
    WordToFlonum "%word->flonum" (WORD) -> FLONUM, Pure;
    /// These two keep the bits as they are.
    WordAsFlonum "%word-as-flonum" (WORD) -> FLONUM, Pure;
    FlonumAsWord "%flonum-as-word" (FLONUM) -> WORD, Pure;

    /// A positive bignum with so many limbs, not initialized. C fills it and may shorten it.
    MakeBignum "%make-bignum" (FIXNUM) -> BIGNUM, Allocates;
    BignumLength "%bignum-length" (BIGNUM) -> FIXNUM, Reads;
    BignumIsNegative "%bignum-negative?" (BIGNUM) -> BOOLEAN, Reads;
    MakeRatnum "%make-ratnum" (INTEGER INTEGER) -> RATNUM, Allocates;
    Numerator "%ratnum-numerator" (RATNUM) -> INTEGER, Pure;
    Denominator "%ratnum-denominator" (RATNUM) -> INTEGER, Pure;
    MakeCompnum "%make-compnum" (REAL REAL) -> COMPNUM, Allocates;
    RealPart "%compnum-real" (COMPNUM) -> REAL, Pure;
    ImaginaryPart "%compnum-imaginary" (COMPNUM) -> REAL, Pure;

    /// `(%apply procedure count list)` takes over a fresh proper list of `count` arguments.
    Apply "%apply" (PROCEDURE FIXNUM ANY) -> ANY, Control;
    /// A jump where the continuation is only ever jumped to; otherwise the `capture` hook.
    CallCc "%call/cc" (PROCEDURE) -> ANY, Control;
    /// Returns to the nearest delimited call, while each frame on the way saves itself.
    Suspend "%suspend" () -> ANY, Control;
    /// Returns to the nearest delimited call, dropping the frames on the way.
    Escape "%escape" () -> NONE, Control;
    /// `(%leave catcher value)` returns the value to the frame with that number.
    Leave "%leave" (FIXNUM ANY) -> NONE, Control;
    /// `(%call-delimited procedure argument)` gives the result, or says why the call was left.
    CallDelimited "%call-delimited" (PROCEDURE ANY) -> ANY, Control;
    /// `(%resume frame value)` is a delimited call that goes on with a saved frame.
    Resume "%resume" (ANY ANY) -> OPAQUE, Control;
    IsSuspended "%suspended?" (ANY) -> BOOLEAN, Pure;
    IsEscaped "%escaped?" (ANY) -> BOOLEAN, Pure;
    /// The link from a saved frame to its caller's.
    FrameNext "%frame-next" (ANY) -> OPAQUE, Reads;
    SetFrameNext "%set-frame-next!" (ANY ANY) -> UNSPECIFIED, Writes;

    /// `(%deferred 'purpose procedure operand …)` is a call that is inlined after all the others.
    Deferred "%deferred" (SYMBOL PROCEDURE) variadic -> ANY, Control;
    /// `(%may-speculate? chain stages)` says whether a fused chain's loop is worth trying.
    MaySpeculate "%may-speculate?" (FIXNUM FIXNUM) -> BOOLEAN, Control;
    /// True at first. If anything up to the next `%commit` could be observed, it is false instead.
    IsSpeculating "%speculating?" (FIXNUM) -> BOOLEAN, Control;
    Commit "%commit" () -> UNSPECIFIED, Writes;
    /// As a statement: several threads may run the enclosing procedure, with the same arguments.
    SharedWork "%shared-work" () -> UNSPECIFIED, Writes;

    /// The index in `vv_sites` of the user's call that is running library code.
    CurrentSite "%current-site" () -> FIXNUM, Reads;
    /// `(%check-defined value 'name)` yields the value of a variable that may be read too early.
    CheckDefined "%check-defined" (ANY SYMBOL) -> ANY, Control;
    /// As a statement: the rest of this branch seldom runs, and nothing is inlined into it.
    Cold "%cold" () -> UNSPECIFIED, Writes;
    /// As a statement: the enclosing procedure is never inlined.
    NeverInline "%never-inline" () -> UNSPECIFIED, Writes;
        /// As a statement: what follows changes a string that the program has given it.
    ChangesString "%changes-string" () -> UNSPECIFIED, Writes;
    /// A constant, which is false only if no such statement can run.
    MayChangeStrings "%may-change-strings?" () -> BOOLEAN, Pure;
    /// Marks a procedure as a part of the top level.
    RunsOnce "%runs-once" () -> UNSPECIFIED, Writes;
    /// As statements: the enclosing procedure only reports the failure of such a check, so it is
    /// never called from code in which those checks are dropped.
    ReportsTypeError "%reports-type-error" () -> UNSPECIFIED, Writes;
    ReportsRangeError "%reports-range-error" () -> UNSPECIFIED, Writes;
    ReportsIoError "%reports-io-error" () -> UNSPECIFIED, Writes;
    /// `(%selects-inline? 'generic)` is true, and guards the tests that select a method at a call.
    SelectsInline "%selects-inline?" (ANY) -> TRUE, Pure;
    /// As a statement: `(%selected 'method)` starts each branch of those tests that finds a method.
    Selected "%selected" (ANY) -> UNSPECIFIED, Writes;
}
