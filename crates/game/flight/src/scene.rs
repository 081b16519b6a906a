//! A flight with the camera that watches it: the player's, or the autopilot's behind the title.

use updraft_craft::{Controls, Pilot};
use updraft_rumble::Buttons;
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;

use crate::camera::{Camera, Framing};
use crate::effects::Effects;
use crate::rules::{Events, Flight};

/// How long a finished flight stays on show before the results, or the next attract flight.
const AFTERMATH_STEPS: u32 = 3 * STEPS_PER_S / 2;

/// A flight, and all that shows it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The flight.
    pub flight: Flight,
    /// Who flies it.
    pub pilot: Pilot,
    /// What watches it.
    pub camera: Camera,
    /// What moves round it only for show.
    pub effects: Effects,
    /// What happened in its last step.
    pub events: Events,
    /// The controls that it was last given. They lead the craft, with no easing.
    pub controls: Controls,
    finished_steps: u32,
}

impl Scene {
    /// A task's start.
    pub fn new(content: &Content, pilot: Pilot) -> Self {
        let flight = Flight::with_weight(content.task, &content.terrain, pilot.weight());
        Self::watching(flight, pilot, content)
    }

    /// Takes up a flight that is under way.
    pub fn watching(flight: Flight, pilot: Pilot, content: &Content) -> Self {
        let camera = Camera::new(&flight, &content.terrain);
        let (effects, events, controls) = Default::default();
        Self { flight, pilot, camera, effects, events, controls, finished_steps: 0 }
    }

    /// Steps the flight, and then what follows it.
    pub fn step(
        &mut self,
        controls: Controls,
        framing: Framing,
        buttons: Buttons,
        content: &Content,
    ) {
        self.finished_steps =
            self.finished_steps.saturating_add(self.flight.outcome().is_some().into());
        self.controls = controls;
        self.flight.advance(controls, content.task, &content.terrain, &mut self.events);
        if self.flight.craft().spec().drive.hovers() {
            let at_m = self.flight.craft().position_m();
            self.camera.regard(
                self.flight.foothold_m(content.task, &content.terrain).unwrap_or(at_m) - at_m,
            );
        }
        self.camera.step(&self.flight, &content.terrain, framing, buttons);
        self.effects.step(&self.flight, controls.stick, &self.events, content);
        if let Some(skit) = self.effects.skit() {
            self.camera.attend(
                skit,
                framing == Framing::Results,
                &self.flight.floor(&content.terrain),
            );
        }
    }

    /// What the clock of the island's life reads. It goes on when the flight has ended.
    pub fn life_s(&self) -> f32 {
        self.flight.later_life_s(self.finished_steps)
    }

    /// Whether the flight has ended, and its end has been watched for long enough.
    pub fn is_over(&self) -> bool {
        self.finished_steps >= AFTERMATH_STEPS
    }
}
