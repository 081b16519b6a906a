//! A pilot whose hands and feet each go their own way, with elbows and knees that follow.

use core::f32::consts::FRAC_PI_2;

use updraft_formats::scenery::Model;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, cosmetic_direction, max, sqrt, vec3};
use updraft_sim::ground::Ground;
use updraft_world::pose::Pose;
use updraft_world::step::ease;

use super::{Figure, Make, Part, Viewing, show, show_bent};

/// From the soles to the chest, for the medium pilot.
pub const CHEST_HEIGHT_M: f32 = 1.3;
/// The left side, and the right.
pub const SIDES: [f32; 2] = [-1.0, 1.0];
/// The right joints, about the chest.
const SHOULDER_M: Vec3 = vec3(0.23, 0.0, 0.08);
const HIP_M: Vec3 = vec3(0.11, 0.0, -0.5);
const ARM_M: f32 = 0.72;
const LEG_M: f32 = 0.8;
/// A chest is this far above what it lies on.
const LYING_M: f32 = 0.24;
/// A wreck that is further than this above the floor has caught on something.
const CAUGHT_M: f32 = 5.0;
/// Streaks of air go this far, this many times a second.
const RUSH_M: f32 = 7.0;
const RUSHES_PER_S: f32 = 5.0;

/// Where the right hand and foot are about the medium pilot's chest, with y ahead of it and z
/// towards the head. The left ones mirror them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub hand_m: Vec3,
    pub foot_m: Vec3,
}

impl Stance {
    /// Flat out, after a fall.
    pub const SPRAWL: Self = Self::new([0.78, 0.1, 0.45], [0.5, 0.05, -1.18]);
    /// Standing, with both arms in the air.
    pub const CHEER: Self = Self::new([0.58, 0.05, 0.7], [0.24, 0.0, -1.29]);

    pub const fn new(hand_m: [f32; 3], foot_m: [f32; 3]) -> Self {
        Self { hand_m: Vec3::from_array(hand_m), foot_m: Vec3::from_array(foot_m) }
    }

    #[inline(never)]
    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        let (hand_m, foot_m) = (to.hand_m, to.foot_m);
        Self { hand_m: self.hand_m.lerp(hand_m, share), foot_m: self.foot_m.lerp(foot_m, share) }
    }

    /// The same with the limbs going round by so much, at this point of their circles.
    #[inline(never)]
    pub fn flailing(&self, reach_m: f32, phase_rad: f32) -> Self {
        let Vec2 { x, y } = cosmetic_direction(phase_rad) * reach_m;
        Self { hand_m: self.hand_m + vec3(0.0, x, y), foot_m: self.foot_m + vec3(0.0, y, 0.3 * x) }
    }
}

/// A stance that follows another smoothly. It is kept as its difference from the craft's usual
/// one, so that it starts there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limbs(Stance);

impl Limbs {
    #[inline(never)]
    pub fn follow(&mut self, wanted: &Stance, usual: &Stance, rate_per_s: f32) {
        let (hand_m, foot_m) = (wanted.hand_m - usual.hand_m, wanted.foot_m - usual.foot_m);
        for axis in 0..3 {
            ease(&mut self.0.hand_m[axis], hand_m[axis], rate_per_s);
            ease(&mut self.0.foot_m[axis], foot_m[axis], rate_per_s);
        }
    }

    pub fn stance(&self, usual: &Stance) -> Stance {
        Stance { hand_m: usual.hand_m + self.0.hand_m, foot_m: usual.foot_m + self.0.foot_m }
    }
}

/// A trunk that has been shown, and is waiting for its limbs.
pub struct Body<'a> {
    chest: &'a Pose,
    girth: f32,
    stature: f32,
}

impl<'a> Body<'a> {
    pub fn show(figure: &mut Figure, viewing: &Viewing, chest: &'a Pose, gaze: &Pose) -> Self {
        show(figure, Part::Trunk { chest: *chest, gaze: gaze.rotation });
        Self { chest, girth: viewing.girth, stature: viewing.stature }
    }

    /// Where in the world a point of a [`Stance`] is, on one of the [`SIDES`].
    #[inline(never)]
    pub fn point_m(&self, side: f32, about_m: Vec3) -> Vec3 {
        let width = 0.35 * self.girth + 0.65 * self.stature;
        self.chest.moved(about_m * vec3(side * width, self.stature, self.stature)).position_m
    }

    /// Adds both limbs of one side.
    pub fn limbs(&self, figure: &mut Figure, side: f32, stance: &Stance) {
        self.arm(figure, side, self.point_m(side, stance.hand_m));
        self.leg(figure, side, self.point_m(side, stance.foot_m));
    }

    /// Adds an arm, whose elbow points out, back and down.
    pub fn arm(&self, figure: &mut Figure, side: f32, hand_m: Vec3) {
        let limb = (Model::JointedArm, SHOULDER_M, ARM_M);
        self.limb(figure, limb, side, hand_m, vec3(0.7 * side, -0.3, -0.6));
    }

    /// Adds a leg, whose knee points ahead.
    pub fn leg(&self, figure: &mut Figure, side: f32, sole_m: Vec3) {
        let limb = (Model::JointedLeg, HIP_M, LEG_M);
        self.limb(figure, limb, side, sole_m, vec3(0.35 * side, 1.0, 0.0));
    }

    #[inline(never)]
    fn limb(
        &self,
        figure: &mut Figure,
        (model, root_m, length_m): (Model, Vec3, f32),
        side: f32,
        end_m: Vec3,
        pointing: Vec3,
    ) {
        let Self { chest, girth, stature } = *self;
        let position_m = chest.moved(root_m * vec3(side * girth, girth, stature)).position_m;
        let (reach_m, whole_m) = (end_m - position_m, length_m * stature);
        let across = reach_m.cross(chest.rotation * pointing).direction_or(Vec3::X);
        let out = across.cross(reach_m).direction_or(Vec3::Z);
        let bend_m = 0.5 * sqrt(max(whole_m * whole_m - reach_m.length_squared(), 0.0));
        // Bending shears it, which would leave it thin.
        let depth = girth * (1.0 + bend_m);
        let rotation = Mat3::from_cols(across * girth, reach_m / length_m, out * depth);
        show_bent(figure, model, &Pose { position_m, rotation }, bend_m / depth, Make::Suit);
    }
}

impl Viewing<'_> {
    /// The floor under the craft, facing as its right side says.
    #[inline(never)]
    pub(crate) fn bed(&self) -> Pose {
        let Pose { position_m, rotation } = self.pose;
        let below = self.floor.at(position_m.truncate());
        let is_caught = position_m.z - below.height_m > CAUGHT_M;
        let position_m = if is_caught { position_m } else { position_m.with_z(below.height_m) };
        Pose::facing(position_m, below.normal.cross(rotation.x_axis), below.normal)
    }

    /// A chest that has gone this share of the way to lying face down on the floor.
    #[inline(never)]
    pub(crate) fn felled(&self, chest: &Pose, share: f32) -> Pose {
        chest.blend(&self.bed().moved(Vec3::Z * LYING_M).turned(0, -FRAC_PI_2), share)
    }

    /// Adds streaks of the air that a pilot rushes through, this many times their usual length.
    #[inline(never)]
    pub(crate) fn rush(&self, figure: &mut Figure, velocity_mps: Vec3, length: f32) {
        let rushes = self.time_s * RUSHES_PER_S;
        let whole = updraft_math::to_integer::<i32>(rushes) as f32;
        let wake = Pose::facing(self.pose.position_m, velocity_mps, Vec3::X).turned(0, FRAC_PI_2);
        let streaks = wake.moved(Vec3::Z * (RUSH_M * (rushes - whole - 0.6))).turned(2, whole);
        show(figure, Part::Glow(Model::Rush, streaks.scaled(vec3(1.0, 1.0, length))));
    }
}
