//! A ball or a balloon that falls slowly, and never stops bouncing.

use updraft_island::MAP_HALF_M;
use updraft_math::{Vec3, clamp, max};
use updraft_sim::ground::Ground;
use updraft_world::space::{Layers, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use crate::Digest;

/// The share of its speed that a bounce leaves it.
const BOUNCE: f32 = 0.8;
/// After a hop of under the first of each pair it has the second instead, and so never settles.
const LOW_BOUNCES: [(f32, f32); 2] = [(10.0, 1.25), (11.0, 1.0)];
/// A gentler touch than this bounces as if it were this hard.
const LEAST_IMPACT_MPS: f32 = 5.0;
/// It looks for buildings once in this many steps, which is enough at its speeds.
const LOOK_STEPS: u8 = 4;

/// How something falls and slows.
pub(super) struct Lightness {
    pub gravity_mps2: f32,
    /// The drag along each level axis, for each square of the speed along it.
    pub drag_per_m: f32,
}

/// Something that bounces about. Wind never moves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bouncer {
    /// Its middle.
    pub centre_m: Vec3,
    /// How it moves.
    pub velocity_mps: Vec3,
    /// The highest that its middle has been since it last met the ground.
    peak_m: f32,
    steps_to_look: u8,
}

impl Bouncer {
    /// Those with different `turn`s look for buildings in different steps.
    pub(super) fn thrown(centre_m: Vec3, velocity_mps: Vec3, turn: u8) -> Self {
        Self { centre_m, velocity_mps, peak_m: centre_m.z, steps_to_look: turn % LOOK_STEPS }
    }

    #[inline(never)]
    pub(super) fn step(&mut self, lightness: &Lightness, radius_m: f32, terrain: &Terrain) {
        let level_mps = self.velocity_mps.truncate();
        let drag_mps2 = level_mps * level_mps.abs() * lightness.drag_per_m;
        self.velocity_mps -= drag_mps2.extend(lightness.gravity_mps2) * STEP_S;
        if self.steps_to_look == 0 {
            let ahead_m = self.centre_m + self.velocity_mps * (f32::from(LOOK_STEPS) * STEP_S);
            let way = Sweep::ball(self.centre_m, ahead_m, radius_m);
            if let Some(hit) = terrain.space().sweep(&way, Layers::BUILDINGS) {
                self.bounce(hit.normal, BOUNCE);
            }
        }
        self.steps_to_look = (self.steps_to_look + LOOK_STEPS - 1) % LOOK_STEPS;

        let to_m = self.centre_m + self.velocity_mps * STEP_S;
        let place_m = to_m.truncate().map(|it| clamp(it, -MAP_HALF_M, MAP_HALF_M));
        let lowest_m = terrain.height_m(place_m) + radius_m;
        self.centre_m = place_m.extend(max(to_m.z, lowest_m));
        if to_m.z < lowest_m {
            let low = LOW_BOUNCES.iter().find(|it| self.peak_m - lowest_m < it.0);
            self.bounce(terrain.at(place_m).normal, low.map_or(BOUNCE, |it| it.1));
            self.peak_m = lowest_m;
        }
        self.peak_m = max(self.peak_m, self.centre_m.z);
        self.velocity_mps = self.velocity_mps.map(|it| if it.abs() < 1e-4 { 0.0 } else { it });
    }

    fn bounce(&mut self, normal: Vec3, share: f32) {
        let closing_mps = -self.velocity_mps.dot(normal);
        if closing_mps > 0.0 {
            let kick_mps = normal * (2.0 * max(closing_mps, LEAST_IMPACT_MPS));
            self.velocity_mps = (self.velocity_mps + kick_mps) * share;
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.numbers(self.centre_m.extend(self.peak_m).to_array());
        digest.numbers(self.velocity_mps.extend(self.steps_to_look.into()).to_array());
    }
}
