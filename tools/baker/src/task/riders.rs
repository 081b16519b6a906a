//! Things in a task that go with one of the island's actors.

use miette::Result;
use updraft_formats::task::Motion;
use updraft_island::life::{Actor, Reaction, Troupe};
use updraft_math::{Magnitude, Vec3};
use updraft_world::terrain::Terrain;

use super::file::{Numbers, Words};
use crate::source::{Source, plain};
use crate::value::Coordinate;

/// A route is sampled at this many places.
const SAMPLES: u32 = 256;

/// The actor that `on` names, such as `"train"`, or `"train 3"` for its third wagon.
pub fn actor(source: &Source, on: &Words, terrain: &Terrain) -> Result<Actor> {
    let (island, words) = (terrain.island(), on.get_ref().trim());
    let names = String::from_utf8_lossy(island.header.troupe_names.of(island.bytes));
    let index = |name| names.lines().zip(0..).find(|(it, _)| *it == plain(name)).map(|it| it.1);
    let numbered = || {
        let (name, number) = words.rsplit_once(' ')?;
        Some(Actor { troupe: index(name)?, member: number.parse::<u8>().ok()?.checked_sub(1)? })
    };
    let first = index(words).map(|troupe| Actor { troupe, member: 0 });
    let Some(actor) = first.or_else(numbered) else {
        let mut names: Vec<_> = names.lines().collect();
        names.sort_unstable();
        names.dedup();
        let others = if names.is_empty() { "none".into() } else { names.join(", ") };
        let why = format!("the island has no actor called {words:?}: it has {others}");
        return Err(source.error(on.span(), why));
    };
    let troupe = terrain.life().troupe(actor);
    let strays = !matches!(
        Reaction::of(troupe.reaction),
        Reaction::None | Reaction::Hop | Reaction::Swing | Reaction::Spin | Reaction::Topple
    );
    let why = match () {
        _ if actor.member >= troupe.count => format!("there are only {} of these", troupe.count),
        _ if strays || troupe.has(Troupe::ONE_WAY | Troupe::NOCTURNAL) => {
            "this actor comes and goes, so nothing can keep with it".into()
        }
        _ => return Ok(actor),
    };
    Err(source.error(on.span(), why))
}

/// The home and the motion of something that is `above_m` over the top of the actor that `on` names.
pub fn ride(
    source: &Source,
    on: &Words,
    above_m: f32,
    terrain: &Terrain,
) -> Result<(Vec3, Motion)> {
    let (actor, life) = (actor(source, on, terrain)?, terrain.life());
    let troupe = life.troupe(actor);
    let lift_m = life.top_m(actor, 0.0).z - life.stand(actor, 0.0).place_m.z + above_m;
    let phases = (0..SAMPLES).map(|it| it * (u32::MAX / SAMPLES));
    let places_m = phases.map(|phase| life.stand_at(troupe, phase).place_m + Vec3::Z * lift_m);
    let home_m = places_m.clone().sum::<Vec3>() / SAMPLES as f32;
    let reach_m = places_m.map(|it| (it - home_m).magnitude()).fold(0.0, f32::max);
    Ok((
        home_m,
        Motion::Ride { actor, above_m, reach_m: reach_m + f32::from(troupe.reach_m.get()) },
    ))
}

/// Where a table says that its thing is.
pub enum Whereabouts<'a> {
    At(&'a Numbers<Coordinate>),
    On(&'a Words),
}

/// For a table that has either a place of its own or `on`: the one that it has.
pub fn whereabouts<'a>(
    source: &Source,
    span: std::ops::Range<usize>,
    (key, own): (&str, &'a Option<Numbers<Coordinate>>),
    on: &'a Option<Words>,
    has_path: bool,
) -> Result<Whereabouts<'a>> {
    match (own, on) {
        (Some(own), None) => Ok(Whereabouts::At(own)),
        (None, Some(on)) if !has_path => Ok(Whereabouts::On(on)),
        (None, Some(_)) => {
            Err(source.error(span, "what is `on` an actor has no place or path of its own"))
        }
        (Some(_), Some(_)) => {
            Err(source.error(span, format!("this takes `{key}` or `on`, not both")))
        }
        (None, None) => Err(source.error(span, format!("missing field `{key}`, or else `on`"))),
    }
}
