//! `vivace explain`, `build --remarks`, and the declarations `:explain` and `:require`.

use crate::project::Project;
use insta::assert_snapshot;
use serde_json::Value;

const SCHEMA: &str = include_str!("../../../docs/remarks.schema.json");

const TALLY: &str = "\
(define weights (make-vector 64 0.5))
(define (retire! i) (vector-set! weights i '<gone>))
(define (total scale)
  (do ((i 0 (+ i 1))
       (sum 0.0 (+ sum (* scale (vector-ref weights i)))))
      ((>= i 60) sum)))
(define (unused x) (* x x))
(retire! 63)
(do ((n 0 (+ n 1))) ((>= n 10)) (vector-set! weights n (total 0.25)))
";

fn tally() -> Project {
    Project::new(&[("tally.scm", TALLY)])
}

fn json(project: &Project, command: &str) -> Value {
    serde_json::from_str(&project.output(command)).unwrap()
}

fn fields<'d>(document: &'d Value, field: &str) -> Vec<&'d Value> {
    document["remarks"].as_array().unwrap().iter().map(|remark| &remark[field]).collect()
}

#[test]
fn a_finding_tells_the_story_of_its_cause() {
    assert_snapshot!(tally().output("vivace explain tally.scm --limit 1"));
}

#[test]
fn sarif_has_the_rule_and_the_path() {
    assert_snapshot!(
        tally().output("vivace explain tally.scm --limit 1 --function total --format sarif")
    );
}

#[test]
fn json_follows_its_schema() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("remarks.json", serde_json::from_str(SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("remarks.json", &mut schemas).unwrap();
    let mut document = json(&tally(), "vivace explain tally.scm --kinds all --format json");
    schemas.validate(&document, schema).unwrap();
    assert!(
        fields(&document, "pass").iter().any(|pass| pass.as_str().unwrap().starts_with("llvm."))
    );
    document["remarks"][0]["line"] = 0.into();
    assert!(schemas.validate(&document, schema).is_err());
}

#[test]
fn the_page_is_self_contained_and_keeps_source_as_text() {
    let page = tally().output("vivace explain tally.scm --format html");
    assert!(page.contains("&lt;gone&gt;") && !page.contains("<gone>"));
    assert!(page.contains(r#"data-type="(vector-of (or double-float symbol))""#));
    assert!(!page.contains("src=") && !page.contains("http"));
}

#[test]
fn kinds_and_function_choose_remarks() {
    let project = tally();
    let boxing = json(&project, "vivace explain tally.scm --kinds boxing --format json");
    assert!(fields(&boxing, "label").iter().all(|label| *label == "Bgen1"));
    let inlining = json(&project, "vivace explain tally.scm --kinds inlining --format json");
    assert!(fields(&inlining, "kind").iter().any(|kind| *kind == "boxing"));
    let unused = json(&project, "vivace explain tally.scm --function unused --format json");
    assert_eq!(fields(&unused, "function")[0], "unused");
    assert!(fields(&unused, "unreachable").iter().all(|flag| *flag == true));
    assert!(project.messages("vivace explain tally.scm --function totl", 1).contains("`totl`"));
    assert!(project.messages("vivace explain tally.scm --kinds boxes", 2).contains("boxing"));
    assert!(project.messages("vivace explain tally.scm -o tally.scm", 1).contains("overwrite"));
}

#[test]
fn labels_are_listed_and_described() {
    let project = Project::new(&[]);
    assert_eq!(project.output("vivace explain --list-labels").lines().count(), 81);
    assert_snapshot!(project.output("vivace explain --label Ihof3"));
    assert!(project.messages("vivace explain --label Bgen2", 2).contains("--list-labels"));
    project.messages("vivace explain", 2);
}

#[test]
fn only_the_exports_of_a_library_are_called_by_unknown_code() {
    let library = "\
(define-library (shapes) (export area) (import (scheme base))
  (begin (define (double x) (* x 2.0))
         (define (area r) (* r (double 1.57)))))";
    let project = Project::new(&[("shapes.sld", library)]);
    let document = json(&project, "vivace explain shapes.sld --format json");
    let functions = fields(&document, "function");
    assert!(!functions.is_empty() && functions.iter().all(|function| *function == "area"));
}

#[test]
fn a_profile_ranks_findings_by_what_ran() {
    let program = "\
(define (seldom items) (do ((i 0 (+ i 1))) ((>= i (length items))) (display (list-ref items i))))
(define (often key table) (assoc key table))
(seldom (read))
(do ((n (read) (- n 1))) ((<= n 0)) (if (often (list n) '(((1) . 2))) (newline)))";
    let project = Project::new(&[("p.scm", program)]);
    project.output("echo '() 5000' | vivace profile p.scm --save saved -o report");
    let estimated = json(&project, "vivace explain p.scm --format json");
    assert!(fields(&estimated, "function").iter().any(|function| *function == "seldom"));
    let counted = json(&project, "vivace explain p.scm --profile saved --format json");
    assert_eq!(fields(&counted, "function")[0], "often");
    assert!(fields(&counted, "count")[0].as_u64().unwrap() >= 5000);
    assert!(!fields(&counted, "function").iter().any(|function| *function == "seldom"));
}

#[test]
fn asking_for_remarks_changes_no_code() {
    let project = tally();
    project.write(
        "declared/tally.scm",
        &TALLY.replace("(total scale)\n", "(total scale) (declare (:explain :inlining))\n"),
    );
    project.output("vivace build tally.scm --emit obj -o plain.o");
    project.output("vivace build tally.scm --emit obj -o saved.o --remarks remarks.json");
    project.messages("cd declared && vivace build tally.scm --emit obj -o ../declared.o", 0);
    assert!(project.read("plain.o") == project.read("saved.o"));
    assert!(project.read("plain.o") == project.read("declared.o"));
    assert_eq!(
        json(&project, "cat remarks.json"),
        json(&project, "vivace explain tally.scm --kinds all --format json")
    );
}

#[test]
fn explain_declarations_print_during_a_build_and_have_a_scope() {
    let program = "\
(define (norm x y)
  (declare (double-float x y) (:explain :boxing))
  (list (+ x y)
        (let ()
          (declare (:explain (:boxing nil) :types))
          (* x y))))
(define (quiet x) (list (* x 0.5)))
";
    let project = Project::new(&[("norm.scm", program)]);
    assert_snapshot!(project.messages("vivace build norm.scm --emit mir", 0));
}

#[test]
fn a_broken_promise_fails_the_build_at_every_level() {
    let program = |fill| {
        format!(
            "(define v (make-vector 100 1.0))
(vector-set! v 99 {fill})
(define (scale! k)
  (declare (double-float k) (:require no-boxing no-allocation))
  (do ((i 0 (+ i 1))) ((>= i 50))
    (vector-set! v i (* k (vector-ref v (+ i 1))))))
(scale! (read))
(display (vector-ref v 0))
"
        )
    };
    let project = Project::new(&[("kept.scm", &program("1.0")), ("broken.scm", &program("#f"))]);
    project.output("vivace build kept.scm --emit mir && vivace build -O0 kept.scm --emit mir");
    let messages = project.messages("vivace build broken.scm --emit mir", 1);
    assert_eq!(messages, project.messages("vivace build -O0 broken.scm --emit mir", 1));
    assert!(!project.path("broken.mir").exists());
    assert_snapshot!(messages);
}

#[test]
fn promises_cover_callees_but_not_errors_or_declared_checks() {
    let build = |promise: &str, body: &str| {
        let program = format!(
            "(define (copy items) (if (pair? items) (cons (copy (car items)) (copy (cdr items))) items))
             (define (kernel n x) (declare (type (integer 0 99) n) (:require {promise})) {body})"
        );
        let finished = Project::new(&[("k.scm", &program)]).shell("vivace build k.scm --emit mir");
        assert_eq!(
            finished.status.success(),
            !finished.stderr.contains("is required"),
            "{}",
            finished.stderr
        );
        finished.status.success()
    };
    assert!(build("no-checks no-allocation", "(if (= n 7) (error \"no\" (list n)) (* n n))"));
    assert!(!build("no-checks", "(vector-ref x n)"));
    assert!(!build("no-allocation", "(cons n x)"));
    assert!(!build("no-allocation", "(copy x)"));
}
