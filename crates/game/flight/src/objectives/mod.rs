//! The kinds of thing that a task can ask for. Each is a folder that owns its state and its
//! [`Rules`](rules::Rules), and a line below. The radar, the pointer, the map, the score sheet and
//! the autopilot read only the [`Item`]s and the [`Progress`] that they yield.

#[macro_use]
mod roster;

mod bouncer;
mod far;
mod item;
mod rules;
mod tally;

pub(crate) mod ball;
pub(crate) mod bay;
pub(crate) mod feat;
pub(crate) mod fight;
pub(crate) mod fires;
pub(crate) mod formations;
pub(crate) mod height;
pub(crate) mod mail;
pub(crate) mod perches;
pub(crate) mod photos;
pub(crate) mod rescue;
pub(crate) mod rings;
pub(crate) mod rival;
pub(crate) mod secrets;
pub(crate) mod splitters;
pub(crate) mod targets;

pub use self::bouncer::Bouncer;
pub(crate) use self::far::ROUND_STEPS;
pub use self::item::{Deed, Item, Marker, Progress, Symbol};
pub(crate) use self::rules::{Act, Leg, Outlook, Sieve};
pub use self::tally::Tally;

roster! {
    /// Rings to fly through.
    Ring: rings::Rings,
    /// Boards and balloons to burst.
    Target: targets::Targets,
    /// Subjects to photograph.
    Photo: photos::Photos,
    /// Floating pads to touch.
    Perch: perches::Perches,
    /// Balloons that split, and their pieces.
    Splitter: splitters::Splitters,
    /// A great ball to push to its goal.
    Ball: ball::GreatBall,
    /// A height to climb to.
    Height: height::Height,
    /// Hidden things.
    Secret: secrets::Secrets,
    /// The weak points of the clockwork giant.
    WeakPoint: fight::Fight,
    /// Fires to put out.
    Fire: fires::Fires,
    /// Climbers to lift to safety.
    Climber: rescue::Climbers,
    /// Nets to drop parcels into.
    Delivery: mail::Mail,
    /// Ribbons to snatch from a rival.
    Ribbon: rival::Quarry,
    /// Figures to make with three other sky divers. The cloud ends them, so they are flown first.
    Formation: formations::Formations,
}
