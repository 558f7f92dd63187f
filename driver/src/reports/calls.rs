//! Which of the user's procedures can call which, as flow analysis finds it.

use super::Reports;
use indexmap::IndexSet;
use vivace_frontend::source::Span;
use vivace_middle::inventory::{Call, Target};

const TOP_LEVEL: &str = "top level";

impl Reports<'_> {
    pub(super) fn call_graph(&self) -> String {
        let mut calls = self.written.calls.iter().peekable();
        let mut text = String::new();
        for caller in self.callers() {
            text += &format!("{}\n", caller.map_or(TOP_LEVEL.into(), |it| self.title(it, " at ")));
            while let Some(call) = calls.next_if(|call| call.caller == caller) {
                let target = self.target_title(&call.target, " at ");
                text += &match &call.through {
                    Some(library) => format!("  passes {target} to {library}\n"),
                    None => format!("  calls {target}\n"),
                };
            }
        }
        text
    }

    pub(super) fn call_graph_for_graphviz(&self) -> String {
        let mut nodes: IndexSet<_> = self.callers().map(|it| it.map(Target::Procedure)).collect();
        let mut edges = String::new();
        for Call { caller, target, through } in &self.written.calls {
            let [from, to] = [caller.map(Target::Procedure), Some(target.clone())]
                .map(|node| nodes.insert_full(node).0);
            let style = through.as_ref().map(|it| format!(" [style=dashed, label={}]", quoted(it)));
            edges += &format!("  n{from} -> n{to}{};\n", style.unwrap_or_default());
        }
        let node = |(number, target): (usize, &Option<Target>)| {
            let label = target.as_ref().map_or(TOP_LEVEL.into(), |it| self.target_title(it, "\n"));
            format!("  n{number} [label={}];\n", quoted(&label))
        };
        let nodes: String = nodes.iter().enumerate().map(node).collect();
        format!("digraph calls {{\n  node [shape=box];\n{nodes}{edges}}}\n")
    }

    fn callers(&self) -> impl Iterator<Item = Option<Span>> {
        std::iter::once(None).chain(self.written.procedures.keys().copied().map(Some))
    }

    fn title(&self, procedure: Span, separator: &str) -> String {
        format!("{}{separator}{}", self.procedure_name(procedure), self.sources.place(procedure))
    }

    fn target_title(&self, target: &Target, separator: &str) -> String {
        match target {
            Target::Procedure(span) => self.title(*span, separator),
            Target::Many => "too many procedures to list".into(),
            Target::C(name) => format!("{name} in C"),
        }
    }
}

/// Graphviz reads both backslashes and HTML's entities in a label.
fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace('\n', "\\n"))
}
