//! Decides whether a web can do without its objects, and what its holders then hold.
//!
//! They hold the fields that are read. If other values arrive too, they also hold a *word*: that
//! value, or a marker in place of an object that was not made. A record or a complex number from
//! outside has its fields read as it arrives, which needs them to be immutable. Nothing in a web is
//! stored into or compared, so it takes care only where an object is made late: see `ownership`.

use super::ownership::Ownership;
use super::webs::Web;
use crate::budget;
use crate::mir::{Literal, Op, Program, Shape, Terminator};
use crate::passes::holders::{Holder, Holders, Node, Part, Purpose, Use, family};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vivace_frontend::hir::Kinds;

/// The kind of the word that stands for an object that was not made.
pub const MARKER: Kinds = Kinds::UNDEFINED;

pub struct Layout {
    pub shape: Shape,
    /// The number of fields that the object would have.
    pub length: usize,
    /// The kinds of the word. It is not held if it could only be the marker.
    pub word: Kinds,
    pub fields: BTreeMap<u32, Field>,
}

pub struct Field {
    pub kinds: Kinds,
    /// If not, it only serves to make the object late.
    pub is_read: bool,
}

impl Layout {
    pub fn has_word(&self) -> bool {
        self.word != MARKER
    }

    /// The kinds of the values that a holder holds.
    pub fn part_kinds(&self) -> impl Iterator<Item = Kinds> {
        let word = self.has_word().then_some(self.word);
        word.into_iter().chain(self.fields.values().map(|field| field.kinds))
    }
}

impl Field {
    /// What it holds where there is no such field.
    pub fn filler(&self) -> Literal {
        if self.kinds.contains(Kinds::FLONUM) { Literal::Flonum(0) } else { Literal::Fixnum(0) }
    }
}

pub struct Judge<'a> {
    program: &'a Program,
    graph: &'a Holders,
    ownership: Ownership<'a>,
    stored_fields: FxHashSet<(Shape, u32)>,
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Program, graph: &'a Holders) -> Self {
        let functions = program.reachable().into_iter().map(|id| &program.functions[id]);
        let insts = functions.flat_map(|function| function.blocks.values()).flat_map(|b| &b.insts);
        let stores = insts.filter_map(|inst| match inst.op {
            Op::Store(shape, field) => Some((shape, field)),
            _ => None,
        });
        let ownership = Ownership::new(program, graph);
        Self { program, graph, ownership, stored_fields: stores.collect() }
    }

    pub fn lay_out(&mut self, web: &Web) -> Option<Layout> {
        let (program, graph) = (self.program, self.graph);
        let shape = web.first_shape(program);
        let lengths =
            || web.makes.iter().filter_map(|make| Some(make.inst(program)?.operands.len()));
        let length = lengths().max()?;
        let is_ragged = lengths().any(|other| other != length);
        if web.makes.iter().any(|&make| make.shape_made(program) != shape)
            || (is_ragged && shape != Shape::Closure)
        {
            return None;
        }

        let is_inside = |node: Node| web.members.contains(&node);
        let uses = || web.members.iter().flat_map(|&node| graph.uses_of(node));
        let leaves = |used: &&Use| match used.purpose {
            Purpose::Read(read, _) => read != family(shape),
            Purpose::Flow(target) => !is_inside(target),
            Purpose::Test | Purpose::Other => true,
        };
        let needs_object = |used: &&Use| {
            matches!(used.purpose, Purpose::Flow(_) | Purpose::Other)
                && used.possible.includes(shape)
        };
        let late: Vec<_> = uses().filter(leaves).filter(needs_object).collect();
        let sources = web.members.iter().flat_map(|&node| graph.sources_of(node));
        let outside: Vec<_> = sources.filter(|source| !is_inside(source.from)).collect();

        let mut layout = Layout { shape, length, word: MARKER, fields: BTreeMap::new() };
        let takes_objects = outside.iter().any(|source| self.must_be_read(source, shape));
        for used in uses() {
            if let Purpose::Read(read, Part::Field(index)) = used.purpose
                && read == family(shape)
            {
                let field = Field { kinds: Kinds::NONE, is_read: true };
                let field = layout.fields.entry(index).or_insert(field);
                if takes_objects {
                    field.kinds |= self.kinds_read(used);
                }
            }
        }
        // A complex number from outside is not kept as the word, so it too is made again from
        // these.
        let is_read = takes_objects && shape == Shape::Compnum;
        let kinds = if is_read { Kinds::REAL } else { Kinds::NONE };
        for index in (0..length as u32).filter(|_| !late.is_empty()) {
            layout.fields.entry(index).or_insert(Field { kinds, is_read });
        }
        self.add_field_kinds(web, &mut layout, is_ragged || !outside.is_empty());

        let others =
            outside.iter().fold(Kinds::NONE, |kinds, source| kinds | source.possible.kinds);
        let is_inspected = uses().any(|used| leaves(&used));
        if is_inspected {
            // Only a record has an identity that its fields do not give back.
            layout.word |= others - (shape.kinds() - Kinds::RECORD);
        }
        let is_sound = !(is_inspected && others.contains(MARKER))
            && (!takes_objects || self.can_read_early(&layout))
            && (shape != Shape::Closure || (late.is_empty() && self.only_dispatches(web)))
            && (shape == Shape::Compnum || self.ownership.can_make_late(web, &late));
        let is_worthwhile = self.fits(web, &layout)
            && (!takes_objects || self.is_mostly_fresh(web, &outside, shape))
            && (web.parents(graph).next().is_none()
                || self.suits_embedding(web, &layout, &outside));
        (is_sound && is_worthwhile).then_some(layout)
    }

    fn must_be_read(&self, source: &Use, shape: Shape) -> bool {
        source.possible.includes(shape) && !self.is_static_closure(source.from)
    }

    fn is_static_closure(&self, node: Node) -> bool {
        let Holder::Value(id, value) = self.graph.holder(node) else { return false };
        matches!(self.program.functions[id].values[value].literal, Some(Literal::Closure(_)))
    }

    fn kinds_read(&self, used: &Use) -> Kinds {
        let read = used.place.inst(self.program).expect("an instruction reads");
        self.program.functions[used.place.function].values[read.result].kinds
    }

    fn add_field_kinds(&self, web: &Web, layout: &mut Layout, needs_fillers: bool) {
        let Program { functions, records, target, .. } = self.program;
        for (&index, field) in &mut layout.fields {
            for make in &web.makes {
                let operand = make.inst(self.program).and_then(|i| i.operands.get(index as usize));
                let values = &functions[make.function].values;
                field.kinds |= operand.map_or(Kinds::FIXNUM, |&value| values[value].kinds);
            }
            if layout.shape == Shape::Closure && index == 0 {
                field.kinds = Kinds::FIXNUM;
            } else if layout.shape.field(index, records, target).1 {
                field.kinds = Kinds::FLONUM;
            } else if needs_fillers && !field.kinds.contains(Kinds::FLONUM) {
                field.kinds |= Kinds::FIXNUM;
            }
        }
    }

    fn can_read_early(&self, layout: &Layout) -> bool {
        let is_stored = |(&index, field): (&u32, &Field)| {
            field.is_read && self.stored_fields.contains(&(layout.shape, index))
        };
        matches!(layout.shape, Shape::Record(_) | Shape::Compnum)
            && !layout.fields.iter().any(is_stored)
    }

    /// Whether the code of a closure is only compared, so that a number can stand for it.
    fn only_dispatches(&self, web: &Web) -> bool {
        let compares = |used: &Use| {
            let function = &self.program.functions[used.place.function];
            let is_code = |value| matches!(function.values[value].literal, Some(Literal::Code(_)));
            let terminator = &function.blocks[used.place.block].terminator;
            used.place.inst(self.program).is_none()
                && matches!(terminator, Terminator::Branch { .. })
                && terminator.operands().get(1).copied().is_some_and(is_code)
        };
        let uses = web.members.iter().flat_map(|&node| self.graph.uses_of(node));
        uses.filter(|used| used.purpose == Purpose::Read(Shape::Closure, Part::Field(0))).all(
            |used| {
                let code = used.place.inst(self.program).expect("an instruction reads").result;
                let code = self.graph.node(Holder::Value(used.place.function, code));
                code.is_none_or(|code| self.graph.uses_of(code).all(compares))
            },
        )
    }

    fn fits(&self, web: &Web, layout: &Layout) -> bool {
        let has_room = |&node: &Node| match self.graph.holder(node) {
            Holder::Value(id, value) => {
                let params = self.program.functions[id].params();
                params.len() < budget::FLATTENED_PARAMETERS || !params.contains(&value)
            }
            Holder::Result(leader, _) => {
                self.graph.results.buffered(leader).unwrap_or(1)
                    < budget::FLATTENED_PARAMETERS as u32
            }
            Holder::Field(..) => true,
        };
        layout.fields.len() <= budget::FLATTENED_FIELDS && web.members.iter().all(has_room)
    }

    /// Reading the fields of an object from outside is wasted if few of them are needed, as they
    /// are where a function walks a structure and is now and then given a fresh one.
    fn is_mostly_fresh(&self, web: &Web, outside: &[&Use], shape: Shape) -> bool {
        let objects = || outside.iter().filter(|source| source.possible.includes(shape));
        let reads = web.members.iter().flat_map(|&node| self.graph.uses_of(node));
        let reads = reads.filter(|used| matches!(used.purpose, Purpose::Read(..)));
        let read: FxHashSet<_> = reads
            .filter_map(|used| {
                Some(Holder::Value(used.place.function, used.place.inst(self.program)?.result))
            })
            .collect();
        let is_walk = objects().any(|source| read.contains(&self.graph.holder(source.from)));
        let usual = objects().filter(|source| source.is_hot).count();
        !is_walk && usual <= budget::OLD_OBJECTS_PER_FRESH * web.makes.len()
    }

    /// Each parent gets a copy, so the child should be small and go to no other.
    fn suits_embedding(&mut self, web: &Web, layout: &Layout, outside: &[&Use]) -> bool {
        let graph = self.graph;
        let fields = web.members.iter().filter(|&&n| matches!(graph.holder(n), Holder::Field(..)));
        let mut stores = fields.flat_map(|&node| graph.sources_of(node));
        outside.is_empty()
            && (1..=budget::EMBEDDED_FIELDS).contains(&layout.fields.len())
            && web.parents(graph).all(|parent| Shape::Record(parent) != layout.shape)
            && stores.all(|store| self.ownership.is_last_use(store))
    }
}
