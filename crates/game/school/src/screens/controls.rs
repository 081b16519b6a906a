//! What each button does, for the card that says so.

use updraft_craft::Spec;
use updraft_formats::cannon::Kind;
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
    let kind = game.cannon().map(|(cannon, _)| cannon.kind());
    let uses = [more, less, aim].into_iter().zip(Spec::of(craft).button_uses);
    let uses = uses.filter_map(|(button, words)| Some((button, words?)));
    let flying: heapless::Vec<_, 4> = [(stick, steer)].into_iter().chain(uses).collect();
    let own: &[_] = match kind {
        Some(Kind::Range) => &[
            (stick, "Choose a setting, and change it"),
            (Buttons::A, "Fire"),
            (Buttons::Z, "Hold for small steps of speed"),
            (Buttons::R, "See the gun, or the arcs"),
        ],
        Some(Kind::Cannonball) => &[
            (stick, "Aim"),
            (Buttons::A, "Fire at the meter's power"),
            (Buttons::Z, "Hold to aim finely"),
        ],
        Some(Kind::Duel) => &[
            (stick, "Aim"),
            (look, "Up, down: speed. Sideways: rival"),
            (Buttons::A, "Fire"),
            (Buttons::Z, "Hold to aim finely"),
            (Buttons::R, "Hold to see every gun"),
        ],
        Some(Kind::Skyshot) => &[
            (stick, "Aim"),
            (look, "Sideways: choose a beacon"),
            (Buttons::A, "Fire; open the glider"),
            (Buttons::B, "Load the pilot, or a shell"),
            (Buttons::Z, "Hold to aim finely"),
            (Buttons::R, "Hold to see from the side"),
        ],
        None => &flying,
    };
    let views = [(view, "Change the view"), (look, "Look around")];
    let views = views.iter().filter(|_| kind.is_none());
    let rows = own.iter().chain(views).chain(&[(Buttons::START, "Pause")]);
    rows.map(|&(button, words)| ControlRow { button, words }).collect()
}
