//! What the autopilot can win.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_autopilot::Autopilot;
use updraft_flight::{Ending, Event, Medal};
use updraft_formats::task::{Ring, Start, Task};
use updraft_input::{Curve, Stick};
use updraft_island::{Island, PROP_UNIT_M, Solid};
use updraft_math::{Vec2, Vec3, attitude, round_to_integer, vec2};
use updraft_rumble::Pad;
use updraft_sim::craft::{Crash, Weight};
use updraft_world::terrain::Terrain;

use crate::rig::*;

const GOLD: Option<Medal> = Some(Medal::Gold);

#[test]
fn it_wins_gold_with_every_weight_and_a_worn_stick() {
    for weight in Weight::ALL {
        for reach in [85, 60] {
            let mut rig = Rig::with_weight(first_flight(), weight);
            let outcome = rig.finish(|_, pad| Pad {
                stick_x: pad.stick_x.clamp(-reach, reach),
                stick_y: pad.stick_y.clamp(-reach, reach),
                ..pad
            });
            assert!(outcome.medal >= GOLD && outcome.time_s < 90.0, "{weight:?}: {outcome:?}");
            assert!(!rig.events.iter().any(|event| matches!(event, Event::RingMissed(..))));
        }
    }
}

#[test]
fn it_wins_gold_through_any_curve_and_an_inverted_stick() {
    for curve in [Curve::Classic, Curve::Gentle, Curve::Digital] {
        let mut rig = Rig::new(first_flight());
        rig.stick = Stick::new(curve);
        rig.stick.invert_pitch = true;
        rig.autopilot = Autopilot::new(&rig.stick);
        let outcome = rig.autopilot_finishes();
        assert!(outcome.medal >= GOLD, "{curve:?}: {outcome:?}");
    }
}

#[test]
fn it_climbs_over_an_obstacle_that_a_straight_flight_hits() {
    let runway = terrain().airfield();
    let centre_m = runway.to_world(vec2(0.0, -1100.0)).extend(75.0);
    let units = |metres: Vec3| (metres / PROP_UNIT_M).to_array().map(round_to_integer::<i16>);
    let solids = [Solid {
        centre: units(centre_m).map(Into::into),
        half_size: units(Vec3::new(20.0, 20.0, 75.0)).map(Into::into),
        forward: [0.into(), 16_384.into()],
    }];
    let blocked = || {
        let mut rig = Rig::new(approach(0.0, -1600.0, 70.0));
        rig.terrain = Terrain::new(Island { solids: &solids, ..*terrain().island() });
        rig
    };
    assert_eq!(blocked().finish(|_, _| Pad::default()).ending, Ending::Crashed(Crash::Obstacle));
    assert!(matches!(blocked().autopilot_finishes().ending, Ending::Landed(_)));
}

#[test]
fn it_goes_round_again_for_a_ring_that_it_missed() {
    let mut rig = Rig::new(first_flight());
    let outcome = rig.finish(|rig, pad| {
        let missed = rig.events.iter().any(|event| matches!(event, Event::RingMissed(..)));
        let near = rig.flight.craft().position_m().distance(rig.task.rings[1].centre_m) < 220.0;
        if near && !missed { Pad { stick_y: -80, ..pad } } else { pad }
    });
    assert!(rig.events.iter().any(|event| matches!(event, Event::RingMissed(1, _))));
    assert!(outcome.rings_passed == 3 && outcome.medal.is_some(), "{outcome:?}");
}

fn weight() -> impl Strategy<Value = Weight> {
    prop::sample::select(&Weight::ALL[..])
}

fn wind(strongest_mps: f32) -> impl Strategy<Value = Vec3> {
    (0.0..strongest_mps, -3.2f32..3.2).prop_map(|(mps, way)| attitude(way, 0.0, 0.0).y_axis * mps)
}

/// A ring anywhere over the island, facing any way. No ground within 500 m rises more than
/// 17° above its lowest point and nothing is built within 150 m, which is what
/// `docs/courses/autopilot.md` asks of a fair ring.
fn fair_ring() -> impl Strategy<Value = Ring> {
    let place_m = [-1900.0f32..1900.0, -1900.0f32..1900.0].prop_map(Vec2::from);
    let ring = |(place_m, height_m, heading_rad, radius_m): (Vec2, f32, f32, f32)| {
        let grid = (-10i8..=10).flat_map(|x| (-10i8..=10).map(move |y| vec2(x.into(), y.into())));
        let floor_m = grid
            .map(|cells| terrain().height_m(place_m + cells * 50.0) - cells.length() * 15.0)
            .fold(0.0, f32::max);
        let facing = attitude(heading_rad, 0.0, 0.0).y_axis;
        Ring::plain(place_m.extend(floor_m + radius_m + height_m), facing, radius_m)
    };
    (place_m, 10.0f32..120.0, -3.2f32..3.2, 10.0f32..30.0)
        .prop_map(ring)
        .prop_filter("near an obstacle", |ring| {
            !terrain().space().is_obstructed(ring.centre_m, 150.0)
        })
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn it_wins_gold_with_the_rings_moved_and_a_wind(
        shifts_m in vec([-120.0f32..120.0, -120.0f32..120.0, -20.0f32..50.0], 3),
        radius_m in 12.0f32..35.0,
        wind_mps in wind(4.0),
        weight in weight(),
    ) {
        let mut task = windy(wind_mps);
        for (ring, shift_m) in task.rings.iter_mut().zip(shifts_m) {
            *ring = Ring { centre_m: ring.centre_m + Vec3::from(shift_m), radius_m, ..*ring };
        }
        let outcome = Rig::with_weight(task, weight).autopilot_finishes();
        prop_assert!(outcome.medal >= GOLD, "{outcome:?}");
    }

    #[test]
    fn it_flies_rings_anywhere_and_lands_without_a_knock(
        rings in vec(fair_ring(), 1..4),
        start in prop::sample::select(&[Start::Runway, Start::RunwayReversed][..]),
        wind_mps in wind(3.0),
        weight in weight(),
    ) {
        let count = rings.len();
        let task = Task { rings: rings.into_iter().collect(), start, ..windy(wind_mps) };
        let outcome = Rig::with_weight(task, weight).autopilot_finishes();
        let landed = matches!(outcome.ending, Ending::Landed(_));
        prop_assert!(landed && outcome.rings_passed == count && outcome.knocks == 0, "{outcome:?}");
    }
}
