//! Where one particular stick rests, and how far it goes.

use core::ops::RangeInclusive;

use updraft_math::{Vec2, max, min, round_to_integer, vec2};
use updraft_rumble::Pad;

/// Counts either side of the centre that mean nothing, unless the player chooses otherwise.
pub const DEFAULT_DEAD_ZONE: u8 = 7;
/// The dead zones to choose from. The widest leaves some travel even on the shortest reach.
pub const DEAD_ZONES: RangeInclusive<u8> = 0..=20;
/// The reach of a worn stick. Assuming it gives any stick full control from the first push.
const WORN_REACH: u8 = 60;
/// Less than this is taken for a mistake.
pub const LEAST_REACH: u8 = 30;
/// Full deflection on each axis, as a share of the reach: 68 and 70 counts on a good stick's 85.
/// The rest lets the shorter diagonals reach it too.
const FULL_SHARE: [f32; 2] = [68.0 / 85.0, 70.0 / 85.0];

/// A pad reading has no checksum, so a longer reach must last this many steps to be believed.
const REACH_STEPS: u8 = 8;
/// A stick that lies still for this many steps, near enough to zero, is at rest.
const REST_STEPS: u8 = 30;
const FARTHEST_REST: u8 = 24;

/// One axis of a stick, in counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    /// Where it rests.
    pub centre: i8,
    /// How far it goes from there to the left, or back.
    pub below: u8,
    /// How far it goes to the right, or forward.
    pub above: u8,
}

impl Default for Travel {
    fn default() -> Self {
        Self { centre: 0, below: WORN_REACH, above: WORN_REACH }
    }
}

impl Travel {
    /// Counts from the dead zone's edge to full deflection.
    fn span(self, above: bool, full_share: f32, dead_zone: u8) -> f32 {
        let reach = if above { self.above } else { self.below };
        f32::from(reach.max(LEAST_REACH)) * full_share - f32::from(dead_zone)
    }

    fn deflection(self, counts: i8, full_share: f32, dead_zone: u8) -> f32 {
        let above = counts >= self.centre;
        let live = f32::from(counts.abs_diff(self.centre).saturating_sub(dead_zone));
        let size = min(live / self.span(above, full_share, dead_zone), 1.0);
        if above { size } else { 0.0 - size }
    }

    fn counts(self, deflection: f32, full_share: f32, dead_zone: u8) -> i8 {
        let live = min(deflection.abs(), 1.0) * self.span(deflection > 0.0, full_share, dead_zone);
        let offset = if live < 0.5 { 0.0 } else { max(live, 1.0) + f32::from(dead_zone) };
        round_to_integer(f32::from(self.centre) + offset.copysign(deflection))
    }

    /// Lengthens the reach so that it includes `counts`.
    pub fn include(&mut self, counts: i8) {
        let reach = if counts < self.centre { &mut self.below } else { &mut self.above };
        *reach = counts.abs_diff(self.centre).max(*reach);
    }
}

/// A stick's travel on both axes. It is plain data, and every value of it is safe to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calibration {
    /// Left and right.
    pub x: Travel,
    /// Back and forward.
    pub y: Travel,
}

impl Calibration {
    /// How far the stick is pushed beyond the usual dead zone, from −1 to 1 on each axis.
    pub fn deflection(&self, pad: Pad) -> Vec2 {
        self.deflection_beyond(pad, DEFAULT_DEAD_ZONE)
    }

    /// Like [`Calibration::deflection`], for a dead zone that is held to [`DEAD_ZONES`].
    pub fn deflection_beyond(&self, pad: Pad, dead_zone: u8) -> Vec2 {
        let ([x_share, y_share], dead_zone) = (FULL_SHARE, dead_zone.min(*DEAD_ZONES.end()));
        vec2(
            self.x.deflection(pad.stick_x, x_share, dead_zone),
            self.y.deflection(pad.stick_y, y_share, dead_zone),
        )
    }

    /// The reading that comes nearest to `deflection`, with no buttons held.
    pub(super) fn pad_for(&self, deflection: Vec2, dead_zone: u8) -> Pad {
        let ([x_share, y_share], dead_zone) = (FULL_SHARE, dead_zone.min(*DEAD_ZONES.end()));
        let stick_x = self.x.counts(deflection.x, x_share, dead_zone);
        Pad { stick_x, stick_y: self.y.counts(deflection.y, y_share, dead_zone), ..Pad::default() }
    }
}

/// Lengthens one axis's [`Travel`] from ordinary use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ReachLearner {
    /// The least extreme reading of the present run beyond the known reach.
    far: i8,
    far_steps: u8,
}

impl ReachLearner {
    pub fn learn(&mut self, travel: &mut Travel, counts: i8) {
        let mut widened = *travel;
        widened.include(counts);
        if widened == *travel {
            *self = Self::default();
            return;
        }
        let same_side = (counts < travel.centre) == (self.far < travel.centre);
        if !same_side {
            self.far_steps = 0;
        }
        let nearer = counts.abs_diff(travel.centre) < self.far.abs_diff(travel.centre);
        if self.far_steps == 0 || nearer {
            self.far = counts;
        }
        self.far_steps += 1;
        if self.far_steps == REACH_STEPS {
            travel.include(self.far);
            *self = Self::default();
        }
    }
}

/// Finds where one axis rests, from a stick that is left alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CentreLearner {
    still: i8,
    still_steps: u8,
}

impl CentreLearner {
    pub fn learn(&mut self, travel: &mut Travel, counts: i8) {
        if counts.abs_diff(self.still) > 1 {
            (self.still, self.still_steps) = (counts, 0);
        }
        self.still_steps = self.still_steps.saturating_add(1);
        // Slack inside the dead zone is left alone: chasing it would double it.
        let drifts = counts.abs_diff(travel.centre) > DEFAULT_DEAD_ZONE;
        if self.still_steps >= REST_STEPS && drifts && counts.unsigned_abs() <= FARTHEST_REST {
            // The reach was measured from the wrong place.
            *travel = Travel { centre: counts, ..Travel::default() };
        }
    }
}
