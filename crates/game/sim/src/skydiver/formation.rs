//! The three partners who fall with the diver, and the patterns that the four make in turn.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Magnitude, Vec2, Vec3, clamp, to_integer, vec2, wrap_angle};

use super::buffet::Buffet;
use super::{PAUSE_S, Pattern, Place, Skydiver, Stage};
use crate::decay::{ROUNDING_S, lag, snap, snap_vector};

/// How long the diver must stay in place.
pub const HOLD_S: f32 = 2.0;
const COUNTS: u8 = 3;
/// How near is in place: across and in height, in heading, and to lying flat.
const NEAR_M: f32 = 0.7;
const NEAR_HEADING_RAD: f32 = 0.1;
const NEAR_FLAT_RAD: f32 = 0.05;

const HEAD_START_M: f32 = 5.0;
const SINK_MPS: f32 = 21.7;
/// The partners stay this near to the diver's height.
const GREATEST_GAP_M: f32 = 20.0;
const STEERING_PER_S: f32 = 1.0;
const SCATTER_MPS: f32 = 8.0;
const SCATTER_SINK_MPS: f32 = 10.0;

/// What a step did to the pattern in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The diver is in place, and the count reached this number, from 1 to 3.
    Count(u8),
    /// The diver slipped out of place, and the count starts again.
    Lost,
    /// The pattern is made. The fall pauses while the four spin once.
    Made,
}

/// How a diver lies against the place that is left for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// From the diver to the place.
    pub gap_m: Vec3,
    /// How far the diver has to turn left.
    pub turn_rad: f32,
    /// How far the diver's head is tilted down from lying flat.
    pub dip_rad: f32,
}

impl Fit {
    /// Whether the diver is over or under the place, or in it.
    pub fn is_in_line(&self) -> bool {
        self.gap_m.truncate().length_squared() <= NEAR_M * NEAR_M
    }

    /// Whether the diver is at its height.
    pub fn is_level(&self) -> bool {
        self.gap_m.z.abs() <= NEAR_M
    }

    /// Whether the diver faces its way.
    pub fn is_facing(&self) -> bool {
        self.turn_rad.abs() <= NEAR_HEADING_RAD
    }

    /// Whether the diver lies flat.
    pub fn is_flat(&self) -> bool {
        self.dip_rad.abs() <= NEAR_FLAT_RAD
    }
}

/// One of the other three divers, who lie flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Partner {
    /// From [`Formation::centre_m`].
    pub offset_m: Vec3,
    /// The way that the head points.
    pub heading_rad: f32,
    velocity_mps: Vec2,
    buffet: Buffet,
}

impl Partner {
    fn steer(&mut self, place: Place, dt_s: f32) {
        let wanted_mps = (place.offset_m - self.offset_m.truncate()) * STEERING_PER_S;
        let axis = |from, to| snap(lag(from, to, STEERING_PER_S, dt_s));
        let velocity_mps = self.velocity_mps;
        self.velocity_mps =
            vec2(axis(velocity_mps.x, wanted_mps.x), axis(velocity_mps.y, wanted_mps.y));
        self.offset_m.z = axis(self.offset_m.z, 0.0);
        let shift_m = (self.velocity_mps * dt_s).extend(0.0) + self.buffet.shift_m(dt_s);
        self.offset_m = snap_vector(self.offset_m + shift_m);
        let astray_rad = wrap_angle(self.heading_rad - place.heading_rad);
        self.heading_rad = snap(wrap_angle(place.heading_rad + axis(astray_rad, 0.0)));
    }
}

/// The partners, and how far the four have come. Every method must be given the same patterns.
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    partners: [Partner; 3],
    centre_m: Vec3,
    /// What a scatter still adds to the sink.
    dive_mps: f32,
    held_s: f32,
    made: u8,
    /// A pattern is made, and the partners leave it when the pause ends.
    is_spinning: bool,
}

impl Formation {
    /// Partners just below a diver who has not yet moved, in the first of `patterns`.
    pub fn new(patterns: &[Pattern], diver: &Skydiver, seed: u32) -> Self {
        let places = patterns.first().unwrap_or(&Pattern::Star).places();
        let partners = [1, 2, 3].map(|index: u8| {
            let Place { offset_m, heading_rad } = places[usize::from(index)];
            let buffet = Buffet::new(u64::from(index) << 32 | u64::from(seed));
            Partner {
                offset_m: offset_m.extend(0.0),
                heading_rad,
                velocity_mps: Vec2::ZERO,
                buffet,
            }
        });
        let centre_m = diver.start_m.extend(diver.position_m().z - HEAD_START_M);
        Self { partners, centre_m, dive_mps: 0.0, held_s: 0.0, made: 0, is_spinning: false }
    }

    /// Advances by `dt_s`, after the diver's own step. Nothing happens from the cloud down.
    pub fn step(
        &mut self,
        patterns: &[Pattern],
        diver: &mut Skydiver,
        dt_s: f32,
    ) -> Option<Progress> {
        let dt_s = crate::held_step_s(dt_s);
        if diver.stage != Stage::AboveCloud || diver.paused_s > 0.0 {
            return None;
        }
        if core::mem::take(&mut self.is_spinning) {
            self.dive_mps = SCATTER_SINK_MPS;
            for partner in &mut self.partners {
                partner.velocity_mps =
                    partner.offset_m.truncate().direction_or(Vec2::X).map(snap) * SCATTER_MPS;
            }
        }
        self.dive_mps = lag(self.dive_mps, 0.0, STEERING_PER_S, dt_s);
        let (level_m, diver_m) = (self.centre_m.z - self.sink_mps() * dt_s, diver.position_m().z);
        self.centre_m.z = clamp(level_m, diver_m - GREATEST_GAP_M, diver_m + GREATEST_GAP_M);
        // After the last pattern the partners go back to it.
        let places = patterns.get(usize::from(self.made)).or(patterns.last())?.places();
        for (partner, &place) in self.partners.iter_mut().zip(&places[1..]) {
            partner.steer(place, dt_s);
        }
        let fit = self.fit(self.open_place(patterns)?, diver);
        let is_in = fit.is_in_line() && fit.is_level() && fit.is_facing() && fit.is_flat();
        self.count_off(is_in, diver, dt_s)
    }

    /// How the diver lies against a place.
    pub fn fit(&self, place: Place, diver: &Skydiver) -> Fit {
        Fit {
            gap_m: snap_vector(self.centre_m + place.offset_m.extend(0.0) - diver.position_m()),
            turn_rad: snap(wrap_angle(place.heading_rad - diver.heading_rad)),
            dip_rad: diver.tilt_rad - FRAC_PI_2,
        }
    }

    fn count_off(&mut self, is_in: bool, diver: &mut Skydiver, dt_s: f32) -> Option<Progress> {
        let before = self.count();
        self.held_s = if is_in { self.held_s + dt_s } else { 0.0 };
        if self.held_s > HOLD_S - ROUNDING_S {
            (self.held_s, self.is_spinning, diver.paused_s) = (0.0, true, PAUSE_S);
            self.made = self.made.saturating_add(1);
            return Some(Progress::Made);
        }
        match self.count() {
            count if count == before => None,
            0 => Some(Progress::Lost),
            count => Some(Progress::Count(count)),
        }
    }

    /// The count, from 1 to 3 while the diver is in place, and otherwise 0.
    pub fn count(&self) -> u8 {
        u8::from(self.held_s > 0.0) + to_integer::<u8>(self.held_s / HOLD_S * f32::from(COUNTS))
    }

    /// The place that is left for the diver, unless the four are spinning or have made every pattern.
    pub fn open_place(&self, patterns: &[Pattern]) -> Option<Place> {
        let pattern = patterns.get(usize::from(self.made)).filter(|_| !self.is_spinning)?;
        Some(pattern.places()[0])
    }

    /// The middle of the pattern, on the start's vertical.
    pub fn centre_m(&self) -> Vec3 {
        self.centre_m
    }

    /// How fast the partners fall.
    pub fn sink_mps(&self) -> f32 {
        SINK_MPS + self.dive_mps
    }

    /// The other three divers.
    pub fn partners(&self) -> &[Partner; 3] {
        &self.partners
    }

    /// How many patterns have been made.
    pub fn made(&self) -> u8 {
        self.made
    }

    /// Calls `visit` with every number of the state, always in the same order.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        let Self { partners, centre_m, dive_mps, held_s, made, is_spinning } = *self;
        for Partner { offset_m, heading_rad, velocity_mps, buffet } in partners {
            buffet.visit(&mut visit);
            let Vec3 { x, y, z } = offset_m;
            [x, y, z, heading_rad, velocity_mps.x, velocity_mps.y].into_iter().for_each(&mut visit);
        }
        let Vec3 { x, y, z } = centre_m;
        [x, y, z, dive_mps, held_s, made.into(), is_spinning.into()].into_iter().for_each(visit);
    }
}
