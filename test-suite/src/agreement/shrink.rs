//! Makes a failing program smaller, one edit at a time, keeping each edit after which it still fails.
//!
//! Edits know nothing of scope or syntax. One that breaks the program is refused by the expander,
//! which costs little.

use super::tree::Tree;

pub fn run(forms: Vec<Tree>, attempts: usize, fails: impl Fn(&str) -> bool) -> String {
    let mut shrinker = Shrinker { forms, attempts, fails };
    loop {
        let before = text(&shrinker.forms);
        shrinker.drop_forms();
        shrinker.simplify_elements(&[]);
        if text(&shrinker.forms) == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    forms: Vec<Tree>,
    attempts: usize,
    fails: F,
}

impl<F: Fn(&str) -> bool> Shrinker<F> {
    /// Drops ever shorter runs of top-level forms. Later ones go first, as they use earlier ones.
    fn drop_forms(&mut self) {
        let mut length = self.forms.len();
        while length > 1 {
            length = length.div_ceil(2);
            for start in (0..self.forms.len()).step_by(length).rev() {
                self.attempt(&[], |forms| _ = forms.drain(start..forms.len().min(start + length)));
            }
        }
    }

    /// Simplifies each element of the list at `path`, and then what is left inside it.
    fn simplify_elements(&mut self, path: &[usize]) {
        for index in (0..list_at(&mut self.forms, path).len()).rev() {
            if self.simplify(path, index) {
                self.simplify_elements(&[path, &[index]].concat());
            }
        }
    }

    /// Returns whether a list is left in that place.
    fn simplify(&mut self, path: &[usize], index: usize) -> bool {
        loop {
            let tree = list_at(&mut self.forms, path)[index].clone();
            if matches!(tree, Tree::Atom(_)) || self.attempt(path, |list| _ = list.remove(index)) {
                return false;
            }
            let operands = tree.elements().iter().skip(1).rev().cloned();
            let mut replacements = [Tree::Atom("1".into())].into_iter().chain(operands);
            if !replacements.any(|new| self.attempt(path, |list| list[index] = new)) {
                return true;
            }
        }
    }

    fn attempt(&mut self, path: &[usize], edit: impl FnOnce(&mut Vec<Tree>)) -> bool {
        if self.attempts == 0 {
            return false;
        }
        self.attempts -= 1;
        let mut edited = self.forms.clone();
        edit(list_at(&mut edited, path));
        let is_kept = (self.fails)(&text(&edited));
        if is_kept {
            self.forms = edited;
        }
        is_kept
    }
}

fn list_at<'a>(forms: &'a mut Vec<Tree>, path: &[usize]) -> &'a mut Vec<Tree> {
    path.iter().fold(forms, |list, &index| match &mut list[index] {
        Tree::List(_, elements) => elements,
        Tree::Atom(_) => unreachable!("a path leads through lists"),
    })
}

fn text(forms: &[Tree]) -> String {
    forms.iter().map(|form| format!("{form}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tree::parse;

    #[test]
    fn only_what_matters_is_left() {
        let forms =
            parse("(define a '(1 \"( x\")) (f (if (g 2) (bad (h #\\x) y) 3)) (f 4)").unwrap();
        let fails = |text: &str| text.contains("(bad") && text.contains("y)");
        assert_eq!(super::run(forms, 1000, fails), "(bad y)\n");
    }
}
