//! Waves, made of layers of tone and noise: a head that plays once, and then a loop.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use libm::{cosf, expf, sinf};
use serde::Deserialize;
use updraft_math::round_to_integer;
use updraft_mixer::bank::WINDOW_SAMPLES;

use super::frequency_hz;
use super::notation::Key;
use crate::value::{Several, Within};

/// Every head rises from zero in this time, and fades out over this share of its length.
const ONSET_S: f32 = 0.0006;
const FADE_SHARE: f32 = 0.3;
const MOST_SAMPLES: usize = 32_768;

/// One table of waves.toml.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The note that it sounds as written.
    root: Option<Key>,
    rate_hz: Within<1000, 44_128>,
    #[serde(default)]
    head_s: Within<0, 4>,
    /// With none, the wave plays once.
    loop_s: Option<Within<0, 4>>,
    /// How hard the sum is pushed into saturation.
    #[serde(default)]
    drive: Within<0, 10>,
    layers: Several<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    /// The levels of a tone's harmonics, from the first.
    #[serde(default)]
    harmonics: Vec<Within<-1, 1>>,
    /// The tone's frequency, over the root's.
    ratio: Option<Within<0, 64>>,
    /// The tone starts so many times higher, and falls to its pitch in about so many seconds.
    fall: Option<(Within<0, 16>, Within<0, 4>)>,
    /// The lowest and highest frequency of a noise.
    noise_hz: Option<[Within<10, 20_000>; 2]>,
    level: Option<Within<0, 4>>,
    /// The time in which it loses two thirds. With none, it lasts into the loop.
    decay_s: Option<Within<0, 4>>,
    /// The time in which it gains two thirds.
    #[serde(default)]
    swell_s: Within<0, 4>,
    /// It comes in so many beats to the loop, each dying in about so many seconds.
    beats: Option<(Within<1, 256>, Within<0, 4>)>,
}

/// A baked wave.
pub struct Wave {
    /// The head, the loop, and a window's worth of what follows.
    pub samples: Vec<i8>,
    pub end: usize,
    pub loop_samples: usize,
    pub rate_hz: f32,
    /// The key that plays it at `rate_hz`.
    pub root_key: f32,
}

/// Where a wave's parts lie. The loop holds a whole number of the root's periods.
#[derive(Clone, Copy)]
struct Layout {
    rate_hz: f32,
    root_hz: f32,
    head: usize,
    /// 0 if there is no loop.
    cycle: usize,
}

impl Recipe {
    pub fn bake(&self) -> Result<Wave, String> {
        let root_key = f32::from(self.root.map_or(60, |key| key.0));
        let layout = self.layout(frequency_hz(root_key));
        let end = layout.head + layout.cycle;
        if !(2..=MOST_SAMPLES).contains(&end) {
            return Err(format!(
                "`head_s` and `loop_s` make {end} samples: 2 to {MOST_SAMPLES} fit"
            ));
        }
        let mut sum = vec![0.0; end];
        for (layer, seed) in self.layers.0.iter().zip(1..) {
            for (index, (total, sample)) in
                sum.iter_mut().zip(layer.sound(layout, seed)?).enumerate()
            {
                *total += sample * layer.envelope(layout, index);
            }
        }
        let peak = sum.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        if peak < 1e-6 {
            return Err("it is silent: give a layer `harmonics` or `noise_hz`".into());
        }
        let drive = self.drive.0.max(0.01);
        let byte = |sample: f32| 127.0 * libm::tanhf(drive * sample / peak) / libm::tanhf(drive);
        let mut samples: Vec<i8> = sum.into_iter().map(byte).map(round_to_integer).collect();
        for index in end..=end + WINDOW_SAMPLES {
            samples.push(if layout.cycle == 0 { 0 } else { samples[index - layout.cycle] });
        }
        // Fitting the loop has moved the root a little. Unpitched waves keep their exact rate.
        let root_key = if self.root.is_some() { super::key(layout.root_hz) } else { root_key };
        Ok(Wave { samples, end, loop_samples: layout.cycle, rate_hz: layout.rate_hz, root_key })
    }

    fn layout(&self, root_hz: f32) -> Layout {
        let rate_hz = self.rate_hz.0;
        let head = round_to_integer(self.head_s.0 * rate_hz);
        let Some(Within(loop_s)) = self.loop_s else {
            return Layout { rate_hz, root_hz, head, cycle: 0 };
        };
        let periods = (loop_s * root_hz).round().max(1.0);
        let cycle = (periods * rate_hz / root_hz).round().max(1.0);
        Layout { rate_hz, root_hz: periods * rate_hz / cycle, head, cycle: round_to_integer(cycle) }
    }
}

impl Layer {
    /// The layer at a steady level. What lasts repeats exactly with the loop.
    fn sound(&self, layout: Layout, seed: u64) -> Result<Vec<f32>, String> {
        let Layout { rate_hz, root_hz, head, cycle } = layout;
        let is_looped = cycle > 0 && self.decay_s.is_none();
        let mut tone_hz = root_hz * self.ratio.map_or(1.0, |ratio| ratio.0);
        if is_looped {
            let loop_hz = rate_hz / cycle as f32;
            tone_hz = (tone_hz / loop_hz).round() * loop_hz;
        }
        let band_hz = self.noise_hz.map(|band| band.map(|edge| edge.0));
        let top_hz = band_hz.map_or(0.0, |band| band[0].max(band[1]));
        let top_hz = top_hz.max(tone_hz * self.harmonics.len() as f32);
        if top_hz >= rate_hz / 2.0 {
            return Err(format!(
                "a layer reaches {top_hz:.0} Hz: `rate_hz` must be over twice that"
            ));
        }
        let length = if is_looped { cycle } else { head + cycle };
        let noise = band_hz.map(|band| noise(band.map(|edge| edge / rate_hz), length, seed));
        let (height, fall_s) = self.fall.map_or((1.0, 1.0), |(height, time)| (height.0, time.0));
        let sample = |index: usize| {
            let time_s = index as f32 / rate_hz;
            let gained_s = (height - 1.0) * fall_s * (1.0 - dying(time_s, fall_s));
            let turn = (tone_hz * (time_s + gained_s)).fract();
            let harmonics = self.harmonics.iter().zip(1_u16..);
            let tone = harmonics.map(|(level, number)| {
                // Spreading the phases lowers the peak, which leaves more of the eight bits.
                let number = f32::from(number);
                level.0 * sinf(TAU * (turn * number + 0.03 * (number * number - 1.0)))
            });
            tone.sum::<f32>() + noise.as_ref().map_or(0.0, |noise| noise[index % length])
        };
        Ok((0..head + cycle).map(sample).collect())
    }

    fn envelope(&self, Layout { rate_hz, head, cycle, .. }: Layout, index: usize) -> f32 {
        let time_s = index as f32 / rate_hz;
        // What changes must have settled by the end of the head.
        let left = head.saturating_sub(index) as f32 / (FADE_SHARE * head.max(1) as f32);
        let unsettled = left.min(1.0);
        let mut level = self.level.map_or(1.0, |level| level.0);
        level *= 1.0 - dying(time_s, self.swell_s.0.max(ONSET_S)) * unsettled;
        match self.decay_s {
            Some(decay_s) => level *= dying(time_s, decay_s.0) * unsettled,
            None if cycle == 0 => level *= unsettled,
            None => {}
        }
        if let Some((count, decay_s)) = self.beats {
            let beat_s = if cycle == 0 { head } else { cycle } as f32 / rate_hz / count.0.round();
            let since_s = time_s % beat_s;
            let tail = dying(since_s, decay_s.0) - dying(beat_s, decay_s.0);
            level *= tail * (1.0 - dying(since_s, decay_s.0 / 4.0));
        }
        level
    }
}

/// What is left after `time_s` of something that loses two thirds in `decay_s`.
fn dying(time_s: f32, decay_s: f32) -> f32 {
    expf(-time_s / decay_s.max(1e-6))
}

/// Noise between two shares of the rate, as strong as a sine, whose end runs into its start.
fn noise([low, high]: [f32; 2], length: usize, seed: u64) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut samples: Vec<f32> = (0..length).map(|_| random.f32() - 0.5).collect();
    for (edge, sign) in [(low, -1.0), (high, 1.0)] {
        // A Butterworth filter, run round twice so that it starts as it ends.
        let (cosine, alpha) = (cosf(TAU * edge), sinf(TAU * edge) * FRAC_1_SQRT_2);
        let outer = (1.0 - sign * cosine) / 2.0;
        let (mut inputs, mut outputs) = ([0.0; 2], [0.0; 2]);
        let filtered = samples.iter().chain(&samples).map(|&input| {
            let fed = outer * (input + 2.0 * sign * inputs[0] + inputs[1]);
            let back = 2.0 * cosine * outputs[0] - (1.0 - alpha) * outputs[1];
            (inputs, outputs) = ([input, inputs[0]], [(fed + back) / (1.0 + alpha), outputs[0]]);
            outputs[0]
        });
        samples = filtered.collect::<Vec<_>>().split_off(length);
    }
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / length as f32;
    let gain = FRAC_1_SQRT_2 / power.sqrt().max(1e-9);
    samples.into_iter().map(|sample| sample * gain).collect()
}
