//! Model files: a list of parts, each one shape. `docs/courses/art.md` describes them.

mod bend;
mod habits;
pub mod mesh;
pub mod shape;
mod surface;

use serde::Deserialize;
use updraft_formats::scenery::COATS;
use updraft_island::Finish;
use updraft_math::{Vec3, vec2, vec3};

use self::bend::Bend;
pub use self::habits::Habits;
use self::mesh::Face;
use self::shape::{Pattern, Point, Shape};
use crate::value::{Colour, Several, Within};

/// Parts are left out beyond this level of detail unless they say otherwise.
const USUAL_LAST_LEVEL: f32 = 2.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    part: Several<Part>,
    /// For what moves: how it gives way when it is bent.
    bend: Option<Bend>,
    /// For an actor: what it does.
    #[serde(default)]
    pub habits: Habits,
    /// For a landmark: the corners of the paving that is painted on the ground round it.
    pub yard: Option<[Point; 2]>,
    /// For a landmark: the hub of its sails.
    pub sails: Option<Point>,
    /// For a landmark: the mouth of its windsock.
    pub windsock: Option<Point>,
    /// For a landmark: the lamp whose beams sweep round after dark.
    pub beacon: Option<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    shape: Shape,
    colours: Several<Paint>,
    pattern: Option<Pattern>,
    /// Also on the other side of x = 0.
    #[serde(default)]
    mirror: bool,
    /// This many times, evenly round the z axis.
    around: Option<Within<1, 32>>,
    last_level: Option<Within<0, 5>>,
    /// False for a trimming that a craft passes through.
    solid: Option<bool>,
    /// It is built only where the livery's whim is from the first of these, and under the second.
    whims: Option<[Within<0, 1>; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Paint {
    #[serde(alias = "main")]
    Wall,
    #[serde(alias = "trim")]
    Roof,
    #[serde(untagged)]
    Fixed(Colour),
}

/// The colours that `"wall"` and `"roof"` stand for, or their other names, `"main"` and `"trim"`.
#[derive(Clone, Copy)]
pub struct Livery {
    pub wall: Vec3,
    pub roof: Vec3,
    /// From 0 to 1, which chooses among a house's parts.
    pub whim: f32,
}

impl Livery {
    pub const WHITE: Self = Self { wall: Vec3::ONE, roof: Vec3::ONE, whim: 0.0 };
}

/// One part of a model, or its mirror image.
pub struct Piece {
    pub faces: Vec<Face>,
    pub is_solid: bool,
    /// The coarsest level of the land at which it is drawn.
    pub last_level: u8,
    pub finish: Finish,
}

impl Model {
    pub fn pieces(&self, livery: Livery) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let is_built = |part: &&Part| {
            part.whims.is_none_or(|[from, to]| (from.0..to.0).contains(&livery.whim))
        };
        for part in self.part.0.iter().filter(is_built) {
            let colour = |paint: &Paint| match paint {
                Paint::Wall => livery.wall,
                Paint::Roof => livery.roof,
                Paint::Fixed(colour) => colour.0,
            };
            let colours: Vec<_> = part.colours.0.iter().map(colour).collect();
            let pattern = part.pattern.unwrap_or(part.shape.usual_pattern());
            let once = part.shape.faces(&colours, pattern);
            let ways = shape::circle(part.around.map_or(1, |copies| copies.count()));
            let faces: Vec<_> =
                ways.flat_map(|way| once.iter().map(move |face| turned(face, way))).collect();
            let last_level = part.last_level.map_or(USUAL_LAST_LEVEL, |level| level.0);
            let last_level = updraft_math::to_integer(last_level);
            let (is_solid, finish) =
                (part.shape.is_solid() && part.solid != Some(false), pattern.finish());
            let piece = |faces| Piece { faces, is_solid, last_level, finish };
            if part.mirror {
                pieces.push(piece(faces.iter().map(mirrored).collect()));
            }
            pieces.push(piece(faces));
        }
        pieces
    }

    /// All its faces in a livery, ready to be bent.
    pub fn faces(&self, livery: Livery) -> Vec<Face> {
        let faces = self.pieces(livery).into_iter().flat_map(|piece| piece.faces);
        faces
            .map(|face| self.bend.as_ref().map_or(face, |bend| face.map(|it| bend.weigh(it))))
            .collect()
    }

    /// The faces of fixed colours, of the main colour and of the trim; the last two in white.
    pub fn coats(&self) -> [Vec<Face>; COATS] {
        let mut coats = <[Vec<Face>; COATS]>::default();
        // Whatever changes with the livery belongs to it.
        let marked = self.faces(Livery { wall: Vec3::X, roof: Vec3::Y, ..Livery::WHITE });
        for (face, [marked, ..]) in self.faces(Livery::WHITE).into_iter().zip(marked) {
            let is_fixed = marked.colour == face[0].colour;
            coats[if is_fixed { 0 } else { 1 + usize::from(marked.colour == Vec3::Y) }].push(face);
        }
        coats
    }
}

fn turned(face: &Face, (sine, cosine): (f32, f32)) -> Face {
    let turn = |it: Vec3| vec2(cosine, sine).rotate(it.truncate()).extend(it.z);
    face.map(|it| mesh::Corner { position_m: turn(it.position_m), normal: turn(it.normal), ..it })
}

fn mirrored(&[a, b, c]: &Face) -> Face {
    const FLIP: Vec3 = vec3(-1.0, 1.0, 1.0);
    [a, c, b].map(|it| mesh::Corner {
        position_m: it.position_m * FLIP,
        normal: it.normal * FLIP,
        ..it
    })
}
