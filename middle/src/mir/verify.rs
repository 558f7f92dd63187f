//! Checks the rules that passes rely on:
//!
//! - Nothing leads to the entry block, and a branch's target has no parameters and no other
//!   predecessor.
//! - A jump passes as many values as its target takes, and a direct call as many as its callee.
//! - Each value is defined once, and on every path to each of its uses.
//! - A double or a word is passed, returned and tail-called exactly where one is expected.

use super::{Block, Callee, Cfg, ENTRY, Function, Program, Rep, Terminator, Value};
use cranelift_entity::EntitySet;

pub fn verify(program: &Program) -> Result<(), String> {
    program.reachable().into_iter().try_for_each(|id| {
        let function = &program.functions[id];
        verify_function(program, function)
            .map_err(|fault| format!("{}.{id}: {fault}", function.name))
    })
}

fn verify_function(program: &Program, function: &Function) -> Result<(), String> {
    let cfg = Cfg::new(function);
    require(cfg.predecessors[ENTRY].is_empty(), "the entry block has a predecessor")?;
    if let Some(value) = cfg.live_in(function, |_| true)[ENTRY].first() {
        return Err(format!("{value} is used where it may not be defined"));
    }
    let mut defined = EntitySet::new();
    for &id in &cfg.order {
        let block = &function.blocks[id];
        verify_definitions(function, block, &mut defined)
            .and_then(|()| verify_transfers(program, function, block, &cfg))
            .map_err(|fault| format!("{id}: {fault}"))?;
    }
    Ok(())
}

fn verify_definitions(
    function: &Function,
    block: &Block,
    defined: &mut EntitySet<Value>,
) -> Result<(), String> {
    for &param in &block.params {
        require(defined.insert(param), "a parameter is defined twice")?;
    }
    for inst in &block.insts {
        let is_ready = |&value: &Value| function.is_literal(value) || defined.contains(value);
        require(inst.operands.iter().all(is_ready), "an operand is used before its definition")?;
        require(!function.is_literal(inst.result), "an instruction defines a literal")?;
        require(defined.insert(inst.result), "a result is defined twice")?;
    }
    Ok(())
}

fn verify_transfers(
    program: &Program,
    function: &Function,
    block: &Block,
    cfg: &Cfg,
) -> Result<(), String> {
    let fits = |value: Value, rep: Rep| {
        function.is_literal(value) || function.values[value].rep.bare() == rep.bare()
    };
    let passes = |arguments: &[Value], receiver: &Function, params: &[Value]| {
        require(arguments.len() == params.len(), "the wrong number of values is passed")?;
        let mut pairs = arguments.iter().zip(params);
        let all_fit = pairs.all(|(&argument, &param)| fits(argument, receiver.values[param].rep));
        require(all_fit, "a value is passed in the wrong representation")
    };
    let calls = |callee: Callee, arguments: &[Value], result: Rep| {
        let Some(callee) = callee.function() else {
            return require(
                result.bare().is_none(),
                "an indirect call is expected to give a bare number",
            );
        };
        let callee = &program.functions[callee];
        require(callee.is_defined(), "a callee has no code")?;
        let is_same_bank = callee.result_rep.bare() == result.bare();
        require(is_same_bank, "a result is received in the wrong representation")?;
        passes(arguments, callee, callee.params())
    };
    for inst in &block.insts {
        if let Some(callee) = inst.op.callee() {
            calls(callee, &inst.operands, function.values[inst.result].rep)?;
        }
    }
    match &block.terminator {
        Terminator::Jump(target, arguments) => {
            passes(arguments, function, &function.blocks[*target].params)
        }
        Terminator::Branch { .. } | Terminator::Switch { .. } => {
            let targets = block.terminator.successors();
            let is_own =
                |&target| !cfg.is_merge(target) && function.blocks[target].params.is_empty();
            require(targets.iter().all(is_own), "a branch's target is shared or has parameters")
        }
        Terminator::Return(value) => {
            require(fits(*value, function.result_rep), "the wrong representation is returned")
        }
        Terminator::TailCall { callee, operands, .. } => {
            calls(*callee, operands, function.result_rep)
        }
        Terminator::Unreachable => Ok(()),
    }
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}
