//! The middle IR: first-order functions in typed SSA form, with block parameters.
//!
//! Every check is an explicit branch, so an instruction trusts its operands. Only a jump passes
//! arguments, and the target of a branch has no other predecessor, so there are no critical edges.
//! A literal is a value that no instruction defines. `verify` lists the rules.

mod builder;
mod calls;
mod cfg;
mod cost;
mod executed;
mod instruction;
mod literal;
mod memory;
pub mod print;
mod records;
mod tally;
mod verify;

pub use builder::Builder;
pub use calls::{CallGraph, CalleeMap, CalleeMarks};
pub use cfg::{Cfg, LiveIn};
pub use cost::{Check, Cost};
pub use instruction::{Callee, Inst, Op, Operands, Shape, Terminator, Test};
pub use literal::Literal;
pub use memory::{Access, Footprints, Location, Locations};
pub use records::{RecordLayout, Records, Storage};
pub use tally::Tally;
pub use verify::verify;

use crate::target::Target;
use cranelift_entity::{PrimaryMap, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use vivace_frontend::hir::{ConstantId, Kinds, Tables, VariableId};
use vivace_frontend::source::{Origin, Span};

pub struct Program {
    pub target: &'static Target,
    /// Only those that [`Program::reachable`] lists are kept up to date.
    pub functions: PrimaryMap<FunctionId, Function>,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// The entries that an indirect call can reach.
    pub callee_sets: PrimaryMap<CalleeSetId, Vec<FunctionId>>,
    /// The places that errors can name. Site `n + 1` is at index `n`; site 0 is unknown.
    pub sites: IndexSet<Span>,
    pub tables: Tables,
    pub records: Records,
    /// The symbols that switches index by, in the order in which they start the static data.
    pub ordered_symbols: IndexSet<ConstantId>,
    /// What `vv_scheme_start`, `vv_scheme_restart` and `vv_scheme_callback` call.
    pub start: FunctionId,
    pub restart: FunctionId,
    pub callback: FunctionId,
    /// The hook, until the `continuations` pass has called it wherever it is needed.
    pub save_frame: Option<FunctionId>,
    /// The hooks behind `call/cc`, as `lower` made them.
    pub capture: FunctionId,
    pub continuation_to: FunctionId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "b");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "g");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CalleeSetId(u32);
entity_impl!(CalleeSetId, "set");

pub struct Global {
    pub name: Arc<str>,
    pub initial: Literal,
}

/// The entry block, whose parameters are the function's. Nothing jumps to it.
pub const ENTRY: BlockId = BlockId(0);

#[derive(Clone)]
pub struct Function {
    pub name: Arc<str>,
    pub origin: Origin,
    pub role: Role,
    /// Empty for an entry that nothing calls.
    pub blocks: PrimaryMap<BlockId, Block>,
    pub values: PrimaryMap<Value, ValueData>,
    pub result: Kinds,
    pub result_rep: Rep,
    /// Whether it is passed the top of the root stack. A function that returns without ever
    /// collecting needs none, and code that never returns starts again from the base.
    pub takes_roots: bool,
    /// Whether it is the general case of arithmetic, whose stores nothing else can see.
    pub is_arithmetic: bool,
    pub tally: Tally,
    /// From `layout` on: how often, in proportion, the branch that ends a block goes each way.
    pub branch_weights: FxHashMap<BlockId, [u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    NeverInline,
    /// The general case of an arithmetic operation. It is never inlined either.
    Arithmetic,
    /// Fills in the chunks of a map that it claims.
    Kernel,
    /// A kernel that several threads may run at once.
    Parallel,
    /// The top level, or a piece of it. It runs once, unless a continuation returns to it.
    TopLevel,
    /// Runs at most once, as the program ends.
    Final,
    /// What a closure points to. It takes the closure, the number of arguments, the target's
    /// `spread_arguments` of them and a list of the others, and returns a tagged word.
    Entry,
}

#[derive(Clone)]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
    pub heat: Heat,
    /// Whether it is the header of a loop that counts to a bound and makes no checks.
    pub is_counted_loop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    Hot,
    /// Not worth a specialized copy of what follows.
    Rare,
    /// Also laid out of line.
    Cold,
}

#[derive(Clone, Copy)]
pub struct ValueData {
    pub kinds: Kinds,
    pub rep: Rep,
    pub literal: Option<Literal>,
    /// The first of the user's variables to hold it. Only listings and remarks read this.
    pub variable: Option<VariableId>,
}

/// How a value is held. Everything is `Tagged` until the `represent` pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rep {
    Tagged,
    /// A word that is never a pointer, and so never a root. A fixnum's tag is zero, which makes it
    /// a machine integer scaled by a constant: it is added, compared and used as an index as it is.
    Scalar,
    Double,
    /// Sixty-four bits with no tag, which the collector must never see.
    Word,
}

impl Rep {
    pub fn of(kinds: Kinds) -> Self {
        if kinds == Kinds::FLONUM {
            Self::Double
        } else if kinds == Kinds::WORD {
            Self::Word
        } else if Kinds::IMMEDIATE.contains(kinds) {
            Self::Scalar
        } else {
            Self::Tagged
        }
    }

    /// Itself if it needs a box to become a tagged value.
    pub fn bare(self) -> Option<Self> {
        matches!(self, Self::Double | Self::Word).then_some(self)
    }
}

impl Function {
    pub fn new(name: &str, origin: Origin, role: Role, result: Kinds) -> Self {
        Self {
            name: name.into(),
            origin,
            role,
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
            result,
            result_rep: Rep::Tagged,
            takes_roots: true,
            is_arithmetic: false,
            tally: Tally::default(),
            branch_weights: FxHashMap::default(),
        }
    }

    /// A function with the same header and no code.
    pub fn empty_copy(&self) -> Self {
        Self {
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
            name: self.name.clone(),
            branch_weights: FxHashMap::default(),
            ..*self
        }
    }

    pub fn is_defined(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[ENTRY].params
    }

    /// Counts instructions and terminators.
    pub fn size(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len() + 1).sum()
    }

    /// Like [`Self::size`], for the hot blocks alone.
    pub fn hot_size(&self) -> usize {
        let hot = self.blocks.values().filter(|block| block.heat == Heat::Hot);
        hot.map(|block| block.insts.len() + 1).sum()
    }

    pub fn has_op(&self, op: Op) -> bool {
        self.blocks.values().any(|block| block.insts.iter().any(|inst| inst.op == op))
    }

    pub fn add_value(&mut self, kinds: Kinds) -> Value {
        self.add_value_as(kinds, Rep::Tagged)
    }

    pub fn add_value_as(&mut self, kinds: Kinds, rep: Rep) -> Value {
        self.values.push(ValueData { kinds, rep, literal: None, variable: None })
    }

    /// A new value of the same type.
    pub fn add_value_like(&mut self, value: Value) -> Value {
        self.values.push(ValueData { literal: None, ..self.values[value] })
    }

    pub fn add_literal(&mut self, literal: Literal) -> Value {
        let (kinds, literal) = (literal.kinds(), Some(literal));
        self.values.push(ValueData { kinds, rep: Rep::Scalar, literal, variable: None })
    }

    /// A literal has none, since all its uses share it.
    pub fn variable_of(&self, value: Value) -> Option<VariableId> {
        self.values[value].variable.filter(|_| !self.is_literal(value))
    }

    /// Gives a value to a variable, unless it has one.
    pub fn name_value(&mut self, value: Value, variable: Option<VariableId>) {
        let data = &mut self.values[value];
        data.variable = data.variable.or(variable);
    }

    pub fn is_literal(&self, value: Value) -> bool {
        self.values[value].literal.is_some()
    }

    /// A block that ends in `Unreachable` until it is given another terminator.
    pub fn add_block(&mut self, heat: Heat) -> BlockId {
        self.blocks.push(Block::new(heat))
    }

    /// Moves the instructions from `at` on, and the terminator, to a new block.
    pub fn split_block(&mut self, block: BlockId, at: usize) -> BlockId {
        let tail = self.add_block(self.blocks[block].heat);
        self.blocks[tail].insts = self.blocks[block].insts.split_off(at);
        self.blocks[tail].terminator =
            std::mem::replace(&mut self.blocks[block].terminator, Terminator::Unreachable);
        tail
    }

    /// Those of its instructions and terminators.
    pub fn origins(&self) -> impl Iterator<Item = Origin> + '_ {
        self.blocks.values().flat_map(|block| {
            block.insts.iter().map(|inst| inst.origin).chain(block.terminator.origin())
        })
    }

    /// Every call, and whether it is a tail call.
    pub fn calls(&self) -> impl Iterator<Item = (Callee, bool)> + '_ {
        self.blocks.values().flat_map(Block::calls)
    }

    /// The functions that it calls by name or makes closures of.
    pub fn references(&self) -> impl Iterator<Item = FunctionId> + '_ {
        let called = self.calls().filter_map(|(callee, _)| callee.function());
        called.chain(self.values.values().filter_map(|value| value.literal?.entry()))
    }
}

impl Block {
    pub fn new(heat: Heat) -> Self {
        let terminator = Terminator::Unreachable;
        Self { params: Vec::new(), insts: Vec::new(), terminator, heat, is_counted_loop: false }
    }

    pub fn calls(&self) -> impl Iterator<Item = (Callee, bool)> + '_ {
        let inner = self.insts.iter().filter_map(|inst| Some((inst.op.callee()?, false)));
        let tail = match self.terminator {
            Terminator::TailCall { callee, .. } => Some((callee, true)),
            _ => None,
        };
        inner.chain(tail)
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        let inner = self.insts.iter().flat_map(|inst| &inst.operands);
        inner.chain(self.terminator.operands()).copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let inner = self.insts.iter_mut().flat_map(|inst| &mut inst.operands);
        inner.chain(self.terminator.operands_mut())
    }

    /// Visits every definition and every use.
    pub fn for_each_value(&mut self, mut visit: impl FnMut(&mut Value)) {
        self.params.iter_mut().for_each(&mut visit);
        self.insts.iter_mut().for_each(|inst| visit(&mut inst.result));
        self.uses_mut().for_each(visit);
    }

    pub fn definitions(&self) -> impl Iterator<Item = Value> + '_ {
        self.params.iter().copied().chain(self.insts.iter().map(|inst| inst.result))
    }
}

impl Program {
    pub fn roots(&self) -> impl Iterator<Item = FunctionId> + use<> {
        [self.start, self.restart, self.callback].into_iter().chain(self.save_frame)
    }

    /// The functions that can run, each soon after one that refers to it.
    pub fn reachable(&self) -> Vec<FunctionId> {
        self.reachable_through(|_| true)
    }

    /// The functions that can run without passing through one that `can_enter` refuses.
    pub fn reachable_through(&self, can_enter: impl Fn(&Function) -> bool) -> Vec<FunctionId> {
        let mut found = IndexSet::new();
        let mut pending: Vec<_> = self.roots().collect();
        while let Some(id) = pending.pop() {
            let function = &self.functions[id];
            if function.is_defined() && can_enter(function) && found.insert(id) {
                pending.extend(function.references());
            }
        }
        found.into_iter().collect()
    }
}
