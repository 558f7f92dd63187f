//! `vivace run`: the program's view of its process, and when the cache may be used.

use crate::project::{GREETING, Project};

/// The program's output, and whether it had to be built.
fn run(project: &Project, arguments: &str) -> (String, bool) {
    let finished =
        project.shell(&format!("vivace run --timings {arguments}")).successful().unwrap();
    (finished.stdout, finished.stderr.contains("total"))
}

fn library_saying(word: &str) -> String {
    format!(
        "(define-library (word) (export word) (import (scheme base)) (begin (define word '{word})))"
    )
}

#[test]
fn input_arguments_and_status_pass_through() {
    let project = Project::new(&[("echo.scm", "(write (cons (read) (command-line))) (exit 7)")]);
    let finished = project.shell("echo in | vivace run -O0 echo.scm -O2 --help -- 'a b'");
    assert_eq!(finished.stdout, r#"(in "echo.scm" "-O2" "--help" "--" "a b")"#);
    assert_eq!(finished.status.code(), Some(7));
}

#[test]
fn a_script_runs_itself() {
    let script = "#!/usr/bin/env -S vivace run\n(write (command-line))";
    let output = Project::new(&[("script", script)]).output("chmod +x script && ./script -- -x");
    assert_eq!(output, r#"("./script" "--" "-x")"#);
}

#[test]
fn only_a_changed_program_is_rebuilt() {
    let project = Project::hello();
    assert_eq!(run(&project, "hello.scm"), (GREETING.into(), true));
    project.output("touch hello.scm");
    assert_eq!(run(&project, "hello.scm argument"), (GREETING.into(), false));
    project.write("hello.scm", "(display 1)");
    assert_eq!(run(&project, "hello.scm"), ("1".into(), true));
    assert_eq!(project.output("ls -A"), "hello.scm\n");
}

#[test]
fn a_program_from_a_pipe_is_read_once() {
    let script = "for n in 1 2 1; do echo \"(display $n)\" | vivace run -O0 /dev/stdin; done";
    let project = Project::new(&[]);
    assert_eq!(project.output(script), "121");
    // An unreachable procedure takes a second compilation.
    let listing = project.output("echo '(define (head x) (car x))' | vivace print /dev/stdin");
    assert!(listing.contains("shown as if unknown code did"), "{listing}");
}

#[test]
fn options_are_part_of_the_key() {
    let project = Project::new(&[("main.scm", "(display (cond-expand (loud 'HI) (else 'hi)))")]);
    assert_eq!(run(&project, "main.scm"), ("hi".into(), true));
    assert_eq!(run(&project, "-D loud main.scm"), ("HI".into(), true));
    assert_eq!(run(&project, "main.scm"), ("hi".into(), false));
}

#[test]
fn a_library_that_changes_or_is_shadowed_causes_a_rebuild() {
    let project = Project::new(&[("main.scm", "(import (scheme write) (word)) (display word)")]);
    for (file, word) in
        [("far/word.sld", "one"), ("far/word.sld", "two"), ("near/word.sld", "three")]
    {
        project.write(file, &library_saying(word));
        assert_eq!(run(&project, "-I near -A far main.scm"), (word.into(), true));
    }
}

#[test]
fn a_changed_static_library_causes_a_rebuild() {
    let source = r#"(import (scheme write) (vivace primitives)) (write (%c-call "answer" () int))"#;
    let project = Project::new(&[("main.scm", source)]);
    for answer in ["1", "2"] {
        project.write("answer.c", &format!("long answer(void) {{ return {answer}; }}"));
        project.output("clang-22 -c answer.c && ar rcs libanswer.a answer.o");
        assert_eq!(run(&project, "-L . -l answer main.scm"), (answer.into(), true));
    }
}

#[test]
fn a_deleted_program_does_not_run_from_the_cache() {
    let project = Project::hello();
    project.output("vivace run hello.scm && rm hello.scm");
    assert!(project.messages("vivace run hello.scm", 1).contains("hello.scm"));
}

#[test]
fn a_bignum_too_large_for_memory_is_reported() {
    let project = Project::new(&[("main.scm", "(do ((n 3 (* n (+ n 2)))) ((even? n)))")]);
    project.output("vivace build -O0 main.scm");
    assert!(project.messages("ulimit -v 100000 && ./main", 70).contains("out of heap memory"));
}
