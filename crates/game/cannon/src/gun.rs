//! A gun, turned by hand or by the computer.

use updraft_math::{Vec2, Vec3, clamp, max, min, round_to_integer, vec2, wrap_angle};
use updraft_rumble::{Buttons, Envelope, Mixer, Strength};
use updraft_sim::ballistics::{Aim, range_and_bearing};
use updraft_world::step::STEP_S;

use super::Hand;

/// How fast a full stick turns the barrel.
pub(super) const HAND_RADPS: f32 = 0.25;
/// The share of that, and of any change of charge, while Z is held.
pub(super) const FINE: f32 = 0.1;
/// One press of the D-pad.
const NUDGE_RAD: f32 = 0.1_f32.to_radians();
/// A stick held right over swings the gun faster after a while, up to this many times.
const SWING: f32 = 4.0;
const SWING_AFTER_STEPS: f32 = 45.0;
const MOTOR_RADPS: f32 = 1.5;
/// How much a held C button changes the muzzle speed in a step.
pub(super) const CHARGE_STEP_MPS: f32 = 0.5;

/// A gun.
#[derive(Clone, Debug)]
pub struct Gun {
    /// What the barrel turns about, and where a shot starts.
    pub pivot_m: Vec3,
    /// Where it points, and the charge.
    pub aim: Aim,
    /// When it last fired.
    pub fired_s: Option<f32>,
    /// Whether it takes part. A duel's spare sites have no gun.
    pub is_present: bool,
    /// Whether it has been knocked out.
    pub is_wrecked: bool,
    pub(super) traverse: f32,
    /// What its gunner feels.
    pub(super) feel: Mixer,
    swing_steps: u8,
}

impl Gun {
    pub(super) fn new(pivot_m: Vec3) -> Self {
        Self {
            pivot_m,
            aim: Aim { elevation_rad: 30.0_f32.to_radians(), ..Aim::default() },
            fired_s: None,
            is_present: true,
            is_wrecked: false,
            traverse: 0.0,
            feel: Mixer::default(),
            swing_steps: 0,
        }
    }

    /// Whether it is there, and can still fire.
    pub fn is_fighting(&self) -> bool {
        self.is_present && !self.is_wrecked
    }

    /// The grid distance and the bearing to a place.
    #[inline(never)]
    pub fn sight(&self, place_m: Vec3) -> (f32, f32) {
        range_and_bearing((place_m - self.pivot_m).truncate())
    }

    /// Turns towards an aim under power, and says whether it is there.
    pub(super) fn lay(&mut self, aim: Aim) -> bool {
        let most_rad = MOTOR_RADPS * STEP_S;
        let left_rad = wrap_angle(aim.bearing_rad - self.aim.bearing_rad);
        let up_rad = aim.elevation_rad - self.aim.elevation_rad;
        let is_there = max(left_rad.abs(), up_rad.abs()) <= most_rad;
        if is_there {
            self.aim = aim;
        } else {
            self.aim.bearing_rad =
                wrap_angle(self.aim.bearing_rad + clamp(left_rad, -most_rad, most_rad));
            self.aim.elevation_rad += clamp(up_rad, -most_rad, most_rad);
            (self.aim.speed_mps, self.traverse) = (aim.speed_mps, 1.0);
        }
        is_there
    }

    /// Follows the stick and the D-pad, between two elevations.
    pub(super) fn steer(&mut self, hand: Hand, (lowest_rad, highest_rad): (f32, f32)) {
        let (stick, is_fine) = (hand.controls.stick, hand.holds(Buttons::Z));
        let is_swinging = stick.x.abs() > 0.9 && !is_fine;
        self.swing_steps = if is_swinging { self.swing_steps.saturating_add(1) } else { 0 };
        let swing = clamp(f32::from(self.swing_steps) / SWING_AFTER_STEPS, 1.0, SWING);
        let push = stick * stick.abs() * vec2(swing, 1.0) * if is_fine { FINE } else { 1.0 };
        let nudge = Vec2::new(
            hand.pressed_axis(Buttons::LEFT, Buttons::RIGHT).into(),
            hand.pressed_axis(Buttons::DOWN, Buttons::UP).into(),
        );
        let turn_rad = push * (HAND_RADPS * STEP_S) + nudge * NUDGE_RAD;
        self.aim.bearing_rad = wrap_angle(self.aim.bearing_rad - turn_rad.x);
        self.aim.elevation_rad =
            clamp(self.aim.elevation_rad + turn_rad.y, lowest_rad, highest_rad);
        self.traverse = min(0.5 * (push.x.abs() + push.y.abs()), 1.0);
    }

    /// Follows C-up and C-down, between two muzzle speeds.
    pub(super) fn charge(&mut self, hand: Hand, (least_mps, most_mps): (f32, f32)) {
        let way = i8::from(hand.holds(Buttons::C_UP)) - i8::from(hand.holds(Buttons::C_DOWN));
        let step_mps = CHARGE_STEP_MPS * if hand.holds(Buttons::Z) { FINE } else { 1.0 };
        self.aim.speed_mps =
            clamp(self.aim.speed_mps + f32::from(way) * step_mps, least_mps, most_mps);
    }

    /// Shakes its gunner's controller, with a force from 0 to 1.
    #[inline(never)]
    pub(super) fn jolt(&mut self, force: f32) {
        let scaled = |least: f32, most: f32| least + (most - least) * min(force, 1.0);
        self.feel.play(Envelope {
            peak: Strength::new(round_to_integer(scaled(5.0, 16.0))),
            attack_ms: 0,
            hold_ms: round_to_integer(scaled(70.0, 320.0)),
            release_ms: round_to_integer(scaled(80.0, 450.0)),
            priority: 1,
        });
    }
}
