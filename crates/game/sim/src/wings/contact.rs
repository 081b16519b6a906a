//! What happens when the winged pilot meets the ground: perching, take-off, tumbles and wrecks.

use updraft_math::{Magnitude, Vec3, max, min};

use super::airborne::YAW_RADPS2;
use super::flapping::Stroke;
use super::{Wings, geometry};
use crate::belt::Solid;
use crate::chance;
use crate::craft::{Crash, Event, Events, State, Touchdown, report};
use crate::decay::{lag, snap, snap_vector};
use crate::glider::{LANDING_LIMIT_MPS, control_power};
use crate::ground::{Ground, ride};
use crate::probes::{Nearest, Probes};

/// A perched pilot takes off once the effort passes this.
pub const TAKE_OFF_EFFORT: f32 = 1.9;
/// Gravity is eased for this long after take-off, and the ground is harmless for the first part.
const RISING_S: f32 = 2.5;
const HARMLESS_S: f32 = 1.5;
const PERCHED_DECAY_PER_S: f32 = 10.0;
const STRAIGHTENING_PER_S: f32 = 8.0;
/// A perch that drops away by more than this in a step has gone.
const GREATEST_DROP_M: f32 = 0.5;
const BOUNCE: f32 = 0.5;
const TUMBLE_S: f32 = 3.75;
/// A wall that is met more slowly than this is only brushed.
const BRUSHING_MPS: f32 = 6.0;

impl Wings {
    /// Meets a wall or a ceiling, which [`Ground`] does not know of: a bounce, and a tumble unless
    /// it is slow.
    pub fn hit_wall(&mut self, solid: Solid) -> Events {
        let mut events = Events::new();
        let closing_mps = (solid.velocity_mps - self.body.velocity_mps).dot(solid.normal);
        self.bounce(solid, BOUNCE);
        if self.state.crash().is_none() && closing_mps > BRUSHING_MPS {
            self.start_tumbling(Crash::Obstacle, &mut events);
        }
        events
    }

    /// Bounces off something harmless, and keeps `share` of the speed.
    pub fn bounce(&mut self, solid: Solid, share: f32) {
        if !matches!(self.state, State::Wrecked(_)) {
            self.body.position_m = solid.clear_m;
            self.body.bounce(snap_vector(solid.normal), snap(share), solid.velocity_mps);
            self.body.tidy();
        }
    }

    /// Settles whatever the move from `from_m` ran into.
    pub(super) fn collide(&mut self, from_m: Vec3, ground: &dyn Ground, events: &mut Events) {
        let probes = Probes { arms_m: &geometry::probes_m(self.lean_rad), wades: false };
        let Some(Nearest { is_feet, below, .. }) = probes.sweep(&mut self.body, from_m, ground)
        else {
            return;
        };
        if let Some(crash) = Crash::from_touching(below.surface) {
            return self.wreck(crash, events);
        }
        let place_m = self.body.position_m.truncate();
        let ground_mps = ground.velocity_mps(place_m);
        let relative_mps = snap_vector(self.body.velocity_mps - ground_mps);
        if self.state == State::Airborne {
            if self.rising_s > RISING_S - HARMLESS_S {
                let closing_mps = snap(max(0.0, -relative_mps.dot(below.normal)));
                return self.body.velocity_mps += below.normal * closing_mps;
            }
            let fastest_mps = max(relative_mps.z.abs(), relative_mps.truncate().magnitude());
            if is_feet && fastest_mps < LANDING_LIMIT_MPS {
                let (closing_speed_mps, surface) = (max(0.0, -relative_mps.z), below.surface);
                report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
                report(events, Event::Stopped);
                (self.state, self.stroke, self.rising_s) = (State::AtRest, Stroke::at(0.0), 0.0);
                self.body.halt();
                return self.body.velocity_mps = ground_mps;
            }
            let crash = if is_feet { Crash::LandedTooFast } else { Crash::WingHit };
            self.start_tumbling(crash.or_slope(below.normal, relative_mps), events);
        }
        self.body.bounce(below.normal, BOUNCE, ground_mps);
    }

    /// Stands for a step, straightening up and turning on the spot, or takes off.
    pub(super) fn perch(&mut self, ground: &dyn Ground, dt_s: f32, events: &mut Events) {
        let body = &mut self.body;
        body.velocity_mps = ride(&mut body.position_m, ground, dt_s);
        body.rate_radps = body.rate_radps.map(|rate| lag(rate, 0.0, PERCHED_DECAY_PER_S, dt_s));
        body.rate_radps.z -= YAW_RADPS2 * control_power(self.weight) * self.stick.x * dt_s;
        let up = body.rotation.z_axis;
        let up = snap_vector(up + (Vec3::Z - up) * min(1.0, STRAIGHTENING_PER_S * dt_s));
        body.stand_on(snap_vector(up.direction_or(Vec3::Z)));
        body.turn(dt_s);
        self.lean_rad = lag(self.lean_rad, 0.0, STRAIGHTENING_PER_S, dt_s);

        let probes = Probes { arms_m: &geometry::probes_m(self.lean_rad), wades: false };
        let height_m = probes.lowest(body, ground).height_m;
        if height_m <= GREATEST_DROP_M {
            body.position_m.z -= height_m;
        }
        if self.stroke.effort > TAKE_OFF_EFFORT || height_m > GREATEST_DROP_M {
            (self.state, self.rising_s, self.has_flown) = (State::Airborne, RISING_S, true);
            report(events, Event::TakeOff);
        }
    }

    fn start_tumbling(&mut self, crash: Crash, events: &mut Events) {
        (self.state, self.wrecked_in_s) = (State::Tumbling(crash), TUMBLE_S);
        self.stroke = Stroke::at(0.0);
        chance::spin(&mut self.body);
        report(events, Event::Tumble(crash));
    }

    pub(super) fn wreck(&mut self, crash: Crash, events: &mut Events) {
        (self.state, self.stroke) = (State::Wrecked(crash), Stroke::at(0.0));
        self.body.halt();
        report(events, Event::Wreck(crash));
    }
}
