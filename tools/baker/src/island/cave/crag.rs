//! The rock round a mouth, which covers the cells that are left out.

use updraft_island::{CELL_M, CRAG_SECTIONS, CaveStyle, Finish, SECTION_CORNERS};
use updraft_math::{Magnitude, Vec3, lerp, to_integer, vec2, vec3};

use super::mouth::LIP_M;
use super::style::mirrored;
use super::tunnel::{Outline, Tunnel, snapped};
use crate::island::recipe::{Recipe, Strata};
use crate::model::Piece;
use crate::model::mesh::{Corner, facing};
use crate::noise::chance;

/// Its foot is this far below the floor, where the sea's bed is drawn.
const FOOTING_M: f32 = 1.5;
/// The right half of its shoulders and of its back, as shares of the gap in the land.
const SHOULDERS: [[f32; 2]; 4] = [[1.1, 0.3], [1.0, 0.66], [0.7, 0.92], [0.24, 1.0]];
const BACK: [[f32; 2]; 4] = [[1.25, 0.4], [1.2, 0.85], [1.0, 1.02], [0.3, 1.1]];
const LAVA: Vec3 = vec3(2.0, 0.8, 0.1);
const ICE: Vec3 = vec3(0.66, 0.86, 1.0);

/// Its sections from the lip outwards: the brow, the shoulders, the back, and one that is buried.
pub fn outlines(tunnel: &Tunnel, end: usize) -> [Outline; CRAG_SECTIONS] {
    let (mouth, lip) = (tunnel.mouths[end], tunnel.lips()[end]);
    let gap_m = vec2(mouth.half_gap_m + 5.0, mouth.wall_m + 2.0);
    std::array::from_fn(|ring| {
        std::array::from_fn(|corner| {
            let whim = |what: i32| {
                let key = [ring + CRAG_SECTIONS * end, corner].map(|it| to_integer(it as f32));
                chance(tunnel.seed + what, key)
            };
            let (rank, _) = mirrored(corner);
            let on_lip_m = mouth.to_local(lip.corners_m[corner].truncate()).x;
            let (side, lip_m) = (on_lip_m.signum(), lip.corners_m[corner].z - lip.foot_m.z);
            let shape = |shares: [[f32; 2]; 4]| match rank {
                0 => vec2(on_lip_m, -FOOTING_M),
                1 => vec2(side * 1.2 * gap_m.x, -FOOTING_M),
                _ => {
                    let [across, up] = shares[rank - 2];
                    vec2(side * across, up) * gap_m * (1.0 + 0.12 * whim(1))
                }
            };
            let (across_m, in_m) = match (ring, rank) {
                (0, 0) => (vec2(on_lip_m, -FOOTING_M), -LIP_M - 5.0),
                (0, 1) => (vec2(on_lip_m + side * 5.0, -FOOTING_M), -LIP_M - 5.0),
                (0, _) => {
                    let on_lip_m = vec2(on_lip_m, lip_m);
                    let outward = (on_lip_m - vec2(0.0, 0.3 * lip.height_m)).direction_or(on_lip_m);
                    (on_lip_m + outward * (3.0 + 2.5 * whim(1)), -LIP_M - 1.5 - 3.0 * whim(2))
                }
                (1, _) => {
                    let across_m = shape(SHOULDERS);
                    (across_m, lerp(-7.0, 1.0, across_m.y / gap_m.y) - 3.0 * whim(2))
                }
                (2, _) => (shape(BACK), CELL_M + 1.0),
                _ => (shape(BACK).min(vec2(f32::MAX, mouth.wall_m - 3.0)), CELL_M + 14.0),
            };
            snapped(mouth.to_world(vec3(across_m.x, in_m, across_m.y)))
        })
    })
}

/// What is drawn of a cave's two crags.
pub fn crags(tunnel: &Tunnel, recipe: &Recipe) -> [Piece; 2] {
    let rock = recipe.strata.as_ref().map_or(recipe.palette.rock.0, Strata::mean);
    [0, 1].map(|end| {
        let mut rings = [&[tunnel.lips()[end].corners_m][..], &outlines(tunnel, end)].concat();
        if end == 0 {
            rings.reverse();
        }
        let mut faces = Vec::new();
        for (bay, pair) in rings.windows(2).enumerate() {
            let is_at_lip = bay == if end == 0 { CRAG_SECTIONS - 1 } else { 0 };
            for corner in (0..SECTION_CORNERS).filter(|&it| is_at_lip || it != 0) {
                let [[a, b], [d, c]] =
                    [pair[0], pair[1]].map(|it| [it[corner], it[(corner + 1) % SECTION_CORNERS]]);
                let colour = match tunnel.style.kind {
                    CaveStyle::Sea if corner == 0 => tunnel.style.stream,
                    CaveStyle::Lava if corner == 0 => LAVA,
                    CaveStyle::Ice => ICE,
                    CaveStyle::Sea | CaveStyle::Lava | CaveStyle::Mine => rock,
                };
                for face_m in [[a, b, c], [a, c, d]] {
                    // Between round and flat, so that it has facets and yet no hard edges.
                    let middle_m = tunnel.mouths[end].to_world(vec3(0.0, CELL_M, 0.0));
                    faces.push(face_m.map(|at_m| {
                        let round = (at_m - middle_m).direction_or(Vec3::Z);
                        Corner::new(at_m, (round + facing(face_m)).direction_or(round), colour)
                    }));
                }
            }
        }
        Piece { faces, is_solid: false, last_level: 2, finish: Finish::Rock }
    })
}
