//! Chooses how each value is held, and converts where a definition and a use differ.
//!
//! A value that can only be a flonum is a double, in variables, arguments, results and record
//! fields, and one that can only be a machine word is as bare. The functions of a cycle of tail calls
//! must agree on their result, so a function returns a bare number only if all that it tail-calls
//! do. A tail call from a function that does not to one that does is then in no cycle, and becomes
//! an ordinary call. Linear in the program.

use super::clean::clean;
use crate::activity;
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
        let _scope = activity::in_procedure(program.functions[id].name.clone());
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
        Rep::of(function.result).bare().is_none()
            || function.role == Role::Entry
            || leaves_indirectly
            || !unboxes(function)
    };
    let returns_word =
        CallGraph::of_tail_calls(program).callers_of(reachable.iter().copied().filter(needs_word));
    for &id in reachable {
        let function = &mut program.functions[id];
        function.result_rep =
            if returns_word.has_function(id) { Rep::Tagged } else { Rep::of(function.result) };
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
    /// The value that a bare number was unboxed from, which saves boxing it again.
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
            let is_bare = |value: Value| self.function.values[value].rep.bare().is_some();
            let as_word = |&value: &Value| {
                if is_bare(value) { self.tagged_forms[value] } else { Some(value) }
            };
            inst.operands = inst.operands.iter().filter_map(as_word).collect();
        }
        for (index, operand) in inst.operands.iter_mut().enumerate() {
            *operand = self.convert(*operand, self.bare_operand(inst.op, index));
        }
        if let Some(rep) = self.bare_result(inst.op) {
            self.function.values[result].rep = rep;
            return self.insts.push(inst);
        }
        self.function.values[result].rep = wanted;
        if wanted.bare().is_none() {
            return self.insts.push(inst);
        }
        let word = if inst.op == Op::Refine {
            inst.operands[0]
        } else {
            inst.result = self.function.add_value(self.function.values[result].kinds);
            self.insts.push(inst.clone());
            inst.result
        };
        self.tagged_forms[result] = Some(word);
        self.insts.push(Inst::new(result, Op::Unbox, &[word], self.origin));
    }

    fn convert_terminator(&mut self, block: BlockId) -> Terminator {
        let mut terminator = self.function.blocks[block].terminator.clone();
        self.origin = terminator.origin().unwrap_or(self.origin);
        let returned = self.function.result_rep.bare();
        if let Terminator::TailCall { callee, operands, origin } = &terminator
            && let yielded = self.bare_result(Op::Call(*callee))
            && let Some(rep) = yielded.or(returned).filter(|_| yielded != returned)
        {
            let result = self.function.add_value(kinds_of(rep));
            self.convert_inst(Inst::new(result, Op::Call(*callee), operands, *origin));
            terminator = Terminator::Return(result);
        }
        for index in 0..terminator.operands().len() {
            let bare = match terminator {
                Terminator::Jump(target, _) => {
                    self.function.values[self.function.blocks[target].params[index]].rep.bare()
                }
                Terminator::Branch { test: Test::Primitive(primitive), .. } => {
                    self.bare_operand(Op::Primitive(primitive), index)
                }
                Terminator::TailCall { callee, .. } => self.bare_operand(Op::Call(callee), index),
                Terminator::Return(_) => returned,
                _ => None,
            };
            if let Terminator::Jump(target, arguments) = &terminator {
                let param = self.function.blocks[*target].params[index];
                self.makers[param] = self.makers[param].or(self.makers[arguments[index]]);
            }
            let operand = &mut terminator.operands_mut()[index];
            *operand = self.convert(*operand, bare);
        }
        terminator
    }

    fn convert(&mut self, value: Value, bare: Option<Rep>) -> Value {
        let data = self.function.values[value];
        if data.literal.is_some() || data.rep.bare() == bare {
            return value;
        }
        if let Some(known) = self.tagged_forms[value].or(self.conversions.get(&value).copied()) {
            return known;
        }
        let (op, rep) = bare.map_or((Op::Box, Rep::Tagged), |rep| (Op::Unbox, rep));
        let converted = self.function.add_value_as(kinds_of(bare.unwrap_or(data.rep)), rep);
        let binding = data.variable.map(|variable| self.program.tables.variables[variable].origin);
        let origin =
            self.makers[value].or(binding).filter(|_| op == Op::Box).unwrap_or(self.origin);
        self.insts.push(Inst::new(converted, op, &[value], origin));
        self.conversions.insert(value, converted);
        converted
    }

    fn bare_operand(&self, op: Op, index: usize) -> Option<Rep> {
        match op {
            Op::Call(Callee::Direct(callee)) => {
                let callee = &self.program.functions[callee];
                callee.values[callee.params()[index]].rep.bare()
            }
            Op::Make(shape) | Op::MakeOnStack(shape) => self.bare_field(shape, index as u32),
            Op::SetDoubleResult(_) => Some(Rep::Double),
            Op::Store(shape, field) => self.bare_field(shape, field).filter(|_| index == 1),
            _ => Rep::of(as_operation(op)?.operand_kinds(index, &self.program.tables)).bare(),
        }
    }

    fn bare_result(&self, op: Op) -> Option<Rep> {
        match op {
            Op::Call(Callee::Direct(callee)) => self.program.functions[callee].result_rep.bare(),
            Op::Load(shape, field) => self.bare_field(shape, field),
            Op::DoubleResult(_) => Some(Rep::Double),
            _ => Rep::of(as_operation(op)?.result_kinds(&self.program.tables)).bare(),
        }
    }

    fn bare_field(&self, shape: Shape, field: u32) -> Option<Rep> {
        shape.field(field, &self.program.records, self.program.target).1.then_some(Rep::Double)
    }
}

fn kinds_of(bare: Rep) -> Kinds {
    if bare == Rep::Word { Kinds::WORD } else { Kinds::FLONUM }
}

/// The operations whose signatures say where they take and give bare numbers.
fn as_operation(op: Op) -> Option<Operation> {
    match op {
        Op::Primitive(primitive) => Some(Operation::Primitive(primitive)),
        Op::Foreign(function) | Op::CallOut(function) => Some(Operation::Foreign(function)),
        _ => None,
    }
}
