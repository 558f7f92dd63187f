//! Chooses the uses of `call/cc` that need no capture.
//!
//! One that still captures rules out those that can be waiting for it. So all are assumed to do
//! without, and then those that cannot are struck off, for a few rounds of the call graph's size.

use crate::budget;
use crate::context::Context;
use crate::mir::{CallGraph, Callee, FunctionId, Op, Program, Terminator, Value};
use crate::passes::holders::{Holders, Object, Place};
use crate::remark::{Label, Note, Outcome};
use crate::strategy::Strategy;
use cranelift_entity::{EntityRef, SecondaryMap};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::policy::Switch;

pub struct Site {
    pub place: Place,
    /// That of the receiver.
    pub entry: FunctionId,
    pub must_stay_tail: bool,
}

/// An entry's first argument follows the closure and the count.
const FIRST_ARGUMENT: usize = 2;

pub fn choose(program: &Program, cx: &mut Context) -> Vec<Site> {
    if cx.follows(Strategy::HeapContinuations) || cx.follows(Strategy::EscapeOnlyContinuations) {
        return Vec::new();
    }
    let mut sites = with_known_receivers(program);
    sites.retain(|site| cx.sources.policy(site.place.origin(program)).allows(Switch::Optimize));
    if sites.is_empty() {
        return sites;
    }
    let graph = Holders::new(program);
    let mut makes = graph.makes.iter().map(|&(_, make)| make);
    let make = makes.find(|make| make.function == program.continuation_to);
    let mut continuation = Object::made_at(program, make.expect("the hook makes a closure"));
    continuation.is_continuation = true;
    sites.retain(|site| {
        let received = program.functions[site.entry].params()[FIRST_ARGUMENT];
        let Err(escape) = graph.trace(program, site.entry, received, continuation) else {
            return true;
        };
        cx.remark(Label::Idyn4, Outcome::Missed, site.place.origin(program), |sources| {
            let note =
                Note::new(format!("the continuation is captured, since it {}", escape.reason()));
            escape.with_path(note, program, sources)
        });
        false
    });

    for _ in 0..budget::ESCAPE_ROUNDS {
        let count = sites.len();
        strike_off(program, &mut sites, cx);
        if sites.len() == count {
            for site in &sites {
                cx.remark(
                    Label::Idyn3,
                    Outcome::Done,
                    site.place.origin(program),
                    |_| "the continuation is not captured: calling it returns to here",
                );
            }
            return sites;
        }
    }
    Vec::new()
}

fn with_known_receivers(program: &Program) -> Vec<Site> {
    let capture = Callee::Direct(program.capture);
    let mut sites = Vec::new();
    for id in program.reachable() {
        let function = &program.functions[id];
        if function.calls().all(|(callee, _)| callee != capture) {
            continue;
        }
        let mut entries = SecondaryMap::<Value, Option<FunctionId>>::new();
        let entry_of = |value: Value| function.values[value].literal?.entry();
        for inst in function.blocks.values().flat_map(|block| &block.insts) {
            if let (Op::Make(_), Some(&code)) = (inst.op, inst.operands.first()) {
                entries[inst.result] = entry_of(code);
            }
        }
        for (block_id, block) in &function.blocks {
            let calls = block.insts.iter().map(|inst| (inst.op.callee(), &inst.operands[..]));
            let tail_call = match &block.terminator {
                Terminator::TailCall { callee, operands, .. } => {
                    Some((Some(*callee), &operands[..]))
                }
                _ => None,
            };
            for (index, (callee, operands)) in calls.chain(tail_call).enumerate() {
                if callee == Some(capture)
                    && let Some(entry) = entry_of(operands[0]).or(entries[operands[0]])
                    && function.values[operands[0]].kinds == Kinds::PROCEDURE
                    && program.functions[entry].is_defined()
                {
                    let place = Place { function: id, block: block_id, index, operand: None };
                    sites.push(Site { place, entry, must_stay_tail: false });
                }
            }
        }
    }
    sites
}

fn strike_off(program: &Program, sites: &mut Vec<Site>, cx: &mut Context) {
    let is_tail = |site: &Site| site.place.inst(program).is_none();
    let mut own_sites = SecondaryMap::<FunctionId, Vec<(FunctionId, bool)>>::new();
    sites.iter().for_each(|site| own_sites[site.place.function].push((site.entry, is_tail(site))));
    // The calls that a function would make, with each of its sites calling the receiver instead.
    let calls_of = |id: FunctionId| {
        let mut calls: Vec<_> = program.functions[id].calls().collect();
        for &(entry, is_tail) in &own_sites[id] {
            let site =
                calls.iter_mut().find(|call| **call == (Callee::Direct(program.capture), is_tail));
            *site.expect("a site is a call of the hook") = (Callee::Direct(entry), is_tail);
        }
        calls.into_iter()
    };
    let all_calls = CallGraph::new(program, |id| calls_of(id).map(|(callee, _)| callee).collect());
    let tail_calls = CallGraph::new(program, |id| {
        calls_of(id).filter_map(|(callee, tail)| tail.then_some(callee)).collect()
    });
    let reachable = program.reachable();
    let suspends =
        |&id: &FunctionId| program.functions[id].has_op(Op::Primitive(Primitive::Suspend));
    let captures = all_calls.callers_of(reachable.iter().copied().filter(suspends));
    let after_capture =
        tail_calls.callees_of(reachable.iter().copied().filter(|&id| captures.has_function(id)));
    let cycles = tail_calls.cycles().0;

    sites.retain_mut(|site| {
        let cycle = cycles[site.entry.index()];
        site.must_stay_tail = is_tail(site) && cycle.is_some() && cycle == cycles[site.place.function.index()];
        let loses_catcher = captures.has_function(site.entry)
            || (site.must_stay_tail && after_capture.has_function(site.place.function));
        if loses_catcher {
            cx.remark(Label::Idyn4, Outcome::Missed, site.place.origin(program), |_| {
                "the continuation is captured, since `guard` or another `call/cc` captures within it"
            });
        }
        !loses_catcher
    });
}
