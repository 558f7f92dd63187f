//! Lowers procedure calls.

use super::body::{Body, Destination, Operand, Place};
use super::closures::Environment;
use super::stubs::Stub;
use super::{ClauseCode, Procedure, Unit};
use crate::budget;
use crate::mir::{
    Builder, Callee, CalleeSetId, Check, Heat, Literal, Op, Role, Shape, Terminator, Test, Value,
};
use crate::remark::{Label, Note, Outcome};
use crate::strategy::Strategy;
use indexmap::IndexSet;
use std::collections::BTreeSet;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, NodeId, Primitive};
use vivace_frontend::source::Origin;

/// The procedures that the calls with one abstract operator can reach.
pub struct Targets {
    pub lambdas: Vec<NodeId>,
    set: CalleeSetId,
    /// The numbers of arguments that go through their entries; `None` stands for any.
    pub counts: BTreeSet<Option<usize>>,
    has_library_code: bool,
    has_user_code: bool,
}

/// What a call has to do so that an error in the library names the right place in the user's code.
#[derive(Clone, Copy)]
pub struct SiteNeeds {
    /// The callee may report the current site.
    pub is_read: bool,
    /// The callee may change it.
    pub is_changed: bool,
}

impl Unit<'_, '_> {
    pub(super) fn targets(&mut self, operator: NodeId) -> &mut Targets {
        self.call_targets.entry(self.types.callees(operator)).or_insert_with_key(|callees| {
            let mut lambdas = BTreeSet::from_iter(callees.lambdas.iter().copied());
            if callees.includes_pool {
                lambdas.extend(self.types.pooled_lambdas());
            }
            // A lambda that flowed here only through code that has since been shaken out may no
            // longer exist as a value.
            lambdas.retain(|lambda| {
                let procedure = self.procedures.get(lambda);
                procedure.is_some_and(|p| !matches!(p.environment, Environment::Lifted(_)))
            });
            let procedures = || lambdas.iter().map(|lambda| &self.procedures[lambda]);
            Targets {
                set: self.callee_sets.push(procedures().map(|p| p.entry).collect()),
                counts: BTreeSet::new(),
                has_library_code: procedures().any(|procedure| procedure.is_library),
                has_user_code: procedures().any(|procedure| !procedure.is_library),
                lambdas: lambdas.into_iter().collect(),
            }
        })
    }

    /// The procedures to which a profile has seen a hot call go most often.
    fn usual_callees(&mut self, call: &Expr, operator: NodeId) -> Vec<NodeId> {
        let Some(profile) = self.cx.profile.filter(|_| self.cx.has_hot_calls(call.origin)) else {
            return Vec::new();
        };
        let lambdas = self.targets(operator).lambdas.clone();
        let origin = |lambda| self.functions[self.procedures[&lambda].entry].origin;
        let candidates = lambdas.into_iter().map(|lambda| (lambda, origin(lambda)));
        profile.usual_callees(call.origin, candidates, self.cx.sources)
    }

    /// Notes that the operator's entries get `count` arguments.
    pub(super) fn call_entries(
        &mut self,
        operator: NodeId,
        count: Option<usize>,
    ) -> (CalleeSetId, SiteNeeds) {
        let targets = self.targets(operator);
        targets.counts.insert(count);
        let (set, has_library_code, is_changed) =
            (targets.set, targets.has_library_code, targets.has_user_code);
        let refuses =
            |lambda: &NodeId| count.and_then(|n| self.procedures[lambda].clause_for(n)).is_none();
        let lambdas = &self.call_targets[&self.types.callees(operator)].lambdas;
        (set, SiteNeeds { is_read: has_library_code || lambdas.iter().any(refuses), is_changed })
    }

    pub(super) fn entry_operands(
        &self,
        builder: &mut Builder,
        closure: Value,
        arguments: &[Value],
    ) -> Vec<Value> {
        let spread = self.cx.options.target.spread_arguments().min(arguments.len());
        let mut operands = vec![closure, builder.fixnum(arguments.len() as i64)];
        operands.extend(&arguments[..spread]);
        if spread < arguments.len() {
            operands.push(builder.list(&arguments[spread..]));
        }
        operands
    }
}

/// The operands of a clause's function that follow its environment. `more` is a list of further
/// arguments.
pub fn clause_operands(
    builder: &mut Builder,
    clause: ClauseCode,
    arguments: &[Value],
    more: Option<Value>,
) -> Vec<Value> {
    let (required, extra) = arguments.split_at(clause.arity.required);
    let mut operands = required.to_vec();
    if clause.arity.has_rest {
        operands.push(match more {
            Some(tail) => builder.prepend(extra, tail),
            None => builder.list(extra),
        });
    }
    operands
}

impl Body<'_, '_, '_> {
    pub fn call(&mut self, call: &Expr, operator: &Expr, operands: &[Expr], to: Destination) {
        let variable = match operator.kind {
            ExprKind::Variable(variable) => Some(variable),
            _ => None,
        };
        if let Some(&Place::Loop(header)) = variable.and_then(|v| self.places.get(&v)) {
            let arguments = self.values(operands);
            return self.builder.jump(header, &arguments);
        }
        if let Some(variable) = variable
            && let Some(lambda) = self.unit.bound_lambdas[variable]
        {
            let arguments = self.values(operands);
            let procedure = self.unit.procedures[&lambda].clone();
            let environment = match &procedure.environment {
                Environment::Static => Vec::new(),
                Environment::Lifted(captures) => captures.iter().map(|&v| self.stored(v)).collect(),
                Environment::Closure(_) => vec![self.stored(variable)],
            };
            return self.call_known(call, &procedure, environment, &arguments, to);
        }
        let operator = self.operand(operator);
        let arguments = self.values(operands);
        self.builder.origin = call.origin;
        self.call_value(call, operator, &arguments, to);
    }

    fn values(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.operand(expr).value).collect()
    }

    fn call_value(&mut self, call: &Expr, operator: Operand, arguments: &[Value], to: Destination) {
        self.check_kinds(operator, Kinds::PROCEDURE, || "expected a procedure to call, got".into());
        let tested = self.callees_to_test(call, operator.node, arguments.len());
        if !tested.is_empty() {
            let are_all = tested.len() == self.unit.targets(operator.node).lambdas.len();
            self.dispatch_call(call, operator.value, &tested, are_all, arguments, to);
            if are_all {
                return;
            }
        }
        let (set, needs) = self.unit.call_entries(operator.node, Some(arguments.len()));
        let operands = self.unit.entry_operands(&mut self.builder, operator.value, arguments);
        self.emit_call(call, Callee::Indirect(set), &operands, needs, to);
    }

    /// All of a few. Of many, those that a profile finds usual, and then the leaves.
    fn callees_to_test(&mut self, call: &Expr, operator: NodeId, count: usize) -> Vec<NodeId> {
        if self.unit.cx.follows(Strategy::IndirectCalls) {
            return Vec::new();
        }
        let lambdas = &self.unit.targets(operator).lambdas;
        if lambdas.len() <= budget::DISPATCHED_CALLEES {
            return lambdas.clone();
        }
        let mut tested: IndexSet<_> = self.unit.usual_callees(call, operator).into_iter().collect();
        if self.unit.types.tests_for_leaves && self.builder.heat() == Heat::Hot {
            tested.extend(self.unit.leaf_callees(operator, count));
        }
        tested.into_iter().collect()
    }

    /// Tells a few possible callees apart by their code, so that each call is direct. Unless they are
    /// all that there are, it goes on where the callee is none of them.
    fn dispatch_call(
        &mut self,
        call: &Expr,
        closure: Value,
        lambdas: &[NodeId],
        are_all: bool,
        arguments: &[Value],
        to: Destination,
    ) {
        let code = self.builder.emit(Op::Load(Shape::Closure, 0), &[closure], Kinds::OPAQUE);
        for (index, lambda) in lambdas.iter().enumerate() {
            let procedure = self.unit.procedures[lambda].clone();
            let otherwise = (index + 1 < lambdas.len() || !are_all).then(|| {
                let expected = self.builder.literal(Literal::Code(procedure.entry));
                self.builder.check(Check::Callee, Test::Primitive(Primitive::Eq), &[code, expected])
            });
            let has_closure = matches!(procedure.environment, Environment::Closure(_));
            self.call_known(
                call,
                &procedure,
                Vec::from_iter(has_closure.then_some(closure)),
                arguments,
                to,
            );
            self.builder.block = otherwise.unwrap_or(self.builder.block);
        }
    }

    fn call_known(
        &mut self,
        call: &Expr,
        procedure: &Procedure,
        mut operands: Vec<Value>,
        arguments: &[Value],
        mut to: Destination,
    ) {
        self.builder.origin = call.origin;
        let Some(clause) = procedure.clause_for(arguments.len()) else {
            let count = self.builder.fixnum(arguments.len() as i64);
            return self.unit.fail_arity(&mut self.builder, procedure, count);
        };
        if self.unit.cx.drops(clause.reports, call.origin) {
            return self.builder.terminate(Terminator::Unreachable);
        }
        let callee = &self.unit.functions[clause.function];
        self.unit.cx.remark_on_direct_call(call.origin, callee.origin, &callee.name);
        if procedure.is_library && callee.role == Role::NeverInline && callee.result.is_empty() {
            // It reports an error. The caller's frame stays, for the backtrace.
            self.builder.go_cold();
            to = Destination::Effect(self.builder.new_block());
        }
        operands.extend(clause_operands(&mut self.builder, clause, arguments, None));
        let needs = SiteNeeds { is_read: procedure.is_library, is_changed: !procedure.is_library };
        self.emit_call(call, Callee::Direct(clause.function), &operands, needs, to);
    }

    pub fn apply(&mut self, call: &Expr, operands: &[Operand], to: Destination) {
        let (set, needs) = self.unit.call_entries(operands[0].node, None);
        let spread = self.unit.stub(Stub::Apply(set));
        let values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        self.emit_call(call, Callee::Direct(spread), &values, needs, to);
    }

    fn may_give_up_frame(&mut self, call: Origin, callee: Callee) -> bool {
        let is_own = |id| self.unit.functions[id].origin == self.builder.function.origin;
        if !self.unit.cx.keeps_frame(call) || callee.function().is_some_and(is_own) {
            return true;
        }
        self.unit.cx.remark(Label::Mnot5, Outcome::Missed, call, |_| {
            Note::new("the tail call keeps its caller's frame, as `(debug 3)` asks")
                .help("lower `debug` in the declaration")
        });
        false
    }

    pub fn emit_call(
        &mut self,
        call: &Expr,
        callee: Callee,
        operands: &[Value],
        needs: SiteNeeds,
        to: Destination,
    ) {
        let is_user_code = self.unit.cx.sources.user_span(call.origin).is_some();
        if needs.is_read
            && let Some(site) = self.unit.user_site(&mut self.builder)
        {
            self.builder.emit(Op::SiteSet, &[site], Kinds::UNSPECIFIED);
        }
        if let Destination::Return = to
            && callee != Callee::Delimited
            && self.may_give_up_frame(call.origin, callee)
        {
            return self.builder.tail_call(callee, operands);
        }
        let must_restore = needs.is_changed && !is_user_code;
        let saved = must_restore.then(|| self.builder.primitive(Primitive::CurrentSite, &[]));
        let kinds = self.unit.types.kinds(call.id);
        let result = self.builder.emit(Op::Call(callee), operands, kinds);
        if let Some(site) = saved {
            self.builder.emit(Op::SiteSet, &[site], Kinds::UNSPECIFIED);
        }
        self.deliver(result, kinds, to);
    }
}
