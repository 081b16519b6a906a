//! Every row of the reference vectors, from this folder or the one that `UPDRAFT_VECTORS` names.
//!
//! `docs/inside/flight-model.md` describes the files. Never edit a row to make it pass.

mod artillery;
mod belt;
mod boots;
mod glider;
mod gyro;
mod skydiver;
mod table;
mod thermal;
mod wings;

use updraft_math::{Vec2, Vec3};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

/// The step of the reference flights.
const FLIGHT_STEP_S: f32 = 1.0 / 30.0;

/// The reference flights have nothing to hit.
struct Abyss;

impl Ground for Abyss {
    fn at(&self, _: Vec2) -> GroundPoint {
        GroundPoint { height_m: -1e5, normal: Vec3::Z, surface: Surface::Rough }
    }
}
