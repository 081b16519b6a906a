//! Reading the ROM in the background, for the RSP and the RDP.
//!
//! Transfers wait in a queue, and the interrupt at the end of each starts the next.

use core::ops::Range;
use core::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use n64_pac::pi;

use crate::cartridge::{self, Cartridge};
use crate::memory::{self, CacheLine};
use crate::watchdog::DEADLINE_TICKS;
use crate::{cache, clock, interrupts};

const ROM: u32 = 0x1000_0000;
/// In the status register: a transfer, as against a single word, is under way.
const IS_TRANSFERRING: u32 = 1;
const QUEUE_LENGTH: usize = 64;

/// Each transfer's address in RAM, its address in the ROM, and its length.
static QUEUE: [[AtomicU32; 3]; QUEUE_LENGTH] =
    [const { [const { AtomicU32::new(0) }; 3] }; QUEUE_LENGTH];
/// How many transfers have been queued, and how many of those started. Both wrap.
static QUEUED: AtomicUsize = AtomicUsize::new(0);
static STARTED: AtomicUsize = AtomicUsize::new(0);

/// Memory that the cartridge fills for the RSP and the RDP. The CPU cannot read it, and so need not wait.
pub struct Streamed(Range<usize>);

impl Streamed {
    /// Gives some lines away for good.
    pub fn new(lines: &'static mut [CacheLine]) -> Self {
        memory::publish(lines);
        let Range { start, end } = lines.as_mut_ptr_range();
        Self(start.expose_provenance()..end.expose_provenance())
    }

    /// The physical address of the first line.
    pub fn address(&self) -> u32 {
        physical(self.0.start)
    }

    /// Has some of the lines filled from the ROM. The cartridge moves 5 bytes a microsecond, and
    /// the next frame's microcode does not start until it has caught up.
    ///
    /// # Panics
    ///
    /// If `offset` is odd, or the lines are none or not all there.
    pub fn fill(&mut self, _: &mut Cartridge, offset: u32, lines: Range<usize>) {
        let fits = !lines.is_empty() && lines.end <= self.0.len() / cache::LINE_BYTES;
        assert!(fits && offset.is_multiple_of(2), "bad read from cartridge offset {offset:#x}");
        wait_until(|| waiting() < QUEUE_LENGTH);
        let address = physical(self.0.start + lines.start * cache::LINE_BYTES);
        let transfer = [address, ROM | offset, physical(lines.len() * cache::LINE_BYTES)];
        let queued = QUEUED.load(Relaxed);
        interrupts::without(|| {
            for (slot, word) in QUEUE[queued % QUEUE_LENGTH].iter().zip(transfer) {
                slot.store(word, Relaxed);
            }
            QUEUED.store(queued.wrapping_add(1), Relaxed);
            start_next();
        });
    }
}

pub(crate) fn start() {
    // SAFETY: the handler only starts what `Streamed::fill` has queued.
    interrupts::without(|| unsafe {
        libdragon_sys::register_PI_handler(Some(start_next));
        libdragon_sys::set_PI_interrupt(1);
    });
}

/// Waits until all that was queued is in RAM.
pub(crate) fn finish() {
    wait_until(|| waiting() == 0 && cartridge::is_idle());
}

fn wait_until(is_done: impl Fn() -> bool) {
    if !is_done() && !clock::wait_for(DEADLINE_TICKS, is_done) {
        cartridge::hung();
    }
}

fn waiting() -> usize {
    QUEUED.load(Relaxed).wrapping_sub(STARTED.load(Relaxed))
}

/// Interrupts must be off.
extern "C" fn start_next() {
    // A transfer that is under way, ours or not, ends with an interrupt. A word for the log does not.
    if waiting() == 0 || pi::status().0 & IS_TRANSFERRING != 0 {
        return;
    }
    wait_until(cartridge::is_idle);
    let started = STARTED.load(Relaxed);
    let [address, source, bytes] =
        QUEUE[started % QUEUE_LENGTH].each_ref().map(|it| it.load(Relaxed));
    STARTED.store(started.wrapping_add(1), Relaxed);
    // SAFETY: the cartridge is at rest, and no Rust code can reach the lines.
    unsafe {
        let bus = pi::PeripheralInterface::new();
        bus.dram_addr.write(physical(address as usize));
        bus.cart_addr.write(source);
        bus.wr_len.write(bytes - 1);
    }
}

fn physical(bytes: usize) -> u32 {
    u32::try_from(bytes & 0x00FF_FFFF).unwrap_or_default()
}
