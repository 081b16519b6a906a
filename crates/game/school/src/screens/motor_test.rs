//! The motor test: every Rumble Pak, worked by hand.

use updraft_math::{Magnitude, Vec2, min, round_to_integer};
use updraft_rumble::{Buttons, Strength};
use updraft_world::step::STEPS_PER_S;

/// The controls of the motor test, a line each.
pub const MOTOR_TEST_HELP: [&str; 2] =
    ["A: on   B: off   Start: back", "Hold Z and push the stick to vary it"];
/// A line for the motor test to show at all times.
pub const MOTOR_TEST_CAUTION: &str = "Do not remove a pak during play";

/// Sooner than the driver's own limit, so that the screen can say why the motor stopped.
const LONGEST_RUN_STEPS: u32 = 20 * STEPS_PER_S;

#[derive(Clone, Debug, Default)]
pub(crate) struct MotorTest {
    switched_on: bool,
    strength: Strength,
    run_steps: u32,
}

impl MotorTest {
    /// Returns whether the motor has just been stopped for running too long.
    pub fn step(&mut self, pressed: Buttons, held: Buttons, deflection: Vec2) -> bool {
        self.switched_on |= pressed.contains(Buttons::A);
        self.switched_on &= !pressed.contains(Buttons::B);
        let asked = if held.contains(Buttons::Z) {
            let full = f32::from(Strength::FULL.sixteenths());
            Strength::new(round_to_integer(min(deflection.magnitude(), 1.0) * full))
        } else if self.switched_on {
            Strength::FULL
        } else {
            Strength::OFF
        };
        self.run_steps = if asked == Strength::OFF { 0 } else { self.run_steps + 1 };
        let rested = self.run_steps <= LONGEST_RUN_STEPS;
        self.switched_on &= rested;
        self.strength = if rested { asked } else { Strength::OFF };
        self.run_steps == LONGEST_RUN_STEPS + 1
    }

    pub fn strength(&self) -> Strength {
        self.strength
    }

    /// Whether B has a motor to turn off. Otherwise it goes back, as everywhere.
    pub fn is_active(&self) -> bool {
        self.switched_on || self.strength > Strength::OFF
    }
}
