//! Changing craft in the air.

use updraft_formats::task::{CraftKind, Task};

use super::{Arrival, Event, Events, Flight, report};

impl Flight {
    /// Hands over to another craft, if the ring with this index, just flown or lost, says so.
    #[cold]
    pub(super) fn hand_over(&mut self, ring: usize, task: &Task, events: &mut Events) {
        if let Some(kind) = task.rings[ring].becomes {
            self.change_craft(kind, task, events);
        }
    }

    #[cold]
    pub(super) fn change_craft(&mut self, kind: CraftKind, task: &Task, events: &mut Events) {
        self.craft = self.craft.changed_to(kind, task);
        (self.aloft, self.arrival, self.prospect) = (true, Arrival::None, Default::default());
        (self.senses.should_flare, self.senses.should_open) = (false, false);
        report(events, Event::Changed(kind));
    }
}
