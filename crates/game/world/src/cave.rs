//! Being in a cave: where in it a point is, and what it has for a floor.

use core::ops::Range;

use updraft_island::{CAVE_COVER_M, PROP_UNIT_M, SECTION_CORNERS, Search, Section, Solid};
pub use updraft_island::{CaveStyle, Passage};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, max, min};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

use crate::structure::Structure;
use crate::terrain::Terrain;

/// A bit for each corner from which the stream or one of its banks starts.
const FLOOR_STRIPS: u16 = 0b11 | 1 << (SECTION_CORNERS - 1);
/// The upward part of the normal of the steepest rock that can be stood on.
const STEEPEST: f32 = 0.7;
/// The air is still from this many bays in.
const SHELTERING_BAYS: f32 = 3.0;
/// No rock is looked for further up or down than this.
const FARTHEST_M: f32 = 2048.0;

/// A bay of a cave, with the rock round it that only something in the cave can be near.
#[derive(Clone, Copy, Debug)]
pub struct Vault<'a> {
    /// The cave.
    pub passage: Passage<'a>,
    /// The bay.
    pub bay: usize,
}

impl<'a> Vault<'a> {
    /// The sections at its two ends.
    pub fn ends(&self) -> [&'a Section; 2] {
        [&self.passage.sections[self.bay], &self.passage.sections[self.bay + 1]]
    }

    /// How far through it a place is, from 0 to 1.
    #[inline(never)]
    pub fn share(&self, place_m: Vec2) -> f32 {
        let [past_m, short_m] = self.ends().map(|end| end.to_local(place_m).y);
        clamp(past_m / max(past_m - short_m, 0.01), 0.0, 1.0)
    }

    /// How cut off from the open air a place in it is: 0 at a lip, and 1 well inside.
    pub fn shelter(&self, place_m: Vec2) -> f32 {
        let (inside, bays) = (self.passage.inside(), self.bay as f32 + self.share(place_m));
        min(min(bays - inside.start as f32, inside.end as f32 - bays) / SHELTERING_BAYS, 1.0)
    }

    /// Whether a point in it is in the air, with rock below and above.
    #[inline(never)]
    pub fn is_open_at(&self, point_m: Vec3) -> bool {
        let (search, mut overhead) = (Search::new(point_m, point_m.with_z(FARTHEST_M)), 0);
        for bay in self.bays_at(point_m.truncate()) {
            for corner in each(self.passage.strips(bay, &search)) {
                for face_m in &self.passage.faces_m(bay, corner) {
                    overhead += u8::from(height_on_m(face_m, point_m.truncate()) > point_m.z);
                }
            }
        }
        overhead % 2 == 1
    }

    /// The bays whose triangles may be over a place. Rounding moves a corner off its section's plane.
    fn bays_at(&self, place_m: Vec2) -> Range<usize> {
        let ([near, far], inside) = (self.ends(), self.passage.inside());
        let is_at = |end: &Section| usize::from(end.to_local(place_m).y.abs() < PROP_UNIT_M);
        (self.bay - is_at(near)).max(inside.start)..(self.bay + 1 + is_at(far)).min(inside.end)
    }

    /// Its floor. That runs on level under the walls, for a wing tip that has gone into one.
    #[inline(never)]
    fn floor(&self, place_m: Vec2) -> GroundPoint {
        // Its own bay comes first, and in that the stream, where a craft mostly is.
        let beside = core::iter::once_with(|| self.bays_at(place_m)).flatten();
        for bay in core::iter::once(self.bay).chain(beside.filter(|&it| it != self.bay)) {
            for corner in each(FLOOR_STRIPS) {
                for face_m in &self.passage.faces_m(bay, corner) {
                    let height_m = height_on_m(face_m, place_m);
                    if height_m > NOWHERE_M {
                        let surface = surface(&self.passage, bay, corner);
                        return GroundPoint { height_m, normal: normal(face_m), surface };
                    }
                }
            }
        }
        let [near, far] = self.ends();
        let height_m = lerp(near.foot_m().z, far.foot_m().z, self.share(place_m));
        GroundPoint { height_m, normal: Vec3::Z, surface: Surface::Rough }
    }
}

impl<'a> Terrain<'a> {
    /// Whether a ball may touch a cave or one of its crags. It is quick, and seldom so.
    #[inline(never)]
    pub fn is_near_cave(&self, centre_m: Vec3, radius_m: f32) -> bool {
        self.island().caves.iter().any(|it| it.meets(centre_m - radius_m, centre_m + radius_m))
    }

    /// The vault that a point is in, whether in its air or a little way into its rock.
    #[inline(never)]
    pub fn vault(&self, point_m: Vec3) -> Option<Vault<'a>> {
        let (island, place_m) = (self.island(), point_m.truncate());
        for cave in island.caves.iter().filter(|it| it.meets(point_m, point_m)) {
            let search = Search::new(point_m - CAVE_COVER_M, point_m + CAVE_COVER_M);
            let mut vault = Vault { passage: Passage::new(cave, island.bytes), bay: 0 };
            let Range { start: mut first, end } = vault.passage.inside();
            while let Some(bay) = vault.passage.next_bay(first, &search).filter(|&it| it < end) {
                (vault.bay, first) = (bay, bay + 1);
                let [near, far] = vault.ends();
                if far.to_local(place_m).y < 0.0 {
                    let near_m = near.to_local(place_m);
                    let reach_m = max(near.half_width_m(), far.half_width_m()) + CAVE_COVER_M;
                    if near_m.y >= 0.0 && near_m.x.abs() < reach_m {
                        return Some(vault);
                    }
                }
            }
        }
        None
    }

    /// The vault whose air a point is in.
    pub fn hollow(&self, point_m: Vec3) -> Option<Vault<'a>> {
        self.vault(point_m).filter(|vault| vault.is_open_at(point_m))
    }

    /// The ground that belongs to a point: a cave's floor in its vault, and elsewhere the land, the
    /// sea or the top of a crag.
    #[inline(never)]
    pub fn ground_for(&self, point_m: Vec3) -> GroundPoint {
        let place_m = point_m.truncate();
        if let Some(vault) = self.vault(point_m) {
            return vault.floor(place_m);
        }
        let mut ground = self.at(place_m);
        let land_m = place_m.extend(ground.height_m);
        let mut raise = |passage: &Passage, bay, corner, face_m: &[Vec3; 3]| {
            let height_m = height_on_m(face_m, place_m);
            if ground.height_m < height_m
                && height_m <= point_m.z
                && is_ground(passage, bay, corner, face_m)
            {
                ground = GroundPoint { height_m, normal: normal(face_m), surface: Surface::Rough };
            }
        };
        // Only a crag is ever above the land.
        if land_m.z < point_m.z {
            self.visit_faces(land_m, point_m, &mut raise);
        }
        ground
    }

    /// The height of [`Terrain::ground_for`].
    pub fn ground_m(&self, point_m: Vec3) -> f32 {
        match self.is_over_cave(point_m) {
            true => self.ground_for(point_m).height_m,
            false => self.height_m(point_m.truncate()),
        }
    }

    /// Whether a point may be in a cave or above one.
    #[inline(never)]
    pub(crate) fn is_over_cave(&self, point_m: Vec3) -> bool {
        self.island().caves.iter().any(|it| it.meets(point_m - Vec3::Z * FARTHEST_M, point_m))
    }

    /// Calls `visit` for the box of each piece of furniture that may be between a low and a high corner.
    #[inline(never)]
    pub(crate) fn visit_furniture(
        &self,
        low_m: Vec3,
        high_m: Vec3,
        visit: &mut dyn FnMut(&Structure),
    ) {
        let island = self.island();
        for cave in island.caves.iter().filter(|it| it.meets(low_m, high_m)) {
            let (passage, search) = (Passage::new(cave, island.bytes), Search::new(low_m, high_m));
            let solids: &[Solid] = cave.furniture.records(island.bytes).unwrap_or_default();
            let mut first = 0;
            while let Some(bay) = passage.next_bay(first, &search) {
                let [from, to] =
                    Vault { passage, bay }.ends().map(|it| it.first_solid.get().into());
                for solid in solids.get(from..to).unwrap_or_default() {
                    let [_, _, up_m] = solid.half_size.map(|it| f32::from(it.get()) * PROP_UNIT_M);
                    let height_m = f32::from(solid.centre[2].get()) * PROP_UNIT_M;
                    if height_m - up_m <= high_m.z && low_m.z <= height_m + up_m {
                        visit(&Structure::of_building(solid));
                    }
                }
                first = bay + 1;
            }
        }
    }

    /// Calls `visit` for every triangle that may meet the box between a low and a high corner, with
    /// its bay and the corner that it starts at.
    #[inline(never)]
    pub(crate) fn visit_faces(&self, low_m: Vec3, high_m: Vec3, visit: &mut FaceVisitor<'a, '_>) {
        let island = self.island();
        for cave in island.caves.iter().filter(|it| it.meets(low_m, high_m)) {
            let (passage, search) = (Passage::new(cave, island.bytes), Search::new(low_m, high_m));
            let mut first = 0;
            while let Some(bay) = passage.next_bay(first, &search) {
                for corner in each(passage.strips(bay, &search)) {
                    for face_m in &passage.faces_m(bay, corner) {
                        visit(&passage, bay, corner, face_m);
                    }
                }
                first = bay + 1;
            }
        }
    }
}

type FaceVisitor<'a, 'b> = dyn FnMut(&Passage<'a>, usize, usize, &[Vec3; 3]) + 'b;

/// The corners that have their bit set.
fn each(strips: u16) -> impl Iterator<Item = usize> {
    (0..SECTION_CORNERS).filter(move |corner| strips >> corner & 1 != 0)
}

/// Whether a triangle is one that craft stand on, and not a wall.
pub(crate) fn is_ground(passage: &Passage, bay: usize, corner: usize, face_m: &[Vec3; 3]) -> bool {
    match passage.inside().contains(&bay) {
        true => FLOOR_STRIPS >> corner & 1 != 0,
        false => normal(face_m).z > STEEPEST,
    }
}

/// What the triangles that start at a corner of a bay are made of.
pub(crate) fn surface(passage: &Passage, bay: usize, corner: usize) -> Surface {
    match passage.cave.style() {
        _ if corner != 0 || !passage.inside().contains(&bay) => Surface::Rough,
        CaveStyle::Sea => Surface::Water,
        CaveStyle::Lava => Surface::Lava,
        CaveStyle::Ice | CaveStyle::Mine => Surface::Rough,
    }
}

#[inline(never)]
pub(crate) fn normal([a_m, b_m, c_m]: &[Vec3; 3]) -> Vec3 {
    (b_m - a_m).cross(c_m - a_m).direction_or(Vec3::Z)
}

/// Stands in for no height. The optimiser would do arithmetic on the junk inside a `None`.
const NOWHERE_M: f32 = -1e4;

/// The height of a triangle over a place. Of two that share an edge, exactly one covers it.
#[inline(never)]
fn height_on_m(face_m: &[Vec3; 3], place_m: Vec2) -> f32 {
    let [a_m, b_m, c_m] = face_m.map(|corner_m| corner_m.truncate() - place_m);
    let edges_m = [[b_m, c_m], [c_m, a_m], [a_m, b_m]];
    let weights = edges_m.map(|[from_m, to_m]| from_m.perp_dot(to_m));
    // A place right on an edge is taken to be a hair to the east, and less than that to the north.
    let is_left = |edge: usize| match weights[edge] == 0.0 {
        true => (edges_m[edge][0].y, edges_m[edge][1].x) > (edges_m[edge][1].y, edges_m[edge][0].x),
        false => weights[edge] > 0.0,
    };
    let whole = weights[0] + weights[1] + weights[2];
    if is_left(0) != is_left(1) || is_left(1) != is_left(2) || whole == 0.0 {
        return NOWHERE_M;
    }
    let sum_m = weights[0] * face_m[0].z + weights[1] * face_m[1].z + weights[2] * face_m[2].z;
    sum_m / max(whole.abs(), 1e-6).copysign(whole)
}
