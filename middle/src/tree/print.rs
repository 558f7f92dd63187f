//! The text form of typed HIR, for `--emit hir`. Each variable is shown with its type where it is
//! bound.

use super::as_lambda;
use crate::flow::Types;
use crate::mir::print::{constant_text, kinds_text, operation_name};
use std::fmt::Write;
use vivace_frontend::hir::{Expr, ExprKind, Lambda, Program, Statement, Tables, VariableId};

pub fn render(program: &Program, types: &Types) -> String {
    let mut printer = Printer { tables: &program.tables, types, text: String::new(), depth: 0 };
    for statement in &program.statements {
        printer.statement(statement);
        printer.text.push('\n');
    }
    printer.text
}

struct Printer<'p> {
    tables: &'p Tables,
    types: &'p Types,
    text: String,
    depth: usize,
}

/// Deeper forms are not indented further, so that the text stays linear in the program.
const DEEPEST_INDENT: usize = 40;

impl Printer<'_> {
    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Evaluate(expr) => self.expr(expr),
            Statement::Bind(variable, init) | Statement::Define(variable, init) => {
                self.form(&format!("let {}", self.binding(*variable)), |p| p.inline(init));
            }
            Statement::Procedures(group) => self.group("procedures", group),
            Statement::Loops(group) => self.group("loops", group),
        }
    }

    fn group(&mut self, keyword: &str, group: &[(VariableId, Expr)]) {
        self.form(keyword, |printer| {
            for (variable, lambda) in group {
                printer.new_line();
                printer.lambda(&printer.name(*variable), as_lambda(lambda));
            }
        });
    }

    fn lambda(&mut self, head: &str, lambda: &Lambda) {
        self.form(head, |printer| {
            for clause in &lambda.clauses {
                let mut formals: Vec<_> = clause.parameters().map(|p| printer.binding(p)).collect();
                if clause.rest.is_some() {
                    formals.insert(formals.len() - 1, ".".into());
                }
                let result = kinds_text(printer.types.kinds(clause.body.id));
                write!(printer.text, " ({}) -> {result}", formals.join(" ")).expect("a string");
                printer.on_own_line(&clause.body);
            }
        });
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(id) => self.text += &constant_text(*id, &self.tables.constants),
            ExprKind::Variable(variable) => self.text += &self.name(*variable),
            ExprKind::Assign(variable, value) => {
                self.form(&format!("set! {}", self.name(*variable)), |p| p.inline(value));
            }
            ExprKind::If(parts) => self.form("if", |printer| {
                printer.inline(&parts[0]);
                parts[1..].iter().for_each(|branch| printer.on_own_line(branch));
            }),
            ExprKind::Lambda(lambda) => self.lambda("lambda", lambda),
            ExprKind::Call(operator, operands) => self.form("call", |printer| {
                printer.inline(operator);
                operands.iter().for_each(|operand| printer.inline(operand));
            }),
            ExprKind::Operation(operation, operands) => {
                self.form(&operation_name(*operation, self.tables), |printer| {
                    operands.iter().for_each(|operand| printer.inline(operand));
                });
            }
            ExprKind::Block(statements, result) => self.form("block", |printer| {
                for statement in statements {
                    printer.new_line();
                    printer.statement(statement);
                }
                printer.on_own_line(result);
            }),
            ExprKind::Label(label, body) => {
                self.form(&format!("label {}", self.name(*label)), |p| p.on_own_line(body));
            }
            ExprKind::Exit(label, value) => {
                self.form(&format!("exit {}", self.name(*label)), |p| p.inline(value));
            }
        }
    }

    fn form(&mut self, head: &str, contents: impl FnOnce(&mut Self)) {
        self.text.push('(');
        self.text += head;
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.text.push(')');
    }

    fn inline(&mut self, expr: &Expr) {
        self.text.push(' ');
        self.expr(expr);
    }

    fn on_own_line(&mut self, expr: &Expr) {
        self.new_line();
        self.expr(expr);
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text += &"  ".repeat(self.depth.min(DEEPEST_INDENT));
    }

    fn name(&self, variable: VariableId) -> String {
        format!("{}.{}", self.tables.variables[variable].name, variable.as_u32())
    }

    fn binding(&self, variable: VariableId) -> String {
        let kinds = self.types.kinds(self.types.node_of(variable));
        format!("{}:{}", self.name(variable), kinds_text(kinds))
    }
}
