//! The figures that four divers make.

use updraft_math::{Vec2, vec2};

/// Where a diver lies in a pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// East and north of the start's vertical.
    pub offset_m: Vec2,
    /// The way that the head points.
    pub heading_rad: f32,
}

/// A figure of four divers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Heads together.
    Star,
    /// Feet together.
    Compass,
    /// Head to foot round a square.
    Wheel,
    /// Side by side, facing each way in turn.
    Zip,
    /// One ahead, one on each wing and one behind.
    Diamond,
    /// Two pairs, face to face.
    Bridge,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: [Self; 6] =
        [Self::Star, Self::Compass, Self::Wheel, Self::Zip, Self::Diamond, Self::Bridge];

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["Star", "Compass", "Wheel", "Zip", "Diamond", "Bridge"][self as usize]
    }

    /// The player's place, and then the three partners'.
    pub fn places(self) -> [Place; 4] {
        // Metres east, metres north, and degrees of heading.
        let places: [(f32, f32, f32); 4] = match self {
            Self::Star => {
                [(0.0, -1.6, 0.0), (1.6, 0.0, 90.0), (0.0, 1.6, 180.0), (-1.6, 0.0, -90.0)]
            }
            Self::Compass => {
                [(1.6, 0.0, -90.0), (0.0, 1.6, 0.0), (-1.6, 0.0, 90.0), (0.0, -1.6, 180.0)]
            }
            Self::Wheel => {
                [(0.0, 1.5, 90.0), (-1.5, 0.0, 180.0), (0.0, -1.5, -90.0), (1.5, 0.0, 0.0)]
            }
            Self::Zip => [(-2.7, 0.0, 180.0), (-0.9, 0.0, 0.0), (0.9, 0.0, 180.0), (2.7, 0.0, 0.0)],
            Self::Diamond => [(0.0, 2.2, 0.0), (1.7, 0.0, 0.0), (0.0, -2.2, 0.0), (-1.7, 0.0, 0.0)],
            Self::Bridge => {
                [(1.3, -0.9, 90.0), (1.3, 0.9, 90.0), (-1.3, 0.9, -90.0), (-1.3, -0.9, -90.0)]
            }
        };
        places.map(|(x, y, degrees)| Place {
            offset_m: vec2(x, y),
            heading_rad: degrees.to_radians(),
        })
    }
}
