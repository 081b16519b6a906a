//! Where a cannon game is watched from.
//!
//! The camera looks at a focus from a heading, a tilt and a distance, which ease towards what is
//! asked for. Between places that are far apart it cuts.

use core::mem::discriminant;

use updraft_formats::cannon::Level;
use updraft_math::{
    Magnitude, Mat3, Vec3, attitude, clamp, lerp, max, min, smoothstep, wrap_angle,
};
use updraft_world::pose::Pose;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::field::Field;

const CLEARANCE_M: f32 = 5.0;
/// Beyond the corners of the near plane.
const WALL_CLEARANCE_M: f32 = 1.4;
const ORBIT_RADPS: f32 = 0.16;
/// How far the camera turns from the line of fire to see an arc from its side.
const SURVEY_TURN_RAD: f32 = 1.1;
/// From this many times as far as the guns are from their middle, all of them are in view.
const MAP_REACHES: f32 = 3.1;
const CHART_REACHES: f32 = 2.6;

/// What to watch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Watch {
    /// Along the active gun's barrel, from behind.
    Sights,
    /// The active gun, from one side of this bearing.
    Gun(f32),
    /// Something from this far away, circling it.
    Place(Vec3, f32),
    /// All the way from the active gun to a place, and up to a height.
    Survey { to_m: Vec3, top_m: f32 },
    /// Every gun, as on a map.
    Guns,
    /// All that is within this distance of a place, as on a map that the gun is at the foot of.
    Chart(Vec3, f32),
    /// The latest shot.
    Shot,
    /// Where it ended, from this far away.
    Impact(Vec3, f32),
}

impl Watch {
    /// Every target of a level.
    pub fn chart_of(level: &Level) -> Self {
        let tracks = level.targets.iter().map(|it| (it.track.centre_m, it.track.radius_m));
        let (middle_m, reach_m) = bounds_m(tracks);
        Self::Chart(middle_m, reach_m)
    }
}

/// The middle of one or more places that each have a radius, and how far from that they reach.
pub(super) fn bounds_m(places_m: impl Iterator<Item = (Vec3, f32)> + Clone) -> (Vec3, f32) {
    let centres_m = || places_m.clone().map(|(centre_m, _)| centre_m);
    let least_m = centres_m().fold(Vec3::MAX, Vec3::min);
    let middle_m = least_m.midpoint(centres_m().fold(Vec3::MIN, Vec3::max));
    let reaches_m =
        places_m.map(|(centre_m, radius_m)| (centre_m - middle_m).magnitude() + radius_m);
    (middle_m, reaches_m.fold(0.0, max))
}

#[derive(Clone, Copy, Debug)]
struct Rig {
    focus_m: Vec3,
    heading_rad: f32,
    tilt_rad: f32,
    distance_m: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Camera {
    rig: Rig,
    watch: Watch,
    gun: usize,
    pose: Pose,
    is_cut: bool,
}

impl Camera {
    pub fn new(field: &Field, terrain: &Terrain) -> Self {
        let rig = Rig { focus_m: Vec3::ZERO, heading_rad: 0.0, tilt_rad: 0.0, distance_m: 1.0 };
        let pose = Pose { position_m: Vec3::ZERO, rotation: Mat3::IDENTITY };
        let mut camera = Self { rig, watch: field.watch, gun: usize::MAX, pose, is_cut: true };
        camera.step(field, terrain);
        camera
    }

    pub fn pose(&self) -> Pose {
        self.pose
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    pub fn step(&mut self, field: &Field, terrain: &Terrain) {
        self.is_cut = self.gun != field.active
            || match (self.watch, field.watch) {
                (Watch::Place(from_m, _), Watch::Place(to_m, _)) => {
                    from_m.distance_squared(to_m) > 25.0
                }
                (Watch::Place(..) | Watch::Impact(..), Watch::Survey { .. })
                | (Watch::Shot, Watch::Impact(..)) => false,
                (before, now) => discriminant(&before) != discriminant(&now),
            };
        (self.watch, self.gun) = (field.watch, field.active);
        let (wanted, rate_per_s) = self.wanted(field, terrain);
        let rig = &mut self.rig;
        if self.is_cut {
            *rig = wanted;
        }
        let share = rate_per_s * STEP_S;
        let turn_rad = wrap_angle(wanted.heading_rad - rig.heading_rad);
        rig.heading_rad = wrap_angle(rig.heading_rad + settle(turn_rad, share));
        rig.tilt_rad += settle(wanted.tilt_rad - rig.tilt_rad, share);
        // By no more than a share of itself, so that a long pull back starts gently.
        let growth_m = settle(wanted.distance_m - rig.distance_m, share);
        rig.distance_m += min(growth_m, 0.07 * rig.distance_m);
        if let Watch::Survey { .. } = field.watch {
            let drift = share * min(rig.distance_m / max(wanted.distance_m, 1.0), 1.0);
            rig.focus_m += (wanted.focus_m - rig.focus_m).map(|gap_m| settle(gap_m, drift));
        } else {
            rig.focus_m = wanted.focus_m;
        }

        let forward = attitude(rig.heading_rad, rig.tilt_rad, 0.0).y_axis;
        let mut eye_m = rig.focus_m - forward * rig.distance_m;
        // High enough to clear the land under it, and to see over the land half way.
        let halfway_m = terrain.height_m(eye_m.midpoint(rig.focus_m).truncate()) + 1.0;
        let least_m = terrain.height_m(eye_m.truncate()) + CLEARANCE_M;
        let over_m = if field.is_surveying() { 0.0 } else { 2.0 * halfway_m - rig.focus_m.z };
        eye_m.z = max(eye_m.z, max(least_m, over_m));
        let boom = Sweep::point(rig.focus_m, eye_m);
        // What it watches may have burst on a wall, and then that wall is not in the way.
        let wall = terrain.space().sweep(&boom, Layers::STRUCTURES).filter(|hit| hit.share > 0.0);
        let clear_m = wall.map_or(eye_m, |hit| hit.place_m + hit.normal * WALL_CLEARANCE_M);
        self.pose = Pose::facing(clear_m, rig.focus_m - eye_m, Vec3::Z);
    }

    /// Where the camera should be, and how briskly it should get there.
    fn wanted(&self, field: &Field, terrain: &Terrain) -> (Rig, f32) {
        let gun = field.gun();
        let rig = |focus_m, heading_rad, tilt_rad, distance_m| Rig {
            focus_m,
            heading_rad,
            tilt_rad,
            distance_m,
        };
        // Easing towards a heading that stays this far ahead is turning steadily.
        let orbit_rad = self.rig.heading_rad + ORBIT_RADPS / 2.0;
        match field.watch {
            Watch::Sights => {
                // Over the gun's shoulder, so that the barrel's slope shows.
                let right = attitude(gun.aim.bearing_rad, 0.0, 0.0).x_axis;
                let focus_m = gun.pivot_m + Vec3::Z * 5.0 + right * 5.5;
                (rig(focus_m, gun.aim.bearing_rad, 0.0, 29.0), 60.0)
            }
            Watch::Gun(bearing_rad) => {
                let focus_m = gun.pivot_m + Vec3::Z * 4.5;
                (rig(focus_m, bearing_rad + 0.8, -0.05, 29.0), 2.0)
            }
            Watch::Place(at_m, distance_m) => {
                let heading_rad = if self.is_cut { gun.sight(at_m).1 + 0.3 } else { orbit_rad };
                // From far back it looks down more, to stay above rising ground.
                let tilt_rad = -0.2 - 0.25 * smoothstep(150.0, 300.0, distance_m);
                (rig(at_m, heading_rad, tilt_rad, distance_m), 2.0)
            }
            Watch::Survey { to_m, top_m } => {
                let (range_m, bearing_rad) = gun.sight(to_m);
                let middle_m = gun.pivot_m.lerp(to_m, 0.42);
                // A lob may leave the picture, or the island would be lost under it.
                let height_m = clamp(top_m - middle_m.z, 0.1 * range_m, 0.9 * range_m + 300.0);
                let distance_m = max(1.2 * range_m, 2.2 * height_m) + 150.0;
                // Below the middle, since the instruments take the foot of the picture.
                let focus_m = middle_m + Vec3::Z * (0.3 * height_m - 0.07 * distance_m);
                // With no tall arc to see from the side, it looks down as on a map.
                let tilt_rad = lerp(-0.5, -0.2, smoothstep(0.1, 0.3, height_m / (range_m + 1.0)));
                (rig(focus_m, bearing_rad + SURVEY_TURN_RAD, tilt_rad, distance_m), 2.6)
            }
            Watch::Guns => {
                let sites_m = || field.guns.iter().filter(|it| it.is_present).map(|it| it.pivot_m);
                let least_m = sites_m().fold(gun.pivot_m, Vec3::min);
                let middle_m = least_m.midpoint(sites_m().fold(gun.pivot_m, Vec3::max));
                let reach_m =
                    sites_m().fold(0.0, |most_m, it| max(most_m, (it - middle_m).magnitude()));
                let heading_rad = gun.sight(field.guns[field.target].pivot_m).1 + SURVEY_TURN_RAD;
                (rig(middle_m, heading_rad, -0.5, MAP_REACHES * reach_m + 150.0), 2.6)
            }
            Watch::Chart(middle_m, reach_m) => {
                let distance_m = CHART_REACHES * reach_m + 150.0;
                // Below the middle, since the panel takes the foot of the picture.
                let focus_m = middle_m - Vec3::Z * (0.08 * distance_m);
                (rig(focus_m, gun.sight(middle_m).1, -0.55, distance_m), 2.6)
            }
            Watch::Shot => {
                let Some(shot) = field.latest_shot() else { return (self.rig, 0.0) };
                let (at_m, way) = (shot.position_m(), shot.velocity_mps().direction_or(Vec3::Z));
                // It drops back as the shot comes down, to see all of what it does.
                let above_m = at_m.z - terrain.height_m(at_m.truncate());
                let nearing = smoothstep(0.0, -0.1, way.z) * smoothstep(250.0, 30.0, above_m);
                let (near_m, far_m) = if shot.is_pilot() { (7.0, 16.0) } else { (16.0, 60.0) };
                let tilt_rad = min(0.6 * way.z - 0.2, -0.05);
                let heading_rad = gun.aim.bearing_rad + 0.3;
                (rig(at_m, heading_rad, tilt_rad, lerp(near_m, far_m, nearing)), 3.0)
            }
            Watch::Impact(at_m, distance_m) => {
                let heading_rad = if self.is_cut { gun.aim.bearing_rad + 0.3 } else { orbit_rad };
                // The focus rises with the smoke, as the camera backs away.
                let focus_m = at_m + Vec3::Z * (0.14 * min(self.rig.distance_m, 80.0));
                (rig(focus_m, heading_rad, -0.2, distance_m), 2.5)
            }
        }
    }
}

/// A share of a gap, or all of one that would otherwise shrink into a denormal.
fn settle(gap: f32, share: f32) -> f32 {
    if gap.abs() < 1e-4 { gap } else { gap * share }
}
