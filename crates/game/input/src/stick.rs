//! The stick as a flight control.

use updraft_craft::{Controls, Spec};
use updraft_formats::task::CraftKind;
use updraft_math::{Vec2, sqrt, vec2};
use updraft_rumble::{Buttons, Pad};

use super::Layout;
use super::calibration::{Calibration, CentreLearner, DEFAULT_DEAD_ZONE, ReachLearner};
use super::gate::HOLD_FIRE;

/// The linear part of the gentle curve. The rest is square, for a finer touch near the centre.
const GENTLE_LINEAR: f32 = 0.75;
/// The deflection at which the digital curve takes a key to be down.
const KEY_DOWN: f32 = 0.5;
/// The gyrocopter eases its stick in and squares it, so a tap's effect would go with the cube of its
/// length. Holding a tap of 1, 2, 3... steps for this long makes the two proportional.
const SHORT_TAP_HOLD_STEPS: [u8; 7] = [6, 8, 9, 10, 10, 11, 11];
/// Any longer press loses this many steps to the easing, and gets them back at its end.
const EASING_LOSS_STEPS: u8 = 4;

/// How deflection becomes bank and pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curve {
    /// The flight model's own response: about the fourth power, or for the glider the square.
    Classic,
    /// Nearly in proportion.
    #[default]
    Gentle,
    /// All or nothing, for keyboards: a turn is about in proportion to the length of a tap.
    Digital,
}

/// One axis of the digital curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Key {
    sign: f32,
    down_steps: u8,
    /// How long to go on after it is let go.
    linger_steps: u8,
}

impl Key {
    fn step(&mut self, deflection: f32) -> f32 {
        if deflection.abs() >= KEY_DOWN {
            let sign = 1.0_f32.copysign(deflection);
            let earlier = if sign == self.sign { self.down_steps } else { 0 };
            (self.sign, self.down_steps) = (sign, earlier.saturating_add(1));
            let hold_steps = SHORT_TAP_HOLD_STEPS.get(usize::from(earlier));
            self.linger_steps = hold_steps.map_or(EASING_LOSS_STEPS, |hold| hold - self.down_steps);
        } else if self.linger_steps > 0 {
            (self.down_steps, self.linger_steps) = (0, self.linger_steps - 1);
        } else {
            *self = Self::default();
        }
        self.sign
    }
}

/// Turns readings into flight controls, one step of 1/60 s at a time, learning the stick's reach.
#[derive(Clone, Debug)]
pub struct Stick {
    /// What is being flown, since each craft answers its stick differently.
    pub craft: CraftKind,
    /// Which button does what.
    pub layout: Layout,
    /// Counts either side of the centre that mean nothing: one of
    /// [`DEAD_ZONES`](super::DEAD_ZONES).
    pub dead_zone: u8,
    /// How deflection becomes bank and pitch.
    pub curve: Curve,
    /// Forward raises the nose.
    pub invert_pitch: bool,
    /// What is known of the stick's travel.
    pub calibration: Calibration,
    reaches: [ReachLearner; 2],
    centres: [CentreLearner; 2],
    keys: [Key; 2],
}

impl Default for Stick {
    fn default() -> Self {
        Self::new(Curve::default())
    }
}

impl Stick {
    /// A stick of which nothing has been learned yet.
    pub fn new(curve: Curve) -> Self {
        Self {
            craft: CraftKind::default(),
            layout: Layout::default(),
            dead_zone: DEFAULT_DEAD_ZONE,
            curve,
            invert_pitch: false,
            calibration: Calibration::default(),
            reaches: Default::default(),
            centres: Default::default(),
            keys: Default::default(),
        }
    }

    /// The controls for one step of flight.
    pub fn controls(&mut self, pad: Pad) -> Controls {
        self.learn_reach(pad);
        let pushed = self.upright(self.calibration.deflection_beyond(pad, self.dead_zone));
        let spec = Spec::of(self.craft);
        let stick = match self.curve {
            Curve::Classic => pushed,
            Curve::Gentle => self.stick_for(pushed.map(gentle)),
            Curve::Digital if !spec.draws_out_taps => {
                self.stick_for(pushed.map(key) * spec.key_response)
            }
            Curve::Digital => vec2(self.keys[0].step(pushed.x), self.keys[1].step(pushed.y)),
        };
        let buttons = self.camera_buttons(pad);
        Controls {
            stick,
            throttle_up: buttons.contains(Buttons::A),
            throttle_down: buttons.contains(Buttons::B),
            aim: buttons.contains(Buttons::Z),
            hold_fire: buttons.contains(HOLD_FIRE),
        }
    }

    /// The buttons held, as the standard layout has them, which is how the camera wants them.
    pub fn camera_buttons(&self, pad: Pad) -> Buttons {
        self.layout.standardised(pad.buttons)
    }

    /// Learns from one step with no play under way, where a stick that lies still is at rest and
    /// not holding a turn.
    pub fn idle(&mut self, pad: Pad) {
        self.learn_reach(pad);
        self.centres[0].learn(&mut self.calibration.x, pad.stick_x);
        self.centres[1].learn(&mut self.calibration.y, pad.stick_y);
    }

    /// Readies it for a new flight, which no tap of the last one lingers into.
    pub fn take_up(&mut self, craft: CraftKind) {
        (self.craft, self.keys) = (craft, Default::default());
    }

    /// The reading that settles nearest to `response`, a share of full bank and pitch from −1 to
    /// 1 with the signs of [`Controls::stick`]. It holds no buttons.
    pub fn pad_for(&self, response: Vec2) -> Pad {
        let pushed = match self.curve {
            Curve::Classic => self.stick_for(response),
            Curve::Gentle => response.map(inverse_gentle),
            Curve::Digital => response.map(key),
        };
        self.calibration.pad_for(self.upright(pushed), self.dead_zone)
    }

    /// Whether both will make the same controls of any readings in a flight.
    pub fn answers_like(&self, other: &Self) -> bool {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            craft,
            layout,
            dead_zone,
            curve,
            invert_pitch,
            calibration,
            reaches,
            centres: _,
            keys,
        } = *self;
        (craft, layout, dead_zone, curve)
            == (other.craft, other.layout, other.dead_zone, other.curve)
            && (invert_pitch, calibration) == (other.invert_pitch, other.calibration)
            && (reaches, keys) == (other.reaches, other.keys)
    }

    /// Lengthens the calibration where this reading shows that the stick goes further.
    pub fn learn_reach(&mut self, pad: Pad) {
        self.reaches[0].learn(&mut self.calibration.x, pad.stick_x);
        self.reaches[1].learn(&mut self.calibration.y, pad.stick_y);
    }

    fn stick_for(&self, shares: Vec2) -> Vec2 {
        (Spec::of(self.craft).stick_for_response)(shares)
    }

    fn upright(&self, pushed: Vec2) -> Vec2 {
        if self.invert_pitch { vec2(pushed.x, 0.0 - pushed.y) } else { pushed }
    }
}

fn key(deflection: f32) -> f32 {
    if deflection.abs() < KEY_DOWN { 0.0 } else { 1.0_f32.copysign(deflection) }
}

fn gentle(deflection: f32) -> f32 {
    deflection * (GENTLE_LINEAR + (1.0 - GENTLE_LINEAR) * deflection.abs())
}

fn inverse_gentle(share: f32) -> f32 {
    let square = 1.0 - GENTLE_LINEAR;
    let root = sqrt(GENTLE_LINEAR * GENTLE_LINEAR + 4.0 * square * share.abs());
    ((root - GENTLE_LINEAR) / (2.0 * square)).copysign(share)
}
