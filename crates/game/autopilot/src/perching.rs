//! How the wings come down on something: they fly in above it, beat to a stop, and sink onto it.

use core::f32::consts::PI;

use updraft_craft::Action;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, max, min, smoothstep, wrap_angle};
use updraft_world::floor::Slab;

use crate::THOUGHT_S;
use crate::cruise::{self, Goal};
use crate::lookout::Route;
use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

/// A perch that takes longer than this in a hover cannot be reached.
const PATIENCE_S: f32 = 70.0;
/// From this far, it is quicker to fly again.
const TOO_FAR_M: f32 = 120.0;
/// It starts to brake this far from the slab, and further by this long at its speed.
const BRAKING_M: f32 = 28.0;
const BRAKING_S: f32 = 1.6;
/// It arrives this far above the slab, and keeps as far from the land there.
const ARRIVAL_M: f32 = 11.0;
/// A faster sink would go on into the ground while it brakes.
const STEEPEST_GLIDE_MPS: f32 = 6.0;
/// From below the slab it stops this much sooner, clear of whatever that stands on.
const LOW_BRAKING_M: f32 = 25.0;
/// It touches down within this share of the radius, and on a pad within this of the middle.
const SURE_SHARE: f32 = 0.65;
const BULLSEYE_M: f32 = 6.0;
/// Between these times in a hover, that grows to this share.
const FUSSY_S: [f32; 2] = [4.0, 10.0];
const WEARY_SHARE: f32 = 0.9;
/// It comes down along a cone of this slope, from no higher than this.
const CONE_SLOPE: f32 = 0.45;
const CONE_M: f32 = 16.0;
const BEST_CLIMB_MPS: f32 = 3.0;
/// Away from the slab it keeps this far above whatever is below.
const HOVERING_CLEARANCE_M: f32 = 4.5;
/// It aims this far below the slab, which sets how firmly it arrives.
const PRESS_M: f32 = 3.0;
const HEIGHT_GAIN_PER_S: f32 = 0.6;
const STEEPEST_SINK_MPS: f32 = 4.0;
/// In a hover it moves this fast for each metre to go, up to a limit, and looks this far ahead.
const CLOSING_PER_S: f32 = 0.3;
const FASTEST_MPS: f32 = 4.2;
const COASTING_S: f32 = 0.7;
/// Between these speeds, the nose's freedom shrinks to this angle from the drift.
const DRIFTING_MPS: [f32; 2] = [0.9, 2.4];
const CRABBING_RAD: f32 = 0.6;
/// This near, the way to the middle no longer matters.
const THERE_M: f32 = 2.5;
const TURN_GAIN_PER_S: f32 = 1.2;

/// How far the wings have come with one perch or pad.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Perching {
    is_hovering: bool,
    hovered_s: f32,
}

impl Perching {
    /// Nothing if it gives up, which it never does on the landing.
    pub fn wish(&mut self, slab: &Slab, is_landing: bool, sight: Sight) -> Option<Wish> {
        let track = sight.track;
        let distance_m = track.distance_m(slab.centre_m);
        let is_low = track.altitude_m + track.climb_mps < slab.centre_m.z + PRESS_M;
        let braking_m = BRAKING_M + BRAKING_S * track.speed_mps + LOW_BRAKING_M * f32::from(is_low);
        self.is_hovering = distance_m < if self.is_hovering { TOO_FAR_M } else { braking_m };
        if !self.is_hovering {
            let point_m = slab.centre_m + Vec3::Z * ARRIVAL_M;
            let short_m = track.offset_m(point_m).direction_or(Vec2::Y) * (0.5 * braking_m);
            let wish = cruise::towards(Goal::on_the_way(point_m - short_m.extend(0.0)), track);
            let route = Some(Route::through(point_m, ARRIVAL_M));
            let climb_mps = max(wish.climb_mps, -STEEPEST_GLIDE_MPS);
            return Some(Wish { climb_mps, speed_mps: 0.0, route, ..wish });
        }
        self.hovered_s += THOUGHT_S;
        let fussy_m =
            min(SURE_SHARE * slab.radius_m, if is_landing { BULLSEYE_M } else { f32::MAX });
        let weariness = smoothstep(FUSSY_S[0], FUSSY_S[1], self.hovered_s);
        let sure_m = lerp(fussy_m, WEARY_SHARE * slab.radius_m, weariness);
        (is_landing || self.hovered_s < PATIENCE_S).then(|| settle(slab, sure_m, sight))
    }
}

/// Comes down within `sure_m` of the middle.
fn settle(slab: &Slab, sure_m: f32, Sight { flight, terrain, track, .. }: Sight) -> Wish {
    let craft = flight.craft();
    let offset_m = track.offset_m(slab.centre_m);
    let height_m = track.altitude_m - craft.origin_height_m() - slab.centre_m.z;
    let drift_mps = (craft.velocity_mps() - slab.velocity_mps).truncate();
    let off_m = max((offset_m - drift_mps * COASTING_S).magnitude() - sure_m, 0.0);
    let astray = smoothstep(0.0, BULLSEYE_M, off_m);

    let cone_m = min(CONE_SLOPE * off_m, CONE_M) + HOVERING_CLEARANCE_M * astray - PRESS_M;
    let clearing_m = astray * HOVERING_CLEARANCE_M - flight.height_above_ground_m(terrain);
    let rise_m = if astray > 0.0 { max(cone_m - height_m, clearing_m) } else { cone_m - height_m };
    let climb_mps = clamp(HEIGHT_GAIN_PER_S * rise_m, -STEEPEST_SINK_MPS, BEST_CLIMB_MPS);
    // From below, it rises beside the slab.
    let beside_m = if height_m < 0.0 { slab.radius_m + HOVERING_CLEARANCE_M } else { 0.0 };
    let offset_m = offset_m - offset_m.direction_or(Vec2::Y) * beside_m;
    let closing_mps = min(CLOSING_PER_S * offset_m.magnitude(), FASTEST_MPS);

    // A sideways drift swings the nose after it more strongly than the stick can resist, and cannot
    // be braked. So the nose stays near the drift, and turns right round only from a standstill.
    let nose = craft.rotation().y_axis.truncate().direction_or(Vec2::Y);
    let (way, drift) = (offset_m.direction_or(nose), drift_mps.direction_or(nose));
    let freedom_rad =
        lerp(PI, CRABBING_RAD, smoothstep(DRIFTING_MPS[0], DRIFTING_MPS[1], drift_mps.magnitude()));
    let aside_rad = clamp(angle_rad(drift, way), -freedom_rad, freedom_rad)
        * smoothstep(0.0, THERE_M, offset_m.magnitude());
    let turn_radps = TURN_GAIN_PER_S * wrap_angle(angle_rad(nose, drift) + aside_rad);
    let ahead = max(way.dot(nose), 0.0);
    let speed_mps = closing_mps * ahead * ahead + slab.velocity_mps.truncate().dot(nose);
    Wish { action: Action::Flare, ..Wish::plain(turn_radps, climb_mps, speed_mps) }
}
