//! Finds the value that keeps a type from being what an operation wants, and words its story.

use super::Explainer;
use crate::flow::describe::kinds_type;
use crate::flow::trace::{Holder, Step};
use crate::remark::Note;
use vivace_frontend::hir::{Kinds, NodeId};
use vivace_frontend::source::Span;

/// How many steps of a path are shown after its source.
const SHOWN_STEPS: usize = 3;
/// How many times the cause of a cause is sought.
const DEEPER_CAUSES: usize = 4;

pub const AVOID_FRACTIONS: &str =
    "keep fractions out: divide with `quotient`, or make an operand `inexact`";

pub struct Culprit {
    pub kind: Kinds,
    /// Where the value enters the user's code.
    pub source: Span,
    entrance: Entrance,
    /// From the source on.
    path: Vec<(Span, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entrance {
    /// An expression makes it, and can have these kinds in all.
    Made(Kinds),
    /// An expression yields what has been read, which may be anything.
    Input,
    /// A variable receives it from unknown code.
    Parameter,
}

impl Culprit {
    /// Whether the program itself brings in a second type, rather than reading or overflowing.
    pub fn is_mixture(&self) -> bool {
        matches!(self.entrance, Entrance::Made(_)) && self.kind != Kinds::BIGNUM
    }
}

impl Explainer<'_> {
    /// Why the nodes hold more than the `wanted` kinds.
    pub fn culprit(&self, nodes: &[NodeId], wanted: Kinds) -> Option<Culprit> {
        let mut culprit = self.nearest_culprit(nodes, wanted)?;
        for _ in 0..DEEPER_CAUSES {
            let Some(mut deeper) = self.deeper_culprit(&culprit) else { break };
            deeper.path.push((culprit.source, format!("so this can be {}", noun(culprit.kind))));
            culprit = deeper;
        }
        Some(culprit)
    }

    /// A root can be complex, and a quotient a fraction, only because an operand is not always a float.
    fn deeper_culprit(&self, Culprit { kind, source, .. }: &Culprit) -> Option<Culprit> {
        let operands = self.sources.calls.get(source)?.operands.iter();
        let mut operands = operands.map(|operand| self.survey.operand(*source, operand));
        let nodes = match *kind {
            Kinds::COMPNUM => operands.next()?,
            Kinds::RATNUM => {
                operands.find(|nodes| nodes.iter().any(|&it| self.types.expects_flonums(it)))?
            }
            _ => return None,
        };
        self.nearest_culprit(&nodes, Kinds::FLONUM).filter(|deeper| deeper.source != *source)
    }

    /// Of several reasons it prefers one that is not a number, and overflow last.
    fn nearest_culprit(&self, nodes: &[NodeId], wanted: Kinds) -> Option<Culprit> {
        let unwanted = self.types.joined_kinds(nodes) - wanted;
        let numbers = [Kinds::COMPNUM, Kinds::RATNUM, Kinds::FLONUM, Kinds::FIXNUM, Kinds::BIGNUM];
        let kinds = (unwanted - Kinds::NUMBER).iter().chain(numbers);
        kinds.filter(|&kind| unwanted.contains(kind)).find_map(|kind| {
            let &node = nodes.iter().find(|&&node| self.types.kinds(node).contains(kind))?;
            self.trace(node, kind)
        })
    }

    fn trace(&self, node: NodeId, kind: Kinds) -> Option<Culprit> {
        let is_anything = |kinds: Kinds| kinds.contains(Kinds::DATUM - Kinds::EOF);
        let steps = self.tracer.path(node, kind);
        let mut steps = steps.into_iter().filter_map(|step| Some((self.place_of(step)?, step)));
        let (mut source, first) = steps.next()?;
        if let Step::Yielded(origin, _) = first {
            source = self.sources.origins[origin].literal.unwrap_or(source);
        }
        // What one branch of an inlined procedure makes is only part of what the call yields.
        let whole =
            self.survey.values.get(&source).map_or(Kinds::NONE, |it| self.types.joined_kinds(it));
        let entrance = match first {
            Step::Yielded(_, kinds) if is_anything(kinds) => Entrance::Input,
            Step::Yielded(_, kinds) if self.sources.calls.contains_key(&source) => {
                Entrance::Made(kinds | whole)
            }
            Step::Yielded(_, kinds) => Entrance::Made(kinds),
            Step::Stored(..) => Entrance::Made(kind),
            Step::Bound(it) if is_anything(self.types.kinds(self.types.node_of(it))) => {
                Entrance::Parameter
            }
            Step::Bound(_) => return None,
        };
        let opening = match entrance {
            Entrance::Made(_) if kind == Kinds::BIGNUM => {
                "this may be too large for a fixnum".into()
            }
            Entrance::Made(only) if only == kind => format!("this is {}", noun(kind)),
            Entrance::Made(_) => format!("this can be {}", noun(kind)),
            Entrance::Input => "this comes from outside the program, and can be anything".into(),
            Entrance::Parameter => "this can be given anything".into(),
        };
        let mut later: Vec<_> =
            steps.filter_map(|(span, step)| Some((span, self.passage(step)?, step))).collect();
        later.dedup_by_key(|(span, ..)| *span);
        // Stores say the most, and then the variables that are nearest to the use.
        while later.len() > SHOWN_STEPS {
            let variable = later.iter().position(|(.., step)| matches!(step, Step::Bound(_)));
            later.remove(variable.unwrap_or(1));
        }
        let later = later.into_iter().map(|(span, message, _)| (span, message));
        let path = std::iter::once((source, opening)).chain(later).collect();
        Some(Culprit { kind, source, entrance, path })
    }

    fn place_of(&self, step: Step) -> Option<Span> {
        match step {
            Step::Yielded(origin, _) | Step::Stored(origin, _) => self.sources.user_span(origin),
            Step::Bound(variable) => {
                let span =
                    self.sources.origins[self.program.tables.variables[variable].origin].span;
                (!self.sources.files[span.file].is_builtin).then_some(span)
            }
        }
    }

    fn passage(&self, step: Step) -> Option<String> {
        match step {
            Step::Yielded(..) => None,
            Step::Bound(it) => {
                Some(format!("it reaches `{}`", self.program.tables.variables[it].name))
            }
            Step::Stored(_, holder) => Some(format!("it is stored in {}", self.holder(holder))),
        }
    }

    pub fn holder(&self, holder: Holder) -> String {
        let tables = &self.program.tables;
        match holder {
            Holder::Pair => "a pair".into(),
            Holder::Vector => "a vector".into(),
            Holder::Field(record, index) => {
                format!("the field `{}`", tables.records[record].fields[index as usize].accessor)
            }
            Holder::Variable(variable) => format!("`{}`", tables.variables[variable].name),
        }
    }

    /// Adds the culprit's story to a note, with the change that leaves only the `wanted` type.
    pub fn blame(&self, note: Note, culprit: &Culprit, wanted: Kinds) -> Note {
        let add = |note: Note, (span, message): &(Span, String)| note.cause(Some(*span), message);
        culprit.path.iter().fold(note, add).help(self.remedy(culprit, wanted))
    }

    pub fn real_result_remedy(&self, span: Span) -> String {
        match self.sources.calls.get(&span).filter(|call| call.is_of(&["sqrt"])) {
            Some(call) => {
                let operand = call.operands.first().map_or("...", |it| self.quotation(it.span));
                format!("if the operand is never negative, show it: `(sqrt (abs {operand}))`")
            }
            None => {
                format!("if it is always real, write `(the double-float {})`", self.quotation(span))
            }
        }
    }

    fn remedy(&self, culprit: &Culprit, wanted: Kinds) -> String {
        let text = self.quotation(culprit.source);
        let is_call_of =
            |names| self.sources.calls.get(&culprit.source).is_some_and(|it| it.is_of(names));
        let (declared, example) = match wanted {
            Kinds::FLONUM => ("double-float".into(), "a float (`0.0`, `+inf.0`)".into()),
            Kinds::FIXNUM => ("fixnum".into(), "an integer (`0`, `-1`)".into()),
            Kinds::VECTOR => ("(simple-array t (*))".into(), "`(vector)`".into()),
            Kinds::RECORD => ("RECORD-TYPE".into(), "a record of that type".into()),
            _ => (kinds_type(wanted), noun(wanted)),
        };
        let other_type = if wanted == Kinds::FIXNUM { " (or `double-float`)" } else { "" };
        match (culprit.entrance, culprit.kind) {
            (Entrance::Input, _) => {
                format!(
                    "check its type once, where it arrives: `(the {declared} {text})`{other_type}"
                )
            }
            (Entrance::Parameter, _) => {
                format!("check its type once: `(declare (type {declared} {text}))`{other_type}")
            }
            (_, Kinds::FIXNUM | Kinds::BIGNUM | Kinds::RATNUM)
                if wanted == Kinds::FLONUM && !is_call_of(&["/"]) =>
            {
                match text.parse::<i64>() {
                    Ok(n) => {
                        format!("write `{n}.0` for `{text}`, so that only inexact reals arrive")
                    }
                    Err(_) => {
                        format!("write `(inexact {text})`, so that only inexact reals arrive")
                    }
                }
            }
            (_, Kinds::BIGNUM) if wanted != Kinds::FLONUM => {
                format!("if it always fits, write `(the fixnum {text})`")
            }
            (_, Kinds::FIXNUM | Kinds::BIGNUM | Kinds::RATNUM) if is_call_of(&["/"]) => {
                AVOID_FRACTIONS.into()
            }
            (_, Kinds::COMPNUM) => self.real_result_remedy(culprit.source),
            (_, Kinds::UNSPECIFIED) if is_call_of(&["make-vector", "make-list"]) => {
                format!("give it a fill: {example}")
            }
            (_, Kinds::UNSPECIFIED) => format!("give every branch a value: {example}"),
            (Entrance::Made(kinds), _) if kinds.intersects(wanted) => {
                format!("deal with that case first, or rule it out with `(the {declared} {text})`")
            }
            (_, kind)
                if !self.sources.calls.contains_key(&culprit.source)
                    && (Kinds::IMMEDIATE | Kinds::SYMBOL | Kinds::NUMBER).contains(kind) =>
            {
                format!(
                    "put {example} in place of `{text}`, and keep any flag in a place of its own"
                )
            }
            _ => format!(
                "one place serves for two types: give each its own variable, container or procedure, \
                 or narrow the value where it is taken out, with `(the {declared} ...)`"
            ),
        }
    }
}

pub fn noun(kinds: Kinds) -> String {
    match kinds {
        Kinds::FIXNUM => "an exact integer".into(),
        Kinds::UNDEFINED => "undefined".into(),
        Kinds::OPAQUE => "a value of the runtime".into(),
        _ => kinds.describe(),
    }
}
