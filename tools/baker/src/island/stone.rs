//! The island's rock face, and how it and masonry are laid on triangles.

use std::f32::consts::FRAC_1_SQRT_2;

use updraft_island::{LandTexture, Layout, MASONRY_SHIFT, ROCK_FACE_LAYOUT, ROCK_FACE_SHIFT};
use updraft_math::{Magnitude, Vec2, Vec3, vec2};

use super::recipe::{Recipe, Strata};
use crate::model::mesh::{Face, facing};
use crate::noise::Noise;
use crate::texture::encode::encode;
use crate::texture::tiling;

/// The height after which the rock face repeats, or as near to it as the strata allow.
const USUAL_PERIOD_M: f32 = 170.0;
/// Strata that repeat more slowly than this are broad enough for vertex colours to show.
const LONGEST_PERIOD_M: f32 = 250.0;
/// The width of a texel of grit on rock, and its side on masonry.
const ROCK_TEXEL_M: f32 = 0.42;
const MASONRY_TEXEL_M: f32 = 0.125;
/// The corners of a triangle lie within this many texels of each other, or it is laid coarser.
const WIDEST_TEXELS: f32 = 1000.0;
/// The textures can brighten a colour by four fifths, and the RDP turns 1.5 into black.
pub const BRIGHTEST_ROCK: f32 = 0.82;
/// The rock face multiplies a colour by this much at the least and at the most.
const FACTORS: [f32; 2] = [0.5, 1.47];

pub struct Rock<'a> {
    seed: i32,
    /// Those that the rock face shows.
    strata: Option<&'a Strata>,
    period_m: f32,
    folds: Noise,
}

impl<'a> Rock<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let strata = recipe.strata.as_ref().filter(|it| it.period_m() <= LONGEST_PERIOD_M);
        let period_m = strata.map_or(USUAL_PERIOD_M, |it| {
            it.period_m() * (USUAL_PERIOD_M / it.period_m()).round().max(1.0)
        });
        let seed = i32::from(recipe.seed) + 40;
        Self { seed, strata, period_m, folds: Noise::rolling(seed, 130.0, 1) }
    }

    /// How much the rock face's strata brighten a colour at a height.
    pub fn band(&self, height_m: f32) -> f32 {
        self.strata.map_or(1.0, |strata| {
            let share =
                strata.colour(height_m).element_sum() / strata.mean().element_sum().max(0.01);
            // Short of the whole range, so that even the palest band shows its cracks.
            1.0 + (0.8 * (share - 1.0)).clamp(-0.32, 0.34)
        })
    }

    /// See [`updraft_island::Header::rock_face`].
    pub fn face(&self) -> Vec<u8> {
        let (format, size) = ROCK_FACE_LAYOUT;
        // Without strata, the crags have the whole range to themselves.
        let contrast = if self.strata.is_some() { 0.8 } else { 1.15 };
        let factor = |texel: Vec2| {
            let place = texel / Vec2::from(size.map(f32::from));
            let crags = 0.27 * tiling::stones(self.seed, place, vec2(3.0, 9.0))
                + 0.13 * tiling::stones(self.seed + 4, place, vec2(8.0, 6.0))
                + 0.15 * tiling::stones(self.seed + 1, place, vec2(7.0, 30.0))
                + 0.1 * tiling::noise(self.seed + 2, place, vec2(2.0, 64.0))
                + 0.07 * tiling::noise(self.seed + 3, place, vec2(32.0, 128.0));
            self.band((2.0 - place.y) * self.period_m) * (1.0 + contrast * crags)
        };
        encode(format, size, |column, row| {
            let taps = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                .map(|way| factor(vec2(column.into(), row.into()) + 0.3 * way));
            let factor = (taps.iter().sum::<f32>() / 4.0).clamp(FACTORS[0], FACTORS[1]);
            (Vec3::splat(factor - 0.5), 1.0)
        })
    }

    /// The texels of a triangle of rock, laid from whichever side it faces most. Rows follow the
    /// height alone, so the strata run on from one triangle to the next.
    pub fn lay(&self, face_m: [Vec3; 3]) -> [Vec2; 3] {
        let (normal, period) = (facing(face_m), period(ROCK_FACE_LAYOUT, ROCK_FACE_SHIFT));
        let diagonal = Vec2::splat(FRAC_1_SQRT_2);
        let ways = [Vec2::X, diagonal, Vec2::Y, diagonal.perp()];
        let slant = |way: &Vec2| way.dot(normal.truncate()).abs();
        let along =
            ways.into_iter().min_by(|a, b| slant(a).total_cmp(&slant(b))).unwrap_or(Vec2::X);
        let texel = |point_m: Vec3| {
            let place_m = point_m.truncate();
            // Folds hide the repeats.
            let folded_m = self.folds.offset(place_m + 0.7 * point_m.z) * vec2(7.0, 3.0);
            // Level rock has no height to be laid by.
            let down_m = if normal.z.abs() > 0.9 { along.perp_dot(place_m) } else { -point_m.z };
            (vec2(along.dot(place_m), down_m) + folded_m)
                / vec2(ROCK_TEXEL_M, self.period_m / period.y)
        };
        near_zero(face_m.map(texel), period)
    }
}

/// Lays level courses on a triangle, in its model's own axes.
pub fn lay_masonry(face: &mut Face) {
    let face_m = face.map(|corner| corner.position_m);
    let normal = facing(face_m);
    let along = Vec3::Z.cross(normal).direction_or(Vec3::X);
    let texel = |it: Vec3| vec2(it.dot(along), it.dot(along.cross(normal))) / MASONRY_TEXEL_M;
    let period = period(LandTexture::Masonry.layout(), MASONRY_SHIFT);
    for (corner, texel) in face.iter_mut().zip(near_zero(face_m.map(texel), period)) {
        corner.texel = texel;
    }
}

/// The texels of grit after which a coarser texture repeats.
fn period((_, size): Layout, shift: i8) -> Vec2 {
    Vec2::from(size.map(|texels| f32::from(texels << shift)))
}

/// Moves a triangle's texels by whole periods into the range that a vertex can hold.
fn near_zero(texels: [Vec2; 3], period: Vec2) -> [Vec2; 3] {
    let [a, b, c] = texels;
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let scale = (WIDEST_TEXELS / (high - low).max(Vec2::ONE)).min(Vec2::ONE);
    // Most neighbours get the same offset from this longer step, and so can share vertices.
    let step = period.max(Vec2::splat(512.0));
    let offset = (low.midpoint(high) * scale / step).round() * step;
    texels.map(|texel| texel * scale - offset)
}

#[cfg(test)]
mod tests {
    use updraft_math::vec3;

    use super::*;

    fn recipe(strata: &str) -> Recipe {
        toml::from_str(&format!("airfield.centre_m = [0, 0]\n{strata}")).unwrap()
    }

    #[test]
    fn rock_is_not_stretched_whichever_way_a_cliff_faces_and_always_fits_a_vertex() {
        let recipe = recipe("");
        let rock = Rock::new(&recipe);
        for (turn, height_m) in (0..40_u8).flat_map(|turn| [(turn, 60.0), (turn, 1900.0)]) {
            let along = Vec2::from(updraft_math::sin_cos(turn.into())).extend(0.0);
            let foot_m = vec3(2300.0, -1700.0, 30.0);
            let top_m = foot_m + Vec3::Z * height_m + Vec3::Z.cross(along) * 20.0;
            let [foot, side, top] = rock.lay([foot_m, foot_m + along * 80.0, top_m]);
            assert!((0.7..1.3).contains(&((side - foot).x.abs() * ROCK_TEXEL_M / 80.0)));
            assert!((155.0..1024.0).contains(&(foot - top).y));
            assert!([foot, side, top].iter().all(|it| it.abs().max_element() < 1023.0));
        }
    }

    #[test]
    fn the_rock_face_holds_a_whole_number_of_the_strata() {
        let recipe = recipe(
            "strata = { colours = ['#404040', '#c0c0c0'], thickness_m = 21, slope_deg = 30 }",
        );
        let rock = Rock::new(&recipe);
        assert_eq!(rock.period_m, 168.0);
        assert!(rock.band(5.0) < 0.8 && rock.band(26.0) > 1.2);
    }
}
