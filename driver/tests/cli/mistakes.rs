//! What a newcomer is told after an everyday mistake, and files as other editors save them.

use crate::project::Project;
use insta::assert_snapshot;

#[test]
fn mistakes_in_a_program() {
    let programs = [
        "#lang racket",
        "(import (rnrs) (scheme) (scheme wirte) (srfi :1) (srfi 19))",
        "(display 1) (import (srfi 1))",
        "(sort (list 2 1) <)",
        "(display (list true “hi” 1, 2)) (add1 3) (newline\u{200b})",
        "(define (area w h) (* w h)) (area 1)",
        "((case-lambda ((a) a) ((a b c . d) a)) 1 2)",
    ];
    let transcript = programs.map(|program| {
        let messages = Project::new(&[("main.scm", program)]).shell("vivace check main.scm").stderr;
        let words = messages.lines().filter(|line| !line.contains(['│', '┌']) && !line.is_empty());
        format!("{program}\n{}\n", words.map(|line| format!("  {line}\n")).collect::<String>())
    });
    assert_snapshot!(transcript.concat());
}

#[test]
fn mistakes_on_the_command_line() {
    let project = Project::new(&[
        ("main.scm", "(define (square x) (* x x))"),
        ("tools.sld", "(define-library (tools))"),
    ]);
    let commands = [
        ("vivace main.scm", 2),
        ("vivace build main", 1),
        ("vivace build -O0 main.scm && vivace run main", 1),
        ("vivace build -O0 tools.sld", 0),
        ("vivace explain Bgen1", 1),
        ("vivace explain main.scm --function sqare", 1),
    ];
    let transcript = commands
        .map(|(command, status)| format!("$ {command}\n{}", project.messages(command, status)));
    assert_snapshot!(transcript.concat());
}

#[test]
fn every_command_treats_a_file_alike_however_it_was_saved() {
    let plain =
        "(define (head x)\n\t(car x)) ; é\n(write (head (cons \"a\nb\" (read))))\n(head (read))\n";
    let commands = "vivace check main.scm; vivace explain --kinds all main.scm
        vivace print main.scm; vivace build main.scm --emit mir -o /dev/null --report all-types
        echo 1 2 | vivace run -O0 main.scm; echo 1 2 | vivace profile -O0 main.scm --top 0";
    let results = |text: &str| {
        let finished = Project::new(&[("main.scm", text)]).shell(commands);
        (finished.stdout, finished.stderr)
    };
    let expected = results(plain);
    assert!(expected.1.contains("main.scm:2:2: error: car"), "{}", expected.1);
    let from_windows = format!("\u{feff}{}", plain.trim_end().replace('\n', "\r\n"));
    assert_eq!(results(&from_windows), expected);
    assert_eq!(results(&plain.replace('\n', "\r")), expected);
}
