//! Bakes an island's named places and its discoveries.

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::lore::{Find, MOST_FINDS};
use updraft_formats::task::CraftKind;
use updraft_island::life::Troupe;
use updraft_math::{Vec3, round_to_integer};
use zerocopy::FromZeros;

use super::design::Design;
use super::land::Land;
use super::life::Cast;
use super::recipe::Discovery;
use crate::source::Source;
use crate::task::fields::text;

const USUAL_PLACE_RADIUS_M: f32 = 150.0;
const USUAL_DISCOVERY_RADIUS_M: f32 = 16.0;
/// A discovery floats this far above the actor that carries it.
const CARRIED_M: f32 = 9.0;

/// The places, and then the discoveries.
pub fn read(design: &Design, land: &Land, cast: &Cast) -> Result<[Vec<Find>; 2]> {
    let Design { source, recipe, .. } = design;
    let extra = recipe.place.0.get(MOST_FINDS).map(Spanned::span);
    if let Some(span) = extra.or(recipe.discovery.0.get(MOST_FINDS).map(Spanned::span)) {
        let why = format!("an island has at most {MOST_FINDS} places, and as many discoveries");
        return Err(source.error(span, why));
    }
    let places = recipe.place.0.iter().map(Spanned::get_ref).map(|it| {
        let radius_m = it.radius_m.map_or(USUAL_PLACE_RADIUS_M, |it| it.0);
        find(source, [&it.name, &it.riddle], land.surface_m(it.at_m.get()), radius_m)
    });
    let discoveries = recipe.discovery.0.iter().map(|it| discovery(source, it, cast));
    Ok([places.collect::<Result<_>>()?, discoveries.collect::<Result<_>>()?])
}

fn find(
    source: &Source,
    [name, riddle]: [&Spanned<String>; 2],
    at_m: Vec3,
    radius_m: f32,
) -> Result<Find> {
    Ok(Find {
        at_m: at_m.to_array().map(|it| round_to_integer::<i16>(it).into()),
        radius_m: round_to_integer::<u16>(radius_m).into(),
        name: padded(source, "name", name)?,
        riddle: padded(source, "riddle", riddle)?,
        ..Find::new_zeroed()
    })
}

fn padded<const BYTES: usize>(
    source: &Source,
    key: &str,
    words: &Spanned<String>,
) -> Result<[u8; BYTES]> {
    let text = text::<BYTES>(source, key, words)?;
    Ok(std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0)))
}

fn discovery(source: &Source, table: &Spanned<Discovery>, cast: &Cast) -> Result<Find> {
    let it = table.get_ref();
    let complain = |why| Err(source.error(table.span(), why));
    let troupe = |name: &Spanned<String>| {
        let why = format!("the island has no actor called {:?}", name.get_ref());
        cast.find(name.get_ref()).ok_or_else(|| source.error(name.span(), why))
    };
    let (at_m, term, index) = match (it.centre_m, &it.on, &it.shoot) {
        (Some(centre_m), None, None) => (centre_m.get(), 0, 0),
        (None, Some(name), None) => (Vec3::Z * CARRIED_M, Find::CARRIED, troupe(name)?.0),
        (None, None, Some(name)) if !troupe(name)?.1.has(Troupe::HEEDS_SHOTS) => {
            return complain("this actor takes no notice of shots: its file needs `heeds_shots`");
        }
        (None, None, Some(_)) if it.craft.is_some() || it.becomes.is_some() => {
            return complain("a discovery that is shot is never touched, so it names no craft");
        }
        (None, None, Some(name)) => (Vec3::ZERO, Find::SHOT, troupe(name)?.0),
        _ => return complain("a discovery takes one of `centre_m`, `on` and `shoot`"),
    };
    let choices = CraftKind::ALL.map(|kind| (Spec::of(kind).word, kind as u8 + 1));
    let craft =
        |key, word: &Option<_>| word.as_ref().map_or(Ok(0), |it| source.choice(key, it, &choices));
    let radius_m = it.radius_m.map_or(USUAL_DISCOVERY_RADIUS_M, |it| it.0);
    Ok(Find {
        terms: term | if it.nocturnal { Find::AT_NIGHT } else { 0 },
        troupe: index,
        crafts: [craft("craft", &it.craft)?, craft("becomes", &it.becomes)?],
        ..find(source, [&it.name, &it.riddle], at_m, radius_m)?
    })
}
