//! How a cannon game ended.

use heapless::Vec;
use updraft_craft::Pilot;
use updraft_flight::{FULL_SCORE, Line, Medal};
use updraft_formats::cannon::MOST_GUNS;

use super::field::Field;

/// A finished game: a score sheet, or a duel's standings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// A few words for the results.
    pub headline: &'static str,
    /// What earned the score.
    pub lines: Vec<Line, 5>,
    /// The sum of the lines, out of 100. A duel has none.
    pub score: Option<u8>,
    /// The award for the score, or gold for a duel that a person has won.
    pub medal: Option<Medal>,
    /// A duel's gunners, the winner first.
    pub standings: Vec<Standing, MOST_GUNS>,
}

/// How one duellist fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Which gun it is: an index into [`COLOURS`](super::COLOURS).
    pub gun: usize,
    /// Who aimed it.
    pub pilot: Pilot,
    /// What is left, of 100.
    pub health: u8,
    /// The shots that damaged a rival.
    pub hits: u8,
    /// All shots.
    pub shots: u8,
}

impl Field {
    /// Ends the game with a score sheet.
    pub(super) fn finish_with(&mut self, headline: &'static str, lines: Vec<Line, 5>) {
        let sum = lines.iter().map(|line| line.points).sum::<i16>();
        let score = u8::try_from(sum).unwrap_or(0).min(FULL_SCORE);
        let medal = Medal::for_score(score);
        self.finish(Outcome { headline, lines, score: Some(score), medal, standings: Vec::new() });
    }
}
