//! What the harnesses share. `scripts/fuzz` builds them for AFL++.
//!
//! A harness takes the path of its input as its last argument, and panics at a fault. Outside the
//! fuzzer it runs once, which reproduces a finding.

use std::path::{Path, PathBuf};
use std::{env, fs, io, iter};
use vivace_frontend::FileSystem;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::source::SourceMap;

/// The name under which a harness sees its input.
pub const INPUT: &str = "input.scm";
pub const PROGRAM: &str = "program.scm";

/// Holds [`PROGRAM`] and [`INPUT`], so that no input can name a real file.
pub struct Files {
    pub program: &'static str,
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some(PROGRAM) => Ok(self.program.into()),
            Some(INPUT) => {
                afl::fork_here();
                fs::read(input_path())
            }
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

fn input_path() -> PathBuf {
    env::args_os().skip(1).next_back().expect("the last argument names the input").into()
}

/// Runs `test` on one input after another, in one process.
pub fn for_each_input(mut test: impl FnMut()) {
    afl::fork_here();
    while afl::has_next_input() {
        test();
    }
}

/// A refusal must give a reason, and at places that the driver can show.
pub fn check_errors(errors: &[Diagnostic], sources: &SourceMap) {
    assert!(!errors.is_empty(), "it was refused without a message");
    for error in errors {
        let related = error.related.iter().map(|&(span, _)| Some(span));
        for span in iter::once(error.span).chain(related).flatten() {
            let text = &sources.files[span.file].text;
            let quoted = text.get(span.start as usize..span.end as usize);
            assert!(quoted.is_some(), "{span:?} is not in its file: {}", error.message);
        }
    }
}

#[cfg(fuzzing)]
mod afl {
    const INPUTS_PER_PROCESS: u32 = 10_000;

    unsafe extern "C" {
        /// The first call starts the process that each run is forked from.
        #[link_name = "__afl_manual_init"]
        pub safe fn fork_here();
        safe fn __afl_persistent_loop(most: u32) -> i32;
    }

    pub fn has_next_input() -> bool {
        __afl_persistent_loop(INPUTS_PER_PROCESS) != 0
    }
}

#[cfg(not(fuzzing))]
mod afl {
    use std::sync::atomic::{AtomicBool, Ordering};

    pub fn fork_here() {}

    pub fn has_next_input() -> bool {
        static IS_FIRST: AtomicBool = AtomicBool::new(true);
        IS_FIRST.swap(false, Ordering::Relaxed)
    }
}
