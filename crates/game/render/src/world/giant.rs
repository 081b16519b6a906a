//! The clockwork giant, part by part, with its boulder and the arc that warns of it.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_flight::giant::{BELL_M, COG_M, KEY_M, LIMB_M, Phase, Show};
use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_math::{Magnitude, Vec3, clamp, cosmetic_direction, lerp, min, smoothstep, vec3};
use updraft_world::pose::Pose;

use super::Stage;
use super::cannon::draw_warning;
use super::craft::parts::{DYED, DYED_HARD, Dyes, attach, light};
use super::fixtures::is_shown;

const RADIUS_M: f32 = 62.0;
const RANGE_M: f32 = 3000.0;
/// From further than this it has smooth edges, and no feet.
const FAR_M: f32 = 600.0;
const SHOULDER_M: Vec3 = vec3(15.0, 0.0, 52.0);
/// An arm's bones are this share of a leg's.
const ARM_SHARE: f32 = 0.8;
const PAINT: Dyes = [0x28_A098, 0xE8_B040];
const HURT: Dyes = [0xFF_FFFF, 0xFF_6040];
/// A weak point that is next, by turns; and one that is broken, or is not yet weak.
const WEAK: [Dyes; 2] = [[0xFF_3020, 0xFF_F060], [0xFF_F060, 0xFF_3020]];
const DULL: Dyes = [0x60_6470, 0x90_94A0];
/// It shakes for this long when it is beaten, and then falls for this long.
const SHAKING_S: f32 = 1.2;
const FALLING_S: f32 = 1.8;

/// Draws the parts of a giant that may be tipping over.
struct Puppet<'a, 'list, 'words> {
    list: &'list mut DrawList<'words>,
    stage: &'a Stage<'a>,
    /// Its own axes as it stands, and as they are now.
    upright: Pose,
    tipped: Pose,
}

impl Puppet<'_, '_, '_> {
    /// `pose` is as it would be if the giant stood upright.
    #[inline(never)]
    fn part(&mut self, model: Model, pose: Pose, dyes: Dyes) {
        let tip = self.tipped.rotation * self.upright.rotation.transpose();
        let position_m = self.tipped.position_m + tip * (pose.position_m - self.upright.position_m);
        let rotation = tip * pose.rotation;
        light(self.list, self.stage, &rotation);
        attach(self.list, self.stage, model, &Pose { position_m, rotation }, dyes);
    }

    /// A thigh or a shin, from its upper joint to its lower.
    fn bone(&mut self, [from_m, to_m]: [Vec3; 2], dyes: Dyes) {
        let right = self.upright.rotation.x_axis;
        let bone = Pose::facing(from_m, to_m - from_m, right.cross(to_m - from_m));
        let length = (to_m - from_m).magnitude() / LIMB_M;
        self.part(Model::GiantLimb, bone.scaled(vec3(1.0, length, 1.0)), dyes);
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
        attach(list, stage, Model::Boulder, &pose.scaled(Vec3::splat(near)), PAINT);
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
    let tipped = upright.moved(Vec3::Z * (7.0 * fall)).turned(0, shake + FRAC_PI_2 * fall * fall);
    let puppet = &mut Puppet { list, stage, upright, tipped };
    let paint = if wounded_s < 0.25 { HURT } else { PAINT };
    let glow = |is_weak: bool| match is_weak {
        true => WEAK[usize::from(cosmetic_direction(9.0 * time_s).y > 0.0)],
        false => DULL,
    };
    let stride = cosmetic_direction(stance.walked_m / 9.0).y * stance.gait;
    puppet.part(Model::GiantTrunk, upright, paint);
    let winding_rad = if phase < Phase::Bell { 1.5 * time_s } else { 0.4 };
    puppet.part(
        Model::GiantKey,
        upright.moved(KEY_M).turned(1, winding_rad),
        glow(phase == Phase::Key),
    );
    let crown = upright.moved(BELL_M);
    if show.lid > 0.0 {
        puppet.part(Model::GiantBell, crown, glow(true));
    }
    puppet.part(
        Model::GiantLid,
        crown.moved(vec3(0.0, -6.0, -5.5)).turned(0, 2.0 * show.lid),
        paint,
    );

    for (side, is_whole) in [1.0, -1.0].into_iter().zip(show.knees) {
        let [hip_m, knee_m, ankle_m] = stance.leg_m(side, &stage.content.terrain);
        puppet.bone([hip_m, knee_m], paint);
        puppet.bone([knee_m, ankle_m], paint);
        let cog = Pose { position_m: knee_m, ..upright }.moved(Vec3::X * (side * 0.7 * COG_M));
        puppet.part(
            Model::GiantCog,
            cog.turned(0, if is_whole { -2.0 * time_s } else { 0.0 }),
            glow(is_whole),
        );

        // The right arm goes back and up, and comes over the top.
        let swing = if side > 0.0 { show.sling.swing() } else { 0.0 };
        let thrown_rad = match swing {
            ..=1.0 => -0.8 * PI * smoothstep(0.0, 1.0, swing),
            _ => lerp(-0.8 * PI, -2.0 * PI, min(1.4 * (swing - 1.0), 1.0)),
        };
        let shoulder = upright.moved(SHOULDER_M.with_x(side * SHOULDER_M.x));
        let upper = shoulder.turned(0, thrown_rad - 0.45 * side * stride - FRAC_PI_2);
        let lower = upper.moved(Vec3::Y * (ARM_SHARE * LIMB_M)).turned(0, 0.5);
        puppet.part(Model::GiantLimb, upper.scaled(Vec3::splat(ARM_SHARE)), paint);
        puppet.part(Model::GiantFist, lower, paint);
        if swing > 0.0 && show.sling.boulder_m().is_none() {
            puppet.part(Model::Boulder, lower.moved(Vec3::Y * 19.0), paint);
        }
        if !is_far {
            puppet.part(Model::GiantFoot, Pose { position_m: ankle_m, ..upright }, paint);
        }
    }
}
