//! What the pilot feels of the air and the ground: for instruments, sound and rumble.

use updraft_craft::{Craft, Situation};
use updraft_math::{Vec3, to_integer};
use updraft_sim::air::{self, Atmosphere, Sample};
use updraft_sim::craft::{LOW_FUEL, State};
use updraft_sim::ground::Ground;
use updraft_world::floor::Floor;
use updraft_world::step::{STEPS_PER_S, ease};

use super::event::report;
use super::{Event, Events, Flight};

/// The variometer's needle follows at this rate.
const VARIOMETER_PER_S: f32 = 4.0;
/// A thermal is entered where it lifts this fast, and left where it stops.
const THERMAL_EDGE_MPS: f32 = 1.0;
/// A flare is best begun this long before the feet touch.
const FLARE_LEAD_S: f32 = 2.3;
/// Nearer the ground than this it is time to flare, however slowly the craft sinks.
const LEAST_FLARE_M: f32 = 1.5;
/// On low fuel the engine coughs at these steps of every period, unevenly.
const SPUTTER_PERIOD_STEPS: u32 = 2 * STEPS_PER_S;
const SPUTTER_STEPS: [u32; 3] = [0, 25, 80];
/// A stall shakes the craft by these shares on successive pairs of steps.
const BUFFET: [f32; 7] = [0.3, 1.0, -0.5, -0.9, 0.7, -0.2, -0.6];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Senses {
    pub air: Sample,
    pub climb_mps: f32,
    pub is_in_thermal: bool,
    pub is_refuelling: bool,
    pub should_flare: bool,
    pub should_open: bool,
}

impl Senses {
    pub fn feel_air(&mut self, air: Sample, change: Option<air::Event>, events: &mut Events) {
        match change {
            Some(air::Event::ThermalsFading) => report(events, Event::ThermalsFading),
            Some(air::Event::ThermalsGone) => report(events, Event::ThermalsGone),
            None => {}
        }
        if air.pushed_back && !self.air.pushed_back {
            report(events, Event::LeftBounds);
        }
        let was_in_thermal = self.is_in_thermal;
        self.is_in_thermal = air.thermal_mps > if was_in_thermal { 0.0 } else { THERMAL_EDGE_MPS };
        if self.is_in_thermal && !was_in_thermal {
            report(events, Event::ThermalEntered);
        }
        self.air = air;
    }

    pub fn feel_motion(&mut self, craft: &Craft, floor: &Floor, events: &mut Events) {
        let is_flying = craft.state() == State::Airborne;
        let climb_mps = if is_flying { craft.velocity_mps().z } else { 0.0 };
        ease(&mut self.climb_mps, climb_mps, VARIOMETER_PER_S);
        let was_prompted = self.should_flare;
        self.should_flare =
            is_flying && !self.should_open && is_landing(craft, floor, was_prompted);
        if self.should_flare && !was_prompted {
            report(events, Event::FlarePrompt);
        }
    }
}

/// Whether feet that need a flare are about to meet firm ground. Once that has been so it takes
/// more to end it, and a flare, which slows the sink, never does.
fn is_landing(craft: &Craft, floor: &Floor, was_landing: bool) -> bool {
    let Some(greatest_m) = craft.spec().gear.flare_m() else { return false };
    let feet_m = craft.position_m() - Vec3::Z * craft.origin_height_m();
    let height_m = feet_m.z - floor.height_m(feet_m.truncate());
    if height_m > greatest_m {
        return false;
    }
    let lead_s = if was_landing { 2.0 * FLARE_LEAD_S } else { FLARE_LEAD_S };
    let ahead_m = feet_m + craft.velocity_mps() * lead_s;
    let ground = floor.at(ahead_m.truncate());
    let is_down = ahead_m.z < ground.height_m || height_m < LEAST_FLARE_M;
    if was_landing { is_down || craft.is_flaring() } else { is_down && !ground.surface.is_fatal() }
}

impl Flight {
    /// The state of the air.
    pub fn atmosphere(&self) -> &Atmosphere {
        &self.atmosphere
    }

    /// The air at the craft.
    pub fn air(&self) -> Sample {
        self.senses.air
    }

    /// What a variometer shows: the rate of climb, a quarter of a second behind.
    pub fn climb_mps(&self) -> f32 {
        self.senses.climb_mps
    }

    /// Whether the craft is in a thermal.
    pub fn is_in_thermal(&self) -> bool {
        self.senses.is_in_thermal
    }

    /// Whether the craft has a tank, and it is empty.
    pub fn is_dry(&self) -> bool {
        self.engine().is_some_and(|engine| engine.fuel == 0.0)
    }

    /// Whether the tank is being kept full.
    pub fn is_refuelling(&self) -> bool {
        self.senses.is_refuelling
    }

    /// While the engine runs on low fuel, the steps since it coughed: 0 on a cough.
    pub fn steps_since_cough(&self) -> Option<u32> {
        self.engine().filter(|it| it.running && it.fuel < LOW_FUEL && self.outcome.is_none())?;
        let step = self.clock_steps % SPUTTER_PERIOD_STEPS;
        SPUTTER_STEPS.iter().rev().find_map(|&cough| step.checked_sub(cough))
    }

    /// Whether the glider is in a stall or near one. The end of a landing flare does not count.
    pub fn is_stalling(&self) -> bool {
        self.craft.is_near_stall() && !self.senses.should_flare
    }

    /// What the craft's look and voice are told.
    #[inline]
    pub fn situation(&self) -> Situation {
        Situation {
            time_s: self.time_s(),
            air: self.senses.air,
            is_aloft: self.aloft,
            is_stalling: self.is_stalling(),
            is_over: self.outcome.is_some(),
            steps_since_cough: self.steps_since_cough(),
        }
    }

    /// How a stall is shaking the craft, from −1 to 1.
    pub fn buffet(&self) -> f32 {
        if !self.is_stalling() {
            return 0.0;
        }
        BUFFET[to_integer::<usize>(self.time_s() * 30.0) % BUFFET.len()]
    }

    /// Whether the pilot should be holding the flare.
    pub fn should_flare(&self) -> bool {
        self.senses.should_flare
    }
}
