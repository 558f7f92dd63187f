//! The remarks that come from LLVM and from DWARF. With `--verify`, the compiler also checks that
//! asking for them has left the machine code as it was.

use crate::project::Project;
use serde_json::Value;
use std::collections::BTreeSet;

/// Five variables outlive a call.
const PLACES: &str = "\
(import (scheme base))
(define (visit n) (if (> n 0) (begin (visit (- n 1)) (visit (- n 2)))) (write-u8 0))
(define (combine a b c d e)
  (visit a)
  (write-bytevector (bytevector a b c d e)))
(define (byte) (if (eof-object? (read-u8)) 0 (remainder (+ 7 (byte)) 256)))
(combine (byte) (byte) (byte) (byte) (byte))
";

const LOOPS: &str = "\
(import (scheme base) (scheme read) (scheme write))
(define (scale! v)
  (do ((i 0 (+ i 1))) ((= i (vector-length v))) (vector-set! v i (* 2.5 (vector-ref v i)))))
(define (total v)
  (do ((i 0 (+ i 1)) (sum 0. (+ sum (vector-ref v i)))) ((= i (vector-length v)) sum)))
(define v (make-vector (read) 1.5))
(scale! v)
(write (total v))
";

fn remarks(program: &str, options: &str) -> Vec<Value> {
    let project = Project::new(&[("program.scm", program)]);
    let json =
        project.output(&format!("vivace explain program.scm --verify --format json {options}"));
    serde_json::from_str::<Value>(&json).unwrap()["remarks"].as_array().unwrap().clone()
}

#[test]
fn where_variables_live_depends_on_the_target() {
    let variables_with = |remarks: &[Value], label: &str| -> BTreeSet<String> {
        let messages = remarks.iter().filter(|it| it["label"] == label).map(|it| &it["message"]);
        messages.filter_map(|it| Some(it.as_str()?.split('`').nth(1)?.to_owned())).collect()
    };
    // A call preserves one register on x86-64 and AArch64, four on x86, and plenty elsewhere.
    for target in vivace_middle::Target::ALL {
        let options = format!("--kinds variables --function combine --target {}", target.name);
        let remarks = remarks(PLACES, &options);
        let [preserved, spilled] = ["Vreg2", "Vmem1"].map(|label| variables_with(&remarks, label));
        let has_few_registers = ["x86-64", "x86", "aarch64"].contains(&target.name);
        assert_eq!(!spilled.is_empty(), has_few_registers, "{}: {remarks:#?}", target.name);
        assert_eq!(preserved.union(&spilled).count(), 5, "{}: {remarks:#?}", target.name);
    }
}

#[test]
fn the_vectorizer_gives_its_verdict_on_each_loop() {
    let mut remarks = remarks(LOOPS, "--kinds inlining");
    remarks.retain(|it| it["pass"] == "llvm.loop-vectorize");
    let verdict = |function| {
        let remark = remarks.iter().find(|it| it["function"] == function).unwrap();
        format!("{} {}", remark["label"], remark["message"])
    };
    assert!(verdict("scale!").starts_with(r#""Igen4" "LLVM: vectorized loop"#));
    assert!(verdict("total").contains("safe to reorder floating-point operations"));
}
