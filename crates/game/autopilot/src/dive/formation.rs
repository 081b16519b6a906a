//! Taking a place in a formation. A diver moves only along the body, so one who is to the side of
//! the place turns towards it, crosses, and turns again.

use updraft_flight::Joining;
use updraft_math::{Magnitude, Vec2, attitude, clamp, max};
use updraft_sim::skydiver::Skydiver;

use super::facing;
use crate::track::{Wish, angle_rad};

/// Errors under these are left alone, since any movement tilts the body and stops the count.
const NEAR_M: f32 = 0.54;
const NEAR_RAD: f32 = 0.04;
/// It slides only when it faces within this of the way that it wants.
const LINED_UP_RAD: f32 = 0.42;
const FASTEST_MPS: f32 = 2.7;
const TURN_GAIN_PER_S: f32 = 1.5;
const SLIDE_GAIN_PER_S: f32 = 1.4;
const HEIGHT_GAIN_PER_S: f32 = 0.72;
/// It goes by where it will be this much later: across, and in height.
const COASTING_S: f32 = 0.1;
const SETTLING_S: f32 = 0.47;
/// A flat diver sinks a little faster than the partners, and so aims this far above them.
const HEADROOM_M: f32 = 0.12;
/// From this far above them it dives, as fast as it can.
const DIVING_M: f32 = 2.0;
const DIVING_MPS: f32 = 52.0;
/// What the fastest slide adds to the sink.
const SLIDING_SINK_MPS: f32 = 7.0;

/// What the diver is in the middle of. Each ends at a smaller error than it begins at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Joiner {
    is_crossing: bool,
    is_diving: bool,
}

impl Joiner {
    pub fn wish(&mut self, joining: &Joining, diver: &Skydiver, has_keys: bool) -> Wish {
        let (nose, velocity_mps) = (facing(diver), diver.velocity_mps());
        let gap_m = joining.fit.gap_m.truncate() - velocity_mps.truncate() * COASTING_S;
        let last_way = attitude(joining.place.heading_rad, 0.0, 0.0).y_axis.truncate();
        let is_out = gap_m.magnitude() > NEAR_M;
        let aside_m = last_way.perp_dot(gap_m).abs();
        self.is_crossing = if self.is_crossing {
            aside_m > 0.5 * NEAR_M
        } else {
            is_out && aside_m > 0.75 * NEAR_M
        };
        let way = if self.is_crossing { crossing_way(gap_m, nose, last_way) } else { last_way };
        let error_rad = angle_rad(nose, way);
        let turn_radps = if error_rad.abs() < NEAR_RAD { 0.0 } else { TURN_GAIN_PER_S * error_rad };

        let ahead_m = gap_m.dot(nose);
        let moves = (self.is_crossing || is_out) && error_rad.abs() < LINED_UP_RAD;
        let speed_mps =
            clamp(SLIDE_GAIN_PER_S * ahead_m * f32::from(moves), -FASTEST_MPS, FASTEST_MPS);

        let above_m = -joining.fit.gap_m.z + (velocity_mps.z + joining.sink_mps) * SETTLING_S;
        // A key cannot dive straight down, and rocks to and fro instead.
        self.is_diving = above_m > if self.is_diving && !has_keys { NEAR_M } else { DIVING_M };
        if self.is_diving {
            let speed_mps = if has_keys { speed_mps } else { max(speed_mps, 0.0) };
            return Wish::plain(turn_radps, -DIVING_MPS, speed_mps);
        }
        // From above, it lets a slide take it down too.
        let rise_mps = HEIGHT_GAIN_PER_S * (HEADROOM_M - above_m);
        let climb_mps = if above_m > NEAR_M { -SLIDING_SINK_MPS } else { rise_mps };
        Wish::plain(turn_radps, climb_mps - joining.sink_mps, speed_mps)
    }
}

/// Towards the gap or away from it, whichever leaves less turning in all.
fn crossing_way(gap_m: Vec2, nose: Vec2, last_way: Vec2) -> Vec2 {
    let way = gap_m.direction_or(nose);
    let turning_rad = |way| 1.2 * angle_rad(nose, way).abs() + angle_rad(way, last_way).abs();
    if turning_rad(way) <= turning_rad(-way) { way } else { -way }
}
