//! From buttons to taps, from taps to a stroke, and from the stroke to forces.

use updraft_math::{Vec2, Vec3, clamp, max, min, sin_cos, vec2};

use crate::decay::{UPDATE_S, lag, run_down, snap};

/// A held button taps this often, which is enough to take off and to climb.
pub const HELD_TAPS_HZ: f32 = 5.0;
/// No steady rate of taps holds a gentle sink, so a held B taps only while the effort is under this
/// and so much more for each m/s of sink. The pilot settles at about 3 m/s.
const SETTLING_EFFORT: f32 = 1.75;
const SETTLING_EFFORT_PER_MPS: f32 = 0.2;
/// The least effort in the air.
pub const IDLE_EFFORT: f32 = 0.1;
/// The greatest.
pub const GREATEST_EFFORT: f32 = 3.8;
const EFFORT_PER_TAP: f32 = 0.3;
const EFFORT_DECAY_PER_S: f32 = 0.5;

const SWING_PER_TAP_RADPS: f32 = 0.25;
const SWING_DECAY_PER_S: f32 = 1.0;
const STROKE_DECAY_PER_S: f32 = 0.4;
#[expect(clippy::approx_constant, reason = "the reference stops just short of a right angle")]
const GREATEST_STROKE_RAD: f32 = 1.5707;
/// From this angle of the stroke on, the wings brake and hover.
pub const HOVER_STROKE_RAD: f32 = 0.5;

const THRUST_MPS2: f32 = 1.3856;
/// From this speed on the thrust is halved, and no climb gets faster than it.
const FAST_MPS: f32 = 30.0;
const CLIMB_FADE_MPS: f32 = 10.0;
const SLOW_LIFT_PER_THRUST: f32 = 2.25;
const FAST_LIFT_PER_THRUST: f32 = 2.75;
/// What a hovering stroke takes from the speed ahead, for each square of that.
pub const BRAKE_PER_M: f32 = 0.06495;
/// Its lift at rest, for each square of the effort.
pub const HOVER_MPS2: f32 = 2.0;
/// That lift has faded away at this speed.
pub const NO_HOVER_MPS: f32 = 15.0;

/// The taps of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taps {
    /// A, which swings the stroke towards driving forward.
    pub flap: bool,
    /// B, which swings it towards braking and hovering.
    pub brake: bool,
}

/// Taps when a button goes down, and then again and again for as long as it is held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Repeater {
    pub was_held: bool,
    pub repeats_in_s: f32,
}

impl Repeater {
    pub fn taps(&mut self, is_held: bool, may_repeat: bool, dt_s: f32) -> bool {
        run_down(&mut self.repeats_in_s, dt_s);
        let taps = is_held && (!self.was_held || (may_repeat && self.repeats_in_s == 0.0));
        if taps {
            self.repeats_in_s = 1.0 / HELD_TAPS_HZ;
        }
        self.was_held = is_held;
        taps
    }
}

/// How the wings beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    /// Also the beats in a second.
    pub effort: f32,
    pub angle_rad: f32,
    pub swing_radps: f32,
    /// A tap holds off the decays for a moment.
    pub decays_in_s: f32,
    /// How far through a beat the wings are, from 0 to 1.
    pub phase: f32,
}

impl Stroke {
    pub const fn at(effort: f32) -> Self {
        Self { effort, angle_rad: 0.0, swing_radps: 0.0, decays_in_s: 0.0, phase: 0.0 }
    }

    /// Whether a pilot who sinks so fast needs another tap to come down gently.
    pub fn is_too_weak_for(&self, sink_mps: f32) -> bool {
        self.effort < SETTLING_EFFORT + SETTLING_EFFORT_PER_MPS * sink_mps
    }

    pub fn work(&mut self, taps: Taps, dt_s: f32) {
        let push_radps = (f32::from(taps.brake) - f32::from(taps.flap)) * SWING_PER_TAP_RADPS;
        self.swing_radps = lag(self.swing_radps + push_radps, 0.0, SWING_DECAY_PER_S, dt_s);
        self.angle_rad =
            snap(clamp(self.angle_rad + self.swing_radps * dt_s, 0.0, GREATEST_STROKE_RAD));
        if taps.flap || taps.brake {
            self.effort = min(self.effort + EFFORT_PER_TAP, GREATEST_EFFORT);
            self.decays_in_s = UPDATE_S;
        }
        if self.decays_in_s == 0.0 {
            self.effort = lag(self.effort, 0.0, EFFORT_DECAY_PER_S, dt_s);
            self.angle_rad = lag(self.angle_rad, 0.0, STROKE_DECAY_PER_S, dt_s);
        }
        run_down(&mut self.decays_in_s, dt_s);
        self.phase += self.effort * dt_s;
        self.phase = snap(if self.phase >= 1.0 { self.phase - 1.0 } else { self.phase });
    }

    /// The push forward and up. The vectors are in body axes.
    pub fn push_mps2(&self, speed_mps: f32, velocity_mps: Vec3, relative_air_mps: Vec3) -> Vec2 {
        let ((sin, cos), power) = (sin_cos(self.angle_rad), self.effort * self.effort);
        if self.angle_rad >= HOVER_STROKE_RAD {
            let flow_mps = min(relative_air_mps.y, 0.0);
            let hover = max(0.0, 1.0 - speed_mps / NO_HOVER_MPS);
            vec2(-BRAKE_PER_M * flow_mps * flow_mps, HOVER_MPS2 * power * hover) * sin
        } else if speed_mps < FAST_MPS {
            vec2(1.0, SLOW_LIFT_PER_THRUST) * (THRUST_MPS2 * power * cos)
        } else {
            let room = clamp((FAST_MPS - velocity_mps.z) / CLIMB_FADE_MPS, 0.0, 1.0);
            vec2(1.0, FAST_LIFT_PER_THRUST * room) * (THRUST_MPS2 / 2.0 * power * cos)
        }
    }
}
