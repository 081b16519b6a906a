//! What the coach says, in two short lines under the craft.

use updraft_canvas::{Align, Canvas, Ink, Label};
use updraft_formats::overlay::Icon;
use updraft_game::{Advice, Dashboard, Pace, Thrust};
use updraft_math::{Magnitude, Vec2, vec2};

const STICK_BASELINE: i32 = 185;
const BUTTON_BASELINE: i32 = 194;

#[inline(never)]
pub fn draw(canvas: &mut Canvas, board: &Dashboard, Advice { turn, rise, pace, thrust }: Advice) {
    let (x, hovers) = (canvas.middle(), board.flight().craft().spec().drive.hovers());
    let [more, less, ..] = board.layout.button_names();
    // The arrow shows which way the craft should go, or for the belt, which way to lean.
    let up = if hovers { pace.lean() } else { rise };
    let words = match (turn, up) {
        (2, _) => "Hard left",
        (-2, _) => "Hard right",
        (1, _) => "Turn left",
        (-1, _) => "Turn right",
        (_, 1) if hovers => "Forward",
        (_, -1) if hovers => "Too fast",
        (_, 1) => "Too low",
        (_, -1) => "Too high",
        _ => "",
    };
    if !words.is_empty() {
        // The marker is drawn pointing down.
        let way = vec2(turn.signum().into(), up.into()).direction_or(Vec2::X);
        canvas.turned(Icon::Marker, [x - 26, STICK_BASELINE - 8], way, Ink::SKY);
        canvas.text(words, [x - 16, STICK_BASELINE - 4], Align::Left, Ink::SKY);
    }
    let (what, button) = match pace {
        _ if thrust == Thrust::Tap => ("Tap ", less),
        _ if thrust == Thrust::Half => ("Hold ", less),
        _ if thrust == Thrust::Full => ("Hold ", more),
        Pace::Ease => ("Let go of ", more),
        Pace::Slower if !hovers => ("Slow: hold ", less),
        Pace::Keep | Pace::Faster | Pace::Slower | Pace::Flare => return,
    };
    let label = Label::default().text(what).text(button);
    canvas.phrase(
        str::from_utf8(label.as_ref()).unwrap_or_default(),
        [x, BUTTON_BASELINE],
        Ink::WHITE,
    );
}
