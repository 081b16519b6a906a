//! What a course is called in a save.

use crc::{CRC_16_IBM_3740, Crc, NoTable};

/// Names a task or a level in a save, whatever is added, removed or reordered around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u16);

impl Key {
    /// The key of a file's name, without its folder or extension. This function never changes.
    ///
    /// A key has 16 bits, so two names can share one: refuse that when the ROM is built.
    pub const fn of(name: &str) -> Self {
        Self(Crc::<u16, NoTable>::new(&CRC_16_IBM_3740).checksum(name.as_bytes()))
    }

    /// The key of a name that is in two parts.
    pub const fn joined(name: &str, suffix: &str) -> Self {
        let crc = Crc::<u16, NoTable>::new(&CRC_16_IBM_3740);
        let mut digest = crc.digest();
        digest.update(name.as_bytes());
        digest.update(suffix.as_bytes());
        Self(digest.finalize())
    }
}
