//! Real craft, missiles and cameras in Halcyon's sea cave.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_craft::Controls;
use updraft_flight::camera::{Camera, Framing};
use updraft_flight::{Event, Flight};
use updraft_formats::task::{Class, CraftKind, Start, Task};
use updraft_math::{Vec3, atan2, vec2, vec3};
use updraft_rumble::Buttons;
use updraft_sim::air::{Thermal, Wind};
use updraft_world::cave::Passage;
use updraft_world::space::{Layers, Sweep};

use crate::rig::{Rig, northbound, terrain, written};

fn passage() -> Passage<'static> {
    let island = *terrain().island();
    Passage::new(&island.caves[0], island.bytes)
}

/// The middle of a section, counting from the first lip.
fn middle_m(section: usize) -> Vec3 {
    passage().sections[passage().inside().start + section].middle_m()
}

/// A free flight from a section, turned from the way on.
fn inside(craft: CraftKind, section: usize, turn_rad: f32) -> Task {
    let way_m = middle_m(section + 1) - middle_m(section);
    let (position_m, heading_rad) = (middle_m(section), atan2(-way_m.x, way_m.y) + turn_rad);
    let start = Start::Air { position_m, heading_rad };
    Task { class: Class::Free, start, ..northbound(craft, position_m) }
}

#[test]
fn a_cave_keeps_out_the_wind_and_the_thermals_and_lets_a_draught_blow() {
    let air_mps = |position_m: Vec3, draughts: &str| {
        let mut task = northbound(CraftKind::Belt, position_m);
        task.weather = written(&format!("class = 'free'\n{draughts}")).weather;
        (task.weather.wind, task.weather.ridge_lift) = (Wind::steady(6.0, 1.0), 1.0);
        task.weather.thermals = [Thermal::plain(position_m.with_z(0.0), 100.0, 400.0, 8.0)].into();
        let mut rig = Rig::new(task);
        rig.step(Default::default());
        rig.flight.air().velocity_mps
    };
    let deep_m = middle_m(20).midpoint(middle_m(21));
    assert_eq!(air_mps(deep_m, ""), Vec3::ZERO);
    assert!(air_mps(deep_m.with_z(200.0), "").length() > 6.0);
    let at_the_mouth_mps = air_mps(middle_m(1).midpoint(middle_m(2)), "").truncate().length();
    assert!((2.0..4.0).contains(&at_the_mouth_mps), "{at_the_mouth_mps}");
    let draught = format!("[[wind]]\ncentre_m = {deep_m}\nradius_m = 50\nvelocity_mps = [2, 0, 0]");
    assert_eq!(air_mps(deep_m, &draught), vec3(2.0, 0.0, 0.0));
}

#[test]
fn a_missile_bursts_on_the_wall() {
    let mut rig = Rig::new(inside(CraftKind::Gyrocopter, 10, -0.4));
    rig.shoot();
    rig.hold(Default::default(), 40);
    let burst_m = rig.events.iter().find_map(|event| match event {
        Event::MissileBurst { at_m, .. } => Some(*at_m),
        _ => None,
    });
    let burst_m = burst_m.unwrap_or_else(|| panic!("{:?}", rig.events));
    assert!(
        terrain().hollow(burst_m).is_some() && terrain().space().is_obstructed(burst_m, 1.1),
        "{burst_m}"
    );
}

#[test]
fn the_autopilot_follows_rings_in_at_one_mouth_and_out_at_the_other() {
    let rings: String = [1, 12, 24, 32, 39]
        .map(|it| {
            format!("[[ring]]\ncentre_m = {}\nradius_m = 11\nheading_deg = -90\n", middle_m(it))
        })
        .concat();
    for (craft, start_m) in [("belt", "[1300, -150, 60]"), ("gyrocopter", "[700, -330, 60]")] {
        let mut rig = Rig::new(written(&format!(
            "craft = '{craft}'\n[start]\nat = 'air'\nposition_m = {start_m}\nheading_deg = -90\n\
             {rings}[scoring]\nrings = 100"
        )));
        let outcome = rig.autopilot_finishes();
        assert_eq!(outcome.score, 100, "{craft}: {:?}", rig.events);
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, failure_persistence: None, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn neither_a_wild_pilot_nor_the_camera_gets_through_a_wall(
        (craft, section, turn_rad) in (prop::sample::select(&CraftKind::ALL[..]), 1..40_usize, -3.2_f32..3.2),
        moves in prop::collection::vec((-1.0_f32..1.0, -1.0_f32..1.0, any::<[bool; 2]>(), 0..7_usize), 12),
    ) {
        let (task, terrain) = (inside(craft, section, turn_rad), terrain());
        let mut flight = Flight::new(&task, &terrain);
        let mut camera = Camera::new(&flight, &terrain);
        let looks = [Buttons::R, Buttons::C_LEFT, Buttons::C_RIGHT, Buttons::C_UP, Buttons::C_DOWN];
        for (x, y, [throttle_up, throttle_down], look) in moves {
            let controls = Controls { stick: vec2(x, y), throttle_up, throttle_down, ..Controls::default() };
            for _ in 0..50 {
                let from_m = flight.craft().position_m();
                flight.step(controls, &task, &terrain);
                let framing = if flight.outcome().is_some() { Framing::Results } else { Framing::Chase };
                camera.step(&flight, &terrain, framing, looks.get(look).copied().unwrap_or_default());
                let (at_m, eye_m) = (flight.craft().position_m(), camera.pose().position_m);
                if camera.has_cut() || at_m.z < 0.1 {
                    continue;
                }
                let crossed = terrain.space().sweep(&Sweep::point(from_m, at_m), Layers::CAVES);
                prop_assert!(crossed.is_none_or(|it| it.normal.z > 0.7), "{at_m}: {crossed:?}");
                if terrain.vault(at_m).is_some_and(|it| it.shelter(at_m.truncate()) == 1.0) {
                    prop_assert!(terrain.hollow(at_m).is_some(), "the craft is at {at_m}");
                    prop_assert!(terrain.hollow(eye_m).is_some(), "{eye_m} for {at_m}");
                    let room_m = terrain.space().off_rock_m(eye_m, 2.0).length();
                    prop_assert!(room_m > 1.2, "{eye_m} is {room_m} m from rock");
                }
            }
        }
    }
}
