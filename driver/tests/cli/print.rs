//! `vivace print`.

use crate::project::Project;

const KERNELS: &str = "\
(import (scheme base) (scheme read) (scheme write))
(define (polynomial x) (+ (* x x) (* 2.5 x) (* x x)))
(define (power base n) (if (= n 0) 1. (* (power base (- n 1)) base)))
(define (wrap x) (list (* (inexact x) 2.5) 'metres))
(define x (if (read) 1.5 2.5))
(write (list (polynomial x) (power x 5)))
";

fn print(program: &str, options: &str) -> String {
    Project::new(&[("kernels.scm", program)]).output(&format!("vivace print kernels.scm {options}"))
}

#[test]
fn an_inlined_procedure_is_listed_on_request() {
    assert!(
        print(KERNELS, "").contains("Procedure  polynomial\nNote       inlined into top-level\n")
    );
    insta::assert_snapshot!(print(KERNELS, "--function polynomial"));
}

#[test]
fn an_unreachable_procedure_says_why_it_is_not_wholly_unboxed() {
    let listing = print(KERNELS, "--function wrap");
    assert!(listing.contains("shown as if unknown code did"), "{listing}");
    assert!(listing.contains("a number is boxed in (* (inexact x) 2.5)\n"), "{listing}");
}

#[test]
fn the_exports_of_a_library_are_listed() {
    let library = "(define-library (pairs) (import (scheme base)) (export swap)
                     (begin (define (swap pair) (cons (cdr pair) (car pair)))))";
    let listing = Project::new(&[("pairs.sld", library)]).output("vivace print pairs.sld");
    assert!(
        listing.contains("Procedure  swap\n") && listing.contains("= cdr(pair)\n"),
        "{listing}"
    );
}

#[test]
fn a_change_elsewhere_leaves_a_listing_as_it_is() {
    let queens = include_str!("data/queens.scm");
    let addition =
        "(define (sum n) (if (= n 0) 0 (+ n (sum (- n 1)))))\n(write (sum 9))\n(define size";
    let changed = queens.replace("(define size", addition);
    assert_eq!(print(queens, "--function place"), print(&changed, "--function place"));
}

#[test]
fn an_unknown_name_is_an_error() {
    let message = Project::hello().messages("vivace print hello.scm --function main", 1);
    assert!(message.contains("hello.scm has no procedure named `main`"), "{message}");
}
