//! The game's sound, from the pack to the audio hardware.

use updraft_console::audio::{Audio, Speaker};
use updraft_console::cartridge::Cartridge;
use updraft_game::{Content, Game};

use crate::assets::Loader;

pub struct Sound {
    speaker: Option<Speaker>,
}

#[allow(dead_code, reason = "the wiring is on its way")]
impl Sound {
    pub fn new(_: &mut Loader) -> Self {
        Self { speaker: None }
    }

    pub fn start(_: &mut Loader, audio: Audio) -> Self {
        Self { speaker: Some(audio.start()) }
    }

    /// Follows one step of the game.
    pub fn hear(&mut self, _: &Game, _: &Content) {}

    /// Does one frame's mixing.
    pub fn mix(&mut self, _: &mut Cartridge) {
        self.top_up();
    }

    /// Mixes what is due, which is nothing if it has just been called.
    pub fn top_up(&mut self) {
        self.speaker.iter_mut().for_each(|speaker| speaker.top_up(|_| {}));
    }

    /// Says that mixing is about to stop for a while, on purpose.
    pub fn expect_gap(&mut self) {
        self.speaker.iter_mut().for_each(Speaker::expect_gap);
    }

    /// How many times the hardware has run dry.
    pub fn underruns(&self) -> u32 {
        self.speaker.as_ref().map_or(0, Speaker::underruns)
    }

    /// From here on, dumps all that the hardware plays.
    pub fn record(&mut self) {
        self.speaker.iter_mut().for_each(Speaker::start_dumping);
    }

    /// Where in that recording the next step will be heard.
    pub fn position_frames(&self) -> u64 {
        self.speaker.as_ref().map_or(0, Speaker::position_frames)
    }
}
