//! Cases in which small objects are handed around and mostly just read, so that they are dissolved,
//! embedded or put on the stack. Now and then one is kept, compared, changed or raised.

use super::Generator;

/// How to make an object of two numbers, read each, change the first, and compare two.
const REPRESENTATIONS: &[[&str; 5]] = &[
    ["(cons x y)", "(car o)", "(cdr o)", "(set-car! o x)", "(eq? o p)"],
    ["(list x y)", "(car o)", "(cadr o)", "(set-car! o x)", "(eq? o p)"],
    ["(vector x y)", "(vector-ref o 0)", "(vector-ref o 1)", "(vector-set! o 0 x)", "(eq? o p)"],
    ["(@new x y)", "(@x o)", "(@y o)", "(@x! o x)", "(eq? o p)"],
    ["(@new x y)", "(@x o)", "(@y o)", "x", "(eq? o p)"],
    ["(@new (cons x 0) y)", "(car (@x o))", "(@y o)", "(@x! o (cons x 1))", "(eq? o p)"],
    ["(lambda (first?) (if first? x y))", "(o #t)", "(o #f)", "x", "#t"],
    ["(lambda (z) (if z (set! x z)) (+ x y))", "(o #f)", "(o #f)", "(o x)", "#t"],
    [
        "(* (make-rectangular (inexact x) (inexact y)) 0.5-0.25i)",
        "(real-part o)",
        "(imag-part (- o 1))",
        "x",
        "(eqv? o p)",
    ],
];

const DEFINITIONS: &str = "(define-record-type @record (@new x y) @record? (x @x @x!) (y @y))
(define-record-type @parent (@adopt child flag letter kind) @parent?
  (child @child @child!) (flag @flag @flag!) (letter @letter) (kind @kind @kind!))
(define (@make x y) $0) (define (@first o) $1) (define (@second o) $2)
(define (@change! o x) $3) (define (@same? o p) $4)
(define (@throw k value) (%never-inline) (k value))
(define (@repeat n thunk) (%never-inline) (when (> n 0) (thunk) (@repeat (- n 1) thunk)))
(define @old (@make 1 2)) (define @kept '()) (define @home (@adopt (@make 3 4) #t #\\a 'up))
";

const OBJECTS: &[&str] = &[
    "(@make $n $n)",
    "(@make $n $n)",
    "(if $t $o $o)",
    "(let ((a $o)) $o)",
    "(let* ((a $o) (b a)) $o)",
    "(begin $e $o)",
    "(or (and $t $o) $o)",
    "(let loop ((i 0) (a $o) (b $o)) (if (< i $c) (loop (+ i 1) $o $o) $o))",
    "(let deeper ((i $c) (a $o)) (if (> i 0) (let ((b (deeper (- i 1) $o))) $o) a))",
    "(let-values (((a b) (if $t (values $o $o) (values $o $o)))) $o)",
    "(call/cc (lambda (k) (if $t (@throw k $o)) $o))",
    "(call/cc (lambda (k) (@repeat $c (lambda () (if $t (k $o)))) $o))",
];

const NUMBERS: &[&str] = &[
    "(@first $o)",
    "(@second $o)",
    "(+ $n $n)",
    "(- $n $n)",
    "(if $t $n $n)",
    "(begin $e $n)",
    "(let ((a $o)) $e $n)",
    "(do ((i 0 (+ i 1)) (sum 0 (+ sum $n))) ((>= i $c) sum))",
    "(let ((sum 0)) (@repeat $c (lambda () (set! sum (+ sum $n)))) sum)",
    "(let ((v (make-vector 3 '()))) \
       (@repeat $c (lambda () (vector-set! v 1 (cons $n (vector-ref v 1))))) \
       (apply + (vector-ref v 1)))",
];

/// What stands in the way of the optimizations. A case has one of these, or none.
const OBSTACLES: &[&str] = &[
    "(@change! $o $n)",
    "(begin (@change! a $n) (note (@first b)))",
    "(set! @kept (cons $o @kept))",
    "(if $t (set! @old $o))",
    "(note (@same? $o $o))",
    "(note (@same? a b))",
    "(begin (@child! @home (@make $n $n)) (note (@second (@child @home))))",
    "(begin (@child! @home $o) (@flag! @home $t) (@kind! @home (if $t 'down 7)))",
    "(guard (e ((pair? e) (note (@first (car e))))) (if $t (raise (list $o))))",
    "(if (and $t $t $t) (error \"stop\" $o))",
    "(let ((again #f) (count 0)) \
       (call/cc (lambda (k) (set! again k))) \
       (set! @kept (cons a @kept)) (set! count (+ count 1)) \
       (if (< count 2) (again #f) (note (@same? (car @kept) (cadr @kept)))))",
];

const REPORT: &str = "(report '@ (lambda () (let ((a @old) (b (@make 5 6))) $n)))
(note (list (map @first (cons @old @kept)) (@second (@child @home))
            (@flag @home) (@letter @home) (@kind @home)))
";

const PROCEDURES: usize = 4;
const DEPTH: usize = 3;

struct Case {
    obstacle: Option<&'static str>,
    /// Whether each procedure so far returns an object, rather than a number.
    returns_object: Vec<bool>,
    constants: &'static [&'static str],
}

impl Generator {
    pub(super) fn storage_case(&mut self) -> String {
        let mut text = DEFINITIONS.to_owned();
        for (index, form) in self.pick(REPRESENTATIONS).iter().enumerate() {
            text = text.replace(&format!("${index}"), form);
        }
        let constants: &[&[&str]] = &[&["1", "-3", "integer-1"], &["0.5", "1e-30", "-2.25"]];
        let mut case = Case {
            obstacle: (!self.one_in(5)).then(|| self.pick(OBSTACLES)),
            returns_object: Vec::new(),
            constants: self.pick(constants),
        };
        for index in 0..PROCEDURES {
            let returns_object = self.one_in(2);
            let body = if returns_object { "$e $o" } else { "$e $n" };
            let body = self.storage_form(&case, body, DEPTH);
            text += &format!("(define (@p{index} a b) (%never-inline) {body})\n");
            case.returns_object.push(returns_object);
        }
        for (index, &returns_object) in case.returns_object.iter().enumerate() {
            let reader = if returns_object { "@second" } else { "+" };
            let call = self.storage_form(&case, &format!("({reader} (@p{index} $o $o))"), 1);
            text += &REPORT.replace("$n", &call);
        }
        text.replace('@', &format!("{}-", self.fresh_name()))
    }

    /// Fills the holes for an object, a number, a test, a count and an effect.
    fn storage_form(&mut self, case: &Case, template: &str, depth: usize) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            let is_leaf = depth == 0 || self.one_in(4);
            let callee = self.random.choice(0..case.returns_object.len()).filter(|&index| {
                !is_leaf && hole == if case.returns_object[index] { "o" } else { "n" }
            });
            let call = callee.map(|index| format!("(@p{index} $o $o)"));
            let form = match (hole, is_leaf) {
                _ if let Some(call) = &call => call,
                ("o", true) if self.one_in(12) => "@old",
                ("o", true) => self.pick(&["a", "b", "(@make $k $n)", "(@make $n $k)"]),
                ("o", false) => self.pick(OBJECTS),
                ("n", true) => self.pick(&["(@first a)", "(@second b)", "$k"]),
                ("n", false) => self.pick(NUMBERS),
                ("k", _) => self.pick(case.constants),
                ("t", _) => self.pick(&["(< $n $n)", "(< 0 $n)"]),
                ("c", _) => self.pick(&["0", "2", "(modulo integer-1 3)"]),
                _ => case.obstacle.filter(|_| depth > 0 && self.one_in(2)).unwrap_or("#f"),
            };
            text += &self.storage_form(case, form, depth.saturating_sub(1));
            text += rest;
        }
        text
    }
}
