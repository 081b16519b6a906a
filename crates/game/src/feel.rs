//! What a flight feels like through the Rumble Pak.

use updraft_math::{Magnitude, lerp, min, round_to_integer};
use updraft_rumble::{Envelope, Mixer, Strength};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::gyro::{self, Gyro, HARD_LANDING_MPS, LOW_FUEL, State};

use crate::flight::{Event, STEPS_PER_S};

const STEP_US: u32 = 1_000_000 / STEPS_PER_S;

// Steady sensations, in sixteenths. They are faint, so that events stand out.
const FULL_POWER_HUM: f32 = 3.0;
const RUNWAY_ROLL: f32 = 2.0;
const ROUGH_ROLL: f32 = 7.0;
const TUMBLING: f32 = 11.0;
/// Rolling feels no rougher above this speed.
const FULL_ROLL_MPS: f32 = 20.0;

/// The driver cuts off a rumble that never lets up, so steady ones rest for the last few steps
/// of every period.
const REST_PERIOD_STEPS: u32 = 10 * STEPS_PER_S;
const REST_STEPS: u32 = 12;
/// On low fuel the engine coughs at these steps of every period, unevenly.
const SPUTTER_PERIOD_STEPS: u32 = 2 * STEPS_PER_S;
const SPUTTER_STEPS: [u32; 3] = [0, 25, 80];

/// What hides what, least first. Steady sensations are below all of these.
#[derive(Clone, Copy)]
enum Rank {
    Misfire = 1,
    Engine,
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
const SOFTEST_TOUCHDOWN: Envelope = cue(Rank::Impact, 7, 120, 150);
const HARDEST_TOUCHDOWN: Envelope = cue(Rank::Impact, 16, 320, 150);
const KNOCK: Envelope = cue(Rank::Impact, 14, 130, 100);
const TUMBLE: Envelope = cue(Rank::Crash, 16, 350, 0);
const WRECK: Envelope = cue(Rank::Crash, 16, 550, 700);

/// Turns a flight into a strength, before the player's setting scales it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feel {
    mixer: Mixer,
    steps: u32,
}

impl Feel {
    pub fn step(&mut self, craft: &Gyro, events: &[Event], ground: &impl Ground) {
        self.steps += 1;
        self.mixer.advance(STEP_US);
        for envelope in events.iter().filter_map(|&event| envelope(event)) {
            self.mixer.play(envelope);
        }
        let engine = craft.engine();
        let coughs = SPUTTER_STEPS.contains(&(self.steps % SPUTTER_PERIOD_STEPS));
        if coughs && engine.running && engine.fuel < LOW_FUEL {
            self.mixer.play(COUGH);
            self.mixer.play(MISFIRE);
        }
        let resting = self.steps % REST_PERIOD_STEPS >= REST_PERIOD_STEPS - REST_STEPS;
        self.mixer.set_background(if resting { Strength::OFF } else { steady(craft, ground) });
    }

    pub fn strength(&self) -> Strength {
        self.mixer.strength()
    }
}

fn steady(craft: &Gyro, ground: &impl Ground) -> Strength {
    let engine = craft.engine();
    let hum = if engine.running { FULL_POWER_HUM * engine.power * engine.power } else { 0.0 };
    let contact = match craft.state() {
        State::OnWheels => {
            let on_runway = ground.at(craft.position_m().truncate()).surface == Surface::Runway;
            let speed_share = min(craft.velocity_mps().magnitude() / FULL_ROLL_MPS, 1.0);
            speed_share * if on_runway { RUNWAY_ROLL } else { ROUGH_ROLL }
        }
        State::Tumbling(_) => TUMBLING,
        State::Airborne | State::AtRest | State::Wrecked(_) => 0.0,
    };
    Strength::new(round_to_integer(hum + contact))
}

fn envelope(event: Event) -> Option<Envelope> {
    match event {
        Event::RingPassed(_) => Some(RING),
        Event::RingMissed(..) | Event::Finished => None,
        Event::Craft(event) => match event {
            gyro::Event::EngineStarted => Some(ENGINE_CATCHES),
            gyro::Event::FuelEmpty => Some(ENGINE_DIES),
            gyro::Event::Refuelled => Some(REFUELLED),
            gyro::Event::Touchdown(it) => Some(touchdown(it.closing_speed_mps)),
            gyro::Event::Knock(_) => Some(KNOCK),
            gyro::Event::Tumble(_) => Some(TUMBLE),
            gyro::Event::Wreck(_) => Some(WRECK),
            // These are felt as a steady sensation beginning or ending.
            gyro::Event::EngineStopped
            | gyro::Event::FuelLow
            | gyro::Event::TakeOff
            | gyro::Event::StallWarning
            | gyro::Event::Stalled
            | gyro::Event::Stopped => None,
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
    use updraft_math::{Vec2, Vec3};
    use updraft_sim::ground::GroundPoint;
    use updraft_sim::gyro::{Air, Attitude, Controls, Setup};

    use super::*;

    struct Plain(Surface);

    impl Ground for Plain {
        fn at(&self, _: Vec2) -> GroundPoint {
            GroundPoint { height_m: 1.0, normal: Vec3::Z, surface: self.0 }
        }
    }

    const RUNWAY: Plain = Plain(Surface::Runway);

    fn flying(power: f32, fuel: f32) -> Gyro {
        let setup = Setup { fuel, ..Setup::default() };
        Gyro::flying(setup, Vec3::Z * 100.0, Vec3::Y * 50.0, Attitude::default(), power)
    }

    fn record<const STEPS: usize>(craft: &Gyro) -> [u8; STEPS] {
        let mut feel = Feel::default();
        core::array::from_fn(|_| {
            feel.step(craft, &[], &RUNWAY);
            feel.strength().sixteenths()
        })
    }

    #[test]
    fn the_hum_follows_the_power() {
        let hum = |power| steady(&flying(power, 1.0), &RUNWAY).sixteenths();
        assert_eq!([0.0, 0.5, 0.8, 1.0].map(hum), [0, 1, 2, 3]);
    }

    #[test]
    fn rough_ground_shakes_more_than_the_runway_and_that_more_than_the_air() {
        let mut craft = Gyro::parked(Setup::default(), Vec2::ZERO, 0.0, &RUNWAY);
        assert_eq!(steady(&craft, &RUNWAY), Strength::OFF);
        let full_power = Controls { throttle_up: true, ..Controls::default() };
        while craft.velocity_mps().y < FULL_ROLL_MPS {
            craft.step(full_power, Air::STILL, &RUNWAY, 1.0 / 60.0);
        }
        assert!(steady(&craft, &Plain(Surface::Rough)) > steady(&craft, &RUNWAY));
        assert!(steady(&craft, &RUNWAY) > steady(&flying(1.0, 1.0), &RUNWAY));
    }

    #[test]
    fn a_harder_touchdown_is_stronger_and_longer() {
        let cues = [1.0, 4.0, 8.0, 12.6].map(touchdown);
        assert!(cues.is_sorted_by(|a, b| a.peak < b.peak && a.hold_ms < b.hold_ms));
        assert_eq!(touchdown(90.0), HARDEST_TOUCHDOWN);
    }

    #[test]
    fn low_fuel_breaks_the_hum_into_coughs_and_gaps() {
        assert_eq!(record(&flying(1.0, 0.2)), [3; 120]);
        let sputter: [u8; 120] = record(&flying(1.0, 0.1));
        assert!([0, 3, 8].iter().all(|level| sputter.contains(level)));
    }

    #[test]
    fn the_hum_rests_well_within_the_drivers_limit() {
        let hum: [u8; 3600] = record(&flying(1.0, 1.0));
        let longest_steps = hum.split(|&level| level == 0).map(<[u8]>::len).max().unwrap();
        assert!(u32::try_from(longest_steps).unwrap() * STEP_US < updraft_rumble::RUN_LIMIT_US / 2);
    }
}
