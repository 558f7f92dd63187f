//! That remarks are true: the examples in the label reference, the programs in
//! `test-suite/remarks`, and the counts of a profile.

use crate::project::Project;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use vivace_middle::remark::Label;
use vivace_test_suite::{is_scheme_file, repository};

/// The labels that the reference says cannot arise.
const IMPOSSIBLE: &[&str] = &["Mnota"];

fn remarks(project: &Project, arguments: &str) -> Vec<Value> {
    let finished = project.shell(&format!("vivace explain {arguments} --format json"));
    assert!(finished.status.success(), "{arguments}\n{}", finished.stderr);
    let mut document: Value = serde_json::from_str(&finished.stdout).unwrap();
    serde_json::from_value(document["remarks"].take()).unwrap()
}

fn line(place: &Value) -> usize {
    place["line"].as_u64().unwrap() as usize
}

fn programs(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("test-suite").join(folder)).unwrap();
    let paths: BTreeSet<_> = entries.map(|entry| entry.unwrap().path()).collect();
    let programs: Vec<_> = paths.into_iter().filter(|path| is_scheme_file(path)).collect();
    assert!(!programs.is_empty());
    programs
}

#[test]
fn each_label_is_given_to_its_example_and_not_to_its_twin() {
    let reference = fs::read_to_string(repository().join("docs/labels.md")).unwrap();
    let sections = reference.split("\n### ").skip(1).map(|it| it.split_once('\n').unwrap());
    let sections: BTreeMap<_, _> = sections.collect();
    assert!(
        sections.keys().copied().eq(BTreeSet::from_iter(Label::ALL.iter().map(|it| it.name())))
    );

    // All the examples with the same options make one program, and so do their twins.
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (label, text) in sections {
        let blocks: Vec<_> = text.split("```scheme\n").skip(1).collect();
        assert_eq!(blocks.len(), if IMPOSSIBLE.contains(&label) { 0 } else { 2 }, "{label}");
        for (block, is_wanted) in blocks.into_iter().zip([true, false]) {
            let code = block.split("```").next().unwrap();
            let options = code.lines().next().unwrap().strip_prefix(";; ").unwrap_or_default();
            files.entry((options, is_wanted)).or_default().push((label, code));
        }
    }
    let mut wrong = Vec::new();
    for ((options, is_wanted), examples) in files {
        let program: String = examples.iter().map(|&(_, code)| code).collect();
        let project = Project::new(&[("examples.scm", &program)]);
        let remarks = remarks(&project, &format!("examples.scm --kinds all {options}"));
        let mut lines = 1..1;
        for (label, code) in examples {
            lines = lines.end..lines.end + code.lines().count();
            if remarks.iter().any(|it| it["label"] == label && lines.contains(&line(it)))
                != is_wanted
            {
                wrong.push(format!(
                    "{label} {}",
                    if is_wanted { "is missing" } else { "is in its twin" }
                ));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// A line may end in `;~` and expectations, separated by commas. Each is a label, perhaps with an
/// outcome and words of the message after it, that a remark on that line has or, after `no`, that none
/// has. `on TARGET:` before them chooses the target.
#[test]
fn annotated_programs_get_the_remarks_that_they_expect() {
    let (project, mut wrong) = (Project::new(&[]), Vec::new());
    for path in programs("remarks") {
        let mut by_target = BTreeMap::new();
        for (text, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            for annotation in text.split(";~ ").skip(1) {
                let on_target = annotation.strip_prefix("on ").and_then(|it| it.split_once(": "));
                let (target, expectations) = on_target.unwrap_or(("x86-64", annotation));
                let arguments = format!("{} --kinds all --target {target}", path.display());
                let remarks =
                    by_target.entry(arguments).or_insert_with_key(|it| remarks(&project, it));
                for expectation in expectations.trim().split(", ") {
                    let pattern = expectation.trim_start_matches("no ");
                    let is_found =
                        remarks.iter().any(|it| line(it) == number && matches(it, pattern));
                    if is_found != (pattern == expectation) {
                        wrong.push(format!("{}:{number}: {target}: {expectation}", path.display()));
                    }
                }
            }
        }
        assert!(!by_target.is_empty(), "{} expects nothing", path.display());
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn matches(remark: &Value, pattern: &str) -> bool {
    let mut words = pattern.splitn(3, ' ');
    remark["label"] == words.next().unwrap()
        && words.next().is_none_or(|outcome| remark["outcome"] == outcome)
        && words.next().is_none_or(|text| remark["message"].as_str().unwrap().contains(text))
}

/// One line of each program ends in `;~ cause: OLD => NEW`.
#[test]
fn the_first_finding_names_the_planted_cause_and_its_fix_works() {
    for path in programs("remarks/planted") {
        let slow = fs::read_to_string(&path).unwrap();
        let (text, number) =
            slow.lines().zip(1..).find(|(it, _)| it.contains(";~ cause: ")).unwrap();
        let (code, fix) = text.split_once(";~ cause: ").unwrap();
        let (old, new) = fix.split_once(" => ").unwrap();
        let fast = slow.replace(text, &code.replacen(old, new, 1));
        let project = Project::new(&[("slow.scm", &slow), ("fast.scm", &fast)]);

        let finding = project.output("vivace explain slow.scm --limit 1");
        let place = finding.lines().nth(1).unwrap();
        assert!(place.contains(&format!(" slow.scm:{number}:")), "{finding}");
        let help = finding.lines().find(|line| line.contains("Help:")).unwrap();
        let new_word = new.trim_start_matches('(').split(' ').next().unwrap();
        assert!(help.contains(new_word), "{finding}");

        let label = &remarks(&project, "slow.scm")[0]["label"];
        let is_same_finding =
            |it: &Value| it["label"] == *label && line(it["causes"].get(0).unwrap_or(it)) == number;
        assert!(!remarks(&project, "fast.scm").iter().any(is_same_finding), "{}", path.display());
        let [before, after] =
            ["slow.scm", "fast.scm"].map(|file| check_against_profile(&project, file));
        assert_eq!(before.0, after.0, "{} prints something else once fixed", path.display());
        assert!(
            after.1 < before.1,
            "{} takes {} instructions, then {}",
            path.display(),
            before.1,
            after.1
        );
    }
}

#[test]
#[ignore = "runs every benchmark in full"]
fn remarks_agree_with_the_profiles_of_the_benchmarks() {
    for path in programs("benchmarks") {
        let project =
            Project::new(&[("input", &fs::read_to_string(path.with_extension("input")).unwrap())]);
        check_against_profile(&project, &format!("{} < input", path.display()));
    }
}

/// What a profile counts at a site has a remark there, and what is reported as gone is not counted.
/// Gives the program's output and its number of instructions.
fn check_against_profile(project: &Project, program: &str) -> (String, u64) {
    const CHECKS: &[&str] = &["Iadd2", "Icmp1", "Ieql2", "Ifnc1", "Iref1", "Ityp1", "Ityp2"];
    const REPORTS: &[(&str, &[&str])] =
        &[("boxes", &["Bgen1"]), ("allocations", &["Idyn4"]), ("checks", CHECKS)];
    const REMOVALS: &[(&str, &[&str])] =
        &[("allocations", &["Idyn3"]), ("checks", &["Ityp2", "Ityp3"])];

    let output = project.output(&format!("vivace profile --save saved -o report {program}"));
    let profile: Value = serde_json::from_slice(&project.read("saved")).unwrap();
    let remarks = remarks(project, &format!("--kinds inlining {program}"));
    let sites = profile["files"][0]["sites"].as_array().unwrap();
    assert!(!sites.is_empty(), "{program}");
    for site in sites {
        let has = |labels: &[&str], is_done: bool| {
            let mut here = remarks
                .iter()
                .filter(|it| it["line"] == site["line"] && it["column"] == site["column"]);
            here.any(|it| {
                labels.contains(&it["label"].as_str().unwrap())
                    && (it["outcome"] == "done") == is_done
            })
        };
        for (cost, labels) in REPORTS.iter().filter(|(cost, _)| site[cost] != 0) {
            assert!(has(labels, false), "{program}: no remark reports the {cost} of {site}");
        }
        for (cost, labels) in REMOVALS.iter().filter(|(cost, _)| site[cost] != 0) {
            assert!(!has(labels, true), "{program}: the {cost} of {site} are reported as removed");
        }
    }
    (output, profile["instructions"].as_u64().unwrap())
}

#[test]
fn the_promise_of_the_tuning_guide_holds_until_a_step_is_undone() {
    let tuned =
        fs::read_to_string(repository().join("test-suite/remarks/tuning/tuned.scm")).unwrap();
    let undone =
        tuned.replace("+inf.0", "#f").replace("(< d least)", "(or (not least) (< d least))");
    let project = Project::new(&[("tuned.scm", &tuned), ("undone.scm", &undone)]);
    project.output("vivace build tuned.scm --emit mir");
    assert!(
        project
            .messages("vivace build undone.scm --emit mir", 1)
            .contains("`no-boxing` is required")
    );
}
