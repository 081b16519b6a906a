//! The picture, one frame at a time.

use updraft_console::clock::TICKS_PER_SECOND;
use updraft_console::log;

use crate::font::Font;
use crate::frames::{Cost, Frames};
use crate::{Colour, Frame};

/// The television's picture, which also sets a program's pace.
pub struct Screen {
    frames: Frames,
    font: Font,
    depth_address: u32,
    elapsed_ticks: u32,
}

impl Screen {
    /// Pixels across and down.
    pub const SIZE: [u16; 2] = [320, 240];

    pub(crate) fn new(frames: Frames, font: Font, depth_address: u32) -> Self {
        Self { frames, font, depth_address, elapsed_ticks: 0 }
    }

    /// Waits for the television's next sweep, and has `describe` say what goes on a background.
    ///
    /// Meanwhile the hardware draws the frame before, so this one is drawn by the next call. A
    /// frame with more than fits loses the rest, and the first such frame says so in the log.
    pub fn draw(&mut self, background: Colour, describe: impl FnOnce(&mut Frame)) -> Cost {
        let had_overflowed = self.frames.overflows > 0;
        let cost = self.frames.run(|list, elapsed| {
            self.elapsed_ticks = elapsed.ticks;
            list.rdp(&[updraft_rdp::depth_image(self.depth_address)]);
            let mut frame = Frame { list, font: self.font };
            frame.rectangle([0, 0], Self::SIZE, background);
            describe(&mut frame);
        });
        if self.frames.overflows > 0 && !had_overflowed {
            log!("a frame overflowed: draw less, or raise the sizes in ld/console.ld");
        }
        cost
    }

    /// The seconds between the last two frames. Multiply speeds by it, and they are the same at 50
    /// and at 60 frames a second.
    pub fn elapsed_s(&self) -> f32 {
        self.elapsed_ticks as f32 / TICKS_PER_SECOND as f32
    }

    /// Starts with the RDP's commands for the last frame that was drawn. Its [`Cost`] counts them.
    pub fn stream(&self) -> &[u64] {
        self.frames.stream()
    }

    /// How many frames have been drawn.
    pub fn frames(&self) -> u32 {
        self.frames.count
    }
}
