//! Every craft, behind the methods that they share. Each has a file with its [`Spec`] and its start.

#![no_std]
#![forbid(unsafe_code)]

mod glider;
mod gyrocopter;
mod outset;
mod pilots;
mod spec;

use updraft_formats::task::{CraftKind, Task};
use updraft_math::{Mat3, Vec2, Vec3};
use updraft_sim::craft::{Air, Attitude, Controls, Engine, Events, State, Weight};
use updraft_sim::glider::Glider;
use updraft_sim::gyro::Gyro;
use updraft_world::floor::Floor;
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use self::outset::Outset;
pub use self::pilots::Pilot;
pub use self::spec::{Chase, Drive, Gear, Spec, Tool};

/// What is being flown.
#[derive(Clone, Debug, PartialEq)]
pub enum Craft {
    /// The gyrocopter.
    Gyro(Gyro),
    /// The hang glider.
    Glider(Glider),
}

macro_rules! any_craft {
    ($self:ident, $craft:ident => $body:expr) => {
        match $self {
            Self::Gyro($craft) => $body,
            Self::Glider($craft) => $body,
        }
    };
}

impl Craft {
    /// The task's craft, where the task begins.
    #[inline(never)]
    pub fn at_start(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
        let outset = Outset::of(task, terrain);
        match task.craft {
            CraftKind::Gyrocopter => Self::Gyro(gyrocopter::set_out(outset, task, weight)),
            CraftKind::Glider => Self::Glider(glider::set_out(outset, weight)),
        }
    }

    /// Advances by [`STEP_S`].
    pub fn step(&mut self, controls: Controls, air: Air, floor: &Floor) -> Events {
        any_craft!(self, craft => craft.step(controls, air, floor, STEP_S))
    }

    /// Crashes against something that is not the floor, and stops at a place clear of it.
    #[inline(never)]
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        any_craft!(self, craft => craft.hit_obstacle(clear_m, solid_mps))
    }

    /// Gives every number in its state, for a digest.
    pub fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
        any_craft!(self, craft => craft.visit_state(visit));
    }

    /// Which craft it is.
    pub fn kind(&self) -> CraftKind {
        match self {
            Self::Gyro(_) => CraftKind::Gyrocopter,
            Self::Glider(_) => CraftKind::Glider,
        }
    }

    /// What its kind is like.
    pub fn spec(&self) -> &'static Spec {
        Spec::of(self.kind())
    }

    /// Its engine, if it has one.
    pub fn engine(&self) -> Option<Engine> {
        match self {
            Self::Gyro(gyro) => Some(gyro.engine()),
            Self::Glider(_) => None,
        }
    }

    /// The glider, if that is what it is.
    pub fn glider(&self) -> Option<&Glider> {
        if let Self::Glider(glider) = self { Some(glider) } else { None }
    }

    /// What it is doing. A glider is [`State::OnWheels`] while its pilot runs.
    pub fn state(&self) -> State {
        any_craft!(self, craft => craft.state())
    }

    /// Where the origin is. Its z is the height above the sea.
    pub fn position_m(&self) -> Vec3 {
        any_craft!(self, craft => craft.position_m())
    }

    /// The velocity over the ground, in world axes.
    pub fn velocity_mps(&self) -> Vec3 {
        any_craft!(self, craft => craft.velocity_mps())
    }

    /// Heading, pitch and roll. The glider's are worked out on each call.
    pub fn attitude(&self) -> Attitude {
        any_craft!(self, craft => craft.attitude())
    }

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        any_craft!(self, craft => craft.rotation())
    }

    /// The stick after shaping and easing, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        any_craft!(self, craft => craft.slewed_stick())
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        any_craft!(self, craft => craft.weight())
    }

    /// Whether it has ever been in the air.
    pub fn has_flown(&self) -> bool {
        any_craft!(self, craft => craft.has_flown())
    }

    /// How far the origin is above the wheels or the feet.
    pub fn origin_height_m(&self) -> f32 {
        self.spec().origin_height_m
    }
}
