//! The parts of the game that drawing and sound are given, in place of the whole.
//!
//! Each is read-only. Only an [`Overlay`] says anything of menus or the career, so whatever can fill
//! in another can be drawn or heard.

use updraft_autopilot::Coach;
use updraft_cannon::Cannon;
use updraft_flight::scene::Scene;
use updraft_flight::{Flight, Medal};
use updraft_formats::cannon::Level;
use updraft_formats::sound::Tune;
use updraft_input::{Click, Layout};
use updraft_party::{Bout, Contest};
use updraft_wording::{Message, Units};
use updraft_world::pose::Pose;
use updraft_world::stirs::Stirs;

use crate::options::Hud;
use crate::rewards::Finery;
use crate::screens::Foreground;

/// What is on the island.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The flight on show.
    Flight,
    /// A cannon game.
    Cannon,
    /// Only the island, as on a map.
    Nothing,
}

/// What kind of moment it is, for the music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Choosing what to play, or being briefed.
    Menus,
    /// An island is loading. Mixing may be late.
    Loading,
    /// A flight or a cannon game, whoever plays it.
    Playing,
    /// The same, held.
    Paused,
    /// The score sheet, with what was won.
    Results(Option<Medal>),
    /// The licence.
    Ending,
}

/// What the five pilots who were not chosen are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// They are elsewhere.
    None,
    /// They stand behind a pilot who has passed a class.
    Cheering,
    /// They fly in formation, for the licence.
    FlyPast,
}

/// What is happening on the island.
#[derive(Clone, Copy, Debug)]
pub struct Spectacle<'a> {
    /// Which of the rest is on show.
    pub subject: Subject,
    /// The flight.
    pub scene: &'a Scene,
    /// The cannon game, until a glider takes over.
    pub cannon: Option<&'a Cannon>,
    /// Its level, whose beacons stay for the glider's flight.
    pub level: Option<&'a Level>,
    /// The game that several are flying at once, of which [`Spectacle::scene`] is one player's part.
    pub bout: Option<&'a Bout>,
    /// The game that is being played by turns, with what earlier turns have left.
    pub contest: Option<&'a Contest>,
    /// What the clock of the island's life reads.
    pub life_s: f32,
    /// The actors that are reacting.
    pub stirs: &'a Stirs,
    /// The craft that the player is racing.
    pub ghost: Option<Pose>,
    /// Whether the flight is only a backdrop to the menus, and needs no guides.
    pub is_backdrop: bool,
    /// Whether the craft is seen from outside, whatever its own camera does.
    pub is_free_camera: bool,
    /// Who shows a beginner the way.
    pub coach: Option<&'a Coach>,
    /// The rewards that are in use.
    pub finery: &'a Finery,
    /// What the other pilots are doing.
    pub company: Company,
}

/// What the instruments of a flight or a cannon game show.
#[derive(Clone, Copy, Debug)]
pub struct Dashboard<'a> {
    /// What they are the instruments of.
    pub spectacle: Spectacle<'a>,
    /// Steps since they appeared, for what fades and blinks.
    pub steps: u32,
    /// What measures are shown in.
    pub units: Units,
    /// News or a hint.
    pub message: Option<&'a Message>,
    /// Whether a notice takes its row.
    pub has_notice: bool,
    /// Whether the console should not be switched off just now.
    pub is_saving: bool,
    /// How much of them shows.
    pub hud: Hud,
    /// Which buttons the cues name.
    pub layout: Layout,
    /// Whether the instructor is flying, whose controller is on show.
    pub is_lesson: bool,
}

impl Dashboard<'_> {
    /// The flight on show.
    pub fn flight(&self) -> &Flight {
        &self.spectacle.scene.flight
    }
}

/// What a menu needs to know of the moment, whichever it is.
#[derive(Clone, Copy, Debug)]
pub struct Surround {
    /// What to write at the top, where that is always the same.
    pub heading: &'static str,
    /// Steps since the screen opened, for what fades and blinks.
    pub steps: u32,
    /// Whether it has been up for long enough to be read, and so takes every press.
    pub is_listening: bool,
    /// Whether a notice takes the bottom row.
    pub has_notice: bool,
    /// Whether the console should not be switched off just now.
    pub is_saving: bool,
}

/// All that is drawn over the world.
#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    /// What is the screen's own.
    pub foreground: Foreground<'a>,
    /// What a menu is drawn with.
    pub surround: Surround,
    /// What instruments are drawn with.
    pub dashboard: Dashboard<'a>,
    /// One line about a controller, a pak or the save.
    pub notice: Option<&'a Message>,
}

/// What there is to hear of one step.
#[derive(Clone, Copy, Debug)]
pub struct Soundscape<'a> {
    /// What makes the world's sounds.
    pub spectacle: Spectacle<'a>,
    /// Whether that took a step, so that its events are new.
    pub has_moved: bool,
    /// What kind of moment it is.
    pub mood: Mood,
    /// What a menu did.
    pub click: Option<Click>,
    /// What plays in the menus.
    pub menu_tune: Tune,
    /// The level of the music that the player chose.
    pub music_level: u8,
    /// Likewise of everything else.
    pub effects_level: u8,
}
