//! The tables of the adventures: the giant, the wildfire, the rescue, deliveries and the rival.

use std::f32::consts::TAU;

use miette::Result;
use toml::Spanned;
use updraft_formats::task::{Delivery, Giant, Motion, Rescue, Rival, Task, Wildfire};
use updraft_math::{Magnitude, Vec2, Vec3};
use updraft_sim::ground::{Ground, Surface};
use updraft_world::terrain::Terrain;

use super::fields::{each, or, place, point, text};
use super::file::{self, File, Numbers};
use super::riders::{Whereabouts, ride, whereabouts};
use crate::source::Source;
use crate::value::Coordinate;

/// The giant needs this much room round its middle, and may climb or drop this much in a stride.
const GIANT_ROOM_M: f32 = 20.0;
const STRIDE_M: f32 = 18.0;
const STEEPEST_STRIDE_M: f32 = 8.0;
/// There is open water this far round the place to scoop it.
const WATER_ROOM_M: f32 = 100.0;
/// A net is this far above what it is on.
const NET_M: f32 = 2.5;
/// A rival keeps this far from the land and from what stands on it.
const RIVAL_ROOM_M: f32 = 8.0;
const SHORTEST_LEG_M: f32 = 100.0;

pub fn read(source: &Source, file: &File, task: &mut Task, terrain: &Terrain) -> Result<()> {
    let on_land =
        |written: &Spanned<Vec<Coordinate>>, key| on_land_m(source, key, written, terrain);
    task.giants = file.giant.iter().map(|it| giant(source, it, terrain)).collect::<Result<_>>()?;
    if let Some(it) = file.wildfire.as_ref().map(Spanned::get_ref) {
        let water_m = place(source, "water_m", &it.water_m)?;
        let mut round_m =
            (0..16_u8).map(|it| Vec2::from_angle(it.into()) * WATER_ROOM_M * f32::from(it % 2));
        if round_m.any(|it| terrain.at(water_m + it).surface != Surface::Water) {
            let why = format!("this needs open water for {WATER_ROOM_M} m all round");
            return Err(source.error(it.water_m.span(), why));
        }
        task.wildfires.extend([Wildfire {
            fires_m: several(source, "fires", &it.fires_m, 1, |it| on_land(it, "fires_m"))?,
            water_m,
            spread_s: or(it.spread_s, 45.0),
            loads: it.loads.map_or(2, |loads| loads.0),
        }]);
    }
    if let Some(it) = file.rescue.as_ref().map(Spanned::get_ref) {
        task.rescues.extend([Rescue {
            climbers_m: several(source, "climbers", &it.climbers_m, 1, |it| {
                on_land(it, "climbers_m")
            })?,
            refuge_m: on_land(&it.refuge_m, "refuge_m")?,
        }]);
    }
    task.deliveries =
        each(source, "deliveries", &file.delivery, |it| delivery(source, it, terrain))?;
    task.rivals =
        file.rival.iter().map(|it| rival(source, it.get_ref(), terrain)).collect::<Result<_>>()?;
    Ok(())
}

/// Reads a list of `least` to `MOST` places or points, which `plural` names.
fn several<const MOST: usize>(
    source: &Source,
    plural: &str,
    list: &Spanned<Vec<Numbers<Coordinate>>>,
    least: usize,
    read: impl FnMut(&Numbers<Coordinate>) -> Result<Vec3>,
) -> Result<heapless::Vec<Vec3, MOST>> {
    if list.get_ref().len() < least {
        return Err(source.error(list.span(), format!("this needs {least} to {MOST} {plural}")));
    }
    each(source, plural, list.get_ref(), read)
}

/// The ground at a place that is dry, and is not built on.
fn on_land_m(
    source: &Source,
    key: &str,
    written: &Numbers<Coordinate>,
    terrain: &Terrain,
) -> Result<Vec3> {
    let place_m = place(source, key, written)?;
    let (ground, complain) = (terrain.at(place_m), |why| Err(source.error(written.span(), why)));
    let foot_m = place_m.extend(ground.height_m);
    match ground.surface {
        Surface::Water | Surface::Lava => complain("this place is in the sea or in lava"),
        _ if terrain.space().is_obstructed(foot_m + Vec3::Z * 7.0, 6.0) => {
            complain("a building or a landmark stands here")
        }
        Surface::Rough | Surface::Runway => Ok(foot_m),
    }
}

/// The giant of a task or of a cannon level.
pub fn giant(source: &Source, table: &Spanned<file::Giant>, terrain: &Terrain) -> Result<Giant> {
    let it = table.get_ref();
    let (centre_m, circle_m) = (place(source, "centre_m", &it.centre_m)?, or(it.circle_m, 120.0));
    let strides: u16 = updraft_math::to_integer((TAU * circle_m / STRIDE_M).ceil());
    let foot_m = |stride: u16| {
        let place_m =
            centre_m + Vec2::from_angle(TAU * f32::from(stride) / f32::from(strides)) * circle_m;
        place_m.extend(terrain.height_m(place_m))
    };
    for (at_m, next_m) in (0..strides).map(|it| (foot_m(it), foot_m(it + 1))) {
        let mistake = match () {
            _ if (next_m.z - at_m.z).abs() > STEEPEST_STRIDE_M => "ground that is too steep for it",
            _ if terrain.space().is_obstructed(at_m + Vec3::Z * 10.0, GIANT_ROOM_M) => "a building",
            _ => continue,
        };
        let why = format!("the giant meets {mistake} at [{:.0}, {:.0}]", at_m.x, at_m.y);
        return Err(source.error(table.span(), why));
    }
    Ok(Giant { centre_m, circle_m, speed_mps: or(it.speed_mps, 5.0), pause_s: or(it.pause_s, 4.0) })
}

fn delivery(
    source: &Source,
    table: &Spanned<file::Delivery>,
    terrain: &Terrain,
) -> Result<Delivery> {
    let it = table.get_ref();
    let (home_m, motion) =
        match whereabouts(source, table.span(), ("place_m", &it.place_m), &it.on, false)? {
            Whereabouts::At(written) => {
                let place_m = place(source, "place_m", written)?;
                (place_m.extend(terrain.height_m(place_m) + NET_M), Motion::Still)
            }
            Whereabouts::On(on) => ride(source, on, NET_M, terrain)?,
        };
    Ok(Delivery {
        name: text(source, "name", &it.name)?,
        home_m,
        radius_m: or(it.radius_m, 18.0),
        motion,
    })
}

fn rival(source: &Source, it: &file::Rival, terrain: &Terrain) -> Result<Rival> {
    let points_m =
        several(source, "points", &it.through_m, 3, |it| point(source, "through_m", it))?;
    let rival = Rival {
        points_m,
        speed_mps: or(it.speed_mps, 42.0),
        ribbons: it.ribbons.map_or(3, |it| it.0),
    };
    for (written, bends) in it.through_m.get_ref().iter().zip(0_u8..) {
        // The bend round this point.
        let first = f32::from(bends) + (rival.points_m.len() - 1) as f32;
        for [at_m, way_m, _] in (0..64_u8).map(|step| rival.way_m(first + f32::from(step) / 64.0)) {
            let why = if way_m.magnitude() < SHORTEST_LEG_M {
                "the rival cannot turn so sharply here: spread the points out".into()
            } else if at_m.z < terrain.height_m(at_m.truncate()) + RIVAL_ROOM_M
                || terrain.space().is_obstructed(at_m, RIVAL_ROOM_M)
            {
                format!(
                    "near here the rival hits something, at [{:.0}, {:.0}, {:.0}]",
                    at_m.x, at_m.y, at_m.z
                )
            } else {
                continue;
            };
            return Err(source.error(written.span(), why));
        }
    }
    Ok(rival)
}
