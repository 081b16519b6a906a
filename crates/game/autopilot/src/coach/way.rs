//! The path that a beginner is shown: a curve to the next objective, or down a glide slope to land.

use updraft_flight::{Deed, Flight, Objective, ObjectiveKind};
use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, vec2};
use updraft_world::floor::Site;
use updraft_world::terrain::Terrain;

use crate::lookout::cheapest;

/// The curve has so many points after its first, and then the path runs straight on for so many more.
const CURVE_POINTS: usize = 10;
const ONWARD_POINTS: usize = 5;
/// The glide slope meets the runway this far from its end, and is this long and this steep.
const INSET_M: f32 = 150.0;
const FINAL_M: f32 = 300.0;
const SLOPE: f32 = 0.09;
/// Beyond an objective, the path shows this much of the way to the next.
const ONWARD_M: f32 = 200.0;

/// Points in the air, from where the craft was when it was laid.
#[derive(Clone, Debug, Default)]
pub struct Way {
    points_m: [Vec3; 1 + CURVE_POINTS + ONWARD_POINTS],
    /// Where the objective is: the ring, or the place to touch down.
    pub(super) goal_m: Vec3,
}

impl Way {
    /// Nothing, if the objective is not somewhere to fly to. A flare will carry the craft `float_m` on.
    #[cold]
    pub(super) fn lay(
        objective: Objective,
        float_m: f32,
        flight: &Flight,
        task: &Task,
        terrain: &Terrain,
    ) -> Option<Self> {
        let craft = flight.craft();
        let (from_m, lift_m) = (craft.position_m(), Vec3::Z * craft.origin_height_m());
        let heading = craft.rotation().y_axis.truncate().direction_or(Vec2::Y).extend(0.0);
        let towards = |to_m: Vec3| (to_m - from_m).direction_or(Vec3::Y);
        // The curve's end and its direction there, the end of the straight, and the goal.
        let (end_m, way, last_m, goal_m) = match objective {
            Objective::Do(kind, index) => {
                let item = flight.item(task, kind, index)?;
                let at_m = item.marker.place_m;
                let Deed::Thread(ring) = item.deed else {
                    return Some(Self::along(
                        [from_m, at_m + lift_m, at_m + lift_m],
                        [towards(at_m); 2],
                        at_m,
                    ));
                };
                let next =
                    flight.item(task, ObjectiveKind::Ring, index + 1).map(|it| it.marker.place_m);
                let axis = ring.facing * 1f32.copysign(ring.facing.dot(at_m - from_m));
                let next_m = next.unwrap_or_else(|| flight.landing_m(task, terrain));
                let onward = (axis + (next_m - at_m).direction_or(axis)).direction_or(axis);
                (at_m, axis.with_z(towards(at_m).z), at_m + onward * ONWARD_M, at_m)
            }
            Objective::Land if flight.landing_site(task, terrain) == Site::Runway => {
                let runway = terrain.airfield();
                let end = 1f32.copysign(runway.to_local(from_m.truncate()).y);
                let point_m = |short_m: f32| {
                    let place_m = runway
                        .to_world(vec2(0.0, end * (runway.length_m / 2.0 - INSET_M + short_m)));
                    place_m.extend(runway.height_m + SLOPE * short_m) + lift_m
                };
                let [gate_m, touch_m] = [FINAL_M, 0.0].map(point_m);
                (gate_m, (touch_m - gate_m).direction_or(Vec3::Y), touch_m, touch_m)
            }
            Objective::Land => {
                let pad_m = flight.landing_m(task, terrain) + lift_m;
                let pad_m = pad_m - towards(pad_m).with_z(0.0) * float_m;
                (from_m.lerp(pad_m, 0.7), towards(pad_m), pad_m, pad_m)
            }
            Objective::TakeOff
            | Objective::Climb
            | Objective::FindLift(_)
            | Objective::Explore
            | Objective::Stop => return None,
        };
        let start = if craft.spec().drive.hovers() {
            towards(end_m)
        } else {
            heading.with_z(towards(end_m).z)
        };
        Some(Self::along([from_m, end_m, last_m], [start, way], goal_m))
    }

    /// A cubic between the first two points, with these directions at its ends, and then a line.
    fn along([from_m, end_m, last_m]: [Vec3; 3], [start, way]: [Vec3; 2], goal_m: Vec3) -> Self {
        let third_m = (end_m - from_m).magnitude() / 3.0;
        let (leaving_m, arriving_m) = (from_m + start * third_m, end_m - way * third_m);
        let points_m = core::array::from_fn(|index| match index.checked_sub(CURVE_POINTS) {
            Some(beyond) => end_m.lerp(last_m, beyond as f32 / ONWARD_POINTS as f32),
            None => {
                let share = index as f32 / CURVE_POINTS as f32;
                let middle_m = leaving_m.lerp(arriving_m, share);
                let early_m = from_m.lerp(leaving_m, share).lerp(middle_m, share);
                early_m.lerp(middle_m.lerp(arriving_m.lerp(end_m, share), share), share)
            }
        });
        Self { points_m, goal_m }
    }

    /// Its points, in order.
    pub fn points_m(&self) -> &[Vec3] {
        &self.points_m
    }

    /// The index of the point that is nearest to a place, on the map.
    pub(super) fn nearest(&self, at_m: Vec3) -> usize {
        let indices: [usize; 1 + CURVE_POINTS + ONWARD_POINTS] =
            core::array::from_fn(|index| index);
        cheapest(indices, |index| (self.points_m[index] - at_m).truncate().length_squared()).0
    }

    /// Whether a place that is nearest to a point has strayed from the path, or has passed its objective.
    pub(super) fn is_left(&self, nearest: usize, at_m: Vec3) -> bool {
        let has_passed = nearest > CURVE_POINTS + 1 && self.goal_m == self.points_m[CURVE_POINTS];
        has_passed || (self.points_m[nearest] - at_m).truncate().magnitude() > 160.0
    }

    /// The point of the path that is so far ahead of a place. Past the end, it goes on level if `runs_on`.
    #[inline(never)]
    pub(super) fn ahead_m(&self, nearest: usize, at_m: Vec3, by_m: f32, runs_on: bool) -> Vec3 {
        let legs = self.points_m[nearest.saturating_sub(1)..].windows(2);
        let (mut left_m, mut point_m, mut way) = (None, self.points_m[nearest], Vec2::ZERO);
        for (from_m, to_m) in legs.map(|leg| (leg[0], leg[1])) {
            let length_m = max((to_m - from_m).truncate().magnitude(), 0.01);
            way = (to_m - from_m).truncate() / length_m;
            let along_m = left_m.unwrap_or_else(|| by_m + way.dot((at_m - from_m).truncate()));
            point_m = from_m.lerp(to_m, clamp(along_m / length_m, 0.0, 1.0));
            left_m = Some(max(along_m - length_m, 0.0));
            if along_m <= length_m {
                break;
            }
        }
        point_m + (way * left_m.filter(|_| runs_on).unwrap_or(0.0)).extend(0.0)
    }
}
