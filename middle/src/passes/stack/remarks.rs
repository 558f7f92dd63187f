//! The words for where an object lives.

use super::{Refusal, Site};
use crate::budget;
use crate::context::Context;
use crate::mir::Program;
use crate::passes::holders::{Extent, Place};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::source::SourceMap;

const FRAME_GIVEN_UP: &str =
    "the tail call gives up the frame, so an object that it passes cannot be on the stack";
const FRAME_REUSED: &str =
    "the loop reuses its frame, so an object for its next iteration cannot be on the stack";
const WORTH_DECLARING: &str =
    "the object is only passed downward: declaring it `dynamic-extent` would put it on the stack";

pub fn explain(
    program: &Program,
    site: &Site,
    verdict: &Result<Extent, Refusal>,
    cx: &mut Context,
) {
    if let Some(variable) = &site.declared {
        cx.remark(Label::Idyn2, Outcome::Info, site.origin, |_| {
            format!("`{variable}` is declared `dynamic-extent`, so its value is tried on the stack")
        });
    }
    let refusal = match verdict {
        Ok(extent) => {
            cx.remark(
                Label::Idyn3,
                Outcome::Done,
                site.origin,
                |_| "the object is made on the stack",
            );
            for call in &extent.tail_calls {
                cx.remark(
                    Label::Mnotb,
                    Outcome::Info,
                    call.origin(program),
                    |_| "the caller's frame stays, since it holds a `dynamic-extent` argument",
                );
            }
            return;
        }
        Err(refusal) => refusal,
    };
    cx.remark(Label::Idyn4, Outcome::Missed, site.origin, |sources| {
        why_not(program, refusal, sources)
    });
    let (label, origin, words) = match *refusal {
        Refusal::TailCall(call) => (Label::Mnot9, call.origin(program), FRAME_GIVEN_UP),
        Refusal::OutlivesIteration => (Label::Mnot3, site.origin, FRAME_REUSED),
        // The user has no variable for what a library procedure makes for itself.
        Refusal::Recursive | Refusal::Mutated(_)
            if cx.sources.written_span(site.origin).is_some() =>
        {
            (Label::Idyn1, site.origin, WORTH_DECLARING)
        }
        _ => return,
    };
    cx.remark(label, Outcome::Info, origin, |_| words);
}

fn why_not(program: &Program, refusal: &Refusal, sources: &SourceMap) -> Note {
    let since = |reason: &str| Note::new(format!("the object is not on the stack, since {reason}"));
    let span = |place: &Place| sources.user_span(place.origin(program));
    let declare = "bind it to a variable that is declared `dynamic-extent`";
    match refusal {
        Refusal::Escapes(escape) => {
            escape.with_path(since(&format!("it {}", escape.reason())), program, sources)
        }
        Refusal::InHeapObject(container) => since("an object that is not there refers to it")
            .cause(span(container), "it is put into this object"),
        Refusal::Captured => since("`call/cc` or `guard` can capture the frame"),
        Refusal::OutlivesIteration => since("the next iteration of a loop uses it"),
        Refusal::TailCall(call) => {
            since("a tail call passes it on").cause(span(call), "this call gives up the frame")
        }
        Refusal::Recursive => since("it would enlarge every frame of a recursion").help(declare),
        Refusal::TooLarge => since(&format!(
            "a frame holds {} bytes of objects, or {} that are declared `dynamic-extent`",
            budget::STACK_BYTES,
            budget::DECLARED_STACK_BYTES
        )),
        Refusal::Mutated(store) => since("storing objects into it would be slower there")
            .cause(span(store), "one is stored here")
            .help(declare),
    }
}
