//! The range's score sheet.

use updraft_flight::{Line, Measure};
use updraft_formats::cannon::{Level, Puzzle};
use updraft_math::{clamp, max, to_integer};

use super::{Range, Stock};
use crate::camera::Watch;
use crate::field::{Field, IMPACT_VIEW_M};

pub(super) const CLEARED: &str = "Every target destroyed";

const TARGET_POINTS: i16 = 50;
const SHELL_POINTS: i16 = 20;
const WASTED_SHELL_POINTS: i16 = 4;
const POWDER_POINTS: i16 = 30;
/// What each bag over a puzzle's par costs.
const BAG_POINTS: i16 = 5;

impl Range {
    pub(super) fn finish(&self, field: &mut Field, level: &Level, headline: &'static str) {
        let mut lines: heapless::Vec<Line, 5> = match level.puzzle.as_ref().zip(self.stock) {
            Some((puzzle, stock)) => puzzle_lines(field, level, puzzle, stock).into(),
            None => self.allowance_lines(field, level).into(),
        };
        lines.extend(level.giants.iter().map(|_| self.siege.line()));
        match field.bursts.back() {
            _ if !level.giants.is_empty() => {
                field.watch = Watch::Place(self.siege.giant_m(), super::GIANT_VIEW_M)
            }
            Some(burst) if field.standing == 0 && self.fuse_steps == 0 => {
                field.watch = Watch::Impact(burst.at_m, IMPACT_VIEW_M);
            }
            // The camera is on a run of blasts, or on what is left standing.
            _ if field.standing == 0 => {}
            _ => field.message = None,
        }
        field.finish_with(headline, lines);
    }

    fn allowance_lines(&self, field: &Field, level: &Level) -> [Line; 3] {
        let wasted = u8::try_from(field.fired.saturating_sub(field.hits)).unwrap_or(u8::MAX);
        let shells = (SHELL_POINTS - i16::from(wasted) * WASTED_SHELL_POINTS).max(0);
        // Full points up to the allowance, and none at twice as much.
        let thrift = clamp(2.0 - self.powder_j / max(level.powder_j, 1.0), 0.0, 1.0);
        let powder = to_integer(thrift * f32::from(POWDER_POINTS));
        let fired = Measure::Times(u8::try_from(field.fired).unwrap_or(u8::MAX));
        [
            targets_line(field, level, TARGET_POINTS),
            Line::new("Shells", fired, [shells, SHELL_POINTS], "Some did no damage"),
            Line::new("Powder", Measure::None, [powder, POWDER_POINTS], "More than was needed"),
        ]
    }
}

/// Clearing the range is bronze, and the powder that is saved makes the rest.
fn puzzle_lines(field: &Field, level: &Level, puzzle: &Puzzle, stock: Stock) -> [Line; 2] {
    let burnt = puzzle.bags - stock.bags;
    let over = i16::from(burnt.saturating_sub(puzzle.par()));
    let (powder, why) = match field.standing {
        0 => ((POWDER_POINTS - over * BAG_POINTS).max(0), "There is a cheaper way"),
        _ => (0, "Clear the range first"),
    };
    [
        targets_line(field, level, TARGET_POINTS + SHELL_POINTS),
        Line::new("Bags", Measure::Times(burnt), [powder, POWDER_POINTS], why),
    ]
}

fn targets_line(field: &Field, level: &Level, most: i16) -> Line {
    let of = level.targets.len().to_le_bytes()[0];
    let done = of - field.standing_count();
    let points = most * i16::from(done) / i16::from(of);
    Line::new("Targets", Measure::Count { done, of }, [points, most], "Some are left")
}
