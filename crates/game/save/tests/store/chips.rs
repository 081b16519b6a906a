//! Chips that are missing, odd or failing, and what they may hold.

use fastrand::Rng;
use updraft_save::{Key, Save, Status};

use crate::model::{BLANK, Wire};
use crate::rig::{Rig, full_save, reseal};

#[test]
fn a_blank_or_junk_filled_chip_starts_a_new_game_and_then_keeps_it() {
    let mut random = Rng::with_seed(64);
    let junk = (0..50).map(|_| (BLANK.map(|_| random.u8(..)), Status::Unreadable));
    for (memory, status) in junk.chain([(BLANK, Status::Ready), ([0; 512], Status::Ready)]) {
        let mut rig = Rig::holding(&memory);
        rig.run(10);
        assert_eq!((rig.store.status(), rig.store.save()), (status, &Save::default()));
        assert_eq!(rig.memory(), memory);
        assert_eq!(rig.write(&full_save(1)), Status::Ready);
        assert_eq!(rig.reloaded(), full_save(1));
    }
}

#[test]
fn a_chip_of_16_kbit_works_and_its_other_blocks_are_left_alone() {
    let wire = Wire::holding(&[0xFF; 2048]);
    wire.chip().id = Some(0x00C0);
    let mut rig = Rig::boot(wire);
    assert_eq!(rig.write(&full_save(1)), Status::Ready);
    assert_eq!(rig.reloaded(), full_save(1));
    assert_eq!(rig.memory()[512..], [0xFF; 1536]);
}

#[test]
fn a_chip_that_cannot_be_read_at_boot_is_never_written() {
    let ids = [(None, Status::NoChip), (Some(0), Status::NoChip), (Some(0x80), Status::Faulty)];
    for (id, status) in ids {
        let wire = Wire::holding(&BLANK);
        wire.chip().id = id;
        wire.chip().is_stuck = true;
        let mut rig = Rig::boot(wire);
        rig.chip().is_stuck = false;
        rig.chip().transfers = 0;
        rig.store.erase(&Save::default());
        rig.store.overwrite_newer();
        assert_eq!(rig.write(&full_save(1)), status);
        rig.run(10);
        assert_eq!(rig.chip().transfers, 0);
    }
}

#[test]
fn a_write_from_before_a_reset_is_waited_for() {
    let wire = Wire::holding(&Rig::after(&[full_save(1)]).memory());
    wire.chip().busy_until_us = 20_000;
    assert_eq!(Rig::boot(wire).store.save(), &full_save(1));
}

#[test]
fn a_chip_that_sticks_during_a_write_is_given_up_and_can_be_tried_again() {
    let [old, new] = [1, 2].map(full_save);
    for frames in 0..100 {
        let mut rig = Rig::after(std::slice::from_ref(&old));
        rig.store.write(&new);
        rig.run(frames);
        rig.chip().is_stuck = true;
        assert!(rig.settle() < 40);
        assert_eq!((rig.store.status(), rig.reloaded()), (Status::Faulty, old.clone()));
        rig.chip().is_stuck = false;
        assert_eq!((rig.write(&new), rig.reloaded()), (Status::Ready, new.clone()));
    }
}

#[test]
fn a_worn_block_is_reported_and_the_last_good_copy_is_never_risked() {
    for block in 0..32 {
        let mut rig = Rig::after(&[full_save(1)]);
        rig.chip().worn_block = Some(block);
        // That block must have to change.
        rig.chip().memory[usize::from(block) * 8..][..8].fill(0xA5);
        for seed in [2, 3] {
            assert_eq!(rig.write(&full_save(seed)), Status::Faulty);
            assert_eq!(rig.reloaded(), full_save(1));
        }
    }
}

#[test]
fn damage_to_any_one_transfer_is_made_good() {
    let [older, old, new] = [1, 2, 3].map(full_save);
    let memory = Rig::after(&[older, old.clone()]).memory();
    for transfer in 0.. {
        let wire = Wire::holding(&memory);
        wire.chip().damaged_transfer = Some(transfer);
        let mut rig = Rig::boot(wire);
        assert_eq!(rig.store.save(), &old, "{transfer}");
        assert_eq!((rig.write(&new), rig.reloaded()), (Status::Ready, new.clone()), "{transfer}");
        if transfer > rig.chip().transfers {
            break;
        }
    }
}

#[test]
fn any_flipped_bit_falls_back_on_the_other_copy() {
    let saves = [1, 2].map(full_save);
    let memory = Rig::after(&saves).memory();
    for bit in 0..4096 {
        let mut damaged = memory.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let store = Rig::holding(&damaged).store;
        assert_eq!((store.status(), store.save()), (Status::Ready, &saves[bit / 2048]));
    }
}

#[test]
fn a_newer_versions_save_is_kept_until_the_game_gives_it_up() {
    for (writes, latest) in [(1, 256), (2, 0)] {
        let mut memory = Rig::after(&[1, 2].map(full_save)[..writes]).memory();
        memory[latest + 6] = 3;
        reseal(&mut memory[latest..]);
        let mut rig = Rig::holding(&memory);
        assert_eq!((rig.store.status(), rig.store.save()), (Status::Newer, &Save::default()));
        rig.store.erase(&Save::default());
        assert_eq!(rig.write(&full_save(3)), Status::Newer);
        rig.run(100);
        assert_eq!(rig.memory(), memory);

        rig.store.overwrite_newer();
        rig.settle();
        assert_eq!((rig.store.status(), rig.reloaded()), (Status::Ready, full_save(3)));
    }
}

#[test]
fn a_new_best_writes_two_blocks_in_under_a_second_and_no_change_writes_none() {
    let mut save = Save::default();
    save.record_score(Key::of("first-flight"), 70).unwrap();
    let mut rig = Rig::after(std::slice::from_ref(&save));
    rig.store.write(&save);
    assert_eq!(rig.store.status(), Status::Ready);
    save.record_score(Key::of("first-flight"), 80).unwrap();
    rig.store.write(&save);
    assert!(rig.settle() < 45);
    assert_eq!(rig.chip().writes.len(), 2);
}
