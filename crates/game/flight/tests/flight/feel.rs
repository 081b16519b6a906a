//! What a flight feels like.

use updraft_flight::feel::Feel;
use updraft_formats::task::{CraftKind, FuelZone, Start, Task};
use updraft_math::{Vec3, vec2};
use updraft_rumble::{Buttons, Pad, RUN_LIMIT_US};
use updraft_sim::air::Thermal;
use updraft_world::step::STEPS_PER_S;

use crate::rig::*;

/// The strength after each step of holding some buttons.
fn record(task: Task, buttons: Buttons, steps: usize) -> Vec<u8> {
    let (mut rig, mut feel) = (Rig::new(task), Feel::default());
    let step = |_| {
        rig.events.clear();
        rig.step(Pad { buttons, ..Pad::default() });
        feel.step(&rig.flight, &rig.events, &rig.terrain);
        feel.strength().sixteenths()
    };
    (0..steps).map(step).collect()
}

fn cruising() -> Task {
    northbound(CraftKind::Gyrocopter, OFFSHORE_M)
}

#[test]
fn the_hum_follows_the_power() {
    let hum = |buttons| record(cruising(), buttons, 200)[199];
    assert_eq!([Buttons::B, Buttons::empty(), Buttons::A].map(hum), [0, 1, 3]);
}

#[test]
fn rough_ground_shakes_more_than_the_runway_and_that_more_than_the_air() {
    let runway = terrain().airfield();
    let place_m = runway.to_world(vec2(runway.width_m / 2.0 + 8.0, -300.0));
    let start = Start::Ground { place_m, heading_rad: runway.heading_rad };
    let tasks = [Task { start, ..first_flight() }, first_flight(), cruising()];
    let [rough, paved, air] = tasks.map(|task| record(task, Buttons::A, 480)[479]);
    assert!(rough > paved && paved > air, "{rough} {paved} {air}");
}

#[test]
fn low_fuel_breaks_the_hum_into_coughs_and_gaps() {
    let hum = |fuel| record(Task { fuel, ..cruising() }, Buttons::A, 360).split_off(240);
    assert_eq!(hum(0.2), [3; 120]);
    assert!([0, 3, 8].iter().all(|level| hum(0.1).contains(level)));
}

#[test]
fn the_hum_rests_well_within_the_drivers_limit() {
    let hum = record(cruising(), Buttons::A, 3600);
    let longest_steps = hum.split(|&level| level == 0).map(<[u8]>::len).max().unwrap();
    assert!(u32::try_from(longest_steps).unwrap() * 1_000_000 / STEPS_PER_S < RUN_LIMIT_US / 2);
}

#[test]
fn a_thermal_is_felt_from_its_edge_and_most_at_its_core() {
    let mut task = northbound(CraftKind::Glider, OFFSHORE_M);
    let base_m = (OFFSHORE_M + Vec3::Y * 120.0).with_z(0.0);
    task.weather.thermals = [Thermal::plain(base_m, 80.0, 600.0, 17.0)].into();
    let felt = record(task, Buttons::empty(), 570);
    let [before, edge, core, leaving, after] = [90, 130, 300, 480, 560].map(|step| felt[step]);
    assert_eq!((before, after), (0, 0));
    assert!(edge >= 4 && core >= edge + 2 && leaving < core, "{edge} {core} {leaving}");
}

#[test]
fn a_stall_thumps_and_refuelling_purrs() {
    let stall = record(northbound(CraftKind::Glider, OFFSHORE_M), Buttons::A, 300);
    assert!(stall.windows(2).filter(|pair| pair == &[0, 13]).count() >= 3);
    let fuel_zones = [FuelZone { centre_m: OFFSHORE_M, radius_m: 100.0 }].into();
    let refuelling = record(Task { fuel_zones, ..cruising() }, Buttons::empty(), 200);
    assert_eq!((refuelling[60], refuelling[199]), (6, 1));
}
