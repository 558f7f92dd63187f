//! The frames of the user's program that one native frame stands for, once inlining is undone.

use vivace_frontend::source::{Origin, ProcedureId, SourceMap, Span};
use vivace_middle::mir::Function;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frame {
    pub owner: Option<ProcedureId>,
    pub span: Span,
}

impl Frame {
    pub fn name(self, sources: &SourceMap) -> &str {
        self.owner.map_or("top-level", |owner| &sources.procedures[owner].name)
    }
}

/// The frames that are active while `function` runs the code from `origin`, outermost first.
pub fn active(sources: &SourceMap, function: &Function, origin: Origin) -> Vec<Frame> {
    let lambda = sources.origins[function.origin];
    let frame =
        |at| Some(Frame { owner: sources.origins[at].owner, span: sources.written_span(at)? });
    let mut frames: Vec<_> =
        std::iter::successors(Some(origin), |&at| sources.origins[at].inlined_at)
            // The calls around the lambda expression made the procedure, and may be over when it
            // runs.
            .take_while(|&at| Some(at) != lambda.inlined_at)
            // A call at the expression itself is the compiler's, such as that from an entry.
            .filter(|&at| sources.origins[at].span != lambda.span)
            .filter_map(frame)
            .collect();
    frames.reverse();
    frames
}
