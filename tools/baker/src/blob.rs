//! Lays out a baked entry: a header, then the parts that its spans point at.

use updraft_pack::{ALIGNMENT, Span};
use zerocopy::{Immutable, IntoBytes};

/// An entry under construction, whose header of type `H` is written last.
pub struct Blob<H> {
    bytes: Vec<u8>,
    header: std::marker::PhantomData<H>,
}

impl<H: IntoBytes + Immutable> Blob<H> {
    pub fn new() -> Self {
        Self { bytes: vec![0; size_of::<H>()], header: std::marker::PhantomData }
    }

    pub fn add(&mut self, part: &(impl IntoBytes + Immutable + ?Sized)) -> Span {
        self.pad();
        let word = |count: usize| u32::try_from(count).expect("an entry is far below 4 GiB").into();
        let span = Span { offset: word(self.bytes.len()), bytes: word(part.as_bytes().len()) };
        self.bytes.extend(part.as_bytes());
        span
    }

    pub fn finish(mut self, header: &H) -> Vec<u8> {
        self.pad();
        self.bytes[..size_of::<H>()].copy_from_slice(header.as_bytes());
        self.bytes
    }

    fn pad(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
    }
}
