//! Cannonball.

use updraft_cannon::{Cannonball, Phase, Rules};
use updraft_craft::Pilot;
use updraft_math::Vec3;
use updraft_rumble::{Buttons, Pad};
use updraft_sim::ballistics::{Aim, Shot};
use updraft_world::step::STEP_S;

use crate::rig::{PILOTS, Rig};

fn rules(rig: &Rig) -> &Cannonball {
    let Rules::Cannonball(rules) = rig.cannon.rules() else { unreachable!() };
    rules
}

/// Where and when a shot comes back to the height of the gun.
fn carry(rig: &Rig, aim: Aim, wind_mps: Vec3) -> (Vec3, f32) {
    let mut shot = Shot::fire(rules(rig).projectile(), Vec3::ZERO, aim.velocity_mps());
    let mut time_s = 0.0;
    while shot.now().position_m.z >= 0.0 {
        time_s += STEP_S;
        shot.fly_to(time_s, &wind_mps);
    }
    (shot.now().position_m, time_s)
}

#[test]
fn every_weight_can_hit_the_middle_of_every_target_with_keys_alone() {
    for name in ["cannonball-1", "cannonball-2", "cannonball-3"] {
        for pilot in PILOTS {
            let mut rig = Rig::with(name, pilot, 0);
            rig.autopilot(|rig| {
                rig.cannon.outcome().is_some()
                    || rig.field().fired > rig.field().hits && rig.field().phase == Phase::Review
            });
            let score = rig.cannon.outcome().and_then(|outcome| outcome.score);
            assert_eq!(score, Some(100), "{name} {pilot:?}{} {}", rig.report(), rig.message());
        }
    }
}

#[test]
fn full_power_carries_each_weight_about_as_far_and_the_wind_tells() {
    for (pilot, expected) in PILOTS.into_iter().zip([(1578., 22.1), (1540., 16.8), (1553., 14.3)]) {
        let rig = Rig::with("cannonball-1", pilot, 0);
        let speed_mps = rules(&rig).speed_mps(1.0);
        let aim = Aim { bearing_rad: 0.0, elevation_rad: 30.0_f32.to_radians(), speed_mps };
        let (end_m, time_s) = carry(&rig, aim, Vec3::ZERO);
        assert!((end_m.y - expected.0).abs() < 25.0, "{pilot:?}: {end_m}");
        assert!((time_s - expected.1).abs() < 0.3, "{pilot:?}: {time_s}");
        let drift_m = carry(&rig, aim, Vec3::X * 3.0).0.x;
        assert!(pilot != Pilot::Juno || (drift_m - 217.0).abs() < 10.0, "{drift_m}");
    }
}

#[test]
fn a_tap_in_fine_aim_moves_a_tenth_as_far_and_the_pad_a_tenth_of_a_degree() {
    let raised_deg = |buttons, stick_y, steps| {
        let mut rig = Rig::new("cannonball-1");
        (0..steps).for_each(|_| rig.step(Pad { buttons, stick_x: 0, stick_y }));
        rig.field().gun().aim.elevation_rad.to_degrees() - 30.0
    };
    assert!((raised_deg(Buttons::empty(), 85, 6) - 1.432).abs() < 0.01);
    assert!((raised_deg(Buttons::Z, 85, 6) - 0.143).abs() < 0.001);
    assert!((raised_deg(Buttons::UP, 0, 6) - 0.1).abs() < 0.001);
    assert!((raised_deg(Buttons::empty(), 85, 600) - 30.0).abs() < 0.001);
}

#[test]
fn after_each_miss_the_computer_shows_an_arc_that_hits() {
    for name in ["cannonball-1", "cannonball-3"] {
        let mut rig = Rig::new(name);
        for power in [0.0, 0.3, 0.99].into_iter().cycle().take(12) {
            rig.wait(|rig| rig.cannon.meter().is_some_and(|it| it >= power));
            rig.press(Buttons::A, 1);
            rig.wait_for(Phase::Review);
            rig.wait(|rig| rig.field().is_surveying() && !rig.field().computer.is_busy());
            let (height, power) = rules(&rig).advice.unwrap_or_else(|| panic!("{}", rig.report()));
            let arc = rig.field().computer.course(height).arc;
            assert!((0.0..=1.0001).contains(&power));
            let (gun_m, launch_mps) = (rig.field().gun().pivot_m, arc.aim.velocity_mps());
            let mut shot = Shot::fire(rules(&rig).projectile(), gun_m, launch_mps);
            shot.fly_to(arc.time_s, &rig.cannon.wind_mps());
            let centre_m = rig.level.targets[rig.field().target].track.centre_m;
            assert!(shot.now().position_m.distance(centre_m) < 1.0);
            rig.press(Buttons::A, 1);
        }
        let outcome = rig.cannon.outcome().unwrap();
        assert_eq!((outcome.lines.len(), outcome.medal), (4, None));
    }
}
