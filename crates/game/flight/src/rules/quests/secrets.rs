//! Hidden things. They are counted in free flight, and never pointed to, marked or scored.

use updraft_formats::task::Task;

use super::{Marker, Progress, Rules, Sieve, Symbol};
use crate::rules::{Flight, Line, Objective};

pub struct Secrets;

impl Rules for Secrets {
    fn choose(_: &Flight, _: &Task, _: Sieve) -> Option<Objective> {
        None
    }

    fn markers(_: &Flight, _: &Task, _: &mut dyn FnMut(Marker)) {}

    fn progress(flight: &Flight, task: &Task) -> Option<Progress> {
        let (done, needed) = (flight.secrets.count(), task.secrets.len());
        (!task.is_scored()).then_some(Progress { symbol: Symbol::Star, done, needed })
    }

    fn line(_: &Flight, _: &Task) -> Option<Line> {
        None
    }

    fn lack(_: &Flight, _: &Task) -> Option<&'static str> {
        None
    }
}
