//! Seeded draw lists. The host's test builds the same ones for the reference.

use core::array::from_fn;
use core::ops::Range;

use updraft_geometry::{DrawList, Style, Transform, Vertex, Viewport};
use updraft_math::{Magnitude, Mat3, Vec3, attitude, round_to_integer, vec3};

use super::models::{CRAFT_UNIT_M, Camera, FAR_CORNER, GROUND_UNITS_M, Models};

/// The top byte of the words that are passed through. They part the cases of a list.
const MARKER: u64 = 0x27;

/// One list, and the room that its output gets.
#[derive(Clone, Copy)]
pub struct Suite {
    pub name: &'static str,
    pub output_words: usize,
    cases: u32,
    case: fn(&mut Builder),
}

const ROOMY: usize = 60_000;
const SHADED_STYLES: [Style; 5] =
    [Style::DEPTH, Style::TEXTURED, Style::CULL_BACK, Style::LIT, Style::HAZED];

const fn suite(name: &'static str, cases: u32, case: fn(&mut Builder)) -> Suite {
    Suite { name, output_words: ROOMY, cases, case }
}

pub const SUITES: [Suite; 18] = [
    suite("small", 96, |builder| builder.scatter(0.06, 5.0..3000.0, 0.1)),
    suite("large", 96, |builder| builder.scatter(0.9, 2.0..400.0, 0.6)),
    suite("huge", 96, |builder| builder.scatter(12.0, 2.0..1000.0, 0.7)),
    suite("near", 96, |builder| builder.scatter(3.0, 0.5..6.0, 2.5)),
    suite("degenerate", 96, |builder| builder.degenerate()),
    suite("craft", 12, |builder| builder.craft()),
    suite("ground", 32, |builder| builder.ground()),
    suite("morphed", 32, |builder| builder.morphed()),
    suite("props", 64, |builder| builder.prop()),
    suite("passed", 64, |builder| builder.passed()),
    suite("flat", 96, |builder| builder.flat()),
    suite("views", 48, |builder| builder.view()),
    suite("provisional", 24, |builder| builder.provisional()),
    suite("empty", 0, |_| {}),
    suite("crowd", 8, |builder| builder.crowd()),
    Suite { output_words: 6000, ..suite("crowd-short", 8, |builder| builder.crowd()) },
    Suite { output_words: 8 * 41, ..suite("crowd-bare", 8, |builder| builder.crowd()) },
    Suite { output_words: 8 * 41 - 1, ..suite("crowd-refused", 8, |builder| builder.crowd()) },
];

impl Suite {
    pub fn build(&self, words: &mut [u64], models: &Models, baked: &[u8]) {
        let list = DrawList::new(words);
        let random = Random(0x9E37_79B9_7F4A_7C15 ^ u64::from(self.cases));
        let mut builder = Builder { list, random, models, baked, style: Style::empty() };
        for case in 0..self.cases {
            builder.list.rdp(&[MARKER << 56 | u64::from(case)]);
            // An odd step, so that 32 cases go through every mix of them.
            let chosen = (0..).zip(SHADED_STYLES).filter(|(bit, _)| (case * 11) >> bit & 1 == 1);
            builder.style = chosen.map(|(_, style)| style).collect();
            (self.case)(&mut builder);
        }
        assert!(builder.list.finish().complete);
    }
}

/// Tells whether two outputs are the same.
pub fn checksum(words: &[u64]) -> u64 {
    words.iter().fold(0, |sum, word| sum.rotate_left(7).wrapping_add(*word))
}

struct Builder<'a> {
    list: DrawList<'a>,
    random: Random,
    models: &'a Models,
    baked: &'a [u8],
    style: Style,
}

impl Builder<'_> {
    fn weather(&mut self) {
        let random = &mut self.random;
        let direction = random.vector().direction_or(Vec3::Z);
        self.list.light(direction, random.vector() * 0.6 + 0.7, random.vector() * 0.3 + 0.3);
        self.list.haze(random.scale(20.0..14_000.0));
        self.list.ground_detail(random.signed() * 0.5 + 0.5, random.scale(30.0..900.0));
    }

    /// Triangles about a point at a distance within `distances_m`. Their corners stray by
    /// `spread` of that across the view, and by `depth_spread` of it along the view.
    fn scatter(&mut self, spread: f32, distances_m: Range<f32>, depth_spread: f32) {
        self.weather();
        let distance_m = self.random.scale(distances_m);
        let centre = (self.random.vector() * 1.1).with_z(1.0) * distance_m;
        let units = vec3(spread, spread, depth_spread) * distance_m / 32_768.0;
        let depth_pull = if self.random.signed() < 0.0 { 1.0 } else { 0.99 };
        self.list.transform(&Transform {
            matrix: Mat3::from_diagonal(units),
            translation: centre,
            depth_pull,
        });
        let vertices: [Vertex; 12] = from_fn(|_| self.random.vertex());
        let triangles: [[u8; 3]; 10] = from_fn(|_| from_fn(|_| self.random.byte() % 12));
        self.list.triangles(&vertices, &triangles, self.style);
    }

    /// Corners on a coarse lattice that holds the eye, the near plane, the screen's edges and
    /// the guard band's, so that many coincide or line up.
    fn degenerate(&mut self) {
        self.weather();
        self.list.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
        let vertices: [Vertex; 6] = from_fn(|_| Vertex {
            position: [(5, 2), (5, 2), (4, 1)]
                .map(|(count, below)| i16::from(self.random.byte() % count) - below),
            ..self.random.vertex()
        });
        let triangles: [[u8; 3]; 9] = from_fn(|_| from_fn(|_| self.random.byte() % 6));
        self.list.triangles(&vertices, &triangles, self.style);
    }

    fn camera_towards(&mut self, target: Vec3, distance_m: f32) -> Camera {
        let [heading, pitch, roll] = self.random.vector().to_array();
        let attitude = attitude(heading * 3.0, pitch * 0.6 - 0.8, roll);
        Camera { eye: target - attitude.y_axis * distance_m, attitude }
    }

    fn craft(&mut self) {
        self.weather();
        let distance_m = self.random.scale(1.2..9.0);
        let camera = self.camera_towards(Vec3::ZERO, distance_m);
        self.list.transform(&camera.sees(Mat3::IDENTITY * CRAFT_UNIT_M, Vec3::ZERO));
        self.list.mesh(&self.baked[self.models.ring.clone()], self.style);
    }

    /// Ground, and a mesh that crosses the near plane, each moved by some morph.
    fn morphed(&mut self) {
        self.list.morph(self.random.signed() * 3.0);
        self.ground();
        self.list.morph(self.random.signed() * 255.0);
        let units = Mat3::from_diagonal(Vec3::splat(8.0 / 32_768.0));
        self.list.transform(&Transform::new(units, Vec3::Z * 6.0));
        let vertices: [Vertex; 9] =
            from_fn(|_| Vertex { morph: self.random.byte().cast_signed(), ..self.random.vertex() });
        self.list.triangles(&vertices, &[[0, 1, 2], [3, 4, 5], [6, 7, 8]], self.style - Style::LIT);
    }

    fn ground(&mut self) {
        self.weather();
        let distance_m = self.random.scale(2.0..12_000.0);
        let level =
            [200.0, 600.0, 2000.0, 5000.0].map(|far_m| u8::from(distance_m > far_m)).iter().sum();
        let [column, row] = from_fn(|_| self.random.byte());
        let middle =
            vec3(column.into(), row.into(), 0.0) + vec3(4.3, 3.8, 0.0) * f32::from(1_u8 << level);
        let camera = self.camera_towards(middle * GROUND_UNITS_M + Vec3::Z * 6.0, distance_m);
        self.list.transform(&camera.sees(Mat3::from_diagonal(GROUND_UNITS_M), Vec3::ZERO));
        let chunk = if row % 2 == 0 { &self.models.full_chunk } else { &self.models.usual_chunk };
        self.list.ground(&self.baked[chunk.clone()], column.into(), row.into(), level, self.style);
    }

    fn prop(&mut self) {
        self.weather();
        let distance_m = self.random.scale(7.0..2000.0);
        let camera = self.camera_towards(Vec3::from(FAR_CORNER.map(f32::from)) / 8.0, distance_m);
        self.list.transform(&camera.sees(Mat3::IDENTITY / 8.0, Vec3::ZERO));
        self.list.mesh(&self.baked[self.models.far_house.clone()], self.style);
    }

    /// Triangles with no shade, with a mean colour, or both. Some need clipping.
    fn flat(&mut self) {
        let styles = [Style::UNSHADED, Style::MEAN_COLOUR, Style::FLAT];
        self.style |= styles[usize::from(self.random.byte()) % styles.len()];
        self.scatter(1.2, 2.0..400.0, 0.6);
    }

    /// Any rectangle of the screen, with triangles within it, across its edges and beyond its guard
    /// band.
    fn view(&mut self) {
        let [(left, right), (top, bottom)] = [320, 240].map(|size| {
            let length = 24 + u16::from(self.random.byte()) * (size / 4 - 6) / 64;
            let start = self.random.halfword().unsigned_abs() % (size - length + 1);
            (start, start + length)
        });
        self.list.viewport(Viewport::new([left, top, right, bottom]).expect("it is on the screen"));
        self.scatter(0.5, 5.0..3000.0, 0.1);
        self.scatter(4.0, 0.5..60.0, 1.5);
    }

    /// Provisional commands before nothing, before a culled mesh and before one that is drawn. The
    /// list ends on some that are taken back.
    fn provisional(&mut self) {
        self.list.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
        let corners = [[0, 0, 9], [9, 0, 9], [0, 9, 9], [0, 30, 9]];
        let corners = corners.map(|position| Vertex { position, ..Vertex::default() });
        let (culled, drawn, clipped) = ([0, 2, 1], [0, 1, 2], [0, 1, 3]);
        for _ in 0..6 {
            let words: [u64; 40] = from_fn(|_| MARKER << 56 | self.random.next() >> 8);
            match self.random.byte() % 3 {
                0 => self.list.rdp_if_drawn(&words),
                1 => self.list.rdp_if_drawn(&[words[0]]),
                _ => self.list.rdp(&words[..2]),
            }
            for _ in 0..self.random.byte() % 3 {
                let triangle =
                    [culled, culled, drawn, clipped][usize::from(self.random.byte() % 4)];
                self.list.triangles(&corners, &[triangle], self.style | Style::CULL_BACK);
            }
        }
        self.list.rdp_if_drawn(&[MARKER << 56]);
    }

    /// Runs of every length up to several windows, between other commands.
    fn passed(&mut self) {
        let words = self.random.byte() % 120;
        self.pass(words);
        self.list.mesh(&[], self.style);
        self.scatter(0.3, 5.0..6.0, 0.1);
    }

    fn pass(&mut self, words: u8) {
        for _ in 0..words {
            self.list.rdp(&[MARKER << 56 | self.random.next() >> 8]);
        }
    }

    /// A mesh, 40 words to pass, and one carried triangle, the only one with no texture.
    fn crowd(&mut self) {
        self.style = Style::TEXTURED | Style::DEPTH;
        self.craft();
        self.pass(40);
        let corner = |x, y| Vertex { position: [x, y, 9], ..Vertex::default() };
        self.list.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
        self.list.triangles(
            &[corner(0, 0), corner(1, 0), corner(0, 1)],
            &[[0, 1, 2]],
            Style::empty(),
        );
    }
}

/// A xorshift generator.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn byte(&mut self) -> u8 {
        self.next().to_be_bytes()[0]
    }

    fn halfword(&mut self) -> i16 {
        i16::from_be_bytes([self.byte(), self.byte()])
    }

    /// From −1 to 1.
    fn signed(&mut self) -> f32 {
        f32::from(self.halfword()) / 32_768.0
    }

    fn vector(&mut self) -> Vec3 {
        vec3(self.signed(), self.signed(), self.signed())
    }

    /// A number in the range, with every doubling about as likely.
    fn scale(&mut self, mut range: Range<f32>) -> f32 {
        for _ in 0..10 {
            let middle = updraft_math::sqrt(range.start * range.end);
            *(if self.byte() < 128 { &mut range.start } else { &mut range.end }) = middle;
        }
        range.start
    }

    fn vertex(&mut self) -> Vertex {
        Vertex {
            position: from_fn(|_| self.halfword()),
            normal: (self.vector().direction_or(Vec3::Z) * 127.0).to_array().map(round_to_integer),
            colour: from_fn(|_| self.byte()),
            texel: from_fn(|_| self.halfword() / 2),
            morph: 0,
        }
    }
}
