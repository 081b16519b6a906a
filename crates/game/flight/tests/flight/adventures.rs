//! The giant, wildfires, rescues, deliveries and the rival.

use updraft_flight::giant::{Phase, Throw};
use updraft_flight::{Ending, Event, Feat, Plight};
use updraft_formats::task::CraftKind;
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};

use crate::rig::*;

const GIANT: &str = "giant = { centre_m = [-860, -950], circle_m = 130, pause_s = 1 }\n\
                     scoring.giant = 100\nlanding = 'none'";
const HIT: Event = Event::Feat(Feat::Throw(Throw::Hit));
const WOUND_UP: Event = Event::Feat(Feat::Throw(Throw::WoundUp));

fn feats(rig: &Rig) -> Vec<Feat> {
    let feat = |event: &Event| if let Event::Feat(feat) = event { Some(*feat) } else { None };
    rig.events.iter().filter_map(feat).collect()
}

#[test]
fn a_boulder_hits_whoever_holds_their_course_and_misses_whoever_turns_half_a_second_late() {
    for (from_m, wind) in
        [(vec3(-700.0, -1500.0, 130.0), "[0, 0]"), (vec3(-560.0, -1400.0, 170.0), "[2, 1]")]
    {
        let mut rig = Rig::on("halcyon", &format!("wind_mps = {wind}\n{GIANT}"));
        for (stick_x, hits) in [(0, 1), (80, 0), (-80, 0)] {
            rig.restart(CraftKind::Glider, from_m, 0.0);
            // By the second throw the glide is steady.
            rig.hold_until(Pad::default(), WOUND_UP);
            rig.hold(Pad { stick_x: 80, ..Pad::default() }, 20);
            let warned_s = rig.hold_until(Pad::default(), WOUND_UP);
            assert!(rig.flight.threat_s(7.0).is_some_and(|it| it > 3.0), "at {warned_s} s");
            rig.hold(Pad::default(), 30);
            while !rig.flight.giant(&rig.task).unwrap().sling.path_m().is_empty() {
                rig.step(Pad { stick_x, ..Pad::default() });
            }
            assert_eq!(rig.count(HIT), hits, "from {from_m} with the stick at {stick_x}");
        }
    }
}

#[test]
fn the_giant_is_beaten_in_three_phases_and_the_flight_ends_once_it_is_down() {
    let mut rig = Rig::on(
        "halcyon",
        &format!("start = {{ at = 'air', position_m = [-100, -1500, 80] }}\n{GIANT}"),
    );
    for (wounds, phase) in [(2, Phase::Key), (4, Phase::Bell), (6, Phase::Beaten)] {
        rig.autopilot_until(|flight| flight.feats() == wounds);
        assert_eq!(rig.flight.giant(&rig.task).unwrap().phase, phase);
    }
    let beaten_s = rig.flight.time_s();
    let outcome = rig.autopilot_finishes();
    assert_eq!((outcome.ending, (outcome.time_s - beaten_s).round()), (Ending::Done, 4.0));
}

#[test]
fn a_missile_in_the_giants_body_does_it_no_harm() {
    let mut rig = Rig::on("halcyon", GIANT);
    let chest_m = rig.flight.giant(&rig.task).unwrap().stance.point_m(vec3(0.0, 4.0, 44.0));
    rig.restart(CraftKind::Gyrocopter, chest_m + vec3(0.0, -200.0, 21.0), 0.0);
    rig.shoot();
    rig.hold(Pad::default(), 100);
    assert!(feats(&rig).iter().any(|it| matches!(it, Feat::Glanced(_))), "{:?}", rig.events);
    assert_eq!(rig.flight.feats(), 0);
}

#[test]
fn fire_spreads_downwind_and_lifts_and_a_dry_tank_drops_nothing() {
    let mut rig = Rig::on(
        "halcyon",
        "wind_mps = [-2, 0]\nscoring.fires = 100\nstart = { at = 'air', position_m = [-700, -1300, 90] }\n\
         wildfire = { fires_m = [[-700, -1000]], water_m = [200, -1500], spread_s = 10 }",
    );
    rig.shoot();
    assert_eq!(feats(&rig), [Feat::Dry]);
    rig.hold_until(Pad::default(), Event::ThermalEntered);
    rig.hold_until(Pad::default(), Event::Feat(Feat::Spread));
    let fires_m: Vec<Vec3> = rig.flight.fires().map(|it| it.place_m).collect();
    assert!(fires_m.len() == 2 && fires_m[1].x < fires_m[0].x - 25.0, "{fires_m:?}");
}

#[test]
fn a_parcel_comes_down_on_the_mark_that_was_shown() {
    for (wind, height_m) in [("[0, 0]", 40), ("[3, -2]", 150), ("[-3, 0]", 400)] {
        let mut rig = Rig::on(
            "halcyon",
            &format!(
                "wind_mps = {wind}\nstart = {{ at = 'air', position_m = [300, -2200, {height_m}] }}\n\
                 delivery = [{{ name = 'a raft', place_m = [2000, -2000] }}]\nscoring.deliveries = 100"
            ),
        );
        rig.hold(Pad::default(), 30);
        rig.step(holding(Buttons::Z));
        let mark_m = rig.flight.bay(&rig.task).unwrap().mark_m;
        rig.hold(Pad::default(), 900);
        let [Feat::Dropped, Feat::Astray(at_m)] = feats(&rig)[..] else {
            panic!("{:?}", rig.events)
        };
        assert!(at_m.distance(mark_m) < 6.0, "{at_m} for {mark_m}");
        assert_eq!(rig.count(Event::MissileFired), 0);
    }
}

#[test]
fn climbers_are_carried_one_at_a_time_and_not_snatched_at_speed() {
    let mut rig = Rig::on(
        "halcyon",
        "craft = 'belt'\nstart = { at = 'ground', place_m = [-300, -1300] }\nscoring.climbers = 100\nlanding = 'none'\n\
         rescue = { climbers_m = [[-300, -1200], [-300, -1197]], refuge_m = [-300, -1100] }",
    );
    rig.autopilot_until(|flight| {
        flight.plight(0) != Plight::Stranded || flight.plight(1) != Plight::Stranded
    });
    assert!(rig.flight.craft().velocity_mps().length() < 6.0);
    assert_eq!(rig.autopilot_finishes().ending, Ending::Done);
    assert_eq!(feats(&rig), [Feat::Lifted, Feat::Rescued, Feat::Lifted, Feat::Rescued]);
}

#[test]
fn a_rival_waits_for_a_straggler_and_sprints_after_losing_a_ribbon() {
    let mut rig = Rig::on(
        "halcyon",
        "start = { at = 'air', position_m = [2000, -2400, 100] }\nscoring.ribbons = 100\n[rival]\nspeed_mps = 40\n\
         through_m = [[2000, -2300, 100], [2000, -1500, 100], [1000, -1900, 100], [1000, -2400, 100]]",
    );
    rig.autopilot_until(|flight| flight.quarry().speed_mps < 27.0);
    rig.autopilot_until(|flight| flight.quarry().snatched == 1);
    let snatched_s = rig.flight.time_s();
    rig.autopilot_until(|flight| flight.quarry().speed_mps > 59.0);
    rig.autopilot_until(|flight| flight.quarry().snatched == 2);
    assert!(rig.flight.time_s() > snatched_s + 6.9);
}
