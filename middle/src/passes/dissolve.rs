//! Keeps in registers the objects that never leave their function.
//!
//! An object that is only loaded from and stored into becomes one SSA value for each field. That
//! covers the cells of assigned variables, closures whose calls were inlined, and multiple values.
//! An object that is stored into stays if a continuation can be captured here, since every re-entry
//! has to see the same object. Dissolving a list frees its tail, so there are a few rounds, each
//! linear in the function plus the parameters that it adds.

use super::clean::clean;
use super::continuations;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{Block, BlockId, Cfg, Function, Literal, Op, Program, Shape, Terminator, Value};
use crate::remark::{Label, Outcome};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::Kinds;

pub fn run(program: &mut Program, cx: &mut Context) {
    let captures = continuations::capturing(program);
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        for _ in 0..budget::DISSOLVING_ROUNDS {
            let objects = find_objects(function, !captures.has_function(id));
            if objects.is_empty() || !dissolve(function, &objects, cx) {
                break;
            }
            clean(id, function, cx);
        }
    }
}

/// Each object that can be dissolved, with its shape and its number of fields.
type Objects = FxHashMap<Value, (Shape, usize)>;

fn find_objects(function: &Function, allows_stores: bool) -> Objects {
    let insts = || function.blocks.values().flat_map(|block| &block.insts);
    let mut objects: Objects = insts()
        .filter_map(|inst| match inst.op {
            Op::Make(shape) => Some((inst.result, (shape, inst.operands.len()))),
            _ => None,
        })
        .collect();
    for inst in insts() {
        let accessed = match inst.op {
            Op::Load(shape, field) => Some((shape, field)),
            Op::Store(shape, field) if allows_stores => Some((shape, field)),
            _ => None,
        };
        let is_access = accessed.is_some_and(|(shape, field)| {
            let made = objects.get(&inst.operands[0]);
            made.is_some_and(|&(made, fields)| made == shape && (field as usize) < fields)
        });
        inst.operands[usize::from(is_access)..].iter().for_each(|value| _ = objects.remove(value));
    }
    for block in function.blocks.values() {
        block.terminator.operands().iter().for_each(|value| _ = objects.remove(value));
    }
    objects
}

/// Says whether the budget allowed it.
fn dissolve(function: &mut Function, objects: &Objects, cx: &mut Context) -> bool {
    let cfg = Cfg::new(function);
    let live_in = cfg.live_in(function, |value| objects.contains_key(&value));
    let carried = cfg.order.iter().flat_map(|&block| &live_in[block]);
    if carried.map(|object| objects[object].1).sum::<usize>() > budget::PROMOTION_PARAMETERS {
        return false;
    }
    let unspecified = function.add_literal(Literal::UNSPECIFIED);
    // The fields of the live objects where each block that is not a merge starts.
    let mut inherited = SecondaryMap::<BlockId, FxHashMap<Value, Vec<Value>>>::new();
    let mut loaded = SecondaryMap::<Value, Option<Value>>::new();
    for &id in &cfg.order {
        let mut fields = std::mem::take(&mut inherited[id]);
        for &object in live_in[id].iter().filter(|_| cfg.is_merge(id)) {
            let params: Vec<_> =
                (0..objects[&object].1).map(|_| function.add_value(Kinds::ANY)).collect();
            function.blocks[id].params.extend(&params);
            fields.insert(object, params);
        }
        let block = &mut function.blocks[id];
        replace_accesses(block, objects, &mut fields, &mut loaded, unspecified, cx);
        match &mut block.terminator {
            Terminator::Jump(target, arguments) if cfg.is_merge(*target) => {
                arguments
                    .extend(live_in[*target].iter().flat_map(|object| &fields[object]).copied());
            }
            terminator => {
                for &next in terminator.successors() {
                    inherited[next] =
                        live_in[next].iter().map(|&o| (o, fields[&o].clone())).collect();
                }
            }
        }
    }
    true
}

fn replace_accesses(
    block: &mut Block,
    objects: &Objects,
    fields: &mut FxHashMap<Value, Vec<Value>>,
    loaded: &mut SecondaryMap<Value, Option<Value>>,
    unspecified: Value,
    cx: &mut Context,
) {
    block.insts.retain_mut(|inst| {
        inst.operands.iter_mut().for_each(|value| *value = loaded[*value].unwrap_or(*value));
        match (inst.op, inst.operands.first().and_then(|object| fields.get_mut(object))) {
            (Op::Make(_), _) if objects.contains_key(&inst.result) => {
                cx.remark(
                    Label::Idyn3,
                    Outcome::Done,
                    inst.origin,
                    |_| "the object is never made: its fields stay in registers",
                );
                fields.insert(inst.result, inst.operands.to_vec());
            }
            (Op::Load(_, field), Some(current)) => {
                loaded[inst.result] = Some(current[field as usize])
            }
            (Op::Store(_, field), Some(current)) => {
                current[field as usize] = inst.operands[1];
                loaded[inst.result] = Some(unspecified);
            }
            _ => return true,
        }
        false
    });
    for value in block.terminator.operands_mut() {
        *value = loaded[*value].unwrap_or(*value);
    }
}
