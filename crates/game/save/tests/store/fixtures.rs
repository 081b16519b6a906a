//! Saves that the ROM wrote in ares. Every later version must open them: add, and never replace.

use updraft_save::{Key, Status};

use crate::rig::Rig;
use crate::version_1::Options;

#[test]
fn a_save_of_version_1_opens() {
    let store = Rig::holding(include_bytes!("../fixtures/version-1.eeprom")).store;
    assert_eq!(store.status(), Status::Ready);
    let save = store.save();
    // The older copy has 87 for the first.
    let scores = ["first-flight", "ridge-run", "range", "free-flight"]
        .map(|name| save.best_score(Key::of(name)));
    assert_eq!(scores, [Some(93), Some(100), Some(0), None]);
    assert_eq!(save.finds(Key::of("free-flight")), 0b1000_0101);
    assert_eq!((save.pilot, save.has_seen_ending), (4, true));
    let axes = [(-3_i8).cast_unsigned(), 71, 80, 5, 66, 84];
    let options = Options {
        curve: 2,
        invert_pitch: true,
        calibration: Some(axes),
        dead_zone: 9,
        layout: 1,
        rumble: 3,
        long_pulses: false,
        widescreen: true,
        frame_meter: false,
        music: 6,
        effects: 10,
        units: 1,
        ghost: 1,
        hints: true,
    };
    assert_eq!(Options::found_in(&save.options), Some(options));
}

#[test]
fn a_save_of_version_2_opens() {
    let store = Rig::holding(include_bytes!("../fixtures/version-2-played.eeprom")).store;
    let save = store.save();
    assert_eq!((store.status(), save.pilot), (Status::Ready, 1));
    assert_eq!(save.best_score(Key::of("first-flight")), Some(100));
    assert_eq!([0, 1].map(|craft| save.open_class(craft)), [1, 0]);
    assert_eq!(save.options.get(75..76), Some(1));
}

/// Version 2.0.0 wrote it at the end of the soak's career.
#[test]
fn a_whole_career_of_version_2_opens() {
    let store = Rig::holding(include_bytes!("../fixtures/version-2-career.eeprom")).store;
    let save = store.save();
    assert_eq!((store.status(), save.has_seen_ending), (Status::Ready, true));
    let school = "balloon-festival blue-hollow canyon-run catch-the-ferry fire-watch first-flight \
        first-glide first-hop grand-tour harvest-pop hoodoo-dash ice-breaker \
        lantern-chase lantern-wheels last-lift needle-dive night-owl postcards ridge-run \
        rooftop-post snowball squall stepping-stones target-practice trial-by-fire \
        under-the-bridge up-and-away";
    for name in school.split(' ') {
        assert!(save.best_score(Key::of(name)) >= Some(90), "{name}");
    }
    assert_eq!([0, 1, 2].map(|craft| save.open_class(craft)), [3; 3]);
    assert_eq!(save.best_score(Key::of("range")), None);
}
