//! A person's hand on a controller: late, and a little off.

use fastrand::Rng;
use updraft_input::{Curve, Stick};
use updraft_math::{Vec2, clamp, round_to_integer, vec2};
use updraft_rumble::Pad;

/// The thumb is off by up to this share of the stick's throw, and stays so for 0.1 to 0.4 s.
const NOISE: f32 = 0.1;
const NOISE_STEPS: core::ops::RangeInclusive<u8> = 6..=24;
/// How far a sound stick reaches, in counts.
pub const THROW: f32 = 80.0;
/// A worn stick reaches only this far, and has this much play before its reading moves.
const WORN_THROW: f32 = 60.0;
const WORN_PLAY: f32 = 3.0;

/// What a pilot steers with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StickKind {
    /// A sound stick.
    #[default]
    Analogue,
    /// One with less reach, and some play.
    Worn,
    /// Keys, through the digital curve.
    Keyboard,
}

impl StickKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Analogue, Self::Worn, Self::Keyboard];

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["analogue", "worn", "keyboard"][self as usize]
    }

    /// The stick that a player would set for it in the options.
    pub fn stick(self) -> Stick {
        Stick::new(if self == Self::Keyboard { Curve::Digital } else { Curve::Gentle })
    }
}

/// Turns what a pilot means into what the controller reads, so many steps later.
#[derive(Clone, Debug)]
pub struct Thumb<const LATE_STEPS: usize> {
    pub kind: StickKind,
    rng: Rng,
    noise: Vec2,
    noise_steps: u8,
    /// Where a worn stick's sensor is, in counts.
    sensor: Vec2,
    /// The readings on their way from the head to the hand.
    pending: [Pad; LATE_STEPS],
    oldest: usize,
}

impl<const LATE_STEPS: usize> Thumb<LATE_STEPS> {
    /// A seed always gives the same errors.
    pub fn new(kind: StickKind, seed: u32) -> Self {
        Self {
            kind,
            rng: Rng::with_seed(seed.into()),
            noise: Vec2::ZERO,
            noise_steps: 0,
            sensor: Vec2::ZERO,
            pending: [Pad::default(); LATE_STEPS],
            oldest: 0,
        }
    }

    /// Starts a step, and gives the error in it, as a share of the stick's throw.
    pub fn waver(&mut self) -> Vec2 {
        if self.noise_steps == 0 {
            self.noise = (vec2(self.rng.f32(), self.rng.f32()) * 2.0 - 1.0) * NOISE;
            self.noise_steps = self.rng.u8(NOISE_STEPS);
        }
        self.noise_steps -= 1;
        self.noise
    }

    /// Takes what is meant in this step, and gives what is read.
    pub fn hold(&mut self, mut pad: Pad) -> Pad {
        if self.kind != StickKind::Keyboard {
            let mut counts = vec2(pad.stick_x.into(), pad.stick_y.into()) + self.noise * THROW;
            if self.kind == StickKind::Worn {
                self.sensor = self.sensor.clamp(counts - WORN_PLAY, counts + WORN_PLAY);
                counts = self.sensor.map(|count| clamp(count, -WORN_THROW, WORN_THROW));
            }
            (pad.stick_x, pad.stick_y) = (round_to_integer(counts.x), round_to_integer(counts.y));
        }
        let late = core::mem::replace(&mut self.pending[self.oldest], pad);
        self.oldest = (self.oldest + 1) % LATE_STEPS;
        late
    }
}
