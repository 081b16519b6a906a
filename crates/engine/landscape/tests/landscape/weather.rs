//! The time of day, the weather, and the lights.

use updraft_island::{FixtureKind, Light, Sky};
use updraft_landscape::material::{self, Material};
use updraft_landscape::{View, Viewport};
use updraft_math::{Vec3, vec3};
use updraft_rdp::depth_image;
use updraft_rdp_model::{SET_UP, Work, validate};
use updraft_world::pose::Pose;

use crate::rig::Rig;

const LIGHTS: [Light; 3] = [Light::Day, Light::Dusk, Light::Night];

fn halcyon() -> Rig {
    Rig::all().find(|rig| rig.name == "halcyon").unwrap()
}

fn looking(eye_m: Vec3, way: Vec3, up: Vec3) -> View {
    View::new(eye_m, Pose::facing(eye_m, way, up).rotation, Viewport::whole(false))
}

/// A frame's work, once it is known to keep the RDP's rules.
fn work(rig: &mut Rig, view: &View, light: Light, sky: Sky) -> Work {
    (rig.light, rig.sky) = (light, sky);
    rig.draw(view, false);
    let frame = [&SET_UP[..], &[depth_image(0x10_0000)], &rig.commands()].concat();
    assert_eq!(validate(&frame).first().map(ToString::to_string), None, "{light:?}, {sky:?}");
    Work::of(&frame)
}

fn pixels(work: &Work, &[_, modes, combiner]: &Material) -> u32 {
    let tallies =
        work.materials.iter().filter(|(it, _)| (it.modes, it.combiner) == (modes, combiner));
    tallies.map(|(_, tally)| tally.pixels).sum()
}

#[test]
fn cloud_covers_the_sky_once_whichever_way_the_camera_turns() {
    let mut rig = halcyon();
    for rise in [-1e4, -0.5, 0.0, 0.04, 0.5, 3.0, 1e4] {
        for up in [Vec3::Z + Vec3::X * 0.01, Vec3::X, vec3(1.0, 0.0, -1.0)] {
            let view = looking(vec3(0.0, -9000.0, 200.0), vec3(0.0, -1.0, rise), up);
            let work = work(&mut rig, &view, Light::Day, Sky::Overcast);
            let cloud = pixels(&work, &material::OVERCAST);
            let all = cloud + pixels(&work, &material::SKY);
            // A pixel on an edge counts for both of its triangles.
            assert!((320 * 240..320 * 300).contains(&all), "{all} pixels at a rise of {rise}");
            assert!(rise < 0.0 || cloud > all / 3, "{cloud} pixels at a rise of {rise}");
        }
    }
}

#[test]
fn only_rain_and_snow_fall_and_they_cover_little() {
    let mut rig = halcyon();
    for (number, sky) in (0..40_u8).zip(Sky::ALL.into_iter().cycle()) {
        let turn = f32::from(number);
        let way = vec3(turn.cos(), turn.sin(), 2.0 * (3.0 * turn).sin());
        let work =
            work(&mut rig, &looking(way * 77.0 + Vec3::Z * 900.0, way, Vec3::Z), Light::Day, sky);
        for (kind, material) in [(Sky::Rain, material::STREAK), (Sky::Snow, material::FLAKE)] {
            let expected = if sky == kind { 500..9000 } else { 0..1 };
            let covered = pixels(&work, &material);
            assert!(expected.contains(&covered), "{covered} pixels of {kind:?} in {sky:?}");
        }
    }
}

#[test]
fn lamps_and_windows_are_lit_when_they_are_needed() {
    let mut rig = halcyon();
    let first_m = |kind| rig.island().fixtures_of(kind)[0].position_m();
    let (home_m, beacon_m) = (first_m(FixtureKind::Home), first_m(FixtureKind::Beacon));
    let airfield = rig.island().airfield();
    let [house, lighthouse, runway] =
        [home_m, beacon_m, airfield.centre_m.extend(airfield.height_m)]
            .map(|at_m| looking(at_m + vec3(0.0, -90.0, 40.0), vec3(0.0, 90.0, -40.0), Vec3::Z));
    for (light, sky) in LIGHTS.into_iter().flat_map(|light| Sky::ALL.map(|sky| (light, sky))) {
        let mut shows = |view, material| pixels(&work(&mut rig, view, light, sky), material) > 0;
        let is_dark = light != Light::Day;
        let is_needed = is_dark || !matches!(sky, Sky::Clear | Sky::Overcast);
        assert_eq!(shows(&house, &material::LIT_WINDOWS), is_dark, "{light:?}, {sky:?}");
        assert_eq!(shows(&lighthouse, &material::VEIL), is_needed, "{light:?}, {sky:?}");
        assert_eq!(shows(&runway, &material::LAMP), is_needed, "{light:?}, {sky:?}");
    }
}

#[test]
fn the_sun_dazzles_and_glitters_only_when_it_is_faced_in_a_clear_sky() {
    let mut rig = halcyon();
    let towards_sun = Vec3::from(rig.island().header.climate.towards_sun.map(|part| part.get()));
    let level = towards_sun.with_z(0.15);
    // Too high for waves, which share the glitter's material.
    let mut shown = |way, light, sky| {
        let work = work(&mut rig, &looking(level * 5000.0, way, Vec3::Z), light, sky);
        [material::GHOST, material::WAVES].map(|material| pixels(&work, &material) > 0)
    };
    assert_eq!(shown(level, Light::Day, Sky::Clear), [true, true]);
    assert_eq!(shown(level, Light::Dusk, Sky::Clear), [true, true]);
    assert_eq!(shown(level, Light::Night, Sky::Clear), [false, true]);
    assert_eq!(shown(level, Light::Day, Sky::Overcast), [false, false]);
    assert_eq!(shown(-level, Light::Day, Sky::Clear), [false, false]);
}
