//! The spring boots.

use proptest::prelude::*;
use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::boots::{Boots, ORIGIN_HEIGHT_M, Phase};
use updraft_sim::craft::{Air, Controls, Event, Weight};
use updraft_sim::ground::{Ground, GroundPoint, Surface};

use crate::rig::*;

/// The stick that aims a jump at about 45°.
const FAR: Controls = stick(0.0, 0.86);
const BOOSTED: Controls = Controls { throttle_up: true, ..FAR };

/// A valley that runs east, with a level floor and sides of one slope.
struct Valley {
    half_floor_m: f32,
    slope_deg: f32,
}

impl Ground for Valley {
    fn at(&self, place_m: Vec2) -> GroundPoint {
        let beyond_m = place_m.y.abs() - self.half_floor_m;
        let side = Plane { slope_deg: if beyond_m >= 0.0 { self.slope_deg } else { 0.0 }, ..LAWN };
        let mut point = side.at(Vec2::Y * beyond_m);
        point.normal.y *= place_m.y.signum();
        point
    }
}

/// One phase, as it went by.
struct Spent {
    time_s: f32,
    peak_m: f32,
    events: Vec<Event>,
}

fn finish_phase(boots: &mut Boots, controls: Controls, ground: &impl Ground, dt_s: f32) -> Spent {
    let (phase, mut spent) = (boots.phase(), Spent { time_s: 0.0, peak_m: 0.0, events: vec![] });
    while boots.phase() == phase {
        spent.events.extend(boots.step(controls, Air::STILL, ground, dt_s));
        spent.time_s += dt_s;
        spent.peak_m = spent.peak_m.max(boots.position_m().z - ORIGIN_HEIGHT_M - PLANE_M);
        assert!(spent.time_s < 30.0, "{boots:?}");
    }
    spent
}

/// The phases that follow, up to the next crouch.
fn phases(mut boots: Boots, controls: Controls, ground: &impl Ground) -> Vec<Phase> {
    let mut phases = Vec::new();
    while boots.phase() != Phase::Crouching {
        finish_phase(&mut boots, controls, ground, STEPS_S[0]);
        phases.push(boots.phase());
    }
    phases
}

fn leaping(weight: Weight, controls: Controls) -> Boots {
    Boots::leaping(weight, Vec3::Z * (PLANE_M + ORIGIN_HEIGHT_M), 0.0, Vec3::Z, controls.stick.y)
}

#[test]
fn jumps_on_level_ground_are_as_tabled() {
    let table = [
        [(52.0, 106.0, 2.8), (141.0, 300.0, 4.7)],
        [(46.0, 94.0, 1.9), (110.0, 245.0, 3.0)],
        [(45.0, 92.0, 2.2), (113.0, 247.0, 3.6)],
    ];
    for (weight, row) in Weight::ALL.into_iter().zip(table) {
        for (throttle_up, (height_m, range_m, time_s)) in [false, true].into_iter().zip(row) {
            for dt_s in STEPS_S {
                let (up, far) = (Controls { throttle_up, ..A }, Controls { throttle_up, ..FAR });
                let peak_m = finish_phase(&mut leaping(weight, up), up, &LAWN, dt_s).peak_m;
                assert_near(peak_m, height_m, 1.2);
                let mut boots = leaping(weight, far);
                assert_near(finish_phase(&mut boots, far, &LAWN, dt_s).time_s, time_s, 0.1);
                assert_near(boots.position_m().y, range_m, 3.0);
                assert_eq!(boots.phase(), Phase::Crouching);
            }
        }
    }
}

#[test]
fn the_stick_lengthens_the_crouch_and_turns_it_but_not_the_jump() {
    for (controls, crouch_s, turn_deg) in [(HANDS_OFF, 0.533, 0.0), (stick(-1.0, 0.0), 1.25, 187.5)]
    {
        let mut boots = Boots::standing(Weight::Heavy, Vec2::ZERO, 0.0, &LAWN);
        assert_near(finish_phase(&mut boots, controls, &LAWN, STEPS_S[0]).time_s, crouch_s, 0.01);
        let spring = finish_phase(&mut boots, controls, &LAWN, STEPS_S[0]);
        assert_near(spring.time_s, 1.0 / 6.0, 0.01);
        assert_eq!(spring.events, [Event::TakeOff]);
        finish_phase(&mut boots, controls, &LAWN, STEPS_S[0]);
        assert_near(boots.attitude().heading_rad.to_degrees().rem_euclid(360.0), turn_deg, 0.1);
    }
}

#[test]
fn a_somersault_ends_in_time_unless_the_jump_is_cut_short() {
    for weight in Weight::ALL {
        for tenths in -10..=10i8 {
            let controls = Controls { throttle_up: true, ..stick(0.0, f32::from(tenths) / 10.0) };
            assert_eq!(phases(leaping(weight, controls), controls, &LAWN), [Phase::Crouching]);
        }
    }
    let mut boots = leaping(Weight::Medium, FAR);
    let hill = Valley { half_floor_m: 10.0, slope_deg: 38.0 };
    let leap = finish_phase(&mut boots, BOOSTED, &hill, STEPS_S[0]);
    assert!(matches!(leap.events[..], [Event::Touchdown(_), Event::Knock(_)]), "{boots:?}");
    assert_eq!(boots.phase(), Phase::Fallen);
    assert_near(finish_phase(&mut boots, BOOSTED, &hill, STEPS_S[0]).time_s, 4.5, 0.02);
}

#[test]
fn water_is_hopped_on_and_lava_sends_the_pilot_back() {
    let mut boots = leaping(Weight::Light, FAR);
    let events = finish_phase(&mut boots, FAR, &LAKE, STEPS_S[0]).events;
    assert!(matches!(events[..], [Event::Touchdown(it)] if it.surface == Surface::Water));
    assert_eq!(boots.phase(), Phase::Crouching);
    let mut boots = leaping(Weight::Light, FAR);
    finish_phase(&mut boots, FAR, &Plane { surface: Surface::Lava, ..LAWN }, STEPS_S[0]);
    assert_eq!((boots.phase(), boots.position_m().y), (Phase::Returning, 0.0));
}

#[test]
fn steep_ground_slides_tumbles_or_wedges() {
    use Phase::*;
    let onto = |valley: Valley, sink_mps: f32| {
        let position_m = vec3(0.0, 30.0, valley.height_m(Vec2::Y * 30.0) + ORIGIN_HEIGHT_M + 0.5);
        phases(Boots::falling(Weight::Heavy, position_m, Vec3::Z * -sink_mps, 0.0), FAR, &valley)
    };
    let valley = |half_floor_m, slope_deg| Valley { half_floor_m, slope_deg };
    assert_eq!(onto(valley(20.0, 44.0), 60.0), [Crouching]);
    assert_eq!(onto(valley(20.0, 50.0), 20.0), [Sliding, Fallen, Crouching]);
    assert_eq!(onto(valley(28.0, 50.0), 60.0), [Tumbling, Fallen, Crouching]);
    assert_eq!(onto(valley(0.0, 50.0), 20.0)[..2], [Sliding, Returning]);

    // A tumble goes on down a slope that a jump could land on.
    let (mut boots, gentle) = (leaping(Weight::Heavy, HANDS_OFF), valley(20.0, 35.0));
    let events = boots.hit_wall(vec3(0.0, 60.0, 45.0), -Vec3::Z, Vec3::ZERO);
    assert!(matches!(events[..], [Event::Knock(_)]));
    assert_near(boots.velocity_mps().z, -21.0, 0.01);
    assert_eq!(phases(boots, FAR, &gentle), [Sliding, Fallen, Crouching]);
    let mut boots = leaping(Weight::Heavy, FAR);
    boots.hit_treetop(Vec3::Z * 20.0);
    assert_eq!(phases(boots, FAR, &LAWN), [Fallen, Crouching]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_jump_comes_down_where_it_was_predicted(
        (weight, place_m, heading_rad) in outset(),
        (stick_y, throttle_up, after) in (-1.0f32..1.0, any::<bool>(), 0..60),
        (height_m, wind) in (0.0f32..15.0, [-6.0f32..6.0, -6.0f32..6.0, -2.0f32..2.0]),
    ) {
        let (hills, air) = (Hills { height_m }, Air::moving(wind.into()));
        let controls = Controls { throttle_up, ..stick(0.0, stick_y) };
        let mut boots = Boots::standing(weight, place_m, heading_rad, &hills);
        for _ in 0..after {
            boots.step(controls, air, &hills, STEPS_S[0]);
        }
        let shown = boots.predict_landing(controls, air.velocity_mps, &hills, STEPS_S[0]).unwrap();
        while !matches!(boots.step(controls, air, &hills, STEPS_S[0])[..], [Event::Touchdown(_), ..]) {}
        let soles_m = boots.position_m() - Vec3::Z * ORIGIN_HEIGHT_M;
        prop_assert!(soles_m.distance(shown.point_m) < 1.5, "{soles_m} is not {shown:?}");
    }

    #[test]
    fn wild_bounds_stay_finite_and_above_the_ground(
        (weight, place_m, heading_rad) in outset(),
        (hills, spells) in (hills(), spells()),
    ) {
        let mut boots = Boots::standing(weight, place_m, heading_rad, &hills);
        for spell in spells {
            let shown = boots.predict_landing(spell.controls(), spell.air.velocity_mps, &hills, spell.dt_s);
            assert!(shown.is_none_or(|it| it.point_m.is_finite()));
            for _ in 0..spell.steps {
                boots.step(spell.controls(), spell.air, &hills, spell.dt_s);
                boots.visit_state(|number| assert!(is_sound(number), "{boots:?}"));
                assert!(height_above(&hills, boots.position_m()) > ORIGIN_HEIGHT_M - 0.01);
            }
        }
    }
}
