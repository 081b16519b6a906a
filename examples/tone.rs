//! A tone: the A above middle C, or the one above that while A is held.

#![no_std]
#![no_main]

use core::f32::consts::TAU;

use n64::math::{nearest, sin_cos, wrap_angle};
use n64::{Buttons, Colour, Devices, SAMPLE_RATE_HZ, WHITE};

const PLUM: Colour = [72, 24, 80];
/// A quarter of the loudest that a sample can be.
const VOLUME: f32 = 8192.0;

n64::entry!(main);

fn main(Devices { mut screen, mut controller, audio, .. }: Devices) -> ! {
    let mut speaker = audio.start();
    let mut phase = 0.0;

    loop {
        let pitch_hz = if controller.read().holds(Buttons::A) { 880.0 } else { 440.0 };

        // The speaker asks for as many samples as keep it ahead, so call it in every frame.
        speaker.play(|| {
            phase = wrap_angle(phase + TAU * pitch_hz / SAMPLE_RATE_HZ as f32);
            let (sine, _) = sin_cos(phase);
            // A float that is out of range traps the console's `as`, and `nearest` never traps.
            let sample = nearest(sine * VOLUME);
            [sample, sample]
        });

        screen.draw(PLUM, |frame| {
            frame.text([72, 104], WHITE, format_args!("{pitch_hz} Hz\nHold A for the octave."));
        });
        n64::report!("frames={} pitch={pitch_hz} gaps={}", screen.frames(), speaker.underruns());
    }
}
