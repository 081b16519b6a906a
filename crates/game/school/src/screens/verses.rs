//! What the ending says, a line at a time.

use updraft_flight::Medal;

use crate::game::Game;

/// The lines, which speak only of what is still to be won.
pub fn ending_verses(game: &Game) -> [&'static str; 6] {
    [
        "Every task of the school is flown",
        match game.licence() {
            Some(Medal::Perfect) => "And not one point was dropped",
            Some(Medal::Gold) => "And every one of them is gold",
            Some(Medal::Bronze | Medal::Silver) | None => "There is more gold to be won",
        },
        "The sky over every island is yours",
        match game.has_stars_to_find() {
            true => "There are stars hidden in free flight",
            false => "You have found every hidden star",
        },
        "The cannon is always loaded",
        "Thank you for flying with us",
    ]
}
