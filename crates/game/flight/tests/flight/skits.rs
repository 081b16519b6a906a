//! What a pilot does and feels when a flight goes well or badly.

use updraft_autopilot::Demonstrator;
use updraft_craft::{Controls, Pilot};
use updraft_flight::camera::Framing;
use updraft_flight::scene::Scene;
use updraft_flight::skit::Act;
use updraft_flight::{Feeling, Medal};
use updraft_formats::task::{CraftKind, Task};
use updraft_math::{Vec2, vec3};
use updraft_rumble::Buttons;
use updraft_world::content::Content;

use crate::rig::*;

/// Each act and each feeling, in the order that they came, until ten seconds after the end.
fn story(task: &Task, controls: Option<Controls>) -> (Vec<Act>, Vec<Feeling>) {
    let content = &Content { task, terrain: terrain() };
    let (mut scene, mut pilot) = (Scene::new(content, Pilot::default()), Demonstrator::new(task));
    let (mut acts, mut feelings, mut left) = (Vec::new(), Vec::new(), 600);
    while left > 0 {
        let framing = if scene.is_over() { Framing::Results } else { Framing::Chase };
        let controls = controls.unwrap_or_else(|| pilot.controls(&scene.flight, content));
        scene.step(controls, framing, Buttons::empty(), content);
        acts.extend(scene.effects.skit().map(|it| it.act));
        feelings.extend(scene.effects.feeling().map(|it| it.0));
        left -= u32::from(scene.is_over());
    }
    // The score sheet fills the right of the picture, and the pilot is in the rest.
    let (camera, skit) = (scene.camera.pose(), scene.effects.skit().unwrap());
    let seen_m = camera.rotation.transpose() * (skit.place_m - camera.position_m);
    assert!((-0.55..-0.25).contains(&(seen_m.x / seen_m.y)), "{seen_m}");
    acts.dedup();
    feelings.dedup();
    (acts, feelings)
}

#[test]
fn a_good_flight_is_enjoyed_and_celebrated() {
    let (acts, feelings) = story(&first_flight(), None);
    assert!(matches!(acts[..], [Act::Standing(medal)] if medal >= Some(Medal::Gold)), "{acts:?}");
    assert_eq!(feelings.last(), Some(&Feeling::Joy));
}

#[test]
fn a_pilot_is_thrown_clear_of_any_crash_and_floats_down() {
    let dive = Controls { stick: Vec2::Y, throttle_up: true, ..Controls::default() };
    let meadow_m = vec3(-190.0, -900.0, 150.0);
    for craft in [CraftKind::Gyrocopter, CraftKind::Glider, CraftKind::Belt] {
        let dive = Controls { throttle_up: craft == CraftKind::Gyrocopter, ..dive };
        for (from_m, end) in [(OFFSHORE_M, Act::Swimming), (meadow_m, Act::Sitting)] {
            let (acts, feelings) = story(&northbound(craft, from_m), Some(dive));
            assert_eq!(acts, [Act::Thrown, Act::Floating, end], "{craft:?}");
            assert_eq!(feelings.last(), Some(&Feeling::Daze), "{craft:?}");
        }
    }
}
