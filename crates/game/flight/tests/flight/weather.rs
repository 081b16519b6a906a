//! Thermals, the boundary and fuel, as a flight meets them.

use updraft_flight::{Event, Measure, Objective};
use updraft_formats::task::{CraftKind, FuelZone, Task};
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::air::{PUSH_FROM_M, Thermal};
use updraft_sim::craft;

use crate::rig::*;

const RIGHT: Pad = Pad { buttons: Buttons::empty(), stick_x: 85, stick_y: 0 };
const FULL_POWER_TURN: Pad = Pad { buttons: Buttons::A, ..RIGHT };

/// A glider in a thermal that ends at 240 s, and is so wide that a full turn never drifts out.
fn soaring(top_m: f32) -> Task {
    let mut task = northbound(CraftKind::Glider, OFFSHORE_M);
    let base_m = (OFFSHORE_M + Vec3::X * 70.0).with_z(0.0);
    task.weather.thermals = [Thermal::plain(base_m, 2000.0, top_m, 17.0)].into();
    task.weather.thermals_end_s = Some(240.0);
    task
}

#[test]
fn thermals_fade_at_240_s_and_lift_until_250_s() {
    let mut rig = Rig::new(soaring(500.0));
    assert_eq!(rig.hold_until(RIGHT, Event::ThermalsFading), 240.0);
    assert_eq!(rig.count(Event::ThermalEntered), 1);
    rig.hold(RIGHT, 599);
    assert!(rig.flight.atmosphere().thermal_width() < 0.01 && rig.flight.air().thermal_mps > 1.0);
    assert_eq!(rig.hold_until(RIGHT, Event::ThermalsGone), 250.0);
    assert_eq!((rig.flight.air().thermal_mps, rig.flight.is_in_thermal()), (0.0, false));
    rig.hold(RIGHT, 300);
    assert!(rig.flight.climb_mps() < -2.0);
}

#[test]
fn the_greatest_height_scores_and_the_climb_ends_at_the_top_or_with_the_thermals() {
    for (top_m, climb_ends_s, points) in
        [(900.0, 20.0..90.0, 30..31), (350.0, 250.0..250.1, 10..25)]
    {
        let mut task = soaring(top_m);
        (task.scoring.rings, task.scoring.height) = (0, [(200.0, 0.0), (400.0, 30.0)].into());
        let mut rig = Rig::new(task);
        while rig.flight.objective() == Some(Objective::Climb) {
            rig.step(RIGHT);
        }
        assert!(climb_ends_s.contains(&rig.flight.time_s()), "{}", rig.flight.time_s());
        assert_eq!(rig.flight.objective(), Some(Objective::Land));
        rig.hold_until(Pad { stick_y: 85, ..Pad::default() }, Event::Finished);
        let line = rig.flight.outcome().unwrap().lines[0];
        assert_eq!(line.measure, Measure::Metres(rig.flight.greatest_height_m()));
        assert!(points.contains(&line.points), "{line:?}");
    }
}

#[test]
fn a_tank_runs_dry_after_200_s_at_full_power() {
    let mut rig = Rig::new(northbound(CraftKind::Gyrocopter, OFFSHORE_M));
    let low_s = rig.hold_until(FULL_POWER_TURN, Event::Craft(craft::Event::FuelLow));
    let empty_s = rig.hold_until(FULL_POWER_TURN, Event::Craft(craft::Event::FuelEmpty));
    // The 2.5 s that it takes to open the throttle save three quarters of a second.
    assert!((low_s - 170.75).abs() < 0.1 && (empty_s - 200.75).abs() < 0.1, "{low_s} {empty_s}");
    assert!(!rig.flight.engine().unwrap().running);
}

#[test]
fn a_zone_keeps_the_tank_full_and_tells_of_each_entry_once() {
    let zone = |north_m| FuelZone { centre_m: OFFSHORE_M + Vec3::Y * north_m, radius_m: 60.0 };
    let task = northbound(CraftKind::Gyrocopter, OFFSHORE_M);
    let mut rig =
        Rig::new(Task { fuel: 0.3, fuel_zones: [zone(150.0), zone(400.0)].into(), ..task });
    let mut steps_full = 0;
    for _ in 0..720 {
        rig.step(Pad::default());
        assert_eq!(rig.flight.engine().unwrap().fuel == 1.0, rig.flight.is_refuelling());
        steps_full += u32::from(rig.flight.is_refuelling());
    }
    assert!(steps_full > 200);
    assert_eq!(rig.events, [Event::Craft(craft::Event::Refuelled); 2]);
}

#[test]
fn the_boundary_is_told_once_where_the_push_begins() {
    let mut rig =
        Rig::new(northbound(CraftKind::Gyrocopter, vec3(0.0, PUSH_FROM_M - 100.0, 200.0)));
    rig.hold_until(Pad::default(), Event::LeftBounds);
    assert!((rig.flight.craft().position_m().y - PUSH_FROM_M).abs() < 2.0);
    rig.hold(Pad::default(), 600);
    assert!(rig.flight.air().pushed_back && rig.flight.air().velocity_mps.y < 0.0);
    assert_eq!(rig.count(Event::LeftBounds), 1);
}
