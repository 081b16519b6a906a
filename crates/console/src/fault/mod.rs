//! Panics and CPU exceptions: stop the motors, then say what happened and where.

pub(crate) mod excuse;
mod screen;

use core::arch::asm;
use core::fmt::{self, Write};
use core::panic::PanicInfo;
use core::ptr::with_exposed_provenance;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use n64_pac::cp0;
use updraft_formats::script::FAULT_PREFIX;

use crate::memory::region;
use crate::{fpu, log, reset};

const IN_DELAY_SLOT: u32 = 1 << 31;
const CALLERS_SHOWN: usize = 6;

static HAS_FAULTED: AtomicBool = AtomicBool::new(false);

/// Raises a real CPU exception, for tests.
pub fn provoke_exception() -> ! {
    // SAFETY: the read does not happen, since its address is odd, and the handler does not return.
    unsafe { asm!("lw $0, 1($sp)", options(noreturn)) }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    report(format_args!(
        "panic: {} at {file}:{line}, called from{}",
        info.message(),
        Callers::find()
    ))
}

pub(crate) extern "C" fn exception(return_address: u32) -> ! {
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

fn report(what: fmt::Arguments) -> ! {
    // A fault while reporting one must not start over.
    if !HAS_FAULTED.swap(true, Relaxed) {
        reset::stop_everything();
        let mut text = heapless::String::<400>::new();
        // What does not fit is cut.
        let _ = text.write_fmt(what);
        // A failed assertion has several lines; the screen and the log each want one.
        let text: heapless::String<400> =
            text.chars().map(|it| if it == '\n' { ' ' } else { it }).collect();
        screen::show(&text);
        log!("{FAULT_PREFIX}{text}");
        reset::log_motor();
    }
    reset::idle()
}

/// Return addresses found on the stack, innermost first. A stale one may be among them.
struct Callers(heapless::Vec<usize, CALLERS_SHOWN>);

impl Callers {
    fn find() -> Self {
        const CALL: usize = 3;
        let (stack, text) =
            (region!(__stack_start..__stack_end), region!(__text_start..__text_end));
        let top: usize;
        // SAFETY: copies a register.
        unsafe { asm!("move $8, $sp", out("$8") top, options(nomem, nostack)) };
        // SAFETY: used only on aligned words of the stack and the code.
        let read = |address| unsafe { with_exposed_provenance::<usize>(address).read_volatile() };
        let calls = (top.max(stack.start)..stack.end)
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
