//! The score sheet.

use updraft_cannon::Cannon;
use updraft_flight::Flight;
use updraft_input::Click;
use updraft_rumble::Buttons;
use updraft_wording::{READING_STEPS, Units};

use super::conduct::{Conduct, Facts, Guard};
use super::intent::Intent;
use super::menu::{Item, Items, Menu};
use super::{
    Foreground, Screen, Transition, album, assist_options, courses, ending, pause, replay,
};
use crate::debrief;
use crate::shared::{Home, Shared, Verdict};
use crate::world::World;

/// When each part of the score sheet appears, in steps since it opened.
pub mod tally {
    /// From one line to the next.
    pub const LINE_STEPS: u32 = 6;
    /// The score starts to count up.
    pub const COUNT_START_STEPS: u32 = 42;
    /// The medal drops in.
    pub const MEDAL_STEPS: u32 = 66;
    /// The score and the medal have been seen, and the sheet can be dismissed.
    pub const READ_STEPS: u32 = MEDAL_STEPS + 30;
    /// Nothing more is to come.
    pub const SETTLED_STEPS: u32 = 120;
}

const NEXT: Item = Item::Do("Next", "On to the next one", |shared, world| {
    shared.course = shared.verdict().next.unwrap_or(shared.course);
    courses::travel(shared, world)
});
const LEAVE: Item =
    Item::Do("Leave", "Choose something else", |shared, _| Transition::To(ending::way_out(shared)));

#[derive(Clone, Debug)]
pub(crate) struct Results {
    items: Items,
    /// What the instructor says of a flight.
    advice: &'static str,
}

/// After so many goes in a row with no medal, the assists are offered.
const FAILURES_FOR_ASSISTS: u8 = 2;

impl Conduct for Results {
    const FACTS: Facts = Facts::new("results", "Results").home(Home::Results);

    fn open(from: Option<Screen>, shared: &mut Shared, world: &World) -> Self {
        shared.navigator.disarm();
        let is_flown = shared.cannon.is_none();
        let has_photos = is_flown && !shared.attempt.scene.flight.photos().is_empty();
        let drive = shared.attempt.scene.flight.craft().spec().drive;
        let offers_assists =
            is_flown && shared.failures >= FAILURES_FOR_ASSISTS && (drive.burns() || drive.soars());
        let has_earned = shared.review_earnings(world);
        let outcome = shared.attempt.scene.flight.outcome();
        let advice = match () {
            _ if offers_assists && !shared.attempt.is_assisted => {
                "Would you like a hand? Try the assists."
            }
            _ if shared.verdict().is_ceremony() => "Class passed! The whole school is cheering.",
            _ if has_earned => "There is something new in the hangar.",
            _ => outcome.map_or("", debrief::advice),
        };
        let items = [
            shared.verdict().next.map(|_| NEXT),
            Some(pause::RETRY),
            offers_assists.then_some(assist_options::ITEM),
            is_flown.then_some(replay::ITEM),
            has_photos.then_some(album::ITEM),
            Some(LEAVE),
        ];
        let mut items = Items::new(&items, from);
        if from.is_some() {
            // It has been read once already, and any score counted up.
            shared.screen_steps = tally::SETTLED_STEPS;
        } else if shared.verdict().earns_licence {
            // Leaving is what shows it.
            items.selected = items.len() - 1;
        }
        Self { items, advice }
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        let mut intent = Intent::of(pressed, shared);
        if let Intent::Move { down, right } = intent {
            // Its items lie in a row.
            intent = Intent::Move { down: down + right, right: 0 };
        }
        self.items.obey(intent, shared, world)
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        Foreground::Results(ScoreSheet {
            title: shared.title(),
            cannon: shared.cannon.as_ref(),
            flight: &shared.attempt.scene.flight,
            verdict: shared.verdict(),
            units: shared.options.units,
            advice: self.advice,
            is_assisted: shared.cannon.is_none() && shared.attempt.is_assisted,
            menu: self.items.menu(shared),
        })
    }

    fn back(shared: &mut Shared) -> Option<Screen> {
        Some(ending::way_out(shared))
    }

    fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
        shared.step_aftermath(world);
        let (line, steps) = (shared.screen_steps / tally::LINE_STEPS, shared.screen_steps);
        if steps % tally::LINE_STEPS == 1 && (line as usize) < line_count(shared) {
            shared.click.get_or_insert(Click::Tally);
        }
        Transition::Stay
    }

    /// It comes unasked, while the player may be tapping anything.
    fn guard(&self, shared: &Shared) -> Guard {
        let until_steps = if line_count(shared) == 0 { READING_STEPS } else { tally::READ_STEPS };
        Guard { until_steps, ..Guard::UNASKED }
    }
}

/// How many lines the sheet has.
fn line_count(shared: &Shared) -> usize {
    match &shared.cannon {
        Some(cannon) => cannon.outcome().map_or(0, |it| it.lines.len() + it.standings.len()),
        None => shared.attempt.scene.flight.outcome().map_or(0, |it| it.lines.len()),
    }
}

/// A score sheet to draw.
#[derive(Clone, Copy, Debug)]
pub struct ScoreSheet<'a> {
    /// The course's.
    pub title: &'a str,
    /// The cannon game that has ended, if it was one.
    pub cannon: Option<&'a Cannon>,
    /// Otherwise, the flight.
    pub flight: &'a Flight,
    /// What its score means for the career.
    pub verdict: Verdict,
    /// What measures are shown in.
    pub units: Units,
    /// What the instructor says of a flight.
    pub advice: &'static str,
    /// Whether an assist was on in it.
    pub is_assisted: bool,
    /// The ways on.
    pub menu: Menu<'a>,
}
