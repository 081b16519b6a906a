//! Coming down, well or badly: landings, tumbles, slides, falls and getting wedged.

use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

use updraft_math::{Magnitude, Vec3, max, min};

use super::jump::Leap;
use super::{Boots, ORIGIN_HEIGHT_M, PACE, Phase};
use crate::belt::Solid;
use crate::chance;
use crate::craft::{Event, Events, GRAVITY_MPS2, Knock, Part, Touchdown, report};
use crate::decay::{run_down, snap, snap_vector};
use crate::ground::{Ground, GroundPoint, Surface};
use crate::probes::Probes;

/// The cosine of 45°, the steepest slope that can be landed on.
pub const LEAST_FOOTING: f32 = FRAC_1_SQRT_2;
/// The cosine of 25°. A tumble slides on down anything steeper.
const LEAST_BED: f32 = 0.906;
/// How long it takes to get up from a fall.
pub const GETTING_UP_S: f32 = 4.5;
/// A steep slope that is met faster than this throws the pilot off.
const BOUNCING_MPS: f32 = 15.0;
const BOUNCE: f32 = 0.35;
const FASTEST_SLIDE_MPS: f32 = 40.0;
/// A slide that leaves the ground by this much, beyond its stride, has gone over an edge.
const EDGE_M: f32 = 1.0;
/// A pilot who gets less far than this in that time is wedged, as is one whose mishap never ends.
const WEDGED_M: f32 = 3.0;
const WEDGED_S: f32 = 1.5;
const LONGEST_MISHAP_S: f32 = 12.0;

const SOLES: Probes = Probes { arms_m: &[Vec3::ZERO], wades: false };

/// A run of tumbles and slides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mishap {
    pub lasted_s: f32,
    /// When the pilot is next checked for being wedged, and where they were at the last check.
    pub checked_in_s: f32,
    pub checked_m: Vec3,
    /// The cosine of the steepest slope that ends it.
    pub stops_on: f32,
}

impl Boots {
    /// Bounces off a wall or an overhang with this `normal`, which [`Ground`] does not know of, to
    /// `clear_m` outside it, and tumbles. `solid_mps` is how that moves.
    pub fn hit_wall(&mut self, clear_m: Vec3, normal: Vec3, solid_mps: Vec3) -> Events {
        let events = self.knock_aside(clear_m);
        self.body.bounce(snap_vector(normal), BOUNCE, solid_mps / PACE);
        self.body.tidy();
        events
    }

    /// [`Boots::hit_wall`] head on, for a solid whose normal is not known.
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        let normal = snap_vector(solid_mps - self.velocity_mps()).direction_or(Vec3::Z);
        self.hit_wall(clear_m, normal, solid_mps)
    }

    /// Bounces off something harmless, and keeps `share` of the speed.
    pub fn bounce(&mut self, solid: Solid, share: f32) {
        self.body.position_m = solid.clear_m - Vec3::Z * ORIGIN_HEIGHT_M;
        self.body.bounce(snap_vector(solid.normal), snap(share), solid.velocity_mps / PACE);
        self.body.tidy();
    }

    /// Is thrown off a tree from `clear_m`, any way round, and tumbles.
    pub fn hit_treetop(&mut self, clear_m: Vec3) -> Events {
        let events = self.knock_aside(clear_m);
        chance::throw_off(&mut self.body);
        events
    }

    fn knock_aside(&mut self, clear_m: Vec3) -> Events {
        let mut events = Events::new();
        self.body.position_m = snap_vector(clear_m - Vec3::Z * ORIGIN_HEIGHT_M);
        self.lose_control(Phase::Tumbling, &mut events);
        events
    }

    /// Settles whatever the move from `from_m` ran into.
    pub(super) fn collide(&mut self, from_m: Vec3, ground: &dyn Ground, events: &mut Events) {
        let Some(touch) = SOLES.sweep(&mut self.body, from_m, ground) else { return };
        if self.comes_to_rest(touch.below, events) {
            return;
        }
        if snap_vector(self.body.velocity_mps).magnitude() > BOUNCING_MPS
            && touch.below.normal.z < LEAST_FOOTING
        {
            self.lose_control(Phase::Tumbling, events);
            self.body.bounce(touch.below.normal, BOUNCE, Vec3::ZERO);
        } else {
            self.lose_control(Phase::Sliding, events);
        }
    }

    /// Stops on the ground that has been met, unless it is too steep.
    fn comes_to_rest(&mut self, below: GroundPoint, events: &mut Events) -> bool {
        let is_leaping = self.phase == Phase::Leaping;
        if below.surface == Surface::Lava {
            self.knock(Part::Feet, events);
            self.go_back();
            return true;
        }
        if below.normal.z < if is_leaping { LEAST_FOOTING } else { self.mishap.stops_on } {
            return false;
        }
        let (surface, place_m) = (below.surface, self.body.position_m.truncate());
        let closing_speed_mps = snap(max(0.0, -self.velocity_mps().dot(below.normal)));
        report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
        let is_upright = is_leaping && self.attitude().pitch_rad.abs() <= FRAC_PI_4;
        let hops_on = is_upright || surface == Surface::Water;
        if is_leaping && !hops_on {
            self.knock(Part::Body, events);
        }
        self.settle(if hops_on { Phase::Crouching } else { Phase::Fallen });
        true
    }

    fn settle(&mut self, phase: Phase) {
        self.begin(phase);
        self.leap = Leap::default();
        self.body.halt();
    }

    fn go_back(&mut self) {
        self.settle(Phase::Returning);
        self.body.position_m = self.take_off_m;
    }

    fn knock(&self, part: Part, events: &mut Events) {
        let closing_speed_mps = snap_vector(self.velocity_mps()).magnitude();
        report(events, Event::Knock(Knock { part, closing_speed_mps }));
    }

    /// Starts to tumble or to slide. Only the first of a run of these is a knock.
    fn lose_control(&mut self, phase: Phase, events: &mut Events) {
        if !matches!(self.phase, Phase::Tumbling | Phase::Sliding) {
            self.knock(Part::Body, events);
            let (checked_m, stops_on) = (snap_vector(self.body.position_m), LEAST_FOOTING);
            self.mishap = Mishap { lasted_s: 0.0, checked_in_s: WEDGED_S, checked_m, stops_on };
            self.leap = Leap::default();
        }
        self.begin(phase);
        self.body.rate_radps = Vec3::ZERO;
        if phase == Phase::Tumbling {
            self.mishap.stops_on = LEAST_BED;
            chance::spin(&mut self.body);
            // The spin is stepped at the pace of the fall.
            self.body.rate_radps /= PACE;
        }
    }

    /// Tumbles or slides for a step, unless the pilot is wedged.
    pub(super) fn go_astray(&mut self, ground: &dyn Ground, dt_s: f32, events: &mut Events) {
        let (from_m, mishap) = (self.body.position_m, &mut self.mishap);
        mishap.lasted_s += dt_s;
        run_down(&mut mishap.checked_in_s, dt_s);
        if mishap.checked_in_s == 0.0 {
            let is_stuck = snap_vector(from_m - mishap.checked_m).magnitude() < WEDGED_M;
            if is_stuck || mishap.lasted_s > LONGEST_MISHAP_S {
                return self.go_back();
            }
            (mishap.checked_in_s, mishap.checked_m) = (WEDGED_S, from_m);
        }
        if self.phase == Phase::Sliding {
            self.slide(ground, PACE * dt_s, events);
        } else {
            self.body.fall(PACE * dt_s);
            self.collide(from_m, ground, events);
        }
    }

    /// Slides straight downhill.
    fn slide(&mut self, ground: &dyn Ground, paced_s: f32, events: &mut Events) {
        let normal = snap_vector(ground.at(self.body.position_m.truncate()).normal);
        let downhill = snap_vector(normal * normal.z - Vec3::Z).direction_or(Vec3::ZERO);
        let speed_mps = self.body.velocity_mps.magnitude() + GRAVITY_MPS2 * paced_s;
        let speed_mps = min(speed_mps, FASTEST_SLIDE_MPS);
        self.body.velocity_mps = snap_vector(downhill * speed_mps);
        self.body.position_m += self.body.velocity_mps * paced_s;
        let mut below = ground.at(self.body.position_m.truncate());
        if self.body.position_m.z - below.height_m > EDGE_M + speed_mps * paced_s {
            return self.lose_control(Phase::Tumbling, events);
        }
        (self.body.position_m.z, below.normal) = (below.height_m, snap_vector(below.normal));
        self.comes_to_rest(below, events);
    }
}
