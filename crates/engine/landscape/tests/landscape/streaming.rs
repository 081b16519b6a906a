//! The cartridge keeps up with the camera.

use core::f32::consts::TAU;

use updraft_landscape::Viewport;
use updraft_math::{Vec2, sin_cos, vec2};

use crate::rig::Rig;

/// Nothing that the camera follows is faster than a shell.
const SPEEDS_MPS: [f32; 2] = [100.0, 250.0];
/// Half a turn a second, as when the player looks to one side.
const TURN_RADPS: f32 = 3.2;
const PASSES: usize = 60;
const MOST_FRAMES_AFTER_A_CUT: u32 = 6;

#[test]
fn nothing_is_missing_at_top_speed_and_a_cut_is_soon_made_good() {
    let mut random = fastrand::Rng::with_seed(15);
    let (mut most_bytes, mut most_frames) = (0, 0);
    for mut rig in Rig::all() {
        let solids_m = rig.solids_m();
        for pass in 0..PASSES {
            // Each pass is over a building, since villages are what takes longest to fetch.
            let (target_m, heading_rad) = (random.choice(&solids_m).unwrap(), TAU * random.f32());
            let (above_m, speed_mps) = (5.0 + 300.0 * random.f32().powi(2), SPEEDS_MPS[pass % 2]);
            let (sine, cosine) = sin_cos(heading_rad);
            let (way, viewport): (Vec2, _) = (vec2(-sine, cosine), Viewport::whole(pass % 3 == 0));
            let turn_radps = if pass % 4 < 2 { 0.0 } else { TURN_RADPS };
            rig.forget();
            let (mut is_caught_up, mut frame) = (false, 0);
            while let time_s = frame as f32 / 60.0
                && speed_mps * time_s < 1800.0
            {
                let place_m = *target_m + way * (speed_mps * time_s - 1300.0);
                let view = rig.view(place_m, above_m, heading_rad + turn_radps * time_s, viewport);
                let fetched = rig.draw(&view, true);
                let at = format_args!("{} at {place_m}, in pass {pass}", rig.name);
                assert!(!fetched.is_out_of_room, "no room on {at}");
                assert!(!(fetched.is_short && is_caught_up), "a gap on {at}");
                most_frames = most_frames.max(u32::from(fetched.is_short) * (frame + 1));
                is_caught_up |= !fetched.is_short;
                most_bytes = most_bytes.max(fetched.bytes);
                frame += 1;
            }
        }
    }
    println!("at most {most_bytes} bytes in a frame, and {most_frames} frames after a cut");
    assert!(most_frames <= MOST_FRAMES_AFTER_A_CUT);
}
