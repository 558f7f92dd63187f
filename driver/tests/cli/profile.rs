//! `vivace profile`, and builds that use what it saves.

use crate::project::Project;
use serde_json::{Value, json};

const ORDERS: &str = include_str!("data/orders.scm");
const FLOAT_ORDER: &str = "200 ((0 1.5) (0 22.5) (0 7.25) (0 130.) (0 2.5) (0 45.) (2 1.5))";
const OTHER_ORDER: &str = "3 ((4 100000000000000000000) (1 7/2) (5 1) (3 20000) (0 .5))";

/// Makes 1000 pairs and 10 vectors of 100 elements, and ends as its argument says.
const ENDINGS: &str = "\
(import (scheme base) (scheme process-context) (vivace foreign))
(define kept '())
(define (keep! item) (set! kept (cons item kept)))
(define (work count)
  (do ((i 0 (+ i 1))) ((= i count))
    (keep! i))
  (do ((i 0 (+ i 1))) ((= i 10))
    (set-car! kept (make-vector 100 i))))
(define (end how)
  (case how
    ((exit) (exit 3))
    ((error) (vector-ref (car kept) (length kept)))
    ((signal) ((foreign-procedure (int) int \"raise\") 9))))
(work 1000)
(end (string->symbol (cadr (command-line))))
(keep! 'afterwards)
(exit (= (length kept) 1001))
";

/// `days` is too large to be inlined at both of its calls.
const CALENDAR: &str = "\
(import (scheme base) (scheme read) (scheme write))
(define (days month leap?)
  (cond ((= month 1) (if leap? 29 28)) ((< month 3) 31) ((< month 4) 30) ((< month 5) 31)
        ((< month 6) 30) ((< month 8) 31) ((< month 9) 30) ((< month 10) 31) ((< month 11) 30)
        (else (+ 20 (remainder (* month month) 11) (quotient month 12)))))
(define (year leap?)
  (do ((m 0 (+ m 1)) (sum 0 (+ sum (days (remainder m 12) leap?)))) ((= m 1200) sum)))
(write (year (eof-object? (read))))
(write (days (if (read) 1 7) (eof-object? (read))))
";

/// The program's status and output, and its counts.
#[track_caller]
fn profile(project: &Project, arguments: &str) -> (i32, String, Value) {
    let finished = project.shell(&format!("vivace profile --format json -o counts {arguments}"));
    assert!(project.path("counts").exists(), "{}", finished.stderr);
    let counts = serde_json::from_slice(&project.read("counts")).unwrap();
    std::fs::remove_file(project.path("counts")).unwrap();
    (finished.status.code().unwrap(), finished.stdout, counts)
}

fn total(counts: &Value, column: &str) -> u64 {
    counts["total"][column].as_u64().unwrap()
}

fn on_line(counts: &Value, line: u32, column: &str) -> u64 {
    let row = counts["lines"].as_array().unwrap().iter().find(|row| row["line"] == line);
    row.map_or(0, |row| row[column].as_u64().unwrap())
}

fn orders() -> Project {
    Project::new(&[("orders.scm", ORDERS), ("floats", FLOAT_ORDER), ("other", OTHER_ORDER)])
}

#[test]
fn counts_are_exact_however_the_program_ends() {
    let project = Project::new(&[("endings.scm", ENDINGS)]);
    for (how, status, pairs) in
        [("return", 0, 1001), ("exit", 3, 1000), ("error", 70, 1000), ("signal", 137, 1000)]
    {
        let (found, _, counts) = profile(&project, &format!("-O1 endings.scm {how}"));
        assert_eq!(found, status, "{how}");
        assert_eq!(on_line(&counts, 3, "allocations"), pairs, "{how}");
        assert_eq!(on_line(&counts, 3, "bytes"), 16 * pairs, "{how}");
        assert_eq!(on_line(&counts, 8, "bytes"), 10 * 816, "{how}");
    }
}

#[test]
fn a_big_endian_target_with_short_words_counts_too() {
    let project = Project::new(&[("endings.scm", ENDINGS)]);
    let (_, _, counts) = profile(&project, "-O0 --target powerpc endings.scm exit");
    assert_eq!([3, 8].map(|line| on_line(&counts, line, "bytes")), [1000 * 8, 10 * 408]);
}

#[test]
fn the_tables_add_up_and_agree_with_the_collector() {
    let project = orders();
    let script = "VIVACE_STATS=1 vivace profile -O1 --format json -o counts orders.scm < floats";
    let statistics = project.messages(script, 0);
    let counts: Value = serde_json::from_slice(&project.read("counts")).unwrap();
    assert!(
        statistics.starts_with(&format!("heap-bytes-allocated: {}\n", total(&counts, "bytes")))
    );
    let opcodes = counts["opcodes"].as_object().unwrap().values().filter_map(Value::as_u64);
    let procedures = counts["procedures"].as_array().unwrap().iter();
    let procedures = procedures.filter_map(|row| row["instructions"].as_u64());
    assert_eq!([opcodes.sum::<u64>(), procedures.sum()], [total(&counts, "instructions"); 2]);
}

#[test]
fn counts_repeat_though_they_depend_on_addresses_and_collections() {
    let program = "(import (scheme base) (srfi 69))
        (define table (make-hash-table eq?))
        (do ((i 0 (+ i 1))) ((= i 50000)) (hash-table-set! table (list i i i i i i) i))";
    let project = Project::new(&[("table.scm", program)]);
    let [first, second] = [(); 2].map(|()| project.messages("vivace profile -O0 table.scm", 0));
    assert!(first.contains("\ncollect "), "{first}");
    assert_eq!(first, second);
}

#[test]
fn a_profile_guides_prediction_and_layout() {
    let project = orders();
    // The tariffs are leaves, which would be inlined even without a profile.
    let count = |options| {
        profile(&project, &format!("--disable-pass leaves orders.scm {options} < floats"))
    };
    let (_, sum, plain) = count("--save saved");
    let (_, guided_sum, guided) = count("--verify --profile saved");
    assert_eq!(sum, guided_sum);
    // Line 23 calls a tariff, six times in seven the first one. Line 24 adds floats.
    assert_eq!([on_line(&plain, 23, "calls"), on_line(&guided, 23, "calls")], [1400, 200]);
    assert_eq!([on_line(&plain, 24, "calls"), on_line(&guided, 24, "calls")], [2 * 1400, 0]);
    assert!(total(&guided, "instructions") < total(&plain, "instructions") * 2 / 3);

    let emit = "vivace build orders.scm --profile saved --emit llvm-ir -o -";
    assert_ne!(project.output(emit), project.output(&format!("{emit} --disable-pass layout")));
    // An input that is nothing like the one that was profiled.
    let run = |options| project.output(&format!("vivace run {options} orders.scm < other"));
    assert_eq!(run("--profile saved"), run("-O0"));
}

#[test]
fn a_profile_guides_inlining() {
    let project = Project::new(&[("calendar.scm", CALENDAR)]);
    let calls =
        |options| on_line(&profile(&project, &format!("-O1 calendar.scm {options}")).2, 7, "calls");
    assert_eq!([calls("--save saved"), calls("--profile saved")], [1200, 0]);
}

/// The stored file must never be made anew, and so `orders.scm` must never change.
#[test]
fn a_profile_of_version_1_still_opens() {
    let project = orders();
    project.write("stored", include_str!("data/orders-version-1.profile"));
    let remarks =
        project.output("vivace explain orders.scm --profile stored --disable-pass leaves --kinds calls --format json");
    let remarks: Value = serde_json::from_str(&remarks).unwrap();
    let remarks = remarks["remarks"].as_array().unwrap();
    let tariff_call = remarks.iter().find(|it| it["label"] == "Call1" && it["line"] == 23);
    assert_eq!(tariff_call.unwrap()["count"], 1400);
}

#[test]
fn a_stale_profile_is_noticed_and_ignored() {
    let project = orders();
    project.write("stored", include_str!("data/orders-version-1.profile"));
    project.write("orders.scm", &ORDERS.replace("(+ price 5)", "(+ price 6)"));
    let warning =
        project.messages("vivace build orders.scm --profile stored --emit llvm-ir -o guided", 0);
    insta::assert_snapshot!(warning);
    assert_eq!(
        project.output("vivace build orders.scm --emit llvm-ir -o -").as_bytes(),
        project.read("guided")
    );
}

#[test]
fn absurd_counts_change_no_result() {
    let project = orders();
    let mut stored: Value =
        serde_json::from_str(include_str!("data/orders-version-1.profile")).unwrap();
    for site in stored["files"][0]["sites"].as_array_mut().unwrap() {
        ["executions", "calls", "checks", "entries"]
            .iter()
            .for_each(|key| site[key] = u64::MAX.into());
        site["branches"] = json!({"is fixnum": [0, u64::MAX], "fx<": [u64::MAX, u64::MAX]});
    }
    project.write("absurd", &stored.to_string());
    let run = |options| project.output(&format!("vivace run {options} orders.scm < other"));
    assert_eq!(run("--verify --profile absurd"), run("-O0"));
}

#[test]
fn a_profile_that_cannot_be_used_is_an_error() {
    let (project, stored) = (orders(), include_str!("data/orders-version-1.profile"));
    project.write("cut", &stored[..300]);
    project.write("negative", &stored.replacen("\"instructions\":", "\"instructions\":-", 1));
    project.write("newer", r#"{"format": "vivace-profile", "version": 99}"#);
    let build = |name| project.messages(&format!("vivace build orders.scm --profile {name}"), 1);
    let mut messages = ["cut", "negative", "newer", "orders.scm", "missing"].map(build).concat();
    messages += &project.messages("vivace profile -O0 orders.scm --save orders.scm", 1);
    insta::assert_snapshot!(messages);
}
