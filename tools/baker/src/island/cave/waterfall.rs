//! A stream that runs down the land, over a crag, and falls before the mouth.

use std::f32::consts::TAU;

use updraft_island::{CELL_M, PROP_UNIT_M, STREAM_LAYOUT};
use updraft_math::{Magnitude, Vec3, lerp, sin_cos, vec2, vec3};

use super::tunnel::Tunnel;
use super::{crag, style};
use crate::island::land::Land;
use crate::model::mesh::{self, Corner, Face, fan};
use crate::texture::tiling::noise;

/// The stream is seen for this many cells behind the crag.
const STREAM_CELLS: u8 = 6;
/// It runs this far above what it runs on.
const LIFT_M: f32 = 0.8;
/// It lands this far out from the brow.
const THROW_M: f32 = 9.0;
const FALLING_ROWS: u8 = 4;
/// Across it, as shares of its half width, each with its opacity.
const COLUMNS: [(f32, f32); 4] = [(-1.0, 0.0), (-0.7, 1.0), (0.7, 1.0), (1.0, 0.0)];
const TEXEL_M: f32 = 0.5;
const FOAM_SIDES: u8 = 8;

/// Streaks, as bright as they are opaque.
pub fn picture() -> Vec<u8> {
    style::picture(STREAM_LAYOUT, |at| {
        0.68 + 0.3 * noise(1, at, vec2(12.0, 3.0)) + 0.2 * noise(2, at, vec2(24.0, 9.0))
    })
}

pub fn bake(tunnel: &Tunnel, land: &Land) -> Vec<u8> {
    let (mouth, half_m) = (tunnel.mouths[0], 0.8 * tunnel.lips()[0].half_width_m);
    let right = -mouth.inward.perp().extend(0.0);
    // Each row is the middle of the water, half its width, and how much of it shows.
    let mut rows = Vec::new();
    for cell in (2..2 + STREAM_CELLS).rev() {
        let nearness = 1.0 - f32::from(cell - 2) / f32::from(STREAM_CELLS - 1);
        let place_m = mouth.to_world(Vec3::Y * CELL_M * f32::from(cell)).truncate();
        let middle_m = land.surface_m(place_m) + Vec3::Z * LIFT_M;
        rows.push((middle_m, half_m * lerp(0.2, 0.5, nearness), (3.0 * nearness).min(1.0)));
    }
    let [brow, shoulders, back, _] = crag::outlines(tunnel, 0);
    for (outline, share) in [(back, 0.6), (shoulders, 0.7), (brow, 0.8)] {
        let crown_m = outline[6].midpoint(outline[7]).with_z(outline[6].z.max(outline[7].z));
        let local_m = vec3(0.0, mouth.to_local(crown_m.truncate()).y - LIFT_M, 0.0);
        rows.push((mouth.to_world(local_m).with_z(crown_m.z + LIFT_M), half_m * share, 1.0));
    }
    let (edge_m, ..) = rows[rows.len() - 1];
    for row in 1..=FALLING_ROWS {
        let share = f32::from(row) / f32::from(FALLING_ROWS);
        let out_m = edge_m - mouth.inward.extend(0.0) * THROW_M * share;
        let middle_m = out_m.with_z(lerp(edge_m.z, mouth.origin_m.z, share * share));
        rows.push((middle_m, half_m * lerp(0.8, 1.1, share), 1.0));
    }

    let (mut faces, mut along_m): (Vec<Face>, _) = (Vec::new(), 0.0);
    for pair in rows.windows(2) {
        let alongs_m = [along_m, along_m + (pair[1].0 - pair[0].0).magnitude()];
        let water = |row: usize, (across, opacity): (f32, f32)| {
            let (middle_m, half_width_m, showing) = pair[row];
            let at_m = middle_m + right * across * half_width_m;
            corner(at_m, [across * half_m, alongs_m[row]], opacity * showing)
        };
        for columns in COLUMNS.windows(2) {
            let outline = [(0, 0), (0, 1), (1, 1), (1, 0)];
            faces.extend(fan(&outline.map(|(row, column)| water(row, columns[column]))));
        }
        along_m = alongs_m[1];
    }
    // Foam spreads from where it lands, and spray rises.
    let pool_m = rows[rows.len() - 1].0 + Vec3::Z * 0.3;
    for (reach_m, rise_m) in [(vec2(1.9 * half_m, 16.0), 0.0), (vec2(1.4 * half_m, 6.0), 7.0)] {
        let ring = |side: u8, share: f32| {
            let (sine, cosine) = sin_cos(TAU * f32::from(side) / f32::from(FOAM_SIDES));
            let size_m = vec2(0.8 * half_m, 0.5).lerp(reach_m, share);
            let level_m = right * cosine * size_m.x + mouth.inward.extend(0.0) * sine * size_m.y;
            let at_m = pool_m + level_m + Vec3::Z * rise_m * share;
            corner(at_m, [6.0 * f32::from(side), 40.0 * share], 1.0 - share)
        };
        for side in 0..FOAM_SIDES {
            let outline = [(side, 0.0), (side + 1, 0.0), (side + 1, 1.0), (side, 1.0)];
            faces.extend(fan(&outline.map(|(side, share)| ring(side, share))));
        }
    }
    mesh::bake(faces, PROP_UNIT_M)
}

fn corner(at_m: Vec3, [across_m, along_m]: [f32; 2], opacity: f32) -> Corner {
    // Centred, so that even a long stream's texels fit.
    let texel = vec2(across_m, along_m - 256.0) / TEXEL_M;
    Corner { opacity, texel, ..Corner::new(at_m, Vec3::Z, Vec3::ONE) }
}
