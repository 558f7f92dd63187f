//! Splits text into tokens, dropping white space, comments and directives.

use super::number::{self, NumberError};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::syntax::Literal;
use num_bigint::BigUint;
use std::rc::Rc;
use unicase::UniCase;

const CHARACTER_NAMES: &[(&str, char)] = &[
    ("alarm", '\x07'),
    ("backspace", '\x08'),
    ("delete", '\x7f'),
    ("escape", '\x1b'),
    ("linefeed", '\n'),
    ("newline", '\n'),
    ("nul", '\0'),
    ("null", '\0'),
    ("page", '\x0c'),
    ("return", '\r'),
    ("space", ' '),
    ("tab", '\t'),
];

pub enum TokenKind {
    /// Holds the character that will close the list.
    Open(char),
    OpenVector,
    OpenBytevector,
    Close(char),
    Dot,
    /// Holds the symbol that the prefix stands for.
    Abbreviation(&'static str),
    DatumComment,
    Label(BigUint),
    LabelReference(BigUint),
    Identifier(Rc<str>),
    Literal(Literal),
    End,
}

pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// In bytes, counted from 0.
    pub column: usize,
    /// The column of the first token on the same line.
    pub indentation: usize,
}

pub struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    offset: usize,
    line_start: usize,
    indentation: Option<usize>,
    folds_case: bool,
    /// The faults that reading could go on from.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: FileId, text: &'a str, folds_case: bool) -> Self {
        let errors = Vec::new();
        Self { file, text, offset: 0, line_start: 0, indentation: None, folds_case, errors }
    }

    pub fn token(&mut self) -> Result<Token, Diagnostic> {
        self.skip_atmosphere()?;
        let start = self.offset;
        let column = start - self.line_start;
        let indentation = *self.indentation.get_or_insert(column);
        let kind = self.token_kind(start)?;
        Ok(Token { kind, span: self.span_from(start), column, indentation })
    }

    fn token_kind(&mut self, start: usize) -> Result<TokenKind, Diagnostic> {
        let Some(first) = self.advance() else { return Ok(TokenKind::End) };
        Ok(match first {
            '(' => TokenKind::Open(')'),
            '[' => TokenKind::Open(']'),
            ')' | ']' => TokenKind::Close(first),
            '\'' => TokenKind::Abbreviation("quote"),
            '`' => TokenKind::Abbreviation("quasiquote"),
            ',' if self.eat("@") => TokenKind::Abbreviation("unquote-splicing"),
            ',' => TokenKind::Abbreviation("unquote"),
            '"' => TokenKind::Literal(Literal::String(self.quoted(start, '"', "string")?)),
            '|' => TokenKind::Identifier(self.quoted(start, '|', "identifier")?),
            '#' if self.eat("(") => TokenKind::OpenVector,
            '#' if self.eat("u8(") || self.eat("U8(") => TokenKind::OpenBytevector,
            '#' if self.eat(";") => TokenKind::DatumComment,
            '#' if self.eat("\\") => self.character(start),
            '#' => self.label().unwrap_or_else(|| self.word(start)),
            _ => self.word(start),
        })
    }

    fn skip_atmosphere(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.take_while(|next| is_blank(next) && next != '\n');
            let start = self.offset;
            if self.eat("\n") {
                (self.line_start, self.indentation) = (self.offset, None);
            } else if self.eat(";") || self.eat("#!/") || self.eat("#! ") {
                self.take_while(|next| next != '\n');
            } else if self.eat("#|") {
                self.skip_block_comment(self.span_from(start))?;
            } else if self.eat("#!") {
                self.obey_directive(start);
            } else {
                return Ok(());
            }
        }
    }

    fn obey_directive(&mut self, start: usize) {
        let name = self.take_while(|next| !is_delimiter(next));
        match name.to_ascii_lowercase().as_str() {
            "fold-case" => self.folds_case = true,
            "no-fold-case" => self.folds_case = false,
            "r7rs" => {}
            _ => _ = self.unknown_syntax(start),
        }
    }

    fn skip_block_comment(&mut self, opening: Span) -> Result<(), Diagnostic> {
        let mut depth = 1;
        while depth > 0 {
            if self.eat("|#") {
                depth -= 1;
            } else if self.eat("#|") {
                depth += 1;
            } else if self.advance().is_none() {
                return Err(Diagnostic::error(opening, "this comment has no closing `|#`"));
            }
        }
        Ok(())
    }

    /// A number, a boolean, an identifier or a dot.
    fn word(&mut self, start: usize) -> TokenKind {
        self.take_while(|next| !is_delimiter(next));
        let word = &self.text[start..self.offset];
        match number::parse(word) {
            Ok(number) => TokenKind::Literal(Literal::Number(Box::new(number))),
            Err(NumberError::Invalid(reason)) => {
                self.invalid(start, format!("`{word}` is not a number: {reason}"))
            }
            Err(NumberError::NotANumber) if word == "." => TokenKind::Dot,
            Err(NumberError::NotANumber) if word.starts_with('#') => {
                match word.to_ascii_lowercase().as_str() {
                    "#t" | "#true" => TokenKind::Literal(Literal::Boolean(true)),
                    "#f" | "#false" => TokenKind::Literal(Literal::Boolean(false)),
                    _ => self.unknown_syntax(start),
                }
            }
            Err(NumberError::NotANumber) => match word.chars().find(|next| next.is_control()) {
                Some(control) => {
                    let code = u32::from(control);
                    self.invalid(start, format!("unexpected control character U+{code:04X}"))
                }
                None => TokenKind::Identifier(self.folded(word)),
            },
        }
    }

    fn label(&mut self) -> Option<TokenKind> {
        let number = self.take_while(|next| next.is_ascii_digit()).parse().ok()?;
        if self.eat("=") {
            return Some(TokenKind::Label(number));
        }
        self.eat("#").then_some(TokenKind::LabelReference(number))
    }

    fn character(&mut self, start: usize) -> TokenKind {
        let name_start = self.offset;
        let Some(first) = self.advance() else {
            return self.invalid(start, "a character must follow `#\\`".into());
        };
        if is_delimiter(first) || self.take_while(|next| !is_delimiter(next)).is_empty() {
            return TokenKind::Literal(Literal::Char(first));
        }
        let name = &self.text[name_start..self.offset];
        let named = CHARACTER_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let coded = || scalar_value(name.strip_prefix(['x', 'X'])?);
        match named.map(|&(_, character)| character).or_else(coded) {
            Some(character) => TokenKind::Literal(Literal::Char(character)),
            None => self.invalid(start, format!("`#\\{name}` is not a character")),
        }
    }

    /// The rest of a string, or of an identifier between bars.
    fn quoted(&mut self, start: usize, quote: char, noun: &str) -> Result<Rc<str>, Diagnostic> {
        let opening = self.span_from(start);
        let mut contents = String::new();
        loop {
            match self.advance() {
                Some('\\') => contents.extend(self.escape()),
                Some(next) if next == quote => return Ok(contents.into()),
                Some(next) => contents.push(next),
                None => {
                    let message = format!("this {noun} has no closing `{quote}`");
                    return Err(Diagnostic::error(opening, message));
                }
            }
        }
    }

    /// What follows a backslash. A line continuation stands for no character.
    fn escape(&mut self) -> Option<char> {
        let start = self.offset - 1;
        let is_intraline = |next| next == ' ' || next == '\t';
        let blanks = self.take_while(is_intraline);
        if self.eat("\n") {
            self.take_while(is_intraline);
            return None;
        }
        let escaped = match blanks.chars().next().or_else(|| self.advance())? {
            'a' => Some('\x07'),
            'b' => Some('\x08'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            same @ ('"' | '\\' | '|') => Some(same),
            'x' | 'X' => {
                let digits = self.take_while(|next| next.is_ascii_hexdigit());
                scalar_value(digits).filter(|_| self.eat(";"))
            }
            _ => None,
        };
        if escaped.is_none() {
            let message = format!("`{}` is not a valid escape", &self.text[start..self.offset]);
            let help = r#"the escapes are \a \b \n \r \t \" \\ \| and \xHEX;"#;
            self.errors.push(Diagnostic::error(self.span_from(start), message).with_help(help));
        }
        escaped
    }

    fn folded(&self, word: &str) -> Rc<str> {
        if self.folds_case { UniCase::new(word).to_folded_case().into() } else { word.into() }
    }

    fn unknown_syntax(&mut self, start: usize) -> TokenKind {
        let word = &self.text[start..self.offset];
        let advice = match word {
            "#lang" | "#!r6rs" => ": Vivace compiles R7RS, which needs no such line",
            "#!optional" | "#!default" => ": use `case-lambda` for optional arguments",
            "#" => ": a comment starts with `;`",
            _ => "",
        };
        self.invalid(start, format!("`{word}` is not valid syntax{advice}"))
    }

    /// Reports a bad token, and gives one to go on with.
    fn invalid(&mut self, start: usize, message: String) -> TokenKind {
        self.errors.push(Diagnostic::error(self.span_from(start), message));
        TokenKind::Literal(Literal::Boolean(false))
    }

    fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.offset as u32 }
    }

    fn advance(&mut self) -> Option<char> {
        let next = self.text[self.offset..].chars().next()?;
        self.offset += next.len_utf8();
        Some(next)
    }

    fn eat(&mut self, expected: &str) -> bool {
        let is_next = self.text[self.offset..].starts_with(expected);
        if is_next {
            self.offset += expected.len();
        }
        is_next
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let length = rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }
}

/// Files that were joined have byte-order marks in the middle.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

fn is_delimiter(character: char) -> bool {
    is_blank(character) || matches!(character, '(' | ')' | '[' | ']' | '"' | ';' | '|')
}

fn scalar_value(hex_digits: &str) -> Option<char> {
    let code = u32::from_str_radix(hex_digits, 16).ok()?;
    char::from_u32(code).filter(|_| !hex_digits.starts_with('+'))
}
