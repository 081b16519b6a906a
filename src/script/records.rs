//! What the benchmark is told, through the emulator's memory dump.

use n64::frames::{Cost, Frames};
use updraft_console::clock::microseconds;
use updraft_console::probe::{self, RingMark};
use updraft_console::video::Video;
use updraft_console::{emulator, memory};
use updraft_formats::record::{EDGE_WORDS, Header, Kind, Timing, Usage};
use zerocopy::IntoBytes;

use crate::machine::Machine;

/// Commands go out this many words at a time.
const BATCH_WORDS: usize = 256;

pub fn send_timing(machine: &Machine, frames: &Frames, cost: &Cost) {
    let spent = machine.spent;
    let timing = Timing {
        steps: machine.steps.into(),
        field: frames.fields().into(),
        fields_missed: cost.fields_missed.into(),
        cpu_us: cost.cpu_us.into(),
        bus_us: microseconds(spent.bus_ticks).into(),
        pak_us: microseconds(spent.paks.ticks).into(),
        pak_transfers: spent.paks.transfers.into(),
        step_us: microseconds(spent.step_ticks).into(),
        list_us: microseconds(spent.list_ticks).into(),
        sound_us: microseconds(spent.sound_ticks).into(),
        audio_underruns: machine.sound.underruns().into(),
        rsp_us: cost.rsp_us.into(),
        submitted: cost.counts.submitted.into(),
        dropped: cost.counts.dropped.into(),
        is_cut_short: u32::from(cost.is_cut_short).into(),
    };
    send(Kind::Timing, 0, timing.as_bytes());
}

/// Draws the latest step, and sends all that the RDP was given for it.
#[inline(never)]
pub fn draw_and_send_commands(machine: &mut Machine, frames: &mut Frames) {
    frames.run(|list, _| machine.draw(list, false));
    let mark = RingMark::now();
    let cost = frames.run(|list, _| machine.draw(list, false));
    send_commands(mark, &cost, machine.steps, frames);
}

/// Sends all that the RDP was given for the frame just drawn, which began at `mark`.
// Inlined, its batch would count as the game's stack.
#[inline(never)]
pub fn send_commands(mark: RingMark, cost: &Cost, step: u32, frames: &Frames) {
    send(Kind::Frame, step, &[]);
    let mut batch = heapless::Vec::<u64, BATCH_WORDS>::new();
    let mut add = |word| {
        while batch.push(word).is_err() {
            send(Kind::Commands, 0, batch.as_bytes());
            batch.clear();
        }
    };
    // libdragon's last command, Sync Full, follows the microcode's.
    let mut libdragon = mark.commands_since();
    let set_up_words = libdragon.len() - 1;
    libdragon.by_ref().take(set_up_words).for_each(&mut add);
    let mut rest = &frames.stream()[..cost.counts.words as usize];
    while let Some(&first) = rest.first() {
        let (command, after) = rest.split_at(updraft_rdp::command_words(first).min(rest.len()));
        command.iter().copied().take(EDGE_WORDS).for_each(&mut add);
        rest = after;
    }
    libdragon.for_each(&mut add);
    send(Kind::Commands, 0, batch.as_bytes());
}

pub fn send_picture(video: &Video) {
    send(Kind::Picture, video.field().number, video.shown().as_bytes());
}

pub fn send_usage(machine: &Machine) {
    let untouched_bytes = probe::untouched_stack_bytes();
    let spare_bytes = untouched_bytes + probe::spare_program_bytes() + machine.library.spare_bytes;
    let usage = Usage {
        ram_bytes: word(memory::mapped_bytes() - spare_bytes).into(),
        stack_bytes: word(probe::stack_bytes() - untouched_bytes).into(),
    };
    send(Kind::Usage, 0, usage.as_bytes());
}

fn send(kind: Kind, label: u32, bytes: &[u8]) {
    let header =
        Header { kind: (kind as u32).into(), label: label.into(), bytes: word(bytes.len()).into() };
    emulator::dump(header.as_bytes());
    emulator::dump(bytes);
}

fn word(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}
