//! Finding homes for the actors that may live `anywhere`: on the land that is furthest from other life.

use miette::Result;
use toml::Spanned;
use updraft_island::MAP_HALF_M;
use updraft_island::life::{Gait, Reaction};
use updraft_math::{Magnitude, Vec2, sin_cos, vec2};

use super::route::Element;
use super::{Cast, Company, kind};
use crate::island::design::Design;
use crate::island::land::Land;
use crate::island::props::Props;
use crate::island::recipe::Actor;
use crate::value::Place;

/// Homes are looked for on a grid of this spacing.
const SPACING_M: f32 = 40.0;
/// The ground of a herd rises by at most this for each metre, and is this far above the sea.
const STEEPEST: f32 = 0.55;
const LOWEST_M: f32 = 3.0;
/// Nothing lives this near to the runway's middle line, or grazes this near to a building.
const OFF_RUNWAY_M: f32 = 110.0;
const OFF_BUILDINGS_M: f32 = 15.0;

impl Cast {
    /// Adds as many troupes as a table's `anywhere` asks for.
    pub(super) fn scatter(
        &mut self,
        design: &Design,
        land: &Land,
        props: &Props,
        written: &Spanned<Actor>,
    ) -> Result<()> {
        let (table, complain) = (written.get_ref(), |why| design.source.error(written.span(), why));
        let element = kind(design, &table.model.0, table)?.element;
        if table.at_m.is_some() || element == Element::Sea {
            return Err(complain("`anywhere` is on or over land, and takes the place of `at_m`"));
        }
        let reach_m =
            table.circle_m.map_or(0.0, |it| it.0) + table.spread_m.map_or(0.0, |it| it.0.into());
        let runway = design.recipe.airfield.get_ref();
        let (left, north) = sin_cos(runway.heading_deg.0.to_radians());
        let is_fit = |&place_m: &Vec2| {
            let height_m = land.heights_m.at(place_m);
            let is_even = |turn: u8| {
                let round_m =
                    place_m + Vec2::from(sin_cos(0.5 * f32::from(turn))) * (reach_m + 5.0);
                let there_m = land.heights_m.at(round_m);
                there_m > LOWEST_M && (there_m - height_m).abs() < STEEPEST * (reach_m + 5.0)
            };
            let is_free =
                || props.blocks.iter().all(|it| it.distance_m(place_m) > reach_m + OFF_BUILDINGS_M);
            let offset_m = place_m - runway.centre_m.get();
            let is_off_runway = offset_m.perp_dot(vec2(-left, north)).abs()
                > OFF_RUNWAY_M + reach_m
                || offset_m.magnitude() > runway.length_m.0;
            height_m > LOWEST_M
                && is_off_runway
                && (element == Element::Air || (0..13).all(is_even) && is_free())
        };
        let steps = || (1..128_u8).map(|step| f32::from(step) * SPACING_M - MAP_HALF_M);
        let places_m = steps().flat_map(|east_m| steps().map(move |north_m| vec2(east_m, north_m)));
        let loneliness_m =
            |place_m| self.0.iter().map(|it| it.unseen_m(place_m)).fold(f32::MAX, f32::min);
        let mut homes: Vec<_> = places_m.filter(is_fit).map(|it| (it, loneliness_m(it))).collect();
        for _ in 0..table.anywhere.map_or(0, |it| it.0) {
            let &(home_m, _) =
                (homes.iter().max_by(|a, b| a.1.total_cmp(&b.1))).ok_or_else(|| {
                    complain("no land on this island is gentle enough for this actor")
                })?;
            let placed = Actor { at_m: Some(Place::at(home_m)), ..table.clone() };
            self.enlist(design, land, &placed, written.span(), None)?;
            let newest = &self.0[self.0.len() - 1];
            homes.iter_mut().for_each(|home| home.1 = home.1.min(newest.unseen_m(home.0)));
        }
        Ok(())
    }
}

impl Company {
    /// How far a place is from this troupe. One that hides, stands still or is seldom on any one part of
    /// its route does not count.
    fn unseen_m(&self, place_m: Vec2) -> f32 {
        let is_scarce = self.route.length_m > 700.0 * f32::from(self.troupe.leaders());
        let is_dull = self.troupe.pace == 0 && Gait::of(self.troupe.gait) == Gait::Steady;
        if Reaction::of(self.troupe.reaction) == Reaction::Rise || is_scarce || is_dull {
            return f32::MAX;
        }
        let points_m = self.route.points_m.iter().step_by(4);
        points_m.map(|it| (it.truncate() - place_m).magnitude()).fold(f32::MAX, f32::min)
    }
}
