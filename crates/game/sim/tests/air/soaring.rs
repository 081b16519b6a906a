//! A glider can climb in what the air offers.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_sim::air::{Atmosphere, Thermal, Weather, Wind};
use updraft_sim::craft::{Air, Controls, State, Weight};
use updraft_sim::glider::Glider;

use crate::{Ridges, SEA, STEP_S};

/// The height gained in 40 s from `start_m`, northbound, with the stick held.
fn gain_m(weather: &Weather, ground: Ridges, weight: Weight, start_m: Vec3, stick: Vec2) -> f32 {
    let mut glider = Glider::launched(weight, start_m, 0.0);
    let atmosphere = Atmosphere::new(weather, 0);
    for _ in 0..40 * 60 {
        let air =
            Air::moving(atmosphere.sample(weather, glider.position_m(), &ground).velocity_mps);
        glider.step(Controls { stick, ..Controls::default() }, air, &ground, STEP_S);
    }
    assert_eq!(glider.state(), State::Airborne);
    glider.position_m().z - start_m.z
}

#[test]
fn circling_in_a_thermal_with_the_stick_a_little_back_climbs() {
    let thermals = [Thermal::plain(Vec3::ZERO, 220.0, 900.0, 14.0)].into();
    let weather = Weather { thermals, ..Weather::STILL };
    for weight in Weight::ALL {
        let gain_m = gain_m(&weather, SEA, weight, vec3(-100.0, -20.0, 200.0), vec2(0.75, -0.25));
        assert!(gain_m > 80.0, "{weight:?}: {gain_m} m");
    }
}

#[test]
fn a_beat_along_a_windward_slope_climbs_and_one_in_the_lee_sinks() {
    let weather =
        Weather { wind: Wind::steady(10.0, -FRAC_PI_2), ridge_lift: 1.0, ..Weather::STILL };
    let ridge = Ridges { height_m: 300.0, slope: 0.5 };
    for weight in Weight::ALL {
        let windward_m = gain_m(&weather, ridge, weight, vec3(-200.0, 0.0, 240.0), Vec2::ZERO);
        let lee_m = gain_m(&weather, ridge, weight, vec3(400.0, 0.0, 330.0), Vec2::ZERO);
        assert!(windward_m > 60.0 && lee_m < -100.0, "{weight:?}: {windward_m} m and {lee_m} m");
    }
}
