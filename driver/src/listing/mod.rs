//! The listing of `vivace print`: the final MIR of the user's procedures, for people.
//!
//! It is made to be compared. Nothing in a procedure's text depends on addresses, on line numbers
//! or on how the rest of the program is numbered.

mod code;
mod header;
mod names;
mod reading;
mod registers;

use names::Names;
use registers::Registers;
use std::collections::BTreeSet;
use vivace_frontend::source::{Origin, SourceMap};
use vivace_middle::mir::print::Spelling;
use vivace_middle::mir::{Function, FunctionId, Program};

pub struct Listing<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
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
        Self { program, sources, names: Names::new(program, sources) }
    }

    /// The functions that hold any of the user's code, in the order of the source.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.names.listed()
    }

    /// Whether it is a clone or a part of the procedure with this name, or has this very title.
    pub fn answers_to(&self, id: FunctionId, name: &str) -> bool {
        let function = &self.program.functions[id];
        let owner = self.sources.origins[function.origin].owner;
        *function.name == *name
            || self.names.title(id) == name
            || owner.is_some_and(|owner| self.sources.procedures[owner].name == name)
    }

    pub fn title(&self, id: FunctionId) -> String {
        self.names.title(id)
    }

    /// The user's other procedures of which it holds a copy.
    pub fn inlined_into(&self, id: FunctionId) -> BTreeSet<&'a str> {
        let (function, origins) = (&self.program.functions[id], &self.sources.origins);
        let own = origins[function.origin];
        let chain = |origin| {
            let calls = std::iter::successors(Some(origin), |&at: &Origin| origins[at].inlined_at);
            calls.take_while(|&at| Some(at) != own.inlined_at)
        };
        let owners = function.origins().flat_map(chain).filter_map(|at| origins[at].owner);
        let others = owners.filter(|&owner| Some(owner) != own.owner);
        others.map(|owner| self.sources.procedures[owner].name.as_str()).collect()
    }

    pub fn render(&self, id: FunctionId) -> String {
        let (function, registers) = registers::assign(&self.program.functions[id]);
        let spelling = Spelling { program: self.program, name: &|id| self.names.title(id) };
        let section =
            Section { sources: self.sources, spelling, function: &function, registers: &registers };
        let code = section.code();
        let header = section.header(&self.title(id), &self.inlined_into(id), &code);
        format!("{header}\n{}", code.text)
    }
}
