//! The boots and their coils, and the pilot's crouch, leap, tumble and fall.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_formats::scenery::Model;
use updraft_math::{Vec2, Vec3, cosmetic_direction, lerp, max, min, smoothstep, vec2, vec3};
use updraft_sim::boots::{Boots, GETTING_UP_S, ORIGIN_HEIGHT_M, Phase, SPRING_S};
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, ease};

use crate::look::body::{Body, Limbs, SIDES, Stance};
use crate::look::{Look, show, show_bent};
use crate::{Appearance, Figure, Make, Part, Shadow, Situation, Viewing};

const STAND: Stance = Stance::new([0.6, 0.05, -0.45], [0.3, 0.0, -1.27]);
const CROUCH: Stance = Stance::new([0.62, -0.4, -0.3], [0.36, 0.0, -0.92]);
const SOAR: Stance = Stance::new([0.4, 0.14, 0.76], [0.27, -0.08, -1.29]);
const TUCK: Stance = Stance::new([0.4, 0.42, -0.35], [0.28, 0.12, -0.85]);
const DROP: Stance = Stance::new([0.86, 0.0, 0.22], [0.44, 0.1, -1.14]);
/// Face down, with the boots in the air.
const FLAT: Stance = Stance::new([0.78, 0.1, 0.45], [0.42, -0.42, -1.0]);

/// A coil's length at rest, under a landing, in a crouch and at take-off.
const COIL_M: f32 = 0.56;
const SQUASHED_M: f32 = 0.13;
const CROUCHED_M: f32 = 0.24;
const STRETCHED_M: f32 = 1.0;
/// A coil that is let go rings at this pace, for this long.
const RINGING_RADPS: f32 = 26.0;
const RINGING_S: f32 = 0.7;
/// The leg ends this far above the sole of its boot.
const INSOLE_M: f32 = 0.06;
/// How far the body leans into the aim at full stick.
const AIM_RAD: f32 = 0.5;
/// A fallen pilot stirs at the first time, is on their feet by the second, and then sways.
const STIRRING_S: f32 = GETTING_UP_S - 2.3;
const RISEN_S: f32 = GETTING_UP_S - 1.2;
/// They lie askew, or the camera would see only the soles.
const ASKEW_RAD: f32 = 1.15;
const BLINKS_PER_S: f32 = 7.0;

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 2.0,
    // The camera comes this near on its way to the pilot's eyes.
    hard_edges_within_m: 4.5,
    cockpit: None,
    shadow: Shadow::Outline(Model::Blot),
    ghost: Model::GhostBoots,
    ghost_radius_m: 1.3,
    upright_ghost: None,
    treads_m: &[vec3(-0.8, 0.0, -1.2), vec3(0.8, 0.0, -1.2)],
    wash_m: &[],
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Springs {
    limbs: Limbs,
    /// How far the whole body leans forward, and how much further the trunk does.
    lean_rad: f32,
    stoop_rad: f32,
    /// How far the hands and feet go round.
    flail_m: f32,
    /// From 0 on the feet to 1 on the face, or −1 on the back.
    flat: f32,
    /// How long the flight has been over, up to a minute. The physics' own clock has stopped.
    over_s: f32,
}

impl Look for Boots {
    type Rigging = Springs;

    fn animate(&self, springs: &mut Springs, situation: &Situation) {
        springs.over_s = if situation.is_over { min(springs.over_s + STEP_S, 60.0) } else { 0.0 };
        let (phase_s, aim_rad) = (self.phase_s(), AIM_RAD * self.slewed_stick().y);
        let (stance, lean_rad, stoop_rad, flail_m) = match self.phase() {
            Phase::Crouching if springs.over_s > 0.2 => (Stance::CHEER, 0.0, -0.1, 0.08),
            Phase::Crouching => (CROUCH, 0.4 * aim_rad, 0.55, 0.0),
            Phase::Springing => (SOAR, aim_rad, 0.0, 0.0),
            Phase::Leaping if self.rotation().z_axis.z < 0.95 => (TUCK, 0.0, 0.7, 0.0),
            Phase::Leaping => {
                let velocity_mps = self.velocity_mps();
                let falling = smoothstep(-15.0, 15.0, -velocity_mps.z);
                let ahead_rad = 0.007 * velocity_mps.dot(self.rotation().y_axis);
                (SOAR.lerp(&DROP, falling), ahead_rad * (1.0 - 1.4 * falling), 0.0, 0.17 * falling)
            }
            Phase::Tumbling | Phase::Sliding => (DROP, 0.0, 0.0, 0.33),
            Phase::Fallen if phase_s < STIRRING_S => (FLAT, 0.0, 0.0, 0.06),
            Phase::Fallen if phase_s < RISEN_S => (TUCK, 0.0, 0.6, 0.0),
            Phase::Fallen => (STAND, 0.0, 0.15, 0.05),
            Phase::Returning => (STAND, 0.0, 0.0, 0.0),
        };
        // The legs give at once under a landing, and drive as quickly.
        let is_brisk = matches!(self.phase(), Phase::Crouching | Phase::Springing);
        let rate_per_s = if is_brisk { 22.0 } else { 9.0 };
        springs.limbs.follow(&stance, &STAND, rate_per_s);
        ease(&mut springs.lean_rad, lean_rad, rate_per_s);
        ease(&mut springs.stoop_rad, stoop_rad, rate_per_s);
        ease(&mut springs.flail_m, flail_m, rate_per_s);
        let flat = match self.phase() {
            Phase::Fallen => 1.0 - smoothstep(STIRRING_S + 0.2, RISEN_S, phase_s),
            Phase::Sliding => -1.0,
            _ => 0.0,
        };
        ease(&mut springs.flat, flat, 16.0);
    }

    fn pose(&self, springs: &Springs, viewing: &Viewing, figure: &mut Figure) {
        let (phase, phase_s) = (self.phase(), self.phase_s() + springs.over_s);
        let is_hidden = || cosmetic_direction(2.0 * PI * BLINKS_PER_S * phase_s).y < -0.3;
        if phase == Phase::Returning && is_hidden() {
            return;
        }
        let (stance, coil_m) = (springs.limbs.stance(&STAND), coil_m(phase, phase_s, springs));
        // On the ground the coils lift the pilot, and in the air they hang from the boots.
        let is_standing = matches!(phase, Phase::Crouching | Phase::Springing);
        let lift_m = if is_standing { coil_m } else { COIL_M } + INSOLE_M;
        let height_m = lift_m - stance.foot_m.z * viewing.stature;
        let dizzy = f32::from(phase == Phase::Fallen) * smoothstep(STIRRING_S, RISEN_S, phase_s);
        let sway = cosmetic_direction(7.0 * viewing.time_s) * (0.13 * dizzy);
        let mut soles = viewing.pose.moved(Vec3::Z * -ORIGIN_HEIGHT_M);
        let flat = springs.flat;
        if flat != 0.0 {
            // The hips stay over the place, wherever the feet go.
            let bed = viewing.bed().turned(2, ASKEW_RAD * max(flat, 0.0));
            let lying = bed.moved(vec3(0.0, -0.7 * height_m * flat, 0.26 * flat.abs()));
            soles = soles.blend(&lying, min(3.0 * flat.abs(), 1.0));
        }
        let frame = soles.turned(0, sway.x - springs.lean_rad - FRAC_PI_2 * flat).turned(1, sway.y);
        let upright = frame.moved(Vec3::Z * height_m);
        let stoop_rad = springs.stoop_rad;
        let chest = upright.moved(vec3(0.0, 0.25, -0.05) * stoop_rad).turned(0, -stoop_rad);
        let gaze =
            upright.turned(0, 0.6 * max(flat, 0.0)).turned(2, -0.8 * viewing.lean.x + 4.0 * sway.x);
        let body = Body::show(figure, viewing, &chest, &gaze);

        let size = 0.6 + 0.4 * viewing.girth;
        for side in SIDES {
            let stance = stance.flailing(springs.flail_m, 13.0 * viewing.time_s + 1.3 * side);
            body.arm(figure, side, body.point_m(side, stance.hand_m));
            let foot_m = stance.foot_m * vec3(side * size, viewing.stature, viewing.stature);
            let loose = max(max(flat, 0.0), min(3.0 * springs.flail_m, 0.3));
            let ankle =
                upright.moved(foot_m).turned(2, -0.25 * side).turned(0, 2.4 * loose * foot_m.y);
            body.leg(figure, side, ankle.position_m);
            let boot = ankle.moved(Vec3::Z * -INSOLE_M).scaled(vec3(size, size, 1.0));
            show_bent(figure, Model::SpringBoot, &boot, COIL_M - coil_m, Make::Cloth);
        }
        if self.is_boosting() {
            viewing.rush(figure, self.velocity_mps(), 1.5);
        } else if phase == Phase::Fallen {
            let above_m = chest.moved(Vec3::Z * 0.45).position_m + Vec3::Z * 0.42;
            let stars = Pose { position_m: above_m, ..soles }.turned(2, 5.0 * viewing.time_s);
            show(figure, Part::Glow(Model::Daze, stars));
        }
    }

    fn extent(&self, springs: &Springs) -> Vec2 {
        vec2(1.0, 1.0 + 0.6 * springs.flat.abs())
    }
}

/// How long the coils are.
fn coil_m(phase: Phase, phase_s: f32, springs: &Springs) -> f32 {
    let left = 1.0 - min(phase_s / RINGING_S, 1.0);
    let ringing = left * left * cosmetic_direction(RINGING_RADPS * phase_s).x;
    match phase {
        Phase::Crouching => {
            // A pilot who has finished bobs for joy.
            let joy = smoothstep(0.2, 0.4, springs.over_s);
            let bobbing_m = COIL_M + 0.2 * cosmetic_direction(11.0 * phase_s).y;
            let landed_m = lerp(COIL_M, CROUCHED_M, min(phase_s / (2.0 * STEP_S), 1.0));
            let giving = left * left * cosmetic_direction(RINGING_RADPS * phase_s).y;
            lerp(landed_m + (SQUASHED_M - CROUCHED_M) * giving, bobbing_m, joy)
        }
        Phase::Springing => {
            let share = min(phase_s / SPRING_S, 1.0);
            lerp(CROUCHED_M, STRETCHED_M, share * share)
        }
        Phase::Leaping | Phase::Tumbling | Phase::Fallen => lerp(COIL_M, STRETCHED_M, ringing),
        Phase::Sliding | Phase::Returning => COIL_M,
    }
}
