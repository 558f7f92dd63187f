//! Makes random graphs of tail calls, with mixed arities, floats and unknown callees, and works out
//! what each program must print.
//!
//! Every procedure adds all its arguments to two running sums, so one that goes astray shows. A
//! program makes so many calls that any one which is not a proper tail call overflows its stack.

use fastrand::Rng;

const PROCEDURES: usize = 8;
const CALLS_IN_EACH: usize = 3;
const MOST_PARAMETERS: usize = 24;
const STEPS: u32 = 600_000;

/// Gives the text of a test program, with its expectations.
pub fn program(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    // Where all calls are direct, arguments and results are unboxed.
    let graphs = [
        Graph::new("known", &[Style::Direct], rng),
        Graph::new("mixed", &[Style::Direct, Style::Unknown, Style::Applied, Style::Thunk], rng),
    ];
    let header = ";; env: VIVACE_STACK=256K\n;; no-stress\n(import (scheme base) (scheme write))\n";
    header.to_owned() + &graphs.map(|graph| graph.text()).concat()
}

struct Graph {
    name: &'static str,
    procedures: Vec<Procedure>,
}

struct Procedure {
    /// For each parameter, after the four that all have.
    is_float: Vec<bool>,
    calls: Vec<Call>,
}

struct Call {
    callee: usize,
    style: Style,
    arguments: Vec<Argument>,
}

#[derive(Clone, Copy)]
enum Style {
    Direct,
    Unknown,
    Applied,
    Thunk,
}

enum Argument {
    Parameter(usize),
    Constant(f64),
}

impl Graph {
    fn new(name: &'static str, styles: &[Style], rng: &mut Rng) -> Self {
        let mut signatures = vec![Vec::new()];
        signatures.resize_with(PROCEDURES, || {
            (0..rng.usize(..=MOST_PARAMETERS)).map(|_| rng.bool()).collect()
        });
        let procedure = |(index, is_float): (usize, &Vec<bool>)| {
            let call = |number| {
                // The first calls form a ring, so every procedure is reached.
                let callee =
                    if number == 0 { (index + 1) % PROCEDURES } else { rng.usize(..PROCEDURES) };
                let style = styles[rng.usize(..styles.len())];
                let arguments =
                    signatures[callee].iter().map(|&wanted| argument(is_float, wanted, rng));
                Call { callee, style, arguments: arguments.collect() }
            };
            Procedure { is_float: is_float.clone(), calls: (0..CALLS_IN_EACH).map(call).collect() }
        };
        Self { name, procedures: signatures.iter().enumerate().map(procedure).collect() }
    }

    fn text(&self) -> String {
        let name = self.name;
        let mut text: String = (0..PROCEDURES).map(|index| self.definition(index)).collect();
        let all: Vec<_> = (0..PROCEDURES).map(|index| format!("{name}-{index}")).collect();
        text += &format!("(define {name} (vector {}))\n", all.join(" "));
        text += &format!("(write (exact (* 4 ({name}-0 {STEPS} 1 0 0.))))\n(newline)\n");
        text + &format!(";; stdout: {}\n", 4.0 * self.result())
    }

    fn definition(&self, index: usize) -> String {
        let Procedure { is_float, calls } = &self.procedures[index];
        let parameters = |keep: &dyn Fn(bool) -> bool| -> String {
            (0..is_float.len()).filter(|&i| keep(is_float[i])).map(|i| format!(" p{i}")).collect()
        };
        let clause = |(number, call)| {
            let key =
                if number + 1 == CALLS_IN_EACH { "else".into() } else { format!("({number})") };
            format!("\n          ({key} {})", self.call_text(call))
        };
        format!(
            "(define ({}-{index} fuel state whole real{})
  (let ((state (modulo (+ (* state 75) 74) 65537))
        (whole (modulo (+ (* whole 3){}) 9973))
        (real (+ real{})))
    (if (= fuel 0)
        (+ real (inexact whole))
        (case (modulo state {CALLS_IN_EACH}){}))))\n",
            self.name,
            parameters(&|_| true),
            parameters(&|is_float| !is_float),
            parameters(&|is_float| is_float),
            calls.iter().enumerate().map(clause).collect::<String>(),
        )
    }

    fn call_text(&self, Call { callee, style, arguments }: &Call) -> String {
        let mut operands = String::from("(- fuel 1) state whole real");
        for (argument, &is_float) in arguments.iter().zip(&self.procedures[*callee].is_float) {
            operands += &match argument {
                Argument::Parameter(index) => format!(" p{index}"),
                Argument::Constant(value) if is_float => format!(" {value:?}"),
                Argument::Constant(value) => format!(" {value}"),
            };
        }
        let name = self.name;
        match style {
            Style::Direct => format!("({name}-{callee} {operands})"),
            Style::Unknown => format!("((vector-ref {name} {callee}) {operands})"),
            Style::Applied => format!("(apply {name}-{callee} (list {operands}))"),
            Style::Thunk => {
                format!("((vector-ref (vector (lambda () ({name}-{callee} {operands})) list) 0))")
            }
        }
    }

    /// Every number is a multiple of a quarter, so no sum is rounded.
    fn result(&self) -> f64 {
        let (mut state, mut whole, mut real) = (1, 0.0, 0.0);
        let (mut procedure, mut values) = (&self.procedures[0], Vec::new());
        for _ in 0..=STEPS {
            let sum = |wanted: bool| -> f64 {
                let typed = values.iter().zip(&procedure.is_float);
                typed.filter_map(|(value, &is_float)| (is_float == wanted).then_some(value)).sum()
            };
            state = (state * 75 + 74) % 65537;
            whole = (whole * 3.0 + sum(false)) % 9973.0;
            real += sum(true);
            let call = &procedure.calls[state % CALLS_IN_EACH];
            let value = |argument: &Argument| match *argument {
                Argument::Parameter(index) => values[index],
                Argument::Constant(value) => value,
            };
            values = call.arguments.iter().map(value).collect();
            procedure = &self.procedures[call.callee];
        }
        real + whole
    }
}

/// Mostly one of the caller's parameters of the wanted type.
fn argument(is_float: &[bool], wants_float: bool, rng: &mut Rng) -> Argument {
    let candidates: Vec<_> = (0..is_float.len()).filter(|&i| is_float[i] == wants_float).collect();
    match rng.choice(candidates) {
        Some(index) if rng.u8(..4) > 0 => Argument::Parameter(index),
        _ => Argument::Constant(f64::from(rng.u16(..1000)) / if wants_float { 4.0 } else { 1.0 }),
    }
}
