//! Wild controls in a task that has everything, and their replay.

use std::num::FpCategory;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_craft::Controls;
use updraft_flight::camera::{Camera, Framing};
use updraft_flight::{Event, FULL_SCORE, Flight};
use updraft_formats::task::{
    Axis, Ball, Class, CraftKind, Deck, Figure, FuelZone, Motion, Perch, Ring, Splitter, Subject,
    Target, TargetKind, Task, Turn,
};
use updraft_math::{Vec3, vec2, vec3};
use updraft_rumble::Buttons;
use updraft_sim::air::{MOST_THERMALS, Thermal, Wind};
use updraft_sim::craft::Weight;

use crate::rig::*;

fn crowded(craft: CraftKind, start_m: Vec3, wind_mps: f32) -> Task {
    let mut task = northbound(craft, start_m);
    let near = |index: usize| start_m + vec3(9.0, 31.0, -2.0) * (index as f32 - 3.0);
    let thermal = |index| Thermal::plain(near(index).with_z(0.0), 60.0, 700.0, 6.0);
    task.weather.thermals = (0..MOST_THERMALS).map(thermal).collect();
    task.weather.wind = Wind::gusty(wind_mps, 1.0, 3.0, 1.0);
    (task.weather.ridge_lift, task.weather.thermals_end_s) = (2.0, Some(4.0));
    let motion = Motion::Circle { radius_m: 20.0, period_s: 3.0 };
    let target = |kind, index| Target { kind, home_m: near(index), radius_m: 8.0, motion };
    task.targets = (0..29).map(|index| target(TargetKind::Balloon, index)).collect();
    task.targets.extend([target(TargetKind::Board, 12)]);
    let ring = |index| Ring::plain(near(index), Vec3::Y, 30.0);
    (task.rings, task.rings_in_any_order) = ((0..30).map(ring).collect(), true);
    let (name, distance) = (Default::default(), [(0.0, 100.0), (900.0, 0.0)].into());
    let (centre_m, figure) = (near(9), Figure::None);
    task.subjects = [Subject {
        name,
        centre_m,
        points: 20,
        distance,
        bearing: None,
        figure,
        motion: Motion::Still,
    }]
    .into();
    task.fuel_zones = [FuelZone { centre_m: near(6), radius_m: 50.0 }].into();
    let turn = |axis, rate_radps| Turn { axis, rate_radps };
    (task.rings[3].spin, task.rings[4].orbit) = (turn(Axis::Across, 3.0), turn(Axis::Up, -1.5));
    (task.rings[4].orbit_m, task.rings[5].time_s, task.rings[5].openers) = (9.0, 2.0, 1 << 3);
    (task.rings[6].becomes, task.rings[8].becomes) =
        (Some(CraftKind::Wings), Some(CraftKind::Skydiver));
    let perch = |index| Perch {
        centre_m: near(index) - Vec3::Z * 6.0,
        radius_m: 20.0,
        openers: 0,
        fuel: 0.1,
    };
    task.perches = (0..6).map(perch).collect();
    task.splitters = [Splitter { centre_m: near(3) + Vec3::Z * 8.0, radius_m: 6.0 }].into();
    let centre_m = near(3) + Vec3::Z * 20.0;
    task.balls = [Ball { centre_m, radius_m: 12.0, goal_m: near(7), goal_radius_m: 40.0 }].into();
    let place_m = near(9).truncate();
    task.pads = [Deck::still(place_m.extend(terrain().height_m(place_m) + 3.0), 80.0)].into();
    task
}

fn is_safe(number: f32) -> bool {
    matches!(number.classify(), FpCategory::Zero | FpCategory::Normal)
}

proptest! {
    #![proptest_config(Config { cases: 144, failure_persistence: None, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn nothing_breaks_and_the_bytes_replay_the_flight(
        (craft, is_free, is_replay, weight) in (0..CraftKind::ALL.len(), any::<bool>(), any::<bool>(), 0..3_usize),
        (east_m, north_m, height_m) in (-2e3_f32..2e3, -2e3_f32..2e3, 20.0_f32..120.0),
        wind_mps in 0.0_f32..20.0,
        holds in vec((-1.5_f32..1.5, -1.5_f32..1.5, any::<[bool; 3]>(), 1..90), 30),
    ) {
        let (terrain, place_m) = (terrain(), vec2(east_m, north_m));
        let mut task = crowded(CraftKind::ALL[craft], place_m.extend(terrain.height_m(place_m) + height_m), wind_mps);
        task.class = if is_free { Class::Free } else { Class::Own };
        let mut flight = Flight::with_weight(&task, &terrain, Weight::ALL[weight]);
        let (mut replay, mut camera) = (flight.clone(), Camera::new(&flight, &terrain));
        let shot = if is_replay { Framing::Replay } else { Framing::Chase };
        let mut finishes = 0;
        for (x, y, [throttle_up, throttle_down, aim], steps) in holds {
            let controls = Controls { stick: vec2(x, y), throttle_up, throttle_down, aim, hold_fire: false };
            for _ in 0..steps {
                let events = flight.step(controls, &task, &terrain);
                finishes += events.iter().filter(|&&event| event == Event::Finished).count();
                let again = replay.step(Controls::from_bytes(controls.to_bytes()), &task, &terrain);
                prop_assert_eq!(events, again);
                camera.step(&flight, &terrain, shot, Buttons::empty());

                let (at_m, eye, sight) = (flight.craft().position_m(), camera.pose(), flight.sight());
                let points = [at_m, flight.craft().velocity_mps(), flight.air().velocity_mps, eye.position_m];
                let guesses = flight.predicted_touchdown_m(&terrain).into_iter().chain(flight.destination_m(&task, &terrain));
                let missiles = flight.missiles().map(|missile| missile.position_m());
                let vectors = points.into_iter().chain(guesses).chain(missiles);
                let axes = [eye.rotation, sight.rotation].into_iter().flat_map(|it| it.to_cols_array());
                prop_assert!(vectors.flat_map(|it| it.to_array()).chain(axes).all(is_safe));
                prop_assert!(is_safe(flight.climb_mps()));
                prop_assert_eq!(flight.space(&terrain).is_obstructed(at_m, 30.0), terrain.space().is_obstructed(at_m, 30.0));
                prop_assert!(at_m.z > terrain.height_m(at_m.truncate()) - 1.5, "{at_m}");
            }
        }
        prop_assert_eq!((&flight, flight.digest()), (&replay, replay.digest()));
        prop_assert_eq!(finishes, usize::from(flight.outcome().is_some()));
        if let Some(outcome) = flight.outcome() {
            prop_assert!(outcome.score <= FULL_SCORE);
            prop_assert!(outcome.lines.iter().all(|it| it.shortfall.is_some() == (it.points < it.most)));
        }
    }
}
