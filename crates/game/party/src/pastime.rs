//! The games that there are.

use crate::Roster;

/// Something to play together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pastime {
    /// First through the rings.
    #[default]
    Race,
    /// Last with a balloon.
    Fight,
    /// No rules, and a craft each.
    FreeFlight,
    /// One lights thermals, and the other glides across the island on them.
    Crossing,
    /// Three shots each at one bullseye.
    Cannonball,
    /// One landing each.
    Landing,
    /// One jump each.
    Skydive,
    /// One lays a course, and the others must beat that time.
    Leader,
    /// Guns against each other.
    Duel,
}

impl Pastime {
    /// Every one, as the menu lists them.
    pub const ALL: [Self; 9] = [
        Self::Race,
        Self::Fight,
        Self::FreeFlight,
        Self::Crossing,
        Self::Cannonball,
        Self::Landing,
        Self::Skydive,
        Self::Leader,
        Self::Duel,
    ];

    /// What it is called, and its rules in a line.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Race => ["Race", "First through every ring wins"],
            Self::Fight => ["Balloon fight", "Z fires. Or bump them from above"],
            Self::FreeFlight => ["Free flight", "L changes your craft"],
            Self::Crossing => ["Gunner and glider", "Shells light thermals for the glider"],
            Self::Cannonball => ["Cannonball", "The best of three shots each"],
            Self::Landing => ["Landing contest", "Land gently, and in the middle"],
            Self::Skydive => ["Sky-diving accuracy", "Come down nearest to the middle"],
            Self::Leader => ["Follow my leader", "Z drops rings. Beat the leader's time"],
            Self::Duel => ["Duel", "The last gun standing wins"],
        }
    }

    /// Whether everyone plays at once.
    pub fn is_bout(self) -> bool {
        matches!(self, Self::Race | Self::Fight | Self::FreeFlight | Self::Crossing)
    }

    /// Whether the computer can be a rival in it.
    pub fn has_rivals(self) -> bool {
        matches!(self, Self::Race | Self::Fight | Self::Duel)
    }

    /// Whether someone wins it, so that it can be part of a cup.
    pub fn has_winner(self) -> bool {
        !matches!(self, Self::FreeFlight | Self::Crossing)
    }

    /// Why these people cannot play it, if they cannot.
    pub fn obstacle(self, roster: &Roster) -> Option<&'static str> {
        let people = roster.people().count();
        match self {
            _ if self.is_bout() && roster.is_sharing() => Some("Everyone needs a controller"),
            Self::Crossing if people > 2 => Some("It is for two players"),
            Self::Crossing => None,
            _ if people < 2 && !self.has_rivals() => Some("It needs two players or more"),
            _ => None,
        }
    }
}
