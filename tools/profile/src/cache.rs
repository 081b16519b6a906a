//! The CPU's two caches. Each is direct-mapped, so an address has only one line that can hold it.

/// In either cache.
pub const LINES: usize = 512;
pub const CODE_LINE_BYTES: u32 = 32;
pub const DATA_LINE_BYTES: u32 = 16;
/// What ares charges.
const CODE_MISS_CYCLES: u32 = 48;
const DATA_MISS_CYCLES: u32 = 40;

/// It starts empty, as it nearly is of a frame's code and data when the next frame begins.
pub struct Caches {
    code: [u32; LINES],
    /// Each line's address, and whether it has been written to.
    data: [(u32, bool); LINES],
}

impl Caches {
    pub const EMPTY: Self = Self { code: [0; LINES], data: [(0, false); LINES] };

    /// The cycles that fetching an instruction waits.
    pub fn fetch(&mut self, address: u32) -> u32 {
        let line = address / CODE_LINE_BYTES;
        let is_missing = std::mem::replace(&mut self.code[line as usize % LINES], line) != line;
        CODE_MISS_CYCLES * u32::from(is_missing)
    }

    /// The cycles that a load or a store waits. The first store to a line pays for writing it back.
    pub fn access(&mut self, address: u32, is_store: bool) -> u32 {
        let line = address / DATA_LINE_BYTES;
        let (held, is_written) = &mut self.data[line as usize % LINES];
        let is_missing = std::mem::replace(held, line) != line;
        *is_written &= !is_missing;
        let is_first_store = is_store && !std::mem::replace(is_written, true);
        DATA_MISS_CYCLES * (u32::from(is_missing) + u32::from(is_first_store))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_a_cache_apart_evict_each_other() {
        let (mut caches, base) = (Caches::EMPTY, 0x8000_0400);
        let code = [0, 28, 32, 16 * 1024, 0].map(|offset| caches.fetch(base + offset));
        assert_eq!(code, [48, 0, 48, 48, 48]);
        let data = [(0, false), (4, true), (8, true), (8 * 1024, true), (0, false)];
        let data = data.map(|(offset, is_store)| caches.access(base + offset, is_store));
        assert_eq!(data, [40, 40, 0, 80, 40]);
    }
}
