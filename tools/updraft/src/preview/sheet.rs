//! Lays pictures out in rows, each over its caption.

use std::path::{Path, PathBuf};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use miette::{IntoDiagnostic, Result, WrapErr};

const COLUMNS: usize = 4;
const GAP_PIXELS: u32 = 6;
/// A picture, its caption and a gap.
const CELL_PIXELS: Size = Size::new(320 + GAP_PIXELS, 240 + 18 + GAP_PIXELS);
const PAPER: Rgb<u8> = Rgb([24, 32, 48]);
const INK: Rgb<u8> = Rgb([255; 3]);

/// Writes a PNG of some picture files and their captions.
pub fn write(pictures: &[(PathBuf, &str)], out: &Path) -> Result<()> {
    let corner = |column: usize, row: usize| {
        let [column, row] = [column, row].map(|it| u32::try_from(it).unwrap_or_default());
        CELL_PIXELS.component_mul(Size::new(column, row)) + Size::new_equal(GAP_PIXELS)
    };
    let size = corner(pictures.len().min(COLUMNS), pictures.len().div_ceil(COLUMNS));
    let mut sheet = Sheet(RgbImage::from_pixel(size.width, size.height, PAPER));
    for (index, (path, caption)) in pictures.iter().enumerate() {
        let picture = image::open(path).into_diagnostic()?.into_rgb8();
        let at = Point::zero() + corner(index % COLUMNS, index / COLUMNS);
        imageops::replace(&mut sheet.0, &picture, at.x.into(), at.y.into());
        let below = at + Size::new(0, picture.height() + 3);
        let style = MonoTextStyle::new(&FONT_7X13, BinaryColor::On);
        let Ok(_) = Text::with_baseline(caption, below, style, Baseline::Top).draw(&mut sheet);
    }
    let saved = sheet.0.save_with_format(out, ImageFormat::Png).into_diagnostic();
    saved.wrap_err_with(|| format!("cannot write {}", out.display()))
}

struct Sheet(RgbImage);

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Sheet {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        for Pixel(point, _) in pixels {
            let place = <(u32, u32)>::try_from(point).ok();
            if let Some(pixel) = place.and_then(|(x, y)| self.0.get_pixel_mut_checked(x, y)) {
                *pixel = INK;
            }
        }
        Ok(())
    }
}
