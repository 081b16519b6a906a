//! Plays the test script appended to the cartridge, if there is one.

mod answers;
mod records;
mod tape;

use core::ops::Range;

use n64::frames::{Cost, Frames};
use updraft_console::cartridge::Cartridge;
use updraft_console::{emulator, log, probe, provoke, stall};
use updraft_craft::Pilot;
use updraft_formats::script::{Device, Order};
use updraft_landscape::{Detail, Effort};
use updraft_math::Vec3;
use updraft_protocol::log::{END_LINE, LIVE_LINE, STILL_LINE};
use updraft_world::pose::Pose;

use self::answers::Witness;
use self::tape::Tape;
use crate::machine::{self, Hands, Machine};

/// How long a still stays up for the host to photograph.
const STILL_FIELDS: u32 = 45;
const LIVE_REPORT_FRAMES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// There is no script: this is a player's game.
    Absent,
    RealTime,
    FastForward,
    /// The script has handed over to the controllers.
    Live,
}

pub struct Script {
    mode: Mode,
    tape: Tape,
    witness: Witness,
    sends_timing: bool,
    sends_pictures: bool,
    /// One step in this many has its commands sent, or in real time one frame; none if 0.
    capture_interval: u16,
    /// Whether a report has taken time since the last frame.
    has_dallied: bool,
    /// How long the RDP is made to seem to take over a frame that fills the budget; none if 0.
    injected_us: u16,
    /// Where the next free camera stands.
    eye_m: Vec3,
}

impl Script {
    /// The script at these offsets in the ROM.
    pub fn new(offsets: Range<u32>, ram_bytes: u32) -> Self {
        let mode = if offsets.is_empty() { Mode::Absent } else { Mode::RealTime };
        if mode != Mode::Absent {
            probe::paint_stack();
        }
        Self {
            mode,
            tape: Tape::new(offsets),
            witness: Witness::new(ram_bytes),
            sends_timing: false,
            sends_pictures: false,
            capture_interval: 0,
            has_dallied: false,
            injected_us: 0,
            eye_m: Vec3::ZERO,
        }
    }

    /// What the game's next step hears in place of `real`, or `None` if it must wait for an order
    /// that is obeyed between frames.
    pub fn hands_for_step(&mut self, real: Hands, cartridge: &mut Cartridge) -> Option<Hands> {
        match self.mode {
            Mode::Absent | Mode::Live => Some(real),
            Mode::RealTime | Mode::FastForward => self.tape.next_pad(cartridge),
        }
    }

    /// Obeys orders until one needs a frame in real time.
    pub fn obey_between_frames(&mut self, machine: &mut Machine, frames: &mut Frames) {
        self.witness.watch_motor(machine);
        if self.mode == Mode::Live && frames.count.is_multiple_of(LIVE_REPORT_FRAMES) {
            self.witness.report(machine, frames);
        }
        while matches!(self.mode, Mode::RealTime | Mode::FastForward) {
            if !self.tape.has_pad(&mut machine.library.reader.cartridge) {
                let order = self.tape.take_order();
                self.obey(order, machine, frames);
            } else if self.mode == Mode::RealTime {
                let fields_before = frames.fields();
                if self.capture_interval > 0 {
                    self.capture(machine, frames);
                }
                if core::mem::take(&mut self.has_dallied) {
                    wait_for_whole_field(machine, frames);
                }
                self.witness.script_fields += frames.fields().wrapping_sub(fields_before);
                return;
            } else if let Some(pad) = self.tape.next_pad(&mut machine.library.reader.cartridge) {
                machine.step(pad);
                stall::note_progress();
                // Nothing is mixed while the game runs ahead.
                machine.sound.expect_gap();
                machine.fetch_island(frames);
                let is_due = machine.steps.checked_rem(self.capture_interval.into()) == Some(0);
                if is_due && !self.sends_timing {
                    frames.run(|list, _| machine.draw(list, false));
                    records::rehearse_and_send(machine, frames);
                }
            }
        }
    }

    #[inline(never)]
    fn capture(&mut self, machine: &mut Machine, frames: &mut Frames) {
        if frames.count.is_multiple_of(self.capture_interval.into()) {
            records::rehearse_and_send(machine, frames);
            self.has_dallied = true;
        }
    }

    /// Sends what is being measured of a frame in real time, and sets the next one's delay.
    pub fn review(&mut self, cost: &Cost, machine: &Machine, frames: &mut Frames) {
        if self.sends_timing {
            records::send_timing(machine, frames, cost);
        }
        if self.sends_pictures {
            records::send_picture(frames.video());
        }
        if self.injected_us > 0 {
            let drawn_us = machine::effort(cost).frame_us();
            frames.least_us = u32::from(self.injected_us) * drawn_us / Effort::FULL_FRAME_US;
        }
    }

    #[cold]
    fn obey(&mut self, order: Option<Order>, machine: &mut Machine, frames: &mut Frames) {
        let Some(order) = order else {
            if self.sends_timing {
                records::send_usage(machine);
            }
            log!("{END_LINE}");
            emulator::exit()
        };
        match order {
            // The tape plays these itself.
            Order::Hold { .. } | Order::Unplugged { .. } | Order::Guest { .. } => {}
            Order::Start { entry, pilot } => {
                machine.game.start(entry, Pilot::ALL[usize::from(pilot)]);
                machine.arrive(frames);
                self.has_dallied = true;
            }
            Order::Brief { entry } => {
                machine.game.brief(entry);
                machine.arrive(frames);
                self.has_dallied = true;
            }
            Order::CameraFrom(point_m) => self.eye_m = Vec3::from(point_m.map(f32::from)),
            Order::CameraTo(point_m) => {
                let forward = Vec3::from(point_m.map(f32::from)) - self.eye_m;
                machine.camera = Some(Pose::facing(self.eye_m, forward, Vec3::Z));
            }
            Order::CameraOff => machine.camera = None,
            Order::FastForward => self.mode = Mode::FastForward,
            Order::RealTime | Order::Live => {
                if self.mode == Mode::FastForward {
                    self.witness.forget_quiet();
                    show(machine, frames);
                }
                self.mode = if order == Order::Live { Mode::Live } else { Mode::RealTime };
                if self.mode == Mode::Live {
                    log!("{LIVE_LINE}");
                }
            }
            Order::Report => {
                self.witness.report(machine, frames);
                self.has_dallied = true;
            }
            Order::Picture => {
                show(machine, frames);
                answers::log_picture(frames.video());
                frames.skip_field();
            }
            Order::Still => {
                show(machine, frames);
                for field in 0..STILL_FIELDS {
                    frames.skip_field();
                    // ares's window trails the console by a few fields.
                    if field == 6 {
                        log!("{STILL_LINE}");
                    }
                }
            }
            Order::MeasureTiming => {
                self.sends_timing = true;
                machine.pinned_detail.get_or_insert(Detail::FULL);
                self.obey(Some(Order::RealTime), machine, frames);
            }
            Order::MeasurePictures => self.sends_pictures = true,
            Order::MeasureState => machine.is_profiled = true,
            Order::RecordSamples => machine.sound.record(),
            Order::SkipToLoop => machine.sound.skip_to_loop(&mut machine.library.reader.cartridge),
            Order::MeasureCommands { every } => {
                (self.mode, self.capture_interval) = (Mode::FastForward, every);
            }
            Order::InjectRdp { microseconds } => {
                (self.injected_us, frames.least_us) = (microseconds, 0)
            }
            Order::PinDetail { level } => machine.pinned_detail = Some(Detail::at(level)),
            Order::HidePicture => frames.video().hide(),
            Order::FoldLog => log::fold_long_lines(),
            Order::WatchMotor => self.witness.start_watching(),
            Order::FloatTrap => provoke::float_trap(),
            Order::FullList => overfill_a_list(frames),
            Order::Panic => in_a_frame(frames, || panic!("the script asked for it")),
            Order::EndlessLoop => in_a_frame(frames, provoke::endless_loop),
            Order::Exception => in_a_frame(frames, provoke::exception),
            Order::Reset => in_a_frame(frames, provoke::reset),
            Order::Overflow => self.play_on_after(provoke::overflow, machine, frames),
            Order::Hang(device) => self.play_on_after(hang(device), machine, frames),
        }
    }

    #[cold]
    fn play_on_after(&mut self, mishap: fn(), machine: &mut Machine, frames: &mut Frames) -> ! {
        mishap();
        self.mode = Mode::Live;
        loop {
            frames.run(|list, elapsed| machine.frame(list, elapsed, self));
        }
    }
}

fn hang(device: Device) -> fn() {
    match device {
        Device::Rsp => provoke::hang_rsp,
        Device::Rdp => provoke::hang_rdp,
        Device::Video => provoke::hang_video,
        Device::Serial => provoke::hang_serial,
        Device::Cartridge => provoke::hang_cartridge,
    }
}

/// Has a mishap come at the worst time, when the RSP and the RDP have just begun a frame.
fn in_a_frame(frames: &mut Frames, mishap: fn() -> !) {
    frames.run(|_, _| mishap());
}

#[cold]
fn overfill_a_list(frames: &mut Frames) {
    frames.run(|list, _| (0..u16::MAX).for_each(|_| list.rdp(&[updraft_rdp::SYNC_PIPE])));
}

/// Gives the next frame a whole field, so that if it is late, that is its own doing.
#[inline(never)]
fn wait_for_whole_field(machine: &mut Machine, frames: &mut Frames) {
    machine.sound.top_up();
    if frames.video().field().number != frames.fields() {
        frames.skip_field();
        machine.sound.top_up();
    }
}

/// Puts the latest step on the screen.
#[cold]
fn show(machine: &mut Machine, frames: &mut Frames) {
    // One frame builds it, the next draws it, and it is swapped in with the field after that.
    for _ in 0..2 {
        frames.run(|list, _| machine.draw(list, false));
    }
    frames.video().field_after(frames.video().field());
    frames.skip_field();
    machine.sound.expect_gap();
}
