//! Stands a level's guns and targets on its island.

use std::f32::consts::TAU;

use miette::Result;
use toml::Spanned;
use updraft_flight::giant::{BELL_M, COG_M, HIP_M, KEY_M};
use updraft_formats::cannon::{Kind, Level, Look, PIVOT_HEIGHT_M, Target, Track};
use updraft_math::{Vec2, Vec3};
use updraft_world::terrain::Terrain;

use super::file::{self, File};
use crate::source::Source;
use crate::task::adventures;
use crate::task::fields::{or, place, plain, text};
use crate::task::file::{Giant, Numbers};
use crate::value::Coordinate;

/// A target's middle is this far above the ground, and a shot hits within its radius.
const TARGET_HEIGHT_M: f32 = 4.0;
const TARGET_RADIUS_M: f32 = 10.0;
const SHIP_RADIUS_M: f32 = 14.0;
const DEFAULT_SHIP_MPS: f32 = 8.0;
const BEACON_RADIUS_M: f32 = 7.0;
const DEFAULT_LIFT_M: f32 = 400.0;
const DEFAULT_BULLSEYE_RADIUS_M: f32 = 40.0;
/// A bullseye's rim is this far above the ground.
const BULLSEYE_LEGS_M: f32 = 8.0;
/// What stands on the ground needs this much room, and must not be nearer to a gun than this.
const ROOM_M: f32 = 10.0;
const NEAREST_M: f32 = 150.0;
const GIANT_GROUND_M: f32 = 6.0;
const GIANT_RANGES_M: std::ops::RangeInclusive<f32> = 150.0..=700.0;

pub fn read(source: &Source, file: &File, level: &mut Level, terrain: &Terrain) -> Result<()> {
    // The caller has counted both lists.
    for gun in &file.gun {
        let foot_m = foot(source, &gun.get_ref().place_m, level, terrain, false)?;
        level.guns_m.extend([foot_m + Vec3::Z * PIVOT_HEIGHT_M]);
    }
    for written in &file.target {
        let target = target(source, written.get_ref(), level, terrain)?;
        level.targets.extend([target]);
    }
    file.giant.iter().try_for_each(|table| giant(source, table, level, terrain))
}

/// Makes a giant's weak points the level's targets. The computer leads them round a level circle.
fn giant(
    source: &Source,
    table: &Spanned<Giant>,
    level: &mut Level,
    terrain: &Terrain,
) -> Result<()> {
    let giant = adventures::giant(source, table, terrain)?;
    let around = (0..64_u8).map(|step| Vec2::from_angle(TAU * f32::from(step) / 64.0));
    let heights_m: Vec<_> =
        around.map(|way| terrain.height_m(giant.centre_m + way * giant.circle_m)).collect();
    let ground_m = heights_m.iter().sum::<f32>() / heights_m.len() as f32;
    if heights_m.iter().any(|it| (it - ground_m).abs() > GIANT_GROUND_M) {
        let why = format!(
            "a giant that faces a gun needs ground that is level to within {GIANT_GROUND_M} m"
        );
        return Err(source.error(table.span(), why));
    }
    if !GIANT_RANGES_M
        .contains(&(giant.centre_m.distance(level.guns_m[0].truncate()) - giant.circle_m))
    {
        let (least_m, most_m) = GIANT_RANGES_M.into_inner();
        let why = format!("at its nearest, the giant must be {least_m} to {most_m} m from the gun");
        return Err(source.error(table.span(), why));
    }
    let knee_m = HIP_M.x + COG_M;
    let parts = [
        ("Right knee", knee_m, HIP_M.z / 2.0, 200.0),
        ("Left knee", -knee_m, HIP_M.z / 2.0, 200.0),
        ("Key", 0.0, KEY_M.z, 450.0),
        ("Bell", 0.0, BELL_M.z, 400.0),
    ];
    level.targets.extend(parts.map(|(name, outward_m, height_m, armour_kj)| Target {
        name: name.try_into().expect("the names are short"),
        look: Look::WeakPoint,
        track: Track {
            centre_m: giant.centre_m.extend(ground_m + height_m),
            radius_m: giant.circle_m + outward_m,
            turn_radps: giant.speed_mps / giant.circle_m,
        },
        radius_m: if name == "Key" { -KEY_M.y } else { TARGET_RADIUS_M },
        armour_j: 1000.0 * armour_kj,
        ..Target::default()
    }));
    level.giants.extend([giant]);
    Ok(())
}

/// The ground at a place that has room for something.
fn foot(
    source: &Source,
    written: &Numbers<Coordinate>,
    level: &Level,
    terrain: &Terrain,
    may_float: bool,
) -> Result<Vec3> {
    let place_m = place(source, "place_m", written)?;
    let foot_m = place_m.extend(terrain.height_m(place_m));
    let complain = |message: &str| Err(source.error(written.span(), message));
    if foot_m.z <= 0.0 && !may_float {
        complain("this place is in the sea")
    } else if terrain.space().is_obstructed(foot_m, ROOM_M) {
        complain("a building or a landmark stands here")
    } else if level.guns_m.iter().any(|gun_m| gun_m.truncate().distance(place_m) < NEAREST_M) {
        complain(&format!("this place is within {NEAREST_M} m of a gun"))
    } else {
        Ok(foot_m)
    }
}

fn target(
    source: &Source,
    written: &file::Target,
    level: &Level,
    terrain: &Terrain,
) -> Result<Target> {
    let foot_m = foot(source, &written.place_m, level, terrain, level.kind != Kind::Skyshot)?;
    let armour_j = 1000.0 * or(plain(&written.armour_kj), 0.0);
    let (look, radius_m, height_m) = match level.kind {
        Kind::Cannonball => {
            let radius_m = or(plain(&written.radius_m), DEFAULT_BULLSEYE_RADIUS_M);
            (Look::Bullseye, radius_m, radius_m + BULLSEYE_LEGS_M)
        }
        Kind::Skyshot => (Look::Beacon, BEACON_RADIUS_M, 0.0),
        _ if foot_m.z <= 0.0 => (Look::Ship, SHIP_RADIUS_M, TARGET_HEIGHT_M),
        _ if armour_j > 0.0 => (Look::Bunker, TARGET_RADIUS_M, TARGET_HEIGHT_M),
        _ => (Look::Kegs, TARGET_RADIUS_M, TARGET_HEIGHT_M),
    };
    let mut track = Track { centre_m: foot_m + Vec3::Z * height_m, ..Track::default() };
    if let Some(circle) = &written.circle_m {
        if let Some(blast) = &written.blast_m {
            return Err(source.error(blast.span(), "a ship that sails cannot have `blast_m`"));
        }
        track.radius_m = circle.get_ref().0;
        track.turn_radps = or(plain(&written.speed_mps), DEFAULT_SHIP_MPS) / track.radius_m;
        let around = (0..64_u8).map(|step| Vec2::from_angle(TAU * f32::from(step) / 64.0));
        let mut places_m = around.map(|way| foot_m.truncate() + way * track.radius_m);
        if look != Look::Ship || places_m.any(|place_m| terrain.height_m(place_m) > 0.0) {
            return Err(source.error(circle.span(), "a circle and its middle must be on the sea"));
        }
    } else if let Some(speed) = &written.speed_mps {
        return Err(source.error(speed.span(), "`speed_mps` needs `circle_m`"));
    }
    Ok(Target {
        name: text(source, "name", &written.name)?,
        look,
        track,
        radius_m,
        armour_j,
        blast_m: or(plain(&written.blast_m), 0.0),
        lift_m: or(plain(&written.lift_m), DEFAULT_LIFT_M),
        wind_mps: super::wind(source, &written.wind_mps)?,
    })
}
