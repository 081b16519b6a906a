//! A ROM that times the microcode, then logs its output for `tests/rom/microcode` to judge.
//! `docs/rust/microcode.md` describes the lines.

#![no_std]
#![no_main]

mod cases;
mod models;
mod scenes;

use core::fmt;

use models::{BAKED_BYTES, Models};
use scenes::Scene;
use updraft_console::clock::{self, Instant};
use updraft_console::memory::{self, CacheLine, Memory, Uncached};
use updraft_console::rdp::Canvas;
use updraft_console::video::{HEIGHT, WIDTH};
use updraft_console::{Console, emulator, entry, log};
use updraft_geometry::microcode::{self, Job};
use updraft_geometry::{Counts, reference};
use updraft_protocol::log::END_LINE;
use zerocopy::{FromBytes, IntoBytes};

entry!(main);

const SKY: u16 = 0x5D7F;
/// Lies after the output, where nothing may write.
const FENCE: u64 = 0x5555_AAAA_5555_AAAA;

fn main(mut console: Console) -> ! {
    let assets = core::mem::take(&mut console.memory.assets);
    let (baked, spare) = assets.split_at_mut(CacheLine::count_for(BAKED_BYTES));
    let models = Models::bake(baked.as_mut_bytes());
    memory::publish(baked);
    let (baked, spare) = (baked.as_bytes(), spare.as_mut_bytes());
    console.rsp.load(microcode::CODE, microcode::DATA);

    for scene in scenes::SCENES {
        let list = console.memory.lists[0].words_mut();
        let start = Instant::now();
        scene.build(list, &models, baked, console.rdp.depth_address());
        log!(
            "list scene={} microseconds={}",
            scene.name,
            clock::microseconds(start.elapsed_ticks())
        );
        draw_both_ways(&mut console, &scene, baked, spare);
    }
    time_flat_triangles(&mut console);

    let Memory { lists: [list, _], stream, .. } = &mut console.memory;
    for suite in cases::SUITES {
        suite.build(list.words_mut(), &models, baked);
        let output = &mut stream.words_mut()[..suite.output_words];
        let words = reference::run(list.words(), &[baked], output).words;
        log!("reference {} {:x}", suite.name, cases::checksum(&output[..words as usize]));

        stream.words_mut()[suite.output_words] = FENCE;
        let output = &stream.words()[..suite.output_words];
        let job = Job { list: list.words(), output, feed_rdp: false };
        let Counts { words, submitted, drawn, dropped } =
            microcode::counts(&console.rsp.start(&job.arguments()).finish().mailbox);
        assert_eq!(stream.words()[suite.output_words], FENCE, "the output overflowed");
        log!("suite {} {words} {submitted} {drawn} {dropped}", suite.name);
        output[..words as usize].chunks(24).for_each(|words| log!("words{}", Hexadecimal(words)));
    }
    log!("{END_LINE}");
    emulator::exit()
}

/// Times the first list on the RSP and on the CPU, and counts the pixels in which they differ
/// and those where the sky shows through the microcode's ground.
fn draw_both_ways(console: &mut Console, scene: &Scene, baked: &[u8], spare: &mut [u8]) {
    let Console { video, rdp, rsp, memory: Memory { lists: [list, scratch], stream, .. }, .. } =
        console;
    let (picture, _) = <[u16; WIDTH * HEIGHT]>::mut_from_prefix(spare).expect("there is room");

    let mut canvas = rdp.attach(video);
    canvas.fill(SKY);
    let arguments = Job { list: list.words(), output: stream.words(), feed_rdp: true }.arguments();
    let (canvas, finished) = canvas.draw(rsp, &arguments, list, stream).finish();
    canvas.present();
    log_rate("rsp", scene.name, microcode::counts(&finished.mailbox), finished.ticks);
    video.field_after(video.field());
    picture.copy_from_slice(video.shown());

    let start = Instant::now();
    let counts = reference::run(list.words(), &[baked], stream.words_mut());
    log_rate("reference", scene.name, counts, start.elapsed_ticks());
    let mut canvas = rdp.attach(video);
    canvas.fill(SKY);
    run_singly(&mut canvas, &stream.words()[..counts.words as usize], scratch);
    canvas.present();
    video.field_after(video.field());

    let differ = |(a, b): &(&u16, &u16)| {
        [1, 6, 11].iter().any(|at| (*a >> at & 31).abs_diff(*b >> at & 31) > 1)
    };
    let differing = picture.iter().zip(video.shown()).filter(differ).count();
    let holes = picture[scene.ground_row * WIDTH..].iter().filter(|&&pixel| pixel == SKY).count();
    log!("picture scene={} holes={holes} differing={differing}", scene.name);
}

/// ares ignores 256 KiB that arrive at once, so these go one command at a time.
fn run_singly(canvas: &mut Canvas, mut commands: &[u64], scratch: &mut Uncached) {
    while let Some(&first) = commands.first() {
        let length = updraft_rdp::command_words(first);
        scratch.words_mut()[..length].copy_from_slice(&commands[..length]);
        canvas.run(scratch, length);
        commands = &commands[length..];
    }
}

fn time_flat_triangles(console: &mut Console) {
    const COUNT: u16 = 2000;
    let triangles = (0..COUNT).map(|index| {
        let [x, y] = [index % 50 * 6, index / 50 * 5];
        [[x, y], [x + 9, y + 2], [x + 3, y + 8]]
    });
    let mut canvas = console.rdp.attach(&mut console.video);
    let start = Instant::now();
    canvas.flat_triangles([255; 4], triangles);
    let ticks = start.elapsed_ticks();
    canvas.present();
    let counts = Counts { submitted: COUNT.into(), drawn: COUNT.into(), ..Counts::default() };
    log_rate("libdragon", "flat", counts, ticks);
}

fn log_rate(path: &str, scene: &str, counts: Counts, ticks: u32) {
    let Counts { submitted, drawn, dropped, .. } = counts;
    assert_eq!(dropped, 0, "dropped triangles would flatter the rate");
    let per_s = u64::from(submitted) * u64::from(clock::TICKS_PER_SECOND) / u64::from(ticks);
    let microseconds = clock::microseconds(ticks);
    log!(
        "rate path={path} scene={scene} submitted={submitted} drawn={drawn} microseconds={microseconds} triangles_per_s={per_s}"
    );
}

struct Hexadecimal<'a>(&'a [u64]);

impl fmt::Display for Hexadecimal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|word| write!(formatter, " {word:x}"))
    }
}
