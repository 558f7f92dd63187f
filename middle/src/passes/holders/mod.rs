//! The graph along which objects are handed on: who can hold one, and what each holder does with
//! it.
//!
//! A holder is a variable, a result of a function or, on request, a field of a record type. Jumps,
//! direct calls and returns are its edges. The passes that decide where an object lives all walk
//! it. Building it is linear in the program, plus the total size of the loops.

mod build;
mod remarks;
mod results;
mod trace;

pub use results::Results;
pub use trace::{Escape, Extent, Object, Way};

use crate::mir::{BlockId, Function, FunctionId, Inst, Literal, Op, Program, Shape, Value};
use cranelift_entity::{EntityRef, SecondaryMap, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use vivace_frontend::hir::{Kinds, Primitive, RecordId};
use vivace_frontend::source::Origin;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Value(FunctionId, Value),
    /// One of the results of the functions that this one leads in [`Results`].
    Result(FunctionId, u32),
    Field(RecordId, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node);

/// An operand of an instruction or a terminator, or else the value that the instruction yields.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub function: FunctionId,
    pub block: BlockId,
    /// The terminator comes after the last instruction.
    pub index: usize,
    pub operand: Option<usize>,
}

pub struct Use {
    pub from: Node,
    pub place: Place,
    pub purpose: Purpose,
    pub possible: Possible,
    pub is_hot: bool,
    /// Whether the value comes from a loop that has ended by now.
    pub follows_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read(Shape, Part),
    /// Of its type, or against a literal.
    Test,
    Flow(Node),
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Field(u32),
    Length,
}

/// What a value can be at one use, given the tests that lead there.
#[derive(Clone, Copy)]
pub struct Possible {
    pub kinds: Kinds,
    excluded: Option<RecordId>,
}

pub struct Holders {
    nodes: IndexSet<Holder, FxBuildHasher>,
    uses: Vec<Use>,
    outgoing: SecondaryMap<Node, SmallVec<[u32; 4]>>,
    incoming: SecondaryMap<Node, SmallVec<[u32; 4]>>,
    /// Each object of a fixed size that the program makes.
    pub makes: Vec<(Node, Place)>,
    pub results: Results,
}

impl Holders {
    pub fn new(program: &Program) -> Self {
        build::build(program, false, Kinds::NONE)
    }

    /// Goes through the fields of records, and follows values of the kinds in `also` as well.
    pub fn with_fields(program: &Program, also: Kinds) -> Self {
        build::build(program, true, also)
    }

    pub fn holder(&self, node: Node) -> Holder {
        self.nodes[node.index()]
    }

    /// A holder has none if it can hold no object, or is never used.
    pub fn node(&self, holder: Holder) -> Option<Node> {
        self.nodes.get_index_of(&holder).map(Node::new)
    }

    pub fn uses_of(&self, node: Node) -> impl Iterator<Item = &Use> {
        self.outgoing[node].iter().map(|&index| &self.uses[index as usize])
    }

    /// The uses that hand a value to `node`.
    pub fn sources_of(&self, node: Node) -> impl Iterator<Item = &Use> {
        self.incoming[node].iter().map(|&index| &self.uses[index as usize])
    }
}

impl Use {
    pub fn target(&self) -> Option<Node> {
        match self.purpose {
            Purpose::Flow(target) => Some(target),
            _ => None,
        }
    }
}

impl Possible {
    pub fn includes(self, shape: Shape) -> bool {
        self.kinds.contains(shape.kinds()) && self.excluded.map(Shape::Record) != Some(shape)
    }
}

impl Place {
    /// None for a terminator.
    pub fn inst(self, program: &Program) -> Option<&Inst> {
        program.functions[self.function].blocks[self.block].insts.get(self.index)
    }

    pub fn origin(self, program: &Program) -> Origin {
        let function = &program.functions[self.function];
        let own = self.inst(program).map(|inst| inst.origin);
        own.or(function.blocks[self.block].terminator.origin()).unwrap_or(function.origin)
    }

    /// The shape of the object that is made here. All closures count as one.
    pub fn shape_made(self, program: &Program) -> Shape {
        match self.inst(program).map(|inst| inst.op) {
            Some(Op::Make(Shape::DoubleClosure(_))) => Shape::Closure,
            Some(Op::Make(shape)) => shape,
            _ => unreachable!("an object is made there"),
        }
    }

    pub fn with_operand(self, operand: usize) -> Self {
        Self { operand: Some(operand), ..self }
    }
}

/// What an instruction reads of its first operand, if that is settled at compile time.
pub fn part_read(function: &Function, inst: &Inst) -> Option<(Shape, Part)> {
    match inst.op {
        Op::Load(shape, field) => Some((family(shape), Part::Field(field))),
        Op::Primitive(Primitive::VectorLength) => Some((Shape::Vector, Part::Length)),
        Op::Primitive(Primitive::VectorRef | Primitive::DoublesRef) => {
            let Literal::Fixnum(index) = function.values[inst.operands[1]].literal? else {
                return None;
            };
            Some((Shape::Vector, Part::Field(index.try_into().ok()?)))
        }
        _ => None,
    }
}

/// One shape for all closures, and one for all vectors, since an instruction can read any of them.
pub fn family(shape: Shape) -> Shape {
    match shape.kinds() {
        Kinds::PROCEDURE => Shape::Closure,
        Kinds::VECTOR => Shape::Vector,
        _ => shape,
    }
}
