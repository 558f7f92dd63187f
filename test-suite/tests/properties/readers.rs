//! The compiler's reader and `read` accept the same texts, and make the same data of them.

use crate::{Property, pick};
use fastrand::Rng;
use std::fmt::Write;
use std::io;
use std::path::Path;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::{FileSystem, check_syntax};

const CASES: usize = 10_000;

const WORDS: &str = r#"a B λ Σς ß İ ı ſ ﬁ ... + - . .. -> +a -.a @ 1+ a#b a'b a,b +i -I +inf.0 -nan.0 +inf.0i
    #t #F #true #False #tru #! #u8 #0# #1# #00# #0123456789012345678901# ||"#;
const PREFIXES: &str = "' ` , ,@ #0= #1= #123456789012345678901=";
const CHARACTERS: &str = r"a A x X λ ( ) ; | # \ ' x41 X3bb x0 x+41 xd800 x110000 x0000000041 ab alarm
    backspace delete escape linefeed newline nul null page return space tab Space TAB ſpace";
const STRING_PARTS: &str =
    r#"a B λ ( ; | " # \a \b \t \n \r \" \\ \| \x41; \X3BB; \x; \x41 \xd800; \q"#;
const CONTINUATIONS: [&str; 7] = ["\n", "\r", "\r\n", "\\\n", "\\ \t\r\n \t", "\\\r\n\n", "\\ "];
const ATMOSPHERE: &str =
    "#|a|# #|#|a|#|# #||# #| |# #;a #;#;a #;(a) #;#0=(a) #!fold-case #!no-fold-case
    #!FOLD-CASE #!r7rs";
const BLANKS: [&str; 12] = [
    "", "\t", "\n", "\r", "\r\n", "\x0b", "\x0c", "\u{85}", "\u{a0}", "\u{2028}", ";a\n", "#!/a\r",
];
const NOISE: &str = "()[]#;|\"'`,@.\\+-/=0189aeinxE \n\0\x7f\u{9f}λ\u{feff}";

pub fn generate(random: &mut Rng) -> Property {
    let (mut literals, mut stdin) = (String::new(), String::new());
    for _ in 0..CASES {
        let text = Text(mistyped(datum(random, 3), random));
        let bytes: Vec<_> = text.0.bytes().map(|byte| byte.to_string()).collect();
        writeln!(stdin, "#u8({})", bytes.join(" ")).unwrap();
        match check_syntax(Path::new("text"), &text, &mut Default::default()) {
            Ok(()) => writeln!(literals, "({}\n#!no-fold-case )", text.0).unwrap(),
            Err(errors) if errors.iter().all(is_caution) => literals.push_str("suspect\n"),
            Err(_) => literals.push_str("refused\n"),
        }
    }
    let source = format!("{}(check-all '(\n{literals}))\n", include_str!("readers.scm"));
    Property { source, stdin, case_count: CASES }
}

/// What `read` takes for a symbol, but in a program is more likely a mistake, or a very large number.
fn is_caution(error: &Diagnostic) -> bool {
    ["control character", "is not a number"].iter().any(|cause| error.message.contains(cause))
}

struct Text(String);

impl FileSystem for Text {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.clone().into())
    }
}

fn mistyped(text: String, random: &mut Rng) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    while random.u8(..4) == 0 {
        let start = random.usize(..=characters.len());
        let end = characters.len().min(start + random.usize(..2));
        let noise: Vec<_> = NOISE.chars().collect();
        characters.splice(start..end, random.choice(noise).filter(|_| random.bool()));
    }
    characters.into_iter().collect()
}

fn datum(random: &mut Rng, depth: u32) -> String {
    let before = match random.u8(..8) {
        0 => format!("{} ", pick(random, ATMOSPHERE)),
        1 => BLANKS[random.usize(..BLANKS.len())].into(),
        _ => String::new(),
    };
    let datum = match random.u8(..if depth == 0 { 8 } else { 12 }) {
        0 | 1 => pick(random, WORDS).into(),
        2 => format!("#\\{}", pick(random, CHARACTERS)),
        3 => {
            let quote = pick(random, "\" |");
            format!("{quote}{}{quote}", repeated(random, "", string_part))
        }
        4 => format!(
            "#u8({})",
            repeated(random, " ", |it| pick(it, "0 255 256 #xf #0=1 #0#").into())
        ),
        5..8 => number(random),
        8 | 9 => pick(random, PREFIXES).to_owned() + &datum(random, depth - 1),
        _ => {
            let shape = pick(random, "(…) (…) […] #(…) #0=(…) (…·#0#) (…·(a)) #(…·())");
            let elements = repeated(random, " ", |random| datum(random, depth - 1));
            shape.replace('·', " . ").replace('…', &elements)
        }
    };
    before + &datum
}

fn string_part(random: &mut Rng) -> String {
    match random.u8(..4) {
        0 => CONTINUATIONS[random.usize(..CONTINUATIONS.len())].into(),
        _ => pick(random, STRING_PARTS).into(),
    }
}

fn number(random: &mut Rng) -> String {
    let prefix = pick(random, "_ _ _ _ _ _ #e #i #x #b #o #D #e#x #X#I #i#b #e#e");
    let shape = pick(random, "R R R R R -R -R +R R+Ri -R-RI +Ri R+i R@R -R@-R R+inf.0i -nan.0@R");
    let parts = shape.chars().map(|part| if part == 'R' { real(random) } else { part.into() });
    prefix.replace('_', "") + &parts.collect::<String>()
}

fn real(random: &mut Rng) -> String {
    let shape = pick(random, "N N N N/N N/N N. .N N.N N.N NX N.NX .NX");
    let part = |part| match part {
        'N' => digits(random),
        'X' => pick(random, "e0 e1 E+22 e23 e-7 e308 e-308 e-324 e400 e-400 d2 s2 f2 L2 e").into(),
        _ => part.to_string(),
    };
    shape.chars().map(part).collect()
}

fn digits(random: &mut Rng) -> String {
    match random.u8(..4) {
        0 => pick(random, "0 0 00 1 10 536870912 9007199254740993 1152921504606846976 f A").into(),
        1 => (0..random.usize(1..40)).map(|_| random.digit(10)).collect(),
        2 => (0..random.usize(1..70)).map(|_| random.digit(2)).collect(),
        _ => random.u8(..).to_string(),
    }
}

fn repeated(random: &mut Rng, separator: &str, part: impl Fn(&mut Rng) -> String) -> String {
    (0..random.u8(..4)).map(|_| part(random)).collect::<Vec<_>>().join(separator)
}
