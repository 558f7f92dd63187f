//! Chooses the carriers: the variables, results and record fields that may hold a word in place of
//! the integer that it stands for.
//!
//! A place is chosen if a word arrives there and can go on to more arithmetic. Any choice is sound,
//! as a word turns into its integer on the way to every other place. Each round is linear.

use super::formula::{Parser, Sign};
use crate::budget;
use crate::flow::Types;
use crate::tree::shake::{self, Census};
use crate::tree::{as_lambda, for_each_child, for_each_in_statement};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{
    Constants, Expr, ExprKind, Kinds, Operation, Primitive, Program, RecordId, Statement,
    VariableId,
};
use vivace_frontend::source::SourceMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Variable(VariableId),
    Result(VariableId),
    Field(RecordId, u32),
}

pub struct Carriers {
    types: Types,
    signs: FxHashMap<Place, Sign>,
    /// Of each loop, and each procedure all of whose calls are known.
    parameters: FxHashMap<VariableId, Vec<VariableId>>,
    loops: EntitySet<VariableId>,
    /// The places in memory that are stored into after they are made.
    updated: FxHashSet<Place>,
}

impl Carriers {
    pub fn choose(program: &Program, census: &Census, types: Types, sources: &SourceMap) -> Self {
        let (signs, parameters, loops, updated) = Default::default();
        let mut survey = Survey {
            census,
            carriers: Self { types, signs, parameters, loops, updated },
            flows: Vec::new(),
            operands: Vec::new(),
            bodies: FxHashMap::default(),
            owners: SecondaryMap::new(),
            lambda: 0,
            lambdas: 0,
        };
        program.statements.iter().for_each(|statement| survey.statement(statement));
        let Survey { mut carriers, mut flows, operands, bodies, .. } = survey;

        let mut chains =
            TailChains { bodies: &bodies, carriers: &carriers, ends: FxHashMap::default() };
        flows.retain(|&(place, value)| match place {
            Place::Variable(variable) => !shake::is_builtin(variable, &program.tables, sources),
            Place::Result(procedure) => {
                !shake::is_builtin(procedure, &program.tables, sources) && chains.ends(procedure)
            }
            Place::Field(..) => sources.user_span(value.origin).is_some(),
        });
        let useful = carriers.reaching(operands, &flows);
        flows.retain(|(place, _)| useful.contains(place));
        for _ in 0..budget::CARRIER_ROUNDS {
            let count = flows.len();
            flows.retain(|&(place, value)| {
                let sign = carriers.yield_of(value, &program.tables.constants);
                sign.map(|sign| *carriers.signs.entry(place).or_insert(sign)).is_none()
            });
            if flows.len() == count {
                break;
            }
        }
        carriers
    }

    /// Words would only slow down the arithmetic on any other value, and dead code has none.
    pub fn may_be_integer(&self, expr: &Expr) -> bool {
        self.types.kinds(expr.id).intersects(Kinds::INTEGER)
    }

    pub fn sign(&self, place: Place) -> Option<Sign> {
        self.signs.get(&place).copied()
    }

    /// Whether the place keeps its word in a box of its own, which is updated in place.
    pub fn has_box(&self, place: Place) -> bool {
        self.signs.contains_key(&place) && self.updated.contains(&place)
    }

    /// The place that receives an operand of a call.
    pub fn parameter(&self, operator: &Expr, index: usize) -> Option<Place> {
        let ExprKind::Variable(procedure) = operator.kind else { return None };
        self.parameters.get(&procedure)?.get(index).copied().map(Place::Variable)
    }

    /// The sign of the words that an expression can yield, if it can.
    pub fn yield_of(&self, expr: &Expr, constants: &Constants) -> Option<Sign> {
        let mut sign = None;
        self.for_each_tail(expr, &mut |tail| {
            sign = sign.or_else(|| match &tail.kind {
                _ if !self.may_be_integer(tail) => None,
                ExprKind::Operation(Operation::Primitive(primitive), _) => match primitive {
                    Primitive::UnsignedWordToInteger => Some(Sign::Unsigned),
                    Primitive::SignedWordToInteger => Some(Sign::Signed),
                    _ => Parser::new(constants, self).operation(tail)?.wide_sign(),
                },
                _ => self.sign(place_read(tail)?),
            });
        });
        sign
    }

    /// Visits the expressions whose value can be that of `expr`.
    fn for_each_tail<'e>(&self, expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
        match &expr.kind {
            ExprKind::If(parts) => {
                parts[1..].iter().for_each(|part| self.for_each_tail(part, visit))
            }
            ExprKind::Block(statements, result) => {
                self.for_each_tail(result, visit);
                for statement in statements {
                    let Statement::Loops(group) = statement else { continue };
                    for clause in group.iter().flat_map(|(_, lambda)| &as_lambda(lambda).clauses) {
                        self.for_each_tail(&clause.body, visit);
                    }
                }
            }
            _ if matches!(place_read(expr), Some(Place::Result(callee)) if self.loops.contains(callee)) =>
                {}
            _ => visit(expr),
        }
    }

    /// The places whose values can reach one of the expressions.
    fn reaching<'e>(
        &self,
        mut pending: Vec<&'e Expr>,
        flows: &[(Place, &'e Expr)],
    ) -> FxHashSet<Place> {
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        flows.iter().for_each(|&(place, value)| sources.entry(place).or_default().push(value));
        let mut reaching = FxHashSet::default();
        while let Some(expr) = pending.pop() {
            self.for_each_tail(expr, &mut |tail| {
                if let Some(place) = place_read(tail).filter(|&place| reaching.insert(place)) {
                    pending.extend(sources.remove(&place).into_iter().flatten());
                }
            });
        }
        reaching
    }
}

pub fn place_read(expr: &Expr) -> Option<Place> {
    match &expr.kind {
        ExprKind::Variable(variable) => Some(Place::Variable(*variable)),
        ExprKind::Call(operator, _) if let ExprKind::Variable(callee) = operator.kind => {
            Some(Place::Result(callee))
        }
        ExprKind::Operation(Operation::RecordRef(record, field), _) => {
            Some(Place::Field(*record, *field))
        }
        _ => None,
    }
}

/// Lists what flows to each place.
struct Survey<'p> {
    census: &'p Census,
    carriers: Carriers,
    flows: Vec<(Place, &'p Expr)>,
    /// Those of the operations that can take a word.
    operands: Vec<&'p Expr>,
    bodies: FxHashMap<VariableId, &'p Expr>,
    /// The number of the first lambda that was seen to use each variable.
    owners: SecondaryMap<VariableId, Option<u32>>,
    lambda: u32,
    lambdas: u32,
}

impl<'p> Survey<'p> {
    fn statement(&mut self, statement: &'p Statement) {
        match statement {
            Statement::Bind(variable, init) => {
                self.owners[*variable] = Some(self.lambda);
                self.flows.push((Place::Variable(*variable), init));
            }
            Statement::Procedures(group) => {
                group.iter().for_each(|(variable, lambda)| self.procedure(*variable, lambda));
            }
            Statement::Loops(group) => {
                for (variable, lambda) in group {
                    self.carriers.loops.insert(*variable);
                    self.procedure(*variable, lambda);
                }
                return group.iter().for_each(|(_, lambda)| self.clauses(lambda));
            }
            Statement::Evaluate(_) | Statement::Define(..) => {}
        }
        for_each_in_statement(statement, &mut |expr| self.visit(expr));
    }

    fn procedure(&mut self, variable: VariableId, lambda: &'p Expr) {
        self.bodies.insert(variable, lambda);
        let usage = self.census.usage[variable];
        if let [clause] = as_lambda(lambda).clauses.as_slice()
            && clause.rest.is_none()
            && usage.reads == usage.calls
        {
            self.carriers.parameters.insert(variable, clause.required.clone());
            if !self.carriers.loops.contains(variable) {
                self.flows.push((Place::Result(variable), &clause.body));
            }
        }
    }

    fn clauses(&mut self, lambda: &'p Expr) {
        for clause in &as_lambda(lambda).clauses {
            clause.parameters().for_each(|parameter| self.owners[parameter] = Some(self.lambda));
            self.visit(&clause.body);
        }
    }

    fn visit(&mut self, expr: &'p Expr) {
        match &expr.kind {
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement));
                return self.visit(result);
            }
            ExprKind::Lambda(_) => {
                self.lambdas += 1;
                let outer = std::mem::replace(&mut self.lambda, self.lambdas);
                self.clauses(expr);
                return self.lambda = outer;
            }
            ExprKind::Variable(variable) => self.note_use(*variable),
            ExprKind::Assign(variable, value) => {
                self.note_use(*variable);
                self.flows.push((Place::Variable(*variable), value));
            }
            ExprKind::Call(operator, operands) => {
                for (index, operand) in operands.iter().enumerate() {
                    let parameter = self.carriers.parameter(operator, index);
                    self.flows.extend(parameter.map(|parameter| (parameter, operand)));
                }
            }
            ExprKind::Operation(Operation::MakeRecord(record), fields) => {
                let places = (0..).map(|field| Place::Field(*record, field));
                self.flows.extend(places.zip(fields));
            }
            &ExprKind::Operation(Operation::RecordSet(record, field), ref operands) => {
                self.carriers.updated.insert(Place::Field(record, field));
                self.flows.push((Place::Field(record, field), &operands[1]));
            }
            ExprKind::Operation(Operation::Primitive(primitive), operands) => {
                let takes_numbers = primitive.signature().operand(0).contains(Kinds::INTEGER)
                    && primitive.signature().operand(0) != Kinds::ANY;
                if takes_numbers {
                    self.operands.extend(operands);
                }
            }
            _ => {}
        }
        for_each_child(expr, &mut |child| self.visit(child));
    }

    /// An assigned variable that several procedures use lives in memory.
    fn note_use(&mut self, variable: VariableId) {
        if self.census.usage[variable].is_assigned && self.owners[variable] != Some(self.lambda) {
            self.carriers.updated.insert(Place::Variable(variable));
        }
    }
}

/// A caller may have to convert a carrier's result, and then its call is no longer a tail call. That
/// is harmless only if the callee's own tail calls come to an end.
struct TailChains<'a> {
    bodies: &'a FxHashMap<VariableId, &'a Expr>,
    carriers: &'a Carriers,
    ends: FxHashMap<VariableId, bool>,
}

impl TailChains<'_> {
    fn ends(&mut self, procedure: VariableId) -> bool {
        if let Some(&known) = self.ends.get(&procedure) {
            return known;
        }
        self.ends.insert(procedure, false);
        let (Some(lambda), carriers) = (self.bodies.get(&procedure), self.carriers) else {
            return false;
        };
        let mut ends = true;
        for clause in &as_lambda(lambda).clauses {
            carriers.for_each_tail(&clause.body, &mut |tail| {
                ends &= match (&tail.kind, place_read(tail)) {
                    (_, Some(Place::Result(callee))) => callee == procedure || self.ends(callee),
                    (ExprKind::Operation(operation, _), _) => !matches!(
                        operation,
                        Operation::Primitive(Primitive::Apply | Primitive::CallCc)
                    ),
                    (kind, _) => !matches!(kind, ExprKind::Call(..) | ExprKind::Label(..)),
                };
            });
        }
        self.ends.insert(procedure, ends);
        ends
    }
}
