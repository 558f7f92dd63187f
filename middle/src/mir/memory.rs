//! Which memory each instruction reads and writes, and so each function.
//!
//! Memory is divided by type, as it is for LLVM. Allocation and initializing stores count for
//! nothing, since no earlier load can have seen the object, so a location that the program never
//! stores into is immutable. The cost is the calls of the program times its written locations.

use super::{Block, CallGraph, Callee, FunctionId, GlobalId, Heat, Op, Program, Shape};
use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use vivace_frontend::hir::{Effect, Primitive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Field(Shape, u32),
    Elements,
    Doubles,
    /// The contents of bytevectors and strings.
    Bytes,
    Global(GlobalId),
    /// Whatever C can change: bytes, the headers of bignums, and the world outside.
    Foreign,
    /// The buffer for results past the first.
    Results,
}

impl Location {
    pub fn is_indexed(self) -> bool {
        matches!(self, Self::Elements | Self::Doubles | Self::Bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The result depends on the operands alone.
    Pure,
    Reads(Location),
    Writes(Location),
    Calls(Callee),
    /// It changes nothing that exists, but must not be repeated, shared or moved.
    Unique,
    Unknown,
}

impl Op {
    pub fn access(self) -> Access {
        let field = |shape, field| match shape {
            Shape::Vector => Location::Elements,
            Shape::Doubles => Location::Doubles,
            _ => Location::Field(shape, field),
        };
        match self {
            Self::Primitive(primitive) => primitive_access(primitive),
            Self::CallOut(_) => Access::Unknown,
            Self::Foreign(_) => Access::Writes(Location::Foreign),
            Self::Call(Callee::Delimited) => Access::Unknown,
            Self::Call(callee) => Access::Calls(callee),
            // The address of code is no value, so it must not live across a collection.
            Self::Load(Shape::Closure, 0) => Access::Unique,
            Self::Load(shape, index) => Access::Reads(field(shape, index)),
            Self::Store(shape, index) => Access::Writes(field(shape, index)),
            Self::GlobalRef(global) => Access::Reads(Location::Global(global)),
            Self::GlobalSet(global) => Access::Writes(Location::Global(global)),
            Self::Refine | Self::Unbox | Self::SelfTag => Access::Pure,
            Self::Make(_) | Self::MakeOnStack(_) | Self::Box | Self::SiteSet => Access::Unique,
            Self::SetResults | Self::SetDoubleResult(_) => Access::Writes(Location::Results),
            Self::Result(_) | Self::DoubleResult(_) => Access::Unique,
            Self::RegionMark | Self::Epoch | Self::ReleaseRegion => Access::Unique,
            Self::EndEpoch | Self::EndEpochIfYoung => Access::Unique,
            Self::EndEpochIfOlder | Self::ExpectScratch => Access::Unique,
            Self::Collect(_) | Self::AllocateVector | Self::InitializeVector => Access::Unique,
            Self::RootStore(_) | Self::RootLoad(_) => Access::Unique,
        }
    }
}

fn primitive_access(primitive: Primitive) -> Access {
    use Primitive::*;
    match primitive {
        DoublesRef => Access::Reads(Location::Doubles),
        DoublesSet | DoublesFill | DoublesMove => Access::Writes(Location::Doubles),
        VectorRef | HasHadHoles => Access::Reads(Location::Elements),
        VectorSet | VectorMove => Access::Writes(Location::Elements),
        BytevectorRef | BytesRefU8 | BytesRefU32 | BytesRefUnsigned | BytesRefSigned
        | BytesRefFloat | BytesRefWord | StringRef => Access::Reads(Location::Bytes),
        BytevectorSet | BytesSetU8 | BytesSetU32 | BytesSetInteger | BytesSetFloat
        | BytesSetWord | StringSet => Access::Writes(Location::Bytes),
        // Widening a string keeps its length.
        StringLength => Access::Pure,
        IsNarrow | StringCodes | BignumLength | BignumIsNegative => {
            Access::Reads(Location::Foreign)
        }
        StringWiden => Access::Writes(Location::Foreign),
        CurrentSite => Access::Unique,
        _ => match primitive.signature().effect {
            Effect::Pure => Access::Pure,
            Effect::Allocates => Access::Unique,
            Effect::Reads | Effect::Writes | Effect::Control => Access::Unknown,
        },
    }
}

/// A set of the locations that the program writes.
#[derive(Clone, Default)]
pub struct Locations(FixedBitSet);

impl Locations {
    pub fn add(&mut self, other: &Self) {
        self.0.union_with(&other.0);
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }
}

#[derive(Clone, Default)]
pub struct Footprint {
    pub reads: Locations,
    pub writes: Locations,
}

impl Footprint {
    fn add(&mut self, other: &Self) {
        self.reads.add(&other.reads);
        self.writes.add(&other.writes);
    }
}

pub struct Footprints {
    written: IndexSet<Location, FxBuildHasher>,
    /// Reading and writing each of `written`.
    accesses: Vec<[Footprint; 2]>,
    nothing: Footprint,
    everything: Footprint,
    callees: super::CalleeMap<Footprint>,
}

impl Footprints {
    pub fn new(program: &Program) -> Self {
        let reachable = program.reachable();
        let blocks = reachable.iter().flat_map(|&id| program.functions[id].blocks.values());
        let mut written = IndexSet::from_iter([Location::Foreign, Location::Bytes]);
        for inst in blocks.flat_map(|block| &block.insts) {
            if let Access::Writes(location) = inst.op.access() {
                written.insert(location);
            }
        }
        let all = Locations((0..written.len()).collect());
        let mut footprints = Self {
            accesses: written.iter().map(|&location| accesses(location, &written)).collect(),
            written,
            nothing: Footprint::default(),
            everything: Footprint { reads: all.clone(), writes: all },
            callees: Default::default(),
        };
        let graph = CallGraph::new(program, |id| footprints.effective_callees(program, id));
        footprints.callees = graph.gather(|id| footprints.own(program, id), Footprint::add);
        footprints
    }

    pub fn of(&self, op: Op) -> &Footprint {
        let find = |location, side: usize| {
            let index = self.written.get_index_of(&location);
            index.map_or(&self.nothing, |index| &self.accesses[index][side])
        };
        match op.access() {
            Access::Pure | Access::Unique => &self.nothing,
            Access::Reads(location) => find(location, 0),
            Access::Writes(location) => find(location, 1),
            Access::Calls(callee) => self.callees.get(callee).unwrap_or(&self.everything),
            Access::Unknown => &self.everything,
        }
    }

    pub fn writes_of<'b>(&self, blocks: impl IntoIterator<Item = &'b Block>) -> Locations {
        let mut writes = Locations::default();
        let insts = blocks.into_iter().flat_map(|block| &block.insts);
        insts.for_each(|inst| writes.add(&self.of(inst.op).writes));
        writes
    }

    /// What a function does apart from its calls.
    fn own(&self, program: &Program, id: FunctionId) -> Footprint {
        let function = &program.functions[id];
        let mut footprint = Footprint::default();
        for inst in function.blocks.values().flat_map(|block| &block.insts) {
            if !function.is_arithmetic && !matches!(inst.op.access(), Access::Calls(_)) {
                footprint.add(self.of(inst.op));
            }
        }
        footprint
    }

    fn effective_callees(&self, program: &Program, id: FunctionId) -> Vec<Callee> {
        let function = &program.functions[id];
        // Only a delimited call, of which nothing is assumed, goes on after an error.
        let raises = |block: &Block| block.heat == Heat::Cold && block.raises();
        let blocks = function.blocks.values().filter(|b| !function.is_arithmetic && !raises(b));
        blocks.flat_map(Block::calls).map(|(callee, _)| callee).collect()
    }
}

fn accesses(location: Location, written: &IndexSet<Location, FxBuildHasher>) -> [Footprint; 2] {
    let set = |locations: &[Location]| {
        Locations(locations.iter().filter_map(|l| written.get_index_of(l)).collect())
    };
    let writes = match location {
        Location::Foreign => set(&[location, Location::Bytes]),
        _ => set(&[location]),
    };
    [
        Footprint { reads: set(&[location]), writes: Locations::default() },
        Footprint { reads: Locations::default(), writes },
    ]
}
