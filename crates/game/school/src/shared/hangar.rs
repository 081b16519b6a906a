//! Keeping the rewards that are in use in step with the career and the options.

use updraft_formats::pack::Kind;

use super::Shared;
use crate::rewards::Earnings;
use crate::world::World;

impl Shared {
    /// Counts the medals and the secrets afresh, and says whether they have earned anything new.
    pub fn review_earnings(&mut self, world: &World) -> bool {
        let directory = world.pack.directory();
        let islands = directory.all().iter().filter(|entry| entry.is(Kind::Island));
        let earnings = Earnings::of(&self.career, &mut islands.map(|entry| entry.stem()));
        let is_new = core::mem::replace(&mut self.earnings, earnings) != earnings;
        self.dress();
        is_new
    }

    pub(super) fn dress(&mut self) {
        self.finery = self.earnings.finery(&self.options);
    }
}
