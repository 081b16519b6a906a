//! A suspension bridge, built to fit its crossing.

use updraft_island::Finish;
use updraft_math::{Magnitude, Vec3, atan2, lerp, vec3};

use super::props::Site;
use super::recipe::Bridge;
use crate::model::Piece;
use crate::model::mesh::Face;
use crate::model::shape::{Pattern, cuboid, plate, rod};

const HALF_WIDTH_M: f32 = 8.0;
const DECK_THICKNESS_M: f32 = 3.5;
const TOWER_HALF_M: f32 = 2.2;
/// The deck is this many lengths, with a tower a fifth of the way from each end.
const LENGTHS: u8 = 10;
const TOWERS: [u8; 2] = [2, 8];
const ROADWAY: Vec3 = vec3(0.62, 0.6, 0.6);

/// The bridge's pieces, along y from the origin, and where that is.
pub fn build(bridge: &Bridge) -> Result<(Vec<Piece>, Site), &'static str> {
    let crossing_m = bridge.to_m.get() - bridge.from_m.get();
    let length_m = crossing_m.magnitude();
    if !(100.0..=900.0).contains(&length_m) {
        return Err("a bridge must be from 100 to 900 m long");
    }
    let (deck_m, paint) = (bridge.deck_m.0, bridge.colour.0);
    let top_m = deck_m + 0.15 * length_m;
    let along_m = |joint: u8| length_m * f32::from(joint) / f32::from(LENGTHS);
    let cable_m = |joint: u8| {
        let from_middle = (f32::from(joint) - 5.0).abs();
        let share = if from_middle <= 3.0 { from_middle / 3.0 } else { (5.0 - from_middle) / 2.0 };
        lerp(deck_m + 2.0, top_m, share * share)
    };

    let mut pieces = Vec::new();
    let mut add = |faces: Vec<Face>, is_solid, last_level| {
        pieces.push(Piece { faces, is_solid, last_level, finish: Finish::Paint });
    };
    for joint in 0..LENGTHS {
        let (near_m, far_m) = (along_m(joint), along_m(joint + 1));
        let from_m = vec3(-HALF_WIDTH_M, near_m, deck_m - DECK_THICKNESS_M);
        let mut deck = cuboid(from_m, vec3(HALF_WIDTH_M, far_m, deck_m), paint, Pattern::Ribs);
        deck.retain(|[corner, ..]| corner.normal.y.abs() < 0.5);
        for corner in deck.as_flattened_mut().iter_mut().filter(|corner| corner.normal.z > 0.5) {
            corner.colour = ROADWAY;
        }
        add(deck, true, 4);
        for side_m in [-HALF_WIDTH_M, HALF_WIDTH_M] {
            let hang_m = vec3(side_m, near_m, cable_m(joint));
            add(rod(hang_m, vec3(side_m, far_m, cable_m(joint + 1)), 1.1, paint), false, 3);
            if joint > 0 && !TOWERS.contains(&joint) {
                let foot_m = hang_m.with_z(deck_m);
                let width_m = Vec3::Y * 0.9;
                let outline =
                    [foot_m - width_m, foot_m + width_m, hang_m + width_m, hang_m - width_m];
                add(plate(outline.to_vec(), paint), false, 1);
            }
        }
    }
    for middle_m in TOWERS.map(along_m) {
        let mut beam = |[left_m, right_m]: [f32; 2], [low_m, high_m]: [f32; 2], last_level| {
            let from_m = vec3(left_m, middle_m - TOWER_HALF_M, low_m);
            let to_m = vec3(right_m, middle_m + TOWER_HALF_M, high_m);
            add(cuboid(from_m, to_m, paint, Pattern::Blank), true, last_level);
        };
        for side in [-1.0, 1.0] {
            let leg_m = [HALF_WIDTH_M, HALF_WIDTH_M + 2.0 * TOWER_HALF_M].map(|it| it * side);
            beam(leg_m, [-2.0, top_m + 3.0], 4);
        }
        for height_m in [top_m - 4.0, deck_m.midpoint(top_m), deck_m / 2.0] {
            beam([-HALF_WIDTH_M, HALF_WIDTH_M], [height_m, height_m + 4.0], 2);
        }
    }
    Ok((pieces, Site::new(bridge.from_m.get().extend(0.0), atan2(-crossing_m.x, crossing_m.y))))
}
