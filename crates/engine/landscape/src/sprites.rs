//! Gathers small shapes that the CPU makes into as few list commands as it can.

use updraft_geometry::{DrawList, Quad, Quads, Style, Transform, Vertex};
use updraft_island::Layout;
use updraft_math::{Magnitude, Vec3, nearest};

use crate::view::View;

/// Shapes near the camera, in world axes.
pub struct Sprites<'list, 'words> {
    quads: Quads<'list, 'words>,
    /// Where the position (0, 0, 0) is: a whole metre near the camera, so that nothing shimmers.
    origin_m: Vec3,
    units_per_m: f32,
}

impl<'list, 'words> Sprites<'list, 'words> {
    /// Shapes up to `reach_m` from the camera, which sets how finely they are placed.
    pub fn new(list: &'list mut DrawList<'words>, view: &View, reach_m: f32, style: Style) -> Self {
        Self::pulled(list, view, reach_m, style, 1.0)
    }

    /// Like [`Sprites::new`], with [`Transform::depth_pull`].
    pub fn pulled(
        list: &'list mut DrawList<'words>,
        view: &View,
        reach_m: f32,
        style: Style,
        depth_pull: f32,
    ) -> Self {
        let units_per_m = 32_768.0 / reach_m;
        let origin_m = centre_on_camera(list, view, reach_m / 32_768.0, depth_pull);
        Self { quads: Quads::new(list, style), origin_m, units_per_m }
    }

    /// How finely shapes are placed.
    pub fn units_per_m(&self) -> f32 {
        self.units_per_m
    }

    /// A point in the shapes' own units.
    #[inline]
    pub fn units(&self, point_m: Vec3) -> Vec3 {
        (point_m - self.origin_m) * self.units_per_m
    }

    /// The same, rounded.
    #[inline(never)]
    pub fn locate(&self, point_m: Vec3) -> [i16; 3] {
        self.units(point_m).to_array().map(nearest)
    }

    /// Adds a convex outline.
    #[inline(never)]
    pub fn outline(&mut self, corners: &[Vertex; 4]) {
        self.quads.add(&Quad::new(corners));
    }

    /// Adds an untextured outline, with a colour at each corner.
    #[inline(never)]
    pub fn plain(&mut self, corners: &[(Vec3, [u8; 4]); 4]) {
        let mut vertices = [Vertex::default(); 4];
        for (vertex, &(point_m, colour)) in vertices.iter_mut().zip(corners) {
            (vertex.position, vertex.colour) = (self.locate(point_m), colour);
        }
        self.outline(&vertices);
    }

    /// Adds a whole texture, reaching `axes_m` right and up each way from its middle, unless some
    /// of it is out of reach.
    pub fn picture(
        &mut self,
        (_, size): Layout,
        middle_m: Vec3,
        axes_m: [Vec3; 2],
        colour: [u8; 4],
    ) {
        let middle = self.units(middle_m);
        let axes = [axes_m[0] * self.units_per_m, axes_m[1] * self.units_per_m];
        let size = size.map(|texels| (texels - 1) * 32);
        if let Some(quad) = Quad::picture(middle, axes, size, colour) {
            self.quads.add(&quad);
        }
    }

    /// The list, with everything so far drawn, for a change of texture.
    pub fn list(&mut self) -> &mut DrawList<'words> {
        self.quads.list()
    }
}

/// Sets the transform, and returns its origin.
#[inline(never)]
fn centre_on_camera(list: &mut DrawList, view: &View, unit_m: f32, depth_pull: f32) -> Vec3 {
    let origin_m = view.eye_m().map(|part| nearest::<i32>(part) as f32);
    list.transform(&Transform { depth_pull, ..view.scaled(Vec3::splat(unit_m), origin_m) });
    origin_m
}

/// The level right and a leaning up, for sprites that stand upright but show from above too.
pub fn standing_axes(view: &View) -> [Vec3; 2] {
    let forward = view.forward();
    let overhead = forward.z * forward.z;
    let up = (Vec3::Z * (1.0 - overhead) + view.up() * (1.5 * overhead)).direction_or(Vec3::Z);
    [forward.cross(up).direction_or(view.right()), up]
}
