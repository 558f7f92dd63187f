//! Whole-program flow analysis: which values can each expression have, and which code can run?
//!
//! Every expression and variable is a node that holds a set of kinds, and for pairs, vectors,
//! procedures and multiple values the sites that can have made them. Records are told apart by
//! type. `generate` turns the tree into subset constraints, with a narrowed node for a variable in
//! each branch of a test, and `solve` finds their least solution, installing the constraints of a
//! branch or a procedure only once it can run. Contexts come from the copies that the simplifier
//! has made.
//!
//! A node lists only a few sites of each kind. Further ones go to a pool that all such nodes share,
//! so each node changes a bounded number of times and the whole is near linear. Reading from the
//! pool blurs nothing else; only a store or a call through it does.
//!
//! For every kind at every node, the edge that first brought it is kept, so that a message can show
//! where a value came from.

pub mod changes;
pub mod describe;
mod dispatch;
pub mod fields;
mod generate;
mod graph;
mod literals;
mod narrowing;
mod operations;
pub mod prediction;
mod prune;
pub mod shapes;
mod solve;
pub mod spell;
pub mod split;
pub mod survey;
pub mod trace;
pub mod transfer;
pub mod vectors;
mod warn;

pub use vectors::Elements;

use crate::context::Context;
use crate::tree::shake::{self, Census};
use cranelift_entity::SecondaryMap;
use graph::{Graph, SiteId, SiteKind};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, NodeId, Program, RecordId, VariableId};

/// Types the program, removes what cannot run, and warns of what must fail.
pub fn run(program: &mut Program, cx: &mut Context) -> Types {
    let (_, mut types) = analyze(program, cx);
    if dispatch::run(program, &types, cx) {
        (_, types) = analyze(program, cx);
    }
    prune::run(program, &types);
    shake::run(program, cx.sources);
    warn::run(program, &types, cx);
    types
}

pub(crate) fn analyze(program: &mut Program, cx: &Context) -> (Census, Types) {
    analyze_following(program, SITED_LITERALS, cx)
}

/// The kinds of literal that have sites.
const SITED_LITERALS: Kinds = Kinds::PAIR.union(Kinds::VECTOR);

fn analyze_following(program: &mut Program, literals: Kinds, cx: &Context) -> (Census, Types) {
    let census = shake::run(program, cx.sources);
    let mut types = generate::run(program, &census, literals, cx);
    solve::run(&mut types.graph, solve::Outlook::Sound, cx);
    (census, types)
}

pub struct Types {
    graph: Graph,
    variables: SecondaryMap<VariableId, NodeId>,
    records: FxHashMap<RecordId, (SiteId, Vec<NodeId>)>,
    /// Stands for the procedure of one ignored argument whose body is the top level.
    pub main: NodeId,
    predictions: SecondaryMap<NodeId, prediction::Prediction>,
    elements: SecondaryMap<SiteId, Elements>,
    shapes: Option<shapes::Shapes>,
    guessed_fields: FxHashMap<RecordId, fields::GuessedFields>,
    /// Whether closures hold the variables that are only ever flonums as bare doubles.
    pub has_double_slots: bool,
    /// Whether a call with many callees tests for those that are leaves.
    pub tests_for_leaves: bool,
}

/// The lambda expressions that a value can be a closure of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Callees {
    pub lambdas: Vec<NodeId>,
    /// Whether it can also be any of [`Types::pooled_lambdas`].
    pub includes_pool: bool,
}

impl Types {
    /// Empty for an expression that never yields a value.
    pub fn kinds(&self, node: NodeId) -> Kinds {
        self.graph.nodes[node].value.kinds
    }

    pub fn node_of(&self, variable: VariableId) -> NodeId {
        self.variables[variable]
    }

    /// The nodes of a record type's fields, or none if the program does not use the type.
    pub fn record_fields(&self, record: RecordId) -> &[NodeId] {
        self.records.get(&record).map_or(&[], |(_, fields)| fields)
    }

    /// The type of every record that arrives here, if they share one.
    pub fn only_record(&self, node: NodeId) -> Option<RecordId> {
        self.graph.only_record(&self.graph.nodes[node].value)
    }

    pub fn callees(&self, node: NodeId) -> Callees {
        let includes_pool = self.graph.nodes[node].value.pooled.contains(Kinds::PROCEDURE);
        Callees { lambdas: self.lambdas(node), includes_pool }
    }

    pub fn pooled_lambdas(&self) -> Vec<NodeId> {
        self.lambdas(graph::POOL)
    }

    fn lambdas(&self, node: NodeId) -> Vec<NodeId> {
        let sites = self.graph.nodes[node].value.sites.iter();
        let mut lambdas: Vec<_> = sites
            .filter_map(|&site| match self.graph.sites[site].kind {
                SiteKind::Procedure { lambda, .. } => Some(lambda),
                _ => None,
            })
            .collect();
        lambdas.sort_unstable();
        lambdas
    }
}
