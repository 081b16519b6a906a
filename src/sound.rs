//! The game's sound, from the pack to the audio hardware.

use updraft_console::audio::{Audio, Speaker};
use updraft_console::cartridge::Cartridge;
use updraft_console::clock::{Instant, microseconds};
use updraft_console::memory::CacheLine;
use updraft_formats::pack::Kind;
use updraft_formats::sound::Tune;
use updraft_game::Soundscape;
use updraft_mixer::{Bank, MOST_SCORE_BYTES, Scores};
use updraft_pack::intact;
use updraft_protocol::audio::{BLOCK_FRAMES, RATE_HZ};
use updraft_sound::Listener;
use updraft_world::content::Content;
use zerocopy::IntoBytes;

use crate::assets::Loader;

/// A field needs 2.9 blocks, or 3.5 on PAL, so this many catch up.
const MOST_BLOCKS: usize = 4;

/// Half a second.
const BLOCKS_BEFORE_LOOP: usize = RATE_HZ as usize / 2 / BLOCK_FRAMES;

pub struct Sound {
    speaker: Speaker,
    listener: Listener<'static>,
    /// Where the tunes' notes are in the ROM.
    scores_offset: u32,
    block_us: u32,
}

impl Sound {
    pub fn start(loader: &mut Loader, audio: Audio) -> Self {
        let bank = intact(Bank::parse(loader.load(Kind::Sound, Bank::ENTRY)));
        let scores_offset = loader.reader.rom_offset(Kind::Sound, Bank::SCORES_ENTRY);
        Self { speaker: audio.start(), listener: Listener::new(bank), scores_offset, block_us: 0 }
    }

    /// Follows one step of the game.
    pub fn hear(&mut self, heard: &Soundscape, content: &Content) {
        self.listener.hear(heard, content);
    }

    /// Reads the tune's next notes, if they are wanted. Before the frame is drawn, the cartridge has
    /// nothing else to do.
    pub fn read_ahead(&mut self, cartridge: &mut Cartridge) {
        self.listener.read_ahead(&mut RomScores { cartridge, offset: self.scores_offset });
    }

    /// Mixes what is due, which is nothing if it has just been called.
    pub fn top_up(&mut self) {
        self.top_up_by(MOST_BLOCKS);
    }

    /// Mixes more than so many blocks only if the sound would run short. Later frames make up the rest.
    #[inline(never)]
    pub fn top_up_by(&mut self, blocks: usize) {
        let (start, mut mixed) = (Instant::now(), 0);
        self.speaker.top_up_by(blocks.min(MOST_BLOCKS), |block| {
            self.listener.mix(block);
            mixed += 1;
        });
        let spent_us = microseconds(start.elapsed_ticks());
        self.block_us = (self.block_us * 16u32.saturating_sub(mixed) + spent_us) / 16;
    }

    /// What a block has taken to mix of late. It is never zero.
    pub fn block_us(&self) -> u32 {
        self.block_us.max(1)
    }

    /// Says that mixing is about to stop for a while, on purpose.
    pub fn expect_gap(&mut self) {
        self.speaker.expect_gap();
    }

    /// How many times the hardware has run dry.
    pub fn underruns(&self) -> u32 {
        self.speaker.underruns()
    }

    /// From here on, dumps all that the hardware plays.
    pub fn record(&mut self) {
        self.speaker.start_dumping();
    }

    /// Jumps to just before the tune's loop point.
    pub fn skip_to_loop(&mut self, cartridge: &mut Cartridge) {
        let scores = &mut RomScores { cartridge, offset: self.scores_offset };
        self.listener.mixer_mut().skip_to_end(BLOCKS_BEFORE_LOOP, scores);
    }

    /// The name of the tune that is playing.
    pub fn tune_name(&self) -> &'static str {
        self.listener.tune().map_or("none", |tune| Tune::NAMED[tune as usize].0)
    }

    /// Where in the recording the next step will be heard.
    pub fn position_frames(&self) -> u64 {
        self.speaker.position_frames()
    }
}

struct RomScores<'a> {
    cartridge: &'a mut Cartridge,
    offset: u32,
}

impl Scores for RomScores<'_> {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) {
        let mut lines = [CacheLine::default(); CacheLine::count_for(MOST_SCORE_BYTES)];
        self.cartridge.read(self.offset + u32::try_from(offset).unwrap_or_default(), &mut lines);
        bytes.copy_from_slice(&lines.as_bytes()[..bytes.len()]);
    }
}
