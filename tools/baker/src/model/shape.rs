//! The shapes that models are made of.

use std::f32::consts::TAU;

use serde::Deserialize;
use updraft_island::{FACADE_TEXELS, Finish};
use updraft_math::{Magnitude, Vec3, sin_cos, vec2, vec3};

use super::mesh::{Corner, Face, fan, flat};
use super::surface::{disc, sheet, streak};
use crate::value::{Several, Within};

/// A pattern repeats about this often along a wall.
const PATTERN_M: f32 = 4.0;
/// A box that is this large every way is taken to be built of stone.
const GREAT_BLOCK_M: f32 = 8.0;

type Metres = Within<-120, 120>;
type Sides = Within<3, 32>;

/// `[x, y, z]` in the model's axes.
#[derive(Clone, Copy, Deserialize)]
pub struct Point(Metres, Metres, Metres);

impl Point {
    pub fn get(self) -> Vec3 {
        vec3(self.0.0, self.1.0, self.2.0)
    }
}

/// A strip of the facades texture, or a kind of stone.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Pattern {
    Blank,
    Windows,
    Tiles,
    Ribs,
    Rock,
    Masonry,
}

impl Pattern {
    pub fn finish(self) -> Finish {
        match self {
            Self::Blank | Self::Windows | Self::Tiles | Self::Ribs => Finish::Paint,
            Self::Rock => Finish::Rock,
            Self::Masonry => Finish::Masonry,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Shape {
    /// A box between two corners.
    Box { from: Point, to: Point },
    /// Four walls between two corners, to stand on the ground under a roof.
    Walls { from: Point, to: Point },
    /// A roof that fills the box between two corners, with its ridge along y. The second colour
    /// is the gables'. With a `hip`, the ridge stops that far short of each end, and the ends slope.
    Roof {
        from: Point,
        to: Point,
        #[serde(default)]
        hip: Within<0, 120>,
    },
    /// A smooth skin over ellipses `[x, y, z, radius, radius]` that lie across an axis, in
    /// rising order along it. Each band takes the next colour.
    Loft { axis: Axis, sides: Sides, sections: Several<[Metres; 5]> },
    /// A three-sided tube.
    Rod { through: Several<Point>, radius: Within<0, 10> },
    /// A flat, convex outline that shows from both sides.
    Plate { outline: Several<Point> },
    /// A tube bent into a circle round the y axis. Each segment takes the next colour.
    Hoop { radius: Metres, tube_radius: Metres, segments: Sides, sides: Sides },
    /// A fan of `[x, y, z, opacity]` about the first.
    Veil { corners: Several<[Metres; 4]> },
    /// The smear of two blades of radius 1 that turn anticlockwise round the z axis.
    Sweep { opacity: Within<0, 1> },
    /// Cloth with one face, over ribs. Each band takes the next colour.
    Sheet { ribs: Several<Several<Point>> },
    /// Circles `[radius, opacity]` round z, from the middle out. Each band takes the next colour.
    Disc { sides: Sides, rings: Several<[Metres; 2]> },
    /// Ribbons round z, each `[start, turns, radius, last radius, z, last z, width]`.
    Streaks { segments: Sides, strands: Several<[Metres; 7]> },
}

impl Shape {
    /// Whether a craft can hit it.
    pub fn is_solid(&self) -> bool {
        matches!(
            self,
            Self::Box { .. } | Self::Walls { .. } | Self::Roof { .. } | Self::Loft { .. }
        )
    }

    /// The pattern of a part that names none. Only a great block would look bare without one.
    pub fn usual_pattern(&self) -> Pattern {
        if let Self::Box { from, to } | Self::Walls { from, to } = self
            && (to.get() - from.get()).abs().min_element() >= GREAT_BLOCK_M
        {
            return Pattern::Masonry;
        }
        Pattern::Blank
    }

    pub fn faces(&self, colours: &[Vec3], pattern: Pattern) -> Vec<Face> {
        let colour = colours[0];
        match self {
            Self::Box { from, to } => cuboid(from.get(), to.get(), colour, pattern),
            Self::Walls { from, to } => walls(from.get(), to.get(), colour, pattern),
            Self::Roof { from, to, hip } => roof(from.get(), to.get(), hip.0, colours, pattern),
            Self::Loft { axis, sides, sections } => {
                loft(*axis, sides.count(), &sections.0, colours)
            }
            Self::Rod { through, radius } => {
                let legs = through.0.windows(2);
                legs.flat_map(|leg| rod(leg[0].get(), leg[1].get(), radius.0, colour)).collect()
            }
            Self::Plate { outline } => plate(outline.0.iter().map(|it| it.get()).collect(), colour),
            Self::Hoop { radius, tube_radius, segments, sides } => {
                hoop([radius.0, tube_radius.0], [segments.count(), sides.count()], colours)
            }
            Self::Veil { corners } => {
                let corner = |&[x, y, z, opacity]: &[Metres; 4]| Corner {
                    opacity: opacity.0,
                    ..Corner::new(vec3(x.0, y.0, z.0), Vec3::Z, colour)
                };
                fan(&corners.0.iter().map(corner).collect::<Vec<_>>()).collect()
            }
            Self::Sweep { opacity } => sweep(opacity.0, colour),
            Self::Sheet { ribs } => {
                let rib = |rib: &Several<Point>| rib.0.iter().map(|it| it.get()).collect();
                sheet(&ribs.0.iter().map(rib).collect::<Vec<_>>(), colours)
            }
            Self::Disc { sides, rings } => {
                let rings: Vec<_> = rings.0.iter().map(|ring| ring.map(|it| it.0)).collect();
                disc(sides.count(), &rings, colours)
            }
            Self::Streaks { segments, strands } => (strands.0.iter())
                .flat_map(|strand| streak(strand.map(|it| it.0), segments.count(), colour))
                .collect(),
        }
    }
}

pub fn cuboid(from: Vec3, to: Vec3, colour: Vec3, pattern: Pattern) -> Vec<Face> {
    let [bottom, top] = [from.z.min(to.z), from.z.max(to.z)].map(|z| floor(from, to, z));
    let mut faces = walls(from, to, colour, pattern);
    faces.extend(panel(top, colour, Pattern::Blank));
    faces.extend(panel([3, 2, 1, 0].map(|corner| bottom[corner]), colour, Pattern::Blank));
    faces
}

pub fn rod(from: Vec3, to: Vec3, radius: f32, colour: Vec3) -> Vec<Face> {
    let along = (to - from).direction_or(Vec3::Z);
    let across = along.cross(Vec3::Z).direction_or(Vec3::X);
    let ring = |centre: Vec3| -> Vec<_> {
        let normals = circle(3).map(|(sine, cosine)| across * cosine + along.cross(across) * sine);
        normals.map(|normal| Corner::new(centre + normal * radius, normal, colour)).collect()
    };
    skin(&[ring(from), ring(to)], &[colour])
}

pub fn plate(mut outline: Vec<Vec3>, colour: Vec3) -> Vec<Face> {
    let mut faces: Vec<_> = fan(&flat(&outline, colour)).collect();
    outline.reverse();
    faces.extend(fan(&flat(&outline, colour)));
    faces
}

/// The corners of a box at one height, anticlockwise from the south-west.
fn floor(from: Vec3, to: Vec3, z: f32) -> [Vec3; 4] {
    let (low, high) = (from.min(to), from.max(to));
    [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)].map(|(x, y)| vec3(x, y, z))
}

fn walls(from: Vec3, to: Vec3, colour: Vec3, pattern: Pattern) -> Vec<Face> {
    let [bottom, top] = [from.z.min(to.z), from.z.max(to.z)].map(|z| floor(from, to, z));
    let wall = |left: usize| {
        let right = (left + 1) % 4;
        panel([bottom[left], bottom[right], top[right], top[left]], colour, pattern)
    };
    (0..4).flat_map(wall).collect()
}

fn roof(from: Vec3, to: Vec3, hip_m: f32, colours: &[Vec3], pattern: Pattern) -> Vec<Face> {
    let [south_west, south_east, north_east, north_west] = floor(from, to, from.z.min(to.z));
    let ridge = |west: Vec3, east: Vec3| west.midpoint(east).with_z(from.z.max(to.z));
    let inset_m = Vec3::Y * hip_m.min(0.49 * (to.y - from.y).abs());
    let south = ridge(south_west, south_east) + inset_m;
    let north = ridge(north_west, north_east) - inset_m;
    let mut faces = panel([south_east, north_east, north, south], colours[0], pattern);
    faces.extend(panel([north_west, south_west, south, north], colours[0], pattern));
    for gable in [[south_west, south_east, south], [north_east, north_west, north]] {
        faces.extend(match hip_m > 0.0 {
            true => panel([gable[0], gable[1], gable[2], gable[2]], colours[0], pattern),
            false => fan(&flat(&gable, colours[1 % colours.len()])).collect(),
        });
    }
    faces
}

/// Four corners, anticlockwise from the bottom left, with a pattern repeated along them. The top
/// may be shorter than the bottom.
pub fn panel(outline: [Vec3; 4], colour: Vec3, pattern: Pattern) -> Vec<Face> {
    let mut corners = flat(&outline, colour);
    if pattern != Pattern::Blank && pattern.finish() == Finish::Paint {
        let side = f32::from(FACADE_TEXELS);
        let right = ((outline[1] - outline[0]).magnitude() / PATTERN_M).round().max(1.0) * side;
        let top = f32::from(pattern as u8) * side;
        let bottom = top + side - 1.0;
        let base = outline[1] - outline[0];
        for (corner, down) in corners.iter_mut().zip([bottom, bottom, top, top]) {
            let share =
                (corner.position_m - outline[0]).dot(base) / base.length_squared().max(1e-6);
            corner.texel = vec2(share * right - 0.5, down);
        }
    }
    fan(&corners).collect()
}

fn loft(axis: Axis, sides: usize, sections: &[[Metres; 5]], colours: &[Vec3]) -> Vec<Face> {
    // The first radius lies along `across`, and the two turn anticlockwise round the axis.
    let (across, over) = match axis {
        Axis::X => (Vec3::Y, Vec3::Z),
        Axis::Y => (Vec3::X, -Vec3::Z),
        Axis::Z => (Vec3::X, Vec3::Y),
    };
    let point = |section: usize, (sine, cosine): (f32, f32)| {
        let [x, y, z, first, second] = sections[section.min(sections.len() - 1)].map(|it| it.0);
        vec3(x, y, z) + across * first * cosine + over * second * sine
    };
    let ring = |section: usize| -> Vec<_> {
        let corner = |way @ (sine, cosine): (f32, f32)| {
            let along = point(section + 1, way) - point(section.saturating_sub(1), way);
            let round = point(section, (cosine, -sine)) - point(section, (0.0, 0.0));
            let tip = across.cross(over) * if section == 0 { -1.0 } else { 1.0 };
            Corner::new(point(section, way), round.cross(along).direction_or(tip), Vec3::ONE)
        };
        circle(sides).map(corner).collect()
    };
    skin(&(0..sections.len()).map(ring).collect::<Vec<_>>(), colours)
}

fn hoop([radius, tube]: [f32; 2], [segments, sides]: [usize; 2], colours: &[Vec3]) -> Vec<Face> {
    let ring = |(sine, cosine): (f32, f32)| -> Vec<_> {
        let outward = vec3(cosine, 0.0, sine);
        let normals = circle(sides).map(|(sine, cosine)| outward * cosine + Vec3::Y * sine);
        normals.map(|it| Corner::new(outward * radius + it * tube, it, Vec3::ONE)).collect()
    };
    let mut rings: Vec<_> = circle(segments).map(ring).collect();
    rings.push(rings[0].clone());
    rings.reverse();
    skin(&rings, colours)
}

fn sweep(opacity: f32, colour: Vec3) -> Vec<Face> {
    const STEPS: u8 = 4;
    /// The share of a turn that the smear trails a blade by.
    const TRAIL: f32 = 0.25;
    let corner = |position_m: Vec3, share: f32| Corner {
        opacity: opacity * share,
        ..Corner::new(position_m, Vec3::Z, colour)
    };
    let blade = |side: f32| {
        let rim = (0..=STEPS).map(move |step| {
            let share = f32::from(step) / f32::from(STEPS);
            let (sine, cosine) = sin_cos((share - 1.0) * TRAIL * TAU);
            corner(vec3(cosine, sine, 0.0) * side, share)
        });
        fan(&[corner(Vec3::ZERO, 0.3)].into_iter().chain(rim).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    [1.0, -1.0].into_iter().flat_map(blade).collect()
}

/// Joins each ring to the next. Rings turn anticlockwise as seen from the later ones.
pub(super) fn skin(rings: &[Vec<Corner>], colours: &[Vec3]) -> Vec<Face> {
    let mut faces = Vec::new();
    for (band, &colour) in rings.windows(2).zip(colours.iter().cycle()) {
        for side in 0..band[0].len() {
            let next = (side + 1) % band[0].len();
            let outline = [band[0][side], band[0][next], band[1][next], band[1][side]];
            faces.extend(fan(&outline.map(|corner| Corner { colour, ..corner })));
        }
    }
    faces
}

/// Sines and cosines round a circle, symmetrical about the second axis when the count is even.
pub(super) fn circle(count: usize) -> impl Iterator<Item = (f32, f32)> {
    (0..count).map(move |step| sin_cos(TAU * step as f32 / count as f32))
}

#[cfg(test)]
mod tests {
    use super::super::mesh::centroid_m;
    use super::*;

    #[test]
    fn closed_shapes_face_outwards() {
        let sections = "sides = 6, sections";
        let shapes = [
            "box = { from = [1, -1, -1], to = [-1, 1, 1] }".to_owned(),
            "roof = { from = [-1, -1, -0.5], to = [1, 1, 1] }".to_owned(),
            "roof = { from = [-1, -1, -0.5], to = [1, 1, 1], hip = 5 }".to_owned(),
            "rod = { through = [[-1, -1, -1], [1, 1, 1]], radius = 0.5 }".to_owned(),
            format!(
                "loft = {{ axis = 'x', {sections} = [[-1,0,0,0,0], [0,0,0,1,2], [1,0,0,0,0]] }}"
            ),
            format!(
                "loft = {{ axis = 'y', {sections} = [[0,-1,0,0,0], [0,0,0,1,2], [0,1,0,0,0]] }}"
            ),
            format!(
                "loft = {{ axis = 'z', {sections} = [[0,0,-1,0,0], [0,0,0,1,2], [0,0,1,0,0]] }}"
            ),
        ];
        for text in shapes {
            let faces = toml::from_str::<Shape>(&text).unwrap().faces(&[Vec3::ONE], Pattern::Blank);
            assert!(faces.len() >= 6, "{text}");
            for face @ [a, b, c] in faces {
                let front = (b.position_m - a.position_m).cross(c.position_m - a.position_m);
                assert!(front.dot(centroid_m(&face)) > 0.0, "{text}");
                assert!(face.iter().all(|corner| corner.normal.dot(front) > 0.0), "{text}");
            }
        }
    }
}
