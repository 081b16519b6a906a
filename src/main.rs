//! This is the program in the Updraft 64 ROM, which connects the game to the console's hardware. It
//! checks the machine, loads the save and the assets, and then runs the frame loop. Each frame
//! reads the controllers, steps the game, mixes sound and builds a draw list.
//!
//! It compiles only for the console, so build it through `make`:
//!
//! ```sh
//! make rom  # writes dist/updraft64.z64
//! make play # builds the ROM and opens it in the ares emulator
//! ```
//!
//! Read `main` below for start-up, and then [`Machine::frame`] for one frame. The game itself is in
//! `crates/game/`, and `docs/inside/architecture.md` shows how the crates fit together.

#![no_std]
#![no_main]

mod assets;
mod bus;
mod checks;
mod machine;
mod script;
mod sound;

use core::cell::Cell;

use n64::frames::Frames;
use updraft_console::audio::Audio;
use updraft_console::reserved::Reserved;
use updraft_console::{Console, entry, log, stall};
use updraft_game::{Catalogue, Game};
use updraft_pack::Pack;
use updraft_render::Renderer;
use updraft_rumble::Controllers;
use updraft_save::{Save, Store};

use self::assets::{Library, Loader};
use self::bus::TimedBus;
use self::checks::Checks;
use self::machine::{Machine, Parts};
use self::script::Script;
use self::sound::Sound;

entry!(main);

// These are too large for the stack.
static GAME: Reserved<Game> = Reserved::new();
static RENDERER: Reserved<Renderer> = Reserved::new();
static SOUND: Reserved<Sound> = Reserved::new();

fn main(console: Console) -> ! {
    let Console { mut video, audio, mut rdp, mut rsp, serial, cartridge, mut memory } = console;
    let traffic = &Cell::default();
    // First, since a motor runs on through a reset.
    let controllers = &mut Controllers::new(TimedBus { serial, traffic });
    stall::watch();
    log!("Updraft 64 {}", env!("CARGO_PKG_VERSION"));
    let store = &mut load_store(controllers);
    let mut checks = Checks { video: &mut video, rdp: &mut rdp };
    checks.rsp(&mut rsp, &mut memory.lists[0], &memory.stream);

    let mut loader = Loader::new(cartridge, memory.assets);
    let renderer = new_renderer(&mut loader, checks.rdp.depth_address());
    let sound = new_sound(&mut loader, audio);
    let mut script = Script::new(loader.script(), memory.installed_bytes);
    let mut library = loader.into_library();
    let game = new_game(&mut library, store.save());
    game.arrive(&mut library.world());
    checks.cpu(game, library.reader.directory().header.opening_digest.get());

    let parts = Parts { game, renderer, sound, controllers, store, library };
    let mut machine = Machine::new(parts, traffic, video.standard());
    let mut frames = Frames::new(video, rdp, rsp, memory.lists, memory.stream);
    loop {
        machine.fetch_island(&mut frames);
        script.obey_between_frames(&mut machine, &mut frames);
        machine.keep_time(&mut frames);
        machine.ask_for_pad(&frames);
        let cost = frames.run(|list, fields| machine.frame(list, fields, &mut script));
        script.review(&cost, &machine, &mut frames);
        machine.note(&cost);
    }
}

/// Out of line, so that the stack which it takes is free again afterwards.
#[inline(never)]
fn new_renderer(loader: &mut Loader, depth_address: u32) -> &'static mut Renderer<'static> {
    RENDERER.build(loader.renderer(depth_address))
}

/// Likewise.
#[inline(never)]
fn load_store(controllers: &mut Controllers<TimedBus>) -> Store {
    Store::load(controllers)
}

/// Likewise.
#[inline(never)]
fn new_sound(loader: &mut Loader, audio: Audio) -> &'static mut Sound {
    SOUND.build(Sound::start(loader, audio))
}

/// Likewise.
#[inline(never)]
fn new_game(library: &mut Library, save: &Save) -> &'static mut Game {
    let catalogue = Catalogue::read(&mut library.reader);
    library.load_island(catalogue.first_island(), &mut || {});
    build_game(&catalogue, save, library)
}

/// Likewise, and so that its stack is not added to that of reading the catalogue.
#[inline(never)]
fn build_game(catalogue: &Catalogue, save: &Save, library: &mut Library) -> &'static mut Game {
    GAME.build(Game::plan(catalogue, save, library.world().terrain))
}
