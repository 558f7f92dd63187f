//! Titles for functions that do not depend on the order in which the compiler made them.
//!
//! A function is called by its own name, after that of the procedure around it. Clones are told
//! apart by the types of their arguments, and only what is still ambiguous is numbered.

use indexmap::IndexMap;
use std::collections::HashMap;
use vivace_frontend::source::SourceMap;
use vivace_middle::mir::print::type_text;
use vivace_middle::mir::{Function, FunctionId, Program, Role};

pub struct Names {
    listed: IndexMap<FunctionId, String>,
    /// The library's functions, whose clones come and go with the rest of the program.
    others: HashMap<FunctionId, String>,
}

impl Names {
    pub fn new(program: &Program, sources: &SourceMap) -> Self {
        let functions = &program.functions;
        let mut ids = program.reachable();
        ids.retain(|&id| {
            let mut origins = functions[id].origins().chain([functions[id].origin]);
            origins.any(|origin| sources.user_span(origin).is_some())
        });
        ids.sort_by_cached_key(|&id| {
            let (function, span) = (&functions[id], sources.user_span(functions[id].origin));
            (span.is_none(), span, function.role == Role::Entry, argument_types(function), id)
        });
        let mut listed: IndexMap<_, _> =
            ids.into_iter().map(|id| (id, plain_title(&functions[id], sources))).collect();
        tell_apart(&mut listed, |id, _| match functions[id].role {
            Role::Entry => String::new(),
            _ => format!("<{}>", argument_types(&functions[id])),
        });
        tell_apart(&mut listed, |_, ordinal| format!("#{ordinal}"));
        let others = functions.iter().map(|(id, function)| (id, plain_title(function, sources)));
        Self { listed, others: others.collect() }
    }

    pub fn listed(&self) -> impl Iterator<Item = FunctionId> {
        self.listed.keys().copied()
    }

    pub fn title(&self, id: FunctionId) -> String {
        self.listed.get(&id).unwrap_or(&self.others[&id]).clone()
    }
}

fn plain_title(function: &Function, sources: &SourceMap) -> String {
    let owner = sources.origins[function.origin].owner.map(|owner| &sources.procedures[owner].name);
    let outer = owner.map(String::as_str).filter(|&owner| *owner != *function.name);
    let parts = [outer, Some(&function.name), (function.role == Role::Entry).then_some("entry")];
    parts.into_iter().flatten().collect::<Vec<_>>().join("/")
}

fn argument_types(function: &Function) -> String {
    let params = function.blocks.values().take(1).flat_map(|entry| &entry.params);
    let types =
        params.map(|&param| type_text(function.values[param].kinds, function.values[param].rep));
    types.collect::<Vec<_>>().join(",")
}

/// Adds a suffix to each title that several share. `suffix` is told which of them it is, from 1.
fn tell_apart(
    titles: &mut IndexMap<FunctionId, String>,
    suffix: impl Fn(FunctionId, usize) -> String,
) {
    let mut bearers = HashMap::<String, Vec<FunctionId>>::new();
    for (&id, title) in titles.iter() {
        bearers.entry(title.clone()).or_default().push(id);
    }
    for ids in bearers.into_values().filter(|ids| ids.len() > 1) {
        for (ordinal, id) in (1..).zip(ids) {
            titles[&id] += &suffix(id, ordinal);
        }
    }
}
