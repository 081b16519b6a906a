//! Who came where.

use heapless::Vec;

use crate::SEATS;

/// What a player has to show for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    /// Steps taken to finish.
    Time(u32),
    /// Rings flown, by one who did not finish.
    Rings(u8),
    /// Balloons left.
    Balloons(u8),
    /// Points scored, or a duellist's health, or a cup's total.
    Points(u8),
    /// Centimetres from the middle of the pad.
    Offset(u32),
    /// A crash, or a landing somewhere else.
    Miss,
}

/// One player's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// The index of their seat.
    pub seat: usize,
    /// 0 for first. Equals share a place.
    pub place: u8,
    /// What to show beside their name.
    pub record: Record,
    merit: i32,
}

/// A game's results, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placings(Vec<Placing, SEATS>);

impl Placings {
    /// Adds a player's result, in place of any earlier one. More merit is better.
    #[inline(never)]
    pub fn enter(&mut self, seat: usize, merit: i32, record: Record) {
        self.0.retain(|it| it.seat != seat);
        let index = self.0.iter().take_while(|it| it.merit >= merit).count();
        let _ = self.0.insert(index, Placing { seat, place: 0, record, merit });
        for (index, place) in (0..self.0.len()).zip(0..) {
            let before = self.0[index.saturating_sub(1)];
            let is_tied = index > 0 && before.merit == self.0[index].merit;
            self.0[index].place = if is_tied { before.place } else { place };
        }
    }

    /// All of them.
    pub fn all(&self) -> &[Placing] {
        &self.0
    }

    /// That of a seat.
    pub fn of(&self, seat: usize) -> Option<&Placing> {
        self.0.iter().find(|it| it.seat == seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_a_place_and_a_later_result_replaces_an_earlier() {
        let mut placings = Placings::default();
        for (seat, merit) in [(0, 9), (1, 5), (2, 7), (3, 7), (0, 1)] {
            placings.enter(seat, merit, Record::Miss);
        }
        let found = placings.all().iter().map(|it| (it.seat, it.place));
        assert!(found.eq([(2, 0), (3, 0), (1, 2), (0, 3)]));
    }
}
