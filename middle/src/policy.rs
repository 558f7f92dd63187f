//! What the passes may do under the user's declarations, and the remarks that report those.

use crate::context::Context;
use crate::remark::{Label, Note, Outcome};
use crate::strategy::Strategy;
use vivace_frontend::policy::{Inlining, Policy, Switch};
use vivace_frontend::source::Origin;

/// How freely a procedure may be inlined at one call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    Never,
    /// Only at its one call, which makes no copy.
    Move,
    /// As the budgets allow.
    Copy,
    /// It is declared `inline`.
    Always,
}

impl Context<'_> {
    pub(crate) fn allows(&self, switch: Switch, origin: Origin) -> bool {
        self.sources.policy(origin).allows(switch)
    }

    /// `callee` is the origin of the procedure. What is declared at the call comes first.
    pub(crate) fn permission_to_inline(&self, call: Origin, callee: Origin) -> Permission {
        let [call, callee] = [call, callee].map(|origin| self.sources.policy(origin));
        let both_allow = |switch| call.allows(switch) && callee.allows(switch);
        match call.inlining.or(callee.inlining) {
            Some(Inlining::NotInline) => Permission::Never,
            Some(Inlining::Inline) => Permission::Always,
            None if !both_allow(Switch::Optimize) => Permission::Never,
            None if !both_allow(Switch::CopyCode) => Permission::Move,
            None => Permission::Copy,
        }
    }

    pub(crate) fn is_notinline(&self, call: Origin) -> bool {
        self.sources.policy(call).inlining == Some(Inlining::NotInline)
    }

    /// Whether a tail call to another procedure has to leave its caller's frame in place.
    pub(crate) fn keeps_frame(&self, call: Origin) -> bool {
        let is_everywhere = self.follows(Strategy::KeepFrames);
        self.sources
            .policies_around(call)
            .any(|policy| is_everywhere || !policy.allows(Switch::MergeTailCalls))
    }

    pub(crate) fn remark_on_direct_call(&mut self, call: Origin, callee: Origin, name: &str) {
        if self.wants_remark(call)
            && self.permission_to_inline(call, callee) == Permission::Never
            && (self.is_notinline(call) || self.is_notinline(callee))
        {
            self.remark(Label::Igen5, Outcome::Missed, call, |_| {
                Note::new(format!("`{name}` is declared `notinline`, so the call stays"))
                    .help("remove the declaration")
            });
        }
    }

    /// Reports each declared type, and the switches that each `optimize` sets.
    pub(crate) fn remark_on_declarations(&mut self) {
        if self.remarks.is_none() {
            return;
        }
        for declarations in self.sources.declarations.clone().values() {
            for declared in &declarations.types {
                self.remark(Label::Tinf1, Outcome::Info, declared.origin, |_| {
                    format!("`{}` is declared {}", declared.variable, declared.spelling)
                });
            }
            let Some(clause) = declarations.optimize else { continue };
            for switch in Switch::ALL {
                let is_on = self.allows(switch, clause);
                let state = if is_on { "on" } else { "off" };
                let change = if is_on == Policy::default().allows(switch) { "stays" } else { "is" };
                self.remark(Label::Igen6, Outcome::Info, clause, |_| {
                    format!("{} {change} {state}: {}", switch.name(), effect(switch, is_on))
                });
            }
        }
    }
}

fn effect(switch: Switch, is_on: bool) -> &'static str {
    match (switch, is_on) {
        (Switch::Optimize, true) => "code is inlined, specialized and unboxed",
        (Switch::Optimize, false) => "nothing is inlined, specialized or unboxed",
        (Switch::CopyCode, true) => "code is copied where that makes it faster",
        (Switch::CopyCode, false) => "no code is copied",
        (Switch::MergeTailCalls, true) => "a tail call gives up its caller's frame",
        (Switch::MergeTailCalls, false) => "a tail call to another procedure keeps the frame",
        (Switch::Verify, true) => "types and indices are checked",
        (Switch::Verify, false) => "types and indices are trusted",
        (Switch::ContractFloats, true) => "a product and a sum may share one rounding",
        (Switch::ContractFloats, false) => "each float operation is rounded",
    }
}
