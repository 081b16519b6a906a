//! Bakes an island's actors. `docs/courses/life.md` describes their files and their tables.

mod kind;
mod route;
mod vacancy;

use std::f32::consts::TAU;
use std::ops::Range;

use miette::Result;
use toml::Spanned;
use updraft_island::life::{
    Haunt, LIFE_CYCLE_S, MOST_TROUPES, Reaction, RoutePoint, TICKS_PER_S, Troupe,
};
use updraft_island::{Header, PROP_UNIT_M};
use updraft_math::{Magnitude, Vec3, round_to_integer, to_integer};

use self::kind::Kind;
use self::route::{Element, Route, Setting};
use super::cableway;
use super::design::{Design, Store};
use super::land::Land;
use super::props::Props;
use super::recipe::{Actor, BIRDS, BOAT, CABLE_CAR, Circuit, Model, ModelName, SAILS};
use crate::blob::Blob;
use crate::close_up::CloseUp;
use crate::source::plain;
use crate::value::{Whole, Within};

/// They take 6 bytes of the console's RAM each.
const MOST_POINTS: usize = 60_000;
/// An actor is drawn from so many of its radii, at which it is five pixels across, up to a limit.
const RANGE_RADII: f32 = 105.0;
const FARTHEST_M: f32 = 2600.0;
/// How far a scattered actor runs.
const SCATTER_M: f32 = 36.0;
/// The air rises within this share of a plume's height.
const PLUME_SHARE: f32 = 0.4;
/// Trees stand back by this from a herd, unless it roams further than the second.
const CLEARING_M: f32 = 16.0;
const WIDEST_CLEARING_M: f32 = 65.0;
const USUAL_COLOUR: Vec3 = Vec3::new(0.9, 0.25, 0.2);
const BIRD_HEIGHT_M: f32 = 70.0;
const CABLE_CARS_M: f32 = 330.0;

/// Gives a troupe's route, or says why it can have none.
type Layer<'a> = &'a dyn Fn(&Setting) -> Result<Route, String>;

/// A troupe on its way to being baked.
struct Company {
    name: String,
    /// The first actor's, and then any other that the rest have.
    kinds: Vec<Kind>,
    route: Route,
    troupe: Troupe,
}

/// All of an island's actors.
pub struct Cast(Vec<Company>);

impl Cast {
    /// Those that the recipe names, and those that its other tables stand for.
    pub fn new(design: &Design, land: &Land, props: &Props) -> Result<Self> {
        let (mut cast, recipe) = (Self(Vec::new()), &design.recipe);
        let circling = |name, height_m: Option<f32>, count, circuit: &Spanned<Circuit>| {
            let Circuit { centre_m, radius_m } = *circuit.get_ref();
            let table = Actor {
                model: Model::named(name),
                at_m: Some(centre_m),
                circle_m: Some(Within(radius_m.0)),
                height_m: height_m.map(Within),
                count: Some(Whole(count)),
                ..Actor::default()
            };
            Spanned::new(circuit.span(), table)
        };
        let is_placed = |it: &&Spanned<Actor>| it.get_ref().anywhere.is_none();
        for table in recipe.actor.0.iter().filter(is_placed) {
            cast.enlist(design, land, table.get_ref(), table.span(), None)?;
        }
        for table in recipe.boat.0.iter().map(|it| circling(BOAT, None, 1, it)) {
            // A boat's circle has never had to keep off the land.
            let route = |setting: &Setting| {
                let mut route =
                    Route::read(table.get_ref(), &Setting { element: Element::Air, ..*setting })?;
                route.points_m.iter_mut().for_each(|point_m| point_m.z = 0.0);
                Ok(route)
            };
            cast.enlist(design, land, table.get_ref(), table.span(), Some(&route))?;
        }
        for table in recipe.birds.0.iter().map(|it| circling(BIRDS, Some(BIRD_HEIGHT_M), 2, it)) {
            cast.enlist(design, land, table.get_ref(), table.span(), None)?;
        }
        for table in &recipe.cableway.0 {
            let line_m = cableway::line_m(table.get_ref(), land);
            let route = || Route::there_and_back(&line_m, cableway::HALF_GAUGE_M, 12.0);
            let cars = Actor {
                model: Model::named(CABLE_CAR),
                colour: Some(table.get_ref().colour),
                count: Some(Whole(to_integer::<u8>(route().length_m / CABLE_CARS_M).clamp(2, 12))),
                ..Actor::default()
            };
            cast.enlist(design, land, &cars, table.span(), Some(&|_| Ok(route())))?;
        }
        // A scatter may make thousands of windmills, and is not refused for that.
        let room = usize::from(MOST_TROUPES) - cast.0.len();
        for &(hub_m, heading_rad) in props.hubs.iter().take(room) {
            let table = Actor { model: Model::named(SAILS), ..Actor::default() };
            cast.enlist(
                design,
                land,
                &table,
                0..0,
                Some(&|_| Ok(Route::standing(hub_m, heading_rad))),
            )?;
        }
        for table in recipe.actor.0.iter().filter(|it| !is_placed(it)) {
            cast.scatter(design, land, props, table)?;
        }
        Ok(cast)
    }

    /// Adds a table's troupe, on its own route unless `lay` gives one.
    fn enlist(
        &mut self,
        design: &Design,
        land: &Land,
        table: &Actor,
        span: Range<usize>,
        lay: Option<Layer>,
    ) -> Result<()> {
        let complain = |message: String| design.source.error(span.clone(), message);
        let names = [Some(&table.model.0), table.follower.as_ref()].into_iter().flatten();
        let kinds = names.map(|name| kind(design, name, table)).collect::<Result<Vec<_>>>()?;
        let (first, recipe) = (&kinds[0], &design.recipe);
        let (element, is_one_way) = (first.element, first.troupe.has(Troupe::ONE_WAY));
        let half_width_m = first.troupe.box_m()[1].x;
        let setting = &Setting { recipe, land, element, is_one_way, half_width_m };
        let route = lay.map_or_else(|| Route::read(table, setting), |lay| lay(setting));
        let route = route.map_err(complain)?;
        let troupe = troupe(table, &kinds, &route, self.0.len()).map_err(complain)?;
        let name = plain(table.name.as_ref().unwrap_or(table.model.0.get_ref()));
        self.0.push(Company { name, kinds, route, troupe });
        let points: usize = self.0.iter().map(|it| it.route.points_m.len()).sum();
        if self.0.len() > MOST_TROUPES.into() || points > MOST_POINTS {
            return Err(complain(format!(
                "with this, the island's actors pass their limit of {MOST_TROUPES} troupes, or of \
                 about 600 km of routes on land"
            )));
        }
        Ok(())
    }

    /// The first troupe that has a name, with its index.
    pub fn find(&self, name: &str) -> Option<(u8, &Troupe)> {
        let (company, index) = self.0.iter().zip(0..).find(|(it, _)| it.name == plain(name))?;
        Some((index, &company.troupe))
    }

    /// The places where actors on land keep to one spot, each with a radius. Trees would hide them.
    pub fn clearings_m(&self) -> Vec<Vec3> {
        let on_land = self.0.iter().filter(|it| it.kinds[0].element == Element::Land);
        let homes_m = on_land.map(|it| {
            let Haunt { centre_m: [east_m, north_m], .. } = it.haunt();
            let radius_m = it.route.length_m / TAU + f32::from(it.troupe.spread_m) + CLEARING_M;
            Vec3::new(east_m.get().into(), north_m.get().into(), radius_m)
        });
        homes_m.filter(|it| it.z < WIDEST_CLEARING_M).collect()
    }

    /// See [`Header::troupe_names`].
    pub fn names(&self) -> String {
        self.0.iter().map(|it| it.name.replace('\n', " ") + "\n").collect()
    }

    /// Adds the troupes and their routes. Without a `close_up` they have no models.
    pub fn add(
        &self,
        blob: &mut Blob<Header>,
        header: &mut Header,
        close_up: Option<&mut CloseUp>,
    ) {
        let mut troupes: Vec<_> = self.0.iter().map(|it| it.troupe).collect();
        if let Some(close_up) = close_up {
            let mut baked = std::collections::HashMap::new();
            for (troupe, Company { kinds, .. }) in troupes.iter_mut().zip(&self.0) {
                troupe.models = [&kinds[0], &kinds[kinds.len() - 1]].map(|kind| {
                    *baked.entry(&kind.mesh).or_insert_with(|| close_up.add_mesh(&kind.mesh))
                });
            }
            header.actor_pieces = blob.add(&close_up.pieces[..]);
        }
        let mut points = Vec::<RoutePoint>::new();
        for (troupe, Company { kinds, route, .. }) in troupes.iter_mut().zip(&self.0) {
            let units = |it: &Vec3| (it / PROP_UNIT_M).to_array().map(round_to_integer::<i16>);
            let own: Vec<RoutePoint> =
                route.points_m.iter().map(|it| units(it).map(Into::into)).collect();
            // Traffic on one road shares its route.
            let first = points.windows(own.len()).position(|it| it == own).unwrap_or_else(|| {
                points.extend(&own);
                points.len() - own.len()
            });
            troupe.first_point = u16::try_from(first).expect("the points are limited").into();
            if !kinds[0].news.is_empty() {
                troupe.news = blob.add(kinds[0].news.as_bytes());
            }
        }
        let haunts: Vec<_> = self.0.iter().map(Company::haunt).collect();
        header.haunts = blob.add(&haunts[..]);
        header.troupes = blob.add(&troupes[..]);
        header.routes = blob.add(&points[..]);
    }
}

fn kind(design: &Design, name: &ModelName, table: &Actor) -> Result<Kind> {
    let colour = table.colour.map_or(USUAL_COLOUR, |it| it.0);
    Kind::read(design.part(Store::Actors, name), colour, &design.recipe.climate)
}

impl Company {
    fn haunt(&self) -> Haunt {
        let places_m = || self.route.points_m.iter().map(|it| it.truncate());
        let [low_m, high_m] =
            [places_m().reduce(|a, b| a.min(b)), places_m().reduce(|a, b| a.max(b))];
        let centre_m = low_m.unwrap_or_default().midpoint(high_m.unwrap_or_default());
        let reach_m = places_m().map(|it| (it - centre_m).magnitude()).fold(0.0, f32::max);
        Haunt {
            centre_m: centre_m.to_array().map(|it| round_to_integer::<i16>(it).into()),
            reach_m: (round_to_integer::<u16>(reach_m) + self.troupe.reach_m.get()).into(),
            range_m: round_to_integer::<u16>(self.range_m()).into(),
        }
    }

    fn range_m(&self) -> f32 {
        let Troupe { radius_m, plume_m, .. } = self.troupe;
        let size_m = f32::from(radius_m.get()).max(0.2 * f32::from(plume_m.get()));
        self.kinds[0].sight_m.unwrap_or((RANGE_RADII * size_m).min(FARTHEST_M))
    }
}

/// All of a troupe but for where its parts are baked. `index` sets it off from the others.
fn troupe(table: &Actor, kinds: &[Kind], route: &Route, index: usize) -> Result<Troupe, String> {
    let (kind, count) = (&kinds[0], table.count.map_or(1, |it| it.0));
    let reaction = Reaction::of(kind.troupe.reaction);
    let (stands, runs) = (route.length_m == 0.0, reaction == Reaction::Run);
    let speed_mps = table.speed_mps.map_or(kind.speed_mps, |it| it.0);
    let is_herd = table.spread_m.is_some();
    let mistakes = [
        (!stands && !runs && speed_mps < 0.1, "an actor on a route needs a `speed_mps`"),
        (stands && runs, "this actor runs when it is stirred, so it needs `through_m`"),
        (table.gap_m.is_some() && (stands || runs), "`gap_m` needs a route to follow"),
        (table.gap_m.is_some() && is_herd, "an actor takes `gap_m` or `spread_m`, not both"),
        (count > 1 && (stands || runs) && !is_herd, "actors that wait together need a `spread_m`"),
        (
            is_herd && kind.troupe.has(Troupe::SOLID),
            "solid actors keep to their route: leave out `spread_m`",
        ),
    ];
    if let Some((_, why)) = mistakes.into_iter().find(|it| it.0) {
        return Err(why.into());
    }
    // Whole laps fit the clock's cycle, so that nothing jumps when that starts again.
    let laps = (LIFE_CYCLE_S as f32 * speed_mps / route.length_m.max(1.0)).round().max(1.0);
    let laps_per_s = if stands || runs { 0.0 } else { laps / LIFE_CYCLE_S as f32 };
    let phase = |share: f32| round_to_integer::<u32>(share.fract() * 2f32.powi(32));
    let is_apart = count > 1 && !is_herd && table.gap_m.is_none();
    let gap_m = table.gap_m.map_or(0.0, |it| it.0);
    let gap = if is_apart { 1.0 / f32::from(count) } else { gap_m / route.length_m.max(1.0) };
    let start = match () {
        _ if stands => 0.5,
        _ if runs => 0.0,
        _ => 0.382 * index as f32,
    };
    let spread_m = table.spread_m.map_or(0, |it| it.0);
    let strays = is_herd || reaction == Reaction::Scatter;
    let radius_m = kinds.iter().map(|it| it.troupe.radius_m.get()).max().unwrap_or(1);
    let reach_m = f32::from(radius_m)
        + f32::from(spread_m)
        + gap_m * f32::from(count - 1)
        + if stands { 1.0 } else { 0.6 * route.length_m / route.legs() as f32 }
        + match reaction {
            Reaction::Scatter | Reaction::Launch => SCATTER_M,
            Reaction::Run => route.length_m,
            _ => PLUME_SHARE * f32::from(kind.troupe.plume_m.get()),
        };
    let bits = [
        (is_apart, Troupe::APART),
        (strays && kind.element == Element::Land && table.height_m.is_none(), Troupe::LANDBOUND),
        (table.nocturnal, Troupe::NOCTURNAL),
    ];
    let habits = bits.iter().filter(|it| it.0).fold(kind.troupe.habits.get(), |all, it| all | it.1);
    let legs = u16::try_from(route.legs()).unwrap_or(u16::MAX);
    Ok(Troupe {
        start: phase(start).into(),
        pace: phase(laps_per_s / TICKS_PER_S as f32).into(),
        gap: phase(gap).into(),
        legs: legs.into(),
        count,
        spread_m,
        habits: habits.into(),
        reach_m: round_to_integer::<u16>(reach_m.ceil()).into(),
        radius_m: radius_m.into(),
        legs_per_s: (laps_per_s * f32::from(legs)).into(),
        ..kind.troupe
    })
}
