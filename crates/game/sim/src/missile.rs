//! The gyrocopter's missiles. They fly straight, with no gravity and no homing.
//!
//! ```
//! use updraft_math::Vec3;
//! use updraft_sim::missile::Launcher;
//!
//! let mut launcher = Launcher::default();
//! assert!(launcher.fire(Vec3::ZERO, Vec3::Y, 50.0));
//! let mut steps = 0;
//! while launcher.missiles().count() > 0 {
//!     launcher.step(Vec3::ZERO, 1.0 / 60.0, &mut |_, to_m| to_m.y > 300.0);
//!     steps += 1;
//! }
//! // 1.15 s to reach 300 m/s, over 213 m, and 0.29 s for the rest: 86.4 steps.
//! assert_eq!(steps, 87);
//! ```

use updraft_math::{Vec3, max, min};

use crate::decay::{snap, snap_vector};

/// How much faster than the craft a missile leaves.
pub const LAUNCH_SPEED_MPS: f32 = 20.0;
/// How quickly it gains speed.
pub const ACCELERATION_MPS2: f32 = 200.0;
/// The speed that it settles at.
pub const TOP_SPEED_MPS: f32 = 300.0;
/// At that speed it drifts at this many times the wind at the craft.
pub const DRIFT: f32 = 6.0;
/// How long it lasts.
pub const LIFE_S: f32 = 5.0;

const SLOTS: usize = 2;
const INTERVAL_S: f32 = 0.5;
const LEAST_BUSY_S: f32 = 2.0;

/// A missile in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Missile {
    position_m: Vec3,
    axis: Vec3,
    speed_mps: f32,
    age_s: f32,
}

impl Missile {
    /// Where it is.
    pub fn position_m(&self) -> Vec3 {
        self.position_m
    }

    /// The unit vector that it points along.
    pub fn axis(&self) -> Vec3 {
        self.axis
    }

    /// Its velocity, apart from drift.
    pub fn velocity_mps(&self) -> Vec3 {
        self.axis * self.speed_mps
    }

    /// The time since it was fired.
    pub fn age_s(&self) -> f32 {
        self.age_s
    }

    fn fly(&mut self, wind_mps: Vec3, dt_s: f32) {
        self.speed_mps = min(self.speed_mps + ACCELERATION_MPS2 * dt_s, TOP_SPEED_MPS);
        let drift_mps = snap_vector(wind_mps) * (self.speed_mps * (DRIFT / TOP_SPEED_MPS));
        self.position_m = snap_vector(self.position_m + (self.velocity_mps() + drift_mps) * dt_s);
        self.age_s += dt_s;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Slot {
    missile: Missile,
    is_flying: bool,
    busy_s: f32,
}

impl Slot {
    fn is_free(&self) -> bool {
        !self.is_flying && self.busy_s == 0.0
    }
}

/// Endless missiles: two in flight at once, half a second apart, and each slot busy for at
/// least two seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Launcher {
    slots: [Slot; SLOTS],
    ready_in_s: f32,
}

impl Launcher {
    /// Whether a missile would leave now.
    pub fn is_ready(&self) -> bool {
        self.ready_in_s == 0.0 && self.slots.iter().any(Slot::is_free)
    }

    /// Whether stepping would change nothing.
    pub fn is_idle(&self) -> bool {
        self.slots.iter().all(Slot::is_free)
    }

    /// Fires along the unit vector `axis` if it is ready, and tells whether it was.
    pub fn fire(&mut self, from_m: Vec3, axis: Vec3, craft_speed_mps: f32) -> bool {
        let slot = self.slots.iter_mut().find(|slot| slot.is_free());
        let Some(slot) = slot.filter(|_| self.ready_in_s == 0.0) else { return false };
        let (axis, speed_mps) = (snap_vector(axis), craft_speed_mps + LAUNCH_SPEED_MPS);
        let missile = Missile { position_m: from_m, axis, speed_mps, age_s: 0.0 };
        *slot = Slot { missile, is_flying: true, busy_s: LEAST_BUSY_S };
        self.ready_in_s = INTERVAL_S;
        true
    }

    /// Advances by `dt_s`, which is held between 0.01 and 0.1 s. `hits` is given the two ends of
    /// each missile's move, and tells whether the missile burst on the way.
    pub fn step(&mut self, wind_mps: Vec3, dt_s: f32, hits: &mut dyn FnMut(Vec3, Vec3) -> bool) {
        let dt_s = crate::held_step_s(dt_s);
        let run_down = |timer_s: &mut f32| *timer_s = snap(max(0.0, *timer_s - dt_s));
        run_down(&mut self.ready_in_s);
        for slot in &mut self.slots {
            run_down(&mut slot.busy_s);
            if slot.is_flying {
                let from_m = slot.missile.position_m;
                slot.missile.fly(wind_mps, dt_s);
                slot.is_flying =
                    !hits(from_m, slot.missile.position_m) && slot.missile.age_s < LIFE_S;
            }
        }
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> impl Iterator<Item = &Missile> {
        self.slots.iter().filter(|slot| slot.is_flying).map(|slot| &slot.missile)
    }

    /// Calls `visit` with every number of the state, always in the same order.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self { slots, ready_in_s } = *self;
        visit(ready_in_s);
        for Slot { missile, is_flying, busy_s } in slots {
            let Missile { position_m, axis, speed_mps, age_s } = missile;
            let groups: [&[f32]; 3] = [
                &position_m.to_array(),
                &axis.to_array(),
                &[speed_mps, age_s, is_flying.into(), busy_s],
            ];
            groups.into_iter().flatten().for_each(|&number| visit(number));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A power of two, so that sums of it are exact.
    const STEP_S: f32 = 1.0 / 64.0;

    fn wait(launcher: &mut Launcher, steps: u32, hit: bool) {
        (0..steps).for_each(|_| launcher.step(Vec3::X, STEP_S, &mut |_, _| hit));
    }

    fn fire(launcher: &mut Launcher) -> bool {
        let was_ready = launcher.is_ready();
        assert_eq!(launcher.fire(Vec3::ZERO, Vec3::Y, 80.0), was_ready);
        was_ready
    }

    #[test]
    fn a_missile_speeds_up_drifts_and_lasts_five_seconds() {
        let mut launcher = Launcher::default();
        fire(&mut launcher);
        wait(&mut launcher, 319, false);
        let missile = *launcher.missiles().next().unwrap();
        assert_eq!(missile.velocity_mps(), Vec3::Y * TOP_SPEED_MPS);
        // A second at a mean of 200 m/s, and four at 300.
        assert!(missile.position_m().abs_diff_eq(Vec3::new(28.0, 1400.0, 0.0), 4.0));
        assert!((missile.position_m().x / missile.position_m().y - 0.02).abs() < 1e-5);
        wait(&mut launcher, 1, false);
        assert!(launcher.is_idle());
    }

    #[test]
    fn two_fly_at_once_half_a_second_apart() {
        let mut launcher = Launcher::default();
        assert!(fire(&mut launcher));
        wait(&mut launcher, 31, false);
        assert!(!fire(&mut launcher));
        wait(&mut launcher, 1, false);
        assert!(fire(&mut launcher));
        wait(&mut launcher, 200, false);
        assert!(!fire(&mut launcher));
    }

    #[test]
    fn a_slot_is_busy_for_two_seconds_however_soon_its_missile_bursts() {
        let mut launcher = Launcher::default();
        fire(&mut launcher);
        wait(&mut launcher, 32, true);
        fire(&mut launcher);
        wait(&mut launcher, 95, true);
        assert_eq!((launcher.missiles().count(), launcher.is_ready()), (0, false));
        wait(&mut launcher, 1, true);
        assert!(launcher.is_ready());
    }
}
