//! The cuts of a replay.

use updraft_math::{Magnitude, Vec2, Vec3, clamp, sin_cos, vec3};
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

use super::{CLEARANCE_M, above_ground};
use crate::rules::Flight;

const TAKE_STEPS: u32 = 4 * STEPS_PER_S;
/// A fixed camera is never set further ahead than this, where the craft would be a speck.
const FARTHEST_AHEAD_M: f32 = 70.0;
/// It stays until the craft is this far beyond it.
const FARTHEST_PAST_M: f32 = 90.0;
/// Nearer than this, the craft would not fit in the picture.
const NEAREST_M: f32 = 7.5;
/// A camera on the ground is of use only below this height.
const TRACKSIDE_HEIGHT_M: f32 = 45.0;
const ORBIT_DISTANCE_M: f32 = 14.0;
const ORBIT_RADPS: f32 = 0.55;

/// One kind of camera.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Take {
    /// The ordinary one.
    Chase,
    /// Fixed in the air, just beside the path ahead.
    FlyBy,
    /// Fixed on the ground beside the path ahead.
    Trackside,
    /// Carried beside the craft.
    Wing,
    /// Circling the craft.
    Orbit,
}

const TAKES: [Take; 7] = {
    use Take::*;
    [Chase, FlyBy, Wing, Trackside, Orbit, FlyBy, Trackside]
};

/// Cuts from one camera to the next every few seconds, and at once from one that is blocked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Director {
    /// How many cuts there have been.
    cuts: usize,
    steps: u32,
    /// Where a fixed camera stands.
    post_m: Vec3,
}

impl Director {
    /// The pose for this step, unless the chase camera has it, and whether that is a cut.
    pub fn step(&mut self, flight: &Flight, terrain: &Terrain) -> (Option<Pose>, bool) {
        self.steps += 1;
        let mut has_cut = false;
        // It ends, since the chase camera is always of use.
        loop {
            if self.steps < TAKE_STEPS {
                if self.take() == Take::Chase {
                    return (None, has_cut);
                }
                let pose = self.pose(flight, terrain);
                if self.is_of_use(pose.position_m, flight, terrain) {
                    return (Some(pose), has_cut);
                }
            }
            (self.cuts, self.steps, has_cut) = (self.cuts + 1, 0, true);
            self.post_m = self.post_m(flight, terrain);
        }
    }

    fn take(&self) -> Take {
        TAKES[self.cuts % TAKES.len()]
    }

    /// Right and left by turns.
    fn side(&self) -> f32 {
        if self.cuts.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    fn post_m(&self, flight: &Flight, terrain: &Terrain) -> Vec3 {
        let craft = flight.craft();
        let way = craft.velocity_mps().direction_or(craft.rotation().y_axis);
        let ahead_m = clamp(2.0 * craft.velocity_mps().magnitude(), 15.0, FARTHEST_AHEAD_M);
        let right = -way.truncate().direction_or(Vec2::Y).perp() * self.side();
        let passing_m = craft.position_m() + way * ahead_m;
        let post_m = match self.take() {
            Take::Trackside => (passing_m.truncate() + right * 20.0).extend(0.0),
            _ => passing_m + (right * 11.0).extend(3.0),
        };
        above_ground(post_m, &flight.floor(terrain))
    }

    fn pose(&self, flight: &Flight, terrain: &Terrain) -> Pose {
        let craft = flight.craft();
        let (craft_m, rotation) = (craft.position_m(), craft.rotation());
        let middle_m = craft_m + rotation.z_axis * 0.5;
        let (eye_m, aim_m, up) = match self.take() {
            Take::Wing => {
                let eye_m = craft_m + rotation * vec3(7.0 * self.side(), -3.5, 2.6);
                (eye_m, middle_m + rotation.y_axis * 1.5, rotation.z_axis + Vec3::Z)
            }
            Take::Orbit => {
                let (sine, cosine) = sin_cos(0.6 + ORBIT_RADPS * STEP_S * self.steps as f32);
                let ahead = rotation.y_axis.truncate().direction_or(Vec2::Y);
                let round = ahead * cosine + ahead.perp() * (sine * self.side());
                (craft_m + (round * ORBIT_DISTANCE_M).extend(4.0), middle_m, Vec3::Z)
            }
            _ => (self.post_m, middle_m, Vec3::Z),
        };
        let eye_m = above_ground(eye_m, &flight.floor(terrain));
        Pose::facing(eye_m, aim_m - eye_m, up)
    }

    fn is_of_use(&self, eye_m: Vec3, flight: &Flight, terrain: &Terrain) -> bool {
        let craft_m = flight.craft().position_m();
        let offset_m = craft_m - eye_m;
        let is_too_high = self.steps == 0 && offset_m.z > TRACKSIDE_HEIGHT_M;
        let space = flight.space(terrain);
        let is_blocked = space.is_obstructed(eye_m, CLEARANCE_M)
            || (self.steps.is_multiple_of(8) && space.hides(eye_m, craft_m));
        (NEAREST_M..FARTHEST_PAST_M).contains(&offset_m.magnitude()) && !is_too_high && !is_blocked
    }
}
