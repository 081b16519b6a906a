//! The game's sound, from the pack to the audio hardware.

use updraft_console::cartridge::Cartridge;
use updraft_game::{Content, Game};

use crate::assets::Loader;

pub struct Sound {}

impl Sound {
    pub fn new(_: &mut Loader) -> Self {
        Self {}
    }

    /// Follows one step of the game.
    pub fn hear(&mut self, _: &Game, _: &Content) {}

    /// Does one frame's mixing.
    pub fn mix(&mut self, _: &mut Cartridge) {}
}
