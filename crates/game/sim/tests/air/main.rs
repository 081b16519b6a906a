//! The air, and both craft in it.

mod properties;
mod soaring;
mod weather;

use updraft_math::{Vec2, vec2};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

const STEP_S: f32 = 1.0 / 60.0;

/// Parallel ridges that run north and south with a crest at x = 0, and sea between them.
#[derive(Clone, Copy, Debug)]
struct Ridges {
    height_m: f32,
    slope: f32,
}

const SEA: Ridges = Ridges { height_m: 0.0, slope: 1.0 };

impl Ground for Ridges {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let east_m = (place_m.x + 1000.0).rem_euclid(2000.0) - 1000.0;
        let height_m = (self.height_m - self.slope * east_m.abs()).max(0.0);
        let (lean, surface) = if height_m > 0.0 {
            (self.slope.copysign(east_m), Surface::Rough)
        } else {
            (0.0, Surface::Water)
        };
        GroundPoint { height_m, normal: vec2(lean, 0.0).extend(1.0).normalize(), surface }
    }
}
