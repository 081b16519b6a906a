//! A shot over the island, and what stops it.

use core::fmt;

use heapless::Vec;
use updraft_formats::cannon::{Look, MOST_TARGETS, Target};
use updraft_math::{Magnitude, Vec2, Vec3, max, vec2};
use updraft_sim::air::Thermal;
use updraft_sim::ballistics::{self, Projectile, Wind};
use updraft_wording::{Units, Whole};
use updraft_world::space::{Hit, Layers, Sweep};
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

use super::event::Struck;

/// No building or bridge stands taller.
pub(super) const TALLEST_M: f32 = 110.0;
const SHOT_RADIUS_M: f32 = 0.5;
/// A miss to one side by less than this is not worth telling.
const ON_LINE_M: f32 = 1.0;
/// A shot that the air has kept up for this long is given up.
const LIFE_TICKS: u32 = 100 * STEPS_PER_S;

/// The wind, and the thermals over the fires.
#[derive(Clone, Debug, Default)]
pub(super) struct Air {
    pub wind_mps: Vec3,
    pub fires: Vec<Thermal, MOST_TARGETS>,
}

impl Wind for Air {
    fn at(&self, position_m: Vec3) -> Vec3 {
        self.fires.iter().fold(self.wind_mps, |sum, fire| sum + fire.velocity_at(position_m))
    }
}

/// What is fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Round {
    pub projectile: Projectile,
    /// From 0 for the lightest to 1 for the heaviest.
    pub heft: f32,
    pub is_pilot: bool,
}

/// A shell or a pilot in the air.
#[derive(Clone, Copy, Debug)]
pub struct Flier {
    pub(super) flight: ballistics::Shot,
    pub(super) round: Round,
    /// How many were fired before it.
    pub(super) number: u16,
    pub(super) fired_tick: u32,
    pub(super) age_ticks: u32,
    /// The energy that the computer gave for the middle of its target. It bursts a little short of
    /// that, and must not bounce off for the difference.
    pub(super) promised_j: f32,
    /// The target that it was fired at.
    pub(super) target: usize,
}

impl Flier {
    /// Where it is.
    pub fn position_m(&self) -> Vec3 {
        self.flight.now().position_m
    }

    /// How it moves.
    pub fn velocity_mps(&self) -> Vec3 {
        self.flight.now().velocity_mps
    }

    /// Its kinetic energy.
    pub fn energy_j(&self) -> f32 {
        self.flight.energy_j()
    }

    /// How long it has flown.
    pub fn age_s(&self) -> f32 {
        self.age_ticks as f32 * STEP_S
    }

    /// From 0 for the lightest shell to 1 for the heaviest.
    pub fn heft(&self) -> f32 {
        self.round.heft
    }

    /// Whether it is a person.
    pub fn is_pilot(&self) -> bool {
        self.round.is_pilot
    }

    /// What it is judged to hit with.
    pub(super) fn impact_j(&self) -> f32 {
        max(self.energy_j(), self.promised_j)
    }

    pub(super) fn has_expired(&self) -> bool {
        self.age_ticks >= LIFE_TICKS
    }
}

/// Where a move hit a target.
pub(super) fn hit_on(target: &Target, path: &Sweep, gun_m: Vec3, time_s: f32) -> Option<Vec3> {
    let (at_m, track) = (path.to_m, &target.track);
    // Most targets are far away, and placing one that moves takes a sine.
    let reach_m = track.radius_m + target.radius_m + 10.0;
    if at_m.distance_squared(track.centre_m) > reach_m * reach_m {
        return None;
    }
    let centre_m = track.at(time_s);
    let hit_m = match target.look {
        Look::Bullseye => crossing_m(path.from_m, at_m, gun_m, centre_m)?,
        _ => path.nearest_m(centre_m),
    };
    (hit_m.distance_squared(centre_m) <= target.radius_m * target.radius_m).then_some(hit_m)
}

/// Where a move passes, either way, through the upright plane that faces the gun from `centre_m`.
pub(super) fn crossing_m(from_m: Vec3, to_m: Vec3, gun_m: Vec3, centre_m: Vec3) -> Option<Vec3> {
    let [first_m, last_m] = [from_m, to_m].map(|at_m| miss_m(at_m, gun_m, centre_m).y);
    ((first_m < 0.0) != (last_m < 0.0))
        .then(|| from_m.lerp(to_m, first_m.abs() / max((last_m - first_m).abs(), 1e-6)))
}

/// How far a place is to the right of a target and beyond it, as the gun sees them.
#[inline(never)]
pub(super) fn miss_m(at_m: Vec3, gun_m: Vec3, target_m: Vec3) -> Vec2 {
    let ahead = (target_m - gun_m).truncate().direction_or(Vec2::Y);
    let offset_m = (at_m - target_m).truncate();
    vec2(offset_m.perp_dot(ahead), offset_m.dot(ahead))
}

/// The path of a shot that flew for `duration_s`.
pub(super) fn path(from_m: Vec3, to_m: Vec3, duration_s: f32) -> Sweep {
    Sweep::point(from_m, to_m).with_margin(SHOT_RADIUS_M).lasting(duration_s)
}

/// How far above the land or the sea a path ends, and what stops it on the way.
pub(super) fn probe(terrain: &Terrain, path: &Sweep) -> (f32, Option<Hit>) {
    let clearance_m = path.to_m.z - terrain.height_m(path.to_m.truncate());
    let layers = if clearance_m < TALLEST_M { Layers::all() } else { Layers::STRUCTURES };
    (clearance_m, terrain.space().sweep(path, layers))
}

/// The end of a shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub at_m: Vec3,
    pub on: Struck,
    /// The target that it hit.
    pub target: Option<usize>,
    pub energy_j: f32,
    /// Whether the camera was following it.
    pub was_followed: bool,
}

/// A miss, in words.
pub(super) struct Miss {
    /// To the right, and beyond or above.
    by_m: Vec2,
    /// What to call too little and too much of the second.
    words: [&'static str; 2],
    units: Units,
}

impl Miss {
    /// Of a shot that came down to the right of its target and beyond it.
    pub fn on_ground(by_m: Vec2, units: Units) -> Self {
        Self { by_m, words: ["short", "long"], units }
    }

    /// Of one that passed to the right of its target and above it.
    pub fn in_air(by_m: Vec2, units: Units) -> Self {
        Self { by_m, words: ["low", "high"], units }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [across, along] = self.by_m.to_array().map(|by_m| Whole(self.units.length(by_m)));
        write!(formatter, "{along} {}, ", self.words[usize::from(self.by_m.y > 0.0)])?;
        match self.by_m.x {
            right_m if right_m < -ON_LINE_M => write!(formatter, "{across} left"),
            right_m if right_m > ON_LINE_M => write!(formatter, "{across} right"),
            _ => formatter.write_str("on line"),
        }
    }
}
