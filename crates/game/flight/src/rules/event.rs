//! What a step of a flight reports.

use updraft_formats::lore::Chapter;
use updraft_formats::task::CraftKind;
use updraft_island::life::Actor;
use updraft_math::Vec3;
use updraft_sim::ground::Surface;
use updraft_sim::{craft, skydiver};

use crate::{Feat, Miss};

/// The events of one step, in order.
pub type Events = heapless::Vec<Event, 16>;

/// Something that happened in a flight. Indices are into the task's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Something happened to the craft.
    Craft(craft::Event),
    /// This ring counted.
    RingPassed(usize),
    /// This ring did not count, and why.
    RingMissed(usize, Miss),
    /// The sky diver fell past this ring, which is gone.
    RingLost(usize),
    /// In a relay or at a discovery, this craft took over.
    Changed(CraftKind),
    /// The count for a formation went on, stopped or ended.
    Formation(skydiver::Progress),
    /// The sky diver reached the cloud.
    CloudEntered,
    /// The sky diver should open the parachute now.
    OpeningPrompt,
    /// The parachute opened.
    CanopyOpened,
    /// A missile left.
    MissileFired,
    /// A missile hit the ground or a solid.
    MissileBurst {
        /// Where.
        at_m: Vec3,
        /// What it hit. A building counts as rough ground.
        surface: Surface,
    },
    /// A missile burst this target, or the craft this balloon.
    TargetBurst(usize),
    /// The picture with this index in [`Flight::photos`](super::Flight::photos) was taken.
    Photographed(usize),
    /// The shutter was worked with no film left.
    OutOfFilm,
    /// The feet touched this perch.
    PerchCleared(usize),
    /// The splitter or the piece whose item has this index burst.
    Popped(usize),
    /// The craft bounced off the ball, or off a perch, at no cost.
    Rebounded,
    /// The ball reached its goal.
    BallHome,
    /// Something happened in an adventure.
    Feat(Feat),
    /// This secret was found.
    SecretFound(usize),
    /// The place or the discovery with this index in one of the island's lists was found.
    Found(Chapter, usize),
    /// A discovery was reached, but only this craft can take it.
    Barred(CraftKind),
    /// The craft or a missile stirred this actor, and those that keep together with it.
    Stirred(Actor),
    /// The craft is flying through treetops.
    Brushed,
    /// The craft flew into a thermal.
    ThermalEntered,
    /// The thermals have begun to narrow.
    ThermalsFading,
    /// The thermals lift no more.
    ThermalsGone,
    /// The craft is so far out that the air has begun to push it back.
    LeftBounds,
    /// The pilot should flare now.
    FlarePrompt,
    /// This hint is due.
    Hint(usize),
    /// In free flight, a glider that had landed, or a craft far out to sea, was put back at the start.
    Relaunched,
    /// The flight is over: see [`Flight::outcome`](super::Flight::outcome).
    Finished,
}

/// Only a heap of things in one spot can fill the list. Then the newest event, which may be the
/// flight's end, replaces the one before it.
#[inline(never)]
pub(crate) fn report(events: &mut Events, event: Event) {
    if let Err(event) = events.push(event)
        && let Some(last) = events.last_mut()
    {
        *last = event;
    }
}
