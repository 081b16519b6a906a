//! The vector processor.

use core::sync::atomic::{AtomicBool, Ordering, fence};

use crate::clock::{self, Instant, SharedInstant};
use crate::register::{RSP_PROGRAM_COUNTER, RSP_STATUS, RSP_WORDS, rsp_code, rsp_data};
use crate::watchdog::DEADLINE_TICKS;
use crate::{fault, interrupts, rdp};

/// How many words at the start of the RSP's data memory carry arguments and results.
pub const MAILBOX_WORDS: usize = 20;

// Bits of the status register, as read and as written.
const IS_HALTED: u32 = 1 << 0;
const IS_TRANSFERRING: u32 = 0b11 << 2;
const CLEAR_HALT: u32 = 1 << 0;
const SET_HALT: u32 = 1 << 1;
const CLEAR_BREAK: u32 = 1 << 2;
const CLEAR_SINGLE_STEP: u32 = 1 << 5;
const INTERRUPT_ON_BREAK: u32 = 1 << 8;

static HAS_ENDED: AtomicBool = AtomicBool::new(false);
static END: SharedInstant = SharedInstant::new();

/// The vector processor, at rest.
///
/// Microcode can write anywhere in RAM: the types here keep the CPU from racing with it, and
/// trust it to stay within the buffers that its arguments name.
pub struct Rsp(());

/// The vector processor at work.
#[must_use = "the RSP must finish before its buffers are used again"]
pub struct Running<'a> {
    _rsp: &'a mut Rsp,
    start: Instant,
}

/// What a run of the microcode left behind.
#[derive(Clone, Copy, Debug)]
pub struct Finished {
    /// The first words of the data memory.
    pub mailbox: [u32; MAILBOX_WORDS],
    /// From the start to the `break`, in [`clock`] ticks.
    pub ticks: u32,
}

impl Rsp {
    pub(crate) fn new() -> Self {
        halt();
        // SAFETY: the handler only notes the time.
        interrupts::without(|| unsafe {
            libdragon_sys::register_SP_handler(Some(microcode_ends));
            libdragon_sys::set_SP_interrupt(1);
        });
        Self(())
    }

    /// Loads a program: at most 1024 words each of code and data.
    #[inline(never)]
    pub fn load(&mut self, code: &[u32], data: &[u32]) {
        assert!(code.len() <= RSP_WORDS && data.len() <= RSP_WORDS, "the microcode is too large");
        for (index, &word) in code.iter().enumerate() {
            // SAFETY: the RSP is halted, and this is its own memory.
            unsafe { rsp_code(index).write(word) };
        }
        self.write_data(data);
    }

    /// Writes `arguments` to the start of the data memory and runs the program from its start.
    pub fn start(&mut self, arguments: &[u32]) -> Running<'_> {
        assert!(arguments.len() <= MAILBOX_WORDS, "the microcode has too many arguments");
        self.write_data(arguments);
        HAS_ENDED.store(false, Ordering::Relaxed);
        // Keeps the compiler from moving writes to the microcode's input below the start.
        fence(Ordering::SeqCst);
        let start = Instant::now();
        // SAFETY: see the note on this type.
        unsafe {
            RSP_PROGRAM_COUNTER.write(0);
            RSP_STATUS.write(CLEAR_HALT | CLEAR_BREAK | CLEAR_SINGLE_STEP | INTERRUPT_ON_BREAK);
        }
        Running { _rsp: self, start }
    }

    fn write_data(&mut self, words: &[u32]) {
        for (index, &word) in words.iter().enumerate() {
            // SAFETY: the RSP is halted, and this is its own memory.
            unsafe { rsp_data(index).write(word) };
        }
    }
}

impl Running<'_> {
    /// Waits for the microcode's `break`. After half a second, it ends on the fault screen.
    pub fn finish(self) -> Finished {
        self.try_finish().unwrap_or_else(|| {
            // The microcode waits for the RDP to take its first commands.
            if !rdp::has_caught_up() {
                rdp::hung();
            }
            fault::report(format_args!("the RSP hung at {:#x}", RSP_PROGRAM_COUNTER.read()))
        })
    }

    /// The same, but after half a second it halts the RSP and gives nothing.
    #[inline]
    pub fn try_finish(self) -> Option<Finished> {
        // The flag is in the cache, so waiting leaves the memory bus to the RSP and the RDP.
        if !clock::wait_for(DEADLINE_TICKS, || HAS_ENDED.load(Ordering::Relaxed) && is_idle()) {
            halt();
            return None;
        }
        fence(Ordering::SeqCst);
        let mailbox = core::array::from_fn(|index| rsp_data(index).read());
        Some(Finished { mailbox, ticks: END.get().ticks_since(self.start) })
    }
}

pub(crate) fn halt() {
    // SAFETY: stopping the RSP starts nothing.
    unsafe { RSP_STATUS.write(SET_HALT) };
    clock::wait_for(clock::TICKS_PER_SECOND / 1000, is_idle);
}

pub(crate) fn is_idle() -> bool {
    RSP_STATUS.read() & (IS_HALTED | IS_TRANSFERRING) == IS_HALTED
}

extern "C" fn microcode_ends() {
    END.set_to_now();
    HAS_ENDED.store(true, Ordering::Relaxed);
}
