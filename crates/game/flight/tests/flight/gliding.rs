//! The glider's landings and its photographs.

use updraft_flight::{Critique, Ending, Event, FILM, Objective, ObjectiveKind, Photo, VIEWFINDER};
use updraft_formats::task::{
    Bearing, Class, CraftKind, Deck, Figure, Motion, Start, Subject, Task,
};
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{self, Crash, State, Weight};
use updraft_world::floor::Site;

use crate::rig::*;

fn to_the_runway() -> Task {
    Task { craft: CraftKind::Glider, ..approach(0.0, -300.0, 25.0) }
}

/// A straight glide ends about `aside_m` from the middle of a raft.
fn to_a_raft(aside_m: f32) -> Task {
    let pad = Deck::still((OFFSHORE_M + vec3(aside_m, 290.0, 0.0)).with_z(1.0), 40.0);
    let task = northbound(CraftKind::Glider, OFFSHORE_M.with_z(25.0));
    Task { pads: [pad].into(), lands_on_runway: false, ..task }
}

#[test]
fn every_pilot_who_obeys_the_flare_prompt_lands_softly() {
    for weight in Weight::ALL {
        let mut rig = Rig::with_weight(to_the_runway(), weight);
        let outcome = rig.glide_in();
        let Ending::Landed(landing) = outcome.ending else { panic!("{outcome:?}") };
        assert!(landing.site == Site::Runway && landing.closing_speed_mps < 2.0, "{landing:?}");
        assert_eq!(rig.count(Event::FlarePrompt), 0, "prompted again");
        let labels: Vec<_> = outcome.lines.iter().map(|line| line.label).collect();
        assert_eq!(labels, ["Rings", "Time", "Accuracy", "Impact"]);
    }
}

#[test]
fn a_landing_without_a_flare_is_a_crash() {
    let mut rig = Rig::new(to_the_runway());
    rig.hold_until(Pad::default(), Event::Finished);
    assert_eq!(rig.flight.outcome().unwrap().ending, Ending::Crashed(Crash::NoFlare));
}

#[test]
fn a_pad_is_ground_and_is_scored_from_its_middle() {
    let [near, far] = [0.0, 15.0].map(|aside_m| Rig::new(to_a_raft(aside_m)).glide_in());
    let Ending::Landed(landing) = far.ending else { panic!("{far:?}") };
    assert_eq!((landing.site, far.ending.reason()), (Site::Pad(0), "Landed on the pad"));
    assert!((15.0..20.0).contains(&landing.touchdown_offset_m), "{landing:?}");
    assert!(near.score > far.score && far.lines[2].shortfall == Some("Off the middle"));

    let mut rig = Rig::new(to_a_raft(60.0));
    rig.hold_until(Pad::default(), Event::Finished);
    assert_eq!(rig.flight.outcome().unwrap().ending, Ending::Crashed(Crash::Water));
    assert_eq!(rig.count(Event::FlarePrompt), 0);
}

#[test]
fn the_runway_counts_beside_a_pad_only_if_the_task_says_so() {
    for (lands_on_runway, word) in [(false, "missed-pad"), (true, "landed")] {
        let task = Task { pads: to_a_raft(0.0).pads, lands_on_runway, ..to_the_runway() };
        let mut rig = Rig::new(task);
        let site = rig.flight.landing_site(&rig.task, &rig.terrain);
        assert_eq!((site == Site::Runway, rig.glide_in().ending.word()), (lands_on_runway, word));
    }
}

#[test]
fn in_free_flight_a_fresh_press_of_a_launches_a_landed_glider_again() {
    let mut rig = Rig::new(Task { class: Class::Free, ..to_the_runway() });
    let start_m = rig.flight.craft().position_m();
    rig.hold_until(Pad::default(), Event::FlarePrompt);
    rig.hold(holding(Buttons::A), 900);
    assert_eq!(rig.flight.craft().state(), State::AtRest);
    assert_eq!(rig.flight.objective(), Some(Objective::TakeOff));
    rig.step(Pad::default());
    rig.hold_until(holding(Buttons::A), Event::Relaunched);
    assert!(rig.flight.craft().position_m().distance(start_m) < 1.0);
}

#[test]
fn a_flare_high_up_ends_in_a_stall_with_a_warning() {
    let mut rig = Rig::new(northbound(CraftKind::Glider, OFFSHORE_M));
    rig.hold_until(holding(Buttons::A), Event::Craft(craft::Event::StallWarning));
    assert!(rig.flight.is_stalling() && !rig.flight.should_flare());
}

#[test]
fn a_thrown_glider_flies_on_the_way_that_it_was_going() {
    let start = Start::Thrown { position_m: OFFSHORE_M, velocity_mps: vec3(90.0, 0.0, 5.0) };
    let mut rig = Rig::new(Task { start, ..to_the_runway() });
    rig.hold(Pad::default(), 600);
    let velocity_mps = rig.flight.craft().velocity_mps();
    assert!(
        (24.0..61.0).contains(&velocity_mps.x) && velocity_mps.y.abs() < 0.01,
        "{velocity_mps}"
    );
}

/// A glider with one subject, `distance_m` ahead and `aside` of the way to the frame's edge.
fn with_subject(from_m: Vec3, distance_m: f32, aside: f32, heading_rad: f32) -> Rig<'static> {
    let mut task = northbound(CraftKind::Glider, from_m);
    let sight = Rig::new(task.clone()).flight.sight();
    task.subjects = [Subject {
        name: "Whale".try_into().unwrap(),
        centre_m: sight.position_m
            + sight.rotation * vec3(aside * VIEWFINDER.x, 1.0, 0.0) * distance_m,
        points: 30,
        distance: [(20.0, 0.0), (100.0, 100.0), (200.0, 100.0), (600.0, 0.0)].into(),
        bearing: Some(Bearing { heading_rad, tolerance_rad: 0.6 }),
        figure: Figure::None,
        motion: Motion::Still,
    }]
    .into();
    task.scoring.rings = 0;
    Rig::new(task)
}

#[test]
fn a_picture_is_scored_on_framing_distance_and_bearing() {
    let cases = [
        (150.0, 0.09, 0.0, 30, Critique::Perfect),
        (150.0, -0.17, 0.0, 28, Critique::Fine),
        (150.0, 0.6, 0.0, 15, Critique::OffCentre),
        (150.0, 1.05, 0.0, 0, Critique::NoSubject),
        (-150.0, 0.0, 0.0, 0, Critique::NoSubject),
        (60.0, 0.0, 0.0, 15, Critique::TooClose),
        (400.0, 0.3, 0.0, 12, Critique::TooFar),
        (150.0, 0.0, 0.7, 0, Critique::WrongSide),
    ];
    for (distance_m, aside, heading_rad, points, critique) in cases {
        let rig = with_subject(OFFSHORE_M, distance_m, aside, heading_rad);
        let photo = rig.flight.framed(&rig.task, &rig.terrain);
        assert_eq!((photo.points, photo.critique), (points, critique), "{distance_m} {aside}");
    }
    // Into the side of the great ridge.
    let rig = with_subject(vec3(-600.0, 800.0, 400.0), 550.0, 0.0, 0.0);
    assert_eq!(rig.flight.framed(&rig.task, &rig.terrain).critique, Critique::Hidden);
}

#[test]
fn there_are_six_pictures_and_the_best_of_a_subject_counts() {
    let mut rig = with_subject(OFFSHORE_M, 260.0, 0.0, 0.0);
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Photo, 0)));
    rig.hold(holding(Buttons::Z), 30);
    let framed = rig.flight.framed(&rig.task, &rig.terrain);
    rig.step(Pad::default());
    assert_eq!(rig.flight.photos(), [framed]);
    for _ in 0..FILM {
        rig.hold(Pad::default(), 60);
        rig.shoot();
    }
    assert_eq!(rig.events[FILM - 1..], [Event::Photographed(FILM - 1), Event::OutOfFilm]);
    assert_eq!((rig.flight.film_left(), rig.flight.objective()), (0, Some(Objective::Land)));

    let points: Vec<_> = rig.flight.photos().iter().map(|&Photo { points, .. }| points).collect();
    let best = *points.iter().max().unwrap();
    assert!(best > points[FILM - 1]);
    rig.hold_until(Pad { stick_y: 85, ..Pad::default() }, Event::Finished);
    assert_eq!(rig.flight.outcome().unwrap().score, best);
}
