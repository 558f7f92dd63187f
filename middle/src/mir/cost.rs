//! What counts as a box, an allocation, a check and a call in the final MIR.
//!
//! Remarks, `:require` and the profile all ask here, so they cannot disagree.

use super::{Block, BlockId, Callee, Function, Inst, Op, Shape, Terminator, Test};
use vivace_frontend::hir::Primitive;
use vivace_frontend::source::{Origin, SourceMap};

/// The blocks that may lie between a failed check and its report, to choose a message or make room.
const FAILURE_DEPTH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// A bare number takes its tagged form. Of the two ways to do so, exactly one runs.
    Box {
        allocates: bool,
    },
    /// Of any object but a box.
    Allocation,
    Check(Check),
    Call {
        callee: Callee,
        is_tail: bool,
    },
    ForeignCall,
}

/// Why the compiler or the library makes a test that the user did not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Check {
    /// That an operand has the type that an operation or a declaration needs.
    Type,
    /// Which kind of number generic arithmetic has been given.
    Number,
    Bounds,
    Overflow,
    /// That a value is one that the fast case handles: a divisor, a length, a byte.
    Range,
    Arity,
    /// Which of a few possible procedures a call has been given.
    Callee,
    /// That a variable has been defined by now.
    Defined,
}

impl Cost {
    pub fn callee(self) -> Option<Callee> {
        match self {
            Self::Call { callee, .. } => Some(callee),
            _ => None,
        }
    }

    /// Whether the two are of one sort, whatever is called and however a box is made.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Check(a), Self::Check(b)) => a == b,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

impl Check {
    pub const ALL: [Self; 8] = [
        Self::Type,
        Self::Number,
        Self::Bounds,
        Self::Overflow,
        Self::Range,
        Self::Arity,
        Self::Callee,
        Self::Defined,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Number => "number",
            Self::Bounds => "bounds",
            Self::Overflow => "overflow",
            Self::Range => "range",
            Self::Arity => "arity",
            Self::Callee => "callee",
            Self::Defined => "definition",
        }
    }
}

impl Inst {
    pub fn cost(&self) -> Option<Cost> {
        match self.op {
            Op::SelfTag => Some(Cost::Box { allocates: false }),
            Op::Make(Shape::Flonum | Shape::Word) | Op::Primitive(Primitive::WordToBignum) => {
                Some(Cost::Box { allocates: true })
            }
            Op::Collect(_) => None,
            Op::Make(_) => Some(Cost::Allocation),
            Op::Foreign(_) | Op::CallOut(_) => Some(Cost::ForeignCall),
            op if op.enters_collector() => Some(Cost::Allocation),
            Op::Call(callee) => Some(Cost::Call { callee, is_tail: false }),
            _ => None,
        }
    }
}

impl Block {
    /// Whether it ends in a call that never returns.
    pub fn raises(&self) -> bool {
        matches!(self.terminator, Terminator::Unreachable) && self.calls().next().is_some()
    }
}

impl Function {
    /// Whether an error is certain to follow, within a few branches.
    pub fn is_doomed(&self, block: BlockId) -> bool {
        self.leads_only_to(block, FAILURE_DEPTH, &Block::raises)
    }

    fn leads_only_to(&self, block: BlockId, depth: usize, is_end: &dyn Fn(&Block) -> bool) -> bool {
        match self.blocks[block].terminator.successors() {
            [] => is_end(&self.blocks[block]),
            next => depth > 0 && next.iter().all(|&it| self.leads_only_to(it, depth - 1, is_end)),
        }
    }

    /// Everything that one run of a block pays for, in order.
    pub fn costs(
        &self,
        block: BlockId,
        sources: &SourceMap,
    ) -> impl Iterator<Item = (Cost, Origin)> {
        let insts = self.blocks[block].insts.iter();
        let costs = insts.filter_map(|inst| Some((inst.cost()?, inst.origin)));
        costs.chain(self.terminator_cost(block, sources))
    }

    pub fn terminator_cost(&self, block: BlockId, sources: &SourceMap) -> Option<(Cost, Origin)> {
        match self.blocks[block].terminator {
            Terminator::TailCall { callee, origin, .. } => {
                Some((Cost::Call { callee, is_tail: true }, origin))
            }
            Terminator::Branch { check: Some(check), origin, .. } => {
                Some((Cost::Check(check), origin))
            }
            Terminator::Branch { test, targets, origin, .. } => {
                let check = library_check(test)?;
                let is_failure = |block: &Block| is_library_failure(block, sources);
                let [yes, no] =
                    targets.map(|it| self.leads_only_to(it, FAILURE_DEPTH, &is_failure));
                (yes != no).then_some((Cost::Check(check), origin))
            }
            _ => None,
        }
    }
}

/// The library writes its own checks in Scheme, as a test with an error on one side.
fn is_library_failure(block: &Block, sources: &SourceMap) -> bool {
    let is_written_in_library =
        |inst: &Inst| sources.files[sources.origins[inst.origin].span.file].is_builtin;
    let last_call = block.insts.iter().rfind(|inst| inst.op.callee().is_some());
    block.raises() && last_call.is_some_and(is_written_in_library)
}

fn library_check(test: Test) -> Option<Check> {
    match test {
        Test::Is { .. } | Test::IsRecord { .. } => Some(Check::Type),
        Test::Primitive(Primitive::FxIsIndex) => Some(Check::Bounds),
        Test::Primitive(_) => Some(Check::Range),
        _ => None,
    }
}
