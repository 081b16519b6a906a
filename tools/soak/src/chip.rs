//! The EEPROM: what a shard starts with, and what it must leave.

use crc::{CRC_32_ISO_HDLC, Crc};
use miette::{Result, ensure};
use updraft_save::{Key, Save, Status, image, read_image};

use crate::courses::Listed;

const CHIP_BYTES: usize = 512;
const COPY_BYTES: usize = CHIP_BYTES / 2;
/// These two are the same in every version: see docs/inside/saves.md.
const CHECKSUM_BYTES: usize = 4;
const VERSION_OFFSET: usize = 6;

/// What the chip holds at switching on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    Blank,
    /// A bronze in every task of the school, so that all are open and the ending is due.
    Graduate,
    Damaged,
    /// The save of a later version.
    Newer,
}

impl Chip {
    pub fn bytes(self, courses: &[Listed]) -> Vec<u8> {
        match self {
            Self::Blank => vec![0xFF; CHIP_BYTES],
            Self::Damaged => (0..=u8::MAX).cycle().take(CHIP_BYTES).collect(),
            Self::Graduate => {
                let mut save = Save::default();
                for course in courses.iter().filter(|course| course.is_school) {
                    save.record_score(Key::of(&course.name), 70).expect("every course fits");
                }
                image(&save).into()
            }
            Self::Newer => {
                let mut bytes = image(&Save::default());
                for copy in bytes.chunks_mut(COPY_BYTES) {
                    copy[VERSION_OFFSET] = u8::MAX;
                    let (checksum, rest) = copy.split_at_mut(CHECKSUM_BYTES);
                    let sum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(rest);
                    checksum.copy_from_slice(&sum.to_be_bytes());
                }
                bytes.into()
            }
        }
    }
}

/// Judges the chip `after` a run, in which `written` is the last save that was to reach it.
pub fn check(before: &[u8], after: &[u8], written: Option<&Save>) -> Result<()> {
    let Some(written) = written else {
        ensure!(before == after, "the save has changed, although nothing was to be written");
        return Ok(());
    };
    let (found, status) = read_image(after);
    ensure!(status == Status::Ready, "the save that is left opens as {status:?}");
    ensure!(found == *written, "the save is not the host's\nchip: {found:?}\nhost: {written:?}");
    // A damaged copy would hide behind the other until the next write was cut short.
    for copy in after.chunks(COPY_BYTES) {
        ensure!(read_image(copy).1 != Status::Unreadable, "one copy of the save is damaged");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chip_opens_as_what_it_stands_for() {
        let chips = [Chip::Blank, Chip::Graduate, Chip::Damaged, Chip::Newer];
        let statuses = [Status::Ready, Status::Ready, Status::Unreadable, Status::Newer];
        assert_eq!(chips.map(|chip| read_image(&chip.bytes(&[])).1), statuses);
    }

    #[test]
    fn a_changed_bit_a_lost_write_and_a_stray_write_all_fail() {
        let (blank, mut save) = (Chip::Blank.bytes(&[]), Save::default());
        let earlier = image(&save);
        save.record_score(Key::of("first-flight"), 90).unwrap();
        assert!(check(&blank, &image(&save), Some(&save)).is_ok());
        assert!(check(&blank, &blank, None).is_ok());

        assert!(check(&blank, &earlier, Some(&save)).is_err());
        assert!(check(&blank, &earlier, None).is_err());
        for index in 0..CHIP_BYTES {
            let mut damaged = image(&save);
            damaged[index] ^= 1;
            assert!(check(&blank, &damaged, Some(&save)).is_err(), "byte {index}");
        }
    }
}
