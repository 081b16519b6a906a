//! What a pilot hears.

use updraft_craft::{Drive, Gear, Spec};
use updraft_flight::scene::Scene;
use updraft_flight::{Event, Flight};
use updraft_formats::sound::{Drone, Effect};
use updraft_math::{Magnitude, clamp, lerp, min};
use updraft_sim::craft::{self, Crash, State};
use updraft_sim::ground::{Ground, Surface};
use updraft_sim::gyro::HARD_LANDING_MPS;
use updraft_world::content::Content;
use updraft_world::step::STEP_S;

use super::desk::{Desk, Tone};

/// The engine's pitch in semitones, at idle and at full power.
const ENGINE_PITCH: [f32; 2] = [-8.0, 9.0];
/// After each cough on low fuel, the engine misses for this long.
const MISFIRE_STEPS: u32 = 12;
const FULL_ROLL_MPS: f32 = 25.0;
/// The stall horn's blasts a second, and its pitch.
const STALL_RATE_HZ: f32 = 5.0;
const STALL_PITCH: f32 = 9.0;
/// Each ring rings a step higher than the last, round a pentatonic scale.
const RING_PITCHES: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];

/// The variometer beeps above the first climb, and rises no further above the second.
const BEEPING_MPS: [f32; 2] = [0.2, 9.0];
/// It groans in a sink well beyond the glider's own.
const GROANING_MPS: [f32; 2] = [-13.0, -5.0];

/// The instrument that turns climb into beeps: the faster the climb, the higher and quicker.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variometer {
    /// How far it is through a beep and its pause.
    share: f32,
}

impl Variometer {
    fn step(&mut self, climb_mps: f32) -> Option<Tone> {
        if climb_mps < BEEPING_MPS[0] {
            self.share = 0.0;
            let pitch = 3.0 + clamp(climb_mps, GROANING_MPS[0], GROANING_MPS[1]);
            return (climb_mps < GROANING_MPS[1]).then_some(Tone::new(0.55, pitch));
        }
        let climb_mps = min(climb_mps, BEEPING_MPS[1]);
        self.share += (2.0 + 0.6 * climb_mps) * STEP_S;
        if self.share >= 1.0 {
            self.share = 0.0;
        }
        (self.share < 0.55).then_some(Tone::new(1.0, 12.0 + 2.0 * climb_mps))
    }
}

#[inline(never)]
pub fn hear(desk: &mut Desk, scene: &Scene, content: &Content, variometer: &mut Variometer) {
    let (flight, craft) = (&scene.flight, scene.flight.craft());
    for &event in &scene.events {
        hear_event(desk, event, scene, content);
    }
    let spec = craft.spec();
    match craft.state() {
        State::Wrecked(crash) if crash != Crash::Water && spec.drive == Drive::Engine => {
            return desk.hold(Drone::Fire, Tone::new(0.6, -3.0));
        }
        // A finished flight stands still, with whatever speed it had.
        _ if flight.outcome().is_some() => return,
        State::OnWheels => hear_wheels(desk, flight, content),
        State::Airborne if flight.is_stalling() => {
            let blasts = updraft_math::to_integer::<u32>(flight.time_s() * 2.0 * STALL_RATE_HZ);
            if blasts.is_multiple_of(2) {
                desk.hold(Drone::Stall, Tone::new(1.0, STALL_PITCH));
            }
        }
        State::Airborne if spec.drive == Drive::Soaring => {
            if let Some(tone) = variometer.step(flight.climb_mps()) {
                desk.hold(Drone::Variometer, tone);
            }
        }
        _ => {}
    }

    let airspeed_mps = (craft.velocity_mps() - flight.air().velocity_mps).magnitude();
    let share = min(airspeed_mps / spec.gale_mps, 1.0);
    match spec.drive {
        Drive::Soaring => {
            desk.hold_wind(share * share * 0.7 + share * 0.3, lerp(-12.0, 5.0, share))
        }
        Drive::Engine => {
            // Behind an engine, one wind does as well as two.
            desk.hold(Drone::WindLeft, Tone::new(share * 0.8, lerp(-8.0, 6.0, share)));
            let power = flight.engine().filter(|engine| engine.running).map(|engine| engine.power);
            if let Some(power) = power.or(flight.is_aloft().then_some(0.0)) {
                desk.hold(Drone::Rotor, Tone::new(lerp(0.45, 0.8, power), lerp(-4.0, 4.0, power)));
            }
            hear_engine(desk, flight);
        }
    }
}

/// The engine, which is all that is heard of the flight behind the title.
#[inline(never)]
pub fn hear_engine(desk: &mut Desk, flight: &Flight) {
    let Some(engine) = flight.engine().filter(|it| it.running && flight.outcome().is_none()) else {
        return;
    };
    let pitch = lerp(ENGINE_PITCH[0], ENGINE_PITCH[1], engine.power);
    let since_cough = flight.steps_since_cough();
    let tone = match since_cough {
        Some(0..MISFIRE_STEPS) => Tone::new(0.2, pitch - 5.0),
        _ => Tone::new(lerp(0.7, 1.0, engine.power), pitch),
    };
    desk.hold(Drone::Engine, tone);
    if since_cough == Some(0) {
        desk.play(Effect::Backfire, Tone::PLAIN);
    }
}

#[inline(never)]
fn hear_wheels(desk: &mut Desk, flight: &Flight, content: &Content) {
    let craft = flight.craft();
    let share = min(craft.velocity_mps().magnitude() / FULL_ROLL_MPS, 1.0);
    let surface = flight.floor(&content.terrain).at(craft.position_m().truncate()).surface;
    if surface == Surface::Runway && craft.spec().gear == Gear::Wheels {
        desk.hold(Drone::Tarmac, Tone::new(share, lerp(-24.0, -12.0, share)));
    } else {
        desk.hold(Drone::Turf, Tone::new(share, lerp(-14.0, -3.0, share)));
    }
}

#[inline(never)]
fn hear_event(desk: &mut Desk, event: Event, scene: &Scene, content: &Content) {
    let (flight, ears) = (&scene.flight, &scene.camera.pose());
    let (effect, tone) = match event {
        Event::Craft(event) => match craft_sound(event, flight.craft().spec()) {
            Some(sound) => sound,
            None => return,
        },
        Event::RingPassed(_) => {
            let step = flight.rings().count().saturating_sub(1) % RING_PITCHES.len();
            (Effect::Ring, Tone::new(1.0, RING_PITCHES[step]))
        }
        Event::RingMissed(..) | Event::ThermalsGone => (Effect::Miss, Tone::PLAIN),
        Event::OutOfFilm | Event::LeftBounds => (Effect::Refuse, Tone::PLAIN),
        Event::MissileFired => (Effect::Missile, Tone::PLAIN),
        Event::MissileBurst { at_m, surface } => {
            let effect = if surface == Surface::Water { Effect::Splash } else { Effect::Impact };
            (effect, Tone::new(0.8, 2.0).at(at_m, ears))
        }
        Event::TargetBurst(index) => {
            let Some(target) = content.task.targets.get(index) else { return };
            // The chime is news, and so comes at once and in tune, however far the target is.
            desk.play(Effect::Solved, Tone::PLAIN);
            (Effect::Pop, Tone::PLAIN.at(target.centre_m(flight.time_s()), ears))
        }
        Event::Photographed(_) => (Effect::Shutter, Tone::PLAIN),
        Event::SecretFound(_) => (Effect::Success, Tone::PLAIN),
        Event::ThermalEntered | Event::Relaunched => (Effect::Canopy, Tone::new(0.5, 0.0)),
        Event::FlarePrompt | Event::ThermalsFading => (Effect::Solved, Tone::PLAIN),
        Event::Finished if flight.outcome().is_some_and(|it| it.medal.is_some()) => {
            (Effect::Success, Tone::PLAIN)
        }
        _ => return,
    };
    desk.play(effect, tone);
}

fn craft_sound(event: craft::Event, spec: &Spec) -> Option<(Effect, Tone)> {
    let blow = |closing_speed_mps: f32| {
        let share = clamp(closing_speed_mps / HARD_LANDING_MPS, 0.0, 1.0);
        Tone::new(lerp(0.55, 1.0, share), lerp(1.0, -2.0, share))
    };
    let effect = match event {
        craft::Event::Touchdown(it) => {
            let squeals = it.surface == Surface::Runway && spec.gear == Gear::Wheels;
            let effect = if squeals { Effect::Touchdown } else { Effect::Thud };
            return Some((effect, blow(it.closing_speed_mps)));
        }
        craft::Event::Knock(it) => return Some((Effect::Knock, blow(it.closing_speed_mps))),
        craft::Event::EngineStarted => Effect::EngineStart,
        craft::Event::EngineStopped => Effect::EngineDies,
        craft::Event::FuelLow => Effect::FuelLow,
        craft::Event::FuelEmpty => Effect::FuelEmpty,
        craft::Event::Refuelled => Effect::Refuel,
        craft::Event::Wreck(Crash::Water) => Effect::Splash,
        // A glider has nothing to explode.
        craft::Event::Wreck(_) if spec.drive == Drive::Engine => Effect::Crash,
        craft::Event::Tumble(_) | craft::Event::Wreck(_) => Effect::Tumble,
        craft::Event::Stalled => Effect::Canopy,
        // These are heard as a drone beginning or ending.
        craft::Event::TakeOff | craft::Event::Stopped | craft::Event::StallWarning => return None,
    };
    Some((effect, Tone::PLAIN))
}
