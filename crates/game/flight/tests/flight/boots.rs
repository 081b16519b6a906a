//! The boots: the landing point, splashes, and the end of a race.

use updraft_flight::{Ending, Event};
use updraft_formats::task::Task;
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{self, State, Weight};

use crate::rig::*;

fn race(start_m: [i32; 2], heading_deg: i32, pad_m: [i32; 2]) -> Task {
    written(&format!(
        "craft = 'boots'\nstart = {{ at = 'ground', place_m = {start_m:?}, heading_deg = {heading_deg} }}\n\
         pad = [{{ place_m = {pad_m:?}, radius_m = 20 }}]\nscoring.time_s = [[100, 100]]"
    ))
}

fn forward(buttons: Buttons) -> Pad {
    Pad { buttons, stick_x: 0, stick_y: 42 }
}

#[test]
fn the_point_that_is_shown_is_where_the_bound_ends_and_each_button_moves_it() {
    for weight in Weight::ALL {
        let lengths_m = [Buttons::B, Buttons::empty(), Buttons::A].map(|buttons| {
            let mut rig = Rig::with_weight(race([-300, -1400], 0, [2200, -2200]), weight);
            rig.hold(forward(buttons), 10);
            let shown = rig.flight.predicted_bound(&rig.task, &rig.terrain).unwrap();
            rig.hold_until(forward(buttons), Event::Craft(craft::Event::TakeOff));
            while rig.flight.craft().state() == State::Airborne {
                rig.step(forward(buttons));
            }
            assert!(
                shown.is_sound() && shown.point_m.distance(rig.flight.craft().position_m()) < 3.0
            );
            shown.point_m.y + 1400.0
        });
        assert!(lengths_m.is_sorted_by(|a, b| a * 1.4 < *b), "{weight:?}: {lengths_m:?}");
    }
}

#[test]
fn each_splash_costs_two_points_and_only_coming_down_on_the_pad_ends_the_race() {
    // From the shore, the third plain bound comes down on the raft, and a boosted one flies over it.
    let task = race([-110, -1000], -90, [165, -1000]);
    let mut rig = Rig::new(task.clone());
    let outcome = rig.finish(|_, _| forward(Buttons::empty()));
    assert!(matches!(outcome.ending, Ending::Landed(_)), "{outcome:?}");
    assert_eq!((outcome.lines[1].label, outcome.knocks, outcome.score), ("Splashes", 2, 96));

    let mut rig = Rig::with_weight(task, Weight::Heavy);
    rig.hold(forward(Buttons::A), 500);
    assert!(rig.flight.craft().position_m().x > 250.0 && rig.flight.outcome().is_none());
}
