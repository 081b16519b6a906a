//! One copy of a save as bytes. docs/saves.md has the layout.

use core::array;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use heapless::VecView;

use crate::chip::BLOCK_BYTES;
use crate::save::Record;
use crate::{Key, Options, Save, Travel};

pub(crate) const COPY_BLOCKS: u8 = 32;
pub(crate) const COPY_BYTES: usize = COPY_BLOCKS as usize * BLOCK_BYTES;
pub(crate) type Image = [u8; COPY_BYTES];

const MAGIC: [u8; 2] = *b"UD";
const VERSION: u8 = 1;

// Where each part starts. The first block is the same in every version.
const CHECKED: usize = 4;
const SETTINGS: usize = 8;
const CALIBRATION: usize = 13;
const COUNTS: usize = 26;
const FINDS: usize = 28;
const SCORES: usize = FINDS + Save::MOST_FINDS * RECORD_BYTES;

const RECORD_BYTES: usize = 3;
const _: () = assert!(SCORES + Save::MOST_SCORES * RECORD_BYTES == COPY_BYTES);

/// What a new chip holds. Unused records hold it too, so that a first save writes few blocks.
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
    pub fn of(image: &Image) -> Option<Self> {
        let [a, b, c, d, first, second, version, sequence, ..] = *image;
        let is_whole = [first, second] == MAGIC && [a, b, c, d] == checksum(image);
        (is_whole && version > 0).then_some(Self { sequence, is_newer: version > VERSION })
    }

    pub fn follows(self, other: Self) -> bool {
        self.sequence.wrapping_sub(other.sequence).cast_signed() > 0
    }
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
    let options = save.options.unwrap_or_default().within_range();
    let flags = [
        save.has_seen_ending,
        save.options.is_some(),
        options.calibration.is_some(),
        options.invert_pitch,
        options.long_pulses,
        options.widescreen,
        options.frame_meter,
        options.hints,
    ];
    let mut image = [ERASED; COPY_BYTES];
    image[CHECKED..SETTINGS].copy_from_slice(&[MAGIC[0], MAGIC[1], VERSION, sequence]);
    image[SETTINGS..FINDS].fill(0);
    image[SETTINGS..CALIBRATION].copy_from_slice(&[
        flags.iter().rfold(0, |byte, &flag| byte << 1 | u8::from(flag)),
        options.dead_zone | save.pilot.min(Save::LAST_PILOT) << 5,
        options.curve | options.layout << 2 | options.rumble << 4 | options.ghost << 6,
        options.music | options.effects << 4,
        options.units,
    ]);
    let axes = image[CALIBRATION..].as_chunks_mut().0;
    for (bytes, axis) in axes.iter_mut().zip(options.calibration.unwrap_or_default()) {
        *bytes = [axis.centre.cast_unsigned(), axis.below, axis.above];
    }
    image[COUNTS] = encode_records(&save.finds, &mut image[FINDS..SCORES]);
    image[COUNTS + 1] = encode_records(&save.scores, &mut image[SCORES..]);
    let checksum = checksum(&image);
    image[..CHECKED].copy_from_slice(&checksum);
    image
}

/// Returns how many there are.
fn encode_records(records: &[Record], bytes: &mut [u8]) -> u8 {
    let mut count = 0;
    for (slot, record) in bytes.as_chunks_mut().0.iter_mut().zip(records) {
        let [high, low] = record.key.0.to_be_bytes();
        *slot = [high, low, record.value];
        count += 1;
    }
    count
}

/// Every number comes out within its range, whatever the bytes are.
pub(crate) fn decode(image: &Image) -> Save {
    let [flags, stick, choices, volumes, units] = array::from_fn(|index| image[SETTINGS + index]);
    let [has_seen_ending, has_options, is_calibrated, switches @ ..]: [bool; 8] =
        array::from_fn(|bit| flags >> bit & 1 == 1);
    let [invert_pitch, long_pulses, widescreen, frame_meter, hints] = switches;
    let axis = |start: usize| Travel {
        centre: image[start].cast_signed(),
        below: image[start + 1],
        above: image[start + 2],
    };
    let options = Options {
        curve: choices & 3,
        invert_pitch,
        calibration: is_calibrated.then_some([axis(CALIBRATION), axis(CALIBRATION + 3)]),
        dead_zone: stick & 31,
        layout: choices >> 2 & 3,
        rumble: choices >> 4 & 3,
        long_pulses,
        widescreen,
        frame_meter,
        music: volumes & 15,
        effects: volumes >> 4,
        units: units & 1,
        ghost: choices >> 6,
        hints,
    };
    let mut save = Save {
        options: has_options.then_some(options.within_range()),
        pilot: (stick >> 5).min(Save::LAST_PILOT),
        has_seen_ending,
        ..Save::default()
    };
    decode_records(&image[FINDS..SCORES], image[COUNTS], u8::MAX, &mut save.finds);
    decode_records(&image[SCORES..], image[COUNTS + 1], Save::TOP_SCORE, &mut save.scores);
    save
}

fn decode_records(bytes: &[u8], count: u8, greatest: u8, records: &mut VecView<Record>) {
    let slots = bytes.as_chunks().0.iter().take(count.into());
    records.extend(slots.map(|&[high, low, value]: &[u8; RECORD_BYTES]| Record {
        key: Key(u16::from_be_bytes([high, low])),
        value: value.min(greatest),
    }));
}
