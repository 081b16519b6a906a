//! What the adventures put on an island: a giant, a wildfire, climbers, addresses and a rival.

use heapless::{String, Vec};
use updraft_island::life::Life;
use updraft_math::{Vec2, Vec3, sin_cos, to_integer};

use super::{MOST_TITLE_BYTES, Motion};

/// The most fires that a task begins with.
pub const MOST_FIRST_FIRES: usize = 6;
/// The most climbers.
pub const MOST_CLIMBERS: usize = 6;
/// The most deliveries.
pub const MOST_DELIVERIES: usize = 6;
/// The most points that a rival's way bends round.
pub const MOST_RIVAL_POINTS: usize = 24;

/// The clockwork giant, which walks anticlockwise round a circle, from the east of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Giant {
    /// The circle's middle.
    pub centre_m: Vec2,
    /// Its radius.
    pub circle_m: f32,
    /// How fast the giant walks.
    pub speed_mps: f32,
    /// How long it waits between one boulder's landing and winding up for the next.
    pub pause_s: f32,
}

/// Fires that spread with the wind.
#[derive(Clone, Debug, PartialEq)]
pub struct Wildfire {
    /// Those that burn at the start, on the ground.
    pub fires_m: Vec<Vec3, MOST_FIRST_FIRES>,
    /// Where a pilot with no water is sent for more. Any water will do.
    pub water_m: Vec2,
    /// How long a fire takes to light another.
    pub spread_s: f32,
    /// How many drops the tank holds.
    pub loads: u8,
}

/// Climbers to lift to safety, one at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Rescue {
    /// The ground where each stands.
    pub climbers_m: Vec<Vec3, MOST_CLIMBERS>,
    /// The ground where they are set down.
    pub refuge_m: Vec3,
}

/// Somewhere to drop a parcel.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// What it is called.
    pub name: String<MOST_TITLE_BYTES>,
    /// The middle of its net, or the home of one that moves.
    pub home_m: Vec3,
    /// The net's radius.
    pub radius_m: f32,
    /// How it moves.
    pub motion: Motion,
}

impl Delivery {
    /// Where its net is when the flight's clock reads `time_s`.
    #[inline(never)]
    pub fn place_m(&self, life: &Life, time_s: f32) -> Vec3 {
        self.motion.place_m(self.home_m, life, time_s, sin_cos)
    }
}

/// A pilot to chase, who flies round and round.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    /// The points that the way bends round. After the last comes the first.
    pub points_m: Vec<Vec3, MOST_RIVAL_POINTS>,
    /// The rival's usual speed.
    pub speed_mps: f32,
    /// How many ribbons there are to snatch.
    pub ribbons: u8,
}

impl Rival {
    /// The place that is so many bends along the way, a bend's worth of the way ahead there, and how
    /// that changes. The way begins half way between its first two points.
    #[inline(never)]
    pub fn way_m(&self, bends: f32) -> [Vec3; 3] {
        let whole: usize = to_integer(bends);
        let point_m = |index: usize| self.points_m[(whole + index) % self.points_m.len()];
        let ([from_m, by_m, to_m], share) = ([0, 1, 2].map(point_m), bends - whole as f32);
        let (start_m, bend_m) = (by_m - from_m, from_m + to_m - by_m - by_m);
        let way_m = start_m + bend_m * share;
        [(from_m + by_m + (start_m + way_m) * share) * 0.5, way_m, bend_m]
    }
}
