//! What happens when the craft meets the ground: landings, knocks, tumbles and wrecks.

use core::f32::consts::FRAC_1_SQRT_2;

use updraft_math::{Magnitude, Vec3, max, min};

use super::Gyro;
use super::assists::Assist;
use super::contact::{self, Contact, FRICTION};
use super::forces::Bank;
use super::geometry::ORIGIN_HEIGHT_M;
use crate::craft::{Crash, Event, Events, Knock, Part, State, Touchdown, report};
use crate::decay::snap;
use crate::ground::{Ground, Surface};

/// The fastest closing speed that is a clean landing on any dry ground.
pub const SOFT_LANDING_MPS: f32 = 7.937;
/// From this closing speed on, even a runway gives a knock and no landing.
pub const HARD_LANDING_MPS: f32 = 12.698;

/// From this height no part can reach ground of up to 80° of slope.
const OUT_OF_REACH_M: f32 = 22.0;
/// The wheels must climb this high before they can land.
const ARMING_HEIGHT_M: f32 = 3.0;
/// Wheels roll on to the sea, or lava, without sinking into it.
const SPLASH_GAP_M: f32 = 0.02;
/// A landing cancels lift for this long, and restores it over as long again.
const LIFT_CANCELLED_S: f32 = 2.0;

const BODY_LIMIT_MPS: f32 = 31.7;
const ROTOR_LIMIT_MPS: f32 = 19.8;
const BODY_BOUNCE: f32 = 0.4;
const ROTOR_BOUNCE: f32 = 1.0;
const OBSTACLE_BOUNCE: f32 = 0.15;
const OBSTACLE_SPIN_RADPS: Vec3 = Vec3::new(-3.0, 2.0, 1.0);
const KNOCK_INTERVAL_S: f32 = 0.3;

const GREATEST_PITCH_RAD: f32 = 46f32.to_radians();
const GREATEST_ROLL_RAD: f32 = 61f32.to_radians();
const TUMBLE_S: f32 = 3.75;

/// How far the craft is through a trip from the ground and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trip {
    /// On the ground, or hopping over it.
    NotBegun,
    /// Taken off, but too low to land.
    Begun,
    /// The next touch of a wheel is a landing.
    Armed,
}

impl Gyro {
    /// Settles whatever the last move ran into.
    pub(super) fn collide(&mut self, ground: &impl Ground, events: &mut Events) {
        let position_m = self.body.position_m;
        let height_m = position_m.z - ground.height_m(position_m.truncate());
        if self.state == State::Airborne && height_m > ORIGIN_HEIGHT_M + ARMING_HEIGHT_M {
            self.announce_take_off(events);
            self.trip = Trip::Armed;
        }
        if height_m < OUT_OF_REACH_M {
            // The deepest point is the one that touched first.
            let contact = Contact::least(&self.body, ground, |contact| contact.gap_m);
            if contact.gap_m < 0.0 {
                self.body.position_m -= contact.normal * contact.gap_m;
                // Where the ground bends, that can leave another point under it.
                let lowest = Contact::least(&self.body, ground, |contact| contact.height_m);
                self.body.position_m.z -= min(0.0, lowest.height_m);
            }
            if let Some(crash) = Crash::from_touching(contact.surface)
                && contact.gap_m < SPLASH_GAP_M
            {
                self.wreck(crash, events);
            } else if contact.gap_m < 0.0 {
                // A blow is as hard as the ground sees it.
                let ground_mps = ground.velocity_mps(self.body.locate(contact.arm_m).truncate());
                self.body.velocity_mps -= ground_mps;
                self.hit(&contact, events);
                self.body.velocity_mps += ground_mps;
            }
        }
        let attitude = self.body.attitude;
        let overturned = attitude.pitch_rad.abs() > GREATEST_PITCH_RAD
            || attitude.roll_rad.abs() > GREATEST_ROLL_RAD;
        if overturned && self.state.crash().is_none() {
            self.start_tumbling(Crash::Overturned, events);
        }
    }

    /// Tumbles back from a wall or a ceiling, which [`Ground`] does not know of, to `clear_m`
    /// outside it. `solid_mps` is how that moves.
    pub fn hit_obstacle(&mut self, clear_m: Vec3, solid_mps: Vec3) -> Events {
        let mut events = Events::new();
        self.body.position_m = clear_m;
        self.body.velocity_mps = solid_mps - (self.body.velocity_mps - solid_mps) * OBSTACLE_BOUNCE;
        if self.state.crash().is_none() {
            self.body.rate_radps = OBSTACLE_SPIN_RADPS;
            self.start_tumbling(Crash::Obstacle, &mut events);
        }
        self.body.tidy();
        events
    }

    pub(super) fn announce_take_off(&mut self, events: &mut Events) {
        if self.trip == Trip::NotBegun {
            self.trip = Trip::Begun;
            self.has_flown = true;
            report(events, Event::TakeOff);
        }
    }

    fn hit(&mut self, contact: &Contact, events: &mut Events) {
        let closing_speed_mps = snap(contact.closing_speed_mps(&self.body));
        if closing_speed_mps <= 0.0 {
            return;
        }
        if self.state.crash().is_none() {
            let speed_mps = self.body.velocity_at(contact.arm_m).magnitude();
            match crash_from(contact.part, closing_speed_mps, speed_mps) {
                Some(crash) => {
                    let crash = crash.or_slope(contact.normal, self.body.velocity_mps);
                    self.start_tumbling(crash, events);
                }
                None if contact.part == Part::Wheels => {
                    return self.touch_down(contact, closing_speed_mps, events);
                }
                None => return self.glance(contact, closing_speed_mps, events),
            }
        }
        contact.scrape(&mut self.body);
    }

    fn touch_down(&mut self, contact: &Contact, closing_speed_mps: f32, events: &mut Events) {
        let surface = contact.surface;
        if self.trip == Trip::Armed && closing_speed_mps < HARD_LANDING_MPS {
            self.lift_returns_in_s = 2.0 * LIFT_CANCELLED_S;
            let place_m = self.body.position_m.truncate();
            report(events, Event::Touchdown(Touchdown { closing_speed_mps, surface, place_m }));
        }
        let limit_mps =
            if surface == Surface::Runway { HARD_LANDING_MPS } else { SOFT_LANDING_MPS };
        if closing_speed_mps >= limit_mps {
            self.knock(Knock { part: Part::Wheels, closing_speed_mps }, events);
        }
        if self.state == State::Airborne {
            // The legs take up the blow over the next steps. Its friction acts through the
            // centre, or one wheel would swing the craft round where it cannot be steered.
            let rolling = contact::along_ground(self.body.velocity_mps, contact.normal);
            let loss_mps = min(FRICTION * closing_speed_mps, rolling.magnitude());
            self.body.velocity_mps -= rolling.direction_or(Vec3::ZERO) * loss_mps;
            self.state = State::OnWheels;
        }
        self.trip = Trip::NotBegun;
        self.assist = Assist::None;
    }

    fn glance(&mut self, contact: &Contact, closing_speed_mps: f32, events: &mut Events) {
        let bounce = if contact.part == Part::Rotor { ROTOR_BOUNCE } else { BODY_BOUNCE };
        self.body.velocity_mps += contact.normal * (closing_speed_mps * (1.0 + bounce));
        self.knock(Knock { part: contact.part, closing_speed_mps }, events);
    }

    fn knock(&mut self, knock: Knock, events: &mut Events) {
        self.knocked = true;
        if self.knock_counts_in_s == 0.0 {
            self.knock_counts_in_s = KNOCK_INTERVAL_S;
            report(events, Event::Knock(knock));
        }
    }

    fn start_tumbling(&mut self, crash: Crash, events: &mut Events) {
        self.state = State::Tumbling(crash);
        self.assist = Assist::None;
        self.wrecked_in_s = TUMBLE_S;
        report(events, Event::Tumble(crash));
    }

    /// Falls out of control for a step.
    pub(super) fn tumble(&mut self, dt_s: f32) {
        let bank = Bank::new(self.body.attitude.roll_rad);
        let acceleration = self.feel_forces(Vec3::ZERO, bank, false);
        self.body.velocity_mps += self.body.rotation * acceleration * dt_s;
        self.body.coast(bank, dt_s);
    }

    fn wreck(&mut self, crash: Crash, events: &mut Events) {
        self.state = State::Wrecked(crash);
        self.assist = Assist::None;
        self.body.halt();
        self.stop_engine(events);
        report(events, Event::Wreck(crash));
    }

    pub(super) fn run_timers(&mut self, dt_s: f32, events: &mut Events) {
        for timer_s in
            [&mut self.lift_returns_in_s, &mut self.knock_counts_in_s, &mut self.wrecked_in_s]
        {
            *timer_s = snap(max(0.0, *timer_s - dt_s));
        }
        if let State::Tumbling(crash) = self.state
            && self.wrecked_in_s == 0.0
        {
            self.wreck(crash, events);
        }
    }

    /// The share of lift that acts, which keeps the craft down after a landing.
    pub(super) fn lift_share(&self) -> f32 {
        max(0.0, 1.0 - self.lift_returns_in_s / LIFT_CANCELLED_S)
    }
}

/// The crash that a blow causes, if any.
fn crash_from(part: Part, closing_speed_mps: f32, speed_mps: f32) -> Option<Crash> {
    let steep = closing_speed_mps > speed_mps * FRAC_1_SQRT_2;
    match part {
        // The legs give way, and the body takes the blow.
        Part::Wheels | Part::Body if closing_speed_mps > BODY_LIMIT_MPS => Some(Crash::BodyTooFast),
        Part::Rotor if closing_speed_mps > ROTOR_LIMIT_MPS => Some(Crash::RotorTooFast),
        Part::Body if steep => Some(Crash::BodyTooSteep),
        Part::Rotor if steep => Some(Crash::RotorTooSteep),
        _ => None,
    }
}
