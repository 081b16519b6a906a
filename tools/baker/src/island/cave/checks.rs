//! Why a cave cannot be dug as its table asks.

use miette::Result;
use updraft_island::{CAVE_COVER_M, CELL_M, CaveStyle, MAP_HALF_M};
use updraft_math::{Magnitude, Vec2, Vec3, vec3};

use super::mouth::{APRON_M, CUTTING_M, FRONT_RISE, LIP_M, ROOF_M};
use super::style::STYLES;
use super::tunnel::{Course, Rib, Tunnel};
use crate::grid::Grid;
use crate::island::design::Design;
use crate::island::land::Land;
use crate::island::recipe::Cave;
use crate::island::relief::Relief;
use crate::source::Source;

const WIDTHS_M: [f32; 2] = [16.0, 80.0];
/// The floor of any but a sea cave.
const FLOORS_M: [f32; 2] = [2.0, 1500.0];
const LONGEST_M: f32 = 1600.0;
/// Two points are at least this far apart, and a mouth this far from the next point.
const SHORTEST_LEG_M: f32 = 30.0;
const FIRST_LEG_M: f32 = 100.0;
const MOUTHS_APART_M: f32 = 160.0;
const STEEPEST_DEG: f32 = 30.0;
/// A cave keeps this far from the map's edge.
const EDGE_M: f32 = 200.0;
/// A floor is at most this far above the land, and a mouth at most this far below it.
const HIGHEST_BANK_M: f32 = 25.0;
const DEEPEST_CUTTING_M: f32 = 70.0;

/// Reads a table, and refuses what is wrong with any one point.
pub fn read(source: &Source, table: &Cave, relief: &Relief) -> Result<Course> {
    let style = source.choice("style", &table.style, &STYLES)?;
    let points = &table.through_m.get_ref().0;
    if points.len() < 2 {
        let why = "a cave needs at least two points: one at each mouth";
        return Err(source.error(table.through_m.span(), why));
    }
    let mut stations_m: Vec<(Vec3, f32)> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let complain = |why: String| Err(source.error(point.span(), why));
        let &[east, north, floor, width] = point.get_ref().as_slice() else {
            return complain(format!(
                "a cave's point is [east, north, floor's height, width]: 4 numbers, not {}",
                point.get_ref().len()
            ));
        };
        let at_m = vec3(east.0, north.0, floor.0);
        let ground_m = relief.levelled_m(at_m.truncate()).max(0.0);
        let is_mouth = index == 0 || index + 1 == points.len();
        let least_leg_m = match points.len() {
            2 => MOUTHS_APART_M,
            count if index == 1 || index + 1 == count => FIRST_LEG_M,
            _ => SHORTEST_LEG_M,
        };
        let leg_m = stations_m.last().map(|last| (at_m - last.0).truncate().magnitude());
        let [[least_m, most_m], [lowest_m, highest_m]] = [WIDTHS_M, FLOORS_M];
        if !(least_m..=most_m).contains(&width.0) {
            return complain(format!("a cave is from {least_m} to {most_m} m wide"));
        } else if style.kind == CaveStyle::Sea && at_m.z != 0.0 {
            return complain("a sea cave's floor is the sea, so its height must be 0".into());
        } else if style.kind != CaveStyle::Sea && !(lowest_m..=highest_m).contains(&at_m.z) {
            return complain(format!(
                "this cave's floor must be from {lowest_m} to {highest_m} m above the sea"
            ));
        } else if at_m.truncate().abs().max_element() > MAP_HALF_M - EDGE_M {
            return complain(format!("a cave must keep {EDGE_M} m from the map's edge"));
        } else if leg_m.is_some_and(|leg_m| leg_m < least_leg_m) {
            return complain(format!("this point must be {least_leg_m} m or more from the last"));
        } else if at_m.z > ground_m + HIGHEST_BANK_M {
            return complain(format!(
                "this point is in the air: the land here is at {ground_m:.0} m, and a floor may be \
                 {HIGHEST_BANK_M} m above it at most"
            ));
        } else if is_mouth && at_m.z < ground_m - DEEPEST_CUTTING_M {
            return complain(format!(
                "this mouth is buried: the land here is at {ground_m:.0} m, and its floor may be \
                 {DEEPEST_CUTTING_M} m below that at most"
            ));
        }
        stations_m.push((super::tunnel::snapped(at_m), width.0));
    }
    Ok(Course { style, stations_m, has_waterfall: table.waterfall })
}

/// Refuses a curve that cannot be dug, in land that has not been shaped for it yet.
pub fn check_course(tunnel: &Tunnel, relief: &Relief) -> Result<(), String> {
    let length_m = tunnel.lips()[1].along_m;
    if length_m > LONGEST_M {
        return Err(format!("this cave is {length_m:.0} m long, and {LONGEST_M} m is the most"));
    }
    for pair in tunnel.ribs.windows(2) {
        let (way_m, at) = (pair[1].foot_m - pair[0].foot_m, near(pair[0].foot_m));
        let (run_m, turn) =
            (way_m.truncate().magnitude(), (pair[1].forward - pair[0].forward).magnitude());
        // Beyond this, the planes of two sections would meet within their cover.
        if turn * (pair[0].half_width_m + CAVE_COVER_M) >= run_m {
            return Err(format!(
                "this cave bends too sharply for its width {at}: ease the bend, or narrow it"
            ));
        } else if way_m.z.abs() > run_m * libm::tanf(STEEPEST_DEG.to_radians()) {
            return Err(format!(
                "this cave is steeper than {STEEPEST_DEG} degrees {at}. It is level for 55 m from \
                 each mouth"
            ));
        } else if pair[0].foot_m.z > ground_m(relief, pair[0].foot_m) + 2.0 * HIGHEST_BANK_M {
            return Err(format!("this cave is in the air {at}: lower it, or lead it round"));
        }
    }
    for mouth in &tunnel.mouths {
        let ahead_m = mouth.to_world(Vec3::NEG_Y * CUTTING_M / 2.0);
        if ground_m(relief, ahead_m) > ahead_m.z + FRONT_RISE * (CUTTING_M - APRON_M) {
            return Err(format!(
                "the mouth {} opens into higher land: move it, or lead the cave another way from it",
                near(mouth.origin_m)
            ));
        }
    }
    Ok(())
}

/// Refuses caves that spoil each other or the level ground, once the land is shaped.
pub fn check(Design { source, recipe, .. }: &Design, relief: &Relief, land: &Land) -> Result<()> {
    for (index, table) in recipe.cave.0.iter().enumerate() {
        let complain = |why| source.error(table.get_ref().through_m.span(), why);
        let tunnel = &relief.tunnels[index];
        check_apart(tunnel, &relief.tunnels[..index]).map_err(complain)?;
        check_level_ground(tunnel, relief, &land.heights_m).map_err(complain)?;
        check_cover(tunnel, land).map_err(complain)?;
    }
    Ok(())
}

fn check_apart(tunnel: &Tunnel, others: &[Tunnel]) -> Result<(), String> {
    let apart_m = |a: &Rib, b: &Rib| a.half_width_m + b.half_width_m + 2.0 * CAVE_COVER_M;
    let meet = |a: &Rib, b: &Rib| {
        (a.foot_m - b.foot_m).truncate().magnitude() < apart_m(a, b)
            && (a.foot_m.z - b.top_m()).max(b.foot_m.z - a.top_m()) < 3.0 * ROOF_M
    };
    for rib in &tunnel.ribs {
        let is_later = |it: &&Rib| it.along_m > rib.along_m + 1.6 * apart_m(rib, it);
        let mut rest = tunnel.ribs.iter().filter(is_later);
        if rest.any(|it| meet(rib, it)) {
            return Err(format!("this cave runs into itself {}", near(rib.foot_m)));
        } else if others.iter().flat_map(|it| &it.ribs).any(|it| meet(rib, it)) {
            return Err(format!("this cave runs into another {}", near(rib.foot_m)));
        }
    }
    Ok(())
}

fn check_level_ground(tunnel: &Tunnel, relief: &Relief, grid: &Grid<f32>) -> Result<(), String> {
    let points = (0..=updraft_island::MAP_CELLS)
        .flat_map(|row| (0..=updraft_island::MAP_CELLS).map(move |column| [column, row]));
    let mut level_m = points.map(|it| grid.place_m(it)).filter(|&it| relief.must_be_level(it));
    let is_moved = |&place_m: &Vec2| {
        let before_m = relief.levelled_m(place_m);
        let covered_m = tunnel.covered_m(place_m, before_m);
        before_m != tunnel.mouths.iter().fold(covered_m, |it, mouth| mouth.opened_m(place_m, it))
    };
    level_m.find(is_moved).map_or(Ok(()), |place_m| {
        Err(format!(
            "this cave would spoil the runway or a flat {}: move it away, or deeper",
            near(place_m.extend(0.0))
        ))
    })
}

/// The cutting for one mouth may lay another part bare, or the mound over one fill a cutting.
fn check_cover(tunnel: &Tunnel, land: &Land) -> Result<(), String> {
    for rib in tunnel.ribs.iter().filter(|rib| rib.inside_m > LIP_M + 2.0 * CELL_M) {
        let is_bare = |share: &f32| {
            let at_m = rib.foot_m + rib.right() * (share * (rib.half_width_m + CAVE_COVER_M));
            land.heights_m.at(at_m.truncate()) < rib.top_m() + CAVE_COVER_M
        };
        if [-1.0, -0.5, 0.0, 0.5, 1.0].iter().any(is_bare) {
            return Err(format!(
                "the cutting for a mouth lays this cave bare {}: keep them further apart",
                near(rib.foot_m)
            ));
        }
    }
    for mouth in &tunnel.mouths {
        let is_off = |&(right, in_m): &(f32, f32)| {
            let at_m = mouth.to_world(vec3(right * mouth.half_gap_m, in_m, 0.0));
            let wanted_m = at_m.z + if in_m > 0.0 { mouth.wall_m } else { 0.0 };
            !(-3.0..1.0).contains(&(land.heights_m.at(at_m.truncate()) - wanted_m))
        };
        if [(-1.0, 0.0), (1.0, 0.0), (-1.0, CELL_M), (1.0, CELL_M)].iter().any(is_off) {
            return Err(format!("the mouth {} is too near another", near(mouth.origin_m)));
        }
    }
    Ok(())
}

fn ground_m(relief: &Relief, point_m: Vec3) -> f32 {
    relief.levelled_m(point_m.truncate()).max(0.0)
}

fn near(point_m: Vec3) -> String {
    format!("near [{:.0}, {:.0}]", point_m.x, point_m.y)
}
