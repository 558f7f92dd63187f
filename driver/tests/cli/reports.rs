//! `vivace build --report`.

use crate::project::Project;
use serde_json::Value;

const LEDGER: &str = include_str!("data/ledger.scm");

fn report(name: &str) -> String {
    let project = Project::new(&[("ledger.scm", LEDGER)]);
    project.output(&format!("vivace build ledger.scm --emit mir --report {name}"))
}

#[test]
fn snapshots() {
    for name in ["types", "all-types", "calls", "closures", "closure-statistics"] {
        insta::assert_snapshot!(name, report(name));
    }
}

/// These follow the optimizer, so only what any version of it must say is checked.
#[test]
fn the_final_code_is_described() {
    let has_line = |text: &str, parts: &[&str]| {
        assert!(
            text.lines().any(|line| parts.iter().all(|it| line.contains(it))),
            "{parts:?}\n{text}"
        );
    };
    let procedures = report("procedures");
    has_line(&procedures, &["top-level", ") -> ", "inlines"]);
    has_line(&procedures, &["square", "ledger.scm:7:1", "no code of its own"]);
    has_line(&procedures, &["unused", "never runs"]);
    let allocations = report("allocations");
    has_line(&allocations, &["ledger.scm:12:7", "heap: pair, 16 bytes"]);
    has_line(&allocations, &["ledger.scm:16:5", "stack"]);
    has_line(&allocations, &["(string-append", "heap: "]);

    let source = "(define (f x) (let ((p (cons x 1))) (if x (car p) (cdr p)))) (write (f (read)))";
    let project = Project::new(&[("main.scm", source)]);
    let allocations = project.output("vivace build main.scm --emit mir --report allocations");
    has_line(&allocations, &["(cons x 1)", "never made"]);
    assert!(!allocations.contains("heap: pair"), "{allocations}");
}

#[test]
fn the_database_has_every_expression() {
    let database: Value = serde_json::from_str(&report("database")).unwrap();
    let entries = database["expressions"].as_array().unwrap();
    let at = |line: u32, column: u32| {
        let entry = entries.iter().find(|it| it["line"] == line && it["column"] == column);
        entry.unwrap_or_else(|| panic!("nothing at {line}:{column}"))
    };
    // The call is folded away, and so is one of the copies of its callee.
    assert_eq!(at(12, 51)["type"], "double-float");
    assert_eq!(at(7, 17)["variable"], "x");
    assert_eq!(at(7, 17)["type"], "(or double-float fixnum)");
    assert_eq!(at(12, 7)["exact_type"], "pair@12:7");
    assert_eq!(database["legend"]["pair@12:7"], "(pair entry (or null pair@12:7))");
}

#[test]
fn graphviz_shows_names_as_they_are() {
    let source = r#"(define (|a"b\\N&lt;| x) x) (write (|a"b\\N&lt;| (read)))"#;
    let project = Project::new(&[("main.scm", source)]);
    let drawing = project.output("vivace build main.scm --emit mir --report calls-dot | dot -Tsvg");
    assert!(drawing.contains(r">a&quot;b\N&amp;lt;<"), "{drawing}");
    assert_eq!(drawing.matches("class=\"edge\"").count(), 1);
}

#[test]
fn reports_do_not_change_the_executable() {
    let project = Project::new(&[("ledger.scm", LEDGER)]);
    let names = "types all-types calls calls-dot procedures allocations closures database";
    let options: String = names.split(' ').map(|it| format!(" --report {it}={it}.txt")).collect();
    project.output("vivace build ledger.scm -o plain");
    let progress =
        project.messages(&format!("vivace build ledger.scm --report progress{options}"), 0);
    assert!(project.read("plain") == project.read("ledger"));
    assert!(progress.contains("finished flow\n") && progress.ends_with("finished link\n"));
    assert_eq!(project.output("find . -name '*.txt' -size +0 | wc -l"), "8\n");
}

#[test]
fn a_wrong_request_is_refused() {
    let project = Project::hello();
    for (request, status, text) in [
        ("typos", 2, "the reports are progress, types,"),
        ("types=", 2, "a file name must follow"),
        ("types=hello.scm", 1, "would overwrite a source file"),
        ("types --emit hir", 1, "stops before"),
    ] {
        let messages =
            project.messages(&format!("vivace build hello.scm --report {request}"), status);
        assert!(messages.contains(text), "{messages}");
    }
}
