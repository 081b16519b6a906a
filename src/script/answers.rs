//! What a script is told, through the log.

use core::fmt;

use n64::frames::Frames;
use updraft_console::video::{Video, WIDTH};
use updraft_console::{log, probe};
use updraft_protocol::log::{ROW_PREFIX, STATE_PREFIX};
use updraft_rumble::{Port, Pulses, Strength};
use updraft_save::Status;

use crate::machine::Machine;

/// The driver hears of a stop in the frame after the game's step, and may need one more.
const STOPPING_FRAMES: u32 = 3;
/// A long pulse that has begun runs for its 80 ms.
const LONG_PULSE_FRAMES: u32 = 5;

/// Keeps the counts that go into reports.
pub struct Witness {
    ram_bytes: u32,
    /// Reads that found the motor running, and all reads, once it is being watched.
    motor: Option<[u32; 2]>,
    /// Under Together, reads that found each of the other ports' motors running.
    other_motors: [u32; 3],
    /// Reads since the game last asked for the motor.
    quiet_reads: u32,
    /// Reads that found it running long after that.
    stuck_reads: u32,
    /// Fields that went on reports and captures in real time, in which the game stood still.
    pub script_fields: u32,
}

impl Witness {
    pub fn new(ram_bytes: u32) -> Self {
        Self {
            ram_bytes,
            motor: None,
            other_motors: [0; 3],
            quiet_reads: 0,
            stuck_reads: 0,
            script_fields: 0,
        }
    }

    pub fn start_watching(&mut self) {
        self.motor = Some([0; 2]);
    }

    /// After running ahead, the game may be asking for the motor though no read has seen it ask.
    pub fn forget_quiet(&mut self) {
        self.quiet_reads = 0;
    }

    pub fn watch_motor(&mut self, machine: &mut Machine) {
        if let Some([running, reads]) = &mut self.motor
            && let Some(is_running) = machine.controllers.read_motor(Port::One)
        {
            *running += u32::from(is_running);
            *reads += 1;
            let is_wanted = machine.game.strength() > Strength::OFF;
            self.quiet_reads = if is_wanted { 0 } else { self.quiet_reads + 1 };
            let is_long = machine.game.options().pulses == Pulses::Long;
            let allowed_reads = STOPPING_FRAMES + if is_long { LONG_PULSE_FRAMES } else { 0 };
            self.stuck_reads += u32::from(is_running && self.quiet_reads > allowed_reads);
        }
        if self.motor.is_some() && machine.game.is_together() {
            for (port, running) in Port::ALL.into_iter().skip(1).zip(&mut self.other_motors) {
                *running += u32::from(machine.controllers.read_motor(port) == Some(true));
            }
        }
    }

    #[cold]
    pub fn report(&mut self, machine: &Machine, frames: &Frames) {
        let [motor_on, motor_reads] = self.motor.as_mut().map(core::mem::take).unwrap_or_default();
        let [second, third, fourth] = core::mem::take(&mut self.other_motors);
        log!(
            "{STATE_PREFIX}{} ticks={} fields={} frames={} tv={} ram={} spare={} \
             detail={} late={} motor_on={motor_on} motor_reads={motor_reads} save={} \
             loading_ms={} audio_underruns={} audio_frames={} tune={} float_traps={} \
             float_trap_at={:#x} motor_stuck={} overflows={} stack={} \
             fetched={} short={} reach={} frame_fields={} script_fields={} \
             motor_on2={second} motor_on3={third} motor_on4={fourth}",
            fmt::from_fn(|out| machine.game.report(out)),
            frames.ticks,
            frames.fields(),
            frames.count,
            frames.video().standard().name(),
            self.ram_bytes,
            machine.library.spare_bytes,
            machine.detail().level(),
            machine.late_frames,
            save_word(machine.store.status()),
            machine.loading_us / 1000,
            machine.sound.underruns(),
            machine.sound.position_frames(),
            machine.sound.tune_name(),
            updraft_console::fpu::traps(),
            updraft_console::fpu::last_trap(),
            self.stuck_reads,
            frames.overflows + machine.fetching.overflows,
            probe::stack_bytes() - probe::untouched_stack_bytes(),
            machine.fetching.most_bytes,
            machine.fetching.short_frames,
            machine.reach_percent(),
            frames.least_fields,
            self.script_fields,
        );
    }
}

fn save_word(status: Status) -> &'static str {
    match status {
        Status::Ready => "ready",
        Status::Writing => "writing",
        Status::Unreadable => "unreadable",
        Status::Newer => "newer",
        Status::NoChip => "no-chip",
        Status::Faulty => "faulty",
    }
}

pub fn log_picture(video: &Video) {
    for row in video.shown().chunks(WIDTH) {
        // `{:04x}` would take four times as long.
        let digits: [u8; 4 * WIDTH] = core::array::from_fn(|index| {
            b"0123456789abcdef"[usize::from(row[index / 4] >> (12 - index % 4 * 4) & 15)]
        });
        log!("{ROW_PREFIX}{}", str::from_utf8(&digits).unwrap_or_default());
    }
}
