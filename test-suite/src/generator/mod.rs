//! Writes random programs that exercise the optimizer. A seed always gives the same program.
//!
//! Expressions are built to a type, so that most of them yield a value instead of an error. Every
//! program ends: loops, recursion and re-entry count down, nothing that is assigned holds a
//! procedure or a list, and one factor of each product is of bounded size. The output depends on
//! operands being evaluated from left to right, as they are at every optimization level.

mod atoms;
mod bindings;
mod control;
mod forms;
mod loops;
mod procedures;
mod storage;
mod types;

use fastrand::Rng;
use types::{Type, Variable};

/// Independent groups of definitions in a program, which share the cost of a compilation.
const CASES: usize = 12;
/// Successive seeds take turns with these sorts of case.
const SORTS: &[fn(&mut Generator) -> String] =
    &[Generator::storage_case, Generator::case, Generator::loop_case, Generator::case];
const CALLS_PER_CASE: usize = 3;
/// Compound expressions in one top-level procedure. Small ones are inlined and unrolled.
const PROCEDURE_SIZES: &[usize] = &[4, 12, 24, 24, 48];
const MAX_DEPTH: usize = 6;

const RECORD_TYPE: &str = "(define-record-type $record (make-$record tag content) is-$record \
                           (tag tag-of-$record) (content get-$record set-$record))\n";

pub struct Program {
    pub source: String,
    pub stdin: String,
}

pub fn generate(seed: u64) -> Program {
    let mut generator = Generator { random: Rng::with_seed(seed), ..Generator::default() };
    let mut lines = vec![include_str!("prelude.scm").to_owned()];
    let mut stdin = String::new();
    for (name, input_type) in atoms::INPUTS {
        lines.push(format!("(define {name} (read))"));
        stdin += &format!("{}\n", generator.datum(input_type));
    }
    let case = SORTS[seed as usize % SORTS.len()];
    lines.extend((0..CASES).map(|_| case(&mut generator)));
    Program { source: lines.join("\n"), stdin }
}

#[derive(Default)]
struct Generator {
    random: Rng,
    scope: Vec<Variable>,
    names: usize,
    /// How many more compound expressions the current procedure may have.
    fuel: usize,
    depth: usize,
    /// Code that prints, or uses continuations, is spared many optimizations; quiet code does not.
    is_quiet: bool,
    /// Whether all values come from literals, so that flow analysis is at its most precise.
    is_transparent: bool,
    /// The name of the current case's own record type.
    record: String,
}

impl Generator {
    /// Some top-level definitions, and calls of the last one that print what it returns.
    fn case(&mut self) -> String {
        self.scope.clear();
        self.is_quiet = self.one_in(2);
        self.is_transparent = self.one_in(2);
        self.record = self.fresh_name();
        let mut text = self.fill(RECORD_TYPE, &Type::Any);
        for _ in 0..self.random.usize(0..3) {
            let variable_type = self.variable_type();
            text += &self.top_level_definition(variable_type).1;
        }
        let signature = self.signature();
        let (name, definition) = self.top_level_definition(Type::Procedure(signature.clone()));
        text += &definition;
        self.scope.pop();
        for _ in 0..CALLS_PER_CASE {
            let arguments = self.expressions(&signature.parameters).join(" ");
            text += &format!("(report '{name} (lambda () ({name} {arguments})))\n");
        }
        text
    }

    /// Only a procedure holds compound expressions, since an error here would end the program.
    fn top_level_definition(&mut self, variable_type: Type) -> (String, String) {
        if let Type::Procedure(_) = variable_type {
            self.fuel = self.pick(PROCEDURE_SIZES);
        }
        let definition = self.definition(variable_type);
        self.fuel = 0;
        definition
    }

    /// A name, and a definition of it.
    fn definition(&mut self, variable_type: Type) -> (String, String) {
        let value = match &variable_type {
            Type::Procedure(signature) => self.lambda(signature),
            other => self.atom(other),
        };
        let name = self.declare(variable_type);
        let definition = format!("(define {name} {value})\n");
        (name, definition)
    }

    fn expression(&mut self, wanted: &Type) -> String {
        if self.fuel == 0 || self.depth >= MAX_DEPTH || self.random.usize(..12) < self.depth {
            return self.atom(wanted);
        }
        self.fuel -= 1;
        self.depth += 1;
        let scope = self.scope.len();
        let text = self.compound(wanted);
        self.scope.truncate(scope);
        self.depth -= 1;
        text
    }

    fn compound(&mut self, wanted: &Type) -> String {
        let chosen = match self.random.usize(..20) {
            0..3 => Some(self.binding_form(wanted)),
            3..5 => self.use_of_variable(wanted),
            5..7 => self.call(wanted),
            7..10 if wanted.is_scalar() => Some(self.control_form(wanted)),
            10 if wanted.is_scalar() => Some(self.recursion(wanted)),
            _ => None,
        };
        chosen.unwrap_or_else(|| self.simple_form(wanted))
    }

    fn expressions(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|wanted| self.expression(wanted)).collect()
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.random.usize(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }
}
