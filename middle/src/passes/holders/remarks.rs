//! The words for how an object escapes.

use super::{Escape, Place, Way};
use crate::mir::{Op, Program, Terminator};
use crate::remark::Note;
use vivace_frontend::source::SourceMap;

impl Escape {
    /// Completes "since it …".
    pub fn reason(&self) -> &'static str {
        match self.way {
            Way::Returned => "is returned",
            Way::Stored => "is stored",
            Way::PassedOut => "is passed to code that may keep it",
            Way::TooFarToFollow => "reaches too many places to follow",
        }
    }

    /// Adds each step of the path that lies in the user's code.
    pub fn with_path(&self, mut note: Note, program: &Program, sources: &SourceMap) -> Note {
        let (last, earlier) = self.path.split_last().expect("a path ends in the escape");
        let steps = earlier.iter().filter_map(|&place| Some((place, step(program, place)?)));
        for (place, words) in steps.chain([(*last, format!("it {} here", self.reason()))]) {
            note = note.cause(sources.user_span(place.origin(program)), words);
        }
        note
    }
}

fn step(program: &Program, place: Place) -> Option<String> {
    let terminator = &program.functions[place.function].blocks[place.block].terminator;
    let op = match (place.inst(program), terminator) {
        (Some(inst), _) => inst.op,
        (None, &Terminator::TailCall { callee, .. }) => Op::Call(callee),
        _ => return None,
    };
    Some(match op {
        Op::Call(_) if place.operand.is_none() => "it comes back from this call".into(),
        Op::Call(callee) => match callee.function() {
            Some(callee) => format!("it is passed to `{}`", program.functions[callee].name),
            None => "it is passed on by this call".into(),
        },
        Op::Make(_) => "it is put into this object".into(),
        _ => return None,
    })
}
