//! Saved profiles: loading one, optimizing by it, and ranking remarks by it.

#[expect(dead_code, reason = "nothing is saved here")]
#[path = "../../../driver/src/profile/file.rs"]
mod file;

use vivace_frontend::source::SourceMap;
use vivace_fuzz::{Files, INPUT, PROGRAM};
use vivace_middle::{Checks, Context, Level, Options, Target};

fn main() {
    let files = Files { program: include_str!("../../scheme/profiled.scm") };
    let mut sources = SourceMap::default();
    let program = vivace_frontend::expand_program(
        PROGRAM.as_ref(),
        &Default::default(),
        &files,
        &mut sources,
    )
    .expect("the program is valid");

    let Ok((profile, _warnings)) = file::load(INPUT.as_ref(), &files, &sources) else { return };
    if profile.sites.is_empty() {
        return;
    }
    let options = Options {
        level: Level::O2,
        target: Target::HOST,
        disabled_passes: Vec::new(),
        unchecked: Checks::empty(),
        clone_limit: None,
        strategies: Vec::new(),
        apart: None,
        verify: false,
    };
    let mut observer = |_| {};
    let mut cx = Context::new(&options, &mut sources, &mut observer);
    cx.remarks = Some(Vec::new());
    cx.profile = Some(&profile);
    let typed = vivace_middle::analyze(program, &mut cx);
    vivace_middle::optimize(typed, &mut cx);
    let mut explanation = cx.explanation.expect("remarks were asked for");
    explanation.apply_profile(&profile);
    explanation.tidy();
}
