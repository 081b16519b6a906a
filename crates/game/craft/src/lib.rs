//! Every craft and pilot. A craft is its physics in `updraft_sim`, a folder here, and a line below.
//!
//! | File in the folder | Gives |
//! |---|---|
//! | `spec.rs` | its [`Spec`]: what it has, and its figures |
//! | `controls.rs` | how it starts, and what the [`Controls`] do to its physics |
//! | `hands.rs` | the autopilot's [`Grip`] for a [`Manoeuvre`] |
//! | `look.rs` | its posed [`Part`]s |
//! | `voice.rs` | the [`Note`]s that it sounds |
//!
//! The file of the same name beside this one says what each must do. Nothing outside a folder asks
//! which craft is flying.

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
