//! Makes a return of each call of a continuation that only ever leads out of its own `call/cc`.
//!
//! Such a continuation is only passed downward, and nothing is captured while it exists, so the
//! frame that it leads to is still on the native stack. It holds the number of that frame, its
//! *catcher*, in place of saved frames. Calling it returns a special word, which each caller
//! returns in turn until the catcher has it. Those tests are ordinary branches, so inlining makes
//! jumps of them.
//!
//! A `call/cc` in a cycle of tail calls must not keep a frame. Its catcher is the nearest call that
//! is not a tail call, and so each such call that can lead to it is one. `sites` chooses; the rest
//! is linear in the program.

mod sites;

use super::clean::clean;
use super::inline::inline_calls;
use crate::context::Context;
use crate::mir::{
    BlockId, Builder, CallGraph, Callee, CalleeMarks, ENTRY, Function, FunctionId, Global,
    GlobalId, Heat, Inst, Literal, Op, Program, Role, Terminator, Test, Value,
};
use sites::Site;
use vivace_frontend::hir::{Kinds, Primitive};

const LEAVE: Op = Op::Primitive(Primitive::Leave);

/// The kind of the special word. No procedure returns it otherwise.
const LEAVING: Kinds = Kinds::UNDEFINED;

#[derive(Clone, Copy)]
struct Globals {
    /// The number of the innermost catcher.
    catcher: GlobalId,
    /// The catcher that is being returned to, and the value for it.
    destination: GlobalId,
    thrown: GlobalId,
}

pub fn run(program: &mut Program, cx: &mut Context) {
    let sites = sites::choose(program, cx);
    if !sites.is_empty() {
        let mut global = |name: &str| {
            program.globals.push(Global { name: name.into(), initial: Literal::Fixnum(0) })
        };
        let [catcher, destination, thrown] = ["catcher", "destination", "thrown"].map(&mut global);
        let globals = Globals { catcher, destination, thrown };
        let starters: Vec<_> =
            sites.iter().map(|site| convert(program, site, globals, cx)).collect();
        add_returns(program, &starters, globals, cx);
    }
    remove_leaves(program, cx);
}

/// Without a catcher, `%leave` cannot be reached.
pub fn remove_leaves(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        remove(id, &mut program.functions[id], LEAVE, cx);
    }
}

fn remove(id: FunctionId, function: &mut Function, unreached: Op, cx: &mut Context) {
    if function.has_op(unreached) {
        for block in function.blocks.values_mut() {
            if block.insts.iter().any(|inst| inst.op == unreached) {
                block.insts.clear();
                block.terminator = Terminator::Unreachable;
                block.heat = Heat::Cold;
            }
        }
        clean(id, function, cx);
    }
}

/// Has the site call a new function, which passes the receiver a continuation to the catcher.
fn convert(program: &mut Program, site: &Site, globals: Globals, cx: &mut Context) -> FunctionId {
    let (place, id) = (site.place, program.functions.next_key());
    let origin = place.origin(program);
    let mut builder = Builder::new(Function::new("call/cc", origin, Role::Ordinary, Kinds::ANY));
    let receiver = builder.add_param(ENTRY, Kinds::PROCEDURE);
    let catcher = builder.emit(Op::GlobalRef(globals.catcher), &[], Kinds::FIXNUM);
    let make = Op::Call(Callee::Direct(program.continuation_to));
    let continuation = builder.emit(make, &[catcher], Kinds::PROCEDURE);
    let mut operands = vec![receiver, builder.fixnum(1), continuation];
    operands.resize(program.functions[site.entry].params().len(), builder.literal(Literal::NULL));
    builder.tail_call(Callee::Direct(site.entry), &operands);
    let mut starter = builder.function;
    inline_calls(&mut starter, cx, |callee, _, _| Some(&program.functions[callee]));
    clean(id, &mut starter, cx);
    program.functions.push(starter);

    let function = &mut program.functions[place.function];
    let (callee, result) = (Callee::Direct(id), function.add_value(function.result));
    let block = &mut function.blocks[place.block];
    match (block.insts.get_mut(place.index), &mut block.terminator) {
        (Some(call), _) => call.op = Op::Call(callee),
        (None, Terminator::TailCall { callee: old, .. }) if site.must_stay_tail => *old = callee,
        (None, tail_call) => {
            block.insts.push(Inst::new(result, Op::Call(callee), tail_call.operands(), origin));
            *tail_call = Terminator::Return(result);
        }
    }
    id
}

/// What the calls of a function have to do about the special word.
struct Returns {
    globals: Globals,
    /// What can lead to a converted `call/cc` by tail calls alone.
    needs_catcher: CalleeMarks,
    delimited_needs_catcher: bool,
    can_leave: CalleeMarks,
}

fn add_returns(program: &mut Program, starters: &[FunctionId], globals: Globals, cx: &mut Context) {
    let (reachable, calls) = (program.reachable(), CallGraph::of_all_calls(program));
    let leavers: Vec<_> =
        reachable.iter().copied().filter(|&id| program.functions[id].has_op(LEAVE)).collect();
    let needs_catcher = CallGraph::of_tail_calls(program).callers_of(starters.iter().copied());
    let is_entry = |&id: &FunctionId| program.functions[id].role == Role::Entry;
    let still_captures = reachable.contains(&program.capture);
    let delimited_needs_catcher =
        reachable.iter().any(|id| is_entry(id) && needs_catcher.has_function(*id));
    let can_leave = calls.callers_of(leavers.iter().copied());
    let returns = Returns { globals, needs_catcher, delimited_needs_catcher, can_leave };
    let below_catcher = calls.callees_of(starters.iter().copied());
    for id in reachable {
        let function = &mut program.functions[id];
        let is_below = below_catcher.has_function(id) || returns.needs_catcher.has_function(id);
        let passes_on = is_below && returns.can_leave.has_function(id);
        if leavers.contains(&id) && !still_captures {
            remove(id, function, Op::Primitive(Primitive::Escape), cx);
        }
        if passes_on {
            function.result |= LEAVING;
        }
        let block_count = function.blocks.len();
        for block in function.blocks.keys().collect::<Vec<_>>() {
            for index in (0..function.blocks[block].insts.len()).rev() {
                returns.rewrite(function, block, index, passes_on);
            }
        }
        if function.blocks.len() > block_count {
            clean(id, function, cx);
        }
    }
}

impl Returns {
    fn rewrite(&self, function: &mut Function, block: BlockId, index: usize, passes_on: bool) {
        let op = function.blocks[block].insts[index].op;
        let catches = match op.callee() {
            Some(Callee::Delimited) => self.delimited_needs_catcher,
            Some(callee) => self.needs_catcher.has(callee),
            None => false,
        };
        let can_leave = op == LEAVE || op.callee().is_some_and(|callee| self.can_leave.has(callee));
        // A callback can skip catchers on its way out, and still return.
        let restores = catches || matches!(op, Op::CallOut(_));
        let tests = passes_on && can_leave;
        if !restores && !tests {
            return;
        }
        let after = function.split_block(block, index + 1);
        let inst = function.blocks[block].insts.remove(index);
        function.blocks[after].params.push(inst.result);
        Builder::edit(function, block, inst.origin, |builder| match op {
            LEAVE => self.leave(builder, &inst.operands),
            Op::CallOut(_) => {
                let outer = builder.emit(Op::GlobalRef(self.globals.catcher), &[], Kinds::FIXNUM);
                let result =
                    builder.emit(op, &inst.operands, builder.function.values[inst.result].kinds);
                set(builder, self.globals.catcher, outer);
                builder.jump(after, &[result]);
            }
            _ if catches => self.catch(builder, &inst, after, passes_on),
            _ => {
                let (result, kinds) = call(builder, &inst);
                test(builder, result, kinds, after);
                builder.cool(Heat::Rare);
                pass_on(builder);
            }
        });
    }

    fn leave(&self, builder: &mut Builder, operands: &[Value]) {
        set(builder, self.globals.destination, operands[0]);
        set(builder, self.globals.thrown, operands[1]);
        pass_on(builder);
    }

    fn catch(&self, builder: &mut Builder, inst: &Inst, after: BlockId, passes_on: bool) {
        let Globals { catcher, destination, thrown } = self.globals;
        let (outer, one) =
            (builder.emit(Op::GlobalRef(catcher), &[], Kinds::FIXNUM), builder.fixnum(1));
        let own = builder.primitive(Primitive::FxAdd, &[outer, one]);
        set(builder, catcher, own);
        let (result, kinds) = call(builder, inst);
        set(builder, catcher, outer);
        test(builder, result, kinds, after);
        if passes_on && inst.op != Op::Call(Callee::Delimited) {
            let wanted = builder.emit(Op::GlobalRef(destination), &[], Kinds::FIXNUM);
            let further = builder.branch(Test::Primitive(Primitive::FxEqual), &[wanted, own]);
            builder.in_block(further, pass_on);
        }
        let value = builder.emit(Op::GlobalRef(thrown), &[], kinds - LEAVING);
        set(builder, thrown, one);
        builder.jump(after, &[value]);
    }
}

fn set(builder: &mut Builder, global: GlobalId, value: Value) {
    builder.emit(Op::GlobalSet(global), &[value], Kinds::UNSPECIFIED);
}

fn call(builder: &mut Builder, inst: &Inst) -> (Value, Kinds) {
    let kinds = builder.function.values[inst.result].kinds | LEAVING;
    (builder.emit(inst.op, &inst.operands, kinds), kinds)
}

/// Goes on where the result is the special word.
fn test(builder: &mut Builder, result: Value, kinds: Kinds, after: BlockId) {
    let returned = builder.branch_on_kinds(result, kinds, LEAVING);
    builder.in_block(returned, |builder| builder.jump(after, &[result]));
}

fn pass_on(builder: &mut Builder) {
    let word = builder.literal(Literal::singleton(LEAVING).expect("it is one word"));
    builder.terminate(Terminator::Return(word));
}
