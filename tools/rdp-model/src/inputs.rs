//! Which of a pixel's values the combiner and the blender read.

use crate::command::bits;
use crate::state::{Cycle, Modes};

/// The lowest bits of a, b, c and d in `(a − b) × c + d`, for each cycle.
const COLOUR_SLOTS: [[u32; 4]; 2] = [[52, 28, 47, 15], [37, 24, 32, 6]];
const ALPHA_SLOTS: [[u32; 4]; 2] = [[44, 12, 41, 9], [21, 3, 18, 0]];
const COLOUR_WIDTHS: [u32; 4] = [4, 4, 5, 3];

/// What one cycle of the combiner reads.
#[derive(Clone, Copy, Debug, Default)]
struct Reads {
    combined: bool,
    texels: [bool; 2],
    shade: bool,
}

impl Reads {
    fn of(combiner: u64, cycle: usize) -> Self {
        let [a, b, c, d]: [u32; 4] =
            std::array::from_fn(|at| bits(combiner, COLOUR_SLOTS[cycle][at], COLOUR_WIDTHS[at]));
        // As a factor, 7 to 11 are the alphas of 0 to 4, and from 16 up is zero.
        let mut codes = match c {
            16.. => vec![d],
            7..=11 => vec![a, b, c - 7, d],
            _ => vec![a, b, c, d],
        };
        // In alpha's factor, 0 is the level of detail and 7 is zero.
        match ALPHA_SLOTS[cycle].map(|lowest| bits(combiner, lowest, 3)) {
            [_, _, 7, d] => codes.push(d),
            [a, b, 0, d] => codes.extend([a, b, d]),
            all => codes.extend(all),
        }
        let has = |code| codes.contains(&code);
        Self { combined: has(0), texels: [has(1), has(2)], shade: has(4) }
    }
}

/// What a material asks of a primitive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inputs {
    pub shade: bool,
    /// The primitive's tile, and the one after it.
    pub tiles: [bool; 2],
    /// COMBINED is read before any cycle has made it.
    pub early_combined: bool,
    /// TEXEL1 is read in the last cycle, where it belongs to the next pixel.
    pub late_second_texel: bool,
}

impl Inputs {
    pub fn of(modes: Modes, combiner: u64) -> Self {
        let [first, last] = [0, 1].map(|cycle| Reads::of(combiner, cycle));
        let blends = modes.has(Modes::ALWAYS_BLEND | Modes::ANTI_ALIAS);
        let [first_fogs, last_fogs] = [26, 24].map(|lowest| bits(modes.0, lowest, 2) == 2);
        match modes.cycle() {
            Cycle::Fill => Self::default(),
            Cycle::Copy => Self { tiles: [true, false], ..Self::default() },
            // One cycle takes the combiner's second setting and the blender's first.
            Cycle::One => Self {
                shade: last.shade || blends && first_fogs,
                tiles: [last.texels[0], false],
                early_combined: last.combined,
                late_second_texel: last.texels[1],
            },
            // The texels move up between cycles, so the second's TEXEL0 is the second tile.
            Cycle::Two => Self {
                shade: first.shade || last.shade || first_fogs || blends && last_fogs,
                tiles: [first.texels[0], first.texels[1] || last.texels[0]],
                early_combined: first.combined,
                late_second_texel: last.texels[1],
            },
        }
    }

    /// The tiles that a primitive with this first tile samples.
    pub fn tiles_from(self, first: usize) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&after| self.tiles[after]).map(move |after| (first + after) % 8)
    }
}
