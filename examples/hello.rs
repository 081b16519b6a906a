//! A cleared screen with text.

// The console has no operating system: no standard library, and nothing to call an ordinary `main`.
#![no_std]
#![no_main]

use n64::{Colour, Devices, WHITE};

const NAVY: Colour = [16, 32, 72];
const GOLD: Colour = [255, 216, 64];

n64::entry!(main);

fn main(Devices { mut screen, .. }: Devices) -> ! {
    // An emulator prints this, and a test can wait for it.
    n64::log!("Hello, log!");

    loop {
        // Each call waits for the television, so the loop runs 60 times a second, or 50 on PAL.
        screen.draw(NAVY, |frame| {
            frame.text([84, 96], GOLD, "Hello, Nintendo 64!");
            frame.text([84, 120], WHITE, format_args!("{} by {} pixels,\nfrom Rust.", 320, 240));
        });
    }
}
