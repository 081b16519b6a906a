//! The sky diver: formations, the cloud, rings that are fallen past, and the canopy.

use updraft_flight::{Ending, Event, Objective, ObjectiveKind, RingState};
use updraft_formats::task::{Class, CraftKind, Task};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{Crash, Weight};
use updraft_sim::skydiver::{CLOUD_M, Progress};

use crate::rig::*;

/// A fall straight down on a raft.
fn drop_from(height_m: u32, keys: &str) -> Task {
    written(&format!(
        "craft = 'skydiver'\nstart = {{ at = 'air', position_m = [2200, -2200, {height_m}] }}\n\
         pad = [{{ place_m = [2200, -2000], radius_m = 80 }}]\n{keys}"
    ))
}

#[test]
fn formations_are_counted_in_and_those_left_at_the_cloud_are_lost() {
    let keys = "formations = ['star', 'Zip', 'wheel']\nscoring = { formations = 60, time_s = [[300, 40]] }";
    let mut rig = Rig::new(drop_from(2000, keys));
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Formation, 0)));
    rig.autopilot_until(|flight| flight.formations_made() == 1);
    let count = [Progress::Count(1), Progress::Count(2), Progress::Count(3), Progress::Made];
    assert!(rig.events.ends_with(&count.map(Event::Formation)), "{:?}", rig.events);

    rig.hold_until(Pad::default(), Event::CloudEntered);
    assert!((rig.flight.craft().position_m().z - CLOUD_M).abs() < 1.0);
    assert_eq!((rig.flight.formation(), rig.flight.objective()), (None, Some(Objective::Land)));
    let outcome = rig.autopilot_finishes();
    assert_eq!(
        (outcome.lines[0].label, outcome.lines[0].points, outcome.score),
        ("Figures", 20, 60)
    );
}

#[test]
fn a_ring_that_is_fallen_past_makes_way_for_the_next_and_for_the_goal() {
    let keys = "ring = [{ centre_m = [1500, -2200, 800] }, { centre_m = [2200, -1900, 500], radius_m = 60 }, \
        { centre_m = [2200, -1500, 300], radius_m = 60, kind = 'goal' }]\nscoring.rings = 100";
    let mut rig = Rig::new(drop_from(900, keys));
    rig.hold_until(Pad::default(), Event::RingLost(0));
    assert!((774.0..775.0).contains(&rig.flight.craft().position_m().z));
    assert_eq!(
        [0, 1].map(|it| rig.flight.ring_state(&rig.task, it)),
        [RingState::Gone, RingState::Open]
    );
    let outcome = rig.autopilot_finishes();
    assert_eq!((outcome.ending, outcome.score), (Ending::Goal, 66));
}

#[test]
fn obeying_both_prompts_late_lands_every_pilot_and_ignoring_them_is_explained() {
    let task = || {
        let mut task = drop_from(600, "scoring.impact_mps = [[4, 100], [11, 0]]");
        // All the way that any canopy could glide.
        task.pads[0].radius_m = 700.0;
        task
    };
    for weight in Weight::ALL {
        let mut rig = Rig::with_weight(task(), weight);
        rig.hold_until(Pad::default(), Event::OpeningPrompt);
        rig.hold(Pad::default(), 60);
        rig.hold_until(holding(Buttons::B), Event::CanopyOpened);
        assert!(!rig.flight.should_open());
        let outcome = rig.glide_in();
        assert!(outcome.score >= 90, "{weight:?}: {outcome:?}");
    }
    let mut rig = Rig::new(task());
    assert_eq!(rig.finish(|_, _| Pad::default()).ending, Ending::Crashed(Crash::NoChute));
    assert_eq!((rig.count(Event::OpeningPrompt), rig.count(Event::FlarePrompt)), (1, 0));
}

#[test]
fn the_pointer_leaves_a_balloon_that_is_above_the_diver() {
    let keys =
        "target = [{ centre_m = [2000, -2200, 500], kind = 'balloon' }]\nscoring.targets = 100";
    let mut rig = Rig::new(drop_from(600, keys));
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Target, 0)));
    rig.hold(Pad::default(), 400);
    assert_eq!(rig.flight.objective(), Some(Objective::Land));
}

#[test]
fn any_free_flight_drops_the_diver_from_above_the_cloud() {
    for task in [first_flight(), northbound(CraftKind::Glider, OFFSHORE_M)] {
        let rig = Rig::new(Task { craft: CraftKind::Skydiver, class: Class::Free, ..task });
        assert!(rig.flight.craft().position_m().z > CLOUD_M + 100.0);
    }
}
