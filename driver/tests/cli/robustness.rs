//! Builds under hard conditions: odd names, build tools, interrupts, a full disk and a fault.

use crate::project::{GREETING, HELLO, Project};

const PRINTS_ANSWER: &str = r#"(write ((foreign-procedure () int "answer")))"#;
const ANSWER: &str = "#include \"the value.h\"\nint answer(void) { return VALUE; }\n";

#[test]
fn odd_file_names_stay_text() {
    let project = Project::new(&[
        ("l'été $HOME/\"a\" b;c.scm", &format!("{PRINTS_ANSWER} (car (read))")),
        ("@answer.c", "int other(void); int answer(void) { return other(); }"),
        ("-other.c", "int other(void) { return 42; }"),
        ("answer.c", "--these-are-no-options"),
    ]);
    project.output("vivace build -g -L @answer.c -- l*/*.scm @answer.c -other.c");
    let finished = project.shell("echo 5 | l*/*c");
    assert_eq!(finished.stdout, "42");
    assert!(finished.stderr.starts_with("l'été $HOME/\"a\" b;c.scm:1:47:"), "{}", finished.stderr);
}

#[test]
fn make_and_ninja_rebuild_exactly_when_an_input_changes() {
    let command = "vivace build -O0 main.scm answer.c -o out --depfile out.d";
    let makefile = format!("out:\n\t{command}\n-include out.d\n");
    let ninja = format!("rule scheme\n command = {command}\n depfile = out.d\nbuild out: scheme\n");
    for tool in ["make", "ninja"] {
        let project = Project::new(&[
            ("Makefile", &makefile),
            ("build.ninja", &ninja),
            ("main.scm", "(include \"part #1: $é.scm\")"),
            ("part #1: $é.scm", PRINTS_ANSWER),
            ("answer.c", ANSWER),
            ("the value.h", "#define VALUE 1"),
        ]);
        let after = |change: &str| {
            let log = project.output(&format!("{change}; {tool}"));
            (log.contains("vivace build"), project.output("./out"))
        };
        assert_eq!(after("true"), (true, "1".into()), "{tool}");
        assert_eq!(after("true"), (false, "1".into()), "{tool}");
        assert_eq!(after("echo '#define VALUE 2' > 'the value.h'"), (true, "2".into()), "{tool}");
        assert_eq!(after("echo '(write 0)' | tee -a part*"), (true, "20".into()), "{tool}");
        assert_eq!(after("rm part*; echo '(write 3)' > main.scm"), (true, "3".into()), "{tool}");
    }
}

#[test]
fn a_name_that_make_cannot_spell_is_refused() {
    let project = Project::new(&[("a=b.scm", HELLO)]);
    let messages = project.messages("vivace build a=b.scm -o out --depfile out.d", 1);
    assert!(messages.contains("cannot list a=b.scm"), "{messages}");
}

#[test]
fn a_c_header_is_never_overwritten() {
    let files =
        [("main.scm", PRINTS_ANSWER), ("answer.c", ANSWER), ("the value.h", "#define VALUE 1")];
    let messages = Project::new(&files).messages("vivace build main.scm answer.c -o the*.h", 1);
    assert!(messages.contains("would overwrite a source file"), "{messages}");
}

#[test]
fn a_changed_include_header_or_compiler_is_not_run_from_the_cache() {
    let project = Project::new(&[
        ("main.scm", "(include \"part.scm\")"),
        ("part.scm", PRINTS_ANSWER),
        ("answer.c", ANSWER),
        ("the value.h", "#define VALUE 1"),
    ]);
    let run = "./copy run -O0 --timings --cc-option answer.c main.scm";
    let after = |change: &str| {
        let finished = project.shell(&format!("{change}; {run}")).successful().unwrap();
        (finished.stderr.contains("total"), finished.stdout)
    };
    assert_eq!(after("cp $(which vivace) copy"), (true, "1".into()));
    assert_eq!(after("true"), (false, "1".into()));
    assert_eq!(after("echo '#define VALUE 2' > 'the value.h'"), (true, "2".into()));
    assert_eq!(after("echo '(write 0)' >> part.scm"), (true, "20".into()));
    assert_eq!(after("echo another version >> copy"), (true, "20".into()));
}

#[test]
fn parallel_runs_of_different_programs_share_the_cache() {
    let output = Project::new(&[]).output(
        "for n in 1 2 3; do echo \"(write $n) '$$\" > $n.scm; done
         for n in 1 2 3; do for copy in a b; do vivace run -O0 $n.scm > $n$copy.out & done; done
         wait; cat *.out",
    );
    assert_eq!(output, "112233");
}

#[test]
fn an_interrupt_leaves_the_earlier_output_and_no_temporary_folder() {
    // It stands in for a linker that has written half its output when the user presses Ctrl-C.
    let linker = "#!/bin/sh\necho half > \"$2\"\nkill -INT $PPID\n";
    let project = Project::new(&[("hello.scm", HELLO), ("linker", linker)]);
    project.output("chmod +x linker && mkdir tmp && vivace build hello.scm");
    // A test that runs as a background job would otherwise ignore the signal.
    let build = "env --default-signal=INT TMPDIR=tmp vivace build hello.scm --cc ./linker";
    let status = project.shell(&format!("{build}; echo $?")).stdout;
    assert_eq!(status, "130\n");
    assert_eq!(
        project.output("./hello; ls -A"),
        format!("{GREETING}hello\nhello.scm\nlinker\ntmp\n")
    );
    // The folder goes just after the compiler does.
    project.output("until rmdir tmp 2> /dev/null; do sleep 0.1; done");
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_earlier_output() {
    let project = Project::hello();
    project.output("vivace build hello.scm && echo earlier > hello.mir");
    for options in ["", "--emit mir"] {
        let messages =
            project.messages(&format!("ulimit -f 4; vivace build hello.scm {options}"), 1);
        assert!(messages.contains("cannot write") && messages.contains("too large"), "{messages}");
    }
    let messages = project.messages("vivace build hello.scm -o /dev/full", 1);
    assert!(messages.contains("No space left"), "{messages}");
    let expected = format!("{GREETING}earlier\nhello\nhello.mir\nhello.scm\n");
    assert_eq!(project.output("./hello; cat hello.mir; ls -A"), expected);
}

#[test]
fn c_files_give_the_same_bytes_each_time() {
    let files =
        [("main.scm", PRINTS_ANSWER), ("answer.c", ANSWER), ("the value.h", "#define VALUE 1")];
    let [first, second] = [(); 2].map(|()| {
        let project = Project::new(&files);
        project.output("vivace build main.scm answer.c");
        project.read("main")
    });
    assert!(first == second);
}

#[test]
fn an_internal_error_names_the_pass_and_the_procedure() {
    let source = "(define (depth x) (if (pair? x) (max (+ 1 (depth (car x))) (depth (cdr x))) 0))
                  (write (depth (read)))";
    let project = Project::new(&[("main.scm", source)]);
    for pass in ["simplify", "flow", "lower", "inline", "specialize", "represent", "roots", "llvm"]
    {
        let messages =
            project.messages(&format!("vivace build main.scm --fail-in {pass}:depth"), 1);
        let start =
            format!("error: internal compiler error in the pass `{pass}`, compiling `depth`");
        assert!(messages.starts_with(&start) && messages.contains("bug in Vivace"), "{messages}");
    }
    assert_eq!(project.output("ls -A"), "main.scm\n");
}
