//! The wings: no clock, a pointer that takes the nearest thing, and perching anywhere.

use updraft_flight::{Event, Objective, ObjectiveKind};
use updraft_formats::task::Task;
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{self, State, Weight};

use crate::rig::*;

fn roaming(keys: &str) -> Task {
    written(&format!(
        "craft = 'wings'\nstart = {{ at = 'ground', place_m = [-400, -1000] }}\n{keys}"
    ))
}

#[test]
fn a_task_has_no_clock_unless_it_asks_for_one() {
    let mut rig = Rig::new(roaming("scoring.impact_mps = [[4, 100]]"));
    assert!(!rig.task.is_timed());
    rig.hold(holding(Buttons::A), 1);
    rig.hold(Pad::default(), 40_000);
    assert!(rig.flight.time_s() > 600.0 && rig.flight.outcome().is_none());
    assert!(roaming("scoring.time_s = [[60, 100]]").is_timed());
    assert!(roaming("time_limit_s = 90\nscoring.impact_mps = [[4, 100]]").is_timed());
}

#[test]
fn with_no_clock_the_pointer_takes_the_nearest_thing_of_any_kind() {
    let things =
        "ring = [{ centre_m = [-400, 0, 90] }]\nperch = [{ centre_m = [-400, -800, 40] }]\n";
    for (scoring, kind) in [
        ("perches", ObjectiveKind::Perch),
        ("time_s = [[9, 0]]\nscoring.rings", ObjectiveKind::Ring),
    ] {
        let mut rig = Rig::new(roaming(&format!("{things}scoring.{scoring} = 100")));
        rig.hold_until(holding(Buttons::A), Event::Craft(craft::Event::TakeOff));
        assert_eq!(rig.flight.objective(), Some(Objective::Do(kind, 0)));
    }
}

#[test]
fn held_buttons_alone_take_off_and_perch_in_a_field_at_no_cost() {
    for weight in Weight::ALL {
        let mut rig = Rig::with_weight(roaming("scoring.impact_mps = [[4, 100]]"), weight);
        for _ in 0..2 {
            rig.hold_until(holding(Buttons::A), Event::Craft(craft::Event::TakeOff));
            rig.hold(holding(Buttons::A), 60);
            rig.hold(Pad::default(), 180);
            rig.hold_until(holding(Buttons::B), Event::Craft(craft::Event::Stopped));
            rig.hold(Pad::default(), 300);
            assert_eq!((rig.flight.craft().state(), rig.flight.outcome()), (State::AtRest, None));
        }
    }
}

#[test]
fn standing_on_a_locked_perch_does_not_clear_it() {
    let task = written(
        "craft = 'wings'\nstart = { at = 'air', position_m = [2200, -2200, 40] }\nscoring.perches = 100\n\
         perch = [{ centre_m = [2200, -1000, 20], opens = [2] }, { centre_m = [2200, -2145, 10], radius_m = 20 }]",
    );
    let mut rig = Rig::new(task);
    rig.hold_until(holding(Buttons::B), Event::Craft(craft::Event::Stopped));
    assert!(rig.flight.craft().position_m().z > 10.0 && rig.flight.perches().count() == 0);
}
