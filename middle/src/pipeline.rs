//! The order of the passes, and the runner that times, verifies and skips them.

use crate::context::{Context, Level};
use crate::explain::{self, Evidence, Outline};
use crate::flow::survey::Survey;
use crate::inventory::{Inventory, Written};
use crate::{flow, lower, mir, passes, tree};
use vivace_frontend::hir;
use vivace_frontend::source::SourceMap;

struct Pass<P> {
    name: &'static str,
    /// The lowest level that runs it. Only a pass above `O0` can be switched off.
    level: Level,
    run: fn(&mut P, &mut Context),
}

const fn pass<P>(name: &'static str, level: Level, run: fn(&mut P, &mut Context)) -> Pass<P> {
    Pass { name, level, run }
}

const HIR_PASSES: &[Pass<hir::Program>] = &[
    pass("letrec", Level::O0, tree::letrec::run),
    // Before anything is inlined, so that the same operations are rounded at every level.
    pass("singles", Level::O0, tree::singles::run),
    // Before flow analysis, so that each copy of a generic procedure gets types of its own.
    pass("simplify", Level::O1, tree::simplify::run),
    // Between the two, while a map is still one node but its operands are in view.
    pass("fuse", Level::O1, tree::fuse::run),
    pass("deferred", Level::O0, tree::deferred::run),
    pass("partial-evaluation", Level::O2, tree::simplify::partial::run),
    pass("loops", Level::O0, tree::loops::run),
    // After `loops`, which would make a jump of each piece again.
    pass("outline", Level::O0, tree::outline::run),
    // After `loops`, which shows what variables stay within one procedure.
    pass("words", Level::O1, tree::words::run),
    pass("fills", Level::O1, tree::fills::run),
    // Last, as it goes by the types that the rest leave.
    pass("split", Level::O2, flow::split::run),
];

const LAYOUT_PASSES: &[Pass<TypedProgram>] = &[
    pass("shapes", Level::O1, |typed, _| flow::shapes::run(&typed.program, &mut typed.types)),
    pass("predict", Level::O1, |typed, cx| flow::prediction::run(&mut typed.types, cx)),
    pass("double-fields", Level::O1, |typed, cx| {
        flow::fields::run(&mut typed.program, &mut typed.types, cx)
    }),
    pass("double-vectors", Level::O1, |typed, cx| {
        flow::vectors::run(&typed.program, &mut typed.types, cx)
    }),
    pass("double-slots", Level::O1, |typed, _| typed.types.has_double_slots = true),
    pass("leaves", Level::O1, |typed, _| typed.types.tests_for_leaves = true),
];

const MIR_PASSES: &[Pass<mir::Program>] = &[
    pass("clean", Level::O0, passes::clean::run),
    pass("estimate", Level::O0, explain::frequency::run),
    // Early, so that every other pass sees ordinary jumps.
    pass("speculate", Level::O0, passes::speculate::run),
    // Before `inline`, which can then take the function, as it no longer calls itself.
    pass("tail-cons", Level::O1, passes::tail_cons::run),
    // After `tail-cons`, which its tests would get in the way of.
    pass("escapes", Level::O2, passes::escapes::run),
    pass("unpack", Level::O1, passes::unpack::run),
    pass("inline", Level::O1, passes::inline::run),
    pass("unroll", Level::O2, passes::unroll::run),
    // Before `specialize`, which follows values but not the contents of objects.
    pass("dissolve", Level::O1, passes::dissolve::run),
    pass("flatten", Level::O2, passes::flatten::run),
    // After `flatten`, which leaves only the records that are really made.
    pass("embed", Level::O2, passes::flatten::embed),
    pass("pack", Level::O2, passes::pack::run),
    // Before `regions`, which need not surround what no longer allocates.
    pass("stack", Level::O2, passes::stack::run),
    // Before `specialize`, whose copies leave loops with several entries.
    pass("regions", Level::O2, passes::regions::run),
    // Before `specialize`, so that a value is tested once however often it is loaded.
    pass("cse", Level::O1, passes::cse::run),
    pass("specialize", Level::O1, passes::specialize::run),
    // Again, now that arithmetic is instructions rather than branches.
    pass("late-cse", Level::O2, passes::cse::run),
    pass("numeric-remarks", Level::O0, passes::numeric_remarks::run),
    // Before `versioning`, which would copy a loop to be rid of a test that is free.
    pass("trust", Level::O1, passes::trust::run),
    pass("versioning", Level::O2, passes::versioning::run),
    pass("double-results", Level::O2, passes::double_results::run),
    // Before `represent`, which boxes what a frame saves.
    pass("continuations", Level::O0, passes::continuations::run),
    pass("represent", Level::O0, passes::represent::run),
    // Late: no pass above has to care where a collection can happen.
    pass("heap-checks", Level::O0, passes::heap_checks::run),
    pass("roots", Level::O0, passes::roots::run),
    // After `roots`, the last pass to add any use of what threads would share.
    pass("parallel", Level::O1, passes::parallel::run),
    pass("straighten", Level::O1, passes::straighten::run),
    pass("switches", Level::O1, passes::switches::run),
    pass("layout", Level::O1, passes::layout::run),
];

/// The passes that can be switched off by name.
pub fn optional_passes() -> impl Iterator<Item = &'static str> {
    let hir = HIR_PASSES.iter().map(|pass| (pass.name, pass.level));
    let layout = LAYOUT_PASSES.iter().map(|pass| (pass.name, pass.level));
    let mir = MIR_PASSES.iter().map(|pass| (pass.name, pass.level));
    hir.chain(layout).chain(mir).filter(|&(_, level)| level > Level::O0).map(|(name, _)| name)
}

/// HIR with no unreachable code, and a type for every expression.
pub struct TypedProgram {
    program: hir::Program,
    types: flow::Types,
    /// Only if remarks are wanted.
    evidence: Option<Evidence>,
}

impl TypedProgram {
    pub fn render(&self) -> String {
        tree::print::render(&self.program, &self.types)
    }

    pub fn inventory(&mut self, cx: &Context) -> Inventory {
        Inventory::new(&mut self.program, &self.types, cx)
    }

    /// For a program that was analyzed at `-O0`.
    pub fn as_written(&self, sources: &SourceMap) -> Written {
        Written::new(&self.program, &self.types, sources)
    }
}

pub fn analyze(mut program: hir::Program, cx: &mut Context) -> TypedProgram {
    cx.run_pass("ownership", |cx| tree::ownership::run(&mut program, cx));
    tree::apart::run(&mut program, cx);
    let outline = cx.remarks.is_some().then(|| Outline::new(&program, cx.sources));
    for pass in HIR_PASSES {
        pass.run_if_enabled(&mut program, cx);
    }
    let types = cx.run_pass("flow", |cx| flow::run(&mut program, cx));
    let mut typed = TypedProgram { program, types, evidence: None };
    for pass in LAYOUT_PASSES {
        pass.run_if_enabled(&mut typed, cx);
    }
    typed.evidence = outline.zip(cx.remarks.take()).map(|(outline, recorded)| Evidence {
        outline,
        survey: Survey::new(&typed.program, &typed.types, cx.sources),
        recorded,
    });
    typed
}

pub fn optimize(typed: TypedProgram, cx: &mut Context) -> mir::Program {
    cx.remarks = typed.evidence.as_ref().map(|_| Vec::new());
    let mut program = cx.run_pass("lower", |cx| lower::run(typed.program, &typed.types, cx));
    for pass in MIR_PASSES {
        pass.run_if_enabled(&mut program, cx);
        if cx.options.verify
            && let Err(fault) = mir::verify(&program)
        {
            panic!("invalid MIR after `{}`: {fault}", pass.name);
        }
    }
    if let Some(mut evidence) = typed.evidence {
        evidence.recorded.extend(cx.remarks.take().into_iter().flatten());
        let explain = |cx: &mut Context| explain::run(&program, &typed.types, evidence, cx);
        cx.explanation = Some(cx.run_pass("explain", explain));
    }
    program
}

impl Context<'_> {
    /// Whether a pass runs, given the lowest level that has it.
    pub(crate) fn is_enabled(&self, pass: &str, level: Level) -> bool {
        let is_disabled = self.options.disabled_passes.iter().any(|name| name == pass);
        level == Level::O0 || (level <= self.options.level && !is_disabled)
    }
}

impl<P> Pass<P> {
    fn run_if_enabled(&self, program: &mut P, cx: &mut Context) {
        if cx.is_enabled(self.name, self.level) {
            cx.run_pass(self.name, |cx| (self.run)(program, cx));
        }
    }
}
