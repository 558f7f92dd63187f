//! How functions take their arguments, so that every tail call that matters is a jump.
//!
//! The first parameter is the top of the root stack. Words and doubles follow, as many as the target
//! has registers for; the others pass through a global buffer, which the callee reads first of all.
//! LLVM guarantees a jump only between equal prototypes, so every entry, and every function in a
//! cycle of tail calls, is padded to one prototype. The padding is never set and costs nothing.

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

pub struct Convention {
    target: &'static Target,
    prototypes: SecondaryMap<FunctionId, Prototype>,
    entry: Prototype,
    /// In slots of eight bytes.
    pub buffer_length: usize,
}

impl Convention {
    pub fn new(program: &Program) -> Self {
        let target = program.target;
        let (cycles, _) = CallGraph::of_tail_calls(program).cycles();
        let entry = Prototype { words: target.spread_arguments() + 3, ..Prototype::default() };
        let mut convention =
            Self { target, prototypes: SecondaryMap::new(), entry, buffer_length: 0 };
        let mut padded = Vec::new();
        for id in program.reachable() {
            let function = &program.functions[id];
            let insts = function.blocks.values().flat_map(|block| &block.insts);
            let results =
                insts.filter(|inst| inst.op == Op::SetResults).map(|inst| inst.operands.len());
            convention.buffer_length = results.fold(convention.buffer_length, usize::max);
            let prototype = convention.unpadded(function);
            convention.prototypes[id] = prototype;
            if function.role == Role::Entry || cycles[id.as_u32() as usize].is_some() {
                convention.entry.words = convention.entry.words.max(prototype.words);
                convention.entry.doubles = convention.entry.doubles.max(prototype.doubles);
                padded.push(id);
            }
        }
        for id in padded {
            let returns_double = convention.prototypes[id].returns_double;
            convention.prototypes[id] = Prototype { returns_double, ..convention.entry };
        }
        convention
    }

    fn unpadded(&mut self, function: &Function) -> Prototype {
        let returns_double = function.result_rep == Rep::Double;
        let mut prototype = Prototype { returns_double, ..Prototype::default() };
        for location in self.locations(function) {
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
        let mut words = (0..self.target.word_arguments - 1).map(Location::Word);
        let mut doubles = (0..self.target.float_arguments).map(Location::Double);
        let mut slots = (0..).map(Location::Buffer);
        let locate = |&param| {
            let is_double = function.values[param].rep == Rep::Double;
            if is_double { doubles.next() } else { words.next() }.or_else(|| slots.next())
        };
        function.params().iter().filter_map(locate).collect()
    }

    pub fn prototype(&self, callee: Callee) -> Prototype {
        callee.function().map_or(self.entry, |function| self.prototypes[function])
    }

    /// LLVM's number for the calling convention.
    pub fn llvm_id(&self) -> u32 {
        const PRESERVE_NONE: u32 = 21;
        match self.target.tail_calls {
            TailCalls::PaddedJump => PRESERVE_NONE,
        }
    }
}
