//! Each part of the air by itself.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Mat3, Vec3, vec3};
use updraft_sim::air::*;

use crate::{Ridges, SEA, STEP_S};

fn sample(weather: &Weather, position_m: Vec3) -> Sample {
    Atmosphere::new(weather, 0).sample(weather, position_m, &SEA)
}

#[test]
fn thermals_add_up_and_lift_at_full_width_until_they_go() {
    let thermal = Thermal::plain(Vec3::ZERO, 100.0, 500.0, 4.0);
    let weather =
        Weather { thermals: [thermal; 2].into(), thermals_end_s: Some(240.0), ..Weather::STILL };
    let mut atmosphere = Atmosphere::new(&weather, 0);
    let mut events = Vec::new();
    for step in 1..=260 * 60u16 {
        let clock_s = f32::from(step) / 60.0;
        events.extend(atmosphere.step(&weather, clock_s, STEP_S).map(|event| (clock_s, event)));
        let lift_mps = atmosphere.sample(&weather, vec3(0.0, 75.0, 200.0), &SEA).thermal_mps;
        assert_eq!(lift_mps, if clock_s < 250.0 { 4.0 } else { 0.0 }, "at {clock_s} s");
        let width = ((250.0 - clock_s) / 10.0).clamp(0.0, 1.0);
        assert!((atmosphere.thermal_width() - width).abs() < 1e-5, "at {clock_s} s");
    }
    assert_eq!(events, [(240.0, Event::ThermalsFading), (250.0, Event::ThermalsGone)]);
}

#[test]
fn gusts_fill_their_ranges_stay_near_them_and_follow_the_seed() {
    let weather = Weather { wind: Wind::gusty(6.0, FRAC_PI_2, 2.0, 0.3), ..Weather::STILL };
    let history = |seed| {
        let mut atmosphere = Atmosphere::new(&weather, seed);
        let step = |_| {
            atmosphere.step(&weather, 0.0, STEP_S);
            atmosphere.wind_mps()
        };
        (0..300 * 60).map(step).collect::<Vec<_>>()
    };
    let winds_mps = history(1);
    assert!(winds_mps == history(1) && winds_mps != history(2));
    let strays = |wind: &Vec3| [wind.length() - 6.0, f32::atan2(-wind.y, -wind.x)];
    for (part, range) in [(0, 2.0), (1, 0.3)] {
        for side in [-1.0, 1.0] {
            let furthest =
                winds_mps.iter().map(|wind| side * strays(wind)[part]).fold(0.0, f32::max);
            assert!((range..1.06 * range).contains(&furthest), "{furthest} for {range}");
        }
    }
}

#[test]
fn each_shape_has_each_profile() {
    let (centre_m, rotation) = (vec3(10.0, 20.0, 300.0), Mat3::from_rotation_z(FRAC_PI_2));
    let along_m = Vec3::Y * 100.0;
    let shapes = [
        Shape::Sphere { centre_m, radius_m: 50.0 },
        Shape::Cylinder { from_m: centre_m - along_m, to_m: centre_m + along_m, radius_m: 50.0 },
        Shape::Box { centre_m, half_size_m: vec3(100.0, 50.0, 20.0), rotation },
    ];
    let profiles = [
        (Profile::Even, [1.0, 1.0, 1.0, 0.0]),
        (Profile::Linear, [1.0, 0.5, 0.1, 0.0]),
        (Profile::Parabolic, [1.0, 0.75, 0.19, 0.0]),
        (Profile::Plateau, [1.0, 1.0, 0.5, 0.0]),
    ];
    let strength = |shape, profile, offset_m: Vec3| {
        let wind = LocalWind { shape, profile, velocity_mps: Vec3::Z };
        let weather = Weather { local_winds: [wind].into(), ..Weather::STILL };
        sample(&weather, centre_m + offset_m).velocity_mps.z
    };
    for shape in shapes {
        for (profile, expected) in profiles {
            for (east_m, expected) in [0.0, 25.0, -45.0, 51.0].into_iter().zip(expected) {
                let actual = strength(shape, profile, Vec3::X * east_m);
                assert!(
                    (actual - expected).abs() < 1e-5,
                    "{shape:?} {profile:?} {east_m}: {actual}"
                );
            }
        }
    }
    let ends = [-101.0, -99.0, 99.0, 101.0].map(|north_m| Vec3::Y * north_m);
    assert_eq!(ends.map(|at| strength(shapes[1], Profile::Linear, at)), [0.0, 1.0, 1.0, 0.0]);
    let corner = |profile| strength(shapes[2], profile, vec3(49.0, 99.0, 19.0));
    assert_eq!([Profile::Even, Profile::Linear].map(corner), [1.0, 0.0]);
}

#[test]
fn far_outside_the_map_the_air_pushes_back_unless_sheltered() {
    let far_m = vec3(MAP_HALF_M + 4100.0, -MAP_HALF_M - 2460.0, 100.0);
    let air = sample(&Weather::STILL, far_m);
    assert!(air.pushed_back && air.velocity_mps.distance(vec3(-50.0, 10.0, 0.0)) < 1e-3);
    assert_eq!(sample(&Weather::STILL, Vec3::splat(PUSH_FROM_M)), Sample::default());
    let cave = Weather { wind: Wind::steady(9.0, 1.0), sheltered: true, ..Weather::STILL };
    assert_eq!(sample(&cave, far_m), Sample::default());
}

#[test]
fn a_ridge_lifts_in_front_and_sinks_behind_only_when_asked() {
    let ridge = Ridges { height_m: 300.0, slope: 0.5 };
    let lift_mps = |ridge_lift, heading_rad, east_m, altitude_m| {
        let weather =
            Weather { wind: Wind::steady(10.0, heading_rad), ridge_lift, ..Weather::STILL };
        let position_m = vec3(east_m, 0.0, altitude_m);
        let air = Atmosphere::new(&weather, 0).sample(&weather, position_m, &ridge);
        assert_eq!(air.velocity_mps.z, air.ridge_mps);
        air.ridge_mps
    };
    let eastward = -FRAC_PI_2;
    assert!((lift_mps(1.0, eastward, -300.0, 200.0) - 4.47).abs() < 0.01);
    assert!((lift_mps(1.0, eastward, 300.0, 200.0) + 2.68).abs() < 0.01);
    assert_eq!(lift_mps(1.0, eastward, -300.0, 430.0), 0.0);
    assert_eq!(lift_mps(1.0, eastward, -800.0, 30.0), 0.0);
    assert_eq!(lift_mps(1.0, 0.0, -300.0, 200.0), 0.0);
    assert_eq!(lift_mps(0.0, eastward, -300.0, 200.0), 0.0);
}
