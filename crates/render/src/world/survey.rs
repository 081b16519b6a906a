//! Chooses the chunks of land to draw, each at a level that suits its distance.

use heapless::Vec;
use updraft_formats::island::{
    CELL_M, CHUNK_CELLS, Chunk, FIRST_FAR_LEVEL, HEIGHT_UNIT_M, MAP_HALF_M, ROOT_LEVEL,
};
use updraft_math::{Vec2, Vec3, clamp, max, sqrt, vec2};

use super::{HAZE_M, Stage};
use crate::close_ups::{CloseUps, Shelf};
use crate::view::{Sides, View};

/// A view from the ground has about 50; any more are left out.
const MOST_CHUNKS: usize = 72;
/// From this height there is no near land to draw, so far land splits this much further off.
const LOFTY_M: f32 = 700.0;
const LOFTY_GAIN: f32 = 0.4;

/// Where a chunk lies.
#[derive(Clone, Copy)]
pub struct Square {
    /// The column and row of its south-west corner.
    pub origin: [u16; 2],
    pub level: u8,
}

impl Square {
    pub fn corner_m(self) -> Vec2 {
        Vec2::from(self.origin.map(f32::from)) * CELL_M - MAP_HALF_M
    }

    pub fn width_m(self) -> f32 {
        f32::from(1_u8 << self.level) * CHUNK_CELLS as f32 * CELL_M
    }

    fn quarter(self, quarter: u8) -> Self {
        let half = u16::try_from(CHUNK_CELLS << (self.level - 1)).unwrap_or_default();
        let [column, row] = self.origin;
        let origin = [column + half * u16::from(quarter & 1), row + half * u16::from(quarter >> 1)];
        Self { origin, level: self.level - 1 }
    }
}

/// A chunk to draw.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    pub chunk: &'a Chunk,
    pub square: Square,
    /// The quarter of the chunk that is nearest the camera.
    pub facing: u8,
    /// One bit for each skirt that may be needed.
    pub skirts: u8,
    pub texture_address: u32,
}

/// The land in view, back to front.
pub struct Survey<'a> {
    pub far: Vec<Plot<'a>, MOST_CHUNKS>,
    pub near: Vec<Plot<'a>, MOST_CHUNKS>,
    /// No open sea is in view nearer ahead than this: land covers that part of the picture.
    pub sea_from_m: f32,
}

/// A box along the world's axes.
#[derive(Clone, Copy)]
struct Bounds {
    centre_m: Vec3,
    half_size_m: Vec3,
}

impl Bounds {
    fn new(square: Square, [lowest_m, highest_m]: [f32; 2]) -> Self {
        let half_m = square.width_m() / 2.0;
        Self {
            centre_m: (square.corner_m() + half_m).extend((lowest_m + highest_m) / 2.0),
            half_size_m: Vec2::splat(half_m).extend((highest_m - lowest_m) / 2.0),
        }
    }

    fn is_within(&self, distance_m: f32, eye_m: Vec3) -> bool {
        let beyond_m = ((eye_m - self.centre_m).abs() - self.half_size_m).map(|it| max(it, 0.0));
        beyond_m.length_squared() < distance_m * distance_m
    }
}

struct Surveyor<'a, 'work> {
    stage: &'a Stage<'a>,
    close_ups: &'work mut CloseUps,
    shelf: &'work mut dyn Shelf,
    /// How many of its own widths away a chunk splits, and one whose quarters are far land.
    widths: f32,
    far_widths: f32,
    survey: &'work mut Survey<'a>,
}

impl<'a> Survey<'a> {
    /// No land. It is filled in place, since copying it would empty the data cache.
    pub fn new() -> Self {
        Self { far: Vec::new(), near: Vec::new(), sea_from_m: 0.0 }
    }

    pub fn choose(
        &mut self,
        stage: &'a Stage<'a>,
        close_ups: &mut CloseUps,
        shelf: &mut dyn Shelf,
    ) {
        self.sea_from_m = map_edge_ahead_m(stage.view);
        let eye_m = stage.view.eye_m();
        let height_m = eye_m.z - stage.content.terrain.height_m(eye_m.truncate());
        let widths = stage.split_widths();
        let far_widths = widths * (1.0 + LOFTY_GAIN * clamp(height_m / LOFTY_M, 0.0, 1.0));
        let mut surveyor = Surveyor { stage, close_ups, shelf, widths, far_widths, survey: self };
        surveyor.visit(0, Square { origin: [0, 0], level: ROOT_LEVEL }, Sides::ALL);
    }
}

impl<'a> Surveyor<'a, '_> {
    /// Adds what is in view of a chunk. False if a texture that it needs is not in RAM yet.
    fn visit(&mut self, index: u16, square: Square, sides: Sides) -> bool {
        let (island, view) = (self.stage.island(), self.stage.view);
        let Some(chunk) = island.chunks.get(usize::from(index)) else { return true };
        let heights_m = [chunk.lowest, chunk.highest].map(|it| f32::from(it.get()) * HEIGHT_UNIT_M);
        let bounds = Bounds::new(square, heights_m);
        // Props and trees overhang the chunk that they belong to.
        let overhung_m = bounds.half_size_m + Vec3::new(24.0, 24.0, 0.0);
        let Some(sides) = view.crossings(bounds.centre_m, overhung_m, sides) else { return true };
        let eye_m = view.eye_m();
        if square.level == ROOT_LEVEL && !bounds.is_within(HAZE_M, eye_m) {
            return true;
        }
        let facing =
            u8::from(eye_m.x > bounds.centre_m.x) | u8::from(eye_m.y > bounds.centre_m.y) << 1;
        let widths = if square.level > FIRST_FAR_LEVEL { self.far_widths } else { self.widths };
        let split_m = widths * square.width_m();
        if square.level > 0
            && bounds.is_within(split_m, eye_m)
            && self.split(chunk, square, facing, sides)
        {
            return true;
        }

        let texture_address = if square.level == 0 {
            let Some(address) = self.close_ups.address(index, chunk.texture, self.shelf) else {
                return false;
            };
            address
        } else {
            updraft_rdp::address(chunk.texture.of(island.bytes))
        };
        if chunk.has_open_sea != 0 {
            self.note_sea(square);
        }
        let skirts = if square.level == 0 { 0 } else { skirts(bounds, split_m, eye_m) };
        let plots = if square.level < FIRST_FAR_LEVEL {
            &mut self.survey.near
        } else {
            &mut self.survey.far
        };
        let _ = plots.push(Plot { chunk, square, facing, skirts, texture_address });
        true
    }

    #[inline(never)]
    fn note_sea(&mut self, square: Square) {
        let (sea, view) = (Bounds::new(square, [0.0; 2]), self.stage.view);
        let ahead_m = (sea.centre_m - view.eye_m()).dot(view.forward())
            - view.forward().abs().dot(sea.half_size_m);
        if ahead_m < self.survey.sea_from_m && view.sees_box(sea.centre_m, sea.half_size_m) {
            self.survey.sea_from_m = ahead_m;
        }
    }

    /// Adds a chunk's quarters, or none of them if one is not ready.
    fn split(&mut self, chunk: &Chunk, square: Square, facing: u8, sides: Sides) -> bool {
        let before = self.survey.near.len();
        let mut is_ready = true;
        for quarter in (0..4).rev().map(|order| order ^ facing) {
            let part = square.quarter(quarter);
            match chunk.children[usize::from(quarter)].get() {
                0 => self.note_sea(part),
                child => is_ready &= self.visit(child, part, sides),
            }
        }
        if !is_ready {
            self.survey.near.truncate(before);
        }
        is_ready
    }
}

/// Nothing beyond the map's edge is in view nearer ahead than this.
fn map_edge_ahead_m(view: &View) -> f32 {
    let eye_m = view.eye_m().truncate().abs();
    // A ray through a corner of the picture is the longest for its distance ahead.
    (MAP_HALF_M - max(eye_m.x, eye_m.y)) / sqrt(1.0 + view.half_size().length_squared())
}

/// A gap shows only on an edge that faces the camera, beyond a neighbour that is finer.
fn skirts(bounds: Bounds, split_m: f32, eye_m: Vec3) -> u8 {
    let (offset_m, half_m) = (eye_m - bounds.centre_m, bounds.half_size_m.x);
    // The neighbour's heights are not known here, so allow for a steep slope.
    let above_m = max(offset_m.z.abs() - bounds.half_size_m.z - half_m, 0.0);
    let room_m2 = split_m * split_m - above_m * above_m;
    let bits = |towards_m: f32, aside_m: f32| {
        let beyond_m = vec2(towards_m.abs() - 3.0 * half_m, aside_m.abs() - half_m).max(Vec2::ZERO);
        let is_needed = towards_m.abs() > half_m && beyond_m.length_squared() < room_m2;
        u8::from(is_needed) << u8::from(towards_m > 0.0)
    };
    bits(offset_m.x, offset_m.y) | bits(offset_m.y, offset_m.x) << 2
}
