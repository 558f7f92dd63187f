//! What `specialize` knows about a value, and what each operation and test adds to that.
//!
//! The lattice is the product of a set of kinds, a record type and an interval. Intervals widen to
//! a few thresholds, so every chain is short.

use crate::mir::{Literal, Test};
use crate::target::Target;
use vivace_frontend::hir::{Kinds, Primitive, RecordId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub kinds: Kinds,
    /// The type that it has if it is a record.
    pub record: Option<RecordId>,
    /// The bounds that it has if it is a fixnum.
    pub low: i64,
    pub high: i64,
}

const LARGEST_CHARACTER: i128 = char::MAX as i128;

impl Type {
    pub const NONE: Self = Self { kinds: Kinds::NONE, record: None, low: 0, high: 0 };

    pub fn of_kinds(kinds: Kinds, target: &Target) -> Self {
        Self { kinds, record: None, low: target.fixnum_min(), high: target.fixnum_max() }
    }

    /// A fixnum. Any part of the interval that no fixnum is in cannot occur.
    pub fn between(low: i128, high: i128, target: &Target) -> Self {
        let clamp =
            |n: i128| n.clamp(target.fixnum_min().into(), target.fixnum_max().into()) as i64;
        Self { kinds: Kinds::FIXNUM, record: None, low: clamp(low), high: clamp(high) }
    }

    pub fn restricted_to(self, kinds: Kinds) -> Self {
        Self { kinds: self.kinds & kinds, ..self }
    }

    /// The value, if there is only one.
    pub fn literal(self) -> Option<Literal> {
        match self.kinds {
            Kinds::FIXNUM => (self.low == self.high).then_some(Literal::Fixnum(self.low)),
            kinds => Literal::singleton(kinds),
        }
    }

    pub fn join(self, other: Self) -> Self {
        let has = |kind| (self.kinds.contains(kind), other.kinds.contains(kind));
        let record = match has(Kinds::RECORD) {
            (true, true) => self.record.filter(|_| self.record == other.record),
            (false, true) => other.record,
            (_, false) => self.record,
        };
        let (low, high) = match has(Kinds::FIXNUM) {
            (true, true) => (self.low.min(other.low), self.high.max(other.high)),
            (false, true) => (other.low, other.high),
            (_, false) => (self.low, self.high),
        };
        Self { kinds: self.kinds | other.kinds, record, low, high }
    }

    /// Like `join`, but a bound that has to move goes on to the next threshold.
    pub fn widen(self, other: Self, target: &Target) -> Self {
        let mut joined = self.join(other);
        let (min, max) = (target.fixnum_min(), target.fixnum_max());
        if self.kinds.contains(Kinds::FIXNUM) && joined.low < self.low {
            joined.low = [0, -1, min + 1].into_iter().find(|&t| t <= joined.low).unwrap_or(min);
        }
        if self.kinds.contains(Kinds::FIXNUM) && joined.high > self.high {
            let thresholds = [255, target.max_length(), max - 1];
            joined.high = thresholds.into_iter().find(|&t| t >= joined.high).unwrap_or(max);
        }
        joined
    }

    fn bounds(self) -> (i128, i128) {
        (self.low.into(), self.high.into())
    }

    /// Keeps the fixnums in an interval.
    fn within(self, low: i64, high: i64) -> Self {
        let (low, high) = (self.low.max(low), self.high.min(high));
        if low <= high { Self { low, high, ..self } } else { self.restricted_to(!Kinds::FIXNUM) }
    }

    fn without(self, other: Self) -> Self {
        match other.literal() {
            Some(Literal::Fixnum(n)) if n == self.low => self.within(n + 1, i64::MAX),
            Some(Literal::Fixnum(n)) if n == self.high => self.within(i64::MIN, n - 1),
            Some(Literal::Immediate(_)) => self.restricted_to(!other.kinds),
            _ => self,
        }
    }
}

/// The result of a primitive that yields a fixnum, where more is known than that.
pub fn fixnum_result(primitive: Primitive, operands: &[Type], target: &Target) -> Option<Type> {
    use Primitive::*;
    let (low, high) = match (primitive, operands) {
        (VectorLength | BytevectorLength | StringLength | BignumLength, _) => {
            (0, target.max_length().into())
        }
        (BytevectorRef | BytesRefU8, _) => (0, 255),
        (BytesRefUnsigned, [.., width]) => (0, (1 << width.high) - 1),
        (BytesRefSigned, [.., width]) => (-1 << (width.high - 1), (1 << (width.high - 1)) - 1),
        (BytesRefU32, _) => (0, u32::MAX.into()),
        (CharToInteger, _) => (0, LARGEST_CHARACTER),
        (AddressHash, _) => (0, i128::MAX),
        (FxProductModulo, [.., modulus]) => (0, modulus.bounds().1 - 1),
        (FxProductRemainder, [terms @ .., modulus]) => {
            let largest = modulus.bounds().1 - 1;
            (if terms.iter().all(|term| term.low >= 0) { 0 } else { -largest }, largest)
        }
        (_, &[a, b]) => interval(primitive, a.bounds(), b.bounds())?,
        _ => return None,
    };
    Some(Type::between(low, high, target))
}

/// Bounds on the true result, which need not be a fixnum.
fn interval(primitive: Primitive, a: (i128, i128), b: (i128, i128)) -> Option<(i128, i128)> {
    use Primitive::*;
    let extremes = |corners: [i128; 4]| corners.into_iter().min().zip(corners.into_iter().max());
    let all_bits_below = |n: i128| ((n as u128 + 1).next_power_of_two() - 1) as i128;
    match primitive {
        FxAdd | FxAddOverflows => Some((a.0 + b.0, a.1 + b.1)),
        FxSubtract | FxSubtractOverflows => Some((a.0 - b.1, a.1 - b.0)),
        FxMultiply | FxMultiplyOverflows => extremes([a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1]),
        FxQuotient if b.0 > 0 => extremes([a.0 / b.0, a.0 / b.1, a.1 / b.0, a.1 / b.1]),
        FxRemainder if b.0 > 0 => Some((a.0.clamp(1 - b.1, 0), a.1.clamp(0, b.1 - 1))),
        FxModulo if b.0 > 0 => Some((0, b.1 - 1)),
        FxAnd => [a, b].into_iter().filter(|side| side.0 >= 0).map(|side| (0, side.1)).min(),
        FxOr | FxXor if a.0 >= 0 && b.0 >= 0 => Some((0, all_bits_below(a.1.max(b.1)))),
        FxShiftRight if b.0 >= 0 && b.1 < 64 => {
            extremes([a.0 >> b.0, a.0 >> b.1, a.1 >> b.0, a.1 >> b.1])
        }
        _ => None,
    }
}

/// The types of a test's operands once it has had an outcome, or nothing if it cannot have it.
pub fn assume(test: Test, outcome: bool, operands: &[Type], target: &Target) -> Option<Vec<Type>> {
    let narrowed = match (test, operands) {
        (Test::Is { yes, no }, &[a]) => vec![a.restricted_to(if outcome { yes } else { no })],
        (Test::IsRecord { record, .. }, &[a]) => vec![match (outcome, a.record) {
            (true, Some(other)) if other != record => Type::NONE,
            (true, _) => Type { record: Some(record), ..a.restricted_to(Kinds::RECORD) },
            (false, Some(other)) if other == record => a.restricted_to(!Kinds::RECORD),
            (false, _) => a,
        }],
        (Test::Primitive(primitive), &[a, b]) => compare(primitive, outcome, a, b, target).to_vec(),
        _ => operands.to_vec(),
    };
    narrowed.iter().all(|operand| !operand.kinds.is_empty()).then_some(narrowed)
}

fn compare(primitive: Primitive, outcome: bool, a: Type, b: Type, target: &Target) -> [Type; 2] {
    use Primitive::*;
    let [x, y] = [a, b].map(|operand| operand.restricted_to(Kinds::FIXNUM));
    // `lesser + gap <= greater`.
    let ordered = |lesser: Type, greater: Type, gap: i64| {
        [lesser.within(i64::MIN, greater.high - gap), greater.within(lesser.low + gap, i64::MAX)]
    };
    let reversed = |[first, second]: [Type; 2]| [second, first];
    let equal = |a: Type, b: Type| a.restricted_to(b.kinds).within(b.low, b.high);
    match (primitive, outcome) {
        (Eq, true) => [equal(a, b), equal(b, a)],
        (Eq, false) => [a.without(b), b.without(a)],
        (FxEqual, true) => [equal(x, y), equal(y, x)],
        (FxEqual, false) => [x.without(y), y.without(x)],
        (FxLess, true) => ordered(x, y, 1),
        (FxLess, false) => reversed(ordered(y, x, 0)),
        (FxLessOrEqual, true) => ordered(x, y, 0),
        (FxLessOrEqual, false) => reversed(ordered(y, x, 1)),
        (FxIsIndex, true) => ordered(x.within(0, i64::MAX), y, 1),
        (FxIsIndex, false) if x.low >= 0 => reversed(ordered(y, x, 0)),
        (FxAddOverflows | FxSubtractOverflows | FxMultiplyOverflows, true) => {
            let fits = |(low, high): (i128, i128)| {
                low >= target.fixnum_min().into() && high <= target.fixnum_max().into()
            };
            let is_safe = interval(primitive, x.bounds(), y.bounds()).is_some_and(fits);
            if is_safe { [Type::NONE; 2] } else { [x, y] }
        }
        _ => [a, b],
    }
}
