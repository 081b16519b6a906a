//! What happens when the belt's pilot meets something: landings, bumps, standing and tumbles.

use updraft_math::{Magnitude, Vec3, clamp, min};

use super::Belt;
use super::geometry::{origin_height_m, probes_m};
use crate::chance;
use crate::craft::{Crash, Event, Events, Knock, Part, State, Touchdown, report};
use crate::decay::{UPDATE_S, kept_share, lag, snap, snap_vector};
use crate::ground::{Ground, Surface};
use crate::probes::{Nearest, Probes};

/// The fastest that the feet can meet the ground, into it or along it, without bouncing off.
pub const SOFT_LANDING_MPS: f32 = 7.93;
/// Any blow faster than this is a tumble.
pub const TUMBLE_MPS: f32 = 21.8;
/// While the pilot pitches faster than this, the target and open pads are plain ground.
pub const STEADY_PITCH_RADPS: f32 = 0.11;

const GLANCING_BOUNCE: f32 = 0.4;
const FOOT_BOUNCE: f32 = 0.2;
const BUMP_INTERVAL_S: f32 = 0.3;
/// The feet have left the ground once they are this high. A standing pilot falls off such an edge.
const CLEAR_M: f32 = 0.5;
/// A standing pilot keeps this share of their speed each update, less the cosine of the slope.
const SLIP: f32 = 1.9;
/// The cosine of 5°. On gentler ground a pilot who is this slow stands still.
const LEVEL: f32 = 0.996;
const STILL_MPS: f32 = 0.3;
const TUMBLE_S: f32 = 3.75;
const SPIN_DECAY_PER_S: f32 = 0.1;

/// What the ground under the pilot means to the flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    /// Nothing: coming down on it is a bump.
    #[default]
    Plain,
    /// The landing target: coming down on it is a [`Touchdown`].
    Target,
    /// A pad that a gentle touch clears, with no bump.
    OpenPad,
    /// A pad that throws the pilot back as fast as they came.
    LockedPad,
}

/// Something solid that [`Ground`] does not know of, where the pilot met it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// A place for the origin that is outside it.
    pub clear_m: Vec3,
    /// The unit normal out of it.
    pub normal: Vec3,
    /// How it moves.
    pub velocity_mps: Vec3,
}

impl Belt {
    /// Meets a wall or a ceiling: a bump and a bounce, or a tumble if it is too fast.
    pub fn hit_wall(&mut self, solid: Solid) -> Events {
        let mut events = Events::new();
        let closing_mps = (solid.velocity_mps - self.body.velocity_mps).dot(solid.normal);
        if self.state == State::Airborne && closing_mps > 0.0 {
            match closing_mps > TUMBLE_MPS {
                true => self.start_tumbling(Crash::Obstacle, &mut events),
                false => self.bump(Part::Body, closing_mps, &mut events),
            }
        }
        self.bounce(solid, GLANCING_BOUNCE);
        events
    }

    /// [`Belt::hit_wall`] head on, for a solid whose normal is not known.
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        let normal = snap_vector(solid_mps - self.body.velocity_mps).direction_or(Vec3::Z);
        self.hit_wall(Solid { clear_m, normal, velocity_mps: solid_mps })
    }

    /// Bounces off a ball or a pad's underside at no cost, and keeps `share` of the speed.
    pub fn bounce(&mut self, solid: Solid, share: f32) {
        if !matches!(self.state, State::Wrecked(_)) {
            self.body.position_m = solid.clear_m;
            let share = snap(clamp(share, 0.0, 1.0));
            self.body.bounce(snap_vector(solid.normal), share, solid.velocity_mps);
            self.body.tidy();
        }
    }

    /// Is thrown off a treetop from `clear_m`, any way round, which is a bump.
    pub fn hit_treetop(&mut self, clear_m: Vec3) -> Events {
        let mut events = Events::new();
        if self.state == State::Airborne {
            self.bump(Part::Body, self.body.velocity_mps.magnitude(), &mut events);
        }
        if matches!(self.state, State::Airborne | State::Tumbling(_)) {
            self.body.position_m = snap_vector(clear_m);
            chance::throw_off(&mut self.body);
        }
        events
    }

    /// Settles whatever the move from `from_m` ran into.
    pub(super) fn collide(
        &mut self,
        from_m: Vec3,
        ground: &dyn Ground,
        footing: Footing,
        events: &mut Events,
    ) {
        let probes = Probes { arms_m: &probes_m(self.weight), wades: true };
        let touch = probes.sweep(&mut self.body, from_m, ground);
        let place_m = self.body.position_m.truncate();
        if let Some(touch) = touch {
            self.hit(&touch, ground.velocity_mps(place_m), footing, events);
            self.is_clear = false;
        } else if !self.is_clear && self.state == State::Airborne {
            let feet_m = self.body.position_m.z - origin_height_m(self.weight);
            self.is_clear = feet_m - ground.height_m(place_m) > CLEAR_M;
            if self.is_clear {
                (self.has_flown, self.may_land) = (true, true);
                if !core::mem::replace(&mut self.is_aloft, true) {
                    report(events, Event::TakeOff);
                }
            }
        }
    }

    fn hit(&mut self, touch: &Nearest, ground_mps: Vec3, footing: Footing, events: &mut Events) {
        let (normal, surface) = (touch.below.normal, touch.below.surface);
        if let Some(crash) = Crash::from_touching(surface) {
            return self.wreck(crash, events);
        }
        let relative_mps = snap_vector(self.body.velocity_mps - ground_mps);
        let closing_mps = snap(-relative_mps.dot(normal));
        if closing_mps <= 0.0 {
            return;
        }
        let skids = snap_vector(relative_mps + normal * closing_mps).magnitude() > SOFT_LANDING_MPS;
        let is_hard = closing_mps > SOFT_LANDING_MPS;
        let part = if touch.is_feet { Part::Feet } else { Part::Body };
        let footing = self.counted(footing);
        let (bumps, share) = if self.state != State::Airborne {
            (false, GLANCING_BOUNCE)
        } else if footing == Footing::LockedPad {
            (false, 1.0)
        } else if closing_mps > TUMBLE_MPS {
            self.start_tumbling(Crash::BodyTooFast.or_slope(normal, relative_mps), events);
            (false, GLANCING_BOUNCE)
        } else if !touch.is_feet {
            (self.is_clear, GLANCING_BOUNCE)
        } else if skids {
            (is_hard, GLANCING_BOUNCE)
        } else {
            self.impact_mps = closing_mps;
            if footing == Footing::Target {
                return self.land(surface, ground_mps, events);
            }
            if !is_hard {
                self.is_on_open_pad = footing == Footing::OpenPad;
                if self.throttle == 0.0 {
                    (self.state, self.is_aloft) = (State::OnWheels, false);
                    self.body.velocity_mps += normal * closing_mps;
                }
            }
            (is_hard || (self.is_clear && !self.is_on_open_pad), FOOT_BOUNCE)
        };
        if bumps {
            self.bump(part, closing_mps, events);
        }
        if !self.is_standing() {
            self.body.bounce(normal, share, ground_mps);
        }
    }

    /// What `footing` counts as now. The target does not until the pilot has been in the air.
    fn counted(&self, footing: Footing) -> Footing {
        let is_steady = self.body.rate_radps.x.abs() <= STEADY_PITCH_RADPS;
        match footing {
            Footing::Target if is_steady && self.may_land => footing,
            Footing::OpenPad if is_steady => footing,
            Footing::LockedPad => footing,
            Footing::Plain | Footing::Target | Footing::OpenPad => Footing::Plain,
        }
    }

    fn land(&mut self, surface: Surface, ground_mps: Vec3, events: &mut Events) {
        let (closing_speed_mps, place_m) = (self.impact_mps, self.body.position_m.truncate());
        report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
        report(events, Event::Stopped);
        (self.state, self.throttle, self.pitch_swing_radps) = (State::AtRest, 0.0, 0.0);
        (self.has_landed, self.may_land, self.is_aloft) = (true, false, false);
        self.body.halt();
        self.body.velocity_mps = ground_mps;
    }

    /// Keeps a standing pilot on the ground, after a step in axes that move with it.
    pub(super) fn keep_footing(
        &mut self,
        from_m: Vec3,
        ground: &dyn Ground,
        footing: Footing,
        dt_s: f32,
        events: &mut Events,
    ) {
        let probes = Probes { arms_m: &probes_m(self.weight), wades: true };
        let stride_m = snap_vector(self.body.position_m - from_m).magnitude();
        let Nearest { height_m, below, .. } = probes.lowest(&self.body, ground);
        if height_m > CLEAR_M + stride_m {
            return self.state = State::Airborne;
        }
        self.body.position_m.z -= height_m;
        if let Some(crash) = Crash::from_touching(below.surface) {
            return self.wreck(crash, events);
        }
        let (velocity_mps, normal) = (self.body.velocity_mps, below.normal);
        let sliding_mps = snap_vector(velocity_mps - normal * snap(velocity_mps.dot(normal)));
        self.body.velocity_mps = sliding_mps * kept_share(min(1.0, SLIP - normal.z), dt_s);
        let speed_mps = snap_vector(self.body.velocity_mps).magnitude();
        let footing = self.counted(footing);
        self.is_on_open_pad = footing == Footing::OpenPad;
        if footing == Footing::Target && speed_mps <= SOFT_LANDING_MPS {
            self.land(below.surface, Vec3::ZERO, events);
        } else if normal.z > LEVEL && speed_mps < STILL_MPS {
            self.body.velocity_mps = Vec3::ZERO;
            if core::mem::replace(&mut self.state, State::AtRest) != State::AtRest {
                report(events, Event::Stopped);
            }
        } else {
            self.state = State::OnWheels;
        }
    }

    fn bump(&mut self, part: Part, closing_speed_mps: f32, events: &mut Events) {
        self.stunned_s = UPDATE_S;
        if self.bump_counts_in_s == 0.0 {
            self.bump_counts_in_s = BUMP_INTERVAL_S;
            report(events, Event::Knock(Knock { part, closing_speed_mps }));
        }
    }

    fn start_tumbling(&mut self, crash: Crash, events: &mut Events) {
        (self.state, self.wrecked_in_s) = (State::Tumbling(crash), TUMBLE_S);
        (self.throttle, self.hold) = (0.0, 0.0);
        chance::spin(&mut self.body);
        report(events, Event::Tumble(crash));
    }

    /// Falls out of control for a step.
    pub(super) fn tumble(&mut self, dt_s: f32) {
        let drag_mps2 = self.drag_mps2(self.body.local(self.body.velocity_mps));
        let body = &mut self.body;
        body.position_m += body.velocity_mps * dt_s;
        body.velocity_mps += body.rotation * (drag_mps2 + body.gravity_mps2()) * dt_s;
        body.rate_radps = body.rate_radps.map(|rate| lag(rate, 0.0, SPIN_DECAY_PER_S, dt_s));
        body.turn(dt_s);
    }

    pub(super) fn wreck(&mut self, crash: Crash, events: &mut Events) {
        (self.state, self.throttle, self.hold) = (State::Wrecked(crash), 0.0, 0.0);
        self.body.halt();
        report(events, Event::Wreck(crash));
    }
}
