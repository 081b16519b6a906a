//! The closed form, with no air.
//!
//! On level ground it comes to the textbook's θ = ½·asin(d·g/v²) and 90° − θ.

use updraft_math::{Magnitude, Vec3, max, sin_cos, sqrt};

use super::family::Family;
use super::{Aim, Arc, GRAVITY_MPS2, NoSolution, Solution, check, energy_j};

/// Both arcs to a target that is `offset_m` from the muzzle.
///
/// Straight above or below, the low arc goes directly and the high one falls on the target.
pub fn solve(speed_mps: f32, mass_kg: f32, offset_m: Vec3) -> Result<Solution, NoSolution> {
    check(speed_mps, mass_kg, offset_m)?;
    let family = Family { offset_m, lift_mps2: Vec3::Z * (0.5 * GRAVITY_MPS2) };
    let times_s = family.times_s(speed_mps).ok_or_else(|| NoSolution::OutOfRange {
        least_speed_mps: Some(family.least_speed_mps()),
        greatest_range_m: greatest_range_m(speed_mps, offset_m.z),
    })?;
    let [low, high] = times_s.map(|time_s| {
        let launch_mps = family.launch_mps(time_s);
        let arrival_mps = launch_mps - Vec3::Z * (GRAVITY_MPS2 * time_s);
        let (rise_mps, impact_mps) = (max(launch_mps.z, 0.0), arrival_mps.magnitude());
        Arc {
            aim: Aim { speed_mps, ..Aim::along(launch_mps) },
            time_s,
            peak_m: rise_mps * rise_mps / (2.0 * GRAVITY_MPS2),
            fall_mps: -arrival_mps.z,
            impact_mps,
            energy_j: energy_j(mass_kg, impact_mps),
        }
    });
    Ok(Solution { low, high })
}

/// The least muzzle speed that reaches a target `offset_m` from the muzzle.
pub fn least_speed_mps(offset_m: Vec3) -> f32 {
    Family { offset_m, lift_mps2: Vec3::Z * (0.5 * GRAVITY_MPS2) }.least_speed_mps()
}

/// How far a shot can carry to ground `rise_m` above the muzzle; 0 if it cannot get so high.
pub fn greatest_range_m(speed_mps: f32, rise_m: f32) -> f32 {
    speed_mps * sqrt(speed_mps * speed_mps - 2.0 * GRAVITY_MPS2 * rise_m) / GRAVITY_MPS2
}

/// How far a shot carries over level ground: v²·sin 2θ / g.
pub fn level_range_m(speed_mps: f32, elevation_rad: f32) -> f32 {
    speed_mps * speed_mps * sin_cos(2.0 * elevation_rad).0 / GRAVITY_MPS2
}
