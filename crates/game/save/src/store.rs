//! The chip's two copies: which to load, which to write over, and when.

use updraft_rumble::{Bus, CartridgeBus, Controllers};

use crate::Save;
use crate::chip::{self, State};
use crate::format::{self, COPY_BLOCKS, COPY_BYTES, Header, Image};
use crate::writer::{Progress, Writer};

const COPIES: u8 = 2;
/// About 45 ms, twice what a write that began just before a reset can take.
const BOOT_POLLS: u8 = 64;

/// Whether progress is being kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// All that was asked for is on the chip. A blank chip is ready too.
    #[default]
    Ready,
    /// Losing power now would leave the save before.
    Writing,
    /// The chip held something that is not a save. The next write replaces it.
    Unreadable,
    /// The chip holds a save from a later version. Writes wait for [`Store::overwrite_newer`].
    Newer,
    /// There is no EEPROM, so nothing is kept.
    NoChip,
    /// The chip stays busy or does not keep what is written. If it could be read at boot, the
    /// next write tries again.
    Faulty,
}

/// Where the next copy goes: always over the one that is not the latest.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// The address of its first block.
    start: u8,
    sequence: u8,
}

impl Place {
    fn next(self) -> Self {
        Self { start: COPY_BLOCKS - self.start, sequence: self.sequence.wrapping_add(1) }
    }
}

/// Keeps a [`Save`] on the cartridge's EEPROM.
#[derive(Debug)]
pub struct Store {
    save: Save,
    status: Status,
    /// `None` if the chip could not be read: what it holds is then never written over.
    place: Option<Place>,
    /// Copies of `save` still to be begun.
    owed: u8,
    writer: Option<Writer>,
}

impl Store {
    /// Reads the chip, blocking for about 60 ms of console time and at most 160.
    pub fn load(controllers: &mut Controllers<impl Bus + CartridgeBus>) -> Self {
        let (bus, mut store) = (controllers.cartridge_now(), Self::empty());
        match wait_for_chip(bus) {
            State::Ready => store.take_latest(|start, image| read_copy(bus, start, image)),
            State::Busy => store.status = Status::Faulty,
            State::Missing => store.status = Status::NoChip,
        }
        store
    }

    fn empty() -> Self {
        // Unless a save is found, the first write fills both copies, so that nothing outranks it.
        let (save, status) = Default::default();
        Self { save, status, place: None, owed: COPIES, writer: None }
    }

    fn take_latest(&mut self, mut read_copy: impl FnMut(u8, &mut Image) -> Option<Header>) {
        let mut latest: Option<Header> = None;
        self.place = Some(Place::default());
        for start in [0, COPY_BLOCKS] {
            let mut image = [0; COPY_BYTES];
            match read_copy(start, &mut image) {
                Some(header) if latest.is_none_or(|other| header.follows(other)) => {
                    latest = Some(header);
                    self.place = Some(Place { start, sequence: header.sequence }.next());
                    (self.save, self.status, self.owed) = if header.is_newer {
                        (Save::default(), Status::Newer, COPIES)
                    } else {
                        (format::decode(&image), Status::Ready, 0)
                    };
                }
                None if latest.is_none() && !format::is_blank(&image) => {
                    self.status = Status::Unreadable;
                }
                _ => {}
            }
        }
    }

    /// The save that was last handed over; until then the one loaded, or a new game.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// How things stand.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Has `save` written, unless the chip holds it already. Makes no transfer.
    ///
    /// A write in hand is finished first, and only the last save to arrive meanwhile follows it.
    pub fn write(&mut self, save: &Save) {
        if self.save != *save {
            self.save.clone_from(save);
            self.owed = self.owed.max(1);
        }
        if self.owed > 0 && self.place.is_some() && self.status != Status::Newer {
            self.status = Status::Writing;
        }
    }

    /// Has `remains` written over both copies, so that what is erased cannot come back when one
    /// is damaged. Like any write, it spares a newer version's save.
    pub fn erase(&mut self, remains: &Save) {
        self.owed = COPIES;
        self.write(remains);
    }

    /// Gives up a newer version's save for [`Store::save`]. Ask the player first.
    pub fn overwrite_newer(&mut self) {
        if self.status == Status::Newer {
            self.status = Status::Writing;
        }
    }

    /// Goes on with a write, if the frame has room. Call it after each [`Controllers::update`].
    #[inline]
    pub fn update(&mut self, controllers: &mut Controllers<impl Bus + CartridgeBus>) {
        if self.status == Status::Writing
            && let Some(bus) = controllers.cartridge_turn()
        {
            self.advance(bus);
        }
    }

    /// Out of line, so that frames without a write do not pay for it in the instruction cache.
    #[inline(never)]
    fn advance(&mut self, bus: &mut impl CartridgeBus) {
        let Some(place) = self.place else { return };
        let Some(writer) = &mut self.writer else {
            // Encoding has a turn to itself, in place of the transfers.
            let image = format::encode(&self.save, place.sequence);
            (self.writer, self.owed) = (Some(Writer::new(image, place.start)), self.owed - 1);
            return;
        };
        match writer.advance(bus) {
            Progress::Working => return,
            Progress::Done => {
                self.place = Some(place.next());
                if self.owed == 0 {
                    self.status = Status::Ready;
                }
            }
            Progress::Failed => {
                (self.status, self.owed) = (Status::Faulty, COPIES.min(self.owed + 1));
            }
        }
        self.writer = None;
    }
}

/// What [`Store::load`] would make of a chip that holds these bytes, as an emulator's file does.
/// Where they run short, the chip is blank.
pub fn read_image(bytes: &[u8]) -> (Save, Status) {
    let mut store = Store::empty();
    store.take_latest(|start, image| {
        *image = *bytes.get(usize::from(start) * chip::BLOCK_BYTES..)?.first_chunk()?;
        format::straighten(image)
    });
    (store.save, store.status)
}

/// The bytes of a chip that holds `save`.
pub fn image(save: &Save) -> [u8; 2 * COPY_BYTES] {
    let copies = [0, 1].map(|sequence| format::encode(save, sequence));
    core::array::from_fn(|index| copies.as_flattened()[index])
}

fn wait_for_chip(bus: &mut impl CartridgeBus) -> State {
    let mut state = State::Missing;
    for _ in 0..BOOT_POLLS {
        state = chip::poll(bus);
        if state == State::Ready {
            break;
        }
    }
    state
}

/// A reply can be damaged on its way, so a copy that looks broken is read a second time.
fn read_copy(bus: &mut impl CartridgeBus, start: u8, image: &mut Image) -> Option<Header> {
    for _ in 0..2 {
        for (block, address) in image.as_chunks_mut().0.iter_mut().zip(start..) {
            *block = chip::read(bus, address);
        }
        let header = format::straighten(image);
        if header.is_some() || format::is_blank(image) {
            return header;
        }
    }
    None
}
