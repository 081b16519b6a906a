//! Views that fill part of the screen.

use updraft_landscape::Viewport;
use updraft_math::{Vec2, vec2};
use updraft_rdp::{depth_image, scissor};
use updraft_rdp_model::{SET_UP, Work, validate};

use crate::rig::Rig;

const QUARTER: [u16; 4] = [160, 120, 320, 240];
const TOP_HALF: [u16; 4] = [0, 0, 320, 120];

#[test]
fn a_quarter_shows_the_whole_picture_at_half_size_and_a_strip_shows_its_middle() {
    let rig = Rig::all().next().unwrap();
    let view = |viewport| rig.view(Vec2::ZERO, 80.0, 1.0, viewport);
    let whole = view(Viewport::whole(false));
    let point_m = whole.eye_m() + whole.forward() * 100.0 + whole.right() * 30.0 + whole.up() * 9.0;
    let pixel = whole.project(point_m).unwrap();
    for (edges, expected) in
        [(QUARTER, pixel / 2.0 + vec2(160.0, 120.0)), (TOP_HALF, pixel - vec2(0.0, 60.0))]
    {
        let found = view(Viewport::new(edges, false).unwrap()).project(point_m).unwrap();
        assert!(found.abs_diff_eq(expected, 0.01), "{found} in {edges:?}");
    }
}

#[test]
fn a_viewport_must_have_pixels_on_the_screen() {
    for edges in [[10, 0, 10, 240], [0, 0, 321, 240], [0, 200, 320, 100], [0, 0, 320, 241]] {
        assert_eq!(Viewport::new(edges, false), None);
    }
}

#[test]
fn a_viewport_is_filled_within_its_scissor_and_the_rdps_rules() {
    for mut rig in Rig::all() {
        for edges @ [left, top, right, bottom] in [QUARTER, TOP_HALF] {
            let view = rig.view(rig.solids_m()[0], 80.0, 1.0, Viewport::new(edges, false).unwrap());
            rig.draw(&view, false);
            let frame = [&SET_UP[..], &[depth_image(0x10_0000)], &rig.commands()].concat();
            assert_eq!(validate(&frame).first().map(ToString::to_string), None);

            let pixels: u32 = Work::of(&frame).materials.values().map(|tally| tally.pixels).sum();
            let area = u32::from(right - left) * u32::from(bottom - top);
            assert!((area..4 * area).contains(&pixels), "{pixels} pixels in {edges:?}");
            assert!(frame.contains(&scissor(edges)));
        }
    }
}
