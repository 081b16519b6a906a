//! What one frame's list reads from the cartridge.

use core::cell::{Cell, RefCell};

use updraft_geometry::Baked;

use crate::ledger::Ledger;
use crate::{ALIGNMENT, Span};

/// RAM for the RSP and the RDP to read, and the means to fill it.
pub trait Shelf {
    /// The address of its first byte, as a draw list names it.
    fn address(&self) -> u32;

    /// Its size, of which at most [`STOCK_BYTES`](crate::STOCK_BYTES) are used.
    fn bytes(&self) -> usize;

    /// Copies bytes from an offset in the pack to one in the shelf. They need not be there until
    /// the list is run. All three numbers are multiples of [`ALIGNMENT`].
    fn fetch(&mut self, from_offset: u32, to_offset: u32, bytes: u32);
}

/// A [`Shelf`] for a host, which has the whole pack at hand.
pub struct HostShelf<'a> {
    /// What is copied from.
    pub pack: &'a [u8],
    /// What is copied to.
    pub room: &'a mut [u8],
}

impl Shelf for HostShelf<'_> {
    fn address(&self) -> u32 {
        Baked::from(&*self.room).address
    }

    fn bytes(&self) -> usize {
        self.room.len()
    }

    fn fetch(&mut self, from_offset: u32, to_offset: u32, bytes: u32) {
        let [from, to, bytes] = [from_offset, to_offset, bytes].map(|it| it as usize);
        self.room[to..][..bytes].copy_from_slice(&self.pack[from..][..bytes]);
    }
}

/// What a frame asked of the cartridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fetched {
    /// What it has to read before the list is run.
    pub bytes: u32,
    /// Whether something was put off, to keep within an allowance.
    pub is_short: bool,
    /// Whether the stock had no room for something.
    pub is_out_of_room: bool,
}

/// Knows which parts of the pack are on a [`Shelf`].
#[derive(Clone, Debug, Default)]
pub struct Stock(RefCell<Ledger>);

impl Stock {
    /// Supplies one frame while `build` makes its list. The list before the last one must have
    /// been drawn by now, and the shelf must always be the same.
    #[inline]
    pub fn frame(&mut self, shelf: &mut dyn Shelf, build: impl FnOnce(&Supply)) -> Fetched {
        self.0.get_mut().begin_frame(shelf.bytes());
        let (address, shelf) = (shelf.address(), RefCell::new(shelf));
        let fetch = &|from, to, bytes| shelf.borrow_mut().fetch(from, to, bytes);
        let supply = Supply { ledger: &self.0, fetch, address, fetched: Cell::default() };
        build(&supply);
        supply.fetched()
    }
}

/// Gives a frame the address of any part of the pack, fetching what is not in RAM yet.
///
/// A part is a [`Span`] within an entry, and must always be asked for with the same length. Only
/// the RSP and the RDP can read it, and only in this frame's list. Parts of about 4 KiB or less
/// find room most easily.
pub struct Supply<'a> {
    ledger: &'a RefCell<Ledger>,
    /// See [`Shelf::fetch`].
    fetch: &'a dyn Fn(u32, u32, u32),
    address: u32,
    fetched: Cell<Fetched>,
}

impl Supply<'_> {
    /// Where to find something that the picture must have, unless the stock is full.
    #[inline]
    pub fn need(&self, entry_offset: u32, span: &Span) -> Option<Baked> {
        self.want(entry_offset, span, u32::MAX)
    }

    /// The same for something that can wait: it is not fetched if the frame would then have
    /// fetched more than `most_bytes`, or if the stock is too crowded for what cannot wait.
    // Called from many places, dozens of times a frame.
    #[inline(never)]
    pub fn want(&self, entry_offset: u32, span: &Span, most_bytes: u32) -> Option<Baked> {
        let offset = entry_offset + span.offset.get();
        let found = self.ledger.borrow_mut().find(offset);
        let place = found.or_else(|| self.order(offset, span.bytes.get(), most_bytes))?;
        Some(Baked { address: self.address.wrapping_add(place), bytes: span.bytes.get() as usize })
    }

    /// The same for something that this frame does not miss, if it cannot be had.
    pub fn foresee(&self, entry_offset: u32, span: &Span, most_bytes: u32) -> Option<Baked> {
        if self.ledger.borrow().is_very_busy() {
            return None;
        }
        let most_bytes = if self.ledger.borrow().is_busy() { 0 } else { most_bytes };
        let before = self.fetched.get();
        let found = self.want(entry_offset, span, most_bytes);
        if found.is_none() {
            self.fetched.set(before);
        }
        found
    }

    /// What has been asked so far.
    pub fn fetched(&self) -> Fetched {
        self.fetched.get()
    }

    #[cold]
    fn order(&self, offset: u32, bytes: u32, most_bytes: u32) -> Option<u32> {
        let bytes = u32::try_from((bytes as usize).next_multiple_of(ALIGNMENT)).ok()?;
        let before = self.fetched.get();
        if before.bytes + bytes > most_bytes {
            self.fetched.set(Fetched { is_short: true, ..before });
            return None;
        }
        let mut ledger = self.ledger.borrow_mut();
        let may_add = most_bytes == u32::MAX || !ledger.is_crowded();
        let Some(place) = may_add.then(|| ledger.add(offset, bytes)).flatten() else {
            self.fetched.set(Fetched { is_out_of_room: true, ..before });
            return None;
        };
        (self.fetch)(offset, place, bytes);
        self.fetched.set(Fetched { bytes: before.bytes + bytes, ..before });
        Some(place)
    }
}
