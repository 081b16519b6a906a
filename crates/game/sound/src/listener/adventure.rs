//! What a fight, a fire, a rescue, a delivery and a chase sound like.

use updraft_flight::giant::{Phase, Throw};
use updraft_flight::{Feat, Flight};
use updraft_formats::sound::{Drone, Effect};
use updraft_formats::task::Task;
use updraft_math::lerp;
use updraft_world::floor::least;
use updraft_world::pose::Pose;

use super::desk::{Desk, Tone};

/// The nearest fire, and the rising note of something that takes a while.
#[inline(never)]
pub fn hear(desk: &mut Desk, flight: &Flight, ears: &Pose) {
    if let Some(fire) = least(flight.fires(), |it| it.place_m.distance_squared(ears.position_m)) {
        desk.hold(Drone::Fire, Tone::PLAIN.at(fire.place_m, ears));
    }
    if let Some(share) = flight.effort() {
        desk.hold(Drone::Meter, Tone::new(1.0, lerp(0.0, 19.0, share)));
    }
}

#[inline(never)]
pub fn hear_feat(desk: &mut Desk, feat: Feat, flight: &Flight, task: &Task, ears: &Pose) {
    let is_beaten = flight.giant(task).is_some_and(|giant| giant.phase == Phase::Beaten);
    if feat.is_progress() {
        desk.play(if is_beaten { Effect::Success } else { Effect::Solved }, Tone::PLAIN);
    }
    let (effect, tone) = match feat {
        Feat::Footfall(at_m) => (Effect::Stomp, Tone::PLAIN.at(at_m, ears)),
        Feat::Throw(Throw::WoundUp) => (Effect::Klaxon, Tone::PLAIN),
        Feat::Throw(Throw::Loosed) => (Effect::Hiss, Tone::new(0.5, -7.0)),
        Feat::Throw(Throw::Hit) => (Effect::Tumble, Tone::PLAIN),
        Feat::Throw(Throw::Landed(at_m)) => (Effect::Impact, Tone::PLAIN.at(at_m, ears)),
        Feat::Wounded(at_m) => (Effect::Explosion, Tone::PLAIN.at(at_m, ears)),
        Feat::Glanced(at_m) => (Effect::Clang, Tone::PLAIN.at(at_m, ears)),
        Feat::Dropped => (Effect::Canopy, Tone::new(0.7, 3.0)),
        Feat::Dry => (Effect::Refuse, Tone::PLAIN),
        Feat::Scooped => (Effect::Refuel, Tone::PLAIN),
        Feat::Doused(at_m, 0) => (Effect::Splash, Tone::PLAIN.at(at_m, ears)),
        Feat::Doused(at_m, _) => (Effect::Hiss, Tone::PLAIN.at(at_m, ears)),
        Feat::Spread => (Effect::Ignite, Tone::new(0.5, 0.0)),
        Feat::Astray(_) => (Effect::Miss, Tone::PLAIN),
        Feat::Delivered(_) | Feat::Lifted | Feat::Rescued => (Effect::Cheer, Tone::PLAIN),
        Feat::Snatched => (Effect::Flap, Tone::PLAIN),
    };
    desk.play(effect, tone);
}
