//! Where a jump will come down.

use updraft_math::{Vec3, max, min, to_integer};

use super::jump::{Leap, pull_mps2};
use super::{BOOST_S, Boots, PACE, Phase};
use crate::body::held_wind;
use crate::craft::{Controls, shape};
use crate::decay::snap_vector;
use crate::ground::{Ground, GroundPoint};

/// The path is tested this often, and the stretch that ends underground is then halved.
const STRIDE_S: f32 = 0.125;
const STRIDES: u8 = 96;
const HALVINGS: u8 = 6;

/// Where a jump will come down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// The point of the ground.
    pub point_m: Vec3,
    /// What the ground is like there.
    pub ground: GroundPoint,
    /// The time in the air until then.
    pub in_s: f32,
}

impl Boots {
    /// Where the jump under way will come down if `controls` are held, in a steady wind and with
    /// steps of `dt_s`. On the ground it is the jump that the stick would give on the present
    /// heading. There is none during a mishap, or more than 12 s ahead.
    ///
    /// It asks for the ground's height eight times for each second in the air.
    pub fn predict_landing(
        &self,
        controls: Controls,
        wind_mps: Vec3,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Option<Landing> {
        let (dt_s, from_m) = (crate::held_step_s(dt_s), self.body.position_m);
        let (leap, velocity_mps, aloft_s) = match self.phase {
            Phase::Leaping => (self.leap, self.body.velocity_mps, self.phase_s),
            Phase::Crouching | Phase::Springing => {
                let normal = snap_vector(ground.at(from_m.truncate()).normal);
                let leap = Leap::aimed(self.heading_rad, normal, shape(controls.stick.y));
                (leap, self.body.velocity_mps + leap.velocity_mps(self.weight), 0.0)
            }
            Phase::Tumbling | Phase::Sliding | Phase::Fallen | Phase::Returning => return None,
        };
        let boosts = f32::from(leap.may_boost && controls.throttle_up);
        let boost_s =
            f32::from(to_integer::<u8>(max(0.0, BOOST_S - aloft_s) / dt_s)) * dt_s * boosts;
        let (pull_mps2, boost_mps2) =
            (pull_mps2(self.weight, held_wind(wind_mps)), leap.boost_mps2(self.weight));
        // The sum of the steps: how far a unit of acceleration for `lasting_s` has carried by `time_s`.
        let carried = |lasting_s: f32, time_s: f32| {
            PACE * PACE * lasting_s * (time_s - (lasting_s - dt_s) / 2.0)
        };
        let point_m = |time_s: f32| {
            let boosted_m = boost_mps2 * carried(min(time_s, boost_s), time_s);
            let pulled_m = pull_mps2 * carried(time_s, time_s);
            snap_vector(from_m + velocity_mps * (PACE * time_s) + pulled_m + boosted_m)
        };
        let is_under = |time_s: f32| {
            let point_m = point_m(time_s);
            point_m.z < ground.height_m(point_m.truncate())
        };
        let mut strides_s = (1..=STRIDES).map(|stride| f32::from(stride) * STRIDE_S);
        let (mut in_s, mut stretch_s) = (strides_s.find(|&time_s| is_under(time_s))?, STRIDE_S);
        for _ in 0..HALVINGS {
            stretch_s /= 2.0;
            if is_under(in_s - stretch_s) {
                in_s -= stretch_s;
            }
        }
        let place_m = point_m(in_s).truncate();
        let ground = ground.at(place_m);
        Some(Landing { point_m: place_m.extend(ground.height_m), ground, in_s })
    }
}
