//! How functions take their arguments, so that every tail call that matters is a jump.
//!
//! The first parameter is the top of the root stack. Words and doubles follow, as many as the target
//! has registers for; the others pass through a global buffer, which the callee reads first of all.
//! LLVM guarantees a jump only between equal prototypes, so every entry, and every function in a
//! cycle of tail calls, is padded to one prototype. The padding is never set and costs nothing.
//! Where a target cannot make even that jump, the call is deferred to a trampoline.

use cranelift_entity::SecondaryMap;
use vivace_middle::TailCalls;
use vivace_middle::Target;
use vivace_middle::mir::{CallGraph, Callee, Function, FunctionId, Op, Program, Rep, Role};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Prototype {
    /// Apart from the root stack.
    pub words: usize,
    pub doubles: usize,
    pub returns_double: bool,
}

#[derive(Clone, Copy)]
pub enum Location {
    Word(usize),
    Double(usize),
    Buffer(usize),
}

/// How a tail call is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Jump,
    /// LLVM makes a jump, but gives no guarantee. The call is in no cycle, so none is needed.
    LikelyJump,
    /// Through the trampoline.
    Deferred,
    /// As an ordinary call, which does no harm outside a cycle.
    Call,
}

pub struct Convention {
    target: &'static Target,
    prototypes: SecondaryMap<FunctionId, Prototype>,
    /// The cycle of tail calls that each function is in.
    cycles: Vec<Option<usize>>,
    entry: Prototype,
    /// In slots of eight bytes.
    pub buffer_length: usize,
}

impl Convention {
    pub fn new(program: &Program) -> Self {
        let target = program.target;
        let (cycles, _) = CallGraph::of_tail_calls(program).cycles();
        let (prototypes, entry) = Default::default();
        let mut convention = Self { target, prototypes, cycles, entry, buffer_length: 0 };
        convention.entry = convention.unpadded(convention.entry_locations(), false);
        let mut padded = Vec::new();
        for id in program.reachable() {
            let function = &program.functions[id];
            let insts = function.blocks.values().flat_map(|block| &block.insts);
            let results = insts.map(|inst| match inst.op {
                Op::SetResults => inst.operands.len(),
                Op::SetDoubleResult(slot) | Op::DoubleResult(slot) => slot as usize + 1,
                _ => 0,
            });
            convention.buffer_length = results.fold(convention.buffer_length, usize::max);
            let prototype = convention
                .unpadded(convention.locations(function), function.result_rep == Rep::Double);
            convention.prototypes[id] = prototype;
            if function.role == Role::Entry || convention.cycle(id).is_some() {
                convention.entry.words = convention.entry.words.max(prototype.words);
                convention.entry.doubles = convention.entry.doubles.max(prototype.doubles);
                padded.push(id);
            }
        }
        for id in padded {
            let returns_double = convention.prototypes[id].returns_double;
            convention.prototypes[id] = convention.padded(returns_double);
        }
        convention
    }

    fn unpadded(&mut self, locations: Vec<Location>, returns_double: bool) -> Prototype {
        let mut prototype = Prototype { returns_double, ..Prototype::default() };
        for location in locations {
            match location {
                Location::Word(_) => prototype.words += 1,
                Location::Double(_) => prototype.doubles += 1,
                Location::Buffer(slot) => self.buffer_length = self.buffer_length.max(slot + 1),
            }
        }
        prototype
    }

    /// Where each parameter arrives.
    pub fn locations(&self, function: &Function) -> Vec<Location> {
        self.locate(function.params().iter().map(|&param| function.values[param].rep))
    }

    /// Those of the closure, the count, the spread arguments and the list.
    pub fn entry_locations(&self) -> Vec<Location> {
        self.locate(std::iter::repeat_n(Rep::Tagged, self.target.spread_arguments() + 3))
    }

    fn locate(&self, params: impl Iterator<Item = Rep>) -> Vec<Location> {
        let mut words = (0..self.target.word_arguments - 1).map(Location::Word);
        let mut doubles = (0..self.target.float_arguments).map(Location::Double);
        let mut slots = (0..).map(Location::Buffer);
        let locate = |rep| {
            if rep == Rep::Double { doubles.next() } else { words.next() }.or_else(|| slots.next())
        };
        params.filter_map(locate).collect()
    }

    pub fn prototype(&self, callee: Callee) -> Prototype {
        callee.function().map_or(self.entry, |function| self.prototypes[function])
    }

    /// The prototype of the entries and of the functions in cycles.
    pub fn padded(&self, returns_double: bool) -> Prototype {
        Prototype { returns_double, ..self.entry }
    }

    /// `is_near` tells whether a function is in the caller's module.
    pub fn transfer(
        &self,
        caller: FunctionId,
        callee: Callee,
        is_near: impl Fn(FunctionId) -> bool,
    ) -> Transfer {
        match self.target.tail_calls {
            TailCalls::Jump if self.prototype(callee) == self.prototypes[caller] => Transfer::Jump,
            TailCalls::Jump => Transfer::LikelyJump,
            _ if !callee.may_lead_back(caller, &self.cycles) => Transfer::Call,
            TailCalls::JumpWithinModule if callee.function().is_some_and(is_near) => Transfer::Jump,
            _ => Transfer::Deferred,
        }
    }

    /// Whether a call can come back with a deferred call still to be made.
    pub fn may_defer(&self, callee: Callee) -> bool {
        self.target.tail_calls != TailCalls::Jump
            && callee.function().is_none_or(|id| self.cycle(id).is_some())
    }

    fn cycle(&self, function: FunctionId) -> Option<usize> {
        self.cycles[function.as_u32() as usize]
    }
}
