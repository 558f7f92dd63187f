//! Loops, continuations and exceptions.

use super::Generator;
use super::types::Type;

const DYNAMIC_FORMS: &[&str] = &[
    "(guard (raised (#t $same)) $effect $same)",
    "(guard (raised ((symbol? raised) $same)) (if $test (raise 'leave) $same))",
    "(guard (raised ((number? raised) (note raised) $same)) \
       (if $test (raise-continuable $number)) $same)",
    "(dynamic-wind (lambda () (note 'in)) (lambda () $same) (lambda () (note 'out)))",
    "(parameterize ((setting $number)) $same)",
    "(with-exception-handler (lambda (raised) (if (number? raised) $number (raise raised))) \
       (lambda () (note (raise-continuable $number)) $same))",
];

impl Generator {
    pub(super) fn control_form(&mut self, wanted: &Type) -> String {
        match self.random.usize(..if self.is_quiet { 6 } else { 12 }) {
            0..4 => self.counted_loop(wanted),
            4 => self.list_loop(wanted),
            5 => {
                let escape = self.declare(Type::Escape(wanted.clone().into()));
                format!("(call/cc (lambda ({escape}) {}))", self.body(wanted))
            }
            6..8 => self.reentry(wanted),
            _ => {
                let template = self.pick(DYNAMIC_FORMS);
                self.fill(template, wanted)
            }
        }
    }

    /// Counts a few steps up or down, often across the edge of the fixnums.
    fn counted_loop(&mut self, wanted: &Type) -> String {
        let start = if self.one_in(2) { "0".into() } else { self.atom(&Type::Integer) };
        let (step, is_over) = self.pick(&[("+", "="), ("+", ">="), ("+", ">"), ("-", "<")]);
        let length = self.random.usize(..5);
        let mut types = vec![wanted.clone()];
        types.extend((0..self.random.usize(..3)).map(|_| self.scalar_type()));
        let (name, bindings) = (self.fresh_name(), self.bindings(&types));
        let counter = self.declare_counter();
        let (result, effect) = (self.expression(wanted), self.fill("$effect", wanted));
        let mut next =
            || format!("({name} ({step} {counter} 1) {})", self.expressions(&types).join(" "));
        let (mut again, other) = (next(), next());
        if self.one_in(3) {
            again = format!("(if {} {again} {other})", self.fill("$test", wanted));
        }
        format!(
            "(let* ((start {start}) (end ({step} start {length}))) \
               (let {name} (({counter} start) {bindings}) \
                 (if ({is_over} {counter} end) {result} (begin {effect} {again}))))"
        )
    }

    fn list_loop(&mut self, wanted: &Type) -> String {
        let list = self.expression(&Type::List);
        let element = self.declare(Type::Number);
        let effect = self.fill("$effect", wanted);
        self.scope.pop();
        format!(
            "(begin (for-each (lambda ({element}) {effect}) {list}) {})",
            self.expression(wanted)
        )
    }

    /// Goes back twice to the last continuation that the first operand saved.
    fn reentry(&mut self, wanted: &Type) -> String {
        let resumed = self.expression(wanted);
        let saved = self.declare(Type::Checkpoint(wanted.clone().into()));
        let mut operand = self.expression(wanted);
        if !operand.contains(&format!("(set! {saved} ")) {
            operand = format!("(call/cc (lambda (k) (set! {saved} k) {operand}))");
        }
        self.scope.pop();
        let bindings = self.bindings(std::slice::from_ref(wanted));
        let body = self.body(wanted);
        format!(
            "(let (({saved} #f) (returns 0) (resumed {resumed})) \
               (let ({bindings} (value {operand})) \
                 (note value) \
                 (let ((result (begin {body}))) \
                   (set! returns (+ returns 1)) \
                   (if (and {saved} (< returns 3)) ({saved} resumed) result))))"
        )
    }
}
