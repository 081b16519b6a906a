//! What each kind of contact with the ground leads to.

use updraft_math::{Vec3, attitude, vec3};
use updraft_sim::craft::{Attitude, Controls, Crash, Event, Knock, Part, State};
use updraft_sim::gyro::geometry::{CHIN_M, LEFT_WHEEL_M, ROTOR_HUB_M, ROTOR_RADIUS_M};
use updraft_sim::gyro::{Gyro, Setup};

use crate::rig::*;

const DT_S: f32 = 0.01;

/// A craft one step after `part` met level ground at this forward speed and sink.
fn strike(part: Part, ground: Plane, forward_mps: f32, sink_mps: f32) -> Rig {
    let (point_m, pitch_deg, roll_deg) = match part {
        Part::Wheels => (LEFT_WHEEL_M, 0.0f32, 0.0f32),
        Part::Body => (CHIN_M, -44.0, 0.0),
        Part::Rotor => (ROTOR_HUB_M + Vec3::X * ROTOR_RADIUS_M, 0.0, 58.0),
        Part::Feet => unreachable!("a gyrocopter has no feet"),
    };
    let (pitch_rad, roll_rad) = (pitch_deg.to_radians(), roll_deg.to_radians());
    let position = Vec3::Z * -(attitude(0.0, pitch_rad, roll_rad) * point_m).z;
    let angles = Attitude { heading_rad: 0.0, pitch_rad, roll_rad };
    let velocity = vec3(0.0, forward_mps, -sink_mps);
    let mut rig =
        Rig::new(Gyro::flying(Setup::default(), position, velocity, angles, 0.0), ground, DT_S);
    rig.step(HANDS_OFF);
    rig
}

#[test]
fn a_soft_touchdown_is_a_landing_anywhere() {
    for (ground, sink_mps) in [(RUNWAY, 0.3), (RUNWAY, 7.8), (FIELD, 1.5), (FIELD, 7.8)] {
        let rig = strike(Part::Wheels, ground, 40.0, sink_mps);
        let [Event::Touchdown(touchdown)] = rig.events[..] else { panic!("{:?}", rig.events) };
        near("closing speed", touchdown.closing_speed_mps, sink_mps, 0.15);
        assert_eq!((touchdown.surface, rig.gyro.state()), (ground.surface, State::OnWheels));
    }
}

#[test]
fn a_firm_touchdown_is_also_a_knock_off_the_runway() {
    for sink_mps in [8.2, 12.8] {
        let events = |ground| strike(Part::Wheels, ground, 40.0, sink_mps).events;
        assert!(matches!(events(RUNWAY)[..], [Event::Touchdown(_)]));
        assert!(matches!(events(FIELD)[..], [Event::Touchdown(_), Event::Knock(_)]));
    }
}

#[test]
fn a_hard_touchdown_is_a_knock_and_no_landing() {
    for sink_mps in [13.3, 30.0] {
        let mut rig = strike(Part::Wheels, RUNWAY, 40.0, sink_mps);
        rig.until_event(B, Event::Stopped);
        let knock = rig.events[0];
        assert!(matches!(knock, Event::Knock(Knock { part: Part::Wheels, .. })), "{knock:?}");
        assert_eq!(rig.events[1], Event::Stopped);
    }
}

#[test]
fn a_landing_cancels_lift_so_that_the_craft_stays_down() {
    let gyro = |position, velocity| {
        Gyro::flying(Setup::default(), position, velocity, Attitude::default(), 1.0)
    };
    let mut rig = Rig::new(gyro(Vec3::Z * 0.92, vec3(0.0, 90.0, -5.0)), RUNWAY, DT_S);
    rig.step(A);
    let down_s = rig.until_event(A, Event::TakeOff);
    assert!((2.5..4.0).contains(&down_s), "{down_s} s");
}

#[test]
fn a_landing_needs_a_climb_of_three_metres_first() {
    for (climb_m, lands) in [(1.0, false), (3.1, true)] {
        let mut rig = Rig::parked(Setup::default(), RUNWAY, DT_S);
        rig.until(A, |rig| rig.gyro.position_m().z > 0.9 + climb_m);
        // The craft is climbing hard, so a hill has to come up and meet it.
        let position = rig.gyro.position_m();
        rig.ground = Plane { slope: 0.3, height_m: position.z - 1.4 - 0.3 * position.y, ..RUNWAY };
        rig.until(B, |rig| rig.gyro.state() == State::OnWheels);
        let landed = rig.events.iter().any(|event| matches!(event, Event::Touchdown(_)));
        assert_eq!(landed, lands);
    }
}

#[test]
fn fast_or_steep_blows_tumble() {
    let blows = [
        (Part::Wheels, 60.0, 35.0, Crash::BodyTooFast),
        (Part::Body, 60.0, 33.0, Crash::BodyTooFast),
        (Part::Rotor, 60.0, 24.5, Crash::RotorTooFast),
        (Part::Body, 9.0, 10.0, Crash::BodyTooSteep),
        (Part::Rotor, 6.0, 10.0, Crash::RotorTooSteep),
    ];
    for (part, forward_mps, sink_mps, crash) in blows {
        assert_eq!(strike(part, FIELD, forward_mps, sink_mps).events, [Event::Tumble(crash)]);
    }
}

#[test]
fn slower_and_shallower_blows_bounce() {
    for (part, sink_mps, bounce) in [(Part::Body, 30.0, 0.4), (Part::Rotor, 23.5, 1.0)] {
        let rig = strike(part, FIELD, 60.0, sink_mps);
        let [Event::Knock(knock)] = rig.events[..] else { panic!("{:?}", rig.events) };
        assert_eq!((knock.part, rig.gyro.state()), (part, State::Airborne));
        // The same step in clear air gives the sink that the blow acted on.
        let clear = strike(part, Plane { height_m: -50.0, ..FIELD }, 60.0, sink_mps);
        let change_mps = rig.gyro.velocity_mps().z - clear.gyro.velocity_mps().z;
        near("bounce", change_mps / knock.closing_speed_mps - 1.0, bounce, 0.001);
    }
}

#[test]
fn a_knock_costs_one_step_of_lift_and_fuel() {
    let mut rig = strike(Part::Rotor, FIELD, 60.0, 10.0);
    let (fuel, climb_mps) = (rig.gyro.engine().fuel, rig.gyro.velocity_mps().z);
    rig.step(HANDS_OFF);
    assert_eq!(rig.gyro.engine().fuel, fuel);
    near("free fall", (rig.gyro.velocity_mps().z - climb_mps) / DT_S, -9.8, 0.5);
    rig.step(HANDS_OFF);
    assert!(rig.gyro.engine().fuel < fuel);
}

#[test]
fn a_dragged_rotor_counts_once_in_three_tenths_of_a_second() {
    let mut rig = strike(Part::Rotor, FIELD, 60.0, 0.1);
    rig.hold(stick(1.0, 0.0), 0.2);
    rig.events.clear();
    rig.hold(Controls { throttle_down: true, ..stick(1.0, 0.0) }, 3.0);
    assert!(rig.events.iter().all(|event| matches!(event, Event::Knock(_))));
    assert!((8..=10).contains(&rig.events.len()), "{}", rig.events.len());
}

#[test]
fn too_much_pitch_or_roll_tumbles() {
    for (pitch_deg, roll_deg, tumbles) in
        [(45.9f32, 60.9f32, false), (46.5, 0.0, true), (-46.5, 0.0, true), (0.0, -62.0, true)]
    {
        let (pitch_rad, roll_rad) = (pitch_deg.to_radians(), roll_deg.to_radians());
        let angles = Attitude { heading_rad: 0.0, pitch_rad, roll_rad };
        let gyro = Gyro::flying(Setup::default(), Vec3::Z * 99.0, Vec3::Y * 50.0, angles, 0.5);
        let mut rig = Rig::new(gyro, FIELD, DT_S);
        rig.step(HANDS_OFF);
        assert_eq!(rig.events.contains(&Event::Tumble(Crash::Overturned)), tumbles);
    }
}

#[test]
fn water_wrecks_at_once() {
    let wreck = [Event::EngineStopped, Event::Wreck(Crash::Water)];
    assert_eq!(strike(Part::Wheels, SEA, 30.0, 0.5).events, wreck);
    let mut rolling = strike(Part::Wheels, FIELD, 30.0, 2.0);
    rolling.hold(HANDS_OFF, 1.0);
    rolling.ground = SEA;
    rolling.step(HANDS_OFF);
    assert_eq!(rolling.events[1..], wreck);
}

#[test]
fn a_tumble_burns_nothing_and_ends_in_a_wreck() {
    let mut rig = strike(Part::Rotor, FIELD, 60.0, 25.0);
    let fuel = rig.gyro.engine().fuel;
    near("tumble, s", rig.until_event(A, Event::Wreck(Crash::RotorTooFast)), 3.75, 0.02);
    assert_eq!(rig.gyro.engine().fuel, fuel);
    let (position, count) = (rig.gyro.position_m(), rig.events.len());
    rig.hold(A, 1.0);
    assert_eq!((rig.gyro.position_m(), rig.events.len()), (position, count));
}

#[test]
fn a_cliff_or_an_obstacle_stops_the_craft() {
    for dt_s in [0.01, STEPS_S[0], 0.1] {
        let (position, velocity) = (vec3(0.0, -60.0, 20.0), Vec3::Y * 99.0);
        let gyro = Gyro::flying(Setup::default(), position, velocity, Attitude::default(), 1.0);
        let mut rig = Rig::new(gyro, Plane { slope: 5.0, ..FIELD }, dt_s);
        rig.until(A, |rig| !rig.events.is_empty());
        assert_eq!(rig.events, [Event::Tumble(Crash::Cliff)]);
        assert!(rig.gyro.position_m().z < 35.0, "it was lifted up the cliff");
    }
    let mut gyro = Rig::cruising(Setup::default(), 50.0, 50.0, DT_S).gyro;
    let clear_m = gyro.position_m() - Vec3::Y;
    assert_eq!(gyro.hit_obstacle(clear_m, Vec3::ZERO), [Event::Tumble(Crash::Obstacle)]);
    assert_eq!(gyro.position_m(), clear_m);
    assert!(gyro.velocity_mps().y < 0.0 && gyro.hit_obstacle(clear_m, Vec3::ZERO).is_empty());
}
