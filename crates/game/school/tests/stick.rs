//! What each stick curve and calibration does to the real craft.

use updraft_craft::Controls;
use updraft_formats::task::CraftKind;
use updraft_input::{Calibration, Curve, Layout, Stick, Travel};
use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::craft::{Air, Attitude, Weight};
use updraft_sim::glider::Glider;
use updraft_sim::ground::{Ground, GroundPoint, Surface};
use updraft_sim::gyro::{CRUISE_POWER, Gyro, Setup, stick_response};

const CURVES: [Curve; 3] = [Curve::Classic, Curve::Gentle, Curve::Digital];

struct Sea;

impl Ground for Sea {
    fn at(&self, _: Vec2) -> GroundPoint {
        GroundPoint { height_m: 0.0, normal: Vec3::Z, surface: Surface::Water }
    }
}

fn pad(stick_x: i8, stick_y: i8) -> Pad {
    Pad { stick_x, stick_y, ..Pad::default() }
}

/// The attitude after flying from level cruise with each reading held for some steps.
fn fly(stick: &mut Stick, holds: &[(Pad, usize)]) -> Attitude {
    let level = Attitude { heading_rad: 0.0, pitch_rad: 0.0, roll_rad: 0.0 };
    let (position_m, velocity_mps) = (vec3(0.0, 0.0, 500.0), vec3(0.0, 51.4, 0.0));
    let mut gyro = Gyro::flying(Setup::default(), position_m, velocity_mps, level, CRUISE_POWER);
    for &(pad, steps) in holds {
        for _ in 0..steps {
            gyro.step(stick.controls(pad).into(), Air::STILL, &Sea, 1.0 / 60.0);
        }
    }
    gyro.attitude()
}

/// A good stick that has been round its gate once.
fn good(curve: Curve) -> Stick {
    let mut stick = Stick::new(curve);
    fly(&mut stick, &[(pad(85, 85), 10), (pad(-85, -85), 10), (pad(0, 0), 10)]);
    stick
}

fn bank_deg(curve: Curve, counts: i8) -> f32 {
    fly(&mut good(curve), &[(pad(counts, 0), 480)]).roll_rad.to_degrees()
}

fn tap_turn_deg(curve: Curve, steps: usize) -> f32 {
    fly(&mut good(curve), &[(pad(-85, 0), steps), (pad(0, 0), 480)]).heading_rad.to_degrees()
}

#[test]
fn classic_has_a_dead_zone_of_7_and_full_scale_at_68_and_70() {
    let mut stick = good(Curve::Classic);
    assert_eq!(stick.controls(pad(7, -7)).stick, Vec2::ZERO);
    assert!(stick.controls(pad(-68, 70)).stick.abs_diff_eq(vec2(-1.0, 1.0), 1e-6));
    assert!(stick.controls(pad(67, 69)).stick.cmplt(Vec2::splat(0.99)).all());
    assert!((3.5..5.0).contains(&bank_deg(Curve::Classic, 38)));
}

#[test]
fn gentle_banks_nearly_in_proportion() {
    let mut before_deg = 0.0;
    for counts in (8..=68).step_by(4) {
        let bank_deg = bank_deg(Curve::Gentle, counts);
        let proportional_deg = 60.0 * f32::from(counts - 7) / 61.0;
        assert!((bank_deg - proportional_deg).abs() < 4.0, "{counts}: {bank_deg}");
        assert!(bank_deg > before_deg);
        before_deg = bank_deg;
    }
}

#[test]
fn digital_turns_in_proportion_to_the_tap() {
    let per_step_deg = tap_turn_deg(Curve::Digital, 15) / 15.0;
    for steps in 1..=45_u8 {
        let share = tap_turn_deg(Curve::Digital, steps.into()) / (per_step_deg * f32::from(steps));
        assert!((0.8..1.25).contains(&share), "{steps} steps: {share}");
    }
    assert!((3.0..3.6).contains(&tap_turn_deg(Curve::Digital, 6)));
    assert!(tap_turn_deg(Curve::Classic, 6) < 0.6);
}

#[test]
fn any_stick_turns_at_95_percent_of_the_full_rate_from_its_first_push() {
    let turn_rad = |stick: &Stick, counts| {
        let heading_rad = |steps| fly(&mut stick.clone(), &[(pad(counts, 0), steps)]).heading_rad;
        (heading_rad(360) - heading_rad(300)).abs()
    };
    let full_rad = turn_rad(&good(Curve::Classic), 85);
    for curve in CURVES {
        for (left, rest, right) in
            [(-60, 0, 60), (-128, 0, 127), (-45, 15, 75), (-60, 12, 60), (-70, -20, 110)]
        {
            let mut stick = Stick::new(curve);
            (0..40).for_each(|_| stick.idle(pad(rest, 0)));
            assert_eq!(turn_rad(&stick, rest), 0.0, "{curve:?} drifts at {rest}");
            for counts in [left, right] {
                assert!(turn_rad(&stick, counts) >= 0.95 * full_rad, "{curve:?} at {counts}");
            }
        }
    }
}

#[test]
fn each_direction_learns_its_own_reach_but_not_from_a_glitch() {
    let mut stick = Stick::default();
    fly(&mut stick, &[(pad(-128, 0), 10), (pad(70, 0), 3), (pad(127, 127), 2), (pad(70, 0), 10)]);
    let x = Travel { centre: 0, below: 128, above: 70 };
    assert_eq!(stick.calibration, Calibration { x, y: Travel::default() });
}

#[test]
fn a_steady_turn_is_not_taken_for_the_centre() {
    let mut stick = Stick::default();
    fly(&mut stick, &[(pad(15, 0), 600)]);
    assert_eq!(stick.calibration, Calibration::default());
}

#[test]
fn forward_lowers_the_nose_unless_inverted() {
    for curve in CURVES {
        let mut stick = Stick::new(curve);
        assert!(fly(&mut stick, &[(pad(0, 85), 60)]).pitch_rad < -0.1);
        stick.invert_pitch = true;
        assert!(fly(&mut stick, &[(pad(0, 85), 60)]).pitch_rad > 0.1);
    }
}

#[test]
fn the_reading_for_a_response_gives_that_response() {
    for curve in [Curve::Classic, Curve::Gentle] {
        let mut stick = good(curve);
        stick.invert_pitch = true;
        for twentieths in -20..=20_i8 {
            let response = vec2(1.0, -0.5) * f32::from(twentieths) / 20.0;
            let got = stick.controls(stick.pad_for(response)).stick.map(stick_response);
            assert!(got.abs_diff_eq(response, 0.035), "{curve:?}: {got} for {response}");
        }
    }
}

#[test]
fn any_saved_calibration_gives_controls_in_range() {
    for (centre, reach) in [(0, 0), (-128, 255), (127, 0), (127, 255)] {
        let travel = Travel { centre, below: reach, above: reach };
        for curve in CURVES {
            let mut stick = Stick::new(curve);
            stick.calibration = Calibration { x: travel, y: travel };
            for counts in i8::MIN..=i8::MAX {
                assert!(stick.controls(pad(counts, !counts)).stick.abs().cmple(Vec2::ONE).all());
            }
        }
    }
}

/// Like [`fly`], for the glider.
fn glide(curve: Curve, holds: &[(Pad, usize)]) -> Attitude {
    let (mut stick, mut glider) =
        (good(curve), Glider::launched(Weight::Medium, Vec3::Z * 500.0, 0.0));
    stick.craft = CraftKind::Glider;
    for &(pad, steps) in holds {
        for _ in 0..steps {
            glider.step(stick.controls(pad).into(), Air::STILL, &Sea, 1.0 / 60.0);
        }
    }
    glider.attitude()
}

#[test]
fn gentle_banks_the_glider_nearly_in_proportion() {
    let bank_rad = |counts| glide(Curve::Gentle, &[(pad(counts, 0), 480)]).roll_rad;
    for counts in (12..=68).step_by(8) {
        let share = bank_rad(counts) / bank_rad(85);
        assert!((share - f32::from(counts - 7) / 61.0).abs() < 0.1, "{counts}: {share}");
    }
}

#[test]
fn digital_turns_the_glider_in_proportion_to_the_tap() {
    let turn_rad = |steps: u8| {
        let holds = [(pad(-85, 0), steps.into()), (pad(0, 0), 600)];
        glide(Curve::Digital, &holds).heading_rad / f32::from(steps)
    };
    for steps in [3, 6, 10, 30, 45] {
        let share = turn_rad(steps) / turn_rad(15);
        assert!((0.7..1.3).contains(&share), "{steps} steps: {share}");
    }
}

#[test]
fn any_dead_zone_keeps_its_edge_and_full_scale() {
    for (dead_zone, edge) in [(0, 0), (12, 12), (20, 20), (255, 20)] {
        let mut stick = good(Curve::Classic);
        stick.dead_zone = dead_zone;
        let [within, beyond, full] =
            [edge, edge + 1, 68].map(|x| stick.controls(pad(x, 0)).stick.x);
        assert!(within == 0.0 && beyond > 0.0 && full > 0.999, "{dead_zone}");
        let half = stick.controls(stick.pad_for(Vec2::X * 0.5)).stick.x;
        assert!((stick_response(half) - 0.5).abs() < 0.04);
    }
}

#[test]
fn each_layout_gives_its_four_buttons_their_jobs() {
    for layout in Layout::ALL {
        let jobs = layout.buttons().map(|button| layout.standardised(button));
        assert_eq!(jobs, [Buttons::A, Buttons::B, Buttons::Z, Buttons::R]);
        let mut stick = Stick::default();
        stick.layout = layout;
        let [more, less, aim, _] = layout.buttons();
        let controls = stick.controls(Pad { buttons: more | less | aim, ..Pad::default() });
        assert!(controls.throttle_up && controls.throttle_down && controls.aim);
    }
}

#[test]
fn decoded_controls_are_in_range_and_encode_to_themselves() {
    for [high, low] in (0..=u16::MAX).map(u16::to_be_bytes) {
        let controls = Controls::from_bytes([high, low, !high, low]);
        assert!(controls.stick.abs().cmple(Vec2::ONE).all());
        assert_eq!(Controls::from_bytes(controls.to_bytes()), controls);
    }
}
