//! Runs the collector and the start-up code under `mutator/`, a C stand-in for generated code.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

static MUTATOR: LazyLock<PathBuf> = LazyLock::new(|| {
    let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutator");
    let compile = "clang-22 -O2 -g -Wall -Wextra -Werror -I c -o \"$0\" \
                   -fsanitize=undefined -fsanitize-trap=undefined \
                   c/start.c c/settings.c c/stacks.c c/pages.c c/gc/*.c tests/mutator/*.c";
    let status = Command::new("sh").args(["-c", compile]).arg(&executable).status();
    assert!(status.expect("sh runs").success(), "the mutator does not compile");
    executable
});

/// Runs a scenario after the shell words in `setup`, checks its status, and returns its stderr.
#[track_caller]
fn run(setup: &str, scenario: &str, status: Option<i32>) -> String {
    let script = format!("ulimit -c 0; {setup} exec \"$0\" {scenario}");
    let mut shell = Command::new("/bin/sh");
    let output = shell.args(["-c", &script]).arg(&*MUTATOR).env_clear().output().expect("sh runs");
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), status, "{setup} {scenario}: {stderr}");
    assert_eq!(output.stdout, b"flushed\n", "every way out flushes, once");
    stderr
}

#[track_caller]
fn succeeds(setup: &str, scenario: &str) {
    assert_eq!(run(setup, scenario, Some(0)), "");
}

#[track_caller]
fn fails(setup: &str, scenario: &str, message: &str) {
    let stderr = run(setup, scenario, Some(70));
    assert!(stderr.contains(message), "{stderr}");
}

#[track_caller]
fn statistic(setup: &str, scenario: &str, name: &str) -> u64 {
    let stderr = run(&format!("{setup} VIVACE_STATS=1"), scenario, Some(0));
    let value = stderr.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    value.expect("the statistic is printed").parse().expect("it is a number")
}

#[test]
fn random_graphs_match_their_model() {
    for seed in 1..=3 {
        for setup in ["", "VIVACE_HEAP=6M", "VIVACE_GC_STRESS=1"] {
            succeeds(setup, &format!("model {seed}"));
        }
    }
}

#[test]
fn a_queue_runs_in_constant_space_and_stops_being_promoted() {
    assert_eq!(statistic("VIVACE_HEAP=1M", "queue 20000000", "major-collections"), 1);
}

#[test]
fn deep_structures_need_no_stack() {
    succeeds("VIVACE_STACK=256K", "deep-structure 3000000");
    succeeds("VIVACE_GC_STRESS=1", "deep-structure 100000");
}

#[test]
fn the_nursery_grows_with_the_root_stack() {
    assert!(statistic("", "recursion 5000000", "collections") < 40);
}

#[test]
fn large_vectors_are_remembered_and_reclaimed() {
    succeeds("VIVACE_HEAP=16M", "large-vectors 1000000");
    succeeds("VIVACE_GC_STRESS=1", "large-vectors 5000");
}

#[test]
fn the_weak_vector_keeps_only_what_is_reachable() {
    succeeds("", "weak-vector 10");
    succeeds("", "weak-vector 500000");
    succeeds("VIVACE_GC_STRESS=1", "weak-vector 5000");
}

#[test]
fn the_remembered_set_is_bounded() {
    succeeds("ulimit -v 65536;", "stores-without-allocation 50000000");
}

#[test]
fn allocation_is_counted_exactly() {
    let pair_bytes = 2 * size_of::<usize>() as u64;
    assert_eq!(statistic("", "churn 1000000", "heap-bytes-allocated"), 1_000_000 * pair_bytes);
}

#[test]
fn restarting_drops_the_native_stack() {
    run("VIVACE_STACK=256K", "restarts 1000000", Some(3));
}

#[test]
fn overflowing_either_stack_is_an_error() {
    for scenario in ["recursion 100000000", "many-roots 100000000"] {
        fails("VIVACE_STACK=4M", scenario, "limit of 4M; set VIVACE_STACK");
        fails("ulimit -v 200000;", scenario, "VIVACE_STACK");
    }
    // Here the collector's own frames are the deepest.
    fails("VIVACE_STACK=256K VIVACE_GC_STRESS=1", "recursion 100000000", "VIVACE_STACK");
}

#[test]
fn exhausting_the_heap_is_an_error() {
    fails("VIVACE_HEAP=16M", "deep-structure 100000000", "limit of 16M; set VIVACE_HEAP");
    fails("VIVACE_HEAP=16M", "large-vectors 5000000", "VIVACE_HEAP");
    fails("ulimit -v 100000;", "deep-structure 100000000", "ulimit -v");
    fails("", "huge-request 0", "VIVACE_HEAP");
}

#[test]
fn limits_beyond_the_machine_shrink_to_fit() {
    succeeds("VIVACE_HEAP=99999999999999999999T VIVACE_STACK=999T", "churn 1000000");
    succeeds("ulimit -v 30000;", "churn 1000000");
}

#[test]
fn malformed_variables_are_errors() {
    for size in ["lots", "-1", "12Q", "1.5G", "16MM"] {
        fails(&format!("VIVACE_HEAP={size}"), "churn 1", "VIVACE_HEAP must be a size");
    }
    fails("VIVACE_STACK=512", "churn 1", "VIVACE_STACK must be at least 256K");
    fails("VIVACE_STATS=yes", "churn 1", "VIVACE_STATS must be 0 or 1");
}

#[test]
fn stress_mode_catches_a_faulty_mutator() {
    for (scenario, message) in [("lost-root 1000", "lost root"), ("missed-barrier 9000", "barrier")]
    {
        let stderr = run("VIVACE_GC_STRESS=1", scenario, None);
        assert!(stderr.contains(message), "{stderr}");
    }
}
