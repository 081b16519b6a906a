//! A deadline for libdragon's waits on the RDP, which have none of their own.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::register::{RDP_CURRENT, RDP_STATUS};

/// Half a second; a frame takes one field.
const DEADLINE_FIELDS: u32 = 30;

/// 0 while nothing is being watched.
static FIELDS_LEFT: AtomicU32 = AtomicU32::new(0);

/// Runs `work`, and ends on the fault screen if it does not return in time.
pub fn watch<T>(work: impl FnOnce() -> T) -> T {
    FIELDS_LEFT.store(DEADLINE_FIELDS, Relaxed);
    let result = work();
    FIELDS_LEFT.store(0, Relaxed);
    result
}

/// Called by the vertical interrupt.
pub fn count_field() {
    match FIELDS_LEFT.load(Relaxed) {
        0 => {}
        1 => panic!("the RDP hung at {:#x}, status {:#x}", RDP_CURRENT.read(), RDP_STATUS.read()),
        left => FIELDS_LEFT.store(left - 1, Relaxed),
    }
}
