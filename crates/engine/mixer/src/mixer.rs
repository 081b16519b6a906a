//! Voices, the pieces that start them, and the limit on their work.

use updraft_protocol::audio::Block;

use crate::bank::{Bank, DroneId, EffectId, FULL, Note, SEMITONE, TuneId};
use crate::bus::Buses;
use crate::echo::{DEEPEST, Echo};
use crate::player::Player;
use crate::scores::{ComingNotes, Scores};
use crate::voice::{Swell, Voice, scale};

/// The drones have the first voices, and notes share the rest.
const VOICES: usize = u32::BITS as usize;
/// How many effects can be starting notes at once.
const EFFECT_PLAYERS: usize = 6;
/// The most work that a block takes on, which is ten resampled voices at half the rate or twenty
/// drums. Each unit is about 55 us of a frame. The drones are not limited.
const MOST_WORK: u32 = 20;
/// A channel's level moves by at most this in a block, and so all the way in 0.1 s.
const LEVEL_SLEW: i32 = FULL / 16;

/// A group of sounds with one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Tunes.
    Music,
    /// Drones, and what happens in the world.
    World,
    /// What the menus do.
    Menu,
}

/// How an effect or a drone differs from its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// A share of its level, up to [`FULL`].
    pub level: i32,
    /// In [`SEMITONE`]s: added to an effect's notes, or to middle C for a drone.
    pub pitch: i32,
    /// From −127 for left to 127 for right.
    pub pan: i8,
    /// How long an effect waits.
    pub delay_blocks: u8,
}

impl Placement {
    /// Just as it was written.
    pub const PLAIN: Self = Self { level: FULL, pitch: 0, pan: 0, delay_blocks: 0 };
}

/// A tune's parts that are at least this far to one side are its accompaniment.
const WINGS_PAN: u8 = 38;

/// Plays a bank's sounds. It starts silent, with every channel at its full level.
#[derive(Clone, Debug)]
pub struct Mixer<'a> {
    /// How loudly the accompaniment's next notes are played. [`FULL`] is as written, and it may be half as much again.
    pub fullness: i32,
    /// Whether to leave the accompaniment out altogether, which saves much of the music's time.
    pub is_sparse: bool,
    bank: Bank<'a>,
    /// A bit for each voice that is sounding.
    sounding: u32,
    /// Those of them that feed the echo.
    echoing: u32,
    /// For each channel: its level, and where that is going.
    levels: [[i32; 2]; 3],
    dropped_notes: u32,
    tune: Option<Player>,
    effects: heapless::Vec<Player, EFFECT_PLAYERS>,
    voices: [Voice<'a>; VOICES],
    buses: Buses,
    echo: Echo,
    coming_notes: ComingNotes,
}

impl<'a> Mixer<'a> {
    /// A mixer for this bank.
    pub fn new(bank: Bank<'a>) -> Self {
        let voices = core::array::from_fn(|index| {
            Voice::new(&bank.instruments[index % bank.instruments.len()], Channel::World, 0, FULL)
        });
        Self {
            fullness: FULL,
            is_sparse: false,
            bank,
            sounding: 0,
            echoing: 0,
            levels: [[FULL; 2]; 3],
            dropped_notes: 0,
            tune: None,
            effects: heapless::Vec::new(),
            voices,
            buses: Buses::EMPTY,
            echo: Echo::SILENT,
            coming_notes: ComingNotes::default(),
        }
    }

    /// Lets the music's notes die away, and starts `tune` from its beginning once
    /// [`Mixer::read_ahead`] has been called.
    pub fn play_tune(&mut self, tune: Option<TuneId>) {
        for index in each(self.sounding) {
            let voice = &mut self.voices[index];
            if voice.channel == Channel::Music && voice.swell != Swell::Cut {
                voice.swell = Swell::Released;
            }
        }
        let piece = tune.map(|tune| self.bank.tune(tune));
        self.coming_notes.begin(piece.unwrap_or_default());
        self.tune = piece.map(|piece| Player::new(piece, Channel::Music, Placement::PLAIN));
    }

    /// Reads the tune's next few dozen notes, unless it has them. A tune that has used them all
    /// waits for more, so call this at least once a second.
    #[inline]
    pub fn read_ahead(&mut self, scores: &mut dyn Scores) {
        self.coming_notes.top_up(scores);
    }

    /// Jumps to so many blocks before the tune's end or its loop point, for a test to hear that.
    pub fn skip_to_end(&mut self, blocks_left: usize, scores: &mut dyn Scores) {
        let Some(piece) = self.tune.map(|player| player.piece) else { return };
        let mut player = Player::new(piece, Channel::Music, Placement::PLAIN);
        self.coming_notes.begin(piece);
        self.read_ahead(scores);
        for _ in blocks_left..piece.blocks().iter().sum() {
            while let Some(note) = player.due().and_then(|_| self.coming_notes.take()) {
                player.pass(note);
                self.read_ahead(scores);
            }
            player.advance();
        }
        self.tune = Some(player);
    }

    /// Whether a tune has time left, as one that loops always has.
    pub fn has_tune(&self) -> bool {
        self.tune.is_some()
    }

    /// Starts an effect. If too many are under way, the oldest starts no more notes.
    pub fn play(&mut self, effect: impl Into<EffectId>, channel: Channel, placement: Placement) {
        if self.effects.is_full() {
            self.effects.remove(0);
        }
        self.effects.extend([Player::new(self.bank.effect(effect), channel, placement)]);
    }

    /// Has a drone glide to this level and pitch, and stay there.
    pub fn steer(
        &mut self,
        drone: impl Into<DroneId>,
        Placement { level, pitch, pan, .. }: Placement,
    ) {
        let DroneId(index) = drone.into();
        let bit = 1 << index;
        if level > 0 || self.sounding & bit != 0 {
            let voice = &mut self.voices[usize::from(index)];
            voice.steer(60 * SEMITONE + pitch, level.clamp(0, FULL));
            voice.pan = pan;
            self.sounding |= bit;
        }
    }

    /// Lets a drone die away.
    pub fn release(&mut self, drone: impl Into<DroneId>) {
        self.voices[usize::from(drone.into().0)].swell = Swell::Released;
    }

    /// Has the effects under way start no more notes.
    pub fn forget_effects(&mut self) {
        self.effects.clear();
    }

    /// Has a channel's level glide to this share of [`FULL`].
    pub fn set_level(&mut self, channel: Channel, level: i32) {
        self.levels[channel as usize][1] = level.clamp(0, FULL);
    }

    /// Turns the echo on or off. Off, it dies away and then takes no time.
    pub fn set_echo(&mut self, is_on: bool) {
        self.echo.is_fed = is_on;
    }

    /// Has the world's sounds echo as in a cave, by a share of [`FULL`], even if the echo is off.
    pub fn set_cavern(&mut self, share: i32) {
        self.echo.cavern = share.clamp(0, FULL) * DEEPEST / FULL;
    }

    /// Whether nothing is playing or waiting to, apart from the last of the echo.
    pub fn is_idle(&self) -> bool {
        self.sounding == 0 && self.tune.is_none() && self.effects.is_empty()
    }

    /// How many notes have been ended before their release, for want of time or of a voice.
    pub fn dropped_notes(&self) -> u32 {
        self.dropped_notes
    }

    /// Mixes the next block.
    pub fn mix(&mut self, block: &mut Block) {
        for [level, goal] in &mut self.levels {
            *level += (*goal - *level).clamp(-LEVEL_SLEW, LEVEL_SLEW);
        }
        self.tune = self.tune.and_then(|player| self.follow(player, true));
        for index in (0..self.effects.len()).rev() {
            match self.follow(self.effects[index], false) {
                Some(player) => self.effects[index] = player,
                None => drop(self.effects.remove(index)),
            }
        }
        self.shed_work();
        let mut echoing = self.echoing;
        if self.echo.cavern > 0 {
            let in_world =
                each(self.sounding).filter(|&it| self.voices[it].channel == Channel::World);
            echoing = in_world.fold(echoing, |bits, index| bits | 1 << index);
        }
        self.add_voices(self.sounding & echoing);
        self.echo.pass(&mut self.buses);
        self.add_voices(self.sounding & !echoing);
        self.buses.drain(block);
    }

    fn follow(&mut self, mut player: Player, is_tune: bool) -> Option<Player> {
        while let Some(index) = player.due() {
            let note = match is_tune {
                true => self.coming_notes.take(),
                false => self.bank.notes.get(index).copied(),
            };
            let Some(note) = note else { return is_tune.then_some(player) };
            let length_blocks = player.pass(note);
            if note.level > 0 {
                self.start(note, length_blocks, &player);
            }
        }
        player.advance().then_some(player)
    }

    fn start(&mut self, note: Note, length_blocks: u32, player: &Player) {
        let is_music = player.channel == Channel::Music;
        let is_accompaniment = is_music && note.pan.unsigned_abs() >= WINGS_PAN;
        if is_accompaniment && self.is_sparse {
            return;
        }
        let instrument = self.bank.instruments.get(usize::from(note.instrument));
        let (Some(instrument), Some(index)) =
            (instrument, each(self.note_voices() & !self.sounding).next())
        else {
            self.dropped_notes += 1;
            return;
        };
        let Placement { level, pitch, pan, .. } = player.placement;
        let level = scale(level.clamp(0, FULL), i32::from(note.level) * (FULL / 256));
        let level = match is_music {
            true if is_accompaniment => scale(level, self.fullness),
            // The melody and the bass follow by half as much.
            true => scale(level, (self.fullness + FULL) / 2),
            false => level,
        };
        let pitch = pitch + i32::from(note.key) * SEMITONE;
        let voice = &mut self.voices[index];
        *voice = Voice::new(instrument, player.channel, pitch, level).lasting(length_blocks);
        voice.pan = note.pan.saturating_add(pan);
        self.sounding |= 1 << index;
        self.echoing = self.echoing & !(1 << index) | u32::from(instrument.has_echo != 0) << index;
    }

    /// A bit for each voice that is not a drone's.
    fn note_voices(&self) -> u32 {
        u32::MAX << self.bank.drone_count
    }

    /// Ends the faintest notes until the rest can be mixed in time.
    fn shed_work(&mut self) {
        let mut work: u32 = each(self.sounding).map(|it| u32::from(self.voices[it].work)).sum();
        while work > MOST_WORK {
            let notes = each(self.sounding & self.note_voices());
            let notes = notes.filter(|&index| self.voices[index].swell != Swell::Cut);
            let Some(index) = notes.min_by_key(|&it| self.voices[it].prominence()) else { return };
            let voice = &mut self.voices[index];
            work -= u32::from(voice.work);
            self.dropped_notes += u32::from(voice.swell != Swell::Released);
            voice.swell = Swell::Cut;
            self.sounding &= !(u32::from(voice.is_new()) << index);
        }
    }

    fn add_voices(&mut self, voices: u32) {
        for index in each(voices) {
            let voice = &mut self.voices[index];
            let [share, _] = self.levels[voice.channel as usize];
            if !voice.play(self.bank.samples, &mut self.buses, share) {
                self.sounding &= !(1 << index);
            }
        }
    }
}

/// The indices of the set bits.
fn each(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize % VOICES);
        bits &= bits.wrapping_sub(1);
        index
    })
}
