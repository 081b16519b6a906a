//! What some land takes of a frame and of the room for it.

use core::ops::{Add, Sub};

use updraft_island::{Chunk, FIRST_FAR_LEVEL};
use updraft_math::max;

use crate::View;
use crate::sight::Share;

/// The budget keeps a view to about this many near chunks.
const ROOMY_CHUNKS: f32 = 60.0;
/// The land's and the buildings' share of the stock.
const ROOMY_BYTES: f32 = 270.0 * 1024.0;
const USUAL_PIECE_BYTES: u32 = 3 * 1024;

/// What some triangles count for if only a share is in view. One that is culled costs a quarter.
#[inline]
pub fn weighed(triangles: u32, share: Share) -> u32 {
    (triangles + share.of(3 * triangles)) / 4
}

/// A sum over some chunks.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Of land and buildings, [`weighed`].
    pub triangles: u32,
    /// Those of the finest level. They are not weighed, since a chunk's buildings may all be in view.
    pub finest_triangles: u32,
    near_chunks: u32,
    /// About what they take of the stock.
    streamed_bytes: u32,
}

impl Tally {
    /// One chunk's, of which this share is in view.
    #[inline]
    pub fn of(chunk: &Chunk, level: u8, share: Share) -> Self {
        let is_near = level < FIRST_FAR_LEVEL;
        let triangles = chunk.triangles.get().into();
        let land_bytes = if is_near { chunk.land.bytes.get() } else { 0 };
        Self {
            triangles: weighed(triangles, share),
            finest_triangles: if level == 0 { triangles } else { 0 },
            near_chunks: is_near.into(),
            streamed_bytes: land_bytes + u32::from(chunk.props.count.get()) * USUAL_PIECE_BYTES,
        }
    }

    /// The greatest share that it takes of the room that a view should.
    pub fn fullness(self, view: &View) -> f32 {
        let roomy_bytes = ROOMY_BYTES * view.viewport().share();
        max(self.near_chunks as f32 / ROOMY_CHUNKS, self.streamed_bytes as f32 / roomy_bytes)
    }

    #[inline]
    fn with(self, other: Self, join: fn(u32, u32) -> u32) -> Self {
        Self {
            triangles: join(self.triangles, other.triangles),
            finest_triangles: join(self.finest_triangles, other.finest_triangles),
            near_chunks: join(self.near_chunks, other.near_chunks),
            streamed_bytes: join(self.streamed_bytes, other.streamed_bytes),
        }
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.with(other, u32::wrapping_add)
    }
}

/// No sum goes below zero.
impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.with(other, u32::saturating_sub)
    }
}
