//! The whole state as a list of numbers, for comparing two machines bit for bit.

use super::Gyro;
use super::assists::Assist;
use super::body::Body;
use crate::craft::Engine;
use crate::craft::{Attitude, State};

impl Gyro {
    /// Calls `visit` with every number of the craft's state, always in the same order.
    /// Flags and choices appear as small whole numbers.
    pub fn visit_state(&self, mut visit: impl FnMut(f32)) {
        // Without `..`, a new field does not compile until it is listed here.
        let Self {
            weight,
            ceiling,
            state,
            body: Body { position_m, velocity_mps, attitude, rotation, rate_radps },
            engine: Engine { running, power, fuel },
            stick,
            relative_air_mps,
            assist,
            trip,
            has_flown,
            knocked,
            throttle_was_up,
            was_refuelling,
            unloaded_share,
            lift_returns_in_s,
            knock_counts_in_s,
            wrecked_in_s,
        } = *self;
        let Attitude { heading_rad, pitch_rad, roll_rad } = attitude;
        let state = match state {
            State::Airborne => [0, 0],
            State::OnWheels => [1, 0],
            State::Tumbling(crash) => [2, crash as u8],
            State::Wrecked(crash) => [3, crash as u8],
            State::AtRest => [4, 0],
        };
        let assist = match assist {
            Assist::None => [0.0; 3],
            Assist::Settling => [1.0, 0.0, 0.0],
            Assist::Levelling { from_mps, elapsed_s } => [2.0, from_mps, elapsed_s],
            Assist::Descent { upward_mps2 } => [3.0, upward_mps2, 0.0],
        };
        let groups: [&[f32]; 11] = [
            &[weight as u8, ceiling as u8, trip as u8, state[0], state[1]].map(f32::from),
            &[running, has_flown, knocked, throttle_was_up, was_refuelling].map(f32::from),
            &position_m.to_array(),
            &velocity_mps.to_array(),
            &[heading_rad, pitch_rad, roll_rad],
            &rotation.to_cols_array(),
            &rate_radps.to_array(),
            &relative_air_mps.to_array(),
            &[stick.x, stick.y, power, fuel],
            &assist,
            &[unloaded_share, lift_returns_in_s, knock_counts_in_s, wrecked_in_s],
        ];
        groups.into_iter().flatten().for_each(|&number| visit(number));
    }
}
