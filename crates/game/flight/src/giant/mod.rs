//! The clockwork giant's body and its throwing arm, which a flight and a cannon game share.

mod sling;

use updraft_math::{Magnitude, Vec2, Vec3, cosmetic_direction, max, sqrt, vec3};
use updraft_world::pose::Pose;
use updraft_world::structure::Structure;
use updraft_world::terrain::Terrain;

pub use self::sling::{BOULDER_RADIUS_M, Sling, Throw};

/// The length of a thigh, and of a shin.
pub const LIMB_M: f32 = 17.0;
/// How high its hips are, and how far each is to the side.
pub const HIP_M: Vec3 = vec3(7.0, 0.0, 31.0);
/// The middle of the key in its back.
pub const KEY_M: Vec3 = vec3(0.0, -16.0, 45.0);
/// The middle of the bell on its head.
pub const BELL_M: Vec3 = vec3(0.0, 0.0, 71.0);
/// How far a knee's cog stands out from the leg.
pub const COG_M: f32 = 5.0;
/// Where a boulder leaves its hand.
const HAND_M: Vec3 = vec3(15.0, 6.0, 76.0);
/// A foot comes down this far ahead of its hip, and is lifted this high.
const STRIDE_M: f32 = 9.0;
const LIFT_M: f32 = 4.0;
/// The middle and half the size of the boxes round its legs, its trunk and its head.
const BOXES_M: [[Vec3; 2]; 3] = [
    [vec3(0.0, 0.0, 15.0), vec3(9.5, 4.0, 16.0)],
    [vec3(0.0, 0.0, 43.0), vec3(14.0, 8.0, 12.0)],
    [vec3(0.0, 0.0, 60.0), vec3(6.0, 6.0, 5.5)],
];

/// What has to be broken next. Each has its own way in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The cog on the outside of each knee.
    #[default]
    Knees,
    /// The key, which its body hides from the front.
    Key,
    /// The bell, which is under a lid.
    Bell,
    /// Nothing: it is falling, or has fallen.
    Beaten,
}

/// How the giant stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// The ground between its feet.
    pub place_m: Vec3,
    /// The unit vector along which it faces.
    pub forward: Vec2,
    /// How far it has walked, which says where its legs are.
    pub walked_m: f32,
    /// The share of a full stride that it takes.
    pub gait: f32,
}

impl Stance {
    /// Walking anticlockwise round a circle, this far from the east of it.
    #[inline(never)]
    pub fn on_circle(centre_m: Vec2, radius_m: f32, walked_m: f32, terrain: &Terrain) -> Self {
        let outward = cosmetic_direction(walked_m / radius_m).direction_or(Vec2::X);
        let place_m = centre_m + outward * radius_m;
        let place_m = place_m.extend(terrain.height_m(place_m));
        Self { place_m, forward: outward.perp(), walked_m, gait: 1.0 }
    }

    /// Its own axes, with their origin on the ground.
    #[inline(never)]
    pub fn pose(&self) -> Pose {
        Pose::facing(self.place_m, self.forward.extend(0.0), Vec3::Z)
    }

    /// A point in its own axes.
    #[inline(never)]
    pub fn point_m(&self, local_m: Vec3) -> Vec3 {
        let level_m = self.forward * local_m.y - self.forward.perp() * local_m.x;
        self.place_m + level_m.extend(local_m.z)
    }

    /// How many times a foot has come down.
    pub fn footfalls(&self) -> i32 {
        updraft_math::to_integer(self.walked_m / (core::f32::consts::PI * STRIDE_M) + 0.5)
    }

    /// The hip, the knee and the ankle of the right leg (1) or the left (−1). The foot keeps to the ground.
    #[inline(never)]
    pub fn leg_m(&self, side: f32, terrain: &Terrain) -> [Vec3; 3] {
        let swing = cosmetic_direction(self.walked_m / STRIDE_M) * (side * self.gait);
        let hip_m = self.point_m(HIP_M.with_x(side * HIP_M.x));
        let place_m = hip_m.truncate() + self.forward * (STRIDE_M * swing.y);
        let ankle_m = place_m.extend(terrain.height_m(place_m) + LIFT_M * max(swing.x, 0.0));
        let bent_m = sqrt(max(LIMB_M * LIMB_M - 0.25 * hip_m.distance_squared(ankle_m), 0.0));
        [hip_m, hip_m.midpoint(ankle_m) + (self.forward * bent_m).extend(0.0), ankle_m]
    }

    /// The middle of the cog on a knee.
    pub fn cog_m(&self, side: f32, terrain: &Terrain) -> Vec3 {
        self.leg_m(side, terrain)[1] - (self.forward.perp() * (side * COG_M)).extend(0.0)
    }

    /// Where a boulder leaves from.
    pub fn hand_m(&self) -> Vec3 {
        self.point_m(HAND_M)
    }

    /// What of it is solid.
    pub fn boxes(&self, velocity_mps: Vec3) -> [Structure; 3] {
        BOXES_M.map(|[middle_m, half_size_m]| Structure {
            forward: self.forward,
            velocity_mps,
            ..Structure::still(self.point_m(middle_m), half_size_m)
        })
    }
}

/// All that there is to draw of the giant.
#[derive(Clone, Copy, Debug)]
pub struct Show<'a> {
    /// How it stands.
    pub stance: Stance,
    /// Its arm, and any boulder.
    pub sling: &'a Sling,
    /// What has to be broken next.
    pub phase: Phase,
    /// Whether the right knee and the left are whole.
    pub knees: [bool; 2],
    /// How far the bell's lid is lifted, from 0 to 1.
    pub lid: f32,
    /// The time since it was last wounded.
    pub wounded_s: f32,
}
