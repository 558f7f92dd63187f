//! Builds the LLVM module of one partition.
//!
//! A value is an integer as wide as a word, and becomes a pointer only to be loaded from. LLVM thus
//! knows nothing of the collector: after a collection, MIR has loaded every pointer afresh.

mod backtrace;
mod callbacks;
mod calls;
mod counted_loops;
mod counters;
mod debug_info;
mod definitions;
mod elements;
mod foreign;
mod function;
mod memory;
mod numbers;
mod objects;
mod parallel;
mod regions;
mod sequences;
mod switches;
mod tests;
pub mod trace;
mod trampoline;
mod windows;
mod words;

use crate::Options;
use crate::convention::{Convention, Prototype};
use crate::data::{StaticData, Word};
use crate::partition::Partition;
use crate::tables::RuntimeTables;
use cranelift_entity::PrimaryMap;
use debug_info::DebugInfo;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::types::{
    BasicMetadataTypeEnum, BasicType, FloatType, FunctionType, IntType, PointerType,
};
use inkwell::values::{
    BasicMetadataValueEnum, CallSiteValue, FunctionValue, GlobalValue, IntValue, PointerValue,
};
use inkwell::{AddressSpace, GlobalVisibility};
use trace::Trace;
use vivace_frontend::hir::{ForeignFunction, ForeignId};
use vivace_frontend::source::SourceMap;
use vivace_middle::Target;
use vivace_middle::mir::{Callee, Function, FunctionId, Literal, Program, Records};
use vivace_middle::profile::Counters;

type Emitted<T = ()> = Result<T, BuilderError>;

/// What every partition needs of the program, in a form that threads can share.
pub struct Plan<'p> {
    pub target: &'static Target,
    pub options: &'p Options,
    sources: &'p SourceMap,
    pub functions: &'p PrimaryMap<FunctionId, Function>,
    records: &'p Records,
    foreign: &'p PrimaryMap<ForeignId, ForeignFunction>,
    globals: Vec<Literal>,
    /// The runtime's name for each function that it calls.
    exports: [(&'static str, FunctionId); 3],
    convention: Convention,
    data: StaticData,
    tables: RuntimeTables,
    counters: Option<Counters>,
    is_traced: bool,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, sources: &'p SourceMap, options: &'p Options) -> Self {
        Self {
            target: program.target,
            options,
            sources,
            functions: &program.functions,
            records: &program.records,
            foreign: &program.tables.foreign,
            globals: program.globals.values().map(|global| global.initial).collect(),
            exports: [
                ("vv_scheme_start", program.start),
                ("vv_scheme_restart", program.restart),
                ("vv_scheme_callback", program.callback),
            ],
            convention: Convention::new(program),
            data: StaticData::new(program),
            tables: RuntimeTables::new(program, sources),
            counters: options.counts.then(|| Counters::place(program)),
            is_traced: false,
        }
    }

    /// With the debug information that `inspect` reads.
    pub fn traced(self) -> Self {
        Self { is_traced: true, ..self }
    }
}

pub fn module<'c>(
    context: &'c Context,
    machine: &TargetMachine,
    plan: &Plan,
    partition: &Partition,
) -> Emitted<Module<'c>> {
    let module = context.create_module("program");
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
    let debug_info = plan.options.debug_info.then(|| DebugInfo::new(context, &module, plan));
    let trace = plan.is_traced.then(|| Trace::new(context, &module, plan.target.word_bits()));
    let unit = Unit {
        context,
        module,
        builder: context.create_builder(),
        plan,
        partition,
        word: context.ptr_sized_int_type(&machine.get_target_data(), None),
        double: context.f64_type(),
        pointer: context.ptr_type(AddressSpace::default()),
        alias_tags: Default::default(),
        debug_info,
        trace,
    };
    if partition.is_main {
        unit.define_data();
        unit.define_exports()?;
        unit.define_callback_entries()?;
    }
    for &id in &partition.functions {
        function::define(&unit, id)?;
    }
    Ok(unit.module)
}

/// A module being built.
pub struct Unit<'c, 'p> {
    context: &'c Context,
    module: Module<'c>,
    builder: Builder<'c>,
    plan: &'p Plan<'p>,
    partition: &'p Partition,
    word: IntType<'c>,
    double: FloatType<'c>,
    pointer: PointerType<'c>,
    alias_tags: memory::AliasTags<'c>,
    debug_info: Option<DebugInfo<'c, 'p>>,
    trace: Option<Trace<'c>>,
}

impl<'c> Unit<'c, '_> {
    fn int(&self, bits: u64) -> IntValue<'c> {
        self.word.const_int(bits & (u64::MAX >> (64 - self.plan.target.word_bits())), false)
    }

    /// LLVM neither moves nor merges it.
    fn assembly(
        &self,
        text: &str,
        constraints: &str,
        signature: FunctionType<'c>,
        operands: &[BasicMetadataValueEnum<'c>],
    ) -> Emitted<CallSiteValue<'c>> {
        let (text, constraints, has_effects) = (text.into(), constraints.into(), true);
        let code = self.context.create_inline_asm(
            signature,
            text,
            constraints,
            has_effects,
            false,
            None,
            false,
        );
        self.builder.build_indirect_call(signature, code, operands, "")
    }

    fn constant_word(&self, word: Word) -> IntValue<'c> {
        match word {
            Word::Bits(bits) => self.int(bits),
            Word::Data(offset) => {
                self.symbol("vv_static_data").const_to_int(self.word).const_add(self.int(offset))
            }
            Word::Code(entry) if self.plan.functions[entry].is_defined() => {
                self.function(entry).as_global_value().as_pointer_value().const_to_int(self.word)
            }
            // Never called, but it tells the closure from others.
            Word::Code(entry) => self.int(entry.as_u32().into()),
        }
    }

    /// The address of a variable that the runtime or the main partition defines.
    fn symbol(&self, name: &str) -> PointerValue<'c> {
        let declare = || self.add_global(name, self.context.i8_type().array_type(0));
        self.module.get_global(name).unwrap_or_else(declare).as_pointer_value()
    }

    fn add_global(&self, name: &str, contents: impl BasicType<'c>) -> GlobalValue<'c> {
        let global = self.module.add_global(contents, None, name);
        global.set_visibility(GlobalVisibility::Hidden);
        global
    }

    fn function(&self, id: FunctionId) -> FunctionValue<'c> {
        // The suffix keeps the name apart from every other function's and from C's.
        let is_plain = |c: char| c.is_ascii_graphic() && !"@\"\\".contains(c);
        let name = self.plan.functions[id].name.replace(|c| !is_plain(c), "_");
        let name =
            format!("{}.{}", name.trim_start_matches('.').replace("llvm.", "llvm_"), id.as_u32());
        self.module.get_function(&name).unwrap_or_else(|| {
            let prototype = self.plan.convention.prototype(Callee::Direct(id));
            let function = self.module.add_function(&name, self.function_type(prototype), None);
            function.set_call_conventions(self.plan.target.calling_convention);
            function.as_global_value().set_visibility(GlobalVisibility::Hidden);
            self.add_attribute(function, "nounwind");
            self.add_unwind_table(function);
            function
        })
    }

    fn c_function(&self, name: &str, signature: FunctionType<'c>) -> FunctionValue<'c> {
        self.module.get_function(name).unwrap_or_else(|| {
            let function = self.module.add_function(name, signature, None);
            self.add_attribute(function, "nounwind");
            function
        })
    }

    fn add_attribute(&self, function: FunctionValue, name: &str) {
        let attribute =
            self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0);
        function.add_attribute(AttributeLoc::Function, attribute);
    }

    fn function_type(&self, prototype: Prototype) -> FunctionType<'c> {
        let mut params: Vec<BasicMetadataTypeEnum> = vec![self.pointer.into()];
        params.resize(1 + prototype.words, self.word.into());
        params.resize(1 + prototype.words + prototype.doubles, self.double.into());
        if prototype.returns_double {
            self.double.fn_type(&params, false)
        } else {
            self.word.fn_type(&params, false)
        }
    }
}
