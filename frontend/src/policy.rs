//! What declarations ask of the compiler. Every origin carries the policy that it was written
//! under, so a policy follows its code through inlining.

use crate::source::{Origin, SourceMap, Span};
use cranelift_entity::entity_impl;
use std::iter::successors;

/// The declarations in force at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    pub qualities: Qualities,
    pub explained: Topics,
    pub promised: Promises,
    /// Only at a call: what is declared there about its operator.
    pub inlining: Option<Inlining>,
    /// The innermost body, or `declaim`, that declares anything.
    pub declarations: Option<DeclarationsId>,
}

/// The settings of `optimize`, each from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Qualities {
    pub speed: u8,
    pub safety: u8,
    pub space: u8,
    pub debug: u8,
    pub compilation_speed: u8,
    pub float_contract: u8,
}

impl Default for Qualities {
    fn default() -> Self {
        Self { speed: 3, safety: 1, space: 1, debug: 1, compilation_speed: 1, float_contract: 0 }
    }
}

/// What a pass asks of a policy. The qualities decide each switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    /// Inline, specialize and unbox.
    Optimize,
    /// Make copies of code: inline it at several calls, unroll it, or specialize it.
    CopyCode,
    /// Give up the caller's frame at a tail call to another procedure.
    MergeTailCalls,
    /// Check types, indices and lengths.
    Verify,
    /// Fuse a multiplication and an addition into one rounding.
    ContractFloats,
}

impl Switch {
    pub const ALL: [Self; 5] =
        [Self::Optimize, Self::CopyCode, Self::MergeTailCalls, Self::Verify, Self::ContractFloats];

    pub fn name(self) -> &'static str {
        match self {
            Self::Optimize => "optimize-switch",
            Self::CopyCode => "copy-code-switch",
            Self::MergeTailCalls => "tail-call-non-self-merge-switch",
            Self::Verify => "verify-switch",
            Self::ContractFloats => "float-contract-switch",
        }
    }
}

impl Policy {
    pub fn allows(&self, switch: Switch) -> bool {
        let Qualities { speed, safety, space, debug, compilation_speed, float_contract } =
            self.qualities;
        match switch {
            Switch::Optimize => speed > 0,
            Switch::CopyCode => speed > 0 && space < 3 && compilation_speed < 3,
            Switch::MergeTailCalls => debug < 3,
            Switch::Verify => safety > 0,
            Switch::ContractFloats => float_contract > 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Inline,
    NotInline,
}

bitflags::bitflags! {
    /// The kinds of remark that `:explain` asks for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Topics: u8 {
        const BOXING = 1 << 0;
        const CALLS = 1 << 1;
        const INLINING = 1 << 2;
        const TAILMERGING = 1 << 3;
        const TYPES = 1 << 4;
        const VARIABLES = 1 << 5;
    }

    /// What `:require` promises of a procedure's optimized code.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Promises: u8 {
        const NO_BOXING = 1 << 0;
        const NO_ALLOCATION = 1 << 1;
        const NO_CHECKS = 1 << 2;
    }
}

impl Topics {
    pub const NAMES: &[(&str, Self)] = &[
        (":boxing", Self::BOXING),
        (":calls", Self::CALLS),
        (":inlining", Self::INLINING),
        (":tailmerging", Self::TAILMERGING),
        (":types", Self::TYPES),
        (":variables", Self::VARIABLES),
    ];
}

impl Promises {
    pub const NAMES: &[(&str, Self)] = &[
        ("no-boxing", Self::NO_BOXING),
        ("no-allocation", Self::NO_ALLOCATION),
        ("no-checks", Self::NO_CHECKS),
    ];
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DeclarationsId(u32);
entity_impl!(DeclarationsId, "declarations");

/// What one body, or one `declaim`, itself declares.
#[derive(Clone, Debug)]
pub struct Declarations {
    /// Its first `declare` form, under the policy that results.
    pub origin: Origin,
    pub outer: Option<DeclarationsId>,
    /// Its last `optimize` clause.
    pub optimize: Option<Origin>,
    pub types: Vec<TypeDeclaration>,
    pub dynamic_extents: Vec<DynamicExtent>,
    /// Each promise, and where it is made.
    pub promises: Vec<(Promises, Span)>,
}

#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub variable: String,
    /// The variable's name in the declaration.
    pub origin: Origin,
    /// The type as it was written.
    pub spelling: String,
}

#[derive(Clone, Debug)]
pub struct DynamicExtent {
    pub variable: String,
    /// The variable's name in the declaration.
    pub origin: Origin,
    /// The expression that it is bound to. A parameter has none.
    pub value: Option<Span>,
}

impl SourceMap {
    /// The policy of the code at `origin`. Library code takes that of the call that it was inlined
    /// at, and the user's code keeps its own. A procedure's origin has the policy of its body.
    pub fn policy(&self, origin: Origin) -> Policy {
        let inlining = self.origins[origin].policy.and_then(|own| own.inlining);
        Policy { inlining, ..self.policies_around(origin).next().unwrap_or_default() }
    }

    /// The policy of `origin`, and then that of each call of the user's that it was inlined at.
    pub fn policies_around(&self, origin: Origin) -> impl Iterator<Item = Policy> + '_ {
        let calls = successors(Some(origin), |&at| self.origins[at].inlined_at);
        calls.filter_map(|at| self.origins[at].policy)
    }

    /// The declarations that make up a policy, from the innermost outward.
    pub fn declarations_of(&self, policy: Policy) -> impl Iterator<Item = &Declarations> {
        let ids = successors(policy.declarations, |&id| self.declarations[id].outer);
        ids.map(|id| &self.declarations[id])
    }
}
