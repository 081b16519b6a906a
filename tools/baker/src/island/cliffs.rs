//! Which triangles of level 0 are cliffs, and their meshes.
//!
//! The land's colours are laid from above, and smear down anything steep. A cliff takes its colour
//! and light from them at its corners only, and its detail from the rock face.

use std::collections::{BTreeSet, HashMap};

use updraft_geometry::Vertex;
use updraft_math::{Vec3, round_to_integer, vec3};

use super::land::{Land, bake_height};
use super::paint::Painter;
use super::stone::{BRIGHTEST_ROCK, Rock};
use super::triangulation::{Point, Square, Triangle};
use crate::grid::Grid;
use crate::model::mesh::{bake_vertices, facing};
use crate::value::colour_bytes;

/// The steeper a triangle, the less its paint can show, and the less of it need be rock. Each is
/// a greatest upward part of the normal, a least share of rock, and how much snowy rock counts.
const KINDS: [[f32; 3]; 3] = [[0.82, 0.6, 0.0], [0.74, 0.6, 1.0], [SHEER, 0.3, 1.0]];
const SHEER: f32 = 0.55;
/// Nothing gentler than this is a cliff, even among others.
const GENTLEST: f32 = 0.88;
/// Steps along each side of a triangle at which its paint is sampled.
const STEPS: u8 = 6;

pub struct Cliffs<'a> {
    pub rock: Rock<'a>,
    land: &'a Land,
    triangles: BTreeSet<Triangle>,
    /// For each corner, weighted sums of the paint round it and of the rock face's bands there.
    corners: HashMap<Point, (Vec3, f32)>,
}

impl<'a> Cliffs<'a> {
    /// `colours` are the painter's, for level 0.
    pub fn new(rock: Rock<'a>, land: &'a Land, painter: &Painter, colours: &Grid<Vec3>) -> Self {
        let (triangles, mut corners) = (find(land, painter), HashMap::new());
        for &triangle in &triangles {
            for (shares, at_m) in samples(triangle, land) {
                // Surf and grass at a cliff's edge would tint all of it.
                let worth = 0.15 + painter.rock_share(at_m.truncate(), 1.0);
                for (point, share) in triangle.into_iter().zip(shares.to_array()) {
                    let (paint, band) = corners.entry(point).or_insert((Vec3::ZERO, 0.0));
                    *paint += colours.at(at_m.truncate()) * (worth * share.powi(3));
                    *band += rock.band(at_m.z) * (worth * share.powi(3));
                }
            }
        }
        Self { rock, land, triangles, corners }
    }

    pub fn contains(&self, triangle: &Triangle) -> bool {
        self.triangles.contains(triangle)
    }

    /// A mesh in the ground's own units, so that one transform serves both and they meet exactly.
    pub fn bake(&self, triangles: impl Iterator<Item = Triangle>) -> Vec<u8> {
        bake_vertices(triangles.map(|triangle| {
            let texels = self.rock.lay(triangle.map(|point| self.land.point_m(point)));
            std::array::from_fn(|corner| {
                let point = triangle[corner];
                let [column, row] = point.map(|it| i16::try_from(it).unwrap_or_default());
                let (paint, band) = self.corners[&point];
                let [red, green, blue] = colour_bytes(dulled(paint / band));
                Vertex {
                    position: [column, row, bake_height(self.land.heights_m[point])],
                    morph: self.land.morph(point, 0),
                    colour: [red, green, blue, u8::MAX],
                    texel: (texels[corner] * 32.0).to_array().map(round_to_integer),
                    ..Vertex::default()
                }
            })
        }))
    }
}

/// A colour of the same hue that the rock face cannot make too bright.
pub fn dulled(colour: Vec3) -> Vec3 {
    colour * (BRIGHTEST_ROCK / colour.max_element().max(BRIGHTEST_ROCK))
}

fn find(land: &Land, painter: &Painter) -> BTreeSet<Triangle> {
    let upness = |triangle: &Triangle| facing(triangle.map(|point| land.point_m(point))).z;
    let places_m = |triangle: &Triangle| samples(*triangle, land).map(|(_, at_m)| at_m.truncate());
    let mut steep: Vec<_> =
        Square::all(0).flat_map(|it| land.triangulation.triangles(it)).collect();
    steep.retain(|it| upness(it) <= GENTLEST && !places_m(it).any(|at_m| painter.is_molten(at_m)));
    let is_rocky = |triangle: &&Triangle| {
        KINDS.into_iter().any(|[most_upness, least_rock, snow_worth]| {
            let rock =
                places_m(triangle).map(|at_m| painter.rock_share(at_m, snow_worth) - least_rock);
            upness(triangle) <= most_upness && rock.sum::<f32>() >= 0.0
        })
    };
    let mut cliffs = steep.iter().filter(is_rocky).copied().collect();
    join_up(&mut cliffs, &steep, |triangle| upness(triangle) <= SHEER);
    cliffs
}

/// Lets most of their neighbours decide for `steep` triangles, since a lone one shows as a shard.
fn join_up(
    cliffs: &mut BTreeSet<Triangle>,
    steep: &[Triangle],
    is_sheer: impl Fn(&Triangle) -> bool,
) {
    let sides = |&[a, b, c]: &Triangle| [(a, b), (b, c), (c, a)];
    // Gaps are filled first, and then what still sticks out is cut off.
    for is_filling in [true, true, true, false, false] {
        let taken: BTreeSet<_> = cliffs.iter().flat_map(sides).collect();
        for triangle in steep {
            let beside =
                sides(triangle).into_iter().filter(|&(from, to)| taken.contains(&(to, from)));
            match (is_filling, beside.count() >= 2) {
                (true, true) => cliffs.insert(*triangle),
                (false, false) if !is_sheer(triangle) => cliffs.remove(triangle),
                (true, false) | (false, _) => false,
            };
        }
    }
}

/// Points spread evenly inside a triangle, each as the shares of its corners and in the world.
fn samples(triangle: Triangle, land: &Land) -> impl Iterator<Item = (Vec3, Vec3)> + use<> {
    let [a, b, c] = triangle.map(|point| land.point_m(point));
    let pairs = (0..STEPS).flat_map(|first| (0..STEPS - first).map(move |second| (first, second)));
    pairs.map(move |(first, second)| {
        let steps = vec3(first.into(), second.into(), (STEPS - 1 - first - second).into());
        let shares = (steps + 1.0 / 3.0) / f32::from(STEPS);
        (shares, a * shares.x + b * shares.y + c * shares.z)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_in_a_cliff_is_filled_and_a_lone_triangle_stays_only_if_it_is_sheer() {
        let halves = |[x, y]: Point| {
            [[[x, y], [x + 1, y], [x + 1, y + 1]], [[x, y], [x + 1, y + 1], [x, y + 1]]]
        };
        let wall: Vec<_> = (0..36).flat_map(|cell| halves([cell % 6, cell / 6])).collect();
        let (gap, lone, sheer) = (halves([3, 3])[0], halves([20, 20])[0], halves([30, 30])[0]);
        let steep = [&wall[..], &[lone, sheer]].concat();
        let mut cliffs = steep.iter().copied().filter(|it| *it != gap).collect();
        join_up(&mut cliffs, &steep, |it| *it == sheer);
        assert_eq!([gap, lone, sheer].map(|it| cliffs.contains(&it)), [true, false, true]);
    }
}
