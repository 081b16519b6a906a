//! The camera through wild flights among the village's houses.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_formats::task::{Start, Task};
use updraft_game::camera::{Camera, Shot};
use updraft_game::flight::Ending;
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::gyro::Crash;

use crate::rig::*;

/// The tangents of a third of the picture's half width and half height.
const MIDDLE_THIRD: [f32; 2] = [0.608 / 3.0, 0.456 / 3.0];

fn from(position_m: Vec3, heading_rad: f32) -> Task {
    Task { start: Start::Air { position_m, heading_rad }, ..first_flight() }
}

#[test]
fn the_craft_stays_in_the_middle_third_and_the_camera_never_snaps() {
    let mut rig = Rig::new(first_flight());
    let mut camera = Camera::new(&rig.flight, &rig.terrain);
    rig.finish(|rig, pad| {
        let before = camera.pose();
        camera.step(&rig.flight, &rig.terrain, Shot::Chase, Buttons::empty());
        let pose = camera.pose();
        let seen_m =
            pose.rotation.transpose() * (rig.flight.craft().position_m() - pose.position_m);
        assert!((seen_m.x / seen_m.y).abs() < MIDDLE_THIRD[0], "{seen_m}");
        assert!((seen_m.z / seen_m.y).abs() < MIDDLE_THIRD[1], "{seen_m}");
        assert!(pose.rotation.abs_diff_eq(before.rotation, 0.02));
        pad
    });
}

#[test]
fn a_craft_that_hits_a_building_stays_outside_it() {
    let mut rig = Rig::new(from(vec3(-372.0, -1440.0, 11.0), 0.0));
    let outcome = rig.finish(|rig, _| {
        assert!(!rig.terrain.is_obstructed(rig.flight.craft().position_m(), 1.0));
        Pad::default()
    });
    assert_eq!(outcome.ending, Ending::Crashed(Crash::Obstacle));
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn it_never_enters_the_ground_or_a_building(
        (east_m, heading_rad) in (60.0_f32..400.0, -0.6_f32..0.6),
        holds in vec((any::<[u8; 4]>(), 10..60), 16),
    ) {
        let mut rig = Rig::new(from(vec3(east_m, -480.0, 16.0), heading_rad));
        let mut camera = Camera::new(&rig.flight, &rig.terrain);
        for (bytes, steps) in holds {
            let pad = Pad::from_bytes(bytes);
            for _ in 0..steps {
                rig.step(Pad { stick_y: pad.stick_y / 3 + 12, ..pad });
                camera.step(&rig.flight, &rig.terrain, Shot::Chase, pad.buttons);
                let eye_m = camera.pose().position_m;
                prop_assert!(camera.pose().rotation.is_finite());
                prop_assert!(eye_m.z > rig.terrain.height_m(eye_m.truncate()) + 1.3);
                prop_assert!(!rig.terrain.is_obstructed(eye_m, 0.3), "{eye_m}");
            }
        }
    }
}
