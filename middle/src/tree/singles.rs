//! Rounds to 32 bits the result of each operation on single floats alone.
//!
//! Every inexact real is a double, so being single is a property of the text. It starts at `%single`
//! and `%holds-singles`, which declarations expand to, and follows arithmetic, array references and
//! variables that are never assigned anything else. The pass runs before any inlining, so the result
//! is the same at every level. LLVM then does the rounded operations in 32 bits. Two traversals.

use super::deferred::Purpose;
use super::{COLD, for_each_child_mut, for_each_in_statement, is_marked, take, walk};
use crate::context::Context;
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::{
    Constant, Expr, ExprKind, Kinds, Operation, Primitive, Program, Statement, Tables, Variable,
    VariableId,
};

const SINGLE: Operation = Operation::Primitive(Primitive::Single);
const HOLDS_SINGLES: Operation = Operation::Primitive(Primitive::HoldsSingles);

pub fn run(program: &mut Program, _: &mut Context) {
    let mut assigned = SecondaryMap::<VariableId, Option<Class>>::new();
    for statement in &program.statements {
        let mut note = |expr: &Expr| {
            if let ExprKind::Assign(variable, value) = &expr.kind {
                let mark = mark_of(value);
                let agrees = assigned[*variable].is_none_or(|earlier| earlier == mark);
                assigned[*variable] = Some(if agrees { mark } else { Class::Unknown });
            }
        };
        for_each_in_statement(statement, &mut |expr| walk(expr, &mut note));
    }
    let mut rounder =
        Rounder { tables: &mut program.tables, assigned, classes: SecondaryMap::new() };
    program.statements.iter_mut().for_each(|statement| rounder.statement(statement));
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Class {
    Single,
    /// A single, or the complex number that one gave rise to.
    SingleIfReal,
    ArrayOfSingles,
    /// The outcome of a test of a single's kind, by which the library picks its case for flonums.
    Truth(bool),
    #[default]
    Unknown,
}

impl Class {
    fn is_single(self) -> bool {
        matches!(self, Self::Single | Self::SingleIfReal)
    }
}

fn mark_of(expr: &Expr) -> Class {
    match &expr.kind {
        ExprKind::Operation(SINGLE, _) => Class::Single,
        ExprKind::Operation(HOLDS_SINGLES, _) => Class::ArrayOfSingles,
        ExprKind::Block(_, result) => mark_of(result),
        _ => Class::Unknown,
    }
}

struct Rounder<'t> {
    tables: &'t mut Tables,
    /// What all the assignments to a variable give it, if there are any.
    assigned: SecondaryMap<VariableId, Option<Class>>,
    classes: SecondaryMap<VariableId, Class>,
}

impl Rounder<'_> {
    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Bind(variable, init) => self.bind(*variable, init),
            other => super::for_each_in_statement_mut(other, &mut |expr| _ = self.visit(expr)),
        }
    }

    fn bind(&mut self, variable: VariableId, init: &mut Expr) {
        let class = self.visit(init);
        let is_undefined = matches!(init.kind,
            ExprKind::Constant(id) if self.tables.constants[id] == Constant::Undefined);
        self.classes[variable] = match self.assigned[variable] {
            None => class,
            Some(assigned) if assigned == class || is_undefined => assigned,
            Some(_) => Class::Unknown,
        };
    }

    fn visit(&mut self, expr: &mut Expr) -> Class {
        match &mut expr.kind {
            ExprKind::Variable(variable) => self.classes[*variable],
            ExprKind::Block(statements, result) => {
                statements.iter_mut().for_each(|statement| self.statement(statement));
                self.visit(result)
            }
            ExprKind::Call(operator, operands) => self.call(operator, operands),
            ExprKind::If(parts) => self.conditional(parts),
            ExprKind::Operation(..) => self.operation(expr),
            _ => {
                for_each_child_mut(expr, &mut |child| _ = self.visit(child));
                Class::Unknown
            }
        }
    }

    /// A `let` is the call of a lambda expression.
    fn call(&mut self, operator: &mut Expr, operands: &mut [Expr]) -> Class {
        if let ExprKind::Lambda(lambda) = &mut operator.kind
            && let [clause] = lambda.clauses.as_mut_slice()
            && clause.rest.is_none()
            && clause.required.len() == operands.len()
        {
            for (&variable, init) in clause.required.iter().zip(operands) {
                self.bind(variable, init);
            }
            return self.visit(&mut clause.body);
        }
        [operator].into_iter().chain(operands).for_each(|part| _ = self.visit(part));
        Class::Unknown
    }

    fn conditional(&mut self, parts: &mut [Expr; 3]) -> Class {
        let [test, yes, no] = parts.each_mut().map(|part| self.visit(part));
        // The library's arithmetic leaves the reals only on a cold path.
        let beside_cold =
            |class: Class| if class.is_single() { Class::SingleIfReal } else { Class::Unknown };
        match test {
            Class::Truth(true) => yes,
            Class::Truth(false) => no,
            _ if yes == no => yes,
            _ if yes.is_single() && no.is_single() => Class::SingleIfReal,
            _ if is_marked(&parts[1], COLD) => beside_cold(no),
            _ if is_marked(&parts[2], COLD) => beside_cold(yes),
            _ => Class::Unknown,
        }
    }

    fn operation(&mut self, expr: &mut Expr) -> Class {
        use Primitive::{Add, CheckDefined, Divide, Inexact, Multiply, Subtract};
        let purpose = Purpose::of(expr, &self.tables.constants);
        let ExprKind::Operation(operation, operands) = &mut expr.kind else {
            unreachable!("the caller has matched an operation")
        };
        let classes: Vec<_> = operands.iter_mut().map(|operand| self.visit(operand)).collect();
        let is_arithmetic = operation.result_kinds(self.tables) == Kinds::FLONUM
            || matches!(
                operation,
                Operation::Primitive(Add | Subtract | Multiply | Divide | Inexact)
            );
        match (*operation, classes.as_slice()) {
            (SINGLE, _) => Class::Single,
            (HOLDS_SINGLES, _) => {
                *expr = take(&mut operands[0]);
                Class::ArrayOfSingles
            }
            (_, [_, _, Class::ArrayOfSingles, ..]) if purpose == Some(Purpose::ArrayRef) => {
                Class::Single
            }
            (Operation::Primitive(CheckDefined), &[class, _]) => class,
            (Operation::Is(Kinds::FALSE), &[Class::Truth(truth)]) => Class::Truth(!truth),
            (Operation::Is(kinds), [Class::Single]) => Class::Truth(kinds.contains(Kinds::FLONUM)),
            (_, []) => Class::Unknown,
            _ if is_arithmetic && classes.iter().all(|&class| class == Class::Single) => {
                expr.kind = ExprKind::Operation(SINGLE, vec![take(expr)]);
                Class::Single
            }
            _ if is_arithmetic && classes.iter().all(|class| class.is_single()) => {
                self.round_if_real(expr);
                Class::SingleIfReal
            }
            _ => Class::Unknown,
        }
    }

    fn round_if_real(&mut self, expr: &mut Expr) {
        let origin = expr.origin;
        let result = self.tables.variables.push(Variable { name: "result".into(), origin });
        let node = |kind| Expr::new(kind, origin);
        let read = || node(ExprKind::Variable(result));
        let apply = |operation| node(ExprKind::Operation(operation, vec![read()]));
        let parts = [apply(Operation::Is(Kinds::FLONUM)), apply(SINGLE), read()];
        let rounded = Box::new(node(ExprKind::If(Box::new(parts))));
        expr.kind = ExprKind::Block(vec![Statement::Bind(result, take(expr))], rounded);
    }
}
