//! Keeps those of the passes' own remarks that are still true of the final code.

use super::{Explainer, SiteRemark};
use crate::mir::Cost;
use crate::remark::{Label, Outcome, Remark};
use rustc_hash::FxHashMap;

impl Explainer<'_> {
    pub fn join_recorded(&self, recorded: &[Remark]) {
        let mut remarks = self.remarks.borrow_mut();
        let is_plain = |it: &Remark| {
            matches!(it.label, Label::Idyn4 | Label::Igen4) && it.outcome == Outcome::Missed
        };
        let mut plain: FxHashMap<_, _> = (remarks.iter().enumerate())
            .filter(|(_, it)| is_plain(&it.remark))
            .map(|(index, it)| ((it.span, it.remark.label), index))
            .collect();
        let placed = recorded.iter().filter_map(|it| SiteRemark::new(it.clone(), self.sources));
        for mut placed in placed.filter(|placed| self.survives(placed)) {
            let site = self.code.site(placed.span);
            let Remark { label, outcome, note, .. } = &mut placed.remark;
            if *label == Label::Idyn3 && site.has(|step| step.cost == Some(Cost::Allocation)) {
                *outcome = Outcome::Info;
                note.message += "; some of what is made here is still allocated (hybrid)";
            }
            // The pass knows why, so its remark takes the place of the one that only says what.
            match plain.remove(&(placed.span, *label)).filter(|_| *outcome == Outcome::Missed) {
                Some(index) => {
                    let help = remarks[index].remark.note.help.take();
                    note.help = note.help.take().or(help);
                    remarks[index].remark = placed.remark;
                }
                None => remarks.push(placed),
            }
        }
    }

    fn survives(&self, SiteRemark { remark, span, .. }: &SiteRemark) -> bool {
        match (remark.label, remark.outcome) {
            (Label::Idyn1 | Label::Idyn4, _) => {
                self.code.site(*span).has(|step| step.cost == Some(Cost::Allocation))
            }
            // These can be about a declaration, which is no code.
            (Label::Igen5 | Label::Igen6 | Label::Tinf1, _) => self
                .sources
                .procedure_at(*span)
                .is_none_or(|it| self.survey.live_procedures.contains(&it)),
            (_, Outcome::Missed) => self.code.forms.contains(span),
            _ => self.survey.live.contains(span) || self.code.forms.contains(span),
        }
    }
}
