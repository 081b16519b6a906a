//! The `[scoring]` table.

use miette::Result;
use updraft_craft::Spec;
use updraft_flight::{FULL_SCORE, MOST_LINES, peak};
use updraft_formats::task::{Scoring, Task};

use super::fields::{curve, plain};
use super::file::File;
use crate::source::Source;

const DEFAULT_KNOCK: u8 = 5;
/// A craft that perches meets things more often.
const DEFAULT_BUMP: u8 = 2;

/// `task` has everything but its scoring.
pub fn read(source: &Source, file: &File, task: &Task) -> Result<Scoring> {
    let table = match (&file.scoring, task.is_scored()) {
        (Some(table), true) => table,
        // Places decide these, and not points.
        (None, true) if task.class.is_social() => return Ok(Scoring::default()),
        (None, false) => return Ok(Scoring::default()),
        (Some(table), false) => {
            return Err(source.error(table.span(), "free flight has no score: remove [scoring]"));
        }
        (None, true) => {
            let message = "there is no [scoring]: add one, or set `class = \"free\"`";
            return Err(source.error(0..0, message));
        }
    };
    let written = table.get_ref();
    let knock =
        if Spec::of(task.last_craft()).gear.perches() { DEFAULT_BUMP } else { DEFAULT_KNOCK };
    let scoring = Scoring {
        rings: plain(&written.rings).map_or(0, |points| points.0),
        targets: plain(&written.targets).map_or(0, |points| points.0),
        perches: plain(&written.perches).map_or(0, |points| points.0),
        splitters: plain(&written.splitters).map_or(0, |points| points.0),
        ball: plain(&written.ball).map_or(0, |points| points.0),
        formations: plain(&written.formations).map_or(0, |points| points.0),
        giant: plain(&written.giant).map_or(0, |points| points.0),
        fires: plain(&written.fires).map_or(0, |points| points.0),
        climbers: plain(&written.climbers).map_or(0, |points| points.0),
        deliveries: plain(&written.deliveries).map_or(0, |points| points.0),
        ribbons: plain(&written.ribbons).map_or(0, |points| points.0),
        height: curve(source, "height_m", &written.height_m)?,
        time: curve(source, "time_s", &written.time_s)?,
        accuracy: curve(source, "accuracy_m", &written.accuracy_m)?,
        impact: curve(source, "impact_mps", &written.impact_mps)?,
        knock: plain(&written.knock).map_or(knock, |points| points.0),
    };
    let shared = [
        ("rings", "[[ring]]", &written.rings, task.rings.len()),
        ("targets", "[[target]]", &written.targets, task.targets.len()),
        ("perches", "[[perch]]", &written.perches, task.perches.len()),
        ("splitters", "[[splitter]]", &written.splitters, task.splitters.len()),
        ("the ball", "[ball]", &written.ball, task.balls.len()),
        ("formations", "`formations`", &written.formations, task.formations.len()),
        ("the giant", "[giant]", &written.giant, task.giants.len()),
        ("fires", "[wildfire]", &written.fires, task.wildfires.len()),
        ("climbers", "[rescue]", &written.climbers, task.rescues.len()),
        ("deliveries", "[[delivery]]", &written.deliveries, task.deliveries.len()),
        ("ribbons", "[rival]", &written.ribbons, task.rivals.len()),
    ];
    for (name, heading, points, count) in shared {
        if let Some(points) = points.as_ref().filter(|it| it.get_ref().0 > 0 && count == 0) {
            let message = format!("there are points for {name}, but no {heading}");
            return Err(source.error(points.span(), message));
        }
    }
    if let Some(curve) = written.accuracy_m.as_ref().or(written.impact_mps.as_ref())
        && (task.goal_ring().is_some() || task.ends_when_done)
    {
        return Err(
            source.error(curve.span(), "the flight ends in the air, so no landing is scored")
        );
    }
    let parts = [
        ("rings", scoring.rings.into()),
        ("targets", scoring.targets.into()),
        ("photos", task.subjects.iter().map(|subject| f32::from(subject.points)).sum()),
        ("perches", scoring.perches.into()),
        ("splitters", scoring.splitters.into()),
        ("ball", scoring.ball.into()),
        ("formations", scoring.formations.into()),
        ("giant", scoring.giant.into()),
        ("fires", scoring.fires.into()),
        ("climbers", scoring.climbers.into()),
        ("deliveries", scoring.deliveries.into()),
        ("ribbons", scoring.ribbons.into()),
        ("height", peak(&scoring.height)),
        ("time", peak(&scoring.time)),
        ("accuracy", peak(&scoring.accuracy)),
        ("impact", peak(&scoring.impact)),
    ];
    let lines = parts.iter().filter(|part| part.1 > 0.0).count();
    if lines > MOST_LINES {
        let message =
            format!("the score sheet has room for {MOST_LINES} kinds of points, not {lines}");
        return Err(source.error(table.span(), message));
    }
    let total: f32 = parts.iter().map(|part| part.1).sum();
    if total != f32::from(FULL_SCORE) {
        let given = parts.iter().filter(|part| part.1 > 0.0);
        let terms: Vec<_> = given.map(|(name, points)| format!("{name} {points}")).collect();
        let found = match terms.len() {
            0 => "there are none".into(),
            _ => format!("{} make {total}", terms.join(" + ")),
        };
        let message = format!("the best points must add up to {FULL_SCORE}, but {found}");
        return Err(source.error(table.span(), message));
    }
    Ok(scoring)
}
