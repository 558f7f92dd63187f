//! Finds the blocks of a stretch, and the points at which it must give up.

use crate::mir::{
    Access, BlockId, Callee, ENTRY, Function, FunctionId, Heat, Inst, Op, Operands, Terminator,
    Test, Value,
};
use cranelift_entity::EntitySet;
use vivace_frontend::hir::{ForeignAction, Primitive, Tables};
use vivace_frontend::source::{Origin, SourceMap};

pub const COMMIT: Op = Op::Primitive(Primitive::Commit);

/// The C library's functions whose result depends on their arguments alone.
const PURE_FUNCTIONS: &[&str] = &[
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "copysign", "cos", "cosh",
    "erf", "erfc", "exp", "exp2", "expm1", "fma", "fmax", "fmin", "fmod", "hypot", "log", "log10",
    "log1p", "log2", "pow", "sin", "sinh", "tan", "tanh",
];

/// Why a stretch would nearly always give up.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub origin: Origin,
    pub reason: &'static str,
}

pub struct Stretch {
    pub test: BlockId,
    pub blocks: Vec<BlockId>,
    /// Where it meets a direct call that is not cold: the block, the index and the callee.
    pub calls: Vec<(BlockId, usize, FunctionId)>,
    pub obstacle: Option<Obstacle>,
    /// The blocks in which it gives up.
    exits: Vec<BlockId>,
}

impl Stretch {
    pub fn after(test: BlockId, function: &Function, tables: &Tables, sources: &SourceMap) -> Self {
        let start = function.blocks[test].terminator.successors()[0];
        let outside = reachable_without(start, function);
        let mut stretch =
            Self { test, blocks: Vec::new(), calls: Vec::new(), obstacle: None, exits: Vec::new() };
        let (mut seen, mut made, mut pending) = (EntitySet::new(), EntitySet::new(), vec![start]);
        let (mut can_commit, mut first_exit) = (false, None);
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            stretch.blocks.push(id);
            let block = &function.blocks[id];
            let stop =
                block.insts.iter().position(|inst| !is_unobservable(inst, &mut made, tables));
            let goes_on = |next: &BlockId| !outside.contains(*next);
            let obstacle = match (stop.map(|index| &block.insts[index]), &block.terminator) {
                (Some(inst), _) if inst.op == COMMIT => {
                    can_commit = true;
                    continue;
                }
                (Some(inst), _) => {
                    if let (Some(Callee::Direct(callee)), Some(index)) = (inst.op.callee(), stop)
                        && block.heat != Heat::Cold
                    {
                        stretch.calls.push((id, index, callee));
                    }
                    let is_store = inst.op.callee().is_none();
                    let reason = if is_store {
                        "this has an effect"
                    } else {
                        "this call may have an effect"
                    };
                    let obstacle = Obstacle { origin: inst.origin, reason };
                    // The library's are mostly on paths for rare kinds of number.
                    let is_users =
                        !sources.files[sources.origins[inst.origin].span.file].is_builtin;
                    if is_store && is_users && block.heat == Heat::Hot {
                        stretch.obstacle.get_or_insert(obstacle);
                    }
                    Some(obstacle)
                }
                (
                    None,
                    Terminator::Branch { test: Test::Primitive(Primitive::IsSpeculating), .. },
                )
                | (None, Terminator::Return(_) | Terminator::TailCall { .. }) => None,
                (None, terminator) if terminator.successors().iter().all(goes_on) => {
                    pending.extend(terminator.successors());
                    continue;
                }
                (None, _) => None,
            };
            first_exit = first_exit.or(obstacle.filter(|_| block.heat == Heat::Hot));
            stretch.exits.push(id);
        }
        if !can_commit {
            let origin = function.blocks[test].terminator.origin().expect("a branch has one");
            let never_returns = Obstacle { origin, reason: "a procedure never returns" };
            stretch.obstacle = stretch.obstacle.or(first_exit).or(Some(never_returns));
        }
        stretch
    }

    /// Only an error reads the site, and the code that runs after giving up will set it again.
    pub fn cut_to(&self, give_up: BlockId, function: &mut Function) {
        for &id in &self.blocks {
            let mut is_committed = false;
            function.blocks[id].insts.retain(|inst| {
                is_committed |= inst.op == COMMIT;
                is_committed || inst.op != Op::SiteSet
            });
        }
        for &id in &self.exits {
            let block = &mut function.blocks[id];
            block.insts.clear();
            block.terminator = Terminator::Jump(give_up, Operands::new());
            block.heat = Heat::Cold;
        }
    }
}

/// `made` collects the stretch's own objects, which nothing else can see.
fn is_unobservable(inst: &Inst, made: &mut EntitySet<Value>, tables: &Tables) -> bool {
    match (inst.op, inst.op.access()) {
        (Op::Make(_), _) => {
            made.insert(inst.result);
            true
        }
        (Op::Store(..), _) => made.contains(inst.operands[0]),
        (Op::Foreign(function), _) => {
            // The program's own C code may have one of these names.
            let function = &tables.foreign[function];
            function.action == ForeignAction::CallRuntime
                && PURE_FUNCTIONS.contains(&&*function.name)
        }
        (_, Access::Pure | Access::Reads(_) | Access::Unique) => true,
        (_, Access::Writes(_) | Access::Calls(_) | Access::Unknown) => false,
    }
}

fn reachable_without(avoided: BlockId, function: &Function) -> EntitySet<BlockId> {
    let (mut reachable, mut pending) = (EntitySet::new(), vec![ENTRY]);
    while let Some(block) = pending.pop() {
        if block != avoided && reachable.insert(block) {
            pending.extend(function.blocks[block].terminator.successors());
        }
    }
    reachable
}
