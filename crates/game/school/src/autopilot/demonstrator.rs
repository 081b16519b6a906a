//! The autopilot as the instructor, or behind the title.

use updraft_formats::task::Task;
use updraft_rumble::Pad;

use super::Autopilot;
use crate::content::Content;
use crate::flight::Flight;
use crate::input::{Controls, Stick};

/// The autopilot and its own stick, which the player's options do not touch.
#[derive(Clone, Debug)]
pub(crate) struct Demonstrator {
    autopilot: Autopilot,
    stick: Stick,
    /// As it was last held.
    pub pad: Pad,
}

impl Demonstrator {
    pub fn new(task: &Task) -> Self {
        let mut stick = Stick::default();
        stick.craft = task.craft;
        Self { autopilot: Autopilot::new(&stick), stick, pad: Pad::default() }
    }

    pub fn controls(&mut self, flight: &Flight, content: &Content) -> Controls {
        self.pad = self.autopilot.pad(flight, content.task, &content.terrain);
        self.stick.controls(self.pad)
    }
}
