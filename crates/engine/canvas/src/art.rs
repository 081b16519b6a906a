//! The baked art: two faces of one font, tinted icons, and full-colour pictures.

use updraft_geometry::Baked;
use updraft_pack::{Damaged, Span, Supply};
use zerocopy::big_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The characters that each face has a sprite for.
pub const CHARACTERS: core::ops::RangeInclusive<u8> = b' '..=b'~';
/// The size of texture memory, and so the most that a [`Sheet`] holds.
pub const MOST_SHEET_BYTES: usize = 4096;
/// Glyphs are on the first sheets, so that a set of their sheets fits a word.
pub const MOST_FONT_SHEETS: u8 = 32;

const GLYPHS: usize = (*CHARACTERS.end() - *CHARACTERS.start()) as usize + 1;

/// A size of the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// For sentences.
    Text,
    /// For headings and readings.
    Large,
}

impl Face {
    /// Each face's name in the font's source, in order.
    pub const SOURCES: &[&str] = &["text", "large"];
}

/// A grey drawing that takes its colours when drawn, by its place among the art's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IconId(pub u8);

/// A drawing in full colour, by its place among the art's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureId(pub u8);

/// A part of the controller whose name, in a phrase, becomes a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// `A`
    A,
    /// `B`
    B,
    /// `Z`
    Z,
    /// `Start:`
    Start,
    /// `Stick:`
    Stick,
}

impl Button {
    /// All of them, in order.
    pub const ALL: [Self; 5] = [Self::A, Self::B, Self::Z, Self::Start, Self::Stick];
}

/// Texels that load in one piece, with the halves of each word swapped in odd rows.
///
/// A sheet of sprites has four bits of intensity and four of alpha a texel. A strip of a picture
/// has all its rows as RGBA5551, then all of them again as four bits of alpha.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Sheet {
    /// The texels, in the entry called [`Art::SHEETS_ENTRY`].
    pub texels: Span,
    /// Texels across and down.
    pub size: [U16; 2],
    /// For a strip, its top left corner from the middle of its picture.
    pub offset: [i8; 2],
    /// Zero.
    pub padding: [u8; 2],
}

/// A glyph or an icon. It has a clear column on each side, so that it can be filtered.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(8))]
pub struct Sprite {
    /// The index of its sheet.
    pub sheet: u8,
    /// Its top left texel there.
    pub texel: [u8; 2],
    /// Texels across and down; none for a space.
    pub size: [u8; 2],
    /// Its top left corner from the pen on the baseline, or from the middle of an icon.
    pub offset: [i8; 2],
    /// How far a glyph moves the pen.
    pub advance: u8,
}

/// The start of the entry.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// For each [`Face`], a sprite for each of the [`CHARACTERS`].
    pub glyphs: [[Sprite; GLYPHS]; Face::SOURCES.len()],
    /// A [`Sprite`] for each icon.
    pub icons: Span,
    /// The [`Sheet`] records that sprites refer to.
    pub sheets: Span,
    /// For each picture, a [`Span`] of the [`Sheet`] records of its strips.
    pub pictures: Span,
    /// Repeating stripes for a border, in the format of a sheet of sprites.
    pub stripes: Sheet,
    /// For each [`Button`], the number of its picture.
    pub buttons: [u8; Button::ALL.len()],
    /// Zero.
    pub padding: [u8; 3],
}

/// What the CPU needs of the art, read in place. The texels stay in the cartridge until a frame
/// draws with them.
#[derive(Clone, Copy, Debug)]
pub struct Art<'a> {
    entry: &'a [u8],
    sheets_offset: u32,
    header: &'a Header,
    icons: &'a [Sprite],
    sheets: &'a [Sheet],
    pictures: &'a [Span],
}

impl<'a> Art<'a> {
    /// The entry's name in the pack.
    pub const ENTRY: &'static str = "overlay";
    /// The name of the entry that holds the texels.
    pub const SHEETS_ENTRY: &'static str = "overlay-sheets";

    /// Reads an entry that starts on a multiple of 16, whose texels are at this offset in the pack.
    pub fn parse(entry: &'a [u8], sheets_offset: u32) -> Result<Self, Damaged> {
        let read = || {
            let (header, _) = Header::ref_from_prefix(entry).ok()?;
            let sheets: &[Sheet] = header.sheets.records(entry)?;
            let icons: &[Sprite] = header.icons.records(entry)?;
            let pictures: &[Span] = header.pictures.records(entry)?;
            let loads = |sheet: &Sheet| {
                (8..=MOST_SHEET_BYTES).contains(&(sheet.texels.bytes.get() as usize))
                    && sheet.texels.offset.get().is_multiple_of(16)
                    && sheet.size.iter().all(|texels| (1..=256).contains(&texels.get()))
            };
            let all_load = |span: &Span| span.records(entry).is_some_and(|it| it.iter().all(loads));
            let mut sprites = header.glyphs.as_flattened().iter().chain(icons);
            let sound = sprites.all(|sprite| usize::from(sprite.sheet) < sheets.len())
                && header.glyphs.as_flattened().iter().all(|it| it.sheet < MOST_FONT_SHEETS)
                && header.buttons.iter().all(|&picture| usize::from(picture) < pictures.len())
                && pictures.iter().chain([&header.sheets]).all(all_load)
                && loads(&header.stripes);
            sound.then_some(Self { entry, sheets_offset, header, icons, sheets, pictures })
        };
        read().ok_or(Damaged("overlay art"))
    }

    /// A character's sprite, or a question mark's if it is not printable ASCII.
    #[inline]
    pub fn glyph(&self, face: Face, character: u8) -> &'a Sprite {
        let known = if CHARACTERS.contains(&character) { character } else { b'?' };
        &self.header.glyphs[face as usize][usize::from(known - CHARACTERS.start())]
    }

    /// An icon's sprite.
    #[inline]
    pub fn icon(&self, icon: impl Into<IconId>) -> &'a Sprite {
        &self.icons[usize::from(icon.into().0)]
    }

    /// Every icon's sprite, in order.
    pub fn icons(&self) -> &'a [Sprite] {
        self.icons
    }

    /// The sheet that one of this entry's sprites names.
    #[inline]
    pub fn sheet(&self, index: u8) -> &'a Sheet {
        &self.sheets[usize::from(index)]
    }

    /// A picture's strips, from the top.
    pub fn strips(&self, picture: PictureId) -> &'a [Sheet] {
        self.pictures[usize::from(picture.0)].records(self.entry).unwrap_or_default()
    }

    /// A button's picture.
    pub fn button(&self, button: Button) -> PictureId {
        PictureId(self.header.buttons[button as usize])
    }

    /// The stripes for a border.
    pub fn stripes(&self) -> &'a Sheet {
        &self.header.stripes
    }

    /// Where the RDP will find a sheet's texels in this frame, unless the stock is full.
    #[inline]
    pub(crate) fn texels(&self, sheet: &Sheet, supply: &Supply) -> Option<Baked> {
        supply.need(self.sheets_offset, &sheet.texels)
    }
}
