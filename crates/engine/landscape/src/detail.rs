//! The share of a frame's budget that may be spent, and how that follows what frames really take.
//!
//! The budget rests on a model of a console. The governor is for when the model is wrong.

/// A frame that takes more of its field than this costs a level at once.
const STRAINED_PERCENT: u32 = 98;
/// So does one that took this much and missed its field. A shorter one only began late.
const BLAMED_PERCENT: u32 = 92;
/// Frames must stay under this for [`CALM_FRAMES`] to win a level back. A level is worth less
/// than the gap between this and being strained, so the detail does not hunt.
const EASY_PERCENT: u32 = 84;
const CALM_FRAMES: u16 = 90;
/// A change takes this many frames to work through the budget, reach the RDP and be measured.
const SETTLING_FRAMES: u8 = 4;
/// After this many more strained frames at the least detail, each frame is given two fields.
const HOPELESS_FRAMES: u8 = 3;

/// A level of detail, from 0 to [`Detail::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detail(u8);

impl Detail {
    /// The default, and the most.
    pub const FULL: Self = Self(4);

    /// The level with this number, or else the most.
    pub fn at(level: u8) -> Self {
        Self(level).min(Self::FULL)
    }

    /// The level's number.
    pub fn level(self) -> u8 {
        self.0
    }

    /// How much of the budget for drawing it may spend.
    pub(crate) fn share(self) -> f32 {
        0.6 + 0.1 * f32::from(self.0)
    }

    /// How many screens' worth of cloud may be drawn. Smoke has a share of its own, in proportion.
    pub fn translucent_screens(self) -> f32 {
        [0.06, 0.1, 0.14, 0.18, 0.22][usize::from(self.0)]
    }

    pub(crate) fn has_waves(self) -> bool {
        self.0 >= 2
    }
}

/// Lowers the detail when frames run long, and raises it when they have room again.
#[derive(Clone, Debug)]
pub struct Governor {
    detail: Detail,
    field_us: u32,
    calm_frames: u16,
    settling_frames: u8,
    /// Strained frames for which there was no level left to give.
    hopeless_frames: u8,
}

impl Governor {
    /// Starts at full detail, for fields of this length.
    pub fn new(field_us: u32) -> Self {
        Self {
            detail: Detail::FULL,
            field_us,
            calm_frames: 0,
            settling_frames: 0,
            hopeless_frames: 0,
        }
    }

    /// The detail to draw the next frame at.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// How many fields to give the next frame. An even half of the rate looks better than a
    /// stumbling whole.
    pub fn fields(&self) -> u32 {
        if self.hopeless_frames < HOPELESS_FRAMES { 1 } else { 2 }
    }

    /// Takes the time from the last frame's start until its last pixel was drawn, and whether
    /// that was too late for its field.
    pub fn observe(&mut self, end_us: u32, is_late: bool) {
        let percent = end_us.saturating_mul(100) / self.field_us.max(1);
        self.calm_frames = if percent < EASY_PERCENT { self.calm_frames + 1 } else { 0 };
        if self.settling_frames > 0 {
            self.settling_frames -= 1;
        } else if percent > if is_late { BLAMED_PERCENT } else { STRAINED_PERCENT } {
            match self.detail.0.checked_sub(1) {
                Some(level) => self.detail = Detail(level),
                None => self.hopeless_frames = self.hopeless_frames.saturating_add(1),
            }
            self.settling_frames = SETTLING_FRAMES;
        } else if self.calm_frames >= CALM_FRAMES {
            if self.fields() == 1 {
                self.detail = Detail::at(self.detail.0 + 1);
            }
            (self.calm_frames, self.hopeless_frames) = (0, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use updraft_math::to_integer;

    use super::*;

    const FIELD_US: u32 = 16_715;

    /// Runs frames whose time follows the detail and is known two frames late.
    fn late_frames(governor: &mut Governor, full_us: f32, frames: u32) -> usize {
        let mut drawn = [governor.detail(); 2];
        let frame = |_: &u32| {
            let end_us: u32 = to_integer(full_us * drawn[0].share());
            let is_late = end_us > FIELD_US * governor.fields();
            governor.observe(end_us, is_late);
            drawn = [drawn[1], governor.detail()];
            is_late
        };
        (0..frames).filter(frame).count()
    }

    #[test]
    fn frames_that_fill_the_budget_keep_full_detail() {
        let mut governor = Governor::new(FIELD_US);
        assert_eq!(late_frames(&mut governor, 16_000.0, 600), 0);
        assert_eq!(governor.detail(), Detail::FULL);
    }

    #[test]
    fn any_steady_overload_soon_ends_in_even_frames_and_is_undone_afterwards() {
        for full_us in (17..=50_u8).map(|ms| f32::from(ms) * 1000.0) {
            let mut governor = Governor::new(FIELD_US);
            assert!(late_frames(&mut governor, full_us, 60) <= 34, "{full_us}");
            let settled = (governor.detail(), governor.fields());
            assert_eq!(late_frames(&mut governor, full_us, 3000), 0, "{full_us}");
            assert_eq!((governor.detail(), governor.fields()), settled, "{full_us}");
            assert_eq!(governor.fields() == 2, full_us > 27_500.0);

            assert_eq!(late_frames(&mut governor, 15_000.0, 500), 0);
            assert_eq!((governor.detail(), governor.fields()), (Detail::FULL, 1));
        }
    }

    #[test]
    fn a_frame_that_only_began_late_costs_nothing() {
        let mut governor = Governor::new(FIELD_US);
        governor.observe(12_000, true);
        assert_eq!(governor.detail(), Detail::FULL);
    }
}
