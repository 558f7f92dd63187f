//! Reads from an object file's DWARF the places that each variable is ever in.

use crate::emit::trace;
use gimli::{AttributeValue, EndianSlice, Operation, RelocateReader, RunTimeEndian};
use object::{Object, ObjectSection, RelocationMap};
use std::error::Error;
use vivace_frontend::hir::VariableId;

pub struct Location {
    pub variable: VariableId,
    pub is_float: bool,
    /// DWARF's number for it, or `None` for the stack.
    pub register: Option<u16>,
}

type Reader<'a> = RelocateReader<EndianSlice<'a, RunTimeEndian>, Relocations<'a>>;

pub fn locations(contents: &[u8]) -> Result<Vec<Location>, Box<dyn Error>> {
    let file = object::File::parse(contents)?;
    let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let sections = gimli::DwarfSections::load(|id| match file.section_by_name(id.name()) {
        Some(section) => object::Result::Ok((section.data()?, section.relocation_map()?)),
        None => Ok(Default::default()),
    })?;
    let dwarf = sections.borrow(|(data, map)| {
        RelocateReader::new(EndianSlice::new(data, endian), Relocations(map))
    });

    let mut found = Vec::new();
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        read_unit(dwarf.unit(header)?.unit_ref(&dwarf), &mut found)?;
    }
    Ok(found)
}

fn read_unit(unit: gimli::UnitRef<Reader>, found: &mut Vec<Location>) -> gimli::Result<()> {
    let mut entries = unit.entries();
    while let Some(entry) = entries.next_dfs()? {
        let line = entry.attr_value(gimli::DW_AT_decl_line).and_then(|line| line.udata_value());
        let (Some(line), Some(location)) = (line, entry.attr_value(gimli::DW_AT_location)) else {
            continue;
        };
        let mut expressions = Vec::new();
        if let AttributeValue::Exprloc(expression) = location {
            expressions.push(expression);
        } else if let Some(mut list) = unit.attr_locations(location)? {
            while let Some(range) = list.next()? {
                expressions.push(range.data);
            }
        }
        let (variable, is_float) = trace::read_variable(line as u32);
        for expression in expressions {
            let operations: Vec<_> =
                expression.operations(unit.encoding()).collect::<Result<_, _>>()?;
            let register = match operations[..] {
                [Operation::Register { register }] => Some(register.0),
                [Operation::RegisterOffset { .. } | Operation::FrameOffset { .. }] => None,
                // A fixnum may be held without its tag, which a shift then gives back.
                [Operation::RegisterOffset { register, offset: 0, .. }, ref rest @ ..]
                    if only_tags(rest) =>
                {
                    Some(register.0)
                }
                [_, Operation::Deref { .. }, ref rest @ ..] if only_tags(rest) => None,
                // The value is nowhere, though a debugger could work it out.
                _ => continue,
            };
            found.push(Location { variable, is_float, register });
        }
    }
    Ok(())
}

/// Whether the operations do no more than widen a number and shift it left.
fn only_tags(operations: &[Operation<Reader>]) -> bool {
    use Operation::{And, Convert, Shl, StackValue, UnsignedConstant};
    let [widening @ .., Shl, StackValue] = operations else { return false };
    widening.iter().all(|it| matches!(it, And | Convert { .. } | UnsignedConstant { .. }))
}

/// Until an object is linked, the offsets from one section into another are relocations.
#[derive(Clone, Copy, Debug)]
struct Relocations<'a>(&'a RelocationMap);

impl gimli::Relocate for Relocations<'_> {
    fn relocate_address(&self, offset: usize, value: u64) -> gimli::Result<u64> {
        Ok(self.0.relocate(offset as u64, value))
    }

    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(self.0.relocate(offset as u64, value as u64) as usize)
    }
}
