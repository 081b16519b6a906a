//! The autopilot's flight behind the title.

use pinned_init::{Init, init};
use updraft_autopilot::Demonstrator;
use updraft_craft::Pilot;
use updraft_flight::Flight;
use updraft_flight::camera::Framing;
use updraft_flight::scene::Scene;
use updraft_formats::task::{BLANK_TASK, Task};
use updraft_rumble::Buttons;
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

/// The attract flight opens at this height above the ground, or after this long at the most.
const OPENING_HEIGHT_M: f32 = 12.0;
const LONGEST_RUN_UP_STEPS: u32 = 20 * STEPS_PER_S;

/// The flight behind the title, over and over.
#[derive(Clone, Debug)]
pub(crate) struct Attract {
    pub task: Task,
    pub scene: Scene,
    pilot: Demonstrator,
    /// Kept, since flying the take-off again would stall a frame.
    opening: (Flight, Demonstrator),
}

impl Attract {
    /// A craft that stands on the runway, until [`Attract::rehearse`].
    pub fn plan(terrain: Terrain) -> impl Init<Self> {
        init!(Self {
            task: Task::default(),
            scene: Scene::new(&Content { task: &BLANK_TASK, terrain }, Pilot::default()),
            pilot: Demonstrator::new(&BLANK_TASK),
            opening: (Flight::new(&BLANK_TASK, &terrain), Demonstrator::new(&BLANK_TASK)),
        })
    }

    /// Flies the take-off of a new task.
    #[inline(never)]
    pub fn rehearse(&mut self, terrain: Terrain) {
        let (task, (flight, pilot)) = (&self.task, &mut self.opening);
        (*flight, *pilot) = (Flight::new(task, &terrain), Demonstrator::new(task));
        for _ in 0..LONGEST_RUN_UP_STEPS {
            if flight.height_above_ground_m(&terrain) >= OPENING_HEIGHT_M {
                break;
            }
            flight.step(pilot.controls(flight, &Content { task, terrain }), task, &terrain);
        }
        self.open(terrain);
    }

    /// Goes back to just after the take-off.
    #[cold]
    pub fn open(&mut self, terrain: Terrain) {
        let content = &Content { task: &self.task, terrain };
        self.scene = Scene::watching(self.opening.0.clone(), Pilot::default(), content);
        self.pilot.clone_from(&self.opening.1);
    }

    pub fn step(&mut self, framing: Framing, terrain: Terrain) {
        if self.scene.is_over() {
            self.open(terrain);
        }
        let content = &Content { task: &self.task, terrain };
        let controls = self.pilot.controls(&self.scene.flight, content);
        self.scene.step(controls, framing, Buttons::empty(), content);
    }
}
