//! Makes a test of each file under `programs/` at each optimization level and on each target.
//!
//! On the foreign targets all but a share are ignored; `--include-ignored` runs them too.

use anyhow::{Context, Result};
use libtest_mimic::Trial;
use std::process::ExitCode;
use std::sync::Arc;
use vivace_middle::Target;
use vivace_test_suite::case::Case;
use vivace_test_suite::{compiler, is_in_share, is_scheme_file, repository, run_trials};
use walkdir::{DirEntry, WalkDir};

const LEVELS: [&str; 2] = ["-O0", "-O2"];

fn main() -> Result<ExitCode> {
    let root = repository().join("test-suite/programs");
    let compiler = compiler()?;
    let mut trials = Vec::new();
    for entry in WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(may_hold_tests) {
        let path = entry?.into_path();
        if !is_scheme_file(&path) {
            continue;
        }
        let name = path.strip_prefix(&root)?.with_extension("").display().to_string();
        let case =
            Arc::new(Case::load(&path, &compiler).with_context(|| format!("cannot load {name}"))?);
        for level in LEVELS {
            for target in Target::ALL {
                let is_usual =
                    target == Target::HOST || level == "-O2" && is_in_share(&name, target);
                let name = format!("{name}:{level}:{}", target.name);
                trials.push(
                    trial(name, &case, |case| case.check(level, target))
                        .with_ignored_flag(!is_usual),
                );
            }
        }
        if !case.expected.mir.is_empty() {
            trials.push(trial(format!("{name}:mir"), &case, Case::check_mir));
        }
    }
    Ok(run_trials(trials))
}

/// Folders with these names hold what tests import and include.
fn may_hold_tests(entry: &DirEntry) -> bool {
    entry.file_name() != "lib" && entry.file_name() != "support"
}

fn trial(
    name: String,
    case: &Arc<Case>,
    check: impl FnOnce(&Case) -> Result<()> + Send + 'static,
) -> Trial {
    let case = Arc::clone(case);
    Trial::test(name, move || check(&case).map_err(|error| format!("{error:#}").into()))
}
