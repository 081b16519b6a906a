//! What moves while the player only watches: behind the menus, the instructor and the replay.

use updraft_autopilot::Demonstrator;
use updraft_flight::camera::Framing;
use updraft_flight::map::Window;
use updraft_flight::replay::Playback;
use updraft_flight::scene::Scene;
use updraft_input::Click;
use updraft_rumble::{Buttons, Pad};
use updraft_wording::Tone;
use updraft_world::content::Content;

use super::{Game, Home};
use crate::attempt::Attempt;
use crate::options::Options;
use crate::screens::{Screen, tally};
use crate::world::World;

/// A flight that is shown in place of the player's, on its own screen.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator, and only one of these")]
pub(super) enum Show {
    None,
    Instructor(Attempt, Demonstrator),
    Replay(Scene, Playback),
}

impl Game {
    #[inline(never)]
    pub(super) fn show_instructor(&mut self, world: &World) {
        // The instructor gives hints, and flies with the standard buttons.
        let content = &Content { task: &self.task, terrain: world.terrain };
        let attempt = Attempt::new(content, self.pilot, &Options::default());
        self.show = Show::Instructor(attempt, Demonstrator::new(&self.task));
        self.open(Screen::Instructor);
    }

    #[inline(never)]
    pub(super) fn show_replay(&mut self, world: &World) {
        let scene = Scene::new(&Content { task: &self.task, terrain: world.terrain }, self.pilot);
        self.show = Show::Replay(scene, Playback::default());
        self.open(Screen::Replay);
    }

    pub(super) fn show_map(&mut self, world: &World) {
        let content = Content { task: &self.task, terrain: world.terrain };
        self.map_view = Window::WHOLE.view(&self.attempt.scene.flight, &content);
        self.open(Screen::Map);
    }

    pub(super) fn step_backdrop(&mut self, pad: Pad, world: &mut World) {
        let content = &Content { task: &self.task, terrain: world.terrain };
        let mut is_over = false;
        match (self.screen, &mut self.show) {
            (Screen::Loading | Screen::Album, _) => return,
            (Screen::Instructor, Show::Instructor(attempt, pilot)) => {
                let controls = pilot.controls(&attempt.scene.flight, content);
                attempt.step(controls, pad.buttons, content);
                is_over = attempt.scene.is_over();
            }
            (Screen::Replay, Show::Replay(scene, playback)) => {
                let is_hurried = pad.buttons.contains(Buttons::A);
                for _ in 0..=u8::from(is_hurried) {
                    let controls = playback.next(&self.recorder, world.tape());
                    if controls.is_none() && scene.flight.outcome().is_none() {
                        let words = "The rest was too long to keep";
                        self.notices.post("replay-cut", Tone::Neutral, words);
                        is_over = true;
                        break;
                    }
                    let controls = controls.unwrap_or_default();
                    scene.step(controls, Framing::Replay, Buttons::empty(), content);
                    is_over = scene.is_over();
                }
            }
            (Screen::Ending, _) => self.attract.step(Framing::Parade, world.terrain),
            _ if self.home == Home::Title => self.attract.step(Framing::Attract, world.terrain),
            (Screen::Results, _) => {
                match (&mut self.cannon, &self.level) {
                    (Some(cannon), Some(level)) => {
                        cannon.step(&Default::default(), level, &world.terrain);
                    }
                    _ => {
                        let scene = &mut self.attempt.scene;
                        scene.step(Default::default(), Framing::Results, pad.buttons, content);
                    }
                }
                let line = self.screen_steps / tally::LINE_STEPS;
                if self.screen_steps % tally::LINE_STEPS == 1 && (line as usize) < self.line_count()
                {
                    self.click.get_or_insert(Click::Tally);
                }
            }
            _ => return,
        }
        self.has_moved = true;
        if is_over {
            self.go_back();
        }
    }

    /// How many lines the score sheet has.
    pub(super) fn line_count(&self) -> usize {
        match &self.cannon {
            Some(cannon) => cannon.outcome().map_or(0, |it| it.lines.len() + it.standings.len()),
            None => self.attempt.scene.flight.outcome().map_or(0, |it| it.lines.len()),
        }
    }
}
