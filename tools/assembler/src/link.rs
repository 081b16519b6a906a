//! Gives code its addresses. Overlays take turns at the start of the instruction memory, and the
//! code that is always loaded follows the longest of them.

use std::fmt::Write;

use crate::expression::{Symbols, define};
use crate::instruction::Instruction;
use crate::parse::Region;
use crate::source::{Error, Line};
use crate::{MEMORY_BYTES, pipeline, recompiler, schedule};

/// What DMA moves is a multiple of this.
const TRANSFER_BYTES: usize = 8;

/// An overlay, or the code that is always loaded.
pub struct Section<'r, 'a> {
    pub overlay: Option<usize>,
    pub address: usize,
    /// Each region, and its instructions in their final order.
    regions: Vec<(&'r Region<'a>, Vec<Instruction<'a>>)>,
}

/// Orders every region, and defines the labels and each overlay's `NAME.offset` and `NAME.bytes`.
/// The overlays come first.
pub fn place<'r, 'a>(
    regions: &'r [Region<'a>],
    overlays: &[(&Line, &str)],
    symbols: &mut Symbols,
) -> Result<Vec<Section<'r, 'a>>, Error> {
    refuse_jumps_between_overlays(regions)?;
    let (mut sections, mut offset, mut longest) = (Vec::new(), 0, 0);
    for (index, (line, name)) in overlays.iter().enumerate() {
        let section = Section::new(regions, Some(index), 0, symbols)?;
        for (part, value) in [("offset", offset), ("bytes", section.bytes())] {
            define(symbols, &format!("{name}.{part}"), value as i64)
                .map_err(|cause| line.error(cause))?;
        }
        offset += section.bytes();
        longest = longest.max(section.bytes());
        sections.push(section);
    }
    sections.push(Section::new(regions, None, longest, symbols)?);
    Ok(sections)
}

fn refuse_jumps_between_overlays(regions: &[Region]) -> Result<(), Error> {
    let in_overlays = regions.iter().filter(|region| region.overlay.is_some());
    for region in in_overlays.clone() {
        let others = in_overlays.clone().filter(|other| other.overlay != region.overlay);
        let labels: Vec<_> = others.filter_map(|other| Some(other.label?.1)).collect();
        let leaves = |instruction: &&Instruction| {
            instruction.kind.has_delay_slot()
                && instruction.number.is_some_and(|(_, target)| labels.contains(&target))
        };
        if let Some(jump) = region.instructions.iter().find(leaves) {
            return Err(jump.line.error("that label is in another overlay, which is not loaded"));
        }
    }
    Ok(())
}

impl<'r, 'a> Section<'r, 'a> {
    fn new(
        regions: &'r [Region<'a>],
        overlay: Option<usize>,
        address: usize,
        symbols: &mut Symbols,
    ) -> Result<Self, Error> {
        let mut section = Self { overlay, address, regions: Vec::new() };
        for region in regions.iter().filter(|region| region.overlay == overlay) {
            if let Some((line, label)) = region.label {
                let here = address + 4 * section.instructions().count();
                define(symbols, label, here as i64).map_err(|cause| line.error(cause))?;
            }
            section.regions.push((region, schedule::arrange(region)?));
        }
        Ok(section)
    }

    fn instructions(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.regions.iter().flat_map(|(_, ordered)| ordered)
    }

    fn bytes(&self) -> usize {
        let unit = if self.overlay.is_some() { TRANSFER_BYTES } else { 1 };
        (4 * self.instructions().count()).next_multiple_of(unit)
    }

    /// The section's words. Its lines are added to `listing`.
    pub fn encode(&self, symbols: &Symbols, listing: &mut String) -> Result<Vec<u32>, Error> {
        let mut words = Vec::new();
        for (region, ordered) in &self.regions {
            if let Some((_, label)) = region.label {
                _ = writeln!(listing, "{label}:");
            }
            for (instruction, cycle) in ordered.iter().zip(pipeline::cycles(ordered)) {
                let (address, line) = (self.address + 4 * words.len(), instruction.line);
                if address >= MEMORY_BYTES {
                    let over = (self.address + self.bytes() - MEMORY_BYTES) / 4;
                    return Err(line.error(format!("the code is {over} instructions too long")));
                }
                let word =
                    instruction.encode(address, symbols).map_err(|cause| line.error(cause))?;
                let text = if word == 0 { "nop" } else { &line.text };
                _ = writeln!(listing, "  {address:03x} {word:08x} {cycle:4}  {text}");
                words.push(word);
            }
        }
        if let Some(stale) =
            recompiler::stale_constant(&words).and_then(|index| self.instructions().nth(index))
        {
            return Err(stale.line.error(
                "ParaLLEl RSP may get this constant wrong, having just loaded it elsewhere: use \
                another form, such as `blez` for `beqz`",
            ));
        }
        words.resize(self.bytes() / 4, 0);
        Ok(words)
    }
}
