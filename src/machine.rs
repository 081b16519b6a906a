//! One frame's work on the CPU: controllers, then the game, then the picture.

use core::cell::Cell;

use updraft_console::clock::{Instant, microseconds};
use updraft_console::video::Standard;
use updraft_game::input::Input;
use updraft_game::pace::Pace;
use updraft_game::{Content, Game};
use updraft_geometry::DrawList;
use updraft_render::detail::{Detail, Governor};
use updraft_render::overlay::Load;
use updraft_render::{Frame, Poses, Renderer};
use updraft_rumble::{Controllers, Pad};

use crate::assets::Library;
use crate::bus::{PakTraffic, TimedBus};
use crate::frames::{Cost, Elapsed};
use crate::script::Script;
use crate::sound::Sound;

/// Where a frame's time on the CPU went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    pub bus_ticks: u32,
    /// Part of the time on the bus.
    pub paks: PakTraffic,
    pub step_ticks: u32,
    pub list_ticks: u32,
    pub sound_ticks: u32,
}

/// The game and all that it is wired to.
pub struct Machine<'a> {
    pub game: Game,
    pub controllers: Controllers<TimedBus<'a>>,
    pub sound: Sound,
    pub library: Library,
    /// Steps taken.
    pub steps: u32,
    /// In the last frame.
    pub spent: Spent,
    /// Frames that missed their field, or whose RDP time says that they would have.
    pub late_frames: u32,
    /// Keeps the detail at the default, whatever frames take.
    pub is_detail_pinned: bool,
    traffic: &'a Cell<PakTraffic>,
    content: Content<'a>,
    renderer: Renderer<'a>,
    pace: Pace,
    governor: Governor,
    load: Load,
    /// One step ago.
    earlier: Poses,
}

impl<'a> Machine<'a> {
    pub fn new(
        content: Content<'a>,
        renderer: Renderer<'a>,
        controllers: Controllers<TimedBus<'a>>,
        sound: Sound,
        traffic: &'a Cell<PakTraffic>,
        library: Library,
        standard: Standard,
    ) -> Self {
        let game = Game::new(&content);
        let frame_us = 1_000_000 / standard.fields_per_second();
        Self {
            earlier: Poses::of(&game),
            game,
            controllers,
            sound,
            library,
            steps: 0,
            spent: Spent::default(),
            late_frames: 0,
            is_detail_pinned: false,
            traffic,
            content,
            renderer,
            pace: Pace::new(standard.fields_per_second()),
            governor: Governor::new(frame_us),
            load: Load { frame_us, ..Load::default() },
        }
    }

    pub fn frame(&mut self, list: &mut DrawList, elapsed: Elapsed, script: &mut Script) {
        self.traffic.take();
        let start = Instant::now();
        let pad = self.controllers.update(microseconds(elapsed.ticks), self.game.rumble());
        let read = Instant::now();
        self.pace.add_fields(elapsed.fields);
        while self.pace.owes_step()
            && let Some(pad) = script.pad_for_step(pad, &mut self.library.cartridge)
        {
            self.step(pad);
            self.pace.step();
        }
        let stepped = Instant::now();
        self.draw(list, true);
        let drawn = Instant::now();
        self.sound.mix(&mut self.library.cartridge);
        self.spent = Spent {
            bus_ticks: read.ticks_since(start),
            paks: self.traffic.get(),
            step_ticks: stepped.ticks_since(read),
            list_ticks: drawn.ticks_since(stepped),
            sound_ticks: drawn.elapsed_ticks(),
        };
    }

    pub fn step(&mut self, pad: Option<Pad>) {
        self.steps = self.steps.wrapping_add(1);
        if pad.is_some_and(|pad| !pad.buttons.is_empty()) {
            // A script's press counts as a player's, so that the bus does what it does in play.
            self.controllers.keep_player();
        }
        self.earlier = Poses::of(&self.game);
        let input =
            Input { pad, player: self.controllers.player(), ports: self.controllers.ports() };
        self.game.step(&input, &self.content);
        self.sound.hear(&self.game, &self.content);
    }

    /// In a hurry, draws the moment that the video is at; otherwise, the latest step exactly,
    /// at full detail.
    pub fn draw(&mut self, list: &mut DrawList, is_hurried: bool) {
        let lead = self.pace.lead();
        let frame = Frame {
            game: &self.game,
            content: &self.content,
            earlier: (is_hurried && lead > 0.0).then_some((self.earlier, lead)),
            detail: if is_hurried { self.detail() } else { Detail::FULL },
            load: self.load,
            is_hurried,
        };
        self.renderer.draw(list, &frame, &mut self.library);
    }

    /// The detail that the next frame in real time is built at.
    pub fn detail(&self) -> Detail {
        if self.is_detail_pinned { Detail::FULL } else { self.governor.detail() }
    }

    /// Lets the detail follow what a frame took.
    pub fn note(&mut self, &Cost { cpu_us, rsp_us, rdp_us, fields_missed, .. }: &Cost) {
        self.late_frames += u32::from(fields_missed > 0 || rdp_us > self.load.frame_us);
        self.governor.observe(cpu_us.max(rsp_us).max(rdp_us));
        let detail_level = self.detail().level();
        self.load = Load { cpu_us, rsp_us, rdp_us, detail_level, ..self.load };
    }
}
