//! Instructions and terminators.

use super::{BlockId, CalleeSetId, Check, FunctionId, GlobalId, Literal, Records, Value};
use crate::target::Target;
use smallvec::SmallVec;
use vivace_frontend::hir::{Effect, ForeignId, Kinds, Primitive, RecordId};
use vivace_frontend::source::Origin;
use vivace_runtime::layout::{DOUBLE_BYTES, FLONUM_BYTES, FLONUM_OFFSET};

pub type Operands = SmallVec<[Value; 4]>;

#[derive(Clone)]
pub struct Inst {
    /// Every instruction has one, even if it is only the unspecified value.
    pub result: Value,
    pub op: Op,
    pub operands: Operands,
    pub origin: Origin,
    /// For one that can collect: how many root slots the function is using.
    pub roots: u32,
}

impl Inst {
    pub fn new(result: Value, op: Op, operands: &[Value], origin: Origin) -> Self {
        Self { result, op, operands: operands.into(), origin, roots: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// One that is not a test, and not expressed by the operations below.
    Primitive(Primitive),
    /// One that cannot collect.
    Foreign(ForeignId),
    /// A call to C that can call back, and so can do whatever Scheme code can.
    CallOut(ForeignId),
    Call(Callee),
    /// Takes every field. It never collects: `heap-checks` makes room first.
    Make(Shape),
    /// From `stack` on. Each such instruction has a place of its own in the frame.
    MakeOnStack(Shape),
    Load(Shape, u32),
    Store(Shape, u32),
    GlobalRef(GlobalId),
    GlobalSet(GlobalId),
    /// Sets what `%current-site` yields.
    SiteSet,
    /// The operand, known from here on to have narrower kinds.
    Refine,

    // From `unpack` on. Nothing may collect between the two.
    SetResults,
    Result(u32),
    // From `double-results` on: a slot of the buffer that holds a bare double.
    SetDoubleResult(u32),
    DoubleResult(u32),

    // From `regions` on. A mark and an epoch are both valid fixnums.
    RegionMark,
    Epoch,
    /// Takes a mark, its epoch, and the values that must stay valid.
    ReleaseRegion,
    EndEpoch,
    EndEpochIfYoung,
    /// Takes an object and a mark, and then any value that has to be young as well.
    EndEpochIfOlder,
    /// Until the epoch ends, large objects are born in the nursery too.
    ExpectScratch,

    // From `represent` on.
    Unbox,
    /// Until `heap-checks`, which chooses between `SelfTag` and `Make`.
    Box,

    // From `heap-checks` on.
    /// Yields its second operand, if it has one, for a double that cannot be self-tagged.
    SelfTag,
    /// Makes room for so many bytes.
    Collect(u64),
    /// The two halves of `%make-vector`; the fill is a root during the first.
    AllocateVector,
    InitializeVector,

    // From `roots` on.
    RootStore(u32),
    RootLoad(u32),
}

/// An object of a size known at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Pair,
    Vector,
    /// A vector of bare doubles.
    Doubles,
    Cell,
    /// The cell of a variable that only holds flonums, laid out as a boxed flonum.
    DoubleCell,
    Values,
    Symbol,
    Ratnum,
    Compnum,
    Flonum,
    /// The box of a machine word.
    Word,
    Record(RecordId),
    /// Field 0 is the code. A saved frame is one too, with the next frame in field 1.
    Closure,
    /// A closure in which so many bare doubles follow the code.
    DoubleClosure(u8),
}

impl Shape {
    pub const FRAME_NEXT: u32 = 1;

    pub fn kinds(self) -> Kinds {
        match self {
            Self::Pair => Kinds::PAIR,
            Self::Vector | Self::Doubles => Kinds::VECTOR,
            Self::Cell | Self::DoubleCell => Kinds::OPAQUE,
            Self::Values => Kinds::VALUES,
            Self::Symbol => Kinds::SYMBOL,
            Self::Ratnum => Kinds::RATNUM,
            Self::Compnum => Kinds::COMPNUM,
            Self::Flonum => Kinds::FLONUM,
            Self::Word => Kinds::WORD,
            Self::Record(_) => Kinds::RECORD,
            Self::Closure | Self::DoubleClosure(_) => Kinds::PROCEDURE,
        }
    }

    /// A field's offset in bytes, and whether it holds a bare double.
    pub fn field(self, field: u32, records: &Records, target: &Target) -> (u64, bool) {
        match self {
            Self::Record(record) => records[record].fields[field as usize],
            Self::Flonum | Self::DoubleCell => (FLONUM_OFFSET, true),
            Self::Doubles => (FLONUM_OFFSET + u64::from(field) * DOUBLE_BYTES, true),
            Self::DoubleClosure(doubles) if field > 0 => {
                let (slot, doubles) = (u64::from(field) - 1, u64::from(doubles));
                let words = 2 + slot.saturating_sub(doubles);
                (words * target.word_bytes + slot.min(doubles) * DOUBLE_BYTES, slot < doubles)
            }
            Self::Pair => (u64::from(field) * target.word_bytes, false),
            _ => ((u64::from(field) + 1) * target.word_bytes, false),
        }
    }

    /// The size of such an object with so many fields.
    pub fn bytes(self, fields: usize, records: &Records, target: &Target) -> u64 {
        match self {
            Self::Record(record) => records[record].bytes(target),
            Self::Flonum | Self::DoubleCell => FLONUM_BYTES,
            Self::Pair => 2 * target.word_bytes,
            _ => target.object_bytes(self.field(fields as u32, records, target).0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Direct(FunctionId),
    /// The operands are those of an entry, as far as there are arguments for them.
    Indirect(CalleeSetId),
    /// An indirect call that yields a request to unwind instead of passing it on.
    Delimited,
}

impl Callee {
    pub fn function(self) -> Option<FunctionId> {
        match self {
            Self::Direct(function) => Some(function),
            _ => None,
        }
    }
}

impl Op {
    pub fn callee(self) -> Option<Callee> {
        match self {
            Self::Call(callee) => Some(callee),
            _ => None,
        }
    }

    /// Whether it can go when its result is not used.
    pub fn is_removable(self) -> bool {
        match self {
            Self::Primitive(primitive) => primitive.signature().effect <= Effect::Reads,
            Self::Make(_) | Self::Load(..) | Self::GlobalRef(_) | Self::RootLoad(_) => true,
            Self::MakeOnStack(_) | Self::DoubleResult(_) => true,
            Self::Result(_) | Self::RegionMark | Self::Epoch => true,
            Self::Refine | Self::Unbox | Self::Box | Self::SelfTag => true,
            _ => false,
        }
    }

    /// Whether it leaves compiled code for something that can collect.
    pub fn enters_collector(self) -> bool {
        use Primitive::*;
        matches!(
            self,
            Self::Collect(_)
                | Self::CallOut(_)
                | Self::AllocateVector
                | Self::Primitive(
                    WordToBignum
                        | MakeBytevector
                        | MakeString
                        | MakeBignum
                        | MakeDoubles
                        | MakeGuessedDoubles
                )
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// The operand is known to be in one set or the other.
    Is {
        yes: Kinds,
        no: Kinds,
    },
    IsRecord {
        record: RecordId,
        among: Kinds,
    },
    /// One whose result is a boolean.
    Primitive(Primitive),
    /// Whether a call's result is a request to unwind.
    IsUnwinding,
    /// Whether so many bytes can be allocated without collecting.
    HasRoom(u64),
    CanSelfTag,
}

#[derive(Clone)]
pub enum Terminator {
    Jump(BlockId, Operands),
    /// The first target is taken when the test holds.
    Branch {
        test: Test,
        operands: Operands,
        targets: [BlockId; 2],
        origin: Origin,
        /// `None` for a test that the source asks for.
        check: Option<Check>,
    },
    /// From `switches` on. It has a target for each case, and then one for any other key.
    Switch {
        key: Value,
        cases: Vec<Literal>,
        targets: Vec<BlockId>,
        origin: Origin,
    },
    Return(Value),
    TailCall {
        callee: Callee,
        operands: Operands,
        origin: Origin,
    },
    Unreachable,
}

impl Terminator {
    pub fn successors(&self) -> &[BlockId] {
        match self {
            Self::Jump(target, _) => std::slice::from_ref(target),
            Self::Branch { targets, .. } => targets,
            Self::Switch { targets, .. } => targets,
            _ => &[],
        }
    }

    pub fn successors_mut(&mut self) -> &mut [BlockId] {
        match self {
            Self::Jump(target, _) => std::slice::from_mut(target),
            Self::Branch { targets, .. } => targets,
            Self::Switch { targets, .. } => targets,
            _ => &mut [],
        }
    }

    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Jump(_, operands)
            | Self::Branch { operands, .. }
            | Self::TailCall { operands, .. } => operands,
            Self::Return(value) | Self::Switch { key: value, .. } => std::slice::from_ref(value),
            Self::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Jump(_, operands)
            | Self::Branch { operands, .. }
            | Self::TailCall { operands, .. } => operands,
            Self::Return(value) | Self::Switch { key: value, .. } => std::slice::from_mut(value),
            Self::Unreachable => &mut [],
        }
    }

    pub fn origin(&self) -> Option<Origin> {
        match *self {
            Self::Branch { origin, .. }
            | Self::Switch { origin, .. }
            | Self::TailCall { origin, .. } => Some(origin),
            _ => None,
        }
    }

    pub fn origin_mut(&mut self) -> Option<&mut Origin> {
        match self {
            Self::Branch { origin, .. }
            | Self::Switch { origin, .. }
            | Self::TailCall { origin, .. } => Some(origin),
            _ => None,
        }
    }

    /// The arguments of what is known to be a jump.
    pub fn jump_arguments(&mut self) -> &mut Operands {
        match self {
            Self::Jump(_, arguments) => arguments,
            _ => {
                unreachable!("only a jump leads to a block with parameters or several predecessors")
            }
        }
    }
}
