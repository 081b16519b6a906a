//! This crate holds the games for two to four players, and the computer pilots that fill empty
//! places. A [`Roster`] says who is playing. Here one person is joined by a computer pilot:
//!
//! ```
//! use updraft_craft::Pilot;
//! use updraft_party::{Hand, Roster, Skill};
//!
//! let mut roster = Roster::default();
//! roster.join(0, Pilot::Suki);
//! roster.add(Hand::Computer(Skill::Ace));
//! assert_eq!((roster.seats().count(), roster.people().count()), (2, 1));
//! ```
//!
//! In a [`Bout`] the players all fly at once, each with a flight of their own under the same clock.
//! In a [`Contest`] they take turns. Both end in [`Placings`], which a [`Cup`] adds up over several
//! games. `docs/playing/manual.md` describes the games as players see them.

#![no_std]
#![forbid(unsafe_code)]

mod bout;
mod brain;
mod contest;
mod cup;
mod pastime;
mod placings;
mod roster;

pub use updraft_cannon::Skill;

pub use self::bout::{BALLOONS, Bout, Flier, Gunner, Missile, Move, News, Rules};
pub use self::brain::Brain;
pub use self::contest::{Contest, LEADERS_RINGS, Mark};
pub use self::cup::Cup;
pub use self::pastime::Pastime;
pub use self::placings::{Placing, Placings, Record};
pub use self::roster::{Hand, Roster, SEATS, Seat};
