//! Landing on foot, and every way of getting it wrong.

use updraft_math::{Vec3, vec3};
use updraft_sim::craft::{Attitude, Controls, Crash, Event, State, Weight};
use updraft_sim::glider::Glider;
use updraft_sim::glider::geometry::ORIGIN_HEIGHT_M;

use crate::{FIELD, FLARE, HANDS_OFF, Rig, STEPS_S, Section, stick};

/// A pilot who flares once their feet are within `height_m` of the field.
fn flaring_from(height_m: f32) -> impl Fn(&Glider) -> Controls {
    move |glider| {
        let low = glider.position_m().z - ORIGIN_HEIGHT_M - FIELD.0(0.0) < height_m;
        if low || glider.flare() != 0.0 { FLARE } else { HANDS_OFF }
    }
}

fn gliding_over(ground: Section) -> Rig {
    Rig { ground, ..Rig::new(Weight::Medium, 20.0, STEPS_S[0]) }
}

#[test]
fn a_flare_from_three_to_six_metres_lands_and_runs_out() {
    for (weight, dt_s) in Weight::ALL.into_iter().flat_map(|it| STEPS_S.map(|dt_s| (it, dt_s))) {
        for height_m in [3.0, 4.5, 6.0] {
            let mut rig = Rig::new(weight, 20.0, dt_s);
            assert_eq!(rig.finish(flaring_from(height_m)), State::AtRest, "from {height_m} m");
            let [.., Event::Touchdown(touchdown), Event::Stopped] = rig.events[..] else {
                panic!("{:?}", rig.events);
            };
            let (stand_m, attitude) = (rig.glider.position_m(), rig.glider.attitude());
            let run_m = stand_m.y - touchdown.place_m.y;
            println!("from {height_m} m: {:.1} m/s, {run_m:.1} m", touchdown.closing_speed_mps);
            assert!(touchdown.closing_speed_mps < 5.0 && (1.0..12.0).contains(&run_m));
            assert!((stand_m.z - 1.0 - ORIGIN_HEIGHT_M).abs() < 0.02 && attitude.pitch_rad < 0.1);
        }
    }
}

#[test]
fn each_mistake_has_its_own_crash() {
    let end = |ground, height_m| gliding_over(ground).finish(flaring_from(height_m));
    assert_eq!(end(FIELD, -1.0), State::Wrecked(Crash::NoFlare));
    assert_eq!(end(FIELD, 1.5), State::Wrecked(Crash::LandedTooFast));
    assert_eq!(end(Section(|_| 0.0), 4.0), State::Wrecked(Crash::Water));
    let wall = Section(|north_m| (5.0 * (north_m - 50.0)).max(1.0));
    assert_eq!(end(wall, 4.0), State::Wrecked(Crash::Cliff));
    let hill = Section(|north_m| (0.5 * (north_m - 50.0)).max(1.0));
    assert_eq!(end(hill, -1.0), State::Wrecked(Crash::Hillside));
    assert_eq!(gliding_over(FIELD).finish(|_| stick(1.0, 0.0)), State::Wrecked(Crash::WingHit));
}

#[test]
fn a_run_out_can_end_in_the_sea_or_over_a_cliff() {
    let shore = Section(|north_m| if north_m < 0.0 { 1.0 } else { 0.0 });
    let cliff = Section(|north_m| 1.0 - 0.9 * north_m.clamp(0.0, 1.0));
    let mut trial = gliding_over(FIELD);
    trial.finish(flaring_from(3.0));
    for (ground, crash) in [(shore, Crash::Water), (cliff, Crash::BodyTooSteep)] {
        // The same landing, moved back so that it would stop 2 m past the edge.
        let mut rig = gliding_over(ground);
        let start_m = vec3(0.0, 2.0 - trial.glider.position_m().y, 20.0);
        rig.glider = Glider::launched(Weight::Medium, start_m, 0.0);
        assert_eq!(rig.finish(flaring_from(3.0)), State::Wrecked(crash));
        assert!(matches!(rig.events[0], Event::Touchdown(_)), "{:?}", rig.events);
    }
}

#[test]
fn an_obstacle_throws_it_back() {
    let mut rig = gliding_over(FIELD);
    let clear_m = rig.glider.position_m();
    rig.step(HANDS_OFF);
    assert_eq!(rig.glider.hit_obstacle(clear_m, Vec3::ZERO), [Event::Tumble(Crash::Obstacle)]);
    assert_eq!(rig.finish(|_| HANDS_OFF), State::Wrecked(Crash::Obstacle));
    assert!(rig.glider.position_m().y < clear_m.y);
    let wreck = rig.glider.clone();
    rig.hold(FLARE, 1.0);
    assert!(rig.glider.hit_obstacle(clear_m, Vec3::ZERO).is_empty() && rig.glider == wreck);
}

#[test]
fn the_longest_step_at_top_speed_cannot_jump_a_thin_crest() {
    for start_m in 0..20u8 {
        let crest = Section(|north_m| (60.0 - 5.0 * (north_m - 40.0).abs()).max(1.0));
        let mut rig = Rig { ground: crest, ..Rig::new(Weight::Heavy, 0.0, 0.1) };
        let position_m = vec3(0.0, start_m.into(), 55.0);
        rig.glider =
            Glider::flying(Weight::Heavy, position_m, Vec3::Y * 150.0, Attitude::default());
        rig.hold(HANDS_OFF, 0.5);
        assert!(rig.glider.state().crash().is_some(), "from {start_m} m: {:?}", rig.glider);
    }
}
