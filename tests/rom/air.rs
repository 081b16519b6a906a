//! Thermals, fuel, and every craft but the gyrocopter, over whole flights.

use crate::support::{GAME, Trial};

#[test]
fn a_glider_climbs_until_the_thermals_end_and_lands_as_on_the_host() {
    Trial::of("air-thermals.txt", &GAME).passes();
}

#[test]
fn the_diver_the_wings_the_boots_and_the_relays_end_as_on_the_host() {
    Trial::of("extras.txt", &GAME).passes();
}

#[test]
fn a_tank_lasts_200_s_at_full_power() {
    Trial::of("air-fuel.txt", &GAME).passes();
}

#[test]
fn the_cave_run_ends_as_on_the_host() {
    Trial::of("caves.txt", &GAME).passes();
}

#[test]
fn the_belt_flies_every_kind_of_objective_as_on_the_host() {
    Trial::of("belt.txt", &GAME).passes();
}

#[test]
fn every_adventure_ends_as_on_the_host() {
    Trial::of("adventures.txt", &GAME).passes();
}
