//! From a controller reading to flight controls and menu presses.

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
