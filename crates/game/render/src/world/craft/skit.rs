//! A pilot out of the craft, what is left of that after a crash, and the other pilots who turn out.

use updraft_craft::{Part, Pilot, Posture};
use updraft_flight::Medal;
use updraft_flight::skit::{Act, Skit};
use updraft_formats::scenery::Model;
use updraft_game::Company;
use updraft_geometry::DrawList;
use updraft_math::{Vec3, cosmetic_direction, max, min, smoothstep, vec3};
use updraft_world::pose::Pose;

use super::parts::{DYED, attach, light};
use super::pilot::{self, Looks};
use super::shadow::draw_blot;
use crate::world::Stage;

/// How high the middle pilot's chest is, standing.
const CHEST_M: f32 = 1.32;
const SOOT: [u32; 2] = [0x40_3C44, 0x68_6068];
/// A wreck's parts fly for this long, and one in the sea has sunk after this long.
const FLYING_S: f32 = 1.5;
const SINKING_S: f32 = 2.5;

/// Moves a part of a wreck to where it has flown. Says whether it is still to be drawn.
#[inline(never)]
pub fn scatter(part: &mut Part, index: usize, skit: &Skit, stage: &Stage) -> bool {
    let (Part::Frame(_, pose) | Part::Cloth(_, pose) | Part::Blades { hub: pose, .. }) = part
    else {
        return false;
    };
    if !skit.is_mishap() {
        return true;
    }
    let terrain = &stage.content.terrain;
    if index == 0 {
        // The frame stays near the pilot, however far the physics would have it tumble.
        let place_m = skit.origin_m.truncate() + skit.carried_mps * (1.8 * min(skit.age_s, 1.0));
        let height_m = terrain.height_m(place_m) + 0.7;
        pose.position_m = place_m.extend(if (height_m - skit.origin_m.z).abs() < 6.0 {
            height_m
        } else {
            skit.origin_m.z
        });
    } else {
        let time_s = min(skit.age_s, FLYING_S);
        let way_mps = 1.6 * skit.carried_mps + cosmetic_direction(2.4 * index as f32) * 4.5;
        let place_m = skit.origin_m.truncate() + way_mps * time_s;
        let floor_m = min(terrain.height_m(place_m) + 0.3, skit.origin_m.z + 8.0);
        let height_m = skit.origin_m.z + skit.age_s * (9.0 - 7.0 * skit.age_s);
        let flown = Pose {
            position_m: place_m.extend(max(height_m, floor_m)),
            ..Pose::facing(Vec3::ZERO, skit.facing.extend(0.0), Vec3::Z)
        };
        *pose = flown.turned(index % 2, 4.2 * time_s).turned(2, 7.0 * time_s);
    }
    if terrain.height_m(pose.position_m.truncate()) == 0.0 && pose.position_m.z < 2.0 {
        // The sea hides nothing, so what sinks has to dwindle.
        let sunk = smoothstep(0.3, SINKING_S, skit.age_s);
        *pose = pose.turned(0, -0.9 * sunk).scaled(Vec3::splat(1.0 - sunk));
        pose.position_m.z -= 1.5 * sunk;
        return sunk < 1.0;
    }
    true
}

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, looks: &Looks, skit: &Skit) {
    let (time_s, tall_m) = (skit.age_s, CHEST_M * looks.build.z);
    let beat = cosmetic_direction(7.0 * time_s);
    // The chest's height and how far it bows, the hands about it, and how the legs swing and part.
    let (chest_m, bow_rad, grip_m, legs_rad) = match skit.act {
        Act::Standing(Some(Medal::Gold | Medal::Perfect)) => {
            (tall_m + 0.7 * beat.y.abs(), -0.1, vec3(0.0, 0.1, 0.85), [-0.2, 0.5 * beat.y])
        }
        Act::Standing(Some(Medal::Silver)) => {
            (tall_m + 0.12 * beat.y.abs(), 0.0, vec3(0.25 * beat.x, 0.15, 0.8), [0.0; 2])
        }
        Act::Standing(Some(Medal::Bronze)) => {
            (tall_m, 0.0, vec3(0.0, 0.45 + 0.12 * beat.y, 0.05), [0.0; 2])
        }
        Act::Standing(None) => {
            (tall_m - 0.08, 0.5, vec3(0.0, 0.3, -0.5), [0.5, 0.25 * max(beat.y, 0.0)])
        }
        Act::Thrown => (0.8, 7.0 * time_s, vec3(0.0, 0.3, 0.7), [0.3, 0.7 * beat.y]),
        Act::Floating => (
            tall_m,
            0.12 * cosmetic_direction(2.5 * time_s).y,
            vec3(0.0, 0.12, 0.75),
            [0.1, 0.3 * beat.y],
        ),
        Act::Sitting => (0.62 * looks.build.z, -0.15, vec3(0.0, -0.25, -0.5), [1.4, 0.12]),
        Act::Swimming => (0.1 + 0.06 * beat.y, 0.0, vec3(0.3 * beat.x, 0.15, 0.8), [0.0; 2]),
    };
    let ground = Pose::facing(skit.place_m, skit.facing.extend(0.0), Vec3::Z);
    if skit.act == Act::Sitting {
        // A scorch, which in snow is a hole.
        draw_blot(list, stage, skit.place_m.truncate(), 1.1);
        draw_blot(list, stage, skit.origin_m.truncate(), 3.0);
    }
    let chest = ground.moved(Vec3::Z * chest_m).turned(0, -bow_rad);
    let wobble_rad =
        if skit.act == Act::Sitting { 0.3 * cosmetic_direction(4.0 * time_s).y } else { 0.0 };
    let [swing_rad, stride_rad] = legs_rad;
    let grip_m = chest.moved(grip_m).position_m;
    let posture = Posture {
        chest,
        gaze: chest.turned(1, wobble_rad).rotation,
        grip_m,
        swing_rad,
        stride_rad,
    };
    let is_glad = matches!(skit.act, Act::Standing(Some(_)) | Act::Floating);
    let face = Some(if is_glad { Model::Smile } else { Model::Frown });
    let looks =
        &Looks { suit: if skit.act == Act::Sitting { SOOT } else { looks.suit }, face, ..*looks };
    list.rdp(&DYED);
    light(list, stage, &posture.gaze);
    if skit.act == Act::Swimming {
        pilot::draw_trunk(list, stage, looks, &chest.scaled(vec3(1.0, 1.0, 0.5)), &posture.gaze);
        return attach(list, stage, Model::Lifebuoy, &ground, looks.craft);
    }
    pilot::draw(list, stage, looks, &posture);
    if skit.act == Act::Floating {
        attach(list, stage, Model::Umbrella, &Pose { position_m: grip_m, ..chest }, looks.craft);
    }
    if stage.spectacle.company == Company::Cheering {
        for (other, place) in others(stage).zip(1_u8..) {
            let beat = cosmetic_direction(7.0 * time_s + 2.0 * f32::from(place)).y;
            let looks = &Looks { face: Some(Model::Smile), ..*Looks::of(other) };
            let (along_m, behind_m) = (1.2 * f32::from(place) - 2.2, 4.0 + f32::from(place % 2));
            let chest_m = CHEST_M * looks.build.z + 0.4 * beat.abs();
            let chest = ground.moved(vec3(along_m, -behind_m, chest_m));
            let (gaze, grip_m) = (chest.rotation, chest.moved(vec3(0.0, 0.1, 0.85)).position_m);
            let posture = Posture { chest, gaze, grip_m, swing_rad: 0.0, stride_rad: 0.3 * beat };
            pilot::draw(list, stage, looks, &posture);
        }
    }
}

/// The five who are not flying.
pub fn others(stage: &Stage) -> impl Iterator<Item = Pilot> + use<> {
    let chosen = stage.spectacle.scene.pilot;
    Pilot::ALL.into_iter().filter(move |&it| it != chosen)
}
