//! Real shells among walls, roofs and things that move.

use updraft_cannon::{Assessment, Event, Height, Phase, Struck};
use updraft_math::{Magnitude, Vec2, Vec3, vec3};
use updraft_rumble::Buttons;
use updraft_world::step::STEP_S;
use updraft_world::structure::Structure;

use crate::rig::Rig;

const SPEEDS_MPS: [u16; 3] = [170, 210, 250];

/// The range with these structures, laid on its first target, and what the computer makes of that.
fn laid(structures: &[Structure], speed_mps: u16, height: Height) -> (Rig, Assessment) {
    let mut rig = Rig::new("range");
    rig.terrain = rig.terrain.among(structures.to_vec().leak());
    let assessment = rig.set(&rig.level.targets[0].name.clone(), 0, speed_mps, height);
    (rig, assessment)
}

/// Where the low arc's shell is, half a second out.
fn early_m(speed_mps: u16) -> Vec3 {
    let (mut rig, _) = laid(&[], speed_mps, Height::Low);
    rig.press(Buttons::A, 1);
    rig.wait(|rig| rig.field().latest_shot().is_some_and(|shot| shot.age_s() >= 0.5));
    rig.field().latest_shot().unwrap().position_m()
}

/// With no thickness at all, and facing the gun.
fn wall(centre_m: Vec3) -> Structure {
    let forward = (centre_m - Rig::new("range").level.guns_m[0]).truncate().direction_or(Vec2::Y);
    Structure { forward, ..Structure::still(centre_m, vec3(6.0, 0.0, 6.0)) }
}

/// Fires, and only then lets `structure` in, so that the computer has no say.
fn impact(mut rig: Rig, mut structure: Structure) -> (Vec3, Struck) {
    rig.press(Buttons::A, 1);
    rig.wait_for(Phase::Flying);
    while rig.field().phase == Phase::Flying {
        structure.centre_m += structure.velocity_mps * STEP_S;
        rig.terrain = rig.terrain.among(vec![structure].leak());
        rig.hold(Buttons::empty(), 1);
    }
    let impact = rig.events.iter().find_map(|event| match *event {
        Event::Impact { at_m, on, .. } => Some((at_m, on)),
        _ => None,
    });
    impact.unwrap()
}

#[test]
fn a_thin_wall_stops_a_shell_of_any_speed_and_the_computer_sees_it() {
    for speed_mps in SPEEDS_MPS {
        for shift_m in [0.0, 0.9, 1.8, 2.7] {
            let mut wall = wall(early_m(speed_mps));
            wall.centre_m += wall.forward.extend(0.0) * shift_m;
            assert_eq!(laid(&[wall], speed_mps, Height::Low).1, Assessment::Blocked);
            let (at_m, on) = impact(laid(&[], speed_mps, Height::Low).0, wall);
            let short_m = (wall.centre_m - at_m).truncate().dot(wall.forward);
            assert!(on == Struck::Land && (short_m - 0.5).abs() < 0.01, "{short_m} m short");
        }
    }
}

#[test]
fn the_low_arc_passes_under_a_roof_that_stops_the_high_one() {
    let gun_m = Rig::new("range").level.guns_m[0];
    let roof = Structure::still(gun_m + Vec3::Z * 300.0, vec3(400.0, 400.0, 0.0));
    let (rig, assessment) = laid(&[roof], 170, Height::Low);
    assert_eq!((assessment, impact(rig, roof).1), (Assessment::Ready, Struck::Target));
    assert_eq!(laid(&[roof], 170, Height::High).1, Assessment::Blocked);
    let (at_m, _) = impact(laid(&[], 170, Height::High).0, roof);
    assert!((roof.centre_m.z - at_m.z - 0.5).abs() < 0.01, "{at_m}");
}

#[test]
fn a_shell_hits_a_box_that_crosses_its_way_only_if_they_meet() {
    let struck = |due_s: f32| {
        let wall = wall(early_m(250));
        let velocity_mps = wall.forward.perp().extend(0.0) * 80.0;
        let centre_m = wall.centre_m - velocity_mps * due_s;
        impact(laid(&[], 250, Height::Low).0, Structure { centre_m, velocity_mps, ..wall }).1
    };
    assert_eq!([0.3, 0.5, 0.7].map(struck), [Struck::Target, Struck::Land, Struck::Target]);
}
