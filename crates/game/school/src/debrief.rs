//! What Captain Wren, the instructor, says after a flight: the one thing that would have earned most.

use updraft_flight::{Ending, Line, Outcome};
use updraft_sim::craft::Crash;

/// For each line of a score sheet that can be lost, by its label.
const TIPS: [(&str, &str); 10] = [
    ("Rings", "Turn early, and keep to the pointer."),
    ("Targets", "Line up from far out, and then fire."),
    ("Time", "Cut the corners, and keep up your speed."),
    ("Accuracy", "Line up early, and aim for the middle."),
    ("Impact", "Ease the sink just before you touch."),
    ("Knocks", "Keep further from the ground."),
    ("Bumps", "Slow down near walls and the ground."),
    ("Height", "Circle tightly in the heart of the lift."),
    ("Giant", "Hit what flashes, and keep changing course."),
    ("Fires", "Put out the fire that is furthest downwind."),
];

pub fn advice(outcome: &Outcome) -> &'static str {
    let lost = |line: &&Line| line.most - line.points;
    // A line that was lost to the ending, or to another line, is no fault of its own.
    let is_own = |line: &&Line| {
        line.shortfall
            .is_some_and(|why| why != outcome.ending.reason() && !why.starts_with("Needs"))
    };
    let worst = outcome.lines.iter().filter(is_own).max_by_key(lost);
    let forfeit: i16 = outcome.lines.iter().filter(|it| !is_own(it)).map(|it| lost(&it)).sum();
    let is_crash = matches!(outcome.ending, Ending::Crashed(_));
    match (mishap(outcome.ending), worst) {
        (Some(words), _) if is_crash || worst.is_none_or(|it| lost(&it) <= forfeit) => words,
        (_, Some(line)) => {
            let tip = TIPS.iter().find(|it| it.0 == line.label);
            tip.map_or("Follow the pointer until all is done.", |it| it.1)
        }
        (_, None) => "I could not have flown it better.",
    }
}

fn mishap(ending: Ending) -> Option<&'static str> {
    Some(match ending {
        Ending::Landed(_) | Ending::Goal | Ending::Done => return None,
        Ending::MissedRunway | Ending::MissedPad => "Stay up until the mark is on the place.",
        Ending::RanOffRunway => "Come in slower and straighter, and brake.",
        Ending::LandedTooHard => "Ease the sink just before you touch.",
        Ending::NeverClimbed => "Keep the power on until you are flying.",
        Ending::OutOfFuel => "Use less power, and watch the tank.",
        Ending::OutOfTime | Ending::OutToSea => "Follow the pointer. It knows the way.",
        Ending::Crashed(Crash::NoChute) => "Open the canopy when OPEN shows.",
        Ending::Crashed(Crash::NoFlare | Crash::LandedTooFast) => {
            "Flare as soon as you are told to."
        }
        Ending::Crashed(Crash::Obstacle | Crash::Hillside | Crash::Cliff) => {
            "Look ahead, and climb early."
        }
        Ending::Crashed(Crash::Water | Crash::Lava) => "Keep some height until you are over land.",
        Ending::Crashed(_) => "Level out before you reach the ground.",
    })
}
