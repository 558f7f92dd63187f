//! `--target`, `--sysroot` and `vivace targets`.

use crate::project::{GREETING, Project};
use vivace_middle::Target;

/// Starts a command for which only the compiler itself can be found.
const WITHOUT_TOOLS: &str = "compiler=$(command -v vivace); PATH=/absent $compiler";

#[test]
fn run_passes_on_arguments_input_and_status() {
    let source = "(write (list (command-line) (read) (expt 7 30))) (exit 3)";
    let project = Project::new(&[("main.scm", source)]);
    let finished = project.shell("echo in | vivace run --target powerpc64-linux-gnu main.scm -L x");
    assert_eq!(finished.stdout, r#"(("main.scm" "-L" "x") in 22539340290692258087863249)"#);
    assert_eq!(finished.status.code(), Some(3));
}

#[test]
fn objects_need_no_tools() {
    let project = Project::hello();
    // ELF's numbers for the machines, in the order of the table.
    let machines: [u16; Target::ALL.len()] = [62, 3, 183, 20, 21, 21, 18, 43];
    for (target, machine) in Target::ALL.into_iter().zip(machines) {
        project.output(&format!(
            "{WITHOUT_TOOLS} build hello.scm --emit obj --target {}",
            target.name
        ));
        let field = project.read("hello.o")[18..20].try_into().unwrap();
        let read = if target.is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        assert_eq!(read(field), machine, "{}", target.name);
    }
}

#[test]
fn a_static_executable_needs_no_libraries() {
    let script = "vivace build hello.scm --target aarch64 --static && qemu-aarch64 -L . hello";
    assert_eq!(Project::hello().output(script), GREETING);
}

#[test]
fn a_missing_tool_is_named_by_its_package() {
    let project = Project::hello();
    let run = "run --target aarch64 hello.scm";
    let messages = project.messages(&format!("{WITHOUT_TOOLS} {run}"), 1);
    assert!(messages.contains("binutils-aarch64-linux-gnu"), "{messages}");

    assert_eq!(project.output(&format!("vivace {run}")), GREETING);
    let messages = project.messages(&format!("{WITHOUT_TOOLS} {run}"), 1);
    assert!(messages.contains("qemu-user"), "{messages}");
}

#[test]
fn targets_tells_what_is_ready() {
    let project = Project::hello();
    assert_eq!(project.output("vivace targets").matches(" runs").count(), Target::ALL.len());
    let listing = project.output(&format!("{WITHOUT_TOOLS} targets"));
    assert!(listing.contains("binutils-sparc64-linux-gnu qemu-user"), "{listing}");
}

#[test]
fn a_sysroot_replaces_the_usual_libraries() {
    let project = Project::hello();
    let build = "vivace build hello.scm --target sparc64 --sysroot";
    let messages = project.messages(&format!("{build} absent"), 1);
    assert!(messages.contains("absent is not a folder"), "{messages}");
    let messages = project.messages(&format!("mkdir empty && {build} empty"), 1);
    assert!(messages.contains("not found"), "{messages}");
}

#[test]
fn wrong_targets_are_refused() {
    let project = Project::hello();
    assert!(project.messages("vivace build hello.scm --target vax", 2).contains("powerpc64le"));
    let messages = project.messages("vivace build hello.scm --target sparc --cpu native", 1);
    assert!(messages.contains("not sparc"), "{messages}");
}
