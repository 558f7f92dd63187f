//! Turns the final MIR into remarks, and joins them to those that the passes recorded.
//!
//! Every box, allocation, check and call that is left at a place in the user's code gets a remark,
//! and what is reported as gone is gone from every copy of that place. Flow analysis supplies the
//! causes. Nothing here changes the program. Linear in the program, plus the length of each path
//! that is traced.

mod allocations;
mod arithmetic;
mod arrays;
mod boxes;
mod calls;
mod checks;
mod code;
mod culprit;
mod explanation;
pub(crate) mod frequency;
mod library;
mod outline;
mod promises;
mod recorded;
mod tail_calls;
mod types;

pub use explanation::{Explanation, Finding, Price, SiteRemark, Unreachable};
pub(crate) use outline::Outline;

use crate::context::Context;
use crate::flow::Types;
use crate::flow::survey::Survey;
use crate::flow::trace::Tracer;
use crate::mir::Program;
use crate::remark::{Label, Note, Outcome, Ranges, Remark};
use code::{Code, Site};
use frequency::Frequencies;
use std::cell::RefCell;
use vivace_frontend::hir::{Kinds, NodeId};
use vivace_frontend::source::{Origin, SourceMap, Span};
use vivace_frontend::written::WrittenCall;

/// What the stages before lowering leave for the explanation.
pub(crate) struct Evidence {
    pub outline: Outline,
    pub survey: Survey,
    pub recorded: Vec<Remark>,
}

pub(crate) fn run(
    program: &Program,
    types: &Types,
    evidence: Evidence,
    cx: &Context,
) -> Explanation {
    let Evidence { outline, survey, recorded } = &evidence;
    let (frequencies, sources) = (&cx.frequencies, &*cx.sources);
    let code = &Code::new(program, frequencies, sources);
    let tracer = Tracer::new(types, survey);
    let (ranges, remarks) = (cx.ranges.by_site(sources), RefCell::default());
    let explainer = Explainer {
        program,
        sources,
        types,
        outline,
        survey,
        tracer,
        code,
        frequencies,
        ranges,
        remarks,
    };
    for (&span, written) in sources.calls.iter().filter(|(span, _)| survey.live.contains(span)) {
        explainer.examine_call(&Call { span, written, site: code.site(span) });
    }
    for site in code.sites.values() {
        explainer.calls(site);
        explainer.checks(site);
        explainer.boxes(site);
        explainer.allocations(site);
    }
    explainer.dropped_calls();
    explainer.join_recorded(recorded);
    Explanation {
        types: survey.types(types, &program.tables),
        heat: frequencies.sites.clone(),
        broken_promises: explainer.broken_promises(),
        unreachable: outline.unreachable(survey, sources),
        remarks: explainer.remarks.into_inner(),
    }
}

struct Explainer<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
    types: &'a Types,
    outline: &'a Outline,
    survey: &'a Survey,
    tracer: Tracer<'a>,
    code: &'a Code<'a>,
    frequencies: &'a Frequencies,
    ranges: Ranges<Span>,
    remarks: RefCell<Vec<SiteRemark>>,
}

/// A call in the source, with the code that it has become.
struct Call<'a> {
    span: Span,
    written: &'a WrittenCall,
    site: &'a Site<'a>,
}

impl Call<'_> {
    fn name(&self) -> &str {
        self.written.name.as_deref().unwrap_or("the operator")
    }
}

impl Explainer<'_> {
    fn examine_call(&self, call: &Call) {
        self.operand_types(call);
        self.operand_count(call);
        self.arithmetic(call);
        self.array_access(call);
        self.library_call(call);
        self.removed_checks(call);
        self.inlining(call);
        self.tail_call(call);
    }

    fn say(&self, label: Label, outcome: Outcome, origin: Origin, note: impl Into<Note>) {
        self.charge(label, outcome, origin, note.into(), None);
    }

    fn charge(
        &self,
        label: Label,
        outcome: Outcome,
        origin: Origin,
        note: Note,
        price: Option<Price>,
    ) {
        let remark = Remark { label, outcome, origin, pass: deciding_pass(label).into(), note };
        let placed = SiteRemark::new(remark, self.sources);
        self.remarks.borrow_mut().extend(placed.map(|placed| SiteRemark { price, ..placed }));
    }

    fn operand(&self, call: &Call, index: usize) -> Vec<NodeId> {
        let operand = call.written.operands.get(index);
        operand.map(|operand| self.survey.operand(call.span, operand)).unwrap_or_default()
    }

    fn operand_kinds(&self, call: &Call, index: usize) -> Kinds {
        self.types.joined_kinds(&self.operand(call, index))
    }

    fn result(&self, call: &Call) -> &[NodeId] {
        self.survey.values.get(&call.span).map_or(&[], Vec::as_slice)
    }

    /// Where nothing is left of an expression, nothing is known of it.
    fn type_of(&self, nodes: &[NodeId]) -> String {
        if nodes.is_empty() { "t".into() } else { self.types.describe(nodes, &self.program.tables) }
    }

    /// What the user called at a site, in backticks.
    fn operator_at(&self, span: Span) -> String {
        let name = self.sources.calls.get(&span).and_then(|call| call.name.as_deref());
        name.map_or("this form".into(), |name| format!("`{name}`"))
    }

    /// The source of an expression, if it is short enough to be repeated in a message.
    fn quotation(&self, span: Span) -> &str {
        const LONGEST: usize = 40;
        let text = self.sources.text(span);
        if text.len() <= LONGEST && !text.contains('\n') { text } else { "..." }
    }
}

/// The last pass that could have changed what a remark with this label reports.
fn deciding_pass(label: Label) -> &'static str {
    use Label::*;
    match label {
        Bgen1 | Igen1 | Igen2 | Igen8 => "represent",
        Call1 | Call2 | Call3 | Call4 | Igen3 | Igen4 | Igen9 => "inline",
        Iarg1 | Iarg2 | Iarg3 | Mnot7 | Mnot8 => "expand",
        Idyn4 => "dissolve",
        Igen7 | Merg1 => "clean",
        Ifnc1 | Ihof1 | Merg2 | Mnot1 | Mnot4 | Mnot6 => "lower",
        Targ1 | Targ2 | Targ3 | Targ4 | Tgen1 | Tinf1 | Tres1 | Ihof2 | Ihof3 | Ilen1 => "flow",
        _ => "specialize",
    }
}
