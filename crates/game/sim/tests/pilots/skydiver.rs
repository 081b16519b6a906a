//! The sky diver and the formations.

use proptest::prelude::*;
use updraft_math::{Vec2, Vec3, wrap_angle};
use updraft_sim::craft::{Air, Controls, Crash, State, Weight};
use updraft_sim::skydiver::{
    CLOUD_M, Formation, ORIGIN_HEIGHT_M, Pattern, Progress, Skydiver, Stage,
};

use crate::rig::*;

fn hold(diver: &mut Skydiver, controls: Controls, duration_s: f32) {
    for _ in 0..steps(duration_s, STEPS_S[0]) {
        diver.step(controls, Air::STILL, &LAWN, STEPS_S[0]);
    }
}

fn under_canopy(weight: Weight, height_m: f32) -> Skydiver {
    let mut diver = Skydiver::dropped(weight, Vec3::Z * height_m, 0.0);
    hold(&mut diver, B, 5.0);
    diver
}

#[test]
fn a_flare_slows_the_sink_and_then_stalls_as_tabled() {
    let table = [(2.1, 5.9), (1.8, 6.4), (2.4, 5.5)];
    for (weight, (least_mps, stalls_s)) in Weight::ALL.into_iter().zip(table) {
        let mut diver = under_canopy(weight, 900.0);
        hold(&mut diver, A, 2.0);
        assert_near(-diver.velocity_mps().z, least_mps, 0.1);
        hold(&mut diver, A, stalls_s - 2.0);
        assert_near(-diver.velocity_mps().z, 11.0, 0.3);
    }
}

#[test]
fn the_cloud_whitens_the_view_and_only_a_new_press_below_it_opens_the_parachute() {
    let mut diver = Skydiver::dropped(Weight::Light, Vec3::Z * (CLOUD_M + 100.0), 0.0);
    assert_eq!(diver.whiteout(), 0.0);
    while diver.stage() == Stage::AboveCloud {
        hold(&mut diver, B, STEPS_S[0]);
    }
    assert_near(diver.whiteout(), 1.0, 0.001);
    hold(&mut diver, B, 3.0);
    assert_eq!((diver.stage(), diver.whiteout()), (Stage::BelowCloud, 0.0));
    assert!(!diver.is_due_to_open());
    hold(&mut diver, HANDS_OFF, 2.0);
    assert!(diver.is_due_to_open());
    hold(&mut diver, B, 0.1);
    assert_eq!((diver.stage(), diver.is_due_to_open()), (Stage::Canopy, false));
}

#[test]
fn only_dry_ground_met_gently_under_a_canopy_is_a_landing() {
    let finish = |mut diver: Skydiver, ground: Plane, flare_m: f32| {
        while diver.state() == State::Airborne {
            let is_low = height_above(&ground, diver.position_m()) < flare_m;
            diver.step(if is_low { A } else { HANDS_OFF }, Air::STILL, &ground, STEPS_S[0]);
        }
        diver.state()
    };
    let [light, medium, heavy] = Weight::ALL.map(|weight| under_canopy(weight, 400.0));
    assert_eq!(finish(light.clone(), Plane { slope_deg: 60.0, ..LAWN }, 0.0), State::AtRest);
    assert_eq!(finish(light, LAKE, 10.0), State::Wrecked(Crash::Water));
    assert_eq!(finish(medium.clone(), LAWN, 0.0), State::AtRest);
    assert_eq!(finish(medium, LAWN, 100.0), State::Wrecked(Crash::LandedTooFast));
    assert_eq!(finish(heavy.clone(), LAWN, 0.0), State::Wrecked(Crash::LandedTooFast));
    assert_eq!(finish(heavy, LAWN, 10.0), State::AtRest);
    let falling = Skydiver::dropped(Weight::Light, Vec3::Z * 100.0, 0.0);
    assert_eq!(finish(falling, LAWN, 100.0), State::Wrecked(Crash::NoChute));
}

#[test]
fn the_buffet_is_slight_and_follows_its_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut diver = Skydiver::dropped(Weight::Light, Vec3::Z * 3000.0, 0.0).buffeted(seed);
        hold(&mut diver, HANDS_OFF, 30.0);
        diver.position_m().truncate()
    });
    assert!(first == again && first != other);
    assert!((0.01..0.7).contains(&first.length()), "{first}");
}

#[test]
fn the_places_of_each_pattern_are_near_the_middle_and_apart() {
    for places in Pattern::ALL.map(Pattern::places) {
        for (index, place) in places.iter().enumerate() {
            assert!(place.offset_m.length() <= 3.0);
            assert!(places[..index].iter().all(|it| it.offset_m.distance(place.offset_m) > 1.7));
        }
    }
}

/// Creeps to the open place, turns to its heading, and matches its height.
fn join(diver: &Skydiver, formation: &Formation, patterns: &[Pattern]) -> Controls {
    let Some(place) = formation.open_place(patterns) else { return HANDS_OFF };
    let gap_m = formation.centre_m() + place.offset_m.extend(0.0) - diver.position_m();
    let turn = |to_rad: f32| -4.0 * wrap_angle(to_rad - diver.attitude().heading_rad);
    let across_m: Vec2 = gap_m.truncate();
    let controls = if formation.count() > 0 {
        stick(turn(place.heading_rad), 0.0)
    } else if across_m.length() > 0.45 {
        let turn = turn(f32::atan2(-across_m.x, across_m.y));
        stick(turn, if turn.abs() < 1.0 { (0.1 + 0.1 * across_m.length()).min(0.4) } else { 0.0 })
    } else if gap_m.z < -0.6 {
        // Head down sinks fast and hardly moves, and the way back undoes most of that.
        stick(turn(place.heading_rad), if gap_m.z < -5.0 { 1.0 } else { 0.0 })
    } else {
        stick(turn(place.heading_rad), 0.0)
    };
    Controls { throttle_up: gap_m.z > 0.2, ..controls }
}

#[test]
fn a_diver_who_joins_each_pattern_is_counted_in_and_one_who_idles_is_not() {
    let patterns = &Pattern::ALL[..5];
    for weight in Weight::ALL {
        for tries in [true, false] {
            let mut diver = Skydiver::dropped(weight, Vec3::Z * 5000.0, 0.0).buffeted(7);
            let mut formation = Formation::new(patterns, &diver, 7);
            let (mut news, mut paused_steps) = (Vec::new(), 0);
            while diver.stage() == Stage::AboveCloud {
                let controls = if tries { join(&diver, &formation, patterns) } else { HANDS_OFF };
                let from_m = diver.position_m();
                hold(&mut diver, controls, STEPS_S[0]);
                paused_steps += u32::from(diver.position_m() == from_m);
                news.extend(formation.step(patterns, &mut diver, STEPS_S[0]));
                assert!((formation.centre_m().z - diver.position_m().z).abs() < 21.0);
            }
            let count = [1, 2, 3].map(Progress::Count);
            let counted = news.windows(4).filter(|it| it[..3] == count && it[3] == Progress::Made);
            let made = if tries { 5 } else { 0 };
            assert_eq!((formation.made(), counted.count()), (made, made.into()), "{news:?}");
            assert_eq!(paused_steps, 72 * u32::from(made));
            for (partner, place) in
                formation.partners().iter().zip(&patterns[4 * usize::from(tries)].places()[1..])
            {
                assert!(partner.offset_m.distance(place.offset_m.extend(0.0)) < 0.3);
                assert_near(wrap_angle(partner.heading_rad - place.heading_rad), 0.0, 0.01);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn wild_dives_stay_finite_and_above_the_ground(
        (weight, place_m, heading_rad) in outset(),
        (hills, height_m, spells) in (hills(), 150.0f32..1500.0, spells()),
    ) {
        let mut diver = Skydiver::dropped(weight, place_m.extend(height_m), heading_rad).buffeted(3);
        let mut formation = Formation::new(&Pattern::ALL, &diver, 3);
        for spell in spells {
            for _ in 0..spell.steps {
                diver.step(spell.controls(), spell.air, &hills, spell.dt_s);
                formation.step(&Pattern::ALL, &mut diver, spell.dt_s);
                diver.visit_state(|number| assert!(is_sound(number), "{diver:?}"));
                formation.visit_state(|number| assert!(is_sound(number), "{formation:?}"));
                assert!(height_above(&hills, diver.position_m()) > ORIGIN_HEIGHT_M - 0.01);
            }
        }
    }
}
