//! Cases in the shapes that one pass looks for: hash arithmetic, chains of maps, interpreters over
//! constant data, recursion that conses, dispatch on constants, scratch data in a loop, an object
//! that one iteration hands to the next, and a variable whose type changes after it is tested.

use super::Generator;
use super::choices::Choices;

const CASE: &str = "$idiom
(report '@ (lambda () (@run (modulo integer-1 9) $argument)))
(report '@ (lambda () (@run (modulo integer-2 5) $argument)))
";

const HASH: &str = "(define (@mix h x) $never-inline $hash-step)
(define (@run n x)
  (let loop ((i 0) (h $word) (g $word))
    (if (< i n) (loop (+ i 1) (@mix g $word) $hash-step) (list h g (< h g)))))";

const CHAIN: &str = "(define (@run n x)
  (let ((v (make-vector n $operand)))
    (do ((i 1 (+ i 1))) ((>= i n)) (vector-set! v i (+ i $operand)))
    (vector->list (vector-map $function (vector-map $function $source)))))";

const INTERPRETER: &str = "(define (@evaluate e x)
  (cond ((number? e) e)
        ((symbol? e) x)
        (else (let* ((a (@evaluate (cadr e) x)) (b (@evaluate (car (cddr e)) x)))
                (case (car e)
                  ((add) (+ a b))
                  ((subtract) (- a b))
                  ((choose) (if (< a b) a b))
                  ((show) (note a) b)
                  (else (raise (car e))))))))
(define @code $code)
(define (@run n x) $edit (do ((i 0 (+ i 1)) (x x (@evaluate @code x))) ((= i n) x)))";

const CONSING: &str = "(define @again #f)
(define (@build i x)
  (cond ((<= i 0) $tail) ($condition (@build (- i 1) x)) (else $link)))
(define (@run n x)
  (set! @again #f)
  (let ((all '()))
    (let ((made (@build n x)))
      (set! all (cons made all))
      (if (and @again (null? (cdr all))) (@again 7) all))))";

const DISPATCH: &str = "(define (@classify key) $never-inline
  (case key (($key $key) 1) (($key) 2.5) (($key $key $key) 'third) (($key) (note 4)) (($key) '(5))
    (else key)))
(define (@run n x) (map @classify (list n x '$key '$key '$key (input '$key) (- n 3))))";

const SCRATCH: &str = "(define @kept (vector '() '()))
(define (@scratch i x) $never-inline $structure)
(define (@run n x)
  (let loop ((i 0) (total 0) (carried (list 0)))
    (if (< i n)
        (let* ((data (@scratch i x)) (more (@scratch (+ i 1) $operand)))
          $leak
          (loop (+ i 1) (apply + total (car carried) (append data more)) $carried))
        (list total carried (vector->list @kept)))))";

const HANDOVER: &str = "(define (@bump! pair i) (%never-inline) (set-car! pair (+ (car pair) i)))
(define (@run n x) (%never-inline)
  (let loop ((i 0) (previous (cons 0 1)) (total 0))
    (if (< i n)
        (let ((fresh (cons i 2)))
          (@bump! fresh $operand)
          (loop (+ i 1) $handed-on (+ total (car previous) (cdr previous))))
        (+ total (car previous)))))";

const RETYPING: &str = "(define (@run n x) $never-inline
  (let ((v $datum))
    (define (change!) $never-inline (set! v $datum))
    (if ($predicate v)
        (begin $change (list (number? v) (pair? v) (symbol? v) v))
        (begin $change (list ($predicate v) v)))))";

const CHOICES: Choices = &[
    (
        "idiom",
        &[HASH, HASH, CHAIN, INTERPRETER, CONSING, DISPATCH, SCRATCH, SCRATCH, HANDOVER, RETYPING],
    ),
    ("handed-on", &["fresh", "fresh", "previous", "(if $condition fresh previous)"]),
    ("datum", &["n", "x", "0.5", "'a", "(cons n x)", "(if (odd? n) n (list n))"]),
    ("predicate", &["number?", "pair?", "symbol?", "exact-integer?"]),
    ("change", &["(change!)", "(set! v $datum)", "(when (> n 2) (change!))", "#f"]),
    ("argument", &["integer-3", "integer-3", "3", "-7", "2.5", "number-1", "any-1"]),
    ("never-inline", &["", "(%never-inline)"]),
    ("operand", &["x", "x", "1", "0.5", "-3"]),
    ("condition", &["(= i 3)", "(odd? i)", "(< x i)", "#f"]),
    (
        "hash-step",
        &[
            "(modulo (+ (* h $multiplier) $term) $modulus)",
            "(modulo (* (- h $term) $multiplier) $modulus)",
            "(remainder (+ (* h $multiplier) $term) $modulus)",
            "(let ((h (modulo (* h h) $modulus))) (modulo (+ h (quotient h $shift)) $modulus))",
            "(quotient (modulo (* $term $multiplier) $modulus) $shift)",
        ],
    ),
    ("term", &["h", "1", "1442695040888963407", "(quotient h $shift)", "(exact (round x))"]),
    ("word", &["0", "-5", "integer-3", "14695981039346656037", "(modulo integer-3 $modulus)"]),
    ("multiplier", &["31", "-33", "16777619", "1099511628211", "11400714819323198485"]),
    (
        "modulus",
        &[
            "4294967296",
            "18446744073709551616",
            "18446744073709551616",
            "9223372036854775808",
            "36893488147419103232",
            "2305843009213693951",
            "1000000007",
        ],
    ),
    ("shift", &["2", "8589934592", "1000", "9223372036854775808"]),
    ("source", &["v", "v", "(vector-map $function v)"]),
    (
        "function",
        &[
            "(lambda (y) (+ y $operand))",
            "(lambda (y) (* y y))",
            "(lambda (y) (- (inexact y)))",
            "(lambda (y) (if (> y 4) (raise y) y))",
            "(lambda (y) (note y))",
            "(lambda (y) (+ y (vector-ref v 0)))",
            "(lambda (y) (quotient 12 (exact (round y))))",
            "abs",
        ],
    ),
    ("code", &["'$branch", "'$branch", "(list '$operator '$tree '$tree)"]),
    ("edit", &["", "", "(if (= n 2) (set! @code '$branch))"]),
    ("branch", &["($operator $tree $tree)"]),
    ("tree", &["x", "x", "1", "0.25", "1152921504606846975", "$branch", "$branch"]),
    ("operator", &["add", "add", "add", "subtract", "subtract", "choose", "show", "unknown"]),
    ("tail", &["'()", "x", "(list x)", "(call/cc (lambda (k) (set! @again k) '()))"]),
    (
        "link",
        &[
            "(cons $head (@build (- i 1) x))",
            "(cons $head (cons $head (@build (- i 1) $operand)))",
            "(cons (@build (- i 1) x) $head)",
            "(let ((rest (@build (- i 1) x))) (cons $head rest))",
            "(cons (@build (- i 2) x) (@build (- i 2) x))",
        ],
    ),
    (
        "head",
        &["i", "(+ x i)", "(note i)", "(list i 1e-30)", "(call/cc (lambda (k) (set! @again k) i))"],
    ),
    (
        "key",
        &[
            "0",
            "1",
            "2",
            "3",
            "5",
            "-1",
            "a",
            "b",
            "c",
            "#\\a",
            "#\\b",
            "#t",
            "()",
            "2.5",
            "4294967296",
        ],
    ),
    (
        "structure",
        &[
            "(list i x 1e-30)",
            "(make-list i x)",
            "(vector->list (make-vector (+ i 1) (+ x 1e300)))",
            "(map (lambda (y) (+ y x)) (make-list i i))",
            "(map char->integer (string->list (string-append (make-string i #\\a) \"λ\")))",
            "(let ((cell (list i))) (set-cdr! cell (list x i)) cell)",
            "(force (delay (list (* i 1152921504606846975))))",
            "(if (= i 2) (vector-ref @kept 0) (list x))",
        ],
    ),
    (
        "leak",
        &[
            "#f",
            "#f",
            "(when $condition (vector-set! @kept 0 data))",
            "(when (pair? more) (vector-set! @kept 1 (car more)))",
            "(set-cdr! carried more)",
            "(set-car! carried (apply + data))",
            "(when (= i 4) (raise (apply + data)))",
        ],
    ),
    ("carried", &["carried", "carried", "(cons i data)", "(list (apply + more))"]),
];

impl Generator {
    pub(super) fn idiom_case(&mut self) -> String {
        self.case_from(CASE, CHOICES)
    }
}
