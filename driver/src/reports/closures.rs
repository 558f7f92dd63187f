//! What closure conversion has made of each procedure.

use super::Reports;
use crate::table::{self, Align, row};
use std::collections::BTreeMap;
use vivace_frontend::source::Span;
use vivace_middle::inventory::{Conversion, Form};

/// From the cheapest to the dearest.
const FATES: [(Option<Form>, &str); 4] = [
    (None, "inlined, or a loop"),
    (Some(Form::Static), "no free variables"),
    (Some(Form::Lifted), "extra arguments"),
    (Some(Form::Closure), "flat closure"),
];

impl Reports<'_> {
    pub(super) fn closures(&self) -> String {
        let mut rows = vec![row(["procedure", "place", "becomes", "variables"])];
        for (span, copies) in self.conversions() {
            let (name, place) = (self.procedure_name(span), self.sources.place(span));
            if copies.is_empty() {
                rows.push(row([name, &place, fate(None)]));
            }
            for Conversion { form, variables, .. } in copies {
                let variable = |(name, is_assigned): &(String, bool)| {
                    if *is_assigned { format!("{name} (in a cell)") } else { name.clone() }
                };
                let variables: Vec<_> = variables.iter().map(variable).collect();
                rows.push(row([name, &place, fate(Some(*form)), &variables.join(", ")]));
            }
        }
        table::render(&rows, &[Align::Left; 3])
    }

    /// A procedure with several copies counts once, as the dearest of them.
    pub(super) fn closure_statistics(&self) -> String {
        let all = self.conversions().into_values();
        let dearest: Vec<_> = all.map(|it| it.into_iter().max_by_key(|it| it.form)).collect();
        let line = |title: &str, chosen: &[Option<&Conversion>]| {
            let variables = || chosen.iter().flatten().flat_map(|it| &it.variables);
            let cells = variables().filter(|(_, is_assigned)| *is_assigned).count();
            let counts = [chosen.len(), variables().count(), cells].map(|it| it.to_string());
            [[title.to_owned()].as_slice(), &counts].concat()
        };
        let mut rows = vec![row(["becomes", "procedures", "variables", "in cells"])];
        for (form, title) in FATES {
            let chosen = dearest.iter().copied().filter(|it| it.map(|it| it.form) == form);
            rows.push(line(title, &chosen.collect::<Vec<_>>()));
        }
        rows.push(line("total", &dearest));
        table::render(&rows, &[Align::Left, Align::Right, Align::Right, Align::Right])
    }

    fn conversions(&self) -> BTreeMap<Span, Vec<&Conversion>> {
        let procedures = self.written.procedures.keys();
        let mut copies: BTreeMap<_, _> = procedures.map(|&span| (span, Vec::new())).collect();
        for conversion in &self.inventory.conversions {
            copies.entry(conversion.span).or_default().push(conversion);
        }
        copies
    }
}

fn fate(form: Option<Form>) -> &'static str {
    FATES.iter().find(|&&(it, _)| it == form).expect("every form is listed").1
}
