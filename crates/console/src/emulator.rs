//! Requests that ares honours in its homebrew mode.

use core::arch::asm;

/// Asks the emulator to close. Only test scripts reach this: a console just stops here.
pub fn exit() -> ! {
    // SAFETY: an unused coprocessor 0 instruction, which touches no register or memory.
    unsafe { asm!(".word 0x4200006C", options(nostack)) };
    loop {
        core::hint::spin_loop();
    }
}
