//! A pilot's body against the ground, as a few points round the origin. The first is the feet.

use updraft_math::{Magnitude, Vec3, min, to_integer};

use crate::body::Body;
use crate::decay::{snap, snap_vector};
use crate::ground::{Ground, GroundPoint, Surface};

/// From these heights no probe can reach ground of up to 80° of slope, and gentle ground.
const OUT_OF_REACH_M: f32 = 12.0;
const OUT_OF_GENTLE_REACH_M: f32 = 4.0;
/// A long step is tested this often along its path, so that it cannot jump a crest.
const SWEEP_M: f32 = 1.5;

/// The probe that is nearest to the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub is_feet: bool,
    /// The distance straight down; negative underground.
    pub height_m: f32,
    pub below: GroundPoint,
}

/// The points of a body that can touch, in its axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probes<'a> {
    pub arms_m: &'a [Vec3],
    /// Limbs may dip into the sea, and only the origin touches it.
    pub wades: bool,
}

impl Probes<'_> {
    /// The probe that `depth` makes least.
    fn least(&self, body: &Body, ground: &dyn Ground, depth: fn(&Nearest) -> f32) -> Nearest {
        let probe = |arm_m: Vec3, is_feet: bool| {
            let point_m = body.position_m + body.rotation * arm_m;
            let mut below = ground.at(point_m.truncate());
            below.normal = snap_vector(below.normal);
            let dips = self.wades && below.surface == Surface::Water;
            let level_m = if dips { body.position_m.z } else { point_m.z };
            Nearest { is_feet, height_m: snap(level_m - below.height_m), below }
        };
        self.arms_m[1..].iter().fold(probe(self.arms_m[0], true), |least, &arm_m| {
            let other = probe(arm_m, false);
            if depth(&other) < depth(&least) { other } else { least }
        })
    }

    /// The probe that is least high above the ground.
    pub fn lowest(&self, body: &Body, ground: &dyn Ground) -> Nearest {
        self.least(body, ground, |it| it.height_m)
    }

    /// Stops a body that has moved from `from_m` where it first touches, clear of the ground, and
    /// returns that touch.
    pub fn sweep(&self, body: &mut Body, from_m: Vec3, ground: &dyn Ground) -> Option<Nearest> {
        let (to_m, path_m) = (body.position_m, body.position_m - from_m);
        let places = 1 + to_integer::<u16>(snap_vector(path_m).magnitude() / SWEEP_M);
        for left in (0..places).rev() {
            body.position_m = to_m - path_m * (f32::from(left) / f32::from(places));
            let place_m = body.position_m.truncate();
            let height_m = body.position_m.z - ground.height_m(place_m);
            if height_m >= OUT_OF_REACH_M
                || height_m >= OUT_OF_GENTLE_REACH_M && ground.is_gentle(place_m)
            {
                continue;
            }
            let deepest = self.least(body, ground, |it| it.height_m * it.below.normal.z);
            if deepest.height_m < 0.0 {
                let normal = deepest.below.normal;
                body.position_m -= normal * (deepest.height_m * normal.z);
                // Where the ground bends, that can leave another point under it.
                body.position_m.z -= min(0.0, self.lowest(body, ground).height_m);
                return Some(deepest);
            }
        }
        None
    }
}
