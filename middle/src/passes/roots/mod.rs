//! Keeps the live pointers on the root stack across everything that can collect.
//!
//! This is a register allocator with one rule: no tagged value is in a register across a collection.
//! A value is stored before the first point of collection that it outlives, stays in its slot while
//! it lives, and is loaded again only when it is used. A slot whose value has died is reused or
//! cleared, so the collector sees exactly the live data, and nothing leaks through the stack. A
//! merge takes the arrangement of its hottest predecessor, and the others conform. The cost is the
//! total size of the live sets.

mod frame;

use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    Block, BlockId, CallGraph, Callee, CalleeMarks, Cfg, Function, FunctionId, Heat, LiveIn, Op,
    Program, Rep, Role, Terminator, Value,
};
use cranelift_entity::SecondaryMap;
use frame::{Emitter, Frame};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn run(program: &mut Program, _: &mut Context) {
    let collects = find_collecting(program);
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        function.takes_roots = function.role == Role::Entry || collects.has_function(id);
        let owns_slots = collects.has_function(id) || function.result.is_empty();
        Allocator::new(function, &collects, owns_slots).run();
    }
}

/// What can collect and then return. Code that never returns is free to overwrite its callers'
/// roots, so a function that only allocates in order to fail needs none saved.
fn find_collecting(program: &Program) -> CalleeMarks {
    let mut returning = SecondaryMap::<FunctionId, Vec<&Block>>::new();
    for id in program.reachable() {
        let function = &program.functions[id];
        let cfg = Cfg::new(function);
        let exits = cfg.order.iter().copied().filter(|&block| {
            matches!(
                function.blocks[block].terminator,
                Terminator::Return(_) | Terminator::TailCall { .. }
            )
        });
        let blocks = cfg.blocks_reaching(exits, |_| false);
        returning[id] = blocks.into_iter().map(|block| &function.blocks[block]).collect();
    }
    let collects_itself = |block: &&Block| block.insts.iter().any(|inst| always_collects(inst.op));
    let seeds = returning.iter().filter(|(_, blocks)| blocks.iter().any(collects_itself));
    let callees_of =
        |id| returning[id].iter().flat_map(|block| block.calls()).map(|call| call.0).collect();
    CallGraph::new(program, callees_of).callers_of(seeds.map(|(id, _)| id))
}

fn always_collects(op: Op) -> bool {
    op.enters_collector() || op == Op::Call(Callee::Delimited)
}

struct Allocator<'f> {
    function: &'f mut Function,
    collects: &'f CalleeMarks,
    /// If not, the slots hold the callers' roots, until the function is sure not to return.
    owns_slots: bool,
    cfg: Cfg,
    live_in: LiveIn,
    /// The arrangement that each merge expects, and the values that it receives in registers.
    expected: SecondaryMap<BlockId, Option<(Frame, Vec<Value>)>>,
    /// The arrangement at the end of each block, until its successors have taken it over.
    left: SecondaryMap<BlockId, Frame>,
}

impl<'f> Allocator<'f> {
    fn new(function: &'f mut Function, collects: &'f CalleeMarks, owns_slots: bool) -> Self {
        let cfg = Cfg::new(function);
        let live_in = cfg.live_in(function, |value| function.values[value].rep == Rep::Tagged);
        Self {
            function,
            collects,
            owns_slots,
            cfg,
            live_in,
            expected: SecondaryMap::new(),
            left: SecondaryMap::new(),
        }
    }

    fn can_collect(&self, op: Op) -> bool {
        always_collects(op) || op.callee().is_some_and(|callee| self.collects.has(callee))
    }

    fn run(mut self) {
        let insts = self.function.blocks.values().flat_map(|block| &block.insts);
        if !insts.map(|inst| inst.op).any(|op| self.can_collect(op)) {
            return;
        }
        let headers =
            self.cfg.order.iter().copied().filter(|&block| self.cfg.is_loop_header(block));
        let loops: FxHashMap<_, _> =
            headers.map(|header| (header, self.loop_registers(header))).collect();
        for block in self.cfg.order.clone() {
            let mut frame = match self.cfg.predecessors[block].as_slice() {
                [] => Frame::default(),
                [only] => self.left[*only].restricted_to(&self.live_in[block]),
                _ => self.start_merge(block, loops.get(&block)),
            };
            self.rewrite_block(block, &mut frame);
            self.left[block] = frame;
            if let Terminator::Jump(target, _) = self.function.blocks[block].terminator
                && self.expected[target].is_some()
            {
                self.conform(block, target);
            }
        }
    }

    /// Which of the values that a loop leaves unchanged should be in registers, the rest being in
    /// slots: none if it usually makes calls, and otherwise those that it uses.
    fn loop_registers(&self, header: BlockId) -> Vec<Value> {
        let body = self.cfg.loop_body(header);
        let blocks = || body.iter().map(|&block| &self.function.blocks[block]);
        let collects = |block: &&Block| block.insts.iter().any(|inst| self.can_collect(inst.op));
        let live = self.live_in[header].iter().copied();
        match blocks().filter(collects).map(|block| block.heat).min() {
            Some(Heat::Hot) => Vec::new(),
            None if live.len() <= budget::FEW_ROOTS => live.collect(),
            _ => {
                let used: FxHashSet<_> = blocks().flat_map(Block::uses).collect();
                live.filter(|value| used.contains(value)).collect()
            }
        }
    }

    fn start_merge(&mut self, block: BlockId, loop_registers: Option<&Vec<Value>>) -> Frame {
        let predecessors = self.cfg.predecessors[block].iter().copied();
        let earlier: Vec<_> =
            predecessors.filter(|&from| !self.cfg.is_back_edge(from, block)).collect();
        let hottest = earlier.iter().min_by_key(|&&from| self.function.blocks[from].heat);
        let live = &self.live_in[block];
        let mut frame =
            self.left[*hottest.expect("a merge has a forward edge")].restricted_to(live);
        let mut in_registers: Vec<_> =
            live.iter().copied().filter(|&value| frame.is_in_register(value)).collect();
        if self.owns_slots {
            match loop_registers {
                Some(wanted) => in_registers.clone_from(wanted),
                None => {
                    _ = in_registers
                        .drain(..in_registers.len().saturating_sub(budget::MERGED_REGISTERS))
                }
            }
            let needs_slot = |value: &Value| in_registers.binary_search(value).is_err();
            let in_slots: Vec<_> = live.iter().copied().filter(needs_slot).collect();
            if loop_registers.is_some() {
                frame.release_dead(&in_slots);
            }
            frame.assign_slots(&in_slots);
        }
        frame.forget_registers();
        frame.forget_cleared();
        for &value in &in_registers {
            let param = self.function.add_value_like(value);
            self.function.blocks[block].params.push(param);
            frame.set_register(value, param);
        }
        self.expected[block] = Some((frame.clone(), in_registers));
        earlier.into_iter().for_each(|from| self.conform(from, block));
        frame
    }

    /// Completes the jump from one block to a merge.
    fn conform(&mut self, from: BlockId, merge: BlockId) {
        let (expected, in_registers) =
            self.expected[merge].as_ref().expect("the merge has started");
        let mut frame = std::mem::take(&mut self.left[from]);
        let origin = self.function.origin;
        let mut emitter = Emitter { function: self.function, block: from, origin };
        let arguments: Vec<_> =
            in_registers.iter().map(|&value| frame.load(value, &mut emitter)).collect();
        frame.rearrange_as(expected, &mut emitter);
        self.function.blocks[from].terminator.jump_arguments().extend(arguments);
    }

    fn rewrite_block(&mut self, block: BlockId, frame: &mut Frame) {
        let mut survivors = self.survivors(block);
        let insts = std::mem::take(&mut self.function.blocks[block].insts);
        let mut terminator = self.function.blocks[block].terminator.clone();
        for param in self.function.blocks[block].params.clone() {
            frame.set_register(param, param);
        }
        for mut inst in insts {
            let can_collect = self.can_collect(inst.op);
            let mut emitter = Emitter { function: self.function, block, origin: inst.origin };
            inst.operands.iter_mut().for_each(|value| *value = frame.load(*value, &mut emitter));
            if can_collect {
                let live = survivors.pop().expect("each point of collection has its survivors");
                inst.roots = frame.save(&live, &mut emitter);
            }
            frame.set_register(inst.result, inst.result);
            self.function.blocks[block].insts.push(inst);
        }
        let origin = self.function.origin;
        let mut emitter = Emitter { function: self.function, block, origin };
        terminator
            .operands_mut()
            .iter_mut()
            .for_each(|value| *value = frame.load(*value, &mut emitter));
        self.function.blocks[block].terminator = terminator;
    }

    /// The tagged values that outlive each point of collection in a block, the last point first.
    fn survivors(&self, id: BlockId) -> Vec<Vec<Value>> {
        let block = &self.function.blocks[id];
        let is_root = |value: &&Value| self.function.values[**value].rep == Rep::Tagged;
        let successors = block.terminator.successors().iter();
        let mut live: FxHashSet<Value> =
            successors.flat_map(|&next| &self.live_in[next]).copied().collect();
        live.extend(block.terminator.operands().iter().filter(is_root));
        let mut survivors = Vec::new();
        for inst in block.insts.iter().rev() {
            live.remove(&inst.result);
            if self.can_collect(inst.op) {
                let mut sorted = Vec::from_iter(live.iter().copied());
                sorted.sort_unstable();
                survivors.push(sorted);
            }
            live.extend(inst.operands.iter().filter(is_root));
        }
        survivors
    }
}
