//! Tests of what helps to find a fault: the place of an error, the backtrace, and gdb.

#[expect(dead_code, reason = "these tests need only part of it")]
#[path = "cli/project.rs"]
mod project;

use project::Project;

const LEVELS: [&str; 2] = ["-O0", "-O2"];
const EVERY_KIND: &str = include_str!("../../test-suite/programs/errors/every-kind.scm");

const SUMS: &str = "\
(import (scheme base) (scheme read) (scheme write) (lists))
(define (report lists)
  (for-each (lambda (items)
              (display (total items))
              (newline))
            lists)
  (newline))
(report (read))
(newline)
";

const LISTS: &str = "\
(define-library (lists)
  (import (scheme base))
  (export total)
  (begin
    (define (weight item)
      (* 2 (car item)))
    (define (total items)
      (if (pair? items)
          (+ (weight (car items))
             (total (cdr items)))
          0))))
";

fn sums() -> Project {
    Project::new(&[("sums.scm", SUMS), ("lists.sld", LISTS), ("input", "(((1) (2) (3) 4))")])
}

#[test]
fn every_kind_of_error_is_reported_at_its_place() {
    let project = Project::new(&[("faults.scm", EVERY_KIND)]);
    // Counted from 0, the line of a caret is the number of the line above it.
    let carets = EVERY_KIND.lines().enumerate().filter_map(|(line, text)| {
        let (indent, name) = text.split_once("^ ")?;
        Some((name, format!("faults.scm:{line}:{}", indent.len() + 1)))
    });
    let faults: Vec<_> = carets.collect();
    assert_eq!(faults.len(), EVERY_KIND.matches("\n(fault ").count());
    for level in LEVELS {
        project.output(&format!("vivace build {level} faults.scm"));
        for (name, place) in &faults {
            let report = project.messages(&format!("./faults {name}"), 70);
            assert!(report.starts_with(&format!("{place}: error: ")), "{name} {level}: {report}");
        }
    }
}

#[test]
fn the_backtrace_is_the_same_however_the_program_is_built() {
    let expected = "\
lists.sld:6:12: error: car: expected a pair, got 4
  in weight at lists.sld:6:12
  in total at lists.sld:9:14
  in total at lists.sld:10:14
  ... repeated 2 more times
  in report at sums.scm:4:24
  in report at sums.scm:3:3
  in top-level at sums.scm:8:1
";
    let project = sums();
    for options in ["-O0", "-O1", "-O2", "-g", "--static"] {
        let script = format!("vivace build {options} sums.scm && ./sums <input");
        assert_eq!(project.messages(&script, 70), expected, "{options}");
    }
}

#[test]
fn the_call_that_made_a_closure_is_not_among_its_callers() {
    let program = "\
(define (make-scaler factor) (lambda (x) (* factor x)))
(define double (make-scaler 2))
(display (double (read)))
";
    let project = Project::new(&[("scale.scm", program)]);
    let report = project.messages("vivace build scale.scm && echo x | ./scale", 70);
    let frames: Vec<_> = report.lines().skip(1).collect();
    assert_eq!(frames, ["  in make-scaler at scale.scm:1:42", "  in top-level at scale.scm:3:10"]);
}

#[test]
fn a_backtrace_of_mutual_recursion_is_cut_short() {
    let program = "\
(define (ping n) (if (> n 0) (+ 1 (pong (- n 1))) (vector-ref (vector 1) (- n 1))))
(define (pong n) (* 2 (ping n)))
(display (ping (read)))
";
    let project = Project::new(&[("rally.scm", program)]);
    let report = project.messages("vivace build rally.scm && echo 1000000 | ./rally", 70);
    assert!(
        report.contains("  in pong at rally.scm:2:23\n  in ping at rally.scm:1:35\n"),
        "{report}"
    );
    assert!(report.ends_with("  ... outer calls not shown\n"), "{report}");
    assert!(report.lines().count() < 30, "{report}");
}

#[test]
fn backtraces_need_no_shared_library() {
    let needed =
        Project::hello().output("vivace build hello.scm && readelf -d hello | grep NEEDED");
    assert!(needed.lines().all(|line| line.contains("[libc.so")), "{needed}");
}

#[test]
fn gdb_stops_at_a_line_and_shows_the_calls() {
    let project = sums();
    for level in LEVELS {
        project.output(&format!("vivace build -g --verify {level} sums.scm"));
        let session = debug(&project, "lists.sld:6");
        let frames = session.lines().filter(|line| line.starts_with('#'));
        let places: Vec<_> =
            frames.filter_map(|frame| Some(frame.split_once(" () at ")?.1)).collect();
        let expected = ["lists.sld:6", "lists.sld:9", "sums.scm:4", "sums.scm:3", "sums.scm:8"];
        assert_eq!(places, expected, "{level}: {session}");
        assert!(session.contains("(* 2 (car item))"), "{level}: {session}");
        assert!(debug(&project, "weight").contains("weight () at lists.sld:"), "{level}");
    }
}

#[test]
fn debug_information_changes_no_instruction() {
    let project = sums();
    let code = |options: &str| {
        project.output(&format!(
            "vivace build {options} sums.scm && objcopy -O binary -j .text sums code"
        ));
        project.read("code")
    };
    assert!(code("-g") == code(""));
}

/// Profilers name code by its symbols.
#[test]
fn symbols_have_the_names_of_procedures() {
    let symbols = sums().output("vivace build sums.scm && nm --format=just-symbols sums");
    assert!(symbols.lines().any(|symbol| symbol.starts_with("total.")), "{symbols}");
}

/// What gdb prints when it runs `sums` up to a breakpoint and lists the calls.
fn debug(project: &Project, breakpoint: &str) -> String {
    let commands = format!("-ex 'break {breakpoint}' -ex 'run <input' -ex backtrace");
    project.output(&format!("gdb -batch -nx {commands} sums 2>&1"))
}
