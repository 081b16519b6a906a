//! The luck of a mishap. It is drawn from where that happens, so a replay meets the same.

use fastrand::Rng;
use updraft_math::{Magnitude, Vec3, lerp, max, vec3};

use crate::body::Body;
use crate::decay::snap_vector;

const SLOWEST_SPIN_RADPS: f32 = 3.5;
const FASTEST_SPIN_RADPS: f32 = 14.0;
/// A treetop leaves a pilot this share of their speed, and at least enough to get clear of it.
const THROWN_SHARE: f32 = 0.9;
const SLOWEST_THROW_MPS: f32 = 6.0;

fn luck(body: &Body) -> Rng {
    let [x, y, z] = body.position_m.to_array().map(f32::to_bits);
    Rng::with_seed(u64::from(x ^ z.rotate_left(16)) << 32 | u64::from(y))
}

/// Sets a body spinning about every axis.
pub(crate) fn spin(body: &mut Body) {
    let mut luck = luck(body);
    body.rate_radps = Vec3::from([(); 3].map(|()| {
        let share = 2.0 * luck.f32() - 1.0;
        lerp(SLOWEST_SPIN_RADPS, FASTEST_SPIN_RADPS, share.abs()).copysign(share)
    }));
}

/// Throws a body up and off a treetop, any way round.
pub(crate) fn throw_off(body: &mut Body) {
    let mut luck = luck(body);
    let way = snap_vector(vec3(luck.f32() - 0.5, luck.f32() - 0.5, 0.3)).direction_or(Vec3::Z);
    let speed_mps = max(SLOWEST_THROW_MPS, THROWN_SHARE * body.velocity_mps.magnitude());
    body.velocity_mps = snap_vector(way * speed_mps);
}
