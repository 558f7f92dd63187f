//! Lightweight closure conversion: decides what, if anything, each lambda is at run time.
//!
//! Top-level variables and procedures with no closure are not captured. A group of procedures that
//! then captures nothing is static. One that is only ever called, and captures little, takes those
//! variables as extra arguments. The rest get flat closures. The cost is the total size of the sets
//! of free variables.

use crate::budget;
use crate::context::Context;
use crate::flow::Types;
use crate::mir::Shape;
use crate::strategy::Strategy;
use crate::tree::shake::Census;
use crate::tree::{as_lambda, for_each_child, walk_all};
use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{
    Expr, ExprKind, Kinds, NodeId, Operation, Primitive, Statement, VariableId,
};

#[derive(Clone)]
pub enum Environment {
    /// One closure in static data serves every evaluation.
    Static,
    /// There is no closure.
    Lifted(Vec<VariableId>),
    Closure(Vec<VariableId>),
}

pub struct LambdaUse<'h> {
    pub expr: &'h Expr,
    /// The variable that `Procedures` binds it to.
    pub variable: Option<VariableId>,
    pub environment: Environment,
    /// Whether its own body refers to it.
    pub is_self_referring: bool,
}

pub struct Closures<'h> {
    /// Every lambda that is not a loop, in source order.
    pub lambdas: IndexMap<NodeId, LambdaUse<'h>>,
    /// The top-level variables that some procedure refers to.
    pub shared: EntitySet<VariableId>,
}

pub fn analyze<'h>(
    statements: &'h [Statement],
    census: &Census,
    types: &Types,
    cx: &Context,
) -> Closures<'h> {
    let mut scanner = Scanner::default();
    statements.iter().for_each(|statement| scanner.statement(statement, true));

    let compared = compared_lambdas(statements, types);
    let mut lambdas = IndexMap::new();
    // What has to be captured in place of a variable, where that is not the variable itself.
    let mut stand_ins = SecondaryMap::<VariableId, Option<Vec<VariableId>>>::new();
    for group in scanner.groups {
        let members: IndexSet<_> = group.iter().filter_map(|&(variable, _)| variable).collect();
        let captures_of = |lambda: &Expr| -> IndexSet<VariableId> {
            let free = scanner.free[&lambda.id].iter();
            free.flat_map(|v| stand_ins[*v].as_deref().unwrap_or(std::slice::from_ref(v)))
                .copied()
                .collect()
        };
        let captures: Vec<_> = group.iter().map(|(_, lambda)| captures_of(lambda)).collect();
        let outside: IndexSet<_> =
            captures.iter().flatten().filter(|v| !members.contains(*v)).collect();
        let outside: Vec<_> = outside.into_iter().copied().collect();
        let is_only_called = |&(variable, _): &(Option<VariableId>, _)| {
            variable.is_some_and(|v| census.usage[v].calls == census.usage[v].reads)
        };
        let is_local =
            |variable: Option<VariableId>| variable.is_none_or(|v| scanner.depths[v].is_some());
        let is_allocated = cx.follows(Strategy::AllocateClosures) && is_local(group[0].0);
        let is_lifted = !is_allocated
            && outside.len() <= budget::LIFTED_VARIABLES
            && group.iter().all(is_only_called);
        // Two evaluations must differ under `eqv?` even if the variables that told them apart are
        // gone.
        let needs_identity = group
            .iter()
            .any(|(variable, lambda)| compared.contains(&lambda.id) && is_local(*variable));
        for ((variable, expr), mut captures) in group.into_iter().zip(captures) {
            let is_self_referring = variable.is_some_and(|own| captures.shift_remove(&own));
            let environment = if outside.is_empty() && !needs_identity && !is_allocated {
                Environment::Static
            } else if is_lifted {
                Environment::Lifted(outside.clone())
            } else {
                captures.sort_by_key(|&variable| !is_double(variable, census, types));
                Environment::Closure(captures.into_iter().collect())
            };
            if let Some(variable) = variable
                && !matches!(environment, Environment::Closure(_))
            {
                stand_ins[variable] = Some(outside.clone());
            }
            lambdas.insert(expr.id, LambdaUse { expr, variable, environment, is_self_referring });
        }
    }
    Closures { lambdas, shared: scanner.shared }
}

/// A closure's doubles come first. Its header has room to count only so many slots of each sort.
pub fn shape(captures: &[VariableId], census: &Census, types: &Types) -> Shape {
    let doubles = captures.iter().take_while(|&&variable| is_double(variable, census, types));
    match (u8::try_from(doubles.count()), u16::try_from(captures.len())) {
        (Ok(doubles @ 1..), Ok(_)) => Shape::DoubleClosure(doubles),
        _ => Shape::Closure,
    }
}

fn is_double(variable: VariableId, census: &Census, types: &Types) -> bool {
    types.has_double_slots
        && !census.usage[variable].is_assigned
        && types.kinds(types.node_of(variable)) == Kinds::FLONUM
}

/// The lambdas whose closures can be compared with another procedure.
fn compared_lambdas(statements: &[Statement], types: &Types) -> FxHashSet<NodeId> {
    let mut compared = FxHashSet::default();
    let mut includes_pool = false;
    let mut note = |expr: &Expr| {
        if let ExprKind::Operation(Operation::Primitive(Primitive::Eq | Primitive::Eqv), operands) =
            &expr.kind
            && operands.iter().all(|operand| types.kinds(operand.id).contains(Kinds::PROCEDURE))
        {
            for callees in operands.iter().map(|operand| types.callees(operand.id)) {
                compared.extend(callees.lambdas);
                includes_pool |= callees.includes_pool;
            }
        }
    };
    walk_all(statements, &mut note);
    if includes_pool {
        compared.extend(types.pooled_lambdas());
    }
    compared
}

#[derive(Default)]
struct Scanner<'h> {
    /// Each group before those inside it. A lambda that is not bound is a group by itself.
    groups: Vec<Vec<(Option<VariableId>, &'h Expr)>>,
    free: FxHashMap<NodeId, IndexSet<VariableId>>,
    /// The free variables so far of the lambdas around the current point.
    open: Vec<IndexSet<VariableId>>,
    /// How many lambdas are around a variable's binding. None for a top-level variable.
    depths: SecondaryMap<VariableId, Option<usize>>,
    shared: EntitySet<VariableId>,
}

impl<'h> Scanner<'h> {
    fn statement(&mut self, statement: &'h Statement, is_top_level: bool) {
        let depth = (!is_top_level).then_some(self.open.len());
        match statement {
            Statement::Evaluate(expr) => self.expr(expr),
            Statement::Bind(variable, init) | Statement::Define(variable, init) => {
                self.depths[*variable] = depth;
                self.expr(init);
            }
            Statement::Procedures(group) => {
                group.iter().for_each(|(variable, _)| self.depths[*variable] = depth);
                self.groups.push(group.iter().map(|(v, lambda)| (Some(*v), lambda)).collect());
                group.iter().for_each(|(_, lambda)| self.lambda(lambda));
            }
            Statement::Loops(group) => group.iter().for_each(|(_, lambda)| self.clauses(lambda)),
        }
    }

    fn expr(&mut self, expr: &'h Expr) {
        match &expr.kind {
            ExprKind::Lambda(_) => {
                self.groups.push(vec![(None, expr)]);
                return self.lambda(expr);
            }
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement, false));
                return self.expr(result);
            }
            &ExprKind::Variable(variable) | &ExprKind::Assign(variable, _) => {
                if self.depths[variable].is_none() && !self.open.is_empty() {
                    self.shared.insert(variable);
                }
                let depth = self.depths[variable].unwrap_or(self.open.len());
                for free in self.open[depth..].iter_mut().rev() {
                    if !free.insert(variable) {
                        break;
                    }
                }
            }
            _ => {}
        }
        for_each_child(expr, &mut |child| self.expr(child));
    }

    fn lambda(&mut self, lambda: &'h Expr) {
        self.open.push(IndexSet::new());
        self.clauses(lambda);
        self.free.extend(self.open.pop().map(|free| (lambda.id, free)));
    }

    fn clauses(&mut self, lambda: &'h Expr) {
        for clause in &as_lambda(lambda).clauses {
            clause
                .parameters()
                .for_each(|parameter| self.depths[parameter] = Some(self.open.len()));
            self.expr(&clause.body);
        }
    }
}
