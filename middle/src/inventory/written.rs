//! The program as it was written, from an analysis with no inlining.

use super::Typing;
use crate::flow::Types;
use crate::flow::survey::Survey;
use crate::tree::for_each_child;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use vivace_frontend::hir::{
    Clause, Expr, ExprKind, ForeignAction, Lambda, NodeId, Operation, Primitive, Program,
    Statement, Tables, VariableId,
};
use vivace_frontend::source::{SourceMap, Span};

/// Only of what can run.
#[derive(Default)]
pub struct Written {
    pub procedures: BTreeMap<Span, WrittenProcedure>,
    pub calls: BTreeSet<Call>,
    /// The variables, by the place of their binding.
    pub bindings: BTreeMap<Span, String>,
    /// The binding that each use of a variable refers to.
    pub references: BTreeMap<Span, Span>,
    pub constants: BTreeSet<Span>,
    pub(super) types: BTreeMap<Span, Typing>,
}

pub struct WrittenProcedure {
    /// None for a lambda expression that no variable is bound to.
    pub name: Option<String>,
    pub binding: Option<Span>,
    pub clauses: Vec<WrittenClause>,
    /// Whether every call of it is a jump.
    pub is_loop: bool,
}

pub struct WrittenClause {
    pub required: Vec<Parameter>,
    pub rest: Option<Parameter>,
    /// The expression that gives its result.
    pub result: Option<Span>,
}

pub struct Parameter {
    pub name: String,
    /// None if a macro of the library wrote it. Then this is its only type.
    pub place: Option<Span>,
    pub plain_type: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    /// None for the top level.
    pub caller: Option<Span>,
    pub target: Target,
    /// The procedure of the standard library that the caller only hands the target to.
    pub through: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Procedure(Span),
    C(String),
    /// More procedures than flow analysis keeps apart.
    Many,
}

impl Written {
    pub(crate) fn new(program: &Program, types: &Types, sources: &SourceMap) -> Self {
        let (written, lambdas, uses) = Default::default();
        let tables = &program.tables;
        let mut walker = Walker { written, types, tables, sources, lambdas, uses, caller: None };
        program.statements.iter().for_each(|statement| walker.statement(statement));
        let Walker { mut written, lambdas, uses, .. } = walker;

        for Use { caller, node, through } in uses {
            let callees = types.callees(node);
            let known = callees.lambdas.iter().filter_map(|id| lambdas.get(id).copied());
            let targets =
                known.map(Target::Procedure).chain(callees.includes_pool.then_some(Target::Many));
            written.calls.extend(targets.map(|target| Call {
                caller,
                target,
                through: through.clone(),
            }));
        }
        for (span, nodes) in Survey::new(program, types, sources).values {
            let (brief, kinds) = (types.describe(&nodes, tables), types.joined_kinds(&nodes));
            written.types.insert(span, Typing { exact: brief.clone(), brief, kinds });
        }
        written
    }
}

/// A value that is called, or handed to the library.
struct Use {
    caller: Option<Span>,
    node: NodeId,
    through: Option<String>,
}

struct Walker<'a> {
    written: Written,
    types: &'a Types,
    tables: &'a Tables,
    sources: &'a SourceMap,
    lambdas: FxHashMap<NodeId, Span>,
    uses: Vec<Use>,
    caller: Option<Span>,
}

impl Walker<'_> {
    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Evaluate(expr) => self.expression(expr),
            Statement::Bind(variable, init) | Statement::Define(variable, init) => {
                self.definition(*variable, init, false);
            }
            Statement::Procedures(group) | Statement::Loops(group) => {
                let is_loop = matches!(statement, Statement::Loops(_));
                group.iter().for_each(|(variable, init)| self.definition(*variable, init, is_loop));
            }
        }
    }

    fn definition(&mut self, variable: VariableId, init: &Expr, is_loop: bool) {
        let binding = self.binding(variable);
        match &init.kind {
            ExprKind::Lambda(lambda) => self.lambda(init, lambda, binding, is_loop),
            _ => self.expression(init),
        }
    }

    /// The variables of the library and of its macros have no place.
    fn place_of(&self, variable: VariableId) -> Option<Span> {
        let span = self.sources.origins[self.tables.variables[variable].origin].span;
        (!self.sources.files[span.file].is_builtin).then_some(span)
    }

    fn binding(&mut self, variable: VariableId) -> Option<Span> {
        let span = self.place_of(variable)?;
        self.written.bindings.insert(span, self.tables.variables[variable].name.to_string());
        Some(span)
    }

    /// One that a macro of the library wrote, and the user did not name, is part of its caller.
    fn lambda(&mut self, expr: &Expr, lambda: &Lambda, binding: Option<Span>, is_loop: bool) {
        let name = binding.map(|span| self.written.bindings[&span].clone());
        let place = self.sources.written_span(expr.origin);
        let own = self.sources.origins[expr.origin].span;
        let span = place.filter(|&it| it == own || name.is_some());
        let outer = self.caller;
        if let Some(span) = span {
            let clauses = lambda.clauses.iter().map(|clause| self.clause(clause, place)).collect();
            self.written
                .procedures
                .insert(span, WrittenProcedure { name, binding, clauses, is_loop });
            self.lambdas.insert(expr.id, span);
            self.caller = Some(span);
        } else if place.is_some() {
            lambda.clauses.iter().flat_map(Clause::parameters).for_each(|it| _ = self.binding(it));
        }
        for_each_child(expr, &mut |body| self.expression(body));
        self.caller = outer;
    }

    fn clause(&mut self, clause: &Clause, procedure: Option<Span>) -> WrittenClause {
        // The block of a body has the place of the whole procedure.
        let mut last = &clause.body;
        while let ExprKind::Block(_, inner) = &last.kind
            && self.sources.written_span(last.origin) == procedure
        {
            last = inner;
        }
        let result = self.sources.written_span(last.origin);
        let required = clause.required.iter().map(|&it| self.parameter(it)).collect();
        WrittenClause { required, rest: clause.rest.map(|it| self.parameter(it)), result }
    }

    fn parameter(&mut self, variable: VariableId) -> Parameter {
        let name = self.tables.variables[variable].name.to_string();
        let plain_type = self.types.describe(&[self.types.node_of(variable)], self.tables);
        Parameter { name, place: self.binding(variable), plain_type }
    }

    fn expression(&mut self, expr: &Expr) {
        let own = self.sources.origins[expr.origin].span;
        let place = self.sources.written_span(expr.origin);
        match &expr.kind {
            ExprKind::Lambda(lambda) => return self.lambda(expr, lambda, None, false),
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement));
                return self.expression(result);
            }
            ExprKind::Constant(_) if place == Some(own) => _ = self.written.constants.insert(own),
            ExprKind::Variable(variable) if place == Some(own) => {
                self.written.references.extend(self.place_of(*variable).map(|it| (own, it)));
            }
            ExprKind::Call(operator, operands) if place.is_some() => self.call(operator, operands),
            ExprKind::Operation(operation, operands) if place.is_some() => {
                self.operation(*operation, operands);
            }
            _ => {}
        }
        for_each_child(expr, &mut |child| self.expression(child));
    }

    fn call(&mut self, operator: &Expr, operands: &[Expr]) {
        self.note_use(operator, None);
        if let ExprKind::Variable(variable) = operator.kind
            && let variable = &self.tables.variables[variable]
            && self.sources.written_span(variable.origin).is_none()
        {
            operands.iter().for_each(|it| self.note_use(it, Some(variable.name.to_string())));
        }
    }

    fn operation(&mut self, operation: Operation, operands: &[Expr]) {
        match operation {
            Operation::Primitive(Primitive::Apply | Primitive::CallCc) => {
                self.note_use(&operands[0], None);
            }
            Operation::Foreign(id)
                if let function = &self.tables.foreign[id]
                    && matches!(function.action, ForeignAction::Call { .. }) =>
            {
                let target = Target::C(function.name.to_string());
                self.written.calls.insert(Call { caller: self.caller, target, through: None });
            }
            _ => {}
        }
    }

    fn note_use(&mut self, value: &Expr, through: Option<String>) {
        self.uses.push(Use { caller: self.caller, node: value.id, through });
    }
}
