//! Saves that the ROM wrote in ares. Every later version must open them: add, and never replace.

use updraft_save::{Key, Options, Status, Travel};

use crate::rig::Rig;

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
    let axes =
        [Travel { centre: -3, below: 71, above: 80 }, Travel { centre: 5, below: 66, above: 84 }];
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
    assert_eq!(save.options, Some(options));
}
