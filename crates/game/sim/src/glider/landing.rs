//! What happens when the glider meets the ground: landings, the run-out, tumbles and wrecks.

use updraft_math::{Magnitude, Vec2, Vec3, max, to_integer, vec3};

use super::geometry::{FEET_M, WING_M};
use super::{Glider, LANDING_LIMIT_MPS};
use crate::craft::{Crash, Event, Events, GRAVITY_MPS2, State, Touchdown, report};
use crate::decay::{snap, snap_vector};
use crate::ground::{Ground, GroundPoint, Surface};

/// From this height no part can reach ground of up to 80° of slope.
const OUT_OF_REACH_M: f32 = 30.0;
/// A long step is tested this often along its path, so that it cannot jump a crest.
const SWEEP_M: f32 = 2.0;
/// The cosine of 40°: nobody keeps their feet on anything steeper.
const LEAST_FOOTING: f32 = 0.766;

/// A runner loses this share of their speed each second, and this much besides.
const RUN_DRAG_PER_S: f32 = 1.2;
const RUN_BRAKE_MPS2: f32 = 4.0;
const STANDING_MPS: f32 = 1.5;
/// A runner follows the ground down from a pad, but flies off any higher edge.
const GREATEST_DROP_M: f32 = 8.0;
const STRAIGHTENING_PER_S: f32 = 4.0;

const TUMBLE_S: f32 = 2.5;
const TUMBLE_SPIN_RADPS: Vec3 = vec3(-4.0, 1.5, 1.0);
const TUMBLE_DRAG_PER_S: f32 = 0.5;
/// How fast the ground takes the speed and the spin of a wreck that scrapes along it.
const SCRAPE_PER_S: f32 = 4.0;
const BOUNCE: f32 = 0.2;

/// The point of the craft that is nearest to the ground under it.
struct Lowest {
    is_feet: bool,
    height_m: f32,
    below: GroundPoint,
}

impl Glider {
    /// Settles whatever the move from `from_m` ran into.
    pub(super) fn collide(
        &mut self,
        from_m: Vec3,
        ground: &dyn Ground,
        dt_s: f32,
        events: &mut Events,
    ) {
        let (to_m, path_m) = (self.body.position_m, self.body.position_m - from_m);
        let probes = 1 + to_integer::<u16>(path_m.magnitude() / SWEEP_M);
        for left in (0..probes).rev() {
            self.body.position_m = to_m - path_m * (f32::from(left) / f32::from(probes));
            let height_m =
                self.body.position_m.z - ground.height_m(self.body.position_m.truncate());
            if height_m < OUT_OF_REACH_M {
                let lowest = self.lowest(ground);
                if lowest.height_m < 0.0 {
                    self.body.position_m.z -= lowest.height_m;
                    // A blow is as hard as the ground sees it.
                    let ground_mps = ground.velocity_mps(self.body.position_m.truncate());
                    self.body.velocity_mps -= ground_mps;
                    self.hit(&lowest, dt_s, events);
                    self.body.velocity_mps += ground_mps;
                    return;
                }
            }
        }
    }

    fn lowest(&self, ground: &dyn Ground) -> Lowest {
        let probe = |arm_m: Vec3, is_feet: bool| {
            let point_m = self.body.position_m + self.body.rotation * arm_m;
            let below = ground.at(point_m.truncate());
            Lowest { is_feet, height_m: snap(point_m.z - below.height_m), below }
        };
        WING_M.iter().fold(probe(FEET_M, true), |lowest, &arm_m| {
            let wing = probe(arm_m, false);
            if wing.height_m < lowest.height_m { wing } else { lowest }
        })
    }

    fn hit(&mut self, lowest: &Lowest, dt_s: f32, events: &mut Events) {
        let GroundPoint { normal, surface, .. } = lowest.below;
        if let Some(crash) = Crash::from_touching(surface) {
            return self.wreck(crash, events);
        }
        if self.state == State::Airborne {
            match self.fault(lowest) {
                Some(crash) => self.start_tumbling(crash, events),
                None => return self.touch_down(surface, events),
            }
        }
        let normal = snap_vector(normal);
        let closing_mps = max(0.0, -self.body.velocity_mps.dot(normal));
        let kept = 1.0 - SCRAPE_PER_S * dt_s;
        self.body.velocity_mps =
            (self.body.velocity_mps + normal * (closing_mps * (1.0 + BOUNCE))) * kept;
        self.body.rate_radps *= kept;
    }

    /// What stops this contact from being a landing.
    fn fault(&self, lowest: &Lowest) -> Option<Crash> {
        let (velocity_mps, normal) = (self.body.velocity_mps, snap_vector(lowest.below.normal));
        if !lowest.is_feet {
            Some(Crash::WingHit.or_slope(normal, velocity_mps))
        } else if normal.z < LEAST_FOOTING {
            Some(Crash::BodyTooSteep.or_slope(normal, velocity_mps))
        } else if !self.ready_to_land() {
            Some(Crash::NoFlare.or_slope(normal, velocity_mps))
        } else {
            let fastest_mps = max(velocity_mps.z.abs(), velocity_mps.truncate().magnitude());
            (fastest_mps >= LANDING_LIMIT_MPS).then_some(Crash::LandedTooFast)
        }
    }

    fn touch_down(&mut self, surface: Surface, events: &mut Events) {
        let closing_speed_mps = max(0.0, -self.body.velocity_mps.z);
        let place_m = self.body.position_m.truncate();
        report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
        self.state = State::OnWheels;
        self.body.velocity_mps.z = 0.0;
    }

    /// Runs on for a step, slowing down and standing up straight.
    pub(super) fn run_out(&mut self, ground: &dyn Ground, dt_s: f32, events: &mut Events) {
        let way = self.body.velocity_mps.truncate().direction_or(Vec2::ZERO);
        let speed_mps = self.body.velocity_mps.magnitude();
        let speed_mps = speed_mps - (RUN_DRAG_PER_S * speed_mps + RUN_BRAKE_MPS2) * dt_s;
        self.body.velocity_mps = (way * max(0.0, speed_mps)).extend(0.0);
        self.body.position_m += self.body.velocity_mps * dt_s;
        let (right, forward) = (self.body.rotation.x_axis, self.body.rotation.y_axis);
        self.body.rate_radps = vec3(-forward.z, right.z, 0.0) * STRAIGHTENING_PER_S;
        self.body.turn(dt_s);
        let lowest = self.lowest(ground);
        if lowest.height_m > GREATEST_DROP_M {
            self.state = State::Airborne;
            return report(events, Event::TakeOff);
        }
        self.body.position_m.z -= lowest.height_m;
        if let Some(crash) = Crash::from_touching(lowest.below.surface) {
            self.wreck(crash, events);
        } else if lowest.below.normal.z < LEAST_FOOTING {
            self.start_tumbling(Crash::BodyTooSteep, events);
        } else if speed_mps < STANDING_MPS {
            self.halt(State::AtRest);
            report(events, Event::Stopped);
        }
    }

    /// Tumbles back from a wall or a ceiling, which [`Ground`] does not know of, to `clear_m`
    /// outside it. `solid_mps` is how that moves.
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        let mut events = Events::new();
        if !matches!(self.state, State::Wrecked(_)) {
            self.body.position_m = clear_m;
            self.body.velocity_mps = solid_mps - (self.body.velocity_mps - solid_mps) * BOUNCE;
            if self.state.crash().is_none() {
                self.start_tumbling(Crash::Obstacle, &mut events);
            }
            self.tidy();
        }
        events
    }

    fn start_tumbling(&mut self, crash: Crash, events: &mut Events) {
        self.state = State::Tumbling(crash);
        self.body.rate_radps = TUMBLE_SPIN_RADPS;
        self.wrecked_in_s = TUMBLE_S;
        report(events, Event::Tumble(crash));
    }

    /// Falls out of control for a step, unless the tumble is over.
    pub(super) fn tumble(&mut self, crash: Crash, dt_s: f32, events: &mut Events) {
        self.wrecked_in_s = snap(max(0.0, self.wrecked_in_s - dt_s));
        if self.wrecked_in_s == 0.0 {
            return self.wreck(crash, events);
        }
        self.body.velocity_mps *= 1.0 - TUMBLE_DRAG_PER_S * dt_s;
        self.body.velocity_mps.z -= GRAVITY_MPS2 * dt_s;
        self.body.position_m += self.body.velocity_mps * dt_s;
        self.body.turn(dt_s);
        self.work_flare(false, dt_s);
    }

    fn wreck(&mut self, crash: Crash, events: &mut Events) {
        self.halt(State::Wrecked(crash));
        report(events, Event::Wreck(crash));
    }

    fn halt(&mut self, state: State) {
        (self.state, self.body.velocity_mps, self.body.rate_radps) =
            (state, Vec3::ZERO, Vec3::ZERO);
    }
}
