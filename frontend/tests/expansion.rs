//! Feeds source text to the front end, and checks the HIR or the errors that come out.

use std::io;
use std::path::Path;
use vivace_frontend::hir::{Constant, Expr, ExprKind, Operation, Program, Statement};
use vivace_frontend::source::{SourceMap, Span};
use vivace_frontend::{FileSystem, Options, check_standard_library, expand_program};

const STACK_SIZE: usize = 512 << 20;

/// The first file is the program.
struct Files<'a>(&'a [(&'a str, &'a [u8])]);

impl FileSystem for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
    }
}

fn place(span: Span, sources: &SourceMap) -> String {
    let file = &sources.files[span.file];
    let position = file.position(span.start);
    format!("{}:{}:{}", file.name, position.line, position.column)
}

/// Each error as `PLACE: MESSAGE`.
fn errors_in(files: &[(&str, &[u8])]) -> Vec<String> {
    let expand = || {
        let (mut sources, path) = (SourceMap::default(), Path::new(files[0].0));
        let result = expand_program(path, &Options::default(), &Files(files), &mut sources);
        let errors = result.err().unwrap_or_default().into_iter();
        errors.map(|it| format!("{}: {}", place(it.span.unwrap(), &sources), it.message)).collect()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, expand);
        thread.unwrap().join().unwrap()
    })
}

fn errors(text: impl AsRef<[u8]>) -> Vec<String> {
    errors_in(&[("p.scm", text.as_ref())])
}

#[track_caller]
fn assert_one_error(errors: Vec<String>, start: &str) {
    assert!(matches!(&errors[..], [only] if only.starts_with(start)), "{errors:?}");
}

fn expand(text: &str) -> (Program, SourceMap) {
    let (mut sources, files) = (SourceMap::default(), [("p.scm", text.as_bytes())]);
    let program =
        expand_program(Path::new("p.scm"), &Options::default(), &Files(&files), &mut sources);
    (program.unwrap(), sources)
}

fn last_expression(program: &Program) -> &Expr {
    match program.statements.last() {
        Some(Statement::Evaluate(expression)) => expression,
        other => panic!("the program ends with {other:?}"),
    }
}

fn defines(program: &Program, name: &str) -> bool {
    program.statements.iter().any(|statement| {
        matches!(statement, Statement::Define(it, _) if *program.tables.variables[*it].name == *name)
    })
}

#[test]
fn every_definition_of_the_standard_library_expands() {
    let mut sources = SourceMap::default();
    let errors = check_standard_library(&mut sources).into_iter();
    let errors: Vec<_> =
        errors.map(|it| (it.span.map(|at| place(at, &sources)), it.message)).collect();
    assert_eq!(errors, []);
}

#[test]
fn only_the_standard_definitions_in_use_are_kept() {
    let (without, _) = expand("(display 1)");
    let (with, _) = expand("(eval 1 (interaction-environment))");
    assert!(defines(&without, "display") && !defines(&without, "eval"));
    assert!(defines(&with, "eval"));
}

#[test]
fn code_from_a_standard_macro_is_placed_at_its_use() {
    let (program, sources) = expand("(define x 1)\n  (cond (x 1) (else 2))");
    let span = sources.user_span(last_expression(&program).origin).unwrap();
    assert_eq!(place(span, &sources), "p.scm:2:3");
}

#[test]
fn record_procedures_are_open_coded_unless_assigned() {
    let definition = "(define-record-type point (point x) point? (x point-x))";
    let (plain, _) = expand(&format!("{definition} (point-x 1)"));
    let (assigned, _) = expand(&format!("{definition} (set! point-x car) (point-x 1)"));
    assert!(matches!(
        last_expression(&plain).kind,
        ExprKind::Operation(Operation::RecordRef(..), _)
    ));
    assert!(matches!(last_expression(&assigned).kind, ExprKind::Call(..)));
}

#[test]
fn a_quasiquotation_with_nothing_to_evaluate_is_a_literal() {
    let (program, _) = expand("`(a #(b c) `(d ,e))");
    let ExprKind::Constant(id) = last_expression(&program).kind else { panic!("not a literal") };
    assert!(matches!(program.tables.constants[id], Constant::Pair(..)));
}

#[test]
fn any_line_end_counts_as_one_line() {
    assert_one_error(errors("\u{feff}1\r\n2\r3\n\x0c oops"), "p.scm:4:3: unbound name `oops`");
}

#[test]
fn invalid_utf8_is_refused_with_its_line() {
    assert_one_error(errors(b"1\r\n\"caf\xe9\""), "p.scm:2:5: the byte 0xE9 is not valid UTF-8");
}

#[test]
fn indentation_shows_which_form_is_unclosed() {
    let bindings = "(define (f x)\n  (let ((y 1)\n    (+ x y)))\n(f 1)";
    let definition = "1\n(define (f x)\n  (map (lambda (y)\n    y) x)\n\n(f 1)";
    assert_one_error(errors(bindings), "p.scm:2:8: unclosed parenthesis");
    assert_one_error(errors(definition), "p.scm:2:1: unclosed parenthesis");
}

#[test]
fn large_programs_expand() {
    let deep = format!("{}1{}", "(let ((x 1)) ".repeat(5_000), ")".repeat(5_000));
    let long = format!("(let* ((x 0) {}) (cond {}))", "(x x)".repeat(2_000), "(x 1)".repeat(2_000));
    let literal = format!("'({})", "1 ".repeat(200_000));
    assert_eq!(errors([deep, long, literal].concat()), [""; 0]);
}

#[test]
fn absurd_nesting_is_refused() {
    assert_one_error(errors("(".repeat(1_000_000)), "p.scm:1:20001: forms are nested too deeply");
}

#[test]
fn exponential_expansion_is_refused() {
    let rules = "(syntax-rules () ((_ () e) e) ((_ (a . b) e) (twice b (cons e e))))";
    let errors = errors(format!("(define-syntax twice {rules}) (twice ({}) 1)", "1 ".repeat(60)));
    assert!(matches!(&errors[..], [only] if only.contains("too much code")), "{errors:?}");
}

#[test]
fn inclusion_cycles_are_refused() {
    let files: &[(&str, &[u8])] =
        &[("p.scm", b"(include \"a.scm\")"), ("a.scm", b"(include \"./p.scm\")")];
    assert_one_error(errors_in(files), "a.scm:1:10: files include each other in a cycle");
}

#[test]
fn a_library_file_must_define_its_library() {
    let files: &[(&str, &[u8])] =
        &[("p.scm", b"(import (a b))"), ("a/b.sld", b"(define-library (a c))")];
    assert_one_error(errors_in(files), "a/b.sld:1:1: a/b.sld does not define the library (a b)");
}
