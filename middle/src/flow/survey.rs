//! Relates what flow analysis has found to the places in the user's source.
//!
//! Inlining has copied some expressions and dissolved others into the library's code, so a place
//! stands for any number of nodes. One traversal, times the length of the chains of origins.

use super::Types;
use super::graph::NEVER;
use crate::tree::for_each_child;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use vivace_frontend::hir::{
    Expr, ExprKind, NodeId, Operation, Program, Statement, Tables, VariableId,
};
use vivace_frontend::source::{Origin, ProcedureId, SourceMap, Span};
use vivace_frontend::written::{OperandForm, WrittenOperand};

#[derive(Default)]
pub struct Survey {
    /// The values of each of the user's expressions, and of each variable at its binding.
    pub values: BTreeMap<Span, Vec<NodeId>>,
    /// The results of each lambda expression.
    pub results: FxHashMap<Span, Vec<NodeId>>,
    /// The forms that have left any code that can run.
    pub live: FxHashSet<Span>,
    pub live_procedures: FxHashSet<ProcedureId>,
    /// The calls that go to the top of a loop.
    pub jumps: FxHashSet<Span>,
    /// The variables that the library's expansion of each form reads from outside itself.
    reads: FxHashMap<Span, Vec<(String, NodeId)>>,
    pub applications: Vec<Application>,
    /// Indices into `applications`, by the user's place and the place where each was written.
    places: FxHashMap<(Option<Span>, Span), Vec<usize>>,
}

/// One operation, call or assignment.
pub struct Application {
    pub origin: Origin,
    pub action: Action,
    pub operands: Vec<NodeId>,
    pub result: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Operation(Operation),
    /// Of the procedure in this node.
    Call(NodeId),
    Assign(VariableId),
}

impl Action {
    pub fn operator(self) -> Option<NodeId> {
        match self {
            Self::Call(operator) => Some(operator),
            _ => None,
        }
    }

    pub fn assigned(self) -> Option<VariableId> {
        match self {
            Self::Assign(variable) => Some(variable),
            _ => None,
        }
    }
}

impl Survey {
    pub fn new(program: &Program, types: &Types, sources: &SourceMap) -> Self {
        let (tables, loops) = (&program.tables, FxHashSet::default());
        let mut surveyor = Surveyor { survey: Self::default(), tables, types, sources, loops };
        program.statements.iter().for_each(|statement| surveyor.statement(statement, &[]));
        surveyor.survey
    }

    pub fn types(&self, types: &Types, tables: &Tables) -> BTreeMap<Span, String> {
        self.values.iter().map(|(&span, nodes)| (span, types.describe(nodes, tables))).collect()
    }

    /// Those that an instruction with this origin can have been made from.
    pub fn applications_at(&self, origin: Origin, sources: &SourceMap) -> Vec<&Application> {
        let written = sources.origins[origin].span;
        let at = |place| self.places.get(&(place, written));
        let indices = at(sources.user_span(origin)).or_else(|| at(None));
        indices.into_iter().flatten().map(|&index| &self.applications[index]).collect()
    }

    /// The values of an operand of the call at `call`. Empty if nothing is left of it.
    pub fn operand(&self, call: Span, operand: &WrittenOperand) -> Vec<NodeId> {
        let at = |span| self.values.get(span).cloned();
        let OperandForm::Variable { name, binding } = &operand.form else {
            return at(&operand.span).unwrap_or_default();
        };
        let reads = self.reads.get(&call).map_or(&[][..], Vec::as_slice);
        let nodes_of = |is_wanted: &dyn Fn(&str) -> bool| {
            let wanted = reads.iter().filter(|(read, _)| is_wanted(read));
            Some(wanted.map(|&(_, node)| node).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        // The simplifier may have put the variable's own source in its place, under another name.
        let only_variable = || nodes_of(&|_| reads.iter().all(|(read, _)| *read == reads[0].0));
        let named = at(&operand.span).or_else(|| nodes_of(&|read| read == name));
        named.or_else(|| at(binding)).or_else(only_variable).unwrap_or_default()
    }
}

struct Surveyor<'a> {
    survey: Survey,
    tables: &'a Tables,
    types: &'a Types,
    sources: &'a SourceMap,
    loops: FxHashSet<VariableId>,
}

impl Surveyor<'_> {
    fn statement(&mut self, statement: &Statement, around: &[Span]) {
        match statement {
            Statement::Bind(variable, init) | Statement::Define(variable, init) => {
                self.binding(*variable);
                let around = self.sources.forms_around(self.tables.variables[*variable].origin);
                self.expression(init, &around);
            }
            Statement::Evaluate(expr) => self.expression(expr, around),
            Statement::Procedures(group) | Statement::Loops(group) => {
                if matches!(statement, Statement::Loops(_)) {
                    self.loops.extend(group.iter().map(|&(it, _)| it));
                } else {
                    group.iter().for_each(|&(it, _)| self.binding(it));
                }
                group.iter().for_each(|(it, lambda)| self.procedure(*it, lambda, around));
            }
        }
    }

    /// The procedure of a named `let` or a `do` is not the value of that form.
    fn procedure(&mut self, variable: VariableId, lambda: &Expr, around: &[Span]) {
        let own = self.sources.origins[lambda.origin].span;
        let name = self.sources.written_span(self.tables.variables[variable].origin);
        let mut forms = self.sources.forms_around(lambda.origin);
        forms.retain(|&form| form != own && name.is_some_and(|name| form.contains(name)));
        self.expression(lambda, &[around, &forms].concat());
    }

    fn binding(&mut self, variable: VariableId) {
        let span = self.sources.origins[self.tables.variables[variable].origin].span;
        if !self.sources.files[span.file].is_builtin {
            self.survey.values.entry(span).or_default().push(self.types.node_of(variable));
        }
    }

    /// An expression is the value of each form that it is part of and its context is not.
    fn expression(&mut self, expr: &Expr, around: &[Span]) {
        if expr.id == NEVER {
            return;
        }
        let forms = self.sources.forms_around(expr.origin);
        for &form in forms.iter().filter(|form| !around.contains(form)) {
            self.survey.values.entry(form).or_default().push(expr.id);
        }
        self.survey.live.extend(&forms);
        match &expr.kind {
            ExprKind::Lambda(lambda) => {
                let span = self.sources.origins[expr.origin].span;
                for clause in &lambda.clauses {
                    clause.parameters().for_each(|parameter| self.binding(parameter));
                    self.survey.results.entry(span).or_default().push(clause.body.id);
                }
            }
            _ => self.survey.live_procedures.extend(self.sources.owners_around(expr.origin)),
        }
        match &expr.kind {
            ExprKind::Variable(variable) => self.read(expr, *variable),
            ExprKind::Assign(variable, value) => {
                self.apply(expr, Action::Assign(*variable), std::slice::from_ref(value));
            }
            ExprKind::Call(operator, operands) => {
                if matches!(operator.kind, ExprKind::Variable(it) if self.loops.contains(&it)) {
                    self.survey.jumps.insert(self.sources.origins[expr.origin].span);
                }
                self.apply(expr, Action::Call(operator.id), operands);
            }
            ExprKind::Operation(operation, operands) => {
                self.apply(expr, Action::Operation(*operation), operands);
            }
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement, &forms));
                return self.expression(result, &forms);
            }
            _ => {}
        }
        for_each_child(expr, &mut |child| self.expression(child, &forms));
    }

    fn read(&mut self, expr: &Expr, variable: VariableId) {
        let variable = &self.tables.variables[variable];
        let bound_in = self.sources.user_span(variable.origin);
        if let Some(form) = self.sources.user_span(expr.origin)
            && bound_in.is_some_and(|other| other != form)
        {
            self.survey.reads.entry(form).or_default().push((variable.name.to_string(), expr.id));
        }
    }

    fn apply(&mut self, expr: &Expr, action: Action, operands: &[Expr]) {
        let Survey { applications, places, .. } = &mut self.survey;
        let origin = expr.origin;
        let place = (self.sources.user_span(origin), self.sources.origins[origin].span);
        places.entry(place).or_default().push(applications.len());
        let operands = operands.iter().map(|operand| operand.id).collect();
        applications.push(Application { origin, action, operands, result: expr.id });
    }
}
