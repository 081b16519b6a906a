//! Opens a copy that release 1.0 wrote. docs/inside/saves.md has the layout.

use crate::format::Image;
use crate::{Key, Save, places};

const FLAGS: usize = 8;
const STICK: usize = 9;
const CALIBRATION: usize = 13;
const COUNTS: usize = 26;
const FINDS: usize = 28;
const SCORES: usize = 52;

/// Where each run of option bits was: its byte, its first bit, and how many. They now lie end to end.
const OPTIONS: [(usize, u8, u8); 12] = [
    (FLAGS, 2, 1),
    (CALIBRATION, 0, 8),
    (CALIBRATION + 1, 0, 8),
    (CALIBRATION + 2, 0, 8),
    (CALIBRATION + 3, 0, 8),
    (CALIBRATION + 4, 0, 8),
    (CALIBRATION + 5, 0, 8),
    (FLAGS, 3, 5),
    (STICK, 0, 5),
    (STICK + 1, 0, 8),
    (STICK + 2, 0, 8),
    (STICK + 3, 0, 1),
];

/// The class of each of a craft's tasks in that release. The first places are the gyrocopter's
/// tasks, and then the glider's.
const CLASSES: [u8; 9] = [0, 1, 1, 2, 2, 2, 3, 3, 3];
const CRAFT: u8 = 2;
const BRONZE_SCORE: u8 = 70;

/// Fills a new game's `save`.
pub(crate) fn decode(image: &Image, save: &mut Save) {
    save.has_seen_ending = image[FLAGS] & 1 != 0;
    save.pilot = image[STICK] >> 5;
    if image[FLAGS] & 2 != 0 {
        for &(byte, first_bit, bits) in &OPTIONS {
            let next_bit = save.options.used_bits;
            save.options.set(next_bit..next_bit + bits, image[byte] >> first_bit);
        }
    }
    let records = |bytes: core::ops::Range<usize>, count: u8| {
        let slots = image[bytes].as_chunks().0.iter().take(count.into());
        slots.map(|&[high, low, number]| (Key(u16::from_be_bytes([high, low])), number))
    };
    // There is room for all that the copy can hold, whatever the keys.
    for (key, bits) in records(FINDS..SCORES, image[COUNTS]) {
        _ = save.record_finds(key, bits);
    }
    for (key, score) in records(SCORES..image.len(), image[COUNTS + 1]) {
        _ = save.record_score(key, score);
    }
    record_what_was_earned(save);
}

/// That release worked out the classes and the licence from its own tasks, and saved neither.
fn record_what_was_earned(save: &mut Save) {
    let mut least_score = Save::TOP_SCORE;
    for (craft, tasks) in (0..CRAFT).zip(places::SCORED.chunks(CLASSES.len())) {
        let mut open_class = Save::LAST_CLASS;
        for (&key, &class) in tasks.iter().zip(&CLASSES) {
            let score = save.best_score(key).unwrap_or(0);
            least_score = least_score.min(score);
            if score < BRONZE_SCORE {
                open_class = open_class.min(class);
            }
        }
        save.record_open_class(craft, open_class);
    }
    // Medals are 10 points apart.
    save.record_licence(least_score.checked_sub(BRONZE_SCORE).map_or(0, |over| 1 + over / 10));
    // Only a graduate has seen the ending, even on a cartridge with another school.
    save.record_licence(save.has_seen_ending.into());
}
