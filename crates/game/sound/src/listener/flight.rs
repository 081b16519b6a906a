//! What a pilot hears.

use updraft_craft::{Note, Sounds, Source, Voice};
use updraft_flight::scene::Scene;
use updraft_flight::{Event, Flight};
use updraft_formats::lore::Chapter;
use updraft_formats::sound::{Drone, Effect};
use updraft_formats::task::Sky;
use updraft_math::{Magnitude, clamp, lerp, min};
use updraft_sim::craft::{self, Crash};
use updraft_sim::ground::Surface;
use updraft_sim::gyro::HARD_LANDING_MPS;
use updraft_sim::skydiver::Progress;
use updraft_world::content::Content;
use updraft_world::step::STEP_S;

use super::desk::{Desk, Tone};
use super::{adventure, life};

/// Each ring rings a step higher than the last, round a pentatonic scale.
const RING_PITCHES: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];

/// Rain is a hiss, moved by this many semitones.
const RAIN_PITCH: f32 = -12.0;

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
    let voice = craft.voice(&flight.situation(), &flight.floor(&content.terrain));
    play(desk, &voice);
    life::hear(desk, content.life(), content.task.light, scene.life_s(), &scene.camera.pose());
    if content.task.has_adventure() {
        adventure::hear(desk, flight, &scene.camera.pose());
    }
    let openness = super::cave::hear(desk, scene, &content.terrain);
    if content.task.sky == Sky::Rain {
        // It beats harder on a craft that flies into it.
        let speed_mps = craft.velocity_mps().magnitude();
        desk.hold(Drone::Rain, Tone::new(openness * min(0.6 + 0.01 * speed_mps, 1.0), RAIN_PITCH));
    }
    if voice.has_variometer
        && let Some(tone) = variometer.step(flight.climb_mps())
    {
        desk.hold(Drone::Variometer, tone);
    }
}

/// All that is heard of the flight behind the title.
pub fn hear_from_afar(desk: &mut Desk, flight: &Flight) {
    play(desk, &flight.craft().distant_voice(&flight.situation()));
}

fn play(desk: &mut Desk, voice: &Voice) {
    for &Note { source, level, semitones } in &voice.notes {
        match source {
            Source::Drone(drone) => desk.hold(drone, Tone::new(level, semitones)),
            Source::Winds => desk.hold_wind(level, semitones),
            Source::Effect(effect) => desk.play(effect, Tone::new(level, semitones)),
        }
    }
}

#[inline(never)]
pub fn hear_event(desk: &mut Desk, event: Event, scene: &Scene, content: &Content) {
    let (flight, ears) = (&scene.flight, &scene.camera.pose());
    let (effect, tone) = match event {
        Event::Craft(event) => match craft_sound(event, &flight.craft().spec().sounds) {
            Some(sound) => sound,
            None => return,
        },
        Event::RingPassed(_) => {
            let step = flight.rings().count().saturating_sub(1) % RING_PITCHES.len();
            (Effect::Ring, Tone::new(1.0, RING_PITCHES[step]))
        }
        Event::RingMissed(..) | Event::RingLost(_) | Event::ThermalsGone => {
            (Effect::Miss, Tone::PLAIN)
        }
        Event::OutOfFilm | Event::LeftBounds | Event::Barred(_) => (Effect::Refuse, Tone::PLAIN),
        Event::MissileFired => (Effect::Missile, Tone::PLAIN),
        Event::MissileBurst { at_m, surface } => {
            let effect = if surface == Surface::Water { Effect::Splash } else { Effect::Impact };
            (effect, Tone::new(0.8, 2.0).at(at_m, ears))
        }
        Event::TargetBurst(index) => {
            let Some(target) = content.task.targets.get(index) else { return };
            // The chime is news, and so comes at once and in tune, however far the target is.
            desk.play(Effect::Solved, Tone::PLAIN);
            (Effect::Pop, Tone::PLAIN.at(target.centre_m(content.life(), flight.time_s()), ears))
        }
        Event::PerchCleared(_) => {
            let step = flight.perches().count().saturating_sub(1) % RING_PITCHES.len();
            (Effect::Perch, Tone::new(1.0, RING_PITCHES[step]))
        }
        Event::Popped(_) => {
            let step = flight.popped().count().saturating_sub(1) % RING_PITCHES.len();
            desk.play(Effect::Solved, Tone::new(1.0, RING_PITCHES[step]));
            (Effect::Pop, Tone::PLAIN)
        }
        Event::Formation(Progress::Count(count)) => {
            (Effect::Count, Tone::new(1.0, RING_PITCHES[usize::from(count - 1)]))
        }
        Event::Formation(Progress::Lost) => (Effect::Miss, Tone::new(0.4, 0.0)),
        Event::Formation(Progress::Made) => (Effect::Formation, Tone::PLAIN),
        Event::CloudEntered => (Effect::Canopy, Tone::new(0.7, -5.0)),
        Event::OpeningPrompt => (Effect::FuelLow, Tone::PLAIN),
        Event::Changed(_) => (Effect::Change, Tone::PLAIN),
        Event::Stirred(actor) => {
            return life::call(desk, content.life(), actor, 1.0, scene.life_s(), ears);
        }
        Event::Feat(feat) => return adventure::hear_feat(desk, feat, flight, content.task, ears),
        Event::Brushed => (Effect::Leaves, Tone::PLAIN),
        Event::Found(Chapter::Places, _) => (Effect::Perch, Tone::new(0.7, 0.0)),
        Event::Found(Chapter::Discoveries, _) => (Effect::Formation, Tone::PLAIN),
        Event::Rebounded => (Effect::Boing, Tone::PLAIN),
        Event::Photographed(_) => (Effect::Shutter, Tone::PLAIN),
        Event::SecretFound(_) | Event::BallHome => (Effect::Success, Tone::PLAIN),
        Event::ThermalEntered | Event::Relaunched => (Effect::Canopy, Tone::new(0.5, 0.0)),
        Event::FlarePrompt | Event::ThermalsFading => (Effect::Solved, Tone::PLAIN),
        Event::Finished if flight.outcome().is_some_and(|it| it.medal.is_some()) => {
            (Effect::Success, Tone::PLAIN)
        }
        _ => return,
    };
    desk.play(effect, tone);
}

fn craft_sound(event: craft::Event, sounds: &Sounds) -> Option<(Effect, Tone)> {
    let blow = |closing_speed_mps: f32| {
        let share = clamp(closing_speed_mps / HARD_LANDING_MPS, 0.0, 1.0);
        Tone::new(lerp(0.55, 1.0, share), lerp(1.0, -2.0, share))
    };
    let effect = match event {
        craft::Event::Touchdown(it) if it.surface == Surface::Water => Effect::Splash,
        craft::Event::Touchdown(it) => {
            let is_paved = it.surface == Surface::Runway;
            let effect = if is_paved { sounds.paved_touchdown } else { Effect::Thud };
            return Some((effect, blow(it.closing_speed_mps)));
        }
        craft::Event::Knock(it) => return Some((Effect::Knock, blow(it.closing_speed_mps))),
        craft::Event::EngineStarted => Effect::EngineStart,
        craft::Event::EngineStopped => Effect::EngineDies,
        craft::Event::FuelLow => Effect::FuelLow,
        craft::Event::FuelEmpty => Effect::FuelEmpty,
        craft::Event::Refuelled => Effect::Refuel,
        craft::Event::Wreck(Crash::Water) => Effect::Splash,
        craft::Event::Wreck(_) => sounds.wreck,
        craft::Event::Tumble(_) => Effect::Tumble,
        craft::Event::Stalled => Effect::Canopy,
        // These are heard as a drone beginning or ending.
        craft::Event::TakeOff | craft::Event::Stopped | craft::Event::StallWarning => return None,
    };
    Some((effect, Tone::PLAIN))
}
