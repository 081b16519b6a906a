//! Targets, subjects, refuelling zones, secrets, hints and waypoints, checked against the island.

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_flight::{FULL_SCORE, Flight, ObjectiveKind, peak};
use updraft_formats::task::{
    Action, Bearing, Cue, Figure, FuelZone, Hint, Motion, Secret, Subject, Target, TargetKind,
    Task, Waypoint,
};
use updraft_math::Magnitude;
use updraft_world::terrain::Terrain;

use super::fields::{
    curve, motion, named, or, plain, point, point_above_ground, text, underground,
};
use super::file;
use super::riders::{Whereabouts, ride, whereabouts};
use crate::source::Source;

const DEFAULT_TARGET_RADIUS_M: f32 = 10.0;
/// How many points of a moving target's path are tested against the ground.
const PATH_POINTS: u8 = 64;
const DEFAULT_DISTANCE: [(f32, f32); 4] =
    [(15.0, 50.0), (50.0, 100.0), (180.0, 100.0), (500.0, 0.0)];
const DEFAULT_TOLERANCE_DEG: f32 = 45.0;
const DEFAULT_ZONE_RADIUS_M: f32 = 40.0;
const DEFAULT_SECRET_RADIUS_M: f32 = 20.0;
const DEFAULT_HINT_RADIUS_M: f32 = 200.0;

pub fn target(
    source: &Source,
    table: &Spanned<file::Target>,
    spec: &Spec,
    terrain: &Terrain,
) -> Result<Target> {
    let written = table.get_ref();
    let complain = |message| Err(source.error(table.span(), message));
    let to_m = written.to_m.as_ref().map(|to| point(source, "to_m", to)).transpose()?;
    let (motion, period_s) = motion("target", to_m, written.circle_m, written.period_s)
        .map_err(|message| source.error(table.span(), message))?;
    let kinds = [("board", TargetKind::Board), ("balloon", TargetKind::Balloon)];
    let kind = named(source, "kind", &written.kind, &kinds)?;
    let radius_m = or(written.radius_m, DEFAULT_TARGET_RADIUS_M);
    let (own, has_path) = (("centre_m", &written.centre_m), motion != Motion::Still);
    let (home_m, motion) = match whereabouts(source, table.span(), own, &written.on, has_path)? {
        Whereabouts::At(centre) => (point(source, "centre_m", centre)?, motion),
        Whereabouts::On(on) => ride(source, on, radius_m, terrain)?,
    };
    let target = Target { kind, home_m, radius_m, motion };
    if !spec.tool.shoots() && target.kind == TargetKind::Board {
        return complain(format!(
            "{} has no missiles: its targets need `kind = \"balloon\"`",
            spec.noun
        ));
    }
    let depth_m = |point: u8| {
        let at_m =
            target.centre_m(terrain.life(), period_s * f32::from(point) / f32::from(PATH_POINTS));
        terrain.ground_m(at_m) - at_m.z
    };
    let depth_m = (0..PATH_POINTS).map(depth_m).fold(0.0, f32::max);
    if let Some(centre) = written.centre_m.as_ref().filter(|_| depth_m > 0.0) {
        let message = match motion {
            Motion::Still => underground("target", target.home_m.z + depth_m),
            _ => format!("this target goes underground: raise its path by {} m", depth_m.ceil()),
        };
        return Err(source.error(centre.span(), message));
    }
    Ok(target)
}

pub fn subject(
    source: &Source,
    table: &Spanned<file::Photo>,
    terrain: &Terrain,
) -> Result<Subject> {
    let written = table.get_ref();
    let mut distance = curve(source, "distance_m", &written.distance_m)?;
    match &written.distance_m {
        None => distance = DEFAULT_DISTANCE.into(),
        Some(knots) if peak(&distance) < FULL_SCORE.into() => {
            let message = "`distance_m` gives percentages, and must reach 100 at some distance";
            return Err(source.error(knots.span(), message));
        }
        Some(_) => {}
    }
    if let (None, Some(tolerance)) = (written.heading_deg, &written.tolerance_deg) {
        return Err(source.error(tolerance.span(), "`tolerance_deg` needs `heading_deg`"));
    }
    let (own, has_figure) = (("centre_m", &written.centre_m), written.figure.is_some());
    let (centre_m, motion) = match whereabouts(source, table.span(), own, &written.on, has_figure)?
    {
        Whereabouts::At(centre) => {
            (point_above_ground(source, ("subject", "centre_m"), centre, terrain)?, Motion::Still)
        }
        Whereabouts::On(on) => ride(source, on, 0.0, terrain)?,
    };
    let figures = [("none", Figure::None), ("whale", Figure::Whale), ("steamer", Figure::Steamer)];
    let figure = named(source, "figure", &written.figure, &figures)?;
    if let Some(centre) = &written.centre_m
        && figure != Figure::None
        && terrain.height_m(centre_m.truncate()) > 0.0
    {
        return Err(source.error(centre.span(), "this figure needs sea, but is on land"));
    }
    Ok(Subject {
        name: text(source, "name", &written.name)?,
        centre_m,
        figure,
        motion,
        points: plain(&written.points).map_or(0, |points| points.0),
        distance,
        bearing: written.heading_deg.map(|heading_deg| Bearing {
            heading_rad: or(Some(heading_deg), 0.0).to_radians(),
            tolerance_rad: or(plain(&written.tolerance_deg), DEFAULT_TOLERANCE_DEG).to_radians(),
        }),
    })
}

pub fn fuel_zone(source: &Source, written: &file::FuelZone, terrain: &Terrain) -> Result<FuelZone> {
    Ok(FuelZone {
        centre_m: point_above_ground(source, ("zone", "centre_m"), &written.centre_m, terrain)?,
        radius_m: or(written.radius_m, DEFAULT_ZONE_RADIUS_M),
    })
}

pub fn secret(source: &Source, written: &file::Secret, terrain: &Terrain) -> Result<Secret> {
    Ok(Secret {
        name: text(source, "name", &written.name)?,
        centre_m: point_above_ground(source, ("secret", "centre_m"), &written.centre_m, terrain)?,
        radius_m: or(written.radius_m, DEFAULT_SECRET_RADIUS_M),
        riddle: written
            .riddle
            .iter()
            .try_fold(Default::default(), |_, it| text(source, "riddle", it))?,
    })
}

pub fn hint(source: &Source, table: &Spanned<file::Hint>) -> Result<Hint> {
    let written = table.get_ref();
    let cue = match (written.time_s, &written.near_m, written.radius_m) {
        (Some(_), None, None) => Cue::At { time_s: or(written.time_s, 0.0) },
        (None, Some(near), radius_m) => Cue::Near {
            centre_m: point(source, "near_m", near)?,
            radius_m: or(radius_m, DEFAULT_HINT_RADIUS_M),
        },
        _ => {
            let message = "a hint takes either `time_s`, or `near_m` and perhaps `radius_m`";
            return Err(source.error(table.span(), message));
        }
    };
    Ok(Hint { text: text(source, "text", &written.text)?, cue })
}

/// `earliest` is when the waypoint before it is flown.
pub fn waypoint(
    source: &Source,
    written: &file::Waypoint,
    earliest: u8,
    task: &Task,
    terrain: &Terrain,
) -> Result<Waypoint> {
    let names = ("waypoint", "position_m");
    let position_m = point_above_ground(source, names, &written.position_m, terrain)?;
    let actions = [("pass", Action::Pass), ("climb", Action::Climb), ("refuel", Action::Refuel)];
    let action = named(source, "action", &written.action, &actions)?;
    let is_in = |zone: &FuelZone| (position_m - zone.centre_m).magnitude() <= zone.radius_m;
    if action == Action::Refuel && !task.fuel_zones.iter().any(is_in) {
        let message = "this waypoint is for refuelling, but is not inside a [[fuel_zone]]";
        return Err(source.error(written.position_m.span(), message));
    }
    let latest = objectives(task, terrain);
    let after = plain(&written.after).map_or(earliest, |after| after.0);
    if let Some(written) = &written.after
        && (after < earliest || usize::from(after) > latest)
    {
        let message = format!(
            "`after` must be from {earliest} (the waypoint before) to {latest} (every objective)"
        );
        return Err(source.error(written.span(), message));
    }
    Ok(Waypoint { position_m, action, after })
}

/// How many things the autopilot has to do, of every kind.
fn objectives(task: &Task, terrain: &Terrain) -> usize {
    let flight = Flight::new(task, terrain);
    let count = |kind| match kind {
        ObjectiveKind::Ring => task.rings_needed(),
        ObjectiveKind::Target => task.targets_needed(),
        ObjectiveKind::Secret if task.is_scored() => 0,
        _ => flight.item_count(task, kind),
    };
    ObjectiveKind::ALL.into_iter().map(count).sum()
}
