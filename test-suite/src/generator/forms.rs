//! The forms that bring no variable into scope, as templates with typed holes.

use super::Generator;
use super::types::{Holder, Type};

const INTEGER_FORMS: &[&str] = &[
    "(+ $integer $integer)",
    "(+ $integer 1)",
    "(- $integer $integer)",
    "(- $integer 1)",
    "(- $integer)",
    "(* $integer $factor)",
    "(* (remainder $integer $divisor) (modulo $integer $divisor))",
    "(quotient $integer $divisor)",
    "(remainder $integer $divisor)",
    "(modulo $integer $divisor)",
    "(modulo $integer $integer)",
    "(let ((a $integer) (b $integer) (m $divisor)) (modulo (+ (* a b) $factor) m))",
    "(let ((a $integer) (m $divisor)) (remainder (* a $factor) m))",
    "(floor-quotient $integer $divisor)",
    "(abs $integer)",
    "(min $integer $integer)",
    "(max $integer $integer)",
    "(length $list)",
    "(char->integer (string-ref \"aλc\" $index))",
    "(bytevector-u8-ref (bytevector 0 255 (modulo $integer 256)) $index)",
    "(let ((x $any)) (if (exact-integer? x) x $integer))",
    "(let ((x $float)) (if (< -1e30 x 1e30) (exact (round x)) $integer))",
];

const FLOAT_FORMS: &[&str] = &[
    "(+ $float $float)",
    "(- $float $float)",
    "(* $float $float)",
    "(/ $float $float)",
    "(+ $float $number)",
    "(- $number $float)",
    "(* $float $number)",
    "(/ $number $float)",
    "(- $float)",
    "(abs $float)",
    "(floor $float)",
    "(sqrt (abs $float))",
    "(let ((x $float)) (sqrt (+ (* x x) 1.0)))",
    "(inexact $number)",
    "(let ((x $any)) (if (and (real? x) (inexact? x)) x $float))",
];

const NUMBER_FORMS: &[&str] = &[
    "$integer",
    "$float",
    "(if $test $integer $float)",
    "(+ $number $number)",
    "(+ $number $number $number)",
    "(- $number $number)",
    "(* $number $factor)",
    "(/ $number $divisor)",
    "(+ $any 1)",
    "(abs $number)",
    "(truncate $number)",
    "(apply + $number $list)",
    "(car $list)",
    "(setting)",
    "(let ((x $any)) (unless (number? x) (raise 'stop)) x)",
    "(let ((x $any)) (cond ((number? x) x) ((pair? x) (cdr x)) (else $number)))",
];

const ANY_FORMS: &[&str] = &[
    "$number",
    "$test",
    "(and $test $any)",
    "(or $any $any)",
    "(cons $number $number)",
    "(vector $list)",
    "(make-tag 'tag)",
    "(let ((x $any)) (when (number? x) ($hide x)) (if (number? x) (- x) x))",
    "(let ((x $any)) (if (tag? x) (tag-name x) x))",
    "(let ((x $any)) (if (or (not x) (null? x)) $any x))",
];

const LIST_FORMS: &[&str] = &[
    "'()",
    "'(1 2.5 -3)",
    "(cons $number $list)",
    "(reverse $list)",
    "(let build ((n 3)) (if (= n 0) $list (cons $number (build (- n 1)))))",
    "(let keep ((rest $list)) \
       (cond ((null? rest) rest) ($test (keep (cdr rest))) \
             (else (cons (car rest) (keep (cdr rest))))))",
    "((lambda rest rest) $number $number $number)",
    "(map (lambda (x) (+ x $number)) $list)",
];

const FORMS_OF_EVERY_TYPE: &[&str] = &[
    "(if $test $same $same)",
    "(if $test $same $same)",
    "(begin $effect $same)",
    "(begin $effect $effect $same)",
    "(let ((x $same)) $effect x)",
    "(case $any ((0 1 a) $same) ((2.5 #f 1152921504606846976) $same) (else $same))",
    "($hide $same)",
    "(cdr (cons $any $same))",
    "(vector-ref (vector $same $same $same) $index)",
    "(if $rarely (raise 'stop) $same)",
    "(if (symbol? $any) (error \"stop\" $any) $same)",
];

/// More allocation sites or lambdas than flow analysis lists for one node.
const CROWD: &str = "(vector-ref (vector $same $same $same $same $same \
                     $same $same $same $same $same) (modulo $integer 10))";

const TESTS: &[&str] = &[
    "(< $integer $integer)",
    "(<= $integer $integer)",
    "(> $integer $factor)",
    "(>= $integer $factor)",
    "(= $integer $integer)",
    "(<= 0 $integer 2)",
    "(< $float $float)",
    "(>= $float $float)",
    "(< $number $number)",
    "(> $number $number)",
    "(<= $number $number)",
    "(= $number $number)",
    "(zero? $number)",
    "(negative? $number)",
    "(even? $integer)",
    "(exact? $number)",
    "(real? (sqrt $float))",
    "(eqv? $integer $any)",
    "(eqv? $any 0.0)",
    "(eq? $any '())",
    "(number? $any)",
    "(pair? $any)",
    "(null? $list)",
    "(is-$record $any)",
    "(not $any)",
];

const COMPOUND_TESTS: &[&str] =
    &["(not $test)", "(and $test $test)", "(or $test $test)", "(if $test $test $test)"];

impl Generator {
    pub(super) fn simple_form(&mut self, wanted: &Type) -> String {
        let forms = match wanted {
            _ if self.one_in(3) => FORMS_OF_EVERY_TYPE,
            Type::Integer => INTEGER_FORMS,
            Type::Float => FLOAT_FORMS,
            Type::Number => NUMBER_FORMS,
            Type::Any => ANY_FORMS,
            Type::List => LIST_FORMS,
            _ if self.one_in(5) => &[CROWD],
            _ => return self.atom(wanted),
        };
        let template = self.pick(forms);
        self.fill(template, wanted)
    }

    /// Replaces each `$hole` in a template. `$same` is an expression of the given type.
    pub(super) fn fill(&mut self, template: &str, same: &Type) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(piece.find([' ', ')']).unwrap_or(piece.len()));
            text += &self.hole(hole, same);
            text += rest;
        }
        text
    }

    pub(super) fn hole(&mut self, name: &str, same: &Type) -> String {
        match name {
            "same" => self.expression(same),
            "integer" => self.expression(&Type::Integer),
            "float" => self.expression(&Type::Float),
            "number" => self.expression(&Type::Number),
            "any" => self.expression(&Type::Any),
            "list" => self.expression(&Type::List),
            "factor" => self.constant(&Type::Integer),
            "divisor" if self.one_in(3) => self.constant(&Type::Integer),
            "divisor" => self.pick(&["1", "2", "3", "7", "256", "-1", "-4"]).into(),
            "index" if self.one_in(10) => self.expression(&Type::Integer),
            "index" if self.one_in(2) => self.fill("(modulo $integer 3)", same),
            "index" => self.random.usize(..3).to_string(),
            "rarely" => self.fill("(= (modulo $integer 5) 2)", same),
            "test" => {
                let tests = if self.one_in(5) { COMPOUND_TESTS } else { TESTS };
                let template = self.pick(tests);
                self.fill(template, same)
            }
            "hide" => if self.is_transparent { "expose" } else { "hide" }.into(),
            "record" => self.record.clone(),
            "effect" => self.effect(),
            _ => unreachable!("no template has the hole `{name}`"),
        }
    }

    fn effect(&mut self) -> String {
        let is_mutable = |holds: &Type| matches!(holds, Type::Holder(..));
        let target =
            self.find_variable(|variable| variable.is_assignable || is_mutable(&variable.holds));
        let Some(target) = target.filter(|_| !self.one_in(4)) else {
            let template =
                if self.is_quiet { "(vector-set! revealed 0 $any)" } else { "(note $any)" };
            return self.fill(template, &Type::Any);
        };
        let Type::Holder(holder, contents) = &target.holds else {
            return self.fill(&format!("(set! {} $same)", target.name), &target.holds);
        };
        let store = match holder {
            Holder::Pair => self.pick(&["(set-car! @ $same)", "(set-cdr! @ $same)"]),
            Holder::Vector => {
                self.pick(&["(vector-set! @ $index $same)", "(vector-fill! @ $same)"])
            }
            Holder::Record => "(set-$record @ $same)",
        };
        self.fill(&store.replace('@', &target.name), contents)
    }

    /// Reads from a mutable object, jumps to a continuation, or saves one.
    pub(super) fn use_of_variable(&mut self, wanted: &Type) -> Option<String> {
        let variable = self.find_variable(|variable| match &variable.holds {
            Type::Holder(_, contents) | Type::Checkpoint(contents) => wanted.includes(contents),
            other => matches!(other, Type::Escape(_)),
        })?;
        let (template, same) = match &variable.holds {
            Type::Holder(Holder::Pair, contents) => (self.pick(&["(car @)", "(cdr @)"]), contents),
            Type::Holder(Holder::Vector, contents) => ("(vector-ref @ $index)", contents),
            Type::Holder(Holder::Record, contents) => ("(get-$record @)", contents),
            Type::Checkpoint(value) => ("(call/cc (lambda (k) (set! @ k) $same))", value),
            Type::Escape(value) => {
                let jump = self.fill(&format!("$test ({} $same)", variable.name), value);
                return Some(format!("(if {jump} {})", self.expression(wanted)));
            }
            _ => unreachable!("no other variable was looked for"),
        };
        Some(self.fill(&template.replace('@', &variable.name), same))
    }
}
