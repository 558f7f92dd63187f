//! Where each tagged value is at one point of a function: in a register, in a slot, or in both.

use crate::mir::{BlockId, Function, Inst, Literal, Op, Rep, Value};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::Kinds;
use vivace_frontend::source::Origin;

#[derive(Clone, Default)]
pub struct Frame {
    /// The SSA value that holds each value now. A collection changes its name.
    registers: FxHashMap<Value, Value>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    /// Not safe for the collector to see.
    Stale,
    Cleared,
    Holds(Value),
}

pub struct Emitter<'f> {
    pub function: &'f mut Function,
    pub block: BlockId,
    pub origin: Origin,
}

impl Emitter<'_> {
    fn push(&mut self, result: Value, op: Op, operands: &[Value]) {
        self.function.blocks[self.block].insts.push(Inst::new(result, op, operands, self.origin));
    }

    fn store(&mut self, slot: usize, value: Value) {
        let done = self.function.add_value_as(Kinds::UNSPECIFIED, Rep::Scalar);
        self.push(done, Op::RootStore(slot as u32), &[value]);
    }
}

impl Frame {
    /// `live` is sorted, as it is wherever it appears here.
    pub fn restricted_to(&self, live: &[Value]) -> Self {
        let in_register = |value: &Value| Some((*value, *self.registers.get(value)?));
        let registers = live.iter().filter_map(in_register).collect();
        let mut restricted = Self { registers, slots: self.slots.clone() };
        restricted.release_dead(live);
        restricted
    }

    pub fn is_in_register(&self, value: Value) -> bool {
        self.registers.contains_key(&value)
    }

    pub fn set_register(&mut self, value: Value, name: Value) {
        self.registers.insert(value, name);
    }

    pub fn forget_registers(&mut self) {
        self.registers.clear();
    }

    /// Spares the other predecessors of a merge from having to clear the same slots.
    pub fn forget_cleared(&mut self) {
        self.slots
            .iter_mut()
            .filter(|slot| **slot == Slot::Cleared)
            .for_each(|slot| *slot = Slot::Stale);
    }

    /// The name to use for a value here, loaded from its slot if need be.
    pub fn load(&mut self, value: Value, emitter: &mut Emitter) -> Value {
        if emitter.function.values[value].rep != Rep::Tagged {
            return value;
        }
        *self.registers.entry(value).or_insert_with(|| {
            let slot = self.slots.iter().position(|&slot| slot == Slot::Holds(value));
            let slot = slot.expect("a live value is in a register or a slot");
            let name = emitter.function.add_value_like(value);
            emitter.push(name, Op::RootLoad(slot as u32), &[]);
            name
        })
    }

    /// Prepares for a collection that `live` outlive, and returns the number of slots in use.
    pub fn save(&mut self, live: &[Value], emitter: &mut Emitter) -> u32 {
        self.release_dead(live);
        for (slot, value) in self.assign_slots(live) {
            emitter.store(slot, self.registers[&value]);
        }
        let top = self.slots.iter().rposition(|slot| matches!(slot, Slot::Holds(_)));
        self.slots.truncate(top.map_or(0, |top| top + 1));
        for (index, slot) in
            self.slots.iter_mut().enumerate().filter(|(_, slot)| **slot == Slot::Stale)
        {
            let zero = emitter.function.add_literal(Literal::Fixnum(0));
            emitter.store(index, zero);
            *slot = Slot::Cleared;
        }
        self.forget_registers();
        self.slots.len() as u32
    }

    /// Gives a slot to each value that has none, and returns those.
    pub fn assign_slots(&mut self, live: &[Value]) -> Vec<(usize, Value)> {
        let mut held: Vec<_> = self.held().map(|(_, value)| value).collect();
        held.sort_unstable();
        let mut assigned = Vec::new();
        let mut free = 0;
        for &value in live.iter().filter(|value| held.binary_search(value).is_err()) {
            while matches!(self.slots.get(free), Some(Slot::Holds(_))) {
                free += 1;
            }
            self.slots.resize(self.slots.len().max(free + 1), Slot::Stale);
            self.slots[free] = Slot::Holds(value);
            assigned.push((free, value));
        }
        assigned
    }

    /// Puts in each slot what `other` has there. Every load precedes every store, since two values
    /// may be trading places.
    pub fn rearrange_as(&mut self, other: &Self, emitter: &mut Emitter) {
        let is_misplaced =
            |&(slot, value): &(usize, Value)| self.slots.get(slot) != Some(&Slot::Holds(value));
        let misplaced: Vec<_> = other.held().filter(is_misplaced).collect();
        let loaded: Vec<_> =
            misplaced.into_iter().map(|(slot, v)| (slot, self.load(v, emitter))).collect();
        loaded.into_iter().for_each(|(slot, name)| emitter.store(slot, name));
    }

    fn held(&self) -> impl Iterator<Item = (usize, Value)> + '_ {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match *slot {
            Slot::Holds(value) => Some((index, value)),
            _ => None,
        })
    }

    pub fn release_dead(&mut self, live: &[Value]) {
        for slot in &mut self.slots {
            if matches!(slot, Slot::Holds(value) if live.binary_search(value).is_err()) {
                *slot = Slot::Stale;
            }
        }
    }
}
