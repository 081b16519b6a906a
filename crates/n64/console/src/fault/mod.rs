//! Panics, CPU exceptions and hung devices: stop the motors, then say what happened and where.

pub(crate) mod excuse;

use core::fmt::{self, Write};
use core::panic::PanicInfo;
use core::ptr::with_exposed_provenance;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use n64_pac::cp0;
use updraft_protocol::log::FAULT_PREFIX;

use crate::memory::region;
use crate::notice::Notice;
use crate::{fpu, interrupts, log, shutdown, stack};

const IN_DELAY_SLOT: u32 = 1 << 31;
const CALLERS_SHOWN: usize = 6;

/// How many of the steps of [`report`] have been begun.
static STEPS_BEGUN: AtomicUsize = AtomicUsize::new(0);
/// The first fault's description. It is not on the stack, which a second fault starts afresh.
static mut TEXT: heapless::Vec<u8, 400> = heapless::Vec::new();

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    report(format_args!(
        "panic: {} at {file}:{line}, called from{}",
        info.message(),
        Callers::find()
    ))
}

/// Blames the code that the present interrupt came in.
pub fn interrupted(what: &str) -> ! {
    let address = cp0::exception_pc().0 & 0xFFFF_FFFF;
    report(format_args!("{what} at {address:08x}, called from{}", Callers::find()))
}

pub extern "C" fn exception(return_address: u32) -> ! {
    let cause = cp0::cause().0;
    let float_status = fpu::status();
    fpu::clear_causes();
    let skipped = if cause & IN_DELAY_SLOT == 0 { 0 } else { 4 };
    report(format_args!(
        "exception: {} at {:08x}, return {return_address:08x}, data {:08x}, FPU {float_status:08x}",
        describe(cause >> 2 & 31),
        (cp0::exception_pc().0 + skipped) & 0xFFFF_FFFF,
        cp0::badvaddr().0 & 0xFFFF_FFFF,
    ))
}

fn describe(exception_code: u32) -> &'static str {
    match exception_code {
        1..=3 => "unmapped address",
        4 => "misaligned read",
        5 => "misaligned write",
        6 | 7 => "bus error",
        8 => "system call",
        9 | 13 => "trap",
        10 | 11 => "illegal instruction",
        12 => "integer overflow",
        15 => "floating point",
        23 => "watchpoint",
        _ => "unknown cause",
    }
}

/// Stops the console and shows `what`.
///
/// A second fault, such as a bus that hangs while the motors are being stopped, comes here too.
/// It gives up only the step that it came in.
pub fn report(what: fmt::Arguments) -> ! {
    interrupts::stop();
    loop {
        let step = STEPS_BEGUN.load(Relaxed);
        STEPS_BEGUN.store(step + 1, Relaxed);
        match step {
            0 => {
                let cause = if stack::has_overflowed() { "stack overflow: " } else { "" };
                // What does not fit is cut.
                let _ = write!(Text, "{cause}{what}");
            }
            1 => shutdown::begin(),
            2 => shutdown::stop_motors(),
            3 => shutdown::let_devices_finish(),
            4 => show(),
            5 => log!("{FAULT_PREFIX}{}", Text::get()),
            6 => shutdown::log_state(),
            _ => shutdown::idle(),
        }
    }
}

fn show() {
    let heading = "Sorry, the game has stopped.";
    let notice = Notice { heading, text: Text::get(), footer: "Press Reset to start again." };
    // SAFETY: a report never returns, and its earlier steps have brought the RDP to rest.
    unsafe { notice.show_in_place() };
}

/// The way to [`TEXT`], which only the first step of a report writes, with interrupts off.
struct Text;

impl Text {
    fn get() -> &'static str {
        let text = &raw const TEXT;
        // SAFETY: the step that writes it has ended, or will never go on.
        let bytes = unsafe { &*text };
        bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }
}

impl Write for Text {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        let text = &raw mut TEXT;
        // A failed assertion has several lines; the screen and the log each want one.
        let mut bytes = part.bytes().map(|byte| if byte == b'\n' { b' ' } else { byte });
        // SAFETY: nothing has read it yet.
        bytes.try_for_each(|byte| unsafe { (*text).push(byte) }.map_err(|_| fmt::Error))
    }
}

/// Return addresses found on the stack, innermost first. A stale one may be among them.
struct Callers(heapless::Vec<usize, CALLERS_SHOWN>);

impl Callers {
    fn find() -> Self {
        const CALL: usize = 3;
        let (stack, text) = (stack::addresses(), region!(__text_start..__text_end));
        // SAFETY: used only on aligned words of the stack and the code.
        let read = |address| unsafe { with_exposed_provenance::<usize>(address).read_volatile() };
        let calls = (stack::top().max(stack.start)..stack.end)
            .step_by(4)
            .map(|slot| read(slot).wrapping_sub(8))
            .filter(|call| text.contains(call) && call % 4 == 0 && read(*call) >> 26 == CALL);
        let mut callers = heapless::Vec::new();
        for call in calls {
            if !callers.contains(&call) && callers.push(call).is_err() {
                break;
            }
        }
        Self(callers)
    }
}

impl fmt::Display for Callers {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|address| write!(formatter, " {address:08x}"))
    }
}
