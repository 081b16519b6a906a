//! A cave's shape: its sections, and the land that must lie over them.

use std::ops::Range;

use updraft_island::{
    Bounds, CAVE_COVER_M, CELL_M, CRAG_SECTIONS, Cave, Header, PROP_UNIT_M, RUN_BAYS,
    SECTION_CORNERS, Section,
};
use updraft_math::{Magnitude, Vec2, Vec3, lerp, round_to_integer, smoothstep, to_integer, vec3};
use zerocopy::big_endian::I16;

use super::curve::{BAY_M, Curve, lead_in};
use super::furniture::{self, Furniture};
use super::mouth::{LIP_M, Mouth, ROOF_M};
use super::style::{Style, mirrored};
use super::{crag, lining};
use crate::blob::Blob;
use crate::island::props::Block;
use crate::line::soft_max;
use crate::noise::chance;
use crate::value::colour_bytes;

/// A cave runs straight and level through points this far in from each lip.
pub const THROAT_M: [f32; 3] = [0.0, 30.0, 55.0];
/// A mound over it falls at these gradients to its sides, and towards a mouth.
const MOUND_FALL: f32 = 0.8;
const BROW_FALL: f32 = 2.2;
/// No mound reaches further than this from a section.
const MOUND_M: f32 = 320.0;

/// A cave as its table gives it.
pub struct Course {
    pub style: &'static Style,
    /// The middle of the floor and the width, at two or more places.
    pub stations_m: Vec<(Vec3, f32)>,
    pub has_waterfall: bool,
}

pub type Outline = [Vec3; SECTION_CORNERS];

/// A [`Section`] between the lips, in metres.
#[derive(Clone, Copy)]
pub struct Rib {
    pub foot_m: Vec3,
    pub forward: Vec2,
    /// From the first lip, and from the nearer one.
    pub along_m: f32,
    pub inside_m: f32,
    pub half_width_m: f32,
    pub height_m: f32,
    pub corners_m: Outline,
}

impl Rib {
    pub fn right(&self) -> Vec3 {
        -self.forward.perp().extend(0.0)
    }

    pub fn middle_m(&self) -> Vec3 {
        self.foot_m + Vec3::Z * (0.5 * self.height_m)
    }

    pub fn top_m(&self) -> f32 {
        self.foot_m.z + self.height_m
    }
}

pub struct Tunnel {
    pub style: &'static Style,
    pub seed: i32,
    pub has_waterfall: bool,
    pub mouths: [Mouth; 2],
    pub ribs: Vec<Rib>,
    /// For each bay between the ribs.
    pub furniture: Vec<Furniture>,
    /// The box round the ribs' feet.
    extent_m: [Vec2; 2],
}

impl Tunnel {
    pub fn new(&Course { style, ref stations_m, has_waterfall }: &Course, seed: i32) -> Self {
        let last = stations_m.len() - 1;
        let ends = [(0, 1), (last, last - 1)].map(|(end, next)| {
            let ((at_m, width_m), (next_m, _)) = (stations_m[end], stations_m[next]);
            let greatest_m = width_m * (1.0 + style.roughness);
            let mouth = Mouth::new(at_m, next_m, greatest_m / 2.0, greatest_m * style.tallness);
            (mouth, THROAT_M.map(|in_m| (mouth.to_world(vec3(0.0, in_m - LIP_M, 0.0)), width_m)))
        });
        let [(first, mut entrance), (second, mut exit)] = ends.map(|it| (it.0, it.1.to_vec()));
        let between = &stations_m[1..last];
        lead_in(&mut entrance, first.inward, *between.first().unwrap_or(&exit[exit.len() - 1]));
        lead_in(&mut exit, second.inward, *between.last().unwrap_or(&entrance[entrance.len() - 1]));
        exit.reverse();
        let line = [&entrance[..], between, &exit[..]].concat();
        let ribs = ribs(&line, style, seed);
        let feet_m = ribs.iter().map(|rib| rib.foot_m.truncate());
        let extent_m =
            feet_m.fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let furniture = furniture::furnish(&ribs, style, seed);
        Self { style, seed, has_waterfall, mouths: [first, second], ribs, furniture, extent_m }
    }

    /// The indices of the ribs that have a bay after them.
    pub fn bays(&self) -> Range<usize> {
        0..self.ribs.len() - 1
    }

    /// The rib at each mouth.
    pub fn lips(&self) -> [&Rib; 2] {
        [&self.ribs[0], &self.ribs[self.bays().end]]
    }

    /// The height of land that was `height_m`, once it has been raised to cover this.
    pub fn covered_m(&self, place_m: Vec2, height_m: f32) -> f32 {
        let [low_m, high_m] = self.extent_m;
        if place_m.distance_squared(place_m.clamp(low_m, high_m)) > MOUND_M * MOUND_M {
            return height_m;
        }
        let length_m = self.lips()[1].along_m;
        let needs_m = self.ribs.iter().map(|rib| {
            // Every corner of a cell that is near the wall counts.
            let level_m = rib.half_width_m + CAVE_COVER_M + 1.5 * CELL_M;
            let beyond_m = ((place_m - rib.foot_m.truncate()).magnitude() - level_m).max(0.0);
            let mouth = &self.mouths[usize::from(2.0 * rib.along_m > length_m)];
            let before_m = (CELL_M - mouth.to_local(place_m).y).max(0.0);
            let brow_m = if rib.inside_m < 2.0 * THROAT_M[2] { BROW_FALL * before_m } else { 0.0 };
            rib.top_m() + ROOF_M - MOUND_FALL * beyond_m - 0.01 * beyond_m * beyond_m - brow_m
        });
        soft_max(height_m, needs_m.fold(f32::MIN, f32::max), 8.0)
    }

    /// Adds what a flight needs of it.
    pub fn add(&self, blob: &mut Blob<Header>) -> Cave {
        let [mut first, second] = [0, 1].map(|end| {
            let lip = self.lips()[end];
            crag::outlines(self, end).map(|corners_m| Rib { corners_m, ..*lip })
        });
        first.reverse();
        let ribs = [&first[..], &self.ribs, &second].concat();
        let (mut sections, mut solids, mut bays_m) = (Vec::new(), Vec::new(), Vec::new());
        for (index, rib) in ribs.iter().enumerate() {
            let first_solid = u16::try_from(solids.len()).expect("a cave is short").into();
            sections.push(Section { first_solid, ..self.section(rib) });
            let furniture = index.checked_sub(CRAG_SECTIONS).and_then(|it| self.furniture.get(it));
            let blocks = furniture.map_or(&[][..], |it| &it.blocks);
            solids.extend(blocks.iter().map(Block::solid));
            let blocks_m = blocks.iter().map(|block| {
                let (along, half_m) = (block.forward.abs(), block.half_size_m);
                let reach_m = (along * half_m.y + along.perp().abs() * half_m.x).extend(half_m.z);
                [block.centre_m - reach_m, block.centre_m + reach_m]
            });
            bays_m.extend(ribs.get(index..index + 2).map(|it| blocks_m.fold(bounds_m(it), union)));
        }
        let boxes = |bays: usize| -> Vec<_> {
            let runs_m = bays_m.chunks(bays).filter_map(|run| run.iter().copied().reduce(union));
            runs_m.map(|run_m| Bounds(run_m.map(units))).collect()
        };
        let [low_m, high_m] = bounds_m(&ribs);
        Cave {
            bounds_m: [low_m - CAVE_COVER_M, high_m + CAVE_COVER_M]
                .map(|it| it.to_array().map(Into::into)),
            sections: blob.add(&sections[..]),
            bays: blob.add(&boxes(1)[..]),
            runs: blob.add(&boxes(RUN_BAYS)[..]),
            furniture: blob.add(&solids[..]),
            style: self.style.kind as u8,
            gloom: colour_bytes(self.style.gloom),
            has_waterfall: self.has_waterfall.into(),
            ..Cave::default()
        }
    }

    fn section(&self, rib: &Rib) -> Section {
        let [half_width, height, _] = units(vec3(rib.half_width_m, rib.height_m, 0.0));
        Section {
            foot: units(rib.foot_m),
            first_solid: 0.into(),
            forward: (rib.forward * 16_384.0).to_array().map(word),
            half_width,
            height,
            light: colour_bytes(lining::light_in_air(self, rib)),
            daylight: round_to_integer(255.0 * lining::daylight(rib)),
            corners: rib.corners_m.map(units),
        }
    }
}

/// Ribs at even steps along the curve round a line of stations.
fn ribs(line: &[(Vec3, f32)], style: &Style, seed: i32) -> Vec<Rib> {
    let curve = Curve::round(line);
    let (length_m, bays) = (curve.length_m(), curve.steps());
    let rib = |number: i32| {
        let along_m = length_m * number as f32 / bays as f32;
        let (foot_m, width_m) = curve.at(along_m);
        let way_m = curve.at(along_m + BAY_M / 2.0).0 - curve.at(along_m - BAY_M / 2.0).0;
        let (foot_m, forward) = (snapped(foot_m), way_m.truncate().direction_or(Vec2::Y));
        let inside_m = along_m.min(length_m - along_m);
        let size_m = Vec2::new(0.5, style.tallness) * width_m;
        let corners_m: [Vec2; SECTION_CORNERS] = std::array::from_fn(|corner| {
            let pick = |row, corner| 2.0 * chance(seed, [row, corner]) - 1.0;
            let whim = 0.6 * pick(number, to_integer(corner as f32)) + 0.4 * pick(number / 2, -1);
            let whim = whim * style.roughness * lerp(0.6, 1.0, smoothstep(0.0, 60.0, inside_m));
            let shape = style.corner(corner);
            size_m * shape * (1.0 + whim * if mirrored(corner).0 < 2 { 0.5 } else { 1.0 })
        });
        let greatest_m = corners_m.iter().fold(Vec2::ZERO, |most, it| most.max(it.abs()));
        Rib {
            foot_m,
            forward,
            along_m,
            inside_m,
            half_width_m: greatest_m.x + PROP_UNIT_M,
            height_m: greatest_m.y,
            corners_m: corners_m.map(|it| snapped(foot_m + (forward.perp() * -it.x).extend(it.y))),
        }
    };
    (0..=bays).map(rib).collect()
}

fn bounds_m(ribs: &[Rib]) -> [Vec3; 2] {
    let corners_m = ribs.iter().flat_map(|rib| rib.corners_m);
    corners_m.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)])
}

fn union([low_m, high_m]: [Vec3; 2], other_m: [Vec3; 2]) -> [Vec3; 2] {
    [low_m.min(other_m[0]), high_m.max(other_m[1])]
}

/// The nearest point that can be baked.
pub fn snapped(point_m: Vec3) -> Vec3 {
    (point_m / PROP_UNIT_M).round() * PROP_UNIT_M
}

fn units(point_m: Vec3) -> [I16; 3] {
    (point_m / PROP_UNIT_M).to_array().map(word)
}

fn word(value: f32) -> I16 {
    round_to_integer::<i16>(value).into()
}
