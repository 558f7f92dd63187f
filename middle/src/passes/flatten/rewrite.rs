//! Rewrites one function so that each holder in a web holds the parts of its object.

use super::Plan;
use super::layout::{Field, Layout, MARKER};
use crate::mir::{
    BlockId, Builder, Callee, Cfg, Function, FunctionId, Inst, Literal, Op, Operands, Program, Rep,
    Shape, Terminator, Test, Value,
};
use crate::passes::holders::{Holder, Holders, Part, Place, Results, family, part_read};
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{Kinds, Primitive};

pub fn rewrite(program: &Program, graph: &Holders, plan: &Plan, id: FunctionId) -> Function {
    let source = &program.functions[id];
    let mut function = source.clone();
    if plan.result_layouts(graph, id).is_some() {
        function.result = Kinds::OPAQUE;
    }
    Builder::edit(&mut function, crate::mir::ENTRY, source.origin, |builder| {
        let (objects, renamed, codes, received) = Default::default();
        let mut writer =
            Writer { program, graph, plan, id, source, builder, objects, renamed, codes, received };
        Cfg::new(source).order.into_iter().for_each(|block| writer.write_block(block));
    });
    function
}

/// An object as the values that stand for it: its word, if it has one, and then its fields.
#[derive(Clone)]
struct Parts<'a> {
    layout: &'a Layout,
    values: Vec<Value>,
}

#[derive(Clone)]
enum Held<'a> {
    Whole(Value),
    Parts(Parts<'a>),
}

struct Writer<'a, 'b> {
    program: &'a Program,
    graph: &'a Holders,
    plan: &'a Plan,
    id: FunctionId,
    source: &'a Function,
    builder: &'b mut Builder,
    objects: FxHashMap<Value, Parts<'a>>,
    renamed: FxHashMap<Value, Value>,
    /// The values of the source that were the code of a closure, and are now its entry's number.
    codes: FxHashSet<Value>,
    /// The results of the last call, if their layout has changed.
    received: Vec<Held<'a>>,
}

impl<'a> Writer<'a, '_> {
    fn write_block(&mut self, id: BlockId) {
        let block = &self.source.blocks[id];
        self.builder.block = id;
        self.builder.function.blocks[id].params.clear();
        self.builder.function.blocks[id].insts.clear();
        for &param in &block.params {
            match self.layout_of(param) {
                Some(layout) => {
                    let values = self.add_params(id, layout);
                    self.objects.insert(param, Parts { layout, values });
                }
                None => self.builder.function.blocks[id].params.push(param),
            }
        }
        let function = self.id;
        let place = |index| Place { function, block: id, index, operand: None };
        let set = Results::set_by(block).filter(|_| self.own_results().is_some());
        let count = block.insts.len() - usize::from(set.is_some());
        for (index, inst) in block.insts[..count].iter().enumerate() {
            self.builder.origin = inst.origin;
            self.write_inst(place(index), inst);
        }
        match set {
            Some(set) => self.return_parts(place(count), &set.operands),
            None => self.write_terminator(place(count), block.terminator.clone()),
        }
    }

    fn write_inst(&mut self, place: Place, inst: &Inst) {
        let object = inst.operands.first().and_then(|object| self.objects.get(object));
        if let Some((shape, part)) = part_read(self.source, inst)
            && let Some(parts) = object.filter(|parts| family(parts.layout.shape) == shape).cloned()
        {
            return self.read_part(&parts, part, inst.result);
        }
        let mut inst = inst.clone();
        match inst.op {
            Op::Make(_) if let Some(layout) = self.layout_of(inst.result) => {
                let operands = self.whole_operands(place, &inst.operands);
                let values = self.parts_of_fresh(layout, &operands);
                self.objects.insert(inst.result, Parts { layout, values });
            }
            Op::Make(Shape::Record(record)) => {
                let mut fields = inst.operands.to_vec();
                fields.resize(self.program.records[record].fields.len(), inst.result);
                for (index, &value) in inst.operands.iter().enumerate() {
                    let field = (record, index as u32);
                    for (field, value) in self.field_values(place.with_operand(index), value, field)
                    {
                        fields[field as usize] = value;
                    }
                }
                self.push(Inst { operands: fields.into(), ..inst });
            }
            Op::Store(shape @ Shape::Record(record), field) => {
                let parent = self.whole_operand(place.with_operand(0), inst.operands[0]);
                let values =
                    self.field_values(place.with_operand(1), inst.operands[1], (record, field));
                for (field, value) in values {
                    let done = self.builder.emit(
                        Op::Store(shape, field),
                        &[parent, value],
                        Kinds::UNSPECIFIED,
                    );
                    self.renamed.insert(inst.result, done);
                }
            }
            Op::Load(shape @ Shape::Record(record), field)
                if let Some(layout) = self.plan.layout_of(Holder::Field(record, field)) =>
            {
                let parent = self.whole_operands(place, &inst.operands);
                let fields = self.plan.embedded[&(record, field)].iter().zip(layout.part_kinds());
                let load =
                    |(&field, kinds)| self.builder.emit(Op::Load(shape, field), &parent, kinds);
                let values = fields.map(load).collect();
                self.define(place, inst.result, Held::Parts(Parts { layout, values }));
            }
            Op::Call(callee) => {
                inst.operands = self.arguments(place, callee, &inst.operands);
                self.write_call(place, callee, inst);
            }
            Op::Result(slot) if !self.received.is_empty() => {
                self.define(place, inst.result, self.received[slot as usize].clone());
            }
            _ => {
                inst.operands = self.whole_operands(place, &inst.operands);
                self.push(inst);
            }
        }
    }

    fn write_call(&mut self, place: Place, callee: Callee, call: Inst) {
        self.received.clear();
        let Some((id, layouts)) = callee.function().zip(self.results_of(callee)) else {
            return self.push(call);
        };
        self.builder.emit(call.op, &call.operands, Kinds::OPAQUE);
        let mut slots = 0..;
        for layout in layouts {
            let mut read = |kinds| {
                let slot = slots.next().expect("the range is endless");
                self.builder.emit(Op::Result(slot), &[], kinds)
            };
            let held = match layout {
                Some(layout) => {
                    Held::Parts(Parts { layout, values: layout.part_kinds().map(read).collect() })
                }
                None => Held::Whole(read(Kinds::ANY)),
            };
            self.received.push(held);
        }
        let leader = self.graph.results.leader(id).expect("its results have changed");
        if self.graph.results.buffered(leader).is_none() {
            self.define(place, call.result, self.received[0].clone());
        }
    }

    fn write_terminator(&mut self, place: Place, mut terminator: Terminator) {
        self.builder.origin = terminator.origin().unwrap_or(self.builder.origin);
        match &mut terminator {
            Terminator::Jump(target, arguments) => {
                *arguments =
                    self.pass(place, arguments, self.id, &self.source.blocks[*target].params);
            }
            Terminator::Return(value) if self.own_results().is_some() => {
                return self.return_parts(place, &[*value]);
            }
            Terminator::TailCall { callee, operands, origin } => {
                *operands = self.arguments(place, *callee, operands);
                if self.own_results().is_none() && self.results_of(*callee).is_some() {
                    let result = self.builder.function.add_value(self.source.result);
                    self.write_call(
                        place,
                        *callee,
                        Inst::new(result, Op::Call(*callee), operands, *origin),
                    );
                    terminator = Terminator::Return(self.renamed[&result]);
                }
            }
            Terminator::Branch {
                test: test @ (Test::Is { .. } | Test::IsRecord { .. }),
                operands,
                targets,
                ..
            } if let Some(parts) = self.objects.get(&operands[0]).cloned() => {
                operands[0] = self.word(&parts);
                *test = self.test_of_word(*test, parts.layout, operands[0], targets);
            }
            Terminator::Branch { test, operands, .. }
                if operands.first().is_some_and(|code| self.codes.contains(code)) =>
            {
                *test = Test::Primitive(Primitive::FxEqual);
                *operands = [self.renamed[&operands[0]], self.entry_number(operands[1])][..].into();
            }
            _ => {
                let operands = self.whole_operands(place, terminator.operands());
                terminator.operands_mut().copy_from_slice(&operands);
            }
        }
        self.builder.terminate(terminator);
    }

    fn test_of_word(
        &mut self,
        test: Test,
        layout: &Layout,
        word: Value,
        targets: &mut [BlockId; 2],
    ) -> Test {
        let with_marker = |kinds: Kinds| {
            if kinds.contains(layout.shape.kinds()) { kinds | MARKER } else { kinds - MARKER }
        };
        match test {
            Test::Is { yes, no } => Test::Is { yes: with_marker(yes), no: with_marker(no) },
            Test::IsRecord { record, among } if Shape::Record(record) != layout.shape => {
                Test::IsRecord { record, among: among | MARKER }
            }
            _ if !layout.word.contains(Kinds::RECORD) => {
                Test::Is { yes: MARKER, no: layout.word - MARKER }
            }
            _ => {
                let outside = self.builder.branch_on_kinds(word, layout.word, MARKER);
                self.builder.jump(targets[0], &[]);
                let also = self.builder.block;
                self.builder.jump(targets[0], &[]);
                self.builder.block = outside;
                targets[0] = also;
                test
            }
        }
    }

    fn return_parts(&mut self, place: Place, values: &[Value]) {
        let layouts = self.own_results().expect("its results have changed");
        let mut parts = Vec::new();
        for (index, (&value, layout)) in values.iter().zip(layouts).enumerate() {
            parts.extend(self.convert(place.with_operand(index), value, layout));
        }
        let done = self.builder.emit(Op::SetResults, &parts, Kinds::OPAQUE);
        self.builder.terminate(Terminator::Return(done));
    }

    fn arguments(&mut self, place: Place, callee: Callee, values: &[Value]) -> Operands {
        match callee.function() {
            Some(id) => self.pass(place, values, id, self.program.functions[id].params()),
            None => self.whole_operands(place, values),
        }
    }

    fn pass(
        &mut self,
        place: Place,
        values: &[Value],
        to: FunctionId,
        params: &[Value],
    ) -> Operands {
        let mut passed = Operands::new();
        for (index, (&value, &param)) in values.iter().zip(params).enumerate() {
            let layout = self.plan.layout_of(Holder::Value(to, param));
            passed.extend(self.convert(place.with_operand(index), value, layout));
        }
        passed
    }

    /// The fields of the parent that a value goes into, and what each gets.
    fn field_values(
        &mut self,
        place: Place,
        value: Value,
        field: (vivace_frontend::hir::RecordId, u32),
    ) -> Vec<(u32, Value)> {
        let values =
            self.convert(place, value, self.plan.layout_of(Holder::Field(field.0, field.1)));
        let fields =
            self.plan.embedded.get(&field).map_or(std::slice::from_ref(&field.1), Vec::as_slice);
        fields.iter().copied().zip(values).collect()
    }

    /// An operand in the form that its receiver holds.
    fn convert(&mut self, place: Place, value: Value, to: Option<&Layout>) -> Vec<Value> {
        match (self.objects.get(&value), to) {
            (Some(parts), Some(layout)) if std::ptr::eq(parts.layout, layout) => {
                parts.values.clone()
            }
            (_, Some(layout)) => {
                let whole = self.whole_operand(place, value);
                self.take_apart(place, whole, layout)
            }
            (_, None) => vec![self.whole_operand(place, value)],
        }
    }

    fn whole_operands(&mut self, place: Place, values: &[Value]) -> Operands {
        let values = values.iter().enumerate();
        values.map(|(index, &value)| self.whole_operand(place.with_operand(index), value)).collect()
    }

    fn whole_operand(&mut self, place: Place, value: Value) -> Value {
        match self.objects.get(&value).cloned() {
            Some(parts) => self.put_together(place, &parts),
            None => self.renamed.get(&value).copied().unwrap_or(value),
        }
    }

    fn define(&mut self, place: Place, result: Value, held: Held<'a>) {
        let whole = match held {
            Held::Parts(parts)
                if self.layout_of(result).is_some_and(|l| std::ptr::eq(l, parts.layout)) =>
            {
                self.objects.insert(result, parts);
                return;
            }
            Held::Parts(parts) => self.put_together(place, &parts),
            Held::Whole(value) => {
                self.builder.function.values[value] = self.source.values[result];
                value
            }
        };
        self.renamed.insert(result, whole);
    }

    fn read_part(&mut self, parts: &Parts, part: Part, result: Value) {
        let layout = parts.layout;
        let value = match part {
            Part::Length => self.builder.fixnum(layout.length as i64),
            Part::Field(0) if layout.shape == Shape::Closure => {
                self.codes.insert(result);
                parts.field(0)
            }
            Part::Field(index) => self.narrowed(parts.field(index), result),
        };
        self.builder.function.name_value(value, self.source.values[result].variable);
        self.renamed.insert(result, value);
    }

    /// `value` in the place of `result`, whose kinds may allow a cheaper representation.
    fn narrowed(&mut self, value: Value, result: Value) -> Value {
        let data = self.builder.function.values[value];
        let kinds = data.kinds & self.source.values[result].kinds;
        if data.literal.is_some() || kinds.is_empty() || Rep::of(kinds) == Rep::of(data.kinds) {
            return value;
        }
        self.builder.emit(Op::Refine, &[value], kinds)
    }

    fn parts_of_fresh(&mut self, layout: &Layout, operands: &[Value]) -> Vec<Value> {
        let marker = self.marker();
        self.parts_with(layout, marker, |writer, index, _| match operands.get(index as usize) {
            Some(&code) if layout.shape == Shape::Closure && index == 0 => {
                Some(writer.entry_number(code))
            }
            operand => operand.copied(),
        })
    }

    /// The parts of a value from outside the web.
    fn take_apart(&mut self, place: Place, value: Value, layout: &Layout) -> Vec<Value> {
        let (possible, shape) = (self.plan.possible[&place], layout.shape);
        if !possible.includes(shape) {
            return self.parts_with(layout, value, |_, _, _| None);
        }
        if shape == Shape::Closure {
            return self.parts_of_fresh(layout, &[value]);
        }
        let join = self.builder.new_block();
        let (otherwise, word) = match shape {
            Shape::Record(record) => (
                self.builder.branch(Test::IsRecord { record, among: possible.kinds }, &[value]),
                value,
            ),
            _ => {
                (self.builder.branch_on_kinds(value, possible.kinds, shape.kinds()), self.marker())
            }
        };
        let read = self.parts_with(layout, word, |writer, index, field| {
            field
                .is_read
                .then(|| writer.builder.emit(Op::Load(shape, index), &[value], field.kinds))
        });
        self.builder.jump(join, &read);
        self.builder.block = otherwise;
        let fillers = self.parts_with(layout, value, |_, _, _| None);
        self.builder.jump(join, &fillers);
        self.builder.block = join;
        self.add_params(join, layout)
    }

    fn parts_with(
        &mut self,
        layout: &Layout,
        word: Value,
        mut value_of: impl FnMut(&mut Self, u32, &Field) -> Option<Value>,
    ) -> Vec<Value> {
        let mut values = Vec::from_iter(layout.has_word().then_some(word));
        for (&index, field) in &layout.fields {
            let value = value_of(self, index, field);
            values.push(value.unwrap_or_else(|| self.builder.literal(field.filler())));
        }
        values
    }

    /// The value itself, which is made here if it is an object that has not been.
    fn put_together(&mut self, place: Place, parts: &Parts) -> Value {
        let (layout, word) = (parts.layout, self.word(parts));
        let is_other_read = place.operand == Some(0)
            && place.inst(self.program).is_some_and(|inst| part_read(self.source, inst).is_some());
        let possible = self.plan.possible[&place];
        if is_other_read || !possible.includes(layout.shape) {
            return word;
        }
        let join = self.builder.new_block();
        let otherwise = self.builder.branch_on_kinds(word, layout.word, MARKER);
        let made = self
            .builder
            .make(layout.shape, &parts.values[usize::from(layout.has_word())..][..layout.length]);
        self.builder.jump(join, &[made]);
        self.builder.in_block(otherwise, |builder| builder.jump(join, &[word]));
        self.builder.block = join;
        self.builder.add_param(join, (layout.word - MARKER) | layout.shape.kinds())
    }

    fn word(&mut self, parts: &Parts) -> Value {
        if parts.layout.has_word() { parts.values[0] } else { self.marker() }
    }

    fn marker(&mut self) -> Value {
        self.builder.literal(Literal::singleton(MARKER).expect("the marker is one word"))
    }

    fn entry_number(&mut self, code: Value) -> Value {
        let entry = self.builder.function.values[code].literal.and_then(Literal::entry);
        self.builder.fixnum(entry.expect("a closure's code is a literal").as_u32().into())
    }

    fn add_params(&mut self, block: BlockId, layout: &Layout) -> Vec<Value> {
        layout.part_kinds().map(|kinds| self.builder.add_param(block, kinds)).collect()
    }

    fn push(&mut self, inst: Inst) {
        self.builder.function.blocks[self.builder.block].insts.push(inst);
    }

    fn layout_of(&self, value: Value) -> Option<&'a Layout> {
        self.plan.layout_of(Holder::Value(self.id, value))
    }

    fn own_results(&self) -> Option<Vec<Option<&'a Layout>>> {
        self.results_of(Callee::Direct(self.id))
    }

    fn results_of(&self, callee: Callee) -> Option<Vec<Option<&'a Layout>>> {
        self.plan.result_layouts(self.graph, callee.function()?)
    }
}

impl Parts<'_> {
    fn field(&self, index: u32) -> Value {
        let earlier = self.layout.fields.range(..index).count();
        self.values[usize::from(self.layout.has_word()) + earlier]
    }
}
