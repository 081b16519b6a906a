//! What can be asked of any craft's physics, which has a method of the same name for each.

use updraft_math::{Mat3, Vec2, Vec3};
use updraft_sim::craft::{Attitude, State, Weight};

use crate::{Craft, Spec, any_craft};

impl Craft {
    /// What its kind is like.
    pub fn spec(&self) -> &'static Spec {
        Spec::of(self.kind())
    }

    /// What it is doing. A craft without wheels is [`State::OnWheels`] while its pilot runs or slides.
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

    /// Changes that velocity, as a blow, a load or a treetop does.
    #[cold]
    pub fn shove(&mut self, change_mps: Vec3) {
        any_craft!(&mut self.0, craft => craft.shove(change_mps));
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

    /// Calls `visit` with every number of its state, always in the same order.
    pub fn visit_state(&self, visit: &mut dyn FnMut(f32)) {
        any_craft!(&self.0, craft => craft.visit_state(visit));
    }
}
