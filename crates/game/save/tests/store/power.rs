//! Power lost after any block, or in the middle of one.

use updraft_save::{Save, Status};

use crate::rig::{Rig, full_save, key};

/// What the chip could hold had power been lost during `work`, in order of time.
pub fn cuts(rig: &mut Rig, work: impl FnOnce(&mut Rig)) -> Vec<Vec<u8>> {
    let mut memory = rig.memory();
    work(rig);
    assert_eq!(rig.store.status(), Status::Ready);
    let mut cuts = Vec::new();
    for &(block, data) in &rig.chip().writes {
        let start = usize::from(block) * 8;
        for stored in 0..8 {
            // The rest of the block is as it was, erased, or neither.
            for rest in [None, Some(0xFF), Some(0x00), Some(0x5A)] {
                let mut torn = memory.clone();
                if let Some(byte) = rest {
                    torn[start..][..8].fill(byte);
                }
                torn[start..][..stored].copy_from_slice(&data[..stored]);
                cuts.push(torn);
            }
        }
        memory[start..][..8].copy_from_slice(&data);
        cuts.push(memory.clone());
    }
    assert_eq!(memory, rig.memory());
    cuts
}

/// Each cut must load as one of `saves`, and the last as the last.
pub fn assert_whole(cuts: &[Vec<u8>], saves: &[Save]) {
    for (index, cut) in cuts.iter().enumerate() {
        let store = Rig::holding(cut).store;
        let allowed = if index + 1 == cuts.len() { &saves[saves.len() - 1..] } else { saves };
        assert!(allowed.contains(store.save()), "cut {index}");
    }
    assert!(cuts.len() > 32);
}

#[test]
fn every_cut_leaves_the_old_save_or_the_new() {
    let saves = [Save::default(), full_save(1), full_save(2), full_save(3)];
    // Over a blank chip, and then over each copy.
    for old in 0..3 {
        let cuts = cuts(&mut Rig::after(&saves[1..=old]), |rig| {
            rig.write(&saves[old + 1]);
        });
        assert_whole(&cuts, &saves[old..=old + 1]);
    }
}

#[test]
fn a_second_cut_after_the_first_loses_nothing_more() {
    let mut small = Save::default();
    let mut next = || {
        small.pilot += 1;
        small.record_score(key(small.pilot.into()), 70).unwrap();
        small.clone()
    };
    let [first, second, third] = [next(), next(), next()];
    let first_cuts = cuts(&mut Rig::after(&[first]), |rig| {
        rig.write(&second);
    });
    for cut in first_cuts.iter().step_by(4) {
        let mut rig = Rig::holding(cut);
        let found = rig.store.save().clone();
        let second_cuts = cuts(&mut rig, |rig| {
            rig.write(&third);
        });
        assert_whole(&second_cuts, &[found, third.clone()]);
    }
}

#[test]
fn saves_that_arrive_during_a_write_end_with_the_last_and_are_never_mixed() {
    let saves = [1, 2, 3, 4].map(full_save);
    for frames in 0..150 {
        let mut rig = Rig::after(&saves[..1]);
        let cuts = cuts(&mut rig, |rig| {
            rig.store.write(&saves[1]);
            rig.run(frames);
            rig.store.write(&saves[2]);
            rig.write(&saves[3]);
        });
        assert_eq!(rig.reloaded(), saves[3], "{frames}");
        if frames == 40 {
            assert_whole(&cuts, &[0, 1, 3].map(|index| saves[index].clone()));
        }
    }
}

#[test]
fn erasing_is_whole_at_every_cut_and_leaves_no_copy_of_the_progress() {
    let old = full_save(2);
    let mut remains = old.clone();
    remains.erase_progress();
    let mut rig = Rig::after(&[full_save(1), old.clone()]);
    let cuts = cuts(&mut rig, |rig| {
        rig.store.erase(&remains);
        rig.settle();
    });
    assert_whole(&cuts, &[old, remains.clone()]);
    for copy in [0, 256] {
        let mut memory = rig.memory();
        memory[copy] ^= 1;
        assert_eq!(Rig::holding(&memory).store.save(), &remains);
    }
}

#[test]
fn the_latest_save_is_found_when_the_count_of_writes_wraps() {
    let mut rig = Rig::after(&[]);
    let mut save = Save::default();
    for pilot in (0..5).cycle().skip(1).take(520) {
        save.pilot = pilot;
        rig.write(&save);
        assert_eq!(rig.reloaded(), save);
    }
}
