//! The one integrator, which both flies a shot and solves for it.

use updraft_math::{Magnitude, Vec3, max};

use super::{GRAVITY_MPS2, energy_j};
use crate::decay::snap_vector;

/// Long strides are cheap to solve with, and gather less rounding than a step a frame would.
const LONGEST_STRIDE_S: f32 = 0.5;
/// In one stride, drag takes about this share of the speed at most.
const MOST_LOSS: f32 = 0.1;

/// The air that a shot flies through.
pub trait Wind {
    /// Its velocity at a place.
    fn at(&self, position_m: Vec3) -> Vec3;
}

/// A wind that is the same everywhere.
impl Wind for Vec3 {
    fn at(&self, _: Vec3) -> Vec3 {
        *self
    }
}

/// Something to fire. Its acceleration is −g·ẑ − k·|v − w|·(v − w), in a wind w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    /// It counts only for the energy.
    pub mass_kg: f32,
    /// k.
    pub drag_per_m: f32,
    /// g.
    pub gravity_mps2: f32,
    /// If there is one, the wind pushes at this many times its velocity, and drag ignores it.
    pub sail_per_s: Option<f32>,
}

impl Projectile {
    /// A shell, under true gravity.
    pub const fn shell(mass_kg: f32, drag_per_m: f32) -> Self {
        Self { mass_kg, drag_per_m, gravity_mps2: GRAVITY_MPS2, sail_per_s: None }
    }

    /// The acceleration, and the share of its speed that drag takes in a second.
    #[inline(never)]
    fn pull(&self, motion: Motion, wind: &dyn Wind) -> (Vec3, f32) {
        let wind_mps = wind.at(motion.position_m);
        let (airflow_mps, push_mps2) = match self.sail_per_s {
            Some(sail_per_s) => (motion.velocity_mps, wind_mps * sail_per_s),
            None => (motion.velocity_mps - wind_mps, Vec3::ZERO),
        };
        let loss_per_s = self.drag_per_m * airflow_mps.magnitude();
        let mut pull_mps2 = push_mps2 - airflow_mps * loss_per_s;
        pull_mps2.z -= self.gravity_mps2;
        (pull_mps2, loss_per_s)
    }
}

/// A place and a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Where.
    pub position_m: Vec3,
    /// How fast, and which way.
    pub velocity_mps: Vec3,
}

/// A projectile in flight.
///
/// It goes in strides of fourth-order Runge-Kutta, with a cubic between them. The strides do not
/// depend on the times that are asked for, so the solver and the game see the very same path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    projectile: Projectile,
    /// The ends of the latest stride.
    from: Motion,
    to: Motion,
    from_s: f32,
    to_s: f32,
    now: Motion,
    peak_m: f32,
}

impl Shot {
    /// A shot at time 0.
    pub fn fire(projectile: Projectile, position_m: Vec3, velocity_mps: Vec3) -> Self {
        let now = Motion { position_m, velocity_mps: snap_vector(velocity_mps) };
        Self { projectile, from: now, to: now, from_s: 0.0, to_s: 0.0, now, peak_m: position_m.z }
    }

    /// Flies on until `time_s` after firing, which must not be earlier than the last time.
    pub fn fly_to(&mut self, time_s: f32, wind: &dyn Wind) {
        while self.to_s < time_s {
            self.stride(wind);
        }
        self.now = self.within_stride(time_s);
    }

    /// Where it is, and how it moves.
    pub fn now(&self) -> Motion {
        self.now
    }

    /// Its kinetic energy.
    pub fn energy_j(&self) -> f32 {
        energy_j(self.projectile.mass_kg, self.now.velocity_mps.magnitude())
    }

    /// The time and the motion at the end of the latest stride.
    pub(super) fn front(&self) -> (f32, Motion) {
        (self.to_s, self.to)
    }

    /// The greatest height, once the strides have passed it.
    pub(super) fn peak_m(&self) -> f32 {
        self.peak_m
    }

    #[inline(never)]
    pub(super) fn stride(&mut self, wind: &dyn Wind) {
        let from = self.to;
        let (mut pull_mps2, loss_per_s) = self.projectile.pull(from, wind);
        let to_s = self.to_s + MOST_LOSS / max(loss_per_s, MOST_LOSS / LONGEST_STRIDE_S);
        let stride_s = to_s - self.to_s;
        let mut probe = from;
        let (mut velocities_mps, mut pulls_mps2) = (from.velocity_mps, pull_mps2);
        for &(share, weight) in &[(0.5, 2.0), (0.5, 2.0), (1.0, 1.0)] {
            probe = Motion {
                position_m: from.position_m + probe.velocity_mps * (share * stride_s),
                velocity_mps: from.velocity_mps + pull_mps2 * (share * stride_s),
            };
            pull_mps2 = self.projectile.pull(probe, wind).0;
            velocities_mps += probe.velocity_mps * weight;
            pulls_mps2 += pull_mps2 * weight;
        }
        let sixth_s = stride_s * (1.0 / 6.0);
        self.to = Motion {
            position_m: from.position_m + velocities_mps * sixth_s,
            velocity_mps: snap_vector(from.velocity_mps + pulls_mps2 * sixth_s),
        };
        (self.from, self.from_s, self.to_s) = (from, self.to_s, to_s);

        let (rising_mps, falling_mps) = (from.velocity_mps.z, -self.to.velocity_mps.z);
        if rising_mps > 0.0 && falling_mps >= 0.0 {
            let top_s = stride_s * rising_mps / max(rising_mps + falling_mps, 1e-6);
            self.peak_m = max(self.peak_m, from.position_m.z + 0.5 * rising_mps * top_s);
        }
    }

    /// Where the latest stride falls through a height that it ends below.
    pub(super) fn fall_through(&self, height_m: f32) -> Vec3 {
        let (mut above_s, mut below_s) = (self.from_s, self.to_s);
        for _ in 0..12 {
            let middle_s = 0.5 * (above_s + below_s);
            let Motion { position_m, velocity_mps } = self.within_stride(middle_s);
            let is_early = position_m.z > height_m || velocity_mps.z > 0.0;
            *if is_early { &mut above_s } else { &mut below_s } = middle_s;
        }
        self.within_stride(below_s).position_m
    }

    /// The cubic that has the stride's position and velocity at both ends.
    #[inline(never)]
    pub(super) fn within_stride(&self, time_s: f32) -> Motion {
        let per_s = 1.0 / max(self.to_s - self.from_s, 1e-9);
        let elapsed_s = time_s - self.from_s;
        let share = elapsed_s * per_s;
        let (first_mps, last_mps) = (self.from.velocity_mps, self.to.velocity_mps);
        let mean_mps = (self.to.position_m - self.from.position_m) * per_s;
        let cubic_mps = first_mps + last_mps - mean_mps * 2.0;
        let square_mps = mean_mps - first_mps - cubic_mps;
        Motion {
            position_m: self.from.position_m
                + (first_mps + (square_mps + cubic_mps * share) * share) * elapsed_s,
            velocity_mps: first_mps + (square_mps * 2.0 + cubic_mps * (3.0 * share)) * share,
        }
    }
}
