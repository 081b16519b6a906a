//! The state machine: the screen that is up, what it shares with the others, and a step.

mod listening;
mod report;
mod view;

use pinned_init::{Init, init};
use updraft_craft::Pilot;
use updraft_formats::task::Task;
use updraft_input::{Click, Gate, Input};
use updraft_rumble::Buttons;
use updraft_save::{Save, Status};
use updraft_world::terrain::Terrain;

use crate::catalogue::Catalogue;
use crate::screens::{Destination, Loading, Screen, Showing, Transition};
use crate::shared::{Home, SaveRequest, Shared};
use crate::world::World;

/// The whole game. The same inputs always give the same states, on the host and the console.
///
/// Call [`Game::step`] 60 times a second. Then draw what its other methods describe, pass
/// [`Game::rumble`] to the controllers, and obey [`Game::take_save_request`]. If
/// [`Game::island`] has changed, load it and call [`Game::arrive`].
#[derive(Clone, Debug)]
pub struct Game {
    showing: Showing,
    /// Pressed before the screen could be read, and held ever since.
    early: Buttons,
    shared: Shared,
}

impl Game {
    /// The game on [`Catalogue::first_island`], whose terrain this is. Call [`Game::arrive`] next.
    ///
    /// It is a plan, to be built where it will stay: a game is too large for the console's stack.
    pub fn plan(catalogue: &Catalogue, save: &Save, terrain: Terrain) -> impl Init<Self> {
        init!(Self {
            showing: Showing::Loading(Loading(Destination::Title)),
            early: Buttons::empty(),
            shared <- Shared::plan(catalogue, save, terrain),
        })
    }

    /// Advances by 1/60 s. A step that changes the screen does not also move the player's flight.
    pub fn step(&mut self, input: &Input, world: &mut World) {
        self.shared.begin_step();
        let pressed = self.listen(input);
        let (was_play, beginnings) = (self.screen().is_play(), self.shared.beginnings);
        let transition = self.showing.act(pressed, &mut self.shared, world);
        self.follow(transition, world);
        if !was_play {
            let transition = self.showing.animate(&mut self.shared, world);
            self.follow(transition, world);
        }
        // A change from the cannon to its glider is a way into play like any other.
        if !was_play || self.shared.beginnings != beginnings {
            self.shared.gate.wait(self.shared.pad().buttons, pressed);
            if self.shared.party.is_on {
                self.shared.party.hands.wait(&self.shared.input);
            }
        }
        if self.shared.heed_save_status() == Some(Status::Newer) {
            self.open(Screen::ConfirmOverwrite, None, world);
        }
        let is_stranded = self.shared.input.pad.is_none() && self.screen() != Screen::Unplugged;
        self.shared.notices.step(input, is_stranded);
    }

    /// The index in the pack's directory of the island that the next step needs.
    pub fn island(&self) -> u16 {
        self.shared.island
    }

    /// Reads the selected course, now that its island is there.
    pub fn arrive(&mut self, world: &mut World) {
        let mut destination = Destination::Briefing;
        if let Showing::Loading(loading) = &self.showing {
            destination = loading.0;
        }
        let transition = destination.arrive(&mut self.shared, world);
        self.follow(transition, world);
    }

    /// Whether the menus list the entry with this index in the pack's directory.
    pub fn lists(&self, entry: u16) -> bool {
        self.shared.career.catalogue.index_of(entry).is_some()
    }

    /// Goes straight to a listed entry, locked or not, as a test script does. Load
    /// [`Game::island`] and call [`Game::arrive`] next.
    pub fn start(&mut self, entry: u16, pilot: Pilot) {
        self.shared.pilot = pilot;
        self.jump(entry, Destination::Play);
    }

    /// Like [`Game::start`], but only as far as its briefing.
    pub fn brief(&mut self, entry: u16) {
        self.jump(entry, Destination::Briefing);
    }

    fn jump(&mut self, entry: u16, destination: Destination) {
        let shared = &mut self.shared;
        shared.course = shared.career.catalogue.index_of(entry).unwrap_or(0);
        shared.island = shared.course().island;
        shared.gate = Gate::default();
        shared.select_for_script();
        self.clear_for(Screen::Loading);
        self.showing = Showing::Loading(Loading(destination));
    }

    /// Begins a task that the pack does not hold, on the present island. No score is kept.
    pub fn fly(&mut self, task: Task, world: &mut World) {
        let shared = &mut self.shared;
        shared.disperse();
        (shared.task, shared.level, shared.is_listed) = (task, None, false);
        shared.gate = Gate::default();
        shared.reset(world);
        shared.begin(world);
        self.follow(Transition::Play, world);
    }

    /// What has been asked of the save since the last call.
    pub fn take_save_request(&mut self) -> Option<SaveRequest> {
        self.shared.take_save_request()
    }

    fn follow(&mut self, transition: Transition, world: &World) {
        match transition {
            Transition::Stay => {}
            Transition::To(screen) => self.open(screen, None, world),
            Transition::Play => self.open(Screen::of_play(&self.shared), None, world),
            Transition::Back => {
                if let Some(screen) = self.showing.back(&mut self.shared) {
                    self.shared.click = Some(Click::Back);
                    self.open(screen, Some(self.screen()), world);
                }
            }
        }
    }

    /// Out of line, so that the room in which a screen's state is made is not in every step's frame.
    #[inline(never)]
    fn open(&mut self, screen: Screen, from: Option<Screen>, world: &World) {
        self.clear_for(screen);
        self.showing = Showing::open(screen, from, &mut self.shared, world);
    }

    fn clear_for(&mut self, screen: Screen) {
        (self.shared.screen_steps, self.early) = (0, Buttons::empty());
        self.shared.home = screen.facts().home.unwrap_or(self.shared.home);
        if self.shared.home != Home::Pause {
            self.shared.forget_strange_stick();
        }
    }
}
