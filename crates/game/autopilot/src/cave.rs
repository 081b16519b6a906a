//! Finding the way into a cave, along it and out again.

use updraft_island::{Passage, Section};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, lerp, max, min};
use updraft_world::cave::Vault;

use crate::agenda::Errand;
use crate::cruise::{self, Goal};
use crate::navigator::Sight;
use crate::track::Wish;

/// It makes straight for something only through this share of each section's width and height, and
/// from this near.
const ROOM_SHARE: f32 = 0.62;
const DIRECT_M: f32 = 98.0;
const BAY_M: f32 = 14.0;
/// Before a mouth is a funnel that widens by this much for each metre out.
const FUNNEL_SLOPE: f32 = 0.3;
/// It lines up this share of the funnel's length out.
const PORCH_SHARE: f32 = 0.6;
/// With no business in a cave, a craft that hovers keeps this far from its mouth.
const SHYNESS_M: f32 = 40.0;

/// A craft that cannot hover looks this far ahead in time, has a funnel this long, and flies this slowly.
const WINGED_LEAD_S: f32 = 2.0;
const WINGED_FUNNEL_M: f32 = 520.0;
const WINGED_MPS: f32 = 30.0;
const WINGED_GAIN_PER_S: f32 = 1.05;
/// It asks for more turn by this share of what its slow roll has yet to give, or it would weave.
const TURN_LEAD: f32 = 0.8;

/// How a goal is to be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// No cave has anything to do with it.
    Open,
    /// By a point in the open air, before a mouth.
    Porch,
    /// By a point on the middle line of a cave.
    Along,
    /// Straight, though in a cave.
    Direct,
}

/// How a craft gets to a goal, and the point to make for now: `lead_m` ahead, if it follows a cave.
/// It goes in only from a funnel of `funnel_m`.
#[inline(never)]
pub(super) fn way(goal_m: Vec3, lead_m: f32, funnel_m: f32, sight: Sight) -> (Way, Vec3) {
    let (at_m, terrain) = (sight.flight.craft().position_m(), sight.terrain);
    let (here, there) = (terrain.vault(at_m), terrain.vault(goal_m));
    let Some(Vault { passage, bay }) = here.or(there) else {
        // The way to something beyond a mouth is over its crag.
        let ahead = sight.track.offset_m(goal_m).direction_or(Vec2::Y).extend(0.0);
        let is_at_mouth = sight.track.spec().drive.hovers()
            && sight.track.distance_m(goal_m) > SHYNESS_M
            && terrain.vault(at_m + ahead * SHYNESS_M).is_some();
        let over_m = at_m + (Vec3::Z - 0.3 * ahead) * SHYNESS_M;
        return if is_at_mouth { (Way::Porch, over_m) } else { (Way::Open, goal_m) };
    };
    let goal_bay = there.filter(|it| core::ptr::eq(it.passage.cave, passage.cave)).map(|it| it.bay);
    let outside_m = if here.is_some() { goal_m } else { at_m };
    let cost_m = |(lip, _): (usize, i8)| {
        (passage.sections[lip].middle_m() - outside_m).magnitude()
            + BAY_M * lip.abs_diff(bay) as f32
    };
    let [first, second] = passage.mouths();
    let (lip, inward) = if cost_m(first) < cost_m(second) { first } else { second };

    let (bays, mut step) = match (here, goal_bay) {
        (Some(vault), _) => {
            let is_back = goal_bay.map_or(inward > 0, |goal_bay| goal_bay < bay);
            (bay as f32 + vault.share(at_m.truncate()), if is_back { -1.0 } else { 1.0 })
        }
        (None, _) => {
            let (section, step) = (&passage.sections[lip], f32::from(inward));
            let out_m = -step * section.to_local(at_m.truncate()).y;
            let off_m = (at_m - on_axis_m(section, -step * out_m)).magnitude();
            if !(0.0..funnel_m).contains(&out_m)
                || off_m > 0.6 * section.height_m() + FUNNEL_SLOPE * out_m
            {
                let porch_m = on_axis_m(section, -step * PORCH_SHARE * funnel_m);
                let least_m = terrain.height_m(porch_m.truncate()) + 0.5 * section.height_m();
                return (Way::Porch, porch_m.with_z(max(porch_m.z, least_m)));
            }
            (lip as f32 - step * out_m / BAY_M, step)
        }
    };
    if sight.track.spec().drive.hovers() {
        let is_direct = |goal_bay: usize| {
            let own = if here.is_some() { bay } else { lip - usize::from(inward > 0) };
            let mut between = passage.sections[own.min(goal_bay) + 1..=own.max(goal_bay)].iter();
            (goal_bay as f32 - bays).abs() * BAY_M < DIRECT_M
                && between.all(|section| passes(section, at_m, goal_m))
        };
        if goal_bay.is_some_and(is_direct) {
            return (Way::Direct, goal_m);
        }
        return (Way::Along, middle_m(&passage, bays + step * lead_m / BAY_M));
    }
    if here.is_some() {
        // It cannot turn round in here.
        step = 1f32.copysign(passage.sections[bay].forward().dot(sight.track.direction));
    }
    // It must be heading well for the next bend, so it flies beside the middle line and not at its goal.
    let mut aside_m = Vec3::ZERO;
    if let Some(vault) = there.filter(|_| goal_bay.is_some()) {
        let goal_bays = vault.bay as f32 + vault.share(goal_m.truncate());
        if (0.0..2.0 * lead_m).contains(&(step * (goal_bays - bays) * BAY_M)) {
            aside_m = goal_m - middle_m(&passage, goal_bays);
        }
    }
    (Way::Along, middle_m(&passage, bays + step * lead_m / BAY_M) + aside_m)
}

/// What takes a craft that cannot hover through a cave on its errand, if one is in the way.
#[inline(never)]
pub(super) fn winged_wish(errand: Errand, sight: Sight) -> Option<Wish> {
    let Sight { flight, task, terrain, track, .. } = sight;
    let runway_m = terrain.airfield().centre_m.extend(terrain.airfield().height_m);
    let goal_m = errand.place_m(flight, task).unwrap_or(runway_m);
    match way(goal_m, WINGED_LEAD_S * track.speed_mps, WINGED_FUNNEL_M, sight) {
        (Way::Open, _) => None,
        (Way::Porch, porch_m) => Some(cruise::towards(Goal::on_the_way(porch_m), track)),
        (Way::Along | Way::Direct, point_m) => {
            let arrival_s = clamp(track.distance_m(point_m) / track.speed_mps, 0.8, WINGED_LEAD_S);
            let turn_radps = track.steer_radps(WINGED_GAIN_PER_S, track.offset_m(point_m));
            let now_radps = track.turning * track.speed_mps / max(track.turn_radius_m, 1.0);
            let turn_radps = turn_radps + TURN_LEAD * (turn_radps - now_radps);
            let speed_mps = if track.glides { cruise::BEST_GLIDE_MPS } else { WINGED_MPS };
            Some(Wish::plain(turn_radps, (point_m.z - track.altitude_m) / arrival_s, speed_mps))
        }
    }
}

/// Whether a straight line goes through the middle part of a section, or ends near it.
fn passes(section: &Section, from_m: Vec3, to_m: Vec3) -> bool {
    let [from, to] = [from_m, to_m].map(|it| section.to_local(it.truncate()));
    let share = from.y.abs() / max((from.y - to.y).abs(), 0.1);
    let aside = lerp(from.x, to.x, share) / section.half_width_m();
    let up = (lerp(from_m.z, to_m.z, share) - section.middle_m().z) / (0.5 * section.height_m());
    to.y.abs() < BAY_M || aside * aside + up * up < ROOM_SHARE * ROOM_SHARE
}

/// The point so many bays along a cave's middle line, which runs on straight beyond its lips.
fn middle_m(passage: &Passage, bays: f32) -> Vec3 {
    let inside = passage.inside();
    let within = clamp(bays, inside.start as f32, inside.end as f32);
    let bay = updraft_math::to_integer::<usize>(within).min(inside.end - 1);
    let [near_m, far_m] =
        [bay, bay + 1].map(|it| on_axis_m(&passage.sections[it], (bays - within) * BAY_M));
    near_m.lerp(far_m, min(within - bay as f32, 1.0))
}

fn on_axis_m(section: &Section, on_m: f32) -> Vec3 {
    section.middle_m() + (section.forward() * on_m).extend(0.0)
}
