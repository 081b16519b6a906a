//! How the glider's sail and its pilot move.

use core::f32::consts::TAU;

use updraft_math::{Magnitude, Vec3, clamp, max, min, wrap_angle};
use updraft_sim::craft::State;
use updraft_sim::glider::{self, Glider};
use updraft_world::step::{STEP_S, ease};

use crate::rules::Flight;

/// This much acceleration along the wing's up, beyond a steady glide's, fills the sail.
const FULL_FLEX_MPS2: f32 = 6.0;
/// An updraft this strong sets the sail fluttering as hard as it can.
const FULL_FLUTTER_MPS: f32 = 20.0;
const STRIDES_PER_S: f32 = 2.6;

/// The glider's sail and its pilot.
#[derive(Clone, Debug, Default)]
pub(super) struct Rigging {
    /// The last step's.
    velocity_mps: Vec3,
    was_flying: bool,
    pub flex: f32,
    pub flutter: f32,
    pub flare: f32,
    pub legs: f32,
    pub stride_rad: f32,
    pub shake: f32,
}

impl Rigging {
    #[inline(never)]
    pub fn step(&mut self, glider: &Glider, flight: &Flight) {
        let (state, velocity_mps) = (glider.state(), glider.velocity_mps());
        let gain_mps = if self.was_flying { velocity_mps - self.velocity_mps } else { Vec3::ZERO };
        (self.velocity_mps, self.was_flying) = (velocity_mps, state == State::Airborne);
        let (flex, flutter) = if state == State::Airborne {
            let load = gain_mps.dot(glider.rotation().z_axis) / (STEP_S * FULL_FLEX_MPS2);
            let air = flight.air();
            let lift = (air.thermal_mps + air.ridge_mps).abs() / FULL_FLUTTER_MPS;
            let rush = velocity_mps.magnitude() / glider::TOP_SPEED_MPS - 0.25;
            (clamp(load, -1.0, 1.0), max(rush + lift, f32::from(flight.is_stalling())))
        } else {
            (-0.6, 0.0)
        };
        ease(&mut self.flex, flex, 8.0);
        ease(&mut self.flutter, min(flutter, 1.0), 4.0);
        let is_on_foot = matches!(state, State::OnWheels | State::AtRest);
        let flare = if is_on_foot { 0.0 } else { max(glider.flare(), 0.0) };
        ease(&mut self.flare, flare, 10.0);
        let legs = if is_on_foot { 1.0 } else { min(flare / glider::LANDING_FLARE, 1.0) };
        ease(&mut self.legs, legs, 10.0);
        if state == State::OnWheels {
            self.stride_rad = wrap_angle(self.stride_rad + TAU * STRIDES_PER_S * STEP_S);
        } else {
            ease(&mut self.stride_rad, 0.0, 10.0);
        }
        self.shake = flight.buffet().abs();
    }
}
