//! The reader: from the text of a file to its forms.
//!
//! A bad token is reported and reading goes on. A fault in the nesting ends it.

mod lexer;
mod number;

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::syntax::{Datum, Identifier, Literal, Number, Real, Syntax};
use lexer::{Lexer, Token, TokenKind};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

const MAX_NESTING: usize = 20_000;

pub fn read(file: FileId, text: &str, folds_case: bool) -> Result<Vec<Syntax>, Vec<Diagnostic>> {
    let lexer = Lexer::new(file, text, folds_case);
    let mut reader = Reader { lexer, labels: FxHashMap::default(), depth: 0, outdented: None };
    let forms = reader.forms();
    let mut errors = reader.lexer.errors;
    match forms {
        Ok(forms) if errors.is_empty() => return Ok(forms),
        Ok(_) => {}
        Err(error) => errors.push(error),
    }
    Err(errors)
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    labels: FxHashMap<BigUint, Rc<OnceCell<Syntax>>>,
    depth: usize,
    /// The first list in this top-level form that goes on where indentation says it has ended.
    outdented: Option<Outdented>,
}

struct Outdented {
    opening: Span,
    closer: char,
    element: Span,
}

impl Reader<'_> {
    fn forms(&mut self) -> Result<Vec<Syntax>, Diagnostic> {
        let mut forms = Vec::new();
        loop {
            let token = self.token()?;
            match token.kind {
                TokenKind::End => return Ok(forms),
                TokenKind::Close(closer) => {
                    let message = format!("unexpected `{closer}`: there is no list to close");
                    return Err(Diagnostic::error(token.span, message));
                }
                _ => forms.push(self.datum(token)?),
            }
            self.labels.clear();
            self.outdented = None;
        }
    }

    /// The next token that is not commented out.
    fn token(&mut self) -> Result<Token, Diagnostic> {
        loop {
            let token = self.lexer.token()?;
            match token.kind {
                TokenKind::DatumComment => self.datum_after(token.span)?,
                _ => return Ok(token),
            };
        }
    }

    fn datum_after(&mut self, prefix: Span) -> Result<Syntax, Diagnostic> {
        self.nested(prefix, |reader| {
            let token = reader.token()?;
            match token.kind {
                TokenKind::End | TokenKind::Close(_) => {
                    Err(Diagnostic::error(prefix, "a datum must follow this"))
                }
                _ => reader.datum(token),
            }
        })
    }

    fn datum(&mut self, token: Token) -> Result<Syntax, Diagnostic> {
        let span = token.span;
        match token.kind {
            TokenKind::Identifier(name) => Ok(identifier(name, span)),
            TokenKind::Literal(literal) => Ok(Syntax::new(Datum::Literal(literal), span)),
            TokenKind::Open(closer) => self.nested(span, |reader| reader.list(&token, closer)),
            TokenKind::OpenVector => {
                let elements = self.vector_elements(&token)?;
                Ok(Syntax::new(Datum::Vector(elements.clone()), elements.span()))
            }
            TokenKind::OpenBytevector => {
                let elements = self.vector_elements(&token)?;
                let bytes = elements.elements().map(byte).collect::<Result<_, _>>()?;
                Ok(Syntax::new(Datum::Literal(Literal::Bytevector(bytes)), elements.span()))
            }
            TokenKind::Abbreviation(name) => {
                let operand = self.datum_after(span)?;
                let whole = Span { end: operand.span().end.max(span.end), ..span };
                let elements = vec![identifier(name.into(), span), operand];
                Ok(Syntax::list(elements, Syntax::new(Datum::Null, whole), whole))
            }
            TokenKind::Label(number) => self.labelled(number, span),
            TokenKind::LabelReference(number) => match self.labels.get(&number) {
                Some(label) => Ok(match label.get() {
                    Some(datum) => datum.clone(),
                    None => Syntax::new(Datum::Cycle(label.clone()), span),
                }),
                None => Err(Diagnostic::error(span, format!("no `#{number}=` comes before this"))),
            },
            _ => Err(Diagnostic::error(span, "a dot belongs only before the last datum of a list")),
        }
    }

    fn labelled(&mut self, number: BigUint, span: Span) -> Result<Syntax, Diagnostic> {
        let label = Rc::new(OnceCell::new());
        self.labels.insert(number, label.clone());
        let datum = self.datum_after(span)?;
        match datum.datum() {
            Datum::Cycle(target) if Rc::ptr_eq(target, &label) => {
                Err(Diagnostic::error(span, "this label names nothing but itself"))
            }
            _ => Ok(label.get_or_init(|| datum).clone()),
        }
    }

    fn vector_elements(&mut self, opening: &Token) -> Result<Syntax, Diagnostic> {
        self.nested(opening.span, |reader| reader.list(opening, ')'))
    }

    fn list(&mut self, opening: &Token, closer: char) -> Result<Syntax, Diagnostic> {
        let (mut elements, mut tail) = (Vec::new(), None);
        loop {
            let token = self.token()?;
            match token.kind {
                TokenKind::Close(found) if found == closer => {
                    let span = Span { end: token.span.end, ..opening.span };
                    let tail = tail.unwrap_or_else(|| Syntax::new(Datum::Null, span));
                    return Ok(Syntax::list(elements, tail, span));
                }
                TokenKind::Close(found) => {
                    let message = format!("expected `{closer}`, but found `{found}`");
                    let error = Diagnostic::error(token.span, message);
                    return Err(error.with_related(opening.span, "the list opens here"));
                }
                TokenKind::End => return Err(self.unclosed(opening.span, closer)),
                _ if tail.is_some() => {
                    return Err(Diagnostic::error(token.span, "only one datum may follow a dot"));
                }
                TokenKind::Dot if !matches!(opening.kind, TokenKind::Open(_)) => {
                    return Err(Diagnostic::error(token.span, "a vector cannot hold a dot"));
                }
                TokenKind::Dot if !elements.is_empty() => {
                    tail = Some(self.datum_after(token.span)?);
                }
                _ => {
                    if self.outdented.is_none() && is_outdented(&token, opening, &elements) {
                        let (opening, element) = (opening.span, token.span);
                        self.outdented = Some(Outdented { opening, closer, element });
                    }
                    elements.push(self.datum(token)?);
                }
            }
        }
    }

    fn unclosed(&self, opening: Span, closer: char) -> Diagnostic {
        let error = |opening, closer| {
            Diagnostic::error(
                opening,
                format!("unclosed parenthesis: this form lacks a `{closer}`"),
            )
        };
        match &self.outdented {
            Some(list) => error(list.opening, list.closer)
                .with_related(list.element, "by its indentation, the form ends before this"),
            None => error(opening, closer),
        }
    }

    fn nested(
        &mut self,
        span: Span,
        read: impl FnOnce(&mut Self) -> Result<Syntax, Diagnostic>,
    ) -> Result<Syntax, Diagnostic> {
        if self.depth == MAX_NESTING {
            let message = format!("forms are nested too deeply: the limit is {MAX_NESTING} levels");
            return Err(Diagnostic::error(span, message));
        }
        self.depth += 1;
        let datum = read(self);
        self.depth -= 1;
        datum
    }
}

/// Whether `token` starts a line too far left to be in the list that starts at `opening`. A body
/// may hang left of its keyword, but the elements of a list of lists line up.
fn is_outdented(token: &Token, opening: &Token, earlier: &[Syntax]) -> bool {
    let is_list_of_lists = earlier.first().is_some_and(|first| first.pair().is_some());
    let margin = if is_list_of_lists { opening.column } else { opening.indentation };
    token.column == token.indentation && token.column <= margin
}

fn identifier(name: Rc<str>, span: Span) -> Syntax {
    Syntax::new(Datum::Identifier(Identifier::plain(name)), span)
}

fn byte(element: &Syntax) -> Result<u8, Diagnostic> {
    if let Datum::Literal(Literal::Number(number)) = element.datum()
        && let Number::Real(Real::Exact(value)) = &**number
        && value.is_integer()
        && let Some(byte) = value.to_u8()
    {
        return Ok(byte);
    }
    Err(Diagnostic::error(element.span(), "a bytevector holds only exact integers from 0 to 255"))
}
