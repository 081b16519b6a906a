//! What primitives may still be using, since the sync that frees each thing.

use std::ops::Range;

use crate::command::{Command, Operation};
use crate::inputs::Inputs;
use crate::rule::Rule;
use crate::state::{Modes, State, TEXTURE_WORDS, Tile, UPPER_HALF};

#[derive(Default)]
pub struct InUse {
    pipeline: bool,
    tiles: [bool; 8],
    /// Parts of texture memory, and whether each has a twin in the upper half.
    texels: Vec<(Range<u32>, bool)>,
}

impl InUse {
    /// Notes a primitive.
    pub fn draw(&mut self, command: &Command, state: &State, inputs: Inputs) {
        self.pipeline = true;
        let mut mark = |part| {
            if !self.texels.contains(&part) {
                self.texels.push(part);
            }
        };
        for index in inputs.tiles_from(command.tile()).filter(|_| command.has_texture()) {
            self.tiles[index] = true;
            mark((state.words_sampled(index), state.tiles[index].is_some_and(Tile::is_32_bit)));
            if state.modes.is_some_and(|modes| modes.has(Modes::PALETTE)) {
                mark((UPPER_HALF..TEXTURE_WORDS, false));
            }
        }
    }

    /// Notes any other command, and returns the syncs that it lacks. Each is then taken as sent,
    /// so that one mistake is one finding.
    pub fn change(&mut self, command: &Command, state: &State) -> Vec<Rule> {
        let mut missing = Vec::new();
        match command.operation {
            Operation::SyncPipe => self.pipeline = false,
            Operation::SyncTile => self.tiles = [false; 8],
            Operation::SyncLoad => self.texels.clear(),
            Operation::SyncFull => *self = Self::default(),
            // The scissor and the primitive's colour and depth travel with each primitive.
            Operation::SetOtherModes
            | Operation::SetCombiner
            | Operation::SetKey
            | Operation::SetConvert
            | Operation::SetFillColour
            | Operation::SetFogColour
            | Operation::SetBlendColour
            | Operation::SetEnvironmentColour
            | Operation::SetDepthImage
            | Operation::SetColourImage => {
                missing.extend(std::mem::take(&mut self.pipeline).then_some(Rule::NoSyncPipe));
            }
            // A load sets its tile's size.
            Operation::SetTile
            | Operation::SetTileSize
            | Operation::LoadBlock
            | Operation::LoadTile
            | Operation::LoadPalette
                if self.tiles[command.tile()] =>
            {
                self.tiles = [false; 8];
                missing.push(Rule::NoSyncTile);
            }
            _ => {}
        }
        if command.operation.is_load()
            && let Some(load) = state.load(command)
        {
            let mut is_used = [false; TEXTURE_WORDS as usize];
            self.texels.iter().cloned().flat_map(words).for_each(|word| is_used[word] = true);
            if words((load.words, load.tile.is_32_bit())).any(|word| is_used[word]) {
                self.texels.clear();
                missing.push(Rule::NoSyncLoad);
            }
        }
        missing
    }
}

fn words((range, has_twin): (Range<u32>, bool)) -> impl Iterator<Item = usize> {
    let twin = if has_twin { range.start + UPPER_HALF..range.end + UPPER_HALF } else { 0..0 };
    range.chain(twin).map(|word| (word % TEXTURE_WORDS) as usize)
}
