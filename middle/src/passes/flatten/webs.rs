//! Finds the holders that can do without an object, and groups those that hand one to each other.
//!
//! A holder *keeps* its object if it usually needs the object itself, or usually hands it to one
//! that does. A need that comes only on a cold path, or once after a loop or a call, is met by
//! making the object there. This is a matter of cost alone: `layout` checks what is sound.

use crate::mir::{CallGraph, FunctionId, Heat, Program, Role, Shape};
use crate::passes::holders::{Holder, Holders, Node, Place, Purpose, Use};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use vivace_frontend::hir::{Kinds, RecordId};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::SourceMap;

pub struct Web {
    pub members: IndexSet<Node, FxBuildHasher>,
    pub makes: Vec<Place>,
}

impl Web {
    pub fn first_shape(&self, program: &Program) -> Shape {
        self.makes[0].shape_made(program)
    }

    /// The record types with a field in the web.
    pub fn parents(&self, graph: &Holders) -> impl Iterator<Item = RecordId> {
        self.members.iter().filter_map(|&node| match graph.holder(node) {
            Holder::Field(record, _) => Some(record),
            _ => None,
        })
    }
}

pub fn find(program: &Program, graph: &Holders, kinds: &[Kinds], sources: &SourceMap) -> Vec<Web> {
    let cycles = &CallGraph::of_direct_calls(program).cycles().0;
    let webs_of = |&kind| {
        let mut finder = Finder { program, graph, sources, cycles, kind, kept: EntitySet::new() };
        let makes = graph.makes.iter().filter(|(_, make)| finder.is_candidate(*make));
        let makes: Vec<_> = makes.copied().collect();
        let reached = finder.spread(makes.iter().map(|&(node, _)| node));
        finder.find_keepers(&reached);
        finder.group(&makes)
    };
    kinds.iter().flat_map(webs_of).collect()
}

type Nodes = IndexSet<Node, FxBuildHasher>;

struct Finder<'a> {
    program: &'a Program,
    graph: &'a Holders,
    sources: &'a SourceMap,
    cycles: &'a [Option<usize>],
    kind: Kinds,
    kept: EntitySet<Node>,
}

impl<'a> Finder<'a> {
    /// The library's arithmetic makes complex numbers that could reach any sum in the program.
    fn is_candidate(&self, make: Place) -> bool {
        let is_users = || self.sources.user_span(make.origin(self.program)).is_some();
        make.shape_made(self.program).kinds() == self.kind
            && (self.kind != Kinds::COMPNUM || is_users())
    }

    fn uses_of(&self, node: Node) -> impl Iterator<Item = &'a Use> + use<'a> {
        let kind = self.kind;
        self.graph.uses_of(node).filter(move |used| used.possible.kinds.contains(kind))
    }

    /// The holders that objects reach from `starts` without being kept.
    fn spread(&self, starts: impl Iterator<Item = Node>) -> Nodes {
        let mut reached: Nodes = starts.filter(|&node| !self.kept.contains(node)).collect();
        let mut next = 0;
        while let Some(&node) = reached.get_index(next) {
            let targets = self.uses_of(node).filter_map(|used| self.follows(used));
            reached.extend(targets.filter(|&target| !self.kept.contains(target)));
            next += 1;
        }
        reached
    }

    /// A function's signature does not change for the sake of a cold call.
    fn follows(&self, used: &Use) -> Option<Node> {
        let target = used.target()?;
        let Holder::Value(id, _) = self.graph.holder(target) else { return Some(target) };
        let function = &self.program.functions[id];
        let is_argument = used.place.operand.is_some() && id != used.place.function;
        let is_refused = function.role == Role::Entry
            || self.program.roots().any(|root| root == id)
            || (self.kind == Kinds::COMPNUM && self.sources.user_span(function.origin).is_none());
        (!is_argument || (used.is_hot && !is_refused)).then_some(target)
    }

    fn find_keepers(&mut self, reached: &Nodes) {
        // In sweeps, so that a holder with many uses is not judged anew for each of them.
        let mut pending = reached.clone();
        while !pending.is_empty() {
            for node in std::mem::take(&mut pending).into_iter().rev() {
                if reached.contains(&node) && !self.kept.contains(node) && self.keeps(node) {
                    self.kept.insert(node);
                    pending.extend(self.graph.sources_of(node).map(|source| source.from));
                }
            }
        }
    }

    fn keeps(&self, node: Node) -> bool {
        let needs_object = |used: &&Use| match used.purpose {
            Purpose::Read(..) | Purpose::Test => false,
            _ => self.follows(used).is_none_or(|target| self.kept.contains(target)),
        };
        let mut needs = self.uses_of(node).filter(needs_object);
        match self.graph.holder(node) {
            // Closures of several lambdas can share a web, so none is ever made late.
            _ if self.kind == Kinds::PROCEDURE && needs.next().is_some() => true,
            Holder::Value(id, _) => {
                !self.is_optimized(id) || needs.any(|used| used.is_hot && !used.follows_loop)
            }
            Holder::Field(..) => needs.any(|used| used.is_hot),
            Holder::Result(leader, _) => {
                let is_hot_call = |used: &&Use| used.is_hot && used.target().is_some();
                let needs: Vec<_> = needs.filter(is_hot_call).collect();
                let receivers = self.uses_of(node).filter(is_hot_call).count();
                let is_recursive = |used: &&Use| self.is_recursive(used.place.function, leader);
                2 * needs.len() > receivers || receivers == 0 || needs.iter().any(is_recursive)
            }
        }
    }

    fn is_optimized(&self, id: FunctionId) -> bool {
        self.sources.policy(self.program.functions[id].origin).allows(Switch::Optimize)
    }

    fn is_recursive(&self, caller: FunctionId, leader: FunctionId) -> bool {
        let cycle = self.cycles[caller.index()];
        self.graph.results.leader(caller) == Some(leader)
            || (cycle.is_some() && cycle == self.cycles[leader.index()])
    }

    fn group(&self, makes: &[(Node, Place)]) -> Vec<Web> {
        let members = self.spread(makes.iter().map(|&(node, _)| node));
        let mut web_of = SecondaryMap::<Node, Option<usize>>::new();
        let mut webs = Vec::new();
        for &(node, make) in makes.iter().filter(|(node, _)| members.contains(node)) {
            if web_of[node].is_none() {
                let connected = self.connected(node, &members);
                connected.iter().for_each(|&member| web_of[member] = Some(webs.len()));
                webs.push(Web { members: connected, makes: Vec::new() });
            }
            webs[web_of[node].expect("it has just been given one")].makes.push(make);
        }
        let is_hot = |make: &Place| {
            self.program.functions[make.function].blocks[make.block].heat != Heat::Cold
        };
        webs.retain(|web| web.makes.iter().any(is_hot));
        webs
    }

    fn connected(&self, start: Node, members: &Nodes) -> Nodes {
        let mut connected = Nodes::from_iter([start]);
        let mut next = 0;
        while let Some(&node) = connected.get_index(next) {
            let sources = self.graph.sources_of(node);
            let sources = sources.filter(|source| source.possible.kinds.contains(self.kind));
            let targets = self.uses_of(node).filter_map(Use::target);
            let neighbours = targets.chain(sources.map(|source| source.from));
            connected.extend(neighbours.filter(|neighbour| members.contains(neighbour)));
            next += 1;
        }
        connected
    }
}
