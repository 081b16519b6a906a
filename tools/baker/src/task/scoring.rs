//! The `[scoring]` table.

use miette::Result;
use toml::Spanned;
use updraft_formats::task::{Curve, MOST_KNOTS, Scoring};
use updraft_game::flight::FULL_SCORE;
use updraft_math::to_integer;

use super::file::{self, Knots};
use super::numbers;
use crate::source::Source;
use crate::value::Within;

const DEFAULT_KNOCK: u8 = 5;

pub fn read(source: &Source, table: &Spanned<file::Scoring>, has_rings: bool) -> Result<Scoring> {
    let written = table.get_ref();
    let points = |written: &Option<Spanned<Within<0, 100>>>, default| {
        written.as_ref().map_or(Ok(default), |it| whole_points(source, it, it.get_ref().0))
    };
    let scoring = Scoring {
        rings: points(&written.rings, 0)?,
        time: curve(source, "time_s", written.time_s.as_ref())?,
        accuracy: curve(source, "accuracy_m", written.accuracy_m.as_ref())?,
        impact: curve(source, "impact_mps", written.impact_mps.as_ref())?,
        knock: points(&written.knock, DEFAULT_KNOCK)?,
    };
    if let Some(rings) = written.rings.as_ref().filter(|_| scoring.rings > 0 && !has_rings) {
        return Err(source.error(rings.span(), "there are points for rings, but no [[ring]]"));
    }
    let [time, accuracy, impact] = [&scoring.time, &scoring.accuracy, &scoring.impact]
        .map(|curve| curve.iter().map(|knot| knot.1).fold(0.0, f32::max));
    let (rings, total) = (scoring.rings, f32::from(scoring.rings) + time + accuracy + impact);
    if total != f32::from(FULL_SCORE) {
        let message = format!(
            "the best points must add up to {FULL_SCORE}, but rings {rings} + time {time} + \
             accuracy {accuracy} + impact {impact} make {total}"
        );
        return Err(source.error(table.span(), message));
    }
    Ok(scoring)
}

fn whole_points<T>(source: &Source, at: &Spanned<T>, points: f32) -> Result<u8> {
    if points.fract() != 0.0 || points > f32::from(FULL_SCORE) {
        let message = format!("points are whole numbers from 0 to {FULL_SCORE}, not {points}");
        return Err(source.error(at.span(), message));
    }
    Ok(to_integer(points))
}

fn curve(source: &Source, key: &str, knots: Option<&Knots>) -> Result<Curve> {
    let mut curve = Curve::new();
    for knot in knots.iter().flat_map(|knots| knots.get_ref()) {
        let [measure, points] = numbers(source, key, "pairs of [measure, points]", knot)?;
        let points = whole_points(source, knot, points)?;
        let complain = |message| source.error(knot.span(), message);
        if let Some((last, _)) = curve.last().filter(|last| measure <= last.0) {
            return Err(complain(format!("`{key}` must rise, but {measure} follows {last}")));
        }
        curve
            .push((measure, points.into()))
            .map_err(|_| complain(format!("`{key}` has at most {MOST_KNOTS} pairs")))?;
    }
    Ok(curve)
}
