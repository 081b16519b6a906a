//! Triangles a second, from the log of the microcode's test ROM.

use miette::{Result, miette};
use updraft_cartridge::Rom;

use crate::play::Play;
use crate::recording::Recording;

/// What the microcode should pass.
pub const LEAST_RSP_PER_S: u32 = 480_000;

/// One way of drawing one scene.
pub struct Rate {
    /// `rsp`, `reference` or `libdragon`.
    pub path: String,
    pub scene: String,
    pub submitted: u32,
    pub drawn: u32,
    pub triangles_per_s: u32,
}

impl Rate {
    pub fn share_drawn(&self) -> f64 {
        f64::from(self.drawn) / f64::from(self.submitted)
    }

    fn parse(line: &str) -> Option<Self> {
        let value =
            |key| line.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        Some(Self {
            path: value("path")?.into(),
            scene: value("scene")?.into(),
            submitted: value("submitted")?.parse().ok()?,
            drawn: value("drawn")?.parse().ok()?,
            triangles_per_s: value("triangles_per_s")?.parse().ok()?,
        })
    }
}

/// libdragon's rate is the last.
pub fn play(rom: &Rom) -> Play<'_> {
    let text = "expect log \"rate path=libdragon\"".into();
    Play { name: "rates".into(), path: "rates".into(), text, rom, pal: false }
}

pub fn read(recording: &Recording) -> Result<Vec<Rate>> {
    let lines = recording.text.lines().filter(|line| line.starts_with("rate "));
    lines.map(|line| Rate::parse(line).ok_or_else(|| miette!("cannot read `{line}`"))).collect()
}

/// A path's rate in its slowest scene.
pub fn slowest<'a>(rates: &'a [Rate], path: &str) -> Option<&'a Rate> {
    rates.iter().filter(|rate| rate.path == path).min_by_key(|rate| rate.triangles_per_s)
}
