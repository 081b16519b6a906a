//! The camera's view: from the world to the screen.

use updraft_geometry::{NEAR_M, Transform};
use updraft_math::{Mat3, Vec2, Vec3, max, min, sqrt, vec2, vec3};

use crate::viewport::{HALF_SCREEN, Viewport};

/// Half the picture's height at a metre ahead: 49° from top to bottom.
const HALF_HEIGHT: f32 = 0.456;

/// What the camera sees in one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    eye_m: Vec3,
    /// The camera's right, forward and up, as columns.
    rotation: Mat3,
    /// Half the picture's width and height at a metre ahead.
    half_size: Vec2,
    /// From world axes to the viewport's x, y and w.
    to_screen: Mat3,
    /// The inward unit normals of the four sides of the view.
    sides: [Vec3; 4],
    viewport: Viewport,
    /// The viewport's middle, and half its size.
    middle_pixel: Vec2,
    half_pixels: Vec2,
}

impl View {
    /// The view from a camera whose right, forward and up are the columns of `rotation`.
    pub fn new(eye_m: Vec3, rotation: Mat3, viewport: Viewport) -> Self {
        Self::widened(eye_m, rotation, viewport, 1.0)
    }

    /// The same, taking in so many times as much in each direction.
    #[inline(never)]
    pub fn widened(eye_m: Vec3, rotation: Mat3, viewport: Viewport, factor: f32) -> Self {
        let (middle_pixel, half_pixels) = (viewport.middle(), viewport.half_size());
        let share = half_pixels / HALF_SCREEN;
        // A strip of the screen sees as much as the whole does along its length, and less across it.
        let whole = vec2(if viewport.is_wide { 16.0 / 9.0 } else { 4.0 / 3.0 }, 1.0) * HALF_HEIGHT;
        let half_size = whole * (share * (factor / max(share.x, share.y)));
        let Mat3 { x_axis: right, y_axis: forward, z_axis: up } = rotation;
        let to_screen = Mat3::from_cols(right / half_size.x, up / half_size.y, forward).transpose();
        let side = |across: Vec3, half: f32| (across + forward * half) / sqrt(1.0 + half * half);
        let sides = [
            side(right, half_size.x),
            side(-right, half_size.x),
            side(up, half_size.y),
            side(-up, half_size.y),
        ];
        Self { eye_m, rotation, half_size, to_screen, sides, viewport, middle_pixel, half_pixels }
    }

    /// The part of the screen that it fills.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Whether the picture is squeezed for 16:9.
    pub fn is_wide(&self) -> bool {
        self.viewport.is_wide
    }

    /// A point as metres right of, above and ahead of the camera.
    pub fn to_camera(&self, world_m: Vec3) -> Vec3 {
        let offset_m = world_m - self.eye_m();
        vec3(offset_m.dot(self.right()), offset_m.dot(self.up()), offset_m.dot(self.forward()))
    }

    /// A point in pixels from the screen's top left, perhaps off the screen; `None` behind the camera.
    #[inline(never)]
    pub fn project(&self, world_m: Vec3) -> Option<Vec2> {
        let point = self.to_screen * (world_m - self.eye_m());
        (point.z >= NEAR_M)
            .then(|| self.middle_pixel + vec2(point.x, -point.y) * self.half_pixels / point.z)
    }

    /// Where the camera is.
    pub fn eye_m(&self) -> Vec3 {
        self.eye_m
    }

    /// The camera's right.
    pub fn right(&self) -> Vec3 {
        self.rotation.x_axis
    }

    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation.y_axis
    }

    /// The camera's up.
    pub fn up(&self) -> Vec3 {
        self.rotation.z_axis
    }

    /// Half the picture's width and height at a metre ahead.
    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    /// How many pixels across a metre is, a metre ahead. For a squeezed picture it is the mean of
    /// across and down.
    pub(crate) fn pixels_at_a_metre(&self) -> f32 {
        sqrt((self.viewport.half_size() / self.half_size).element_product())
    }

    /// The share of the view that a flat shape of this size covers at this distance.
    pub fn screen_share(&self, size_m: Vec2, distance_m: f32) -> f32 {
        let screen_m2 = 4.0 * self.half_size.element_product() * distance_m * distance_m;
        min(size_m.element_product() / screen_m2, 1.0)
    }

    /// The transform for vertices whose unit steps are `axes` and whose origin is at `origin_m`.
    #[inline(never)]
    pub fn transform(&self, axes: Mat3, origin_m: Vec3) -> Transform {
        Transform::new(self.to_screen * axes, self.to_screen * (origin_m - self.eye_m()))
    }

    /// Like [`View::transform`], for vertices whose axes are the world's.
    #[inline(never)]
    pub fn scaled(&self, unit_m: Vec3, origin_m: Vec3) -> Transform {
        let Mat3 { x_axis, y_axis, z_axis } = self.to_screen;
        let matrix = Mat3::from_cols(x_axis * unit_m.x, y_axis * unit_m.y, z_axis * unit_m.z);
        Transform::new(matrix, self.to_screen * (origin_m - self.eye_m()))
    }

    /// The centre and the radius of a ball that holds all that is in view within a distance.
    pub(crate) fn ball_round(&self, range_m: f32) -> (Vec3, f32) {
        // The corners of a wide picture are 43° from its middle.
        (self.eye_m() + self.forward() * (0.69 * range_m), 0.69 * range_m)
    }

    /// Whether any of a ball may be in view.
    #[inline(never)]
    pub fn sees_ball(&self, centre_m: Vec3, radius_m: f32) -> bool {
        let offset_m = centre_m - self.eye_m();
        self.sides.iter().all(|side| side.dot(offset_m) > -radius_m)
    }

    /// Whether any of a box along the world's axes may be in view.
    pub fn sees_box(&self, centre_m: Vec3, half_size_m: Vec3) -> bool {
        let offset_m = centre_m - self.eye_m();
        self.sides.iter().all(|side| side.dot(offset_m) >= -side.abs().dot(half_size_m))
    }

    /// The inward unit normals of the left, right, bottom and top of the view.
    pub(crate) fn sides(&self) -> [Vec3; 4] {
        self.sides
    }
}
