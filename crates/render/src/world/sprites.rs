//! Gathers small shapes that the CPU makes into as few list commands as it can.

use core::cell::RefMut;

use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Shapes, Style, Transform, Vertex};
use updraft_math::{Magnitude, Vec3, nearest};

use super::Stage;
use crate::view::View;

/// Shapes near the camera, in world axes. They are drawn when it is full or dropped.
pub struct Sprites<'list, 'words> {
    list: &'list mut DrawList<'words>,
    style: Style,
    /// Where the position (0, 0, 0) is: a whole metre near the camera, so that nothing shimmers.
    origin_m: Vec3,
    units_per_m: f32,
    shapes: RefMut<'list, Shapes>,
}

impl<'list, 'words> Sprites<'list, 'words> {
    /// Shapes up to `reach_m` from the camera, which sets how finely they are placed.
    pub fn new(
        list: &'list mut DrawList<'words>,
        stage: &'list Stage,
        reach_m: f32,
        style: Style,
    ) -> Self {
        Self::pulled(list, stage, reach_m, style, 1.0)
    }

    /// Like [`Sprites::new`], with [`Transform::depth_pull`].
    #[inline(never)]
    pub fn pulled(
        list: &'list mut DrawList<'words>,
        stage: &'list Stage,
        reach_m: f32,
        style: Style,
        depth_pull: f32,
    ) -> Self {
        let units_per_m = 32_768.0 / reach_m;
        let origin_m = centre_on_camera(list, stage.view, reach_m / 32_768.0, depth_pull);
        Self { list, style, origin_m, units_per_m, shapes: stage.shapes.borrow_mut() }
    }

    /// A point in the shapes' own units.
    #[inline(never)]
    pub fn locate(&self, point_m: Vec3) -> [i16; 3] {
        ((point_m - self.origin_m) * self.units_per_m).to_array().map(nearest)
    }

    /// Adds a convex outline.
    #[inline]
    pub fn outline<const CORNERS: usize>(&mut self, corners: [Vertex; CORNERS]) {
        self.add(&corners);
    }

    #[inline(never)]
    fn add(&mut self, corners: &[Vertex]) {
        if !self.shapes.has_room(corners.len()) {
            self.flush();
        }
        self.shapes.add(corners);
    }

    /// Adds an untextured outline, with a colour at each corner.
    pub fn plain<const CORNERS: usize>(&mut self, corners: [(Vec3, [u8; 4]); CORNERS]) {
        self.outline(corners.map(|(point_m, colour)| Vertex {
            position: self.locate(point_m),
            colour,
            ..Vertex::default()
        }));
    }

    /// Adds a whole texture, reaching `right_m` and `up_m` each way from its middle.
    #[inline(never)]
    pub fn picture(
        &mut self,
        texture: Texture,
        middle_m: Vec3,
        axes_m: [Vec3; 2],
        colour: [u8; 4],
    ) {
        let [right_m, up_m] = axes_m;
        let [width, height] = texture.layout().1.map(|texels| (texels.cast_signed() - 1) * 32);
        let corner = |point_m, texel| Vertex {
            position: self.locate(point_m),
            colour,
            texel,
            ..Vertex::default()
        };
        self.outline([
            corner(middle_m - right_m - up_m, [0, height]),
            corner(middle_m + right_m - up_m, [width, height]),
            corner(middle_m + right_m + up_m, [width, 0]),
            corner(middle_m - right_m + up_m, [0, 0]),
        ]);
    }

    /// The list, with everything so far drawn, for a change of texture.
    pub fn list(&mut self) -> &mut DrawList<'words> {
        self.flush();
        self.list
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.list.shapes(&self.shapes, self.style);
        self.shapes.clear();
    }
}

impl Drop for Sprites<'_, '_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Sets the transform, and returns its origin.
fn centre_on_camera(list: &mut DrawList, view: &View, unit_m: f32, depth_pull: f32) -> Vec3 {
    let origin_m = view.eye_m().map(|part| nearest::<i32>(part) as f32);
    list.transform(&Transform { depth_pull, ..view.scaled(Vec3::splat(unit_m), origin_m) });
    origin_m
}

/// The level right and a leaning up, for sprites that stand upright but show from above too.
#[inline(never)]
pub fn standing_axes(view: &View) -> [Vec3; 2] {
    let forward = view.forward();
    let overhead = forward.z * forward.z;
    let up = (Vec3::Z * (1.0 - overhead) + view.up() * (1.5 * overhead)).direction_or(Vec3::Z);
    [forward.cross(up).direction_or(view.right()), up]
}
