//! Names values by registers in three banks, reusing a register once its value is dead.
//!
//! These are not the machine's registers, which LLVM chooses. Reuse keeps the effect of an added
//! instruction local, and makes a bank's size the most values that it holds at once. In SSA form
//! one sweep in dominance order finds such an assignment; it costs the size of the live sets.

use cranelift_entity::SecondaryMap;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::{self, Display, Formatter};
use vivace_middle::mir::{Block, Cfg, Function, Rep, Terminator, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bank {
    /// Fixnums and other words that the collector need not see.
    Scalar,
    Float,
    Tagged,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register {
    bank: Bank,
    number: usize,
}

impl Display for Register {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let letter = match self.bank {
            Bank::Scalar => 'R',
            Bank::Float => 'F',
            Bank::Tagged => 'V',
        };
        write!(out, "{letter}{}", self.number)
    }
}

/// Literals, and results that nothing uses, have none.
pub type Registers = SecondaryMap<Value, Option<Register>>;

pub fn bank_size(registers: &Registers, bank: Bank) -> usize {
    let members = registers.values().flatten().filter(|register| register.bank == bank);
    members.map(|register| register.number + 1).max().unwrap_or(0)
}

/// Gives a copy of the function without its annotations, and the registers of that copy.
pub fn assign(function: &Function) -> (Function, Registers) {
    let cfg = Cfg::new(function);
    let function = without_annotations(function, &cfg);
    let live_in = cfg.live_in(&function, |_| true);
    let mut assigner = Assigner {
        function: &function,
        registers: Registers::new(),
        taken: BTreeSet::new(),
        partners: partners(&function),
    };
    for &id in &cfg.order {
        let block = &function.blocks[id];
        let live_out = block.terminator.successors().iter().flat_map(|&next| &live_in[next]);
        assigner.taken =
            live_in[id].iter().filter_map(|&value| assigner.registers[value]).collect();
        assigner.assign_block(block, live_out.copied().collect());
    }
    let registers = assigner.registers;
    (function, registers)
}

fn without_annotations(function: &Function, cfg: &Cfg) -> Function {
    let mut copy = function.clone();
    let mut originals = SecondaryMap::<Value, Option<Value>>::new();
    for &id in &cfg.order {
        let block = &mut copy.blocks[id];
        for inst in block.insts.extract_if(.., |inst| inst.is_annotation()) {
            originals[inst.result] = originals[inst.operands[0]].or(Some(inst.operands[0]));
        }
        block.uses_mut().for_each(|value| *value = originals[*value].unwrap_or(*value));
    }
    copy
}

/// The values at the other end of the jumps that each takes part in, the hottest first.
/// Sharing a register saves a move.
fn partners(function: &Function) -> HashMap<Value, Vec<Value>> {
    let mut partners = HashMap::<_, Vec<_>>::new();
    let mut blocks: Vec<_> = function.blocks.values().collect();
    blocks.sort_by_key(|block| block.heat);
    for block in blocks {
        if let Terminator::Jump(target, arguments) = &block.terminator {
            for (&param, &argument) in function.blocks[*target].params.iter().zip(arguments) {
                partners.entry(param).or_default().push(argument);
                partners.entry(argument).or_default().push(param);
            }
        }
    }
    partners
}

struct Assigner<'f> {
    function: &'f Function,
    registers: Registers,
    taken: BTreeSet<Register>,
    partners: HashMap<Value, Vec<Value>>,
}

impl Assigner<'_> {
    fn assign_block(&mut self, block: &Block, mut live: HashSet<Value>) {
        live.extend(block.terminator.operands());
        let mut lifetimes = Vec::new();
        for inst in block.insts.iter().rev() {
            let is_used = live.contains(&inst.result);
            let last_uses: Vec<_> =
                inst.operands.iter().filter(|&&value| live.insert(value)).collect();
            lifetimes.push((last_uses, is_used.then_some(inst.result)));
        }
        // Those that can stay where they are choose first.
        let mut params = block.params.clone();
        params.sort_by_key(|&param| self.preferred(param).next().is_none());
        params.into_iter().for_each(|param| self.define(param));
        block
            .params
            .iter()
            .filter(|param| !live.contains(param))
            .for_each(|&param| self.free(param));
        for (last_uses, result) in lifetimes.into_iter().rev() {
            last_uses.into_iter().for_each(|&value| self.free(value));
            result.into_iter().for_each(|result| self.define(result));
        }
    }

    fn define(&mut self, value: Value) {
        let bank = self.bank(value);
        let others = (0..).map(|number| Register { bank, number });
        let register = self.preferred(value).chain(others).find(|it| !self.taken.contains(it));
        self.taken.extend(register);
        self.registers[value] = register;
    }

    fn preferred(&self, value: Value) -> impl Iterator<Item = Register> {
        let partners = self.partners.get(&value).into_iter().flatten();
        let registers = partners.filter_map(|&partner| self.registers[partner]);
        registers.filter(move |register| register.bank == self.bank(value))
    }

    fn bank(&self, value: Value) -> Bank {
        match self.function.values[value].rep {
            Rep::Tagged => Bank::Tagged,
            Rep::Double => Bank::Float,
            _ => Bank::Scalar,
        }
    }

    fn free(&mut self, value: Value) {
        if let Some(register) = self.registers[value] {
            self.taken.remove(&register);
        }
    }
}
