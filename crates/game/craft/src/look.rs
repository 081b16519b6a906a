//! How a craft looks, as plain data that the renderer draws without knowing which craft it is.

pub(crate) mod body;

use core::fmt::Debug;

use updraft_formats::scenery::Model;
use updraft_math::{Mat3, Vec2, Vec3};
use updraft_world::floor::Floor;
use updraft_world::pose::Pose;

use crate::{AnyRigging, Craft, Situation, any_rigged_craft};

/// The posed parts of a craft and its pilot, in the order to draw them.
pub type Figure = heapless::Vec<Part, 9>;

/// One part of a [`Figure`], in the world. A pose's axes may be stretched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A closed model in the craft's colours.
    Frame(Model, Pose),
    /// Likewise one that is seen from both sides.
    Cloth(Model, Pose),
    /// Blades that turn about their pose's z.
    Blades {
        /// The blades themselves.
        model: Model,
        /// Their middle.
        hub: Pose,
        /// The size of their blur.
        radius_m: f32,
        /// How far they have given way to it, from 0 to 1.
        blur: f32,
    },
    /// Something that shines and is seen through, such as a jet.
    Glow(Model, Pose),
    /// The pilot in a seat, by the hips.
    SeatedPilot(Pose),
    /// The whole pilot.
    Pilot(Posture),
    /// The pilot's head and torso, for a body whose limbs are parts of their own.
    Trunk {
        /// The chest, with z towards the head.
        chest: Pose,
        /// The way that the head faces.
        gaze: Mat3,
    },
    /// A model that gives way along its own z, and is lit as it lies.
    Bent {
        /// Its source says which of its corners move.
        model: Model,
        /// Where it is.
        pose: Pose,
        /// How far they move.
        bend_m: f32,
        /// What it is made of.
        make: Make,
    },
}

/// What a [`Part::Bent`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    /// It is closed, and in the colours of the pilot's suit.
    Suit,
    /// It is closed, and in the craft's colours.
    Gear,
    /// Likewise, but seen from both sides.
    Cloth,
}

/// How a body is held, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    /// The chest, with z towards the head.
    pub chest: Pose,
    /// The way that the head faces.
    pub gaze: Mat3,
    /// The point between the hands.
    pub grip_m: Vec3,
    /// How far both legs swing forward.
    pub swing_rad: f32,
    /// How far the right leg swings forward, and the left back.
    pub stride_rad: f32,
}

/// The moment of a picture, which may lie between two steps.
#[derive(Clone, Copy, Debug)]
pub struct Viewing<'a> {
    /// Where the craft is drawn.
    pub pose: Pose,
    /// The clock for what ripples.
    pub time_s: f32,
    /// How far the pilot leans right and forward, from −1 to 1.
    pub lean: Vec2,
    /// The pilot's height, against the medium one's.
    pub stature: f32,
    /// Likewise the pilot's width.
    pub girth: f32,
    /// What a pilot who has fallen lies on.
    pub floor: &'a Floor<'a>,
}

/// The part of a craft's look that never changes.
#[derive(Debug)]
pub struct Appearance {
    /// It fits a ball of this radius.
    pub radius_m: f32,
    /// With the camera this near, blended edges would cost too much.
    pub hard_edges_within_m: f32,
    /// What is seen of it from the pilot's seat, if it has one.
    pub cockpit: Option<&'static Cockpit>,
    /// Its shadow.
    pub shadow: Shadow,
    /// Its ghost.
    pub ghost: Model,
    /// That fits a ball of this radius.
    pub ghost_radius_m: f32,
    /// What its ghost has as well while it is quite upright.
    pub upright_ghost: Option<Model>,
    /// Where it raises dust from the ground, in its own axes.
    pub treads_m: &'static [Vec3],
    /// Likewise where it raises spray when it flies low over the sea.
    pub wash_m: &'static [Vec3],
}

/// What is seen of a craft from the pilot's seat.
#[derive(Debug)]
pub struct Cockpit {
    /// It is drawn round the eye.
    pub model: Model,
    /// Whether its back faces can be left out.
    pub is_closed: bool,
    /// Whether it stays while the pilot aims.
    pub shows_in_sight: bool,
    /// Its instruments, each with its middle about the eye.
    pub dials: &'static [(Dial, Vec3)],
    /// Half the side of each.
    pub dial_radius_m: f32,
}

/// An instrument in a [`Cockpit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// Speed.
    Speed,
    /// Pitch and bank, against a horizon.
    Attitude,
    /// Height above the sea.
    Height,
    /// The rate of climb.
    Climb,
}

/// What a craft casts on the ground.
#[derive(Clone, Copy, Debug)]
pub enum Shadow {
    /// A soft oval, by half its width and length in metres.
    Oval(Vec2),
    /// A flat model.
    Outline(Model),
}

/// The state of whatever moves on a craft only for show. Nothing in it affects the flight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rigging(AnyRigging);

/// What a craft's `look.rs` says of its physics.
pub(crate) trait Look {
    type Rigging: Copy + Debug + Default;

    fn animate(&self, rigging: &mut Self::Rigging, situation: &Situation);
    fn pose(&self, rigging: &Self::Rigging, viewing: &Viewing, figure: &mut Figure);

    /// How many times as wide and as long as its [`Shadow`] the craft is just now.
    fn extent(&self, _: &Self::Rigging) -> Vec2 {
        Vec2::ONE
    }
}

impl Craft {
    /// Moves its rigging on by a step.
    pub fn animate(&self, rigging: &mut Rigging, situation: &Situation) {
        rigging.0 =
            any_rigged_craft!(&self.0, rigging.0, craft, own => craft.animate(own, situation));
    }

    /// Adds its parts to `figure`, which is too large to be worth returning.
    pub fn pose(&self, rigging: &Rigging, viewing: &Viewing, figure: &mut Figure) {
        any_rigged_craft!(&self.0, rigging.0, craft, own => craft.pose(own, viewing, figure));
    }

    /// How many times as wide and as long as its [`Shadow`] it is just now.
    pub fn extent(&self, rigging: &Rigging) -> Vec2 {
        let extent;
        any_rigged_craft!(&self.0, rigging.0, craft, own => extent = craft.extent(own));
        extent
    }
}

/// Adds a part to a figure.
#[inline]
pub(crate) fn show(figure: &mut Figure, part: Part) {
    assert!(figure.push(part).is_ok(), "a craft has more parts than a figure holds");
}

/// Adds a [`Part::Bent`].
#[inline(never)]
pub(crate) fn show_bent(figure: &mut Figure, model: Model, pose: &Pose, bend_m: f32, make: Make) {
    show(figure, Part::Bent { model, pose: *pose, bend_m, make });
}
