//! Instruments: a wave, and how a note of it swells, bends and dies.

use std::collections::BTreeMap;

use miette::Result;
use serde::Deserialize;
use toml::Spanned;
use updraft_formats::sound::Drone;
use updraft_math::{round_to_integer, to_integer};
use updraft_mixer::bank::{Instrument, WINDOW_SAMPLES};
use updraft_mixer::{FULL, SEMITONE};
use updraft_protocol::audio::{BLOCK_FRAMES, RATE_HZ};

use super::wave::{self, Wave};
use super::{Tables, take};
use crate::source::Source;
use crate::value::Within;

pub const BLOCK_S: f32 = BLOCK_FRAMES as f32 / RATE_HZ as f32;
/// What an envelope does when its file does not say.
const USUAL_RELEASE_S: f32 = 0.03;

/// One table of instruments.toml. Each time but the attack is for two thirds of the way.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    wave: Spanned<String>,
    level: Within<0, 1>,
    /// Mixes it at the full rate, for a sound with much above 4 kHz.
    #[serde(default)]
    bright: bool,
    #[serde(default)]
    echo: bool,
    #[serde(default)]
    attack_s: Within<0, 10>,
    /// With none, a note stays at the top.
    decay_s: Option<Within<0, 10>>,
    #[serde(default)]
    sustain: Within<0, 1>,
    release_s: Option<Within<0, 10>>,
    /// Semitones from its pitch at the start, and the time that takes to go.
    #[serde(default)]
    bend: (Within<-48, 48>, Within<0, 10>),
    /// Semitones each way, and swings a second.
    #[serde(default)]
    vibrato: (Within<0, 12>, Within<0, 40>),
}

/// Every instrument, and their waves.
pub struct Orchestra {
    pub samples: Vec<i8>,
    instruments: Vec<(String, Instrument)>,
}

/// An instrument, as a score needs it.
#[derive(Clone, Copy)]
pub struct Seat {
    pub index: u8,
    /// Above this, a block would outrun its window.
    pub highest_key: i32,
}

impl Orchestra {
    pub fn read(waves_source: &Source, source: &Source) -> Result<Self> {
        let mut samples = Vec::new();
        let mut waves = BTreeMap::new();
        for (name, recipe) in waves_source.parse::<Tables<wave::Recipe>>()? {
            let wave = recipe.bake().map_err(|why| waves_source.error(name.span(), why))?;
            let start = samples.len();
            samples.extend(&wave.samples);
            waves.insert(name.into_inner(), (start, wave));
        }

        let mut tables: Tables<Recipe> = source.parse()?;
        let drones =
            Drone::NAMED.map(|(name, _)| Ok((name.into(), take(source, &mut tables, name)?)));
        let others = tables.into_iter().map(|(name, recipe)| Ok((name.into_inner(), recipe)));
        let mut instruments = Vec::new();
        for (name, recipe) in drones.into_iter().chain(others).collect::<Result<Vec<_>>>()? {
            let complain = |why| source.error(recipe.wave.span(), why);
            let (start, wave) = waves
                .get(recipe.wave.get_ref())
                .ok_or_else(|| complain("waves.toml has no wave of this name"))?;
            if instruments.len() < Drone::NAMED.len() && wave.loop_samples == 0 {
                return Err(complain("the game holds this instrument on, so its wave must loop"));
            }
            if instruments.len() > u8::MAX.into() {
                return Err(complain("there is room for 256 instruments"));
            }
            instruments.push((name, recipe.bake(*start, wave)));
        }
        Ok(Self { samples, instruments })
    }

    pub fn baked(&self) -> Vec<Instrument> {
        self.instruments.iter().map(|(_, instrument)| *instrument).collect()
    }

    pub fn seat(&self, source: &Source, name: &Spanned<String>) -> Result<Seat> {
        let mut seats = self.instruments.iter().zip(0..=u8::MAX);
        let Some(((_, instrument), index)) = seats.find(|((it, _), _)| it == name.get_ref()) else {
            return Err(source.error(name.span(), "instruments.toml has no such instrument"));
        };
        let frames = BLOCK_FRAMES >> instrument.is_half_rate;
        let headroom = 12.0 * libm::log2f((WINDOW_SAMPLES - 1) as f32 / frames as f32);
        let pitch = instrument.unit_pitch.get() - instrument.bend.get().max(0);
        let highest_key = to_integer(f32::from(pitch) / SEMITONE as f32 + headroom);
        Ok(Seat { index, highest_key })
    }
}

impl Recipe {
    fn bake(&self, start: usize, wave: &Wave) -> Instrument {
        let share = |share: f32| round_to_integer::<u16>(share.min(1.0) * FULL as f32).into();
        let rate = |time_s: f32| share(1.0 - libm::expf(-BLOCK_S / time_s.max(1e-6)));
        let pitch = |semitones: f32| round_to_integer::<i16>(semitones * SEMITONE as f32);
        let place = |index: usize| u32::try_from(index).unwrap_or(u32::MAX).into();
        let bus_hz = RATE_HZ as f32 / if self.bright { 1.0 } else { 2.0 };
        Instrument {
            start: place(start),
            end: place(start + wave.end),
            loop_samples: u16::try_from(wave.loop_samples).unwrap_or(0).into(),
            unit_pitch: pitch(wave.root_key + 12.0 * libm::log2f(bus_hz / wave.rate_hz)).into(),
            level: share(self.level.0),
            attack: share(BLOCK_S / self.attack_s.0.max(1e-6)),
            decay: self.decay_s.map_or(share(1.0), |time| rate(time.0)),
            sustain: share(if self.decay_s.is_some() { self.sustain.0 } else { 1.0 }),
            release: rate(self.release_s.map_or(USUAL_RELEASE_S, |time| time.0)),
            bend: pitch(self.bend.0.0).into(),
            unbend: rate(self.bend.1.0),
            vibrato: pitch(self.vibrato.0.0).unsigned_abs().into(),
            vibrato_rate: round_to_integer::<u16>(self.vibrato.1.0 * BLOCK_S * 65_536.0).into(),
            is_half_rate: u8::from(!self.bright),
            has_echo: self.echo.into(),
        }
    }
}
