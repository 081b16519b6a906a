//! How much to draw, and how that follows the time that frames really take.

use updraft_math::clamp;

/// A frame that uses more of its field than this costs a level at once.
const STRAINED_PERCENT: u32 = 94;
/// Frames must stay under this for [`CALM_FRAMES`] to win a level back. A level is worth less
/// than the gap between the two, so the detail does not hunt.
const EASY_PERCENT: u32 = 76;
const CALM_FRAMES: u16 = 90;
/// A change takes this many frames to reach the RDP and be measured.
const SETTLING_FRAMES: u8 = 2;

/// A level of detail, from 0 to [`Detail::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detail(u8);

impl Detail {
    /// The default, and the most.
    pub const FULL: Self = Self(4);

    /// The level's number.
    pub fn level(self) -> u8 {
        self.0
    }

    /// A chunk gives way to its quarters within this many times its own width.
    pub(crate) fn split_widths(self) -> f32 {
        [0.55, 0.75, 0.95, 1.15, 1.35][usize::from(self.0)]
    }

    /// How many screens' worth of cloud may be drawn. Smoke has a share of its own, in proportion.
    pub fn translucent_screens(self) -> f32 {
        [0.06, 0.1, 0.14, 0.18, 0.22][usize::from(self.0)]
    }

    pub(crate) fn has_undergrowth(self) -> bool {
        self.0 >= 3
    }

    pub(crate) fn has_waves(self) -> bool {
        self.0 >= 2
    }
}

/// A view with this many triangles of near land and buildings has no room for more in the
/// distance, and one with this few has all that can be used.
const CROWDED_TRIANGLES: f32 = 2200.0;
const EMPTY_TRIANGLES: f32 = 1100.0;
/// A yet more crowded view gives up some of the distance.
const LEAST_SPARE: f32 = -0.4;
/// The most that the room changes in a frame: slowly enough for far trees to grow, not appear.
const SPARE_STEP: f32 = 0.012;

/// How much room a view has for distant trees and finer far land, from [`LEAST_SPARE`] to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spare(f32);

impl Spare {
    /// What a view with so many triangles of near land and buildings has.
    pub fn beside(triangles: u32, detail: Detail) -> Self {
        let room = (CROWDED_TRIANGLES - triangles as f32) / (CROWDED_TRIANGLES - EMPTY_TRIANGLES);
        Self(if detail == Detail::FULL { clamp(room, LEAST_SPARE, 1.0) } else { 0.0 })
    }

    pub fn share(self) -> f32 {
        self.0
    }

    /// One frame's way towards another.
    pub fn approach(&mut self, wanted: Self) {
        self.0 = clamp(wanted.0, self.0 - SPARE_STEP, self.0 + SPARE_STEP);
    }
}

/// Lowers the detail when frames run long, and raises it when they have room again.
#[derive(Clone, Debug)]
pub struct Governor {
    detail: Detail,
    field_us: u32,
    calm_frames: u16,
    settling_frames: u8,
}

impl Governor {
    /// Starts at full detail, for fields of this length.
    pub fn new(field_us: u32) -> Self {
        Self { detail: Detail::FULL, field_us, calm_frames: 0, settling_frames: 0 }
    }

    /// The detail to draw the next frame at.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Takes the time of the busiest of the three processors in the last frame.
    pub fn observe(&mut self, busiest_us: u32) {
        let percent = busiest_us.saturating_mul(100) / self.field_us.max(1);
        self.calm_frames = if percent < EASY_PERCENT { self.calm_frames + 1 } else { 0 };
        if self.settling_frames > 0 {
            self.settling_frames -= 1;
        } else if percent > STRAINED_PERCENT {
            self.detail = Detail(self.detail.0.saturating_sub(1));
            self.settling_frames = SETTLING_FRAMES;
        } else if self.calm_frames >= CALM_FRAMES {
            self.detail = Detail(self.detail.0 + 1).min(Detail::FULL);
            self.calm_frames = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD_US: u32 = 16_715;

    /// Runs frames whose time grows with the detail and is known two frames late.
    fn late_frames(governor: &mut Governor, full_us: u32, frames: u32) -> usize {
        let mut drawn = [governor.detail(); 2];
        let frame = |_: &u32| {
            let time_us = full_us * (6 + u32::from(drawn[0].level())) / 10;
            governor.observe(time_us);
            drawn = [drawn[1], governor.detail()];
            time_us > FIELD_US
        };
        (0..frames).filter(frame).count()
    }

    #[test]
    fn frames_within_budget_keep_full_detail() {
        let mut governor = Governor::new(FIELD_US);
        assert_eq!(late_frames(&mut governor, 14_000, 600), 0);
        assert_eq!(governor.detail(), Detail::FULL);
    }

    #[test]
    fn a_slow_rdp_costs_detail_and_not_smoothness() {
        let mut governor = Governor::new(FIELD_US);
        assert!(late_frames(&mut governor, 21_000, 30) <= 9);
        assert_eq!(late_frames(&mut governor, 21_000, 3000), 0);
        assert_eq!(governor.detail().level(), 1);

        assert_eq!(late_frames(&mut governor, 12_000, 300), 0);
        assert_eq!(governor.detail(), Detail::FULL);
    }
}
