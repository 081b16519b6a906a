//! A deadline for the program's own code, so that an endless loop ends on the fault screen with
//! the motors off. The vertical interrupt keeps it.
//!
//! ```ignore
//! stall::watch();
//! for step in long_job {
//!     step.run();
//!     stall::note_progress();
//! }
//! ```

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Three seconds on NTSC. Loading an island, which is the game's longest job, takes under one.
const DEADLINE_FIELDS: u32 = 180;

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static STALLED_FIELDS: AtomicU32 = AtomicU32::new(0);

/// From here on, it is a fault to go three seconds without waiting for a field or calling
/// [`note_progress`].
pub fn watch() {
    note_progress();
    IS_WATCHING.store(true, Relaxed);
}

/// Starts the three seconds again. Only long work that draws nothing needs to call it.
#[inline]
pub fn note_progress() {
    STALLED_FIELDS.store(0, Relaxed);
}

/// Counts a field, and says whether the deadline has passed.
pub(crate) fn count_field() -> bool {
    let fields = STALLED_FIELDS.load(Relaxed).saturating_add(1);
    STALLED_FIELDS.store(fields, Relaxed);
    fields > DEADLINE_FIELDS && IS_WATCHING.load(Relaxed)
}
