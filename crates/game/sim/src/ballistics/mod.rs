//! Shots in free fall, and the firing solutions that make them hit.
//!
//! [`vacuum::solve`] is the closed form. [`Solver`] allows for drag, wind and a moving target by
//! flying the same [`Shot`] as the game does, a little in each frame.
//!
//! ```
//! use updraft_math::{Vec3, vec3};
//! use updraft_sim::ballistics::{Projectile, Shot, Solver};
//!
//! let shell = Projectile::shell(20.0, 0.0002);
//! let (wind_mps, target_m) = (vec3(6.0, 0.0, 0.0), vec3(300.0, 1500.0, 40.0));
//! let arc = Solver::new(shell, Vec3::ZERO, 200.0, &target_m).finish(&wind_mps, &target_m)?.high;
//! let mut shot = Shot::fire(shell, Vec3::ZERO, arc.aim.velocity_mps());
//! shot.fly_to(arc.time_s, &wind_mps);
//! assert!(shot.now().position_m.distance(target_m) < 0.1);
//! # Ok::<(), updraft_sim::ballistics::NoSolution>(())
//! ```

mod family;
mod reach;
mod shot;
mod solver;
pub mod vacuum;

use core::fmt;

use updraft_math::{Magnitude, Vec2, Vec3, atan2, sin_cos, vec3};

pub use self::shot::{Motion, Projectile, Shot, Wind};
pub use self::solver::{STRIDES_PER_STEP, Solver, Target};

/// The pull on a shell.
pub const GRAVITY_MPS2: f32 = 9.81;
/// No muzzle speed may be less than this.
pub const LEAST_SPEED_MPS: f32 = 0.01;
/// Nor more than this.
pub const MOST_SPEED_MPS: f32 = 10_000.0;
/// No target may be farther away, or higher or lower, than this.
pub const FARTHEST_M: f32 = 1e7;
/// A target nearer than this is at the muzzle.
const NEAREST_M: f32 = 1e-3;
const MOST_MASS_KG: f32 = 1e9;

/// How a gun is laid and loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    /// Left from north.
    pub bearing_rad: f32,
    /// Up from level.
    pub elevation_rad: f32,
    /// At the muzzle.
    pub speed_mps: f32,
}

impl Aim {
    /// The aim that gives this velocity at the muzzle.
    pub fn along(velocity_mps: Vec3) -> Self {
        let (level_mps, bearing_rad) = range_and_bearing(velocity_mps.truncate());
        let elevation_rad = atan2(velocity_mps.z, level_mps);
        Self { bearing_rad, elevation_rad, speed_mps: velocity_mps.magnitude() }
    }

    /// The unit vector along the barrel.
    pub fn direction(&self) -> Vec3 {
        let ((left, north), (up, level)) = (sin_cos(self.bearing_rad), sin_cos(self.elevation_rad));
        vec3(-left * level, north * level, up)
    }

    /// The velocity at the muzzle.
    pub fn velocity_mps(&self) -> Vec3 {
        self.direction() * self.speed_mps
    }
}

/// The grid distance to a place, leaving height out, and its bearing, left from north.
pub fn range_and_bearing(offset_m: Vec2) -> (f32, f32) {
    (offset_m.magnitude(), atan2(0.0 - offset_m.x, offset_m.y))
}

/// The kinetic energy, which is what does damage.
pub fn energy_j(mass_kg: f32, speed_mps: f32) -> f32 {
    0.5 * mass_kg * speed_mps * speed_mps
}

/// One way to hit a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arc {
    /// How to lay the gun.
    pub aim: Aim,
    /// The time of flight.
    pub time_s: f32,
    /// The top of the arc above the muzzle, even if that lies beyond the target.
    pub peak_m: f32,
    /// The downward speed at impact; negative for a shot that is still rising.
    pub fall_mps: f32,
    /// The full speed at impact.
    pub impact_mps: f32,
    /// The kinetic energy at impact.
    pub energy_j: f32,
}

/// Both ways to hit a target. At the limit of range they are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solution {
    /// The quicker.
    pub low: Arc,
    /// The slower.
    pub high: Arc,
}

/// Why there is no way to hit a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoSolution {
    /// The muzzle speed is too low.
    OutOfRange {
        /// The least that would reach; `None` if drag stops even [`MOST_SPEED_MPS`] short.
        least_speed_mps: Option<f32>,
        /// How far this speed carries towards the target, at its height; 0 if it is too high.
        greatest_range_m: f32,
    },
    /// The question makes no sense, for this reason.
    Invalid(&'static str),
    /// The search did not settle, as in a wind that is faster than the shot.
    Unsettled,
}

impl fmt::Display for NoSolution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::OutOfRange { .. } => "the target is out of range",
            Self::Invalid(reason) => reason,
            Self::Unsettled => "no solution settles: the drag or the wind is too strong",
        })
    }
}

impl core::error::Error for NoSolution {}

/// Refuses a number outside a range. A NaN is known by its bits, since comparing one would trap.
fn require(number: f32, least: f32, most: f32, reason: &'static str) -> Result<(), NoSolution> {
    let is_finite = number.to_bits() << 1 < f32::INFINITY.to_bits() << 1;
    let number = f32::from_bits(if is_finite { number.to_bits() } else { f32::MAX.to_bits() });
    if (least..=most).contains(&number) { Ok(()) } else { Err(NoSolution::Invalid(reason)) }
}

/// What every solution asks of its question.
fn check(speed_mps: f32, mass_kg: f32, offset_m: Vec3) -> Result<(), NoSolution> {
    let reason = "the speed must be from 0.01 to 10,000 m/s";
    require(speed_mps, LEAST_SPEED_MPS, MOST_SPEED_MPS, reason)?;
    let reason = "the mass must be above 0, and at most a million tonnes";
    require(mass_kg, 1e-9, MOST_MASS_KG, reason)?;
    for part_m in offset_m.to_array() {
        require(part_m, -FARTHEST_M, FARTHEST_M, "the target must be within 10,000 km")?;
    }
    require(offset_m.magnitude(), NEAREST_M, 2.0 * FARTHEST_M, "the target is at the muzzle")
}
