//! A ROM that draws what the tutorial's examples do not, and logs one frame's RDP commands.

#![no_std]
#![no_main]

use core::f32::consts::PI;

use n64::math::{Mat3, Vec2, Vec3, attitude, vec2, vec3};
use n64::{Buttons, Corner, Devices, Scene, WHITE, log, report};

/// Of the ball, from pole to pole. It has twice as many round, which takes three groups to bake.
const BANDS: usize = 6;

n64::entry!(main);

fn main(Devices { mut screen, mut controller, mut assets, .. }: Devices) -> ! {
    // The largest texture is a letter L, which shows any flip. The smallest is a gradient.
    let letter = assets.texture::<64, 32>(|x, y| match (x, y) {
        (9..16, 4..28) | (9..40, 27) => [255, 0, 0],
        _ => WHITE,
    });
    let level = |texel: u16| [0, 85, 170, 255][usize::from(texel)];
    let gradient = assets.texture::<4, 4>(|x, y| [level(x), level(y), 0]);
    let wedge = [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let (position, texture_place) = (vec3(x, 0.0, y), vec2(1.0 + x, 1.0 - y) / 2.0);
        Corner { position, normal: -Vec3::Y, texture_place, colour: WHITE }
    });
    let [letter, gradient] = [letter, gradient].map(|it| assets.model(&[wedge], Some(it)));
    let ball = assets.model(&core::array::from_fn::<_, { 2 * BANDS * BANDS }, _>(patch), None);
    let nothing = assets.model::<3>(&[], None);

    let (scene, mut presses) = (Scene::default(), 0);
    loop {
        let input = controller.read();
        presses += u32::from(input.presses(Buttons::A));
        let cost = screen.draw([40; 3], |frame| {
            for (row, first) in [(24, ' '), (40, '@'), (56, '`')] {
                for (column, character) in (32..).step_by(8).zip((first..).take(32)) {
                    frame.text([column, row], WHITE, character);
                }
            }
            for (model, x) in [(letter, -3.5), (gradient, 3.5), (nothing, 0.0)] {
                frame.model(&scene, model, Mat3::IDENTITY, Vec3::X * x);
            }
            frame.rectangle([290, 180], [u16::MAX; 2], [255, 0, 255]);
            for _ in 0..if input.holds(Buttons::A) { 200 } else { 1 } {
                frame.model(&scene, ball, attitude(1.0, 1.0, 0.0), vec3(1.0, -0.8, -1.0));
            }
            frame.model(&scene, ball, Mat3::IDENTITY * 1.5, Vec3::ZERO);
            frame.text([240, 216], WHITE, "é and past the edge\nboth ways");
            frame.text([u16::MAX; 2], WHITE, "far\naway");
        });
        if screen.frames() == 3 {
            for word in &screen.stream()[..cost.counts.words as usize] {
                log!("rdp {word:x}");
            }
        }
        report!(
            "frames={} presses={presses} traps={}",
            screen.frames(),
            n64::console::fpu::traps()
        );
    }
}

fn patch(index: usize) -> [Corner; 4] {
    [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(north, east)| {
        let angle = |steps: usize| steps as f32 * PI / BANDS as f32;
        let (heading, pitch) =
            (angle(index / BANDS + east), angle(index % BANDS + north) - PI / 2.0);
        let position = attitude(heading, pitch, 0.0) * Vec3::Y;
        Corner { position, normal: position, texture_place: Vec2::ZERO, colour: [90, 200, 255] }
    })
}
