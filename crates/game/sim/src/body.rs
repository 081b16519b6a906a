//! A body that turns freely about its own axes, as every craft but the gyrocopter does.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use updraft_math::{Magnitude, Mat3, Vec2, Vec3, asin, atan2, attitude, max, min, sin_cos, sqrt};

use crate::craft::{Attitude, GRAVITY_MPS2};
use crate::decay::{NEGLIGIBLE, snap, snap_vector};

/// Far beyond any weather or dive, so that no term overflows.
const STRONGEST_WIND_MPS: f32 = 1000.0;
const GREATEST_SPEED_MPS: f32 = 200.0;

/// Where a body is, how it lies, and how both change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    pub rotation: Mat3,
    /// In body axes.
    pub rate_radps: Vec3,
}

impl Body {
    pub fn new(position_m: Vec3, velocity_mps: Vec3, angles: Attitude) -> Self {
        let (rotation, rate_radps) = (rotation_of(angles), Vec3::ZERO);
        let mut body = Self { position_m, velocity_mps, rotation, rate_radps };
        body.tidy();
        body
    }

    /// Heading, pitch and roll, each between −π and π.
    pub fn attitude(&self) -> Attitude {
        let Mat3 { x_axis: right, y_axis: forward, z_axis: up } = self.rotation;
        Attitude {
            heading_rad: atan2(-forward.x, forward.y),
            pitch_rad: asin(forward.z),
            roll_rad: atan2(-right.z, up.z),
        }
    }

    /// A world vector in body axes.
    pub fn local(&self, vector: Vec3) -> Vec3 {
        snap_vector(self.rotation.transpose() * vector)
    }

    /// Gravity in body axes.
    pub fn gravity_mps2(&self) -> Vec3 {
        self.rotation.transpose().z_axis * -GRAVITY_MPS2
    }

    /// How far gravity is off the body's z axis, signed so as to level the pitch and the roll.
    pub fn levelling_mps2(&self) -> Vec2 {
        let gravity_mps2 = self.gravity_mps2();
        let unweighted_mps2 = snap(gravity_mps2.z + GRAVITY_MPS2);
        let off_axis_mps2 = |along: f32| {
            let size = sqrt(along * along + unweighted_mps2 * unweighted_mps2);
            if along < 0.0 { -size } else { size }
        };
        Vec2::new(off_axis_mps2(gravity_mps2.y), off_axis_mps2(-gravity_mps2.x))
    }

    /// Turns about the body's z, then x, then y.
    pub fn turn(&mut self, dt_s: f32) {
        self.tidy();
        let swing = |from: &mut Vec3, towards: &mut Vec3, rate_radps: f32| {
            if rate_radps != 0.0 {
                let (sin, cos) = sin_cos(rate_radps * dt_s);
                (*from, *towards) = (*from * cos + *towards * sin, *towards * cos - *from * sin);
            }
        };
        let axes = &mut self.rotation;
        swing(&mut axes.x_axis, &mut axes.y_axis, self.rate_radps.z);
        swing(&mut axes.y_axis, &mut axes.z_axis, self.rate_radps.x);
        swing(&mut axes.z_axis, &mut axes.x_axis, self.rate_radps.y);
        // Rounding would otherwise skew the axes over a long flight.
        axes.y_axis = snap_vector(snap_vector(axes.y_axis).direction_or(Vec3::Y));
        let right = snap_vector(axes.y_axis.cross(snap_vector(axes.z_axis)));
        axes.x_axis = snap_vector(right.direction_or(Vec3::X));
        axes.z_axis = snap_vector(axes.x_axis.cross(axes.y_axis));
    }

    /// Makes the unit vector `up` the body's z axis, and keeps its x axis as near as can be.
    pub fn stand_on(&mut self, up: Vec3) {
        let forward = snap_vector(up.cross(self.rotation.x_axis));
        let forward = snap_vector(forward.direction_or(self.rotation.y_axis));
        self.rotation = Mat3::from_cols(snap_vector(forward.cross(up)), forward, up);
    }

    /// If the body is moving into a surface, mirrors its velocity in that and keeps `share` of it.
    pub fn bounce(&mut self, normal: Vec3, share: f32, surface_mps: Vec3) {
        let relative_mps = snap_vector(self.velocity_mps - surface_mps);
        let closing_mps = -relative_mps.dot(normal);
        if closing_mps > 0.0 {
            let mirrored_mps = snap_vector(relative_mps + normal * (2.0 * snap(closing_mps)));
            self.velocity_mps = surface_mps + mirrored_mps * share;
        }
    }

    /// Falls and spins out of control for a step.
    pub fn fall(&mut self, dt_s: f32) {
        self.velocity_mps.z -= GRAVITY_MPS2 * dt_s;
        self.position_m += self.velocity_mps * dt_s;
        self.turn(dt_s);
    }

    pub fn halt(&mut self) {
        (self.velocity_mps, self.rate_radps) = (Vec3::ZERO, Vec3::ZERO);
    }

    /// Holds the speed to its limit, and snaps what has died away to zero.
    pub fn tidy(&mut self) {
        self.position_m = snap_vector(self.position_m);
        self.velocity_mps = held_to(self.velocity_mps, GREATEST_SPEED_MPS);
        self.rate_radps = snap_vector(self.rate_radps);
    }

    /// Calls `visit` with every number of the body.
    pub fn visit(&self, visit: &mut impl FnMut(f32)) {
        let groups: [&[f32]; 4] = [
            &self.position_m.to_array(),
            &self.velocity_mps.to_array(),
            &self.rotation.to_cols_array(),
            &self.rate_radps.to_array(),
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}

/// The rotation from body axes to the world, with nothing negligible left in it.
pub(crate) fn rotation_of(angles: Attitude) -> Mat3 {
    let axes = attitude(snap(angles.heading_rad), snap(angles.pitch_rad), snap(angles.roll_rad));
    Mat3::from_cols_array(&axes.to_cols_array().map(snap))
}

/// A wind that no term overflows with.
pub(crate) fn held_wind(wind_mps: Vec3) -> Vec3 {
    held_to(wind_mps, STRONGEST_WIND_MPS)
}

/// `vector`, snapped and no longer than `greatest`. It may be of any finite size.
pub(crate) fn held_to(vector: Vec3, greatest: f32) -> Vec3 {
    let longest = max(max(vector.x.abs(), vector.y.abs()), vector.z.abs());
    if longest < greatest / 2.0 {
        return snap_vector(vector);
    }
    // Scaled first, so that its square cannot overflow.
    let scaled = snap_vector(vector / max(longest, NEGLIGIBLE));
    snap_vector(scaled * min(longest, greatest / max(scaled.magnitude(), 1.0)))
}

/// The angle of a right triangle, about 9% high when small, with the sign of `opposite`. The
/// models are tuned to that error.
pub(crate) fn rough_angle_rad(adjacent: f32, opposite: f32, hypotenuse: f32) -> f32 {
    let rise = opposite.abs();
    let (short, long) = (min(adjacent, rise), max(max(adjacent, rise), NEGLIGIBLE));
    let angle_rad = short / long * (FRAC_PI_4 + 0.309 * (long - short) / max(hypotenuse, long));
    (if rise > adjacent { FRAC_PI_2 - angle_rad } else { angle_rad }).copysign(opposite)
}
