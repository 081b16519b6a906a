//! Which of a task's rings, targets or other things are done.

use updraft_formats::task::{MOST_RINGS, MOST_TARGETS};

use super::far::Far;

const _: () = assert!(MOST_RINGS <= u32::BITS as usize && MOST_TARGETS <= u32::BITS as usize);

/// A set of indices into one of a task's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    bits: u32,
    /// Kept, since the console has no instruction that counts bits.
    count: u8,
}

impl Tally {
    /// Whether the thing with this index is done.
    pub fn contains(self, index: usize) -> bool {
        index < u32::BITS as usize && self.bits >> index & 1 == 1
    }

    /// How many are.
    pub fn count(self) -> usize {
        self.count.into()
    }

    /// A bit for each index, the lowest for 0.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// The things that are not done, with their indices.
    pub fn remaining<T>(self, things: &[T]) -> impl Iterator<Item = (usize, &T)> {
        self.remaining_but(Far::default(), things)
    }

    /// Likewise, leaving out those that are far.
    pub(super) fn remaining_but<T>(
        self,
        far: Far,
        things: &[T],
    ) -> impl Iterator<Item = (usize, &T)> {
        let both = Self { bits: self.bits | far.0, ..self };
        things.iter().enumerate().filter(move |&(index, _)| !both.contains(index))
    }

    pub(crate) fn insert(&mut self, index: usize) {
        self.count += u8::from(!self.contains(index));
        self.bits |= 1 << index;
    }
}
