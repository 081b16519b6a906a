//! Every craft, behind the methods that they share. Each has a file with its [`Spec`] and its start.

mod glider;
mod gyrocopter;
mod outset;
mod spec;

use updraft_formats::task::{CraftKind, Task};
use updraft_math::{Mat3, Vec2, Vec3};
use updraft_sim::craft::{Air, Attitude, Controls, Events, State, Weight};
use updraft_sim::glider::Glider;
use updraft_sim::gyro::{Engine, Gyro};

use self::outset::Outset;
pub use self::spec::{Chase, Drive, Gear, Spec, Tool};
use crate::floor::Floor;
use crate::step::STEP_S;
use crate::terrain::Terrain;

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
    #[inline(never)]
    pub(crate) fn at_start(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
        let outset = Outset::of(task, terrain);
        match task.craft {
            CraftKind::Gyrocopter => Self::Gyro(gyrocopter::set_out(outset, task, weight)),
            CraftKind::Glider => Self::Glider(glider::set_out(outset, weight)),
        }
    }

    pub(crate) fn step(&mut self, controls: Controls, air: Air, floor: &Floor) -> Events {
        any_craft!(self, craft => craft.step(controls, air, floor, STEP_S))
    }

    #[inline(never)]
    pub(crate) fn hit_obstacle(&mut self, clear_m: Vec3) -> Events {
        any_craft!(self, craft => craft.hit_obstacle(clear_m))
    }

    pub(crate) fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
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
