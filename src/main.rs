//! Updraft 64: start-up and the frame loop.

#![no_std]
#![no_main]

mod assets;
mod bus;
mod frames;
mod machine;
mod script;
mod sound;

use core::cell::Cell;

use updraft_console::{Console, entry, log};
use updraft_formats::island::Island;
use updraft_formats::overlay::Art;
use updraft_formats::pack::{FIRST_TASK, Kind};
use updraft_formats::scenery::Scenery;
use updraft_formats::task::Task;
use updraft_game::Content;
use updraft_game::terrain::Terrain;
use updraft_render::Renderer;
use updraft_rumble::Controllers;

use self::assets::{Loader, intact};
use self::bus::TimedBus;
use self::frames::Frames;
use self::machine::Machine;
use self::script::Script;
use self::sound::Sound;

entry!(main);

fn main(console: Console) -> ! {
    let Console { video, rdp, rsp, serial, cartridge, memory, .. } = console;
    let traffic = Cell::default();
    // First, since a motor runs on through a reset.
    let controllers = Controllers::new(TimedBus { serial, traffic: &traffic });
    log!("Updraft 64 {}", env!("CARGO_PKG_VERSION"));

    let mut loader = Loader::new(cartridge, memory.assets);
    let scenery = intact(Scenery::parse(loader.load(Kind::Art, Scenery::ENTRY)));
    let art = intact(Art::parse(loader.load(Kind::Art, Art::ENTRY)));
    let task = intact(Task::parse(loader.load(Kind::Task, FIRST_TASK)));
    let island = intact(Island::parse(loader.load(Kind::Island, &task.island)));
    let sound = Sound::new(&mut loader);
    let mut script = Script::new(loader.script(), memory.installed_bytes);

    let mut machine = Machine::new(
        Content { task: &task, terrain: Terrain::new(island) },
        Renderer::new(scenery, art, rdp.depth_address()),
        controllers,
        sound,
        &traffic,
        loader.into_library(&task.island),
        video.standard(),
    );
    let mut frames = Frames::new(video, rdp, rsp, memory.lists, memory.stream);
    loop {
        script.obey_between_frames(&mut machine, &mut frames);
        let mut cost = frames.run(|list, fields| machine.frame(list, fields, &mut script));
        script.review(&mut cost, &machine, &frames);
        machine.note(&cost);
    }
}
