//! The jostling of free fall.

use fastrand::Rng;
use updraft_math::{Vec3, vec3};

use crate::decay::{UPDATE_S, lag, run_down, snap_vector};

const LAG_PER_S: f32 = 10.0;
const DRIFT_MPS: f32 = 0.5;

/// A drift that chases seeded random gusts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Buffet {
    seed: u64,
    gust: Vec3,
    felt: Vec3,
    draws_in_s: f32,
}

impl Buffet {
    pub const fn new(seed: u64) -> Self {
        Self { seed, gust: Vec3::ZERO, felt: Vec3::ZERO, draws_in_s: 0.0 }
    }

    /// How far it moves a diver in this step.
    pub fn shift_m(&mut self, dt_s: f32) -> Vec3 {
        if self.draws_in_s == 0.0 {
            let mut rng = Rng::with_seed(self.seed);
            self.gust = snap_vector(Vec3::from([(); 3].map(|()| rng.f32() - 0.5)));
            (self.seed, self.draws_in_s) = (rng.get_seed(), UPDATE_S);
        }
        run_down(&mut self.draws_in_s, dt_s);
        let axis = |axis: usize| lag(self.felt[axis], self.gust[axis], LAG_PER_S, dt_s);
        self.felt = snap_vector(vec3(axis(0), axis(1), axis(2)));
        self.felt * (DRIFT_MPS * dt_s)
    }

    pub fn visit(self, visit: &mut impl FnMut(f32)) {
        let Self { seed, gust, felt, draws_in_s } = self;
        let groups: [&[f32]; 4] =
            [&seed.to_be_bytes().map(f32::from), &gust.to_array(), &felt.to_array(), &[draws_in_s]];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
