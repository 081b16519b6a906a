//! The garden behind a village's house.

use updraft_island::Finish;
use updraft_math::{Magnitude, Vec2, Vec3, to_integer, vec2};

use super::land::Land;
use super::props::Block;
use super::recipe::Recipe;
use crate::model::Piece;
use crate::model::shape::{Pattern, panel, plate};
use crate::noise::chance;

/// From a house's middle to its garden's.
const BEHIND_M: f32 = 15.0;
const HALF_SIZE_M: Vec2 = vec2(8.5, 7.0);
/// A hedge is too low to be worth hitting, so it is not solid.
const HEDGE_M: f32 = 1.5;
/// A bed stands clear of the ground, whose triangles are not quite where its corners are measured.
const BED_M: f32 = 0.45;

pub struct Garden {
    /// Its forward direction leads away from the house.
    pub plot: Block,
    key: [i32; 2],
}

impl Garden {
    pub fn behind(house_m: Vec2, away: Vec2, land: &Land) -> Self {
        let centre_m = land.surface_m(house_m + away * BEHIND_M);
        let plot = Block { centre_m, half_size_m: HALF_SIZE_M.extend(0.0), forward: away };
        Self { plot, key: house_m.to_array().map(to_integer) }
    }

    pub fn whim(&self, what: i32) -> f32 {
        chance(what + 20, self.key)
    }

    /// A place in it, from −1 to 1 across and away from the house. Half of them are mirrored.
    fn place_m(&self, share: Vec2) -> Vec2 {
        let local_m = share * HALF_SIZE_M * vec2((self.whim(0) - 0.5).signum(), 1.0);
        let Block { centre_m, forward, .. } = self.plot;
        centre_m.truncate() + forward * local_m.y - forward.perp() * local_m.x
    }

    /// Its middle and its far corners, which must all be on open, gentle ground.
    pub fn marks_m(&self) -> [Vec2; 3] {
        [Vec2::ZERO, vec2(-1.0, 1.0), Vec2::ONE].map(|share| self.place_m(share))
    }

    /// Where its tree stands, if it has one.
    pub fn tree_m(&self) -> Option<Vec2> {
        (self.whim(1) < 0.35).then(|| self.place_m(vec2(-0.65, 0.4)))
    }

    /// A bed of some crop, and a hedge or a wall along the back.
    pub fn build(&self, recipe: &Recipe, land: &Land) -> Piece {
        let palette = &recipe.palette;
        let point_m = |x, y, up_m| land.surface_m(self.place_m(vec2(x, y))) + Vec3::Z * up_m;
        let mut bed_m = [(-0.2, -0.6), (0.85, -0.6), (0.85, 0.7), (-0.2, 0.7)]
            .map(|(x, y)| point_m(x, y, BED_M));
        if (bed_m[1] - bed_m[0]).cross(bed_m[2] - bed_m[0]).z < 0.0 {
            bed_m.reverse();
        }
        let mut faces = panel(bed_m, palette.crops.pick(self.whim(2)).0, Pattern::Tiles);
        let fence = if self.whim(3) < 0.75 {
            palette.wood.0.midpoint(palette.grass.0)
        } else {
            palette.walls.pick(self.whim(4)).0
        };
        let outline = [(-1.0, -0.4), (1.0, -0.4), (1.0, HEDGE_M), (-1.0, HEDGE_M)];
        faces.extend(plate(outline.map(|(x, up_m)| point_m(x, 1.0, up_m)).to_vec(), fence));
        Piece { faces, is_solid: false, last_level: 0, finish: Finish::Paint }
    }

    /// Whether another is so near that the two would overlap.
    pub fn crowds(&self, other: &Self) -> bool {
        (self.plot.centre_m - other.plot.centre_m).magnitude() < 2.0 * HALF_SIZE_M.x
    }
}
