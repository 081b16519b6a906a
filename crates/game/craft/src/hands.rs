//! From what the autopilot wants of a craft to what it does with the controller.

use updraft_math::{Vec2, Vec3};
use updraft_sim::craft::GRAVITY_MPS2;

use crate::{Craft, any_craft};

/// Slower than this, a craft is flown as though it were doing this, to keep divisions safe.
pub const LEAST_SPEED_MPS: f32 = 10.0;

/// What the autopilot wants of a craft.
#[derive(Clone, Copy, Debug)]
pub struct Manoeuvre {
    /// Positive turns left.
    pub turn_radps: f32,
    /// Positive is up.
    pub climb_mps: f32,
    /// An engine holds this speed. A wing gives up its climb rather than fly slower. Jets hold it
    /// along the nose, and it may be backward. Springs aim along it and the climb.
    pub speed_mps: f32,
    /// What else to do.
    pub action: Action,
}

/// What the autopilot does besides steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Nothing.
    None,
    /// Holds the sight up. Stopping fires.
    Aim,
    /// Closes the throttle, flares with the nose held down, or holds the brake.
    Brake,
    /// Flares to land, or beats the wings to hover.
    Flare,
    /// Opens the parachute.
    Open,
    /// Boosts a jump.
    Boost,
}

/// What a craft is able to do just now.
#[derive(Clone, Copy, Debug)]
pub struct Agility {
    /// The rate of its tightest turn. It is never zero.
    pub tightest_radps: f32,
    /// The share of that turn that it is making, with positive to the left.
    pub turning: f32,
    /// The most that it could climb at for the next few seconds.
    pub best_climb_mps: f32,
}

/// How the controller is held until the autopilot's next thought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grip {
    /// The shares of full bank and pitch, with the stick's signs.
    pub response: Vec2,
    /// From 0 to 1, what [`Craft::buttons`] works towards: an engine's power, or a flare.
    pub power: f32,
    /// Whether it works the button for less power: in place of the other, or for springs as well.
    pub is_by_less: bool,
}

/// How a craft is brought down on a spot.
#[derive(Debug)]
pub struct Descent {
    /// The slope of the last part of the path.
    pub slope: f32,
    /// The length of that part.
    pub final_m: f32,
    /// Before that it may be this steep.
    pub steepest_slope: f32,
    /// A second attempt comes down at this slope.
    pub circuit_slope: f32,
}

/// What a craft's `hands.rs` says of its physics.
pub(crate) trait Hands {
    fn agility(&self, speed_mps: f32, updraft_mps: f32) -> Agility;
    fn grip(&self, manoeuvre: &Manoeuvre, air_mps: Vec3) -> Grip;
    fn buttons(&self, grip: &Grip, steps: u32) -> [bool; 2];
    fn ground_buttons(&self, takes_off: bool) -> [bool; 2];
}

impl Craft {
    /// What it can do at a speed over the map, of at least [`LEAST_SPEED_MPS`], in rising air.
    pub fn agility(&self, speed_mps: f32, updraft_mps: f32) -> Agility {
        any_craft!(&self.0, craft => craft.agility(speed_mps, updraft_mps))
    }

    /// The grip that flies a manoeuvre, in air that moves so.
    pub fn grip(&self, manoeuvre: &Manoeuvre, air_mps: Vec3) -> Grip {
        any_craft!(&self.0, craft => craft.grip(manoeuvre, air_mps))
    }

    /// Whether to hold the buttons for more and for less power in this step. A count of `steps`
    /// gives the beat to a craft that is flown in pulses.
    pub fn buttons(&self, grip: &Grip, steps: u32) -> [bool; 2] {
        any_craft!(&self.0, craft => craft.buttons(grip, steps))
    }

    /// Likewise on the ground, to take off or else to stop.
    pub fn ground_buttons(&self, takes_off: bool) -> [bool; 2] {
        any_craft!(&self.0, craft => craft.ground_buttons(takes_off))
    }
}

/// The height that is won by slowing from one speed to another.
pub fn height_for_m(from_mps: f32, to_mps: f32) -> f32 {
    (from_mps * from_mps - to_mps * to_mps) / (2.0 * GRAVITY_MPS2)
}
