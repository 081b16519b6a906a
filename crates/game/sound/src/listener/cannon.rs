//! What a gunner hears.

use updraft_cannon::{Cannon, Event, Struck, TARGET_POINTS};
use updraft_formats::sound::{Drone, Effect};
use updraft_formats::task::Light;
use updraft_island::life::Life;
use updraft_math::{Magnitude, clamp, lerp, min};

use super::desk::{Desk, Tone};
use super::life;

/// The wind is at its loudest round a pilot at this speed, and round the gun at a third of it.
const GALE_MPS: f32 = 90.0;
/// A shell's whistle falls a semitone for each of these that it climbs more slowly.
const WHISTLE_MPS_PER_SEMITONE: f32 = 12.0;

#[inline(never)]
pub fn hear(desk: &mut Desk, cannon: &Cannon, actors: &Life) {
    let ears = &cannon.camera();
    for &event in cannon.events() {
        hear_event(desk, event, cannon, actors);
    }
    life::hear(desk, actors, Light::Day, cannon.time_s(), ears);
    let mut gale = cannon.wind_mps().magnitude() * (3.0 / GALE_MPS);
    match cannon.shot() {
        Some(shot) if shot.is_pilot() => gale = shot.velocity_mps().magnitude() / GALE_MPS,
        Some(shot) => {
            let climb = clamp(shot.velocity_mps().z / WHISTLE_MPS_PER_SEMITONE, -8.0, 6.0);
            let tone = Tone::new(1.0, lerp(26.0, 21.0, shot.heft()) + climb);
            desk.hold(Drone::Whistle, tone.at(shot.position_m(), ears));
        }
        None => {}
    }
    let gale = min(gale, 1.0);
    desk.hold_wind(gale * 0.8, lerp(-12.0, 5.0, gale));

    let traverse = cannon.traverse();
    if traverse > 0.0 {
        desk.hold(Drone::Traverse, Tone::new(lerp(0.5, 1.0, traverse), lerp(2.0, 14.0, traverse)));
    }
    if let Some(power) = cannon.meter() {
        desk.hold(Drone::Meter, Tone::new(1.0, lerp(0.0, 19.0, power)));
    }
    // Distances are never negative, so their bits are in their order.
    let nearness = |place_m: &_| ears.position_m.distance_squared(*place_m).to_bits();
    if let Some(place_m) = cannon.fires().min_by_key(nearness) {
        desk.hold(Drone::Fire, Tone::new(0.7, 0.0).at(place_m, ears));
    }
}

#[inline(never)]
fn hear_event(desk: &mut Desk, event: Event, cannon: &Cannon, actors: &Life) {
    let ears = &cannon.camera();
    let hefty = |heft: f32| Tone::new(lerp(0.8, 1.0, heft), lerp(3.0, -3.0, heft));
    let (effect, tone) = match event {
        Event::Click(click) => return desk.click(click),
        Event::Stirred(actor) => {
            return life::call(desk, actors, actor, 1.0, cannon.time_s(), ears);
        }
        Event::Solved => (Effect::Solved, Tone::new(0.7, 0.0)),
        Event::Refused => (Effect::Refuse, Tone::PLAIN),
        Event::Fired { at_m, heft } => (Effect::Cannon, hefty(heft).at(at_m, ears)),
        Event::PilotFired { at_m } => (Effect::Cannon, hefty(0.0).at(at_m, ears)),
        Event::Impact { at_m, on, heft } => {
            let effect = match on {
                Struck::Land | Struck::Target => Effect::Impact,
                Struck::Water => Effect::Splash,
                Struck::Armour => Effect::Clang,
            };
            (effect, hefty(heft).at(at_m, ears))
        }
        Event::Destroyed { at_m } => (Effect::Explosion, Tone::PLAIN.at(at_m, ears)),
        Event::BeaconLit { at_m } => (Effect::Ignite, Tone::PLAIN.at(at_m, ears)),
        Event::Scored { points: 0 } => (Effect::Miss, Tone::PLAIN),
        Event::Scored { points: TARGET_POINTS } | Event::Finished { won: true } => {
            (Effect::Success, Tone::PLAIN)
        }
        Event::Scored { .. } => (Effect::Ring, Tone::PLAIN),
        Event::Boulder => (Effect::Klaxon, Tone::PLAIN),
        Event::Turn => (Effect::Turn, Tone::PLAIN),
        Event::GliderOpened => (Effect::Canopy, Tone::PLAIN),
        Event::Finished { won: false } => return,
    };
    desk.play(effect, tone);
}
