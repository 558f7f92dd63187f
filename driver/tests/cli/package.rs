//! Each way of installing gives a compiler that needs no checkout.

use crate::project::{GREETING, Project, VIVACE};
use std::process::Command;
use vivace_test_suite::repository;

/// Runs a command with an empty cache, in a namespace where the sources are gone.
fn without_sources(project: &Project, command: &str) -> String {
    project.output(&format!(
        r#"XDG_CACHE_HOME=$PWD/cache unshare --map-root-user --mount sh -c '
           mount -t tmpfs gone "$0" && mount -t tmpfs gone "${{CARGO_HOME:-$HOME/.cargo}}" &&
           {command}' '{}'"#,
        repository().display()
    ))
}

#[test]
#[ignore = "it makes a release build of the last commit"]
fn cargo_installs_a_compiler_from_git() {
    let project = Project::hello();
    let url = format!("file://{}", repository().display());
    let mut install = Command::new("cargo");
    install.args(["install", "--locked", "--git", &url, "vivace", "--root"]).arg(project.path(""));
    assert!(install.status().unwrap().success());
    assert_eq!(without_sources(&project, "bin/vivace run hello.scm"), GREETING);
}

#[test]
fn the_unpacked_package_compiles_its_examples_and_has_its_manual() {
    let project = Project::new(&[]);
    let script = repository().join("scripts/package");
    let build = format!("DPKG_DEB_COMPRESSOR_TYPE=none VIVACE='{VIVACE}' '{}' .", script.display());
    project.shell(&build).successful().unwrap();
    let dependencies = project.output("dpkg-deb -x *.deb . && dpkg-deb --field *.deb Depends");
    for package in ["libllvm22", "clang-22", "libgmp-dev"] {
        assert!(dependencies.contains(package), "{dependencies}");
    }

    let run = "usr/bin/vivace run usr/share/doc/vivace/examples/hello.scm";
    assert_eq!(without_sources(&project, run), GREETING);
    assert!(project.output("zcat usr/share/man/man1/vivace-build.1.gz").contains("depfile"));
    let complete = "bash -c '. usr/share/bash-completion/completions/vivace; complete -p vivace'";
    assert!(project.output(complete).contains("_vivace"));
}
