//! The V labels: the kinds of place in which each of the user's variables is kept.

use super::dwarf::Location;
use std::collections::BTreeSet;
use vivace_frontend::hir::VariableId;
use vivace_middle::Target;
use vivace_middle::mir::{Op, Program};
use vivace_middle::remark::{Label, Note, Outcome, Remark};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    ScratchRegister,
    PreservedRegister,
    FloatRegister,
    FloatSlot,
    Slot,
    RootSlot,
}

/// A variable has a home for each kind of place that it passes through.
pub type Home = (VariableId, Place);

pub fn home(Location { variable, is_float, register }: Location, target: &Target) -> Home {
    let registers = &target.registers;
    let place = match register {
        Some(number) if number >= registers.first_float => Place::FloatRegister,
        Some(number) if registers.preserved.contains(&number) => Place::PreservedRegister,
        Some(_) => Place::ScratchRegister,
        None if is_float => Place::FloatSlot,
        None => Place::Slot,
    };
    (variable, place)
}

/// To LLVM the root stack is only memory, so these come from the MIR.
pub fn on_root_stack(program: &Program) -> BTreeSet<Home> {
    let mut homes = BTreeSet::new();
    for function in program.reachable().into_iter().map(|id| &program.functions[id]) {
        let insts = function.blocks.values().flat_map(|block| &block.insts);
        let stores = insts.filter(|inst| matches!(inst.op, Op::RootStore(_)));
        let variables = stores.filter_map(|store| function.variable_of(store.operands[0]));
        homes.extend(variables.map(|variable| (variable, Place::RootSlot)));
    }
    homes
}

pub fn remark((variable, place): Home, program: &Program) -> Remark {
    let (label, words) = match place {
        Place::ScratchRegister => (Label::Vreg1, "a scratch register"),
        Place::PreservedRegister => (Label::Vreg2, "a register that calls preserve"),
        Place::FloatRegister => (Label::Vflt1, "a floating-point register"),
        Place::FloatSlot => (Label::Vflt2, "a stack slot, as a bare double"),
        Place::Slot => (Label::Vmem1, "a stack slot"),
        Place::RootSlot => (Label::Vmem1, "a slot of the root stack, while the collector may run"),
    };
    let variable = &program.tables.variables[variable];
    let pass = if place == Place::RootSlot { "roots" } else { "llvm.regalloc" };
    let note = Note::new(format!("`{}` is kept in {words}", variable.name));
    Remark { label, outcome: Outcome::Info, origin: variable.origin, pass: pass.into(), note }
}
