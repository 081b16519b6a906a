//! The camera and the light.

use core::f32::consts::FRAC_PI_4;

use updraft_math::{Magnitude, Mat3, Vec3, clamp, sin_cos, vec3};

const ASPECT: f32 = 4.0 / 3.0;

/// Where models are seen from, and how they are lit. Lengths are in metres, with z up.
///
/// Nothing within 1 m of the eye is drawn, and all that is drawn must be within about 10 km.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// Where the camera is.
    pub eye: Vec3,
    /// What is in the middle of the screen.
    pub target: Vec3,
    /// The angle from the top of the screen to the bottom.
    pub field_of_view_rad: f32,
    /// The way to the sun.
    pub towards_sun: Vec3,
    /// The red, green and blue that a surface gets from facing the sun, where 1 is all its colour.
    pub sunlight: Vec3,
    /// The same for the light that every surface gets.
    pub ambient: Vec3,
}

impl Default for Scene {
    /// The origin from the south, with the sun over the viewer's left shoulder.
    fn default() -> Self {
        Self {
            eye: vec3(0.0, -10.0, 0.0),
            target: Vec3::ZERO,
            field_of_view_rad: FRAC_PI_4,
            towards_sun: vec3(-2.0, -3.0, 4.0),
            sunlight: Vec3::splat(0.75),
            ambient: Vec3::splat(0.4),
        }
    }
}

impl Scene {
    /// From an offset from the eye to the microcode's (x, y, w).
    pub(crate) fn projection(&self) -> Mat3 {
        let forward = (self.target - self.eye).direction_or(Vec3::Y);
        let right = forward.cross(Vec3::Z).direction_or(Vec3::X);
        let (sine, cosine) = sin_cos(clamp(self.field_of_view_rad, 0.01, 3.0) / 2.0);
        let zoom = cosine / sine;
        Mat3::from_cols(right * (zoom / ASPECT), right.cross(forward) * zoom, forward).transpose()
    }
}
