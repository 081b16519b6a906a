//! The wings.

use proptest::prelude::*;
use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::belt::Solid;
use updraft_sim::craft::{Air, Attitude, Controls, Crash, Event, State, Weight};
use updraft_sim::wings::geometry::{ORIGIN_HEIGHT_M, probes_m};
use updraft_sim::wings::{Taps, Wings};

use crate::rig::*;

fn hold(wings: &mut Wings, controls: Controls, ground: Plane, duration_s: f32) -> Vec<Event> {
    let step = |_| wings.step(controls, Air::STILL, &ground, STEPS_S[0]);
    (0..steps(duration_s, STEPS_S[0])).flat_map(step).collect()
}

/// The mean speed ahead and climb over the last 4 s of 22, with a tap in every so many thirtieths.
fn settled_mps(taps: Taps, thirtieths: u32, dt_s: f32) -> (f32, f32) {
    let mut wings = Wings::launched(Weight::Medium, Vec3::Z * 300.0, 0.0);
    let (interval, mut from_m) = (thirtieths * steps(STEPS_S[1], dt_s), Vec3::ZERO);
    for step in 0..steps(22.0, dt_s) {
        if step == steps(18.0, dt_s) {
            from_m = wings.position_m();
        }
        let taps = if step % interval == 0 { taps } else { Taps::default() };
        wings.step_tapping(Vec2::ZERO, taps, Air::STILL, &LAWN, dt_s);
    }
    let mean_mps = (wings.position_m() - from_m) / 4.0;
    (mean_mps.y, mean_mps.z)
}

#[test]
fn gliding_flapping_and_hovering_settle_as_tabled() {
    let (flap, brake) = (Taps { flap: true, brake: false }, Taps { flap: false, brake: true });
    let table = [
        (Taps::default(), 1, 23.8, -3.5),
        (flap, 10, 53.0, -4.0),
        (flap, 6, 63.0, 25.0),
        // The hover fades with speed either way, so 3.8 m/s of sink balances too, but unstably.
        (brake, 8, 1.0, 3.8),
        (brake, 7, 1.0, 6.4),
        (brake, 6, 1.0, 9.1),
    ];
    for (taps, thirtieths, ahead_mps, climb_mps) in table {
        for dt_s in STEPS_S {
            let settled = settled_mps(taps, thirtieths, dt_s);
            assert_near(settled.0, ahead_mps, 0.3 + 0.06 * ahead_mps);
            assert_near(settled.1, climb_mps, 0.7);
        }
    }
}

#[test]
fn full_stick_banks_and_turns_as_tabled() {
    let mut wings = Wings::launched(Weight::Medium, Vec3::Z * 800.0, 0.0);
    hold(&mut wings, stick(1.0, 0.0), LAWN, 20.0);
    let Attitude { heading_rad, roll_rad, .. } = wings.attitude();
    hold(&mut wings, stick(1.0, 0.0), LAWN, 1.0);
    let turned_rad = updraft_math::wrap_angle(heading_rad - wings.attitude().heading_rad);
    assert_near(roll_rad.to_degrees(), 55.0, 2.0);
    assert_near(turned_rad.to_degrees(), 36.0, 2.0);
    assert_near(wings.velocity_mps().z, -7.7, 1.0);
}

#[test]
fn holding_a_is_tapping_it_five_times_a_second() {
    let mut held = Wings::launched(Weight::Light, Vec3::Z * 300.0, 0.0);
    let mut tapped = held.clone();
    hold(&mut held, A, LAWN, 8.0);
    for step in 0..480 {
        tapped.step(if step % 12 < 3 { A } else { HANDS_OFF }, Air::STILL, &LAWN, STEPS_S[0]);
    }
    assert_eq!((held.position_m(), held.effort()), (tapped.position_m(), tapped.effort()));
}

#[test]
fn holding_b_stops_the_pilot_and_lets_them_down_gently_to_stay() {
    for weight in Weight::ALL {
        for (controls, duration_s) in [(HANDS_OFF, 1.0), (A, 6.0), (stick(0.0, 1.0), 4.0)] {
            let mut wings = Wings::launched(weight, Vec3::Z * 400.0, 0.0);
            hold(&mut wings, controls, LAWN, duration_s);
            hold(&mut wings, B, LAWN, 25.0);
            assert!(wings.velocity_mps().distance(Vec3::Z * -3.0) < 1.5, "{wings:?}");
            let events = hold(&mut wings, B, LAWN, 240.0);
            assert!(matches!(events[..], [Event::Touchdown(_), Event::Stopped]), "{events:?}");
        }
    }
}

#[test]
fn held_buttons_alone_take_off_perch_and_take_off_again() {
    for weight in Weight::ALL {
        for slope_deg in [0.0, -20.0, 20.0] {
            let ground = Plane { slope_deg, ..LAWN };
            let mut wings = Wings::perched(weight, Vec2::ZERO, 0.0, &ground);
            for _ in 0..2 {
                assert_eq!(hold(&mut wings, A, ground, 1.55), []);
                assert_eq!(hold(&mut wings, A, ground, 1.5), [Event::TakeOff]);
                let mut events = Vec::new();
                for _ in 0..600 {
                    if wings.state() == State::Airborne {
                        events.extend(hold(&mut wings, B, ground, 0.1));
                    }
                }
                assert!(matches!(events[..], [Event::Touchdown(_), Event::Stopped]), "{events:?}");
                hold(&mut wings, HANDS_OFF, ground, 30.0);
                assert_near(height_above(&ground, wings.position_m()), ORIGIN_HEIGHT_M, 0.01);
            }
        }
    }
}

#[test]
fn a_perched_pilot_turns_on_the_spot_and_rides_a_deck() {
    let deck = Plane { velocity_mps: Vec3::X * 4.0, ..LAWN };
    let mut wings = Wings::perched(Weight::Medium, Vec2::ZERO, 0.0, &deck);
    hold(&mut wings, stick(1.0, 0.0), deck, 3.0);
    assert_near(wings.attitude().heading_rad, -1.45, 0.1);
    assert!(wings.position_m().distance(vec3(12.0, 0.0, PLANE_M + ORIGIN_HEIGHT_M)) < 0.01);
}

#[test]
fn a_glide_into_the_ground_tumbles_and_water_wrecks_at_once() {
    let low = Wings::launched(Weight::Medium, Vec3::Z * (PLANE_M + 3.0), 0.0);
    let events = hold(&mut low.clone(), HANDS_OFF, LAWN, 5.0);
    assert!(matches!(events[..], [Event::Tumble(_), Event::Wreck(_)]), "{events:?}");
    assert_eq!(hold(&mut low.clone(), HANDS_OFF, LAKE, 1.0), [Event::Wreck(Crash::Water)]);
    let mut wings = low;
    let wall = Solid { clear_m: Vec3::Z * 50.0, normal: Vec3::NEG_Y, velocity_mps: Vec3::ZERO };
    let mut slow = Wings::flying(Weight::Medium, wall.clear_m, Vec3::Y * 5.0, 0.0);
    assert!(slow.hit_wall(wall).is_empty() && slow.velocity_mps().y < 0.0);
    assert_eq!(wings.hit_wall(wall), [Event::Tumble(Crash::Obstacle)]);
    assert_near(wings.velocity_mps().y, -11.9, 0.01);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn wild_flights_stay_finite_and_above_the_ground(
        (weight, place_m, heading_rad) in outset(),
        (hills, is_perched, spells) in (hills(), any::<bool>(), spells()),
    ) {
        let mut wings = match is_perched {
            true => Wings::perched(weight, place_m, heading_rad, &hills),
            false => Wings::launched(weight, place_m.extend(200.0), heading_rad),
        };
        for spell in spells {
            for _ in 0..spell.steps {
                wings.step(spell.controls(), spell.air, &hills, spell.dt_s);
                wings.visit_state(|number| assert!(is_sound(number), "{wings:?}"));
                for arm_m in probes_m(wings.lean_rad()) {
                    let point_m = wings.position_m() + wings.rotation() * arm_m;
                    assert!(height_above(&hills, point_m) > -0.01, "{wings:?}");
                }
            }
        }
    }
}
