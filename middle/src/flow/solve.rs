//! Finds the least solution of the constraints with a worklist of changed nodes.

use super::graph::{
    AbstractValue, Arguments, ClauseFlow, Constraint, Field, Filter, Graph, POOL, SectionId,
    SiteId, SiteKind, SymbolSet,
};
use super::transfer;
use crate::budget;
use crate::context::Context;
use crate::strategy::Strategy;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use vivace_frontend::hir::{Kinds, NodeId};

/// How many times more sites a node lists under [`Strategy::WideUnions`].
const WIDE_UNION_FACTOR: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Sound,
    /// For [`super::prediction`].
    Hopeful,
}

pub fn run(graph: &mut Graph, outlook: Outlook, cx: &Context) {
    let root = graph.root;
    let widening = if cx.follows(Strategy::WideUnions) { WIDE_UNION_FACTOR } else { 1 };
    let mut solver = Solver {
        graph,
        outlook,
        sites_per_kind: budget::SITES_PER_KIND * widening,
        edges: SecondaryMap::new(),
        watchers: SecondaryMap::new(),
        rules: Vec::new(),
        uninstalled: Vec::new(),
        fillers: Vec::new(),
        changed: VecDeque::new(),
        is_queued: EntitySet::new(),
        pool_loads: FxHashMap::default(),
        pool_stores: FxHashMap::default(),
        pool_calls: FxHashMap::default(),
    };
    solver.enter(root);
    solver.solve();
    while !solver.fillers.is_empty() {
        solver.choose_fillers();
        solver.solve();
    }
}

/// A constraint that is applied again whenever a node that it watches grows.
struct Rule {
    constraint: Constraint,
    /// How many of the watched node's sites it has dealt with.
    sites_seen: usize,
    has_seen_pool: bool,
}

struct Solver<'g> {
    graph: &'g mut Graph,
    outlook: Outlook,
    sites_per_kind: usize,
    edges: SecondaryMap<NodeId, Vec<(NodeId, Filter)>>,
    watchers: SecondaryMap<NodeId, Vec<usize>>,
    rules: Vec<Rule>,
    uninstalled: Vec<Constraint>,
    /// Those whose kind is still to be chosen.
    fillers: Vec<NodeId>,
    changed: VecDeque<NodeId>,
    is_queued: EntitySet<NodeId>,
    // All accesses of one sort to the pool go through one set of nodes.
    pool_loads: FxHashMap<Field, NodeId>,
    pool_stores: FxHashMap<Field, NodeId>,
    pool_calls: FxHashMap<Option<usize>, (Arguments, NodeId)>,
}

impl Solver<'_> {
    fn solve(&mut self) {
        loop {
            while let Some(constraint) = self.uninstalled.pop() {
                self.install(constraint);
            }
            let Some(node) = self.changed.pop_front() else { return };
            self.is_queued.remove(node);
            for index in 0..self.edges[node].len() {
                let (to, filter) = self.edges[node][index];
                self.send(node, to, filter);
            }
            for index in 0..self.watchers[node].len() {
                self.apply(self.watchers[node][index]);
            }
        }
    }

    fn choose_fillers(&mut self) {
        for filler in self.fillers.drain(..) {
            let holds_flonums =
                |&(to, _): &(NodeId, Filter)| self.graph.nodes[to].value.kinds == Kinds::FLONUM;
            let kind = if self.edges[filler].iter().any(holds_flonums) {
                Kinds::FLONUM
            } else {
                Kinds::FIXNUM
            };
            self.uninstalled.push(Constraint::NonNegative(filler, kind));
        }
    }

    fn enter(&mut self, section: SectionId) {
        let section = &mut self.graph.sections[section];
        let is_left_out = section.is_unlikely && self.outlook == Outlook::Hopeful;
        if !std::mem::replace(&mut section.is_live, true) && !is_left_out {
            self.uninstalled.extend(section.constraints.iter().rev().cloned());
        }
    }

    fn install(&mut self, constraint: Constraint) {
        let watched: &[NodeId] = match &constraint {
            &Constraint::Kinds(node, kinds) => {
                if kinds.intersects(Kinds::NUMBER) {
                    self.allow_negative(node);
                }
                self.make_firm(node, kinds);
                if kinds.contains(Kinds::SYMBOL) {
                    self.add_symbols(node, SymbolSet::ALL);
                }
                return self.add_kinds(node, kinds);
            }
            &Constraint::Symbols(node, symbols) => {
                self.add_symbols(node, symbols);
                return self.add_kinds(node, Kinds::SYMBOL);
            }
            &Constraint::NonNegative(node, kinds) => {
                self.make_firm(node, kinds);
                return self.add_kinds(node, kinds);
            }
            &Constraint::Tentative(node) => return self.add_kinds(node, Kinds::FIXNUM),
            &Constraint::Filler(node) => return self.fillers.push(node),
            &Constraint::Site(node, site) => return self.add_site(node, site),
            &Constraint::Edge { from, to, filter } => {
                return self.add_filtered_edge(from, to, filter);
            }
            &Constraint::Enter(section) => return self.enter(section),
            Constraint::When { node, .. }
            | Constraint::Load { from: node, .. }
            | Constraint::Store { into: node, .. }
            | Constraint::Call { operator: node, .. }
            | Constraint::Test { operand: node, .. } => std::slice::from_ref(node),
            Constraint::Transfer { operands, .. } => operands,
        };
        let rule = self.rules.len();
        watched.iter().for_each(|&node| self.watchers[node].push(rule));
        self.rules.push(Rule { constraint, sites_seen: 0, has_seen_pool: false });
        self.apply(rule);
    }

    fn apply(&mut self, rule: usize) {
        match self.rules[rule].constraint {
            Constraint::When { node, filter, section } => {
                if !self.graph.sections[section].is_live && self.passes(node, filter) {
                    self.enter(section);
                }
            }
            Constraint::Test { operand, filter, result } => {
                let mut outcomes = Kinds::NONE;
                outcomes.set(Kinds::TRUE, self.passes(operand, filter));
                outcomes.set(Kinds::FALSE, self.passes(operand, filter.negated()));
                self.add_kinds(result, outcomes);
            }
            Constraint::Transfer { primitive, operands, form, ignores_overflow, result } => {
                let [a, b] = operands.map(|operand| &self.graph.nodes[operand].value);
                let is_firm = a.is_firm || b.is_firm;
                let is_never_true = transfer::is_never_true(primitive, form, a, b);
                let mut kinds = match self.outlook {
                    Outlook::Sound => transfer::result_kinds(primitive, a.kinds, b.kinds),
                    Outlook::Hopeful => transfer::likely_kinds(primitive, a.kinds, b.kinds),
                };
                if ignores_overflow && !(a.kinds | b.kinds).intersects(transfer::SLOW_NUMBERS) {
                    kinds -= Kinds::BIGNUM;
                }
                kinds.set(Kinds::TRUE, kinds.contains(Kinds::TRUE) && !is_never_true);
                if kinds.intersects(Kinds::NUMBER)
                    && transfer::may_be_negative(primitive, form, a, b)
                {
                    self.allow_negative(result);
                }
                self.add_kinds(result, kinds);
                if is_firm {
                    self.make_firm(result, kinds);
                }
            }
            Constraint::Load { from, field, result } => self.load(rule, from, field, result),
            Constraint::Store { into, field, value } => self.store(rule, into, field, value),
            Constraint::Call { operator, ref arguments, result } => {
                let arguments = arguments.clone();
                self.call(rule, operator, &arguments, result);
            }
            _ => unreachable!("only constraints that watch a node become rules"),
        }
    }

    fn passes(&self, node: NodeId, filter: Filter) -> bool {
        match filter {
            Filter::Kinds(kinds) => self.graph.nodes[node].value.kinds.intersects(kinds),
            _ => !self.graph.filtered(node, filter).kinds.is_empty(),
        }
    }

    fn next_site(&mut self, rule: usize, node: NodeId) -> Option<SiteId> {
        let site = *self.graph.nodes[node].value.sites.get(self.rules[rule].sites_seen)?;
        self.rules[rule].sites_seen += 1;
        Some(site)
    }

    /// True just once: when the rule first finds that the node refers to the pool.
    fn meets_pool(&mut self, rule: usize, node: NodeId, kind: Kinds) -> bool {
        self.graph.nodes[node].value.pooled.contains(kind)
            && !std::mem::replace(&mut self.rules[rule].has_seen_pool, true)
    }

    fn load(&mut self, rule: usize, from: NodeId, field: Field, result: NodeId) {
        while let Some(site) = self.next_site(rule, from) {
            if let Some(contents) = self.graph.field(site, field) {
                self.add_edge(contents, result);
            }
        }
        if self.meets_pool(rule, from, field.0) {
            let contents = *self.pool_loads.entry(field).or_insert_with(|| {
                let result = self.graph.node(None);
                self.uninstalled.push(Constraint::Load { from: POOL, field, result });
                result
            });
            self.add_edge(contents, result);
        }
    }

    fn store(&mut self, rule: usize, into: NodeId, field: Field, value: NodeId) {
        while let Some(site) = self.next_site(rule, into) {
            if let Some(contents) = self.graph.field(site, field) {
                self.add_edge(value, contents);
            }
        }
        if self.meets_pool(rule, into, field.0) {
            let stored = *self.pool_stores.entry(field).or_insert_with(|| {
                let value = self.graph.node(None);
                self.uninstalled.push(Constraint::Store { into: POOL, field, value });
                value
            });
            self.add_edge(value, stored);
        }
    }

    fn call(&mut self, rule: usize, operator: NodeId, arguments: &Arguments, result: NodeId) {
        while let Some(site) = self.next_site(rule, operator) {
            let SiteKind::Procedure { clauses, .. } = &self.graph.sites[site].kind else {
                continue;
            };
            let called: Vec<ClauseFlow> = match arguments {
                Arguments::Spread(_) => clauses.clone(),
                Arguments::Each(each) => {
                    let accepts = |clause: &&ClauseFlow| clause.arity().accepts(each.len());
                    clauses.iter().find(accepts).cloned().into_iter().collect()
                }
            };
            for clause in called {
                self.pass_arguments(arguments, &clause);
                self.add_edge(clause.result, result);
                self.enter(clause.body);
            }
        }
        if self.meets_pool(rule, operator, Kinds::PROCEDURE) {
            self.call_pool(arguments, result);
        }
    }

    fn pass_arguments(&mut self, arguments: &Arguments, clause: &ClauseFlow) {
        let (extra, may_be_empty, may_be_long) = match arguments {
            Arguments::Each(each) => {
                each.iter().zip(&clause.required).for_each(|(&from, &to)| self.add_edge(from, to));
                let extra = &each[clause.required.len()..];
                (extra, extra.is_empty(), extra.len() > 1)
            }
            Arguments::Spread(any) => {
                clause.required.iter().for_each(|&to| self.add_edge(*any, to));
                (std::slice::from_ref(any), true, true)
            }
        };
        let Some((rest, pairs)) = clause.rest else { return };
        let [car, cdr] = [Field::CAR, Field::CDR]
            .map(|field| self.graph.field(pairs, field).expect("a rest list is made of pairs"));
        if may_be_empty {
            self.add_kinds(rest, Kinds::NULL);
        }
        if may_be_long {
            self.add_site(cdr, pairs);
        }
        for &argument in extra {
            self.add_site(rest, pairs);
            self.add_edge(argument, car);
            self.add_kinds(cdr, Kinds::NULL);
        }
    }

    fn call_pool(&mut self, arguments: &Arguments, result: NodeId) {
        let count = match arguments {
            Arguments::Each(each) => Some(each.len()),
            Arguments::Spread(_) => None,
        };
        let (shared, shared_result) = self.pool_calls.entry(count).or_insert_with(|| {
            let shared = match count {
                Some(count) => Arguments::Each((0..count).map(|_| self.graph.node(None)).collect()),
                None => Arguments::Spread(self.graph.node(None)),
            };
            let (arguments, result) = (shared.clone(), self.graph.node(None));
            self.uninstalled.push(Constraint::Call { operator: POOL, arguments, result });
            (shared, result)
        });
        let mut edges = vec![(*shared_result, result)];
        match (arguments, &*shared) {
            (Arguments::Each(each), Arguments::Each(shared)) => {
                edges.extend(each.iter().copied().zip(shared.iter().copied()));
            }
            (&Arguments::Spread(any), &Arguments::Spread(shared)) => edges.push((any, shared)),
            _ => unreachable!("calls are shared by their count"),
        }
        edges.into_iter().for_each(|(from, to)| self.add_edge(from, to));
    }

    fn add_edge(&mut self, from: NodeId, to: NodeId) {
        self.add_filtered_edge(from, to, Filter::ALL);
    }

    fn add_filtered_edge(&mut self, from: NodeId, to: NodeId, filter: Filter) {
        self.edges[from].push((to, filter));
        self.send(from, to, filter);
    }

    fn send(&mut self, from: NodeId, to: NodeId, filter: Filter) {
        let AbstractValue { kinds, sites, pooled, is_firm, may_be_negative, symbols } =
            self.graph.filtered(from, filter);
        let node = &mut self.graph.nodes[to];
        let new_kinds = kinds - node.value.kinds;
        if !new_kinds.is_empty() {
            node.causes.push((new_kinds, from));
        }
        self.add_kinds(to, kinds);
        self.add_pooled(to, pooled);
        self.add_symbols(to, symbols);
        sites.into_iter().for_each(|site| self.add_site(to, site));
        if is_firm {
            self.make_firm(to, kinds);
        }
        if may_be_negative {
            self.allow_negative(to);
        }
    }

    fn add_kinds(&mut self, node: NodeId, kinds: Kinds) {
        if !self.graph.nodes[node].value.kinds.contains(kinds) {
            self.graph.nodes[node].value.kinds |= kinds;
            self.mark_changed(node);
        }
    }

    fn add_pooled(&mut self, node: NodeId, kinds: Kinds) {
        if !self.graph.nodes[node].value.pooled.contains(kinds) {
            self.graph.nodes[node].value.pooled |= kinds;
            self.mark_changed(node);
        }
    }

    fn add_symbols(&mut self, node: NodeId, SymbolSet(added): SymbolSet) {
        let SymbolSet(known) = &mut self.graph.nodes[node].value.symbols;
        if added & !*known != 0 {
            *known |= added;
            self.mark_changed(node);
        }
    }

    fn make_firm(&mut self, node: NodeId, arriving: Kinds) {
        if self.outlook == Outlook::Hopeful
            && arriving.intersects(Kinds::RATIONAL)
            && !std::mem::replace(&mut self.graph.nodes[node].value.is_firm, true)
        {
            self.mark_changed(node);
        }
    }

    fn allow_negative(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.graph.nodes[node].value.may_be_negative, true) {
            self.mark_changed(node);
        }
    }

    fn add_site(&mut self, node: NodeId, site: SiteId) {
        let Graph { nodes, sites, .. } = &mut *self.graph;
        let (value, kind) = (&mut nodes[node].value, sites[site].kinds());
        let is_covered = sites[site].is_pooled && value.pooled.contains(kind);
        if is_covered || value.sites.contains(&site) {
            return;
        }
        value.kinds |= kind;
        let listed = value.sites.iter().filter(|&&other| sites[other].kinds() == kind).count();
        if listed < self.sites_per_kind {
            value.sites.push(site);
            return self.mark_changed(node);
        }
        if !std::mem::replace(&mut sites[site].is_pooled, true) {
            nodes[POOL].value.sites.push(site);
            self.mark_changed(POOL);
        }
        self.add_pooled(node, kind);
    }

    fn mark_changed(&mut self, node: NodeId) {
        if self.is_queued.insert(node) {
            self.changed.push_back(node);
        }
    }
}
