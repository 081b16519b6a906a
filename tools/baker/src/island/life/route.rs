//! The line that a troupe follows, as evenly spaced points that the game bends a curve round.

use std::f32::consts::TAU;

use updraft_math::{Magnitude, Vec2, Vec3, sin_cos, to_integer, vec2};

use crate::island::land::Land;
use crate::island::recipe::{Actor, Recipe, Road};
use crate::line::{legs, rounded};

/// Points on land are this far apart, so that wheels keep to the ground. Others may be further.
const LAND_LEG_M: f32 = 11.0;
const OPEN_LEG_M: f32 = 40.0;
const FEWEST_LEGS: f32 = 12.0;
/// On a way with two ends, actors keep this far to the right, and turn round at each end.
const LANE_M: f32 = 2.3;
/// A route that is this near to a bridge's middle line crosses it.
const ON_BRIDGE_M: f32 = 14.0;

/// What an actor moves on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Land,
    Sea,
    Air,
}

impl Element {
    pub const NAMED: [(&str, Self); 3] =
        [("land", Self::Land), ("sea", Self::Sea), ("air", Self::Air)];
}

pub struct Route {
    /// Two more than it has legs.
    pub points_m: Vec<Vec3>,
    /// Zero for an actor that stands.
    pub length_m: f32,
}

/// What a route is laid over, and how.
pub struct Setting<'a> {
    pub recipe: &'a Recipe,
    pub land: &'a Land,
    pub element: Element,
    pub is_one_way: bool,
    /// Half the width of an actor, which a turn at the end of a way must leave room for.
    pub half_width_m: f32,
}

impl Route {
    /// The middle of its one leg is at `place_m`.
    pub fn standing(place_m: Vec3, heading_rad: f32) -> Self {
        let (left, north) = sin_cos(heading_rad);
        let way_m = vec2(-left, north).extend(0.0) * 8.0;
        Self { points_m: vec![place_m - way_m, place_m, place_m + way_m], length_m: 0.0 }
    }

    /// Out along the right of a line, and back along its left.
    pub fn there_and_back(line_m: &[Vec3], lane_m: f32, leg_m: f32) -> Self {
        let lane = |line_m: Vec<Vec3>| {
            let beside = move |index: usize| {
                let [from, to] = [index.max(1) - 1, (index + 1).min(line_m.len() - 1)];
                let way = (line_m[to] - line_m[from]).truncate().direction_or(Vec2::Y);
                line_m[index] - (way.perp() * lane_m).extend(0.0)
            };
            (0..).map(beside)
        };
        let back_m = line_m.iter().rev().copied().collect();
        let both = lane(line_m.to_vec()).take(line_m.len()).chain(lane(back_m).take(line_m.len()));
        Self::closed(both.collect(), leg_m)
    }

    fn closed(mut line_m: Vec<Vec3>, leg_m: f32) -> Self {
        line_m.push(line_m[0]);
        let (mut points_m, length_m) = spaced(&line_m, leg_m);
        points_m.push(points_m[1]);
        Self { points_m, length_m }
    }

    fn open(line_m: &[Vec3], leg_m: f32) -> Self {
        let (points_m, length_m) = spaced(line_m, leg_m);
        Self { points_m, length_m }
    }

    pub fn legs(&self) -> usize {
        self.points_m.len() - 2
    }

    /// The route that a table gives, or else what is wrong with it.
    pub fn read(table: &Actor, setting: &Setting) -> Result<Self, String> {
        let Setting { recipe, land, element, is_one_way, half_width_m } = *setting;
        let Actor { at_m, through_m, over_m, roads, railway, circle_m, height_m, .. } = table;
        let ways = [at_m.is_some(), through_m.is_some(), over_m.is_some(), roads.is_some()];
        if ways.into_iter().chain([railway.is_some()]).filter(|&it| it).count() != 1 {
            return Err(
                "an actor takes one of `at_m`, `anywhere`, `through_m`, `over_m`, `roads` \
                        and `railway`"
                    .into(),
            );
        }
        if circle_m.is_some() && at_m.is_none() {
            return Err("`circle_m` needs `at_m` or `anywhere`".into());
        }
        if height_m.is_some() && over_m.is_some() {
            return Err("`over_m` has its own heights: leave out `height_m`".into());
        }
        let above_m = height_m.map_or(0.0, |it| it.0);
        let leg_m = if element == Element::Land { LAND_LEG_M } else { OPEN_LEG_M };
        let heading_rad = table.heading_deg.map_or(0.0, |it| it.0.to_radians());
        let mut route = match (at_m, circle_m) {
            (Some(at_m), None) => {
                let place_m = land.surface_m(at_m.get()) + Vec3::Z * above_m;
                return Ok(Self::standing(place_m, heading_rad));
            }
            (Some(at_m), Some(radius_m)) => {
                let way =
                    |step: u8| Vec2::from(sin_cos(heading_rad - TAU * f32::from(step) / 64.0));
                let rim_m = (0..64).map(|it| (at_m.get() + way(it) * radius_m.0).extend(0.0));
                Self::closed(rim_m.collect(), leg_m)
            }
            (None, _) => {
                let line_m = line_m(table, recipe)?;
                let is_loop = line_m.first() == line_m.last();
                if is_one_way {
                    Self::open(&line_m, leg_m)
                } else if is_loop {
                    Self::closed(line_m, leg_m)
                } else if element == Element::Land {
                    Self::there_and_back(&line_m, LANE_M.max(half_width_m), leg_m)
                } else {
                    Self::there_and_back(&line_m, 0.7 * OPEN_LEG_M, leg_m)
                }
            }
        };
        if route.length_m < LAND_LEG_M {
            return Err(format!("this route is under {LAND_LEG_M} m long: use `at_m` to stand"));
        }
        if over_m.is_none() {
            route.lay(setting, above_m);
        }
        route.check(setting).map(|()| route)
    }

    /// Puts it on the surface, or for a flier at one height above the highest of that.
    fn lay(&mut self, &Setting { recipe, land, element, .. }: &Setting, above_m: f32) {
        let surface_m = |point_m: &Vec3| land.surface_m(point_m.truncate()).z;
        let highest_m = self.points_m.iter().map(surface_m).fold(0.0, f32::max);
        for point_m in &mut self.points_m {
            let floor_m = match element {
                Element::Land => surface_m(point_m).max(deck_m(recipe, point_m.truncate())),
                Element::Sea => 0.0,
                Element::Air => highest_m,
            };
            point_m.z = floor_m + above_m;
        }
    }

    fn check(&self, &Setting { land, element, .. }: &Setting) -> Result<(), String> {
        for &point_m in &self.points_m {
            let ground_m = land.heights_m.at(point_m.truncate());
            let mistake = match element {
                _ if point_m.truncate().abs().max_element() > 4000.0 => "leaves the map",
                Element::Land if point_m.z <= 0.0 => "is for the land, but meets the sea",
                Element::Sea if ground_m > 0.0 => "is for the sea, but meets land",
                Element::Air if point_m.z < ground_m => "goes underground",
                Element::Land | Element::Sea | Element::Air => continue,
            };
            return Err(format!("this actor {mistake} at [{:.0}, {:.0}]", point_m.x, point_m.y));
        }
        Ok(())
    }
}

/// The height of any bridge's deck at a place.
fn deck_m(recipe: &Recipe, place_m: Vec2) -> f32 {
    let decks = recipe.bridge.0.iter().map(toml::Spanned::get_ref).filter_map(|bridge| {
        let line_m = [bridge.from_m, bridge.to_m].map(|it| it.get().extend(bridge.deck_m.0));
        legs(&line_m, place_m).find(|&(distance_m, _)| distance_m < ON_BRIDGE_M)
    });
    decks.map(|(_, deck_m)| deck_m).fold(0.0, f32::max)
}

/// The curve of whichever line a table names.
fn line_m(table: &Actor, recipe: &Recipe) -> Result<Vec<Vec3>, String> {
    let way = |name: &str, ways: &[Road], number: u8| {
        let way = ways.get(usize::from(number) - 1).map(Road::curve_m);
        way.ok_or_else(|| format!("there is no {name} {number}: the recipe has {}", ways.len()))
    };
    if let Some(roads) = &table.roads {
        let roads = roads.0.iter().map(|number| way("road", &recipe.road.0, number.0));
        return Ok(roads.collect::<Result<Vec<_>, _>>()?.concat());
    }
    if let Some(number) = table.railway {
        return way("railway", &recipe.railway.0, number.0);
    }
    let places_m = table.through_m.iter().flat_map(|it| &it.0).map(|it| it.get().extend(0.0));
    Ok(rounded(places_m.chain(table.over_m.iter().flat_map(|it| it.points_m())).collect()))
}

/// Points at even distances from one end of a line to the other, and its length.
fn spaced(line_m: &[Vec3], leg_m: f32) -> (Vec<Vec3>, f32) {
    let length_of = |leg: &[Vec3]| (leg[1] - leg[0]).magnitude();
    let length_m: f32 = line_m.windows(2).map(length_of).sum();
    let legs = (length_m / leg_m).ceil().max(FEWEST_LEGS);
    let point_m = |index: u32| {
        let mut left_m = length_m * index as f32 / legs;
        for leg in line_m.windows(2) {
            if left_m < length_of(leg) {
                return leg[0].lerp(leg[1], left_m / length_of(leg));
            }
            left_m -= length_of(leg);
        }
        line_m[line_m.len() - 1]
    };
    ((0..=to_integer(legs)).map(point_m).collect(), length_m)
}
