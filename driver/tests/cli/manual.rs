//! The README and the manual are true of the compiler. The language of a block says how it is tested:
//!
//! - `scheme`: a whole program, in which a line may end in `; => VALUE`. One that starts with
//!   `;; NAME.scm` is instead a file for the commands after it.
//! - `sh`: each line that starts with `vivace` succeeds.
//! - `console`: after `$ COMMAND`, each line is part of its output, apart from counts and spacing.
//!
//! `remarks.rs` tests the examples of `labels.md`.

use crate::project::{HELLO, Project};
use std::fs;
use std::path::{Path, PathBuf};
use vivace_test_suite::repository;

/// The programs that pages link to, and name in their commands.
const SAMPLES: [&str; 4] = [
    "driver/tests/cli/data/ledger.scm",
    "driver/tests/cli/data/queens.scm",
    "examples/prices.scm",
    "test-suite/remarks/tuning/clusters.scm",
];

/// For the names that stand for any file of the reader's.
const STAND_INS: [(&str, &str); 5] = [
    ("program.scm", HELLO),
    ("prog.scm", HELLO),
    ("prog.sc", "(display 1)"),
    ("glue.c", "int glue;"),
    ("typical-input", ""),
];

#[test]
fn the_examples_work() {
    for page in pages().into_iter().filter(|page| !page.ends_with("labels.md")) {
        let project = Project::new(&STAND_INS);
        for sample in SAMPLES {
            project.write(sample.rsplit('/').next().unwrap(), &read(&repository().join(sample)));
        }
        println!("{}", page.display());
        for block in read(&page).split("\n```").skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                ("scheme", code) => check_program(&project, code),
                ("sh", script) => check_commands(&project, script),
                ("console", session) => check_session(&project, session),
                (language, _) => assert!(["", "text", "json"].contains(&language), "{block}"),
            }
        }
    }
}

fn check_program(project: &Project, code: &str) {
    let name = code.lines().next().unwrap().strip_prefix(";; ");
    if let Some(name) = name.filter(|name| name.ends_with(".scm")) {
        return project.write(name, code);
    }
    let (mut program, mut values) = (String::new(), String::new());
    for line in code.lines() {
        match line.split_once("; => ") {
            Some((expression, value)) => {
                program += &format!("(write {expression}) (newline)\n");
                values += &format!("{value}\n");
            }
            None => program += &format!("{line}\n"),
        }
    }
    project.write("example.scm", &program);
    let finished = project.shell("vivace run -O0 example.scm");
    assert!(finished.status.success(), "{code}\n{}", finished.stderr);
    assert!(finished.stdout.ends_with(&values), "{code}\n{}", finished.stdout);
}

fn check_commands(project: &Project, script: &str) {
    for command in script.lines().filter(|line| line.starts_with("vivace ")) {
        project.messages(command, 0);
    }
}

fn check_session(project: &Project, session: &str) {
    let (command, shown) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    let output = project.output(&format!("({command}) 2>&1"));
    let actual: Vec<_> = output.lines().map(without_counts).collect();
    for line in shown.lines().filter(|&line| line != "…") {
        let wanted = without_counts(line);
        assert!(actual.iter().any(|it| it.contains(&wanted)), "{command} lacks\n{line}\n{output}");
    }
}

/// Counts move with each change to the optimizer, and the widths of their columns with them.
fn without_counts(line: &str) -> String {
    let is_count = |word: &str| word.trim_matches(['(', ',', '%']).parse::<f64>().is_ok();
    let words = line.split_whitespace().map(|word| if is_count(word) { "N" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        for rest in read(&page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = match anchor {
                "" => target.exists() || link.starts_with("https:"),
                _ => read(&target).lines().filter_map(anchor_of).any(|it| it == anchor),
            };
            assert!(is_found, "{} links to {link}", page.display());
        }
    }
}

fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches(['#', ' ']);
    Some(heading.to_lowercase().replace(' ', "-").replace(['`', ',', '.'], ""))
}

#[test]
fn every_option_is_in_the_manual() {
    let manual: String = pages().iter().map(|page| read(page)).collect();
    let commands = "for it in build run check explain print profile; do vivace $it -h; done";
    let help = Project::new(&[]).output(commands);
    for option in help.split([' ', '\n', '`']).filter(|word| word.starts_with("--")) {
        assert!(manual.contains(&format!("`{option}")), "no page describes {option}");
    }
}

#[test]
fn the_architecture_has_every_pass_and_names_real_files() {
    let page = read(&repository().join("docs/architecture.md"));
    let first_cells = page.lines().filter_map(|line| line.split('|').nth(1));
    let described: Vec<_> = first_cells.flat_map(|cell| cell.trim().split(", ")).collect();
    let timings = Project::hello().messages("vivace build --timings --emit obj hello.scm", 0);
    for pass in timings.lines().skip(1).filter_map(|line| line.split(' ').next()) {
        assert!(described.contains(&pass) || pass == "total", "the table lacks the pass {pass}");
    }
    for code in page.split('`').skip(1).step_by(2) {
        let is_path = code
            .split_once('/')
            .is_some_and(|(top, _)| !top.is_empty() && repository().join(top).is_dir());
        assert!(!is_path || repository().join(code).exists(), "there is no {code}");
    }
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([repository().join("README.md")]).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}
