//! Makes the speculative code of fused chains unobservable.
//!
//! A *stretch* runs from the true side of a `%speculating?` test to a `%commit`. Calls in it are
//! inlined, and whatever is left that could be observed becomes a jump to the test's false side: a
//! store, a failed check, another call, a jump out. Nothing has changed by then, so that side can
//! start afresh. A loop in a stretch also gives up after very many turns, since the program as it
//! was written may have stopped at an error before it got there.
//!
//! A stretch that would nearly always give up is removed, and its chain's `%may-speculate?` test
//! turns false. The cost is the size of the function for each call that is inlined.

mod stretch;

use super::clean::clean;
use super::inline::append_body;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    BlockId, Builder, CallGraph, Cfg, Function, FunctionId, Heat, Literal, Op, Operands, Program,
    Role, Shape, Terminator, Test,
};
use crate::remark::{Label, Note, Outcome};
use rustc_hash::FxHashMap;
use stretch::{Obstacle, Stretch};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::source::Origin;

const SHARED_WORK: Op = Op::Primitive(Primitive::SharedWork);

/// For each chain, what stands in its way if every copy of its stretch was removed.
type Verdicts = FxHashMap<i64, Option<Obstacle>>;

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    let has = |id: FunctionId, test| !tests(&program.functions[id], test).is_empty();
    let hosts: Vec<_> =
        reachable.iter().copied().filter(|&id| has(id, Primitive::MaySpeculate)).collect();
    if hosts.is_empty() {
        return;
    }
    let mut verdicts = Verdicts::default();
    // From the inside outward, so that a stretch finds a chain within it already settled.
    let (_, callees_first) = CallGraph::of_direct_calls(program).cycles();
    for id in callees_first {
        if tests(&program.functions[id], Primitive::IsSpeculating).is_empty() {
            continue;
        }
        let mut function = program.functions[id].clone();
        for test in tests(&function, Primitive::IsSpeculating) {
            let chain = literal_operand(&function, test, 0);
            let obstacle = settle(&mut function, test, program, cx).err();
            if let Some(chain) = chain {
                let verdict = verdicts.entry(chain).or_insert(obstacle);
                *verdict = verdict.and(obstacle);
            }
        }
        if function.has_op(SHARED_WORK) {
            assert!(function.role == Role::NeverInline, "a kernel has been merged into its caller");
            function.role = Role::Kernel;
        }
        for block in function.blocks.values_mut() {
            block.insts.retain(|inst| inst.op != SHARED_WORK && inst.op != stretch::COMMIT);
        }
        clean(id, &mut function, cx);
        program.functions[id] = function;
    }
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let tests = tests(function, Primitive::MaySpeculate);
        tests.iter().for_each(|&test| choose_loop(function, test, &verdicts, cx));
        if !tests.is_empty() {
            clean(id, function, cx);
        }
    }
}

/// The blocks that end in such a test, the last first.
fn tests(function: &Function, primitive: Primitive) -> Vec<BlockId> {
    let ends_in_test = |&block: &BlockId| {
        matches!(function.blocks[block].terminator,
            Terminator::Branch { test, .. } if test == Test::Primitive(primitive))
    };
    function.blocks.keys().rev().filter(ends_in_test).collect()
}

fn literal_operand(function: &Function, test: BlockId, index: usize) -> Option<i64> {
    match function.values[function.blocks[test].terminator.operands()[index]].literal? {
        Literal::Fixnum(n) => Some(n),
        _ => None,
    }
}

/// Replaces a test with a jump to one side, and gives the test's origin.
fn decide(function: &mut Function, test: BlockId, outcome: bool) -> Origin {
    let terminator = &mut function.blocks[test].terminator;
    let origin = terminator.origin().expect("a branch has one");
    *terminator = Terminator::Jump(terminator.successors()[usize::from(!outcome)], Operands::new());
    origin
}

fn settle(
    function: &mut Function,
    test: BlockId,
    program: &Program,
    cx: &mut Context,
) -> Result<(), Obstacle> {
    let give_up = function.blocks[test].terminator.successors()[1];
    let mut stretch = Stretch::after(test, function, &program.tables, cx.sources);
    let mut size_left = budget::SPECULATED_CODE;
    while let Some((block, index, callee)) =
        stretch.calls.iter().copied().find(|&(_, _, callee)| {
            let callee = &program.functions[callee];
            callee.role == Role::Ordinary && callee.is_defined() && callee.size() <= size_left
        })
    {
        size_left -= program.functions[callee].size();
        let after = function.split_block(block, index + 1);
        let call = function.blocks[block].insts.remove(index);
        function.blocks[after].params.push(call.result);
        let continuation = Some((after, function.values[call.result].kinds));
        let entry =
            append_body(function, &program.functions[callee], continuation, Some(call.origin), cx);
        function.blocks[block].terminator = Terminator::Jump(entry, call.operands);
        stretch = Stretch::after(test, function, &program.tables, cx.sources);
    }
    let origin = decide(function, test, stretch.obstacle.is_none());
    if let Some(obstacle) = stretch.obstacle {
        return Err(obstacle);
    }
    stretch.cut_to(give_up, function);
    limit_turns(function, &stretch, give_up, origin);
    Ok(())
}

/// Counts the turns of the stretch's loops in a cell, which `dissolve` will keep in a register.
fn limit_turns(function: &mut Function, stretch: &Stretch, give_up: BlockId, origin: Origin) {
    let cfg = Cfg::new(function);
    let is_header = |&block: &BlockId| cfg.is_reachable(block) && cfg.is_loop_header(block);
    let headers: Vec<_> = stretch.blocks.iter().copied().filter(is_header).collect();
    if headers.is_empty() {
        return;
    }
    let turns_left = Builder::edit(function, stretch.test, origin, |builder| {
        let limit = builder.fixnum(budget::SPECULATED_TURNS);
        builder.make(Shape::Cell, &[limit])
    });
    for header in headers {
        let body = function.split_block(header, 0);
        Builder::edit(function, header, origin, |builder| {
            let [zero, one] = [0, 1].map(|n| builder.fixnum(n));
            let before = builder.emit(Op::Load(Shape::Cell, 0), &[turns_left], Kinds::FIXNUM);
            let spent = builder.branch(Test::Primitive(Primitive::FxLess), &[zero, before]);
            let after = builder.primitive(Primitive::FxSubtract, &[before, one]);
            builder.emit(Op::Store(Shape::Cell, 0), &[turns_left, after], Kinds::UNSPECIFIED);
            builder.jump(body, &[]);
            builder.block = spent;
            builder.cool(Heat::Cold);
            builder.jump(give_up, &[]);
        });
    }
}

fn choose_loop(function: &mut Function, test: BlockId, verdicts: &Verdicts, cx: &mut Context) {
    let verdict = literal_operand(function, test, 0).and_then(|chain| verdicts.get(&chain));
    let stages = literal_operand(function, test, 1).unwrap_or(1);
    let is_taken = matches!(verdict, Some(None));
    let origin = decide(function, test, is_taken);
    let (attempt, failure) = match stages {
        1 => ("trying to run the map on several threads".into(), "the map runs on one thread"),
        _ => (format!("trying to fuse {stages} passes over arrays"), "the passes are not fused"),
    };
    cx.remark(Label::Igen3, Outcome::Info, origin, |_| attempt);
    if !is_taken {
        let outcome = if stages > 1 { Outcome::Missed } else { Outcome::Info };
        cx.remark(Label::Igen4, outcome, origin, |sources| match verdict {
            Some(Some(obstacle)) => {
                Note::new(format!("{failure}, since the order of its calls could be observed"))
                    .cause(sources.user_span(obstacle.origin), obstacle.reason)
                    .help("move the effect out of the procedures that are mapped")
            }
            _ => Note::new(format!("{failure}, since the loop was not inlined here")),
        });
    } else if stages > 1 {
        function.tally.fused_loops += 1;
        let text = |_: &_| {
            format!(
                "{stages} passes over arrays are fused into one loop, with no array between them"
            )
        };
        cx.remark(Label::Igen4, Outcome::Done, origin, text);
    }
}
