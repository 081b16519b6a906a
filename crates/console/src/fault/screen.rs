//! The fault screen, drawn by the CPU alone into the buffer on show.

use core::convert::Infallible;

use embedded_graphics::mono_font::ascii::{FONT_7X13, FONT_9X15_BOLD};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb555;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;

use crate::video::{self, HEIGHT, Video, WIDTH};

const BACKGROUND: Rgb555 = Rgb555::new(2, 5, 12);
const HEADING: Rgb555 = Rgb555::new(31, 26, 8);
/// Televisions hide the picture's edges.
const MARGIN: i32 = 24;
const COLUMNS: usize = 38;
const LINE_HEIGHT: i32 = 14;

pub fn show(text: &str) {
    // SAFETY: the program has stopped for good, and so has the RDP.
    let Some(pixels) = (unsafe { video::shown_pixels() }) else { return };
    Video::show_unfiltered();
    pixels.fill(encode(BACKGROUND));
    let mut screen = Screen(pixels);
    screen.print("Sorry, the game has stopped.", 36, &FONT_9X15_BOLD, HEADING);
    screen.print("Press Reset to start again.", 216, &FONT_7X13, HEADING);
    let mut rest = text;
    for baseline in (62..200).step_by(LINE_HEIGHT as usize) {
        let fitting = &rest[..rest.floor_char_boundary(COLUMNS)];
        let end = match fitting.rfind(' ') {
            Some(space) if fitting.len() < rest.len() => space,
            _ => fitting.len(),
        };
        screen.print(&rest[..end], baseline, &FONT_7X13, Rgb555::WHITE);
        rest = rest[end..].trim_start();
    }
}

fn encode(colour: Rgb555) -> u16 {
    colour.into_storage() << 1 | 1
}

struct Screen<'a>(&'a mut [u16]);

impl Screen<'_> {
    fn print(&mut self, text: &str, baseline: i32, font: &MonoFont, colour: Rgb555) {
        let style = MonoTextStyle::new(font, colour);
        let Ok(_) = Text::new(text, Point::new(MARGIN, baseline), style).draw(self);
    }
}

impl OriginDimensions for Screen<'_> {
    fn size(&self) -> Size {
        Size::new(320, 240)
    }
}

impl DrawTarget for Screen<'_> {
    type Color = Rgb555;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb555>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let (Ok(x @ ..WIDTH), Ok(y @ ..HEIGHT)) = (point.x.try_into(), point.y.try_into()) {
                self.0[y * WIDTH + x] = encode(colour);
            }
        }
        Ok(())
    }
}
