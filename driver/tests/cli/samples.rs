//! The examples and the benchmarks give the output that they promise.

use crate::project::{Project, VIVACE};
use std::path::{Path, PathBuf};
use vivace_middle::Target;
use vivace_test_suite::case::Case;
use vivace_test_suite::{companion, programs_in, repository};

fn samples(folder: &str) -> Vec<PathBuf> {
    let programs = programs_in(&repository().join(folder)).unwrap();
    assert!(!programs.is_empty());
    programs
}

#[test]
fn examples() {
    for path in samples("examples") {
        let result =
            Case::load(&path, Path::new(VIVACE)).and_then(|case| case.check("-O2", Target::HOST));
        assert!(result.is_ok(), "{}: {result:?}", path.display());
    }
}

/// A benchmark's output does not depend on its repeat count, so once is enough.
#[test]
fn benchmarks() {
    for path in samples("test-suite/benchmarks") {
        let [source, input, output] =
            ["scm", "input", "out"].map(|extension| companion(&path, extension).unwrap().unwrap());
        let (_count, sizes) = input.split_once(' ').unwrap();
        let project = Project::new(&[("main.scm", &source), ("input", &format!("1 {sizes}"))]);
        let actual = project.output("vivace run --verify main.scm < input");
        assert_eq!(actual, output, "{}", path.display());
    }
}
