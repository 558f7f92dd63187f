//! Chooses how each value is held, and converts where a definition and a use differ.
//!
//! A value that can only be a flonum is a double, in variables, arguments, results and record
//! fields. The functions
//! of a cycle of tail calls must agree on their result, so a function returns a double only if all
//! that it tail-calls do. A tail call from a function that does not to one that does is then in no
//! cycle, and becomes an ordinary call. Linear in the program.

use super::clean::clean;
use crate::context::Context;
use crate::mir::{
    BlockId, CallGraph, Callee, Function, FunctionId, Inst, Op, Program, Rep, Role, Shape,
    Terminator, Test, Value,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, Operation};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    choose_signatures(program, &reachable, cx);
    for id in reachable {
        let function = program.functions[id].clone();
        let origin = function.origin;
        let mut converter = Converter {
            program,
            function,
            tagged_forms: SecondaryMap::new(),
            conversions: FxHashMap::default(),
            makers: SecondaryMap::new(),
            insts: Vec::new(),
            origin,
        };
        converter.convert_all();
        let mut function = converter.function;
        clean(id, &mut function, cx);
        program.functions[id] = function;
    }
}

fn choose_signatures(program: &mut Program, reachable: &[FunctionId], cx: &Context) {
    let unboxes = |function: &Function| cx.allows(Switch::Optimize, function.origin);
    let needs_word = |&id: &FunctionId| {
        let function = &program.functions[id];
        let leaves_indirectly =
            function.calls().any(|(callee, tail)| tail && callee.function().is_none());
        function.result != Kinds::FLONUM
            || function.role == Role::Entry
            || leaves_indirectly
            || !unboxes(function)
    };
    let returns_word =
        CallGraph::of_tail_calls(program).callers_of(reachable.iter().copied().filter(needs_word));
    for &id in reachable {
        let function = &mut program.functions[id];
        function.result_rep = if returns_word.has_function(id) { Rep::Tagged } else { Rep::Double };
        let is_unboxed = unboxes(function);
        for &param in function.blocks.values().flat_map(|block| &block.params) {
            function.values[param].rep = match Rep::of(function.values[param].kinds) {
                Rep::Double if !is_unboxed => Rep::Tagged,
                rep => rep,
            };
        }
    }
}

struct Converter<'a> {
    program: &'a Program,
    function: Function,
    /// The word that a double was unboxed from, which saves boxing it again.
    tagged_forms: SecondaryMap<Value, Option<Value>>,
    /// The other form of each value that the current block has converted.
    conversions: FxHashMap<Value, Value>,
    /// The expression that made each value, where its box is reported.
    makers: SecondaryMap<Value, Option<Origin>>,
    insts: Vec<Inst>,
    origin: Origin,
}

impl Converter<'_> {
    fn convert_all(&mut self) {
        // `clean` has left the blocks in reverse postorder, so definitions come before uses.
        for block in self.function.blocks.keys().collect::<Vec<_>>() {
            self.conversions.clear();
            for inst in std::mem::take(&mut self.function.blocks[block].insts) {
                self.convert_inst(inst);
            }
            self.function.blocks[block].terminator = self.convert_terminator(block);
            self.function.blocks[block].insts = std::mem::take(&mut self.insts);
        }
    }

    fn convert_inst(&mut self, mut inst: Inst) {
        self.origin = inst.origin;
        self.makers[inst.result] = match inst.op {
            Op::Refine => self.makers[inst.operands[0]],
            _ => Some(inst.origin),
        };
        let (result, wanted) = (inst.result, Rep::of(self.function.values[inst.result].kinds));
        if inst.op == Op::ReleaseRegion {
            // A double needs no box to survive, but a box that will be used again has to.
            self.conversions.clear();
            let is_double = |value: Value| self.function.values[value].rep == Rep::Double;
            let as_word = |&value: &Value| {
                if is_double(value) { self.tagged_forms[value] } else { Some(value) }
            };
            inst.operands = inst.operands.iter().filter_map(as_word).collect();
        }
        for (index, operand) in inst.operands.iter_mut().enumerate() {
            let is_double = self.takes_double(inst.op, index);
            *operand = self.convert(*operand, is_double);
        }
        if self.yields_double(inst.op) {
            self.function.values[result].rep = Rep::Double;
            return self.insts.push(inst);
        }
        self.function.values[result].rep = wanted;
        if wanted != Rep::Double {
            return self.insts.push(inst);
        }
        let word = if inst.op == Op::Refine {
            inst.operands[0]
        } else {
            inst.result = self.function.add_value(Kinds::FLONUM);
            self.insts.push(inst.clone());
            inst.result
        };
        self.tagged_forms[result] = Some(word);
        self.insts.push(Inst::new(result, Op::Unbox, &[word], self.origin));
    }

    fn convert_terminator(&mut self, block: BlockId) -> Terminator {
        let mut terminator = self.function.blocks[block].terminator.clone();
        self.origin = terminator.origin().unwrap_or(self.origin);
        let returns_double = self.function.result_rep == Rep::Double;
        if let Terminator::TailCall { callee, operands, origin } = &terminator
            && self.yields_double(Op::Call(*callee)) != returns_double
        {
            let result = self.function.add_value(Kinds::FLONUM);
            self.convert_inst(Inst::new(result, Op::Call(*callee), operands, *origin));
            terminator = Terminator::Return(result);
        }
        for index in 0..terminator.operands().len() {
            let is_double = match terminator {
                Terminator::Jump(target, _) => {
                    self.function.values[self.function.blocks[target].params[index]].rep
                        == Rep::Double
                }
                Terminator::Branch { test: Test::Primitive(primitive), .. } => {
                    self.takes_double(Op::Primitive(primitive), index)
                }
                Terminator::TailCall { callee, .. } => self.takes_double(Op::Call(callee), index),
                Terminator::Return(_) => returns_double,
                Terminator::Branch { .. } | Terminator::Unreachable => false,
            };
            if let Terminator::Jump(target, arguments) = &terminator {
                let param = self.function.blocks[*target].params[index];
                self.makers[param] = self.makers[param].or(self.makers[arguments[index]]);
            }
            let operand = &mut terminator.operands_mut()[index];
            *operand = self.convert(*operand, is_double);
        }
        terminator
    }

    fn convert(&mut self, value: Value, to_double: bool) -> Value {
        let data = self.function.values[value];
        if data.literal.is_some() || (data.rep == Rep::Double) == to_double {
            return value;
        }
        if let Some(known) = self.tagged_forms[value].or(self.conversions.get(&value).copied()) {
            return known;
        }
        let (op, rep) = if to_double { (Op::Unbox, Rep::Double) } else { (Op::Box, Rep::Tagged) };
        let converted = self.function.add_value_as(Kinds::FLONUM, rep);
        let origin = self.makers[value].filter(|_| op == Op::Box).unwrap_or(self.origin);
        self.insts.push(Inst::new(converted, op, &[value], origin));
        self.conversions.insert(value, converted);
        converted
    }

    fn takes_double(&self, op: Op, index: usize) -> bool {
        match op {
            Op::Call(Callee::Direct(callee)) => {
                let callee = &self.program.functions[callee];
                callee.values[callee.params()[index]].rep == Rep::Double
            }
            Op::Make(shape) => self.holds_double(shape, index as u32),
            Op::Store(shape, field) => index == 1 && self.holds_double(shape, field),
            _ => as_operation(op)
                .is_some_and(|op| op.operand_kinds(index, &self.program.tables) == Kinds::FLONUM),
        }
    }

    fn yields_double(&self, op: Op) -> bool {
        match op {
            Op::Call(Callee::Direct(callee)) => {
                self.program.functions[callee].result_rep == Rep::Double
            }
            Op::Load(shape, field) => self.holds_double(shape, field),
            _ => as_operation(op)
                .is_some_and(|op| op.result_kinds(&self.program.tables) == Kinds::FLONUM),
        }
    }

    fn holds_double(&self, shape: Shape, field: u32) -> bool {
        shape.field(field, &self.program.records, self.program.target).1
    }
}

/// The operations whose signatures say where they take and give doubles.
fn as_operation(op: Op) -> Option<Operation> {
    match op {
        Op::Primitive(primitive) => Some(Operation::Primitive(primitive)),
        Op::Foreign(function) | Op::CallOut(function) => Some(Operation::Foreign(function)),
        _ => None,
    }
}
