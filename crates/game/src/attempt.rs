//! The player's flight, with all that a retry starts afresh.

use updraft_rumble::{Buttons, Strength};

use crate::camera::Shot;
use crate::commentary::Commentary;
use crate::feel::Feel;
use crate::input::{Controls, Layout};
use crate::message::Message;
use crate::pilots::Pilot;
use crate::scene::{Content, Scene};

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub scene: Scene,
    /// The layout whose buttons the hints name. It may change at any time.
    pub layout: Layout,
    commentary: Commentary,
    feel: Feel,
}

impl Attempt {
    pub fn new(content: &Content, pilot: Pilot, hints: bool) -> Self {
        let scene = Scene::new(content, pilot);
        let (mut commentary, layout) = (Commentary::new(hints), Layout::default());
        commentary.step(&scene.flight, &[], content.task, layout);
        Self { scene, layout, commentary, feel: Feel::default() }
    }

    /// The buttons work the camera.
    pub fn step(&mut self, controls: Controls, buttons: Buttons, content: &Content) {
        self.scene.step(controls, Shot::Chase, buttons, content);
        let Scene { flight, events, .. } = &self.scene;
        self.commentary.step(flight, events, content.task, self.layout);
        self.feel.step(flight, events, &content.terrain);
    }

    pub fn message(&self) -> Option<&Message> {
        self.commentary.message()
    }

    pub fn strength(&self) -> Strength {
        self.feel.strength()
    }
}
