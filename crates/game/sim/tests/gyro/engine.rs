//! The throttle and the tank.

use updraft_sim::craft::Event::*;
use updraft_sim::craft::{State, Weight};
use updraft_sim::gyro::Setup;

use crate::rig::*;

#[test]
fn the_throttle_moves_at_each_pilots_rate() {
    for (weight, rate) in Weight::ALL.into_iter().zip([0.25, 0.2, 0.325]) {
        let mut rig = Rig::cruising(pilot(weight), 300.0, 50.0, STEPS_S[0]);
        for (controls, change) in [(A, 1.0), (HANDS_OFF, 0.5), (B, -0.5), (HANDS_OFF, 0.0)] {
            rig.hold(controls, 1.0);
            near("power", rig.gyro.engine().power, 0.5 + change * rate, 1e-4);
        }
        let mut rig = Rig::parked(pilot(weight), RUNWAY, STEPS_S[0]);
        rig.hold(A, 1.0);
        rig.hold(HANDS_OFF, 1.0);
        near("power before take-off", rig.gyro.engine().power, 0.75 * rate, 1e-4);
    }
}

#[test]
fn a_tank_lasts_200_seconds_and_warns_twice() {
    let mut rig = Rig::cruising(pilot(Weight::Heavy), 100.0, 50.0, STEPS_S[0]);
    let low_s = rig.until_event(A, FuelLow);
    near("low fuel, s", low_s, 170.0, 1.0);
    near("empty, s", low_s + rig.until_event(A, FuelEmpty), 200.0, 1.0);
    rig.step(HANDS_OFF);
    rig.hold(A, 1.0);
    assert_eq!(rig.events, [FuelLow, FuelEmpty, EngineStopped]);
    assert!(!rig.gyro.engine().running);
}

#[test]
fn a_dry_engine_coughs_once_for_each_press_before_the_first_flight() {
    let mut rig = Rig::parked(Setup { fuel: 0.0, ..Setup::default() }, RUNWAY, STEPS_S[0]);
    rig.hold(A, 2.0);
    assert_eq!(rig.events, [EngineStarted, FuelEmpty, EngineStopped]);
    assert_eq!(rig.gyro.state(), State::AtRest);
}

#[test]
fn a_refuelling_zone_fills_the_tank_and_is_announced_once() {
    let mut rig = Rig::cruising(Setup { fuel: 0.001, ..Setup::default() }, 300.0, 50.0, STEPS_S[0]);
    rig.until_event(HANDS_OFF, EngineStopped);
    rig.air.refuelling = true;
    rig.hold(HANDS_OFF, 1.0);
    rig.step(A);
    assert_eq!(rig.events, [FuelEmpty, EngineStopped, Refuelled, EngineStarted]);
    assert_eq!(rig.gyro.engine().fuel, 1.0);
}
