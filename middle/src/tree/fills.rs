//! Drops the fill of a vector whose every element is replaced before anything can read it.
//!
//! `(make-vector n)` and `(make-vector n 0)` are usually followed by a loop over all the indices.
//! Without the fill, the elements have only the type of what that loop stores: floats stay unboxed,
//! and rows need no check. The loop has to be the first code to mention the vector, within a few
//! statements of its binding, so the cost is linear.

use super::shake::{self, Census};
use super::{as_lambda, for_each_child, for_each_child_mut, for_each_in_statement};
use super::{for_each_in_statement_mut, walk};
use crate::budget;
use crate::context::Context;
use crate::remark::{Label, Outcome};
use cranelift_entity::{EntitySet, SecondaryMap};
use num_traits::ToPrimitive;
use vivace_frontend::hir::{
    Constant, Constants, Expr, ExprKind, Kinds, Operation, Primitive, Program, Statement,
    VariableId,
};

pub fn run(program: &mut Program, cx: &mut Context) {
    let mut finder = Finder {
        census: shake::run(program, cx.sources),
        constants: &program.tables.constants,
        values: SecondaryMap::new(),
        lengths: SecondaryMap::new(),
    };
    let mut blocks = vec![(program.statements.as_slice(), None)];
    for statement in &program.statements {
        for_each_in_statement(statement, &mut |expr| {
            walk(expr, &mut |expr| {
                if let ExprKind::Block(statements, result) = &expr.kind {
                    blocks.push((statements, Some(&**result)));
                }
            });
        });
    }
    blocks.iter().flat_map(|&(statements, _)| statements).for_each(|s| finder.note_binding(s));
    let mut refilled = EntitySet::new();
    for (statements, result) in blocks {
        for (index, statement) in statements.iter().enumerate() {
            if let Statement::Bind(vector, _) = *statement
                && finder.lengths[vector].is_some()
                && finder.fills_first(vector, &statements[index + 1..], result)
            {
                refilled.insert(vector);
            }
        }
    }
    if !refilled.is_empty() {
        drop_fills(&mut program.statements, &refilled, cx);
    }
}

fn drop_fills(statements: &mut [Statement], refilled: &EntitySet<VariableId>, cx: &mut Context) {
    for statement in statements {
        if let Statement::Bind(vector, Expr { kind, origin, .. }) = statement
            && let ExprKind::Operation(operation, operands) = kind
            && refilled.contains(*vector)
        {
            *operation = Operation::Primitive(Primitive::MakeBlankVector);
            operands.truncate(1);
            cx.remark(
                Label::Iref1,
                Outcome::Done,
                *origin,
                |_| "a loop replaces every element, so the fill adds nothing to their type",
            );
        }
        for_each_in_statement_mut(statement, &mut |expr| drop_fills_below(expr, refilled, cx));
    }
}

fn drop_fills_below(expr: &mut Expr, refilled: &EntitySet<VariableId>, cx: &mut Context) {
    if let ExprKind::Block(statements, result) = &mut expr.kind {
        drop_fills(statements, refilled, cx);
        return drop_fills_below(result, refilled, cx);
    }
    for_each_child_mut(expr, &mut |child| drop_fills_below(child, refilled, cx));
}

/// A value that never changes, plus a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Term(Base, i64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Zero,
    Variable(VariableId),
    LengthOf(VariableId),
}

impl Term {
    fn plus(self, offset: i64) -> Self {
        Self(self.0, self.1 + offset)
    }
}

struct Finder<'p> {
    census: Census,
    constants: &'p Constants,
    values: SecondaryMap<VariableId, Option<Term>>,
    /// Of each variable that is bound to a vector with a constant fill.
    lengths: SecondaryMap<VariableId, Option<Term>>,
}

impl Finder<'_> {
    fn note_binding(&mut self, statement: &Statement) {
        let Statement::Bind(variable, ref init) = *statement else { return };
        if self.census.usage[variable].is_assigned {
            return;
        }
        self.values[variable] = self.term(init);
        if let Some((Primitive::MakeVector, [length, fill])) = as_primitive(init)
            && (matches!(fill.kind, ExprKind::Constant(_))
                || matches!(as_primitive(fill), Some((Primitive::Filler, _))))
        {
            self.lengths[variable] = self.term(length).or(Some(Term(Base::LengthOf(variable), 0)));
        }
    }

    fn term(&self, expr: &Expr) -> Option<Term> {
        use Primitive::*;
        let offset = |expr| self.term(expr).filter(|term| term.0 == Base::Zero).map(|term| term.1);
        match (&expr.kind, as_primitive(expr)) {
            (&ExprKind::Constant(id), _) => match &self.constants[id] {
                Constant::Integer(n) => Some(Term(Base::Zero, n.to_i32()?.into())),
                _ => None,
            },
            (_, Some((Add | FxAdd, [a, b]))) => Some(self.term(a)?.plus(offset(b)?)),
            (_, Some((Subtract | FxSubtract, [a, b]))) => Some(self.term(a)?.plus(-offset(b)?)),
            (_, Some((VectorLength, [vector]))) => {
                let vector = self.fixed_variable(vector)?;
                self.lengths[vector].or(Some(Term(Base::LengthOf(vector), 0)))
            }
            _ => {
                let variable = self.fixed_variable(expr)?;
                self.values[variable].or(Some(Term(Base::Variable(variable), 0)))
            }
        }
    }

    fn fixed_variable(&self, expr: &Expr) -> Option<VariableId> {
        match expr.kind {
            ExprKind::Variable(variable) if !self.census.usage[variable].is_assigned => {
                Some(variable)
            }
            _ => None,
        }
    }

    /// Whether the first of this code to use the vector is a loop that stores all its elements.
    fn fills_first(
        &self,
        vector: VariableId,
        statements: &[Statement],
        result: Option<&Expr>,
    ) -> bool {
        let is_used_by = |statement: &Statement| statement_uses(statement, vector);
        let skipped = statements.iter().take(budget::FILL_DISTANCE).take_while(|s| !is_used_by(s));
        let first = match (&statements[skipped.count()..], result) {
            ([Statement::Loops(group)], Some(call)) => {
                return self.is_fill_loop(vector, group, call).is_some();
            }
            ([Statement::Evaluate(first) | Statement::Bind(_, first), ..], _) => first,
            ([], Some(first)) => first,
            _ => return false,
        };
        matches!(&first.kind, ExprKind::Block(statements, result) if self.fills_first(vector, statements, Some(result)))
    }

    fn is_fill_loop(
        &self,
        vector: VariableId,
        group: &[(VariableId, Expr)],
        call: &Expr,
    ) -> Option<()> {
        let [(name, lambda)] = group else { return None };
        let clause = &as_lambda(lambda).clauses[0];
        let ExprKind::If(parts) = &clause.body.kind else { return None };
        let starts = jump_arguments(call, *name).filter(|_| !uses(call, vector))?;
        let (goes_on_if, (index, nexts)) =
            [(true, &parts[1]), (false, &parts[2])].into_iter().find_map(|(outcome, branch)| {
                Some((outcome, self.iteration(vector, *name, branch)?))
            })?;
        let position = clause.required.iter().position(|&parameter| parameter == index)?;
        let Term(base, step) = self.term(&nexts[position])?;
        let (zero, length) = (Term(Base::Zero, 0), self.lengths[vector]?);
        let range = match step {
            1 => (zero, length),
            -1 => (length.plus(-1), zero.plus(-1)),
            _ => return None,
        };
        let stop = self.stop(&parts[0], goes_on_if, index, step)?;
        let has_one_jump_back = self.census.usage[*name].reads == 2;
        (has_one_jump_back
            && base == Base::Variable(index)
            && (self.term(&starts[position])?, stop) == range)
            .then_some(())
    }

    /// For code that always stores one element and then goes round again, and has no other use for
    /// the vector: the index, and the arguments of the jump.
    fn iteration<'e>(
        &self,
        vector: VariableId,
        name: VariableId,
        mut code: &'e Expr,
    ) -> Option<(VariableId, &'e [Expr])> {
        let mut index = None;
        while let ExprKind::Block(statements, result) = &code.kind {
            for statement in statements.iter().filter(|statement| statement_uses(statement, vector))
            {
                let Statement::Evaluate(store) = statement else { return None };
                index = Some(self.stored_index(store, vector)?);
            }
            code = result;
        }
        index.zip(jump_arguments(code, name)).filter(|_| !uses(code, vector))
    }

    fn stored_index(&self, store: &Expr, vector: VariableId) -> Option<VariableId> {
        let Some((Primitive::VectorSet, [into, index, value])) = as_primitive(store) else {
            return None;
        };
        self.fixed_variable(index)
            .filter(|_| self.fixed_variable(into) == Some(vector) && !uses(value, vector))
    }

    /// The first value of the index at which the test ends the loop.
    fn stop(&self, test: &Expr, goes_on_if: bool, index: VariableId, step: i64) -> Option<Term> {
        use Primitive::*;
        if let ExprKind::Operation(Operation::Is(Kinds::FALSE), operands) = &test.kind {
            return self.stop(&operands[0], !goes_on_if, index, step);
        }
        let (primitive, [a, b]) = as_primitive(test)? else { return None };
        let is_first = self.fixed_variable(a) == Some(index);
        let (count, limit) = if is_first { (a, b) } else { (b, a) };
        let limit = self.term(limit).filter(|_| self.fixed_variable(count) == Some(index))?;
        let (is_less, is_strict) = match primitive {
            NumberEqual | FxEqual => return (!goes_on_if).then_some(limit),
            Less | FxLess => (true, true),
            LessOrEqual | FxLessOrEqual => (true, false),
            Greater => (false, true),
            GreaterOrEqual => (false, false),
            _ => return None,
        };
        let goes_on_below = (is_less == is_first) == goes_on_if;
        let includes_limit = is_strict != goes_on_if;
        (goes_on_below == (step > 0)).then(|| limit.plus(if includes_limit { step } else { 0 }))
    }
}

fn as_primitive(expr: &Expr) -> Option<(Primitive, &[Expr])> {
    match &expr.kind {
        ExprKind::Operation(Operation::Primitive(primitive), operands) => {
            Some((*primitive, operands))
        }
        _ => None,
    }
}

fn jump_arguments(expr: &Expr, name: VariableId) -> Option<&[Expr]> {
    let ExprKind::Call(operator, arguments) = &expr.kind else { return None };
    matches!(operator.kind, ExprKind::Variable(callee) if callee == name).then_some(arguments)
}

/// Asking for its length is no use of a vector.
fn uses(expr: &Expr, vector: VariableId) -> bool {
    match (&expr.kind, as_primitive(expr)) {
        (&ExprKind::Variable(variable), _) => variable == vector,
        (_, Some((Primitive::VectorLength, [Expr { kind: ExprKind::Variable(_), .. }]))) => false,
        _ => {
            let mut is_used = false;
            for_each_child(expr, &mut |child| is_used = is_used || uses(child, vector));
            is_used
        }
    }
}

fn statement_uses(statement: &Statement, vector: VariableId) -> bool {
    let mut is_used = false;
    for_each_in_statement(statement, &mut |expr| is_used = is_used || uses(expr, vector));
    is_used
}
