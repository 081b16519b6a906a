//! A flight with the camera that watches it: the player's, or the autopilot's behind the title.

use updraft_craft::{Controls, Pilot};
use updraft_formats::task::CraftKind;
use updraft_math::Vec3;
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
        self.fly(controls, content);
        self.watch(framing, buttons, content);
        self.dress(content);
    }

    /// The first part of [`Scene::step`]. Several scenes are quicker if each part is taken for all in turn.
    #[inline(never)]
    pub fn fly(&mut self, controls: Controls, content: &Content) {
        self.finished_steps =
            self.finished_steps.saturating_add(self.flight.outcome().is_some().into());
        self.controls = controls;
        self.flight.advance(controls, content.task, &content.terrain, &mut self.events);
    }

    /// The second, which moves the camera. A scene that is seen only by other cameras can do without.
    #[inline(never)]
    pub fn watch(&mut self, framing: Framing, buttons: Buttons, content: &Content) {
        if self.flight.craft().spec().drive.hovers() && !content.task.class.is_social() {
            let at_m = self.flight.craft().position_m();
            self.camera.regard(
                self.flight.foothold_m(content.task, &content.terrain).unwrap_or(at_m) - at_m,
            );
        }
        self.camera.step(&self.flight, &content.terrain, framing, buttons);
        if let Some(skit) = self.effects.skit() {
            self.camera.attend(
                skit,
                framing == Framing::Results,
                &self.flight.floor(&content.terrain),
            );
        }
    }

    /// The third, which moves all that is only for show.
    #[inline(never)]
    pub fn dress(&mut self, content: &Content) {
        self.effects.step(&self.flight, self.controls.stick, &self.events, content);
    }

    /// Puts the pilot back into the air, with what they have done so far and with the clock at `clock_steps`.
    pub fn rejoin(
        &mut self,
        kind: CraftKind,
        position_m: Vec3,
        heading_rad: f32,
        clock_steps: u32,
        content: &Content,
    ) {
        self.flight.rejoin(kind, position_m, heading_rad, clock_steps, content);
        self.camera = Camera::new(&self.flight, &content.terrain);
        (self.effects, self.finished_steps) = Default::default();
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
