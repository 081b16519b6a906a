//! Caves: tubes under the land, with a crag round each mouth.
//!
//! A cave is a row of [`Section`]s, and its rock is the triangles that join each to the next. The
//! row starts behind one crag, comes forward over it, goes in at the lip, and leaves by the other
//! mouth in the same way. The part between two sections is a *bay*, numbered as the first of them.

use core::ops::Range;

use updraft_math::{Vec2, Vec3, nearest};
use updraft_pack::Span;
use updraft_rdp::Format;
use zerocopy::big_endian::{F32, I16, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Layout, PROP_UNIT_M};

/// The corners of a section. They start at the left of the stream, and go on by the right wall.
pub const SECTION_CORNERS: usize = 12;
/// The sections at each end that are outside the lip.
pub const CRAG_SECTIONS: usize = 4;
/// Bays are searched in runs of this many.
pub const RUN_BAYS: usize = 8;
/// The land covers a cave for at least this far beyond its walls and above its roof.
pub const CAVE_COVER_M: f32 = 8.0;
/// How the picture on a cave's walls is stored.
pub const WALL_LAYOUT: Layout = (Format::Intensity4, [64, 64]);
/// The same for its stream, and for its waterfall.
pub const STREAM_LAYOUT: Layout = (Format::Intensity4, [32, 64]);

/// What a cave is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaveStyle {
    /// The sea runs through it.
    Sea,
    /// Ice that glows, with a frozen stream.
    Ice,
    /// Basalt, with a river of lava.
    Lava,
    /// Pit props and lanterns, with a railway.
    Mine,
}

/// One cave.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Cave {
    /// The low and the high corner of a box round all of it, and its cover.
    pub bounds_m: [[F32; 3]; 2],
    /// Its [`Section`]s.
    pub sections: Span,
    /// A [`Bounds`] for each bay, with its furniture.
    pub bays: Span,
    /// The same for each run of [`RUN_BAYS`].
    pub runs: Span,
    /// The [`Solid`](crate::Solid)s of what stands and hangs in it, bay by bay.
    pub furniture: Span,
    /// A [`Lining`] for each bay from the first lip on.
    pub linings: Span,
    /// The pictures on its walls, its stream and its waterfall, in the close-up entry.
    pub pictures: [Span; 3],
    /// For each mouth, a mesh that stands in for the inside from afar. Also in the close-up entry.
    pub shades: [Span; 2],
    /// Likewise the waterfall before its first mouth.
    pub waterfall: Span,
    /// A [`CaveStyle`].
    pub style: u8,
    /// The colour that it fades into.
    pub gloom: [u8; 3],
    /// 1 if it has a waterfall.
    pub has_waterfall: u8,
    /// Zero.
    pub padding: [u8; 3],
}

/// The low and the high corner of a box, in [`PROP_UNIT_M`].
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(2))]
pub struct Bounds(pub [[I16; 3]; 2]);

/// A box that is searched for rock. Whole numbers tell most of a cave from it far sooner than
/// floats would.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    low: [i32; 3],
    high: [i32; 3],
}

impl Search {
    /// One that holds a low and a high corner.
    #[inline(never)]
    pub fn new(low_m: Vec3, high_m: Vec3) -> Self {
        let units = |at_m: Vec3| (at_m * (1.0 / PROP_UNIT_M)).to_array().map(nearest::<i32>);
        Self { low: units(low_m).map(|it| it - 1), high: units(high_m).map(|it| it + 1) }
    }

    #[inline(always)]
    fn meets(&self, Bounds([least, most]): &Bounds) -> bool {
        let overlaps = |axis: usize| {
            i32::from(least[axis].get()) <= self.high[axis]
                && self.low[axis] <= i32::from(most[axis].get())
        };
        overlaps(0) && overlaps(1) && overlaps(2)
    }

    /// A bit for each of its six sides that a point is beyond.
    #[inline(always)]
    fn sides(&self, point: &[I16; 3]) -> u8 {
        let beyond = |axis: usize| {
            let at = i32::from(point[axis].get());
            u8::from(at < self.low[axis]) | u8::from(at > self.high[axis]) << 1
        };
        beyond(0) | beyond(1) << 2 | beyond(2) << 4
    }
}

/// The meshes of a bay, in the close-up entry. A vertex's normal is upright, and as long as the share
/// of its light that is not daylight.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Lining {
    /// The walls, the roof and the banks.
    pub walls: Span,
    /// The strip down the middle of the floor.
    pub stream: Span,
    /// What stands or hangs in it, with no texture.
    pub furniture: Span,
}

/// A cut across a cave, in [`PROP_UNIT_M`]. From lip to lip, each lies in an upright plane.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(2))]
pub struct Section {
    /// The middle of the floor.
    pub foot: [I16; 3],
    /// The way on, with 16,384 for 1.
    pub forward: [I16; 2],
    /// No corner is further than this to either side.
    pub half_width: I16,
    /// From the floor to the highest corner.
    pub height: I16,
    /// Where the solids of the bay after it start, among the cave's.
    pub first_solid: U16,
    /// The cave's own light, on what flies here.
    pub light: [u8; 3],
    /// How much daylight takes its place, out of 255.
    pub daylight: u8,
    /// Its outline.
    pub corners: [[I16; 3]; SECTION_CORNERS],
}

#[inline(always)]
fn metres(units: &[I16; 3]) -> Vec3 {
    Vec3::from(units.map(|it| f32::from(it.get()))) * PROP_UNIT_M
}

impl Section {
    /// The middle of the floor.
    #[inline(never)]
    pub fn foot_m(&self) -> Vec3 {
        metres(&self.foot)
    }

    /// The middle of the opening.
    pub fn middle_m(&self) -> Vec3 {
        self.foot_m() + Vec3::Z * (0.5 * self.height_m())
    }

    /// The unit vector that leads on, towards the second mouth.
    pub fn forward(&self) -> Vec2 {
        Vec2::from(self.forward.map(|it| f32::from(it.get()))) * (1.0 / 16_384.0)
    }

    /// See [`Section::half_width`].
    pub fn half_width_m(&self) -> f32 {
        f32::from(self.half_width.get()) * PROP_UNIT_M
    }

    /// See [`Section::height`].
    pub fn height_m(&self) -> f32 {
        f32::from(self.height.get()) * PROP_UNIT_M
    }

    /// A place as metres to the left of the middle, and metres on from the plane.
    #[inline(never)]
    pub fn to_local(&self, place_m: Vec2) -> Vec2 {
        let (offset_m, forward) = (place_m - self.foot_m().truncate(), self.forward());
        Vec2::new(forward.perp_dot(offset_m), forward.dot(offset_m))
    }

    /// One of its corners, counting round and round.
    #[inline(never)]
    pub fn corner_m(&self, index: usize) -> Vec3 {
        metres(&self.corners[index % SECTION_CORNERS])
    }
}

impl Cave {
    /// What it is made of.
    pub fn style(&self) -> CaveStyle {
        [CaveStyle::Sea, CaveStyle::Ice, CaveStyle::Lava, CaveStyle::Mine]
            [usize::from(self.style % 4)]
    }

    /// Whether its box meets the one between a low and a high corner.
    #[inline]
    pub fn meets(&self, low_m: Vec3, high_m: Vec3) -> bool {
        let [low, high] = &self.bounds_m;
        (0..3).all(|axis| low[axis].get() <= high_m[axis] && low_m[axis] <= high[axis].get())
    }
}

/// A cave with its sections.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The cave.
    pub cave: &'a Cave,
    /// See [`Cave::sections`].
    pub sections: &'a [Section],
    /// See [`Cave::bays`].
    pub bays: &'a [Bounds],
    runs: &'a [Bounds],
}

impl<'a> Passage<'a> {
    /// Reads a cave's parts from the bytes of its island.
    #[inline(never)]
    pub fn new(cave: &'a Cave, bytes: &'a [u8]) -> Self {
        let sections = cave.sections.records(bytes).unwrap_or_default();
        let [bays, runs] = [cave.bays, cave.runs].map(|it| it.records(bytes).unwrap_or_default());
        Self { cave, sections, bays, runs }
    }

    /// The bays that are inside. Its start and its end are the sections at the two lips.
    pub fn inside(&self) -> Range<usize> {
        CRAG_SECTIONS..self.bays.len().saturating_sub(CRAG_SECTIONS)
    }

    /// The section at each lip, and 1 or −1 for the way in from it.
    pub fn mouths(&self) -> [(usize, i8); 2] {
        [(self.inside().start, 1), (self.inside().end, -1)]
    }

    /// The first bay from `first` on whose box meets a search.
    #[inline(never)]
    pub fn next_bay(&self, first: usize, search: &Search) -> Option<usize> {
        let mut bay = first;
        while let Some(bounds) = self.bays.get(bay) {
            if bay.is_multiple_of(RUN_BAYS) && !search.meets(self.runs.get(bay / RUN_BAYS)?) {
                bay += RUN_BAYS;
            } else if search.meets(bounds) {
                return Some(bay);
            } else {
                bay += 1;
            }
        }
        None
    }

    /// A bit for each corner of a bay whose two triangles may meet a search.
    #[inline(never)]
    pub fn strips(&self, bay: usize, search: &Search) -> u16 {
        let Some([near, far]) = self.sections.get(bay..bay + 2) else { return 0 };
        let (mut strips, mut after) = (0, None);
        for corner in (0..=SECTION_CORNERS).rev() {
            let corner = if corner == SECTION_CORNERS { 0 } else { corner };
            let sides = search.sides(&near.corners[corner]) & search.sides(&far.corners[corner]);
            strips = strips << 1 | u16::from(after.is_some_and(|it: u8| it & sides == 0));
            after = Some(sides);
        }
        strips
    }

    /// The two triangles of a bay that start at a corner, anticlockwise as seen from the air.
    #[inline(never)]
    pub fn faces_m(&self, bay: usize, corner: usize) -> [[Vec3; 3]; 2] {
        let (near, far) = (&self.sections[bay], &self.sections[bay + 1]);
        let (first_m, opposite_m) = (near.corner_m(corner), far.corner_m(corner + 1));
        [
            [first_m, near.corner_m(corner + 1), opposite_m],
            [first_m, opposite_m, far.corner_m(corner)],
        ]
    }

    /// The low and the high corner of a bay's box.
    #[inline(never)]
    pub fn bounds_m(&self, bay: usize) -> [Vec3; 2] {
        self.bays[bay].0.each_ref().map(metres)
    }
}
