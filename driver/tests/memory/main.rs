//! How much memory compiled programs take, and what they do when there is no more.
//! `docs/limits.md` has the figures.

#[expect(dead_code, reason = "these tests need only part of it")]
#[path = "../cli/project.rs"]
mod project;

use project::Project;
use std::sync::LazyLock;
use vivace_test_suite::process::Finished;

const MIB: u64 = 1 << 20;

/// Each with the variable that its message names.
const RUNAWAYS: [(&str, &str); 9] = [
    ("endless-recursion 1", "VIVACE_STACK"),
    ("endless-recursion 100", "VIVACE_HEAP"),
    ("endless-vectors 100000", "VIVACE_HEAP"),
    ("endless-holes 0", "VIVACE_HEAP"),
    ("endless-symbols 2000000000", "VIVACE_HEAP"),
    ("endless-squares 3", "VIVACE_HEAP"),
    ("endless-text 100", "VIVACE_HEAP"),
    ("heap-then-stack 10", "VIVACE_STACK"),
    ("stack-then-heap 50000", "VIVACE_HEAP"),
];

static WORKLOADS: LazyLock<String> = LazyLock::new(|| {
    let executable = format!("'{}/workloads'", env!("CARGO_TARGET_TMPDIR"));
    let project = Project::new(&[("workloads.scm", include_str!("workloads.scm"))]);
    project.output(&format!("vivace build workloads.scm -o {executable}"));
    executable
});

/// Runs a workload after the shell words in `setup`.
fn run(setup: &str, workload: &str) -> Finished {
    Project::new(&[]).shell(&format!("{setup} {} {workload}", *WORKLOADS))
}

#[track_caller]
fn completes(setup: &str, name: &str, size: u32) -> Finished {
    let finished = run(setup, &format!("{name} {size}")).successful().unwrap();
    assert_eq!(finished.stdout, size.to_string());
    println!("{name} {size}: {} MiB, {:.1?}", finished.peak_bytes / MIB, finished.cpu_time);
    finished
}

/// Work that fits is done, and all else ends in a message before it has taken `limit` bytes.
fn check_confinement(setup: &str, limit: u64) {
    completes(setup, "live-heap", 12);
    completes(setup, "recursion", 50_000);
    for (workload, variable) in RUNAWAYS {
        let Finished { status, stderr, peak_bytes, .. } = run(setup, workload);
        assert!(status.code() == Some(70) && stderr.contains(variable), "{workload}: {stderr}");
        println!("{workload}: {} MiB", peak_bytes / MIB);
        assert!(peak_bytes < limit, "{workload} took more than {} MiB", limit / MIB);
    }
}

/// Shows the program a control group's limit, in a namespace of its own. Nothing enforces it.
fn pretend_container(limit_file: &str, limit: u64) -> String {
    let files = format!(
        "mount -t tmpfs groups /sys/fs/cgroup && mkdir /sys/fs/cgroup/memory && \
         echo {limit} >/sys/fs/cgroup/{limit_file}"
    );
    format!(r#"unshare --map-root-user --mount sh -c '{files} && exec "$@"' sh"#)
}

#[test]
fn programs_fit_a_limit_on_address_space() {
    check_confinement("ulimit -v 65536;", 64 * MIB);
}

#[test]
fn programs_fit_a_container() {
    for limit_file in ["memory.max", "memory/memory.limit_in_bytes"] {
        check_confinement(&pretend_container(limit_file, 52 * MIB), 52 * MIB);
    }
}

#[test]
fn a_chosen_heap_may_be_larger_than_a_container_suggests() {
    let container = pretend_container("memory.max", 48 * MIB);
    assert_eq!(run(&container, "live-heap 30").status.code(), Some(70));
    completes(&format!("VIVACE_HEAP=44M {container}"), "live-heap", 30);
}

fn check_fragmentation(rounds: u32) {
    let early = completes("", "fragments", 100).peak_bytes;
    let late = completes("", "fragments", rounds).peak_bytes;
    assert!(late < early + early / 4, "it grew from {} to {} MiB", early / MIB, late / MIB);
}

#[test]
fn the_old_space_stops_growing() {
    check_fragmentation(500);
}

#[test]
#[ignore = "a measurement, for --nocapture, which takes 10 GiB"]
fn the_largest_workloads_complete() {
    completes("", "recursion", 5_000_000);
    completes("", "live-heap", 4096);
    check_fragmentation(20_000);
    check_confinement("ulimit -v 1048576;", 1024 * MIB);
    check_confinement(&pretend_container("memory.max", 1024 * MIB), 1024 * MIB);
}
