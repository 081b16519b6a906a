//! Reads the cartridge's asset pack.

use core::mem::take;
use core::ops::Range;

use updraft_console::cartridge::Cartridge;
use updraft_console::memory::CacheLine;
use updraft_console::streaming::Streamed;
use updraft_formats::pack::Kind;
use updraft_game::{LOGBOOK_BYTES, World};
use updraft_island::Island;
use updraft_pack::{
    Directory, Entry, Header, LEAST_STOCK_BYTES, Pack, STOCK_BYTES, Shelf, intact, rom_offset,
};
use updraft_render::Renderer;
use updraft_world::terrain::Terrain;
use zerocopy::IntoBytes;

/// An island is read this much at a time, which takes 13 ms.
const PIECE_LINES: usize = CacheLine::count_for(64 * 1024);
/// What the game asks for passes through a buffer of this size.
const BUFFER_LINES: usize = 64;

/// The pack in the cartridge.
pub struct Reader {
    pub cartridge: Cartridge,
    /// Where the pack starts in the ROM.
    offset: u32,
    directory: Directory<'static>,
}

impl Reader {
    /// Where an entry starts in the ROM.
    pub fn rom_offset(&self, kind: Kind, name: &str) -> u32 {
        self.offset + self.find(kind, name).offset.get()
    }

    fn find(&self, kind: Kind, name: &str) -> &'static Entry {
        let entry = self.directory.find(kind, name);
        entry.unwrap_or_else(|| panic!("the cartridge has no {kind:?} called {name}"))
    }
}

impl Pack for Reader {
    fn directory(&self) -> Directory<'_> {
        self.directory
    }

    fn read(&mut self, entry: &Entry, bytes: &mut [u8]) {
        let mut buffer = [CacheLine::default(); BUFFER_LINES];
        let offsets = (self.offset + entry.offset.get()..).step_by(size_of_val(&buffer));
        for (part, offset) in bytes.chunks_mut(size_of_val(&buffer)).zip(offsets) {
            self.cartridge.read(offset, &mut buffer[..CacheLine::count_for(part.len())]);
            part.copy_from_slice(&buffer.as_bytes()[..part.len()]);
        }
    }
}

/// Loads entries into the RAM map's room for assets, for good.
pub struct Loader {
    pub reader: Reader,
    free: &'static mut [CacheLine],
}

impl Loader {
    pub fn new(mut cartridge: Cartridge, mut free: &'static mut [CacheLine]) -> Self {
        let mut start = [CacheLine::default(); CacheLine::count_for(size_of::<Header>())];
        cartridge.read(0, &mut start);
        let offset = intact(rom_offset(start.as_bytes()));
        cartridge.read(offset, &mut start);
        let lines = claim(&mut free, intact(Header::parse(start.as_bytes())).directory_bytes());
        cartridge.read(offset, lines);
        let directory = intact(Directory::parse((*lines).as_bytes()));
        Self { reader: Reader { cartridge, offset, directory }, free }
    }

    pub fn load(&mut self, kind: Kind, name: &str) -> &'static [u8] {
        self.load_entry(self.reader.find(kind, name))
    }

    fn load_entry(&mut self, entry: &Entry) -> &'static [u8] {
        let bytes = entry.bytes.get() as usize;
        let lines = claim(&mut self.free, bytes);
        self.reader.cartridge.read(self.reader.offset + entry.offset.get(), lines);
        &(*lines).as_bytes()[..bytes]
    }

    /// A renderer, with what it keeps in RAM.
    pub fn renderer(&mut self, depth_address: u32) -> Renderer<'static> {
        Renderer::new(self.reader.directory, |entry| self.load_entry(entry), depth_address)
    }

    /// Where the appended test script is in the ROM. A release has none.
    pub fn script(&self) -> Range<u32> {
        let header = self.reader.directory.header;
        let start = self.reader.offset + header.script_offset.get();
        start..start + header.script_bytes.get()
    }

    /// Sets room aside for what is read later: the largest island, and the stock.
    pub fn into_library(mut self) -> Library {
        let islands = self.reader.directory.all().iter().filter(|entry| entry.is(Kind::Island));
        let largest_bytes = islands.map(|entry| entry.bytes.get()).max().unwrap_or(0) as usize;
        let logbook = claim(&mut self.free, LOGBOOK_BYTES).as_mut_bytes().first_chunk_mut();
        let island_room = claim(&mut self.free, largest_bytes);
        let stock_bytes = self.free.as_bytes().len().clamp(LEAST_STOCK_BYTES, STOCK_BYTES);
        Library {
            logbook: logbook.expect("so much was claimed"),
            island_room,
            island: None,
            stock_room: Streamed::new(claim(&mut self.free, stock_bytes)),
            stock_bytes,
            close_up_offset: 0,
            spare_bytes: self.free.as_bytes().len(),
            reader: self.reader,
        }
    }
}

fn claim(free: &mut &'static mut [CacheLine], bytes: usize) -> &'static mut [CacheLine] {
    let parts = take(free).split_at_mut_checked(CacheLine::count_for(bytes));
    let (claimed, rest) = parts.expect("the assets do not fit in RAM");
    *free = rest;
    claimed
}

/// The cartridge in play, and the RAM whose contents come and go.
pub struct Library {
    pub reader: Reader,
    /// What is left of the room for assets.
    pub spare_bytes: usize,
    /// The directory's index of the island that is in its room.
    pub island: Option<u16>,
    /// Where in the pack that island's close-up entry is.
    pub close_up_offset: u32,
    island_room: &'static mut [CacheLine],
    stock_room: Streamed,
    stock_bytes: usize,
    logbook: &'static mut [u8; LOGBOOK_BYTES],
}

impl Library {
    /// Replaces the island, calling `meanwhile` often. No list that draws the old one may remain.
    pub fn load_island(&mut self, index: u16, meanwhile: &mut dyn FnMut()) {
        let entry = &self.reader.directory.all()[usize::from(index)];
        let lines = &mut self.island_room[..CacheLine::count_for(entry.bytes.get() as usize)];
        let offsets = (self.reader.offset + entry.offset.get()..)
            .step_by(PIECE_LINES * size_of::<CacheLine>());
        for (piece, offset) in lines.chunks_mut(PIECE_LINES).zip(offsets) {
            self.reader.cartridge.read(offset, piece);
            meanwhile();
        }
        self.close_up_offset = self.reader.find(Kind::CloseUp, entry.stem()).offset.get();
        self.island = Some(index);
    }

    /// What a step of the game is lent.
    pub fn world(&mut self) -> World<'_> {
        World { terrain: terrain(self.island_room), pack: &mut self.reader, logbook: self.logbook }
    }

    /// What a frame is drawn from.
    pub fn scenery(&mut self) -> (Terrain<'_>, impl Shelf) {
        let shelf = StockRoom {
            reader: &mut self.reader,
            lines: &mut self.stock_room,
            bytes: self.stock_bytes,
        };
        (terrain(self.island_room), shelf)
    }
}

#[inline(never)]
fn terrain(island: &[CacheLine]) -> Terrain<'_> {
    Terrain::new(intact(Island::parse(island.as_bytes())))
}

/// Where land, models and art are read into as they are drawn.
struct StockRoom<'a> {
    reader: &'a mut Reader,
    lines: &'a mut Streamed,
    bytes: usize,
}

impl Shelf for StockRoom<'_> {
    fn address(&self) -> u32 {
        self.lines.address()
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn fetch(&mut self, from_offset: u32, to_offset: u32, bytes: u32) {
        let [first, count] = [to_offset, bytes].map(|it| CacheLine::count_for(it as usize));
        let Reader { cartridge, offset, .. } = self.reader;
        self.lines.fill(cartridge, *offset + from_offset, first..first + count);
    }
}
