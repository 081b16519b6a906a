//! Landing pads, checked against the island along the whole of their way.

use std::f32::consts::{PI, TAU};

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::task::{Deck, Motion, PAD_SKIRT_M, PERCH_DEPTH_M};
use updraft_math::{Magnitude, Vec2, to_integer, vec2};
use updraft_world::stirs::body;
use updraft_world::terrain::Terrain;

use super::fields::{motion, or, place, plain};
use super::riders::{self, Whereabouts, ride, whereabouts};
use super::{file, playthings};
use crate::source::Source;

const DEFAULT_RADIUS_M: f32 = 30.0;
/// Only a craft that perches can land on less.
const LEAST_ROLLING_RADIUS_M: f32 = 10.0;
/// How far a pad on the sea stands above it.
const FREEBOARD_M: f32 = 1.0;
/// A pad's ground is tested on a grid of this many points each side of its middle, and that of one
/// that moves on a coarser grid at each stage of its way.
const STILL_POINTS: i8 = 24;
const MOVING_POINTS: i8 = 4;
/// No pad moves faster than this.
const FASTEST_MPS: f32 = 12.0;

/// Unless it is raised, the deck is level with the highest ground under it.
pub fn read(
    source: &Source,
    table: &Spanned<file::Deck>,
    spec: &Spec,
    terrain: &Terrain,
) -> Result<Deck> {
    let written = table.get_ref();
    let to_m = written.to_m.as_ref().map(|to| place(source, "to_m", to)).transpose()?;
    let (motion, period_s) =
        motion("pad", to_m.map(|it| it.extend(0.0)), written.circle_m, written.period_s)
            .map_err(|message| source.error(table.span(), message))?;
    let radius_m = or(plain(&written.radius_m), DEFAULT_RADIUS_M);
    if let Some(radius) = &written.radius_m
        && radius_m < LEAST_ROLLING_RADIUS_M
        && !spec.gear.perches()
    {
        let message =
            format!("{} needs a radius of at least {LEAST_ROLLING_RADIUS_M} m", spec.noun);
        return Err(source.error(radius.span(), message));
    }
    let (own, has_path) =
        (("place_m", &written.place_m), motion != Motion::Still || written.height_m.is_some());
    let written_place = match whereabouts(source, table.span(), own, &written.on, has_path)? {
        Whereabouts::At(place) => place,
        Whereabouts::On(on) => return aboard(source, on, radius_m, terrain),
    };
    let place_m = place(source, "place_m", written_place)?;
    let mut deck = Deck { motion, ..Deck::still(place_m.extend(0.0), radius_m) };

    // The way that it would cover in a period at its greatest speed.
    let turn = if matches!(motion, Motion::Circle { .. }) { TAU } else { PI };
    let way_m = turn * motion.reach_m(deck.centre_m);
    if way_m > FASTEST_MPS * period_s {
        let message = format!(
            "this pad reaches {:.1} m/s, and {FASTEST_MPS} is the most: give it a `period_s` of at \
             least {}, or a shorter way",
            way_m / period_s,
            (way_m / FASTEST_MPS).ceil()
        );
        return Err(source.error(table.span(), message));
    }

    let under_m = places_under_m(&deck, way_m, period_s, terrain);
    if let Some(height) = &written.height_m {
        (deck.centre_m.z, deck.is_raised) = (height.get_ref().0, true);
        let misfit = playthings::misfit("pad", &under_m, deck.centre_m.z, terrain);
        return misfit.map_or(Ok(deck), |message| Err(source.error(height.span(), message)));
    }
    let heights_m = || under_m.iter().map(|&at_m| terrain.height_m(at_m));
    let deck_m = heights_m().fold(FREEBOARD_M, f32::max);
    let drop_m = deck_m - heights_m().fold(deck_m, f32::min);
    let complain = |message| Err(source.error(written_place.span(), message));
    let pad = if deck.moves() { "this pad's way" } else { "this pad" };
    let is_built_on = |at_m: &Vec2| terrain.space().is_obstructed(at_m.extend(deck_m + 1.0), 1.0);
    if drop_m > PAD_SKIRT_M {
        complain(format!(
            "the ground under {pad} rises by {drop_m:.1} m, and {PAD_SKIRT_M} m is the most: \
             move it or make it smaller"
        ))
    } else if under_m.iter().any(is_built_on) {
        complain(format!("a building or a landmark stands on {pad}"))
    } else {
        deck.centre_m.z = deck_m;
        Ok(deck)
    }
}

/// A pad on top of an actor.
fn aboard(source: &Source, on: &file::Words, radius_m: f32, terrain: &Terrain) -> Result<Deck> {
    let (centre_m, motion) = ride(source, on, PERCH_DEPTH_M, terrain)?;
    let actor = riders::actor(source, on, terrain)?;
    let speed_mps = body(terrain.life(), actor, 0.0).velocity_mps.magnitude();
    if speed_mps > FASTEST_MPS {
        let why =
            format!("this actor goes at {speed_mps:.0} m/s, and a pad at {FASTEST_MPS} at most");
        return Err(source.error(on.span(), why));
    }
    Ok(Deck { centre_m, radius_m, motion, is_raised: true })
}

/// Places that a deck covers at some time.
pub fn places_under_m(deck: &Deck, way_m: f32, period_s: f32, terrain: &Terrain) -> Vec<Vec2> {
    let points = if deck.moves() { MOVING_POINTS } else { STILL_POINTS };
    let line = move || (-points..=points).map(move |step| f32::from(step) / f32::from(points));
    let grid = move || line().flat_map(move |east| line().map(move |north| vec2(east, north)));
    let stages = 1 + to_integer::<u16>(2.0 * way_m / deck.radius_m);
    let middles_m = (0..stages)
        .map(|it| deck.middle_m(terrain.life(), period_s * f32::from(it) / f32::from(stages)));
    let under_m = middles_m.flat_map(|middle_m| {
        let within = grid().filter(|at| at.magnitude() <= 1.0);
        within.map(move |at| middle_m.truncate() + at * deck.radius_m)
    });
    under_m.collect()
}
