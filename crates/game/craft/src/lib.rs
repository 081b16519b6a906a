//! This crate puts every kind of craft behind one type, [`Craft`], and lists the [`Pilot`]s. Other
//! code never asks which craft is flying: it asks the craft's [`Spec`] what the craft can do.
//!
//! ```
//! use updraft_craft::Spec;
//! use updraft_formats::task::CraftKind;
//!
//! assert!(Spec::of(CraftKind::Gyrocopter).drive.has_fuel());
//! assert!(!Spec::of(CraftKind::Glider).gear.takes_off());
//! ```
//!
//! Each craft has its physics in `updraft_sim`, a line in `fleet!` at the end of this file, and a
//! folder of five files. The file of the same name in `src/` says what each one must do.
//!
//! | File | What it defines |
//! |---|---|
//! | `spec.rs` | the craft's [`Spec`]: its equipment and its figures |
//! | `controls.rs` | how it starts, and what the [`Controls`] do to its physics |
//! | `hands.rs` | the stick and buttons ([`Grip`]) that fly an autopilot's [`Manoeuvre`] |
//! | `look.rs` | the [`Part`]s of its model, and how each is posed |
//! | `voice.rs` | the sounds that it makes, as [`Note`]s |
//!
//! `docs/inside/extending.md` gives the steps for adding a craft.

#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
mod fleet;

mod bar;
mod controls;
mod hands;
mod look;
mod motion;
mod outset;
mod pilots;
mod situation;
mod spec;
mod voice;

mod belt;
mod boots;
mod glider;
mod gyrocopter;
mod skydiver;
mod wings;

pub use self::controls::Controls;
pub use self::hands::{Action, Agility, Descent, Grip, LEAST_SPEED_MPS, Manoeuvre, height_for_m};
pub use self::look::{
    Appearance, Cockpit, Dial, Figure, Make, Part, Posture, Rigging, Shadow, Viewing,
};
pub use self::pilots::Pilot;
pub use self::situation::Situation;
pub use self::spec::{Chase, Drive, Gear, Seat, Spec, Standoff, Tool, Trim};
pub use self::voice::{Note, Sounds, Source, Voice};

fleet! {
    Gyrocopter(updraft_sim::gyro::Gyro) in gyrocopter,
    Glider(updraft_sim::glider::Glider) in glider,
    Belt(updraft_sim::belt::Belt) in belt,
    Skydiver(updraft_sim::skydiver::Skydiver) in skydiver,
    Wings(updraft_sim::wings::Wings) in wings,
    Boots(updraft_sim::boots::Boots) in boots,
}
