//! Errors and warnings as the user sees them, and the exit status that goes with each.

use crate::project::Project;
use insta::assert_snapshot;

const MISSPELT: &str = "\
(import (scheme base))
(define (greet name)
  (list \"héllo\" (string-lenght name)))
(display (greet \"you\"))
";

const MUST_FAIL: &str = "\
(import (scheme base) (scheme write))
(define count 5)
(display (car count))
";

fn check(source: &str, options: &str, status: i32) -> String {
    Project::new(&[("main.scm", source)])
        .messages(&format!("vivace check main.scm {options}"), status)
}

#[test]
fn unbound_names() {
    assert_snapshot!(check(MISSPELT, "", 1));
}

#[test]
fn short_format() {
    assert_snapshot!(check(MISSPELT, "--message-format short", 1));
}

#[test]
fn json_format() {
    assert_snapshot!(check(MISSPELT, "--message-format json", 1));
}

#[test]
fn unclosed_parenthesis() {
    assert_snapshot!(check("(define (f x)\n  (+ x 1)\n\n(define (g) 2)\n", "", 1));
}

#[test]
fn error_inside_a_macro() {
    let source = "(define-syntax bump!\n  (syntax-rules () ((_ x) (set! x (+ x 1)))))\n(bump! 5)\n";
    assert_snapshot!(check(source, "", 1));
}

#[test]
fn missing_library() {
    assert_snapshot!(check("(import (scheme base) (my tools))\n", "", 1));
}

#[test]
fn call_that_must_fail() {
    assert_snapshot!(check(MUST_FAIL, "", 0));
}

#[test]
fn a_run_time_error_names_its_place() {
    let project = Project::new(&[("main.scm", "(define x (read))\n(display\n  (car x))\n")]);
    let messages = project.messages("echo 5 | vivace run main.scm", 70);
    assert!(messages.contains("main.scm:3:3") && messages.contains("car"), "{messages}");
}

#[test]
fn faults_of_the_environment() {
    let project = Project::hello();
    let scripts = [
        "vivace build absent.scm",
        "vivace build hello.scm absent.c",
        "vivace build hello.scm -o absent/hello",
        "vivace build hello.scm -o .",
        "vivace build hello.scm -o absent/hello --message-format json",
        "compiler=$(command -v vivace); PATH=/absent $compiler build hello.scm",
    ];
    project.output("vivace build hello.scm");
    let transcript = scripts.map(|script| format!("$ {script}\n{}", project.messages(script, 1)));
    assert_snapshot!(transcript.concat());
}

#[test]
fn check_is_silent_and_writes_nothing() {
    assert_eq!(Project::hello().output("vivace check hello.scm && ls -A"), "hello.scm\n");
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let project = Project::hello();
    for (arguments, complaint) in [
        ("", "Usage"),
        ("biuld hello.scm", "build"),
        ("run", "<FILE>"),
        ("build hello.scm -O7", "possible values"),
        ("build hello.scm other.scm", "import"),
        ("build hello.scm --disable-pass absent", "inline"),
    ] {
        let messages = project.messages(&format!("vivace {arguments}"), 2);
        assert!(messages.contains(complaint), "{messages}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(Project::hello().output("vivace completions bash").contains("--message-format"));
}
