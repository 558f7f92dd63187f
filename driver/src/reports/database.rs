//! The type of every expression, as JSON for editors.

use super::Reports;
use crate::messages::json::place_of;
use serde_json::{Value, json};

impl Reports<'_> {
    pub(super) fn database(&self) -> String {
        let mut entries = Vec::new();
        for (span, typing) in &self.inventory.types {
            let mut entry = place_of(Some(*span), self.sources);
            entry["variable"] = json!(self.written.bindings.get(span));
            entry["type"] = json!(typing.brief);
            entry["exact_type"] = json!(typing.exact);
            entries.push(entry.to_string());
        }
        let legend: Value = self.inventory.legend.iter().map(|(name, it)| (name, &**it)).collect();
        // One entry a line, for the sake of `grep` and `diff`.
        format!(
            "{{\"version\":1,\"target\":{},\n\"expressions\":[\n{}\n],\n\"legend\":{legend}}}\n",
            json!(self.program.target.triple),
            entries.join(",\n")
        )
    }
}
