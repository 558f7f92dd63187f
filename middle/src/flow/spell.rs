//! Types in full. A container is named for the place that makes it, and a legend says what each
//! name holds, so a recursive type is a name that occurs in its own definition:
//!
//! ```text
//! (or null pair@4:7)    where    pair@4:7 = (pair fixnum (or null pair@4:7))
//! ```

use super::Types;
use super::describe::kind_names;
use super::graph::{Constraint, SiteId, SiteKind};
use cranelift_entity::SecondaryMap;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use vivace_frontend::hir::{Kinds, NodeId, Tables};
use vivace_frontend::source::{Origin, SourceMap};

/// The names of one kind in a union, past which it shows only the kind.
const NAMES_PER_KIND: usize = 8;

const KINDS_WITH_SITES: [Kinds; 5] =
    [Kinds::PAIR, Kinds::VECTOR, Kinds::VALUES, Kinds::RECORD, Kinds::PROCEDURE];

pub struct Speller<'a> {
    types: &'a Types,
    tables: &'a Tables,
    /// The copies that inlining has made of a site share its name.
    groups: IndexMap<String, Vec<SiteId>>,
    group_of: SecondaryMap<SiteId, usize>,
    mentioned: IndexSet<usize>,
}

impl<'a> Speller<'a> {
    pub fn new(types: &'a Types, tables: &'a Tables, sources: &SourceMap) -> Self {
        let origins = site_origins(types);
        let (mut groups, mut group_of) = (IndexMap::<_, Vec<_>>::new(), SecondaryMap::new());
        for (id, site) in &types.graph.sites {
            let name = match site.kind {
                SiteKind::Record(record) => tables.records[record].name.to_string(),
                _ => {
                    format!("{}@{}", kind_names(site.kinds()).concat(), place(origins[id], sources))
                }
            };
            let entry = groups.entry(name);
            group_of[id] = entry.index();
            entry.or_default().push(id);
        }
        Self { types, tables, groups, group_of, mentioned: IndexSet::new() }
    }

    /// The type of a value that is in any of the nodes.
    pub fn spell(&mut self, nodes: &[NodeId]) -> String {
        let mut kinds = self.types.joined_kinds(nodes);
        let mut named = Vec::new();
        for kind in KINDS_WITH_SITES {
            if self.types.any_is_pooled(nodes, kind) {
                continue;
            }
            let sites = self.types.sites(nodes, kind).into_iter();
            let groups: BTreeSet<_> = sites.map(|site| self.group_of[site]).collect();
            if (1..=NAMES_PER_KIND).contains(&groups.len()) {
                kinds -= kind;
                named.extend(groups);
            }
        }
        self.mentioned.extend(&named);
        let mut parts = kind_names(kinds);
        parts.extend(named.into_iter().map(|group| self.groups.keys()[group].clone()));
        match parts.as_slice() {
            [] => "nil".into(),
            [only] => only.clone(),
            _ => format!("(or {})", parts.join(" ")),
        }
    }

    /// Defines the names that have been spelled, and those that the definitions bring up.
    pub fn legend(mut self) -> BTreeMap<String, String> {
        let mut legend = BTreeMap::new();
        let mut done = 0;
        while let Some(&group) = self.mentioned.get_index(done) {
            done += 1;
            if let Some(definition) = self.definition(group) {
                legend.insert(self.groups.keys()[group].clone(), definition);
            }
        }
        legend
    }

    /// A procedure has none: its signature is at its place.
    fn definition(&mut self, group: usize) -> Option<String> {
        let (types, sites) = (self.types, self.groups[group].clone());
        let mut fields = Vec::<Vec<NodeId>>::new();
        for site in sites.iter().map(|&site| &types.graph.sites[site]) {
            let nodes = match &site.kind {
                SiteKind::Container { fields, .. } => fields.as_slice(),
                SiteKind::Record(record) => types.record_fields(*record),
                SiteKind::Procedure { .. } => return None,
            };
            fields.resize(fields.len().max(nodes.len()), Vec::new());
            fields.iter_mut().zip(nodes).for_each(|(field, &node)| field.push(node));
        }
        let first = &types.graph.sites[sites[0]];
        let mut parts: Vec<_> = fields.iter().map(|nodes| self.spell(nodes)).collect();
        if let SiteKind::Record(record) = first.kind {
            for (part, field) in parts.iter_mut().zip(&self.tables.records[record].fields) {
                *part = format!("({} {part})", field.accessor);
            }
        }
        Some(format!("({})", [kind_names(first.kinds()), parts].concat().join(" ")))
    }
}

/// The expression that makes each site. That of a literal takes it from a node with no origin.
fn site_origins(types: &Types) -> SecondaryMap<SiteId, Option<Origin>> {
    let graph = &types.graph;
    let constraints = || graph.sections.values().flat_map(|section| &section.constraints);
    let readers: FxHashMap<_, _> = constraints()
        .filter_map(|constraint| match *constraint {
            Constraint::Edge { from, to, .. } => Some((from, graph.nodes[to].origin?)),
            _ => None,
        })
        .collect();
    let mut origins = SecondaryMap::<_, Option<Origin>>::new();
    for constraint in constraints() {
        if let Constraint::Site(node, site) = *constraint {
            let origin = graph.nodes[node].origin.or(readers.get(&node).copied());
            origins[site] = origins[site].or(origin);
        }
    }
    for site in graph.sites.values() {
        if let SiteKind::Procedure { lambda, clauses } = &site.kind {
            let lists = clauses.iter().filter_map(|clause| clause.rest);
            lists.for_each(|(_, list)| origins[list] = graph.nodes[*lambda].origin);
        }
    }
    origins
}

/// The program's own file goes without saying.
fn place(origin: Option<Origin>, sources: &SourceMap) -> String {
    let Some(span) = origin.and_then(|origin| sources.user_span(origin)) else {
        return "library".into();
    };
    let file = &sources.files[span.file];
    let position = file.position(span.start);
    let is_main =
        sources.files.iter().find(|(_, it)| !it.is_builtin).map(|(id, _)| id) == Some(span.file);
    let prefix = if is_main { String::new() } else { format!("{}:", file.name) };
    format!("{prefix}{}:{}", position.line, position.column)
}
