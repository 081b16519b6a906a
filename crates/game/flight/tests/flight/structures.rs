//! Real craft, missiles and cameras among walls, roofs and things that move.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_craft::Controls;
use updraft_flight::camera::{Camera, Framing};
use updraft_flight::{Event, Flight};
use updraft_formats::task::{Class, CraftKind, Motion, Start, Target, TargetKind, Task};
use updraft_math::{Vec3, vec2, vec3};
use updraft_rumble::Buttons;
use updraft_sim::air::Weather;
use updraft_sim::craft::{self, Crash, State};
use updraft_sim::ground::Surface;
use updraft_world::step::STEP_S;
use updraft_world::structure::Structure;

use crate::rig::{OFFSHORE_M, northbound, terrain};

const HANDS_OFF: Controls = Controls {
    stick: vec2(0.0, 0.0),
    throttle_up: false,
    throttle_down: false,
    aim: false,
    hold_fire: false,
};

/// The craft that fly on with hands off, and that a wall wrecks.
const WINGED: [CraftKind; 2] = [CraftKind::Gyrocopter, CraftKind::Glider];

/// A free flight north from [`OFFSHORE_M`] in still air, which moves its own structures.
struct Yard {
    task: Task,
    structures: Vec<Structure>,
    flight: Flight,
    camera: Camera,
    events: Vec<Event>,
}

impl Yard {
    fn new(craft: CraftKind, structures: &[Structure]) -> Self {
        Self::of(northbound(craft, OFFSHORE_M), structures)
    }

    fn of(task: Task, structures: &[Structure]) -> Self {
        let task = Task { class: Class::Free, weather: Weather::default(), ..task };
        let terrain = terrain().among(structures);
        let flight = Flight::new(&task, &terrain);
        let camera = Camera::new(&flight, &terrain);
        Self { task, structures: structures.to_vec(), flight, camera, events: Vec::new() }
    }

    fn step(&mut self, controls: Controls, buttons: Buttons) {
        self.structures.iter_mut().for_each(|it| it.centre_m += it.velocity_mps * STEP_S);
        let terrain = terrain().among(&self.structures);
        self.events.extend(self.flight.step(controls, &self.task, &terrain));
        self.camera.step(&self.flight, &terrain, Framing::Chase, buttons);
    }

    #[track_caller]
    fn until(&mut self, pilot: impl Fn(&Flight) -> Controls, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..3600 {
            if is_done(self) {
                return;
            }
            self.step(pilot(&self.flight), Buttons::empty());
        }
        panic!("{:?} at {} after {:?}", self.state(), self.offset_m(), self.events);
    }

    fn state(&self) -> State {
        self.flight.craft().state()
    }

    /// From the first structure to the craft.
    fn offset_m(&self) -> Vec3 {
        self.flight.craft().position_m() - self.structures[0].centre_m
    }

    /// Fires, and returns where the missile burst on anything but a target.
    fn fire(&mut self) -> Option<Vec3> {
        self.step(Controls { aim: true, ..HANDS_OFF }, Buttons::empty());
        self.step(HANDS_OFF, Buttons::empty());
        self.until(|_| HANDS_OFF, |yard| yard.flight.missiles().next().is_none());
        self.events.iter().find_map(|event| match *event {
            Event::MissileBurst { at_m, .. } => Some(at_m),
            _ => None,
        })
    }
}

/// With no thickness at all, across the way north.
fn wall(ahead_m: f32, velocity_mps: Vec3) -> Structure {
    let wall = Structure::still(OFFSHORE_M + Vec3::Y * ahead_m, vec3(150.0, 0.0, 150.0));
    Structure { velocity_mps, ..wall }
}

/// Likewise level, and as long as a runway.
fn slab(above_m: f32, velocity_mps: Vec3) -> Structure {
    let slab = Structure::still(OFFSHORE_M + Vec3::Z * above_m, vec3(100.0, 1500.0, 0.0));
    Structure { velocity_mps, surface: Surface::Runway, ..slab }
}

/// Sinks by closing the throttle, tapping the jets or braking the wings, or flares when told to.
fn land(flight: &Flight) -> Controls {
    if flight.craft().spec().drive.hovers() {
        return Controls { throttle_down: flight.craft().velocity_mps().z < -3.0, ..HANDS_OFF };
    }
    Controls {
        throttle_down: flight.craft().spec().gear.takes_off() || flight.should_flare(),
        ..HANDS_OFF
    }
}

#[test]
fn a_winged_craft_flies_under_a_roof_and_crashes_if_it_climbs_into_it() {
    for craft in WINGED {
        let mut yard = Yard::new(craft, &[slab(6.0, Vec3::ZERO)]);
        let dip = Controls { stick: vec2(0.0, 0.45), ..HANDS_OFF };
        yard.until(|_| dip, |yard| yard.flight.time_s() > 1.5);
        assert_eq!(yard.state(), State::Airborne);
        let pull = Controls { stick: vec2(0.0, -1.0), ..HANDS_OFF };
        yard.until(|_| pull, |yard| yard.state() != State::Airborne);
        assert_eq!(yard.flight.crash(), Some(Crash::Obstacle), "{craft:?}");
        assert!((-2.0..=-1.5).contains(&yard.offset_m().z), "{}", yard.offset_m());
    }
}

#[test]
fn every_craft_lands_on_a_roof_or_a_moving_deck_and_rides_on_it() {
    // Boots never rest, and a free flight drops the sky diver from far above.
    for craft in [CraftKind::Gyrocopter, CraftKind::Glider, CraftKind::Belt, CraftKind::Wings] {
        for deck_mps in [Vec3::ZERO, vec3(0.0, 9.0, 0.0), vec3(1.0, -3.0, 0.3)] {
            // The second is a ceiling, which must not be taken for the floor.
            let mut yard = Yard::new(craft, &[slab(-8.0, deck_mps), slab(60.0, Vec3::ZERO)]);
            yard.until(land, |yard| yard.state() == State::AtRest);
            let is_touchdown = |it: &Event| matches!(it, Event::Craft(craft::Event::Touchdown(_)));
            assert!(yard.events.iter().any(is_touchdown), "{:?}", yard.events);
            // A pilot on wings lands leaning, and straightens up.
            (0..60).for_each(|_| yard.step(HANDS_OFF, Buttons::empty()));
            let parked_m = yard.offset_m();
            assert!((parked_m.z - yard.flight.craft().origin_height_m()).abs() < 0.2);
            (0..300).for_each(|_| yard.step(HANDS_OFF, Buttons::empty()));
            assert!(yard.offset_m().abs_diff_eq(parked_m, 0.1), "{craft:?} slid at {deck_mps}");
            assert_eq!(yard.flight.craft().velocity_mps(), deck_mps);
        }
    }
}

#[test]
fn a_craft_that_runs_off_a_roof_flies_again() {
    for craft in WINGED {
        let mut yard = Yard::new(craft, &[slab(-8.0, Vec3::ZERO)]);
        yard.until(land, |yard| yard.state() == State::OnWheels);
        yard.structures[0].half_size_m.y = yard.offset_m().y + 3.0;
        yard.until(|_| HANDS_OFF, |yard| yard.state() != State::OnWheels);
        assert!(yard.offset_m().z > -3.0 && yard.state() != State::AtRest, "{craft:?}");
    }
}

#[test]
fn the_camera_stays_in_a_tunnel_wherever_it_looks() {
    let side =
        |east_m: f32| Structure::still(OFFSHORE_M + Vec3::X * east_m, vec3(0.0, 1500.0, 90.0));
    for craft in WINGED {
        for buttons in [Buttons::C_DOWN, Buttons::C_LEFT, Buttons::C_RIGHT] {
            let mut yard = Yard::new(craft, &[slab(6.0, Vec3::ZERO), side(-5.0), side(5.0)]);
            let mut nearest_m = f32::MAX;
            for _ in 0..60 {
                yard.step(Controls { stick: vec2(0.0, 0.45), ..HANDS_OFF }, buttons);
                let eye_m = yard.camera.pose().position_m - OFFSHORE_M;
                nearest_m = nearest_m.min(6.0 - eye_m.z).min(5.0 - eye_m.x.abs());
            }
            assert!((1.39..1.41).contains(&nearest_m), "{craft:?}, {buttons:?}: {nearest_m}");
            assert_eq!(yard.state(), State::Airborne);
        }
    }
}

#[test]
fn a_missile_flies_under_a_roof_and_bursts_on_the_floor_below_it() {
    let mut yard =
        Yard::new(CraftKind::Gyrocopter, &[slab(-30.0, Vec3::ZERO), slab(9.0, Vec3::ZERO)]);
    let burst_m = yard.fire().unwrap() - OFFSHORE_M;
    assert!((burst_m.z + 30.0).abs() < 0.01 && burst_m.y > 200.0, "{burst_m}");
}

#[test]
fn a_missile_hits_a_box_that_crosses_its_way_only_if_they_meet() {
    let sight = Yard::new(CraftKind::Gyrocopter, &[]).flight.sight();
    let meeting_m = sight.position_m + sight.rotation.y_axis * 400.0;
    let is_hit = |due_s: f32| {
        let velocity_mps = Vec3::X * 60.0;
        let lorry = Structure::still(meeting_m - velocity_mps * due_s, vec3(12.0, 0.1, 10.0));
        Yard::new(CraftKind::Gyrocopter, &[Structure { velocity_mps, ..lorry }]).fire().is_some()
    };
    assert_eq!([1.0, 1.8, 2.6].map(is_hit), [false, true, false]);
}

proptest! {
    #![proptest_config(Config { cases: 48, failure_persistence: None, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn no_winged_craft_passes_through_a_wall_at_any_speed_of_either(
        craft in prop::sample::select(&WINGED[..]),
        (speed_mps, wall_mps, ahead_m) in (20.0_f32..200.0, prop_oneof![Just(0.0), 0.0_f32..900.0], 20.0_f32..40.0),
    ) {
        let start = Start::Thrown { position_m: OFFSHORE_M, velocity_mps: Vec3::Y * speed_mps };
        let task = Task { start, ..northbound(craft, OFFSHORE_M) };
        let mut yard = Yard::of(task, &[wall(ahead_m, Vec3::NEG_Y * wall_mps)]);
        for _ in 0..120 {
            yard.step(HANDS_OFF, Buttons::empty());
            prop_assert!(yard.offset_m().y < -1.4 || yard.flight.outcome().is_some(), "{}", yard.offset_m());
        }
        prop_assert_eq!(yard.flight.crash(), Some(Crash::Obstacle));
    }

    #[test]
    fn the_belt_bounces_off_a_wall_or_tumbles_and_never_passes_it(speed_mps in 12.0_f32..200.0) {
        let start = Start::Thrown { position_m: OFFSHORE_M, velocity_mps: Vec3::Y * speed_mps };
        let task = Task { start, ..northbound(CraftKind::Belt, OFFSHORE_M) };
        let mut yard = Yard::of(task, &[wall(4.0, Vec3::ZERO)]);
        for _ in 0..120 {
            yard.step(HANDS_OFF, Buttons::empty());
            prop_assert!(yard.offset_m().y < -0.49, "{}", yard.offset_m());
        }
        prop_assume!(!(21.0..24.0).contains(&speed_mps));
        prop_assert_eq!(yard.flight.crash(), (speed_mps > 21.0).then_some(Crash::Obstacle));
    }

    #[test]
    fn no_missile_passes_through_a_wall_or_bursts_what_is_behind_it(ahead_m in 350.0_f32..400.0) {
        let mut task = northbound(CraftKind::Gyrocopter, OFFSHORE_M);
        let sight = Yard::of(task.clone(), &[]).flight.sight();
        let home_m = sight.position_m + sight.rotation.y_axis * (ahead_m + 9.0);
        let home_m = home_m.with_y(OFFSHORE_M.y + ahead_m + 8.5);
        task.targets = [Target { kind: TargetKind::Board, home_m, radius_m: 8.0, motion: Motion::Still }].into();
        let mut open = Yard::of(task.clone(), &[wall(3000.0, Vec3::ZERO)]);
        prop_assert_eq!((open.fire(), open.flight.targets().count()), (None, 1));
        let mut walled = Yard::of(task, &[wall(ahead_m, Vec3::ZERO)]);
        let burst_m = walled.fire().unwrap() - OFFSHORE_M;
        prop_assert!((burst_m.y - (ahead_m - 1.0)).abs() < 0.01, "{burst_m}");
        prop_assert_eq!(walled.flight.targets().count(), 0);
    }
}
