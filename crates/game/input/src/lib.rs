//! This crate turns raw controller readings into flight controls and menu presses. It applies the
//! player's dead zone, response curve and button layout, and learns how far their stick travels.
//!
//! ```
//! use updraft_input::{Layout, Stick};
//! use updraft_rumble::{Buttons, Pad};
//!
//! let mut stick = Stick::default();
//! stick.layout = Layout::Swapped; // A and B change places.
//! let controls = stick.controls(Pad { buttons: Buttons::B, stick_x: 60, stick_y: 0 });
//! assert!(controls.throttle_up && controls.stick.x > 0.0);
//! ```
//!
//! Use a [`Stick`] in flight and a [`Navigator`] in menus. An [`Input`] is all that the game
//! receives from outside in one step.

#![no_std]
#![forbid(unsafe_code)]

mod calibration;
mod click;
mod gate;
mod layout;
mod navigation;
mod stick;

use updraft_rumble::{Pad, Port, PortStatus};

pub use self::calibration::LEAST_REACH;
pub use self::calibration::{Calibration, DEAD_ZONES, DEFAULT_DEAD_ZONE, Travel};
pub use self::click::Click;
pub use self::gate::{CLOSERS, Gate};
pub use self::layout::{Button, Layout};
pub use self::navigation::Navigator;
pub use self::stick::{Curve, Stick};

/// All that the game hears from outside in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The player's controller, or `None` while it is unplugged.
    pub pad: Option<Pad>,
    /// Every port's controller, while the game asks for them all.
    pub pads: [Option<Pad>; 4],
    /// The port that the player's is in.
    pub player: Option<Port>,
    /// What is in each port.
    pub ports: [PortStatus; 4],
    /// How saving stands.
    pub save: updraft_save::Status,
}

impl Input {
    /// A controller reading with no ports behind it, for a host.
    pub fn scripted(pad: Option<Pad>) -> Self {
        Self { pad, pads: [pad, None, None, None], ..Self::default() }
    }
}
