//! `vivace stalin`: the effect of its flags, and the programs of Debian's `stalin` and `scm`.

use crate::project::Project;
use std::sync::Mutex;
use vivace_test_suite::repository;

const BENCHMARKS: &str = "/usr/share/doc/stalin/benchmarks";

/// Each flag that is meant to change code finds something to change here.
const VARIED: &str = "
(define (walk items visit) (if (pair? items) (begin (visit (car items)) (walk (cdr items) visit))))
(define (flip items tail) (if (null? items) tail (flip (cdr items) (cons (car items) tail))))
(define (total items) (if (null? items) 0.0 (+ (car items) (total (cdr items)))))
(define (ping n) (if (> n 0) (pong (- n 1)) 'ping))
(define (pong n) (if (> n 0) (ping (- n 2)) (ping -1)))
(define (count-up n items) (if (= n 0) items (count-up (- n 1) (cons n items))))
(define n (vector-length argv))
(define steps (list (lambda (x) (+ x n)) (lambda (x) (* x 2))))
(define tags (vector 'one 'two))
(define sum 0)
(do ((i 0 (+ i 1))) ((= i 3)) (set! sum (+ sum (length (count-up (+ i n) '())))))
(define none (list-tail '(z) n))
(write (list (total (flip (list-tail '(0.0 1.0 2.0) n) '()))
             (flip (cons 'a (cons 'b none)) none) (flip (list-tail '(b c) n) none) sum (ping n)
             ((list-ref steps n) 4) (eq? (vector-ref tags n) 'three)
             (+ (vector-ref (vector 1.0 2.0) n) (vector-ref '#(3.0 4.0) n)) (vector-ref '#(x y) n)
             (call-with-current-continuation (lambda (k) (if (> n 0) (k 'early)) 'late))
             (call-with-current-continuation (lambda (k) (walk '(1 2) k) (walk '(3) write)))))";
const VARIED_OUTPUT: &str = "(3.0 (b a) (c) 6 ping 8 #f 6.0 y early 1)";

#[test]
fn the_binary_acts_as_stalin_under_that_name() {
    let project = Project::new(&[("main.sc", "(DISPLAY 'Hi) 3")]);
    let script = "ln -s \"$(command -v vivace)\" stalin && ./stalin -On -d -de -linked main \
                  && { ./main; echo \" $?\"; } && ./stalin -version";
    assert!(project.output(script).starts_with("hi 3\n0.11 "));
}

#[test]
fn flags_that_choose_a_strategy_change_the_code_but_not_the_result() {
    let project = Project::new(&[("p.sc", VARIED)]);
    let executable = |flags: &str| {
        assert_eq!(project.output(&format!("vivace stalin -db {flags} p && ./p")), VARIED_OUTPUT);
        project.read("p")
    };
    let usual = executable("-k");
    assert!(project.read("p.ll").starts_with(b"; ModuleID"));
    assert!(executable("-lightweight -index-constant-structure-types-by-slot-types -dP") == usual);
    let flags = "-Ob -On -Ot -treat-all-symbols-as-external -split-even-if-no-widening \
        -do-not-index-constant-structure-types-by-expression \
        -do-not-index-allocated-structure-types-by-expression \
        -do-not-index-constant-headed-vector-types-by-expression \
        -do-not-index-allocated-headed-vector-types-by-expression \
        -fully-convert-to-CPS -no-escaping-continuations -baseline -conventional \
        -dc -dC -dH -dh -no-tail-call-optimization";
    for flag in flags.split_whitespace().chain(["-clone-size-limit 0"]) {
        assert!(executable(flag) != usual, "{flag} changes nothing");
    }
    let trace = project.messages("vivace stalin -dg p && ./p", 0);
    assert!(trace.starts_with("region: ") && trace.ends_with("bytes given back\n"), "{trace}");
}

#[test]
fn the_debugging_flags_ask_for_reports() {
    let project = Project::new(&[("p.sc", VARIED)]);
    for (flag, report) in [
        ("-d2", "types"),
        ("-d3", "all-types"),
        ("-d4", "calls"),
        ("-d5", "procedures"),
        ("-d6", "allocations"),
        ("-d7", "closures"),
        ("-closure-conversion-statistics", "closure-statistics"),
    ] {
        let expected =
            project.output(&format!("vivace build --emit llvm-ir --report {report} p.sc"));
        assert_eq!(project.output(&format!("vivace stalin -c -db {flag} p")), expected);
    }
    assert!(project.read("p.dot").starts_with(b"digraph") && !project.path("p.db").exists());
    assert!(project.messages("vivace stalin -c -d0 -d1 p", 0).contains("flow"));
    assert!(serde_json::from_slice::<serde_json::Value>(&project.read("p.db")).is_ok());
}

#[test]
fn includes_come_from_the_current_folder_and_then_from_the_path() {
    let project = Project::new(&[
        ("src/main.sc", "(include \"a\") (include \"b\") (include \"a\") (when #t (display 3))"),
        ("a.sc", "(display 1)"),
        ("inc/a.sc", "(display 0)"),
        ("inc/b.sc", "(display 2)"),
    ]);
    assert_eq!(project.output("vivace stalin -s -I inc src/main && src/main"), "123");
    assert!(project.messages("vivace stalin -I inc src/main", 1).contains("unbound name `when`"));
}

#[test]
fn characters_are_read_and_written_as_bytes() {
    let copy = "(do () ((eof-object? (peek-char))) (write-char (read-char)))";
    let project = Project::new(&[("copy.sc", copy)]);
    project.output("vivace stalin copy && ./copy < copy | cmp - copy");
}

#[test]
fn the_chosen_compiler_links_with_the_options_given() {
    let project = Project::new(&[
        ("main.sc", "(display ((foreign-procedure () int \"answer\")))"),
        ("answer.c", "int answer(void) { return ANSWER; }\n"),
        ("cc", "#!/bin/sh\nexec gcc -DANSWER=42 \"$@\"\n"),
    ]);
    let script = "chmod +x cc && vivace stalin -cc ./cc -copt -O2 -copt answer.c main && ./main";
    assert_eq!(project.output(script), "42");
}

#[test]
fn an_architecture_is_one_of_our_targets_or_is_refused() {
    let project = Project::new(&[("main.sc", "1")]);
    let code = project.output("vivace stalin -c -architecture SPARC64 main && cat main.ll");
    assert!(code.contains("target triple = \"sparc") && !project.path("main").exists());
    for (arguments, reason) in [
        ("-architecture Alpha main", "cannot compile for Alpha; the architectures are IA32,"),
        ("-dz main", "Stalin has no flag -dz"),
        ("-clone-size-limit many main", "needs a whole number"),
        ("main -copt", "-copt needs a value"),
        ("-On", "name the program"),
    ] {
        assert!(project.messages(&format!("vivace stalin {arguments}"), 2).contains(reason));
    }
}

#[test]
fn stalins_benchmarks_give_their_results() {
    let project = Project::new(&[]);
    let prepare = repository().join("scripts/peers/stalin-benchmarks");
    project.output(&format!("'{}' {BENCHMARKS} .", prepare.display()));
    for (name, result) in [("earley", "right result"), ("nucleic2", "33.797"), ("takl", "(7 6 5")] {
        let output = project.output(&format!("vivace stalin -On -d {name} && ./{name}"));
        assert!(output.contains(result), "{name}: {output}");
    }
}

#[test]
fn a_program_can_include_qobischeme() {
    let program = "(include \"QobiScheme\")
        (write (list (all-values (an-integer-between 1 3)) (m*v '#(#(1 2)) '#(3 4))
                     (format #f \"~a!\" 1) (can-open-file-for-input? \"absent\")))";
    let project = Project::new(&[("main.sc", program)]);
    assert_eq!(project.output("vivace stalin -On -q main && ./main"), "((1 2 3) #(11) \"1!\" #f)");
}

/// The output of a command that has an X server to itself.
fn under_xvfb(project: &Project, command: &str) -> String {
    // Two servers that start together can choose the same number.
    static SERVER: Mutex<()> = Mutex::new(());
    let _turn = SERVER.lock();
    // A server that resets after its last client refuses the next one meanwhile.
    let server = "--auto-servernum --server-args '-screen 0 640x480x24 -noreset'";
    project.output(&format!("xvfb-run {server} {command}"))
}

#[test]
fn xhello_opens_its_window() {
    let project = Project::new(&[]);
    project.output(&format!("cp {BENCHMARKS}/xhello.sc . && vivace stalin -q -copt -lX11 xhello"));
    let watch = "./xhello & until xwininfo -root -tree | grep -q 300x50; do kill -0 $! || exit 1; \
                 sleep 0.1; done; kill $!; echo seen";
    assert_eq!(under_xvfb(&project, &format!("sh -c '{watch}'")), "seen\n");
}

#[test]
fn qobischemes_frames_answer_keys_and_clicks() {
    let project = Project::new(&[("frames.sc", include_str!("data/frames.sc"))]);
    project.output("vivace stalin -On -q -db -copt -lX11 frames");
    let expected = r#"((first) 300 148 34)
(entered "123")
(region 7 9)
(finished #t ((system "toggled") (user "123")))
(region 7 9)
(finished 60)
"#;
    assert_eq!(under_xvfb(&project, "./frames"), expected);
    assert!(project.messages("DISPLAY= ./frames", 255).starts_with("cannot open the X display"));
}

#[test]
fn a_program_can_use_both_extensions_and_an_r7rs_library() {
    let program = "(import (case-kept))
        (define-structure cell value)
        (define-write-method cell?
          (lambda (cell port) (write (make-displaced-vector (cell-value cell) 1 1) port)))
        (write (make-cell (vector 0 name)))";
    let project = Project::new(&[
        ("main.sc", program),
        (
            "lib/case-kept.sld",
            "(define-library (case-kept) (export name) (import (scheme base))
                                 (include \"name.scm\"))",
        ),
        ("lib/name.scm", "(define name 'Name)"),
    ]);
    assert_eq!(project.output("vivace run -O0 -I lib main.sc"), "#(Name)");
}

#[test]
fn the_r4rs_tests_of_scm_pass() {
    let program = "(include \"r4rstest.scm\") (test-cont) (test-delay)";
    let project = Project::new(&[("r4rs.sc", program)]);
    project.output("ln -s /usr/share/doc/scm/examples/r4rstest.scm .");
    let output = project.output("vivace build -O0 r4rs.sc && ./r4rs");
    assert!(output.trim_end().ends_with("Passed all tests"), "{output}");
}
