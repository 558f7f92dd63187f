//! A pass's record of one decision, under the label that Allegro CL gives such a decision.

use vivace_frontend::source::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// An unboxed value is converted to the tagged form.
    Bgen1,
    /// An object is kept out of the heap.
    Idyn3,
    /// A call to an unknown procedure stays.
    Ifnc1,
    /// The verdict on inlining.
    Igen4,
    /// A tail call became a jump within its procedure.
    Merg1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    Missed,
}

#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub label: Label,
    pub outcome: Outcome,
    pub origin: Origin,
    pub pass: &'static str,
}
