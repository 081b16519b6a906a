//! Performance and assists.

use updraft_math::{Vec3, wrap_angle};
use updraft_sim::craft::{Air, Controls, Weight};
use updraft_sim::gyro::{Ceiling, Setup, TOP_SPEED_MPS, stick_for_response, stick_response};

use crate::rig::*;

#[test]
fn full_bank_turns_at_each_pilots_rate() {
    for dt_s in STEPS_S {
        for (weight, expected) in Weight::ALL.into_iter().zip([21.4, 25.3, 18.5]) {
            let mut rig = Rig::cruising(pilot(weight), 100.0, 51.5, dt_s);
            rig.hold(stick(1.0, 0.0), 20.0);
            let before = rig.gyro.attitude().heading_rad;
            rig.hold(stick(1.0, 0.0), 1.0);
            let rate = wrap_angle(before - rig.gyro.attitude().heading_rad).to_degrees();
            near("turn, deg/s", rate, expected, 0.3);
            near("bank, deg", rig.gyro.attitude().roll_rad.to_degrees(), 60.0, 0.01);
        }
    }
}

#[test]
fn full_power_reaches_the_limiter_and_then_the_ceiling() {
    for dt_s in STEPS_S {
        let mut rig = Rig::cruising(Setup::default(), 10.0, 50.0, dt_s);
        rig.hold(A, 50.0);
        near("top speed", rig.gyro.velocity_mps().y, 99.1, 0.15);
        near("climb at full power", rig.gyro.velocity_mps().z, 10.0, 0.05);
        rig.hold(A, 120.0);
        near("ceiling", rig.gyro.position_m().z, 765.0, 1.5);
    }
}

#[test]
fn the_limiter_holds_in_a_dive() {
    let mut rig = Rig::cruising(Setup::default(), 690.0, 95.0, STEPS_S[0]);
    rig.hold(Controls { throttle_up: true, ..stick(0.0, 1.0) }, 10.0);
    let forward_mps = rig.gyro.velocity_mps().dot(rig.gyro.rotation().y_axis);
    near("speed in a dive", forward_mps, TOP_SPEED_MPS, 0.3);
}

#[test]
fn half_power_climbs_unless_level_hold_is_on() {
    for dt_s in STEPS_S {
        let mut rig = Rig::cruising(Setup::default(), 100.0, 50.0, dt_s);
        rig.air = Air::moving(Vec3::Y * 1e-3);
        rig.hold(HANDS_OFF, 10.0);
        assert!(!rig.gyro.holding_level(), "any wind at all prevents it");
        near("cruise after 10 s", rig.gyro.velocity_mps().y, 51.3, 0.05);
        rig.hold(HANDS_OFF, 50.0);
        near("cruise", rig.gyro.velocity_mps().y, 51.6, 0.05);
        near("climb at half power", rig.gyro.velocity_mps().z, 4.6, 0.05);

        let mut rig = Rig::cruising(Setup::default(), 100.0, 50.0, dt_s);
        rig.hold(HANDS_OFF, 30.0);
        assert!(rig.gyro.holding_level());
        near("cruise in level hold", rig.gyro.velocity_mps().y, 51.4, 0.2);
        assert_eq!(rig.gyro.velocity_mps().z, 0.0);
        rig.step(stick(0.1, 0.0));
        assert!(!rig.gyro.holding_level());
    }
}

#[test]
fn no_power_glides() {
    for dt_s in STEPS_S {
        let mut rig = Rig::cruising(pilot(Weight::Light), 600.0, 50.0, dt_s);
        rig.hold(B, 10.0);
        near("glide after 10 s", rig.gyro.velocity_mps().y, 29.0, 0.5);
        rig.hold(B, 30.0);
        near("glide after 40 s", rig.gyro.velocity_mps().y, 12.0, 0.5);
        near("sink", rig.gyro.velocity_mps().z, -5.7, 0.05);
    }
}

#[test]
fn the_push_down_ceiling_sinks_faster_than_gliding() {
    let sink_mps = |ceiling| {
        let mut rig = Rig::cruising(Setup { ceiling, ..Setup::default() }, 950.0, 50.0, STEPS_S[0]);
        rig.hold(A, 2.0);
        -rig.gyro.velocity_mps().z
    };
    near("sink above the ceiling", sink_mps(Ceiling::Hold), 5.7, 0.05);
    assert!(sink_mps(Ceiling::PushDown) > 10.0);
}

#[test]
fn a_stall_descends_vertically_spins_and_recovers() {
    for (weight, spin) in Weight::ALL.into_iter().zip([20.0, 23.0, 17.0]) {
        let mut rig = Rig::cruising(pilot(weight), 2000.0, 30.0, STEPS_S[0]);
        let back = |x| Controls { throttle_down: true, ..stick(x, -1.0) };
        rig.until(back(0.0), |rig| rig.gyro.descending_vertically());
        rig.hold(back(1.0), 12.0);
        near("stalled sink", rig.gyro.velocity_mps().z, -40.0, 0.01);
        let before = rig.gyro.attitude().heading_rad;
        rig.hold(back(1.0), 1.0);
        let rate = wrap_angle(before - rig.gyro.attitude().heading_rad).to_degrees();
        near("spin, deg/s", rate, spin * 0.866, 0.05);
        let recovery_s = rig.until(HANDS_OFF, |rig| !rig.gyro.descending_vertically());
        near("recovery, s", recovery_s, 9.0, 0.5);
        near("sink after recovery", rig.gyro.velocity_mps().z, -2.0, 0.2);
    }
}

#[test]
fn a_held_stick_settles_at_its_response_which_can_be_inverted() {
    for tenths in -10i8..=10 {
        let share = f32::from(tenths) / 10.0;
        assert!((stick_response(stick_for_response(share)) - share).abs() < 1e-5);
        let mut rig = Rig::cruising(Setup::default(), 100.0, 50.0, STEPS_S[0]);
        rig.hold(stick(stick_for_response(share), 0.0), 15.0);
        assert!((rig.gyro.attitude().roll_rad.to_degrees() - 60.0 * share).abs() < 0.01);
    }
}

#[test]
fn a_step_is_held_to_its_limits() {
    let after = |dt_s| {
        let mut rig = Rig::cruising(Setup::default(), 100.0, 50.0, dt_s);
        rig.step(stick(1.0, 1.0));
        rig.gyro
    };
    assert_eq!([after(0.0), after(-1.0), after(5.0)], [after(0.01), after(0.01), after(0.1)]);
}
