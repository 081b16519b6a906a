//! Cliffs and stonework.

use updraft_landscape::Viewport;
use updraft_landscape::material::{self, Material};
use updraft_math::{Vec2, vec2};
use updraft_rdp::depth_image;
use updraft_rdp_model::{SET_UP, Work, validate};

use crate::rig::Rig;

const SCREEN_PIXELS: u32 = 320 * 240;

/// The work in a view, which must keep the RDP's rules.
fn look(island: &str, place_m: Vec2, above_m: f32, heading_deg: f32) -> Work {
    let mut rig = Rig::all().find(|rig| rig.name == island).unwrap();
    let view = rig.view(place_m, above_m, heading_deg.to_radians(), Viewport::whole(false));
    rig.draw(&view, false);
    let frame = [&SET_UP[..], &[depth_image(0x10_0000)], &rig.commands()].concat();
    assert_eq!(validate(&frame).first().map(ToString::to_string), None);
    Work::of(&frame)
}

fn pixels(work: &Work, [_, modes, combiner]: Material) -> u32 {
    let own = work.materials.iter().filter(|(it, _)| (it.modes, it.combiner) == (modes, combiner));
    own.map(|(_, tally)| tally.pixels).sum()
}

#[test]
fn a_wall_that_fills_the_picture_is_drawn_as_rock_and_not_as_ground_too() {
    for (island, place_m, heading_deg) in
        [("sirocco", vec2(-390.0, 250.0), 80.0), ("cinder", vec2(320.0, 620.0), 0.0)]
    {
        let work = look(island, place_m, 60.0, heading_deg);
        let (rock, ground) = (pixels(&work, material::CLIFF), pixels(&work, material::NEAR_LAND));
        assert!(rock > SCREEN_PIXELS / 2 && ground < rock, "{rock} and {ground} on {island}");
    }
}

#[test]
fn the_arch_and_the_pyramid_are_stone() {
    for (place_m, heading_deg) in [(vec2(600.0, 350.0), -125.0), (vec2(100.0, 130.0), 0.0)] {
        let work = look("sirocco", place_m, 50.0, heading_deg);
        assert!(pixels(&work, material::STONE) > SCREEN_PIXELS / 20, "{place_m}");
    }
}
