//! Missiles, boards and balloons.

use updraft_flight::{Ending, Event, Measure, Objective, ObjectiveKind};
use updraft_formats::task::{CraftKind, Motion, Target, TargetKind, Task};
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::Crash;
use updraft_sim::ground::Surface;

use crate::rig::*;

fn target(kind: TargetKind, home_m: Vec3) -> Target {
    Target { kind, home_m, radius_m: 4.0, motion: Motion::Still }
}

/// The point that the sight is on at the start, this far ahead.
fn in_the_sight(distance_m: f32) -> Vec3 {
    let sight = Rig::new(northbound(CraftKind::Gyrocopter, OFFSHORE_M)).flight.sight();
    sight.position_m + sight.rotation.y_axis * distance_m
}

fn range(craft: CraftKind, targets: &[Target]) -> Rig<'static> {
    let mut task = northbound(craft, OFFSHORE_M);
    task.targets = targets.try_into().unwrap();
    (task.scoring.rings, task.scoring.targets) = (0, 30);
    Rig::new(task)
}

#[test]
fn letting_go_of_z_fires_along_the_sight_and_a_missile_bursts_one_target() {
    let boards = [900.0, 600.0, 1200.0].map(|at_m| target(TargetKind::Board, in_the_sight(at_m)));
    let mut rig = range(CraftKind::Gyrocopter, &boards);
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Target, 1)));
    rig.step(holding(Buttons::Z));
    assert!(rig.flight.is_aiming() && rig.events.is_empty());
    rig.hold(Pad::default(), 300);
    assert_eq!(rig.events, [Event::MissileFired, Event::TargetBurst(1)]);
    assert_eq!(rig.flight.objective(), Some(Objective::Do(ObjectiveKind::Target, 0)));

    rig.hold_until(Pad { stick_x: 85, stick_y: 85, ..Pad::default() }, Event::Finished);
    let line = rig.flight.outcome().unwrap().lines[0];
    assert_eq!((line.label, line.points), ("Targets", 10));
    assert_eq!(line.measure, Measure::Count { done: 1, of: 3 });
}

#[test]
fn a_moving_target_is_hit_where_it_is_and_not_where_it_was() {
    // A missile takes about 2.4 s to get there.
    let (crossing_m, aside_m) = (in_the_sight(600.0), Vec3::X * 80.0);
    for (home_m, to_m, hits) in
        [(crossing_m - aside_m, crossing_m, 1), (crossing_m, crossing_m + aside_m, 0)]
    {
        let motion = Motion::Shuttle { to_m, period_s: 4.8 };
        let mut rig = range(
            CraftKind::Gyrocopter,
            &[Target { motion, ..target(TargetKind::Balloon, home_m) }],
        );
        rig.shoot();
        rig.hold(Pad::default(), 300);
        assert_eq!(rig.count(Event::TargetBurst(0)), hits);
    }
}

#[test]
fn a_missile_bursts_on_the_sea_and_none_leaves_from_the_ground() {
    let mut rig = Rig::new(northbound(CraftKind::Gyrocopter, OFFSHORE_M.with_z(40.0)));
    rig.shoot();
    rig.shoot();
    rig.hold(Pad::default(), 300);
    let [Event::MissileFired, Event::MissileBurst { at_m, surface }] = rig.events[..] else {
        panic!("{:?}", rig.events)
    };
    // Six degrees down from 40.7 m.
    assert!(at_m.abs_diff_eq((OFFSHORE_M + Vec3::Y * 390.0).with_z(0.0), 6.0), "{at_m}");
    assert_eq!(surface, Surface::Water);

    let mut parked = Rig::new(first_flight());
    parked.shoot();
    assert_eq!(parked.events, []);
}

#[test]
fn flying_into_a_balloon_bursts_it_and_into_a_board_wrecks_the_craft() {
    let ahead_m = OFFSHORE_M + vec3(0.0, 30.0, -1.0);
    let balloons =
        [ahead_m, ahead_m + Vec3::X * 50.0].map(|at_m| target(TargetKind::Balloon, at_m));
    for craft in [CraftKind::Gyrocopter, CraftKind::Glider] {
        let mut rig = Rig::new(Task { target_quota: 1, ..range(craft, &balloons).task });
        rig.hold(Pad::default(), 120);
        assert_eq!(rig.events, [Event::TargetBurst(0)]);
        assert_eq!(rig.flight.objective(), Some(Objective::Land));
    }
    let mut rig = range(CraftKind::Gyrocopter, &[target(TargetKind::Board, ahead_m)]);
    rig.hold_until(Pad::default(), Event::Finished);
    assert_eq!(rig.flight.outcome().unwrap().ending, Ending::Crashed(Crash::Obstacle));
}
