//! What a program can put in a picture.

use core::fmt::{self, Display, Write};

use updraft_geometry::{DrawList, Style, Transform};
use updraft_math::{Magnitude, Mat3, Vec3};
use updraft_rdp::Input::{One, Primitive, Shade, Texel};
use updraft_rdp::{Mix, Modes, Rectangle, SYNC_PIPE, combine, primitive_colour};

use crate::colour::{self, Colour};
use crate::font::{self, Font};
use crate::{Model, Scene, Screen};

const SOLID: Modes = Modes::OPAQUE.solid().anti_aliased().perspective().filtered();
const PLAIN: [u64; 3] = material(SOLID, Mix::just(Shade), One);
const TEXTURED: [u64; 3] = material(SOLID, Mix::product(Texel, Shade), One);
const LETTERS: [u64; 3] =
    material(Modes::OPAQUE.undithered().translucent(), Mix::just(Primitive), Texel);
/// The most that one command of a draw list can name.
const MOST_MESH_BYTES: usize = 256 << 10;

const fn material(modes: Modes, colour: Mix, alpha: updraft_rdp::Input) -> [u64; 3] {
    [SYNC_PIPE, modes.command(), combine(colour, Mix::just(alpha))]
}

/// One picture. Models hide each other by distance; text and rectangles cover what came before.
///
/// Places on the screen are a column and a row, from the top left.
pub struct Frame<'a, 'words> {
    pub(crate) list: &'a mut DrawList<'words>,
    pub(crate) font: Font,
}

impl<'words> Frame<'_, 'words> {
    /// Draws a model, turned and scaled by `attitude` and then moved to `position`.
    pub fn model(&mut self, scene: &Scene, model: Model, attitude: Mat3, position: Vec3) {
        let mut style = Style::DEPTH | Style::CULL_BACK | Style::LIT;
        if let Some(texture) = model.texture {
            style |= Style::TEXTURED;
            self.list.rdp(&TEXTURED);
            texture.load(self.list);
        } else {
            self.list.rdp(&PLAIN);
        }
        let projection = scene.projection();
        let matrix = projection * attitude * model.metres_per_unit;
        self.list.transform(&Transform::new(matrix, projection * (position - scene.eye)));
        let towards_sun = (attitude.transpose() * scene.towards_sun).direction_or(Vec3::Z);
        self.list.light(towards_sun, scene.sunlight, scene.ambient);
        for piece in updraft_geometry::mesh_pieces(model.mesh, MOST_MESH_BYTES) {
            self.list.mesh(piece, style);
        }
    }

    /// Fills as much of a rectangle as is on the screen.
    pub fn rectangle(&mut self, [left, top]: [u16; 2], [width, height]: [u16; 2], colour: Colour) {
        let right = left.saturating_add(width).min(Screen::SIZE[0]);
        let bottom = top.saturating_add(height).min(Screen::SIZE[1]);
        if left < right && top < bottom {
            self.list.rdp(&updraft_rdp::fill([left, top, right, bottom], colour::pixel(colour)));
        }
    }

    /// Writes a string, a number or `format_args!`, in ASCII characters of 8 by 13 pixels. A
    /// newline starts another line. Televisions hide the outer 20 pixels or so.
    pub fn text(&mut self, place: [u16; 2], colour: Colour, text: impl Display) {
        self.list.rdp(&LETTERS);
        self.list.rdp(&[primitive_colour(colour::opaque(colour))]);
        // The pen never fails, and half a line is better than none.
        let _ = write!(Pen { frame: self, margin: place[0], place }, "{text}");
    }

    /// The draw list itself, for any other commands.
    pub fn list(&mut self) -> &mut DrawList<'words> {
        self.list
    }

    fn character(&mut self, [left, top]: [u16; 2], character: char) {
        if left < Screen::SIZE[0] && top < Screen::SIZE[1] && character != ' ' {
            let [left, top, right, bottom] =
                [left, top, left + font::CELL[0], top + font::CELL[1]].map(|pixels| 4 * pixels);
            self.font.glyph(character).load(self.list);
            self.list.rdp(&Rectangle { left, top, right, bottom }.textured(0, [0; 2], [1024; 2]));
        }
    }
}

/// Draws text as it is formatted.
struct Pen<'frame, 'a, 'words> {
    frame: &'frame mut Frame<'a, 'words>,
    margin: u16,
    place: [u16; 2],
}

impl Write for Pen<'_, '_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let [x, y] = self.place;
            self.place = if character == '\n' {
                [self.margin, y.saturating_add(font::CELL[1] + 3)]
            } else {
                self.frame.character([x, y], character);
                [x.saturating_add(font::CELL[0]), y]
            };
        }
        Ok(())
    }
}
