//! Values that several tables share: text, lists, points and curves.

use miette::Result;
use toml::Spanned;
use updraft_flight::FULL_SCORE;
use updraft_formats::task::{Curve, MOST_KNOTS, Motion};
use updraft_math::{Vec2, Vec3};
use updraft_world::terrain::Terrain;

use super::file::{Knots, Links, Numbers, Tables, Words};
use crate::source::Source;
use crate::value::{Coordinate, Within};

/// The room that the craft needs at the middle of a ring, or where it is parked.
pub const LEAST_OPENING_M: f32 = 3.0;
/// The time for a trip or a lap of something that moves.
const DEFAULT_PERIOD_S: f32 = 20.0;
/// The most that one ring or perch opens.
const MOST_LINKS: usize = 5;

/// Text that the game's font can show: accents are folded, and line breaks become spaces.
pub fn text<const BYTES: usize>(
    source: &Source,
    key: &str,
    written: &Words,
) -> Result<heapless::String<BYTES>> {
    let complain = |message| source.error(written.span(), message);
    let folded = ascii(written.get_ref())
        .map_err(|letter| complain(format!("the game's font cannot show {letter:?} in `{key}`")))?;
    folded.as_str().try_into().ok().filter(|_| !folded.is_empty()).ok_or_else(|| {
        let spelling = if written.get_ref().is_ascii() { "" } else { " when spelt in ASCII" };
        let length = folded.len();
        complain(format!("`{key}` must have 1 to {BYTES} characters, but has {length}{spelling}"))
    })
}

/// The spelling that [`text`] gives, or else a letter that has none.
pub fn ascii(text: &str) -> Result<String, char> {
    let unshowable = |&letter: &char| {
        (letter.is_control() && !letter.is_whitespace())
            || deunicode::deunicode_char(letter).is_none()
    };
    text.chars().find(unshowable).map_or(Ok(()), Err)?;
    Ok(deunicode::deunicode(text).split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A named value. The first of `choices` is the default.
pub fn named<T: Copy>(
    source: &Source,
    key: &str,
    written: &Option<Words>,
    choices: &[(&str, T)],
) -> Result<T> {
    written.as_ref().map_or(Ok(choices[0].1), |word| source.choice(key, word, choices))
}

/// Reads each of at most `MOST` tables, which `plural` names.
pub fn each<Table, Item, const MOST: usize>(
    source: &Source,
    plural: &str,
    tables: &Tables<Table>,
    read: impl FnMut(&Spanned<Table>) -> Result<Item>,
) -> Result<heapless::Vec<Item, MOST>> {
    if let Some(extra) = tables.get(MOST) {
        let message = format!("a task has at most {MOST} {plural}, not {}", tables.len());
        return Err(source.error(extra.span(), message));
    }
    tables.iter().map(read).collect()
}

/// A list of exactly `COUNT` numbers, which `form` names.
pub fn numbers<const COUNT: usize, const LEAST: i32, const GREATEST: i32>(
    source: &Source,
    key: &str,
    form: &str,
    written: &Numbers<Within<LEAST, GREATEST>>,
) -> Result<[f32; COUNT]> {
    let list = written.get_ref();
    let exact: &[_; COUNT] = list.as_slice().try_into().map_err(|_| {
        let message = format!("`{key}` takes {form}: {COUNT} numbers, not {}", list.len());
        source.error(written.span(), message)
    })?;
    Ok(exact.map(|number| tidy(number.0)))
}

/// A number, or its default.
pub fn or<const LEAST: i32, const GREATEST: i32>(
    written: Option<Within<LEAST, GREATEST>>,
    default: f32,
) -> f32 {
    written.map_or(default, |number| tidy(number.0))
}

/// What was written, without where.
pub fn plain<T: Copy>(written: &Option<Spanned<T>>) -> Option<T> {
    written.as_ref().map(|it| *it.get_ref())
}

pub fn place(source: &Source, key: &str, written: &Numbers<Coordinate>) -> Result<Vec2> {
    numbers(source, key, "[east, north]", written).map(Vec2::from_array)
}

pub fn point(source: &Source, key: &str, written: &Numbers<Coordinate>) -> Result<Vec3> {
    numbers(source, key, "[east, north, height]", written).map(Vec3::from_array)
}

/// A point that is not under the land or the sea. `what` names the thing that is there.
pub fn point_above_ground(
    source: &Source,
    (what, key): (&str, &str),
    written: &Numbers<Coordinate>,
    terrain: &Terrain,
) -> Result<Vec3> {
    let point_m = point(source, key, written)?;
    let least_m = terrain.ground_m(point_m);
    if point_m.z < least_m {
        return Err(source.error(written.span(), underground(what, least_m)));
    }
    Ok(point_m)
}

pub fn underground(what: &str, least_m: f32) -> String {
    format!("this {what} is underground: raise it to at least {} m", least_m.ceil())
}

/// Pairs of a measure and whole points, or a whole percentage.
pub fn curve(source: &Source, key: &str, knots: &Option<Knots>) -> Result<Curve> {
    let mut curve = Curve::new();
    for knot in knots.iter().flat_map(|knots| knots.get_ref()) {
        let [measure, points] = numbers(source, key, "pairs of [measure, points]", knot)?;
        let complain = |message| source.error(knot.span(), message);
        if points.fract() != 0.0 || points > f32::from(FULL_SCORE) {
            let message = format!("points are whole numbers from 0 to {FULL_SCORE}, not {points}");
            return Err(complain(message));
        }
        if let Some((last, _)) = curve.last().filter(|last| measure <= last.0) {
            return Err(complain(format!("`{key}` must rise, but {measure} follows {last}")));
        }
        curve
            .push((measure, points))
            .map_err(|_| complain(format!("`{key}` has at most {MOST_KNOTS} pairs")))?;
    }
    Ok(curve)
}

/// How a target or a pad moves, which `what` names, and the time that it takes to come round.
pub fn motion(
    what: &str,
    to_m: Option<Vec3>,
    circle_m: Option<Within<5, 1000>>,
    period: Option<Within<2, 600>>,
) -> Result<(Motion, f32), String> {
    let period_s = or(period, DEFAULT_PERIOD_S);
    let motion = match (to_m, circle_m, period) {
        (None, None, None) => Motion::Still,
        (Some(to_m), None, _) => Motion::Shuttle { to_m, period_s },
        (None, Some(radius), _) => Motion::Circle { radius_m: radius.0, period_s },
        (Some(_), Some(_), _) => {
            return Err(format!("a {what} takes `to_m` or `circle_m`, not both"));
        }
        (None, None, Some(_)) => return Err("`period_s` needs `to_m` or `circle_m`".into()),
    };
    Ok((motion, period_s))
}

/// The indices of the tables that the one with index `own` opens, of `count` that are called `name`.
pub fn links(
    source: &Source,
    name: &str,
    written: &Option<Links>,
    own: usize,
    count: usize,
) -> Result<Vec<usize>> {
    let Some(written) = written else { return Ok(Vec::new()) };
    let indices: Vec<_> = written.get_ref().iter().map(|it| usize::from(it.0) - 1).collect();
    let mistake = indices.iter().enumerate().find_map(|(place, &index)| match index + 1 {
        number if index >= count => {
            Some(format!("there is no {name} {number}: the last is {count}"))
        }
        number if index <= own => Some(format!(
            "a {name} opens only later ones, but this is {name} {} and names {number}",
            own + 1
        )),
        number if indices[..place].contains(&index) => {
            Some(format!("{name} {number} is named twice"))
        }
        _ => None,
    });
    let is_counted = (1..=MOST_LINKS).contains(&indices.len());
    let miscount = || format!("a {name} opens 1 to {MOST_LINKS} others, not {}", indices.len());
    match mistake.or_else(|| (!is_counted).then(miscount)) {
        Some(message) => Err(source.error(written.span(), message)),
        None => Ok(indices),
    }
}

/// Zero for a number too small to matter, since the console traps on the very smallest.
pub fn tidy(number: f32) -> f32 {
    if number.abs() < 1e-4 { 0.0 } else { number }
}
