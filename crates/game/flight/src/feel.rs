//! What a flight feels like through the Rumble Pak.

use updraft_craft::Drive;
use updraft_formats::lore::Chapter;
use updraft_math::{Magnitude, clamp, lerp, min, round_to_integer};
use updraft_rumble::{Envelope, Mixer, Strength};
use updraft_sim::boots::Boots;
use updraft_sim::craft::{self, State};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::gyro::HARD_LANDING_MPS;
use updraft_sim::skydiver::{Progress, Stage};
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use crate::Feat;
use crate::giant::Throw;
use crate::rules::{Event, Flight};

const STEP_US: u32 = 1_000_000 / STEPS_PER_S;

// Steady sensations, in sixteenths. They are faint, so that events stand out.
const FULL_POWER_HUM: f32 = 3.0;
/// Jets are felt from the moment that they light, and the brake most.
const JET_HUM: [f32; 2] = [2.0, 5.0];
const BRAKING: f32 = 8.0;
/// A free fall buffets by so much for each m/s, up to a limit.
const BUFFETING_PER_MPS: f32 = 0.07;
const STRONGEST_BUFFETING: f32 = 5.0;
const HARDEST_FLAPPING: f32 = 3.0;
const BOOSTING: f32 = 5.0;
const RUNWAY_ROLL: f32 = 2.0;
const ROUGH_ROLL: f32 = 7.0;
const REFUELLING: f32 = 5.0;
/// A thermal's edge is plain against still air, and its core against its edge.
const THERMAL_EDGE: f32 = 3.0;
const THERMAL_CORE: f32 = 10.0;
const THERMAL_PER_MPS: f32 = 0.42;
/// A ridge lifts for minutes on end, so it is fainter.
const RIDGE_PER_MPS: f32 = 0.5;
const STRONGEST_RIDGE: f32 = 3.0;
const TUMBLING: f32 = 11.0;
/// Rolling feels no rougher above this speed.
const FULL_ROLL_MPS: f32 = 20.0;

/// The driver cuts off a rumble that never lets up, so steady ones rest for the last few steps
/// of every period.
const REST_PERIOD_STEPS: u32 = 10 * STEPS_PER_S;
const REST_STEPS: u32 = 12;

/// A stall thumps this often.
const BUFFET_PERIOD_STEPS: u32 = 14;

/// What hides what, least first. Steady sensations are below all of these.
#[derive(Clone, Copy)]
enum Rank {
    Misfire = 1,
    Engine,
    Buffet,
    Ring,
    Impact,
    Crash,
}

const fn cue(rank: Rank, peak: u8, hold_ms: u16, release_ms: u16) -> Envelope {
    Envelope { peak: Strength::new(peak), attack_ms: 0, hold_ms, release_ms, priority: rank as u8 }
}

const ENGINE_CATCHES: Envelope = cue(Rank::Engine, 7, 100, 250);
const ENGINE_DIES: Envelope = cue(Rank::Engine, 8, 100, 700);
const REFUELLED: Envelope = Envelope { attack_ms: 300, ..cue(Rank::Engine, 6, 100, 0) };
const COUGH: Envelope = cue(Rank::Engine, 8, 90, 0);
const MISFIRE: Envelope = cue(Rank::Misfire, 0, 330, 0);
const RING: Envelope = cue(Rank::Ring, 10, 120, 80);
const BUFFET: Envelope = cue(Rank::Buffet, 13, 110, 0);
const THERMAL_ENTERED: Envelope = cue(Rank::Engine, 9, 130, 150);
const MISSILE_LEAVES: Envelope = cue(Rank::Ring, 12, 90, 160);
const MISSILE_BURSTS: Envelope = cue(Rank::Engine, 5, 100, 100);
const TARGET_BURSTS: Envelope = cue(Rank::Ring, 13, 150, 200);
const PERCHED: Envelope = cue(Rank::Ring, 9, 90, 120);
const REBOUND: Envelope = cue(Rank::Ring, 12, 110, 220);
const SHUTTER: Envelope = cue(Rank::Ring, 9, 90, 0);
const SECRET: Envelope = Envelope { attack_ms: 250, ..cue(Rank::Ring, 11, 150, 250) };
const BRUSH: Envelope = cue(Rank::Engine, 8, 110, 60);
const COUNT: Envelope = cue(Rank::Ring, 8, 80, 0);
const CLOUD: Envelope = cue(Rank::Engine, 9, 150, 500);
const JOLT: Envelope = cue(Rank::Impact, 15, 200, 350);
const FLARE_NOW: Envelope = cue(Rank::Buffet, 10, 120, 0);
const SOFTEST_TOUCHDOWN: Envelope = cue(Rank::Impact, 7, 120, 150);
const HARDEST_TOUCHDOWN: Envelope = cue(Rank::Impact, 16, 320, 150);
const KNOCK: Envelope = cue(Rank::Impact, 14, 130, 100);
const TUMBLE: Envelope = cue(Rank::Crash, 16, 350, 0);
const WRECK: Envelope = cue(Rank::Crash, 16, 550, 700);

/// Turns a flight into a strength, before the player's setting scales it.
#[derive(Clone, Debug, Default)]
pub struct Feel {
    mixer: Mixer,
    steps: u32,
}

impl Feel {
    /// Follows one step of the flight.
    pub fn step(&mut self, flight: &Flight, events: &[Event], terrain: &Terrain) {
        self.steps += 1;
        self.mixer.advance(STEP_US);
        for envelope in events.iter().filter_map(|&event| envelope(event)) {
            self.mixer.play(envelope);
        }
        if self.steps.is_multiple_of(BUFFET_PERIOD_STEPS) && flight.is_stalling() {
            self.mixer.play(BUFFET);
        }
        if flight.steps_since_cough() == Some(0) {
            self.mixer.play(COUGH);
            self.mixer.play(MISFIRE);
        }
        // A finished flight stands still, and so would whatever it felt like.
        let is_over = flight.outcome().is_some();
        let resting = self.steps % REST_PERIOD_STEPS >= REST_PERIOD_STEPS - REST_STEPS;
        self.mixer.set_background(if resting || is_over {
            Strength::OFF
        } else {
            steady(flight, terrain)
        });
    }

    /// The strength now.
    pub fn strength(&self) -> Strength {
        self.mixer.strength()
    }
}

fn steady(flight: &Flight, terrain: &Terrain) -> Strength {
    let (craft, ground) = (flight.craft(), flight.floor(terrain));
    let engine = flight.engine().filter(|engine| engine.running);
    let power = engine.map_or(0.0, |engine| engine.power);
    let hum = match craft.spec().drive {
        Drive::Jets if flight.is_braking() => BRAKING,
        Drive::Jets if power > 0.1 => lerp(JET_HUM[0], JET_HUM[1], power),
        Drive::Jets | Drive::Engine | Drive::Soaring(_) => FULL_POWER_HUM * power * power,
        Drive::Falling if craft.diver().is_some_and(|it| it.stage() == Stage::Canopy) => 0.0,
        Drive::Falling => {
            min(BUFFETING_PER_MPS * craft.velocity_mps().magnitude(), STRONGEST_BUFFETING)
        }
        Drive::Flapping => HARDEST_FLAPPING * craft.exertion().unwrap_or(0.0),
        Drive::Bounding => BOOSTING * f32::from(craft.springs().is_some_and(Boots::is_boosting)),
    };
    let contact = match craft.state() {
        State::OnWheels => {
            let on_runway = ground.at(craft.position_m().truncate()).surface == Surface::Runway;
            let speed_share = min(craft.velocity_mps().magnitude() / FULL_ROLL_MPS, 1.0);
            speed_share * if on_runway { RUNWAY_ROLL } else { ROUGH_ROLL }
        }
        State::Tumbling(_) => TUMBLING,
        State::Airborne if flight.is_refuelling() => REFUELLING,
        State::Airborne if flight.is_in_thermal() => {
            min(THERMAL_EDGE + THERMAL_PER_MPS * flight.air().thermal_mps, THERMAL_CORE)
        }
        State::Airborne => clamp(RIDGE_PER_MPS * flight.air().ridge_mps, 0.0, STRONGEST_RIDGE),
        State::AtRest | State::Wrecked(_) => 0.0,
    };
    Strength::new(round_to_integer(hum + contact))
}

#[cold]
fn envelope(event: Event) -> Option<Envelope> {
    match event {
        Event::RingPassed(_) => Some(RING),
        Event::ThermalEntered => Some(THERMAL_ENTERED),
        Event::MissileFired => Some(MISSILE_LEAVES),
        Event::MissileBurst { .. } => Some(MISSILE_BURSTS),
        Event::TargetBurst(_) | Event::Popped(_) => Some(TARGET_BURSTS),
        Event::PerchCleared(_) => Some(PERCHED),
        Event::Rebounded => Some(REBOUND),
        Event::Photographed(_) => Some(SHUTTER),
        Event::SecretFound(_) | Event::BallHome => Some(SECRET),
        Event::Found(Chapter::Discoveries, _) => Some(SECRET),
        Event::Found(Chapter::Places, _) => Some(COUNT),
        Event::Feat(Feat::Throw(Throw::WoundUp)) => Some(FLARE_NOW),
        Event::Feat(Feat::Throw(Throw::Hit) | Feat::Lifted) => Some(JOLT),
        Event::Feat(Feat::Dropped | Feat::Scooped) => Some(MISSILE_LEAVES),
        Event::Feat(Feat::Glanced(_)) => Some(MISSILE_BURSTS),
        Event::Feat(feat) => feat.is_progress().then_some(TARGET_BURSTS),
        Event::Brushed => Some(BRUSH),
        Event::FlarePrompt | Event::OpeningPrompt => Some(FLARE_NOW),
        Event::Formation(Progress::Count(_)) => Some(COUNT),
        Event::Formation(Progress::Made) => Some(SECRET),
        Event::CloudEntered => Some(CLOUD),
        Event::CanopyOpened | Event::Changed(_) => Some(JOLT),
        Event::RingMissed(..)
        | Event::RingLost(_)
        | Event::Formation(Progress::Lost)
        | Event::OutOfFilm
        | Event::Barred(_)
        | Event::Stirred(_)
        | Event::ThermalsFading
        | Event::ThermalsGone
        | Event::LeftBounds
        | Event::Hint(_)
        | Event::Relaunched
        | Event::Finished => None,
        Event::Craft(event) => match event {
            craft::Event::EngineStarted => Some(ENGINE_CATCHES),
            craft::Event::FuelEmpty => Some(ENGINE_DIES),
            craft::Event::Refuelled => Some(REFUELLED),
            craft::Event::Touchdown(it) => Some(touchdown(it.closing_speed_mps)),
            craft::Event::Knock(_) => Some(KNOCK),
            craft::Event::Tumble(_) => Some(TUMBLE),
            craft::Event::Wreck(_) => Some(WRECK),
            // These are felt as a steady sensation beginning or ending.
            craft::Event::EngineStopped
            | craft::Event::FuelLow
            | craft::Event::TakeOff
            | craft::Event::StallWarning
            | craft::Event::Stalled
            | craft::Event::Stopped => None,
        },
    }
}

fn touchdown(closing_speed_mps: f32) -> Envelope {
    let share = min(closing_speed_mps / HARD_LANDING_MPS, 1.0);
    let [soft, hard] = [SOFTEST_TOUCHDOWN, HARDEST_TOUCHDOWN];
    let peak = lerp(soft.peak.sixteenths().into(), hard.peak.sixteenths().into(), share);
    let hold_ms = round_to_integer(lerp(soft.hold_ms.into(), hard.hold_ms.into(), share));
    Envelope { peak: Strength::new(round_to_integer(peak)), hold_ms, ..soft }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_harder_touchdown_is_stronger_and_longer() {
        let cues = [1.0, 4.0, 8.0, 12.6].map(touchdown);
        assert!(cues.is_sorted_by(|a, b| a.peak < b.peak && a.hold_ms < b.hold_ms));
        assert_eq!(touchdown(90.0), HARDEST_TOUCHDOWN);
    }
}
