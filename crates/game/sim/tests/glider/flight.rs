//! Trim, turns, dives, climbs, the flare and the stall.

use updraft_math::{Vec3, vec3, wrap_angle};
use updraft_sim::craft::{Air, Attitude, Event, State, Weight};
use updraft_sim::glider::{Glider, TOP_SPEED_MPS, TRIM_SPEED_MPS};

use crate::{FLARE, HANDS_OFF, Rig, STEPS_S, stick};

/// Holds each figure that `measure` gives within 5% of the reference, for every weight and step.
#[track_caller]
fn check<const COUNT: usize>(
    references: [(&str, [f32; 3]); COUNT],
    measure: impl Fn(&mut Rig) -> [f32; COUNT],
) {
    for dt_s in STEPS_S {
        let figures = Weight::ALL.map(|weight| measure(&mut Rig::new(weight, 950.0, dt_s)));
        for (index, (what, expected)) in references.into_iter().enumerate() {
            let actual = figures.map(|figures| figures[index]);
            println!("{what} at {:.0} Hz: {actual:.2?} (reference {expected:?})", 1.0 / dt_s);
            let near = (0..3).all(|weight| (actual[weight] / expected[weight] - 1.0).abs() <= 0.05);
            assert!(near, "{what} is {actual:?}, not {expected:?}");
        }
    }
}

#[test]
fn trim() {
    check([("speed", [24.0; 3]), ("sink", [1.87; 3]), ("glide ratio", [12.8; 3])], |rig| {
        rig.hold(HANDS_OFF, 10.0);
        let mean_mps = rig.hold(HANDS_OFF, 20.0);
        [mean_mps.length(), -mean_mps.z, mean_mps.y / -mean_mps.z]
    });
}

#[test]
fn full_bank_either_way() {
    let references = [
        ("bank", [37.0, 42.0, 47.0]),
        ("turn rate", [17.6, 21.6, 25.4]),
        ("sink in the turn", [3.0, 3.3, 3.5]),
    ];
    for side in [1.0, -1.0] {
        check(references, |rig| {
            rig.hold(stick(side, 0.0), 20.0);
            let mut sums = [0.0; 3];
            for _ in 0..40 {
                let heading_rad = rig.glider.attitude().heading_rad;
                sums[2] -= rig.hold(stick(side, 0.0), 1.0).z;
                let attitude = rig.glider.attitude();
                sums[0] += side * attitude.roll_rad.to_degrees();
                sums[1] += side * wrap_angle(heading_rad - attitude.heading_rad).to_degrees();
            }
            sums.map(|sum| sum / 40.0)
        });
    }
}

#[test]
fn full_dive() {
    check([("dive speed", [61.0, 61.0, 60.0]), ("dive pitch", [-36.0, -42.0, -47.0])], |rig| {
        rig.ground.0 = |_| -1e4;
        rig.hold(stick(0.0, 1.0), 40.0);
        [rig.glider.velocity_mps().length(), rig.glider.attitude().pitch_rad.to_degrees()]
    });
}

#[test]
#[expect(clippy::approx_constant, reason = "3.14 m/s is a measured climb")]
fn climb_in_an_updraft() {
    check([("climb", [4.15, 3.14, 2.13])], |rig| {
        rig.air = Air::moving(Vec3::Z * 5.0);
        rig.hold(HANDS_OFF, 4.0);
        [rig.hold(HANDS_OFF, 4.0).z]
    });
}

#[test]
fn a_long_flare() {
    check([("speed after the flare", [9.1, 8.8, 8.6])], |rig| {
        rig.hold(FLARE, 3.0);
        [rig.glider.velocity_mps().length()]
    });
}

#[test]
fn a_dive_is_the_same_on_every_heading() {
    let [north, others @ ..] = [0.0, 1.0, 3.0, -2.0].map(|heading_rad| {
        let mut rig = Rig::new(Weight::Medium, 900.0, STEPS_S[0]);
        rig.glider = Glider::launched(Weight::Medium, Vec3::Z * 900.0, heading_rad);
        rig.hold(stick(0.0, 0.8), 10.0).z
    });
    assert!(others.iter().all(|sink| (sink - north).abs() < 0.01), "{north} and {others:?}");
}

#[test]
fn no_updraft_lifts_it_through_thin_air() {
    let mut rig = Rig::new(Weight::Light, 950.0, STEPS_S[0]);
    rig.air = Air::moving(Vec3::Z * 8.0);
    rig.hold(HANDS_OFF, 60.0);
    assert!((1000.0..1100.0).contains(&rig.glider.position_m().z), "{:?}", rig.glider);
}

#[test]
fn the_feet_come_down_in_under_half_a_second_and_go_up_slowly() {
    let mut rig = Rig::new(Weight::Medium, 500.0, 0.01);
    rig.hold(FLARE, 0.45);
    assert!(!rig.glider.ready_to_land());
    rig.hold(FLARE, 0.02);
    assert!(rig.glider.ready_to_land());
    rig.hold(FLARE, 1.0);
    rig.hold(HANDS_OFF, 0.5);
    assert!((rig.glider.flare() - 0.5).abs() < 1e-3);
}

#[test]
fn a_stall_warns_first_drops_the_nose_and_mends_itself() {
    for dt_s in STEPS_S {
        let mut rig = Rig::new(Weight::Medium, 500.0, dt_s);
        let steep = Attitude { pitch_rad: 1.4, ..Attitude::default() };
        rig.glider = Glider::flying(Weight::Medium, Vec3::Z * 500.0, vec3(0.0, 2.0, 12.0), steep);
        while !rig.glider.is_stalled() && rig.glider.position_m().z > 490.0 {
            rig.step(HANDS_OFF);
        }
        assert_eq!(rig.events, [Event::StallWarning, Event::Stalled]);
        assert!(rig.glider.stall_warning() && rig.glider.stall() > 0.9);
        let mean_mps = rig.hold(HANDS_OFF, 20.0);
        assert!(!rig.glider.is_stalled() && mean_mps.z > -4.0, "{mean_mps}");
        // Speed comes back very slowly by itself, and quickly in a dive.
        assert!(rig.glider.velocity_mps().length() < 20.0);
        rig.hold(stick(0.0, 0.7), 4.0);
        assert!(rig.glider.velocity_mps().length() > TRIM_SPEED_MPS);
    }
}

#[test]
fn it_opens_at_any_velocity_and_settles_to_a_glide() {
    let velocities_mps = [
        Vec3::ZERO,
        Vec3::Z * 80.0,
        Vec3::Z * -80.0,
        vec3(-250.0, 90.0, 0.0),
        vec3(3.0, -40.0, 25.0),
        Vec3::splat(f32::MAX),
    ];
    for (velocity_mps, weight) in velocities_mps.into_iter().zip(Weight::ALL.into_iter().cycle()) {
        let mut rig = Rig::new(weight, 0.0, STEPS_S[0]);
        rig.glider = Glider::opened(weight, Vec3::Z * 600.0, velocity_mps);
        assert!(rig.glider.velocity_mps().length() < TOP_SPEED_MPS + 0.01);
        rig.hold(HANDS_OFF, 20.0);
        let mean_mps = rig.hold(HANDS_OFF, 5.0);
        assert_eq!(rig.glider.state(), State::Airborne, "from {velocity_mps}");
        assert!(mean_mps.length() > -4.0 * mean_mps.z, "{mean_mps} from {velocity_mps}");
    }
}
