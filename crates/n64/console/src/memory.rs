//! The RAM map that this crate's `ld/link.ld` fixes, in types that are safe for DMA.
//!
//! Devices do not see the CPU's cache. Memory that they share is either whole cache lines,
//! which can be flushed without harming a neighbour, or never cached at all.

use core::ops::Range;
use core::ptr::with_exposed_provenance_mut;
use core::slice;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::cache;

/// The addresses between two symbols of the linker script.
macro_rules! region {
    ($start:ident..$end:ident) => {{
        unsafe extern "C" {
            static $start: u8;
            static $end: u8;
        }
        (&raw const $start).expose_provenance()..(&raw const $end).expose_provenance()
    }};
}
pub(crate) use region;

/// One line of the data cache: the unit of memory that the cartridge can fill.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(16))]
pub struct CacheLine(pub [u8; cache::LINE_BYTES]);

impl CacheLine {
    /// How many lines hold this many bytes.
    pub const fn count_for(bytes: usize) -> usize {
        bytes.div_ceil(cache::LINE_BYTES)
    }
}

/// Makes what the CPU has written to `lines` visible to the RSP and the RDP.
pub fn publish(lines: &[CacheLine]) {
    let Range { start, end } = lines.as_ptr_range();
    cache::flush(start.expose_provenance()..end.expose_provenance());
}

/// Command words that the CPU reaches only around its cache, so every device sees the same.
pub struct Uncached(&'static mut [u64]);

impl Uncached {
    /// # Safety
    ///
    /// The addresses must be whole cache lines of RAM that nothing else uses.
    unsafe fn new(addresses: Range<usize>) -> Self {
        cache::flush(addresses.clone());
        let start = with_exposed_provenance_mut(cache::uncached(addresses.start));
        // SAFETY: the caller gives the range away, and any bits are a `u64`.
        Self(unsafe { slice::from_raw_parts_mut(start, addresses.len() / size_of::<u64>()) })
    }

    /// The words.
    pub fn words(&self) -> &[u64] {
        self.0
    }

    /// The words, for writing.
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0
    }
}

/// The program's share of the RAM map.
pub struct Memory {
    /// How much RAM the console has. The map uses 4 MiB whatever this is.
    pub installed_bytes: u32,
    /// Room for what is loaded from the cartridge.
    pub assets: &'static mut [CacheLine],
    /// Two draw lists: the CPU fills one while the RSP reads the other.
    pub lists: [Uncached; 2],
    /// Where the RSP writes a frame's commands for the RDP.
    pub stream: Uncached,
}

impl Memory {
    pub(crate) fn new(installed_bytes: u32) -> Self {
        let assets = region!(__assets_start..__assets_end);
        let lists = region!(__lists_start..__lists_end);
        let middle = lists.start + lists.len() / 2;
        // SAFETY: start-up calls this once, and the linker script keeps the regions apart.
        unsafe {
            Self {
                installed_bytes,
                assets: slice::from_raw_parts_mut(
                    with_exposed_provenance_mut(assets.start),
                    assets.len() / cache::LINE_BYTES,
                ),
                lists: [Uncached::new(lists.start..middle), Uncached::new(middle..lists.end)],
                stream: Uncached::new(region!(__stream_start..__stream_end)),
            }
        }
    }
}

/// The size of the RAM map, from the exception vectors to the end of the stream.
pub fn mapped_bytes() -> usize {
    region!(__stream_start..__stream_end).end - 0x8000_0000
}
