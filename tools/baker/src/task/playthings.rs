//! Perches, balloons that split and the great ball, checked against the island.

use miette::Result;
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::task::{Ball, Deck, PERCH_DEPTH_M, Perch, Splitter, Task};
use updraft_math::{Magnitude, Vec2, Vec3};
use updraft_world::terrain::Terrain;

use super::fields::{each, links, or, place, point, tidy, underground};
use super::file::{self, File, Numbers};
use super::pads::places_under_m;
use crate::source::Source;
use crate::value::Coordinate;

const DEFAULT_PERCH_RADIUS_M: f32 = 6.0;
const DEFAULT_SPLITTER_RADIUS_M: f32 = 6.0;
const DEFAULT_BALL_RADIUS_M: f32 = 8.0;
const DEFAULT_GOAL_RADIUS_M: f32 = 40.0;
/// The room that a pilot needs to stand in.
const HEADROOM_M: f32 = 2.5;
/// A splitter's pieces start within this many of its radii.
const BURST_RADII: f32 = 1.6;

/// Gives `task`, which has its craft, all three.
pub fn read(source: &Source, file: &File, task: &mut Task, terrain: &Terrain) -> Result<()> {
    let site = Site { source, terrain, ceiling_m: Spec::of(task.last_craft()).ceiling_m };
    task.perches = each(source, "perches", &file.perch, |it| site.perch(it.get_ref()))?;
    for (own, written) in file.perch.iter().map(Spanned::get_ref).enumerate() {
        for index in links(source, "perch", &written.opens, own, file.perch.len())? {
            task.perches[index].openers |= 1 << own;
        }
    }
    task.splitters = each(source, "splitters", &file.splitter, |it| {
        let radius_m = or(it.get_ref().radius_m, DEFAULT_SPLITTER_RADIUS_M);
        let centre_m = site.afloat_m("splitter", &it.get_ref().centre_m, BURST_RADII * radius_m)?;
        Ok(Splitter { centre_m, radius_m })
    })?;
    task.balls = file.ball.iter().map(|it| site.ball(it.get_ref())).collect::<Result<_>>()?;
    Ok(())
}

/// Why a slab that is called `what` cannot float at a height over some places, if it cannot.
pub fn misfit(what: &str, places_m: &[Vec2], height_m: f32, terrain: &Terrain) -> Option<String> {
    let least_m =
        places_m.iter().map(|&it| terrain.ground_m(it.extend(height_m))).fold(0.0, f32::max)
            + PERCH_DEPTH_M;
    let is_blocked = |at_m: &Vec2| {
        terrain.space().is_obstructed(at_m.extend(height_m + HEADROOM_M / 2.0), HEADROOM_M / 2.0)
    };
    if height_m < least_m {
        Some(underground(what, least_m))
    } else {
        let message =
            format!("a building or a landmark is in the way of this {what}: raise or move it");
        places_m.iter().any(is_blocked).then_some(message)
    }
}

struct Site<'a> {
    source: &'a Source,
    terrain: &'a Terrain<'a>,
    ceiling_m: f32,
}

impl Site<'_> {
    /// A point that the craft can get up to.
    fn point_m(&self, what: &str, written: &Numbers<Coordinate>) -> Result<Vec3> {
        let point_m = point(self.source, "centre_m", written)?;
        if point_m.z > self.ceiling_m {
            let message =
                format!("this {what} is above the craft's ceiling of {} m", self.ceiling_m);
            return Err(self.source.error(written.span(), message));
        }
        Ok(point_m)
    }

    /// Likewise, with `room_m` of open air all round.
    fn afloat_m(&self, what: &str, written: &Numbers<Coordinate>, room_m: f32) -> Result<Vec3> {
        let centre_m = self.point_m(what, written)?;
        let least_m = self.terrain.height_m(centre_m.truncate()) + room_m;
        let message = if centre_m.z < least_m {
            underground(what, least_m)
        } else if self.terrain.space().is_obstructed(centre_m, room_m) {
            format!("a building or a landmark is within {} m of this {what}", room_m.ceil())
        } else {
            return Ok(centre_m);
        };
        Err(self.source.error(written.span(), message))
    }

    fn perch(&self, written: &file::Perch) -> Result<Perch> {
        let centre_m = self.point_m("perch", &written.centre_m)?;
        let radius_m = or(written.radius_m, DEFAULT_PERCH_RADIUS_M);
        let under_m = places_under_m(&Deck::still(centre_m, radius_m), 0.0, 0.0, self.terrain);
        if let Some(message) = misfit("perch", &under_m, centre_m.z, self.terrain) {
            return Err(self.source.error(written.centre_m.span(), message));
        }
        Ok(Perch { centre_m, radius_m, openers: 0, fuel: or(written.fuel, 0.0) })
    }

    fn ball(&self, written: &file::Ball) -> Result<Ball> {
        let radius_m = or(written.radius_m, DEFAULT_BALL_RADIUS_M);
        let centre_m = self.afloat_m("ball", &written.centre_m, radius_m)?;
        let goal_m = place(self.source, "goal_m", &written.goal_m)?;
        let goal_radius_m = or(written.goal_radius_m, DEFAULT_GOAL_RADIUS_M);
        if (goal_m - centre_m.truncate()).magnitude() <= goal_radius_m {
            return Err(self
                .source
                .error(written.goal_m.span(), "the ball starts inside its goal"));
        }
        let goal_m = goal_m.extend(tidy(self.terrain.height_m(goal_m)));
        Ok(Ball { centre_m, radius_m, goal_m, goal_radius_m })
    }
}
