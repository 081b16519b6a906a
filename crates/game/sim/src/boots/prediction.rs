//! Where a jump will go, and where it will come down.

use updraft_math::{Vec3, max, min, to_integer};

use super::jump::{Leap, pull_mps2};
use super::{BOOST_S, Boots, LEAST_FOOTING, PACE, Phase, aim_of};
use crate::body::held_wind;
use crate::craft::Controls;
use crate::decay::snap_vector;
use crate::ground::{Ground, GroundPoint, Surface};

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
    /// Whether any somersault is over by then.
    pub is_upright: bool,
}

impl Landing {
    /// Whether the pilot will bound on from it with no mishap. Water is none.
    pub fn is_sound(&self) -> bool {
        self.is_upright
            && self.ground.normal.z >= LEAST_FOOTING
            && self.ground.surface != Surface::Lava
    }
}

/// The path of the soles through the rest of a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    from_m: Vec3,
    velocity_mps: Vec3,
    pull_mps2: Vec3,
    boost_mps2: Vec3,
    boost_s: f32,
    righting_s: f32,
    dt_s: f32,
}

impl Arc {
    /// Where the soles are after so long.
    pub fn point_m(&self, time_s: f32) -> Vec3 {
        // The sum of the steps: how far a unit of acceleration for `lasting_s` has carried by then.
        let carried =
            |lasting_s: f32| PACE * PACE * lasting_s * (time_s - (lasting_s - self.dt_s) / 2.0);
        let boosted_m = self.boost_mps2 * carried(min(time_s, self.boost_s));
        let pulled_m = self.pull_mps2 * carried(time_s);
        snap_vector(self.from_m + self.velocity_mps * (PACE * time_s) + pulled_m + boosted_m)
    }

    /// Where it meets the ground, unless that is more than 12 s ahead.
    ///
    /// It asks for the ground's height eight times for each second in the air.
    pub fn landing(&self, ground: &impl Ground) -> Option<Landing> {
        let is_under = |time_s: f32| {
            let point_m = self.point_m(time_s);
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
        let place_m = self.point_m(in_s).truncate();
        let (ground, is_upright) = (ground.at(place_m), in_s >= self.righting_s);
        Some(Landing { point_m: place_m.extend(ground.height_m), ground, in_s, is_upright })
    }
}

impl Boots {
    /// The rest of the jump under way if `controls` are held, in a steady wind and with steps of
    /// `dt_s`. On the ground it is the jump that the stick would give on the present heading. There
    /// is none during a mishap.
    pub fn predict_arc(
        &self,
        controls: Controls,
        wind_mps: Vec3,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Option<Arc> {
        let (dt_s, from_m) = (crate::held_step_s(dt_s), self.body.position_m);
        let (leap, velocity_mps, aloft_s) = match self.phase {
            Phase::Leaping => (self.leap, self.body.velocity_mps, self.phase_s),
            Phase::Crouching | Phase::Springing => {
                let normal = snap_vector(ground.at(from_m.truncate()).normal);
                let leap = Leap::aimed(self.heading_rad, normal, aim_of(controls));
                (leap, self.body.velocity_mps + leap.velocity_mps(self.weight), 0.0)
            }
            Phase::Tumbling | Phase::Sliding | Phase::Fallen | Phase::Returning => return None,
        };
        let boosts = leap.may_boost && controls.throttle_up;
        let boosted_steps = to_integer::<u8>(max(0.0, BOOST_S - aloft_s) / dt_s) * u8::from(boosts);
        Some(Arc {
            from_m,
            velocity_mps,
            pull_mps2: pull_mps2(self.weight, held_wind(wind_mps)),
            boost_mps2: leap.boost_mps2(self.weight),
            boost_s: f32::from(boosted_steps) * dt_s,
            righting_s: leap.righting_s(self.weight, boosts),
            dt_s,
        })
    }

    /// Where [`Boots::predict_arc`] comes down.
    pub fn predict_landing(
        &self,
        controls: Controls,
        wind_mps: Vec3,
        ground: &impl Ground,
        dt_s: f32,
    ) -> Option<Landing> {
        self.predict_arc(controls, wind_mps, ground, dt_s)?.landing(ground)
    }
}
