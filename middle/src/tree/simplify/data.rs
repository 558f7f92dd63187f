//! The data that partial evaluation can read: literals, and pairs whose `cons` it has seen.

use super::{Simplifier, flatten, result_of, sequence};
use crate::flow::changes::ChangedData;
use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{
    Constant, ConstantId, Expr, ExprKind, Kinds, Operation, Primitive, Statement, Variable,
    VariableId,
};
use vivace_frontend::source::Origin;

const CONS: Operation = Operation::Primitive(Primitive::Cons);

pub struct Data {
    pub changed: ChangedData,
    /// The car and cdr of each variable of the output that is bound to an unchanging pair.
    pairs: FxHashMap<VariableId, [Expr; 2]>,
    /// The atoms that have been read out of literals.
    pub elements: FxHashSet<ConstantId>,
}

impl Data {
    pub fn new(changed: ChangedData) -> Self {
        Self { changed, pairs: FxHashMap::default(), elements: FxHashSet::default() }
    }

    pub fn is_known(&self, expr: &Expr) -> bool {
        let result = result_of(expr);
        matches!(result.kind, ExprKind::Constant(_) | ExprKind::Operation(CONS, _))
            || self.pair(result).is_some()
    }

    pub fn pair(&self, expr: &Expr) -> Option<&[Expr; 2]> {
        let ExprKind::Variable(variable) = expr.kind else { return None };
        self.pairs.get(&variable)
    }
}

impl Simplifier<'_, '_> {
    /// The pair, vector or string that an expression yields, if it is a literal that stays as it is.
    pub(super) fn readable_literal(&self, expr: &Expr) -> Option<ConstantId> {
        let ExprKind::Constant(id) = result_of(expr).kind else { return None };
        let has_elements = (Kinds::PAIR | Kinds::VECTOR | Kinds::STRING)
            .contains(self.tables.constants[id].kinds());
        (has_elements && !self.data.as_ref()?.changed.literals.contains(&id)).then_some(id)
    }

    /// Binds a variable of the input to a new pair whose parts can be read, if `init` makes one.
    /// Otherwise it gives `init` back.
    pub(super) fn bind_pair(
        &mut self,
        variable: VariableId,
        init: Expr,
        output: &mut Vec<Statement>,
    ) -> Option<Expr> {
        let is_readable = !self.census.usage[variable].is_assigned
            && self
                .data
                .as_ref()
                .is_some_and(|it| !it.changed.has_pairs_of(init.origin, self.cx.sources));
        let parts = match init.kind {
            ExprKind::Operation(CONS, parts) if is_readable => self.atoms(parts, output),
            _ => return Some(init),
        };
        let variable = self.rename(variable);
        let known = [parts[0].clone(), parts[1].clone()];
        self.data.as_mut()?.pairs.insert(variable, known);
        output.push(Statement::Bind(variable, Expr::operation(CONS, parts, init.origin)));
        None
    }

    /// Evaluates operands of the output in `output`, and gives a constant or a variable for each.
    pub(super) fn atoms(&mut self, operands: Vec<Expr>, output: &mut Vec<Statement>) -> Vec<Expr> {
        let mut atom = |operand: Expr| {
            let (origin, operand) = (operand.origin, flatten(operand, output));
            if self.is_atom(&operand) {
                return operand;
            }
            let temporary = self.temporary(origin);
            self.bind(temporary, operand, output);
            self.reference(temporary, origin)
        };
        operands.into_iter().map(&mut atom).collect()
    }

    pub(super) fn temporary(&mut self, origin: Origin) -> VariableId {
        let temporary = self.tables.variables.push(Variable { name: "operand".into(), origin });
        self.census.usage[temporary].reads = 1;
        temporary
    }

    fn is_atom(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::Variable(variable) => !self.census.usage[variable].is_assigned,
            ref other => matches!(other, ExprKind::Constant(_)),
        }
    }

    /// Like `fold`, with the data that can be read.
    pub(super) fn evaluate(
        &mut self,
        operation: Operation,
        mut operands: Vec<Expr>,
        at: Origin,
    ) -> Expr {
        let mut output = Vec::new();
        let is_known =
            |operand: &Expr| self.data.as_ref().is_some_and(|data| data.is_known(operand));
        if operation != CONS && operands.iter().all(is_known) {
            operands = self.atoms(operands, &mut output);
        }
        let result = match self.read(operation, &operands) {
            Some(known) => Expr::new(known, at),
            None => {
                let is_of_element = operands.iter().any(|operand| self.is_element(operand));
                let result = self.fold(operation, operands, at);
                if let (true, ExprKind::Constant(id)) = (is_of_element, &result.kind) {
                    self.note_use_of_element(operation, *id);
                }
                result
            }
        };
        sequence(output, result, at)
    }

    fn read(&mut self, operation: Operation, operands: &[Expr]) -> Option<ExprKind> {
        use Primitive::{Car, Cdr, Eq, Eqv};
        let data = self.data.as_ref()?;
        let truth = match (operation, operands) {
            (Operation::Primitive(field @ (Car | Cdr)), [pair])
                if let Some(parts) = data.pair(pair) =>
            {
                return Some(parts[usize::from(field == Cdr)].kind.clone());
            }
            (Operation::Is(kinds), [pair]) if data.pair(pair).is_some() => {
                kinds.contains(Kinds::PAIR)
            }
            (Operation::Primitive(Eq | Eqv), [a, b])
                if operands.iter().any(|it| data.pair(it).is_some())
                    && data.is_known(a)
                    && data.is_known(b) =>
            {
                matches!((&a.kind, &b.kind), (ExprKind::Variable(a), ExprKind::Variable(b)) if a == b)
            }
            (Operation::Primitive(primitive), [literal, others @ ..]) => {
                return self.read_literal(primitive, self.readable_literal(literal)?, others);
            }
            _ => return None,
        };
        Some(ExprKind::Constant(self.tables.constants.add(Constant::Boolean(truth))))
    }

    fn read_literal(
        &mut self,
        primitive: Primitive,
        literal: ConstantId,
        others: &[Expr],
    ) -> Option<ExprKind> {
        let constants = &mut self.tables.constants;
        let index = others.first().and_then(|index| match index.kind {
            ExprKind::Constant(id) if let Constant::Integer(index) = &constants[id] => {
                index.to_usize()
            }
            _ => None,
        });
        let element = match (primitive, &constants[literal]) {
            (Primitive::Car, &Constant::Pair(car, _)) => car,
            (Primitive::Cdr, &Constant::Pair(_, cdr)) => cdr,
            (Primitive::VectorRef, Constant::Vector(elements)) => *elements.get(index?)?,
            (Primitive::StringRef, Constant::String(text)) => {
                let character = text.chars().nth(index?)?;
                constants.add(Constant::Char(character))
            }
            _ => return None,
        };
        self.trials.progress.reads += 1;
        if !Kinds::LIST.contains(self.tables.constants[element].kinds()) {
            self.data.as_mut()?.elements.insert(element);
        }
        Some(ExprKind::Constant(element))
    }

    fn is_element(&self, expr: &Expr) -> bool {
        let ExprKind::Constant(id) = expr.kind else { return false };
        self.data.as_ref().is_some_and(|data| data.elements.contains(&id))
    }

    fn note_use_of_element(&mut self, operation: Operation, result: ConstantId) {
        if let Constant::Boolean(_) = self.tables.constants[result] {
            self.trials.progress.decisions += 1;
        } else if let (Operation::Primitive(Primitive::CharToInteger), Some(data)) =
            (operation, &mut self.data)
        {
            data.elements.insert(result);
        }
    }
}
