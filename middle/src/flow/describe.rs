//! Types in the syntax of declarations, with `list-of` and `vector-of` for what containers hold.

use super::Types;
use super::graph::{Field, POOL, SiteId, SiteKind};
use indexmap::IndexSet;
use vivace_frontend::hir::{Kinds, NodeId, Tables};
use vivace_frontend::source::Origin;

/// How deep in containers a description goes.
const DEPTH: usize = 2;
/// The alternatives past which a type is just `t`.
const ALTERNATIVES: usize = 6;

/// Larger sets come first, so that a description is as short as it can be.
const NAMES: &[(Kinds, &str)] = &[
    (Kinds::NUMBER, "number"),
    (Kinds::REAL, "real"),
    (Kinds::RATIONAL, "rational"),
    (Kinds::INTEGER, "integer"),
    (Kinds::BOOLEAN, "boolean"),
    (Kinds::LIST, "list"),
    (Kinds::RATNUM, "ratio"),
    (Kinds::FLONUM, "double-float"),
    (Kinds::COMPNUM, "complex"),
    (Kinds::CHAR, "character"),
    (Kinds::PROCEDURE, "function"),
];

impl Types {
    pub fn joined_kinds(&self, nodes: &[NodeId]) -> Kinds {
        nodes.iter().fold(Kinds::NONE, |kinds, &node| kinds | self.kinds(node))
    }

    /// The type of a value that is in any of the nodes. It is `nil` if there is no such value.
    pub fn describe(&self, nodes: &[NodeId], tables: &Tables) -> String {
        self.describe_to_depth(nodes, tables, DEPTH)
    }

    fn describe_to_depth(&self, nodes: &[NodeId], tables: &Tables, depth: usize) -> String {
        let mut parts = Vec::new();
        for (kinds, name) in named_parts(self.joined_kinds(nodes)) {
            let is_list = || Kinds::LIST.contains(self.joined_kinds(&self.held(nodes, Field::CDR)));
            // The pool holds something of everything, and is too large to go through each time.
            let opens = |kind| depth > 0 && !self.any_is_pooled(nodes, kind);
            let (container, field) = match kinds {
                Kinds::RECORD if !self.any_is_pooled(nodes, kinds) => {
                    parts.extend(self.record_names(nodes, tables));
                    continue;
                }
                Kinds::LIST if opens(Kinds::PAIR) && is_list() => ("list-of", Field::CAR),
                Kinds::VECTOR if opens(Kinds::VECTOR) => ("vector-of", Field::ELEMENT),
                _ => {
                    parts.push(name);
                    continue;
                }
            };
            let element = self.describe_to_depth(&self.held(nodes, field), tables, depth - 1);
            parts.push(if element == "t" { name } else { format!("({container} {element})") });
        }
        union_text(&parts)
    }

    fn record_names(&self, nodes: &[NodeId], tables: &Tables) -> IndexSet<String> {
        let name = |site: SiteId| match self.graph.sites[site].kind {
            SiteKind::Record(record) => Some(tables.records[record].name.to_string()),
            _ => None,
        };
        self.sites(nodes, Kinds::RECORD).into_iter().filter_map(name).collect()
    }

    /// The nodes of one field of the containers in `nodes`.
    pub(super) fn held(&self, nodes: &[NodeId], field: Field) -> Vec<NodeId> {
        let sites = self.sites(nodes, field.0).into_iter();
        sites.filter_map(|site| self.graph.field(site, field)).collect()
    }

    pub fn vector_elements(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        self.held(nodes, Field::ELEMENT)
    }

    /// Where the procedures that a node can hold are written.
    pub fn lambda_origins(&self, node: NodeId) -> impl Iterator<Item = Origin> + '_ {
        self.sites(&[node], Kinds::PROCEDURE).into_iter().filter_map(|site| {
            let SiteKind::Procedure { lambda, .. } = self.graph.sites[site].kind else {
                return None;
            };
            self.graph.nodes[lambda].origin
        })
    }

    pub(super) fn sites(&self, nodes: &[NodeId], kind: Kinds) -> IndexSet<SiteId> {
        let pool = self.any_is_pooled(nodes, kind).then_some(POOL);
        let holders = nodes.iter().copied().chain(pool);
        let sites = holders.flat_map(|node| &self.graph.nodes[node].value.sites).copied();
        sites.filter(|&site| self.graph.sites[site].kinds() == kind).collect()
    }

    pub(super) fn any_is_pooled(&self, nodes: &[NodeId], kind: Kinds) -> bool {
        nodes.iter().any(|&node| self.is_pooled(node, kind))
    }
}

/// The type of any value of these kinds.
pub fn kinds_type(kinds: Kinds) -> String {
    union_text(&kind_names(kinds))
}

pub(super) fn kind_names(kinds: Kinds) -> Vec<String> {
    named_parts(kinds).into_iter().map(|(_, name)| name).collect()
}

fn named_parts(mut kinds: Kinds) -> Vec<(Kinds, String)> {
    let named = NAMES.iter().map(|&(kinds, name)| (kinds, name.to_owned()));
    let single = kinds.iter_names().map(|(name, kind)| (kind, name.to_lowercase()));
    let mut take = |part: Kinds| kinds.contains(part).then(|| kinds -= part).is_some();
    named.chain(single).filter(|&(part, _)| take(part)).collect()
}

fn union_text(parts: &[String]) -> String {
    match parts {
        [] => "nil".into(),
        [only] => only.clone(),
        _ if parts.len() > ALTERNATIVES => "t".into(),
        _ => format!("(or {})", parts.join(" ")),
    }
}
