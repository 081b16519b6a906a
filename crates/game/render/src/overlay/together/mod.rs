//! What is drawn over the games that are played together.

mod cards;
mod instruments;
mod scoreboard;

use updraft_canvas::Label;
use updraft_party::Record;
use updraft_world::step::STEPS_PER_S;

pub use self::cards::{lobby, programme, turn};
pub use self::instruments::panes;
pub use self::scoreboard::standings;

const PLACES: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

/// What a player has to show, in a few characters.
#[inline(never)]
fn record(record: Record) -> Label {
    let count =
        |count: u8, one, many| Label::of(count.into()).text(if count == 1 { one } else { many });
    match record {
        Record::Time(steps) => {
            let hundredths = (100 * steps / STEPS_PER_S).cast_signed();
            Label::clock(hundredths / 100)
                .text(".")
                .number(hundredths / 10 % 10)
                .number(hundredths % 10)
        }
        Record::Rings(rings) => count(rings, " ring", " rings"),
        Record::Balloons(0) => Label::default().text("Out"),
        Record::Balloons(balloons) => count(balloons, " balloon", " balloons"),
        Record::Points(points) => count(points, " point", " points"),
        Record::Offset(offset_cm) => Label::tenths(offset_cm.cast_signed() / 10).text(" m"),
        Record::Miss => Label::default().text("Missed"),
    }
}
