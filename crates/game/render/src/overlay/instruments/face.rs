//! The pilot's portrait, which takes the radar's place for a moment when there is something to feel.

use updraft_canvas::{BOTTOM, Canvas};
use updraft_flight::Feeling;
use updraft_formats::overlay::Picture;
use updraft_game::Dashboard;

use crate::overlay::choices::portrait;
use crate::overlay::motion::settle;

/// Says whether it is on show.
#[inline]
pub fn draw(canvas: &mut Canvas, board: &Dashboard) -> bool {
    let scene = board.spectacle.scene;
    let Some((feeling, steps)) = scene.effects.feeling() else { return false };
    let at = [canvas.right() - 28, BOTTOM - 27 - settle(6, steps, 10)];
    canvas.picture(portrait(scene.pilot), at);
    let face = match feeling {
        Feeling::Joy => Picture::Joy,
        Feeling::Fright => Picture::Fright,
        Feeling::Daze => Picture::Daze,
    };
    canvas.picture(face, at);
    true
}
