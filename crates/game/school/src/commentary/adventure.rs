//! What the game says in a fight, a fire, a rescue, a delivery or a chase.

use updraft_flight::giant::{Phase, Throw};
use updraft_flight::{Feat, ObjectiveKind, Progress};
use updraft_wording::{Message, Tone};

use super::{LONG_HINT_STEPS, LONG_NEWS_STEPS, Speaker, WARNING_STEPS, good, hint, say, warning};

impl Speaker<'_> {
    pub(super) fn feat_news(&self, feat: Feat) -> Option<Message> {
        let Self { flight, task, buttons: [_, _, aim, _], .. } = *self;
        let count = |name: &str, kind| {
            let Progress { done, needed, .. } = flight.progress_of(task, kind)?;
            Some(good(format_args!("{name} {done} of {needed}")))
        };
        let tell = |words: &str| say(Tone::Good, LONG_NEWS_STEPS, format_args!("{words}"));
        let warn = |words: &str| warning(format_args!("{words}"));
        let phase = flight.giant(task).map(|giant| giant.phase);
        Some(match feat {
            Feat::Wounded(_) if phase == Some(Phase::Beaten) => {
                tell("Timber!\nThe giant has run down")
            }
            Feat::Wounded(_) => return count("Hit", ObjectiveKind::WeakPoint),
            Feat::Glanced(_) => warn(match phase? {
                Phase::Knees => "Clang!\nGo for the cogs on its knees",
                Phase::Key => "Clang!\nGo for the key, from behind",
                Phase::Bell | Phase::Beaten => "Clang!\nThe lid lifts when it throws",
            }),
            Feat::Throw(Throw::Hit) => warn("Ouch!\nTurn or climb when its arm goes back"),
            Feat::Dry => warn("No water\nSkim the sea for more"),
            Feat::Scooped => say(
                Tone::Good,
                WARNING_STEPS,
                format_args!("Tank full\n{aim} drops it on the ring"),
            ),
            Feat::Doused(_, 0) => warn("Missed the fire"),
            Feat::Doused(..) => return count("Out:", ObjectiveKind::Fire),
            Feat::Spread => hint(WARNING_STEPS, format_args!("The fire is spreading")),
            Feat::Delivered(index) => {
                let mut news = count("Parcel", ObjectiveKind::Delivery)?;
                news.add_line(format_args!("For {}", task.deliveries[index].name));
                news.lasting(WARNING_STEPS)
            }
            Feat::Astray(_) => warn("Missed the net\nDrop when the ring is green"),
            Feat::Lifted => tell("Got one!\nNow to the refuge"),
            Feat::Rescued => return count("Safe:", ObjectiveKind::Climber),
            Feat::Snatched => return count("Ribbon", ObjectiveKind::Ribbon),
            // The instruments warn of a throw.
            Feat::Footfall(_) | Feat::Throw(_) | Feat::Dropped => return None,
        })
    }

    /// How to begin on the giant's next weak point, unless it is like the last.
    pub(super) fn fight_hint(&self) -> Option<Message> {
        let Self { flight, task, buttons: [_, _, aim, _], .. } = *self;
        let long = |words| hint(LONG_HINT_STEPS, words);
        let hovers = flight.craft().spec().drive.hovers();
        Some(match flight.progress_of(task, ObjectiveKind::WeakPoint)?.done {
            0 if hovers => long(format_args!("Fly into the cogs on its knees")),
            0 => long(format_args!("Shoot the cogs on its knees\nHold {aim} to aim, and let go")),
            2 => long(format_args!("Now get behind it\nHit the key in its back, twice")),
            4 => long(format_args!("Now ring the bell on its head\nThe lid lifts when it throws")),
            _ => return None,
        })
    }
}
