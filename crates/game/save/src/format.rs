//! One copy of a save as bytes. docs/inside/saves.md has the layout.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::bits::{Reader, Writer};
use crate::chip::BLOCK_BYTES;
use crate::{OptionBits, Save, records, version_1};

pub(crate) const COPY_BLOCKS: u8 = 32;
pub(crate) const COPY_BYTES: usize = COPY_BLOCKS as usize * BLOCK_BYTES;
pub(crate) type Image = [u8; COPY_BYTES];

const MAGIC: [u8; 2] = *b"UD";
const VERSION: u8 = 2;

// Where each part starts. The first block is the same in every version.
const CHECKED: usize = 4;
const VERSION_BYTE: usize = 6;
const FLAGS: usize = 8;
const CLASSES: usize = 9;
const REWARDS: usize = 11;
const OPTION_COUNT: usize = 17;
const OPTIONS: usize = 18;
const RECORDS: usize = OPTIONS + OptionBits::ROOM_BITS as usize / 8;
const _: () = assert!(RECORDS + records::ROOM_BYTES == COPY_BYTES);

/// What a new chip holds. Unused bytes hold it too, so that a first save writes few blocks.
const ERASED: u8 = 0xFF;

/// What the first block says of a copy that is whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    /// Counts writes, and wraps.
    pub sequence: u8,
    /// It is from a later version, so the rest cannot be read.
    pub is_newer: bool,
}

impl Header {
    fn of(image: &Image) -> Option<Self> {
        let [a, b, c, d, first, second, version, sequence, ..] = *image;
        let is_whole = [first, second] == MAGIC && [a, b, c, d] == checksum(image);
        (is_whole && version > 0).then_some(Self { sequence, is_newer: version > VERSION })
    }

    pub fn follows(self, other: Self) -> bool {
        self.sequence.wrapping_sub(other.sequence).cast_signed() > 0
    }
}

/// Finds a whole copy in any of the byte orders that save converters write, and leaves it in ours.
pub(crate) fn straighten(image: &mut Image) -> Option<Header> {
    [1, 2, 4, 8].into_iter().find_map(|word_bytes| {
        let swap = |image: &mut Image| image.chunks_mut(word_bytes).for_each(<[u8]>::reverse);
        swap(image);
        Header::of(image).or_else(|| {
            swap(image);
            None
        })
    })
}

/// Emulators and flashcarts start a chip with either value.
pub(crate) fn is_blank(image: &Image) -> bool {
    matches!(image[0], 0 | ERASED) && image.iter().all(|&byte| byte == image[0])
}

fn checksum(image: &Image) -> [u8; 4] {
    const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(&image[CHECKED..]).to_be_bytes()
}

pub(crate) fn encode(save: &Save, sequence: u8) -> Image {
    let mut image = [ERASED; COPY_BYTES];
    image[CHECKED..FLAGS].copy_from_slice(&[MAGIC[0], MAGIC[1], VERSION, sequence]);
    image[FLAGS] =
        save.pilot.min(Save::LAST_PILOT) | save.licence << 3 | u8::from(save.has_seen_ending) << 6;
    image[CLASSES..REWARDS].copy_from_slice(&save.open_classes.to_be_bytes());
    image[REWARDS..OPTION_COUNT].copy_from_slice(&save.rewards);
    image[OPTION_COUNT] = save.options.used_bits;
    image[OPTIONS..RECORDS].copy_from_slice(&save.options.bytes);
    save.records.encode(&mut Writer { bytes: &mut image[RECORDS..], next_bit: 0 });
    let checksum = checksum(&image);
    image[..CHECKED].copy_from_slice(&checksum);
    image
}

/// Opens a copy of this version or an earlier one. Every number comes out within its range,
/// whatever the bytes are.
pub(crate) fn decode(image: &Image) -> Save {
    let mut save = Save::default();
    if image[VERSION_BYTE] == 1 {
        version_1::decode(image, &mut save);
    } else {
        (save.pilot, save.has_seen_ending) = (image[FLAGS] & 7, image[FLAGS] >> 6 & 1 == 1);
        save.record_licence(image[FLAGS] >> 3 & 7);
        save.open_classes = u16::from_be_bytes([image[CLASSES], image[CLASSES + 1]]);
        save.rewards.copy_from_slice(&image[REWARDS..OPTION_COUNT]);
        save.options.used_bits = image[OPTION_COUNT].min(OptionBits::ROOM_BITS);
        save.options.bytes.copy_from_slice(&image[OPTIONS..RECORDS]);
        save.records.decode(&mut Reader { bytes: &image[RECORDS..], next_bit: 0 });
    }
    save.pilot = save.pilot.min(Save::LAST_PILOT);
    save
}
