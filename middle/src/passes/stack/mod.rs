//! Puts in the frame of its function each object of a fixed size that is only passed downward.
//!
//! The collector finds such an object through the roots that point to it, so its fields die exactly
//! when it does. Nothing in the heap may point to it: it can only be in a container that the same
//! function makes on the stack too. A site has one place in the frame, so an object must be dead
//! before its loop goes round, and the frame must not be saved by `call/cc` or given up by a tail
//! call.
//!
//! `dynamic-extent` is never trusted. It lifts the limits that are a matter of cost, and lets a
//! tail call that is in no cycle keep the frame. The cost is one bounded trace for each allocation.

mod remarks;

use super::continuations;
use super::holders::{Escape, Extent, Holders, Object, Place};
use super::regions::PLAIN;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    CallGraph, CalleeMarks, Cfg, ENTRY, Function, FunctionId, Heat, Inst, Literal, Op, Program,
    Shape, Terminator,
};
use cranelift_entity::EntityRef;
use vivace_frontend::hir::Primitive;
use vivace_frontend::policy::{DynamicExtent, Switch};
use vivace_frontend::source::{Origin, SourceMap, Span};

pub fn run(program: &mut Program, cx: &mut Context) {
    let judge = Judge {
        program,
        graph: Holders::new(program),
        captures: continuations::capturing(program),
        cycles: CallGraph::of_all_calls(program).cycles().0,
        tail_cycles: CallGraph::of_tail_calls(program).cycles().0,
    };
    let frames: Vec<_> = program.reachable().into_iter().map(|id| judge.frame_of(id, cx)).collect();
    for frame in frames {
        for site in frame.sites {
            let function = &mut program.functions[site.place.function];
            move_to_stack(function, &site);
        }
        for place in frame.kept_calls {
            keep_frame(&mut program.functions[place.function], place);
        }
    }
}

/// An allocation whose size is known.
struct Site {
    place: Place,
    shape: Shape,
    length: usize,
    origin: Origin,
    /// The variable that `dynamic-extent` names, if the object is part of its value.
    declared: Option<String>,
}

#[derive(Default)]
struct Frame {
    sites: Vec<Site>,
    bytes: u64,
    /// The tail calls that become ordinary ones.
    kept_calls: Vec<Place>,
}

enum Refusal {
    Escapes(Escape),
    /// By the instruction that makes a container.
    InHeapObject(Place),
    Captured,
    OutlivesIteration,
    TailCall(Place),
    // A declaration overrides these.
    Recursive,
    TooLarge,
    /// Each store of a young object would call the barrier, since a frame is not young.
    Mutated(Place),
}

struct Judge<'a> {
    program: &'a Program,
    graph: Holders,
    captures: CalleeMarks,
    cycles: Vec<Option<usize>>,
    tail_cycles: Vec<Option<usize>>,
}

impl Judge<'_> {
    fn frame_of(&self, id: FunctionId, cx: &mut Context) -> Frame {
        let cfg = Cfg::new(&self.program.functions[id]);
        let mut frame = Frame::default();
        // A container is made after its contents, and has to be settled before them.
        for site in self.sites(id, &cfg, cx.sources).into_iter().rev() {
            let verdict = self.judge(&site, &cfg, &frame);
            remarks::explain(self.program, &site, &verdict, cx);
            if let Ok(extent) = verdict {
                frame.bytes += self.bytes(&site);
                frame.kept_calls.extend(extent.tail_calls);
                frame.sites.push(site);
            }
        }
        frame
    }

    fn sites(&self, id: FunctionId, cfg: &Cfg, sources: &SourceMap) -> Vec<Site> {
        let function = &self.program.functions[id];
        let mut sites = Vec::new();
        for &block in cfg.order.iter().filter(|&&block| function.blocks[block].heat == Heat::Hot) {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                if let Some((shape, length)) = fixed_size(function, inst)
                    && sources.user_span(inst.origin).is_some()
                    && sources.policy(inst.origin).allows(Switch::Optimize)
                {
                    let place = Place { function: id, block, index, operand: None };
                    let declared = declaration(inst.origin, sources).map(|it| it.variable.clone());
                    sites.push(Site { place, shape, length, origin: inst.origin, declared });
                }
            }
        }
        sites
    }

    fn judge(&self, site: &Site, cfg: &Cfg, frame: &Frame) -> Result<Extent, Refusal> {
        let (program, id) = (self.program, site.place.function);
        let inst = site.place.inst(program).expect("an instruction allocates");
        let object = match inst.op {
            Op::Make(_) => Object::made_at(program, site.place),
            _ => Object::of_shape(site.shape),
        };
        let extent =
            self.graph.trace(program, id, inst.result, object).map_err(Refusal::Escapes)?;
        let is_on_stack = |slot: &&Place| {
            let holds_it = |container: &Inst| {
                Some(inst.result) == slot.operand.map(|at| container.operands[at])
            };
            frame.sites.iter().any(|other| Place { operand: None, ..**slot } == other.place)
                && slot.inst(program).is_some_and(holds_it)
        };
        if let Some(&slot) = extent.containers.iter().find(|slot| !is_on_stack(slot)) {
            return Err(Refusal::InHeapObject(slot));
        }
        if self.captures.has_function(id) {
            return Err(Refusal::Captured);
        }
        if self.goes_round(site, cfg, &extent) {
            return Err(Refusal::OutlivesIteration);
        }
        let is_declared = site.declared.is_some();
        if let Some(&call) = extent.tail_calls.first()
            && (!is_declared || self.tail_cycles[id.index()].is_some())
        {
            return Err(Refusal::TailCall(call));
        }
        let room = if is_declared { budget::DECLARED_STACK_BYTES } else { budget::STACK_BYTES };
        match extent.stores.iter().find(|&&store| self.usually_stores_pointer(store)) {
            _ if frame.bytes + self.bytes(site) > room => Err(Refusal::TooLarge),
            _ if is_declared => Ok(extent),
            _ if self.cycles[id.index()].is_some() => Err(Refusal::Recursive),
            Some(&store) => Err(Refusal::Mutated(store)),
            None => Ok(extent),
        }
    }

    /// To be there when its site is reached again, it has to pass through a parameter on the way.
    fn goes_round(&self, site: &Site, cfg: &Cfg, extent: &Extent) -> bool {
        let blocks = &self.program.functions[site.place.function].blocks;
        let earlier = &cfg.order[..=cfg.position(site.place.block) as usize];
        let mut params = earlier
            .iter()
            .filter(|&&block| block != ENTRY)
            .flat_map(|&block| &blocks[block].params);
        params.any(|param| extent.local_holders.contains(param))
    }

    fn usually_stores_pointer(&self, store: Place) -> bool {
        let function = &self.program.functions[store.function];
        let value = store.inst(self.program).and_then(|inst| inst.operands.last());
        let is_pointer =
            |&value| !function.is_literal(value) && !PLAIN.contains(function.values[value].kinds);
        function.blocks[store.block].heat == Heat::Hot && value.is_some_and(is_pointer)
    }

    fn bytes(&self, site: &Site) -> u64 {
        site.shape.bytes(site.length, &self.program.records, self.program.target)
    }
}

fn fixed_size(function: &Function, inst: &Inst) -> Option<(Shape, usize)> {
    let vector = |shape| match function.values[inst.operands[0]].literal? {
        Literal::Fixnum(length) => Some((shape, u16::try_from(length).ok()?.into())),
        _ => None,
    };
    match inst.op {
        // The library compares and hashes these by what they hold, in ways that are not traced.
        Op::Make(Shape::Symbol | Shape::Ratnum | Shape::Compnum) => None,
        Op::Make(shape) => Some((shape, inst.operands.len())),
        Op::Primitive(Primitive::MakeVector) => vector(Shape::Vector),
        Op::Primitive(Primitive::MakeDoubles) => vector(Shape::Doubles),
        _ => None,
    }
}

fn declaration(origin: Origin, sources: &SourceMap) -> Option<&DynamicExtent> {
    let calls = || std::iter::successors(Some(origin), |&at| sources.origins[at].inlined_at);
    let encloses = |outer: Span| {
        let mut spans = calls().filter_map(|at| sources.written_span(at));
        spans.any(|span| {
            span.file == outer.file && outer.start <= span.start && span.end <= outer.end
        })
    };
    let mut extents = sources.declarations.values().flat_map(|declared| &declared.dynamic_extents);
    extents.find(|extent| extent.value.is_some_and(encloses))
}

fn move_to_stack(function: &mut Function, site: &Site) {
    let zero = function.add_literal(Literal::Flonum(0));
    let inst = &mut function.blocks[site.place.block].insts[site.place.index];
    if !matches!(inst.op, Op::Make(_)) {
        let fill = inst.operands.get(1).copied().unwrap_or(zero);
        inst.operands = std::iter::repeat_n(fill, site.length).collect();
    }
    inst.op = Op::MakeOnStack(site.shape);
}

fn keep_frame(function: &mut Function, call: Place) {
    if let Terminator::TailCall { callee, operands, origin } =
        function.blocks[call.block].terminator.clone()
    {
        let result = function.add_value(function.result);
        let block = &mut function.blocks[call.block];
        block.insts.push(Inst::new(result, Op::Call(callee), &operands, origin));
        block.terminator = Terminator::Return(result);
    }
}
