//! Pads that move.

use updraft_craft::Spec;
use updraft_flight::Ending;
use updraft_formats::task::CraftKind;
use updraft_sim::craft::Weight;

use crate::rig::*;

#[test]
fn every_craft_lands_on_a_deck_under_way_and_is_judged_by_where_that_was() {
    for (craft, weight) in
        CraftKind::ALL.into_iter().flat_map(|it| Weight::ALL.map(|weight| (it, weight)))
    {
        for way in ["to_m = [2200, -1450]\nperiod_s = 200", "circle_m = 120\nperiod_s = 240"] {
            let height_m = if craft == CraftKind::Skydiver { 450 } else { 90 };
            let task = written(&format!(
                "craft = '{}'\nstart = {{ at = 'air', position_m = [2200, -2500, {height_m}] }}\n\
                 air.sheltered = true\nscoring.accuracy_m = [[0, 100], [60, 0]]\n\
                 [[pad]]\nplace_m = [2200, -1700]\nradius_m = 60\n{way}",
                Spec::of(craft).word
            ));
            let mut rig = Rig::with_weight(task, weight);
            let ending = rig.autopilot_finishes().ending;
            let Ending::Landed(landing) = ending else { panic!("{craft:?} {way}: {ending:?}") };
            let deck = &rig.task.pads[0];
            let least_m = if Spec::of(craft).school_number.is_some() { 40.0 } else { 10.0 };
            assert!(
                deck.middle_m(rig.terrain.life(), rig.flight.time_s())
                    .distance(deck.middle_m(rig.terrain.life(), 0.0))
                    > least_m
            );
            if Spec::of(craft).gear.rebounds() {
                // Any touch ends a race, so it is not aimed at the middle.
                let offset_m = rig.flight.craft().position_m()
                    - deck.middle_m(rig.terrain.life(), rig.flight.time_s());
                assert!((landing.touchdown_offset_m - offset_m.truncate().length()).abs() < 0.1);
            } else {
                assert!(landing.touchdown_offset_m < 30.0, "{craft:?} {way}: {landing:?}");
            }
        }
    }
}
