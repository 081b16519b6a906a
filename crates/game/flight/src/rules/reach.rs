//! What a glider can still get to, so that the pointer never leads it to anything else.

use updraft_craft::Trim;
use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec2, max};
use updraft_sim::air::{Shape, Thermal, ridge_lift_mps};
use updraft_sim::craft::GRAVITY_MPS2;
use updraft_world::floor::{Site, least};
use updraft_world::terrain::Terrain;

use super::{Flight, Objective};
use crate::{Deed, Item};

/// At the end of a glide, speed down to this can be traded for height.
const SLOWEST_MPS: f32 = 20.0;
/// Turning right round costs as much height as gliding this far.
const ABOUT_TURN_M: f32 = 300.0;
/// A new goal needs this much height in hand, so that the pointer does not dither.
const MARGIN_M: f32 = 8.0;
/// A thermal is of use if it is met this far above its foot, and offers as much gain.
const LEAST_GAIN_M: f32 = 20.0;
/// A flare floats on as if the glider were this much higher.
const FLOAT_M: f32 = 6.0;

/// How a glider's hopes stand. A powered craft's never fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    /// The goal is to land, although there is more to do, because that is out of reach.
    pub has_given_up: bool,
    /// Not even a place to land is within reach.
    pub falls_short: bool,
}

/// Somewhere to get to.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    place_m: Vec2,
    /// It is enough to come this near, on the map.
    radius_m: f32,
    /// The least altitude at which to arrive.
    lowest_m: f32,
}

impl Aim {
    /// Nothing for an objective that is in no one place.
    pub fn of(objective: Objective, flight: &Flight, task: &Task) -> Option<Self> {
        let Objective::Do(kind, index) = objective else { return None };
        let Item { marker, deed, .. } = flight.item(task, kind, index)?;
        let (radius_m, lowest_m) = match deed {
            Deed::Touch
            | Deed::Alight
            | Deed::Catch(_)
            | Deed::Push(..)
            | Deed::Join
            | Deed::Strike(_)
            | Deed::Skim
            | Deed::Douse
            | Deed::Deliver(_)
            | Deed::Hover
            | Deed::Pursue(_) => (0.0, marker.place_m.z - marker.radius_m),
            Deed::Thread(ring) => (0.0, marker.place_m.z - ring.reach_m()),
            Deed::Burst(target) => (0.0, marker.place_m.z - target.reach_m()),
            // A picture can be taken from any height, and from as far off as earns points.
            Deed::Photograph(subject) => (subject.distance.last().map_or(0.0, |knot| knot.0), 0.0),
        };
        Some(Self { place_m: marker.place_m.truncate(), radius_m, lowest_m })
    }

    pub fn of_landing(flight: &Flight, task: &Task, terrain: &Terrain) -> Self {
        let site = flight.landing_site(task, terrain);
        let radius_m = match site {
            Site::Runway => terrain.airfield().length_m / 2.0,
            Site::Pad(index) => task.pads[index].radius_m,
        };
        let centre_m = site.centre_m(flight.time_s(), task, terrain);
        Self { place_m: centre_m.truncate(), radius_m, lowest_m: centre_m.z - FLOAT_M }
    }

    fn of_thermal(thermal: &Thermal) -> Self {
        let (place_m, radius_m) = (thermal.base_m.truncate(), thermal.radius_m);
        Self { place_m, radius_m, lowest_m: thermal.base_m.z + LEAST_GAIN_M }
    }
}

/// Rising air that would help.
#[derive(Clone, Copy)]
pub(super) enum Lift {
    /// The thermal with this index, which can be seen and has to be flown to.
    Yonder(usize),
    /// Air that the craft is in or will meet on its way, or that the pointer must not give away.
    OnTheWay,
}

/// A glide from some place.
pub(super) struct Glide {
    /// Wind hardly drifts it.
    trim: &'static Trim,
    from_m: Vec2,
    /// The way that it is going, or zero if any way is as good.
    way: Vec2,
    /// Its altitude, with its spare speed turned into height.
    potential_m: f32,
}

impl Glide {
    /// Nothing for a craft that can climb anywhere.
    pub fn of(flight: &Flight) -> Option<Self> {
        let trim = flight.craft.spec().drive.trim()?;
        let (at_m, velocity_mps) = (flight.craft.position_m(), flight.craft.velocity_mps());
        let spare_m2ps2 = max(velocity_mps.length_squared() - SLOWEST_MPS * SLOWEST_MPS, 0.0);
        Some(Self {
            trim,
            from_m: at_m.truncate(),
            way: velocity_mps.truncate().direction_or(Vec2::ZERO),
            potential_m: at_m.z + spare_m2ps2 * (0.5 / GRAVITY_MPS2),
        })
    }

    fn after_climbing(&self, thermal: &Thermal) -> Self {
        let from_m = thermal.base_m.truncate();
        Self { from_m, way: Vec2::ZERO, potential_m: top_m(thermal), ..*self }
    }

    /// The height that is left over on arriving; negative if the glide falls short.
    #[inline(never)]
    fn spare_m(&self, aim: Aim) -> f32 {
        let offset_m = aim.place_m - self.from_m;
        let distance_m = offset_m.magnitude();
        let mut path_m = max(distance_m - aim.radius_m, 0.0);
        if path_m > 0.0 && self.way != Vec2::ZERO {
            let turn = 0.5 - 0.5 * self.way.dot(offset_m) / max(distance_m, 1.0);
            path_m += ABOUT_TURN_M * turn;
        }
        self.potential_m - path_m * self.trim.slope - aim.lowest_m
    }

    /// Whether it gets there without lift. `is_goal` says that the pointer is on it already.
    pub fn reaches(&self, aim: Aim, is_goal: bool) -> bool {
        self.spare_m(aim) >= if is_goal { 0.0 } else { MARGIN_M }
    }

    /// Whether it gets to a thermal with height to gain there.
    pub fn gains_in(&self, thermal: &Thermal, is_goal: bool) -> bool {
        let aim = Aim::of_thermal(thermal);
        let spare_m = self.spare_m(aim);
        let margin_m = if is_goal { 0.0 } else { MARGIN_M };
        self.climbs_in(thermal.updraft_mps)
            && spare_m >= margin_m
            && aim.lowest_m + spare_m + LEAST_GAIN_M + margin_m < top_m(thermal)
    }

    fn climbs_in(&self, updraft_mps: f32) -> bool {
        updraft_mps > self.trim.sink_mps
    }
}

fn top_m(thermal: &Thermal) -> f32 {
    thermal.base_m.z + thermal.height_m
}

impl Flight {
    /// Whether the pilot is told to land with more still to do, because that is out of reach.
    pub fn has_given_up(&self) -> bool {
        self.prospect.has_given_up
    }

    /// Whether the glider is too low to get to any place to land.
    pub fn falls_short(&self) -> bool {
        self.prospect.falls_short
    }

    /// The lift that could bring `aim` back within reach, or with no aim, that gains any height.
    pub(super) fn find_lift(
        &self,
        glide: &Glide,
        aim: Option<Aim>,
        task: &Task,
        terrain: &Terrain,
    ) -> Option<Lift> {
        let thermals =
            if self.atmosphere.has_thermals() { &task.weather.thermals[..] } else { &[] };
        let serves = |thermal: &Thermal| {
            glide.climbs_in(thermal.updraft_mps)
                && aim.is_none_or(|aim| glide.after_climbing(thermal).reaches(aim, true))
        };
        // One thermal may lead to another, so the first need not be the one that serves.
        if thermals.iter().any(serves) {
            if self.is_in_thermal() {
                return Some(Lift::OnTheWay);
            }
            let is_goal = |index| self.goal == Objective::FindLift(index);
            let useful =
                (0..thermals.len()).filter(|&it| glide.gains_in(&thermals[it], is_goal(it)));
            let detour_m = |&index: &usize| {
                let place_m = thermals[index].base_m.truncate();
                let onward_m = aim.map_or(0.0, |aim| (aim.place_m - place_m).magnitude());
                let way_m = (place_m - glide.from_m).magnitude() + onward_m;
                way_m * if is_goal(index) { super::guidance::LOYALTY } else { 1.0 }
            };
            if let Some(index) = least(useful, detour_m) {
                return Some(if thermals[index].visible {
                    Lift::Yonder(index)
                } else {
                    Lift::OnTheWay
                });
            }
        }
        self.has_wind_lift(glide, aim, task, terrain).then_some(Lift::OnTheWay)
    }

    /// Whether a rising wind is within reach, or a slope that lifts is here or on the way.
    fn has_wind_lift(
        &self,
        glide: &Glide,
        aim: Option<Aim>,
        task: &Task,
        terrain: &Terrain,
    ) -> bool {
        let mut rising =
            task.weather.local_winds.iter().filter(|it| glide.climbs_in(it.velocity_mps.z));
        let is_near = |shape: &Shape| {
            let (centre_m, radius_m) = shape.ball_round();
            let aim =
                Aim { place_m: centre_m.truncate(), radius_m, lowest_m: centre_m.z - radius_m };
            glide.reaches(aim, true)
        };
        let lifts_at = |share: f32| {
            let place_m = aim.map_or(glide.from_m, |aim| glide.from_m.lerp(aim.place_m, share));
            let lowest_m = terrain.height_m(place_m);
            let spare_m = glide.spare_m(Aim { place_m, radius_m: 0.0, lowest_m: 0.0 });
            // Where the land is in the way, its foot is met first.
            let at_m = place_m.extend(max(spare_m, lowest_m));
            let lift_mps = ridge_lift_mps(self.atmosphere.wind_mps().truncate(), at_m, terrain);
            spare_m > 0.0 && glide.climbs_in(task.weather.ridge_lift * lift_mps)
        };
        rising.any(|wind| is_near(&wind.shape))
            || (task.weather.ridge_lift > 0.0
                && [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().any(lifts_at))
    }
}
