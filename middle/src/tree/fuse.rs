//! Fusion: gives a chain of maps, which a fold may end, one loop with no array between its stages.
//!
//! The loop runs the stages in another order, so it runs them speculatively (see `speculate`). If one
//! would fail or have an effect, the loop gives up with nothing changed, and the chain runs as it
//! was written. A lone `array-map` gets such a loop too, for `parallel` to share among threads.
//!
//! The library supplies the parts, as operands of each deferred call:
//!
//! - `(unfused procedure array …)` is the plain call.
//! - `(fused chain array element otherwise)` makes an array like `array` of `(element index)`, or
//!   else returns `(otherwise)`. A fold's also takes its procedure and its initial value.
//! - `(conform? first array)` says whether a map takes the two together.
//! - `(ref array index)` is an element, and `(convert first value)` a value as the result holds it.
//!
//! The cost is linear in the program, and quadratic in the length of a chain.

use super::deferred::Purpose;
use super::forward::{Forwarder, is_inert};
use super::shake::{self, Census};
use super::{for_each_child_mut, for_each_in_statement_mut, take};
use crate::context::{Context, Level};
use vivace_frontend::hir::{
    Clause, Constant, Expr, ExprKind, Kinds, Lambda, Operation, Primitive, Program, Statement,
    Tables, Variable, VariableId,
};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::Origin;

// The positions of the parts among the operands. A fold has only the first two.
const UNFUSED: usize = 1;
const FUSED: usize = 2;
const CONFORM: usize = 3;
const REF: usize = 4;
const CONVERT: usize = 5;

pub fn run(program: &mut Program, cx: &mut Context) {
    if !cx.is_enabled("simplify", Level::O1) {
        return;
    }
    let (census, constants) = (shake::run(program, cx.sources), &program.tables.constants);
    let is_map = |expr: &Expr| Purpose::of(expr, constants).is_some_and(Purpose::is_map);
    let takes_maps =
        |expr: &Expr, _| is_map(expr) || Purpose::of(expr, constants) == Some(Purpose::Fold);
    let forwarder = Forwarder { census: &census, is_movable: &is_map, takes_operands: &takes_maps };
    forwarder.run(&mut program.statements, None);

    let mut fuser = Fuser { tables: &mut program.tables, census: &census, cx, chains: 0 };
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| fuser.visit(expr));
    }
}

/// A map or a fold whose operands have been evaluated.
struct Stage {
    origin: Origin,
    /// The purpose of a deferred call that no pass looks into.
    plain: Expr,
    /// The operands before the arguments.
    parts: Vec<Expr>,
    /// The procedure, and for a fold the initial value.
    leading: Vec<Expr>,
    inputs: Vec<Input>,
}

enum Input {
    Array(Expr),
    Map(Stage),
}

struct Fuser<'a, 'cx> {
    tables: &'a mut Tables,
    census: &'a Census,
    cx: &'a Context<'cx>,
    chains: u32,
}

/// What is gathered on the way through a chain.
#[derive(Default)]
struct Chain {
    bindings: Vec<Statement>,
    stages: usize,
}

impl Fuser<'_, '_> {
    fn purpose(&self, expr: &Expr) -> Option<Purpose> {
        let may_copy = self.cx.sources.policy(expr.origin).allows(Switch::CopyCode);
        Purpose::of(expr, &self.tables.constants).filter(|_| may_copy)
    }

    fn visit(&mut self, expr: &mut Expr) {
        let starts_chain = match (self.purpose(expr), &expr.kind) {
            (Some(Purpose::ArrayMap), _) if self.cx.is_enabled("parallel", Level::O1) => true,
            (
                Some(purpose @ (Purpose::ArrayMap | Purpose::VectorMap | Purpose::Fold)),
                ExprKind::Operation(_, operands),
            ) => {
                let arrays = &operands[purpose.first_array()..];
                (0..arrays.len()).any(|index| self.can_join(arrays, index))
            }
            _ => false,
        };
        if !starts_chain {
            return for_each_child_mut(expr, &mut |child| self.visit(child));
        }
        let mut chain = Chain::default();
        let last = self.stage(take(expr), &mut chain);
        let choice = self.choice(&last, &mut chain);
        expr.kind = ExprKind::Block(chain.bindings, Box::new(choice));
    }

    /// A map joins its consumer's loop only after the operands to its right have been evaluated.
    fn can_join(&self, arrays: &[Expr], index: usize) -> bool {
        self.purpose(&arrays[index]).is_some_and(Purpose::is_map)
            && arrays[index + 1..].iter().all(|later| self.is_quiet(later))
    }

    fn is_quiet(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Operation(_, operands) if self.purpose(expr).is_some_and(Purpose::is_map) => {
                operands.iter().all(|operand| self.is_quiet(operand))
            }
            _ => is_inert(expr, self.census),
        }
    }

    fn stage(&mut self, expr: Expr, chain: &mut Chain) -> Stage {
        let purpose = self.purpose(&expr).expect("it is a map or a fold");
        let ExprKind::Operation(_, mut parts) = expr.kind else { unreachable!("it is deferred") };
        let arrays = parts.split_off(purpose.first_array());
        let leading = parts.split_off(purpose.first_argument());
        let leading = leading.into_iter().map(|operand| self.evaluate(operand, chain)).collect();
        chain.stages += 1;
        let joins: Vec<_> = (0..arrays.len()).map(|index| self.can_join(&arrays, index)).collect();
        let mut inputs = Vec::new();
        for (array, joins) in arrays.into_iter().zip(joins) {
            inputs.push(match joins {
                true => Input::Map(self.stage(array, chain)),
                false => Input::Array(self.evaluate(array, chain)),
            });
        }
        let plain = ExprKind::Constant(self.tables.constants.add(Constant::Symbol("call".into())));
        Stage { origin: expr.origin, plain: Expr::new(plain, expr.origin), parts, leading, inputs }
    }

    fn evaluate(&mut self, mut operand: Expr, chain: &mut Chain) -> Expr {
        self.visit(&mut operand);
        let origin = operand.origin;
        let variable = self.variable("operand", origin);
        chain.bindings.push(Statement::Bind(variable, operand));
        Expr::variable(variable, origin)
    }

    fn variable(&mut self, name: &str, origin: Origin) -> VariableId {
        self.tables.variables.push(Variable { name: name.into(), origin })
    }

    fn choice(&mut self, last: &Stage, chain: &mut Chain) -> Expr {
        let origin = last.origin;
        let mut constant =
            |constant| Expr::new(ExprKind::Constant(self.tables.constants.add(constant)), origin);
        let number = constant(Constant::Integer(self.chains.into()));
        let stages = constant(Constant::Integer(chain.stages.into()));
        let no = constant(Constant::Boolean(false));
        self.chains += 1;

        let mut tests =
            vec![Expr::operation(Primitive::MaySpeculate, vec![number.clone(), stages], origin)];
        last.add_tests(&mut tests);
        let both = |later, test| Expr::conditional(test, later, no.clone());
        let test = tests.into_iter().rev().reduce(both).expect("there is a test");

        let [otherwise, index] = ["unfused", "index"].map(|name| self.variable(name, origin));
        chain.bindings.push(Statement::Bind(otherwise, lambda(Vec::new(), last.unfused())));
        let is_fold = last.parts.len() <= CONFORM;
        let element = match (&last.inputs[0], is_fold) {
            (Input::Map(folded), true) => folded.element(index),
            _ => last.element(index),
        };
        let element = lambda(vec![index], element);
        let mut arguments =
            vec![number, last.first_array(), element, Expr::variable(otherwise, origin)];
        arguments.extend(last.leading.iter().filter(|_| is_fold).cloned());
        Expr::conditional(
            test,
            last.call(FUSED, arguments),
            Expr::call(otherwise, Vec::new(), origin),
        )
    }
}

impl Stage {
    /// It stays deferred, so that it will be inlined.
    fn call(&self, part: usize, arguments: Vec<Expr>) -> Expr {
        let operands = [self.plain.clone(), self.parts[part].clone()].into_iter().chain(arguments);
        Expr::operation(Primitive::Deferred, operands.collect(), self.origin)
    }

    /// An array of the type and dimensions that this stage's result would have.
    fn first_array(&self) -> Expr {
        self.inputs[0].array()
    }

    /// The tests that the plain calls would make of their arguments.
    fn add_tests(&self, tests: &mut Vec<Expr>) {
        let procedure = vec![self.leading[0].clone()];
        tests.push(Expr::operation(Operation::Is(Kinds::PROCEDURE), procedure, self.origin));
        for input in &self.inputs {
            if let Input::Map(stage) = input {
                stage.add_tests(tests);
            }
            if self.parts.len() > CONFORM {
                tests.push(self.call(CONFORM, vec![self.first_array(), input.array()]));
            }
        }
    }

    fn unfused(&self) -> Expr {
        let arrays = self.inputs.iter().map(|input| match input {
            Input::Array(array) => array.clone(),
            Input::Map(stage) => stage.unfused(),
        });
        self.call(UNFUSED, self.leading.iter().cloned().chain(arrays).collect())
    }

    fn element(&self, index: VariableId) -> Expr {
        let arguments = self.inputs.iter().map(|input| match input {
            Input::Array(array) => {
                self.call(REF, vec![array.clone(), Expr::variable(index, self.origin)])
            }
            Input::Map(stage) => stage.element(index),
        });
        let call = ExprKind::Call(Box::new(self.leading[0].clone()), arguments.collect());
        self.call(CONVERT, vec![self.first_array(), Expr::new(call, self.origin)])
    }
}

impl Input {
    fn array(&self) -> Expr {
        match self {
            Self::Array(array) => array.clone(),
            Self::Map(stage) => stage.first_array(),
        }
    }
}

fn lambda(required: Vec<VariableId>, body: Expr) -> Expr {
    let origin = body.origin;
    let clauses = vec![Clause { required, rest: None, body }];
    Expr::new(ExprKind::Lambda(Box::new(Lambda { name: None, clauses })), origin)
}
