//! A lit, spinning, textured cube. A spins it faster and rumbles, and B stops it.

#![no_std]
#![no_main]

use n64::math::{Vec3, attitude, vec2, vec3, wrap_angle};
use n64::{Buttons, Colour, Corner, Devices, Scene, Strength, WHITE};

const SKY: Colour = [24, 48, 104];
const GREY: Colour = [168, 168, 168];
const RED: Colour = [255, 96, 80];
const GOLD: Colour = [255, 216, 72];
const TEAL: Colour = [72, 224, 208];
const START_RAD: f32 = 0.6;

n64::entry!(main);

fn main(Devices { mut screen, mut controller, mut assets, .. }: Devices) -> ! {
    // Textures and models are made once, and last for good.
    let checks = assets.texture::<32, 32>(|x, y| if x / 8 % 2 == y / 8 % 2 { WHITE } else { GREY });
    let sides = [
        side(Vec3::X, Vec3::Z, RED),
        side(-Vec3::X, Vec3::Z, RED),
        side(Vec3::Y, Vec3::Z, TEAL),
        side(-Vec3::Y, Vec3::Z, TEAL),
        side(Vec3::Z, Vec3::Y, GOLD),
        side(-Vec3::Z, Vec3::Y, GOLD),
    ];
    let cube = assets.model(&sides, Some(checks));

    // Lengths are in metres, with x to the right, y ahead and z up.
    let scene = Scene { eye: vec3(0.0, -6.0, 3.0), ..Scene::default() };
    let (mut angle, mut speed) = (START_RAD, 1.0);

    loop {
        let input = controller.read();
        if input.holds(Buttons::A) {
            speed = 3.0;
        } else if input.holds(Buttons::B) {
            (angle, speed) = (START_RAD, 0.0);
        }
        controller.rumble(if input.holds(Buttons::A) { Strength::FULL } else { Strength::OFF });
        angle = wrap_angle(angle + speed * screen.elapsed_s());

        screen.draw(SKY, |frame| {
            frame.model(&scene, cube, attitude(angle, 0.0, 0.0), Vec3::ZERO);
            frame.text([80, 208], WHITE, "A: rumble    B: stop");
        });

        // This is what the test reads.
        n64::report!("angle={angle:.2} motor={}", controller.is_motor_running());
    }
}

/// The side that faces `out`, with its corners anticlockwise as seen from there.
fn side(out: Vec3, up: Vec3, colour: Colour) -> [Corner; 4] {
    let right = up.cross(out);
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Corner {
        position: out + right * x + up * y,
        normal: out,
        texture_place: vec2(1.0 + x, 1.0 - y) / 2.0,
        colour,
    })
}
