//! A flight with the camera that watches it: the player's, or the autopilot's behind the title.

use updraft_formats::task::Task;
use updraft_math::Vec2;
use updraft_rumble::Buttons;
use updraft_sim::gyro::Controls;

use crate::autopilot::Autopilot;
use crate::camera::{Camera, Shot};
use crate::effects::Effects;
use crate::flight::{Events, Flight, STEPS_PER_S};
use crate::input::Stick;
use crate::terrain::Terrain;

/// How long a finished flight stays on show before the results, or the next attract flight.
const AFTERMATH_STEPS: u32 = 3 * STEPS_PER_S / 2;
/// The attract flight opens at this height above the ground, or after this long at the most.
const OPENING_HEIGHT_M: f32 = 12.0;
const LONGEST_RUN_UP_STEPS: u32 = 20 * STEPS_PER_S;

/// What the game is played on. A [`Game`](crate::Game) must always be given the same.
#[derive(Clone, Copy, Debug)]
pub struct Content<'a> {
    /// The task to fly.
    pub task: &'a Task,
    /// Its island.
    pub terrain: Terrain<'a>,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub flight: Flight,
    pub camera: Camera,
    pub effects: Effects,
    /// The stick that the flight was last given.
    pub stick: Vec2,
    finished_steps: u32,
}

impl Scene {
    pub fn new(content: &Content) -> Self {
        Self::watching(Flight::new(content.task, &content.terrain), content)
    }

    fn watching(flight: Flight, content: &Content) -> Self {
        let camera = Camera::new(&flight, &content.terrain);
        Self { flight, camera, effects: Effects::default(), stick: Vec2::ZERO, finished_steps: 0 }
    }

    pub fn step(
        &mut self,
        controls: Controls,
        shot: Shot,
        buttons: Buttons,
        content: &Content,
    ) -> Events {
        self.finished_steps =
            self.finished_steps.saturating_add(self.flight.outcome().is_some().into());
        self.stick = controls.stick;
        let events = self.flight.step(controls, content.task, &content.terrain);
        self.camera.step(&self.flight, &content.terrain, shot, buttons);
        self.effects.step(self.flight.craft(), self.stick, &events, &content.terrain);
        events
    }

    pub fn is_over(&self) -> bool {
        self.finished_steps >= AFTERMATH_STEPS
    }
}

/// The autopilot and its own stick, which the player's options do not touch.
#[derive(Clone, Debug, Default)]
struct Demonstrator {
    autopilot: Autopilot,
    stick: Stick,
}

impl Demonstrator {
    fn controls(&mut self, flight: &Flight, content: &Content) -> Controls {
        let pad = self.autopilot.pad(flight, content.task, &content.terrain);
        self.stick.controls(pad)
    }
}

/// The flight behind the title, over and over.
#[derive(Clone, Debug)]
pub(crate) struct Attract {
    pub scene: Scene,
    pilot: Demonstrator,
    /// Kept, since flying the take-off again would stall a frame.
    opening: (Flight, Demonstrator),
}

impl Attract {
    pub fn new(content: &Content) -> Self {
        let Content { task, terrain } = content;
        let mut flight = Flight::new(task, terrain);
        let mut pilot = Demonstrator::default();
        for _ in 0..LONGEST_RUN_UP_STEPS {
            if flight.height_above_ground_m(terrain) >= OPENING_HEIGHT_M {
                break;
            }
            flight.step(pilot.controls(&flight, content), task, terrain);
        }
        let opening = (flight.clone(), pilot.clone());
        Self { scene: Scene::watching(flight, content), pilot, opening }
    }

    pub fn step(&mut self, content: &Content) {
        if self.scene.is_over() {
            let (flight, pilot) = self.opening.clone();
            (self.scene, self.pilot) = (Scene::watching(flight, content), pilot);
        }
        let controls = self.pilot.controls(&self.scene.flight, content);
        self.scene.step(controls, Shot::Attract, Buttons::empty(), content);
    }
}
