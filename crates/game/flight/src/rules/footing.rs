//! What a craft that perches has under its feet, and what it bounces off.

use updraft_craft::Craft;
use updraft_formats::task::{PERCH_DEPTH_M, Task};
use updraft_math::{Magnitude, Vec2, Vec3};
use updraft_sim::belt::{Footing, Solid};
use updraft_sim::boots;
use updraft_world::floor::{Floor, Site, Slab};
use updraft_world::space::{Hit, Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use super::{Event, Events, Flight, report};
use crate::Objective;
use crate::objectives::{Leg, ObjectiveKind};

/// A roof is looked for as far down as a shadow falls.
const DEEPEST_ROOF_M: f32 = 120.0;
/// A roof stands in as a disc under the craft, wide enough for a step's move and the body's reach.
const ROOF_RADIUS_M: f32 = 2.5;
/// The floor is a place to land if it is this near to that place's height.
const SAME_HEIGHT_M: f32 = 0.5;
/// How far the head is above the origin.
const HEAD_M: f32 = 0.7;

impl Flight {
    /// Makes the highest perch or roof below the craft its pad, and says what the floor then means.
    /// Only open ground in a scored task costs a bump to come down on.
    pub(super) fn find_footing(&mut self, task: &Task, terrain: &Terrain) -> Footing {
        let (at_m, radius_m) = (self.craft.position_m(), self.craft.spec().body_radius_m);
        // The top of an actor is a roof too, so that the craft's shadow falls on it.
        let open_m = self.floor(&terrain.among(&[])).height_m(at_m.truncate());
        let drop = Sweep::ball(at_m, at_m - Vec3::Z * DEEPEST_ROOF_M, radius_m);
        let roof = terrain.space().sweep(&drop, Layers::BUILDINGS | Layers::STRUCTURES);
        let roof = roof.filter(|hit| hit.normal.z > 0.0);
        let roof_m =
            roof.map_or(Slab::SUNKEN.centre_m.z, |it| it.place_m.z - radius_m * it.normal.z);
        let (perch, footing) = self.objectives.perches.footing(at_m, task);
        if perch.centre_m.z > open_m && perch.centre_m.z > roof_m {
            self.pad = perch;
            footing
        } else if let Some(Hit { velocity_mps, .. }) = roof.filter(|_| roof_m > open_m) {
            self.pad = Slab { velocity_mps, ..Slab::still(at_m.with_z(roof_m), ROOF_RADIUS_M) };
            Footing::Target
        } else if !task.is_scored() || self.is_over_site(task, terrain) {
            Footing::Target
        } else {
            Footing::Plain
        }
    }

    /// Whether the floor under the craft is a place to land, and not something above or below one.
    pub fn is_over_site(&self, task: &Task, terrain: &Terrain) -> bool {
        self.site_below(task, terrain).is_some_and(|site| {
            let floor_m = self.floor(terrain).height_m(self.craft.position_m().truncate());
            (site.centre_m(self.time_s(), task, terrain).z - floor_m).abs() < SAME_HEIGHT_M
        })
    }

    /// The perch or the place to land that the pilot is to come down on next.
    pub fn foothold_m(&self, task: &Task, terrain: &Terrain) -> Option<Vec3> {
        match self.goal {
            Objective::Land => Some(self.landing_m(task, terrain)),
            Objective::Do(ObjectiveKind::Perch, index) => Some(task.perches[index].centre_m),
            _ => None,
        }
    }

    /// The same as a slab, if it is a perch or a pad.
    pub fn foothold(&self, task: &Task, terrain: &Terrain) -> Slab {
        match (self.goal, self.landing_site(task, terrain)) {
            (Objective::Do(ObjectiveKind::Perch, index), _) => {
                Slab::still(task.perches[index].centre_m, task.perches[index].radius_m)
            }
            (_, Site::Pad(index)) => Slab::of(&task.pads[index], terrain, self.time_s()),
            (_, Site::Runway) => Slab::SUNKEN,
        }
    }

    /// Where springs will come down if the controls stay as they are. Roofs are left out.
    #[inline(never)]
    pub fn predicted_bound(&self, task: &Task, terrain: &Terrain) -> Option<boots::Landing> {
        let (springs, floor) = (self.craft.springs()?, self.floor(terrain));
        let arc = springs.predict_arc(self.held.into(), self.air().velocity_mps, &floor, STEP_S)?;
        landing_on(&arc, self.foothold(task, terrain), floor)
    }

    /// Lets raised pads and the objectives push the craft about, after its move from `from_m`.
    pub(super) fn jostle(
        &mut self,
        from_m: Vec3,
        task: &Task,
        terrain: &Terrain,
        events: &mut Events,
    ) {
        let leg = Leg {
            task,
            life: terrain.life(),
            path: Sweep::point(from_m, self.craft.position_m()),
            time_s: self.time_s(),
        };
        for pad in task.pads.iter().filter(|pad| pad.is_raised) {
            glance_off(&Slab::of(pad, terrain, leg.time_s), &leg.path, &mut self.craft, events);
        }
        self.objectives.jostle(&leg, terrain, &mut self.craft, events);
    }
}

/// Where a jump comes down: on `slab`, unless it misses that or passes under it, or on the land.
pub fn landing_on(arc: &boots::Arc, slab: Slab, floor: Floor) -> Option<boots::Landing> {
    let landing = arc.landing(&Floor { pad: slab, ..floor })?;
    let is_under = arc.point_m(landing.in_s).z < landing.point_m.z - PERCH_DEPTH_M;
    if is_under && slab.contains(landing.point_m.truncate()) {
        return arc.landing(&Floor { pad: Slab::SUNKEN, ..floor });
    }
    Some(landing)
}

/// Bounces a craft, at no cost, off the underside or the rim of a floating slab that it has met.
#[inline]
pub(crate) fn glance_off(slab: &Slab, path: &Sweep, craft: &mut Craft, events: &mut Events) {
    let (top_m, under_m) = (slab.centre_m.z, slab.centre_m.z - PERCH_DEPTH_M - HEAD_M);
    if (under_m..top_m).contains(&path.to_m.z) && slab.contains(path.to_m.truncate()) {
        let outward = (path.to_m - slab.centre_m).truncate().direction_or(Vec2::Y).extend(0.0);
        let (clear_m, normal) = if path.from_m.z < under_m {
            (path.to_m.with_z(under_m - 0.05), Vec3::NEG_Z)
        } else {
            ((slab.centre_m + outward * (slab.radius_m + 0.05)).with_z(path.to_m.z), outward)
        };
        craft.rebound(Solid { clear_m, normal, velocity_mps: slab.velocity_mps }, 1.0);
        report(events, Event::Rebounded);
    }
}
