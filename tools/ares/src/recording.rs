//! Stereo sound, and WAV files of it.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_math::round_to_integer;

/// What ares sends to its sound device.
pub(crate) const SPEAKER_HZ: u32 = 48_000;
const FULL_SCALE: f32 = 32_768.0;

/// Stereo sound in 16 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// Frames a second.
    pub rate_hz: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Recording {
    /// Reads a stereo WAV file.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let mut reader = WavReader::open(path).into_diagnostic()?;
            ensure!(reader.spec().channels == 2, "it is not in stereo");
            let samples: Vec<i16> = reader.samples().collect::<Result<_, _>>().into_diagnostic()?;
            Ok(Self { rate_hz: reader.spec().sample_rate, frames: samples.as_chunks().0.into() })
        };
        read().wrap_err_with(|| format!("cannot read {}", path.display()))
    }

    /// From the floats that SDL's disk driver writes.
    pub(crate) fn from_speaker(bytes: &[u8]) -> Self {
        let floats = bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
        let samples: Vec<i16> = floats.map(|it| round_to_integer(it * FULL_SCALE)).collect();
        Self { rate_hz: SPEAKER_HZ, frames: samples.as_chunks().0.into() }
    }

    /// The bytes of a WAV file.
    pub fn to_wav(&self) -> Vec<u8> {
        let sample_format = SampleFormat::Int;
        let spec =
            WavSpec { channels: 2, sample_rate: self.rate_hz, bits_per_sample: 16, sample_format };
        let mut bytes = Cursor::new(Vec::new());
        let written = WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
            self.frames.as_flattened().iter().try_for_each(|&it| writer.write_sample(it))?;
            writer.finalize()
        });
        written.expect("writing to memory cannot fail");
        bytes.into_inner()
    }

    /// Writes a WAV file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let written = fs::write(path, self.to_wav()).into_diagnostic();
        written.wrap_err_with(|| format!("cannot write {}", path.display()))
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / self.rate_hz as f32
    }

    /// The greatest sample, as a share of full scale.
    pub fn peak(&self) -> f32 {
        let sizes = self.frames.as_flattened().iter().map(|sample| sample.unsigned_abs());
        f32::from(sizes.max().unwrap_or(0)) / FULL_SCALE
    }
}
