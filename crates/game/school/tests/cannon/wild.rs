//! Any input at all leaves every game sound.

use updraft_rumble::{Buttons, Pad};

use crate::rig::{LEVELS, PILOTS, Rig};

/// Mashes the controller, and gives the digest at the end.
fn mash(name: &str, seed: u32) -> u32 {
    let mut rig = Rig::with(name, PILOTS[seed as usize % 3], seed);
    let mut random = fastrand::Rng::with_seed(seed.into());
    while rig.steps < 15_000 {
        let buttons = Buttons::from_bits_truncate(random.u16(..) & random.u16(..));
        let pad = Pad { buttons, stick_x: random.i8(..), stick_y: random.i8(..) };
        rig.controllers = [(); 4].map(|()| random.bool());
        for _ in 0..random.u8(1..40) {
            rig.step(pad);
            let camera = rig.cannon.camera();
            let ground_m = rig.terrain.height_m(camera.position_m.truncate());
            assert!(camera.rotation.is_finite() && camera.position_m.z > ground_m, "{name} {seed}");
            assert!(rig.cannon.message().is_none_or(|message| message.lines().count() <= 2));
            let aim = rig.field().gun().aim;
            let numbers = [aim.bearing_rad, aim.elevation_rad, aim.speed_mps, camera.position_m.x];
            assert!(numbers.iter().all(|it| it.is_normal() || *it == 0.0), "{name} {seed}");
        }
    }
    rig.cannon.digest()
}

#[test]
fn mashing_breaks_nothing_and_repeats_exactly() {
    for name in LEVELS.iter() {
        let digests = [1, 2, 3, 1].map(|seed| mash(name, seed));
        assert!(digests[0] == digests[3] && digests[0] != digests[1], "{name}");
    }
}
