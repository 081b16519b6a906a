//! One frame's work on the CPU: the pad, the game, the picture, the sound and then the paks.

use core::cell::Cell;

use n64::frames::{Cost, Elapsed, Frames};
use updraft_console::clock::{Instant, microseconds};
use updraft_console::emulator;
use updraft_console::video::Standard;
use updraft_game::screens::Foreground;
use updraft_game::{Game, SaveRequest, Screen};
use updraft_geometry::DrawList;
use updraft_input::Input;
use updraft_landscape::{Detail, Effort, Governor};
use updraft_math::to_integer;
use updraft_pack::Fetched;
use updraft_render::overlay::{Load, Readings};
use updraft_render::{Frame, Poses, Renderer};
use updraft_rumble::{Controllers, Pad};
use updraft_save::Store;
use updraft_world::pace::Pace;
use updraft_world::pose::Pose;

use crate::assets::Library;
use crate::bus::{self, PakTraffic, TimedBus};
use crate::script::Script;
use crate::sound::Sound;

/// A frame mixes only as much sound as will be done this long after its start.
const SOUND_DEADLINE_US: u32 = 11_900;
/// About what a controller takes to answer.
const PAD_LEAD_US: u32 = 600;

/// What a step hears of the controllers.
#[derive(Clone, Copy, Debug)]
pub struct Hands {
    /// The player's.
    pub pad: Option<Pad>,
    /// Every port's.
    pub pads: [Option<Pad>; 4],
}

/// Where a frame's time on the CPU went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    pub bus_ticks: u32,
    /// Part of the time on the bus.
    pub paks: PakTraffic,
    pub steps: u32,
    pub step_ticks: u32,
    pub list_ticks: u32,
    pub sound_ticks: u32,
}

/// What frames have asked of the cartridge, since the console started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fetching {
    /// In any one frame.
    pub most_bytes: u32,
    /// Frames that drew coarser land, or left buildings out, while it caught up.
    pub short_frames: u32,
    /// Frames for which the stock had no room.
    pub overflows: u32,
}

impl Fetching {
    fn note(&mut self, fetched: Fetched) {
        self.most_bytes = self.most_bytes.max(fetched.bytes);
        self.short_frames += u32::from(fetched.is_short);
        self.overflows += u32::from(fetched.is_out_of_room);
    }
}

/// What a [`Machine`] is put together from.
pub struct Parts<'a> {
    pub game: &'a mut Game,
    pub renderer: &'a mut Renderer<'static>,
    pub sound: &'a mut Sound,
    pub controllers: &'a mut Controllers<TimedBus<'a>>,
    pub store: &'a mut Store,
    pub library: Library,
}

/// The game and all that it is wired to.
pub struct Machine<'a> {
    pub game: &'a mut Game,
    pub controllers: &'a mut Controllers<TimedBus<'a>>,
    pub sound: &'a mut Sound,
    pub store: &'a mut Store,
    pub library: Library,
    /// Steps taken.
    pub steps: u32,
    /// In the last frame.
    pub spent: Spent,
    /// Frames that missed their field.
    pub late_frames: u32,
    /// How long the last island took to load, with the game's first look at it.
    pub loading_us: u32,
    pub fetching: Fetching,
    /// A detail to keep, whatever frames take.
    pub pinned_detail: Option<Detail>,
    /// A script's own camera.
    pub camera: Option<Pose>,
    /// Whether the next frame is to be dumped, for the profiler to run again.
    pub is_profiled: bool,
    traffic: &'a Cell<PakTraffic>,
    renderer: &'a mut Renderer<'static>,
    pace: Pace,
    governor: Governor,
    effort: Effort,
    /// How many fields the game wanted for the last frame, and wants for the present one.
    effort_fields: u32,
    pub fields: u32,
    load: Load,
    readings: Readings,
    /// Whether fields fall between steps, as on PAL.
    is_between_steps: bool,
    /// One step ago, if they do.
    earlier: Poses,
}

impl<'a> Machine<'a> {
    pub fn new(parts: Parts<'a>, traffic: &'a Cell<PakTraffic>, standard: Standard) -> Self {
        let Parts { game, renderer, sound, controllers, store, library } = parts;
        let frame_us = 1_000_000 / standard.fields_per_second();
        Self {
            is_between_steps: standard == Standard::Pal,
            earlier: Poses::of(game),
            game,
            controllers,
            sound,
            store,
            library,
            camera: None,
            is_profiled: false,
            steps: 0,
            spent: Spent::default(),
            late_frames: 0,
            loading_us: 0,
            fetching: Fetching::default(),
            pinned_detail: None,
            effort: Effort::default(),
            effort_fields: 1,
            fields: 1,
            readings: Readings::default(),
            traffic,
            renderer,
            pace: Pace::new(standard.fields_per_second()),
            governor: Governor::new(frame_us),
            load: Load { frame_us, ..Load::default() },
        }
    }

    /// Starts the pad's reading just before a frame, so that the CPU need not wait for it.
    pub fn ask_for_pad(&mut self, frames: &Frames) {
        frames.wait_until_due_in(PAD_LEAD_US);
        self.controllers.read_instead(self.game.active_port());
        self.controllers.read_all(self.game.is_together());
        self.controllers.prepare_frame();
    }

    pub fn frame(&mut self, list: &mut DrawList, elapsed: Elapsed, script: &mut Script) {
        self.traffic.take();
        let start = Instant::now();
        let mut early_sound_ticks = 0;
        if elapsed.fields > 1 {
            // The sound could run short before this frame's end.
            self.sound.top_up_by(0);
            early_sound_ticks = start.elapsed_ticks();
        }
        // Each other controller takes nearly as long to answer as two blocks do to mix.
        let meanwhile = &mut || {
            let asked = Instant::now();
            self.sound.top_up_by(2);
            early_sound_ticks += asked.elapsed_ticks();
        };
        let pad = self.controllers.begin_frame_with(
            microseconds(elapsed.ticks),
            self.game.rumble(),
            meanwhile,
        );
        let real = Hands { pad, pads: self.controllers.pads() };
        self.store.update(self.controllers);
        if self.is_profiled {
            emulator::dump_state();
        }
        let (read, steps_before) = (Instant::now(), self.steps);
        self.pace.add_fields(elapsed.fields);
        while self.pace.owes_step()
            && self.has_island()
            && let Some(hands) = script.hands_for_step(real, &mut self.library.reader.cartridge)
        {
            self.step(hands);
            self.pace.step();
        }
        let stepped = Instant::now();
        self.draw(list, true);
        let drawn = Instant::now();
        // Sound is mixed well ahead, so a long frame can leave it to the next few.
        let more_us = (self.fields - 1) * self.load.frame_us;
        for _ in 0..self.fields {
            let left_us =
                (SOUND_DEADLINE_US + more_us).saturating_sub(microseconds(start.elapsed_ticks()));
            self.sound.top_up_by((left_us / self.sound.block_us()) as usize);
        }
        let heard = Instant::now();
        if core::mem::take(&mut self.is_profiled) {
            // The profiler stops here.
            emulator::dump(&[0]);
        }
        self.controllers.end_frame(bus::spare_us(start, self.load.frame_us + more_us));
        self.spent = Spent {
            bus_ticks: read.ticks_since(start) - early_sound_ticks + heard.elapsed_ticks(),
            paks: self.traffic.get(),
            steps: self.steps.wrapping_sub(steps_before),
            step_ticks: stepped.ticks_since(read),
            list_ticks: drawn.ticks_since(stepped),
            sound_ticks: heard.ticks_since(drawn) + early_sound_ticks,
        };
    }

    /// It needs [`Machine::fetch_island`] to have been called since the last.
    pub fn step(&mut self, Hands { pad, pads }: Hands) {
        self.steps = self.steps.wrapping_add(1);
        if pad.is_some_and(|pad| !pad.buttons.is_empty()) {
            // A script's press counts as a player's, so that the bus does what it does in play.
            self.controllers.keep_player();
        }
        if self.is_between_steps {
            self.earlier = Poses::of(self.game);
        }
        let (player, ports) = (self.controllers.player(), self.controllers.ports());
        let world = &mut self.library.world();
        self.game.step(&Input { pad, pads, player, ports, save: self.store.status() }, world);
        self.sound.hear(&self.game.soundscape(), &self.game.content(world.terrain));
        self.sound.read_ahead(&mut self.library.reader.cartridge);
        if let Some(request) = self.game.take_save_request() {
            self.save(request);
        }
    }

    #[inline(never)]
    fn save(&mut self, request: SaveRequest) {
        match request {
            SaveRequest::Write => self.store.write(self.game.save()),
            SaveRequest::Erase => self.store.erase(self.game.save()),
            SaveRequest::Overwrite => {
                self.store.write(self.game.save());
                self.store.overwrite_newer();
            }
        }
    }

    fn has_island(&self) -> bool {
        self.library.island == Some(self.game.island())
    }

    /// Between frames, loads the island that the game has asked for, behind its loading screen.
    pub fn fetch_island(&mut self, frames: &mut Frames) {
        if !self.has_island() {
            self.change_island(frames);
        }
    }

    #[inline(never)]
    fn change_island(&mut self, frames: &mut Frames) {
        let start = Instant::now();
        // After these, no list is left that draws the old island.
        for _ in 0..2 {
            frames.run(|list, _| {
                self.draw(list, false);
                self.sound.top_up();
            });
        }
        self.library.load_island(self.game.island(), &mut || self.sound.top_up());
        // The attract flight's take-off can take half a second.
        self.sound.expect_gap();
        self.game.arrive(&mut self.library.world());
        frames.skip_field();
        self.loading_us = microseconds(start.elapsed_ticks());
    }

    /// Goes on to the course that the game has been sent straight to.
    pub fn arrive(&mut self, frames: &mut Frames) {
        match self.has_island() {
            true => self.game.arrive(&mut self.library.world()),
            false => self.change_island(frames),
        }
    }

    /// In a hurry, draws the moment that the video is at; otherwise, the latest step exactly,
    /// at full detail.
    pub fn draw(&mut self, list: &mut DrawList, is_hurried: bool) {
        let lead = self.pace.lead();
        let detail = if is_hurried { self.detail() } else { Detail::FULL };
        let close_up_offset = self.library.close_up_offset;
        let (terrain, mut shelf) = self.library.scenery();
        let frame = Frame {
            game: self.game,
            content: &self.game.content(terrain),
            close_up_offset,
            earlier: (is_hurried && lead > 0.0).then_some((self.earlier, lead)),
            camera: self.camera,
            detail,
            effort: self.effort,
            effort_fields: self.effort_fields,
            load: self.load,
            readings: &self.readings,
            is_hurried,
        };
        let fetched = self.renderer.draw(list, &frame, &mut shelf);
        if is_hurried {
            self.fetching.note(fetched);
        }
    }

    /// The detail that the next frame in real time is built at.
    pub fn detail(&self) -> Detail {
        self.fixed_detail().unwrap_or(self.governor.detail())
    }

    /// The benchmark shows what a console makes of the whole budget, so the governor stands aside.
    fn fixed_detail(&self) -> Option<Detail> {
        self.pinned_detail.or((self.game.screen() == Screen::Benchmark).then_some(Detail::FULL))
    }

    /// How far off that frame will be drawn finely, in hundredths of the usual distance.
    pub fn reach_percent(&self) -> u32 {
        to_integer(100.0 * self.renderer.reach().get())
    }

    /// Gives the next frame the fields that the game wants, and one more under a steady overload.
    pub fn keep_time(&mut self, frames: &mut Frames) {
        self.fields = self.game.frame_fields();
        let is_governed = self.fixed_detail().is_none();
        frames.least_fields =
            self.fields + if is_governed { self.governor.fields() - 1 } else { 0 };
    }

    /// Lets the budget, the detail and the frame rate follow what a frame took.
    pub fn note(&mut self, cost: &Cost) {
        let Cost { cpu_us, rsp_us, rdp_us, end_us, fields_missed, .. } = *cost;
        self.late_frames += u32::from(fields_missed > 0);
        let fields = self.fields;
        self.effort_fields = fields;
        if self.fixed_detail().is_none() {
            self.governor.observe(end_us / fields, fields_missed > 0);
        }
        // Steps that catch up are no part of what the next frame will take.
        let extra_steps = self.spent.steps.saturating_sub(fields);
        let extra_ticks = self.spent.step_ticks / self.spent.steps.max(1) * extra_steps;
        // Sound counts as its usual three blocks a field, however many this frame had time for.
        let other_ticks = self.spent.paks.ticks + extra_ticks + self.spent.sound_ticks;
        let own_us =
            cpu_us.saturating_sub(microseconds(other_ticks)) + 3 * fields * self.sound.block_us();
        self.effort = Effort { cpu_us: own_us, ..effort(cost) };
        self.load = Load {
            frame_us: self.load.frame_us,
            cpu_us,
            rsp_us,
            rdp_us,
            end_us,
            modelled_us: self.effort.frame_us(),
            late_frames: self.late_frames,
            detail_level: self.detail().level(),
        };
        if self.game.screen() == Screen::Benchmark
            && let Foreground::Benchmark(stage) = self.game.foreground()
        {
            self.readings.note(stage, &self.load, fields_missed > 0);
        }
    }
}

/// The part of a frame's cost that the budget goes by.
pub fn effort(
    &Cost { cpu_us, rsp_us, list, counts, fill_cycles, cleared_rows, .. }: &Cost,
) -> Effort {
    Effort { cpu_us, rsp_us, list, counts, fill_cycles, cleared_rows }
}
