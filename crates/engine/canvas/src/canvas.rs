//! Sprites, pictures and fills, in square pixels on a screen that may be squeezed.

use core::ops::Range;

use heapless::Vec;
use updraft_geometry::{DrawList, Quad, Quads, Style, Transform, Vertex};
use updraft_math::{Mat3, Vec2, round_to_integer, vec3};
use updraft_pack::Supply;
use updraft_rdp::Rectangle;

use crate::art::{Art, Face, IconId, PictureId, Sprite};
use crate::ink::{Colour, Ink};
use crate::pen::{Mode, Paint, Pen, Texels};
use crate::squeeze::{Squeeze, TEXEL_STEP};

/// Across and down from the top left.
pub type Point = [i32; 2];

/// The top of the area that every television shows.
pub const TOP: i32 = 12;
/// Its bottom.
pub const BOTTOM: i32 = HEIGHT - TOP;
const SIDE: i32 = 16;
const WIDTH: i32 = 320;
const HEIGHT: i32 = 240;
const SAFE_AREA: Area = Area(SIDE..WIDTH - SIDE, TOP..BOTTOM);
/// Pixels that are kept clear along an edge where the screen is split.
const SEAM: i32 = 4;

/// Text waits in a queue of this size, so that each sheet of glyphs loads about once.
const QUEUED_RUNS: usize = 24;
const QUEUED_CHARACTERS: usize = 255;

/// Pixels across and down.
#[derive(Clone)]
pub struct Area(pub Range<i32>, pub Range<i32>);

impl Area {
    /// The area that reaches so far to each side of a point, and so far up and down.
    pub fn round([x, y]: Point, [across, down]: Point) -> Self {
        Self(x - across..x + across, y - down..y + down)
    }

    /// Whether two areas share a column.
    pub fn is_in_line_with(&self, other: &Self) -> bool {
        self.0.start < other.0.end && other.0.start < self.0.end
    }

    /// Whether they share a pixel.
    pub fn meets(&self, other: &Self) -> bool {
        self.is_in_line_with(other) && self.1.start < other.1.end && other.1.start < self.1.end
    }
}

/// Queued characters of one face and paint, from a place on a baseline.
struct Run {
    face: Face,
    at: [i16; 2],
    paint: Paint,
    characters: Range<u8>,
    /// A bit for each sheet that it needs.
    sheets: u32,
}

/// A surface 240 pixels high, and 320 wide or, squeezed into that for 16:9, 426.
///
/// Things appear in the order drawn, but for text, which stays on top until [`Canvas::flush`].
pub struct Canvas<'a, 'list> {
    pen: Pen<'a, 'list>,
    squeeze: Squeeze,
    /// The columns and rows of the screen that things are placed within.
    safe: Area,
    /// Applies to all that is drawn, but solid fills.
    pub opacity: u8,
    runs: Vec<Run, QUEUED_RUNS>,
    characters: Vec<u8, QUEUED_CHARACTERS>,
}

impl<'a, 'list> Canvas<'a, 'list> {
    /// A canvas on the whole screen, which is squeezed if that `is_wide`.
    #[inline]
    pub fn new(
        list: &'a mut DrawList<'list>,
        art: &'a Art<'a>,
        supply: &'a Supply<'a>,
        is_wide: bool,
    ) -> Self {
        let squeeze = if is_wide { Squeeze::Wide } else { Squeeze::None };
        let pen = Pen::new(list, art, supply);
        Self {
            pen,
            squeeze,
            safe: SAFE_AREA,
            opacity: u8::MAX,
            runs: Vec::new(),
            characters: Vec::new(),
        }
    }

    /// What it draws with.
    pub fn art(&self) -> &'a Art<'a> {
        self.pen.art
    }

    /// The x of the safe area's left edge.
    #[inline(never)]
    pub fn left(&self) -> i32 {
        self.unsqueeze(self.safe.0.start) + i32::from(self.squeeze == Squeeze::Wide)
    }

    /// The x of the safe area's right edge.
    #[inline(never)]
    pub fn right(&self) -> i32 {
        self.unsqueeze(self.safe.0.end)
    }

    /// The x of the middle.
    #[inline(never)]
    pub fn middle(&self) -> i32 {
        self.unsqueeze((self.safe.0.start + self.safe.0.end) >> 1)
    }

    /// The y of the safe area's top edge, which on the whole screen is [`TOP`].
    pub fn top(&self) -> i32 {
        self.safe.1.start
    }

    /// The y of its bottom edge, which on the whole screen is [`BOTTOM`].
    pub fn bottom(&self) -> i32 {
        self.safe.1.end
    }

    /// From here on, takes its safe area from these left, top, right and bottom edges of the screen.
    /// Nothing is clipped to them, and points are still measured from the screen's corner.
    pub fn lay_out_within(&mut self, edges: [u16; 4]) {
        let [left, top, right, bottom] = edges.map(i32::from);
        let inset = |start: i32, end: i32, safe: Range<i32>| {
            safe.start.max(start + SEAM)..safe.end.min(end - SEAM)
        };
        self.safe = Area(inset(left, right, SAFE_AREA.0), inset(top, bottom, SAFE_AREA.1));
    }

    /// The x of a column of the screen.
    pub fn unsqueeze(&self, column: i32) -> i32 {
        if self.squeeze == Squeeze::None { column } else { column * 4 / 3 }
    }

    /// The point that is nearest to a place on the screen, or off it.
    #[inline(never)]
    pub fn point_at(&self, place: Vec2) -> Point {
        let [x, y] = place.to_array().map(round_to_integer::<i16>).map(i32::from);
        [self.unsqueeze(x), y]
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

    #[inline(never)]
    fn plain(&mut self, Area(across, rows): Area, mode: Mode, fill: Colour, opacity: u8) {
        if let Some(rectangle) = on_screen(self.squeeze.columns(across), rows) {
            self.pen.dip(mode, Paint::new(Ink { fill, outline: fill }, opacity));
            self.pen.list.charge(cycles(&rectangle, if mode == Mode::Solid { 1 } else { 2 }));
            self.pen.list.rdp(&[rectangle.plain()]);
        }
    }

    /// Airmail stripes, which join up between calls that share an origin.
    pub fn stripes(&mut self, Area(across, rows): Area, origin: Point) {
        self.pen.load(self.art().stripes(), Texels::Pattern);
        self.pen.dip(Mode::Tinted, Paint::new(Ink::AIRMAIL, self.opacity));
        self.blit(self.squeeze.columns(across), rows, origin);
    }

    /// A picture, by its middle.
    #[inline]
    pub fn picture(&mut self, picture: impl Into<PictureId>, at: Point) {
        self.strips(picture.into(), at);
    }

    fn strips(&mut self, picture: PictureId, [x, y]: Point) {
        self.pen.dip(Mode::Picture, Paint::new(Ink::WHITE, self.opacity));
        for strip in self.art().strips(picture) {
            let (left, top) = (x + i32::from(strip.offset[0]), y + i32::from(strip.offset[1]));
            let [width, height] = strip.size.map(|texels| i32::from(texels.get()));
            self.pen.load(strip, Texels::Strip);
            self.blit(
                self.squeeze.fringed(left + 1..left + width - 1),
                top..top + height,
                [left, top],
            );
        }
    }

    /// An icon, by its middle.
    #[inline(never)]
    pub fn icon(&mut self, icon: impl Into<IconId>, at: Point, ink: Ink) {
        let sprite = self.take_up(icon.into(), Mode::Tinted, ink);
        let (Area(across, rows), origin) = place(sprite, at);
        self.blit(self.squeeze.fringed(across), rows, origin);
    }

    /// The part of an icon that lies in an area measured from its middle.
    pub fn icon_part(&mut self, icon: impl Into<IconId>, at @ [x, y]: Point, part: Area, ink: Ink) {
        let sprite = self.take_up(icon.into(), Mode::Tinted, ink);
        let (Area(across, rows), origin) = place(sprite, at);
        let within = |whole: Range<i32>, part: Range<i32>, by: i32| {
            whole.start.max(part.start + by)..whole.end.min(part.end + by)
        };
        self.blit(self.squeeze.fringed(within(across, part.0, x)), within(rows, part.1, y), origin);
    }

    /// An icon pulled out to span `across`, by repeating its middle column.
    pub fn widened(&mut self, icon: impl Into<IconId>, across: Range<i32>, y: i32, ink: Ink) {
        let sprite = self.take_up(icon.into(), Mode::Tinted, ink);
        let (Area(whole, rows), [u, v]) = place(sprite, [0, y]);
        let cap = whole.end.min((across.end - across.start) / 2);
        let inner = self.squeeze.columns(across.start + cap..across.end - cap);
        let outer = self.squeeze.fringed(across.clone());
        self.blit(outer.start..inner.start, rows.clone(), [across.start - whole.start + u, v]);
        self.blit(inner.end..outer.end, rows.clone(), [across.end - whole.end + u, v]);
        self.textured(inner, rows.clone(), [-u * 32, (rows.start - v) * 32], [0, TEXEL_STEP]);
    }

    /// An icon pulled out to span `rows`, by repeating its middle row.
    pub fn heightened(&mut self, icon: impl Into<IconId>, x: i32, rows: Range<i32>, ink: Ink) {
        let sprite = self.take_up(icon.into(), Mode::Tinted, ink);
        let (Area(across, whole), [u, v]) = place(sprite, [x, 0]);
        let cap = whole.end.min((rows.end - rows.start) / 2);
        let (inner, columns) = (rows.start + cap..rows.end - cap, self.squeeze.fringed(across));
        self.blit(columns.clone(), rows.start..inner.start, [u, rows.start - whole.start + v]);
        self.blit(columns.clone(), inner.end..rows.end, [u, rows.end - whole.end + v]);
        let (s, step) = self.squeeze.sampling(columns.start, u);
        self.textured(columns, inner, [s, -v * 32], [step, 0]);
    }

    /// An icon turned about its middle, so that its top lies along a unit vector on the screen.
    pub fn turned(&mut self, icon: impl Into<IconId>, [x, y]: Point, way: Vec2, ink: Ink) {
        let sprite = self.take_up(icon.into(), Mode::Turned, ink);
        // Positions are in half pixels, and a pixel is sampled at its top left corner.
        let (across, down) = (self.squeeze.share(), -4.0 / 3.0);
        let [cosine, sine] =
            [-way.y, way.x].map(|it| round_to_integer::<i32>(it * 1024.0) as f32 / 1024.0);
        let axis = |x: f32, y: f32| vec3(x * across, y * down, 0.0);
        let matrix = Mat3::from_cols(axis(cosine, sine), axis(-sine, cosine), axis(0.0, 0.0));
        let middle = axis(2.0 * x as f32, 2.0 * y as f32) + vec3(-1.0, -down, 0.0);
        let width = WIDTH as f32;
        self.pen.list.transform(&Transform::new(matrix, middle + vec3(-width, width, width)));
        // The position and the texel of the near and the far edge, on each axis.
        let edges = |axis: usize| {
            let (offset, first) = (i16::from(sprite.offset[axis]), i16::from(sprite.texel[axis]));
            let edge = |texel: i16| (2 * (offset + texel) + 1, 32 * (first + texel));
            (edge(-1), edge(sprite.size[axis].into()))
        };
        let ((left, right), (top, bottom)) = (edges(0), edges(1));
        let corner =
            |(x, s), (y, t)| Vertex { position: [x, y, 0], texel: [s, t], ..Vertex::default() };
        let corners =
            [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
        Quads::new(self.pen.list, Style::TEXTURED).add(&Quad::new(&corners));
    }

    /// Queues a line from a place on its baseline, and gives the x of its end.
    #[inline(never)]
    pub fn write(&mut self, face: Face, text: &[u8], [x, y]: Point, ink: Ink) -> i32 {
        if self.runs.is_full() || self.characters.len() + text.len() > QUEUED_CHARACTERS {
            self.flush();
        }
        let (art, first) = (self.art(), self.characters.len());
        let (mut end, mut sheets) = (x, 0);
        for &character in text.iter().take_while(|&&it| self.characters.push(it).is_ok()) {
            let sprite = art.glyph(face, character);
            end += i32::from(sprite.advance);
            sheets |= u32::from(sprite.size[0] > 0).wrapping_shl(sprite.sheet.into());
        }
        let index = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
        let characters = index(first)..index(self.characters.len());
        let (at, paint) = ([narrow(x), narrow(y)], Paint::new(ink, self.opacity));
        self.runs.push(Run { face, at, paint, characters, sheets }).ok();
        end
    }

    /// Draws the text so far.
    pub fn flush(&mut self) {
        let mut sheets = self.runs.iter().fold(0, |all, run| all | run.sheets);
        let mut sheet = 0;
        while sheets != 0 {
            if sheets & 1 != 0 {
                self.pen.load(self.pen.art.sheet(sheet), Texels::Sprites);
                for run in self.runs.iter().filter(|run| run.sheets >> sheet & 1 != 0) {
                    let span = run.characters.start.into()..run.characters.end.into();
                    run.draw(&self.characters[span], sheet, &mut self.pen, self.squeeze);
                }
            }
            (sheets, sheet) = (sheets >> 1, sheet + 1);
        }
        self.runs.clear();
        self.characters.clear();
    }

    #[inline(never)]
    fn take_up(&mut self, icon: IconId, mode: Mode, ink: Ink) -> &'a Sprite {
        let sprite = self.art().icon(icon);
        self.pen.load(self.art().sheet(sprite.sheet), Texels::Sprites);
        self.pen.dip(mode, Paint::new(ink, self.opacity));
        sprite
    }

    /// Shows part of the loaded sheet, laid with its first texel at `origin`.
    #[inline(never)]
    fn blit(&mut self, columns: Range<i32>, rows: Range<i32>, [x, y]: Point) {
        let (s, step) = self.squeeze.sampling(columns.start, x);
        self.textured(columns, rows.clone(), [s, (rows.start - y) * 32], [step, TEXEL_STEP]);
    }

    #[inline(never)]
    fn textured(&mut self, columns: Range<i32>, rows: Range<i32>, start: Point, step: Point) {
        textured(self.pen.list, columns, rows, start, step);
    }
}

impl Run {
    /// Draws those of its glyphs that are on the loaded sheet.
    #[inline]
    fn draw(&self, characters: &[u8], sheet: u8, pen: &mut Pen, squeeze: Squeeze) {
        pen.dip(Mode::Tinted, self.paint);
        let margin = i32::from(self.paint.is_printed());
        let (art, [mut x, y]) = (pen.art, [i32::from(self.at[0]), i32::from(self.at[1])]);
        for &character in characters {
            let sprite = art.glyph(self.face, character);
            if sprite.sheet == sheet && sprite.size[0] > 0 {
                let (Area(across, rows), [u, v]) = place(sprite, [x, y]);
                let columns = squeeze.fringed(across.start + margin..across.end - margin);
                let (top, (s, step)) = (rows.start + margin, squeeze.sampling(columns.start, u));
                textured(
                    pen.list,
                    columns,
                    top..rows.end - margin,
                    [s, (top - v) * 32],
                    [step, TEXEL_STEP],
                );
            }
            x += i32::from(sprite.advance);
        }
    }
}

#[inline(always)]
fn textured(
    list: &mut DrawList,
    columns: Range<i32>,
    rows: Range<i32>,
    [s, t]: Point,
    [ds, dt]: Point,
) {
    if let Some(rectangle) = on_screen(columns, rows) {
        list.charge(cycles(&rectangle, 2));
        list.rdp(&rectangle.textured(0, [narrow(s), narrow(t)], [narrow(ds), narrow(dt)]));
    }
}

/// About what the RDP takes over a rectangle. Each row costs 12 cycles besides its pixels.
#[inline(always)]
fn cycles(&Rectangle { left, top, right, bottom }: &Rectangle, pixel_cycles: u32) -> u32 {
    u32::from(bottom - top) / 4 * (12 + u32::from(right - left) / 4 * pixel_cycles)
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
