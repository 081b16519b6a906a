//! A console that runs frames, and saves to run them with.

use std::cell::RefMut;

use fastrand::Rng;
use updraft_rumble::{Controllers, Rumble};
use updraft_save::{Key, OptionBits, Save, Status, Store};

use crate::model::{BLANK, Chip, Wire};
use crate::version_1::{FREE_FLIGHTS, SCHOOL};

const FRAME_US: u32 = 16_715;

pub struct Rig {
    wire: Wire,
    controllers: Controllers<Wire>,
    pub store: Store,
}

impl Rig {
    pub fn boot(wire: Wire) -> Self {
        let mut controllers = Controllers::new(wire.clone());
        let store = Store::load(&mut controllers);
        assert!(wire.chip().now_us <= 160_000, "loading took too long");
        assert!(wire.chip().writes.is_empty(), "loading wrote");
        Self { wire, controllers, store }
    }

    pub fn holding(memory: &[u8]) -> Self {
        Self::boot(Wire::holding(memory))
    }

    /// A blank chip after each of `saves` has been written in turn.
    pub fn after(saves: &[Save]) -> Self {
        let mut rig = Self::holding(&BLANK);
        for save in saves {
            assert_eq!(rig.write(save), Status::Ready);
        }
        Self::holding(&rig.memory())
    }

    pub fn chip(&self) -> RefMut<'_, Chip> {
        self.wire.chip()
    }

    pub fn memory(&self) -> Vec<u8> {
        self.chip().memory.clone()
    }

    /// What the next boot would find.
    pub fn reloaded(&self) -> Save {
        Self::holding(&self.memory()).store.save().clone()
    }

    pub fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            let start_us = self.chip().now_us;
            self.controllers.update(FRAME_US, Rumble::OFF);
            self.store.update(&mut self.controllers);
            let mut chip = self.chip();
            assert!(chip.now_us - start_us <= 700 + 900, "more than a poll and a block");
            chip.now_us = start_us + u64::from(FRAME_US);
        }
    }

    /// Runs until nothing is being written, and returns how many frames that took.
    pub fn settle(&mut self) -> usize {
        for frames in 0..1_000 {
            if self.store.status() != Status::Writing {
                return frames;
            }
            self.run(1);
        }
        panic!("the write never ended");
    }

    pub fn write(&mut self, save: &Save) -> Status {
        self.store.write(save);
        self.settle();
        self.store.status()
    }
}

pub fn key(number: usize) -> Key {
    Key::of(&format!("task-{number}"))
}

/// A save with no room for another score, and every value drawn from its whole range.
pub fn full_save(seed: u64) -> Save {
    let mut random = Rng::with_seed(seed);
    let mut save = Save::default();
    for name in SCHOOL.as_flattened().iter().chain(&FREE_FLIGHTS) {
        save.record_score(Key::of(name), random.u8(..=100)).unwrap();
        save.record_finds(Key::of(name), random.u8(..)).unwrap();
    }
    for number in 0.. {
        if save.record_score(key(number), random.u8(..=100)).is_err() {
            break;
        }
    }
    (save.pilot, save.has_seen_ending) = (random.u8(..6), random.bool());
    save.rewards.fill_with(|| random.u8(..));
    save.record_licence(random.u8(..5));
    (0..Save::MOST_CRAFT).for_each(|craft| save.record_open_class(craft, random.u8(..4)));
    for bit in 0..random.u8(..=OptionBits::ROOM_BITS) {
        save.options.set(bit..bit + 1, random.u8(..2));
    }
    save
}

/// Gives an edited copy the checksum that docs/inside/saves.md describes.
pub fn reseal(copy: &mut [u8]) {
    let shift = |crc: u32, _| if crc & 1 == 1 { crc >> 1 ^ 0xEDB8_8320 } else { crc >> 1 };
    let crc = copy[4..256].iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    copy[..4].copy_from_slice(&(!crc).to_be_bytes());
}
