//! A [`Flight`] and its rules, and all that follows one: cameras, effects, rumble, maps, replays and
//! ghosts.
//!
//! Only what is called from several places is `#[inline(never)]`: its copies would cost RAM and cache.

#![no_std]
#![forbid(unsafe_code)]

pub mod camera;
pub mod effects;
pub mod feel;
mod feeling;
pub mod ghosts;
pub mod giant;
pub mod map;
pub mod puffs;
pub mod replay;
pub mod scene;
pub mod skit;

mod objectives;
mod rules;

pub use self::feeling::Feeling;
pub use self::objectives::bay::Bay;
pub use self::objectives::feat::Feat;
pub use self::objectives::fight::WeakPoint;
pub use self::objectives::fires::{DOUSING_M, Fire};
pub use self::objectives::formations::Joining;
pub use self::objectives::height::summit_m;
pub use self::objectives::photos::{Critique, FILM, Photo, VIEWFINDER};
pub use self::objectives::rescue::Plight;
pub use self::objectives::rings::{Miss, RingState};
pub use self::objectives::rival::Quarry;
pub use self::objectives::{Bouncer, Deed, Item, Marker, ObjectiveKind, Progress, Symbol, Tally};
pub use self::rules::*;
