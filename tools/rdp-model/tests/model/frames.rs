//! Commands to build frames from.

use updraft_rdp::{Input, Mix, Modes, Rectangle, combine, command_words, depth_image};

pub const SYNC_FULL: u64 = 0x29 << 56;
pub const FILL_MODE: u64 = 0x2F30 << 48;
pub const COPY_MODE: u64 = 0x2F20 << 48;
pub const TEST_DEPTH: u64 = 1 << 4;
pub const WRITE_DEPTH: u64 = 1 << 5;
pub const READ_IMAGE: u64 = 1 << 6;
pub const ONE_CYCLE: u64 = Modes::OPAQUE.command();
pub const TWO_CYCLES: u64 = Modes::OPAQUE.two_cycles().command();
pub const FLAT: u64 = just(Input::Primitive);

pub const fn just(input: Input) -> u64 {
    combine(Mix::just(input), Mix::just(Input::One))
}

fn image(code: u64, bits: u32, address: u64) -> u64 {
    code << 56 | u64::from(bits.ilog2() - 2) << 51 | 319 << 32 | address
}

pub fn colour_image(bits: u32, address: u64) -> u64 {
    image(0x3F, bits, address)
}

pub fn texture_image(bits: u32, address: u64) -> u64 {
    image(0x3D, bits, address)
}

/// A command with two corners in whole pixels or texels, the nearer first.
pub fn with_corners(code: u64, tile: u64, [left, top, right, bottom]: [u64; 4]) -> u64 {
    code << 56 | left << 46 | top << 34 | tile << 24 | right << 14 | bottom << 2
}

pub fn scissor(left: u64, right: u64) -> u64 {
    with_corners(0x2D, 0, [left, 0, right, 240])
}

pub fn rectangle(right: u16, bottom: u16) -> Rectangle {
    Rectangle { left: 0, top: 0, right: right * 4, bottom: bottom * 4 }
}

/// A right triangle, with its square corner at the top left. `code` is from 8 to 15.
pub fn triangle(code: u64, [left, top]: [i64; 2], [width, height]: [i64; 2]) -> Vec<u64> {
    let y = |row: i64| (row * 4).cast_unsigned() & 0x3FFF;
    let edge = |x: i64, slope: i64| (x << 48 | slope & 0xFFFF_FFFF).cast_unsigned();
    let first = code << 56 | 1 << 55 | y(top + height) << 32 | y(top) << 16 | y(top);
    let mut words = vec![first, edge(left + width, -(width << 16) / height), edge(left, 0)];
    words.resize(command_words(first), 0);
    words
}

/// A screen to draw on, with its depth in another bank, and then `parts`.
pub fn frame(parts: &[&[u64]]) -> Vec<u64> {
    let start =
        [colour_image(16, 0x30_0000), depth_image(0x10_0000), scissor(0, 320), ONE_CYCLE, FLAT];
    [&start, &parts.concat()[..]].concat()
}
