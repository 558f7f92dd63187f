//! The text form of MIR, for `--emit mir`, and the names that it shares with HIR's.

use super::{
    Callee, Function, FunctionId, Heat, Literal, Op, Program, Rep, Shape, Terminator, Test, Value,
};
use std::fmt::{self, Display, Formatter};
use vivace_frontend::hir::{Constant, ConstantId, Constants, Kinds, Operation, Tables};
use vivace_runtime::layout;

impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut reachable = self.reachable();
        reachable.sort_unstable();
        let name = |id: FunctionId| format!("{}.{}", self.functions[id].name, id.as_u32());
        let spelling = &Spelling { program: self, name: &name };
        for id in reachable {
            FunctionText { spelling, function: &self.functions[id] }.write(id, out)?;
            writeln!(out)?;
        }
        Ok(())
    }
}

struct FunctionText<'p> {
    spelling: &'p Spelling<'p>,
    function: &'p Function,
}

impl FunctionText<'_> {
    fn write(&self, id: FunctionId, out: &mut Formatter) -> fmt::Result {
        let function = self.function;
        let result = type_text(function.result, function.result_rep);
        let params = self.definitions(function.params());
        writeln!(out, "function {}({params}) -> {result}", (self.spelling.name)(id))?;
        for (id, block) in &function.blocks {
            let heat = match block.heat {
                Heat::Hot if block.is_counted_loop => " counted",
                Heat::Hot => "",
                Heat::Rare => " rare",
                Heat::Cold => " cold",
            };
            if id != super::ENTRY {
                writeln!(out, "{id}({}){heat}:", self.definitions(&block.params))?;
            }
            for inst in &block.insts {
                let (result, op) = (self.definitions(&[inst.result]), self.spelling.op(inst.op));
                writeln!(out, "    {result} = {op} {}", self.operands(&inst.operands))?;
            }
            writeln!(out, "    {}", self.terminator(&block.terminator))?;
        }
        Ok(())
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        let operands = self.operands(terminator.operands());
        let word = self.spelling.terminator(terminator);
        match *terminator {
            Terminator::Jump(target, _) => format!("jump {target}({operands})"),
            Terminator::Branch { targets: [yes, no], .. } => {
                format!("if {word} {operands} then {yes} else {no}")
            }
            Terminator::Return(_) | Terminator::TailCall { .. } => format!("{word} {operands}"),
            Terminator::Switch { ref cases, ref targets, .. } => {
                let targets: Vec<_> = targets.iter().map(ToString::to_string).collect();
                format!("{word} {operands} to {}", self.spelling.cases(cases, &targets))
            }
            Terminator::Unreachable => word,
        }
    }

    fn definitions(&self, values: &[Value]) -> String {
        let typed = |&value: &Value| {
            let data = self.function.values[value];
            format!("{value}: {}", type_text(data.kinds, data.rep))
        };
        values.iter().map(typed).collect::<Vec<_>>().join(", ")
    }

    fn operands(&self, values: &[Value]) -> String {
        let text = |&value: &Value| match self.function.values[value].literal {
            Some(literal) => self.spelling.literal(literal),
            None => value.to_string(),
        };
        values.iter().map(text).collect::<Vec<_>>().join(", ")
    }
}

/// The words for operations and literals, which listings and profiles use too. The first word of
/// an operation is its opcode.
pub struct Spelling<'p> {
    pub program: &'p Program,
    pub name: &'p dyn Fn(FunctionId) -> String,
}

impl<'p> Spelling<'p> {
    /// Leaves out the names of functions.
    pub fn anonymous(program: &'p Program) -> Self {
        Self { program, name: &|_| String::new() }
    }

    pub fn terminator(&self, terminator: &Terminator) -> String {
        match *terminator {
            Terminator::Jump(..) => "jump".into(),
            Terminator::Branch { test, .. } => self.test(test),
            Terminator::Switch { .. } => "switch".into(),
            Terminator::Return(_) => "return".into(),
            Terminator::TailCall { callee, .. } => format!("tail-{}", self.call(callee)),
            Terminator::Unreachable => "unreachable".into(),
        }
    }

    /// The cases of a switch, each with the name of its target.
    pub fn cases(&self, cases: &[Literal], targets: &[impl Display]) -> String {
        let keys = cases.iter().map(|&case| self.literal(case)).chain(["else".into()]);
        keys.zip(targets)
            .map(|(key, target)| format!("{key} {target}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn test(&self, test: Test) -> String {
        match test {
            Test::Is { yes, .. } => format!("is {}", kinds_text(yes)),
            Test::IsRecord { record, .. } => format!("is {}", self.shape(Shape::Record(record))),
            Test::Primitive(primitive) => primitive.signature().shown_name().into(),
            Test::IsUnwinding => "unwinding?".into(),
            Test::HasRoom(bytes) => format!("room-for {bytes}"),
            Test::CanSelfTag => "can-self-tag?".into(),
        }
    }

    pub fn op(&self, op: Op) -> String {
        match op {
            Op::Primitive(primitive) => primitive.signature().shown_name().into(),
            Op::CallOut(function) => {
                format!("call-out {}", self.program.tables.foreign[function].name)
            }
            Op::Foreign(function) => {
                format!("c-call {}", self.program.tables.foreign[function].name)
            }
            Op::Call(callee) => self.call(callee),
            Op::Make(shape) => format!("make {}", self.shape(shape)),
            Op::MakeOnStack(shape) => format!("make-on-stack {}", self.shape(shape)),
            Op::Load(shape, field) => format!("load {}[{field}]", self.shape(shape)),
            Op::Store(shape, field) => format!("store {}[{field}]", self.shape(shape)),
            Op::GlobalRef(global) => format!("global {}", self.program.globals[global].name),
            Op::GlobalSet(global) => format!("set-global {}", self.program.globals[global].name),
            Op::SiteSet => "set-site".into(),
            Op::Refine => "refine".into(),
            Op::SetResults => "set-results".into(),
            Op::Result(index) => format!("result {index}"),
            Op::SetDoubleResult(index) => format!("set-double-result {index}"),
            Op::DoubleResult(index) => format!("double-result {index}"),
            Op::RegionMark => "region-mark".into(),
            Op::Epoch => "epoch".into(),
            Op::ReleaseRegion => "release-region".into(),
            Op::EndEpoch => "end-epoch".into(),
            Op::EndEpochIfYoung => "end-epoch-if-young".into(),
            Op::EndEpochIfOlder => "end-epoch-if-older".into(),
            Op::ExpectScratch => "expect-scratch".into(),
            Op::Unbox => "unbox".into(),
            Op::Box => "box".into(),
            Op::SelfTag => "self-tag".into(),
            Op::Collect(bytes) => format!("collect {bytes}"),
            Op::AllocateVector => "allocate-vector".into(),
            Op::InitializeVector => "initialize-vector".into(),
            Op::RootStore(slot) => format!("set-root {slot}"),
            Op::RootLoad(slot) => format!("root {slot}"),
        }
    }

    fn call(&self, callee: Callee) -> String {
        match callee {
            Callee::Direct(function) => format!("call {}", (self.name)(function)),
            Callee::Indirect(_) => "call-indirect".into(),
            Callee::Delimited => "call-delimited".into(),
        }
    }

    fn shape(&self, shape: Shape) -> String {
        match shape {
            Shape::Record(record) => format!("record {}", self.program.tables.records[record].name),
            _ => format!("{shape:?}").to_lowercase(),
        }
    }

    pub fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Fixnum(n) => n.to_string(),
            Literal::Site(_) => "#site".into(),
            Literal::CAPTURING => "#capturing".into(),
            Literal::ESCAPING => "#escaping".into(),
            Literal::Immediate(word) => match literal.kinds() {
                Kinds::CHAR => format!("#\\x{:x}", word >> layout::CHAR_SHIFT),
                kind => format!("#{}", kinds_text(kind)),
            },
            Literal::Flonum(bits) => format!("{:?}", f64::from_bits(bits)),
            Literal::Datum(id) => constant_text(id, &self.program.tables.constants),
            Literal::Closure(entry) => format!("#closure {}", (self.name)(entry)),
            Literal::Code(entry) => format!("#code {}", (self.name)(entry)),
        }
    }
}

pub fn type_text(kinds: Kinds, rep: Rep) -> String {
    if rep == Rep::Double { "double".into() } else { kinds_text(kinds) }
}

/// A larger set is shown by what it lacks.
pub fn kinds_text(kinds: Kinds) -> String {
    const UNIONS: &[(Kinds, &str)] = &[
        (Kinds::DATUM, "datum"),
        (Kinds::NUMBER, "number"),
        (Kinds::REAL, "real"),
        (Kinds::INTEGER, "integer"),
        (Kinds::BOOLEAN, "boolean"),
    ];
    if kinds.is_empty() || kinds.is_all() {
        return if kinds.is_empty() { "none" } else { "any" }.into();
    }
    if (!kinds).iter().count() < 4 {
        return format!("not-{}", kinds_text(!kinds));
    }
    let mut rest = kinds;
    let mut names = Vec::new();
    for &(union, name) in UNIONS {
        if rest.contains(union) {
            rest -= union;
            names.push(name.to_owned());
        }
    }
    names.extend(rest.iter_names().map(|(name, _)| name.to_lowercase()));
    names.join("|")
}

/// Compound data is shown by its kind alone, since it can be huge or cyclic.
pub fn constant_text(id: ConstantId, constants: &Constants) -> String {
    match &constants[id] {
        Constant::Integer(integer) => integer.to_string(),
        Constant::Flonum(bits) => format!("{:?}", f64::from_bits(*bits)),
        Constant::Char(character) => format!("#\\x{:x}", u32::from(*character)),
        Constant::Symbol(name) => format!("'{}", name.escape_debug()),
        Constant::String(text) => format!("{text:?}"),
        other => format!("#{}", kinds_text(other.kinds())),
    }
}

/// The name by which the program calls the operation.
pub fn operation_name(operation: Operation, tables: &Tables) -> String {
    let field = |record, index: u32| &tables.records[record].fields[index as usize];
    match operation {
        Operation::Primitive(primitive) => primitive.signature().shown_name().into(),
        Operation::Is(Kinds::FALSE) => "not".into(),
        Operation::Is(kinds) => format!("{}?", kinds_text(kinds)),
        Operation::MakeRecord(record) => format!("make-{}", tables.records[record].name),
        Operation::IsRecord(record) => format!("{}?", tables.records[record].name),
        Operation::RecordRef(record, index) => field(record, index).accessor.to_string(),
        Operation::RecordSet(record, index) => {
            let field = field(record, index);
            field.modifier.as_ref().unwrap_or(&field.accessor).to_string()
        }
        Operation::Foreign(function) => tables.foreign[function].name.to_string(),
    }
}
