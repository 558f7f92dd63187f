//! An expression has the same outcome whether the compiler or the running program evaluates it.
//!
//! Each is evaluated from the input, and is also compiled: as it stands, or as the constant operand
//! of the evaluator, which partial evaluation then unrolls.

use crate::{Property, pick};
use fastrand::Rng;
use std::fmt::Write;

const CASES_PER_SIGNATURE: usize = 6;

/// Operators, their operands, and the sort of their result. [`literal`] gives the sorts.
const SIGNATURES: &[(&str, &str, char)] = &[
    ("+ - * quotient remainder modulo floor-quotient min max gcd", "ii", 'i'),
    ("bitwise-and bitwise-ior bitwise-xor fx+ fx- fx* fxquotient fxremainder", "ii", 'i'),
    ("- abs square bitwise-not", "i", 'i'),
    ("arithmetic-shift fxarithmetic-shift", "is", 'i'),
    ("= < <= > >= eqv? /", "ii", '?'),
    ("even? zero? negative? fixnum? integer->char", "i", '?'),
    ("inexact", "i", 'f'),
    ("+ - * / min max", "ff", 'f'),
    ("- abs flsqrt floor round truncate", "f", 'f'),
    ("= < <= > >= eqv?", "ff", '?'),
    ("+ - * / max", "nn", 'n'),
    ("exact inexact", "n", 'n'),
    ("= < eqv?", "nn", '?'),
    ("integer? exact? nan?", "n", '?'),
    ("char->integer", "c", 'i'),
    ("char<? eqv?", "cc", '?'),
    ("string-length", "t", 's'),
    ("string-ref", "tk", 'c'),
    ("vector-length", "v", 's'),
    ("vector-ref", "vk", 'n'),
    ("car cadr length", "l", 'n'),
    ("memv", "nl", '?'),
    ("not pair? null? number? string? vector? char?", "?", '?'),
];

/// Around these lie the edges of fixnums, of words, and of the integers that a double holds.
const EDGE_BITS: [u32; 12] = [0, 1, 8, 15, 29, 30, 31, 32, 53, 60, 63, 64];
const FLONUMS: &str = "0.0 -0.0 1.0 -1.0 0.5 -2.5 0.1 3.0 1e-19 4e19 5e-324 1.7976931348623157e308
    536870912.0 9007199254740992.0 -1152921504606846976.0 +inf.0 -inf.0 +nan.0";

pub fn generate(random: &mut Rng) -> Property {
    let (mut cases, mut stdin, mut case_count) = (String::new(), String::new(), 0);
    for (operator, operands, _) in signatures() {
        for _ in 0..CASES_PER_SIGNATURE {
            let expression = call(random, operator, operands);
            writeln!(stdin, "{expression}").unwrap();
            match random.u8(..16) {
                0 => writeln!(cases, "(lambda () (evaluate '{expression}))").unwrap(),
                _ => writeln!(cases, "(lambda () {expression})").unwrap(),
            }
            case_count += 1;
        }
    }
    let (evaluator, checker) = (evaluator(), include_str!("folding.scm"));
    let source = format!("{checker}{evaluator}\n(check-all (vector\n{cases}))\n");
    Property { source, stdin, case_count }
}

fn signatures() -> impl Iterator<Item = (&'static str, &'static str, char)> {
    SIGNATURES.iter().flat_map(|&(operators, operands, result)| {
        operators.split(' ').map(move |operator| (operator, operands, result))
    })
}

fn evaluator() -> String {
    let names = |arity| {
        let of_arity = signatures().filter(|(_, operands, _)| operands.len() == arity);
        let mut names: Vec<_> = of_arity.map(|(operator, ..)| operator).collect();
        names.sort_unstable();
        names.dedup();
        names.join(" ")
    };
    format!("(define-evaluator evaluate (hide {}) ({}))", names(1), names(2))
}

fn call(random: &mut Rng, operator: &str, operands: &str) -> String {
    let operands: Vec<_> = operands.chars().map(|sort| operand(random, sort)).collect();
    format!("({operator} {})", operands.join(" "))
}

/// Mostly a literal. A hidden one leaves an operation to be simplified around its other operand.
fn operand(random: &mut Rng, sort: char) -> String {
    let makers: Vec<_> = signatures().filter(|&(.., result)| result == sort).collect();
    match (random.u8(..12), random.choice(makers)) {
        (0, Some((operator, operands, _))) => call(random, operator, operands),
        (1, _) => format!("(hide {})", literal(random, sort)),
        _ => literal(random, sort),
    }
}

fn literal(random: &mut Rng, sort: char) -> String {
    let any_of = |random: &mut Rng, sorts| {
        let sort = pick(random, sorts).chars().next().unwrap();
        literal(random, sort)
    };
    let elements = |random: &mut Rng| {
        (0..random.u8(..4)).map(|_| any_of(random, "n")).collect::<Vec<_>>().join(" ")
    };
    match sort {
        'i' => {
            let edge = 1_i128 << EDGE_BITS[random.usize(..EDGE_BITS.len())];
            (if random.bool() { edge } else { -edge } + random.i128(-1..=1)).to_string()
        }
        's' => pick(random, "0 1 -1 7 -7 28 29 30 -30 59 60 61 -61 64 -64 257 -300").into(),
        'k' => random.i8(-1..4).to_string(),
        'f' => pick(random, FLONUMS).into(),
        'r' => pick(random, "0 1 1/3 -7/2 +i 1.5-2.0i").into(),
        'n' => any_of(random, "i f r"),
        'c' => pick(random, r"#\a #\x0 #\xff #\λ #\x10ffff").into(),
        't' => pick(random, r#""" "abc" "é\x0;" "aλ\x10ffff;""#).into(),
        'v' => format!("#({})", elements(random)),
        'l' => format!("'({})", elements(random)),
        '?' => any_of(random, "n c t v l b"),
        'b' => pick(random, "#t #f").into(),
        _ => unreachable!("`{sort}` is not a sort"),
    }
}
