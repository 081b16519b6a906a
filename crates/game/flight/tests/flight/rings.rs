//! Rings that play tricks.

use updraft_flight::{Ending, Event, Miss, Objective, ObjectiveKind, RingState};
use updraft_formats::task::Task;
use updraft_rumble::Pad;
use updraft_sim::craft::Weight;

use crate::rig::*;

/// Rings far out at sea, each so far east of the craft's path and so far north, with its own keys.
fn course(keys: &str, rings: &[(i32, i32, &str)]) -> Task {
    let ring = |&(east_m, north_m, keys): &(i32, i32, &str)| {
        format!(
            "[[ring]]\ncentre_m = [{}, {}, 200]\nheading_deg = 0\n{keys}\n",
            2300 + east_m,
            north_m - 2000
        )
    };
    written(&format!(
        "{keys}\nstart = {{ at = 'air', position_m = [2300, -2000, 200] }}\nair.sheltered = true\n\
         scoring = {{ rings = 60, time_s = [[200, 40], [300, 0]] }}\n{}",
        rings.iter().map(ring).collect::<String>()
    ))
}

fn states(rig: &Rig) -> Vec<RingState> {
    (0..rig.task.rings.len()).map(|index| rig.flight.ring_state(&rig.task, index)).collect()
}

#[test]
fn a_clock_starts_with_its_turn_and_a_late_ring_earns_half() {
    let rings =
        [(0, 300, ""), (0, 500, "time_s = 6"), (0, 900, "time_s = 3"), (0, 1100, "kind = 'goal'")];
    let mut rig = Rig::new(course("", &rings));
    rig.hold(Pad::default(), 120);
    assert_eq!(rig.flight.ring_time_left_s(&rig.task, 1), 6.0);
    let outcome = rig.autopilot_finishes();
    assert_eq!((outcome.ending, rig.flight.late_rings().bits()), (Ending::Goal, 0b100));
    let line = outcome.lines[0];
    assert_eq!((line.points, line.shortfall, outcome.score), (52, Some("Some were late"), 92));
}

#[test]
fn taking_a_branch_removes_the_other_and_all_that_it_leads_to() {
    use RingState::*;
    let rings = [
        (0, 100, "branches = [2, 4]"),
        (150, 200, "opens = [3]"),
        (150, 300, ""),
        (0, 200, "opens = [5]"),
        (0, 300, ""),
        (0, 400, ""),
    ];
    let mut rig = Rig::new(course("", &rings));
    assert_eq!(states(&rig), [Open, Locked, Locked, Locked, Locked, Later]);
    rig.hold_until(Pad::default(), Event::RingPassed(0));
    assert_eq!(states(&rig), [Gone, Open, Locked, Open, Locked, Later]);
    rig.hold_until(Pad::default(), Event::RingPassed(3));
    assert_eq!(states(&rig), [Gone, Gone, Gone, Gone, Open, Later]);
    rig.hold_until(Pad::default(), Event::RingPassed(5));
    assert_eq!((rig.task.rings_needed(), rig.flight.objective()), (4, Some(Objective::Land)));
}

#[test]
fn a_hidden_ring_is_never_pointed_to_and_opens_others() {
    let rings = [(0, 200, "kind = 'hidden'\nopens = [2, 3]"), (0, 100, ""), (0, 300, "")];
    let mut rig = Rig::new(course("ring_order = 'any'", &rings));
    let mut marked = 0;
    rig.flight.markers(&rig.task, &mut |_| marked += 1);
    assert_eq!((marked, rig.flight.objective()), (2, Some(Objective::Land)));
    rig.hold_until(Pad::default(), Event::RingMissed(1, Miss::Locked));
    rig.hold_until(Pad::default(), Event::RingPassed(0));
    assert!(matches!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Ring, 1 | 2))));
    rig.hold_until(Pad::default(), Event::RingPassed(2));
}

#[test]
fn the_goal_waits_for_every_other_objective() {
    let balloon = "target = [{ centre_m = [2300, -1300, 200], kind = 'balloon' }]";
    let mut rig = Rig::new(course(balloon, &[(0, 100, ""), (0, 200, "kind = 'goal'")]));
    rig.hold_until(Pad::default(), Event::RingMissed(1, Miss::Locked));
    let outcome = rig.autopilot_finishes();
    assert_eq!((outcome.ending, rig.flight.targets().count()), (Ending::Goal, 1));
}

#[test]
fn a_ring_refuses_the_wrong_speed_and_the_autopilot_finds_the_right_one() {
    for (keys, miss) in [("least_mps = 68", Miss::TooSlow), ("most_mps = 30", Miss::TooFast)] {
        Rig::new(course("", &[(0, 100, keys)]))
            .hold_until(Pad::default(), Event::RingMissed(0, miss));
        let task = course("", &[(0, 900, &format!("{keys}\nkind = 'goal'"))]);
        assert_eq!(Rig::new(task).autopilot_finishes().score, 100, "{keys}");
    }
}

#[test]
fn the_autopilot_flies_rings_that_spin_and_orbit() {
    let rings = [
        (0, 600, "spin_degps = 40"),
        (0, 1200, "spin_degps = -25\nspin_axis = 'across'"),
        (0, 1800, "orbit_m = 60\norbit_degps = 9\norbit_axis = 'along'"),
        (0, 2400, "orbit_m = 80\norbit_degps = -6\nkind = 'goal'"),
    ];
    let task = course("", &rings);
    let wheel = &task.rings[2];
    assert!(wheel.opening(10.0).centre_m.abs_diff_eq(wheel.centre_m.with_z(140.0), 0.01));
    for weight in Weight::ALL {
        assert_eq!(Rig::with_weight(task.clone(), weight).autopilot_finishes().score, 100);
    }
}
