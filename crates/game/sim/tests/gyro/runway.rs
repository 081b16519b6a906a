//! Taking off, rolling, steering and stopping.

use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::craft::{Air, Attitude, Controls, Event, State, Weight};
use updraft_sim::gyro::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::gyro::{Gyro, Setup};

use crate::rig::*;

/// A craft that has just touched down from a glide.
fn landed(ground: Plane, speed_mps: f32, dt_s: f32) -> Rig {
    let (position, velocity) = (Vec3::Z * 1.5, vec3(0.0, speed_mps, -5.7));
    let gyro = Gyro::flying(pilot(Weight::Light), position, velocity, Attitude::default(), 0.0);
    let mut rig = Rig::new(gyro, ground, dt_s);
    rig.until(B, |rig| rig.gyro.state() == State::OnWheels);
    rig
}

#[test]
fn the_take_off_run_matches_each_pilots() {
    let runs = [(126.0, 10.6), (126.0, 11.2), (108.0, 9.3)];
    for dt_s in STEPS_S {
        for (weight, (run_m, run_s)) in Weight::ALL.into_iter().zip(runs) {
            let mut rig = Rig::parked(pilot(weight), RUNWAY, dt_s);
            near("take-off, s", rig.until_event(A, Event::TakeOff), run_s, 0.04 * run_s);
            near("take-off, m", rig.gyro.position_m().y, run_m, 3.0);
            near("take-off, m/s", rig.gyro.velocity_mps().y, 24.0, 1.0);
            rig.hold(A, 5.0);
            assert_eq!(rig.events, [Event::EngineStarted, Event::TakeOff]);
            assert!(rig.gyro.position_m().z > 15.0);
        }
    }
}

#[test]
fn holding_b_stops_the_craft_and_then_the_engine() {
    for dt_s in STEPS_S {
        let mut rig = landed(RUNWAY, 41.0, dt_s);
        let from_m = rig.gyro.position_m().y;
        near("stop, s", rig.until_event(B, Event::Stopped), 6.6, 0.3);
        near("stop, m", rig.gyro.position_m().y - from_m, 61.0, 4.0);
        assert_eq!(rig.events[1..], [Event::Stopped, Event::EngineStopped]);
        assert_eq!((rig.gyro.state(), rig.gyro.velocity_mps()), (State::AtRest, Vec3::ZERO));
        near("parked height", rig.gyro.position_m().z, ORIGIN_HEIGHT_M, 0.001);
        rig.until_event(A, Event::TakeOff);
    }
}

#[test]
fn hands_off_it_taxis_on_and_more_slowly_on_grass() {
    for dt_s in STEPS_S {
        for (ground, expected) in [(RUNWAY, 8.7), (FIELD, 7.7)] {
            let mut rig = landed(ground, 41.0, dt_s);
            rig.hold(HANDS_OFF, 30.0);
            near("taxi", rig.gyro.velocity_mps().y, expected, 0.05);
        }
    }
}

#[test]
fn steering_works_only_off_the_runway_after_a_flight() {
    let turned_rad = |mut rig: Rig, throttle_up| {
        rig.hold(Controls { throttle_up, ..stick(1.0, 0.0) }, 3.0);
        assert_eq!(rig.gyro.state(), State::OnWheels);
        rig.gyro.attitude().heading_rad
    };
    let dt_s = STEPS_S[0];
    assert!(turned_rad(Rig::parked(Setup::default(), FIELD, dt_s), true).abs() < 1e-4);
    assert!(turned_rad(landed(RUNWAY, 40.0, dt_s), false).abs() < 1e-4);
    assert!(turned_rad(landed(FIELD, 15.0, dt_s), false) < -1.0);
    // The exception: a little, at high speed.
    assert!((-0.1..-0.005).contains(&turned_rad(landed(RUNWAY, 80.0, dt_s), false)));
}

#[test]
fn wind_is_ignored_on_the_ground() {
    let [mut calm, mut gale] = [(); 2].map(|()| landed(RUNWAY, 40.0, STEPS_S[0]));
    gale.air = Air::moving(vec3(30.0, -20.0, 5.0));
    calm.hold(HANDS_OFF, 5.0);
    gale.hold(HANDS_OFF, 5.0);
    assert_eq!(calm.gyro, gale.gyro);
}

#[test]
fn a_craft_parks_flush_with_a_slope_and_can_stop_on_one() {
    let slope = Plane { slope: 0.15, ..FIELD };
    let parked = Gyro::parked(Setup::default(), Vec2::ZERO, 1.0, &slope);
    assert!(parked.rotation().z_axis.abs_diff_eq(vec3(0.0, -0.15, 1.0).normalize(), 1e-5));
    for slope in [0.15, -0.1] {
        let mut rig = landed(Plane { slope, ..FIELD }, 20.0, STEPS_S[0]);
        assert!(rig.until_event(B, Event::Stopped) < 8.0);
    }
}

#[test]
fn a_crooked_landing_settles_on_three_wheels() {
    for dt_s in [0.01, STEPS_S[0], 0.1] {
        for (pitch_rad, roll_rad) in [(0.3, 0.0), (-0.3, 0.0), (0.0, 0.5), (0.2, -0.4)] {
            let attitude = Attitude { heading_rad: 0.0, pitch_rad, roll_rad };
            let (position, velocity) = (Vec3::Z * 1.4, vec3(0.0, 15.0, -4.0));
            let gyro = Gyro::flying(Setup::default(), position, velocity, attitude, 0.0);
            let mut rig = Rig::new(gyro, RUNWAY, dt_s);
            rig.until_event(B, Event::Stopped);
            assert!(matches!(rig.events[..], [Event::Touchdown(_), Event::Stopped, _]));
            assert!(rig.gyro.rotation().abs_diff_eq(updraft_math::Mat3::IDENTITY, 0.15));
            near("parked height", rig.gyro.position_m().z, ORIGIN_HEIGHT_M, 0.002);
        }
    }
}
