//! Reads the cartridge's asset pack.

use core::mem::take;
use core::ops::Range;

use updraft_console::cartridge::Cartridge;
use updraft_console::memory::CacheLine;
use updraft_formats::island::CHUNK_TEXTURE_BYTES;
use updraft_formats::pack::{Directory, Entry, Header, Kind, ROM_OFFSET};
use updraft_formats::{Damaged, Span};
use updraft_render::close_ups::{SLOTS, Shelf};
use zerocopy::IntoBytes;

const SLOT_LINES: usize = CacheLine::count_for(CHUNK_TEXTURE_BYTES);

/// Unwraps what was read from the cartridge. Without it there is no game to go on with.
pub fn intact<T>(parsed: Result<T, Damaged>) -> T {
    parsed.unwrap_or_else(|damage| panic!("{damage}"))
}

/// Loads entries into the RAM map's room for assets, for good.
pub struct Loader {
    cartridge: Cartridge,
    free: &'static mut [CacheLine],
    directory: Directory<'static>,
}

impl Loader {
    pub fn new(mut cartridge: Cartridge, mut free: &'static mut [CacheLine]) -> Self {
        let mut start = [CacheLine::default(); CacheLine::count_for(size_of::<Header>())];
        cartridge.read(ROM_OFFSET, &mut start);
        let lines = claim(&mut free, intact(Header::parse(start.as_bytes())).directory_bytes());
        cartridge.read(ROM_OFFSET, lines);
        let directory = intact(Directory::parse((*lines).as_bytes()));
        Self { cartridge, free, directory }
    }

    pub fn load(&mut self, kind: Kind, name: &str) -> &'static [u8] {
        let entry = self.find(kind, name);
        let bytes = entry.bytes.get() as usize;
        let lines = claim(&mut self.free, bytes);
        self.cartridge.read(ROM_OFFSET + entry.offset.get(), lines);
        &(*lines).as_bytes()[..bytes]
    }

    /// Where the appended test script is in the ROM. A release has none.
    pub fn script(&self) -> Range<u32> {
        let start = ROM_OFFSET + self.directory.header.script_offset.get();
        start..start + self.directory.header.script_bytes.get()
    }

    /// Ends the loading, and keeps the cartridge for what is read in flight.
    pub fn into_library(mut self, island: &str) -> Library {
        Library {
            close_up_offset: ROM_OFFSET + self.find(Kind::CloseUp, island).offset.get(),
            slots: claim(&mut self.free, SLOTS * CHUNK_TEXTURE_BYTES),
            spare_bytes: self.free.as_bytes().len(),
            cartridge: self.cartridge,
        }
    }

    fn find(&self, kind: Kind, name: &str) -> &'static Entry {
        let entry = self.directory.find(kind, name);
        entry.unwrap_or_else(|| panic!("the cartridge has no {kind:?} called {name}"))
    }
}

fn claim(free: &mut &'static mut [CacheLine], bytes: usize) -> &'static mut [CacheLine] {
    let parts = take(free).split_at_mut_checked(CacheLine::count_for(bytes));
    let (claimed, rest) = parts.expect("the assets do not fit in RAM");
    *free = rest;
    claimed
}

/// The cartridge in flight, and the slots that an island's finest textures are read into.
pub struct Library {
    pub cartridge: Cartridge,
    /// What is left of the room for assets.
    pub spare_bytes: usize,
    close_up_offset: u32,
    slots: &'static mut [CacheLine],
}

impl Shelf for Library {
    fn load(&mut self, slot: usize, span: Span) -> u32 {
        let lines = &mut self.slots[slot * SLOT_LINES..][..SLOT_LINES];
        self.cartridge.read(self.close_up_offset + span.offset.get(), lines);
        updraft_rdp::address(lines.as_bytes())
    }
}
