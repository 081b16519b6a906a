//! Changing craft in the air.

use updraft_craft::Spec;
use updraft_flight::{Event, RingState};
use updraft_formats::task::{CraftKind, Ring, Task};
use updraft_math::{Vec3, vec3};
use updraft_rumble::Pad;
use updraft_sim::craft::{State, Weight};

use crate::rig::*;

/// From high over the sea, through one wide ring to a raft.
fn relay(from: CraftKind, to: CraftKind, ring_m: [i32; 3]) -> Task {
    let [from, to] = [from, to].map(|kind| Spec::of(kind).word);
    written(&format!(
        "craft = '{from}'\nstart = {{ at = 'air', position_m = [2300, -2400, 260] }}\n\
         ring = [{{ centre_m = {ring_m:?}, radius_m = 60, craft = '{to}' }}]\n\
         pad = [{{ place_m = [2300, -1900], radius_m = 80 }}]\nscoring = {{ rings = 50, time_s = [[600, 50]] }}"
    ))
}

#[test]
fn any_craft_hands_over_to_any_other_in_place_and_the_flight_is_finished() {
    // Boots that start in the air have no way to steer for a ring.
    for from in CraftKind::ALL.into_iter().filter(|&kind| kind != CraftKind::Boots) {
        for to in CraftKind::ALL.into_iter().filter(|&kind| kind != from) {
            let mut rig = Rig::with_weight(relay(from, to, [2300, -2250, 215]), Weight::Light);
            rig.autopilot_until(|flight| flight.craft().kind() == to);
            let craft = rig.flight.craft();
            assert_eq!((craft.state(), craft.weight()), (State::Airborne, Weight::Light));
            assert!((craft.position_m().y + 2250.0).abs() < 3.0 && craft.velocity_mps().y > 20.0);
            let outcome = rig.autopilot_finishes();
            assert!(outcome.ending.is_success(), "{from:?} to {to:?}: {outcome:?}");
            assert_eq!(rig.count(Event::Changed(to)), 1);
        }
    }
}

#[test]
fn a_diver_who_falls_past_the_ring_changes_all_the_same_without_its_points() {
    let mut rig = Rig::new(relay(CraftKind::Skydiver, CraftKind::Glider, [1900, -2400, 220]));
    rig.hold_until(Pad::default(), Event::Changed(CraftKind::Glider));
    assert_eq!((rig.count(Event::RingLost(0)), rig.count(Event::OpeningPrompt)), (1, 0));
    let outcome = rig.autopilot_finishes();
    assert!(outcome.ending.is_success() && outcome.score == 0, "{outcome:?}");
}

#[test]
fn a_diver_loses_no_ring_of_the_craft_that_takes_over() {
    for ring_m in [[2300, -2250, 215], [1900, -2400, 220]] {
        let mut task = relay(CraftKind::Skydiver, CraftKind::Belt, ring_m);
        task.rings.extend([Ring::plain(vec3(2300.0, -2100.0, 400.0), Vec3::Y, 20.0)]);
        let mut rig = Rig::new(task);
        rig.autopilot_until(|flight| flight.craft().kind() == CraftKind::Belt);
        rig.hold(Pad::default(), 2);
        assert_eq!(rig.flight.ring_state(&rig.task, 1), RingState::Open);
    }
}
