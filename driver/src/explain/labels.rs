//! The table of what each label means. It is `docs/labels.md`, so that the reference, `--label` and
//! the tests of the examples all read the same text.

use vivace_middle::remark::Label;

const REFERENCE: &str = include_str!("../../../docs/labels.md");

pub struct Entry {
    /// The section under the label's heading, in Markdown.
    pub text: &'static str,
}

impl Entry {
    pub fn of(label: Label) -> Self {
        let heading = format!("\n### {}\n", label.name());
        let (_, rest) = REFERENCE.split_once(&heading).expect("every label has a section");
        Self { text: rest.split("\n##").next().unwrap_or(rest).trim() }
    }

    /// The first sentence.
    pub fn summary(&self) -> String {
        let paragraph = self.text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
    }
}

pub fn list() -> String {
    let line = |&label: &Label| format!("{}  {}\n", label.name(), Entry::of(label).summary());
    Label::ALL.iter().map(line).collect()
}

/// The label's section, with its code indented instead of fenced.
pub fn describe(label: Label) -> String {
    let mut text = format!("{} (:{})\n\n", label.name(), label.kind().name());
    let mut is_code = false;
    for line in Entry::of(label).text.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else {
            text += &format!("{}{line}\n", if is_code { "    " } else { "" });
        }
    }
    text
}
