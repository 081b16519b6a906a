//! What the radar shows, and the instruments at their fullest.

use updraft_formats::task::{CraftKind, Start};
use updraft_math::{Vec3, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_sim::air::Thermal;

use crate::frame::Area;
use crate::viewer::{Viewer, view_from};

const START_M: Vec3 = vec3(500.0, -1500.0, 600.0);
const RADAR_MIDDLE: [f32; 2] = [274.0, 198.0];

fn glider(heading_rad: f32, thermals: &[Thermal]) -> Viewer {
    Viewer::with_task(|task| {
        task.craft = CraftKind::Glider;
        task.start = Start::Air { position_m: START_M, heading_rad };
        task.weather.thermals = thermals.try_into().unwrap();
    })
}

/// Where a thermal adds something to the picture, in pixels from the middle of the radar.
fn blip(heading_rad: f32, away_m: Vec3, visible: bool) -> Option<[f32; 2]> {
    let thermal = Thermal { visible, ..Thermal::plain(START_M + away_m, 50.0, 100.0, 5.0) };
    let [without, with] = [&[][..], &[thermal]].map(|thermals| {
        let mut viewer = glider(heading_rad, thermals);
        (0..10).for_each(|_| viewer.step(Some(Pad::default())));
        viewer.frame(&view_from(viewer.game().viewpoint(), false)).rectangles
    });
    let is_new = |new: &&Area| !without.iter().any(|old| old.0 == new.0 && old.1 == new.1);
    let Area(columns, rows) = with.iter().find(is_new)?;
    let middle = [columns, rows].map(|span| (span.start + span.end) as f32 / 2.0);
    Some([middle[0] - RADAR_MIDDLE[0], middle[1] - RADAR_MIDDLE[1]])
}

#[test]
fn the_radar_turns_with_the_craft_and_keeps_secrets() {
    let (east_m, north_m) = (vec3(380.0, 0.0, 0.0), vec3(0.0, 765.0, 0.0));
    let west_rad = 90f32.to_radians();
    assert_eq!(blip(0.0, east_m, true), Some([10.0, 0.0]));
    assert_eq!(blip(0.0, north_m, true), Some([0.0, -20.0]));
    assert_eq!(blip(west_rad, east_m, true), Some([0.0, 10.0]));
    assert_eq!(blip(west_rad, north_m, true), Some([20.0, 0.0]));
    assert_eq!(blip(0.0, east_m, false), None);
    assert_eq!(blip(0.0, 3.0 * east_m, true), None);
}

#[test]
fn a_full_radar_a_stall_and_the_viewfinder_fit() {
    let thermals: Vec<_> = (0..16_u8)
        .map(|it| START_M + vec3(f32::from(it) * 95.0 - 750.0, 200.0, 0.0))
        .map(|base_m| Thermal::plain(base_m, 50.0, 100.0, 5.0))
        .collect();
    let mut viewer = glider(0.0, &thermals);
    viewer.watch(Some(Pad { buttons: Buttons::Z, ..Pad::default() }));
    viewer.watch(Some(Pad::default()));
    assert_eq!(viewer.game().flight().photos().len(), 1);
    let has_stalled = (0..5).any(|_| {
        viewer.watch(Some(Pad { buttons: Buttons::A, ..Pad::default() }));
        viewer.game().flight().is_stalling()
    });
    assert!(has_stalled);
}
