//! The assembled microcode, and the words that pass between it and the CPU.
//!
//! Load [`CODE`] and [`DATA`] once. For each list, write [`Job::arguments`] to the start of the
//! RSP's data memory and run from address 0. After its `break`, give the first twelve words of that
//! memory to [`counts`].

use crate::Counts;

/// The RSP's instruction memory. The source is in this crate's `microcode` folder.
pub const CODE: &[u32] = &include!(concat!(env!("OUT_DIR"), "/code.rs"));
/// The RSP's data memory.
pub const DATA: &[u32] = &include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// The parts of the code that take turns in the instruction memory. The microcode reads them from
/// here by DMA, which is safe from the cache since the CPU never writes to them.
static OVERLAYS: &Aligned<[u32]> = &Aligned(include!(concat!(env!("OUT_DIR"), "/overlays.rs")));

#[repr(align(8))]
struct Aligned<T: ?Sized>(T);

/// One run of the microcode. It goes around the CPU's cache, so both slices should be uncached.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// A finished [`DrawList`](crate::DrawList).
    pub list: &'a [u64],
    /// Where the RDP's commands go. The microcode writes nowhere else.
    pub output: &'a [u64],
    /// Whether the RDP is to run the commands as they land. It is then still at work when the
    /// microcode ends, and has had no Sync Full.
    pub feed_rdp: bool,
}

impl Job<'_> {
    /// The words for the start of the data memory.
    pub fn arguments(&self) -> [u32; 5] {
        let physical = |at: *const u64| u32::try_from(at.addr() & 0x00FF_FFFF).unwrap_or_default();
        let output = self.output.as_ptr_range();
        let [list, start, end] = [self.list.as_ptr(), output.start, output.end].map(physical);
        [list, start, end, self.feed_rdp.into(), physical(OVERLAYS.0.as_ptr().cast())]
    }
}

/// What a run did, from the words at the start of the data memory.
///
/// # Panics
/// If there are fewer than twelve.
pub fn counts(data: &[u32]) -> Counts {
    Counts { words: data[8] / 8, submitted: data[9], drawn: data[10], dropped: data[11] }
}

/// Roughly how many cycles the RDP needs for the spans and the pixels of a run's triangles, from
/// the first twenty words of the data memory.
pub fn fill_cycles(data: &[u32; 20]) -> u32 {
    data[12..16].iter().map(|lanes| 16 * ((lanes >> 16) + (lanes & 0xFFFF))).sum()
}

/// How many rows at the top of the screen a run wrote no depth in, from the same words.
pub fn rows_without_depth(data: &[u32; 20]) -> u8 {
    let lanes = data[16..].iter().flat_map(|pair| [pair >> 16, pair & 0xFFFF]);
    // A corner above the screen is negative, and so does not fit.
    lanes.map(|quarters| u8::try_from(quarters / 4).unwrap_or(0)).min().unwrap_or(0)
}
