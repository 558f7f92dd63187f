//! The Debian package holds a compiler that needs no checkout.

use crate::project::{Project, VIVACE};
use vivace_test_suite::repository;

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

    let run =
        "XDG_CACHE_HOME=$PWD/cache usr/bin/vivace run usr/share/doc/vivace/examples/hello.scm";
    assert_eq!(project.output(run), "Hello, world!\n");
    assert!(project.output("zcat usr/share/man/man1/vivace-build.1.gz").contains("depfile"));
    let complete = "bash -c '. usr/share/bash-completion/completions/vivace; complete -p vivace'";
    assert!(project.output(complete).contains("_vivace"));
}
