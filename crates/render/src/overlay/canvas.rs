//! Sprites, pictures and fills, in square pixels on a screen that may be squeezed.

use core::ops::Range;

use heapless::Vec;
use updraft_formats::overlay::{Art, Icon, Picture, Sprite};
use updraft_geometry::{DrawList, Style, Transform, Vertex};
use updraft_math::{Mat3, Vec2, round_to_integer, vec3};
use updraft_rdp::Rectangle;

use super::ink::{Colour, Ink};
use super::pen::{Mode, Paint, Pen, Texels};

/// Across and down from the top left.
pub type Point = [i32; 2];

/// The edges of the area that every television shows.
pub const TOP: i32 = 12;
pub const BOTTOM: i32 = HEIGHT - TOP;
const SIDE: i32 = 16;
const WIDTH: i32 = 320;
const HEIGHT: i32 = 240;

/// One texel for each pixel, as the RDP counts steps.
const TEXEL_STEP: i32 = 1024;
/// Glyphs wait in a queue this long, so that each sheet of them loads about once.
const QUEUE: usize = 96;

/// Pixels across and down.
#[derive(Clone)]
pub struct Area(pub Range<i32>, pub Range<i32>);

struct Glyph<'a> {
    sprite: &'a Sprite,
    at: [i16; 2],
    paint: Paint,
}

/// A surface 240 pixels high, and 320 wide or, squeezed into that for 16:9, 426.
///
/// Things appear in the order drawn, but for text, which stays on top until [`Canvas::flush`].
pub struct Canvas<'a, 'list> {
    pen: Pen<'a, 'list>,
    /// Quarters of a screen pixel to one of the canvas.
    quarters: i32,
    /// Applies to all that is drawn, but solid fills.
    pub opacity: u8,
    glyphs: Vec<Glyph<'a>, QUEUE>,
}

impl<'a, 'list> Canvas<'a, 'list> {
    #[inline]
    pub fn new(list: &'a mut DrawList<'list>, art: &'a Art<'a>, is_wide: bool) -> Self {
        let quarters = if is_wide { 3 } else { 4 };
        Self { pen: Pen::new(list, art), quarters, opacity: u8::MAX, glyphs: Vec::new() }
    }

    pub fn art(&self) -> &'a Art<'a> {
        self.pen.art
    }

    /// The x of the safe area's left edge.
    pub fn left(&self) -> i32 {
        self.unsqueeze(SIDE) + 4 - self.quarters
    }

    /// The x of the safe area's right edge.
    pub fn right(&self) -> i32 {
        self.unsqueeze(WIDTH - SIDE)
    }

    /// The x of the middle.
    pub fn middle(&self) -> i32 {
        self.unsqueeze(WIDTH / 2)
    }

    /// The x of a column of the screen.
    pub fn unsqueeze(&self, column: i32) -> i32 {
        if self.quarters == 4 { column } else { column * 4 / 3 }
    }

    /// Draws with the opacity reduced by a share out of 255; at 0, not at all.
    #[inline]
    pub fn faded(&mut self, share: u8, draw: impl FnOnce(&mut Self)) {
        let before = self.opacity;
        self.opacity = ((u16::from(before) + 1) * u16::from(share)).to_be_bytes()[0];
        if self.opacity > 0 {
            draw(self);
        }
        self.opacity = before;
    }

    /// An opaque rectangle, at half the cost of a blended one.
    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.plain(area, Mode::Solid, colour, u8::MAX);
    }

    /// A blended rectangle.
    pub fn wash(&mut self, area: Area, colour: Colour, opacity: u8) {
        self.faded(opacity, |canvas| canvas.plain(area, Mode::Wash, colour, canvas.opacity));
    }

    fn plain(&mut self, Area(across, rows): Area, mode: Mode, fill: Colour, opacity: u8) {
        if let Some(rectangle) = on_screen(self.columns(across), rows) {
            self.pen.dip(mode, Paint::new(Ink { fill, outline: fill }, opacity));
            self.pen.list.rdp(&[rectangle.plain()]);
        }
    }

    /// Airmail stripes, which join up between calls that share an origin.
    pub fn stripes(&mut self, Area(across, rows): Area, origin: Point) {
        self.pen.load(self.art().stripes(), Texels::Pattern);
        self.pen.dip(Mode::Tinted, Paint::new(Ink::AIRMAIL, self.opacity));
        self.blit(self.columns(across), rows, origin);
    }

    /// A picture, by its middle.
    pub fn picture(&mut self, picture: Picture, [x, y]: Point) {
        self.pen.dip(Mode::Picture, Paint::new(Ink::WHITE, self.opacity));
        for strip in self.art().strips(picture) {
            let (left, top) = (x + i32::from(strip.offset[0]), y + i32::from(strip.offset[1]));
            let [width, height] = strip.size.map(|texels| i32::from(texels.get()));
            self.pen.load(strip, Texels::Strip);
            self.blit(self.fringed(left + 1..left + width - 1), top..top + height, [left, top]);
        }
    }

    /// An icon, by its middle.
    #[inline(never)]
    pub fn icon(&mut self, icon: Icon, at: Point, ink: Ink) {
        let sprite = self.take_up(icon, Mode::Tinted, ink);
        self.stamp(sprite, at, 0);
    }

    /// The part of an icon that lies in an area measured from its middle.
    pub fn icon_part(&mut self, icon: Icon, at @ [x, y]: Point, part: Area, ink: Ink) {
        let sprite = self.take_up(icon, Mode::Tinted, ink);
        let (Area(across, rows), origin) = place(sprite, at);
        let within = |whole: Range<i32>, part: Range<i32>, by: i32| {
            whole.start.max(part.start + by)..whole.end.min(part.end + by)
        };
        self.blit(self.fringed(within(across, part.0, x)), within(rows, part.1, y), origin);
    }

    /// An icon pulled out to span `across`, by repeating its middle column.
    #[inline(never)]
    pub fn widened(&mut self, icon: Icon, across: Range<i32>, y: i32, ink: Ink) {
        let sprite = self.take_up(icon, Mode::Tinted, ink);
        let (Area(whole, rows), [u, v]) = place(sprite, [0, y]);
        let cap = whole.end.min((across.end - across.start) / 2);
        let inner = self.columns(across.start + cap..across.end - cap);
        let outer = self.fringed(across.clone());
        self.blit(outer.start..inner.start, rows.clone(), [across.start - whole.start + u, v]);
        self.blit(inner.end..outer.end, rows.clone(), [across.end - whole.end + u, v]);
        self.textured(inner, rows.clone(), [-u * 32, (rows.start - v) * 32], [0, TEXEL_STEP]);
    }

    /// An icon pulled out to span `rows`, by repeating its middle row.
    pub fn heightened(&mut self, icon: Icon, x: i32, rows: Range<i32>, ink: Ink) {
        let sprite = self.take_up(icon, Mode::Tinted, ink);
        let (Area(across, whole), [u, v]) = place(sprite, [x, 0]);
        let cap = whole.end.min((rows.end - rows.start) / 2);
        let (inner, columns) = (rows.start + cap..rows.end - cap, self.fringed(across));
        self.blit(columns.clone(), rows.start..inner.start, [u, rows.start - whole.start + v]);
        self.blit(columns.clone(), inner.end..rows.end, [u, rows.end - whole.end + v]);
        let (s, step) = self.sampling(columns.start, u);
        self.textured(columns, inner, [s, -v * 32], [step, 0]);
    }

    /// An icon turned about its middle, so that its top lies along a unit vector on the screen.
    pub fn turned(&mut self, icon: Icon, [x, y]: Point, way: Vec2, ink: Ink) {
        let sprite = self.take_up(icon, Mode::Turned, ink);
        // Positions are in half pixels, and a pixel is sampled at its top left corner.
        let (across, down) = (self.quarters as f32 / 4.0, -4.0 / 3.0);
        let [cosine, sine] =
            [-way.y, way.x].map(|it| round_to_integer::<i32>(it * 1024.0) as f32 / 1024.0);
        let axis = |x: f32, y: f32| vec3(x * across, y * down, 0.0);
        let matrix = Mat3::from_cols(axis(cosine, sine), axis(-sine, cosine), axis(0.0, 0.0));
        let middle = axis(2.0 * x as f32, 2.0 * y as f32) + vec3(-1.0, -down, 0.0);
        let width = WIDTH as f32;
        self.pen.list.transform(&Transform::new(matrix, middle + vec3(-width, width, width)));
        let corner = |far: [bool; 2]| {
            let mut vertex = Vertex::default();
            for (axis, far) in far.into_iter().enumerate() {
                let texel = if far { i16::from(sprite.size[axis]) } else { -1 };
                vertex.position[axis] = 2 * (i16::from(sprite.offset[axis]) + texel) + 1;
                vertex.texel[axis] = 32 * (i16::from(sprite.texel[axis]) + texel);
            }
            vertex
        };
        let corners = [[false, false], [true, false], [true, true], [false, true]].map(corner);
        self.pen.list.triangles(&corners, &[[0, 1, 2], [0, 2, 3]], Style::TEXTURED);
    }

    /// Queues a glyph at a place on the baseline.
    #[inline]
    pub fn glyph(&mut self, sprite: &'a Sprite, [x, y]: Point, paint: Paint) {
        if self.glyphs.is_full() {
            self.flush();
        }
        self.glyphs.push(Glyph { sprite, at: [narrow(x), narrow(y)], paint }).ok();
    }

    /// Draws the text so far.
    #[inline(never)]
    pub fn flush(&mut self) {
        let mut next = self.glyphs.iter().map(|glyph| glyph.sprite).min_by_key(|it| it.sheet);
        while let Some(first) = next.take() {
            self.pen.load(self.pen.art.sheet(first), Texels::Sprites);
            for index in 0..self.glyphs.len() {
                let Glyph { sprite, at: [x, y], paint } = self.glyphs[index];
                if sprite.sheet == first.sheet {
                    self.pen.dip(Mode::Tinted, paint);
                    self.stamp(sprite, [x.into(), y.into()], paint.is_printed().into());
                } else if sprite.sheet > first.sheet
                    && next.is_none_or(|it| sprite.sheet < it.sheet)
                {
                    next = Some(sprite);
                }
            }
        }
        self.glyphs.clear();
    }

    #[inline(never)]
    fn take_up(&mut self, icon: Icon, mode: Mode, ink: Ink) -> &'a Sprite {
        let sprite = self.art().icon(icon);
        self.pen.load(self.art().sheet(sprite), Texels::Sprites);
        self.pen.dip(mode, Paint::new(ink, self.opacity));
        sprite
    }

    /// Draws a sprite but for a margin.
    #[inline]
    fn stamp(&mut self, sprite: &Sprite, at: Point, margin: i32) {
        let (Area(across, rows), origin) = place(sprite, at);
        let inset = |span: Range<i32>| span.start + margin..span.end - margin;
        self.blit(self.fringed(inset(across)), inset(rows), origin);
    }

    /// The columns of the screen that start within a span. Spans that meet do not overlap.
    fn columns(&self, across: Range<i32>) -> Range<i32> {
        (across.start * self.quarters + 3) >> 2..(across.end * self.quarters + 3) >> 2
    }

    /// The columns of the screen that a span touches.
    fn fringed(&self, across: Range<i32>) -> Range<i32> {
        (across.start * self.quarters) >> 2..self.columns(across).end
    }

    /// The texel under the middle of a column in 32nds, and the step to the next.
    fn sampling(&self, column: i32, origin_x: i32) -> (i32, i32) {
        match self.quarters {
            4 => ((column - origin_x) * 32, TEXEL_STEP),
            _ => ((column * 128 + 16) / 3 - origin_x * 32, TEXEL_STEP * 4 / 3),
        }
    }

    /// Shows part of the loaded sheet, laid with its first texel at `origin`.
    #[inline(never)]
    fn blit(&mut self, columns: Range<i32>, rows: Range<i32>, [x, y]: Point) {
        let (s, step) = self.sampling(columns.start, x);
        self.textured(columns, rows.clone(), [s, (rows.start - y) * 32], [step, TEXEL_STEP]);
    }

    #[inline]
    fn textured(&mut self, columns: Range<i32>, rows: Range<i32>, [s, t]: Point, [ds, dt]: Point) {
        if let Some(rectangle) = on_screen(columns, rows) {
            self.pen.list.rdp(&rectangle.textured(
                0,
                [narrow(s), narrow(t)],
                [narrow(ds), narrow(dt)],
            ));
        }
    }
}

/// What a sprite covers, and where that puts the first texel of its sheet.
#[inline]
fn place(sprite: &Sprite, [x, y]: Point) -> (Area, Point) {
    let (left, top) = (x + i32::from(sprite.offset[0]), y + i32::from(sprite.offset[1]));
    let area = Area(left..left + i32::from(sprite.size[0]), top..top + i32::from(sprite.size[1]));
    (area, [left - i32::from(sprite.texel[0]), top - i32::from(sprite.texel[1])])
}

/// Nothing if it is empty or runs off the screen, as only the ends of overlong text do.
#[inline]
fn on_screen(columns: Range<i32>, rows: Range<i32>) -> Option<Rectangle> {
    let fits =
        |span: &Range<i32>, size| 0 <= span.start && span.start < span.end && span.end <= size;
    let quarters = |pixels: i32| narrow(pixels * 4).cast_unsigned();
    (fits(&columns, WIDTH) && fits(&rows, HEIGHT)).then(|| Rectangle {
        left: quarters(columns.start),
        top: quarters(rows.start),
        right: quarters(columns.end),
        bottom: quarters(rows.end),
    })
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "places on a screen or a sheet are small")]
fn narrow(number: i32) -> i16 {
    number as i16
}
