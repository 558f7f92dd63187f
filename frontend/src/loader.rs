//! Finds source files, among the user's or in the embedded standard library, and reads them.

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, SourceFile, SourceMap, Span};
use crate::syntax::Syntax;
use crate::{FileSystem, reader};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Spans hold 32-bit offsets, which must leave room for replacing invalid bytes.
const MAX_FILE_SIZE: usize = 1 << 30;

const ELF_MAGIC: &[u8] = b"\x7fELF";

#[derive(rust_embed::Embed)]
#[folder = "lib/"]
struct StandardLibrary;

/// The name and contents of every file of the standard library.
pub fn standard_library_files() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    StandardLibrary::iter()
        .filter_map(|name| StandardLibrary::get(&name).map(|file| (name, file.data)))
}

pub fn standard_library_names() -> impl Iterator<Item = Cow<'static, str>> {
    StandardLibrary::iter()
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Location {
    pub path: PathBuf,
    pub is_builtin: bool,
}

impl Location {
    pub fn sibling(&self, name: &str) -> Self {
        let mut path = PathBuf::new();
        for part in self.path.parent().unwrap_or(Path::new("")).join(name).components() {
            match part {
                Component::CurDir => {}
                // Embedded files are found by name, with no file system to resolve this.
                Component::ParentDir if self.is_builtin => _ = path.pop(),
                _ => path.push(part),
            }
        }
        Self { path, is_builtin: self.is_builtin }
    }
}

/// The contents of a file, not yet decoded.
pub struct File {
    pub location: Location,
    pub bytes: Cow<'static, [u8]>,
}

pub struct Loader<'a> {
    files: &'a dyn FileSystem,
    /// Each file's location, and the file that includes it.
    loaded: FxHashMap<FileId, (Location, Option<FileId>)>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn FileSystem) -> Self {
        Self { files, loaded: FxHashMap::default() }
    }

    pub fn open(&self, location: &Location) -> io::Result<File> {
        let bytes = if location.is_builtin {
            let embedded = StandardLibrary::get(&location.path.to_string_lossy());
            embedded.ok_or(io::ErrorKind::NotFound)?.data
        } else {
            self.files.read(&location.path)?.into()
        };
        if bytes.len() > MAX_FILE_SIZE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        if bytes.starts_with(ELF_MAGIC) {
            return Err(io::Error::other("it is machine code, not Scheme source"));
        }
        Ok(File { location: location.clone(), bytes })
    }

    /// Adds the file to `sources` and reads its forms.
    pub fn read(
        &mut self,
        File { location, bytes }: File,
        includer: Option<FileId>,
        folds_case: bool,
        sources: &mut SourceMap,
    ) -> Result<Vec<Syntax>, Vec<Diagnostic>> {
        let name = location.path.display().to_string();
        let file = sources.files.push(SourceFile::new(name, decode(&bytes), location.is_builtin));
        self.loaded.insert(file, (location, includer));
        if let Err(error) = str::from_utf8(&bytes) {
            let start = decode(&bytes[..error.valid_up_to()]).len() as u32;
            let span = Span { file, start, end: start };
            let message =
                format!("the byte 0x{:02X} is not valid UTF-8", bytes[error.valid_up_to()]);
            return Err(vec![Diagnostic::error(span, message).with_help("save the file as UTF-8")]);
        }

        reader::read(file, &sources.files[file].text, folds_case)
    }

    pub fn location(&self, file: FileId) -> &Location {
        &self.loaded[&file].0
    }

    /// The locations of `file`, of the file that includes it, and so on.
    pub fn inclusion_chain(&self, file: FileId) -> impl Iterator<Item = &Location> {
        std::iter::successors(Some(file), |file| self.loaded[file].1)
            .map(|file| self.location(file))
    }
}

fn decode(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n").replace('\r', "\n")
}
