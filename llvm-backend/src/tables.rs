//! The tables of names, record types and sites that `abi.h` declares.

use rustc_hash::FxHashMap;
use vivace_frontend::source::SourceMap;
use vivace_middle::mir::Program;

/// Each entry of a table is three 32-bit numbers.
#[derive(Default)]
pub struct RuntimeTables {
    pub names: Vec<u8>,
    pub record_types: Vec<u32>,
    pub sites: Vec<u32>,
    offsets: FxHashMap<String, u32>,
}

impl RuntimeTables {
    pub fn new(program: &Program, sources: &SourceMap) -> Self {
        let mut tables = Self::default();
        for record in program.tables.records.values() {
            let name = tables.name(&record.name);
            tables.record_types.extend([name, 0, record.fields.len() as u32]);
        }
        let unknown = tables.name("");
        tables.sites.extend([unknown, 0, 0]);
        for span in &program.sites {
            let file = &sources.files[span.file];
            let (name, position) = (tables.name(&file.name), file.position(span.start));
            tables.sites.extend([name, position.line, position.column]);
        }
        tables
    }

    fn name(&mut self, name: &str) -> u32 {
        *self.offsets.entry(name.to_owned()).or_insert_with(|| {
            let offset = self.names.len() as u32;
            self.names.extend(name.bytes().chain([0]));
            offset
        })
    }
}
