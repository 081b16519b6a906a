//! The player's flight, with all that a retry starts afresh.

use updraft_autopilot::{Assists, Coach, Helper};
use updraft_craft::{Controls, Pilot};
use updraft_flight::camera::Framing;
use updraft_flight::feel::Feel;
use updraft_flight::scene::Scene;
use updraft_formats::task::Task;
use updraft_input::Stick;
use updraft_rumble::{Buttons, Pad, Strength};
use updraft_wording::Message;
use updraft_world::content::Content;

use crate::commentary::Commentary;
use crate::options::Options;

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub scene: Scene,
    /// How far it was behind the ghost at the last ring or target.
    pub gap_s: Option<f32>,
    /// Whether any assist has been on in it.
    pub is_assisted: bool,
    coach: Coach,
    /// Whether the coach's cues are on show, and whether an assist needs its path.
    is_coached: bool,
    is_guided: bool,
    helper: Helper,
    commentary: Commentary,
    feel: Feel,
}

impl Attempt {
    pub fn new(content: &Content, pilot: Pilot, options: &Options) -> Self {
        Self {
            scene: Scene::new(content, pilot),
            gap_s: None,
            is_assisted: false,
            coach: Coach::default(),
            is_coached: options.hints && Coach::attends(content.task),
            is_guided: options.steadies_approach,
            helper: Helper::default(),
            commentary: Commentary::new(options),
            feel: Feel::default(),
        }
    }

    /// Gives the first hint. It is not part of [`Attempt::new`], which would then need room for a copy.
    pub fn greet(&mut self, content: &Content) {
        self.commentary.step(&self.scene.flight, &[], content);
    }

    /// Takes up options that may have changed in a pause.
    pub fn heed(&mut self, options: &Options, task: &Task) {
        (self.is_coached, self.is_guided) =
            (options.hints && Coach::attends(task), options.steadies_approach);
        self.commentary.heed(options);
    }

    /// The player's reading, with whatever the assists add.
    pub fn assist(&mut self, pad: Pad, options: &Options, stick: &Stick) -> Pad {
        if options.assists() == Assists::default() {
            return pad;
        }
        self.is_assisted = true;
        self.helper.amend(pad, options.assists(), stick, &self.coach, &self.scene.flight)
    }

    /// The coach, if the task has one.
    pub fn coach(&self) -> Option<&Coach> {
        self.is_coached.then_some(&self.coach)
    }

    /// The buttons work the camera.
    pub fn step(&mut self, controls: Controls, buttons: Buttons, content: &Content) {
        self.scene.step(controls, Framing::Chase, buttons, content);
        let Scene { flight, events, .. } = &self.scene;
        self.commentary.step(flight, events, content);
        if self.is_coached || self.is_guided {
            self.coach.step(flight, content.task, &content.terrain);
        }
        self.feel.step(flight, events, &content.terrain);
    }

    /// Adds the gap to the news of the ring or target that has just been done.
    pub fn tell_gap(&mut self, gap_s: Option<f32>) {
        self.gap_s = gap_s;
        gap_s.inspect(|&gap_s| self.commentary.tell_gap(gap_s));
    }

    pub fn message(&self) -> Option<&Message> {
        self.commentary.message()
    }

    pub fn strength(&self) -> Strength {
        self.feel.strength()
    }
}
