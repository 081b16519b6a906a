//! Plays the game on the host, and writes down a script that has the ROM do the same.

use miette::{Result, bail};
use updraft_cartridge::Pak;
use updraft_craft::Pilot;
use updraft_game::{Game, Hosted, SaveRequest, Screen};
use updraft_input::Input;
use updraft_rumble::{Buttons, Pad};
use updraft_save::{Save, Status, read_image};
use updraft_world::step::STEPS_PER_S;

use crate::courses::boot;
use crate::coverage::Coverage;
use crate::foresight::{Foresight, presses_for_row, strokes};
use crate::rehearsal::Rehearsal;
use crate::shard::Shard;

/// The game's keys that each checkpoint compares. `x` stands in for the flights behind the menus,
/// which the digest leaves out.
const COMPARED: [&str; 8] = ["steps", "screen", "item", "value", "digest", "x", "score", "rumble"];
/// The console's keys that must stay at zero.
const FORBIDDEN: [&str; 4] = ["overflows", "motor_stuck", "float_traps", "audio_underruns"];

/// Between checkpoints, at least.
const REAL_TIME_CHECK_STEPS: u32 = 3 * STEPS_PER_S;
const FAST_CHECK_STEPS: u32 = 20 * STEPS_PER_S;
/// Between frames whose RDP commands are captured.
const REAL_TIME_CAPTURE_FRAMES: u32 = 60;
const FAST_CAPTURE_STEPS: u32 = 1200;

/// Longer than any task's time limit.
const LONGEST_PLAY_STEPS: u32 = 1200 * STEPS_PER_S;
/// Changed settings are written after a second.
const SETTLING_STEPS: u32 = STEPS_PER_S + 1;
/// Enough for the write in hand and two copies after it.
const WRITING_STEPS: u32 = 6 * STEPS_PER_S;

/// A shard's script, and what the host knows of how it must go.
pub struct Draft {
    pub shard: Shard,
    pub text: String,
    /// The EEPROM at switching on.
    pub chip: Vec<u8>,
    /// The last save that is to reach it.
    pub written: Option<Save>,
    /// For each report, whether every step since the one before kept time with the video.
    pub timed: Vec<bool>,
    /// Steps taken in real time.
    pub real_time_steps: u32,
    /// How many of them asked the motor to run.
    pub rumble_steps: u32,
    pub coverage: Coverage,
}

/// The game, and the script so far. It starts in real time.
pub struct Scribe<'a> {
    hosted: Box<Hosted<'a>>,
    draft: Draft,
    rehearsal: Option<Rehearsal<'a>>,
    /// How the chip opened. The game heeds no later change but a fault.
    status: Status,
    /// Whether it holds a newer version's save, which nothing may be written over.
    is_spared: bool,
    is_fast: bool,
    is_timed: bool,
    unchecked_steps: u32,
    /// Real-time steps since the last request to save.
    steps_since_request: u32,
    guests: usize,
}

impl<'a> Scribe<'a> {
    pub fn new(
        pack: &'a [u8],
        shard: Shard,
        chip: Vec<u8>,
        rehearsal: Option<Rehearsal<'a>>,
    ) -> Result<Self> {
        let (save, status) = read_image(&chip);
        let draft = Draft {
            shard,
            text: String::new(),
            chip,
            written: None,
            timed: Vec::new(),
            real_time_steps: 0,
            rumble_steps: 0,
            coverage: Coverage::default(),
        };
        let mut scribe = Self {
            hosted: boot(pack, save)?,
            draft,
            rehearsal,
            status,
            is_spared: status == Status::Newer,
            is_fast: true,
            is_timed: false,
            unchecked_steps: 0,
            steps_since_request: WRITING_STEPS,
            guests: 0,
        };
        scribe.write("watch motor");
        scribe.real_time();
        scribe.expect("ram == 4194304");
        scribe.expect(if shard.is_pal() { "tv == pal" } else { "tv == ntsc" });
        Ok(scribe)
    }

    pub fn game(&self) -> &Game {
        &self.hosted.game
    }

    pub fn real_time_steps(&self) -> u32 {
        self.draft.real_time_steps
    }

    /// Whether a step in real time has been spent on the screen.
    pub fn has_shown(&self, screen: Screen) -> bool {
        self.draft.coverage.has_screen(screen)
    }

    /// A copy of the game, to try presses on.
    pub fn foresee(&self) -> Foresight<'a> {
        Foresight { hosted: self.hosted.clone(), input: self.input(None, Default::default()) }
    }

    pub fn hold(&mut self, pad: Pad, steps: u32) {
        self.hold_all(pad, &[], steps);
    }

    /// The same with the next few controllers too. Once used, they stay plugged in.
    pub fn hold_all(&mut self, pad: Pad, guests: &[Pad], steps: u32) {
        self.guests = self.guests.max(guests.len());
        let (mut pads, mut words) = ([Pad::default(); 4], String::from("hold"));
        for ((index, &pad), port) in
            [pad].iter().chain(guests).enumerate().zip(["", "2:", "3:", "4:"])
        {
            for (name, button) in pad.buttons.iter_names() {
                let arrows = Buttons::UP | Buttons::DOWN | Buttons::LEFT | Buttons::RIGHT;
                let prefix = if arrows.contains(button) { "D-" } else { "" };
                words += &format!(" {port}{prefix}{}", name.replace('_', "-"));
            }
            words += &format!(" {port}stick {},{}", pad.stick_x, pad.stick_y);
            pads[index] = pad;
        }
        (0..steps).for_each(|_| self.step(Some(pad), pads));
        self.played(&words, steps);
    }

    /// How many controllers are plugged in besides the first.
    pub fn guests(&self) -> usize {
        self.guests
    }

    pub fn wait(&mut self, steps: u32) {
        self.hold(Pad::default(), steps);
    }

    /// Waits until the screen takes every press.
    pub fn read(&mut self) {
        if !self.game().is_listening() {
            let steps = self.foresee().read();
            self.wait(steps);
        }
    }

    /// Makes a press that the screen will heed.
    pub fn press(&mut self, buttons: Buttons) {
        self.read();
        strokes(buttons).into_iter().for_each(|(pad, steps)| self.hold(pad, steps));
    }

    /// Goes down the menu to the row with this label, and presses A.
    pub fn choose(&mut self, label: &str) -> Result<()> {
        let menu = self.game().menu();
        let Some(row) = menu.and_then(|menu| menu.rows().position(|row| row.label == label)) else {
            bail!("the {:?} screen has no row called {label}", self.game().screen());
        };
        self.choose_row(row);
        Ok(())
    }

    pub fn choose_row(&mut self, row: usize) {
        presses_for_row(self.game(), row).into_iter().for_each(|buttons| self.press(buttons));
    }

    pub fn unplug(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step(None, Default::default()));
        self.played("unplug", steps);
    }

    /// Lets the autopilot play for this long, or until the play is over.
    pub fn autopilot(&mut self, most_steps: u32) {
        let mut steps_left = most_steps;
        while steps_left > 0 && self.is_playing() {
            let mut steps = 0;
            while steps < steps_left.min(FAST_CHECK_STEPS) && self.is_playing() {
                let pads = self.hosted.autopilot_pads();
                self.step(Some(pads[0]), pads);
                steps += 1;
            }
            self.played("autopilot", steps);
            steps_left -= steps;
        }
    }

    pub fn autopilot_to_the_end(&mut self) {
        self.autopilot(LONGEST_PLAY_STEPS);
    }

    pub fn is_playing(&self) -> bool {
        self.game().screen().is_play()
    }

    /// Begins a listed course at once, locked or not.
    pub fn start(&mut self, name: &str, pilot: Pilot) {
        self.hosted.start(self.hosted.entry(name).expect("the course is listed"), pilot);
        self.write(&format!("start {name} as {}", pilot.name()));
        self.is_timed = false;
    }

    pub fn fast(&mut self) {
        self.checkpoint();
        self.write(&format!("measure commands every {FAST_CAPTURE_STEPS}"));
        (self.is_fast, self.is_timed) = (true, false);
    }

    pub fn real_time(&mut self) {
        self.write(&format!("measure commands every {REAL_TIME_CAPTURE_FRAMES}\nrealtime"));
        self.is_fast = false;
        self.checkpoint();
    }

    /// Has the ROM judged by a condition of the script's grammar, as things stand.
    pub fn expect(&mut self, condition: &str) {
        if self.unchecked_steps > 0 || !self.is_timed && !self.is_fast {
            self.checkpoint();
        }
        self.write(&format!("expect {condition}"));
    }

    /// Lets the last save reach the chip.
    pub fn finish(mut self) -> Result<Draft> {
        if self.is_fast {
            self.real_time();
        }
        // A controller that was unplugged goes back in.
        self.wait(2);
        if self.is_playing() {
            self.press(Buttons::START);
        }
        self.wait(SETTLING_STEPS);
        while self.steps_since_request < WRITING_STEPS {
            self.wait(WRITING_STEPS - self.steps_since_request);
        }
        self.expect("save != writing");
        self.expect("save != faulty");
        self.expect(match self.draft.shard.pak() {
            Pak::Rumble => "pak1 == rumble",
            Pak::Controller => "pak1 == other",
            Pak::None => "pak1 == none",
        });
        self.rehearsal.map_or(Ok(()), Rehearsal::verdict)?;
        Ok(self.draft)
    }

    /// `held` has what is held on the other ports.
    fn input(&self, pad: Option<Pad>, held: [Pad; 4]) -> Input {
        let pads = std::array::from_fn(|port| {
            if port == 0 { pad } else { (port <= self.guests).then_some(held[port]) }
        });
        Input { pads, save: self.status, ..Input::scripted(pad) }
    }

    fn step(&mut self, pad: Option<Pad>, held: [Pad; 4]) {
        let island = self.game().island();
        self.hosted.step(&self.input(pad, held));
        let Self { hosted, draft, .. } = self;
        let has_loaded = hosted.game.island() != island;
        self.is_timed &= !has_loaded;
        if !self.is_fast {
            draft.real_time_steps += 1;
            draft.rumble_steps += u32::from(hosted.game.strength().sixteenths() > 0);
            draft.coverage.note(&hosted.game, pad);
            // The host has left that screen within the step.
            if has_loaded {
                draft.coverage.note_screen(Screen::Loading);
            }
            self.steps_since_request += 1;
        }
        if let Some(request) = hosted.game.take_save_request() {
            self.is_spared &= request != SaveRequest::Overwrite;
            draft.written = (!self.is_spared).then(|| hosted.game.save().clone());
            self.steps_since_request = 0;
        }
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.follow(hosted);
        }
    }

    fn played(&mut self, command: &str, steps: u32) {
        self.write(&format!("{command} for {steps} steps"));
        self.unchecked_steps += steps;
        let interval_steps = if self.is_fast { FAST_CHECK_STEPS } else { REAL_TIME_CHECK_STEPS };
        if self.unchecked_steps >= interval_steps {
            self.checkpoint();
        }
    }

    fn checkpoint(&mut self) {
        self.write("report");
        FORBIDDEN.iter().for_each(|key| self.write(&format!("expect {key} == 0")));
        COMPARED.iter().for_each(|key| self.write(&format!("expect {key} == host")));
        self.draft.timed.push(self.is_timed);
        (self.is_timed, self.unchecked_steps) = (!self.is_fast, 0);
    }

    fn write(&mut self, line: &str) {
        self.draft.text.extend([line, "\n"]);
    }
}
