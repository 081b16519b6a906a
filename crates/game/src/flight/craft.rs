//! Either craft, behind the methods that they share.

use core::f32::consts::PI;

use updraft_formats::task::{CraftKind, Start, Task};
use updraft_math::{Mat3, Vec2, Vec3, atan2, attitude, vec2};
use updraft_sim::glider::{self, Glider};
use updraft_sim::gyro::forces::CRUISE_SPEED_MPS;
use updraft_sim::gyro::{
    self, Air, Attitude, CRUISE_POWER, Ceiling, Controls, Events, Gyro, Setup, State, Weight,
};

use super::{Floor, STEP_S};
use crate::terrain::Terrain;

/// How far from the runway's end the craft is parked.
const PARKING_INSET_M: f32 = 30.0;
/// A glider cannot take off, so a start on the ground becomes one this far above it.
const RELEASE_HEIGHT_M: f32 = 100.0;

/// What is being flown.
#[derive(Clone, Debug, PartialEq)]
pub enum Craft {
    /// The gyrocopter.
    Gyro(Gyro),
    /// The hang glider.
    Glider(Glider),
}

macro_rules! either {
    ($self:ident, $craft:ident => $body:expr) => {
        match $self {
            Self::Gyro($craft) => $body,
            Self::Glider($craft) => $body,
        }
    };
}

impl Craft {
    #[inline(never)]
    pub(super) fn at_start(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
        let ceiling = if task.ceiling_pushes_down { Ceiling::PushDown } else { Ceiling::Hold };
        let setup = Setup { weight, ceiling, fuel: task.fuel };
        let cruising = |position_m, velocity_mps, heading_rad| {
            let level = Attitude { heading_rad, ..Attitude::default() };
            Self::Gyro(Gyro::flying(setup, position_m, velocity_mps, level, CRUISE_POWER))
        };
        let is_glider = task.craft == CraftKind::Glider;
        let airfield = terrain.airfield();
        let runway_end = |end: f32, turn_rad: f32| {
            let along_m = end * (airfield.length_m / 2.0 - PARKING_INSET_M);
            (airfield.to_world(vec2(0.0, along_m)), airfield.heading_rad + turn_rad)
        };
        let (place_m, heading_rad) = match task.start {
            Start::Runway => runway_end(-1.0, 0.0),
            Start::RunwayReversed => runway_end(1.0, PI),
            Start::Ground { place_m, heading_rad } => (place_m, heading_rad),
            Start::Air { position_m, heading_rad } if is_glider => {
                return Self::Glider(Glider::launched(weight, position_m, heading_rad));
            }
            Start::Air { position_m, heading_rad } => {
                let velocity_mps = attitude(heading_rad, 0.0, 0.0).y_axis * CRUISE_SPEED_MPS;
                return cruising(position_m, velocity_mps, heading_rad);
            }
            Start::Thrown { position_m, velocity_mps } if is_glider => {
                return Self::Glider(Glider::opened(weight, position_m, velocity_mps));
            }
            Start::Thrown { position_m, velocity_mps } => {
                return cruising(position_m, velocity_mps, atan2(-velocity_mps.x, velocity_mps.y));
            }
        };
        let floor = Floor::near(place_m, task, terrain);
        if is_glider {
            let position_m = place_m.extend(floor.height_m(place_m) + RELEASE_HEIGHT_M);
            Self::Glider(Glider::launched(weight, position_m, heading_rad))
        } else {
            Self::Gyro(Gyro::parked(setup, place_m, heading_rad, &floor))
        }
    }

    pub(super) fn step(&mut self, controls: Controls, air: Air, floor: &Floor) -> Events {
        either!(self, craft => craft.step(controls, air, floor, STEP_S))
    }

    #[inline(never)]
    pub(super) fn hit_obstacle(&mut self, clear_m: Vec3) -> Events {
        either!(self, craft => craft.hit_obstacle(clear_m))
    }

    pub(super) fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
        either!(self, craft => craft.visit_state(visit));
    }

    /// Which craft it is.
    pub fn kind(&self) -> CraftKind {
        match self {
            Self::Gyro(_) => CraftKind::Gyrocopter,
            Self::Glider(_) => CraftKind::Glider,
        }
    }

    /// The gyrocopter, if that is what it is.
    pub fn gyro(&self) -> Option<&Gyro> {
        if let Self::Gyro(gyro) = self { Some(gyro) } else { None }
    }

    /// The glider, if that is what it is.
    pub fn glider(&self) -> Option<&Glider> {
        if let Self::Glider(glider) = self { Some(glider) } else { None }
    }

    /// What it is doing. A glider is [`State::OnWheels`] while its pilot runs.
    pub fn state(&self) -> State {
        either!(self, craft => craft.state())
    }

    /// Where the origin is. Its z is the height above the sea.
    pub fn position_m(&self) -> Vec3 {
        either!(self, craft => craft.position_m())
    }

    /// The velocity over the ground, in world axes.
    pub fn velocity_mps(&self) -> Vec3 {
        either!(self, craft => craft.velocity_mps())
    }

    /// Heading, pitch and roll. The glider's are worked out on each call.
    pub fn attitude(&self) -> Attitude {
        either!(self, craft => craft.attitude())
    }

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        either!(self, craft => craft.rotation())
    }

    /// The stick after shaping and easing, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        either!(self, craft => craft.slewed_stick())
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        either!(self, craft => craft.weight())
    }

    /// Whether it has ever been in the air.
    pub fn has_flown(&self) -> bool {
        either!(self, craft => craft.has_flown())
    }

    /// How far the origin is above the wheels or the feet.
    pub fn origin_height_m(&self) -> f32 {
        match self {
            Self::Gyro(_) => gyro::geometry::ORIGIN_HEIGHT_M,
            Self::Glider(_) => glider::geometry::ORIGIN_HEIGHT_M,
        }
    }
}
