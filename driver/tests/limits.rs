//! Programs far larger than a person would write. `docs/limits.md` has their figures.

#[expect(dead_code, reason = "these tests need only part of it")]
#[path = "cli/project.rs"]
mod project;

use project::Project;

const IMPORTS: &str = "(import (scheme base) (scheme read) (scheme write))\n";

/// A program of some size, and what it writes when it reads 1.
type Generator = fn(usize) -> (String, usize);

const SHAPES: [(&str, usize, Generator); 11] = [
    ("top-level procedures", 5_000, procedures),
    ("elements of a literal", 200_000, literal),
    ("clauses of let*", 2_000, bindings),
    ("long-lived let* clauses", 2_000, long_lived_bindings),
    ("clauses of cond", 2_000, choices),
    ("levels of nesting", 5_000, nesting),
    ("waiting operands", 5_000, waiting_operands),
    ("nested lambdas", 5_000, lambdas),
    ("lines of procedures", 50_000, modules),
    ("nested loops", 500, loops),
    ("lines of commands", 50_000, commands),
];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| text(i) + "\n").collect()
}

fn procedures(count: usize) -> (String, usize) {
    let define =
        |i| format!("(define (f{} x) (if (< x 0) (list (f{} x)) (f{i} (+ x 1))))", i + 1, i / 2);
    (format!("(define (f0 x) x)\n{}(write (f{count} (read)))", each(count, define)), count + 1)
}

fn literal(count: usize) -> (String, usize) {
    let elements = each(count / 4, |i| format!("{i} s{} \"t{i}\" {i}.5", i % 1000));
    (format!("(write (length (list-tail '({elements}) (read))))"), count - 1)
}

fn bindings(count: usize) -> (String, usize) {
    let clauses = each(count, |i| format!("(x{} (+ x{i} 2))", i + 1));
    (format!("(write (let* ((x0 (read)) {clauses}) x{count}))"), 2 * count + 1)
}

fn long_lived_bindings(count: usize) -> (String, usize) {
    let clauses = each(count, |i| format!("(x{} (if (< x{} 0) 0 (+ x{i} 1)))", i + 1, i / 2));
    (format!("(define (f x0) (let* ({clauses}) x{count}))\n(write (f (read)))"), count + 1)
}

fn choices(count: usize) -> (String, usize) {
    let clauses = each(count, |i| format!("((= x {}) (* x {i}))", count - i));
    (format!("(define x (read))\n(write (cond {clauses}))"), count - 1)
}

fn nesting(depth: usize) -> (String, usize) {
    (format!("(define x (read))\n(write {}0{})", "(+ x ".repeat(depth), ")".repeat(depth)), depth)
}

fn waiting_operands(depth: usize) -> (String, usize) {
    let heads = each(depth, |i| format!("(+ (* x {i})"));
    (format!("(define x (read))\n(write {heads}0{})", ")".repeat(depth)), depth * (depth - 1) / 2)
}

fn lambdas(depth: usize) -> (String, usize) {
    let start = "(define x (read))\n(define (then k) (if (< x 0) (then k) (k (+ x 1))))";
    let heads = "(then (lambda (y) (set! x y)\n".repeat(depth);
    (format!("{start}\n(write {heads}x{})", "))".repeat(depth)), depth + 1)
}

/// Ordinary code: records, loops, lists and strings. Each module adds one to its argument.
fn modules(lines: usize) -> (String, usize) {
    let module = include_str!("limits/module.scm");
    let count = lines / module.lines().count();
    let modules = each(count, |i| module.replace('$', &i.to_string()));
    let steps = each(count, |i| format!("step{i}"));
    let run = "(write (let run ((steps steps) (x (read)))
                 (if (null? steps) x (run (cdr steps) ((car steps) x)))))";
    (format!("{modules}(define steps (list {steps}))\n{run}"), count + 1)
}

fn loops(depth: usize) -> (String, usize) {
    let heads = each(depth, |i| format!("(do ((i{i} 0 (+ i{i} 1))) ((= i{i} n))"));
    (format!("(define n (read))\n{heads}(write n){}", ")".repeat(depth)), 1)
}

fn commands(count: usize) -> (String, usize) {
    let pairs = each(count / 2, |i| format!("(define v{i} (list x {i}))\n(add! v{i})"));
    let start =
        "(define x (read))\n(define all '())\n(define (add! item) (set! all (cons item all)))";
    (format!("{start}\n{pairs}(write (length all))"), count / 2)
}

fn build_and_run(fraction: usize) {
    for (name, full_size, generate) in SHAPES {
        let size = full_size / fraction;
        let (program, expected) = generate(size);
        let project = Project::new(&[("large.scm", &format!("{IMPORTS}{program}"))]);
        let timings = project.messages("vivace build large.scm --timings", 0);
        println!("{size:>7} {name:<24}{}", timings.lines().last().unwrap());
        assert_eq!(project.output("echo 1 | ./large"), expected.to_string(), "{name}");
    }
}

#[test]
fn large_programs_work() {
    build_and_run(50);
}

#[test]
#[ignore = "a measurement, for --release and --nocapture"]
fn the_largest_programs_work() {
    build_and_run(1);
}

#[test]
fn what_could_never_be_built_is_refused_in_a_few_lines() {
    let macro_use =
        |rules, call| format!("{IMPORTS}(define-syntax f (syntax-rules () {rules}))\n{call}");
    let project = Project::new(&[
        ("a.sld", "(define-library (a) (import (b)))"),
        ("b.sld", "(define-library (b) (import (a)))"),
    ]);
    for (program, cause) in [
        ("(".repeat(1_000_000), "forms are nested too deeply"),
        (macro_use("((_ x) (+ 1 (f x)))", "(f 1)"), "macro expansion is nested too deeply"),
        (macro_use("((_ x ...) (f x ... x ...))", "(f 1)"), "macro expansion does not end"),
        ("(include \"bad.scm\")".into(), "files include each other in a cycle"),
        ("(import (a))".into(), "libraries import each other in a cycle"),
    ] {
        project.write("bad.scm", &program);
        let message = project.messages("vivace build bad.scm", 1);
        assert!(message.contains(cause) && message.len() < 1000, "{cause}: {message:.1000}");
    }
}
