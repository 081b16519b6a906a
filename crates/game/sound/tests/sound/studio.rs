//! The bank, and recording from it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use updraft_ares::Recording;
use updraft_baker::sound::{Baked, bake_bank};
use updraft_baker::source::Source;
use updraft_math::round_to_integer;
use updraft_mixer::{Bank, Mixer};
use updraft_protocol::audio::{BLOCK_FRAMES, Block, RATE_HZ};

pub const BLOCK_S: f32 = BLOCK_FRAMES as f32 / RATE_HZ as f32;

pub static BAKED: LazyLock<Baked> =
    LazyLock::new(|| bake_bank(|name| Source::read(source_path(name))).unwrap());

pub fn root() -> &'static Path {
    Path::new("../../..")
}

pub fn source_path(name: &str) -> PathBuf {
    root().join("assets/sound").join(name)
}

pub fn bank() -> Bank<'static> {
    Bank::parse(&BAKED.bank).unwrap()
}

pub fn scores() -> &'static [u8] {
    &BAKED.scores
}

pub fn record(mixer: &mut Mixer, seconds: f32) -> Recording {
    let mut block = Block::SILENT;
    let frames = (0..round_to_integer::<u32>(seconds / BLOCK_S)).flat_map(|_| {
        mixer.read_ahead(&mut scores());
        mixer.mix(&mut block);
        block.0
    });
    Recording { rate_hz: RATE_HZ, frames: frames.collect() }
}
