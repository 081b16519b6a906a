//! Hidden things. They are counted in free flight, and never pointed to, marked or scored.

use updraft_formats::task::Task;

use super::rules::Rules;
use super::{Deed, Item, Leg, Marker, Outlook, Progress, Symbol, Tally};
use crate::rules::{is_within, report};
use crate::{Digest, Event, Events, Flight, Line, Objective};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Secrets {
    pub found: Tally,
}

impl Flight {
    /// The secrets that have been found.
    pub fn secrets(&self) -> Tally {
        self.objectives.secrets.found
    }
}

impl Rules for Secrets {
    fn word(&self) -> &'static str {
        "secret"
    }

    fn count(&self, task: &Task) -> usize {
        task.secrets.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (secret, is_done) = (task.secrets.get(index)?, self.found.contains(index));
        let (place_m, radius_m) = (secret.centre_m, secret.radius_m);
        let marker = Marker { symbol: Symbol::Star, place_m, radius_m, is_done, is_due: false };
        Some(Item { marker, deed: Deed::Touch, is_locked: false })
    }

    fn markers(&self, _: &Task, _: &mut dyn FnMut(Marker)) {}

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.found.count(), task.secrets.len());
        let progress = Progress { symbol: Symbol::Star, done, needed, is_in_order: false };
        (!task.is_scored()).then_some(progress)
    }

    fn choose(&self, _: &Outlook) -> Option<Objective> {
        None
    }

    fn line(&self, _: &Task) -> Option<Line> {
        None
    }

    fn lack(&self, _: &Task) -> Option<&'static str> {
        None
    }

    /// It has a fixed place among the flight's own words.
    fn digest(&self, _: &mut Digest) {}

    fn follow(&mut self, leg: &Leg, _: bool, events: &mut Events) {
        for (index, secret) in self.found.remaining(&leg.task.secrets) {
            if is_within(leg.path.to_m, secret.centre_m, secret.radius_m) {
                self.found.insert(index);
                report(events, Event::SecretFound(index));
            }
        }
    }
}
