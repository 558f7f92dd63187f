//! `vivace build`: what it writes, and what it must leave alone.

use crate::project::{GREETING, HELLO, Project};

const CALLS_C: &str = r#"
(import (scheme base) (scheme write) (only (vivace primitives) %c-call))
(write (%c-call "triple" (int) int 14))"#;
const TRIPLE: &str = "long triple(long n) { return 3 * n; }\n";

#[test]
fn every_level_builds_beside_the_source() {
    let project = Project::new(&[("src/hello.scm", HELLO)]);
    for level in ["-O0", "-O1", "-O2"] {
        let script = format!("vivace build {level} src/hello.scm && src/hello && rm src/hello");
        assert_eq!(project.output(&script), GREETING);
    }
}

#[test]
fn hello_world_is_small_and_needs_only_libc() {
    let project = Project::hello();
    let dynamic_section = project.output("vivace build hello.scm && readelf --dynamic hello");
    let needed: Vec<_> = dynamic_section.lines().filter(|line| line.contains("NEEDED")).collect();
    assert!(matches!(needed[..], [only] if only.contains("libc.so")), "{needed:?}");
    let size = project.read("hello").len();
    assert!(size < 150 << 10, "{size} bytes");
}

#[test]
fn a_static_executable_needs_nothing_even_with_bignums() {
    let project = Project::new(&[("power.scm", "(write (expt 7 (read)))")]);
    let output = project.output("vivace build --static power.scm && echo 30 | ./power");
    assert_eq!(output, "22539340290692258087863249");
    assert!(!project.output("readelf --dynamic power").contains("NEEDED"));
}

#[test]
fn output_is_the_same_from_any_folder_cache_and_thread_count() {
    let source = include_str!("../../../test-suite/benchmarks/word-frequency.scm");
    let [first, second] = [(); 2].map(|()| Project::new(&[("program.scm", source)]));
    first.output("vivace build program.scm");
    second.output("XDG_CACHE_HOME=$PWD/cache RAYON_NUM_THREADS=1 vivace build program.scm");
    assert!(first.read("program") == second.read("program"));
}

#[test]
fn concurrent_builds_share_an_empty_cache() {
    let output = Project::hello().output(
        "export XDG_CACHE_HOME=$PWD/cache
         for name in a b c; do vivace build hello.scm -o $name & done
         wait && ./a && ./b && ./c && ls cache/vivace | wc -l",
    );
    assert_eq!(output, GREETING.repeat(3) + "1\n");
}

#[test]
fn a_failed_build_keeps_the_earlier_output() {
    let project = Project::hello();
    project.output("vivace build hello.scm");
    assert!(project.messages("vivace build hello.scm -l absent", 1).contains("-labsent"));
    project.write("hello.scm", "(display");
    project.messages("vivace build hello.scm", 1);
    assert_eq!(project.output("./hello"), GREETING);
    assert_eq!(project.output("ls -A"), "hello\nhello.scm\n");
}

#[test]
fn sources_are_never_overwritten() {
    let project = Project::new(&[("script", "(include \"part.scm\")"), ("part.scm", "(newline)")]);
    for options in ["", "-o ./script", "-o part.scm", "-o out --depfile part.scm"] {
        let messages = project.messages(&format!("vivace build script {options}"), 1);
        assert!(messages.contains("would overwrite a source file"), "{messages}");
    }
    assert_eq!(project.output("cat script part.scm"), "(include \"part.scm\")(newline)");
}

#[test]
fn a_special_file_is_written_to_and_not_replaced() {
    let output = Project::hello().output(
        "mkfifo pipe; cat pipe > copy & vivace build hello.scm -o pipe
         wait && test -p pipe && chmod +x copy && ./copy",
    );
    assert_eq!(output, GREETING);
}

#[test]
fn earlier_forms_go_to_a_file_or_to_standard_output() {
    let project = Project::hello();
    for (form, file, text) in [
        ("hir", "hello.hir", "Hello, world!"),
        ("mir", "hello.mir", "function "),
        ("llvm-ir", "hello.ll", "@vv_scheme_start"),
        ("asm", "hello.s", "vv_scheme_start:"),
    ] {
        let listing = project.output(&format!("vivace build hello.scm --emit {form} -o -"));
        assert!(listing.contains(text), "{form} lacks {text}");
        project.output(&format!("vivace build hello.scm --emit {form}"));
        assert!(project.read(file) == listing.as_bytes());
    }
    let symbols = project.output("vivace build hello.scm --emit obj && nm hello.o");
    assert!(symbols.contains("T vv_scheme_start"));
}

#[test]
fn c_code_links_in_every_form() {
    let project = Project::new(&[("main.scm", CALLS_C), ("c/triple.c", TRIPLE)]);
    project.output("cd c && clang-22 -c triple.c && ar rcs libtriple.a triple.o");
    for inputs in ["c/triple.c", "c/triple.o", "c/libtriple.a", "-L c -l triple", "-Lc -ltriple"] {
        assert_eq!(project.output(&format!("vivace build main.scm {inputs} && ./main")), "42");
    }
    assert!(project.messages("vivace build main.scm", 1).contains("triple"));
}

#[test]
fn the_depfile_lists_the_files_read() {
    let project = Project::new(&[
        ("main.scm", "(import (scheme base) (tools)) (include \"two words.scm\")"),
        ("two words.scm", "(newline)"),
        ("lib/tools.sld", "(define-library (tools) (export))"),
    ]);
    let rule = project.output("vivace build main.scm -A lib --depfile main.d && cat main.d");
    assert_eq!(
        rule,
        "main: lib/tools.sld main.scm two\\ words.scm\nlib/tools.sld:\nmain.scm:\ntwo\\ words.scm:\n"
    );
}

#[test]
fn debug_information_names_the_source() {
    let lines = Project::hello().output("vivace build -g hello.scm && readelf -wL hello");
    assert!(lines.contains("hello.scm"));
}

#[test]
fn a_cpu_can_be_chosen() {
    let project = Project::hello();
    assert_eq!(project.output("vivace build --cpu native hello.scm && ./hello"), GREETING);
    project.output("vivace build --cpu x86-64-v2 hello.scm");
    let refusal = |options| project.messages(&format!("vivace build hello.scm {options}"), 1);
    assert!(refusal("--cpu haswel").contains("no CPU named `haswel`: did you mean `haswell`?"));
    assert!(refusal("--cpu haswell --target sparc").contains("its CPUs are "));
}

#[test]
fn timings_list_the_passes_that_ran() {
    let project = Project::hello();
    let ran = |options: &str, pass: &str| {
        let table = project.messages(&format!("vivace build hello.scm --timings {options}"), 0);
        table.lines().any(|line| line.split(' ').next() == Some(pass) && line.ends_with("MiB"))
    };
    assert!(ran("", "inline"));
    assert!(!ran("--disable-pass inline", "inline"));
    assert!(ran("-O0", "link"));
}
