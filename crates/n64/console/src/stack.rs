//! The guard at the far end of the stack.
//!
//! The linker script puts the RDP's stream or the assets below the stack, so an overflow spares the code and the
//! statics that the fault screen needs. A watchpoint would catch it sooner, but covers only
//! 8 bytes, and ares does not emulate one.

use core::arch::asm;
use core::ops::Range;
use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use crate::memory::region;

const PAINT: u32 = 0xA5C3_5A3C;
/// Each line of it costs a cache miss in every field.
const GUARD_BYTES: usize = 128;

pub fn addresses() -> Range<usize> {
    region!(__stack_start..__stack_end)
}

/// The stack pointer.
#[inline(always)]
pub fn top() -> usize {
    let top;
    // SAFETY: copies a register.
    unsafe { asm!("move $8, $sp", out("$8") top, options(nomem, nostack)) };
    top
}

pub fn place_guard() {
    paint(GUARD_BYTES);
}

/// Whether the stack is past its end, or has written to the guard on its way there and back.
pub fn has_overflowed() -> bool {
    top() < addresses().start || painted_bytes(GUARD_BYTES) < GUARD_BYTES
}

/// Marks at most this much of the far end, and none that is in use.
#[inline(never)]
pub fn paint(bytes: usize) {
    let start = addresses().start;
    for address in (start..top().min(start + bytes)).step_by(size_of::<u32>()) {
        // SAFETY: below the stack pointer, where an interrupt leaves nothing that outlives it.
        unsafe { with_exposed_provenance_mut::<u32>(address).write_volatile(PAINT) };
    }
}

/// How much of the far end is as [`paint`] left it, up to `most_bytes`.
pub fn painted_bytes(most_bytes: usize) -> usize {
    let words = addresses().step_by(size_of::<u32>()).take(most_bytes / size_of::<u32>());
    // SAFETY: the words are RAM, and the search ends at the first that has been used.
    let is_paint =
        |&at: &usize| unsafe { with_exposed_provenance::<u32>(at).read_volatile() } == PAINT;
    words.take_while(is_paint).count() * size_of::<u32>()
}
