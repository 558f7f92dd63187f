//! Does arithmetic modulo 2^64, as in hash functions and random number generators, on machine words.
//!
//! A *formula* is a tree of integer operations that words can compute. Its leaves are tested, and if
//! one is not a suitable integer the original operations run, so no value or error changes. A result
//! too large for a fixnum stays a word while it is in a *carrier*: a variable, result or record field
//! whose every reader is known. There it is a kind of its own, which flow analysis, `specialize` and
//! `represent` treat much as they do flonums. It becomes an integer where it leaves.
//!
//! Only 64-bit targets have words. A program with no wide mask pays for one traversal. Another pays
//! for a flow analysis, and a cost that is linear times the budget on a formula's depth.

mod carriers;
mod code;
mod evaluation;
mod formula;

use super::forward::Forwarder;
use super::{for_each_child_mut, shake, take, walk_all};
use crate::context::Context;
use crate::flow;
use crate::remark::{Label, Outcome};
use carriers::{Carriers, Place, place_read};
use code::Code;
use evaluation::Evaluation;
use formula::{Formula, Need, Node, Parser, Precision, Range, Sign};
use vivace_frontend::hir::{
    Constant, Expr, ExprKind, Kinds, Operation, Primitive, Program, RecordField, RecordId,
    RecordType, Statement, Tables,
};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    if cx.options.target.word_bits() < 64 || !has_wide_arithmetic(program) {
        return;
    }
    let (census, constants) = (shake::run(program, cx.sources), &program.tables.constants);
    let is_arithmetic = |expr: &Expr| formula::as_arithmetic(expr).is_some();
    let takes_operands = |expr: &Expr, is_truncated: bool| {
        formula::is_wide_truncation(expr, constants) || (is_truncated && is_arithmetic(expr))
    };
    let forwarder =
        Forwarder { census: &census, is_movable: &is_arithmetic, takes_operands: &takes_operands };
    forwarder.run(&mut program.statements, None);

    let (census, types) = flow::analyze(program, cx);
    let carriers = Carriers::choose(program, &census, types, cx.sources);
    let fields = vec![RecordField { accessor: "word".into(), modifier: Some("set-word!".into()) }];
    let word_box = program.tables.records.push(RecordType { name: "word".into(), fields });
    let mut rewriter = Rewriter { tables: &mut program.tables, carriers: &carriers, word_box, cx };
    program.statements.iter_mut().for_each(|statement| rewriter.statement(statement, None));
}

fn has_wide_arithmetic(program: &Program) -> bool {
    let mut is_found = false;
    let mut look = |expr: &Expr| {
        is_found |= formula::is_wide_truncation(expr, &program.tables.constants)
            || matches!(
                expr.kind,
                ExprKind::Operation(Operation::Primitive(Primitive::BytesRefWord), _)
            );
    };
    walk_all(&program.statements, &mut look);
    is_found
}

struct Rewriter<'a, 'cx> {
    tables: &'a mut Tables,
    carriers: &'a Carriers,
    word_box: RecordId,
    cx: &'a mut Context<'cx>,
}

impl Rewriter<'_, '_> {
    fn code(&mut self, origin: Origin) -> Code<'_> {
        Code { tables: self.tables, origin }
    }

    fn parser(&self) -> Parser<'_> {
        Parser::new(&self.tables.constants, self.carriers)
    }

    /// `accepted` is that of the enclosing block, whose value a loop yields.
    fn statement(&mut self, statement: &mut Statement, accepted: Option<Sign>) {
        match statement {
            Statement::Bind(variable, init) => self.initialize(Place::Variable(*variable), init),
            Statement::Evaluate(expr) | Statement::Define(_, expr) => self.rewrite(expr, None),
            Statement::Procedures(group) => {
                for (variable, lambda) in group {
                    let accepted = self.carriers.sign(Place::Result(*variable));
                    for_each_child_mut(lambda, &mut |body| self.rewrite(body, accepted));
                }
            }
            Statement::Loops(group) => {
                for (_, lambda) in group {
                    for_each_child_mut(lambda, &mut |body| self.rewrite(body, accepted));
                }
            }
        }
    }

    fn initialize(&mut self, place: Place, value: &mut Expr) {
        self.send(value, Some(place));
        if self.carriers.has_box(place) {
            let word_box = self.word_box;
            *value = self.code(value.origin).boxed(take(value), word_box);
        }
    }

    /// An integer that fits becomes a word as it enters a carrier, so that other values are rare there.
    fn send(&mut self, value: &mut Expr, place: Option<Place>) {
        let sign = place.and_then(|place| self.carriers.sign(place));
        let is_ordinary = !matches!(value.kind, ExprKind::Constant(_))
            && self.carriers.may_be_integer(value)
            && self.carriers.yield_of(value, &self.tables.constants).is_none();
        match sign.filter(|_| is_ordinary) {
            Some(sign) => {
                self.rewrite(value, None);
                *value = self.code(value.origin).word_if(take(value), Need::Fits(sign));
            }
            None => self.rewrite(value, sign),
        }
    }

    /// The result may be a word only if its receiver accepts one, and then has that sign.
    fn rewrite(&mut self, expr: &mut Expr, accepted: Option<Sign>) {
        let (origin, word_box, place) = (expr.origin, self.word_box, place_read(expr));
        match &mut expr.kind {
            ExprKind::Constant(_) => return self.constant(expr, accepted),
            ExprKind::If(parts) => {
                let wanted = [None, accepted, accepted];
                parts.iter_mut().zip(wanted).for_each(|(part, sign)| self.rewrite(part, sign));
            }
            ExprKind::Block(statements, result) => {
                statements.iter_mut().for_each(|statement| self.statement(statement, accepted));
                self.rewrite(result, accepted);
            }
            ExprKind::Call(operator, operands) => {
                self.rewrite(operator, None);
                for (index, operand) in operands.iter_mut().enumerate() {
                    let parameter = self.carriers.parameter(operator, index);
                    self.send(operand, parameter);
                }
            }
            ExprKind::Assign(..) => self.assignment(expr),
            ExprKind::Operation(..) => self.operation(expr, accepted),
            _ => for_each_child_mut(expr, &mut |child| self.rewrite(child, None)),
        }
        let Some((place, sign)) = place.and_then(|place| Some((place, self.carriers.sign(place)?)))
        else {
            return;
        };
        if self.carriers.has_box(place) {
            *expr = self.code(origin).unboxed(take(expr), word_box);
        }
        if accepted != Some(sign) {
            *expr = self.code(origin).ordinary(take(expr), sign);
        }
    }

    fn constant(&mut self, expr: &mut Expr, accepted: Option<Sign>) {
        let integer = self.parser().integer(expr).and_then(|n| i128::try_from(n).ok());
        if let Some((n, sign)) = integer.zip(accepted)
            && (Range { low: n, high: n }).fits(sign)
        {
            *expr = self.code(expr.origin).word(n as u64);
        }
    }

    fn assignment(&mut self, expr: &mut Expr) {
        let (origin, word_box) = (expr.origin, self.word_box);
        let ExprKind::Assign(variable, value) = &mut expr.kind else {
            unreachable!("it was matched")
        };
        let (variable, place) = (*variable, Place::Variable(*variable));
        self.send(value, Some(place));
        if self.carriers.has_box(place) {
            let store = |value| Expr::new(ExprKind::Assign(variable, Box::new(value)), origin);
            *expr = self.code(origin).with(take(value), |code, value| {
                code.update(code.read(variable), value, word_box, store)
            });
        }
    }

    fn field_assignment(&mut self, record: RecordId, field: u32, expr: &mut Expr) {
        let (origin, word_box, place) = (expr.origin, self.word_box, Place::Field(record, field));
        let operands = operands_of(expr);
        self.rewrite(&mut operands[0], None);
        self.send(&mut operands[1], Some(place));
        if !self.carriers.has_box(place) {
            return;
        }
        let (mut code, mut statements) = (self.code(origin), Vec::new());
        let [object, value] =
            [0, 1].map(|index| code.bind(take(&mut operands[index]), &mut statements));
        // Of any other object, it is the store that must complain.
        let is_record = code.apply(Operation::IsRecord(record), [code.read(object)]);
        let contents = code.apply(Operation::RecordRef(record, field), [code.read(object)]);
        let contents =
            Expr::conditional(is_record, contents, code.constant(Constant::Boolean(false)));
        let set = Operation::RecordSet(record, field);
        let store =
            |value| Expr::operation(set, vec![Expr::variable(object, origin), value], origin);
        let update = code.update(contents, value, word_box, store);
        *expr = code.block(statements, update);
    }

    fn operation(&mut self, expr: &mut Expr, accepted: Option<Sign>) {
        use Primitive::{SignedWordToInteger, UnsignedWordToInteger};
        if self.cx.sources.policy(expr.origin).allows(Switch::Optimize) {
            let origin = expr.origin;
            if self.arithmetic(expr, accepted).or_else(|| self.consumer(expr)).is_some() {
                let text = "the arithmetic is done on 64-bit machine words";
                return self.cx.remark(Label::Ityp2, Outcome::Done, origin, |_| text);
            }
        }
        let ExprKind::Operation(operation, operands) = &mut expr.kind else {
            unreachable!("it was matched")
        };
        match (*operation, accepted) {
            (Operation::Primitive(UnsignedWordToInteger), Some(Sign::Unsigned))
            | (Operation::Primitive(SignedWordToInteger), Some(Sign::Signed)) => {
                self.rewrite(&mut operands[0], None);
                *expr = take(&mut operands[0]);
            }
            (Operation::MakeRecord(record), _) => {
                for (field, operand) in (0..).zip(operands) {
                    self.initialize(Place::Field(record, field), operand);
                }
            }
            (Operation::RecordSet(record, field), _) => self.field_assignment(record, field, expr),
            (Operation::Is(kinds), _)
                if (kinds.contains(Kinds::INTEGER) || !kinds.intersects(Kinds::INTEGER))
                    && let Some(sign) =
                        self.carriers.yield_of(&operands[0], &self.tables.constants) =>
            {
                self.rewrite(&mut operands[0], Some(sign));
                if kinds.contains(Kinds::INTEGER) {
                    *operation = Operation::Is(kinds | Kinds::WORD);
                }
            }
            _ => operands.iter_mut().for_each(|operand| self.rewrite(operand, None)),
        }
    }

    fn rewrite_leaves(&mut self, formula: &Formula, expr: &mut Expr) {
        match &formula.node {
            Node::Constant(_) => {}
            Node::Leaf { carried, .. } => self.rewrite(expr, *carried),
            Node::Step(_, parts) => {
                let pairs = parts.iter().zip(operands_of(expr));
                pairs.for_each(|(part, operand)| self.rewrite_leaves(part, operand));
            }
        }
    }

    /// Rewrites an operation whose value is that of a formula.
    fn arithmetic(&mut self, expr: &mut Expr, accepted: Option<Sign>) -> Option<()> {
        let formula = self.parser().operation(expr)?;
        self.rewrite_leaves(&formula, expr);
        let (mut code, mut evaluation) = (self.code(expr.origin), Evaluation::default());
        let word = evaluation.word(&formula, expr, &mut code);
        let generic = evaluation.generic(expr, &mut code);
        let (on_words, generic) = match formula.wide_sign() {
            Some(sign) if accepted == Some(sign) => {
                let need =
                    if formula.is_truncation() { Need::AnyInteger } else { Need::Fits(sign) };
                (word, code.word_if(generic, need))
            }
            Some(sign) => (code.integer_of(word, sign), generic),
            None => {
                let mut fixnum = code.apply(Primitive::WordToFixnum, [word]);
                if let Some(range) = formula.range.filter(|range| range.low >= 0) {
                    // This changes nothing, but tells `specialize` the range.
                    let mask = code.integer(range.mask());
                    fixnum = code.apply(Primitive::FxAnd, [fixnum, mask]);
                }
                (fixnum, generic)
            }
        };
        *expr = evaluation.finish(on_words, generic, &mut code);
        Some(())
    }

    /// Rewrites an operation that can take the word of a formula in place of its integer.
    fn consumer(&mut self, expr: &mut Expr) -> Option<()> {
        use Primitive::*;
        let ExprKind::Operation(Operation::Primitive(primitive), operands) = &expr.kind else {
            return None;
        };
        let is_flonum = |operand: &Expr| matches!(operand.kind, ExprKind::Constant(id) if self.tables.constants[id].kinds() == Kinds::FLONUM);
        let primitive = *primitive;
        let (index, precision) = match (primitive, operands.as_slice()) {
            (NumberEqual | Eqv | Less | LessOrEqual | Greater | GreaterOrEqual, _) => {
                return self.comparison(primitive, expr);
            }
            (IntegerToWord, _) => (0, Precision::LowBits),
            (Inexact, _) => (0, Precision::Exact),
            (Multiply | Divide, [_, b]) if is_flonum(b) => (0, Precision::Exact),
            (Multiply, [a, _]) if is_flonum(a) => (1, Precision::Exact),
            _ => return None,
        };
        let formula = self.parser().operand(&operands[index], precision);
        let is_taken = primitive == IntegerToWord || formula.wide_sign() == Some(Sign::Unsigned);
        (formula.is_worthwhile && is_taken).then_some(())?;

        let (origin, mut evaluation) = (expr.origin, Evaluation::default());
        let operand = &mut operands_of(expr)[index];
        self.rewrite_leaves(&formula, operand);
        let mut code = self.code(origin);
        let mut on_words = evaluation.word(&formula, operand, &mut code);
        if primitive != IntegerToWord {
            let flonum = code.apply(WordToFlonum, [on_words]);
            on_words = expr.clone();
            operands_of(&mut on_words)[index] = flonum;
        }
        let generic = evaluation.generic(expr, &mut code);
        *expr = evaluation.finish(on_words, generic, &mut code);
        Some(())
    }

    fn comparison(&mut self, primitive: Primitive, expr: &mut Expr) -> Option<()> {
        use Primitive::*;
        let (origin, operands) = (expr.origin, operands_of(expr));
        operands.iter().all(|operand| self.carriers.may_be_integer(operand)).then_some(())?;
        let (parts, sign) = [Sign::Unsigned, Sign::Signed].into_iter().find_map(|sign| {
            let parser = self.parser().with_sign(sign);
            let parts = [0, 1].map(|index| parser.operand(&operands[index], Precision::Exact));
            let is_wide = |part: &Formula| part.is_worthwhile && part.wide_sign() == Some(sign);
            let fits = |part: &Formula| part.range.is_some_and(|range| range.fits(sign));
            (parts.iter().any(is_wide) && parts.iter().all(fits)).then_some((parts, sign))
        })?;
        parts
            .iter()
            .zip(&mut *operands)
            .for_each(|(part, operand)| self.rewrite_leaves(part, operand));
        let (mut code, mut evaluation) = (self.code(origin), Evaluation::default());
        let [a, b] = evaluation.words(&parts, operands, &mut code);
        let [first, second] = [0, 1].map(|index| parts[index].range.expect("both fit"));
        let mut less = |operands, lesser: Range, greater: Range| match lesser.low < greater.high {
            true => code.less(operands, sign),
            false => code.constant(Constant::Boolean(false)),
        };
        let test = match primitive {
            Less | GreaterOrEqual => less([a, b], first, second),
            Greater | LessOrEqual => less([b, a], second, first),
            _ => code.apply(WordEqual, [a, b]),
        };
        let is_negated = matches!(primitive, GreaterOrEqual | LessOrEqual);
        let on_words = if is_negated { code.not(test) } else { test };
        let generic = evaluation.generic(expr, &mut code);
        *expr = evaluation.finish(on_words, generic, &mut code);
        Some(())
    }
}

fn operands_of(expr: &mut Expr) -> &mut [Expr] {
    match &mut expr.kind {
        ExprKind::Operation(_, operands) => operands,
        _ => unreachable!("only an operation has operands"),
    }
}
