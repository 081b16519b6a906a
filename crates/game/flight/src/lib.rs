//! This crate runs one attempt at a task. A [`Flight`] moves the craft, checks the objectives,
//! keeps the clock and works out the score. The same controls always give the same flight.
//!
//! ```
//! use updraft_craft::Controls;
//! use updraft_flight::Flight;
//! use updraft_formats::task::Task;
//! use updraft_world::terrain::Terrain;
//!
//! fn height_after_ten_seconds_m(task: &Task, terrain: &Terrain) -> f32 {
//!     let mut flight = Flight::new(task, terrain);
//!     for _ in 0..10 * 60 {
//!         flight.step(Controls { throttle_up: true, ..Controls::default() }, task, terrain);
//!     }
//!     flight.craft().position_m().z
//! }
//! ```
//!
//! Each step returns [`Events`], and a finished flight has an [`Outcome`]. The modules hold what
//! follows a flight, such as its [`camera`], [`effects`], rumble ([`feel`]) and [`replay`].
//!
//! Only functions with several callers are `#[inline(never)]`, since copies cost RAM and cache.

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
