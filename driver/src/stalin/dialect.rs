//! Which programs are in Stalin's dialect, and where the files that they use are found.

use crate::cli::{Language, SourceOptions};
use std::path::{Path, PathBuf};
use vivace_frontend::Dialect;
use vivace_middle::Target;

pub const EXTENSION: &str = "sc";

/// Where Debian's package and Stalin's own instructions put its include files.
const INSTALLED_FOLDERS: [&str; 2] = ["/usr/lib/stalin", "/usr/local/stalin/include"];

/// The C half of Stalin's bindings for Xlib.
const ARCHIVE: &str = "libstalin.a";

const LIBRARY: [&str; 3] = ["vivace", "internal", "stalin"];

/// Each set of macros, after the first language that has it.
const MACRO_LIBRARIES: [(Language, &str); 4] = [
    (Language::StalinS, "scheme-to-c"),
    (Language::StalinX, "xlib"),
    (Language::StalinQ, "qobischeme"),
    (Language::StalinT, "compiler"),
];

/// Each replaces procedures of the dialect, and wins over those after it.
const EXTENSION_LIBRARIES: [&str; 2] = ["displaced", "methods"];

/// Nothing for a program in R7RS.
pub fn of(file: &Path, source: &SourceOptions) -> Option<Dialect> {
    let is_stalins = file.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
    let language = source.language.or(is_stalins.then_some(Language::StalinQ))?;
    let macros = MACRO_LIBRARIES.iter().filter(|&&(first, _)| first <= language);
    let sublibrary = |name| [&LIBRARY[..], &[name]].concat();
    (language != Language::R7rs).then(|| Dialect {
        libraries: macros.map(|&(_, name)| sublibrary(name)).chain([LIBRARY.into()]).collect(),
        extensions: EXTENSION_LIBRARIES.map(sublibrary).into(),
        include_path: include_path(file, source),
        extension: EXTENSION,
    })
}

/// The archive to offer the linker, which takes from it only what the program calls.
pub fn archive(file: &Path, source: &SourceOptions) -> Option<PathBuf> {
    let dialect = of(file, source).filter(|_| source.target == Target::HOST)?;
    dialect.include_path.iter().map(|folder| folder.join(ARCHIVE)).find(|path| path.is_file())
}

fn include_path(file: &Path, source: &SourceOptions) -> Vec<PathBuf> {
    let mut folders = vec![PathBuf::new()];
    folders.extend(source.prepended_paths.clone());
    folders.extend(file.parent().map(PathBuf::from));
    folders.extend(source.appended_paths.clone());
    folders.extend(INSTALLED_FOLDERS.map(PathBuf::from));
    folders
}
