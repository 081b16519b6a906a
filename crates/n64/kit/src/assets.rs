//! Memory that the RSP and the RDP can draw from.

use updraft_console::memory::{self, CacheLine};
use zerocopy::IntoBytes;

/// The RAM that the program and the picture leave free: about 2.5 MiB for a small program.
///
/// A frame is drawn after the code that describes it has returned, by chips that cannot see the
/// CPU's cache. So what is made here is flushed to RAM, and is never changed or freed.
pub struct Assets {
    free: &'static mut [CacheLine],
}

impl Assets {
    pub(crate) fn new(free: &'static mut [CacheLine]) -> Self {
        Self { free }
    }

    /// How much is left.
    pub fn free_bytes(&self) -> usize {
        self.free.as_bytes().len()
    }

    /// Keeps some bytes for good, where every chip can read them. They start on a multiple of 16.
    ///
    /// # Panics
    ///
    /// If they do not fit.
    pub fn keep(&mut self, bytes: impl IntoIterator<Item = u8>) -> &'static [u8] {
        self.keep_written(|writer| writer.extend(bytes))
    }

    pub(crate) fn keep_written(&mut self, write: impl FnOnce(&mut Writer)) -> &'static [u8] {
        let mut writer = Writer { room: self.free.as_mut_bytes(), length: 0 };
        write(&mut writer);
        let length = writer.length;
        let (kept, free) =
            core::mem::take(&mut self.free).split_at_mut(CacheLine::count_for(length));
        self.free = free;
        memory::publish(kept);
        &kept.as_bytes()[..length]
    }
}

/// Appends to the free memory.
pub(crate) struct Writer<'a> {
    room: &'a mut [u8],
    length: usize,
}

impl Extend<u8> for Writer<'_> {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        for byte in bytes {
            *self.room.get_mut(self.length).expect("the assets have used up the RAM") = byte;
            self.length += 1;
        }
    }
}
