//! A gun and its target on an island.

use updraft_formats::cannon::PIVOT_HEIGHT_M;
use updraft_math::{Magnitude, Vec2, Vec3};
use updraft_sim::ballistics::{Arc, Projectile, Shot};
use updraft_world::terrain::Terrain;

/// A shot is tested against the land at this many points.
const POINTS: u16 = 2000;
/// A shot that lands this near the target has hit it.
const NEAR_ENOUGH_M: f32 = 10.0;

pub struct Site<'a> {
    terrain: Terrain<'a>,
    muzzle_m: Vec3,
    target_m: Vec3,
}

impl<'a> Site<'a> {
    /// Both stand on the ground, or on the sea.
    pub fn new(terrain: Terrain<'a>, from_m: Vec2, to_m: Vec2) -> Self {
        let muzzle_m = from_m.extend(terrain.height_m(from_m) + PIVOT_HEIGHT_M);
        Self { terrain, muzzle_m, target_m: to_m.extend(terrain.height_m(to_m)) }
    }

    pub fn range_and_rise_m(&self) -> [f32; 2] {
        let offset_m = self.target_m - self.muzzle_m;
        [offset_m.truncate().magnitude(), offset_m.z]
    }

    /// Whether a shot gets there. The arc and the wind take the way to the target as north.
    pub fn is_clear(&self, arc: &Arc, shell: Projectile, wind_mps: Vec2) -> bool {
        let ahead = (self.target_m - self.muzzle_m).truncate().direction_or(Vec2::Y);
        let mut shot = Shot::fire(shell, Vec3::ZERO, arc.aim.velocity_mps());
        (1..POINTS).all(|point| {
            shot.fly_to(arc.time_s * f32::from(point) / f32::from(POINTS), &wind_mps.extend(0.0));
            let Vec3 { x, y, z } = shot.now().position_m;
            let at_m = self.muzzle_m + (ahead * y - ahead.perp() * x).extend(z);
            at_m.z >= self.terrain.height_m(at_m.truncate())
                || (at_m - self.target_m).magnitude() < NEAR_ENOUGH_M
        })
    }
}
