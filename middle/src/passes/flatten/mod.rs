//! Hands on the fields of an object in place of the object: through jumps, calls and returns
//! (`flatten`), and into the record that alone refers to it (`embed`).
//!
//! `webs` finds the holders that a fresh object reaches while it is only read, `layout` decides
//! whether such a web can and should do without the object, and `rewrite` gives each of its holders
//! one value for each field. No function is copied. An object inside another comes free once the
//! outer one has, so there are a few rounds, each linear in the program.

mod layout;
mod ownership;
mod rewrite;
mod webs;

use super::clean::clean;
use super::holders::{Holder, Holders, Place, Possible};
use crate::budget;
use crate::context::Context;
use crate::mir::{FunctionId, Program, RecordLayout, Shape};
use crate::remark::{Label, Outcome};
use indexmap::IndexMap;
use layout::{Judge, Layout};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeSet;
use vivace_frontend::hir::{Kinds, RecordId};
use webs::Web;

const FLATTENED_KINDS: [Kinds; 6] =
    [Kinds::COMPNUM, Kinds::VALUES, Kinds::RECORD, Kinds::PAIR, Kinds::PROCEDURE, Kinds::VECTOR];

pub fn run(program: &mut Program, cx: &mut Context) {
    for _ in 0..budget::FLATTENING_ROUNDS {
        let graph = Holders::new(program);
        let webs = webs::find(program, &graph, &FLATTENED_KINDS, cx.sources);
        if !apply(program, &graph, webs, cx) {
            break;
        }
    }
}

pub fn embed(program: &mut Program, cx: &mut Context) {
    for _ in 0..budget::EMBEDDING_ROUNDS {
        let graph = Holders::with_fields(program, Kinds::NONE);
        let mut webs = webs::find(program, &graph, &[Kinds::RECORD], cx.sources);
        webs.retain(|web| web.parents(&graph).next().is_some());
        if !apply(program, &graph, webs, cx) {
            break;
        }
    }
}

/// The webs that one round takes apart.
#[derive(Default)]
struct Plan {
    layouts: Vec<Layout>,
    /// An index into `layouts` for each holder.
    members: IndexMap<Holder, usize, FxBuildHasher>,
    /// For each use by a member, and each that hands a value to one.
    possible: FxHashMap<Place, Possible>,
    functions: BTreeSet<FunctionId>,
    /// The fields of the parent that take the place of each one that held a child.
    embedded: FxHashMap<(RecordId, u32), Vec<u32>>,
}

/// Says whether anything changed.
fn apply(program: &mut Program, graph: &Holders, webs: Vec<Web>, cx: &mut Context) -> bool {
    let mut judge = Judge::new(program, graph);
    let mut plan = Plan::default();
    for web in &webs {
        if plan.has_room_for(program, graph, web)
            && let Some(layout) = judge.lay_out(web)
        {
            plan.add(graph, web, layout);
            explain(program, graph, web, cx);
        }
    }
    plan.widen_parents(program);
    for id in program.reachable() {
        let returns_parts = plan.result_layouts(graph, id).is_some();
        let mut callees = program.functions[id].calls().filter_map(|(callee, _)| callee.function());
        let receives_parts = callees.any(|callee| plan.result_layouts(graph, callee).is_some());
        drop(callees);
        if returns_parts || receives_parts {
            plan.functions.insert(id);
        }
    }
    let rewritten: Vec<_> = plan
        .functions
        .iter()
        .map(|&id| (id, rewrite::rewrite(program, graph, &plan, id)))
        .collect();
    for (id, mut function) in rewritten {
        clean(id, &mut function, cx);
        program.functions[id] = function;
    }
    !plan.layouts.is_empty()
}

fn explain(program: &Program, graph: &Holders, web: &Web, cx: &mut Context) {
    for make in &web.makes {
        cx.remark(Label::Idyn3, Outcome::Done, make.origin(program), |_| {
            match web.parents(graph).next() {
                Some(parent) => format!(
                    "the record is embedded in the `{}` that refers to it",
                    program.tables.records[parent].name
                ),
                None => "the object is not made here: its fields are handed on in its place".into(),
            }
        });
    }
}

impl Plan {
    /// A holder, and a record type that grows, can take part in one change at a time.
    fn has_room_for(&self, program: &Program, graph: &Holders, web: &Web) -> bool {
        let is_growing = |shape| {
            let mut holders = self.members.keys();
            holders.any(|&held| matches!(held, Holder::Field(r, _) if Shape::Record(r) == shape))
        };
        let is_embedded = |parent| self.layouts.iter().any(|l| l.shape == Shape::Record(parent));
        let is_nested = |parent| is_embedded(parent) || is_growing(web.first_shape(program));
        web.members.iter().all(|&node| !self.members.contains_key(&graph.holder(node)))
            && !web.parents(graph).any(is_nested)
    }

    fn add(&mut self, graph: &Holders, web: &Web, layout: Layout) {
        for &node in &web.members {
            self.members.insert(graph.holder(node), self.layouts.len());
            if let Holder::Value(id, _) = graph.holder(node) {
                self.functions.insert(id);
            }
            for used in graph.uses_of(node).chain(graph.sources_of(node)) {
                self.possible.insert(used.place, used.possible);
                self.functions.insert(used.place.function);
            }
        }
        self.layouts.push(layout);
    }

    /// The child's first field takes the child's place, and the others follow the parent's own.
    fn widen_parents(&mut self, program: &mut Program) {
        for (&holder, &layout) in &self.members {
            let Holder::Field(parent, field) = holder else { continue };
            let mut is_double: Vec<_> =
                program.records[parent].fields.iter().map(|f| f.1).collect();
            let mut places = vec![field];
            let mut parts = self.layouts[layout].part_kinds().map(|kinds| kinds == Kinds::FLONUM);
            is_double[field as usize] = parts.next().expect("an embedded record has a field");
            for part in parts {
                places.push(is_double.len() as u32);
                is_double.push(part);
            }
            program.records[parent] = RecordLayout::new(&is_double, program.target);
            self.embedded.insert((parent, field), places);
        }
    }

    fn layout_of(&self, holder: Holder) -> Option<&Layout> {
        self.members.get(&holder).map(|&index| &self.layouts[index])
    }

    /// The layout of each of a function's results, if any of them has one.
    fn result_layouts(&self, graph: &Holders, id: FunctionId) -> Option<Vec<Option<&Layout>>> {
        let leader = graph.results.leader(id)?;
        let slots = 0..graph.results.buffered(leader).unwrap_or(1);
        let layouts = slots.map(|slot| self.layout_of(Holder::Result(leader, slot)));
        layouts.clone().any(|layout| layout.is_some()).then(|| layouts.collect())
    }
}
