//! What release 1.0 saved, and how. It is frozen, and shares no code with the store.

use updraft_save::OptionBits;

use crate::rig::reseal;

/// Each craft's tasks: one for beginners, two in class A, and three in each of the other two.
#[rustfmt::skip]
pub const SCHOOL: [[&str; 9]; 2] = [
    ["first-flight", "under-the-bridge", "target-practice", "grand-tour", "canyon-run",
        "ice-breaker", "squall", "balloon-festival", "trial-by-fire"],
    ["first-glide", "up-and-away", "postcards", "ridge-run", "lantern-chase", "night-owl",
        "needle-dive", "fire-watch", "last-lift"],
];
#[rustfmt::skip]
pub const OTHER_SCORED: [&str; 9] = [
    "practice-glider", "practice-gyrocopter", "range", "cannonball-1", "cannonball-2",
    "cannonball-3", "skyshot-1", "skyshot-2", "skyshot-3",
];
#[rustfmt::skip]
pub const FREE_FLIGHTS: [&str; 8] = [
    "free-cinder-glider", "free-cinder-gyro", "free-frostholm-glider", "free-frostholm-gyro",
    "free-glider", "free-gyrocopter", "free-sirocco-glider", "free-sirocco-gyro",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub curve: u8,
    pub invert_pitch: bool,
    pub calibration: Option<[u8; 6]>,
    pub dead_zone: u8,
    pub layout: u8,
    pub rumble: u8,
    pub long_pulses: bool,
    pub widescreen: bool,
    pub frame_meter: bool,
    pub music: u8,
    pub effects: u8,
    pub units: u8,
    pub ghost: u8,
    pub hints: bool,
}

impl Options {
    /// Reads them from where docs/inside/saves.md says that they are now.
    pub fn found_in(saved: &OptionBits) -> Option<Self> {
        let is_set = |bit| saved.get(bit..bit + 1) == Some(1);
        let axes = [1, 9, 17, 25, 33, 41].map(|bit| saved.get(bit..bit + 8).unwrap_or(0));
        assert_eq!(saved.get(76..77), None, "a later option would not get its default");
        Some(Self {
            calibration: is_set(0).then_some(axes),
            invert_pitch: is_set(49),
            long_pulses: is_set(50),
            widescreen: is_set(51),
            frame_meter: is_set(52),
            hints: is_set(53),
            dead_zone: saved.get(54..59)?,
            curve: saved.get(59..61)?,
            layout: saved.get(61..63)?,
            rumble: saved.get(63..65)?,
            ghost: saved.get(65..67)?,
            music: saved.get(67..71)?,
            effects: saved.get(71..75)?,
            units: saved.get(75..76)?,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct OldSave {
    pub options: Option<Options>,
    pub pilot: u8,
    pub has_seen_ending: bool,
    /// At most 68.
    pub scores: Vec<(String, u8)>,
    /// At most 8.
    pub finds: Vec<(String, u8)>,
}

/// CRC-16/IBM-3740.
pub fn key_of(name: &str) -> u16 {
    let shift = |crc: u16, _| if crc >> 15 == 1 { crc << 1 ^ 0x1021 } else { crc << 1 };
    name.bytes().fold(!0, |crc, byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift))
}

impl OldSave {
    pub fn encode(&self, sequence: u8) -> [u8; 256] {
        let options = self.options.unwrap_or_default();
        let flags = [
            self.has_seen_ending,
            self.options.is_some(),
            options.calibration.is_some(),
            options.invert_pitch,
            options.long_pulses,
            options.widescreen,
            options.frame_meter,
            options.hints,
        ];
        let mut copy = [0xFF; 256];
        copy[4..8].copy_from_slice(&[b'U', b'D', 1, sequence]);
        copy[8..28].fill(0);
        copy[8] = flags.iter().rfold(0, |byte, &flag| byte << 1 | u8::from(flag));
        copy[9] = options.dead_zone | self.pilot << 5;
        copy[10] = options.curve | options.layout << 2 | options.rumble << 4 | options.ghost << 6;
        (copy[11], copy[12]) = (options.music | options.effects << 4, options.units);
        copy[13..19].copy_from_slice(&options.calibration.unwrap_or_default());
        for (count, start, records) in [(26, 28, &self.finds), (27, 52, &self.scores)] {
            copy[count] = records.len().try_into().unwrap();
            for (index, (name, number)) in records.iter().enumerate() {
                let [high, low] = key_of(name).to_be_bytes();
                copy[start + 3 * index..][..3].copy_from_slice(&[high, low, *number]);
            }
        }
        reseal(&mut copy);
        copy
    }
}
