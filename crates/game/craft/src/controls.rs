//! All that a pilot does in one step, its form in a replay, and how a craft takes it.

use updraft_formats::task::Task;
use updraft_math::{Vec2, clamp, round_to_integer, vec2};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::boots::Boots;
use updraft_sim::craft::{self, Air, Attitude, Engine, Events, Weight};
use updraft_sim::skydiver::Skydiver;
use updraft_world::floor::Floor;

use crate::outset::Outset;
use crate::{Craft, Standoff, any_craft};

/// Steps from the centre to full deflection. A power of two, so that decoding is exact.
const FULL: f32 = 4096.0;

/// What the stick does in a craft with a wing or a rotor.
pub(crate) const BANKING_USES: [&str; 2] =
    ["Bank to turn; forward dives", "Bank to turn; forward climbs"];

/// The pilot's inputs for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The stick after its dead zone, from −1 to 1. Right banks right; forward lowers the nose.
    pub stick: Vec2,
    /// A: starts the engine and raises the power, or flares. It wins over `throttle_down`.
    pub throttle_up: bool,
    /// B: lowers the power and brakes, or flares.
    pub throttle_down: bool,
    /// Z: raises the sight or the viewfinder. Letting go fires, or takes the picture. Or it brakes.
    pub aim: bool,
    /// If the sight is lowered in this step, nothing is fired and no picture is taken.
    pub hold_fire: bool,
}

impl Controls {
    /// Two big-endian words, each 14 bits of one axis and two bits for buttons. A flight goes by
    /// these bytes alone, so they replay it exactly.
    ///
    /// ```
    /// use updraft_craft::Controls;
    /// let controls = Controls { stick: [-1.0, 0.25].into(), aim: true, ..Controls::default() };
    /// assert_eq!(Controls::from_bytes(controls.to_bytes()), controls);
    /// ```
    pub fn to_bytes(self) -> [u8; 4] {
        let word = |axis: f32, high: bool, low: bool| {
            let steps: i16 = round_to_integer(clamp(axis, -1.0, 1.0) * FULL);
            (steps << 2 | i16::from(high) << 1 | i16::from(low)).to_be_bytes()
        };
        let [a, b] = word(self.stick.x, self.throttle_up, self.throttle_down);
        let [c, d] = word(self.stick.y, self.hold_fire, self.aim);
        [a, b, c, d]
    }

    /// The inverse of [`Controls::to_bytes`]. Any bytes give controls that are in range.
    pub fn from_bytes([a, b, c, d]: [u8; 4]) -> Self {
        let axis = |word| clamp(f32::from(i16::from_be_bytes(word) >> 2) / FULL, -1.0, 1.0);
        Self {
            stick: vec2(axis([a, b]), axis([c, d])),
            throttle_up: b & 2 != 0,
            throttle_down: b & 1 != 0,
            aim: d & 1 != 0,
            hold_fire: d & 2 != 0,
        }
    }
}

impl From<Controls> for craft::Controls {
    fn from(Controls { stick, throttle_up, throttle_down, .. }: Controls) -> Self {
        Self { stick, throttle_up, throttle_down }
    }
}

/// What a craft's `controls.rs` says of its physics.
pub(crate) trait Controlled {
    fn set_out(outset: Outset, task: &Task, weight: Weight) -> Self;
    fn obey(&mut self, controls: Controls, air: Air, floor: &Floor, footing: Footing) -> Events;
    fn meet(&mut self, solid: Solid) -> Events;
    fn fuelled_engine(&self) -> Option<Engine>;
    fn is_near_stall(&self) -> bool;
    fn is_flaring(&self) -> bool;
    fn rough_attitude(&self) -> Attitude;

    /// Where the camera stands, if that depends on what the craft is doing.
    fn standoff(&self, usual: Standoff) -> Standoff {
        usual
    }

    /// What its gauge shows in place of an engine's power.
    fn exertion(&self) -> Option<f32> {
        None
    }

    fn as_diver(&self) -> Option<&Skydiver> {
        None
    }

    fn as_diver_mut(&mut self) -> Option<&mut Skydiver> {
        None
    }

    fn as_springs(&self) -> Option<&Boots> {
        None
    }

    // The rest are for a craft that perches.

    /// The origin's height when it stands, if that depends on its pilot.
    fn stature_m(&self, usual_m: f32) -> f32 {
        usual_m
    }

    fn has_perched(&self) -> bool {
        false
    }

    fn top_up(&mut self, _share: f32) {}
    fn rebound(&mut self, _solid: Solid, _share: f32) {}
}

impl Craft {
    /// Advances by one of the game's steps. `footing` is what the floor means to a craft that perches.
    pub fn step(
        &mut self,
        controls: Controls,
        air: Air,
        floor: &Floor,
        footing: Footing,
    ) -> Events {
        any_craft!(&mut self.0, craft => craft.obey(controls, air, floor, footing))
    }

    /// Throws it back from a wall or a ceiling, with whatever harm that does.
    #[cold]
    pub fn meet(&mut self, solid: Solid) -> Events {
        any_craft!(&mut self.0, craft => craft.meet(solid))
    }

    /// Bounces a craft that perches off something harmless, with a share of its speed.
    #[cold]
    pub fn rebound(&mut self, solid: Solid, share: f32) {
        any_craft!(&mut self.0, craft => craft.rebound(solid, share));
    }

    /// Whether its feet met an open perch in the last step, gently enough to clear it.
    pub fn has_perched(&self) -> bool {
        any_craft!(&self.0, craft => craft.has_perched())
    }

    /// Gives it the share of a tank that a perch holds.
    pub fn top_up(&mut self, share: f32) {
        any_craft!(&mut self.0, craft => craft.top_up(share));
    }

    /// How far the origin is above the wheels or the feet.
    pub fn origin_height_m(&self) -> f32 {
        any_craft!(&self.0, craft => craft.stature_m(self.spec().origin_height_m))
    }

    /// Its engine, if it has one.
    pub fn engine(&self) -> Option<Engine> {
        any_craft!(&self.0, craft => craft.fuelled_engine())
    }

    /// Whether its wing is in a stall or near one.
    pub fn is_near_stall(&self) -> bool {
        any_craft!(&self.0, craft => craft.is_near_stall())
    }

    /// Whether its pilot has begun to flare, and not yet swung back.
    pub fn is_flaring(&self) -> bool {
        any_craft!(&self.0, craft => craft.is_flaring())
    }

    /// Where the camera that follows it should stand now.
    pub fn standoff(&self) -> Standoff {
        let chase = &self.spec().chase;
        let usual = Standoff { distance_m: chase.distance_m, tilt_rad: chase.tilt_rad };
        any_craft!(&self.0, craft => craft.standoff(usual))
    }

    /// From 0 to 1, how hard wings beat, or what is left of a boost or of a canopy's flare.
    pub fn exertion(&self) -> Option<f32> {
        any_craft!(&self.0, craft => craft.exertion())
    }

    /// The fall of a craft whose drive is [`Falling`](crate::Drive::Falling).
    pub fn diver(&self) -> Option<&Skydiver> {
        any_craft!(&self.0, craft => craft.as_diver())
    }

    /// Likewise for a formation, which pauses it.
    pub fn diver_mut(&mut self) -> Option<&mut Skydiver> {
        any_craft!(&mut self.0, craft => craft.as_diver_mut())
    }

    /// The jumps of a craft whose drive is [`Bounding`](crate::Drive::Bounding).
    pub fn springs(&self) -> Option<&Boots> {
        any_craft!(&self.0, craft => craft.as_springs())
    }

    /// [`Craft::attitude`], or something quicker that does as well for a camera.
    pub fn rough_attitude(&self) -> Attitude {
        any_craft!(&self.0, craft => craft.rough_attitude())
    }
}
