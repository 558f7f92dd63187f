//! The templates of `syntax-rules`.
//!
//! Ellipses are numbered by level, the outermost 0. A variable under more ellipses than its
//! pattern had is stepped by the innermost ones, unless it stands beside a deeper variable from the
//! same repetition, as `key` does in `((key value) ...) ...`; then the two keep in step.

use super::pattern::{Match, PatternVariable};
use super::{RuleError, Use, UseError, Vocabulary};
use crate::environment::{Binding, Scope};
use crate::expander::Core;
use crate::source::Span;
use crate::syntax::{Datum, Identifier, Place, Syntax};
use indexmap::IndexSet;
use std::ops::Range;

pub struct Template {
    root: Piece,
    /// The identifiers that each use renames.
    inserted: IndexSet<Identifier>,
    occurrences: Vec<Occurrence>,
}

enum Piece {
    Verbatim(Syntax),
    /// An index in `inserted`.
    Inserted(usize, Span),
    /// An index in `occurrences`.
    Variable(usize),
    List(Vec<Element>, Box<Piece>, Span),
    Vector(Box<Piece>, Span),
    /// Holds the list of the parts of a `%name` form.
    JoinedName(Box<Piece>, Span),
}

enum Element {
    Single(Piece),
    /// `stepped` lists the occurrences that this ellipsis steps through.
    Repeated {
        element: Box<Element>,
        stepped: Vec<usize>,
    },
}

/// One place where a template names a pattern variable.
struct Occurrence {
    variable: usize,
    enclosing_ellipses: usize,
    /// The levels of the ellipses that step it.
    levels: Range<usize>,
}

impl Template {
    pub(super) fn new(
        form: &Syntax,
        variables: &[PatternVariable],
        vocabulary: &Vocabulary,
    ) -> Result<Self, RuleError> {
        let (inserted, occurrences) = (IndexSet::new(), Vec::new());
        let mut compiler =
            Compiler { vocabulary, variables, inserted, occurrences, is_escaped: false };
        let root = compiler.piece(form, 0)?;
        Ok(Self { root, inserted: compiler.inserted, occurrences: compiler.occurrences })
    }

    pub fn instantiate(
        &self,
        matches: &[Match],
        macro_scope: Scope,
        usage: &mut Use,
    ) -> Result<Syntax, UseError> {
        usage.budget.spend(self.inserted.len())?;
        let rename = |identifier| usage.environment.rename(identifier, macro_scope);
        let aliases = self.inserted.iter().map(rename).collect();
        let occurrences = &self.occurrences;
        Builder { occurrences, matches, aliases, positions: Vec::new(), usage }.piece(&self.root)
    }
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary<'a>,
    variables: &'a [PatternVariable],
    inserted: IndexSet<Identifier>,
    occurrences: Vec<Occurrence>,
    /// Inside `(... template)`, where an ellipsis is an ordinary identifier.
    is_escaped: bool,
}

impl Compiler<'_> {
    fn is_ellipsis(&self, form: &Syntax) -> bool {
        !self.is_escaped && self.vocabulary.is_ellipsis(form)
    }

    fn is_joined_name(&self, form: &Syntax) -> bool {
        let Vocabulary { environment, scope, .. } = self.vocabulary;
        environment.resolve_head(form, *scope) == Some(Binding::Core(Core::JoinedName))
    }

    fn piece(&mut self, form: &Syntax, depth: usize) -> Result<Piece, RuleError> {
        match form.datum() {
            Datum::Identifier(identifier) => self.identifier(form, identifier, depth),
            Datum::Pair(pair) if self.is_joined_name(form) => {
                Ok(Piece::JoinedName(Box::new(self.list(&pair.cdr, depth)?), form.span()))
            }
            Datum::Pair(pair) => match pair.cdr.pair() {
                Some((escaped, end)) if self.is_ellipsis(&pair.car) && end.is_null() => {
                    self.is_escaped = true;
                    let piece = self.piece(escaped, depth);
                    self.is_escaped = false;
                    piece
                }
                _ => self.list(form, depth),
            },
            Datum::Vector(elements) => {
                Ok(Piece::Vector(Box::new(self.list(elements, depth)?), form.span()))
            }
            Datum::Null | Datum::Literal(_) | Datum::Cycle(_) => Ok(Piece::Verbatim(form.clone())),
        }
    }

    fn identifier(
        &mut self,
        form: &Syntax,
        identifier: &Identifier,
        depth: usize,
    ) -> Result<Piece, RuleError> {
        if self.is_ellipsis(form) {
            let message = "an ellipsis must follow the template that it repeats";
            return Err(RuleError::new(form, message));
        }
        let Some(variable) = self.variables.iter().position(|it| it.identifier == *identifier)
        else {
            let (index, _) = self.inserted.insert_full(identifier.clone());
            return Ok(Piece::Inserted(index, form.span()));
        };
        let Some(first) = depth.checked_sub(self.variables[variable].repetitions.len()) else {
            let message = format!("`{form}` is followed by fewer ellipses than in the pattern");
            return Err(RuleError::new(form, message));
        };
        let occurrence = Occurrence { variable, enclosing_ellipses: depth, levels: first..depth };
        self.occurrences.push(occurrence);
        Ok(Piece::Variable(self.occurrences.len() - 1))
    }

    fn list(&mut self, form: &Syntax, depth: usize) -> Result<Piece, RuleError> {
        let mut elements = Vec::new();
        let mut forms = form.elements().peekable();
        while let Some(next) = forms.next() {
            let mut ellipses = 0;
            while forms.next_if(|form| self.is_ellipsis(form)).is_some() {
                ellipses += 1;
            }
            elements.push(self.element(next, depth, ellipses)?);
        }
        Ok(Piece::List(elements, Box::new(self.piece(form.end(), depth)?), form.span()))
    }

    fn element(
        &mut self,
        form: &Syntax,
        level: usize,
        ellipses: usize,
    ) -> Result<Element, RuleError> {
        if ellipses == 0 {
            return self.piece(form, level).map(Element::Single);
        }
        let first = self.occurrences.len();
        let element = Box::new(self.element(form, level + 1, ellipses - 1)?);
        let inside = first..self.occurrences.len();
        self.keep_in_step(inside.clone(), level + 1);
        let stepped: Vec<_> =
            inside.filter(|&index| self.occurrences[index].levels.contains(&level)).collect();
        if stepped.is_empty() {
            let message =
                "an ellipsis follows this, but no pattern variable in it repeats so often";
            return Err(RuleError::new(form, message));
        }
        Ok(Element::Repeated { element, stepped })
    }

    /// Aligns the variables directly under one ellipsis with their deeper neighbours.
    fn keep_in_step(&mut self, inside: Range<usize>, depth: usize) {
        let neighbours: Vec<_> =
            inside.filter(|&index| self.occurrences[index].enclosing_ellipses == depth).collect();
        for &index in &neighbours {
            let path = |index: usize| &self.variables[self.occurrences[index].variable].repetitions;
            let own = path(index);
            let related = neighbours.iter().map(|&it| path(it)).filter(|it| it.starts_with(own));
            let first = depth - related.map(Vec::len).fold(own.len(), usize::max);
            self.occurrences[index].levels = first..first + own.len();
        }
    }
}

struct Builder<'a, 'b> {
    occurrences: &'a [Occurrence],
    matches: &'a [Match],
    aliases: Vec<Identifier>,
    /// How far each enclosing ellipsis has come.
    positions: Vec<usize>,
    usage: &'a mut Use<'b>,
}

impl<'a> Builder<'a, '_> {
    fn piece(&mut self, piece: &Piece) -> Result<Syntax, UseError> {
        Ok(match piece {
            Piece::Verbatim(form) => form.clone(),
            Piece::Inserted(index, span) => {
                Syntax::new(Datum::Identifier(self.aliases[*index].clone()), self.place(*span))
            }
            Piece::Variable(occurrence) => match self.current_match(*occurrence) {
                Match::One(form) => form.clone(),
                _ => unreachable!("a variable is under as many ellipses as in its pattern"),
            },
            Piece::Vector(elements, span) => {
                Syntax::new(Datum::Vector(self.piece(elements)?), self.place(*span))
            }
            Piece::JoinedName(parts, span) => {
                let spell = |part: &Syntax| {
                    part.string().map_or_else(|| part.to_string(), |text| text.to_string())
                };
                let parts = self.piece(parts)?;
                let name: String = parts.elements().map(spell).collect();
                let source = parts.elements().filter(|part| part.identifier().is_some()).last();
                let place = source.map_or_else(|| self.place(*span), Syntax::place);
                Syntax::new(Datum::Identifier(Identifier::plain(name)), place)
            }
            Piece::List(elements, end, span) => {
                let (elements, tail) = match self.reusable_tail(elements, end) {
                    Some(tail) => (&elements[..elements.len() - 1], tail),
                    None => (&elements[..], self.piece(end)?),
                };
                let mut forms = Vec::with_capacity(elements.len());
                for element in elements {
                    self.element(element, &mut forms)?;
                }
                Syntax::list(forms, tail, self.place(*span))
            }
        })
    }

    fn element(&mut self, element: &Element, forms: &mut Vec<Syntax>) -> Result<(), UseError> {
        match element {
            Element::Single(piece) => {
                self.usage.budget.spend(1)?;
                forms.push(self.piece(piece)?);
            }
            Element::Repeated { element, stepped } => {
                let count_of = |occurrence| self.current_match(occurrence).repeats().len();
                let count = count_of(stepped[0]);
                if stepped.iter().any(|&occurrence| count_of(occurrence) != count) {
                    return Err(UseError::UnevenRepetition);
                }
                for position in 0..count {
                    self.positions.push(position);
                    self.element(element, forms)?;
                    self.positions.pop();
                }
            }
        }
        Ok(())
    }

    /// The matched list itself, for a template that ends in `variable ...)`.
    fn reusable_tail(&self, elements: &[Element], end: &Piece) -> Option<Syntax> {
        if let Some(Element::Repeated { element, .. }) = elements.last()
            && let Element::Single(Piece::Variable(occurrence)) = **element
            && matches!(end, Piece::Verbatim(end) if end.is_null())
            && let Match::List(list, _) = self.current_match(occurrence)
        {
            return Some(list.clone());
        }
        None
    }

    /// The part of a variable's match that the enclosing ellipses have come to.
    fn current_match(&self, occurrence: usize) -> &'a Match {
        let Occurrence { variable, levels, .. } = &self.occurrences[occurrence];
        let positions = self.positions.iter().take(levels.end).skip(levels.start);
        positions.fold(&self.matches[*variable], |matched, &at| &matched.repeats()[at])
    }

    fn place(&self, span: Span) -> Place {
        Place { span, macro_use: Some(self.usage.origin) }
    }
}
