//! Runs LLVM on one partition: builds its module, optimizes it and generates code.

use crate::emit::{self, Plan};
use crate::partition::Partition;
use crate::{Options, Output, diagnostics};
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{
    CodeModel, FileType, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple,
};
use std::sync::Once;
use vivace_middle::Level;
use vivace_middle::activity;

/// The middle end has inlined and specialized, so LLVM is left the work within a function.
fn pipeline(level: Level, has_counted_loop: bool) -> Option<String> {
    // With a bonus, two tag tests become one branch, on flags that first go through registers.
    let tidy = "instcombine<no-verify-fixpoint>,simplifycfg<bonus-inst-threshold=0>";
    let loops = "loop-mssa(loop-rotate,licm)";
    let vectorize = if has_counted_loop {
        "loop(indvars,loop-idiom,loop-deletion),instcombine<no-verify-fixpoint>,loop-vectorize,early-cse,"
    } else {
        ""
    };
    match level {
        Level::O0 => None,
        Level::O1 => Some(format!("function(early-cse<memssa>,{tidy})")),
        Level::O2 => Some(format!(
            "function(early-cse<memssa>,{tidy},jump-threading,correlated-propagation,{loops},gvn,dse,\
             jump-threading,{vectorize}sink,{tidy})"
        )),
    }
}

pub struct Compiled {
    pub contents: Vec<u8>,
    /// LLVM's remarks, if `inspect` has asked for them.
    pub messages: Vec<String>,
}

pub fn compile(plan: &Plan, partition: &Partition) -> Result<Compiled, String> {
    let _scope = activity::in_pass("llvm");
    let contents = generate(plan, partition)?;
    Ok(Compiled { contents, messages: diagnostics::take()? })
}

fn generate(plan: &Plan, partition: &Partition) -> Result<Vec<u8>, String> {
    let machine = target_machine(plan.target, plan.options, partition.level)?;
    let context = Context::create();
    diagnostics::collect_from(&context);
    let module = emit::module(&context, &machine, plan, partition).map_err(|e| e.to_string())?;
    if plan.options.verify {
        module.verify().map_err(|fault| format!("invalid LLVM IR: {}", fault.to_string_lossy()))?;
    }
    let mut blocks = partition.functions.iter().flat_map(|&id| plan.functions[id].blocks.values());
    if let Some(passes) = pipeline(partition.level, blocks.any(|block| block.is_counted_loop)) {
        module
            .run_passes(&passes, &machine, PassBuilderOptions::create())
            .map_err(|e| e.to_string())?;
    }
    let file_type = match plan.options.output {
        Output::LlvmIr => return Ok(module.to_string().into_bytes()),
        Output::Assembly => FileType::Assembly,
        Output::Object | Output::Objects => FileType::Object,
    };
    let buffer = machine.write_to_memory_buffer(&module, file_type).map_err(|e| e.to_string())?;
    Ok(buffer.as_slice().to_vec())
}

fn target_machine(
    target: &vivace_middle::Target,
    options: &Options,
    level: Level,
) -> Result<TargetMachine, String> {
    static INITIALIZE: Once = Once::new();
    INITIALIZE.call_once(|| Target::initialize_all(&InitializationConfig::default()));
    let (cpu, features) = match options.cpu.as_deref() {
        Some("native") => (
            TargetMachine::get_host_cpu_name().to_string(),
            TargetMachine::get_host_cpu_features().to_string(),
        ),
        named => (named.unwrap_or(target.cpu).to_owned(), target.features.to_owned()),
    };
    let effort = match level {
        Level::O0 => OptimizationLevel::None,
        Level::O1 => OptimizationLevel::Less,
        Level::O2 => OptimizationLevel::Default,
    };
    let triple = TargetTriple::create(target.triple);
    Target::from_triple(&triple)
        .map_err(|fault| fault.to_string())?
        .create_target_machine(
            &triple,
            &cpu,
            &features,
            effort,
            RelocMode::Static,
            CodeModel::Default,
        )
        .ok_or_else(|| format!("LLVM cannot generate code for {}", target.triple))
}
