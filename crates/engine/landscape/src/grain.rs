//! The grain on near ground. It grows as the camera climbs, so that it is neither a blur nor a
//! shimmer, and each size melts into the next.

use updraft_geometry::{Baked, DrawList};
use updraft_island::{GRAIN_STAGES, LandTexture};
use updraft_math::{lerp, max, min, nearest, to_integer};
use updraft_rdp::{Edge, Tile};

use crate::{Landscape, material};

/// It is strongest under the camera, and gone before it would shimmer.
const STRENGTH: f32 = 0.46;
/// The tile shift of the finest size, whose texels are 16 cm across.
const FINEST_SHIFT: i8 = -1;
/// How far off each size shows.
const RANGES_M: [f32; 4] = [90.0, 150.0, 250.0, 400.0];
/// The camera's heights between which each size gives way to the next.
const CHANGES_M: [[f32; 2]; 3] = [[4.5, 8.0], [12.0, 20.0], [34.0, 56.0]];
/// A camera that looks straight down sees the ground as large as a level one would from this share of
/// its height.
const OVERHEAD_SHARE: f32 = 0.3;

const TILE: Tile =
    Tile { start_word: 384, ..material::tile(LandTexture::Ground.layout(), Edge::Repeat) };
const STAGE_BYTES: u32 = (TILE.format.row_words(TILE.size[0]) * TILE.size[1] * 8) as u32;

/// The grain for one height of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    shift: i8,
    /// Which of the baked pictures.
    stage: u8,
    pub range_m: i32,
}

impl Grain {
    pub fn seen_in(landscape: &Landscape) -> Self {
        let overhead = landscape.view.forward().z * landscape.view.forward().z;
        Self::at(landscape.above_ground_m * lerp(1.0, OVERHEAD_SHARE, overhead))
    }

    fn at(above_ground_m: f32) -> Self {
        let share = |&[from_m, to_m]: &[f32; 2]| {
            min(max(above_ground_m - from_m, 0.0) / (to_m - from_m), 1.0)
        };
        let growth: f32 = CHANGES_M.iter().map(share).sum();
        let stages: u8 = to_integer(growth * f32::from(GRAIN_STAGES));
        let (size, stage) = (stages / GRAIN_STAGES, stages % GRAIN_STAGES);
        let [near_m, far_m] =
            [size, size + 1].map(|it| RANGES_M[usize::from(it).min(RANGES_M.len() - 1)]);
        Self {
            shift: FINEST_SHIFT + size.cast_signed() + i8::from(stage >= 2),
            stage,
            range_m: nearest(lerp(near_m, far_m, growth - f32::from(size))),
        }
    }

    /// The commands that make it tile 0.
    pub fn describe(self) -> [u64; 2] {
        Tile { shift: self.shift, ..TILE }.describe()
    }

    /// Loads it, and sets how it fades.
    pub fn load(self, list: &mut DrawList, landscape: &Landscape) {
        let all = Baked::from(landscape.art.texture(LandTexture::Ground));
        let address = all.address.wrapping_add(u32::from(self.stage) * STAGE_BYTES);
        material::load(list, Baked { address, ..all }, TILE);
        list.ground_detail(STRENGTH, self.range_m as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_climb_passes_through_every_stage_of_every_size_in_turn() {
        let mut last = Grain::at(-5.0);
        assert_eq!(last, Grain { shift: FINEST_SHIFT, stage: 0, range_m: 90 });
        for grain in (0..1000_u16).map(|step| Grain::at(f32::from(step) * 0.1)) {
            assert!([last.stage, (last.stage + 1) % GRAIN_STAGES].contains(&grain.stage));
            let has_doubled = (last.stage, grain.stage) == (1, 2);
            assert_eq!(grain.shift, last.shift + i8::from(has_doubled));
            assert!((0..5).contains(&(grain.range_m - last.range_m)));
            last = grain;
        }
        assert_eq!(last, Grain { shift: 2, stage: 0, range_m: 400 });
    }
}
