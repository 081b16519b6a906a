//! Taking a craft that hovers to a point, clear of the land and of buildings.
//!
//! Its jets push only along its nose, so it steers by facing the way that it needs to be pushed.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_craft::Action;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min, sqrt};
use updraft_world::space::{Layers, Sweep};

use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

const FASTEST_MPS: f32 = 40.0;
/// It slows at this rate for a mark, and at the last by this much for each metre to go.
const SLOWING_MPS2: f32 = 4.5;
const CLOSING_PER_S: f32 = 0.42;
const STEEPEST_CLIMB_MPS: f32 = 20.0;
const STEEPEST_SINK_MPS: f32 = 15.0;
/// It gets to a mark no sooner than it could make up the height at this rate, but for this slack.
const TRUSTED_CLIMB_MPS: f32 = 13.0;
const HEIGHT_SLACK_M: f32 = 3.0;
/// It aims for the mark's height in this share of the time to it, within these times.
const HEIGHT_HASTE: f32 = 0.6;
const NOTICE_S: [f32; 2] = [1.3, 8.0];

/// The height kept over the ground. Near a mark it is less, and widens at this slope.
const CLEARANCE_M: f32 = 16.0;
const CLEARANCE_SLOPE: f32 = 0.22;
/// The ground is sampled this far ahead in time, at no less than this speed. Up to the third
/// sample the craft is taken to keep its course.
const SAMPLES_S: [f32; 7] = [0.0, 0.6, 1.3, 2.0, 3.0, 4.3, 6.0];
const LEAST_SAMPLING_MPS: f32 = 8.0;
/// It looks this far ahead for buildings, and further by this long at its speed.
const LOOK_M: f32 = 20.0;
const LOOK_S: f32 = 2.5;
const WALL_MARGIN_M: f32 = 2.5;
const OVER_WALL_MPS: f32 = 8.0;
/// It does not climb for a wall with a ceiling this near.
const HEADROOM_M: f32 = 25.0;
/// With a mark this far off, it rises from any floor that is this near.
const FAR_M: f32 = 12.0;
const DRAGGING_M: f32 = 2.0;

/// How quickly an error in the velocity is taken out, and one in the heading.
const VELOCITY_GAIN_PER_S: f32 = 0.9;
const TURN_GAIN_PER_S: f32 = 1.9;
/// What the air's grip and drag would take from each m/s, roughly, for every weight.
const GRIP_PER_S: f32 = 0.35;
/// Above this wished speed it faces the way that it goes, and below it may as well fly backward.
const CRUISING_MPS: f32 = 7.0;
/// A push that is much less than this is not worth turning for.
const FAINT_MPS2: f32 = 0.8;
const LEAST_CRUISING_PUSH_MPS2: f32 = 4.0;
/// It uses the brake when it is this much too fast, or sinks this much too fast.
const BRAKING_MPS: f32 = 17.0;
const BRAKING_SINK_MPS: f32 = 9.0;

/// Somewhere to get to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub point_m: Vec3,
    /// How it moves.
    pub velocity_mps: Vec3,
    /// The speed to arrive at, against that.
    pub arrival_mps: f32,
    /// The height over the ground that will do there.
    pub clearance_m: f32,
}

impl Mark {
    /// One that stands still in open air.
    pub fn still(point_m: Vec3, arrival_mps: f32) -> Self {
        Self { point_m, velocity_mps: Vec3::ZERO, arrival_mps, clearance_m: 4.0 }
    }

    /// What takes the craft there.
    pub fn wish(&self, sight: Sight) -> Wish {
        let offset_m = self.point_m - sight.flight.craft().position_m();
        let distance_m = offset_m.truncate().magnitude();
        let mut way = offset_m.truncate().direction_or(Vec2::Y);
        let slowing_mps =
            sqrt(self.arrival_mps * self.arrival_mps + 2.0 * SLOWING_MPS2 * distance_m);
        let patient_mps =
            distance_m * TRUSTED_CLIMB_MPS / max(offset_m.z.abs() - HEIGHT_SLACK_M, 0.1);
        let closing_mps = self.arrival_mps + CLOSING_PER_S * distance_m;
        let mut speed_mps = min(min(slowing_mps, closing_mps), min(patient_mps, FASTEST_MPS));

        let notice_s =
            clamp(HEIGHT_HASTE * distance_m / max(speed_mps, 3.0), NOTICE_S[0], NOTICE_S[1]);
        let mut climb_mps = self.velocity_mps.z + offset_m.z / notice_s;
        let over_land_mps = self.over_land_mps(way, distance_m, sight);
        speed_mps *= STEEPEST_CLIMB_MPS / max(over_land_mps, STEEPEST_CLIMB_MPS);
        climb_mps = max(climb_mps, over_land_mps);

        let (at_m, terrain) = (sight.flight.craft().position_m(), sight.terrain);
        let look_m =
            min(LOOK_M + LOOK_S * sight.track.speed_mps, offset_m.magnitude() - WALL_MARGIN_M);
        let ahead =
            Sweep::ball(at_m, at_m + offset_m.direction_or(Vec3::Z) * look_m, WALL_MARGIN_M);
        if distance_m > 2.0 * WALL_MARGIN_M
            && let Some(hit) = terrain.space().sweep(&ahead, Layers::SOLIDS)
        {
            if hit.normal.z > 0.7 {
                climb_mps = max(climb_mps, 2.0);
            } else if hit.normal.z < -0.7 {
                climb_mps = max(min(climb_mps, -2.0), over_land_mps);
            } else if terrain
                .space()
                .above(at_m)
                .is_some_and(|it| it.place_m.z - at_m.z < HEADROOM_M)
            {
                // Under a bridge or an arch, the way past a wall is along it.
                let along = hit.normal.truncate().perp();
                way = along * 1f32.copysign(along.dot(way));
                (speed_mps, climb_mps) = (OVER_WALL_MPS, max(over_land_mps, -1.0));
            } else {
                climb_mps = max(climb_mps, OVER_WALL_MPS);
                speed_mps = min(speed_mps, CLOSING_PER_S * hit.share * look_m);
            }
        }
        // Feet that drag on a perch or a roof would hold it there.
        if distance_m > FAR_M && sight.flight.height_above_ground_m(terrain) < DRAGGING_M {
            climb_mps = max(climb_mps, OVER_WALL_MPS / 2.0);
        }
        let climb_mps = clamp(climb_mps, -STEEPEST_SINK_MPS, STEEPEST_CLIMB_MPS);
        steer((way * speed_mps + self.velocity_mps.truncate()).extend(climb_mps), sight)
    }

    /// The least climb that the land on the way allows.
    fn over_land_mps(
        &self,
        way: Vec2,
        distance_m: f32,
        Sight { flight, terrain, .. }: Sight,
    ) -> f32 {
        let (at_m, level_mps) =
            (flight.craft().position_m(), flight.craft().velocity_mps().truncate());
        let speed_mps = max(level_mps.magnitude(), LEAST_SAMPLING_MPS);
        SAMPLES_S.into_iter().fold(f32::MIN, |least_mps, ahead_s| {
            let along_m = min(speed_mps * ahead_s, distance_m);
            let ahead_m = if ahead_s <= SAMPLES_S[2] { level_mps * ahead_s } else { way * along_m };
            let clearance_m = self.clearance_m + CLEARANCE_SLOPE * (distance_m - along_m);
            let floor_m =
                terrain.height_m(at_m.truncate() + ahead_m) + min(clearance_m, CLEARANCE_M);
            let rise_m = floor_m - at_m.z;
            // A sink goes on only as far as the mark.
            let within_s = if rise_m > 0.0 { 0.7 * ahead_s } else { along_m / speed_mps };
            max(least_mps, rise_m / max(within_s, 1.0))
        })
    }
}

/// What brings the craft to a velocity.
pub(super) fn steer(wanted_mps: Vec3, Sight { flight, .. }: Sight) -> Wish {
    let (craft, level_mps) = (flight.craft(), wanted_mps.truncate());
    let nose = craft.rotation().y_axis.truncate().direction_or(Vec2::Y);
    let now_mps = craft.velocity_mps().truncate();
    let error_mps = level_mps - now_mps;
    let push_mps2 = error_mps * VELOCITY_GAIN_PER_S + now_mps * GRIP_PER_S
        - flight.air().velocity_mps.truncate();
    let error_rad = if level_mps.magnitude() > CRUISING_MPS {
        let way = level_mps.direction_or(nose);
        let lack_mps2 = max(LEAST_CRUISING_PUSH_MPS2 - push_mps2.dot(way), 0.0);
        angle_rad(nose, push_mps2 + way * lack_mps2)
    } else {
        let angle_rad = angle_rad(nose, push_mps2);
        let nearer_rad =
            angle_rad - if angle_rad.abs() > FRAC_PI_2 { PI.copysign(angle_rad) } else { 0.0 };
        nearer_rad * push_mps2.magnitude() / (push_mps2.magnitude() + FAINT_MPS2)
    };
    let is_too_fast = -error_mps.dot(now_mps.direction_or(nose)) > BRAKING_MPS
        && now_mps.magnitude() > 0.6 * BRAKING_MPS;
    let is_falling = min(wanted_mps.z, 0.0) - craft.velocity_mps().z > BRAKING_SINK_MPS;
    Wish {
        action: if is_too_fast || is_falling { Action::Brake } else { Action::None },
        ..Wish::plain(TURN_GAIN_PER_S * error_rad, wanted_mps.z, level_mps.dot(nose))
    }
}
