//! The parentheses of a generated program, which is all that the shrinker needs to know of it.

use regex_lite::Regex;
use std::fmt;

#[derive(Clone)]
pub enum Tree {
    Atom(String),
    /// What opens it, such as `(` or `'#(`, and its elements.
    List(String, Vec<Tree>),
}

pub fn parse(text: &str) -> Option<Vec<Tree>> {
    let token = Regex::new(r#"['#]*\(|\)|'?"[^"]*"|[^\s()]+"#).expect("the pattern is valid");
    let mut elements = Vec::new();
    let mut enclosing = Vec::new();
    for token in token.find_iter(text).map(|found| found.as_str()) {
        if token.ends_with('(') {
            enclosing.push((token, std::mem::take(&mut elements)));
        } else if token == ")" {
            let (opening, outer) = enclosing.pop()?;
            let list = Tree::List(opening.into(), std::mem::replace(&mut elements, outer));
            elements.push(list);
        } else {
            elements.push(Tree::Atom(token.into()));
        }
    }
    enclosing.is_empty().then_some(elements)
}

impl Tree {
    pub fn elements(&self) -> &[Tree] {
        match self {
            Self::Atom(_) => &[],
            Self::List(_, elements) => elements,
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Atom(text) => write!(f, "{text}"),
            Self::List(opening, elements) => {
                let texts: Vec<_> = elements.iter().map(Tree::to_string).collect();
                write!(f, "{opening}{})", texts.join(" "))
            }
        }
    }
}
