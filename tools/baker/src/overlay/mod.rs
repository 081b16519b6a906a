//! Bakes the font, icons and pictures under `assets/overlay`.

mod atlas;
mod font;
mod image;
mod picture;

use std::path::Path;

use miette::{Result, ensure, miette};
use updraft_canvas::Face;
use updraft_canvas::art::{Button, CHARACTERS, Header, MOST_FONT_SHEETS, Sheet, Sprite};
use updraft_formats::overlay::{Icon, Picture};
use zerocopy::FromZeros;

use self::atlas::{Atlas, Packed};
use self::image::Image;
use crate::blob::Blob;
use crate::source::Source;

/// The RDP repeats only powers of two.
const STRIPES_SIZE: [usize; 2] = [32, 32];

/// The art's two entries.
#[derive(Debug)]
pub struct Baked {
    /// What [`updraft_canvas::Art`] reads in place.
    pub resident: Vec<u8>,
    /// The texels.
    pub sheets: Vec<u8>,
}

/// The art, from the folder that holds `overlay`.
pub fn bake(assets_folder: &Path) -> Result<Baked> {
    let folder = assets_folder.join("overlay");
    let (mut blob, mut texels) = (Blob::new(), Blob::new());
    let mut header = Header::new_zeroed();
    let mut atlas = Atlas::default();

    let font = Source::read(folder.join("font.toml"))?;
    for (sprites, face) in header.glyphs.iter_mut().zip(Face::SOURCES) {
        sprites.copy_from_slice(&bake_face(&font, face, &mut atlas)?);
    }
    ensure!(
        atlas.sheets.len() <= MOST_FONT_SHEETS.into(),
        "{} needs over {MOST_FONT_SHEETS} sheets: make a face smaller",
        font.path().display()
    );
    header.icons = blob.add(bake_icons(&folder.join("icons"), &mut atlas)?.as_slice());
    let sheets: Vec<_> =
        atlas.sheets.iter().map(|sheet| store(&mut texels, sheet, [0; 2])).collect();
    header.sheets = blob.add(sheets.as_slice());

    let mut pictures = Vec::new();
    for name in Picture::SOURCES {
        let strips =
            picture::strips(&Image::from_svg(&folder.join(format!("pictures/{name}.svg")))?);
        let sheets: Vec<_> = strips.iter().map(|(it, at)| store(&mut texels, it, *at)).collect();
        pictures.push(blob.add(sheets.as_slice()));
    }
    header.pictures = blob.add(pictures.as_slice());
    header.buttons = Button::ALL.map(|button| Picture::from(button) as u8);

    let path = folder.join("stripes.svg");
    let stripes = Image::from_svg(&path)?;
    if stripes.area().size() != STRIPES_SIZE {
        let [width, height] = STRIPES_SIZE;
        return Err(miette!("{} must be {width} by {height} pixels", path.display()));
    }
    header.stripes = store(&mut texels, &Packed::grey(&stripes.rows(&stripes.area())), [0; 2]);
    Ok(Baked { resident: blob.finish(&header), sheets: texels.finish(&()) })
}

/// A sprite for each character. One that the face lacks shows as its capital, or else as `?`.
fn bake_face(font: &Source, face: &str, atlas: &mut Atlas) -> Result<Vec<Sprite>> {
    let glyphs = font::trace(font, face)?;
    let images: Vec<_> = glyphs.iter().map(|glyph| &glyph.image).collect();
    let sprites = atlas.add(&images, 0).expect("a glyph's whole cell fits a sheet");
    let find = |character: u8| {
        let index = glyphs.iter().position(|glyph| glyph.character == char::from(character))?;
        Some(Sprite { advance: glyphs[index].advance, ..sprites[index] })
    };
    let nearest = |it: u8| [it, it.to_ascii_uppercase(), b'?'].into_iter().find_map(find);
    Ok(CHARACTERS.filter_map(nearest).collect())
}

fn bake_icons(folder: &Path, atlas: &mut Atlas) -> Result<Vec<Sprite>> {
    let paths: Vec<_> = Icon::SOURCES.iter().map(|it| folder.join(format!("{it}.svg"))).collect();
    let images = paths.iter().map(|path| Image::from_svg(path)).collect::<Result<Vec<_>>>()?;
    // An icon may be turned, and is then filtered down as well as across.
    atlas.add(&images.iter().collect::<Vec<_>>(), 1).map_err(|index| {
        miette!(
            "{} does not fit texture memory: keep it to 62 by 62 pixels",
            paths[index].display()
        )
    })
}

fn store(blob: &mut Blob<()>, packed: &Packed, offset: [i8; 2]) -> Sheet {
    let size = packed.size.map(|texels| u16::try_from(texels).expect("a sheet is small").into());
    Sheet { texels: blob.add(packed.texels.as_slice()), size, offset, padding: [0; 2] }
}
