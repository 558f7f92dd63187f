//! Writes the two ways to compute formulas: on words if the leaves pass their tests, and otherwise
//! as the program has it.

use super::code::Code;
use super::formula::{Formula, Need, Node, Sign, Step};
use crate::tree::{for_each_child_mut, take};
use vivace_frontend::hir::{
    Clause, Constant, Expr, ExprKind, Kinds, Lambda, Operation, Primitive, Statement, VariableId,
};

#[derive(Clone, Copy)]
struct Leaf {
    variable: VariableId,
    need: Need,
    carried: Option<Sign>,
}

#[derive(Default)]
pub struct Evaluation {
    /// Binds the leaves.
    statements: Vec<Statement>,
    leaves: Vec<Leaf>,
    /// Binds the steps that may overflow, once the leaves have passed.
    steps: Vec<Statement>,
    no_overflow: Vec<Expr>,
}

impl Evaluation {
    /// Gives the word for a formula, and leaves in `expr` a variable in place of each leaf.
    pub fn word(&mut self, formula: &Formula, expr: &mut Expr, code: &mut Code) -> Expr {
        match &formula.node {
            Node::Constant(bits) => code.word(*bits),
            &Node::Leaf { need, carried } => {
                let variable = code.bind(take(expr), &mut self.statements);
                *expr = code.read(variable);
                self.leaves.push(Leaf { variable, need, carried });
                let converted = code.apply(Primitive::IntegerToWord, [code.read(variable)]);
                match carried {
                    Some(_) => Expr::conditional(
                        code.is(Kinds::WORD, variable),
                        expr.clone(),
                        code.cold(converted),
                    ),
                    None => converted,
                }
            }
            Node::Step(step, parts) => {
                let ExprKind::Operation(_, operands) = &mut expr.kind else {
                    unreachable!("a formula has the shape of its expression")
                };
                let words = self.words(parts, operands, code);
                self.step(*step, words, code)
            }
        }
    }

    pub fn words(
        &mut self,
        parts: &[Formula; 2],
        operands: &mut [Expr],
        code: &mut Code,
    ) -> [Expr; 2] {
        let first_leaf = self.leaves.len();
        let first = self.word(&parts[0], &mut operands[0], code);
        if matches!(parts[0].node, Node::Step(..)) && has_effects(&parts[1], &operands[1]) {
            // If the first operand is going to fail, it must do so before those effects.
            let (passes, generic) =
                (self.tests(first_leaf, code), self.generic(&operands[0], code));
            let nothing = code.constant(Constant::Unspecified);
            let trial = Expr::conditional(passes, nothing, code.cold(generic));
            self.statements.push(Statement::Evaluate(trial));
        }
        [first, self.word(&parts[1], &mut operands[1], code)]
    }

    fn step(&mut self, step: Step, [a, b]: [Expr; 2], code: &mut Code) -> Expr {
        use Primitive::*;
        let mut with_constant = |primitive, word, bits| {
            let constant = code.word(bits);
            code.apply(primitive, [word, constant])
        };
        match step {
            Step::Plain(primitive) => code.apply(primitive, [a, b]),
            Step::Mask => code.apply(WordAnd, [a, b]),
            Step::LowBits { mask, .. } => with_constant(WordAnd, a, mask),
            Step::ShiftLeft(bits) => with_constant(WordShiftLeft, a, bits),
            Step::ShiftRight(bits, Sign::Unsigned) => with_constant(WordShiftRight, a, bits),
            Step::ShiftRight(bits, Sign::Signed) => {
                let biased = with_constant(WordXor, a, 1 << 63);
                let shifted = with_constant(WordShiftRight, biased, bits);
                with_constant(WordSubtract, shifted, 1 << (63 - bits))
            }
            Step::Shift => {
                let [word, count] = [a, b].map(|part| code.bind(part, &mut self.steps));
                let [word, count, zero] = [code.read(word), code.read(count), code.word(0)];
                let is_right = code.less([count.clone(), zero.clone()], Sign::Signed);
                let negated = code.apply(WordSubtract, [zero, count.clone()]);
                let right = code.apply(WordShiftRight, [word.clone(), negated]);
                Expr::conditional(is_right, right, code.apply(WordShiftLeft, [word, count]))
            }
            Step::Checked(primitive, sign) => self.checked(primitive, sign, [a, b], code),
        }
    }

    fn checked(
        &mut self,
        primitive: Primitive,
        sign: Sign,
        parts: [Expr; 2],
        code: &mut Code,
    ) -> Expr {
        let [a, b] = parts.map(|part| code.bind(part, &mut self.steps));
        let result =
            code.bind(code.apply(primitive, [code.read(a), code.read(b)]), &mut self.steps);
        // A difference overflows when adding back what was taken away does.
        let (addend, sum) = if primitive == Primitive::WordAdd { (a, result) } else { (result, a) };
        let overflows = match sign {
            Sign::Unsigned => code.less([code.read(sum), code.read(b)], sign),
            Sign::Signed => {
                let changes = [addend, b]
                    .map(|part| code.apply(Primitive::WordXor, [code.read(part), code.read(sum)]));
                let operands = [code.apply(Primitive::WordAnd, changes), code.word(0)];
                code.less(operands, sign)
            }
        };
        self.no_overflow.push(code.not(overflows));
        code.read(result)
    }

    fn tests(&self, first_leaf: usize, code: &mut Code) -> Expr {
        let test = |&Leaf { variable, need, carried }: &Leaf| {
            let meets = code.meets(variable, need);
            match carried {
                Some(_) => Expr::conditional(
                    code.is(Kinds::WORD, variable),
                    code.all([]),
                    code.cold(meets),
                ),
                None => meets,
            }
        };
        let tests: Vec<_> = self.leaves[first_leaf..].iter().map(test).collect();
        code.all(tests)
    }

    /// The program's own arithmetic, given the expression that [`Self::word`] has left.
    pub fn generic(&self, expr: &Expr, code: &mut Code) -> Expr {
        let mut generic = expr.clone();
        self.make_leaves_ordinary(&mut generic, code);
        generic
    }

    fn make_leaves_ordinary(&self, expr: &mut Expr, code: &mut Code) {
        let ExprKind::Variable(variable) = expr.kind else {
            return for_each_child_mut(expr, &mut |child| self.make_leaves_ordinary(child, code));
        };
        let leaf = self.leaves.iter().find(|leaf| leaf.variable == variable);
        if let Some(sign) = leaf.and_then(|leaf| leaf.carried) {
            *expr = code.ordinary(take(expr), sign);
        }
    }

    pub fn finish(mut self, on_words: Expr, generic: Expr, code: &mut Code) -> Expr {
        let (passes, mut generic, mut on_words) =
            (self.tests(0, code), code.cold(generic), on_words);
        if !self.no_overflow.is_empty() {
            let clauses = vec![Clause { required: Vec::new(), rest: None, body: generic }];
            let lambda = ExprKind::Lambda(Box::new(Lambda { name: None, clauses }));
            let join = code.variable();
            self.statements.push(Statement::Loops(vec![(join, Expr::new(lambda, code.origin))]));
            generic = Expr::call(join, Vec::new(), code.origin);
            on_words = Expr::conditional(code.all(self.no_overflow), on_words, generic.clone());
        }
        let choice = Expr::conditional(passes, code.block(self.steps, on_words), generic);
        code.block(self.statements, choice)
    }
}

/// Whether evaluating the leaves of a formula could be observed.
fn has_effects(formula: &Formula, expr: &Expr) -> bool {
    match (&formula.node, &expr.kind) {
        (Node::Step(_, parts), ExprKind::Operation(Operation::Primitive(_), operands)) => {
            parts.iter().zip(operands).any(|(part, operand)| has_effects(part, operand))
        }
        (_, kind) => !matches!(kind, ExprKind::Constant(_) | ExprKind::Variable(_)),
    }
}
