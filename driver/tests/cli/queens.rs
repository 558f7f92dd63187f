//! Eight queens with three arrays and a loop: its code has no wasted jump or move.

use crate::project::Project;
use std::collections::{HashMap, HashSet};

fn queens() -> Project {
    Project::new(&[("queens.scm", include_str!("data/queens.scm"))])
}

/// A label stands at the margin, so a jump on the line after one is all that its block does.
fn jumps_to_jumps(listing: &str) -> usize {
    let lines: Vec<_> = listing.lines().collect();
    let is_label = |line: &str| line.starts_with('L') || line.starts_with("cold");
    lines.windows(2).filter(|pair| is_label(pair[0]) && pair[1].starts_with("    jump ")).count()
}

/// The only moves in MIR are the arguments of jumps. One is needless if its parameter can receive
/// no other value.
fn needless_moves(mir: &str) -> usize {
    let functions = mir.split("\n\n").filter(|function| function.starts_with("function place."));
    let in_function = |function: &str| {
        let mut received = HashMap::<_, HashSet<_>>::new();
        for jump in function.lines().filter_map(|line| line.strip_prefix("    jump ")) {
            let (block, arguments) = jump.trim_end_matches(')').split_once('(').unwrap();
            let header = function.split_once(&format!("\n{block}(")).unwrap().1;
            let params = header.split(", ").map(|param| param.split(':').next().unwrap());
            let moves = params
                .zip(arguments.split(", "))
                .filter(|(to, from)| !from.is_empty() && to != from);
            moves.for_each(|(to, from)| _ = received.entry(to).or_default().insert(from));
        }
        received.values().filter(|values| values.len() == 1).count()
    };
    functions.map(in_function).sum()
}

#[test]
fn no_jump_leads_to_a_jump_and_no_move_is_needless() {
    let project = queens();
    let waste = |options| {
        let listing =
            project.output(&format!("vivace print queens.scm --function place {options}"));
        let mir = project.output(&format!("vivace build queens.scm --emit mir -o - {options}"));
        [jumps_to_jumps(&listing), needless_moves(&mir)]
    };
    assert_eq!(waste(""), [0, 0]);
    assert!(!waste("--disable-pass straighten").contains(&0), "the test can find both");
}

#[test]
fn the_count_does_not_grow() {
    let finished = queens().shell("vivace profile queens.scm").successful().unwrap();
    assert_eq!(finished.stdout, "92\n");
    let count: u64 = finished.stderr.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!((100_000..240_000).contains(&count), "{count}");
}
