//! The island's named places and discoveries, which any free flight on it can find.

use updraft_formats::lore::{Chapter, Find};
use updraft_formats::task::{Light, Task};
use updraft_island::Island;

use super::{Digest, Event, Events, Flight, is_within, report};
use crate::objectives::Tally;

/// Each is looked for once in this many steps, in which no craft crosses the smallest.
const ROUND_STEPS: usize = 4;

/// What has been found in this flight, of each chapter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Finds {
    found: [Tally; 2],
    /// The discoveries that the pilot has been told need another craft.
    barred: Tally,
}

/// Whether a discovery is there to be found in a task.
pub fn is_out(find: &Find, task: &Task) -> bool {
    !task.is_scored() && (task.light == Light::Night || !find.has(Find::AT_NIGHT))
}

impl Finds {
    pub fn digest(&self, digest: &mut Digest) {
        if *self != Self::default() {
            digest.words([self.found[0], self.found[1], self.barred].map(Tally::bits));
        }
    }

    fn note(&mut self, chapter: Chapter, index: usize, events: &mut Events) {
        self.found[chapter as usize].insert(index);
        report(events, Event::Found(chapter, index));
    }

    /// A shot has reached the troupe with this index.
    pub fn shoot(&mut self, troupe: u8, task: &Task, island: &Island, events: &mut Events) {
        let chapter = Chapter::Discoveries;
        for (index, find) in self.found[chapter as usize].remaining(chapter.of(island)) {
            if find.has(Find::SHOT) && find.troupe == troupe && is_out(find, task) {
                self.note(chapter, index, events);
            }
        }
    }
}

impl Flight {
    /// What this flight has found of one of the island's lists.
    pub fn found(&self, chapter: Chapter) -> Tally {
        self.finds.found[chapter as usize]
    }

    /// Finds whatever a free flight has come near.
    #[inline(never)]
    pub(super) fn explore(&mut self, task: &Task, island: &Island, events: &mut Events) {
        let (at_m, turn) = (self.craft.position_m(), self.clock_steps as usize % ROUND_STEPS);
        for chapter in Chapter::ALL {
            let finds = chapter.of(island).iter().enumerate().skip(turn).step_by(ROUND_STEPS);
            for (index, find) in finds {
                if !self.found(chapter).contains(index)
                    && !find.has(Find::SHOT)
                    && is_out(find, task)
                    && is_within(
                        at_m,
                        find.place_m(island, self.life_s()),
                        find.radius_m.get().into(),
                    )
                {
                    self.take(chapter, index, find, task, events);
                }
            }
        }
    }

    #[cold]
    fn take(
        &mut self,
        chapter: Chapter,
        index: usize,
        find: &Find,
        task: &Task,
        events: &mut Events,
    ) {
        if let Some(kind) = find.craft().filter(|&kind| kind != self.craft.kind()) {
            if !self.finds.barred.contains(index) {
                self.finds.barred.insert(index);
                report(events, Event::Barred(kind));
            }
            return;
        }
        if let Some(kind) = find.becomes().filter(|&kind| kind != self.craft.kind()) {
            self.change_craft(kind, task, events);
        }
        self.finds.note(chapter, index, events);
    }
}
