//! An arch of rock, built to fit its two feet.

use std::f32::consts::{PI, TAU};

use updraft_island::Finish;
use updraft_math::{Magnitude, Vec2, Vec3, lerp, sin_cos};

use super::land::Land;
use super::props::Block;
use super::recipe::{Arch, Recipe, Strata};
use crate::model::Piece;
use crate::model::mesh::{Corner, fan};
use crate::noise::chance;

const LENGTHS: u8 = 16;
const SIDES: u8 = 5;
/// The feet are this much thicker than the crown, and start this deep in the ground.
const FLARE: f32 = 2.1;
const FOOTING_M: f32 = 14.0;
/// The solid boxes lie inside the rock, so that no gap that can be seen is closed.
const SOLID_SHARE: f32 = 0.65;
const SOLIDS: u8 = 36;

/// The arch in world axes, and the boxes that make it solid.
pub fn build(arch: &Arch, recipe: &Recipe, land: &Land) -> Result<(Piece, Vec<Block>), String> {
    let [from_m, to_m] = [arch.from_m, arch.to_m].map(|it| land.surface_m(it.get()));
    let span_m = (to_m - from_m).truncate();
    if !(60.0..=400.0).contains(&span_m.magnitude()) {
        return Err("an arch's feet must be from 60 to 400 m apart".into());
    }
    let (half_m, ground_m) = (arch.thickness_m.0 / 2.0, from_m.z.max(to_m.z));
    if !(3.0 * half_m..=300.0).contains(&(arch.top_m.0 - ground_m)) {
        let (least_m, most_m) = ((ground_m + 3.0 * half_m).ceil(), (ground_m + 300.0).floor());
        return Err(format!(
            "`top_m` is above the sea, and must be from {least_m} to {most_m} here"
        ));
    }
    let middle_m = |share: f32| {
        let (rise, run) = sin_cos(PI * share);
        let foot_m = from_m.lerp(to_m, 0.5 - 0.5 * run) - Vec3::Z * FOOTING_M;
        foot_m.with_z(lerp(foot_m.z, arch.top_m.0 - half_m, rise))
    };
    let radius_m = |share: f32| half_m * lerp(1.0, FLARE, (2.0 * share - 1.0).powi(2));
    let forward = span_m.direction_or(Vec2::Y);

    let whim =
        |joint: u8, side: u8| chance(recipe.seed.into(), [joint, side % SIDES].map(i32::from));
    let corner_m = |joint: u8, side: u8| {
        let share = f32::from(joint) / f32::from(LENGTHS);
        let along = (middle_m(share + 0.01) - middle_m(share - 0.01)).direction_or(Vec3::Z);
        let across = forward.perp().extend(0.0);
        let (sine, cosine) = sin_cos(TAU * f32::from(side % SIDES) / f32::from(SIDES));
        let outward = across * cosine + along.cross(across) * sine;
        middle_m(share) + outward * radius_m(share) * lerp(0.85, 1.3, whim(joint, side))
    };
    // The rock face adds the strata, at the heights where the cliffs beside it have them.
    let colour = recipe.strata.as_ref().map_or(recipe.palette.rock.0, Strata::mean);
    let corner = |joint: u8, side: u8| {
        let position_m = corner_m(joint, side);
        let outward = position_m - middle_m(f32::from(joint) / f32::from(LENGTHS));
        let colour = colour * lerp(0.92, 1.12, whim(joint + LENGTHS, side));
        Corner::new(position_m, outward.direction_or(Vec3::Z), colour)
    };
    let mut faces = Vec::new();
    for (joint, side) in (0..LENGTHS).flat_map(|it| (0..SIDES).map(move |side| (it, side))) {
        let steps = [(0, 0), (0, 1), (1, 1), (1, 0)];
        faces.extend(fan(&steps.map(|(on, round)| corner(joint + on, side + round))));
    }
    let blocks = (0..=SOLIDS).map(|it| f32::from(it) / f32::from(SOLIDS)).map(|share| Block {
        centre_m: middle_m(share),
        half_size_m: Vec3::splat(radius_m(share) * SOLID_SHARE),
        forward,
    });
    Ok((Piece { faces, is_solid: false, last_level: 3, finish: Finish::Rock }, blocks.collect()))
}
