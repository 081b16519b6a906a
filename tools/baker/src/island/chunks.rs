//! Cuts the island into the quadtree that is drawn.

use std::collections::HashMap;

use updraft_geometry::{GroundVertex, bake_ground};
use updraft_island::{
    Airfield, CELL_M, CHUNK_TEXELS, Chunk, FIRST_FAR_LEVEL, Finish, Header, MAP_HALF_M,
    PROP_UNIT_M, ROOT_LEVEL, Stretch, Tree, Water, morph_step_m,
};
use updraft_math::{Vec2, Vec3, atan2, lerp, round_to_integer, smoothstep, to_integer, vec2};
use updraft_pack::Pieces;
use updraft_rdp::Format;

use super::cliffs::{Cliffs, dulled};
use super::cover::{Cover, FINE_CELLS};
use super::land::{Land, bake_height, place_m};
use super::light::Light;
use super::order::{TURNS, back_to_front, turns};
use super::paint::Painter;
use super::props::Props;
use super::relief::DEEP_M;
use super::trees::{self, Species};
use super::triangulation::{Point, Square, Triangle};
use crate::blob::Blob;
use crate::close_up::CloseUp;
use crate::grid::Grid;
use crate::model::mesh::{self, BLANK_TEXEL, Corner, Face, centroid_m};
use crate::noise::chance;
use crate::texture::encode::encode;

/// Samples of the fine grid along a cell.
const FINE_PER_CELL: usize = FINE_CELLS / updraft_island::MAP_CELLS;
/// The facades' average brightness, which buildings keep once they are too far to be textured.
const FACADE_BRIGHTNESS: f32 = 0.88;
const SHARPENING: f32 = 0.9;
/// How much a wood's texels differ at each level. Filtering would leave it a flat green, and this
/// stands in for the crowns.
const STIPPLE: [f32; 6] = [0.2, 0.42, 0.4, 0.3, 0.2, 0.1];
/// A wall has this share of its light at the ground, and all of it from this height.
const FOOT_LIGHT: f32 = 0.8;
const FOOT_M: f32 = 4.0;

/// Everything that goes into chunks.
pub struct Sources<'a> {
    pub airfield: Airfield,
    pub land: &'a Land,
    pub cover: &'a Cover<'a>,
    pub light: &'a Light,
    pub props: &'a Props,
    pub trees: &'a [trees::Tree],
    /// The island's colours at each level.
    pub colours: &'a [Grid<Vec3>],
    pub painter: &'a Painter<'a>,
    pub cliffs: &'a Cliffs<'a>,
}

/// The quadtree under construction.
pub struct Cutter<'a> {
    sources: Sources<'a>,
    resident: &'a mut Blob<Header>,
    close_up: CloseUp,
    /// See [`Header::finishes`].
    finishes: Vec<u8>,
    chunks: Vec<Chunk>,
    trees: Vec<Tree>,
}

impl<'a> Cutter<'a> {
    /// Adds what is kept in RAM to `resident` and `header`, and returns the close-up entry so far.
    pub fn cut(
        sources: Sources<'a>,
        resident: &'a mut Blob<Header>,
        header: &mut Header,
    ) -> Blob<()> {
        let (close_up, chunks, trees) = (CloseUp::new(), Vec::new(), Vec::new());
        let mut cutter = Self { sources, resident, close_up, finishes: Vec::new(), chunks, trees };
        cutter.add(Square { origin: [0, 0], level: ROOT_LEVEL });
        header.chunks = cutter.resident.add(&cutter.chunks[..]);
        header.pieces = cutter.resident.add(&cutter.close_up.pieces[..]);
        header.finishes = cutter.resident.add(&cutter.finishes[..]);
        header.trees = cutter.resident.add(&cutter.trees[..]);
        cutter.close_up.blob
    }

    /// Adds a chunk and all below it, and returns its index.
    fn add(&mut self, square: Square) -> u16 {
        let index = self.chunks.len();
        self.chunks.push(Chunk::default());
        let mut props = self.prop_faces(square);
        if square.level == 1 {
            // The microcode is quickest when it can cull eight triangles together.
            props.sort_by_key(|(_, face)| facing(face));
        }
        let trees: Vec<_> =
            self.sources.trees.iter().filter(|it| holds(square, it.foot_m.truncate())).collect();
        let ground_m = square.points().map(|point| self.sources.land.heights_m[point]);
        let tops_m = (props.iter().flat_map(|(_, face)| face).map(|corner| corner.position_m.z))
            .chain(trees.iter().map(|tree| tree.foot_m.z + tree.height_m));
        let all = self.sources.land.triangulation.triangles(square);
        let drawn = self.triangles(square);
        let (shallows, ground): (Vec<_>, Vec<_>) =
            drawn.iter().copied().partition(|triangle| self.is_shallows(square, triangle));
        let mut land = self.texture(square);
        let mut append = |baked: Vec<u8>| {
            let short = |count| u16::try_from(count).expect("a chunk has few triangles").into();
            let part = Stretch { offset: short(land.len()), bytes: short(baked.len()) };
            land.extend(baked);
            part
        };
        let has_cliffs =
            square.level == 0 && ground.iter().any(|it| self.sources.cliffs.contains(it));
        let [first, rest @ ..] = match has_cliffs {
            true => self.ground_and_cliffs(square, &ground),
            false => std::array::from_fn(|turn| match turn {
                0 => self.ground(square, &ground),
                _ => Vec::new(),
            }),
        };
        let [ground_part, shallows_part] = [first, self.ground(square, &shallows)].map(&mut append);
        let skirts = self.skirts(square).map(&mut append);
        let [cliff, ground_after, last_cliff, last_ground] = rest.map(append);
        let open_sea: Vec<_> = all.iter().filter(|it| self.is_open_sea(it)).flatten().collect();
        let contents = [
            (Chunk::OPEN_SEA, !open_sea.is_empty()),
            (Chunk::PAVING, all.iter().any(|triangle| self.is_paved(square, triangle))),
            (Chunk::SHALLOWS, !shallows.is_empty()),
            (Chunk::PROPS, !props.is_empty()),
            (Chunk::CLIFFS, has_cliffs),
        ];
        let finishes = props.iter().fold(0, |bits, (finish, _)| bits | finish.bit());
        let mut chunk = Chunk {
            lowest: bake_height(ground_m.clone().fold(f32::MAX, f32::min)).into(),
            highest: bake_height(ground_m.chain(tops_m).fold(0.0, f32::max)).into(),
            triangles: u16::try_from(drawn.len() + props.len()).unwrap_or(u16::MAX).into(),
            contents: contents
                .into_iter()
                .fold(finishes, |bits, (bit, is_set)| bits | (bit * u8::from(is_set))),
            open_sea: bounds(square, &open_sea),
            land: match square.level < FIRST_FAR_LEVEL {
                true => self.close_up.blob.add(&land[..]),
                false => self.resident.add(&land[..]),
            },
            ground: ground_part,
            shallows: shallows_part,
            skirts,
            cliffs: [[cliff, ground_after], [last_cliff, last_ground]],
            props: self.add_props(&props),
            ..Chunk::default()
        };
        if square.level == 0 {
            let mut baked = Vec::new();
            for species in [Species::Oak, Species::Pine, Species::Palm] {
                let kin = trees.iter().filter(|tree| tree.species == species);
                let mut kin: Vec<_> = kin.take(u8::MAX.into()).collect();
                kin.sort_by(|a, b| b.height_m.total_cmp(&a.height_m));
                chunk.tree_counts[species as usize] = u8::try_from(kin.len()).unwrap_or_default();
                chunk.species |= u8::from(!kin.is_empty()) << species as u8;
                baked.extend(kin.into_iter().map(|tree| self.tree(square, tree)));
            }
            chunk.first_tree = u32::try_from(self.trees.len()).unwrap_or_default().into();
            self.trees.extend(baked);
        } else {
            for (child, quarter) in chunk.children.iter_mut().zip(square.quarters()) {
                if !self.is_deep(quarter.origin, quarter.far_corner())
                    || !self.prop_faces(quarter).is_empty()
                {
                    *child = self.add(quarter).into();
                }
            }
        }
        self.chunks[index] = chunk;
        u16::try_from(index).expect("a quadtree of six levels has 1,365 chunks at most")
    }

    /// Adds a mesh for each finish, as one run of pieces.
    fn add_props(&mut self, faces: &[(Finish, Face)]) -> Pieces {
        let meshes = Finish::ALL.map(|finish| {
            let own = faces.iter().filter(|it| it.0 == finish).map(|it| it.1);
            let pieces = self.close_up.add_mesh(&mesh::bake(own, PROP_UNIT_M));
            self.finishes.resize(self.close_up.pieces.len(), finish.bit());
            pieces
        });
        Pieces { count: meshes.iter().map(|it| it.count.get()).sum::<u16>().into(), ..meshes[0] }
    }

    /// Whether there is only open sea between two corners.
    fn is_deep(&self, [west, south]: Point, [east, north]: Point) -> bool {
        let fine = |from: usize, to: usize| from * FINE_PER_CELL..=to * FINE_PER_CELL;
        let heights_m = &self.sources.cover.heights_m;
        fine(south, north).all(|row| fine(west, east).all(|it| heights_m[[it, row]] <= -DEEP_M))
    }

    fn is_open_sea(&self, [a, b, c]: &Triangle) -> bool {
        let bound =
            |pick: fn(usize, usize) -> usize| [0, 1].map(|it| pick(pick(a[it], b[it]), c[it]));
        self.is_deep(bound(usize::min), bound(usize::max))
    }

    /// Drawing the ground under the paving too would cost the RDP up to 2 ms.
    fn is_paved(&self, square: Square, triangle: &Triangle) -> bool {
        square.level == 0 && triangle.iter().all(|&it| self.sources.airfield.contains(place_m(it)))
    }

    /// Whether a cave passes through it. Its crag hides the gap.
    fn is_pierced(&self, square: Square, triangle: &Triangle) -> bool {
        let middle_m = triangle.iter().map(|&it| place_m(it)).sum::<Vec2>() / 3.0;
        let mut mouths = self.sources.cover.relief.tunnels.iter().flat_map(|it| &it.mouths);
        square.level == 0 && mouths.any(|mouth| mouth.is_hole(middle_m))
    }

    /// The triangles that are not open sea, paved or pierced.
    fn triangles(&self, square: Square) -> Vec<Triangle> {
        let mut triangles = self.sources.land.triangulation.triangles(square);
        triangles.retain(|it| !self.is_open_sea(it) && !self.is_paved(square, it));
        triangles.retain(|it| !self.is_pierced(square, it));
        triangles
    }

    fn ground(&self, square: Square, triangles: &[Triangle]) -> Vec<u8> {
        let order = back_to_front(&self.faces_m(triangles)).into_iter();
        self.bake(square, order.map(|index| triangles[index].map(|point| (point, 0.0))))
    }

    /// See [`Chunk::cliffs`].
    fn ground_and_cliffs(&self, square: Square, triangles: &[Triangle]) -> [Vec<u8>; TURNS] {
        let cliffs = self.sources.cliffs;
        let sorted = |triangles: &[Triangle]| -> Vec<_> {
            back_to_front(&self.faces_m(triangles)).into_iter().map(|it| triangles[it]).collect()
        };
        let triangles = sorted(triangles);
        let is_cliff: Vec<_> = triangles.iter().map(|it| cliffs.contains(it)).collect();
        let turns = turns(&self.faces_m(&triangles), &is_cliff);
        std::array::from_fn(|turn| {
            let own = triangles.iter().zip(&turns).filter(|it| *it.1 == turn).map(|it| *it.0);
            let own: Vec<_> = own.collect();
            if turn % 2 == 0 {
                self.ground(square, &own)
            } else {
                cliffs.bake(sorted(&own).into_iter())
            }
        })
    }

    fn faces_m(&self, triangles: &[Triangle]) -> Vec<[Vec3; 3]> {
        triangles.iter().map(|it| it.map(|point| self.sources.land.point_m(point))).collect()
    }

    fn is_shallows(&self, square: Square, triangle: &Triangle) -> bool {
        let is_wet = |&point: &Point| self.sources.land.heights_m[point] < 0.0;
        square.level < FIRST_FAR_LEVEL && triangle.iter().all(is_wet)
    }

    fn skirts(&self, square: Square) -> [Vec<u8>; 4] {
        let triangles = self.triangles(square);
        let (low, high) = (square.origin, square.far_corner());
        let floor_m = self.floor_m(square);
        [(0, low[0]), (0, high[0]), (1, low[1]), (1, high[1])].map(|(axis, edge)| {
            if square.level == 0 && !edge.is_multiple_of(2 * square.cells()) {
                return Vec::new();
            }
            let sides = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
            let heights_m = &self.sources.land.heights_m;
            let finer_m =
                if square.level > 0 { CELL_M * f32::from(1_u8 << square.level) } else { 0.0 };
            let drop_m = 4.0 + 0.6 * finer_m;
            let walls: Vec<_> = sides
                .filter(|&(from, to)| from[axis] == edge && to[axis] == edge)
                .filter(|&(from, to)| heights_m[from].max(heights_m[to]) > floor_m)
                .flat_map(|(from, to)| {
                    let (near, far) = ((from, 0.0), (to, 0.0));
                    [[far, near, (from, drop_m)], [far, (from, drop_m), (to, drop_m)]]
                })
                .collect();
            self.bake(square, walls.into_iter())
        })
    }

    /// Skirts hang down to the water, but no further: they would show through the open sea.
    fn floor_m(&self, square: Square) -> f32 {
        square.points().map(|point| self.sources.land.heights_m[point]).fold(0.0, f32::min)
    }

    /// Bakes triangles whose corners each lie some metres below a grid point.
    fn bake(&self, square: Square, faces: impl Iterator<Item = [(Point, f32); 3]>) -> Vec<u8> {
        let (land, floor_m) = (self.sources.land, self.floor_m(square));
        let mut vertices = Vec::new();
        let mut known = HashMap::new();
        let mut index = |(point, drop_m): (Point, f32)| {
            let [column, row] = [0, 1].map(|axis| {
                u8::try_from((point[axis] - square.origin[axis]) >> square.level).unwrap_or(0)
            });
            let height_m = (land.heights_m[point] - drop_m).max(floor_m);
            let height = bake_height(height_m);
            *known.entry((column, row, height)).or_insert_with(|| {
                let mut morph = land.morph(point, square.level);
                if drop_m > 0.0 {
                    // A skirt's hem stays below both shapes, and above its floor.
                    let to_floor = (floor_m - height_m) / morph_step_m(square.level);
                    morph = morph.min(0).max(to_integer(to_floor));
                }
                vertices.push(GroundVertex { column, row, height, morph });
                u16::try_from(vertices.len() - 1).unwrap_or(0)
            })
        };
        let triangles: Vec<_> = faces.map(|face| face.map(&mut index)).collect();
        bake_ground(&vertices, &triangles)
    }

    fn texture(&self, square: Square) -> Vec<u8> {
        let colours = &self.sources.colours[usize::from(square.level)];
        let first = square.origin.map(|cell| (cell * FINE_PER_CELL) >> square.level);
        let side = u16::try_from(CHUNK_TEXELS).unwrap_or_default();
        encode(Format::Rgba16, [side, side], |column, row| {
            let sample = [first[0] + usize::from(column), first[1] + usize::from(row)];
            let is_dry = self.sources.cover.heights_m[sample.map(|it| it << square.level)] > 0.3;
            // Under half a step of noise breaks up bands, and leaves the sea's colour exact.
            let grain = chance(0, sample.map(|it| i32::try_from(it).unwrap_or(0))) - 0.5;
            let crowns = STIPPLE[usize::from(square.level)]
                * self.sources.painter.wood_share(colours.place_m(sample));
            let colour = sharpened(colours, sample) * (1.0 + 2.0 * grain * crowns);
            (colour + grain * 0.7 / 31.0, if is_dry { 1.0 } else { 0.0 })
        })
    }

    /// The lit faces of the buildings that belong to a chunk.
    fn prop_faces(&self, square: Square) -> Vec<(Finish, Face)> {
        let pieces = self.sources.props.pieces.iter().filter(|it| it.last_level >= square.level);
        let faces = pieces.flat_map(|piece| piece.faces.iter().map(move |face| (piece, face)));
        let own = faces.filter(|(_, face)| holds(square, centroid_m(face).truncate()));
        own.map(|(piece, face)| {
            let burial = |corner_m| self.sources.land.burial(corner_m, square.level);
            let morph =
                |corner_m| if piece.last_level == square.level { burial(corner_m) } else { 0 };
            let face = face.map(|corner| Corner { morph: morph(corner.position_m), ..corner });
            self.finished(square.level, piece.finish, &face)
        })
        .collect()
    }

    /// A lit face, with the finish and the texels that it has at a level.
    fn finished(&self, level: u8, finish: Finish, face: &Face) -> (Finish, Face) {
        let Sources { light, cover, land, cliffs, .. } = self.sources;
        let is_textured = level < if finish == Finish::Paint { 1 } else { FIRST_FAR_LEVEL };
        let texels = match finish {
            _ if !is_textured => [Vec2::ZERO; 3],
            Finish::Paint | Finish::Masonry => face.map(|corner| corner.texel),
            Finish::Rock => cliffs.rock.lay(face.map(|corner| corner.position_m)),
        };
        let lit = |corner: Corner| {
            let on = light.on(corner.normal, light.open_at(cover, corner.position_m));
            let above_m = corner.position_m.z - land.surface_m(corner.position_m.truncate()).z;
            let is_wall = corner.normal != Vec3::ZERO && corner.normal.z < 0.5;
            let foot =
                if is_wall { lerp(FOOT_LIGHT, 1.0, smoothstep(0.0, FOOT_M, above_m)) } else { 1.0 };
            match finish {
                Finish::Paint => {
                    let is_plain = !is_textured && corner.texel != BLANK_TEXEL;
                    let colour = corner.colour * if is_plain { FACADE_BRIGHTNESS } else { 1.0 };
                    // Walls stand in light thrown back by the ground, or they would look grimy.
                    colour * (on * 0.72 + 0.26).min(Vec3::ONE) * foot
                }
                Finish::Masonry => corner.colour * (on * 0.78 + 0.24).min(Vec3::splat(1.1)) * foot,
                Finish::Rock => dulled(corner.colour * on),
            }
        };
        let corner = |at: usize| Corner {
            colour: lit(face[at]),
            texel: texels[at],
            normal: Vec3::ZERO,
            ..face[at]
        };
        (if is_textured { finish } else { Finish::Paint }, std::array::from_fn(corner))
    }

    fn tree(&self, square: Square, tree: &trees::Tree) -> Tree {
        let place_m = tree.foot_m.truncate();
        let light = lerp(0.6, 1.0, self.sources.light.open(place_m)) * lerp(0.8, 1.0, tree.whim);
        Tree {
            place_m: (place_m - self::place_m(square.origin)).to_array().map(round_to_integer),
            foot: round_to_integer::<i16>(tree.foot_m.z / PROP_UNIT_M).into(),
            size: to_integer(tree.height_m / PROP_UNIT_M),
            light: to_integer(light * 255.0),
        }
    }
}

/// Which eighth of the compass a face looks to, or 8 for one that looks mostly up.
fn facing(face: &Face) -> u8 {
    let [a, b, c] = face.map(|corner| corner.position_m);
    let normal = (b - a).cross(c - a);
    if normal.z > normal.truncate().length() {
        return 8;
    }
    to_integer::<u8>(atan2(normal.y, normal.x).to_degrees() / 45.0 + 4.0) % 8
}

/// The rectangle round some of a chunk's points.
fn bounds(square: Square, points: &[&Point]) -> Water {
    let cells =
        |axis: usize| points.iter().map(move |it| (it[axis] - square.origin[axis]) >> square.level);
    [cells(0).min(), cells(1).min(), cells(0).max(), cells(1).max()]
        .map(|cell| cell.and_then(|it| u8::try_from(it).ok()).unwrap_or_default())
}

fn holds(square: Square, at_m: Vec2) -> bool {
    at_m.cmpge(place_m(square.origin)).all() && at_m.cmplt(place_m(square.far_corner())).all()
}

/// The RDP's filter blurs a texture that is stretched over several pixels; this offsets that.
fn sharpened(colours: &Grid<Vec3>, sample: Point) -> Vec3 {
    let spacing_m = colours.spacing_m();
    let at_m = vec2(sample[0] as f32, sample[1] as f32) * spacing_m - MAP_HALF_M;
    let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| colours.at(at_m + it * spacing_m));
    colours[sample] + (colours[sample] - around.iter().sum::<Vec3>() / 4.0) * SHARPENING
}
