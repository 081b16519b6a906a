//! What a save holds, and that it comes back.

use std::slice;

use fastrand::Rng;
use updraft_save::{Full, Key, Options, Save};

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
    assert_eq!(save.record_score(key(99), 50), Err(Full));
    assert_eq!(save.record_finds(key(99), 1), Err(Full));
    assert_eq!(save, full_save(1));
    assert_eq!(save.record_score(key(1), 100), Ok(true));

    save.retain(|other| other != key(0));
    assert_eq!(save.record_score(key(99), 50), Ok(true));
    assert_eq!(save.record_finds(key(99), 1), Ok(true));
    assert_eq!(save.best_score(key(0)), None);
    assert_eq!(save.best_score(key(67)), full_save(1).best_score(key(67)));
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
fn a_key_is_the_published_crc() {
    let mut save = Save::default();
    save.record_score(Key::of("123456789"), 42).unwrap();
    assert_eq!(Rig::after(&[save]).memory()[52..55], [0x29, 0xB1, 42]);
}

#[test]
fn a_number_beyond_its_range_does_not_spill_into_its_neighbours() {
    let [mut wild, mut tame] = [Save::default(), Save::default()];
    let rest = Options::default();
    (wild.pilot, tame.pilot) = (200, 5);
    wild.options = Some(Options { curve: 255, rumble: 255, music: 255, units: 255, ..rest });
    tame.options = Some(Options { curve: 2, rumble: 3, music: 10, units: 1, ..rest });
    assert_eq!(Rig::after(&[wild]).store.save(), &tame);
}

#[test]
fn any_bytes_under_a_good_checksum_load_within_range() {
    let mut random = Rng::with_seed(64);
    for _ in 0..500 {
        let mut memory = BLANK;
        memory[4..7].copy_from_slice(b"UD\x01");
        memory[7..256].fill_with(|| random.u8(..));
        memory[8] |= 2;
        memory[52..54].copy_from_slice(&[0x29, 0xB1]);
        reseal(&mut memory);
        let save = Rig::holding(&memory).store.save().clone();
        let Options { curve, music, effects, ghost, .. } = save.options.unwrap();
        assert!(save.pilot < 6 && curve < 3 && ghost < 3 && music.max(effects) <= 10);
        assert!(save.best_score(Key::of("123456789")) <= Some(100));
    }
}
