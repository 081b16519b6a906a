//! The FPU's control and status register. n64-pac 0.3.3's accessors reach `$f31` instead.

use core::arch::asm;

/// The bits that say why the last operation trapped.
const CAUSES: u32 = 0x3_F000;

/// The rounding mode, the enabled traps and the flags.
pub fn status() -> u32 {
    let status;
    // SAFETY: reads a register.
    unsafe { asm!("cfc1 $8, $31", out("$8") status, options(nomem, nostack)) };
    status
}

/// Forgets why the FPU trapped, or restoring the register would trap again.
pub(crate) fn clear_causes() {
    // SAFETY: the modes that compiled code relies on are kept.
    unsafe { asm!("ctc1 $8, $31", in("$8") status() & !CAUSES, options(nomem, nostack)) };
}
