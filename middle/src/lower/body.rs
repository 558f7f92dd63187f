//! Lowers the expressions and statements of one function.

use super::Unit;
use super::closures::{self, Environment, LambdaUse};
use crate::activity;
use crate::budget;
use crate::mir::{BlockId, Builder, FunctionId, Heat, Literal, Op, Shape, Terminator, Test, Value};
use crate::tree::{COLD, as_lambda, is_marked, shake};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, NodeId, Statement, VariableId};

pub struct Body<'u, 'a, 'cx> {
    pub unit: &'u mut Unit<'a, 'cx>,
    pub builder: Builder,
    pub places: FxHashMap<VariableId, Place>,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// For an assigned variable, its cell.
    Value(Value),
    Captured {
        closure: Value,
        shape: Shape,
        field: u32,
    },
    Loop(BlockId),
    Label(Destination),
}

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
pub enum Destination {
    Return,
    /// A block with one parameter.
    Value(BlockId),
    Effect(BlockId),
    Test {
        yes: BlockId,
        no: BlockId,
    },
}

/// A value, and the node that holds its type.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Value,
    pub kinds: Kinds,
    pub node: NodeId,
}

impl<'u, 'a, 'cx> Body<'u, 'a, 'cx> {
    fn new(unit: &'u mut Unit<'a, 'cx>, function: FunctionId) -> Self {
        let builder = Builder::new(unit.functions[function].empty_copy());
        Self { unit, builder, places: FxHashMap::default() }
    }

    pub fn lower_top_level(
        unit: &'u mut Unit<'a, 'cx>,
        main: FunctionId,
        statements: &[Statement],
    ) {
        let mut body = Self::new(unit, main);
        body.param(Kinds::ANY);
        // Each cell is made once, since a definition that is re-entered acts as an assignment.
        for statement in statements {
            if let Statement::Bind(variable, _) = *statement
                && body.unit.global_ids[variable].is_none()
                && body.is_assigned(variable)
            {
                let unset = body.builder.literal(Literal::Flonum(0));
                body.bind(variable, unset);
            }
        }
        statements.iter().for_each(|statement| body.statement(statement));
        let unspecified = body.builder.literal(Literal::UNSPECIFIED);
        body.builder.terminate(Terminator::Return(unspecified));
        body.unit.functions[main] = body.builder.function;
    }

    pub fn lower_lambda(unit: &mut Unit<'a, 'cx>, lambda: &LambdaUse) {
        let _scope = as_lambda(lambda.expr).name.as_deref().map(activity::in_procedure);
        for (index, clause) in as_lambda(lambda.expr).clauses.iter().enumerate() {
            let function = unit.procedures[&lambda.expr.id].clauses[index].function;
            let mut body = Body::new(unit, function);
            body.receive_environment(lambda);
            for parameter in clause.parameters() {
                let value = body.param(body.kinds_of(parameter));
                body.bind(parameter, value);
            }
            body.lower(&clause.body, Destination::Return);
            body.unit.functions[function] = body.builder.function;
        }
    }

    fn param(&mut self, kinds: Kinds) -> Value {
        self.builder.add_param(crate::mir::ENTRY, kinds)
    }

    fn receive_environment(&mut self, lambda: &LambdaUse) {
        match &lambda.environment {
            Environment::Static => {}
            Environment::Lifted(variables) => {
                for &variable in variables {
                    let value = self.param(self.stored_kinds(variable));
                    self.name(value, variable);
                    self.places.insert(variable, Place::Value(value));
                }
            }
            Environment::Closure(variables) => {
                let (closure, shape) =
                    (self.param(Kinds::PROCEDURE), self.closure_shape(variables));
                self.places.extend(lambda.variable.map(|own| (own, Place::Value(closure))));
                for (&variable, field) in variables.iter().zip(1..) {
                    self.places.insert(variable, Place::Captured { closure, shape, field });
                    // Unpacking lets the closure die, so that it keeps no dead variable's data.
                    if !lambda.is_self_referring && variables.len() <= budget::UNPACKED_VARIABLES {
                        let value = self.stored(variable);
                        self.places.insert(variable, Place::Value(value));
                    }
                }
            }
        }
    }

    /// Lowers an expression and goes on after it.
    pub fn operand(&mut self, expr: &Expr) -> Operand {
        let kinds = self.unit.types.kinds(expr.id);
        let value = match &expr.kind {
            &ExprKind::Constant(id) => self.unit.constant(&mut self.builder, id),
            &ExprKind::Variable(variable) => self.read(variable),
            ExprKind::Lambda(_) => {
                self.builder.origin = expr.origin;
                self.make_closure(expr.id)
            }
            _ => {
                let join = self.builder.new_block();
                let value = self.builder.add_param(join, kinds);
                self.lower(expr, Destination::Value(join));
                self.builder.block = join;
                value
            }
        };
        if kinds.is_empty() {
            self.builder.terminate(Terminator::Unreachable);
        }
        Operand { value, kinds, node: expr.id }
    }

    pub fn operands(&mut self, exprs: &[Expr]) -> Vec<Operand> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    pub fn lower(&mut self, expr: &Expr, destination: Destination) {
        if is_marked(expr, COLD) && !matches!(expr.kind, ExprKind::Operation(..)) {
            self.builder.go_cold();
        }
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Lambda(_) => {
                let operand = self.operand(expr);
                self.deliver(operand.value, operand.kinds, destination);
            }
            ExprKind::Assign(variable, value) => {
                let value = self.operand(value).value;
                self.builder.origin = expr.origin;
                self.assign(*variable, value);
                self.deliver_literal(Literal::UNSPECIFIED, destination);
            }
            ExprKind::If(parts) => {
                let [yes, no] = [self.builder.new_block(), self.builder.new_block()];
                self.lower(&parts[0], Destination::Test { yes, no });
                for (block, branch, outcome) in [(yes, &parts[1], true), (no, &parts[2], false)] {
                    self.builder.block = block;
                    if self.is_unexpected(&parts[0], outcome) {
                        self.builder.cool(Heat::Rare);
                    }
                    self.lower(branch, destination);
                }
            }
            ExprKind::Call(operator, operands) => self.call(expr, operator, operands, destination),
            ExprKind::Operation(operation, operands) => {
                self.operation(expr, *operation, operands, destination);
            }
            ExprKind::Block(statements, result) => {
                for statement in statements {
                    match statement {
                        Statement::Loops(group) => self.loops(group, destination),
                        _ => self.statement(statement),
                    }
                }
                self.lower(result, destination);
            }
            ExprKind::Label(label, body) => {
                self.places.insert(*label, Place::Label(destination));
                self.lower(body, destination);
            }
            ExprKind::Exit(label, value) => match self.places[label] {
                Place::Label(destination) => self.lower(value, destination),
                _ => unreachable!("an exit names a label"),
            },
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Evaluate(expr) => {
                let next = self.builder.new_block();
                self.lower(expr, Destination::Effect(next));
                self.builder.block = next;
            }
            Statement::Bind(variable, init) => {
                let value = self.operand(init).value;
                self.bind(*variable, value);
            }
            Statement::Procedures(group) => self.procedures(group),
            Statement::Define(..) | Statement::Loops(_) => {
                unreachable!("definitions are gone, and loops belong to a block")
            }
        }
    }

    fn loops(&mut self, group: &[(VariableId, Expr)], destination: Destination) {
        let after = self.builder.block;
        let headers: Vec<_> = group.iter().map(|_| self.builder.new_block()).collect();
        self.places.extend(group.iter().zip(&headers).map(|((v, _), &h)| (*v, Place::Loop(h))));
        for ((_, lambda), header) in group.iter().zip(headers) {
            let clause = &as_lambda(lambda).clauses[0];
            self.builder.block = header;
            for &parameter in &clause.required {
                let value = self.builder.add_param(header, self.kinds_of(parameter));
                self.bind(parameter, value);
            }
            self.lower(&clause.body, destination);
        }
        self.builder.block = after;
    }

    /// Makes the closures of a group, and then fills in their references to later members.
    fn procedures(&mut self, group: &[(VariableId, Expr)]) {
        let has_closure = |(_, lambda): &&(VariableId, Expr)| {
            matches!(self.unit.procedures[&lambda.id].environment, Environment::Closure(_))
        };
        let group: Vec<_> = group.iter().filter(has_closure).collect();
        let placeholder = self.builder.literal(Literal::FALSE);
        self.places
            .extend(group.iter().map(|(variable, _)| (*variable, Place::Value(placeholder))));
        let mut unfinished = Vec::new();
        for (variable, lambda) in group {
            self.builder.origin = lambda.origin;
            let (fields, captures) = self.closure_fields(lambda.id);
            let shape = self.closure_shape(&captures);
            self.builder.origin = lambda.origin;
            let closure = self.builder.make(shape, &fields);
            self.places.insert(*variable, Place::Value(closure));
            let captured = captures.into_iter().zip(1..);
            let later = captured.filter(|&(_, field)| fields[field as usize] == placeholder);
            unfinished.extend(later.map(|(member, field)| (closure, shape, field, member)));
        }
        for (closure, shape, field, member) in unfinished {
            let operands = [closure, self.stored(member)];
            self.builder.emit(Op::Store(shape, field), &operands, Kinds::UNSPECIFIED);
        }
    }

    fn make_closure(&mut self, lambda: NodeId) -> Value {
        let procedure = &self.unit.procedures[&lambda];
        if let Environment::Static = procedure.environment {
            return self.builder.literal(Literal::Closure(procedure.entry));
        }
        self.builder.origin = self.unit.functions[procedure.entry].origin;
        let (fields, captures) = self.closure_fields(lambda);
        self.builder.make(self.closure_shape(&captures), &fields)
    }

    fn closure_shape(&self, captures: &[VariableId]) -> Shape {
        closures::shape(captures, &self.unit.census, self.unit.types)
    }

    fn closure_fields(&mut self, lambda: NodeId) -> (Vec<Value>, Vec<VariableId>) {
        let procedure = &self.unit.procedures[&lambda];
        let Environment::Closure(captures) = procedure.environment.clone() else {
            unreachable!("only a lambda with a closure has fields")
        };
        let mut fields = vec![self.builder.literal(Literal::Code(procedure.entry))];
        fields.extend(captures.iter().map(|&variable| self.stored(variable)));
        (fields, captures)
    }

    fn kinds_of(&self, variable: VariableId) -> Kinds {
        self.unit.types.kinds(self.unit.types.node_of(variable))
    }

    fn stored_kinds(&self, variable: VariableId) -> Kinds {
        if self.is_assigned(variable) { Shape::Cell.kinds() } else { self.kinds_of(variable) }
    }

    fn cell_shape(&self, variable: VariableId) -> Shape {
        if self.kinds_of(variable) == Kinds::FLONUM { Shape::DoubleCell } else { Shape::Cell }
    }

    fn is_assigned(&self, variable: VariableId) -> bool {
        self.unit.census.usage[variable].is_assigned
    }

    fn bind(&mut self, variable: VariableId, value: Value) {
        if self.is_preset(variable, value) {
            return;
        }
        self.name(value, variable);
        let is_global = self.unit.global_ids[variable].is_some();
        if !is_global && !self.is_assigned(variable) {
            self.places.insert(variable, Place::Value(value));
            return;
        }
        self.builder.origin = self.unit.tables.variables[variable].origin;
        if is_global || self.places.contains_key(&variable) {
            self.assign(variable, value);
        } else {
            self.builder.origin = self.unit.tables.variables[variable].origin;
            let cell = self.builder.make(self.cell_shape(variable), &[value]);
            self.places.insert(variable, Place::Value(cell));
        }
    }

    fn name(&mut self, value: Value, variable: VariableId) {
        let sources = &*self.unit.cx.sources;
        let written = sources.origins[self.unit.tables.variables[variable].origin].span;
        if !sources.files[written.file].is_builtin {
            self.builder.function.name_value(value, Some(variable));
        }
    }

    /// A library's literal is in its global from the start, and may have been replaced by now.
    fn is_preset(&self, variable: VariableId, value: Value) -> bool {
        let Unit { global_ids, globals, tables, cx, .. } = &*self.unit;
        let literal = self.builder.function.values[value].literal;
        global_ids[variable].is_some_and(|global| literal == Some(globals[global].initial))
            && shake::is_builtin(variable, tables, cx.sources)
    }

    fn assign(&mut self, variable: VariableId, value: Value) {
        self.name(value, variable);
        if let Some(global) = self.unit.global_ids[variable] {
            self.builder.emit(Op::GlobalSet(global), &[value], Kinds::UNSPECIFIED);
        } else {
            let cell = self.stored(variable);
            self.builder.emit(
                Op::Store(self.cell_shape(variable), 0),
                &[cell, value],
                Kinds::UNSPECIFIED,
            );
        }
    }

    pub fn read(&mut self, variable: VariableId) -> Value {
        let kinds = self.kinds_of(variable);
        if let Some(global) = self.unit.global_ids[variable] {
            return self.builder.emit(Op::GlobalRef(global), &[], kinds);
        }
        let stored = self.stored(variable);
        if self.is_assigned(variable) {
            self.builder.emit(Op::Load(self.cell_shape(variable), 0), &[stored], kinds)
        } else {
            stored
        }
    }

    /// What a closure would capture for a variable: its value, or its cell.
    pub fn stored(&mut self, variable: VariableId) -> Value {
        match self.places.get(&variable) {
            Some(&Place::Value(value)) => value,
            Some(&Place::Captured { closure, shape, field }) => {
                let kinds = self.stored_kinds(variable);
                let value = self.builder.emit(Op::Load(shape, field), &[closure], kinds);
                self.name(value, variable);
                value
            }
            Some(Place::Loop(_) | Place::Label(_)) => unreachable!("a jump target is no value"),
            None => {
                let lambda = self.unit.bound_lambdas[variable];
                self.make_closure(lambda.expect("a variable with no place is a static procedure"))
            }
        }
    }

    pub fn deliver(&mut self, value: Value, kinds: Kinds, destination: Destination) {
        match destination {
            _ if kinds.is_empty() => self.builder.terminate(Terminator::Unreachable),
            Destination::Return => self.builder.terminate(Terminator::Return(value)),
            Destination::Value(join) => self.builder.jump(join, &[value]),
            Destination::Effect(next) => self.builder.jump(next, &[]),
            Destination::Test { yes, no } => {
                self.deliver_kind_test(
                    value,
                    kinds,
                    Kinds::FALSE,
                    Destination::Test { yes: no, no: yes },
                );
            }
        }
    }

    pub fn deliver_literal(&mut self, literal: Literal, destination: Destination) {
        let value = self.builder.literal(literal);
        self.deliver(value, self.builder.function.values[value].kinds, destination);
    }

    pub fn deliver_boolean(&mut self, truth: bool, destination: Destination) {
        match destination {
            Destination::Test { yes, no } => self.builder.jump(if truth { yes } else { no }, &[]),
            _ => self
                .deliver_literal(if truth { Literal::TRUE } else { Literal::FALSE }, destination),
        }
    }

    pub fn deliver_test(&mut self, test: Test, operands: &[Value], destination: Destination) {
        let otherwise = self.builder.branch(test, operands);
        self.deliver_boolean(true, destination);
        self.builder.block = otherwise;
        self.deliver_boolean(false, destination);
    }

    pub fn deliver_kind_test(
        &mut self,
        value: Value,
        known: Kinds,
        wanted: Kinds,
        to: Destination,
    ) {
        let otherwise = self.builder.branch_on_kinds(value, known, wanted);
        self.deliver_boolean(true, to);
        self.builder.block = otherwise;
        self.deliver_boolean(false, to);
    }
}
