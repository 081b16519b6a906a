//! Keeping clear of the ground and of what stands on it.

use updraft_math::{Vec2, max};
use updraft_sim::gyro::Gyro;

use super::hands::Track;
use crate::flight::STEPS_PER_S;
use crate::terrain::Terrain;

/// When the ground ahead is sampled: closely at first, then far enough to outclimb a mountain.
const AHEAD_S: [f32; 12] = [0.0, 0.5, 1.0, 1.5, 2.2, 3.0, 4.0, 5.2, 6.5, 8.0, 10.0, 12.5];
/// No climb is planned over less time than the craft needs to respond.
const LEAST_NOTICE_S: f32 = 1.5;
/// The slope that the craft can be trusted to climb after a low ring.
const ESCAPE_SLOPE: f32 = 0.3;

/// One point of the path is searched for obstacles in each step, this far apart in time.
const OBSTACLE_PROBE_S: f32 = 0.25;
const OBSTACLE_PROBES: u8 = 18;
const OBSTACLE_MARGIN_M: f32 = 10.0;
const OBSTACLE_CLIMB_MPS: f32 = 18.0;

/// The least climb that keeps `clearance_m` above the ground along `direction`.
///
/// Ground beyond `committed_m` counts only as far as a hard climb from there would not clear it.
pub(super) fn least_climb_mps(
    track: &Track,
    direction: Vec2,
    clearance_m: f32,
    committed_m: f32,
    terrain: &Terrain,
) -> f32 {
    AHEAD_S.into_iter().fold(f32::MIN, |climb_mps, ahead_s| {
        let distance_m = track.speed_mps * ahead_s;
        let later_m = max(0.0, distance_m - committed_m);
        let floor_m = terrain.height_m(track.place_m + direction * distance_m) + clearance_m
            - later_m * ESCAPE_SLOPE;
        max(climb_mps, (floor_m - track.altitude_m) / max(ahead_s, LEAST_NOTICE_S))
    })
}

/// Watches the path ahead for buildings and landmarks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ObstacleWatch {
    probe: u8,
    /// For how much longer to climb, and then for how much longer not to sink.
    climb_steps: u32,
    hold_steps: u32,
}

impl ObstacleWatch {
    /// The least climb that the obstacles allow.
    pub fn least_climb_mps(&mut self, craft: &Gyro, terrain: &Terrain) -> f32 {
        self.probe = self.probe % OBSTACLE_PROBES + 1;
        let ahead_s = f32::from(self.probe) * OBSTACLE_PROBE_S;
        let point_m = craft.position_m() + craft.velocity_mps() * ahead_s;
        if terrain.is_obstructed(point_m, OBSTACLE_MARGIN_M) {
            self.climb_steps = STEPS_PER_S;
            self.hold_steps = self.hold_steps.max(u32::from(self.probe) * STEPS_PER_S / 4);
        }
        self.climb_steps = self.climb_steps.saturating_sub(1);
        self.hold_steps = self.hold_steps.saturating_sub(1);
        match (self.climb_steps, self.hold_steps) {
            (1.., _) => OBSTACLE_CLIMB_MPS,
            (0, 1..) => 0.0,
            (0, 0) => f32::MIN,
        }
    }
}
