//! The pieces of HIR that test for words, convert them and keep them in boxes.

use super::formula::{Need, Range, Sign};
use crate::tree::COLD;
use num_bigint::BigInt;
use vivace_frontend::hir::{
    Constant, Expr, ExprKind, Kinds, Operation, Primitive, RecordId, Statement, Tables, Variable,
    VariableId,
};
use vivace_frontend::source::Origin;

/// Writes code at one origin.
pub struct Code<'t> {
    pub tables: &'t mut Tables,
    pub origin: Origin,
}

impl Code<'_> {
    pub fn apply<const N: usize>(
        &self,
        operation: impl Into<Operation>,
        operands: [Expr; N],
    ) -> Expr {
        Expr::operation(operation, operands.into(), self.origin)
    }

    pub fn read(&self, variable: VariableId) -> Expr {
        Expr::variable(variable, self.origin)
    }

    pub fn constant(&mut self, constant: Constant) -> Expr {
        Expr::new(ExprKind::Constant(self.tables.constants.add(constant)), self.origin)
    }

    pub fn integer(&mut self, n: impl Into<BigInt>) -> Expr {
        self.constant(Constant::Integer(n.into()))
    }

    pub fn word(&mut self, bits: u64) -> Expr {
        let halves = [self.integer(bits >> 32), self.integer(bits as u32)];
        self.apply(Primitive::MakeWord, halves)
    }

    pub fn variable(&mut self) -> VariableId {
        self.tables.variables.push(Variable { name: "operand".into(), origin: self.origin })
    }

    pub fn bind(&mut self, value: Expr, statements: &mut Vec<Statement>) -> VariableId {
        let variable = self.variable();
        statements.push(Statement::Bind(variable, value));
        variable
    }

    pub fn block(&self, statements: Vec<Statement>, result: Expr) -> Expr {
        Expr::new(ExprKind::Block(statements, Box::new(result)), self.origin)
    }

    /// Binds a variable to the value, for the code that `body` writes.
    pub fn with(&mut self, value: Expr, body: impl FnOnce(&mut Self, VariableId) -> Expr) -> Expr {
        let mut statements = Vec::new();
        let variable = self.bind(value, &mut statements);
        let result = body(self, variable);
        self.block(statements, result)
    }

    pub fn cold(&self, expr: Expr) -> Expr {
        self.block(vec![Statement::Evaluate(self.apply(COLD, []))], expr)
    }

    pub fn is(&self, kinds: Kinds, variable: VariableId) -> Expr {
        self.apply(Operation::Is(kinds), [self.read(variable)])
    }

    pub fn not(&self, test: Expr) -> Expr {
        self.apply(Operation::Is(Kinds::FALSE), [test])
    }

    pub fn all(
        &mut self,
        tests: impl IntoIterator<Item = Expr, IntoIter: DoubleEndedIterator>,
    ) -> Expr {
        let [yes, no] = [true, false].map(|truth| self.constant(Constant::Boolean(truth)));
        let both = |later, test| Expr::conditional(test, later, no.clone());
        tests.into_iter().rev().reduce(both).unwrap_or(yes)
    }

    /// Whether the value of a variable, which is not a word, meets a need.
    pub fn meets(&mut self, variable: VariableId, need: Need) -> Expr {
        let value = self.read(variable);
        let mut between = |primitive, low: i128, high: i128| {
            let [low, high] = [low, high].map(|bound| self.integer(bound));
            let tests = [[low, value.clone()], [value.clone(), high]];
            let tests = tests.map(|operands| self.apply(primitive, operands));
            self.all(tests)
        };
        let (small, large) = match need {
            Need::AnyInteger => (self.all([]), Some(self.all([]))),
            Need::Fits(Sign::Signed) => {
                let Range { low, high } = Range::of(Sign::Signed);
                let large = between(Primitive::LessOrEqual, low, high);
                (self.all([]), Some(large))
            }
            Need::Fits(Sign::Unsigned) => {
                let [zero, one] = [0, 1].map(|n| self.integer(n));
                let length = self.apply(Primitive::BignumLength, [value.clone()]);
                let is_short = self.apply(Primitive::FxEqual, [length, one]);
                let is_positive =
                    self.not(self.apply(Primitive::BignumIsNegative, [value.clone()]));
                let small = self.apply(Primitive::FxLessOrEqual, [zero, value]);
                (small, Some(self.all([is_short, is_positive])))
            }
            Need::Divisor => {
                let zero = self.integer(0);
                (self.apply(Primitive::FxLess, [zero, value]), None)
            }
            Need::ShiftCount => (between(Primitive::FxLessOrEqual, -63, 63), None),
        };
        let large = match large {
            Some(large) => self.all([self.is(Kinds::BIGNUM, variable), large]),
            None => self.constant(Constant::Boolean(false)),
        };
        Expr::conditional(self.is(Kinds::FIXNUM, variable), small, large)
    }

    pub fn integer_of(&self, word: Expr, sign: Sign) -> Expr {
        match sign {
            Sign::Unsigned => self.apply(Primitive::UnsignedWordToInteger, [word]),
            Sign::Signed => self.apply(Primitive::SignedWordToInteger, [word]),
        }
    }

    /// The ordinary value that a carrier's value stands for.
    pub fn ordinary(&mut self, carried: Expr, sign: Sign) -> Expr {
        self.with(carried, |code, value| {
            let integer = code.integer_of(code.read(value), sign);
            Expr::conditional(code.is(Kinds::WORD, value), integer, code.read(value))
        })
    }

    /// The word for a value that meets a need, and any other value as it is.
    pub fn word_if(&mut self, value: Expr, need: Need) -> Expr {
        self.with(value, |code, value| {
            let word = code.apply(Primitive::IntegerToWord, [code.read(value)]);
            Expr::conditional(code.meets(value, need), word, code.cold(code.read(value)))
        })
    }

    pub fn less(&mut self, operands: [Expr; 2], sign: Sign) -> Expr {
        let operands = operands.map(|word| self.biased(word, sign));
        self.apply(Primitive::WordLess, operands)
    }

    /// Maps the words of either sign, in order, onto the unsigned ones.
    pub fn biased(&mut self, word: Expr, sign: Sign) -> Expr {
        if sign == Sign::Unsigned {
            return word;
        }
        let sign_bit = self.word(1 << 63);
        self.apply(Primitive::WordXor, [word, sign_bit])
    }

    // A box is a record whose one field holds the bits as a flonum, which is stored bare.

    pub fn boxed(&mut self, carried: Expr, word_box: RecordId) -> Expr {
        self.with(carried, |code, value| {
            let bits = code.apply(Primitive::WordAsFlonum, [code.read(value)]);
            let boxed = code.apply(Operation::MakeRecord(word_box), [bits]);
            Expr::conditional(code.is(Kinds::WORD, value), boxed, code.read(value))
        })
    }

    pub fn unboxed(&mut self, contents: Expr, word_box: RecordId) -> Expr {
        self.with(contents, |code, value| {
            let is_box = code.apply(Operation::IsRecord(word_box), [code.read(value)]);
            let bits = code.apply(Operation::RecordRef(word_box, 0), [code.read(value)]);
            Expr::conditional(is_box, code.apply(Primitive::FlonumAsWord, [bits]), code.read(value))
        })
    }

    /// Stores a word in the box that a place holds. Failing either, it leaves the job to `store`.
    pub fn update(
        &mut self,
        contents: Expr,
        value: VariableId,
        word_box: RecordId,
        store: impl FnOnce(Expr) -> Expr,
    ) -> Expr {
        self.with(contents, |code, old| {
            let is_box = code.apply(Operation::IsRecord(word_box), [code.read(old)]);
            let can_reuse = code.all([code.is(Kinds::WORD, value), is_box]);
            let bits = code.apply(Primitive::WordAsFlonum, [code.read(value)]);
            let reuse = code.apply(Operation::RecordSet(word_box, 0), [code.read(old), bits]);
            Expr::conditional(can_reuse, reuse, store(code.boxed(code.read(value), word_box)))
        })
    }
}
