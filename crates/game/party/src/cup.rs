//! Several games in a row, with points for each place.

use fastrand::Rng;
use heapless::Vec;

use crate::{Pastime, Placings, Record, Roster, SEATS};

const POINTS: [u8; SEATS] = [10, 6, 3, 1];

/// A cup under way.
#[derive(Clone, Debug)]
pub struct Cup {
    /// Each game, with a number that chooses its course.
    events: Vec<(Pastime, u8), { Self::MOST_EVENTS }>,
    /// How many have been played.
    played: usize,
    points: [u8; SEATS],
    /// The totals so far.
    pub table: Placings,
}

impl Cup {
    /// A cup has at least this many events.
    pub const FEWEST_EVENTS: usize = 3;
    /// And at most this many.
    pub const MOST_EVENTS: usize = 5;

    /// Draws lots among the games that every one of the players can play and that are `on_offer`. No
    /// game comes again until all have been played. There is no cup if there is no such game.
    pub fn draw(
        roster: &Roster,
        length: usize,
        seed: u32,
        on_offer: &dyn Fn(Pastime) -> bool,
    ) -> Option<Self> {
        let has_computers = roster.seats().any(|it| !it.1.is_person());
        let suits = |it: &Pastime| {
            it.has_winner()
                && it.obstacle(roster).is_none()
                && (it.has_rivals() || !has_computers)
                && on_offer(*it)
        };
        let mut games: Vec<_, { Pastime::ALL.len() }> =
            Pastime::ALL.into_iter().filter(suits).collect();
        let mut random = Rng::with_seed(seed.into());
        // The console's `usize` is narrower than the host's, and would draw other lots.
        for (index, count) in (0..games.len()).zip(1..) {
            games.swap(index, random.u8(..count).into());
        }
        let first_course = random.u8(..200);
        let events =
            games.iter().copied().cycle().zip(first_course..).take(length.min(Self::MOST_EVENTS));
        let cup = Self {
            events: events.collect(),
            played: 0,
            points: [0; SEATS],
            table: Placings::default(),
        };
        (!games.is_empty()).then_some(cup)
    }

    /// The game that is next and the number that chooses its course, unless all have been played.
    pub fn event(&self) -> Option<(Pastime, u8)> {
        self.events.get(self.played).copied()
    }

    /// How many events have been played, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.played, self.events.len()]
    }

    /// Takes the results of the event that was next.
    pub fn award(&mut self, placings: &Placings) {
        self.played += 1;
        for it in placings.all() {
            let total = &mut self.points[it.seat];
            *total += POINTS[usize::from(it.place)];
            self.table.enter(it.seat, (*total).into(), Record::Points(*total));
        }
    }
}
