//! Follows one object to every holder that it can reach, to tell whether it is only passed
//! downward: whether it is out of reach once the function that has it first has returned.
//!
//! An object that is put into a new one is followed through that container too, and out of it again
//! where the field is read. Any other store lets it escape. The walk has a budget, past which the
//! object is taken to escape.

use super::{Holder, Holders, Node, Part, Place, Purpose, Use, family};
use crate::budget;
use crate::mir::{Callee, FunctionId, Literal, Op, Program, Shape, Terminator, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use vivace_frontend::hir::Primitive;

/// Everything that happens to an object that does not escape.
#[derive(Default)]
pub struct Extent {
    /// The owner's values that can hold the object, or a container of it.
    pub local_holders: Vec<Value>,
    /// The operands by which it goes into a new object.
    pub containers: Vec<Place>,
    /// The instructions that store into it.
    pub stores: Vec<Place>,
    /// The owner's tail calls that pass it on.
    pub tail_calls: Vec<Place>,
}

pub struct Escape {
    pub way: Way,
    /// The uses that hand the object on, and last the one by which it escapes.
    pub path: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Returned,
    Stored,
    /// To code that the compiler cannot see into, such as a handler of errors or C.
    PassedOut,
    TooFarToFollow,
}

/// What is known of the object to follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Object {
    pub shape: Shape,
    /// That of a closure.
    pub entry: Option<FunctionId>,
    pub is_continuation: bool,
    /// For a container: the field that matters, and the index of the object in it.
    content: Option<(u32, usize)>,
}

impl Object {
    pub fn of_shape(shape: Shape) -> Self {
        Self { shape, entry: None, is_continuation: false, content: None }
    }

    pub fn made_at(program: &Program, make: Place) -> Self {
        let inst = make.inst(program).expect("an instruction makes it");
        let shape = make.shape_made(program);
        let code = inst.operands.first().map(|&code| program.functions[make.function].values[code]);
        let entry = match code.and_then(|code| code.literal) {
            Some(Literal::Code(entry)) => Some(entry),
            _ => None,
        };
        Self { entry, ..Self::of_shape(shape) }
    }
}

impl Holders {
    pub fn trace(
        &self,
        program: &Program,
        owner: FunctionId,
        value: Value,
        object: Object,
    ) -> Result<Extent, Escape> {
        let mut tracer = Tracer {
            program,
            graph: self,
            owner,
            objects: IndexSet::from_iter([object]),
            reached: IndexMap::default(),
            extent: Extent::default(),
        };
        tracer.reach(Holder::Value(owner, value), 0, None);
        tracer.run()
    }
}

/// An index into `reached`, and a use of that holder.
type Step = (usize, Place);

struct Tracer<'a> {
    program: &'a Program,
    graph: &'a Holders,
    owner: FunctionId,
    /// The object itself, and then its containers.
    objects: IndexSet<Object, FxBuildHasher>,
    /// Each holder with an object that it can hold, and how that came there.
    reached: IndexMap<(Node, usize), Option<Step>, FxBuildHasher>,
    extent: Extent,
}

impl Tracer<'_> {
    fn run(mut self) -> Result<Extent, Escape> {
        let (graph, mut next) = (self.graph, 0);
        while let Some((&(node, object), _)) = self.reached.get_index(next) {
            let shape = self.objects[object].shape;
            for used in graph.uses_of(node).filter(|used| used.possible.includes(shape)) {
                let step = (next, used.place);
                self.follow(used, object, step)
                    .map_err(|way| Escape { way, path: self.path(step) })?;
            }
            next += 1;
        }
        Ok(self.extent)
    }

    fn path(&self, last: Step) -> Vec<Place> {
        let steps = std::iter::successors(Some(last), |&(from, _)| self.reached[from]);
        let mut path: Vec<_> = steps.map(|(_, place)| place).collect();
        path.reverse();
        path
    }

    fn reach(&mut self, holder: Holder, object: usize, step: Option<Step>) {
        let Some(node) = self.graph.node(holder) else { return };
        self.reached.entry((node, object)).or_insert_with(|| {
            if let Holder::Value(id, value) = holder
                && id == self.owner
            {
                self.extent.local_holders.push(value);
            }
            step
        });
    }

    fn follow(&mut self, used: &Use, object: usize, step: Step) -> Result<(), Way> {
        if self.reached.len() > budget::TRACED_HOLDERS {
            return Err(Way::TooFarToFollow);
        }
        let place = used.place;
        let terminator = &self.program.functions[place.function].blocks[place.block].terminator;
        let op = match (place.inst(self.program), terminator) {
            (Some(inst), _) => Some(inst.op),
            (None, &Terminator::TailCall { callee, .. }) if place.operand.is_some() => {
                self.extent.tail_calls.extend((place.function == self.owner).then_some(place));
                Some(Op::Call(callee))
            }
            _ => None,
        };
        match (used.purpose, op, place.operand) {
            (Purpose::Test, ..) => {}
            // If that `call/cc` captures after all, so does the one whose continuation this is.
            (_, Some(Op::Call(Callee::Direct(hook))), Some(_))
                if hook == self.program.capture
                    && self.objects[0].is_continuation
                    && let Some(entry) = self.objects[object].entry =>
            {
                self.enter(entry, 0, object, step);
            }
            (Purpose::Read(shape, part), ..) => {
                let Object { shape: own, content, .. } = self.objects[object];
                if shape == family(own)
                    && content.is_some_and(|(field, _)| part == Part::Field(field))
                {
                    self.take_out(object, step);
                }
            }
            (Purpose::Flow(target), ..) => match self.graph.holder(target) {
                Holder::Result(leader, _)
                    if self.graph.results.leader(self.owner) == Some(leader) =>
                {
                    return Err(Way::Returned);
                }
                holder => self.reach(holder, object, Some(step)),
            },
            (_, Some(Op::Make(_)), Some(field)) => self.put_in(object, field as u32, step),
            (_, Some(Op::Call(Callee::Indirect(set))), Some(index)) => {
                let own_entry = self.objects[object].entry.filter(|_| index == 0);
                let entries = self.program.callee_sets[set].iter();
                for &entry in entries.filter(|&&entry| own_entry.is_none_or(|own| own == entry)) {
                    self.enter(entry, index, object, step);
                }
            }
            (_, Some(Op::Primitive(Primitive::VectorRef)), Some(0)) => self.take_out(object, step),
            (
                _,
                Some(Op::Primitive(
                    Primitive::DoublesRef | Primitive::DoublesSet | Primitive::DoublesFill,
                )),
                _,
            ) => {}
            (_, Some(Op::Store(..) | Op::Primitive(Primitive::VectorSet)), Some(0)) => {
                self.extent.stores.extend((object == 0).then_some(place));
            }
            (
                _,
                Some(Op::Store(..) | Op::GlobalSet(_) | Op::Primitive(Primitive::VectorSet)),
                _,
            ) => {
                return Err(Way::Stored);
            }
            (_, Some(Op::Refine), _) => self.reach(self.result_at(place), object, Some(step)),
            (_, Some(_), _) => return Err(Way::PassedOut),
            (_, None, _) if matches!(terminator, Terminator::Branch { .. }) => {}
            (_, None, _) => return Err(Way::Returned),
        }
        Ok(())
    }

    fn enter(&mut self, entry: FunctionId, param: usize, object: usize, step: Step) {
        let function = &self.program.functions[entry];
        if function.is_defined() {
            self.reach(Holder::Value(entry, function.params()[param]), object, Some(step));
        }
    }

    fn put_in(&mut self, object: usize, field: u32, step: Step) {
        let content = Some((field, object));
        let container = Object { content, ..Object::made_at(self.program, step.1) };
        self.extent.containers.extend((object == 0).then_some(step.1));
        let container = self.objects.insert_full(container).0;
        self.reach(self.result_at(step.1), container, Some(step));
    }

    fn take_out(&mut self, container: usize, step: Step) {
        if let Some((_, object)) = self.objects[container].content {
            self.reach(self.result_at(step.1), object, Some(step));
        }
    }

    fn result_at(&self, place: Place) -> Holder {
        Holder::Value(
            place.function,
            place.inst(self.program).expect("it is an instruction").result,
        )
    }
}
