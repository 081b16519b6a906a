//! The six pilots. They share one body, which each stretches and dyes, and have their own heads.

use updraft_craft::{Pilot, Posture};
use updraft_formats::scenery::Model;
use updraft_geometry::{DrawList, Style};
use updraft_math::{Mat3, Vec3, cosmetic_direction, vec3};
use updraft_world::pose::Pose;

use super::parts::{DYED, Dyes, attach, bend, dye, light};
use crate::world::Stage;

/// Joints of the torso, about its chest.
const NECK_M: Vec3 = vec3(0.0, 0.0, 0.24);
const SHOULDERS_M: Vec3 = vec3(0.0, 0.0, 0.08);
const HIP_M: Vec3 = vec3(0.11, 0.0, -0.5);
/// The neck of the seated body, about its hips.
const SEATED_NECK_M: Vec3 = vec3(0.0, 0.0, 0.58);
/// How far a partner's head is bowed from looking level.
const PARTNER_NOD_RAD: f32 = 0.85;

/// How a pilot and that pilot's craft look.
#[derive(Clone, Copy)]
pub struct Looks {
    pub head: Model,
    pub head_size: f32,
    /// Eyes and a mouth, which are left out in flight, where a pilot is seen from behind.
    pub face: Option<Model>,
    /// The body's width, depth and height, against Marlo's.
    pub build: Vec3,
    pub suit: Dyes,
    pub craft: Dyes,
}

impl Looks {
    pub fn of(pilot: Pilot) -> &'static Self {
        const fn looks(head: Model, [girth, height]: [f32; 2], suit: Dyes, craft: Dyes) -> Looks {
            Looks {
                head,
                head_size: 1.0,
                face: None,
                build: vec3(girth, girth, height),
                suit,
                craft,
            }
        }
        static ALL: [Looks; Pilot::ALL.len()] = [
            looks(Model::PipHead, [0.85, 0.82], [0xF8_C820, 0xF0_3828], [0x28_C048, 0xFF_E030]),
            looks(Model::SukiHead, [0.8, 0.86], [0xFF_90C0, 0xFF_FFFF], [0xFF_4898, 0x58_E0E8]),
            looks(Model::MarloHead, [1.0, 1.0], [0x30_78F0, 0xFF_D830], [0xF0_3020, 0xFF_C820]),
            looks(Model::JunoHead, [0.92, 1.04], [0x10_C0B8, 0xFF_9020], [0xFF_8818, 0x10_C0B8]),
            looks(Model::BrunoHead, [1.4, 1.08], [0xF8_F8FF, 0x20_50D0], [0x28_58E8, 0xF0_3828]),
            looks(Model::OdaHead, [1.32, 1.0], [0xB8_78F8, 0xFF_C020], [0x90_40E0, 0xFF_C020]),
        ];
        &ALL[pilot as usize]
    }
}

/// A pilot in a seat, under [`DYED`] and in the craft's light.
pub fn draw_seated(list: &mut DrawList, stage: &Stage, looks: &Looks, hips: &Pose) {
    let body = hips.scaled(looks.build);
    attach(list, stage, Model::Pilot, &body, looks.suit);
    let neck = Pose { rotation: hips.rotation * looks.head_size, ..body.moved(SEATED_NECK_M) };
    attach(list, stage, looks.head, &neck, looks.suit);
}

/// A head and a torso, under [`DYED`] and in the light for the gaze, which it changes. It gives the
/// chest, stretched to the pilot's build.
pub fn draw_trunk(
    list: &mut DrawList,
    stage: &Stage,
    looks: &Looks,
    chest: &Pose,
    gaze: &Mat3,
) -> Pose {
    let body = chest.scaled(looks.build);
    let neck = Pose { rotation: *gaze * looks.head_size, ..body.moved(NECK_M) };
    attach(list, stage, looks.head, &neck, looks.suit);
    if let Some(face) = looks.face {
        dye(list, stage, face, looks.suit, Style::DEPTH);
    }
    light(list, stage, &chest.rotation);
    attach(list, stage, Model::Torso, &body, looks.suit);
    body
}

/// Another sky diver, lying flat with the head along the pose's y, under [`DYED`]. The body is one
/// model, whose limbs are rocked by so much.
pub fn draw_partner(list: &mut DrawList, stage: &Stage, looks: &Looks, pose: &Pose, rock_m: f32) {
    let body =
        pose.scaled(vec3(0.4 * looks.build.x + 0.6 * looks.build.z, looks.build.z, looks.build.y));
    light(list, stage, &pose.rotation);
    bend(list, rock_m);
    attach(list, stage, Model::Diver, &body, looks.suit);
    bend(list, 0.0);
    let neck = Pose { rotation: pose.rotation, ..body.moved(Vec3::Y * NECK_M.z) };
    attach(list, stage, looks.head, &neck.turned(0, -PARTNER_NOD_RAD), looks.suit);
}

/// A whole pilot, under [`DYED`] and in the light for the gaze, which it changes.
pub fn draw(list: &mut DrawList, stage: &Stage, looks: &Looks, posture: &Posture) {
    let Posture { chest, gaze, grip_m, swing_rad, stride_rad } = posture;
    let body = draw_trunk(list, stage, looks, chest, gaze);
    for side in [-1.0, 1.0] {
        let leg = body.moved(HIP_M.with_x(side * HIP_M.x)).turned(0, swing_rad + side * stride_rad);
        attach(list, stage, Model::Leg, &leg, looks.suit);
    }

    let position_m = body.moved(SHOULDERS_M).position_m;
    let (across, reach_m) = (body.rotation.x_axis, *grip_m - position_m);
    let rotation = Mat3::from_cols(across, reach_m, 1.3 * chest.rotation.x_axis.cross(reach_m));
    attach(list, stage, Model::Arms, &Pose { position_m, rotation }, looks.suit);
}

/// A pilot with no craft, flying head first along the pose's y. It sets the material.
pub fn draw_thrown(list: &mut DrawList, stage: &Stage, pilot: Pilot, pose: &Pose) {
    let posture = Posture {
        chest: pose.turned(0, -1.45),
        gaze: pose.rotation,
        grip_m: pose.moved(vec3(0.0, 0.85, -0.05)).position_m,
        swing_rad: 0.0,
        stride_rad: 0.25 * cosmetic_direction(14.0 * stage.time_s).x,
    };
    list.rdp(&DYED);
    light(list, stage, &pose.rotation);
    draw(list, stage, Looks::of(pilot), &posture);
}
