//! What a flight needs in order to share the sky with others.

use updraft_craft::Craft;
use updraft_formats::task::CraftKind;
use updraft_math::Vec3;
use updraft_world::content::Content;
use updraft_world::space::Clearing;

use super::{Arrival, Flight};

impl Flight {
    /// Puts the pilot into the air in a fresh craft, even after the flight has ended. What they have
    /// done is kept, and the clock is set to the others'.
    #[cold]
    pub(crate) fn rejoin(
        &mut self,
        kind: CraftKind,
        position_m: Vec3,
        heading_rad: f32,
        clock_steps: u32,
        content: &Content,
    ) {
        self.craft = Craft::aloft(kind, position_m, heading_rad, content.task, self.craft.weight());
        (self.aloft, self.arrival, self.clearing) = (true, Arrival::None, Clearing::NONE);
        (self.outcome, self.senses, self.prospect, self.held) = Default::default();
        (self.clock_steps, self.crawl_steps, self.astray_steps) = (clock_steps, 0, 0);
        self.objectives.start(position_m);
        self.rethink(content.task, &content.terrain);
    }

    /// Changes the craft's velocity, as a bump from another does.
    pub fn shove(&mut self, change_mps: Vec3) {
        self.craft.shove(change_mps);
    }
}
