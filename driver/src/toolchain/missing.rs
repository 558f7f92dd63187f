//! Finds what this machine lacks for a target, going by where Debian puts things.
//!
//! Other systems put them elsewhere, so this explains a failure and never prevents an attempt.

use super::CLANG;
use std::env;
use std::path::Path;
use vivace_middle::Target;

/// A Debian package, or nothing for what only `scripts/setup --cross` provides.
pub type Remedy = Option<String>;

pub fn to_link(target: &Target) -> Vec<Remedy> {
    let package = |name: &str| Some(name.to_owned());
    let mut needs = vec![(has_program(CLANG), package(CLANG))];
    match &target.tools {
        None => needs.extend([
            (has_program("ld.bfd"), package("binutils")),
            (has_file("/usr/include/x86_64-linux-gnu", "gmp.h"), package("libgmp-dev")),
        ]),
        Some(tools) => needs.extend([
            (has_program(&tools.linker()), Some(format!("binutils-{}", tools.prefix))),
            (has_file(tools.libc.folder, "crt1.o"), package(tools.libc.package)),
            (has_file(tools.libgcc.folder, "libgcc.a"), package(tools.libgcc.package)),
            (has_file(&tools.gmp.folder("lib"), "libgmp.a"), tools.gmp.package.and_then(package)),
        ]),
    }
    needs.into_iter().filter_map(|(is_there, remedy)| (!is_there).then_some(remedy)).collect()
}

pub fn to_run(target: &Target) -> Vec<Remedy> {
    let emulator = target.tools.iter().filter(|tools| !has_program(tools.emulator));
    emulator.map(|_| Some("qemu-user".to_owned())).collect()
}

pub fn advice(remedies: &[Remedy]) -> String {
    let packages: Vec<_> = remedies.iter().flatten().map(String::as_str).collect();
    let install =
        (!packages.is_empty()).then(|| format!("install Debian's {}", packages.join(" ")));
    let build = remedies.contains(&None).then(|| "build GMP with scripts/setup --cross".to_owned());
    install.into_iter().chain(build).collect::<Vec<_>>().join(", and ")
}

fn has_file(folder: &str, name: &str) -> bool {
    Path::new(folder).join(name).is_file()
}

fn has_program(name: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join(name).is_file())
}
