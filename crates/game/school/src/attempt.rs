//! The player's flight, with all that a retry starts afresh.

use updraft_craft::{Controls, Pilot};
use updraft_flight::camera::Framing;
use updraft_flight::feel::Feel;
use updraft_flight::scene::Scene;
use updraft_rumble::{Buttons, Strength};
use updraft_wording::Message;
use updraft_world::content::Content;

use crate::commentary::Commentary;
use crate::options::Options;

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub scene: Scene,
    /// How far it was behind the ghost at the last ring or target.
    pub gap_s: Option<f32>,
    commentary: Commentary,
    feel: Feel,
}

impl Attempt {
    pub fn new(content: &Content, pilot: Pilot, options: &Options) -> Self {
        let scene = Scene::new(content, pilot);
        let mut commentary = Commentary::new(options);
        commentary.step(&scene.flight, &[], content);
        Self { scene, gap_s: None, commentary, feel: Feel::default() }
    }

    /// Takes up options that may have changed in a pause.
    pub fn heed(&mut self, options: &Options) {
        self.commentary.heed(options);
    }

    /// The buttons work the camera.
    pub fn step(&mut self, controls: Controls, buttons: Buttons, content: &Content) {
        self.scene.step(controls, Framing::Chase, buttons, content);
        let Scene { flight, events, .. } = &self.scene;
        self.commentary.step(flight, events, content);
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
