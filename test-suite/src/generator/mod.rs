//! Writes random programs that exercise the optimizer. A seed always gives the same program.
//!
//! Expressions are built to a type, so that most of them yield a value instead of an error. Every
//! program ends: loops, recursion and re-entry count down, nothing that is assigned holds a
//! procedure or a list, and one factor of each product is of bounded size. The output depends on
//! nothing that R7RS leaves open, but for the two choices that `scripts/peers/chez-reference.ss` pins.

mod atoms;
mod bindings;
mod choices;
mod control;
mod forms;
mod idioms;
mod loops;
mod procedures;
mod ranges;
mod storage;
mod types;

use fastrand::Rng;
use types::{Type, Variable};

/// Writes an independent group of definitions, and commands that use them.
type Case = fn(&mut Generator) -> String;

/// The sorts of program: a sort of case, and how many it has.
const SORTS: &[(Case, usize)] = &[
    (Generator::case, 1),
    (Generator::case, 1),
    (Generator::case, 2),
    (Generator::storage_case, 1),
    (Generator::storage_case, 1),
    (Generator::loop_case, 1),
    (Generator::idiom_case, 1),
    (Generator::idiom_case, 1),
    (Generator::idiom_case, 1),
    (Generator::range_case, 1),
    (Generator::range_case, 1),
];
const CALLS_PER_CASE: usize = 3;
/// Compound expressions in one top-level procedure. Small ones are inlined and unrolled.
const PROCEDURE_SIZES: &[usize] = &[4, 12, 24, 24, 48];
const MAX_DEPTH: usize = 6;

const RECORD_TYPE: &str = "(define-record-type $record (make-$record tag content) is-$record \
                           (tag tag-of-$record) (content get-$record set-$record))\n";

/// What each program of a batch prints last.
const END: &str = "end of program\n";

#[derive(Clone)]
pub struct Program {
    /// What follows the prelude. No name that it defines is in the program of another seed.
    pub body: String,
    pub stdin: String,
}

impl Program {
    pub fn source(&self) -> String {
        format!("{}\n{}", include_str!("prelude.scm"), self.body)
    }

    /// One program that runs these in turn.
    pub fn join(programs: &[Self]) -> Self {
        let body = programs.iter().map(|program| format!("{}(print-text {END:?})\n", program.body));
        let stdin = programs.iter().map(|program| program.stdin.as_str());
        Self { body: body.collect(), stdin: stdin.collect() }
    }

    /// The output of each program, given that of their join.
    pub fn split(output: &str) -> impl Iterator<Item = &str> {
        output.split_inclusive(END)
    }
}

pub fn generate(seed: u64) -> Program {
    let mut generator = Generator { seed, random: Rng::with_seed(seed), ..Generator::default() };
    let (case, count) = generator.pick(SORTS);
    let cases: String = (0..count).map(|_| case(&mut generator)).collect();
    generator.with_inputs(cases)
}

#[derive(Default)]
struct Generator {
    seed: u64,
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
