//! The wind that blows everywhere, and its gusts.

use fastrand::Rng;
use updraft_math::{Vec2, max, sin_cos, vec2};

use crate::decay::snap;

/// A walk at this rate for each unit of range crosses the range in about ten seconds.
const LIVELY_PER_S: f32 = 6.0;
const STRIDES_PER_STEP: usize = 2;

/// A level wind whose speed and heading wander about their means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    /// The mean speed.
    pub speed_mps: f32,
    /// How far the speed strays to either side.
    pub speed_range_mps: f32,
    /// Scales the speed's random steps.
    pub speed_rate_mps2: f32,
    /// The mean way that it blows towards, left from north.
    pub heading_rad: f32,
    /// How far the heading strays to either side.
    pub heading_range_rad: f32,
    /// Scales the heading's random steps.
    pub heading_rate_radps: f32,
}

impl Wind {
    /// A wind that never changes.
    pub const fn steady(speed_mps: f32, heading_rad: f32) -> Self {
        Self::gusty(speed_mps, heading_rad, 0.0, 0.0)
    }

    /// A wind that wanders across each range in about ten seconds.
    pub const fn gusty(
        speed_mps: f32,
        heading_rad: f32,
        speed_range_mps: f32,
        heading_range_rad: f32,
    ) -> Self {
        Self {
            speed_mps,
            speed_range_mps,
            speed_rate_mps2: LIVELY_PER_S * speed_range_mps,
            heading_rad,
            heading_range_rad,
            heading_rate_radps: LIVELY_PER_S * heading_range_rad,
        }
    }

    /// Its velocity at the mean speed and heading.
    pub fn mean_mps(&self) -> Vec2 {
        Walk::new(0).velocity_mps(self)
    }

    pub(super) fn wanders(&self) -> bool {
        self.speed_rate_mps2 != 0.0 || self.heading_rate_radps != 0.0
    }
}

/// How far the wind has strayed from its means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Walk {
    /// The state of the generator.
    pub seed: u64,
    pub faster_mps: f32,
    pub veer_rad: f32,
}

impl Walk {
    pub fn new(seed: u32) -> Self {
        Self { seed: seed.into(), faster_mps: 0.0, veer_rad: 0.0 }
    }

    pub fn step(&mut self, wind: &Wind, dt_s: f32) {
        let mut rng = Rng::with_seed(self.seed);
        let mut stride = |strayed: &mut f32, range: f32, rate_per_s: f32| {
            let step = (rng.f32() - 0.5) * snap(rate_per_s) * dt_s;
            let step = if strayed.abs() > range { step.copysign(-*strayed) } else { step };
            *strayed = snap(*strayed + step);
        };
        for _ in 0..STRIDES_PER_STEP {
            stride(&mut self.faster_mps, wind.speed_range_mps, wind.speed_rate_mps2);
            stride(&mut self.veer_rad, wind.heading_range_rad, wind.heading_rate_radps);
        }
        self.seed = rng.get_seed();
    }

    pub fn velocity_mps(&self, wind: &Wind) -> Vec2 {
        let (sin, cos) = sin_cos(snap(wind.heading_rad + self.veer_rad));
        (vec2(-sin, cos) * snap(max(0.0, wind.speed_mps + self.faster_mps))).map(snap)
    }
}
