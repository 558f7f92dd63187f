//! Saved profiles. `docs/profiling.md` describes the format.
//!
//! Users keep these files, so every later release has to read them. A field may be added if it has
//! a default; any other change needs a new version, with the reader of the old one kept.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use vivace_frontend::FileSystem;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::source::{FileId, Position, SourceFile, SourceMap, Span};
use vivace_middle::profile::{Counts, Profile, Site};

const FORMAT: &str = "vivace-profile";
const VERSION: u64 = 1;

/// Reads a profile for these sources, with a warning for each file that has changed since.
pub fn load(
    path: &Path,
    files: &dyn FileSystem,
    sources: &SourceMap,
) -> Result<(Profile, Vec<Diagnostic>)> {
    let read = || SavedProfile::parse(&files.read(path)?);
    let saved = read().with_context(|| format!("cannot read the profile {}", path.display()))?;
    let (profile, stale) = saved.apply_to(sources);
    let warning = |name| {
        let message = format!(
            "the profile {} is stale: {name} has changed or is not part of this program, so its \
             counts are ignored",
            path.display()
        );
        Diagnostic::warning(None, message).with_help("make a new one with `vivace profile --save`")
    };
    Ok((profile, stale.into_iter().map(warning).collect()))
}

/// What every version starts with.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedProfile {
    format: String,
    version: u64,
    instructions: u64,
    files: Vec<SavedFile>,
}

#[derive(Serialize, Deserialize)]
struct SavedFile {
    name: String,
    blake3: String,
    sites: Vec<SavedSite>,
}

#[derive(Serialize, Deserialize)]
struct SavedSite {
    start: u32,
    end: u32,
    line: u32,
    column: u32,
    executions: u64,
    instructions: u64,
    calls: u64,
    checks: u64,
    boxes: u64,
    allocations: u64,
    bytes: u64,
    entries: u64,
    branches: BTreeMap<String, [u64; 2]>,
}

impl SavedProfile {
    pub fn new(profile: &Profile, sources: &SourceMap) -> Self {
        let save = |&id: &FileId| {
            let file = &sources.files[id];
            let sites = profile.sites.iter().filter(|(span, _)| span.file == id);
            let sites = sites.map(|(&span, site)| SavedSite::new(span, site, file)).collect();
            SavedFile { name: file.name.clone(), blake3: digest(file), sites }
        };
        let files = profile.files.iter().map(save).collect();
        Self { format: FORMAT.into(), version: VERSION, instructions: profile.instructions, files }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).expect("it holds only strings and numbers");
        bytes.push(b'\n');
        bytes
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "it is damaged, or was not written by `vivace profile --save`";
        let Header { format, version } = serde_json::from_slice(bytes).context(DAMAGED)?;
        ensure!(format == FORMAT && version > 0, DAMAGED);
        ensure!(
            version <= VERSION,
            "it has version {version}, and this release of Vivace reads up to version {VERSION}"
        );
        serde_json::from_slice(bytes).context(DAMAGED)
    }

    /// The counts for those of the sources that are unchanged, whatever their names are now, and
    /// the names of the files whose counts fit none.
    fn apply_to(&self, sources: &SourceMap) -> (Profile, Vec<&str>) {
        let digests: Vec<_> = sources.user_files().map(|(id, file)| (id, digest(file))).collect();
        let mut profile = Profile { instructions: self.instructions, ..Profile::default() };
        let mut stale = Vec::new();
        for saved in &self.files {
            // A file that is included twice is among the sources twice, and was saved twice.
            let fits = |(id, digest): &&(FileId, String)| {
                *digest == saved.blake3 && !profile.files.contains(id)
            };
            let Some(&(file, _)) = digests.iter().find(fits) else {
                stale.push(saved.name.as_str());
                continue;
            };
            profile.files.insert(file);
            profile.sites.extend(saved.sites.iter().map(|site| site.restore(file)));
        }
        (profile, stale)
    }
}

impl SavedSite {
    fn new(span: Span, site: &Site, file: &SourceFile) -> Self {
        let Position { line, column } = file.position(span.start);
        let Counts { instructions, calls, checks, boxes, allocations, bytes } = site.counts;
        Self {
            start: span.start,
            end: span.end,
            line,
            column,
            executions: site.executions,
            instructions,
            calls,
            checks,
            boxes,
            allocations,
            bytes,
            entries: site.entries,
            branches: site.branches.clone(),
        }
    }

    fn restore(&self, file: FileId) -> (Span, Site) {
        let Self { instructions, calls, checks, boxes, allocations, bytes, .. } = *self;
        let Self { start, end, executions, entries, .. } = *self;
        let counts = Counts { instructions, calls, checks, boxes, allocations, bytes };
        let site = Site { counts, executions, entries, branches: self.branches.clone() };
        (Span { file, start, end }, site)
    }
}

fn digest(file: &SourceFile) -> String {
    blake3::hash(file.text.as_bytes()).to_string()
}
