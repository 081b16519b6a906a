//! The autopilot with a person's faults, for judging whether a task is fair.

use updraft_flight::Flight;
use updraft_formats::task::Task;
use updraft_math::Vec2;
use updraft_rumble::Pad;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use super::Autopilot;
use super::thumb::{StickKind, Thumb};

/// An [`Autopilot`] that is 250 ms late and has 10% of noise on its stick, and allows for neither.
#[derive(Clone, Debug)]
pub struct Sloppy {
    autopilot: Autopilot,
    thumb: Thumb<{ STEPS_PER_S as usize / 4 }>,
}

impl Sloppy {
    /// A pilot whose readings will go through [`StickKind::stick`]. A seed always flies the same.
    pub fn new(kind: StickKind, seed: u32) -> Self {
        Self { autopilot: Autopilot::new(&kind.stick()), thumb: Thumb::new(kind, seed) }
    }

    /// What the controller reads for the flight's next step. Call it once for each step.
    pub fn pad(&mut self, flight: &Flight, task: &Task, terrain: &Terrain) -> Pad {
        let noise = self.thumb.waver();
        // Keys cannot be a little off, so with them the noise is in the rhythm of the taps.
        let is_keys = self.thumb.kind == StickKind::Keyboard;
        self.autopilot.tremor = if is_keys { noise } else { Vec2::ZERO };
        self.thumb.hold(self.autopilot.pad(flight, task, terrain))
    }

    /// See [`Autopilot::has_finished`].
    pub fn has_finished(&self, flight: &Flight) -> bool {
        self.autopilot.has_finished(flight)
    }
}
