//! What fits once later releases have filled every place, and that their saves are kept meanwhile.

use updraft_save::{Key, Save, image, read_image};

use crate::rig::{key, reseal};
use crate::version_1::key_of;

/// A copy whose records are these numbers of so many bits, packed as docs/inside/saves.md says.
fn copy_with(numbers: impl IntoIterator<Item = (u16, usize)>) -> Vec<u8> {
    let mut copy = image(&Save::default())[..256].to_vec();
    copy[41..].fill(0xFF);
    let bits = numbers.into_iter().flat_map(|(it, bits)| (0..bits).map(move |bit| it >> bit & 1));
    for (index, bit) in bits.enumerate() {
        copy[41 + index / 8] ^= u8::from(bit == 0) << (index % 8);
    }
    reseal(&mut copy);
    copy
}

/// 100 scores, each of its place's number, and 128 hidden things.
fn every_place_filled() -> Vec<u8> {
    let scores = (1..=100).map(|number| (number, 7));
    copy_with(
        [(0, 1)].into_iter().chain(scores).chain([(0, 1)]).chain([(255, 8); 16]).chain([(0, 7)]),
    )
}

#[test]
fn places_that_this_release_does_not_know_are_written_back() {
    let copy = every_place_filled();
    let save = read_image(&copy).0;
    assert_eq!(save.best_score(Key::of("skyshot-3")), Some(26));
    assert_eq!(save.finds(Key::of("free-cinder-glider")), 255);
    assert_eq!(image(&save)[..256], copy);
}

#[test]
fn beside_every_place_there_is_room_for_29_courses_with_secrets_or_41_without() {
    for (finds, room) in [(255, 29), (0, 41)] {
        let mut save = read_image(&every_place_filled()).0;
        // The greatest key costs the most.
        let greatest = (0..).find(|number| key_of(&format!("task-{number}")) >= 0xFFF0).unwrap();
        for own in (1..room).chain([greatest]).map(key) {
            assert_eq!(save.record_score(own, 100), Ok(true));
            assert_eq!(save.record_finds(own, finds), Ok(finds != 0));
        }
        assert!(save.record_score(key(0), 100).is_err());
        assert_eq!(read_image(&image(&save)).0, save);
    }
}

#[test]
fn a_course_that_was_saved_by_its_key_moves_into_the_place_that_it_has_since_been_given() {
    let key = key_of("ridge-run");
    let empty_tables = [(1, 1)].into_iter().chain([(0, 1); 100]).chain([(1, 1), (0, 16)]);
    let bands = std::iter::repeat_n((1, 1), usize::from(key >> 10));
    let record = [(0, 1), (key, 10), (1, 1), (88, 7), (1, 1), (5, 8)];
    let copy = copy_with(empty_tables.chain([(1, 7)]).chain(bands).chain(record));

    let mut expected = Save::default();
    expected.record_score(Key::of("ridge-run"), 87).unwrap();
    expected.record_finds(Key::of("ridge-run"), 5).unwrap();
    assert_eq!(read_image(&copy).0, expected);
}
