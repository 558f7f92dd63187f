//! Writes one version of the tree of blocks below a merge, given the types of its parameters.

use super::Specializer;
use super::types::{self, Type};
use crate::mir::{
    Block, BlockId, Callee, Function, Heat, Inst, Literal, Op, Operands, Rep, Shape, Terminator,
    Test, Value,
};
use crate::target::Target;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::source::Origin;

pub fn write_version(specializer: &mut Specializer, instance: usize, version: usize) {
    let source = &specializer.sources[specializer.instances[instance].source];
    let block = &specializer.instances[instance].blocks[version];
    let (root, output, params) = (block.source, block.output, block.params.clone());
    let heat = if block.is_generic { Heat::Rare } else { Heat::Hot };
    let mut writer = Writer { specializer, instance, version, source, known: FxHashMap::default() };

    let mut names = Vec::new();
    for (&param, param_type) in source.blocks[root].params.iter().zip(params) {
        let name = writer.output().add_value(param_type.kinds);
        writer.define(param, name, param_type);
        names.push(name);
    }
    writer.output().blocks[output] = Block { params: names, ..Block::new(heat) };
    writer.write_block(root, output);
}

/// Copies a whole function with the types that it has, and only gives its calls their targets.
pub fn copy_unchanged(specializer: &mut Specializer, instance: usize) {
    let (source, target) =
        (&specializer.sources[specializer.instances[instance].source], specializer.target);
    let mut output = source.clone();
    let mut redirect = |callee: &mut Callee, operands: &[Value]| {
        let Callee::Direct(function) = callee else { return };
        let types: Vec<_> = operands.iter().map(|&v| declared_type(source, v, target)).collect();
        let called = specializer.call(*function, &types, false);
        *function = specializer.instances[called].id;
    };
    for block in output.blocks.values_mut() {
        for inst in &mut block.insts {
            if let Op::Call(callee) = &mut inst.op {
                redirect(callee, &inst.operands);
            }
        }
        if let Terminator::TailCall { callee, operands, .. } = &mut block.terminator {
            redirect(callee, operands);
        }
    }
    let entries = source.values.values().filter_map(|value| value.literal?.entry());
    entries.for_each(|entry| specializer.require_as_declared(entry));
    specializer.instances[instance].output = output;
    specializer.add_result(instance, Type::of_kinds(source.result, target));
}

pub fn declared_type(function: &Function, value: Value, target: &Target) -> Type {
    match function.values[value].literal {
        Some(Literal::Fixnum(n)) => Type::between(n.into(), n.into(), target),
        _ => Type::of_kinds(function.values[value].kinds, target),
    }
}

struct Writer<'s, 'p> {
    specializer: &'s mut Specializer<'p>,
    instance: usize,
    version: usize,
    source: &'p Function,
    /// For each value of the source, its name in the output and its type at the current point.
    known: FxHashMap<Value, (Value, Type)>,
}

impl Writer<'_, '_> {
    fn output(&mut self) -> &mut Function {
        &mut self.specializer.instances[self.instance].output
    }

    fn define(&mut self, value: Value, name: Value, value_type: Type) {
        let variable = self.source.values[value].variable;
        self.output().name_value(name, variable);
        let name = value_type.literal().map_or(name, |literal| self.output().add_literal(literal));
        self.known.insert(value, (name, value_type));
    }

    fn look_up(&mut self, value: Value) -> (Value, Type) {
        let data = self.source.values[value];
        let Some(literal) = data.literal else { return self.known[&value] };
        if let Some(entry) = literal.entry() {
            self.specializer.require_as_declared(entry);
        }
        (
            self.output().values.push(data),
            declared_type(self.source, value, self.specializer.target),
        )
    }

    fn look_up_all(&mut self, values: &[Value]) -> (Operands, Vec<Type>) {
        values.iter().map(|&value| self.look_up(value)).unzip()
    }

    fn write_block(&mut self, source: BlockId, output: BlockId) {
        let block = &self.source.blocks[source];
        let heat = &mut self.output().blocks[output].heat;
        *heat = block.heat.max(*heat);
        if !block.insts.iter().all(|inst| self.write_inst(inst, output)) {
            return;
        }
        let is_hot = self.output().blocks[output].heat == Heat::Hot;
        let (operands, types) = self.look_up_all(block.terminator.operands());
        let terminator = match block.terminator {
            Terminator::Jump(target, _) => Terminator::Jump(
                self.specializer.jump(self.instance, self.version, target, &types, is_hot),
                operands,
            ),
            Terminator::Branch { .. } => return self.write_branch(&block.terminator, output),
            Terminator::Return(_) => {
                self.specializer.add_result(self.instance, types[0]);
                Terminator::Return(operands[0])
            }
            Terminator::TailCall { callee, origin, .. } => {
                let (callee, result) = self.call(callee, &types, is_hot);
                self.specializer.add_result(self.instance, result);
                Terminator::TailCall { callee, operands, origin }
            }
            Terminator::Unreachable => Terminator::Unreachable,
            Terminator::Switch { .. } => unreachable!("switches are made last"),
        };
        self.output().blocks[output].terminator = terminator;
    }

    /// Says whether control can go on after it.
    fn write_inst(&mut self, inst: &Inst, output: BlockId) -> bool {
        let target = self.specializer.target;
        let (operands, types) = self.look_up_all(&inst.operands);
        let declared = declared_type(self.source, inst.result, target);
        let (op, result_type) = match inst.op {
            Op::Call(callee) => {
                let is_hot = self.output().blocks[output].heat == Heat::Hot;
                let (callee, result) = self.call(callee, &types, is_hot);
                (Op::Call(callee), result.restricted_to(declared.kinds))
            }
            // The cheaper instruction gives the same result when nothing is negative.
            Op::Primitive(Primitive::FxModulo) if types[0].low >= 0 => {
                let result = types::fixnum_result(Primitive::FxModulo, &types, target);
                (Op::Primitive(Primitive::FxRemainder), result.unwrap_or(declared))
            }
            Op::Primitive(primitive) => {
                (inst.op, types::fixnum_result(primitive, &types, target).unwrap_or(declared))
            }
            Op::Refine => (inst.op, types[0].restricted_to(declared.kinds)),
            Op::Make(Shape::Record(record)) => (inst.op, Type { record: Some(record), ..declared }),
            _ => (inst.op, declared),
        };
        if let Op::Primitive(primitive) = inst.op {
            self.note_ranges(inst.origin, primitive, types.iter().chain([&result_type]));
        }
        let result = self.output().add_value(result_type.kinds);
        self.output().blocks[output].insts.push(Inst::new(result, op, &operands, inst.origin));
        self.define(inst.result, result, result_type);
        !result_type.kinds.is_empty()
    }

    fn note_ranges<'t>(
        &mut self,
        at: Origin,
        primitive: Primitive,
        types: impl Iterator<Item = &'t Type>,
    ) {
        if let Some(ranges) = &mut self.specializer.ranges {
            ranges.note(at, primitive, types.map(|it| (it.low, it.high)).collect());
        }
    }

    fn call(&mut self, callee: Callee, arguments: &[Type], is_hot: bool) -> (Callee, Type) {
        let Callee::Direct(function) = callee else {
            return (callee, Type::of_kinds(Kinds::ANY, self.specializer.target));
        };
        let instance = self.specializer.call(function, arguments, is_hot);
        let instance = &mut self.specializer.instances[instance];
        instance.callers.insert((self.instance, self.version));
        (Callee::Direct(instance.id), instance.result)
    }

    fn write_branch(&mut self, branch: &Terminator, output: BlockId) {
        let &Terminator::Branch { test, operands: ref tested, targets, origin, check } = branch
        else {
            unreachable!("the caller has matched a branch")
        };
        let (operands, types) = self.look_up_all(tested);
        if let Test::Primitive(primitive) = test {
            self.note_ranges(origin, primitive, types.iter());
        }
        let outcomes =
            [true, false].map(|o| types::assume(test, o, &types, self.specializer.target));
        let heat = self.output().blocks[output].heat;
        let blocks = [(); 2].map(|()| self.output().add_block(heat));
        self.output().blocks[output].terminator = match outcomes.each_ref().map(Option::is_some) {
            [true, true] => {
                let test = sharpened(test, &types);
                Terminator::Branch { test, operands, targets: blocks, origin, check }
            }
            [true, false] => Terminator::Jump(blocks[0], Operands::new()),
            [false, true] => Terminator::Jump(blocks[1], Operands::new()),
            [false, false] => Terminator::Unreachable,
        };
        // The hotter side comes first, and so has first claim on the versions of what follows.
        let mut sides = [0, 1];
        sides.sort_by_key(|&side| self.source.blocks[targets[side]].heat);
        let before: Vec<_> =
            tested.iter().filter_map(|v| Some((*v, *self.known.get(v)?))).collect();
        for side in sides {
            let Some(narrowed) = &outcomes[side] else { continue };
            for (&value, &value_type) in tested.iter().zip(narrowed) {
                self.narrow(value, value_type, blocks[side]);
            }
            self.write_block(targets[side], blocks[side]);
            self.known.extend(before.iter().copied());
        }
    }

    /// A value that now has a cheaper representation gets a new name.
    fn narrow(&mut self, value: Value, narrowed: Type, output: BlockId) {
        let Some(&(mut name, _)) = self.known.get(&value) else { return };
        let data = self.output().values[name];
        if data.literal.is_none() && Rep::of(data.kinds) != Rep::of(narrowed.kinds) {
            let refined = self.output().add_value(narrowed.kinds);
            let inst = Inst::new(refined, Op::Refine, &[name], self.source.origin);
            self.output().blocks[output].insts.push(inst);
            name = refined;
        }
        self.define(value, name, narrowed);
    }
}

/// The fewer kinds a test has to tell apart, the cheaper it can be.
fn sharpened(test: Test, operands: &[Type]) -> Test {
    let Some(&Type { kinds, record: known, .. }) = operands.first() else { return test };
    match test {
        Test::Is { yes, no } => Test::Is { yes: yes & kinds, no: no & kinds },
        Test::IsRecord { record, among } if known == Some(record) => {
            Test::Is { yes: Kinds::RECORD, no: (among & kinds) - Kinds::RECORD }
        }
        Test::IsRecord { record, among } => Test::IsRecord { record, among: among & kinds },
        _ => test,
    }
}
