//! The origins of inlined code and of propagated constants.

use rustc_hash::FxHashMap;
use vivace_frontend::source::{Origin, OriginData, SourceMap};

/// Makes the chain of calls in each origin of a copied body end with the call that it replaces.
pub struct InlinedOrigins {
    call: Origin,
    /// The calls around the procedure's lambda expression, which made it but do not call it.
    makers: Option<Origin>,
    copies: FxHashMap<Origin, Origin>,
}

impl InlinedOrigins {
    pub fn new(call: Origin, lambda: Origin, sources: &SourceMap) -> Self {
        Self { call, makers: sources.origins[lambda].inlined_at, copies: FxHashMap::default() }
    }

    pub fn copy(&mut self, origin: Origin, sources: &mut SourceMap) -> Origin {
        if let Some(&copy) = self.copies.get(&origin) {
            return copy;
        }
        let data = sources.origins[origin];
        let outer = data.inlined_at.filter(|&outer| Some(outer) != self.makers);
        let inlined_at = Some(outer.map_or(self.call, |outer| self.copy(outer, sources)));
        let copy = sources.origins.push(OriginData { inlined_at, ..data });
        self.copies.insert(origin, copy);
        copy
    }
}

/// The origin of a constant from `source` that replaces the variable at `reference`.
pub fn propagated(reference: Origin, source: Origin, sources: &mut SourceMap) -> Origin {
    let OriginData { span, literal, .. } = sources.origins[source];
    match literal.or((!sources.files[span.file].is_builtin).then_some(span)) {
        None => reference,
        literal => sources.origins.push(OriginData { literal, ..sources.origins[reference] }),
    }
}
