//! How many steps each video field is worth.
//!
//! NTSC is 59.83 Hz, so counting real time would add a step every six seconds, and judder.
//! Counting fields gives one step each on NTSC and MPAL, and six for every five on PAL.

use crate::step::STEPS_PER_S;

/// After a late frame the game catches up by at most 0.1 s.
const MOST_STEPS_OWED: u32 = 6;

/// The game's debt to the video.
#[derive(Clone, Debug)]
pub struct Pace {
    /// The parts that a step is divided into; a field is 60 of them.
    parts_per_step: u32,
    /// How far the video is ahead, plus a step less one part, so that it is never negative.
    parts: u32,
}

impl Pace {
    /// For a video of about this many fields a second.
    pub fn new(fields_per_second: u32) -> Self {
        Self { parts_per_step: fields_per_second, parts: fields_per_second - 1 }
    }

    /// Notes that fields have passed.
    pub fn add_fields(&mut self, fields: u32) {
        self.parts += fields.min(STEPS_PER_S) * STEPS_PER_S;
        while self.parts >= (MOST_STEPS_OWED + 1) * self.parts_per_step {
            self.parts -= self.parts_per_step;
        }
    }

    /// Whether the game is behind the video.
    pub fn owes_step(&self) -> bool {
        self.parts >= self.parts_per_step
    }

    /// Notes that the game has stepped.
    pub fn step(&mut self) {
        self.parts = self.parts.saturating_sub(self.parts_per_step);
    }

    /// The share of a step by which the game is ahead of the video, once it owes none.
    pub fn lead(&self) -> f32 {
        (self.parts_per_step - 1).saturating_sub(self.parts) as f32 / self.parts_per_step as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(pace: &mut Pace, fields: u32) -> (u32, f32) {
        pace.add_fields(fields);
        let mut steps = 0;
        while pace.owes_step() {
            pace.step();
            steps += 1;
        }
        (steps, pace.lead())
    }

    #[test]
    fn ntsc_steps_once_a_field() {
        let mut pace = Pace::new(60);
        assert!((0..1000).all(|_| frame(&mut pace, 1) == (1, 0.0)));
    }

    #[test]
    fn pal_shows_evenly_spaced_moments() {
        let mut pace = Pace::new(50);
        let frames = [1; 5].map(|fields| frame(&mut pace, fields));
        assert_eq!(frames, [(2, 0.8), (1, 0.6), (1, 0.4), (1, 0.2), (1, 0.0)]);
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let mut pace = Pace::new(60);
        assert_eq!([3, 500, 1].map(|fields| frame(&mut pace, fields).0), [3, 6, 1]);
    }
}
