//! What a listing says of a function before its code, and how it names values.

use super::Section;
use super::code::Code;
use super::registers::{Bank, bank_size};
use crate::table::{self, Align};
use indexmap::IndexSet;
use std::collections::{BTreeSet, HashSet};
use vivace_frontend::source::Origin;
use vivace_middle::mir::print::type_text;
use vivace_middle::mir::{Block, Callee, Check, Cost, Heat, Op, Role, Tally, Terminator, Value};

/// The reasons that are given for one function's not being wholly unboxed.
const SHOWN_REASONS: usize = 5;

impl Section<'_> {
    pub fn header(
        &self,
        title: &str,
        note: Option<&str>,
        inlined: &BTreeSet<&str>,
        code: &Code,
    ) -> String {
        let (function, params) = (self.function, self.parameters());
        let result = type_text(function.result, function.result_rep);
        let typed =
            params.iter().map(|&param| format!("{} : {}", self.name(param), self.type_of(param)));
        let signature = format!("({}) -> {result}", typed.collect::<Vec<_>>().join(", "));
        let arguments = params.iter().map(|&param| format!("  {}", self.declaration(param)));
        let inlined = Vec::from_iter(inlined.iter().copied());

        let mut rows = Vec::new();
        let mut add = |key: &str, lines: Vec<String>| {
            let keys = std::iter::once(key).chain(std::iter::repeat(""));
            rows.extend(keys.zip(lines).map(|(key, line)| vec![key.to_owned(), line]));
        };
        add("Procedure", vec![title.to_owned()]);
        add("Note", Vec::from_iter(note.map(String::from)));
        add("Signature", vec![signature]);
        add("Arguments", std::iter::once(params.len().to_string()).chain(arguments).collect());
        add("Result", vec![format!("{} : {result}", self.results())]);
        add("Registers", vec![self.banks()]);
        add("Program", vec![self.size(code)]);
        add("Inlines", Vec::from_iter((!inlined.is_empty()).then(|| inlined.join(", "))));
        add("Unboxed", self.verdict());
        table::render(&rows, &[Align::Left])
    }

    /// Every entry has the same parameters, most of which it has no use for.
    fn parameters(&self) -> Vec<Value> {
        let used: HashSet<_> = self.function.blocks.values().flat_map(Block::uses).collect();
        let is_shown = |param: &Value| self.function.role != Role::Entry || used.contains(param);
        self.function.params().iter().copied().filter(is_shown).collect()
    }

    fn results(&self) -> String {
        let returned = self.function.blocks.values().filter_map(|block| match block.terminator {
            Terminator::Return(value) if self.function.is_literal(value) => {
                Some("a constant".into())
            }
            Terminator::Return(value) => Some(self.operand(value)),
            Terminator::TailCall { .. } => Some("a tail call's".into()),
            _ => None,
        });
        let places = Vec::from_iter(returned.collect::<BTreeSet<String>>());
        if places.is_empty() { "never returns".into() } else { places.join(" or ") }
    }

    fn banks(&self) -> String {
        let [scalar, float, tagged] =
            [Bank::Scalar, Bank::Float, Bank::Tagged].map(|bank| bank_size(self.registers, bank));
        let insts = self.function.blocks.values().flat_map(|block| &block.insts);
        let ends = insts.map(|inst| if let Op::RootStore(slot) = inst.op { slot + 1 } else { 0 });
        let slots = ends.max().unwrap_or(0);
        format!("{scalar} scalar, {float} float, {tagged} tagged, {slots} on the root stack")
    }

    fn size(&self, code: &Code) -> String {
        let Tally { common_subexpressions, fused_loops, parallel_loops } = self.function.tally;
        format!(
            "{} instructions ({} hot), {common_subexpressions} CSE hits, {fused_loops} fused loops, \
             {parallel_loops} parallel loops",
            code.instructions, code.hot_instructions
        )
    }

    /// Only the hot blocks count: every sum of integers has a cold way to a bignum.
    fn verdict(&self) -> Vec<String> {
        let hot = self.function.blocks.iter().filter(|(_, block)| block.heat == Heat::Hot);
        let costs = hot.flat_map(|(id, _)| self.function.costs(id, self.sources));
        let reasons: IndexSet<_> =
            costs.filter_map(|(cost, origin)| self.reason(cost, origin)).collect();
        let hidden = reasons.len().saturating_sub(SHOWN_REASONS);
        let mut lines =
            vec![if reasons.is_empty() { "wholly" } else { "not wholly, because" }.to_owned()];
        lines.extend(reasons.into_iter().take(SHOWN_REASONS));
        lines.extend(
            (hidden > 0).then(|| format!("  and {hidden} more, which `vivace explain` lists")),
        );
        lines
    }

    fn reason(&self, cost: Cost, origin: Origin) -> Option<String> {
        let is_arithmetic = |id| self.spelling.program.functions[id].role == Role::Arithmetic;
        let fault = match cost {
            Cost::Box { .. } => "a number is boxed",
            Cost::Check(Check::Number) => "the kind of a number is tested at run time",
            _ if cost.callee().and_then(Callee::function).is_some_and(is_arithmetic) => {
                "the library's general arithmetic is called"
            }
            _ => return None,
        };
        let text = self.sources.text(self.sources.user_span(origin)?);
        Some(format!("  {fault} in {}", table::excerpt(text)))
    }

    /// A register, its type, and the variable in it if there is one.
    pub fn declaration(&self, value: Value) -> String {
        let variable = self.variable(value).map(|name| format!("  {name}")).unwrap_or_default();
        format!("{} : {}{variable}", self.operand(value), self.type_of(value))
    }

    pub fn type_of(&self, value: Value) -> String {
        type_text(self.function.values[value].kinds, self.function.values[value].rep)
    }

    /// A literal or a register.
    pub fn operand(&self, value: Value) -> String {
        match self.function.values[value].literal {
            Some(literal) => self.spelling.literal(literal),
            None => self.registers[value].expect("a value in use has a register").to_string(),
        }
    }

    /// Like [`Self::operand`], but a variable goes by its name.
    pub fn name(&self, value: Value) -> String {
        self.variable(value).map_or_else(|| self.operand(value), str::to_owned)
    }

    fn variable(&self, value: Value) -> Option<&str> {
        let variable = self.function.variable_of(value)?;
        Some(&self.spelling.program.tables.variables[variable].name)
    }
}
