//! The origins of inlined code.

use rustc_hash::FxHashMap;
use vivace_frontend::source::{Origin, OriginData, SourceMap};

/// Extends the chain of calls in each origin of a copied body with the call that it replaces.
pub struct InlinedOrigins {
    call: Origin,
    copies: FxHashMap<Origin, Origin>,
}

impl InlinedOrigins {
    pub fn new(call: Origin) -> Self {
        Self { call, copies: FxHashMap::default() }
    }

    pub fn copy(&mut self, origin: Origin, sources: &mut SourceMap) -> Origin {
        if let Some(&copy) = self.copies.get(&origin) {
            return copy;
        }
        let data = sources.origins[origin];
        let inlined_at = Some(data.inlined_at.map_or(self.call, |outer| self.copy(outer, sources)));
        let copy = sources.origins.push(OriginData { inlined_at, ..data });
        self.copies.insert(origin, copy);
        copy
    }
}
