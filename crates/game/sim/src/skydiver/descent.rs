//! A step of free fall or under the canopy. There are no forces: velocities are set or eased.

use core::f32::consts::FRAC_PI_2;

use updraft_math::{Magnitude, Vec2, Vec3, max, min, sin_cos, vec2, wrap_angle};

use super::{Skydiver, Stage};
use crate::craft::Controls;
use crate::curve;
use crate::decay::{lag, snap};

/// Above the cloud the diver stays this near to the start's vertical.
pub const LEASH_M: f32 = 20.0;
const FALL_TURN_RADPS: f32 = 1.5;
const BACK_STICK_SHARE: f32 = 0.75;
const TILT_LAG_PER_S: f32 = 3.0;
const SOMERSAULT_RADPS: f32 = 3.0;
/// The level speed at the best tilt, above the cloud.
const TRACK_MPS: f32 = 3.0;
/// Below it, that is multiplied by the height over this length, and by no less than the next.
const TRACK_SCALE_M: f32 = 20.0;
const LEAST_TRACK_SCALE: f32 = 20.0;
const FLAT_SINK_MPS: f32 = 22.0;
/// What falling feet first or head first adds.
const END_ON_SINK_MPS: f32 = 30.0;
const SPREAD_SINK_SHARE: f32 = 0.5;
const SPREAD_LAG_PER_S: f32 = 2.0;
const SINK_LAG_PER_S: f32 = 3.0;

const CANOPY_TURN_RADPS: f32 = 0.84;
const CANOPY_SPEED_MPS: f32 = 20.0;
const CANOPY_SINK_MPS: f32 = 10.0;
const CANOPY_LAG_PER_S: f32 = 1.0;
const FLARED_SPEED_MPS: f32 = 5.0;
/// A flare that is held this long has stalled the canopy fully.
pub const LONGEST_FLARE_S: f32 = 8.0;
const SINK_BY_FLARE: [(f32, f32); 5] =
    [(0.0, CANOPY_SINK_MPS), (1.0, 2.0), (2.0, 2.0), (4.0, 5.0), (LONGEST_FLARE_S, 20.0)];
/// The seconds of flare that the canopy recovers from in one.
const FLARE_RECOVERY: f32 = 3.478_261;

/// The sink at which a free fall settles, by the cosine of the tilt, unless the diver spreads out.
pub fn fall_sink_mps(tilt_cosine: f32) -> f32 {
    let end_on = snap(tilt_cosine * tilt_cosine);
    FLAT_SINK_MPS + END_ON_SINK_MPS * end_on * end_on
}

impl Skydiver {
    /// How fast full stick turns the diver now.
    pub fn full_turn_radps(&self) -> f32 {
        self.agility()
            * if self.stage == Stage::Canopy { CANOPY_TURN_RADPS } else { FALL_TURN_RADPS }
    }

    /// The level speed that the best tilt gives a free fall at this height.
    pub fn fastest_track_mps(&self) -> f32 {
        TRACK_MPS * self.track_scale()
    }

    /// The velocity at which the canopy settles in a wind with no flare: the part that goes where
    /// the diver faces, and the rest.
    pub fn canopy_trim_mps(&self, wind_mps: Vec3) -> (f32, Vec3) {
        let climb_mps = (wind_mps.z - CANOPY_SINK_MPS) * self.heft();
        (
            CANOPY_SPEED_MPS * self.agility(),
            (wind_mps.truncate() * self.agility()).extend(climb_mps),
        )
    }

    fn track_scale(&self) -> f32 {
        match self.stage == Stage::AboveCloud {
            true => 1.0,
            false => max(LEAST_TRACK_SCALE, self.body.position_m.z / TRACK_SCALE_M),
        }
    }

    /// How quickly this pilot sinks under the canopy.
    fn heft(&self) -> f32 {
        self.weight.pick([1.0, 0.85, 1.15])
    }

    pub(super) fn descend(&mut self, controls: Controls, wind_mps: Vec3, dt_s: f32) {
        match self.stage {
            Stage::AboveCloud | Stage::BelowCloud => self.fall(controls, dt_s),
            Stage::Canopy => self.glide(controls.throttle_up, wind_mps, dt_s),
        }
        self.body.tidy();
        self.body.position_m += self.body.velocity_mps * dt_s;
        if self.stage == Stage::AboveCloud {
            let astray_m = (self.body.position_m.truncate() - self.start_m).map(snap);
            let excess = 1.0 - LEASH_M / max(LEASH_M, astray_m.magnitude());
            self.body.position_m -= (astray_m * excess).extend(0.0);
        }
    }

    /// How quickly this pilot turns, and glides under the canopy.
    fn agility(&self) -> f32 {
        self.weight.pick([1.0, 1.15, 0.85])
    }

    /// Turns to the stick, and returns the level way ahead.
    fn turn(&mut self, rate_radps: f32, dt_s: f32) -> Vec2 {
        let turn_rad = rate_radps * self.agility() * self.stick.x * dt_s;
        self.heading_rad = snap(wrap_angle(self.heading_rad - turn_rad));
        let (sin, cos) = sin_cos(self.heading_rad);
        vec2(-sin, cos)
    }

    fn fall(&mut self, controls: Controls, dt_s: f32) {
        let ahead = self.turn(FALL_TURN_RADPS, dt_s);
        let push = if self.stick.y < 0.0 { BACK_STICK_SHARE * self.stick.y } else { self.stick.y };
        self.tilt_rad = snap(wrap_angle(match controls.throttle_down {
            true => self.tilt_rad + SOMERSAULT_RADPS * push * dt_s,
            false => lag(self.tilt_rad, FRAC_PI_2 * (1.0 + push), TILT_LAG_PER_S, dt_s),
        }));
        self.sink_share = match controls.throttle_up {
            true => lag(self.sink_share, SPREAD_SINK_SHARE, SPREAD_LAG_PER_S, dt_s),
            false => 1.0,
        };
        let (sin, cos) = sin_cos(self.tilt_rad);
        let (slant, sink_mps) = (snap(2.0 * sin * cos), self.sink_share * fall_sink_mps(cos));
        let climb_mps = lag(self.body.velocity_mps.z, -sink_mps, SINK_LAG_PER_S, dt_s);
        self.body.velocity_mps =
            (ahead * (-self.fastest_track_mps() * slant * slant.abs())).extend(climb_mps);
        if let Some(buffet) = &mut self.buffet {
            self.body.position_m += buffet.shift_m(dt_s);
        }
    }

    fn glide(&mut self, is_flaring: bool, wind_mps: Vec3, dt_s: f32) {
        let ahead = self.turn(CANOPY_TURN_RADPS, dt_s);
        (self.canopy_s, self.sink_share) = (self.canopy_s + dt_s, 1.0);
        let (speed_mps, sink_mps) = if is_flaring {
            self.flare_s = min(self.flare_s + dt_s, LONGEST_FLARE_S);
            (FLARED_SPEED_MPS, curve::sample(&SINK_BY_FLARE, self.flare_s))
        } else {
            self.flare_s = snap(max(0.0, self.flare_s - FLARE_RECOVERY * dt_s));
            (CANOPY_SPEED_MPS, CANOPY_SINK_MPS)
        };
        let level_mps = (ahead * speed_mps + wind_mps.truncate()) * self.agility();
        let climb_mps = (wind_mps.z - sink_mps) * self.heft();
        let velocity_mps = &mut self.body.velocity_mps;
        velocity_mps.x = lag(velocity_mps.x, level_mps.x, CANOPY_LAG_PER_S, dt_s);
        velocity_mps.y = lag(velocity_mps.y, level_mps.y, CANOPY_LAG_PER_S, dt_s);
        velocity_mps.z = lag(velocity_mps.z, climb_mps, SINK_LAG_PER_S, dt_s);
    }
}
