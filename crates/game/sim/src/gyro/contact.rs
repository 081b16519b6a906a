//! Points of the craft against the ground.

use updraft_math::{Magnitude, Vec3, max, min};

use super::body::Body;
use super::geometry::{GEAR_M, HULL_M, ROTOR_RIM_M};
use crate::craft::Part;
use crate::decay::{snap, snap_vector};
use crate::ground::{Ground, Surface};

/// The friction of a sliding contact.
pub(super) const FRICTION: f32 = 0.2;
/// The gear's points barely affect each other, so a few passes settle them.
const SUPPORT_PASSES: usize = 4;

/// One point of the craft and the ground under it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub part: Part,
    pub arm_m: Vec3,
    pub normal: Vec3,
    pub surface: Surface,
    /// The distance along the normal; negative underground.
    pub gap_m: f32,
    /// The distance straight down.
    pub height_m: f32,
}

impl Contact {
    fn probe(body: &Body, part: Part, arm_m: Vec3, ground: &impl Ground) -> Self {
        let point_m = body.locate(arm_m);
        let below = ground.at(point_m.truncate());
        let height_m = snap(point_m.z - below.height_m);
        let (normal, surface) = (snap_vector(below.normal), below.surface);
        Self { part, arm_m, normal, surface, gap_m: height_m * normal.z, height_m }
    }

    /// The three wheels and then the tail skid.
    pub fn of_gear(body: &Body, ground: &impl Ground) -> [Self; 4] {
        GEAR_M.map(|arm_m| Self::probe(body, Part::Wheels, arm_m, ground))
    }

    /// The point of the whole craft that `depth` makes least.
    pub fn least(body: &Body, ground: &impl Ground, depth: impl Fn(&Self) -> f32) -> Self {
        let [mut least, gear @ ..] = Self::of_gear(body, ground);
        let hull = HULL_M.iter().map(|&arm_m| Self::probe(body, Part::Body, arm_m, ground));
        let rim = ROTOR_RIM_M.iter().map(|&arm_m| Self::probe(body, Part::Rotor, arm_m, ground));
        for contact in gear.into_iter().chain(hull).chain(rim) {
            if depth(&contact) < depth(&least) {
                least = contact;
            }
        }
        least
    }

    /// The point's speed into the ground.
    pub fn closing_speed_mps(&self, body: &Body) -> f32 {
        -body.velocity_at(self.arm_m).dot(self.normal)
    }

    /// Stops the point dead against the ground, and lets friction drag on it.
    pub fn scrape(&self, body: &mut Body) {
        let into = body.lever(self.arm_m, self.normal);
        let impulse_mps = max(0.0, -body.speed_along(&into) * into.share);
        body.push(&into, impulse_mps);
        let sliding = along_ground(body.velocity_at(self.arm_m), self.normal);
        let back = body.lever(self.arm_m, -sliding.direction_or(Vec3::ZERO));
        body.push(&back, min(FRICTION * impulse_mps, sliding.magnitude() * back.share));
    }
}

/// The part of `vector` that lies in the plane with this normal.
pub(super) fn along_ground(vector: Vec3, normal: Vec3) -> Vec3 {
    snap_vector(vector - normal * vector.dot(normal))
}

/// Pushes on the gear just enough that no point of it sinks below the ground in this step.
pub(super) fn support(body: &mut Body, gear: &[Contact; 4], dt_s: f32) {
    let mut legs = gear.map(|contact| {
        let allowed_sink_mps = max(0.0, contact.gap_m) / dt_s;
        (body.lever(contact.arm_m, contact.normal), allowed_sink_mps, 0.0)
    });
    for _ in 0..SUPPORT_PASSES {
        for (lever, allowed_sink_mps, load_mps) in &mut legs {
            let excess_mps = -body.speed_along(lever) - *allowed_sink_mps;
            // A later pass may take back what an earlier one gave, but the ground never pulls.
            let change_mps = max(excess_mps * lever.share, -*load_mps);
            if change_mps != 0.0 {
                *load_mps += change_mps;
                body.push(lever, change_mps);
            }
        }
    }
}
