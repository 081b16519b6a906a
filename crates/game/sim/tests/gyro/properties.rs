//! What holds for any input, any step and any wind.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_sim::craft::{Air, Attitude, Controls, State, Weight};
use updraft_sim::ground::{Ground, GroundPoint, Surface};
use updraft_sim::gyro::geometry::*;
use updraft_sim::gyro::{Ceiling, Gyro, Setup};

use crate::rig::{FIELD, HANDS_OFF, Rig, STEPS_S, stick};

/// Hills of up to 60° of slope, with lakes in the deepest hollows.
#[derive(Clone, Copy, Debug)]
struct Hills {
    height_m: f32,
}

impl Ground for Hills {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let (east, north) = ((place_m.x / 70.0).sin_cos(), (place_m.y / 45.0).sin_cos());
        let height_m = 60.0 + self.height_m * east.0 * north.0;
        if height_m <= 0.0 {
            return GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water };
        }
        let slope = vec2(east.1 * north.0 / 70.0, east.0 * north.1 / 45.0) * self.height_m;
        let surface = if place_m.x > 0.0 { Surface::Runway } else { Surface::Rough };
        GroundPoint { height_m, normal: (-slope).extend(1.0).normalize(), surface }
    }
}

/// Mostly within ±`usual`, but sometimes zero, tiny or enormous.
fn wild(usual: f32) -> impl Strategy<Value = f32> {
    prop_oneof![6 => -usual..usual, 3 => Just(0.0), 1 => proptest::num::f32::NORMAL]
}

fn spell() -> impl Strategy<Value = (Controls, Air, f32, u16)> {
    let controls = (wild(1.5), wild(1.5), any::<[bool; 2]>()).prop_map(|(x, y, [up, down])| {
        Controls { stick: vec2(x, y), throttle_up: up, throttle_down: down }
    });
    let air = [wild(25.0), wild(25.0), wild(10.0)].prop_map(|wind| Air::moving(wind.into()));
    (controls, air, prop_oneof![0.0f32..0.12, wild(1.0)], 1..150u16)
}

fn craft(hills: Hills) -> impl Strategy<Value = Gyro> {
    let setup = (0..3usize, any::<bool>(), 0.0f32..1.0).prop_map(|(weight, push, fuel)| {
        let ceiling = if push { Ceiling::PushDown } else { Ceiling::Hold };
        Setup { weight: Weight::ALL[weight], ceiling, fuel }
    });
    let height_m = prop_oneof![2 => Just(0.0), 5 => 4.0f32..60.0, 1 => 600.0f32..1500.0];
    (setup, [-300.0f32..300.0, -300.0f32..300.0], height_m, -3.0f32..3.0, 0.0f32..100.0).prop_map(
        move |(setup, place, height_m, heading_rad, speed_mps)| {
            let place_m = Vec2::from(place);
            if height_m == 0.0 {
                return Gyro::parked(setup, place_m, heading_rad, &hills);
            }
            let position_m = place_m.extend(hills.at(place_m).height_m + height_m);
            let velocity_mps = vec3(-heading_rad.sin(), heading_rad.cos(), 0.0) * speed_mps;
            let level = Attitude { heading_rad, ..Attitude::default() };
            Gyro::flying(setup, position_m, velocity_mps, level, 0.5)
        },
    )
}

fn assert_sound(gyro: &Gyro, ground: &impl Ground) {
    gyro.visit_state(|number| assert!(number == 0.0 || number.is_normal(), "{gyro:?}"));
    for arm_m in [NOSE_WHEEL_M, LEFT_WHEEL_M, RIGHT_WHEEL_M, TAIL_SKID_M, CHIN_M, ROTOR_HUB_M] {
        let point_m = gyro.position_m() + gyro.rotation() * arm_m;
        let depth_m = ground.at(point_m.truncate()).height_m - point_m.z;
        assert!(depth_m < 0.01, "{arm_m} is {depth_m} m underground: {gyro:?}");
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn wild_flights_stay_finite_and_above_the_ground(
        (hills, mut gyro) in prop_oneof![Just(0.0), 0.0f32..10.0, 0.0f32..78.0]
            .prop_flat_map(|height_m| (Just(Hills { height_m }), craft(Hills { height_m }))),
        spells in vec(spell(), 20),
    ) {
        for (controls, air, dt_s, steps) in spells {
            for _ in 0..steps {
                gyro.step(controls, air, &hills, dt_s);
                assert_sound(&gyro, &hills);
            }
        }
    }
}

#[test]
fn minutes_of_idling_in_the_air_reach_exact_zeros() {
    for dt_s in [0.01, STEPS_S[0], 0.1] {
        let mut rig = Rig::cruising(Setup::default(), 200.0, 50.0, dt_s);
        rig.hold(stick(0.9, -0.6), 3.0);
        for _ in 0..240 {
            rig.hold(HANDS_OFF, 1.0);
            assert_sound(&rig.gyro, &rig.ground);
        }
        let attitude = rig.gyro.attitude();
        assert_eq!((attitude.roll_rad, attitude.pitch_rad), (0.0, 1e-6));
        assert_eq!((rig.gyro.slewed_stick(), rig.gyro.velocity_mps().z), (Vec2::ZERO, 0.0));
    }
}

#[test]
fn minutes_of_idling_on_the_ground_change_nothing() {
    let mut rig = Rig::parked(Setup::default(), FIELD, STEPS_S[0]);
    rig.hold(crate::rig::A, 2.0);
    rig.hold(HANDS_OFF, 30.0);
    let (position_m, rotation) = (rig.gyro.position_m(), rig.gyro.rotation());
    rig.hold(HANDS_OFF, 240.0);
    assert_eq!((rig.gyro.state(), rig.gyro.velocity_mps()), (State::AtRest, Vec3::ZERO));
    assert_eq!((rig.gyro.position_m(), rig.gyro.rotation()), (position_m, rotation));
}
