//! A slice of what the `agree` command checks.

use vivace_middle::Target;
use vivace_test_suite::agreement::{self, Way};
use vivace_test_suite::generator::Program;

fn assert_agreement(seeds: std::ops::Range<u64>, foreign: &str) {
    let faults = agreement::check_batch(seeds, &[Target::find(foreign).unwrap()]);
    let descriptions: Vec<_> = faults.iter().map(ToString::to_string).collect();
    assert!(faults.is_empty(), "{}", descriptions.join("\n"));
}

#[test]
fn programs_agree_on_a_32_bit_target_too() {
    assert_agreement(0..10, "x86");
}

#[test]
fn programs_agree_on_a_big_endian_target_too() {
    assert_agreement(10..20, "powerpc64");
}

#[test]
fn a_compiler_that_forgets_overflow_is_caught_with_a_small_program() {
    let careless =
        Way::Vivace { options: &["-O1", "--unchecked", "overflow"], target: Target::HOST };
    let body = "(note 'first)\n(note (if (hide #t) (+ (hide 1152921504606846975) 1) 0))\n";
    let program = Program { body: body.into(), stdin: String::new() };
    let smaller = agreement::shrink(&program, &careless, 50).unwrap();
    assert!(smaller.body.contains("(+ ") && !smaller.body.contains("(if "), "{}", smaller.body);
    assert!(!smaller.body.contains("first"), "{}", smaller.body);
}
