//! Flying straight for a place that someone else chooses, as after a rival.

use updraft_flight::Flight;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max};

use crate::lookout::Route;
use crate::track::{Track, Wish, angle_rad};

const CLEARANCE_M: f32 = 15.0;
/// For a craft that hovers, and for any other.
const SPEEDS_MPS: [f32; 2] = [24.0, 55.0];

pub fn wish(place_m: Vec3, flight: &Flight, track: &Track) -> Wish {
    let (offset_m, hovers) = (track.offset_m(place_m), track.spec().drive.hovers());
    let nose = flight.craft().rotation().y_axis.truncate().direction_or(Vec2::Y);
    // The belt goes where it is pushed, so it faces a little against its drift.
    let bearing_rad = match hovers {
        true => angle_rad(nose, offset_m - track.direction * (0.5 * track.speed_mps)),
        false => track.turn_to_rad(offset_m),
    };
    // Inside its own turning circle, a place is reached only by first flying away from it.
    let is_too_near =
        !hovers && bearing_rad.abs() > 1.0 && offset_m.magnitude() < 1.2 * track.turn_radius_m;
    let time_s = max(offset_m.magnitude() / track.speed_mps, 1.5);
    let climb_mps = clamp(1.5 * (place_m.z - track.altitude_m) / time_s, -10.0, 12.0);
    let speed_mps =
        SPEEDS_MPS[usize::from(!hovers)] * if bearing_rad.abs() > 1.0 { 0.7 } else { 1.0 };
    let wish = Wish::plain(if is_too_near { 0.0 } else { 1.4 * bearing_rad }, climb_mps, speed_mps);
    Wish { route: Some(Route::through(place_m, CLEARANCE_M)), ..wish }
}
