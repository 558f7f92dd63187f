//! Finds the integer arithmetic that can be done on machine words.
//!
//! The low 64 bits of a sum, a product or a bitwise operation follow from those of its operands, so
//! beneath a mask they are all that is needed. Other operations need their operands exactly, which
//! intervals must show to fit in a word. Whatever else is met is a leaf, tested at run time.

use super::carriers::Carriers;
use crate::budget;
use num_bigint::BigInt;
use vivace_frontend::hir::{Constant, Constants, Expr, ExprKind, Operation, Primitive};

/// A product under a narrower mask seldom leaves the fixnums.
const NARROWEST_MASK: i128 = (1 << 30) - 1;
const LARGEST_FIXNUM: i128 = (1 << 60) - 1;

/// How the bits of a word are read as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Unsigned,
    Signed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub fn of(sign: Sign) -> Self {
        match sign {
            Sign::Unsigned => Self { low: 0, high: u64::MAX.into() },
            Sign::Signed => Self { low: i64::MIN.into(), high: i64::MAX.into() },
        }
    }

    fn up_to(high: i128) -> Self {
        Self { low: 0, high }
    }

    pub fn fits(self, sign: Sign) -> bool {
        Self::of(sign).low <= self.low && self.high <= Self::of(sign).high
    }

    pub fn is_within_fixnums(self) -> bool {
        -LARGEST_FIXNUM <= self.low && self.high <= LARGEST_FIXNUM
    }

    /// The least mask that keeps every bit of a range that is not negative.
    pub fn mask(self) -> i128 {
        ((self.high as u128 + 1).next_power_of_two() - 1) as i128
    }
}

/// What must be true of a leaf for the word arithmetic to give the right result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    AnyInteger,
    Fits(Sign),
    /// A positive fixnum.
    Divisor,
    /// A fixnum from -63 to 63.
    ShiftCount,
}

/// It has the shape of its expression: the parts of a step are the two operands.
pub struct Formula {
    pub node: Node,
    /// Where the value lies, if the word gives it exactly.
    pub range: Option<Range>,
    /// Whether fixnum arithmetic would make bignums for it.
    pub is_worthwhile: bool,
}

pub enum Node {
    Constant(u64),
    Leaf { need: Need, carried: Option<Sign> },
    Step(Step, Box<[Formula; 2]>),
}

#[derive(Clone, Copy)]
pub enum Step {
    Plain(Primitive),
    /// An addition or a subtraction that leaves for generic arithmetic if it overflows.
    Checked(Primitive, Sign),
    /// A bitwise conjunction with a constant that is not negative.
    Mask,
    /// The remainder by a power of two.
    LowBits {
        mask: u64,
        is_floored: bool,
    },
    ShiftLeft(u64),
    ShiftRight(u64, Sign),
    /// By a count of either sign.
    Shift,
}

impl Formula {
    /// The sign of a result that is too large to be a fixnum.
    pub fn wide_sign(&self) -> Option<Sign> {
        let range = self.range.filter(|range| !range.is_within_fixnums())?;
        Some(if range.low < 0 { Sign::Signed } else { Sign::Unsigned })
    }

    /// Whether every integer that the operation can give is in its range, whatever the leaves are.
    pub fn is_truncation(&self) -> bool {
        matches!(self.node, Node::Step(Step::Mask | Step::LowBits { is_floored: true, .. }, _))
    }

    fn carries(&self, sign: Sign) -> bool {
        match &self.node {
            Node::Constant(_) => false,
            Node::Leaf { carried, .. } => *carried == Some(sign),
            Node::Step(_, parts) => parts.iter().any(|part| part.carries(sign)),
        }
    }

    fn multiplies(&self) -> bool {
        let Node::Step(step, parts) = &self.node else { return false };
        matches!(step, Step::Plain(Primitive::WordMultiply) | Step::ShiftLeft(_) | Step::Shift)
            || parts.iter().any(Self::multiplies)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    LowBits,
    /// The low bits of a value that cannot be negative.
    LowBitsOfNatural,
}

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    constants: &'a Constants,
    carriers: &'a Carriers,
    /// What is assumed of a leaf that is needed exactly, and is not known to be a word.
    sign: Sign,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(constants: &'a Constants, carriers: &'a Carriers) -> Self {
        Self { constants, carriers, sign: Sign::Unsigned, depth: 0 }
    }

    /// The formula for an operation whose value is better computed as a word.
    pub fn operation(self, expr: &Expr) -> Option<Formula> {
        let unsigned = self.step(expr, Precision::Exact);
        if unsigned.as_ref().is_some_and(|formula| !formula.carries(Sign::Signed)) {
            return unsigned.filter(|formula| formula.is_worthwhile);
        }
        let signed = self.with_sign(Sign::Signed).step(expr, Precision::Exact);
        signed.filter(|formula| formula.carries(Sign::Signed)).or(unsigned)
    }

    pub fn with_sign(self, sign: Sign) -> Self {
        Self { sign, ..self }
    }

    pub fn operand(self, expr: &Expr, precision: Precision) -> Formula {
        if let Some(n) = self.integer(expr) {
            let range = i128::try_from(n).ok().map(|n| Range { low: n, high: n });
            let bits = u64::try_from(n & BigInt::from(u64::MAX)).expect("it has been masked");
            if precision == Precision::LowBits
                || range.is_some_and(|range| self.admits(range, precision))
            {
                return Formula { node: Node::Constant(bits), range, is_worthwhile: false };
            }
        }
        let inner = Self { depth: self.depth + 1, ..self };
        inner.step(expr, precision).unwrap_or_else(|| self.leaf(expr, precision))
    }

    fn admits(self, range: Range, precision: Precision) -> bool {
        range.fits(Sign::Unsigned) || (precision == Precision::Exact && range.fits(Sign::Signed))
    }

    fn leaf(self, expr: &Expr, precision: Precision) -> Formula {
        let is_step = as_arithmetic(expr).is_some();
        let carried = if is_step { None } else { self.carriers.yield_of(expr, self.constants) };
        let sign = match precision {
            Precision::LowBits => None,
            Precision::LowBitsOfNatural => Some(Sign::Unsigned),
            Precision::Exact => Some(carried.unwrap_or(self.sign)),
        };
        let carried = carried.filter(|&carried| sign.is_none_or(|sign| sign == carried));
        let node = Node::Leaf { need: sign.map_or(Need::AnyInteger, Need::Fits), carried };
        Formula { node, range: sign.map(Range::of), is_worthwhile: carried.is_some() }
    }

    fn step(self, expr: &Expr, precision: Precision) -> Option<Formula> {
        let (primitive, a, b) =
            as_arithmetic(expr).filter(|_| self.depth < budget::FORMULA_DEPTH)?;
        [a, b].iter().all(|operand| self.carriers.may_be_integer(operand)).then_some(())?;
        let constant = |expr| self.integer(expr).and_then(|n| i128::try_from(n).ok());
        let is_mask =
            |expr| constant(expr).is_some_and(|n| Range::up_to(n).fits(Sign::Unsigned) && n >= 0);
        let formula = match primitive {
            Primitive::BitwiseAnd if is_mask(a) || is_mask(b) => {
                let mask = constant(if is_mask(a) { a } else { b })?;
                let parts = [a, b].map(|part| self.operand(part, Precision::LowBits));
                truncation(Step::Mask, parts, mask)
            }
            Primitive::Modulo | Primitive::Remainder if let Some(mask) = self.mask_below(b) => {
                let is_floored = primitive == Primitive::Modulo;
                let wanted =
                    if is_floored { Precision::LowBits } else { Precision::LowBitsOfNatural };
                let parts = [self.operand(a, wanted), self.operand(b, Precision::LowBits)];
                truncation(Step::LowBits { mask, is_floored }, parts, mask.into())
            }
            Primitive::Modulo | Primitive::Remainder | Primitive::Quotient => {
                self.division(primitive, a, b)?
            }
            Primitive::Shift => self.shift(a, b, precision)?,
            Primitive::Subtract if precision == Precision::LowBitsOfNatural => return None,
            _ => self.ring_step(
                primitive,
                [a, b].map(|part| self.operand(part, precision)),
                precision,
            ),
        };
        let is_precise = match precision {
            Precision::LowBits => true,
            Precision::LowBitsOfNatural => formula.range.is_none_or(|range| range.low >= 0),
            Precision::Exact => formula.range.is_some_and(|range| self.admits(range, precision)),
        };
        is_precise.then_some(formula)
    }

    fn ring_step(self, primitive: Primitive, parts: [Formula; 2], precision: Precision) -> Formula {
        let on_words = match primitive {
            Primitive::Add => Primitive::WordAdd,
            Primitive::Subtract => Primitive::WordSubtract,
            Primitive::Multiply => Primitive::WordMultiply,
            Primitive::BitwiseAnd => Primitive::WordAnd,
            Primitive::BitwiseOr => Primitive::WordOr,
            _ => Primitive::WordXor,
        };
        let ranges = parts[0].range.zip(parts[1].range).filter(|_| precision == Precision::Exact);
        let range = ranges.and_then(|(a, b)| interval(primitive, a, b));
        let wide_sign = parts.iter().filter(|part| part.is_worthwhile).find_map(Formula::wide_sign);
        match (primitive, ranges, wide_sign) {
            (Primitive::Add | Primitive::Subtract, Some((a, b)), Some(sign))
                if a.fits(sign) && b.fits(sign) && !range.is_some_and(|range| range.fits(sign)) =>
            {
                joined(Step::Checked(on_words, sign), parts, Some(Range::of(sign)))
            }
            _ => joined(Step::Plain(on_words), parts, range),
        }
    }

    fn division(self, primitive: Primitive, a: &Expr, b: &Expr) -> Option<Formula> {
        let dividend = self.with_sign(Sign::Unsigned).operand(a, Precision::Exact);
        let divisor = match self.operand(b, Precision::Exact) {
            constant @ Formula { node: Node::Constant(_), .. } => constant,
            _ => plain_leaf(Need::Divisor, Range { low: 1, high: LARGEST_FIXNUM }),
        };
        let (n, d) = (dividend.range.filter(|n| n.low >= 0)?, divisor.range.filter(|d| d.low > 0)?);
        let (on_words, high) = match primitive {
            Primitive::Quotient => (Primitive::WordQuotient, n.high / d.low),
            _ => (Primitive::WordRemainder, d.high - 1),
        };
        Some(joined(Step::Plain(on_words), [dividend, divisor], Some(Range::up_to(high))))
    }

    fn shift(self, a: &Expr, b: &Expr, precision: Precision) -> Option<Formula> {
        let Some(count) = self.integer(b) else {
            let shifted = self.with_sign(Sign::Unsigned).operand(a, Precision::Exact);
            shifted.range.filter(|range| range.low >= 0)?;
            let count = plain_leaf(Need::ShiftCount, Range { low: -63, high: 63 });
            return Some(joined(Step::Shift, [shifted, count], None));
        };
        let count = i64::try_from(count).ok().filter(|count| (-63..=63).contains(count))?;
        let (bits, second) = (count.unsigned_abs(), self.operand(b, Precision::LowBits));
        if count >= 0 {
            let shifted = self.operand(a, precision);
            let factor = Range { low: 1 << bits, high: 1 << bits };
            let known = shifted.range.filter(|_| precision == Precision::Exact);
            let range = known.and_then(|range| interval(Primitive::Multiply, range, factor));
            return Some(joined(Step::ShiftLeft(bits), [shifted, second], range));
        }
        let shifted = self.operand(a, Precision::Exact);
        let Range { low, high } = shifted.range?;
        let sign = if low < 0 { Sign::Signed } else { Sign::Unsigned };
        let range = Range { low: low >> bits, high: high >> bits };
        Some(joined(Step::ShiftRight(bits, sign), [shifted, second], Some(range)))
    }

    /// One less than a constant that is a power of two, up to 2^64.
    fn mask_below(self, expr: &Expr) -> Option<u64> {
        let modulus = u128::try_from(self.integer(expr)?).ok().filter(|n| n.is_power_of_two())?;
        u64::try_from(modulus - 1).ok()
    }

    pub fn integer(self, expr: &Expr) -> Option<&'a BigInt> {
        match expr.kind {
            ExprKind::Constant(id) if let Constant::Integer(n) = &self.constants[id] => Some(n),
            _ => None,
        }
    }
}

pub fn as_arithmetic(expr: &Expr) -> Option<(Primitive, &Expr, &Expr)> {
    use Primitive::*;
    match &expr.kind {
        ExprKind::Operation(
            Operation::Primitive(
                primitive @ (Add | Subtract | Multiply | Quotient | Remainder | Modulo | BitwiseAnd
                | BitwiseOr | BitwiseXor | Shift),
            ),
            operands,
        ) => Some((*primitive, &operands[0], &operands[1])),
        _ => None,
    }
}

/// Whether it keeps the low bits of a value, and so many that the value may not be a fixnum.
pub fn is_wide_truncation(expr: &Expr, constants: &Constants) -> bool {
    let is_wide = |operand: &Expr| {
        matches!(operand.kind, ExprKind::Constant(id)
            if matches!(&constants[id], Constant::Integer(n) if *n >= NARROWEST_MASK.into()))
    };
    match as_arithmetic(expr) {
        Some((Primitive::BitwiseAnd, a, b)) => is_wide(a) || is_wide(b),
        Some((Primitive::Modulo | Primitive::Remainder, _, b)) => is_wide(b),
        _ => false,
    }
}

fn plain_leaf(need: Need, range: Range) -> Formula {
    Formula { node: Node::Leaf { need, carried: None }, range: Some(range), is_worthwhile: false }
}

fn joined(step: Step, parts: [Formula; 2], range: Option<Range>) -> Formula {
    let is_worthwhile = parts.iter().any(|part| part.is_worthwhile);
    Formula { node: Node::Step(step, Box::new(parts)), range, is_worthwhile }
}

fn truncation(step: Step, parts: [Formula; 2], mask: i128) -> Formula {
    let mut formula = joined(step, parts, Some(Range::up_to(mask)));
    formula.is_worthwhile |=
        mask > LARGEST_FIXNUM || (mask >= NARROWEST_MASK && formula.multiplies());
    formula
}

fn interval(primitive: Primitive, a: Range, b: Range) -> Option<Range> {
    let is_natural = a.low >= 0 && b.low >= 0;
    match primitive {
        Primitive::Add => Some(Range { low: a.low + b.low, high: a.high + b.high }),
        Primitive::Subtract => Some(Range { low: a.low - b.high, high: a.high - b.low }),
        Primitive::Multiply => {
            let [w, x, y, z] = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
                .map(|(a, b)| a.checked_mul(b));
            let corners = [w?, x?, y?, z?];
            Some(Range { low: corners.into_iter().min()?, high: corners.into_iter().max()? })
        }
        Primitive::BitwiseAnd if is_natural => Some(Range::up_to(a.high.min(b.high))),
        _ if is_natural => Some(Range::up_to(a.mask().max(b.mask()))),
        _ => (a.fits(Sign::Signed) && b.fits(Sign::Signed)).then_some(Range::of(Sign::Signed)),
    }
}
