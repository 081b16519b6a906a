//! The clockwork giant, part by part, with its boulder and the arc that warns of it.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_flight::giant::{BELL_M, COG_M, KEY_M, LIMB_M, Phase, Show};
use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_math::{Magnitude, Mat3, Vec3, clamp, cosmetic_direction, lerp, min, smoothstep, vec3};
use updraft_rdp::primitive_colour;
use updraft_world::pose::Pose;

use super::Stage;
use super::cannon::draw_warning;
use super::craft::parts::{CLOSED, DYED, DYED_HARD, Dyes, attach, dye, light, place};
use super::fixtures::is_shown;

const RADIUS_M: f32 = 62.0;
const RANGE_M: f32 = 3000.0;
/// From further than this it has smooth edges, and no feet.
const FAR_M: f32 = 600.0;
const SHOULDER_M: Vec3 = vec3(15.0, 0.0, 52.0);
/// Where an arm holds a boulder.
const HAND_M: Vec3 = vec3(0.0, 30.0, 9.0);
const HURT: [u8; 4] = [255, 90, 60, 255];
/// A weak point that is next, by turns; and one that is broken, or is not yet weak.
const WEAK: [Dyes; 2] = [[0xFF_3020, 0xFF_F060], [0xFF_F060, 0xFF_3020]];
const DULL: Dyes = [0x60_6470, 0x90_94A0];
/// It shakes for this long when it is beaten, and then falls for this long.
const SHAKING_S: f32 = 1.2;
const FALLING_S: f32 = 1.8;

/// Draws the parts of a giant, all in one light. Turning that for each would take a third of the time.
struct Puppet<'a, 'list, 'words> {
    list: &'list mut DrawList<'words>,
    stage: &'a Stage<'a>,
    /// Its own axes as it stands, and as they are now if it is shaking or falling.
    upright: Pose,
    tipped: Option<Pose>,
}

impl Puppet<'_, '_, '_> {
    /// `pose` is as it would be if the giant stood upright.
    #[inline(never)]
    fn place(&mut self, pose: &Pose) {
        let Some(tipped) = &self.tipped else { return place(self.list, self.stage, pose) };
        let tip = tipped.rotation * self.upright.rotation.transpose();
        let position_m = tipped.position_m + tip * (pose.position_m - self.upright.position_m);
        place(self.list, self.stage, &Pose { position_m, rotation: tip * pose.rotation });
    }

    /// A part that has only fixed colours.
    #[inline(never)]
    fn part(&mut self, model: Model, pose: &Pose) {
        self.place(pose);
        self.stage.mesh(self.list, model, CLOSED);
    }

    #[inline(never)]
    fn weak_point(&mut self, model: Model, pose: &Pose, dyes: Dyes) {
        self.place(pose);
        dye(self.list, self.stage, model, dyes, CLOSED);
    }

    /// A thigh or a shin, from its upper joint to its lower.
    #[inline(never)]
    fn bone(&mut self, [from_m, to_m]: [Vec3; 2]) {
        let (right, along) = (self.upright.rotation.x_axis, (to_m - from_m) * (1.0 / LIMB_M));
        self.part(
            Model::GiantLimb,
            &Pose {
                position_m: from_m,
                rotation: Mat3::from_cols(right, along, right.cross(along)),
            },
        );
    }
}

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, show: &Show) {
    let middle_m = show.stance.place_m + Vec3::Z * 38.0;
    if is_shown(stage, middle_m + Vec3::Z * 15.0, RADIUS_M + 15.0, RANGE_M) {
        let is_far = stage.view.to_camera(middle_m).z > FAR_M;
        list.rdp(if is_far { &DYED } else { &DYED_HARD });
        draw_body(list, stage, show, is_far);
    }
    if let Some(position_m) = show.sling.boulder_m().filter(|&it| stage.view.sees_ball(it, 6.0)) {
        // It shrinks rather than fill the picture.
        let near = smoothstep(4.0, 25.0, (position_m - stage.view.eye_m()).magnitude());
        let pose = Pose { position_m, ..show.stance.pose() }.turned(0, -5.0 * stage.time_s);
        list.rdp(&DYED_HARD);
        light(list, stage, &pose.rotation);
        attach(list, stage, Model::Boulder, &pose.scaled(Vec3::splat(near)), DULL);
    }
    draw_warning(list, stage, show.sling.path_m());
}

fn draw_body(list: &mut DrawList, stage: &Stage, show: &Show, is_far: bool) {
    let (Show { stance, phase, wounded_s, .. }, time_s) = (*show, stage.time_s);
    let upright = stance.pose();
    let shake =
        cosmetic_direction(18.0 * wounded_s).y * 0.05 * smoothstep(SHAKING_S, 0.0, wounded_s);
    let fall =
        clamp((wounded_s - SHAKING_S) / FALLING_S, 0.0, 1.0) * f32::from(phase == Phase::Beaten);
    let is_tipped = wounded_s < SHAKING_S || phase == Phase::Beaten;
    let tipped = is_tipped
        .then(|| upright.moved(Vec3::Z * (7.0 * fall)).turned(0, shake + FRAC_PI_2 * fall * fall));
    light(list, stage, &upright.rotation);
    list.rdp(&[primitive_colour(if wounded_s < 0.25 { HURT } else { [u8::MAX; 4] })]);
    let puppet = &mut Puppet { list, stage, upright, tipped };
    let stride = cosmetic_direction(stance.walked_m / 9.0).y * stance.gait;
    puppet.part(Model::GiantTrunk, &upright);
    let crown = upright.moved(BELL_M);
    puppet.part(Model::GiantLid, &crown.moved(vec3(0.0, -6.0, -5.5)).turned(0, 2.0 * show.lid));
    let mut knees_m = [Vec3::ZERO; 2];
    for (side, knee_m) in [1.0, -1.0].into_iter().zip(&mut knees_m) {
        let [hip_m, bend_m, ankle_m] = stance.leg_m(side, &stage.content.terrain);
        *knee_m = bend_m + upright.rotation.x_axis * (side * 0.7 * COG_M);
        puppet.bone([hip_m, bend_m]);
        puppet.bone([bend_m, ankle_m]);
        if !is_far {
            puppet.part(Model::GiantFoot, &Pose { position_m: ankle_m, ..upright });
        }

        // The right arm goes back and up, and comes over the top.
        let swing = if side > 0.0 { show.sling.swing() } else { 0.0 };
        let thrown_rad = match swing {
            ..=1.0 => -0.8 * PI * smoothstep(0.0, 1.0, swing),
            _ => lerp(-0.8 * PI, -2.0 * PI, min(1.4 * (swing - 1.0), 1.0)),
        };
        let shoulder = upright.moved(SHOULDER_M.with_x(side * SHOULDER_M.x));
        let arm = shoulder.turned(0, thrown_rad - 0.45 * side * stride - FRAC_PI_2);
        puppet.part(Model::GiantArm, &arm);
        if swing > 0.0 && show.sling.boulder_m().is_none() {
            puppet.part(Model::Boulder, &arm.moved(HAND_M));
        }
    }

    let flash = WEAK[usize::from(cosmetic_direction(9.0 * time_s).y > 0.0)];
    let glow = |is_weak| if is_weak { flash } else { DULL };
    let winding_rad = if phase < Phase::Bell { 1.5 * time_s } else { 0.4 };
    puppet.weak_point(
        Model::GiantKey,
        &upright.moved(KEY_M).turned(1, winding_rad),
        glow(phase == Phase::Key),
    );
    if show.lid > 0.0 {
        puppet.weak_point(Model::GiantBell, &crown, flash);
    }
    let spinning = upright.turned(0, -2.0 * time_s);
    for (position_m, is_whole) in knees_m.into_iter().zip(show.knees) {
        let cog = Pose { position_m, ..if is_whole { spinning } else { upright } };
        puppet.weak_point(Model::GiantCog, &cog, glow(is_whole));
    }
}
