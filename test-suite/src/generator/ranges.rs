//! Cases in which integers have bounds that the compiler can work out, and are then compared with
//! constants at those bounds, used as indices, or taken to the edge of overflow.

use super::Generator;
use super::choices::Choices;

const CASE: &str = "(define (@probe a b) $never-inline
  (let* ((x $bounded) (y $bounded) (z $combined))
    (list z $question $question $question)))
(report '@ (lambda ()
             (do ((a -7 (+ a 1))) ((= a 8))
               (note (@probe a (- (modulo (* a integer-1) 11) 5))))))
";

const CHOICES: Choices = &[
    ("never-inline", &["", "(%never-inline)"]),
    ("argument", &["a", "b"]),
    ("small", &["-3", "-1", "0", "0", "1", "2", "3", "4"]),
    ("divisor", &["2", "3", "4", "5", "-3"]),
    ("comparison", &["<", "<=", "=", ">=", ">"]),
    (
        "bounded",
        &[
            "(remainder $argument $divisor)",
            "(modulo $argument $divisor)",
            "(quotient (remainder $argument 7) $divisor)",
            "(max -2 (min $argument $small))",
            "(abs (remainder $argument $divisor))",
            "(if (and ($comparison a $small) (< -6 a 6)) a $small)",
            "(if ($comparison a b) $small $small)",
            "(string-length (if (odd? $argument) \"\" \"abc\"))",
        ],
    ),
    (
        "combined",
        &[
            "x",
            "(+ x y)",
            "(- x y)",
            "(* x y)",
            "(- x)",
            "(quotient x (+ (abs y) 1))",
            "(remainder x (+ (abs y) 1))",
            "(if ($comparison x y) x y)",
        ],
    ),
    (
        "question",
        &[
            "($comparison z $small)",
            "($comparison z $small)",
            "($comparison x z)",
            "(case z ((-2 -1) 'low) ((0) 'zero) ((1 2 3) 'high) (else z))",
            "(and (<= 0 z) (< z 3) (vector-ref '#(p q r) z))",
            "(+ z $edge)",
            "(* z $half-edge)",
        ],
    ),
    ("edge", &["1152921504606846973", "-1152921504606846974", "536870909", "-536870910"]),
    ("half-edge", &["576460752303423488", "288230376151711744", "268435456"]),
];

impl Generator {
    pub(super) fn range_case(&mut self) -> String {
        self.case_from(CASE, CHOICES)
    }
}
