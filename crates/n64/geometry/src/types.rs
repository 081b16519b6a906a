//! What callers put into a draw list, and what they get back from running one.

use updraft_math::{Mat3, Vec3, clamp};

use crate::layout;

/// The distance to the near plane. There is no far plane.
pub const NEAR_M: f32 = 1.0;

/// A corner of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Aligned, a few are copied as words and not by a call.
#[repr(align(4))]
pub struct Vertex {
    /// In whatever units the [`Transform`] expects.
    pub position: [i16; 3],
    /// Of length 127. Only [`Style::LIT`] reads it.
    pub normal: [i8; 3],
    /// How many steps [`DrawList::morph`](crate::DrawList::morph) moves it.
    pub morph: i8,
    /// Red, green, blue and alpha.
    pub colour: [u8; 4],
    /// In 1/32 texels. The corners of a triangle must lie within 1,024 texels of each other.
    pub texel: [i16; 2],
}

/// A corner of a ground chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroundVertex {
    /// From 0 to 8.
    pub column: u8,
    /// From 0 to 8.
    pub row: u8,
    /// The position's third coordinate.
    pub height: i16,
    /// How many steps [`DrawList::morph`](crate::DrawList::morph) moves it.
    pub morph: i8,
}

bitflags::bitflags! {
    /// How triangles are drawn. The RSP writes 32 bytes for each, 64 more for shade, 64 for a
    /// texture and 16 for depth, and the RDP reads them all again.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Style: u8 {
        /// Carries depth, 1 − [`NEAR_M`] / w.
        const DEPTH = layout::DEPTH;
        /// Carries perspective-correct coordinates for tile 0.
        const TEXTURED = layout::TEXTURED;
        /// Leaves out triangles that the viewer sees clockwise.
        const CULL_BACK = layout::CULL_BACK;
        /// Multiplies the colour by ambient + sun × max(0, normal · direction), saturating.
        /// Ground ignores it.
        const LIT = layout::LIT;
        /// Replaces alpha with [`haze`].
        const HAZED = layout::HAZED;
        /// Carries no shade, so neither the combiner nor fog may read any.
        const UNSHADED = layout::UNSHADED;
        /// Sets the RDP's primitive colour before each triangle, in 8 bytes, to the mean colour
        /// and alpha of its corners. The last one stays set.
        const MEAN_COLOUR = layout::MEAN_COLOUR;
        /// One colour for each triangle, which the combiner reads as the primitive's.
        const FLAT = layout::UNSHADED | layout::MEAN_COLOUR;
    }
}

/// The affine map from a vertex's position to (x, y, w).
///
/// w is the distance ahead in metres, and the [`Viewport`](crate::Viewport)'s edges lie at
/// x/w = ±1 and y/w = ±1, with y up. Every vertex must map to within ±32,767 on all three axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// What one unit along each of the vertex's axes adds to (x, y, w).
    pub matrix: Mat3,
    /// Where the position (0, 0, 0) lands.
    pub translation: Vec3,
    /// Depth is computed as if w were this many times as large: 0.99 lifts a decal off its
    /// surface. From 0.5 to 2.
    pub depth_pull: f32,
}

impl Transform {
    /// A transform with true depth.
    pub const fn new(matrix: Mat3, translation: Vec3) -> Self {
        Self { matrix, translation, depth_pull: 1.0 }
    }
}

/// The share of haze, from 0 to 1, at `w_m` ahead when it is complete at `range_m`.
pub fn haze(w_m: f32, range_m: f32) -> f32 {
    let clear = 1.0 - clamp(w_m / range_m, 0.0, 1.0);
    1.0 - clear * clear
}

/// What running a list did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// 64-bit words of RDP commands written. It is 0 if the output could not even hold the
    /// commands that the list passes through.
    pub words: u32,
    /// Triangles in the list's meshes.
    pub submitted: u32,
    /// Triangle commands written. Clipping can make several from one triangle.
    pub drawn: u32,
    /// Triangle commands left out for lack of room.
    pub dropped: u32,
}
