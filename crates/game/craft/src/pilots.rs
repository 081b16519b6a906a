//! The six pilots.

use updraft_formats::task::CraftKind;
use updraft_sim::craft::Weight;

use crate::Spec;

/// Someone to fly as. Saves keep these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pilot {
    /// A light boy.
    Pip = 0,
    /// A light girl.
    Suki = 1,
    /// A man of medium weight.
    #[default]
    Marlo = 2,
    /// A woman of medium weight.
    Juno = 3,
    /// A heavy man.
    Bruno = 4,
    /// A heavy woman.
    Oda = 5,
}

impl Pilot {
    /// From the lightest to the heaviest.
    pub const ALL: [Self; 6] =
        [Self::Pip, Self::Suki, Self::Marlo, Self::Juno, Self::Bruno, Self::Oda];

    /// What the pilot is called.
    pub fn name(self) -> &'static str {
        ["Pip", "Suki", "Marlo", "Juno", "Bruno", "Oda"][self as usize]
    }

    /// Who the pilot is, in one line.
    pub fn character(self) -> &'static str {
        [
            "Builds kites, and now flies in one",
            "Maps the birds' thermals for fun",
            "Flew the island post for years",
            "Mends any engine by ear",
            "A lighthouse keeper who fears no gale",
            "Once the circus's human cannonball",
        ][self as usize]
    }

    /// How a craft handles with the pilot in it, in one line.
    pub fn handling(self, craft: CraftKind) -> &'static str {
        Spec::of(craft).handling[self.weight() as usize]
    }

    /// All that the physics knows of the pilot.
    pub fn weight(self) -> Weight {
        [Weight::Light, Weight::Medium, Weight::Heavy][self as usize / 2]
    }
}
