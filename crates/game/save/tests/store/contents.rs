//! What a save holds, and that it comes back.

use std::slice;

use fastrand::Rng;
use updraft_save::{Full, Key, OptionBits, Save, image, read_image};

use crate::model::BLANK;
use crate::rig::{Rig, full_save, key, reseal};

#[test]
fn every_value_comes_back() {
    for save in (0..200).map(full_save).chain([Save::default()]) {
        assert_eq!(Rig::after(slice::from_ref(&save)).store.save(), &save);
    }
}

#[test]
fn only_a_better_score_or_a_new_find_is_news() {
    let mut save = Save::default();
    assert_eq!(save.best_score(key(0)), None);
    let news = [0, 0, 70, 69, 255, 100].map(|score| save.record_score(key(0), score).unwrap());
    assert_eq!(news, [true, false, true, false, true, false]);
    let news = [0, 0x81, 0x01, 0x02].map(|bits| save.record_finds(key(0), bits).unwrap());
    assert_eq!(news, [false, true, false, true]);
    assert_eq!((save.best_score(key(0)), save.finds(key(0))), (Some(100), 0x83));
}

#[test]
fn a_full_save_refuses_new_keys_until_unwanted_ones_go() {
    let mut save = full_save(1);
    let newcomer = (0..).map(key).find(|&it| save.best_score(it).is_none()).unwrap();
    assert_eq!(save.record_score(newcomer, 50), Err(Full));
    assert_eq!(save.record_finds(newcomer, 1), Err(Full));
    assert!(!save.forget_one(&|_| true));
    assert_eq!(save, full_save(1));
    assert_eq!(save.record_score(key(1), 100), Ok(true));

    assert!(save.forget_one(&|other| other != key(0)));
    assert_eq!(save.record_score(newcomer, 50), Ok(true));
    assert_eq!(save.best_score(key(0)), None);
    assert_eq!(save.best_score(key(2)), full_save(1).best_score(key(2)));

    while save.forget_one(&|_| false) {}
    let shipped = Key::of("first-flight");
    assert_eq!(save.best_score(shipped), full_save(1).best_score(shipped));
}

#[test]
fn a_licence_and_a_class_only_ever_rise() {
    let mut save = Save::default();
    for (given, licence, class) in [(2, 2, 2), (1, 2, 2), (255, 4, 3), (0, 4, 3)] {
        save.record_licence(given);
        [1, 7, 8, 255].into_iter().for_each(|craft| save.record_open_class(craft, given));
        assert_eq!(save.licence(), licence);
        assert_eq!([0, 1, 2, 7, 8].map(|craft| save.open_class(craft)), [0, class, 0, class, 0]);
    }
}

#[test]
fn erasing_progress_keeps_the_options_and_the_pilot() {
    let mut save = full_save(1);
    save.has_seen_ending = true;
    let mut expected = Save::default();
    (expected.options, expected.pilot) = (save.options, save.pilot);
    save.erase_progress();
    assert_eq!(save, expected);
}

#[test]
fn a_number_beyond_its_range_does_not_spill_into_its_neighbours() {
    let [mut wild, mut tame] = [Save::default(), Save::default()];
    (wild.pilot, tame.pilot) = (200, 5);
    wild.options.set(6..9, 255);
    tame.options.set(6..9, 7);
    assert_eq!(Rig::after(&[wild]).store.save(), &tame);
}

#[test]
fn an_option_beyond_those_saved_is_absent_and_setting_one_spares_the_rest() {
    let mut options = OptionBits::default();
    assert!(options.is_empty());
    options.set(5..13, 0xA5);
    options.set(0..5, 0);
    let found = [0..5, 5..13, 12..14, 13..14].map(|bits| options.get(bits));
    assert_eq!(found, [Some(0), Some(0xA5), None, None]);
}

#[test]
fn any_bytes_under_a_good_checksum_load_within_range_and_can_be_written_again() {
    let mut random = Rng::with_seed(64);
    for round in 0..2_000 {
        let mut memory = BLANK;
        memory[4..7].copy_from_slice(&[b'U', b'D', random.u8(1..=2)]);
        let ones = [0, 0, 0xFF, 0xEF][round % 4];
        memory[7..256].fill_with(|| random.u8(..) | ones);
        reseal(&mut memory);
        let save = read_image(&memory).0;
        assert!(save.pilot < 6 && save.licence() < 5);
        assert!(save.best_score(Key::of("first-flight")) <= Some(100));
        assert_eq!(read_image(&image(&save)).0, save);
    }
}

#[test]
fn what_has_been_earned_is_in_its_published_bytes() {
    let mut save = Save::default();
    (save.pilot, save.has_seen_ending, save.rewards) = (5, true, [1, 2, 3, 4, 5, 6]);
    save.record_licence(3);
    save.record_open_class(1, 2);
    save.record_open_class(7, 1);
    assert_eq!(image(&save)[6..17], [2, 0, 0b0101_1101, 0x40, 0x08, 1, 2, 3, 4, 5, 6]);
}
