//! Which pixels each piece of an overlay covers, and whether any piece covers another.

use std::collections::BTreeMap;

use updraft_canvas::art::{CHARACTERS, Sprite};
use updraft_canvas::{Art, Face};
use updraft_formats::overlay::{Icon, Picture};

use crate::frame::Area;
use crate::sheets::BAKED;

const WIDTH: i32 = 320;
/// Outlines may brush each other by this many pixels.
const SLACK_PIXELS: usize = 3;

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Glyph(Face),
    Icon(&'static str),
    Picture,
    /// An expression, to lay over a portrait.
    Feeling,
    Plate,
}

/// Whether one piece is made to lie on another.
fn belongs_on(over: Kind, under: Kind) -> bool {
    let is_blip = |name: &str| name.starts_with("blip") || ["north", "ghost"].contains(&name);
    match (over, under) {
        // A sight is aimed by laying it over the marks of things.
        (Kind::Icon("sight" | "frame"), _) | (_, Kind::Icon("sight" | "frame")) => true,
        // Letters of a word share their outlines, so letters have a test of their own.
        (Kind::Glyph(_), Kind::Glyph(_)) | (_, Kind::Plate) => true,
        (Kind::Glyph(Face::Large), Kind::Icon("dial")) | (Kind::Feeling, Kind::Picture) => true,
        (Kind::Glyph(_) | Kind::Icon("dot"), Kind::Icon("pill")) => true,
        (Kind::Icon(over), Kind::Icon(under)) => {
            let parts = [
                ("band", "dial"),
                ("needle", "dial"),
                ("needle", "band"),
                ("needle", "quadrant"),
                ("wind", "rose"),
            ];
            let is_gauge = over == under && ["bar", "column"].contains(&over);
            is_gauge
                || parts.contains(&(over, under))
                || (is_blip(over) && (is_blip(under) || under == "radar"))
        }
        _ => false,
    }
}

/// A pixel, and the texel that it shows.
type Sample = ([i32; 2], [i32; 2]);

/// The pieces of one frame, in the order drawn.
#[derive(Default)]
pub struct Pieces {
    kinds: Vec<(Kind, [i32; 2])>,
    /// The topmost piece at each pixel.
    owners: Vec<Option<usize>>,
    /// How many pixels each piece has taken from an earlier one.
    taken: BTreeMap<(usize, usize), usize>,
}

impl Pieces {
    /// Says which piece covers which, if any does that should not.
    pub fn overlap(&self) -> Option<String> {
        self.taken.iter().find_map(|(&(over, under), &pixels)| {
            let [over, under] = [over, under].map(|index| self.kinds[index]);
            (pixels > SLACK_PIXELS && !belongs_on(over.0, under.0))
                .then(|| format!("{over:?} covers {pixels} pixels of {under:?}"))
        })
    }

    /// The pixels of every piece of a kind that are on top.
    pub fn pixels_of(&self, is_wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = [i32; 2]> {
        let owned = (0..).zip(&self.owners).filter_map(|(at, owner)| Some((at, (*owner)?)));
        owned
            .filter(move |&(_, owner)| is_wanted(self.kinds[owner].0))
            .map(|(at, _)| [at % WIDTH, at / WIDTH])
    }

    pub fn add_plate(&mut self, area: &Area) {
        self.add(Kind::Plate, pixels(area).collect());
    }

    /// `texturing` is the second word of a textured rectangle.
    pub fn add_rectangle(&mut self, art: &Art, sheet_offset: u32, area: &Area, texturing: u64) {
        let [s, t, ds, dt] = [48, 32, 16, 0].map(|shift| i32::from(half(texturing, shift)));
        let texel = |[x, y]: [i32; 2]| {
            [
                (s * 32 + ds * (x - area.0.start) + 512) >> 10,
                (t * 32 + dt * (y - area.1.start)) >> 10,
            ]
        };
        self.add_sprite(art, sheet_offset, pixels(area).map(|at| (at, texel(at))).collect());
    }

    /// `words` are a shaded, textured triangle, whose texture is not foreshortened.
    pub fn add_triangle(&mut self, art: &Art, sheet_offset: u32, words: &[u64]) {
        let [bottom, middle, top] =
            [32, 16, 0].map(|shift| f64::from(half(words[0], shift) & 0x3FFF) / 4.0);
        let fixed =
            |whole: i16, part: i16| f64::from(whole) + f64::from(part.cast_unsigned()) / 65536.0;
        let edge = |word: u64, rows: f64| {
            fixed(half(word, 48), half(word, 32)) + rows * fixed(half(word, 16), half(word, 0))
        };
        // S, T and W at the top of the long edge, or their change across or along it.
        let texturing = |at: usize| {
            [48, 32, 16].map(|shift| fixed(half(words[at], shift), half(words[at + 2], shift)))
        };
        let [start, across, along] = [12, 13, 16].map(texturing);
        let mut samples = Vec::new();
        for y in (0..240).filter(|&y| (top..bottom).contains(&f64::from(y))) {
            let rows = f64::from(y) - top.floor();
            let long = edge(words[2], rows);
            let short = if f64::from(y) < middle {
                edge(words[3], rows)
            } else {
                edge(words[1], f64::from(y) - middle)
            };
            for x in
                (0..WIDTH).filter(|&x| (long.min(short)..long.max(short)).contains(&f64::from(x)))
            {
                let [s, t, w] = [0, 1, 2]
                    .map(|it| start[it] + along[it] * rows + across[it] * (f64::from(x) - long));
                samples.push(([x, y], [s, t].map(|it| whole(it * 1024.0 / w))));
            }
        }
        self.add_sprite(art, sheet_offset, samples);
    }

    /// Keeps the samples that show: an icon's opaque texels, and a letter's without its outline.
    fn add_sprite(&mut self, art: &Art, sheet_offset: u32, samples: Vec<Sample>) {
        let icons = Icon::SOURCES.iter().zip(art.icons()).map(|(name, it)| (Kind::Icon(name), it));
        let glyphs = [Face::Text, Face::Large]
            .into_iter()
            .flat_map(|face| CHARACTERS.map(move |it| (Kind::Glyph(face), art.glyph(face, it))));
        let Some(&(_, middle)) = samples.get(samples.len() / 2) else { return };
        let holds = |sprite: &Sprite, texel: [i32; 2]| {
            (0..2).all(|axis| {
                (0..sprite.size[axis].into())
                    .contains(&(texel[axis] - i32::from(sprite.texel[axis])))
            })
        };
        let is_loaded =
            |sprite: &Sprite| art.sheet(sprite.sheet).texels.offset.get() == sheet_offset;
        let mut loaded = icons.chain(glyphs).filter(|(_, sprite)| is_loaded(sprite)).peekable();
        if loaded.peek().is_none() {
            // The corners of a button's picture are clear.
            let is_inner = |(index, _): &(usize, &Sample)| {
                (samples.len() / 4..3 * samples.len() / 4).contains(index)
            };
            let inner = samples.iter().enumerate().filter(is_inner).map(|(_, it)| it.0);
            let feelings = [Picture::Joy, Picture::Fright, Picture::Daze];
            let mut strips = feelings.into_iter().flat_map(|it| art.strips(it.into()));
            let is_feeling = strips.any(|it| it.texels.offset.get() == sheet_offset);
            return self
                .add(if is_feeling { Kind::Feeling } else { Kind::Picture }, inner.collect());
        }
        let shown =
            |sprite: &Sprite| samples.iter().filter(|(_, texel)| holds(sprite, *texel)).count();
        let near = loaded.filter(|(_, sprite)| (i32::from(sprite.texel[1]) - middle[1]).abs() < 64);
        let Some((kind, sprite)) = near.max_by_key(|(_, sprite)| shown(sprite)) else { return };
        let sheet = art.sheet(sprite.sheet);
        let row_bytes = i32::from(sheet.size[0].get().next_multiple_of(8));
        let shows = |&&(_, texel @ [s, t]): &&Sample| {
            holds(sprite, texel) && {
                let byte = sheet.texels.of(&BAKED.sheets)
                    [usize::try_from((t * row_bytes + s) ^ (t % 2 * 4)).unwrap()];
                byte & 15 >= 8 && (matches!(kind, Kind::Icon(_)) || byte >> 4 >= 8)
            }
        };
        self.add(kind, samples.iter().filter(shows).map(|sample| sample.0).collect());
    }

    fn add(&mut self, kind: Kind, pixels: Vec<[i32; 2]>) {
        self.owners.resize(320 * 240, None);
        let piece = self.kinds.len();
        self.kinds.push((kind, pixels.first().copied().unwrap_or_default()));
        for [x, y] in pixels {
            if let Some(under) = self.owners[usize::try_from(y * WIDTH + x).unwrap()].replace(piece)
            {
                *self.taken.entry((piece, under)).or_default() += 1;
            }
        }
    }
}

fn pixels(Area(columns, rows): &Area) -> impl Iterator<Item = [i32; 2]> {
    rows.clone().flat_map(|y| columns.clone().map(move |x| [x, y]))
}

fn half(word: u64, shift: u32) -> i16 {
    u16::try_from(word >> shift & 0xFFFF).unwrap().cast_signed()
}

#[expect(clippy::cast_possible_truncation, reason = "texels are small, and this is the host")]
fn whole(number: f64) -> i32 {
    number.round() as i32
}
