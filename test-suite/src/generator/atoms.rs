//! Literals, inputs and the other expressions at which generation stops.

use super::types::{Holder, Type};
use super::{Generator, Program};

/// Variables whose values the compiler cannot know.
const INPUTS: &[(&str, Type)] = &[
    ("integer-1", Type::Integer),
    ("integer-2", Type::Integer),
    ("integer-3", Type::Integer),
    ("float-1", Type::Float),
    ("float-2", Type::Float),
    ("number-1", Type::Number),
    ("number-2", Type::Number),
    ("any-1", Type::Any),
];

/// The powers of two at which bytes, fixnums, words or the integers among doubles run out.
const EDGES: &[u32] = &[8, 29, 30, 31, 32, 53, 59, 60, 60, 60, 61, 63, 64];

const ORDINARY_FLOATS: &[&str] = &["0.5", "1.0", "-1.0", "2.5", "-3.75", "0.1", "100.0"];
const EXTREME_FLOATS: &[&str] = &[
    "0.0",
    "-0.0",
    "+inf.0",
    "-inf.0",
    "+nan.0",
    "1e300",
    "-1e-300",
    "5e-324",
    "9007199254740992.0",
    "1152921504606846976.0",
];
const FRACTIONS: &[&str] = &["1/2", "-7/3", "1152921504606846977/2"];
const OTHER_DATA: &[&str] = &["#f", "#f", "#t", "()", "a", "#\\x", "\"s\"", "(1 . 2.5)", "#(1 2)"];

impl Generator {
    /// Defines the inputs that the cases use. Few programs read them, as `read` is slow to compile.
    pub(super) fn with_inputs(&mut self, mut cases: String) -> Program {
        let reads = self.one_in(12);
        let mut program = Program { body: String::new(), stdin: String::new() };
        for (input, holds) in INPUTS {
            if !cases.contains(input) {
                continue;
            }
            let (name, datum) = (self.fresh_name(), self.datum(holds));
            cases = cases.replace(input, &name);
            if reads {
                program.stdin += &format!("{datum}\n");
                program.body += &format!("(define {name} (read))\n");
            } else {
                program.body += &format!("(define {name} (input '{datum}))\n");
            }
        }
        program.body += &cases;
        program
    }

    pub(super) fn atom(&mut self, wanted: &Type) -> String {
        if !self.one_in(4)
            && let Some(variable) = self.find_variable(|variable| wanted.includes(&variable.holds))
        {
            return variable.name;
        }
        match wanted {
            Type::Holder(holder, contents) => self.new_holder(*holder, contents),
            Type::Procedure(signature) => self.lambda(signature),
            Type::List => self.fill("(list $number $number)", wanted),
            _ => self.constant(wanted),
        }
    }

    pub(super) fn new_holder(&mut self, holder: Holder, contents: &Type) -> String {
        let template = match holder {
            Holder::Pair => "(cons $same $same)",
            Holder::Vector => self.pick(&["(vector $same $same $same)", "(make-vector 3 $same)"]),
            Holder::Record => "(make-$record $any $same)",
        };
        self.fill(template, contents)
    }

    /// A literal or an input.
    pub(super) fn constant(&mut self, wanted: &Type) -> String {
        if !self.is_transparent && self.one_in(3) {
            let inputs: Vec<_> =
                INPUTS.iter().filter(|(_, holds)| wanted.includes(holds)).collect();
            return self.pick(&inputs).0.into();
        }
        let quote = if *wanted == Type::Any { "'" } else { "" };
        format!("{quote}{}", self.datum(wanted))
    }

    pub(super) fn datum(&mut self, wanted: &Type) -> String {
        match wanted {
            Type::Integer if self.one_in(3) => {
                let edge = self.pick(&[1i128, -1]) << self.pick(EDGES);
                (edge + self.random.i128(-2..=2)).to_string()
            }
            Type::Integer => self.random.i32(-2..8).to_string(),
            Type::Float if self.one_in(4) => self.pick(EXTREME_FLOATS).into(),
            Type::Float => self.pick(ORDINARY_FLOATS).into(),
            Type::Number if self.one_in(10) => self.pick(FRACTIONS).into(),
            Type::Number if self.one_in(2) => self.datum(&Type::Integer),
            Type::Number => self.datum(&Type::Float),
            _ if self.one_in(2) => self.datum(&Type::Number),
            _ => self.pick(OTHER_DATA).into(),
        }
    }
}
