//! Room in a `static` for a value that is made at run time, and is too large for the stack.
//!
//! A value that a function returns is always made on the stack, and then copied. An [`Init`] is a
//! plan for one, which fills it in where it is to stay, a field at a time.

use core::cell::{Cell, UnsafeCell};
use core::mem::MaybeUninit;

use pinned_init::Init;

use crate::interrupts;

/// Room for one `T`, which takes nothing of the cartridge.
pub struct Reserved<T> {
    is_claimed: Cell<bool>,
    room: UnsafeCell<MaybeUninit<T>>,
}

// SAFETY: there is one CPU, the flag is used only with interrupts off, and only one caller ever
// reaches the room.
unsafe impl<T: Send> Sync for Reserved<T> {}

impl<T> Reserved<T> {
    /// Room that is still empty.
    #[expect(clippy::new_without_default, reason = "it is only of use in a static")]
    pub const fn new() -> Self {
        Self { is_claimed: Cell::new(false), room: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    /// Builds the value in its place, and hands it over for good.
    ///
    /// # Panics
    ///
    /// It has been built before.
    #[expect(clippy::mut_from_ref, reason = "only the first call returns")]
    pub fn build(&'static self, plan: impl Init<T>) -> &'static mut T {
        assert!(!interrupts::without(|| self.is_claimed.replace(true)), "built twice");
        let room = self.room.get().cast::<T>();
        // SAFETY: the flag shows that nothing else has the room, which never moves.
        let Ok(()) = unsafe { plan.__init(room) };
        // SAFETY: as above, and it has just been filled.
        unsafe { &mut *room }
    }
}
