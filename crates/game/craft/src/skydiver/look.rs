//! The diver's arms and legs, the pack, and the canopy from its opening to its collapse.

use updraft_formats::scenery::Model;
use updraft_math::{
    Magnitude, Vec2, Vec3, cosmetic_direction, lerp, max, min, smoothstep, vec2, vec3,
};
use updraft_sim::craft::State;
use updraft_sim::skydiver::{LONGEST_FLARE_S, ORIGIN_HEIGHT_M, Skydiver, Stage};
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, ease};

use crate::look::body::{Body, CHEST_HEIGHT_M, Limbs, SIDES, Stance};
use crate::look::{Look, show_bent};
use crate::{Appearance, Figure, Make, Shadow, Situation, Viewing};

/// In free fall: at rest, with the stick forward and back, and spread out to brake.
const ARCH: Stance = Stance::new([0.68, -0.12, 0.46], [0.45, -0.38, -1.08]);
const DART: Stance = Stance::new([0.52, -0.14, -0.56], [0.2, -0.04, -1.29]);
const REAR: Stance = Stance::new([0.42, 0.3, 0.66], [0.3, -0.48, -0.88]);
const STAR: Stance = Stance::new([0.93, 0.04, 0.32], [0.66, 0.02, -1.08]);
/// Under the canopy: with the toggles up, with them down, and taking the landing.
const HANG: Stance = Stance::new([0.5, 0.04, 0.66], [0.16, 0.1, -1.25]);
const FLARE: Stance = Stance::new([0.56, 0.14, -0.42], [0.2, 0.25, -1.15]);
const SQUAT: Stance = Stance::new([0.7, 0.3, -0.2], [0.26, 0.1, -0.98]);

/// The lines meet here, about the chest.
const RISERS_M: Vec3 = vec3(0.0, -0.1, 0.14);
/// The canopy streams out until the first time, and has filled by the second, when it cracks.
const STREAMING_S: f32 = 0.26;
const FILLED_S: f32 = 0.48;
const SETTLED_S: f32 = 2.2;
const BANK_RAD: f32 = 0.5;
/// The canopy flies over its pilot, and falls behind in a flare.
const PITCH_RAD: [f32; 2] = [0.0, 0.3];
/// Its nose is raised by the first angle, so that the camera sees its top, and by the second when
/// it lies on the ground.
const INCIDENCE_RAD: [f32; 2] = [0.38, -1.1];
/// How far a flare pulls the trailing edge down.
const FLARE_M: f32 = 0.95;
/// It takes this long to reach the ground after its pilot, and turns this far on the way.
const COLLAPSE_S: f32 = 1.25;
const COLLAPSE_RAD: f32 = 1.84;
/// Half its span and chord, for its shadow.
const HALF_SIZE_M: Vec2 = vec2(3.8, 1.7);
/// The buffet and the streaks of air are as strong as they get at this speed.
const FULL_RUSH_MPS: f32 = 50.0;

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 5.0,
    hard_edges_within_m: 0.0,
    cockpit: None,
    shadow: Shadow::Outline(Model::Blot),
    ghost: Model::GhostSkydiver,
    ghost_radius_m: 1.1,
    upright_ghost: Some(Model::GhostCanopy),
    treads_m: &[vec3(-0.3, 0.0, -1.0), vec3(0.3, 0.0, -1.0)],
    wash_m: &[],
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rig {
    limbs: Limbs,
    /// What is left of the fall's tilt, which the physics drops as the canopy opens.
    tilt_rad: f32,
    /// The stick to the right, which the body and the canopy follow at their own paces.
    turn: f32,
    bank: f32,
    /// The last step's, which tells whether the flare is held.
    flare_s: f32,
    /// How far both toggles are down, from 0 to 1.
    pull: f32,
    /// The time since the ground was reached, up to [`COLLAPSE_S`].
    down_s: f32,
}

impl Look for Skydiver {
    type Rigging = Rig;

    fn animate(&self, rig: &mut Rig, _: &Situation) {
        let (is_open, is_flying) = (self.stage() == Stage::Canopy, self.state() == State::Airborne);
        let stick = if is_flying { self.slewed_stick() } else { Vec2::ZERO };
        let is_flaring = self.flare_s() > rig.flare_s || self.flare_s() == LONGEST_FLARE_S;
        rig.flare_s = self.flare_s();
        ease(&mut rig.pull, f32::from(is_flaring && is_flying), 6.0);
        ease(&mut rig.turn, stick.x, 9.0);
        ease(&mut rig.bank, stick.x * f32::from(is_open), if is_flying { 2.5 } else { 8.0 });
        if is_open {
            ease(&mut rig.tilt_rad, 0.0, 9.0 * smoothstep(0.0, FILLED_S, self.canopy_s()) + 1.0);
        } else {
            rig.tilt_rad = self.tilt_rad();
        }
        rig.down_s = if is_flying { 0.0 } else { min(rig.down_s + STEP_S, COLLAPSE_S) };
        let wanted = match self.state() {
            State::Airborne if is_open => HANG.lerp(&FLARE, rig.pull),
            State::Airborne => {
                let pushed = if stick.y < 0.0 { &REAR } else { &DART };
                let push = min(1.6 * stick.y.abs(), 1.0);
                ARCH.lerp(pushed, push)
                    .lerp(&STAR, min(2.0 * self.spread(), 1.0) * (1.0 - 0.5 * push))
            }
            State::AtRest | State::OnWheels if rig.down_s < 0.4 => SQUAT,
            State::AtRest | State::OnWheels => Stance::CHEER,
            State::Tumbling(_) | State::Wrecked(_) => Stance::SPRAWL,
        };
        rig.limbs.follow(&wanted, &ARCH, 10.0);
    }

    fn pose(&self, rig: &Rig, viewing: &Viewing, figure: &mut Figure) {
        let (stance, is_open) = (rig.limbs.stance(&ARCH), self.stage() == Stage::Canopy);
        let is_flying = self.state() == State::Airborne;
        let rush = f32::from(is_flying) * min(self.velocity_mps().magnitude() / FULL_RUSH_MPS, 1.0);
        let height_m = if is_flying { CHEST_HEIGHT_M } else { -stance.foot_m.z };
        let middle = viewing.pose.moved(Vec3::Z * (height_m * viewing.stature - ORIGIN_HEIGHT_M));
        let (hang, mut chest);
        if is_open {
            hang = middle.turned(1, BANK_RAD * rig.bank).turned(0, swing_rad(self, rig));
            chest = hang.turned(0, -rig.tilt_rad - 0.6 * swing_rad(self, rig));
        } else {
            let shudder_rad = 0.07 * rush * cosmetic_direction(17.0 * viewing.time_s).x;
            (hang, chest) = (middle, middle.turned(2, shudder_rad - 0.45 * rig.turn));
        }
        if self.state().crash().is_some() {
            chest = viewing.felled(&chest, min(8.0 * rig.down_s, 1.0));
        }

        let raised_rad = if is_open { 0.5 * rig.tilt_rad.abs() } else { 0.7 };
        let gaze = chest.turned(0, raised_rad).turned(2, -0.6 * rig.turn);
        let body = Body::show(figure, viewing, &chest, &gaze);
        show_bent(figure, Model::Pack, &pack(&chest, viewing, is_open), 0.0, Make::Gear);
        for side in SIDES {
            let inside = side * rig.turn;
            let stance = if is_open {
                // The hand on the inside of a turn pulls its toggle, and the legs dangle.
                let hand_m = stance.hand_m.lerp(FLARE.hand_m, max(inside, 0.0));
                let swaying = stance.flailing(0.3 * rush, 3.0 * viewing.time_s + 1.2 * side);
                Stance { hand_m, ..swaying }
            } else {
                let hand_m = stance.hand_m + vec3(0.0, 0.1, -0.3) * inside;
                let foot_m = stance.foot_m + vec3(0.16, -0.08, 0.1) * inside;
                Stance { hand_m, foot_m }
                    .flailing(0.06 * rush, (37.0 + 6.0 * side) * viewing.time_s)
            };
            body.limbs(figure, side, &stance);
        }
        if is_open {
            let risers = Pose { position_m: chest.moved(RISERS_M).position_m, ..hang };
            show_canopy(self, rig, viewing, &risers, figure);
        } else if rush > 0.2 {
            viewing.rush(figure, self.velocity_mps(), 1.6 * rush);
        }
    }

    fn extent(&self, rig: &Rig) -> Vec2 {
        let aloft = 1.0 - rig.down_s / COLLAPSE_S;
        Vec2::ONE.lerp(HALF_SIZE_M, smoothstep(STREAMING_S, FILLED_S, self.canopy_s()) * aloft)
    }
}

/// The pack, which is flat once the canopy has left it.
fn pack(chest: &Pose, viewing: &Viewing, is_open: bool) -> Pose {
    let depth = if is_open { 0.78 } else { 1.0 };
    chest.scaled(vec3(viewing.girth, viewing.girth * depth, viewing.stature))
}

/// What is left of the shock of opening, which swings between −1 and 1 at this pace.
fn shock(diver: &Skydiver, pace_radps: f32) -> f32 {
    let left = 1.0 - smoothstep(FILLED_S, SETTLED_S, diver.canopy_s());
    left * left * cosmetic_direction(pace_radps * max(diver.canopy_s() - FILLED_S, 0.0)).y
}

/// How far the canopy is behind its pilot.
fn swing_rad(diver: &Skydiver, rig: &Rig) -> f32 {
    let flying_rad = lerp(PITCH_RAD[0], PITCH_RAD[1], rig.pull) + 0.3 * shock(diver, 5.0);
    flying_rad * (1.0 - min(5.0 * rig.down_s, 1.0))
}

fn show_canopy(diver: &Skydiver, rig: &Rig, viewing: &Viewing, risers: &Pose, figure: &mut Figure) {
    let (open_s, fallen) = (diver.canopy_s(), rig.down_s / COLLAPSE_S);
    let fill = smoothstep(STREAMING_S, FILLED_S, open_s);
    // A flare that is held too long lets the air out.
    let stall = smoothstep(0.45 * LONGEST_FLARE_S, LONGEST_FLARE_S, diver.flare_s());
    let slack = max(stall, 1.0 - fill) * (1.0 - fallen);
    let ripple = cosmetic_direction(21.0 * viewing.time_s) * (0.06 * (1.0 - fallen) + 0.6 * slack);
    let breath = 0.16 * shock(diver, 13.0) * (1.0 - fallen);
    let size = vec3(
        lerp(0.06, 1.0, fill) * (1.0 + breath - 0.3 * max(stall, fallen)),
        lerp(0.22, 1.0, fill) * (1.0 - 0.55 * fallen * fallen),
        lerp(0.1, 1.0, smoothstep(0.0, STREAMING_S, open_s)) * (1.0 - 0.4 * breath - 0.2 * fallen),
    );
    let mut canopy = risers
        .turned(0, -COLLAPSE_RAD * smoothstep(0.0, 1.0, fallen))
        .turned(1, 0.14 * slack * ripple.y)
        .turned(2, -0.3 * rig.bank);
    let incidence_rad =
        lerp(INCIDENCE_RAD[0] * (1.0 - 0.75 * rig.pull), INCIDENCE_RAD[1], fallen * fallen);
    // The chord stays about level however far the lines have swung.
    let chord = risers.turned(2, -0.3 * rig.bank).turned(0, incidence_rad);
    canopy.rotation.y_axis = chord.rotation.y_axis;
    let bend_m = ripple.x - FLARE_M * (rig.pull + 0.35 * rig.turn.abs());
    show_bent(figure, Model::Canopy, &canopy.scaled(size), bend_m, Make::Gear);
}
