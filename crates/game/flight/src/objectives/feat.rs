//! What happens in an adventure.

use updraft_math::Vec3;

use crate::giant::Throw;

/// Something that happened in a fight, a fire, a rescue, a delivery or a chase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    /// The giant's foot came down here.
    Footfall(Vec3),
    /// Its throw came to a new stage.
    Throw(Throw),
    /// One of its weak points, which was here, was hit.
    Wounded(Vec3),
    /// A missile burst here on its armour, or the craft bounced off a shut lid.
    Glanced(Vec3),
    /// Water or a parcel left the craft.
    Dropped,
    /// The pilot tried to drop water, and has none.
    Dry,
    /// The tank is full of water.
    Scooped,
    /// Water came down here, and put out so many fires.
    Doused(Vec3, u8),
    /// A fire lit another.
    Spread,
    /// A parcel came down in the net with this index.
    Delivered(usize),
    /// One came down here, and in no net.
    Astray(Vec3),
    /// A climber is on the rope.
    Lifted,
    /// One has been set down in safety.
    Rescued,
    /// One of the rival's ribbons was snatched.
    Snatched,
}

impl Feat {
    /// Whether it is one of the things that the task asks for.
    pub fn is_progress(self) -> bool {
        matches!(
            self,
            Self::Wounded(_)
                | Self::Doused(_, 1..)
                | Self::Delivered(_)
                | Self::Rescued
                | Self::Snatched
        )
    }
}
