//! Cases that are written as a small grammar.
//!
//! In a template, `@` stands for the case's prefix, and `$name` for a choice from that list.

use super::Generator;

pub type Choices = &'static [(&'static str, &'static [&'static str])];

impl Generator {
    pub(super) fn case_from(&mut self, template: &str, choices: Choices) -> String {
        let prefix = format!("{}-", self.fresh_name());
        self.choose_all(template, choices).replace('@', &prefix)
    }

    fn choose_all(&mut self, template: &str, choices: Choices) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_at(piece.find([' ', ')', '\n']).unwrap_or(piece.len()));
            let (_, list) = choices.iter().find(|list| list.0 == name).expect("the list exists");
            let choice = self.pick(list);
            text += &self.choose_all(choice, choices);
            text += rest;
        }
        text
    }
}
