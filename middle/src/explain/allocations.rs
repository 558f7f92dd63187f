//! Remarks on the objects that are made on the heap.

use super::Explainer;
use super::code::{Action, Site, Step};
use super::frequency::ITERATIONS;
use crate::mir::{Cost, Op, Shape};
use crate::remark::{Label, Note, Outcome};

const REUSE: &str = "make it once, outside the loop, and fill it in each time";

impl Explainer<'_> {
    pub fn allocations(&self, site: &Site) {
        let Some(step) = site.hottest(|step| step.cost == Some(Cost::Allocation)) else { return };
        let (object, help, each) = self.object(step);
        let mut note = Note::new(format!("{object} is made on the heap"));
        note.help =
            help.filter(|&it| it != REUSE || step.frequency >= ITERATIONS).map(String::from);
        // An object that is made once costs nothing worth a finding.
        let each = if step.frequency < ITERATIONS && step.is_hot() { 0.0 } else { each };
        self.pay(Label::Idyn4, Outcome::Missed, step, note, each, step.span);
    }

    /// What is made, how to do without it, and the price. Plain data is what the user asked for, so
    /// it has a low one.
    fn object(&self, step: &Step) -> (String, Option<&'static str>, f64) {
        let Action::Op(Op::Make(shape), _) = step.action else {
            return ("an object whose size is not fixed".into(), Some(REUSE), 6.0);
        };
        let (object, help, each) = match shape {
            Shape::Record(record) => {
                let name = &self.program.tables.records[record].name;
                return (format!("a record of type `{name}`"), Some(REUSE), 0.5);
            }
            Shape::Pair => ("a pair", Some("use a vector, or update a list in place"), 0.25),
            Shape::Vector => ("a vector", Some(REUSE), 0.5),
            Shape::Closure => (
                "a closure",
                Some("define the procedure at top level, and pass it what it uses"),
                1.0,
            ),
            Shape::Cell | Shape::DoubleCell => (
                "a cell for a variable that is both assigned and captured",
                Some("pass the new value along as an argument, instead of using `set!`"),
                2.0,
            ),
            Shape::Values => (
                "a list of multiple values",
                Some("return the same number of values on every path"),
                3.0,
            ),
            Shape::Compnum => ("a complex number", Some("compute with the two parts"), 2.0),
            _ => ("an object", None, 0.0),
        };
        (object.into(), help, each)
    }
}
