//! What each button does, for the card that says so.

use updraft_formats::task::CraftKind;
use updraft_rumble::Buttons;

use crate::game::Game;

/// One line of the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlRow {
    /// One button; all four C buttons; or, if empty, the stick.
    pub button: Buttons,
    /// What it does.
    pub words: &'static str,
}

/// The controls of the selected course, in the player's layout.
pub fn control_rows(game: &Game, craft: CraftKind) -> heapless::Vec<ControlRow, 8> {
    let [more, less, aim, view] = game.options().layout.buttons();
    let (stick, look) = (Buttons::empty(), Buttons::C_UP | Buttons::C_DOWN);
    let steer = match game.options().invert_pitch {
        false => "Bank to turn; forward dives",
        true => "Bank to turn; forward climbs",
    };
    let own: &[_] = match craft {
        _ if game.cannon().is_some() => &[
            (stick, "Aim, or choose"),
            (Buttons::A, "Fire, or go on"),
            (Buttons::Z, "Hold to aim finely"),
        ],
        CraftKind::Gyrocopter => &[
            (stick, steer),
            (more, "More power"),
            (less, "Less power; brake"),
            (aim, "Hold to aim, let go to fire"),
        ],
        CraftKind::Glider => &[
            (stick, steer),
            (more, "Hold to flare, and land on foot"),
            (aim, "Hold to frame, let go to shoot"),
        ],
    };
    let views = [(view, "Change the view"), (look, "Look around")];
    let views = views.iter().filter(|_| game.cannon().is_none());
    let rows = own.iter().chain(views).chain(&[(Buttons::START, "Pause")]);
    rows.map(|&(button, words)| ControlRow { button, words }).collect()
}
