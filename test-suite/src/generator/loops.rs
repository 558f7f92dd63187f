//! Cases of counted loops over numeric vectors, so that loops are versioned, fills dropped and floats
//! stored unboxed. Now and then an index is out of range, or a number is no float after all.

use super::Generator;
use super::choices::Choices;

const CASE: &str = "(define-record-type @cell (@new x y) @cell? (x @x @x!) (y @y @y!))
(define (@run n scale) $never-inline
  (let* ((a $make) (b $make) (bytes (make-bytevector (+ n 2) 3)) (cell (@new $float $element))
         (total $start))
    $loop $loop $statement $loop $statement
    (list total (@x cell) (@y cell) (bytevector-u8-ref bytes 1)
          (do ((i 0 (+ i 1)) (all '() (cons (vector-ref a i) all))) ((= i (vector-length a)) all))
          (do ((i 0 (+ i 1)) (all '() (cons (vector-ref b i) all))) ((= i (vector-length b)) all)))))
(report '@run (lambda () (@run (+ 2 (modulo integer-1 20)) float-1)))
(report '@run (lambda () (@run (modulo integer-2 7) $scale)))
";

const CHOICES: Choices = &[
    ("never-inline", &["", "(%never-inline)"]),
    ("scale", &["float-2", "number-1", "number-2", "0.5", "(sqrt (- 1.0 (modulo integer-3 3)))"]),
    ("start", &["0", "0", "0.0", "integer-3", "1152921504606846970"]),
    ("float", &["0.25", "-1.5", "(inexact n)", "(* 0.5 scale)", "(/ scale 4.0)", "1e300"]),
    ("element", &["$float", "$float", "$float", "0", "scale"]),
    (
        "make",
        &[
            "(make-vector n $element)",
            "(make-vector (+ n 1) $element)",
            "(make-vector 24 $element)",
            "(vector $element $float $float $float)",
            "(let ((v (make-vector n 0))) (do $range (vector-set! v i (* i $float))) v)",
            "(vector-map (lambda (x) (+ x $float)) (make-vector n $float))",
        ],
    ),
    (
        "range",
        &[
            "((i 0 (+ i 1))) ((= i n))",
            "((i 0 (+ i 1))) ((>= i n))",
            "((i 0 (+ i 1))) ((> i (- n 1)))",
            "((i 1 (+ i 1))) ((>= i (- n 1)))",
            "((i 0 (+ i 2))) ((>= i n))",
            "((i 0 (+ i (+ 1 (modulo n 3))))) ((not (< i n)))",
            "((i (- n 1) (- i 1))) ((< i 0))",
            "((i (- n 1) (+ i -1))) ((<= i 0))",
            "((i (- n 1) (- i 1))) ((= i -1))",
        ],
    ),
    (
        "loop",
        &[
            "(do $range $step)",
            "(do $range $step $step)",
            "(do $range (when $condition $step) $step)",
            "(let loop ((i 0)) (when (< i (vector-length $vector)) $step (loop (+ i 1))))",
            "(let loop ((i 0)) $step (when (< (+ i 1) n) (loop (+ i 1))))",
            "(do ((j 0 (+ j 1)) (i (- n 1) (- i 1))) ((>= j n)) $step)",
            "(do ((k 0 (+ k 1))) ((= k 2)) (do $range $step))",
        ],
    ),
    ("vector", &["a", "b"]),
    ("index", &["i", "i", "i", "i", "i", "i", "(- n i 1)", "(quotient i 2)", "0", "$stray"]),
    ("stray", &["(+ i 1)", "(- i 1)", "(* 2 i)", "(- (* i 3) i i)"]),
    (
        "load",
        &["(vector-ref $vector $index)", "(vector-ref $vector $index)", "(@x cell)", "$float"],
    ),
    ("byte", &["(bytevector-u8-ref bytes $index)", "(modulo i 7)"]),
    ("condition", &["(odd? i)", "(> i 0)", "(< (real-part $load) 0.5)", "(eqv? $load 0)"]),
    (
        "step",
        &[
            "(vector-set! $vector $index (+ $load $load))",
            "(vector-set! $vector $index (* $load $float))",
            "(vector-set! $vector $index (- (* i 0.5) $load))",
            "(vector-set! $vector $index $element)",
            "(bytevector-u8-set! bytes $index (quotient (+ $byte $byte 9) 3))",
            "(set! total (+ total $byte))",
            "(set! total (- total 1))",
            "(set! total (+ total (* $load $load)))",
            "(set! total (modulo (+ (* i 6364136223846793005) n) 18446744073709551616))",
            "(@x! cell (+ (@x cell) $load))",
            "(@y! cell (* $load (@y cell)))",
            "(case $byte ((0 1) (set! total 1)) ((2) (@y! cell 0)) ((3 5) (@x! cell 2.0)) (else #f))",
        ],
    ),
    (
        "statement",
        &[
            "#f",
            "(vector-fill! $vector $element)",
            "(vector-copy! $vector 0 $vector 0 (quotient n 2))",
            "(vector-copy! $vector (quotient n 2) $vector 0 (quotient n 2))",
            "(set! b (vector-copy $vector))",
            "(vector-set! revealed 0 (vector-ref $vector 0))",
        ],
    ),
];

impl Generator {
    pub(super) fn loop_case(&mut self) -> String {
        self.case_from(CASE, CHOICES)
    }
}
