//! The draw list's encoding.
//!
//! A list's first word is the number of bytes that it passes through to the RDP, so that room can
//! be kept for them. Commands follow, each a [`Header`] and the words that it announces.

/// The list ends.
pub const END: u8 = 0;
/// `words` RDP command words follow. `value` is 0 or [`PROVISIONAL`].
pub const PASS: u8 = 1;
/// `words` words follow, which replace the settings from word `value` on.
pub const SET: u8 = 2;
/// Draws the `words` words of mesh batches at the address `value`.
pub const MESH: u8 = 3;
/// The same for ground. One word follows: halfwords for origin column, origin row and cell size.
pub const GROUND: u8 = 4;
/// Draws the mesh batch of `words` words that follows.
pub const CARRIED: u8 = 5;

/// Passed words are taken back if the next [`PASS`], or the end, comes before a triangle is drawn.
pub const PROVISIONAL: u32 = u32::MAX;

/// A command's first word.
#[derive(Clone, Copy, Default)]
pub struct Header {
    /// One of the constants above.
    pub operation: u8,
    /// For what draws: the [`pixel_class`](updraft_rdp::Modes::pixel_class) of the RDP's modes.
    pub pixel_class: u8,
    pub style: u8,
    pub words: u16,
    pub value: u32,
}

impl Header {
    #[inline]
    pub fn pack(self) -> u64 {
        u64::from(self.pixel_class << 4 | self.operation) << 56
            | u64::from(self.style) << 48
            | u64::from(self.words) << 32
            | u64::from(self.value)
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        let [first, words, high, low] = halfwords(word);
        let [kind, style] = first.to_be_bytes();
        let (pixel_class, operation) = (kind >> 4, kind & 15);
        Self { operation, pixel_class, style, words, value: u32::from(high) << 16 | u32::from(low) }
    }
}

/// Four halfwords as a word, the first highest.
#[inline]
pub fn word(halfwords: [u16; 4]) -> u64 {
    let [first, second, third, fourth] = halfwords.map(u64::from);
    first << 48 | second << 32 | third << 16 | fourth
}

/// The reverse of [`word`].
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "each takes its own 16 bits")]
pub fn halfwords(word: u64) -> [u16; 4] {
    [(word >> 48) as u16, (word >> 32) as u16, (word >> 16) as u16, word as u16]
}

/// How a list names baked data: its address, or on a host the low 32 bits of that.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the console's addresses have 32 bits")]
pub fn address(bytes: &[u8]) -> u32 {
    bytes.as_ptr().addr() as u32
}
