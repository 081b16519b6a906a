//! Every save that release 1.0 could write opens whole, and stays whole once it is written again.

use std::collections::HashSet;

use fastrand::Rng;
use updraft_save::{Key, Save, Status, image, read_image};

use crate::power::{assert_whole, cuts};
use crate::rig::Rig;
use crate::version_1::{FREE_FLIGHTS, OTHER_SCORED, OldSave, Options, SCHOOL, key_of};

/// How many scores and finds a save has, of shipped courses and then of the player's own.
type Counts = [[usize; 2]; 2];

const MOST_OWN: Counts = [[0, 68], [0, 8]];
const MOST_SHIPPED: Counts = [[27, 41], [8, 0]];

fn old_save(random: &mut Rng, [scores, finds]: Counts) -> OldSave {
    let scored = [SCHOOL.as_flattened(), &OTHER_SCORED].concat();
    let mut taken: HashSet<_> = scored.iter().chain(&FREE_FLIGHTS).map(|it| key_of(it)).collect();
    let mut records =
        |shipped: &[&str], [shipped_count, own_count]: [usize; 2], [least, most]: [u8; 2]| {
            let mut names: Vec<String> = shipped.iter().map(|&it| it.into()).collect();
            random.shuffle(&mut names);
            names.truncate(shipped_count);
            while names.len() < shipped_count + own_count {
                let name = format!("mine-{}", random.u32(..));
                names.extend(taken.insert(key_of(&name)).then_some(name));
            }
            random.shuffle(&mut names);
            names.into_iter().map(|name| (name, random.u8(least..=most))).collect()
        };
    let (scores, finds) =
        (records(&scored, scores, [0, 100]), records(&FREE_FLIGHTS, finds, [1, 255]));
    let options = Options {
        curve: random.u8(..3),
        invert_pitch: random.bool(),
        calibration: random.bool().then(|| [(); 6].map(|()| random.u8(..))),
        dead_zone: random.u8(..32),
        layout: random.u8(..4),
        rumble: random.u8(..4),
        long_pulses: random.bool(),
        widescreen: random.bool(),
        frame_meter: random.bool(),
        music: random.u8(..=10),
        effects: random.u8(..=10),
        units: random.u8(..2),
        ghost: random.u8(..3),
        hints: random.bool(),
    };
    let options = (random.u8(..8) > 0).then_some(options);
    OldSave { options, pilot: random.u8(..6), has_seen_ending: random.bool(), scores, finds }
}

/// What the game makes of it, which must be all of it both now and after a write.
fn opened(old: &OldSave) -> Save {
    let (save, status) = read_image(&old.encode(0));
    assert_eq!(status, Status::Ready);
    for (name, score) in &old.scores {
        assert_eq!(save.best_score(Key::of(name)), Some(*score), "{name}");
    }
    for (name, bits) in &old.finds {
        assert_eq!(save.finds(Key::of(name)), *bits, "{name}");
    }
    assert_eq!((save.pilot, save.has_seen_ending), (old.pilot, old.has_seen_ending));
    assert_eq!(Options::found_in(&save.options), old.options);
    assert_eq!(read_image(&image(&save)), (save.clone(), Status::Ready));
    save
}

#[test]
fn the_frozen_encoder_writes_what_the_release_wrote() {
    let chip = include_bytes!("../fixtures/version-1.eeprom");
    let save = read_image(chip).0;
    let old = OldSave {
        options: Options::found_in(&save.options),
        pilot: 4,
        has_seen_ending: true,
        scores: [("first-flight", 93), ("ridge-run", 100), ("range", 0)]
            .map(|(name, score)| (name.into(), score))
            .into(),
        finds: vec![("free-flight".into(), 0b1000_0101)],
    };
    assert!(chip.chunks(256).any(|copy| copy == old.encode(copy[7])));
    assert_eq!(key_of("123456789"), 0x29B1);
}

#[test]
fn any_save_opens_whole() {
    let mut random = Rng::with_seed(64);
    for round in 0..3_000 {
        let (scores, finds) = (random.usize(..=27), random.usize(..=8));
        let counts = match round % 4 {
            0 => [[scores, random.usize(..=68 - scores)], [finds, random.usize(..=8 - finds)]],
            1 => [[scores, 68 - scores], [finds, 8 - finds]],
            2 => MOST_OWN,
            _ => MOST_SHIPPED,
        };
        let mut old = old_save(&mut random, counts);
        // A scored task can hide things too.
        if let ([(hiding, _), ..], [(scored, _), ..]) = (&mut old.finds[..], &old.scores[..])
            && random.u8(..4) == 0
        {
            hiding.clone_from(scored);
        }
        opened(&old);
    }
}

#[test]
fn the_largest_save_of_all_opens_whole() {
    let mut old = old_save(&mut Rng::with_seed(64), MOST_OWN);
    // The greatest key costs the most.
    let mut names = (0..).map(|number| format!("last-{number}"));
    old.scores[0].0 = names.find(|name| key_of(name) >= 0xFFF0).unwrap();
    opened(&old);
}

#[test]
fn the_classes_and_the_licence_that_were_earned_are_kept() {
    let earned = |scores: [[u8; 9]; 2], has_seen_ending| {
        let names = SCHOOL.as_flattened().iter().map(|&name| name.into());
        let scores = names.zip(scores.concat()).collect();
        let save = opened(&OldSave { scores, has_seen_ending, ..OldSave::default() });
        ([0, 1, 2].map(|craft| save.open_class(craft)), save.licence())
    };
    for (task, class) in [0, 1, 1, 2, 2, 2, 3, 3, 3].into_iter().enumerate() {
        let mut short = [70; 9];
        short[task] = 69;
        assert_eq!(earned([short, [70; 9]], false), ([class, 3, 0], 0));
        assert_eq!(earned([[100; 9], short], false), ([3, class, 0], 0));
    }
    for (score, licence) in [(70, 1), (79, 1), (80, 2), (89, 2), (90, 3), (99, 3), (100, 4)] {
        assert_eq!(earned([[100; 9], [score; 9]], false), ([3, 3, 0], licence));
    }
    assert_eq!(earned([[0; 9]; 2], true), ([0, 0, 0], 1));
}

#[test]
fn a_power_cut_anywhere_in_the_first_two_writes_loses_nothing() {
    let mut random = Rng::with_seed(64);
    // The later copy is the second, and then the first.
    for (counts, later_start) in [(MOST_OWN, 256), (MOST_SHIPPED, 0)] {
        let [older, old] = [(); 2].map(|()| old_save(&mut random, counts));
        let mut memory = [old.encode(0), older.encode(255)].concat();
        memory.rotate_left(later_start);
        let mut before = opened(&old);
        for versions in [[1, 2], [2, 2]] {
            let mut after = before.clone();
            after.pilot = (before.pilot + 1) % 6;
            let mut rig = Rig::holding(&memory);
            let cuts = cuts(&mut rig, |rig| {
                rig.write(&after);
            });
            assert_whole(&cuts, &[before, after.clone()]);
            (memory, before) = (rig.memory(), after);
            assert_eq!([memory[later_start + 6], memory[256 - later_start + 6]], versions);
        }
    }
}
