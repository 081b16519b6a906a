//! The glider's lift and drag, in body axes. Flight has no mass.

use updraft_math::{Vec3, clamp, sqrt};

use crate::aerofoil::Aerofoil;
use crate::decay::snap;

pub(super) const SAIL: Aerofoil = Aerofoil {
    lift_by_attack: &LIFT_BY_ATTACK,
    lift_by_speed: &LIFT_BY_SPEED,
    lift_per_m: 3.0,
    drag_by_speed: &DRAG_BY_SPEED,
};

/// The lift coefficient by the angle of attack in degrees.
pub(crate) const LIFT_BY_ATTACK: [(f32, f32); 21] = [
    (-90.0, 0.0),
    (-15.0, 0.005),
    (-12.0, 0.01),
    (-9.0, 0.02),
    (-5.0, 0.03),
    (0.0, 0.1),
    (3.0, 0.4),
    (4.0, 0.4),
    (4.4, 0.5),
    (4.6, 0.85),
    (4.9, 1.05),
    (5.2, 1.0),
    (6.0, 0.85),
    (7.0, 1.05),
    (8.0, 1.43),
    (9.0, 1.65),
    (10.0, 1.85),
    (11.0, 1.85),
    (12.0, 1.15),
    (15.0, 0.8),
    (18.0, 0.5),
];
/// The share of that by airspeed.
const LIFT_BY_SPEED: [(f32, f32); 9] = [
    (0.0, 0.0),
    (0.5, 1.0),
    (20.0, 1.0),
    (30.0, 0.9),
    (35.0, 0.75),
    (40.0, 0.54),
    (50.0, 0.35),
    (60.0, 0.12),
    (100.0, 0.0),
];
/// The share of the lift that a full flare spills.
const FLARE_SPILL: f32 = 0.87;
const THIN_AIR_FROM_M: f32 = 1000.0;
const THIN_AIR_DEPTH_M: f32 = 100.0;

/// The drag coefficient by ground speed. Below 24 m/s it is thrust, which sets the trim speed.
const DRAG_BY_SPEED: [(f32, f32); 17] = [
    (0.0, 0.0),
    (0.3, 0.6),
    (7.0, 0.6),
    (13.0, -1.3),
    (15.0, -2.0),
    (18.0, -2.2),
    (20.0, -2.5),
    (21.0, -1.8),
    (23.9, -1.0),
    (24.0, 0.0),
    (24.1, 1.0),
    (25.0, 1.8),
    (33.5, 2.5),
    (36.0, 0.5),
    (61.0, 0.5),
    (61.5, 20.0),
    (100.0, 50.0),
];

/// The lift along the body's z. `relative_air_mps` is the air's velocity less the craft's.
pub(super) fn lift_mps2(relative_air_mps: Vec3, flare: f32, altitude_m: f32) -> f32 {
    let density = clamp(1.0 - (altitude_m - THIN_AIR_FROM_M) / THIN_AIR_DEPTH_M, 0.0, 1.0);
    snap(SAIL.lift_mps2(relative_air_mps) * (1.0 - FLARE_SPILL * sqrt(flare.abs())) * density)
}
