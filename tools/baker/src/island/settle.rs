//! Where the houses of a village stand, and where scattered things do.

use std::f32::consts::TAU;

use updraft_island::MAP_HALF_M;
use updraft_math::{Magnitude, Vec2, Vec3, atan2, lerp, sin_cos, sqrt, to_integer, vec3};

use super::garden::Garden;
use super::land::Land;
use super::props::{Block, Props, Site};
use super::quay;
use super::recipe::{Recipe, Road, Scatter};
use super::relief::Relief;
use crate::line::{depth_inside, rounded};
use crate::model::{Livery, Model};
use crate::noise::chance;

/// From a road's middle to the middles of the houses on it.
const SETBACK_M: f32 = 15.0;
/// Between the middles of neighbouring houses.
const HOUSE_SPACING_M: f32 = 23.0;
/// Scattered things are from this share of their model's size to the whole of it.
const SMALLEST: f32 = 0.55;
/// And stand this far from anything solid, which leaves room to fly between them.
const CLEARANCE_M: f32 = 45.0;

/// Lines the roads in each village with its two kinds of house.
pub fn villages(props: &mut Props, recipe: &Recipe, houses: &[[Model; 2]], land: &Land) {
    let mut taken_m: Vec<Vec2> = Vec::new();
    let roads: Vec<_> = recipe.road.0.iter().map(Road::curve_m).collect();
    for (place_m, along, away) in roads.iter().flat_map(|road| plots(road)) {
        let outnesses = recipe
            .village
            .0
            .iter()
            .map(toml::Spanned::get_ref)
            .map(|village| (place_m - village.centre_m.get()).magnitude() / village.radius_m.0);
        let nearest = outnesses.zip(houses).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((outness, [house, town_house])) = nearest else { return };
        let is_free = outness < 1.0
            && land.heights_m.at(place_m) > 2.2
            && land.heights_m.slope(place_m, 7.0).magnitude() < 0.2
            && taken_m.iter().all(|&it| (it - place_m).magnitude() > HOUSE_SPACING_M)
            && roads.iter().all(|road| depth_inside(road, place_m) < 3.0 - SETBACK_M)
            && props.yards.iter().all(|yard| yard.distance_m(place_m) > 7.0);
        if !is_free {
            continue;
        }
        taken_m.push(place_m);
        let pick = |seed| chance(seed, place_m.to_array().map(to_integer));
        if pick(1) < 0.45 * outness * outness {
            continue;
        }
        let (walls, roofs) = (&recipe.palette.walls, &recipe.palette.roofs);
        // No two have weathered alike.
        let wall = walls.pick(pick(2)).0 * lerp(0.92, 1.0, pick(6));
        let roof = (roofs.pick(pick(3)).0 * lerp(0.8, 1.08, pick(7))).min(Vec3::ONE);
        let livery = Livery { wall, roof, whim: pick(8) };
        let model = if pick(4) > outness + 0.35 { town_house } else { house };
        let ridge = if pick(5) < 0.3 { along.perp() } else { along };
        let site = Site::new(land.surface_m(place_m), atan2(-ridge.x, ridge.y));
        props.gardens.push(Garden::behind(place_m, away, land));
        props.forecourts.push(Block {
            centre_m: land.surface_m(place_m - away * 0.5 * SETBACK_M),
            half_size_m: vec3(lerp(11.0, 3.0, outness), 0.5 * SETBACK_M, 0.0),
            forward: away,
        });
        props.place(model.pieces(livery), site);
        props.homes_m.push(land.surface_m(place_m));
        if props.is_overfull() {
            return;
        }
    }
}

/// Builds the villages' quays, and those gardens that nothing else is in the way of.
pub fn trim(props: &mut Props, recipe: &Recipe, (relief, land): (&Relief, &Land)) {
    let stone = recipe.palette.road.0.lerp(Vec3::splat(0.66), 0.5);
    for village in &recipe.village.0 {
        if let Some((piece, paving)) = quay::build(village.get_ref(), stone, land) {
            props.adorn(piece);
            props.yards.extend(paving);
        }
    }
    let roads: Vec<_> = recipe.road.0.iter().map(Road::curve_m).collect();
    for garden in std::mem::take(&mut props.gardens) {
        let is_open = |place_m: Vec2| {
            land.heights_m.at(place_m) > 2.2
                && land.heights_m.slope(place_m, 7.0).magnitude() < 0.25
                && relief.beyond_level_ground_m(place_m) > 0.0
                && roads.iter().all(|road| depth_inside(road, place_m) < -6.0)
                && props.blocks.iter().chain(&props.yards).all(|it| it.distance_m(place_m) > 2.0)
        };
        if garden.marks_m().into_iter().all(is_open)
            && !props.gardens.iter().any(|it| it.crowds(&garden))
        {
            props.adorn(garden.build(recipe, land));
            props.gardens.push(garden);
        }
    }
}

/// Places every few metres on both sides of a road, each with the road's direction and the way
/// that leads from it.
fn plots(road: &[Vec3]) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
    road.windows(2).flat_map(|leg| {
        let (start_m, leg_m) = (leg[0].truncate(), (leg[1] - leg[0]).truncate());
        let along = leg_m.direction_or(Vec2::Y);
        (0..=to_integer::<u16>(leg_m.magnitude())).step_by(3).flat_map(move |metres| {
            let middle_m = start_m + along * f32::from(metres);
            [-along.perp(), along.perp()].map(|away| (middle_m + away * SETBACK_M, along, away))
        })
    })
}

/// Strews copies of a model about, and says so if there is no room for them all.
pub fn scatter(
    props: &mut Props,
    scatter: &Scatter,
    model: &Model,
    (relief, land): (&Relief, &Land),
) -> Result<(), String> {
    let spine_m = rounded(scatter.spine_m.points_m());
    let seed = to_integer(spine_m[0].element_sum());
    let mut placed = 0;
    for attempt in 0..2000 {
        let pick = |what| chance(seed, [attempt, what]);
        let legs = pick(0) * (spine_m.len() - 1) as f32;
        let leg = to_integer::<usize>(legs).min(spine_m.len() - 2);
        let middle_m = spine_m[leg].lerp(spine_m[leg + 1], legs - leg as f32);
        let way = Vec2::from(sin_cos(TAU * pick(1)));
        let place_m = middle_m.truncate() + way * middle_m.z * sqrt(pick(2));
        let is_free = (land.heights_m.at(place_m) < 0.0) == scatter.afloat
            && land.heights_m.slope(place_m, 15.0).magnitude() < 0.3
            && relief.beyond_level_ground_m(place_m) > CLEARANCE_M
            && place_m.abs().max_element() < MAP_HALF_M - CLEARANCE_M
            && props.blocks.iter().all(|it| it.distance_m(place_m) > CLEARANCE_M);
        if is_free {
            let site = Site::new(land.surface_m(place_m), TAU * pick(3));
            props.place(model.pieces(Livery::WHITE), site.scaled(lerp(SMALLEST, 1.0, pick(4))));
            placed += 1;
            if placed == scatter.count.0 {
                return Ok(());
            }
        }
    }
    let ground = if scatter.afloat { "open water" } else { "gentle, dry ground" };
    Err(format!("there is {ground} for only {placed} of these: widen the line, or lower `count`"))
}
