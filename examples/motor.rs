//! The motor test: A starts the Rumble Pak, B stops it, and while Z is held the stick sets how hard.

#![no_std]
#![no_main]

use n64::math::nearest;
use n64::{Buttons, Colour, Devices, Pak, Strength, WHITE};

const PINE: Colour = [16, 56, 48];
const MOSS: Colour = [48, 104, 88];
const GOLD: Colour = [255, 216, 64];
const HELP: &str = "A  on\nB  off\nZ  half, and the stick\n   for more or less";

n64::entry!(main);

fn main(Devices { mut screen, mut controller, .. }: Devices) -> ! {
    let mut switched = Strength::OFF;
    let mut running_frames = 0;

    loop {
        let input = controller.read();
        if input.presses(Buttons::A) {
            switched = Strength::FULL;
        } else if input.presses(Buttons::B) {
            switched = Strength::OFF;
        }
        // The motor is only ever on or off. A strength is the sixteenths of the time that it runs.
        let by_stick = Strength::new(nearest(8.0 + 8.0 * input.stick.y));
        let strength = if input.holds(Buttons::Z) { by_stick } else { switched };
        controller.rumble(strength);

        let level = u16::from(strength.sixteenths());
        screen.draw(PINE, |frame| {
            match controller.pak() {
                Pak::Rumble => frame.text([64, 56], GOLD, format_args!("Strength {level} of 16")),
                _ => frame.text([64, 56], GOLD, "Plug in a Rumble Pak."),
            }
            frame.rectangle([64, 80], [16 * 12, 16], MOSS);
            frame.rectangle([64, 80], [level * 12, 16], GOLD);
            frame.text([64, 120], WHITE, HELP);
        });

        // The test divides one count by the other, to find the share of the time.
        running_frames += u32::from(controller.is_motor_running());
        n64::report!("level={level} running={running_frames} frames={}", screen.frames());
    }
}
