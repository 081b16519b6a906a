//! What can be asked of any craft's physics, which has a method of the same name for each.

use updraft_math::{Mat3, Vec2, Vec3};
use updraft_sim::craft::{Attitude, Events, State, Weight};

use crate::{Craft, Spec, any_craft};

impl Craft {
    /// What its kind is like.
    pub fn spec(&self) -> &'static Spec {
        Spec::of(self.kind())
    }

    /// What it is doing. A glider is [`State::OnWheels`] while its pilot runs.
    pub fn state(&self) -> State {
        any_craft!(&self.0, craft => craft.state())
    }

    /// Where the origin is. Its z is the height above the sea.
    pub fn position_m(&self) -> Vec3 {
        any_craft!(&self.0, craft => craft.position_m())
    }

    /// The velocity over the ground, in world axes.
    pub fn velocity_mps(&self) -> Vec3 {
        any_craft!(&self.0, craft => craft.velocity_mps())
    }

    /// Heading, pitch and roll, which may be worked out on each call.
    pub fn attitude(&self) -> Attitude {
        any_craft!(&self.0, craft => craft.attitude())
    }

    /// The rotation from body axes to the world.
    pub fn rotation(&self) -> Mat3 {
        any_craft!(&self.0, craft => craft.rotation())
    }

    /// The stick after shaping and easing, from −1 to 1. It leads the attitude.
    pub fn slewed_stick(&self) -> Vec2 {
        any_craft!(&self.0, craft => craft.slewed_stick())
    }

    /// The pilot's weight.
    pub fn weight(&self) -> Weight {
        any_craft!(&self.0, craft => craft.weight())
    }

    /// Whether it has ever been in the air.
    pub fn has_flown(&self) -> bool {
        any_craft!(&self.0, craft => craft.has_flown())
    }

    /// How far the origin is above the wheels or the feet.
    pub fn origin_height_m(&self) -> f32 {
        self.spec().origin_height_m
    }

    /// Throws it back from a solid that moves at `solid_mps`, to `clear_m` outside that.
    #[cold]
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        any_craft!(&mut self.0, craft => craft.hit_obstacle(clear_m, solid_mps))
    }

    /// Calls `visit` with every number of its state, always in the same order.
    pub fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
        any_craft!(&self.0, craft => craft.visit_state(visit));
    }
}
