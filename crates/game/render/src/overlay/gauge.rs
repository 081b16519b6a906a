//! Bars that fill up.

use core::ops::Range;

use updraft_canvas::{Canvas, Ink};
use updraft_formats::overlay::Icon;
use updraft_math::{clamp, round_to_integer};

/// A shorter bar would be all outline.
const LEAST_FILL: i32 = 4;

/// How many pixels of a track a share from 0 to 1 fills. Any share above 0 shows.
fn filled(track: &Range<i32>, share: f32) -> i32 {
    let room = (track.end - track.start - LEAST_FILL) as f32;
    if share > 0.0 {
        LEAST_FILL + round_to_integer::<i32>(clamp(share, 1e-3, 1.0) * room)
    } else {
        0
    }
}

/// A bar that fills from the left.
pub fn bar(canvas: &mut Canvas, track: Range<i32>, y: i32, share: f32, ink: Ink) {
    let fill = track.start..track.start + filled(&track, share);
    canvas.widened(Icon::Bar, track, y, Ink::TRACK);
    if !fill.is_empty() {
        canvas.widened(Icon::Bar, fill, y, ink);
    }
}

/// A bar that fills from the bottom. Gives the y of its level.
pub fn column(canvas: &mut Canvas, x: i32, track: Range<i32>, share: f32, ink: Ink) -> i32 {
    let fill = track.end - filled(&track, share)..track.end;
    canvas.heightened(Icon::Column, x, track, Ink::TRACK);
    if !fill.is_empty() {
        canvas.heightened(Icon::Column, x, fill.clone(), ink);
    }
    fill.start
}
