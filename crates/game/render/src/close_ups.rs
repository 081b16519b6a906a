//! Keeps the finest chunks of land that are in view in RAM; the rest stay in the cartridge.

use updraft_pack::Span;

/// How many textures are kept.
pub const SLOTS: usize = 48;
/// The cartridge takes about 0.5 ms over one, and a second would have to wait for the first.
const LOADS_PER_FRAME: u8 = 1;
/// The RDP may still be drawing the frame before this one.
const FRAMES_IN_FLIGHT: u32 = 2;

/// Room for [`SLOTS`] textures, and the means to fill it.
pub trait Shelf {
    /// Reads a span of the island's close-up entry into a slot, and returns the slot's address.
    /// The bytes need not be there until the list is run.
    fn load(&mut self, slot: usize, span: Span) -> u32;
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    address: u32,
    last_frame: u32,
}

/// Which chunk's texture is in which slot.
#[derive(Clone, Debug)]
pub(crate) struct CloseUps {
    /// Apart from the slots, so that a search reads few cache lines. Chunk 0 is never a close-up.
    chunks: [u16; SLOTS],
    slots: [Slot; SLOTS],
    frame: u32,
    loads_left: u8,
}

impl CloseUps {
    pub fn new() -> Self {
        let slots = [Slot::default(); SLOTS];
        Self { chunks: [0; SLOTS], slots, frame: FRAMES_IN_FLIGHT, loads_left: 0 }
    }

    /// A frame that is not in a hurry loads all that it wants.
    pub fn begin_frame(&mut self, is_hurried: bool) {
        self.frame = self.frame.wrapping_add(1);
        self.loads_left = if is_hurried { LOADS_PER_FRAME } else { u8::MAX };
    }

    /// The address of a chunk's texture, unless this frame has no time or room to load it.
    #[inline(never)]
    pub fn address(&mut self, chunk: u16, span: &Span, shelf: &mut dyn Shelf) -> Option<u32> {
        let index = match self.chunks.iter().position(|&held| held == chunk) {
            Some(index) => index,
            None => {
                self.loads_left = self.loads_left.checked_sub(1)?;
                let idle = |index: &usize| self.frame.wrapping_sub(self.slots[*index].last_frame);
                let index =
                    (0..SLOTS).max_by_key(idle).filter(|it| idle(it) >= FRAMES_IN_FLIGHT)?;
                self.chunks[index] = chunk;
                self.slots[index].address = shelf.load(index, *span);
                index
            }
        };
        self.slots[index].last_frame = self.frame;
        Some(self.slots[index].address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Counting(u32);

    impl Shelf for Counting {
        fn load(&mut self, _: usize, _: Span) -> u32 {
            self.0 += 1;
            self.0
        }
    }

    #[test]
    fn a_hurried_frame_loads_only_its_share() {
        let (mut close_ups, mut shelf) = (CloseUps::new(), Counting(0));
        for expected in [[Some(1), None, None], [Some(1), Some(2), None]] {
            close_ups.begin_frame(true);
            let found = [7, 8, 9].map(|it| close_ups.address(it, &Span::default(), &mut shelf));
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn a_texture_that_the_rdp_may_be_reading_is_kept() {
        let (mut close_ups, mut shelf) = (CloseUps::new(), Counting(0));
        close_ups.begin_frame(false);
        for chunk in (1..).take(SLOTS) {
            assert!(close_ups.address(chunk, &Span::default(), &mut shelf).is_some());
        }
        for is_free in [false, true] {
            close_ups.begin_frame(false);
            assert_eq!(close_ups.address(99, &Span::default(), &mut shelf).is_some(), is_free);
        }
    }
}
