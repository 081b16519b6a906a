//! Measurements of a recording, which stand in for ears in tests.

use std::f32::consts::TAU;
use std::ops::Range;

use updraft_math::to_integer;

use crate::Recording;

/// A pitch is found to within this ratio.
const PITCH_STEP: f32 = 1.002;

impl Recording {
    /// The part between two times in seconds.
    ///
    /// # Panics
    ///
    /// If the recording does not last that long.
    pub fn part(&self, times_s: Range<f32>) -> Self {
        let frame = |time_s| to_integer::<usize>(time_s * self.rate_hz as f32);
        Self { frames: self.frames[frame(times_s.start)..frame(times_s.end)].into(), ..*self }
    }

    /// The root mean square of the middle, in decibels of full scale.
    pub fn loudness_db(&self) -> f32 {
        let middle = self.middle();
        10.0 * (dot(&middle, &middle) / middle.len() as f32).log10()
    }

    /// The greatest change from one sample to the next, as a share of full scale.
    pub fn greatest_jump(&self) -> f32 {
        let middle = self.middle();
        middle.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    /// The frequency in a range whose first three harmonics are the strongest.
    pub fn pitch_hz(&self, range_hz: Range<f32>) -> f32 {
        let mut samples = self.middle();
        let count = samples.len() as f32;
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= 1.0 - (TAU * index as f32 / count).cos();
        }
        // Goertzel's filter.
        let power = |frequency_hz: f32| {
            let twice = 2.0 * f64::from(TAU * frequency_hz / self.rate_hz as f32).cos();
            let next = |(last, before), &sample| (f64::from(sample) + twice * last - before, last);
            let (last, before) = samples.iter().fold((0.0, 0.0), next);
            last * last + before * before - twice * last * before
        };
        let strength = |hz| power(hz) + power(2.0 * hz) / 2.0 + power(3.0 * hz) / 3.0;
        let candidates = std::iter::successors(Some(range_hz.start), |hz| Some(hz * PITCH_STEP));
        let scored = candidates.take_while(|hz| *hz < range_hz.end).map(|hz| (strength(hz), hz));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, hz)| hz)
    }

    /// How well this matches the best stretch of a longer one: 1 if it differs only in level.
    pub fn likeness_to(&self, longer: &Self) -> f32 {
        let (mine, theirs) = (self.middle(), longer.middle());
        let power = dot(&mine, &mine);
        let likeness = |stretch| dot(&mine, stretch) / (power * dot(stretch, stretch)).sqrt();
        theirs.windows(mine.len()).map(likeness).fold(0.0, f32::max)
    }

    fn middle(&self) -> Vec<f32> {
        let mean = |&[left, right]: &[i16; 2]| (f32::from(left) + f32::from(right)) / 65_536.0;
        self.frames.iter().map(mean).collect()
    }
}

fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(frequency_hz: f32) -> Recording {
        let sample = |index: u16| 16_384.0 * (TAU * frequency_hz * f32::from(index) / 8e3).sin();
        let frames = (0..4_000).map(|index| [to_integer(sample(index)); 2]).collect();
        Recording { rate_hz: 8_000, frames }
    }

    #[test]
    fn a_known_tone_measures_true() {
        let sound = tone(441.0);
        assert!((sound.pitch_hz(100.0..1000.0) - 441.0).abs() < 1.0);
        assert!((sound.loudness_db() + 9.03).abs() < 0.05);
        assert!(sound.part(0.1..0.2).likeness_to(&sound) > 0.999);
        assert!(tone(500.0).part(0.1..0.2).likeness_to(&sound) < 0.1);
    }
}
