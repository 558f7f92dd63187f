//! Remarks as JSON. `docs/remarks.schema.json` is the schema.

use crate::messages::json::message_at;
use serde_json::{Value, json};
use vivace_frontend::source::SourceMap;
use vivace_middle::Target;
use vivace_middle::explain::SiteRemark;

const VERSION: u32 = 1;

pub fn render(remarks: &[&SiteRemark], sources: &SourceMap, target: &Target) -> String {
    let remarks: Value = remarks.iter().map(|remark| convert(remark, sources)).collect();
    format!("{:#}\n", json!({ "version": VERSION, "target": target.triple, "remarks": remarks }))
}

fn convert(placed: &SiteRemark, sources: &SourceMap) -> Value {
    let (remark, note) = (&placed.remark, &placed.remark.note);
    let mut object = message_at(Some(placed.span), &note.message, sources);
    object["label"] = json!(remark.label.name());
    object["kind"] = json!(remark.label.kind().name());
    object["outcome"] = json!(remark.outcome.name());
    object["function"] = json!(placed.function);
    object["pass"] = json!(remark.pass);
    object["help"] = json!(note.help);
    object["count"] = json!(placed.count);
    object["unreachable"] = json!(placed.is_hypothetical);
    let causes = note.causes.iter();
    object["causes"] = causes.map(|it| message_at(Some(it.span), &it.message, sources)).collect();
    object
}
