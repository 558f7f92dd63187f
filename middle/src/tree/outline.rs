//! Cuts very long procedures into pieces, as the cost of many later passes, and of LLVM's, grows
//! faster than a procedure does.
//!
//! Length is the work on the longest path, so a wide `case` stays whole. A piece is an expression,
//! or the rest of a block, that jumps to nothing outside itself. It becomes a procedure that is
//! called on the spot, and a tail call in it stays one. The top level runs once, so there only
//! loops are worth optimizing, and each becomes a piece. Linear in the program.

use super::{
    NEVER_INLINE, RUNS_ONCE, assigned_variables, for_each_child_mut, for_each_in_statement_mut,
    take,
};
use crate::budget;
use crate::context::Context;
use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexMap;
use vivace_frontend::hir::{
    Clause, Effect, Expr, ExprKind, Lambda, Operation, Primitive, Program, Statement, Tables,
    Variable, VariableId,
};

pub fn run(program: &mut Program, _: &mut Context) {
    let assigned = assigned_variables(&program.statements);
    let mut cutter = Cutter {
        tables: &mut program.tables,
        mode: Mode::Measure,
        targets: SecondaryMap::new(),
        target_count: 0,
        top_level_data: EntitySet::new(),
    };
    for statement in &program.statements {
        if let Statement::Bind(variable, _) = *statement
            && !assigned.contains(variable)
        {
            cutter.top_level_data.insert(variable);
        }
    }
    let mut visit_all = |cutter: &mut Cutter| {
        let extents = program.statements.iter_mut().map(|statement| cutter.statement(statement));
        extents.fold(Extent::NONE, Extent::then)
    };
    if visit_all(&mut cutter).length > budget::LONG_PROCEDURE {
        cutter.mode = Mode::CutTopLevel;
        visit_all(&mut cutter);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The first visit, which also deals with the procedures inside.
    Measure,
    Cut,
    CutTopLevel,
}

#[derive(Clone, Copy)]
struct Extent {
    length: usize,
    /// The number of the outermost loop or label that it jumps to.
    outermost_target: usize,
}

impl Extent {
    const NONE: Self = Self { length: 0, outermost_target: usize::MAX };

    fn then(self, next: Self) -> Self {
        Self { length: self.length + next.length, ..self.or(next) }
    }

    fn or(self, other: Self) -> Self {
        Self {
            length: self.length.max(other.length),
            outermost_target: self.outermost_target.min(other.outermost_target),
        }
    }
}

struct Cutter<'t> {
    tables: &'t mut Tables,
    mode: Mode,
    /// Loops and labels, numbered as they are met.
    targets: SecondaryMap<VariableId, Option<usize>>,
    target_count: usize,
    /// The top-level variables that keep one value.
    top_level_data: EntitySet<VariableId>,
}

impl Cutter<'_> {
    fn procedure(&mut self, body: &mut Expr) {
        if self.expression(body).length > budget::LONG_PROCEDURE {
            self.mode = Mode::Cut;
            self.expression(body);
            self.mode = Mode::Measure;
        }
    }

    fn expression(&mut self, expr: &mut Expr) -> Extent {
        let first_target = self.target_count;
        if self.mode == Mode::CutTopLevel && starts_loop(expr) {
            // Within a loop, this is a procedure like any other.
            self.mode = Mode::Cut;
            let extent = self.expression(expr);
            self.mode = Mode::CutTopLevel;
            return if extent.outermost_target < first_target { extent } else { self.cut(expr) };
        }
        let mut extent = Extent { length: own_length(expr), ..Extent::NONE };
        match &mut expr.kind {
            ExprKind::Lambda(lambda) => {
                if self.mode == Mode::Measure {
                    lambda.clauses.iter_mut().for_each(|clause| self.procedure(&mut clause.body));
                }
            }
            ExprKind::Variable(target) => extent = self.jump_to(*target),
            ExprKind::Exit(label, value) => {
                extent = self.jump_to(*label).then(self.expression(value));
            }
            ExprKind::Label(label, body) => {
                self.add_target(*label);
                extent = self.expression(body);
            }
            ExprKind::If(parts) => {
                let [test, yes, no] = parts.each_mut().map(|part| self.expression(part));
                extent = test.then(yes.or(no));
            }
            ExprKind::Block(statements, result) => extent = self.block(statements, result),
            _ => {
                for_each_child_mut(expr, &mut |child| extent = extent.then(self.expression(child)))
            }
        }
        if self.is_piece(extent, first_target) { self.cut(expr) } else { extent }
    }

    fn block(&mut self, statements: &mut Vec<Statement>, result: &mut Expr) -> Extent {
        let extents: Vec<_> =
            statements.iter_mut().map(|each| (self.target_count, self.statement(each))).collect();
        let mut rest = self.expression(result);
        for (index, (first_target, extent)) in extents.into_iter().enumerate().rev() {
            rest = extent.then(rest);
            if index > 0 && self.is_piece(rest, first_target) {
                result.kind = ExprKind::Block(statements.split_off(index), Box::new(take(result)));
                rest = self.cut(result);
            }
        }
        rest
    }

    fn statement(&mut self, statement: &mut Statement) -> Extent {
        let mut extent = Extent::NONE;
        if let Statement::Loops(group) = statement {
            group.iter().for_each(|(variable, _)| self.add_target(*variable));
            for (_, lambda) in group {
                for_each_child_mut(lambda, &mut |body| extent = extent.or(self.expression(body)));
            }
        } else {
            for_each_in_statement_mut(statement, &mut |expr| extent = self.expression(expr));
        }
        extent
    }

    fn add_target(&mut self, variable: VariableId) {
        self.targets[variable] = Some(self.target_count);
        self.target_count += 1;
    }

    fn jump_to(&self, variable: VariableId) -> Extent {
        Extent { length: 0, outermost_target: self.targets[variable].unwrap_or(usize::MAX) }
    }

    fn is_piece(&self, extent: Extent, first_target: usize) -> bool {
        self.mode != Mode::Measure
            && extent.length > budget::PIECE
            && extent.outermost_target >= first_target
    }

    /// Replaces an expression with a call of a new procedure, and returns the extent of the call.
    fn cut(&mut self, expr: &mut Expr) -> Extent {
        let origin = expr.origin;
        let mut parameters = IndexMap::new();
        self.receive_top_level_data(expr, &mut parameters);
        let marker =
            |operation| Statement::Evaluate(Expr::operation(operation, Vec::new(), origin));
        let mut markers = vec![marker(NEVER_INLINE)];
        markers.extend((self.mode == Mode::CutTopLevel).then(|| marker(RUNS_ONCE)));
        let body = Expr::new(ExprKind::Block(markers, Box::new(take(expr))), origin);
        let clause = Clause { required: parameters.values().copied().collect(), rest: None, body };
        let lambda = Box::new(Lambda { name: Some("piece".into()), clauses: vec![clause] });

        let piece = self.tables.variables.push(Variable { name: "piece".into(), origin });
        let definition = vec![(piece, Expr::new(ExprKind::Lambda(lambda), origin))];
        let operands = parameters.keys().map(|&variable| Expr::variable(variable, origin));
        let call = Expr::call(piece, operands.collect(), origin);
        let length = own_length(&call);
        expr.kind = ExprKind::Block(vec![Statement::Procedures(definition)], Box::new(call));
        Extent { length, ..Extent::NONE }
    }

    /// A top-level variable that a procedure names is a global, whose data would never die.
    fn receive_top_level_data(
        &mut self,
        expr: &mut Expr,
        parameters: &mut IndexMap<VariableId, VariableId>,
    ) {
        match &mut expr.kind {
            ExprKind::Variable(variable) if self.top_level_data.contains(*variable) => {
                let variables = &mut self.tables.variables;
                let copy = || variables.push(variables[*variable].clone());
                *variable = *parameters.entry(*variable).or_insert_with(copy);
            }
            ExprKind::Lambda(_) => return,
            ExprKind::Block(statements, _) => {
                for statement in statements {
                    let Statement::Loops(group) = statement else { continue };
                    for (_, lambda) in group {
                        let receive = &mut |body| self.receive_top_level_data(body, parameters);
                        for_each_child_mut(lambda, receive);
                    }
                }
            }
            _ => {}
        }
        for_each_child_mut(expr, &mut |child| self.receive_top_level_data(child, parameters));
    }
}

fn starts_loop(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Block(statements, _)
        if statements.iter().any(|statement| matches!(statement, Statement::Loops(_))))
}

/// What a chain of tests or a table of data is made of counts for nothing.
fn own_length(expr: &Expr) -> usize {
    match expr.kind {
        ExprKind::Call(..) => 2,
        ExprKind::Operation(Operation::Is(_) | Operation::IsRecord(_), _)
        | ExprKind::Operation(Operation::Primitive(Primitive::Eq | Primitive::Eqv), _) => 0,
        ExprKind::Operation(operation, _) => usize::from(operation.effect() != Effect::Allocates),
        _ => 0,
    }
}
