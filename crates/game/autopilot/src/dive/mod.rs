//! The manner of a sky diver, who goes wherever the pointer leads: formations above the cloud, rings
//! in free fall, and all else under the canopy.

mod canopy;
mod formation;

use updraft_craft::Action;
use updraft_flight::{Deed, Objective};
use updraft_math::{Magnitude, Vec2, Vec3, clamp, max, min};
use updraft_sim::skydiver::{Skydiver, Stage};

use self::formation::Joiner;
use crate::navigator::Sight;
use crate::track::{Wish, angle_rad};

/// It makes for a point this far above what the canopy is to take it to, and as far short of it.
const OPENING_M: f32 = 140.0;
/// It would like to sink this fast, and uses no more than this share of its best speed ahead.
const EASY_SINK_MPS: f32 = 25.0;
const FASTEST_SHARE: f32 = 0.9;
/// It crosses a ring no slower than this, which would be to fall past it edge on.
const CROSSING_MPS: f32 = 35.0;
/// Nearer than this, a point no longer makes the path steeper.
const NEAREST_AIM_M: f32 = 60.0;
const TURN_GAIN_PER_S: f32 = 1.8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dive {
    joiner: Joiner,
}

impl Dive {
    pub fn wish(&mut self, diver: &Skydiver, sight @ Sight { flight, task, .. }: Sight) -> Wish {
        if let Some(joining) = flight.joining(task) {
            return self.joiner.wish(&joining, diver, sight.has_keys);
        }
        let deed = match flight.objective() {
            Some(Objective::Do(kind, index)) => {
                flight.item(task, kind, index).map(|item| item.deed)
            }
            _ => None,
        };
        let marker_m = flight.next_marker(task, sight.terrain).map(|marker| marker.place_m);
        let slab = sight.landing_slab();
        let place_m = marker_m.unwrap_or(slab.centre_m);
        let offset_m = place_m - diver.position_m();
        match (diver.stage(), deed) {
            (Stage::Canopy, _) if marker_m.is_some() => canopy::pass(place_m, diver, sight),
            (Stage::Canopy, _) => canopy::land(&slab, diver, sight),
            _ if flight.should_open() => {
                Wish { action: Action::Open, ..Wish::plain(0.0, 0.0, 0.0) }
            }
            // The group's spin, or nothing left to do but face the way and dive for the cloud.
            (Stage::AboveCloud, Some(Deed::Join)) => Wish::plain(0.0, -EASY_SINK_MPS, 0.0),
            (Stage::AboveCloud, _) => {
                Wish::plain(turn_radps(offset_m.truncate(), diver), -2.0 * EASY_SINK_MPS, 0.0)
            }
            (Stage::BelowCloud, Some(Deed::Thread(_))) => track(offset_m, CROSSING_MPS, diver),
            (Stage::BelowCloud, _) => {
                let (way, distance_m) =
                    (offset_m.truncate().direction_or(Vec2::Y), offset_m.truncate().magnitude());
                let ahead_m = max(distance_m - OPENING_M, 1.0);
                track((way * ahead_m).extend(offset_m.z + OPENING_M), 0.0, diver)
            }
        }
    }
}

/// The way that a diver's head points, however it is tilted.
fn facing(diver: &Skydiver) -> Vec2 {
    diver.rotation().x_axis.truncate().perp()
}

fn turn_radps(way: Vec2, diver: &Skydiver) -> f32 {
    TURN_GAIN_PER_S * angle_rad(facing(diver), way)
}

/// Falls along the straight line to a point.
fn track(offset_m: Vec3, least_mps: f32, diver: &Skydiver) -> Wish {
    let way = offset_m.truncate();
    let slope = clamp(-offset_m.z / max(way.magnitude(), NEAREST_AIM_M), 0.05, 20.0);
    let speed_mps =
        min(max(EASY_SINK_MPS / slope, least_mps), FASTEST_SHARE * diver.fastest_track_mps());
    // It turns before it speeds away.
    let share = clamp(facing(diver).dot(way.direction_or(Vec2::Y)), 0.0, 1.0);
    Wish::plain(
        turn_radps(way, diver),
        -slope * speed_mps * max(share, 0.5),
        share * share * speed_mps,
    )
}
