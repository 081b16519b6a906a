//! The ground's grain, in the stages by which it grows. See [`GRAIN_STAGES`].

use miette::Result;
use updraft_island::{GRAIN_STAGES, Layout};
use updraft_math::{Vec3, sqrt, vec2};

use super::Painter;
use super::encode::encode;
use crate::source::Source;

/// Paints a grey texture that tiles, and encodes each of its stages.
pub fn paint(source: &Source, (format, size): Layout, seed: i32) -> Result<Vec<u8>> {
    let painter = Painter::new(source, size, seed)?;
    let [width, height] = size;
    let whole = |column: u16, row: u16| {
        painter.texel(vec2((column % width).into(), (row % height).into())).0.x - 0.5
    };
    // The RDP has a texel's own value at a whole coordinate, so the filter is centred on one.
    let halved = |column: u16, row: u16| -> f32 {
        let taps = [(0, 0.18), (1, 0.64), (2, 0.18)];
        let line = |row| taps.map(|(step, it)| it * whole(2 * column + width + step - 1, row));
        taps.iter()
            .map(|(step, it)| it * line(2 * row + height + step - 1).iter().sum::<f32>())
            .sum()
    };
    let texel = |stage: u8, column: u16, row: u16| -> f32 {
        match stage {
            0 => whole(column, row),
            1 => {
                let around =
                    [0, 1, 2, 3].map(|it| halved((column + it % 2) / 2, (row + it / 2) / 2));
                0.5 * whole(column, row) + 0.125 * around.iter().sum::<f32>()
            }
            _ => {
                // Unrelated patterns keep their contrast when the squares of their shares add to 1.
                let grown = (f32::from(stage - 1) / f32::from(GRAIN_STAGES - 1)).powi(2);
                sqrt(grown) * whole(column, row) + sqrt(1.0 - grown) * halved(column, row)
            }
        }
    };
    let stage = |stage| encode(format, size, |x, y| (Vec3::splat(0.5 + texel(stage, x, y)), 1.0));
    Ok((0..GRAIN_STAGES).flat_map(stage).collect())
}
