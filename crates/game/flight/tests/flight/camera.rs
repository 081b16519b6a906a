//! The camera through wild flights among the village's houses.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_flight::Ending;
use updraft_flight::camera::{Camera, Framing};
use updraft_formats::task::{CraftKind, Start, Task};
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::Crash;

use crate::rig::*;

/// The tangents of a third of the picture's half width and half height.
const MIDDLE_THIRD: [f32; 2] = [0.608 / 3.0, 0.456 / 3.0];

fn from(position_m: Vec3, heading_rad: f32) -> Task {
    Task { start: Start::Air { position_m, heading_rad }, ..first_flight() }
}

#[track_caller]
fn assert_is_framed(camera: &Camera, rig: &Rig) {
    let pose = camera.pose();
    let seen_m = pose.rotation.transpose() * (rig.flight.craft().position_m() - pose.position_m);
    assert!(seen_m.x.abs() < MIDDLE_THIRD[0] * seen_m.y, "{seen_m}");
    assert!(seen_m.z.abs() < MIDDLE_THIRD[1] * seen_m.y, "{seen_m}");
}

#[test]
fn the_craft_stays_in_the_middle_third_and_the_camera_never_snaps() {
    let mut rig = Rig::new(first_flight());
    let mut camera = Camera::new(&rig.flight, &rig.terrain);
    rig.finish(|rig, pad| {
        let before = camera.pose();
        camera.step(&rig.flight, &rig.terrain, Framing::Chase, Buttons::empty());
        assert_is_framed(&camera, rig);
        assert!(camera.pose().rotation.abs_diff_eq(before.rotation, 0.02));
        pad
    });
}

#[test]
fn a_craft_that_hits_a_building_stays_outside_it() {
    let mut rig = Rig::new(from(vec3(-372.0, -1440.0, 11.0), 0.0));
    let outcome = rig.finish(|rig, _| {
        assert!(!rig.terrain.space().is_obstructed(rig.flight.craft().position_m(), 1.0));
        Pad::default()
    });
    assert_eq!(outcome.ending, Ending::Crashed(Crash::Obstacle));
}

#[test]
fn the_glider_stays_in_the_middle_third_through_turns_dives_and_a_stall() {
    let mut rig = Rig::new(northbound(CraftKind::Glider, OFFSHORE_M.with_z(900.0)));
    let mut camera = Camera::new(&rig.flight, &rig.terrain);
    let stick = |stick_x, stick_y| Pad { stick_x, stick_y, ..Pad::default() };
    for pad in [stick(85, 0), stick(-85, 85), stick(0, -85), holding(Buttons::A), stick(0, 0)] {
        for _ in 0..300 {
            let before = camera.pose();
            rig.step(pad);
            camera.step(&rig.flight, &rig.terrain, Framing::Chase, Buttons::empty());
            assert_is_framed(&camera, &rig);
            assert!(camera.pose().rotation.abs_diff_eq(before.rotation, 0.05));
        }
    }
}

#[test]
fn aiming_eases_the_camera_to_the_sight_and_back() {
    for craft in [CraftKind::Gyrocopter, CraftKind::Glider] {
        let mut rig = Rig::new(northbound(craft, OFFSHORE_M));
        let mut camera = Camera::new(&rig.flight, &rig.terrain);
        for (buttons, steps, share) in
            [(Buttons::Z, 12, 1.0), (Buttons::empty(), 20, 1.0), (Buttons::empty(), 60, 0.0)]
        {
            for _ in 0..steps {
                rig.step(Pad { stick_x: 60, ..holding(buttons) });
                camera.step(&rig.flight, &rig.terrain, Framing::Chase, buttons);
            }
            let (pose, sight) = (camera.pose(), rig.flight.sight());
            let is_there = pose.rotation.abs_diff_eq(sight.rotation, 1e-5)
                && pose.position_m.abs_diff_eq(sight.position_m, 1e-3);
            assert_eq!((camera.aim_share(), is_there), (share, share == 1.0));
        }
    }
}

#[test]
fn the_camera_is_between_views_only_on_its_way_in_and_on_its_way_out() {
    for button in [Buttons::Z, Buttons::R] {
        let mut rig = Rig::new(northbound(CraftKind::Glider, OFFSHORE_M));
        let mut camera = Camera::new(&rig.flight, &rig.terrain);
        // The sight is held up and let go, and the seat is switched to and from.
        let is_held = |step| match button {
            Buttons::Z => (10..60).contains(&step),
            _ => step == 10 || step == 60,
        };
        let mut stages: Vec<_> = (0..180)
            .map(|step| {
                let buttons = if is_held(step) { button } else { Buttons::empty() };
                rig.step(holding(buttons));
                camera.step(&rig.flight, &rig.terrain, Framing::Chase, buttons);
                camera.is_between_views()
            })
            .collect();
        stages.dedup();
        assert_eq!(stages, [false, true, false, true, false], "{button:?}");
    }
}

#[test]
fn a_replay_cuts_every_few_seconds_and_always_shows_the_craft() {
    let mut rig = Rig::new(first_flight());
    let mut camera = Camera::new(&rig.flight, &rig.terrain);
    let mut cuts = 0.0;
    let outcome = rig.finish(|rig, pad| {
        let before_m = camera.pose().position_m;
        camera.step(&rig.flight, &rig.terrain, Framing::Replay, Buttons::empty());
        let eye_m = camera.pose().position_m;
        assert_is_framed(&camera, rig);
        assert!(eye_m.z > rig.terrain.height_m(eye_m.truncate()) + 1.3);
        assert!(camera.has_cut() || eye_m.distance(before_m) < 3.0);
        cuts += f32::from(camera.has_cut());
        pad
    });
    assert!((2.0..4.5).contains(&(outcome.time_s / cuts)), "{cuts} cuts");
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
                camera.step(&rig.flight, &rig.terrain, Framing::Chase, pad.buttons);
                let eye_m = camera.pose().position_m;
                prop_assert!(camera.pose().rotation.is_finite());
                prop_assert!(eye_m.z > rig.terrain.height_m(eye_m.truncate()) + 1.3);
                prop_assert!(!rig.terrain.space().is_obstructed(eye_m, 0.3), "{eye_m}");
            }
        }
    }
}
