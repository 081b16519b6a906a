//! What the benchmark is told, through the emulator's memory dump.

use core::ops::RangeInclusive;

use n64::frames::{Cost, Frames};
use updraft_console::clock::{Instant, microseconds};
use updraft_console::probe::{self, RingMark};
use updraft_console::video::Video;
use updraft_console::{emulator, memory};
use updraft_formats::record::{EDGE_WORDS, Feeding, Handover, Header, Kind, Timing, Usage};
use zerocopy::IntoBytes;

use crate::machine::{self, Machine};

/// Commands go out this many words at a time.
const BATCH_WORDS: usize = 256;
/// Handovers that are closer together than this are taken as one, at the time of the later.
const HANDOVER_GAP_US: u32 = 30;
const MOST_HANDOVERS: usize = 512;

pub fn send_timing(machine: &Machine, frames: &Frames, cost: &Cost) {
    let spent = machine.spent;
    let timing = Timing {
        more_fields: (machine.fields - 1).into(),
        steps: machine.steps.into(),
        field: frames.fields().into(),
        fields_missed: cost.fields_missed.into(),
        start_us: cost.start_us.into(),
        reach_percent: machine.reach_percent().into(),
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

/// Draws the list that is ready, in a field of its own, and sends all that the RDP was given.
// Inlined, its batches would count as the game's stack.
#[inline(never)]
pub fn rehearse_and_send(machine: &mut Machine, frames: &mut Frames) {
    let (mark, mut shown_address) = (RingMark::now(), 0);
    let stream = frames.stream().as_ptr_range();
    let stream = [stream.start, stream.end].map(|it| word(it.addr() & 0x00FF_FFFF));
    let mut handovers = heapless::Vec::<Handover, MOST_HANDOVERS>::new();
    machine.sound.top_up();
    let cost = frames.rehearse(|| {
        shown_address = probe::shown_address();
        watch(stream[0]..=stream[1], &mut handovers);
    });
    machine.sound.top_up();

    // libdragon's last command, Sync Full, follows the microcode's.
    let mut libdragon = mark.commands_since();
    let set_up_words = libdragon.len() - 1;
    let feeding = Feeding {
        set_up_words: word(set_up_words).into(),
        shown_address: shown_address.into(),
        list_words: word(cost.list.words).into(),
        submitted: cost.counts.submitted.into(),
        estimated_us: machine::effort(&cost).frame_us().into(),
        terms: machine::effort(&cost).terms().map(Into::into),
    };
    send(Kind::Frame, machine.steps, feeding.as_bytes());
    // Whatever was not seen to be handed over was, by the end.
    let last = Handover { at_us: cost.rsp_us.into(), words: cost.counts.words.into() };
    for handovers in [&handovers[..], &[last]] {
        send(Kind::Handovers, 0, handovers.as_bytes());
    }
    let mut batch = heapless::Vec::<u64, BATCH_WORDS>::new();
    let mut add = |word| {
        while batch.push(word).is_err() {
            send(Kind::Commands, 0, batch.as_bytes());
            batch.clear();
        }
    };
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

/// Notes each move of the RDP's end within the stream, until the microcode has ended.
fn watch(stream: RangeInclusive<u32>, handovers: &mut heapless::Vec<Handover, MOST_HANDOVERS>) {
    let (start, mut last) = (Instant::now(), *stream.start());
    let mut next_us = 0;
    while !probe::is_rsp_idle() && !handovers.is_full() {
        let (end, at_us) = (probe::rdp_end(), microseconds(start.elapsed_ticks()));
        if stream.contains(&end) && end > last && at_us >= next_us {
            let words = (end - stream.start()) / 8;
            handovers.push(Handover { at_us: at_us.into(), words: words.into() }).ok();
            (last, next_us) = (end, at_us + HANDOVER_GAP_US);
        }
    }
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
