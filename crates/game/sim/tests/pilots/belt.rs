//! The rocket belt.

use proptest::prelude::*;
use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_sim::belt::geometry::{origin_height_m, probes_m};
use updraft_sim::belt::{Belt, Controls, Footing, Solid, thrust_mps2};
use updraft_sim::craft::{Air, Crash, Event, State, Weight};
use updraft_sim::ground::{Ground, Surface};

use crate::rig::*;

const IDLE: Controls = Controls { stick: Vec2::ZERO, full: false, half: false, brake: false };
const FULL: Controls = Controls { full: true, ..IDLE };
const HALF: Controls = Controls { half: true, ..IDLE };
const BRAKE: Controls = Controls { brake: true, ..IDLE };

struct Rig {
    belt: Belt,
    ground: Plane,
    footing: Footing,
    air: Air,
    dt_s: f32,
    events: Vec<Event>,
}

impl Rig {
    fn of(belt: Belt) -> Self {
        let (ground, footing, air) = (LAWN, Footing::Plain, Air::STILL);
        Self { belt, ground, footing, air, dt_s: STEPS_S[0], events: Vec::new() }
    }

    /// With the feet `height_m` above the lawn.
    fn aloft(weight: Weight, height_m: f32, velocity_mps: Vec3) -> Self {
        let position_m = Vec3::Z * (PLANE_M + origin_height_m(weight) + height_m);
        Self::of(Belt::flying(weight, 1.0, position_m, velocity_mps, 0.0))
    }

    fn standing(ground: Plane, fuel: f32) -> Self {
        Self { ground, ..Self::of(Belt::standing(Weight::Light, fuel, Vec2::ZERO, 0.0, &ground)) }
    }

    fn hold(&mut self, controls: Controls, duration_s: f32) -> Vec3 {
        for _ in 0..steps(duration_s, self.dt_s) {
            let events = self.belt.step(controls, self.air, &self.ground, self.footing, self.dt_s);
            self.events.extend(events);
        }
        self.belt.velocity_mps()
    }

    fn bumps(&self) -> usize {
        self.events.iter().filter(|it| matches!(it, Event::Knock(_))).count()
    }
}

#[test]
fn each_weight_climbs_falls_and_tops_out_as_tabled() {
    let table = [
        [57.0, 30.0, 38.0, 49.0, 4.7, 993.0, 964.0],
        [59.0, 34.0, 34.0, 50.0, 10.5, 1000.0, 973.0],
        [58.0, 32.0, 36.0, 49.0, 7.7, 997.0, 968.0],
    ];
    for (weight, row) in Weight::ALL.into_iter().zip(table) {
        for dt_s in STEPS_S {
            let from = |height_m| Rig { dt_s, ..Rig::aloft(weight, height_m, Vec3::ZERO) };
            assert_near(from(50.0).hold(FULL, 12.0).z, row[0], 0.7);
            assert_near(from(50.0).hold(HALF, 12.0).z, row[1], 0.7);
            assert_near(from(800.0).hold(IDLE, 12.0).z, -row[2], 0.7);
            let cruise_mps = from(50.0).hold(Controls { stick: vec2(0.0, 0.8), ..HALF }, 12.0);
            assert_near(cruise_mps.y, row[3], 0.7);
            assert_near(cruise_mps.z, row[4], 0.3);
            for (controls, ceiling_m) in [(FULL, row[5]), (HALF, row[6])] {
                let mut rig = from(800.0);
                // The climb only tends to where thrust equals weight, a little above the table.
                rig.hold(controls, 200.0);
                let (height_m, throttle) = (rig.belt.position_m().z, 2.0 * rig.belt.engine().power);
                let limit_m = 1034.0 - 105.5 * 9.8 / (throttle * thrust_mps2(weight));
                assert!((ceiling_m..limit_m + 0.1).contains(&height_m), "{height_m}");
            }
        }
    }
}

#[test]
fn the_brake_stops_sixty_metres_a_second_and_holds_against_wind() {
    let mut rig = Rig::aloft(Weight::Medium, 100.0, Vec3::Y * 60.0);
    rig.air = Air::moving(Vec3::X * 10.0);
    assert_eq!(rig.hold(BRAKE, 1.05), Vec3::ZERO);
    assert_near(rig.belt.position_m().y, 29.5, 0.7);
    assert_eq!(rig.hold(IDLE, 0.28), Vec3::ZERO);
    assert!(rig.hold(IDLE, 0.2).z < -1.0);
    rig.hold(BRAKE, 31.0);
    assert!(rig.belt.engine().running);
    rig.hold(BRAKE, 2.0);
    assert_eq!(rig.events, [Event::FuelLow, Event::FuelEmpty, Event::EngineStopped]);
    rig.air.refuelling = true;
    rig.hold(FULL, 1.0);
    assert_eq!((&rig.events[3..], rig.belt.engine().fuel), (&[Event::Refuelled][..], 1.0));
}

#[test]
fn the_feet_meet_the_ground_as_tabled() {
    // Sink, speed along, footing; then the state, the bumps and the share of the sink that returns.
    let table = [
        (25.0, 0.0, Footing::Target, State::Tumbling(Crash::BodyTooFast), 0, 0.4),
        (12.0, 12.0, Footing::Target, State::Airborne, 1, 0.4),
        (12.0, 3.0, Footing::Target, State::AtRest, 0, 0.0),
        (12.0, 3.0, Footing::Plain, State::Airborne, 1, 0.2),
        (12.0, 3.0, Footing::OpenPad, State::Airborne, 1, 0.2),
        (5.0, 12.0, Footing::Target, State::Airborne, 0, 0.4),
        (5.0, 3.0, Footing::Target, State::AtRest, 0, 0.0),
        (5.0, 3.0, Footing::Plain, State::OnWheels, 1, 0.0),
        (5.0, 3.0, Footing::OpenPad, State::OnWheels, 0, 0.0),
        (5.0, 3.0, Footing::LockedPad, State::Airborne, 0, 1.0),
    ];
    for row @ (sink_mps, along_mps, footing, state, bumps, share) in table {
        let mut rig = Rig::aloft(Weight::Heavy, 0.01, vec3(0.0, along_mps, -sink_mps));
        rig.footing = footing;
        assert_near(rig.hold(IDLE, STEPS_S[0]).z, share * sink_mps, 0.2);
        assert_eq!((rig.belt.state(), rig.bumps()), (state, bumps), "{row:?}");
        assert_eq!(rig.belt.has_landed(), state == State::AtRest);
        assert_eq!(rig.belt.is_on_open_pad(), footing == Footing::OpenPad && bumps == 0);
    }
}

#[test]
fn a_pilot_lifts_off_the_target_without_landing_on_it_or_bumping() {
    let mut rig = Rig { footing: Footing::Target, ..Rig::standing(LAWN, 1.0) };
    let start_m = rig.belt.position_m();
    rig.air = Air::moving(Vec3::X * 10.0);
    rig.hold(Controls { stick: Vec2::X, ..IDLE }, 1.0);
    assert_eq!((rig.belt.position_m(), rig.belt.state()), (start_m, State::AtRest));
    assert!(rig.belt.attitude().heading_rad < -1.0);
    rig.air = Air::STILL;
    rig.hold(HALF, 0.8);
    assert_eq!(rig.events, [Event::TakeOff]);
    rig.hold(IDLE, 4.0);
    assert!(matches!(rig.events[1..], [Event::Touchdown(_), Event::Stopped]), "{:?}", rig.events);
}

#[test]
fn a_standing_pilot_rides_a_deck_and_slides_down_a_steep_slope() {
    let mut rig = Rig::standing(Plane { velocity_mps: Vec3::X * 9.0, ..LAWN }, 0.0);
    assert_eq!(rig.hold(FULL, 2.0), Vec3::X * 9.0);
    assert_near(rig.belt.position_m().x, 18.0, 0.01);
    let slide_mps = |slope_deg| Rig::standing(Plane { slope_deg, ..LAWN }, 1.0).hold(IDLE, 3.0).y;
    assert_eq!(slide_mps(3.0), 0.0);
    assert_near(slide_mps(12.0), -0.8, 0.2);
    assert!(slide_mps(30.0) < -10.0);
}

#[test]
fn walls_bump_or_tumble_and_balls_are_free() {
    let wall = Solid { clear_m: Vec3::Z * 500.0, normal: -Vec3::Y, velocity_mps: Vec3::ZERO };
    let mut rig = Rig::aloft(Weight::Medium, 500.0, vec3(5.0, 10.0, 0.0));
    assert!(matches!(rig.belt.hit_wall(wall)[..], [Event::Knock(_)]));
    assert_eq!(rig.belt.velocity_mps(), vec3(2.0, -4.0, 0.0));
    rig.belt.bounce(Solid { normal: Vec3::Y, ..wall }, 0.5);
    assert_eq!(rig.belt.velocity_mps(), vec3(1.0, 2.0, 0.0));
    assert!(rig.belt.hit_wall(wall).is_empty(), "a bump counts once in 0.3 s");

    let mut rig = Rig::aloft(Weight::Medium, 500.0, Vec3::Y * 30.0);
    rig.belt.hit_treetop(wall.clear_m);
    assert_near(rig.belt.velocity_mps().length(), 27.0, 0.01);
    rig.belt.hit_obstacle(wall.clear_m, Vec3::ZERO);
    rig.hold(FULL, 3.7);
    assert_eq!(rig.belt.state(), State::Tumbling(Crash::Obstacle));
    rig.hold(FULL, 0.1);
    assert_eq!((rig.belt.state(), rig.belt.engine().fuel), (State::Wrecked(Crash::Obstacle), 1.0));
}

#[test]
fn the_feet_may_dip_into_water_but_not_the_body() {
    let mut rig = Rig { ground: LAKE, ..Rig::aloft(Weight::Medium, -0.5, Vec3::ZERO) };
    rig.hold(BRAKE, 1.0);
    assert_eq!(rig.belt.state(), State::Airborne);
    rig.hold(IDLE, 1.0);
    assert_eq!(rig.belt.state(), State::Wrecked(Crash::Water));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn wild_flights_stay_finite_and_above_the_ground(
        (weight, place_m, heading_rad) in outset(),
        (hills, fuel, spells) in (hills(), 0.0f32..1.0, spells()),
    ) {
        let footings = [Footing::Plain, Footing::Target, Footing::OpenPad, Footing::LockedPad];
        let mut belt = Belt::standing(weight, fuel, place_m, heading_rad, &hills);
        for Spell { stick, buttons: [full, half, brake], air, dt_s, steps } in spells {
            for _ in 0..steps {
                let footing = footings[usize::from(steps % 4)];
                belt.step(Controls { stick, full, half, brake }, air, &hills, footing, dt_s);
                belt.visit_state(|number| assert!(is_sound(number), "{belt:?}"));
                for arm_m in probes_m(weight) {
                    let point_m = belt.position_m() + belt.rotation() * arm_m;
                    let is_wet = hills.at(point_m.truncate()).surface == Surface::Water;
                    assert!(is_wet || height_above(&hills, point_m) > -0.01, "{belt:?}");
                }
            }
        }
    }
}
