//! The listing of `vivace print`: the final MIR of the user's procedures, for people.
//!
//! It is made to be compared. Nothing in a procedure's text depends on addresses, on line numbers
//! or on how the rest of the program is numbered.

mod code;
mod header;
mod names;
mod reading;
mod registers;

use crate::table::{self, Align};
use names::Names;
use registers::Registers;
use std::collections::{BTreeSet, HashMap, HashSet};
use vivace_frontend::source::{ProcedureId, SourceMap, Span};
use vivace_middle::mir::print::Spelling;
use vivace_middle::mir::{Function, FunctionId, Program};

pub struct Listing<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
    wanted: Option<&'a str>,
    names: Names,
}

/// One function, with what the parts of its text need to know.
struct Section<'a> {
    sources: &'a SourceMap,
    spelling: Spelling<'a>,
    function: &'a Function,
    registers: &'a Registers,
}

impl<'a> Listing<'a> {
    pub fn new(program: &'a Program, sources: &'a SourceMap) -> Self {
        Self { program, sources, wanted: None, names: Names::new(program, sources) }
    }

    /// With a name, it has only that procedure, its clones and the procedures inside it.
    pub fn only(self, wanted: Option<&'a str>) -> Self {
        Self { wanted, ..self }
    }

    /// The functions that hold any of the user's code, in the order of the source.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.names.listed().filter(|&id| {
            let title = self.names.title(id);
            let owner = self.owner(id).map(|owner| self.sources.procedures[owner].name.as_str());
            let names = [Some(&*self.program.functions[id].name), Some(&title), owner];
            self.wanted.is_none() || names.contains(&self.wanted)
        })
    }

    pub fn title(&self, id: FunctionId) -> String {
        self.names.title(id)
    }

    pub fn lies_within(&self, id: FunctionId, definitions: &[Span]) -> bool {
        let span = self.sources.user_span(self.program.functions[id].origin);
        span.is_some_and(|span| definitions.iter().any(|definition| definition.contains(span)))
    }

    /// The procedures outside `unreachable` that have no function left, and what became of each.
    pub fn dissolved(&self, unreachable: &[Span]) -> Vec<(&'a str, String)> {
        let (mut kept, mut hosts) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
        for id in self.names.listed() {
            kept.insert(self.sources.written_span(self.program.functions[id].origin));
            for procedure in self.copies_in(id) {
                hosts.entry(procedure).or_default().push(self.names.title(id));
            }
        }
        let gone = self.sources.procedures.iter().filter(|(_, procedure)| {
            self.wanted.is_none_or(|name| procedure.name == name)
                && !kept.contains(&Some(procedure.span))
                && !unreachable.iter().any(|definition| definition.contains(procedure.span))
        });
        let fate = |id| match hosts.get(&id) {
            Some(hosts) => format!("inlined into {}", hosts.join(", ")),
            None => "nothing is left of it at run time".to_owned(),
        };
        gone.map(|(id, procedure)| (procedure.name.as_str(), fate(id))).collect()
    }

    pub fn render(&self, id: FunctionId, note: Option<&str>) -> String {
        let (function, registers) = registers::assign(&self.program.functions[id]);
        let spelling = Spelling { program: self.program, name: &|id| self.names.title(id) };
        let section =
            Section { sources: self.sources, spelling, function: &function, registers: &registers };
        let code = section.code();
        let header = section.header(&self.names.title(id), note, &self.inlined_into(id), &code);
        format!("{header}\n{}", code.text)
    }

    pub fn inlined_into(&self, id: FunctionId) -> BTreeSet<&'a str> {
        self.copies_in(id).into_iter().map(|id| self.sources.procedures[id].name.as_str()).collect()
    }

    fn owner(&self, id: FunctionId) -> Option<ProcedureId> {
        self.sources.origins[self.program.functions[id].origin].owner
    }

    /// The user's other procedures of which it holds a copy.
    fn copies_in(&self, id: FunctionId) -> HashSet<ProcedureId> {
        let (function, sources) = (&self.program.functions[id], self.sources);
        // The calls around the lambda expression made the procedure, and are no part of it.
        let makers = sources.origins[function.origin].inlined_at;
        let calls = |origin| sources.calls_around(origin).take_while(|&at| Some(at) != makers);
        let owners = function.origins().flat_map(calls).filter_map(|at| sources.origins[at].owner);
        owners.filter(|&owner| Some(owner) != self.owner(id)).collect()
    }
}

/// The section of a procedure that has no function.
pub fn without_code(name: &str, fate: &str) -> String {
    let rows = [["Procedure", name], ["Note", fate]].map(table::row);
    table::render(&rows, &[Align::Left])
}
