//! The autopilot's flight behind the title.

use updraft_rumble::Buttons;

use crate::autopilot::Autopilot;
use crate::camera::Shot;
use crate::flight::{Flight, STEPS_PER_S};
use crate::input::{Controls, Stick};
use crate::pilots::Pilot;
use crate::scene::{Content, Scene};

/// The attract flight opens at this height above the ground, or after this long at the most.
const OPENING_HEIGHT_M: f32 = 12.0;
const LONGEST_RUN_UP_STEPS: u32 = 20 * STEPS_PER_S;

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
        Self { scene: Scene::watching(flight, Pilot::default(), content), pilot, opening }
    }

    pub fn step(&mut self, content: &Content) {
        if self.scene.is_over() {
            let (flight, pilot) = self.opening.clone();
            (self.scene, self.pilot) = (Scene::watching(flight, Pilot::default(), content), pilot);
        }
        let controls = self.pilot.controls(&self.scene.flight, content);
        self.scene.step(controls, Shot::Attract, Buttons::empty(), content);
    }
}
