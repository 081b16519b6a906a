//! The autopilot as the instructor, or behind the title.

use updraft_craft::Controls;
use updraft_flight::Flight;
use updraft_flight::ghosts::{Sample, track};
use updraft_formats::task::Task;
use updraft_input::Stick;
use updraft_rumble::Pad;
use updraft_world::content::Content;
use updraft_world::terrain::Terrain;

use super::Autopilot;

/// The autopilot and its own stick, which the player's options do not touch.
#[derive(Clone, Debug)]
pub struct Demonstrator {
    autopilot: Autopilot,
    stick: Stick,
    /// As it was last held.
    pub pad: Pad,
}

impl Demonstrator {
    /// Ready for a task's start.
    pub fn new(task: &Task) -> Self {
        let mut stick = Stick::default();
        stick.craft = task.craft;
        Self { autopilot: Autopilot::new(&stick), stick, pad: Pad::default() }
    }

    /// What it does in this step.
    pub fn controls(&mut self, flight: &Flight, content: &Content) -> Controls {
        self.pad = self.autopilot.pad(flight, content.task, &content.terrain);
        self.stick.craft = flight.craft().kind();
        self.stick.controls(self.pad)
    }
}

/// The autopilot's flight of a task, for the baker to put in the pack.
pub fn instructor_track<'a>(task: &'a Task, terrain: Terrain<'a>) -> impl Iterator<Item = Sample> {
    let mut pilot = Demonstrator::new(task);
    track(task, terrain, move |flight| pilot.controls(flight, &Content { task, terrain }))
}
