//! The RDP's state. Only changes are sent, each after the sync that it needs.

use core::ptr;

use updraft_geometry::{Baked, DrawList};
use updraft_pack::Supply;
use updraft_rdp::Input::{Combined, Environment, Primitive, SecondTexel, Texel};
use updraft_rdp::{
    Edge, Format, Mix, Modes, SYNC_LOAD, SYNC_PIPE, SYNC_TILE, Tile, combine, combine_twice,
    environment_colour, load_words, primitive_colour,
};
use zerocopy::IntoBytes;

use crate::art::{Art, Sheet};
use crate::ink::Ink;

const FLAT: Modes = Modes::OPAQUE.undithered();
/// At whole texels the filter changes nothing, so it costs no sharpness at 4:3.
const BLENDED: Modes = FLAT.translucent().filtered();
const FILL: u64 = combine(Mix::just(Primitive), Mix::just(Primitive));
const TINT: u64 =
    combine(Mix::blend(Environment, Primitive, Texel), Mix::product(Texel, Primitive));
/// Blending takes two cycles' time anyway, so the second texel is free.
const MASK: u64 = combine_twice(
    [Mix::just(Texel), Mix::just(Combined)],
    [Mix::product(SecondTexel, Primitive), Mix::just(Combined)],
);

const PHYSICAL_BITS: u32 = 0x00FF_FFFF;
/// Stands in for a sheet that the stock has no room for, so that nothing wrong is shown.
static CLEAR: [u64; 2] = [0; 2];

/// How pixels are coloured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The ink's fill, opaque.
    Solid,
    /// The ink's fill, blended.
    Wash,
    /// A sheet of sprites, in ink.
    Tinted,
    /// The same on triangles.
    Turned,
    /// A strip of a picture.
    Picture,
}

impl Mode {
    const fn commands(self) -> [u64; 2] {
        match self {
            Self::Solid => [FLAT.command(), FILL],
            Self::Wash => [FLAT.translucent().command(), FILL],
            Self::Tinted => [BLENDED.command(), TINT],
            Self::Turned => [BLENDED.perspective().command(), TINT],
            Self::Picture => [BLENDED.two_cycles().command(), MASK],
        }
    }
}

/// What a sheet holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Texels {
    Sprites,
    Pattern,
    Strip,
}

/// An ink with an opacity, as the RDP's two colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint(u32, u32);

impl Paint {
    #[inline]
    pub fn new(Ink { fill, outline }: Ink, opacity: u8) -> Self {
        let word =
            |[red, green, blue]: [u8; 3], alpha| u32::from_be_bytes([red, green, blue, alpha]);
        Self(word(fill, opacity), word(outline, u8::MAX))
    }

    /// Whether the outline is the paper's colour. Leaving it out saves a third of a glyph's time.
    #[inline]
    pub fn is_printed(self) -> bool {
        self.1 == Self::new(Ink::PRINT, 0).1
    }
}

/// Writes to a list, knowing nothing of the state that earlier commands left.
pub struct Pen<'a, 'list> {
    pub list: &'a mut DrawList<'list>,
    pub art: &'a Art<'a>,
    supply: &'a Supply<'a>,
    mode: Option<Mode>,
    paint: Option<Paint>,
    sheet: Option<&'a Sheet>,
}

impl<'a, 'list> Pen<'a, 'list> {
    pub fn new(list: &'a mut DrawList<'list>, art: &'a Art<'a>, supply: &'a Supply<'a>) -> Self {
        Self { list, art, supply, mode: None, paint: None, sheet: None }
    }

    #[inline]
    pub fn dip(&mut self, mode: Mode, paint: Paint) {
        if self.mode != Some(mode) || self.paint != Some(paint) {
            self.change(mode, paint);
        }
    }

    #[inline(never)]
    fn change(&mut self, mode: Mode, paint: Paint) {
        let Paint(fill, outline) = paint;
        let [modes, combiner] = mode.commands();
        let (fill, outline) = (fill.to_be_bytes(), outline.to_be_bytes());
        let words =
            [SYNC_PIPE, primitive_colour(fill), environment_colour(outline), modes, combiner];
        self.list.rdp(if self.mode == Some(mode) { &words[..3] } else { &words });
        (self.mode, self.paint) = (Some(mode), Some(paint));
    }

    #[inline]
    pub fn holds(&self, sheet: &Sheet) -> bool {
        self.sheet.is_some_and(|held| ptr::eq(held, sheet))
    }

    /// Makes a sheet tile 0, and a strip's alpha tile 1.
    #[inline(never)]
    pub fn load(&mut self, sheet: &'a Sheet, holding: Texels) {
        if self.holds(sheet) {
            return;
        }
        self.sheet = Some(sheet);
        let (texels, size) = match self.art.texels(sheet, self.supply) {
            Some(texels) => (texels, [sheet.size[0].get(), sheet.size[1].get()]),
            None => (Baked::from(CLEAR.as_bytes()), [1, 1]),
        };
        let words = u16::try_from(texels.bytes / 8).unwrap_or_default();
        let [loading_tile, image, load] = load_words(texels.address & PHYSICAL_BITS, 0, words);
        let format =
            if holding == Texels::Strip { Format::Rgba16 } else { Format::IntensityAlpha8 };
        let edge = if holding == Texels::Pattern { Edge::Repeat } else { Edge::Clamp };
        let tile = Tile { index: 0, format, start_word: 0, size, edge, shift: 0 };
        let [layout, extent] = tile.describe();
        self.list.rdp(&[SYNC_LOAD, SYNC_TILE, loading_tile, image, load, layout, extent]);
        if holding == Texels::Strip {
            let start_word = format.row_words(size[0]) * size[1];
            self.list
                .rdp(&Tile { index: 1, format: Format::Intensity4, start_word, ..tile }.describe());
        }
    }
}
