//! What holds for both craft in any weather, with any input and any step.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_math::{Mat3, Vec2, Vec3, vec2};
use updraft_sim::air::*;
use updraft_sim::craft::{Air, Attitude, Controls, Weight};
use updraft_sim::glider::{self, Glider};
use updraft_sim::ground::Ground;
use updraft_sim::gyro::{self, Gyro, Setup};

use crate::Ridges;

/// Mostly within ±`usual`, but sometimes zero, tiny, or a hundred times as much.
fn number(usual: f32) -> impl Strategy<Value = f32> {
    let tiny = (-1.0f32..1.0).prop_map(|it| it.signum() * 2e-38 + it * 1e-20);
    prop_oneof![12 => -usual..usual, 2 => Just(0.0), 1 => tiny, 1 => -100.0 * usual..100.0 * usual]
}

fn size(usual: f32) -> impl Strategy<Value = f32> {
    number(usual).prop_map(f32::abs)
}

fn vector(usual: f32) -> impl Strategy<Value = Vec3> {
    [number(usual), number(usual), number(usual)].prop_map(Vec3::from)
}

fn thermal() -> impl Strategy<Value = Thermal> {
    let sizes_m = [size(400.0), size(900.0), size(300.0), size(900.0)];
    (vector(400.0), sizes_m, number(0.5), number(15.0)).prop_map(
        |(
            base_m,
            [radius_m, height_m, fade_in_top_m, fade_out_start_m],
            swirl_per_s,
            updraft_mps,
        )| {
            let plain = Thermal::plain(base_m, radius_m, height_m, updraft_mps);
            Thermal { fade_in_top_m, fade_out_start_m, swirl_per_s, ..plain }
        },
    )
}

fn local_wind() -> impl Strategy<Value = LocalWind> {
    let shape = (0..3, vector(400.0), vector(600.0), size(600.0)).prop_map(
        |(kind, centre_m, other_m, radius_m)| match kind {
            0 => Shape::Sphere { centre_m, radius_m },
            1 => Shape::Cylinder { from_m: centre_m, to_m: other_m, radius_m },
            _ => {
                let rotation = Mat3::from_rotation_z(radius_m);
                Shape::Box { centre_m, half_size_m: other_m.abs(), rotation }
            }
        },
    );
    let profiles = &[Profile::Even, Profile::Linear, Profile::Parabolic, Profile::Plateau];
    (shape, prop::sample::select(&profiles[..]), vector(20.0))
        .prop_map(|(shape, profile, velocity_mps)| LocalWind { shape, profile, velocity_mps })
}

fn weather() -> impl Strategy<Value = Weather> {
    let wind = (size(15.0), number(4.0), size(5.0), size(1.0))
        .prop_map(|(speed, heading, gusts, veer)| Wind::gusty(speed, heading, gusts, veer));
    let options = (prop::option::of(size(30.0)), size(2.0), prop::bool::weighted(0.1));
    (wind, vec(thermal(), 0..=MOST_THERMALS), vec(local_wind(), 0..=MOST_LOCAL_WINDS), options)
        .prop_map(|(wind, thermals, local_winds, (thermals_end_s, ridge_lift, sheltered))| {
            Weather {
                wind,
                thermals: thermals.into_iter().collect(),
                thermals_end_s,
                local_winds: local_winds.into_iter().collect(),
                ridge_lift,
                sheltered,
            }
        })
}

/// Controls, a step length, and how many steps they last.
fn spell() -> impl Strategy<Value = (Controls, f32, u16)> {
    let axis = || prop_oneof![9 => number(1.5), 1 => proptest::num::f32::NORMAL];
    let buttons = [prop::bool::weighted(0.25); 2];
    let controls = (axis(), axis(), buttons).prop_map(|(x, y, [throttle_up, throttle_down])| {
        Controls { stick: vec2(x, y), throttle_up, throttle_down }
    });
    (controls, prop_oneof![3 => 0.0f32..0.12, 1 => axis()], 1..120u16)
}

fn assert_plain(number: f32) {
    assert!(number == 0.0 || number.is_normal(), "{number}");
}

fn assert_above(ground: &Ridges, origin_m: Vec3, rotation: Mat3, arms_m: &[Vec3]) {
    for point_m in arms_m.iter().map(|&arm_m| origin_m + rotation * arm_m) {
        let depth_m = ground.at(point_m.truncate()).height_m - point_m.z;
        assert!(depth_m < 0.01, "{point_m} is {depth_m} m underground");
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn wild_flights_in_wild_weather_stay_finite_and_above_the_ground(
        (weather, seed) in (weather(), any::<u32>()),
        (height_m, slope) in (0.0f32..400.0, prop_oneof![0.01f32..0.3, 0.3f32..3.0]),
        (place_m, above_m) in ([-400.0f32..400.0, -400.0f32..400.0], 25.0f32..400.0),
        velocity_mps in vector(70.0),
        weight in prop::sample::select(&Weight::ALL[..]),
        spells in vec(spell(), 20),
    ) {
        let (ground, place_m) = (Ridges { height_m, slope }, Vec2::from(place_m));
        let start_m = place_m.extend(ground.at(place_m).height_m + above_m);
        let mut glider = Glider::opened(weight, start_m, velocity_mps);
        let setup = Setup { weight, ..Setup::default() };
        let mut gyro = Gyro::flying(setup, start_m, velocity_mps, Attitude::default(), 0.5);
        let (mut atmosphere, mut clock_s) = (Atmosphere::new(&weather, seed), 0.0);
        for (controls, dt_s, steps) in spells {
            for _ in 0..steps {
                clock_s += dt_s.clamp(0.01, 0.1);
                atmosphere.step(&weather, clock_s, dt_s);
                atmosphere.visit_state(assert_plain);
                let [at_glider, at_gyro] = [glider.position_m(), gyro.position_m()].map(|at_m| {
                    let air = atmosphere.sample(&weather, at_m, &ground);
                    let [x, y, z] = air.velocity_mps.to_array();
                    [x, y, z, air.thermal_mps, air.ridge_mps].into_iter().for_each(assert_plain);
                    Air::moving(air.velocity_mps)
                });

                glider.step(controls, at_glider, &ground, dt_s);
                glider.visit_state(assert_plain);
                assert_above(&ground, glider.position_m(), glider.rotation(), &glider::geometry::WING_M);
                assert_above(&ground, glider.position_m(), glider.rotation(), &[glider::geometry::FEET_M]);

                gyro.step(controls, at_gyro, &ground, dt_s);
                gyro.visit_state(assert_plain);
                let arms_m = [gyro::geometry::NOSE_WHEEL_M, gyro::geometry::ROTOR_HUB_M];
                assert_above(&ground, gyro.position_m(), gyro.rotation(), &arms_m);
            }
        }
    }
}

#[test]
fn minutes_of_gliding_hands_off_leave_no_denormal() {
    for dt_s in [0.01, crate::STEP_S, 0.1] {
        let mut glider = Glider::launched(Weight::Medium, Vec3::Z * 900.0, 0.0);
        for step in 0..updraft_math::to_integer::<u32>(240.0 / dt_s) {
            let stick = if step < 30 { vec2(0.9, -0.6) } else { Vec2::ZERO };
            let lift = Air::moving(Vec3::Z * 2.0);
            glider.step(Controls { stick, ..Controls::default() }, lift, &crate::SEA, dt_s);
            glider.visit_state(assert_plain);
        }
        assert_eq!(glider.slewed_stick(), Vec2::ZERO);
    }
}
