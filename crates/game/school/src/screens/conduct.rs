//! What a screen must say and do, and what it may leave as it is on most.

use updraft_flight::camera::Framing;
use updraft_flight::scene::Scene;
use updraft_input::CLOSERS;
use updraft_rumble::{Buttons, Pad, Rumble};
use updraft_wording::Message;
use updraft_world::pose::Pose;
use updraft_world::step::STEPS_PER_S;

use super::{Foreground, Screen};
use crate::shared::{Home, Shared};
use crate::views::Mood;
use crate::world::World;

/// A screen's behaviour. Its state is made when it opens, and dropped when another does.
pub(crate) trait Conduct {
    const FACTS: Facts;

    /// `from` is the screen that the player has gone back from, if that is how they came.
    fn open(from: Option<Screen>, shared: &mut Shared, world: &World) -> Self;

    /// Takes a step's new presses, which are mostly none.
    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition;

    /// What to draw of it.
    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a>;

    /// Where [`Transition::Back`] leads, if anywhere.
    fn back(shared: &mut Shared) -> Option<Screen> {
        Some(match shared.home {
            Home::Title => Screen::Title,
            Home::Briefing => Screen::Briefing,
            Home::Pause => Screen::Pause,
            Home::Results => Screen::Results,
        })
    }

    /// Moves what the player only watches, after the presses have been acted on.
    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        if shared.home == Home::Title {
            shared.step_attract(Framing::Attract, world);
        }
        Transition::Stay
    }

    /// Learns what can be learned of the stick. In a pause and on the results, the hand may still
    /// be holding a turn.
    fn study_stick(pad: Pad, shared: &mut Shared) {
        match shared.home {
            Home::Title | Home::Briefing => shared.stick.idle(pad),
            Home::Pause | Home::Results => {}
        }
    }

    fn guard(&self, _: &Shared) -> Guard {
        Guard::NONE
    }

    fn backdrop(&self, _: &Shared) -> Backdrop<'_> {
        Backdrop::Home
    }

    /// News, a hint, or what to do next.
    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        None
    }

    fn rumble(&self, _: &Shared) -> Rumble {
        Rumble::OFF
    }
}

/// What is always so of a screen.
#[derive(Debug)]
pub(crate) struct Facts {
    /// Its name in reports.
    pub word: &'static str,
    /// What to write at the top, or nothing.
    pub heading: &'static str,
    /// The home that opening it moves to.
    pub home: Option<Home>,
    /// Its mood, if that is not its home's.
    pub mood: Option<Mood>,
}

impl Facts {
    /// Of a screen that lies over whatever it was opened from.
    pub const fn new(word: &'static str, heading: &'static str) -> Self {
        Self { word, heading, home: None, mood: None }
    }

    pub const fn home(self, home: Home) -> Self {
        Self { home: Some(home), ..self }
    }

    pub const fn mood(self, mood: Mood) -> Self {
        Self { mood: Some(mood), ..self }
    }
}

/// Where a screen asks to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) enum Transition {
    Stay,
    To(Screen),
    /// To the flight or the cannon game, whichever is under way.
    Play,
    /// To [`Conduct::back`], which is told where the player has come from.
    Back,
}

/// What is behind a screen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backdrop<'a> {
    /// Whatever is behind its [`Home`].
    Home,
    /// A flight of its own.
    Scene(&'a Scene),
    /// The player's flight, from a pose of its own.
    Still(Pose),
    /// A flight of its own, or else the player's, from a free camera.
    Free(Option<&'a Scene>, Pose),
    /// The island alone.
    Map(Pose),
    /// Not even the island.
    Nothing,
}

/// The buttons that would dismiss a screen before it can be read, and until when.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    pub buttons: Buttons,
    pub until_steps: u32,
}

impl Guard {
    pub const NONE: Self = Self { buttons: Buttons::empty(), until_steps: 0 };
    /// For a question or a licence that comes unasked, while the player may be tapping anything.
    pub const UNASKED: Self = Self { buttons: CLOSERS, until_steps: 2 * STEPS_PER_S };

    /// For a screen that the button which opened it also closes. Moving the selection from the top
    /// shows that the player has seen it.
    pub fn double_tap(selected: usize, shared: &Shared) -> Self {
        // In a pause, Start is the way back to play from any menu.
        let start = if shared.home == Home::Pause { Buttons::empty() } else { Buttons::START };
        let guard = Self { buttons: Buttons::A | start, until_steps: STEPS_PER_S / 2 };
        if selected == 0 { guard } else { Self::NONE }
    }
}
