//! Finds the literals and the pairs that the program may change, by an analysis of their own in
//! which string literals have sites too. Partial evaluation reads only the others.

use super::graph::{SiteId, SiteKind};
use super::{SITED_LITERALS, Types, analyze_following};
use crate::context::Context;
use crate::tree::walk_all;
use rustc_hash::FxHashSet;
use vivace_frontend::hir::{
    Constant, ConstantId, Constants, Expr, ExprKind, Kinds, NodeId, Operation, Primitive, Program,
};
use vivace_frontend::source::{Origin, SourceMap, Span};

#[derive(Default)]
pub struct ChangedData {
    /// Every part of each literal that has a part that may be changed.
    pub literals: FxHashSet<ConstantId>,
    /// The uses of `cons`, and the rest parameters. Copies of one count as one.
    pairs: FxHashSet<Span>,
}

impl ChangedData {
    pub fn has_pairs_of(&self, origin: Origin, sources: &SourceMap) -> bool {
        self.pairs.contains(&place(origin, sources))
    }

    pub fn add_pairs_of(&mut self, origin: Origin, sources: &SourceMap) {
        self.pairs.insert(place(origin, sources));
    }

    fn add_literal(&mut self, id: ConstantId, constants: &Constants) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            match &constants[id] {
                _ if !self.literals.insert(id) => {}
                &Constant::Pair(car, cdr) => pending.extend([car, cdr]),
                Constant::Vector(elements) => pending.extend(elements),
                _ => {}
            }
        }
    }
}

pub fn find(program: &mut Program, cx: &Context) -> ChangedData {
    let (_, types) = analyze_following(program, SITED_LITERALS | Kinds::STRING, cx);
    let mut targets = Targets { types: &types, sites: FxHashSet::default(), pooled: Kinds::NONE };
    walk_all(&program.statements, &mut |expr| targets.note_store(expr));
    let mut changed = ChangedData::default();
    walk_all(&program.statements, &mut |expr| match &expr.kind {
        &ExprKind::Constant(id) if targets.is_reached_from(expr.id) => {
            changed.add_literal(id, &program.tables.constants);
        }
        ExprKind::Operation(Operation::Primitive(Primitive::Cons), _)
            if targets.is_among(expr.id) =>
        {
            changed.add_pairs_of(expr.origin, cx.sources);
        }
        ExprKind::Lambda(lambda) => {
            let rests = lambda.clauses.iter().filter_map(|clause| clause.rest);
            for rest in rests.filter(|&rest| targets.is_among(types.node_of(rest))) {
                changed.add_pairs_of(program.tables.variables[rest].origin, cx.sources);
            }
        }
        _ => {}
    });
    changed
}

/// What the program's stores can go to.
struct Targets<'t> {
    types: &'t Types,
    sites: FxHashSet<SiteId>,
    /// The kinds of which every site in the pool is one.
    pooled: Kinds,
}

impl Targets<'_> {
    fn note_store(&mut self, expr: &Expr) {
        use Primitive::*;
        let ExprKind::Operation(operation, operands) = &expr.kind else { return };
        let kind = match *operation {
            Operation::Primitive(SetCar | SetCdr) => Kinds::PAIR,
            Operation::Primitive(VectorSet | VectorMove) => Kinds::VECTOR,
            Operation::Primitive(StringSet | StringWiden) => Kinds::STRING,
            // The runtime fills and copies strings, and takes the destination first.
            Operation::Foreign(_) if self.types.kinds(expr.id) == Kinds::UNSPECIFIED => {
                Kinds::STRING
            }
            _ => return,
        };
        let graph = &self.types.graph;
        if let Some(target) = operands.first().map(|target| &graph.nodes[target.id].value) {
            self.sites
                .extend(target.sites.iter().filter(|&&site| graph.sites[site].kinds() == kind));
            self.pooled |= target.pooled & kind;
        }
    }

    fn contains(&self, id: SiteId) -> bool {
        let site = &self.types.graph.sites[id];
        self.sites.contains(&id) || (site.is_pooled && self.pooled.contains(site.kinds()))
    }

    fn is_among(&self, node: NodeId) -> bool {
        self.types.graph.nodes[node].value.sites.iter().any(|&site| self.contains(site))
    }

    /// Whether the node, or anything inside what it holds, is a target.
    fn is_reached_from(&self, node: NodeId) -> bool {
        let (graph, mut seen) = (&self.types.graph, FxHashSet::default());
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            if self.is_among(node) {
                return true;
            }
            for &site in graph.nodes[node].value.sites.iter().filter(|&&site| seen.insert(site)) {
                if let SiteKind::Container { fields, .. } = &graph.sites[site].kind {
                    pending.extend(fields);
                }
            }
        }
        false
    }
}

fn place(origin: Origin, sources: &SourceMap) -> Span {
    sources.written_span(origin).unwrap_or(sources.origins[origin].span)
}
