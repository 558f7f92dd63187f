//! Fusion, threads and machine words, seen through the kernels that are timed beside C.

use crate::project::Project;
use vivace_test_suite::{companion, programs_in, repository};

const MEGABYTE: u64 = 1_000_000;

fn kernel(name: &str) -> Project {
    let path = repository().join("test-suite/kernels").join(name);
    let [source, input] =
        ["scm", "input"].map(|extension| companion(&path, extension).unwrap().unwrap());
    Project::new(&[("main.scm", &source), ("input", &input)])
}

fn bytes_allocated(project: &Project, flags: &str) -> u64 {
    project.output(&format!("vivace build {flags} main.scm"));
    let statistics = project.output("echo 2 1000000 | VIVACE_STATS=1 ./main 2>&1");
    let count = statistics.lines().find_map(|line| line.strip_prefix("heap-bytes-allocated: "));
    count.unwrap().parse().unwrap()
}

#[test]
fn kernels_print_what_their_twins_in_c_do() {
    for path in programs_in(&repository().join("test-suite/kernels")).unwrap() {
        let project = kernel(path.file_stem().unwrap().to_str().unwrap());
        let expected = companion(&path, "out").unwrap().unwrap();
        assert_eq!(
            project.output("vivace run --verify main.scm < input"),
            expected,
            "{}",
            path.display()
        );
    }
}

#[test]
fn a_fused_chain_makes_no_temporary() {
    let project = kernel("fused-chain");
    // What a region gives back is not counted.
    assert!(bytes_allocated(&project, "--disable-pass regions") < 9 * MEGABYTE);
    assert!(
        bytes_allocated(&project, "--disable-pass regions --disable-pass fuse") > 40 * MEGABYTE
    );
    let remarks = project.output("vivace explain --kinds inlining --format allegro main.scm");
    assert!(remarks.contains("3 passes over arrays are fused"), "{remarks}");
}

#[test]
fn a_hash_makes_no_bignums() {
    let project = kernel("fnv-1a");
    assert!(bytes_allocated(&project, "") < 2 * MEGABYTE);
    assert!(bytes_allocated(&project, "--disable-pass words") > 40 * MEGABYTE);
}

#[test]
fn a_map_gives_one_result_on_any_number_of_threads() {
    let project = kernel("heavy-map");
    let remarks = project.output("vivace explain --kinds inlining --format allegro main.scm");
    assert!(remarks.contains("the map runs on several threads"), "{remarks}");
    project.output("vivace build main.scm");
    let run = |threads| format!("echo 2 5000 | VIVACE_THREADS={threads} ./main");
    assert_eq!(project.output(&run("1")), project.output(&run("7")));
    let refusal = project.messages(&run("many"), 70);
    assert!(refusal.contains("VIVACE_THREADS must be a number from 1 to 1024"), "{refusal}");
}
