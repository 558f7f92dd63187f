//! Follows one kind of value back from a node to where it was made, by the edges that first
//! brought it, and through the arithmetic that passes it on.

use super::Types;
use super::graph::Field;
use super::survey::{Action, Application, Survey};
use super::transfer;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, NodeId, Operation, Primitive, RecordId, VariableId};
use vivace_frontend::source::Origin;

#[derive(Clone, Copy)]
pub enum Step {
    /// It is the value of an expression, which can have these kinds in all.
    Yielded(Origin, Kinds),
    Bound(VariableId),
    Stored(Origin, Holder),
}

#[derive(Clone, Copy)]
pub enum Holder {
    Pair,
    Vector,
    Field(RecordId, u32),
    Variable(VariableId),
}

pub struct Tracer<'a> {
    types: &'a Types,
    variables: FxHashMap<NodeId, VariableId>,
    /// What put the value of one node into another.
    stores: FxHashMap<(NodeId, NodeId), Step>,
    /// The operands of each result of generic arithmetic.
    arithmetic: FxHashMap<NodeId, &'a [NodeId]>,
}

impl<'a> Tracer<'a> {
    pub fn new(types: &'a Types, survey: &'a Survey) -> Self {
        let variables = types.variables.iter().map(|(variable, &node)| (node, variable)).collect();
        let (stores, arithmetic) = Default::default();
        let mut tracer = Self { types, variables, stores, arithmetic };
        survey.applications.iter().for_each(|application| tracer.note(application));
        tracer
    }

    fn note(&mut self, Application { origin, action, operands, result }: &'a Application) {
        use Primitive::*;
        let types = self.types;
        let mut store = |value: NodeId, into: &[NodeId], holder| {
            let step = Step::Stored(*origin, holder);
            into.iter().for_each(|&node| _ = self.stores.entry((value, node)).or_insert(step));
        };
        let held = |container: &NodeId, field| types.held(&[*container], field);
        let field = |record, index| types.record_fields(record).get(index as usize).copied();
        let operation = match *action {
            Action::Operation(operation) => operation,
            Action::Assign(it) => {
                return store(operands[0], &[types.node_of(it)], Holder::Variable(it));
            }
            Action::Call(_) => return,
        };
        match (operation, operands.as_slice()) {
            (Operation::MakeRecord(record), values) => {
                for (&value, index) in values.iter().zip(0..) {
                    store(value, field(record, index).as_slice(), Holder::Field(record, index));
                }
            }
            (Operation::RecordSet(record, index), &[_, value]) => {
                store(value, field(record, index).as_slice(), Holder::Field(record, index));
            }
            (Operation::Primitive(Cons), &[value, _]) => {
                store(value, &held(result, Field::CAR), Holder::Pair);
            }
            (Operation::Primitive(SetCar), [pair, value]) => {
                store(*value, &held(pair, Field::CAR), Holder::Pair);
            }
            (Operation::Primitive(Vector | MakeVector), values) => {
                let elements = held(result, Field::ELEMENT);
                values.iter().for_each(|&value| store(value, &elements, Holder::Vector));
            }
            (Operation::Primitive(VectorSet), [vector, _, value]) => {
                store(*value, &held(vector, Field::ELEMENT), Holder::Vector);
            }
            (Operation::Primitive(primitive), _) if transfer::hook(primitive).is_some() => {
                self.arithmetic.insert(*result, operands);
            }
            _ => {}
        }
    }

    /// The way by which a value of `kind` gets to the node, from its source on.
    pub fn path(&self, node: NodeId, kind: Kinds) -> Vec<Step> {
        let mut nodes = IndexSet::from([node]);
        while let Some(earlier) = self.earlier(nodes[nodes.len() - 1], kind, &nodes) {
            nodes.insert(earlier);
        }
        nodes.reverse();
        let mut steps = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            let stored = index.checked_sub(1).and_then(|it| self.stores.get(&(nodes[it], node)));
            let bound = || self.variables.get(&node).map(|&variable| Step::Bound(variable));
            let yielded = self.types.graph.nodes[node].origin;
            let yielded = yielded.map(|origin| Step::Yielded(origin, self.types.kinds(node)));
            steps.extend(stored.copied().or_else(bound).or(yielded));
        }
        steps
    }

    fn earlier(&self, node: NodeId, kind: Kinds, later: &IndexSet<NodeId>) -> Option<NodeId> {
        let edges = self.types.graph.nodes[node].causes.iter();
        let mut sent = edges.filter(|(kinds, _)| kinds.contains(kind)).map(|&(_, from)| from);
        let is_new = |node: &NodeId| !later.contains(node);
        // A sum is exact for want of an inexact operand, so the blame goes to one that may be either.
        // Any sum of integers may be a bignum, whatever its operands are.
        let (passed, needed) = match kind {
            Kinds::FIXNUM => (kind, kind | Kinds::FLONUM),
            Kinds::BIGNUM => (Kinds::FLONUM, kind | Kinds::FLONUM),
            _ => (kind, kind),
        };
        let operands = self.arithmetic.get(&node).copied().unwrap_or_default();
        let operands = || operands.iter().copied().filter(is_new);
        let having = |kinds| operands().find(|&operand| self.types.kinds(operand).contains(kinds));
        sent.find(is_new).or_else(|| having(needed | passed))
    }
}
