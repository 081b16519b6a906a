//! The calls of an island's actors.

use updraft_flight::is_about;
use updraft_formats::sound::Effect;
use updraft_formats::task::Light;
use updraft_island::life::{Actor, Call, Life, MOST_TROUPES, Troupe};
use updraft_math::to_integer;
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::stirs::{own_age_s, visit_some};

use super::desk::{Desk, Tone};

/// Calls are heard from this far, on the map and in height.
const EARSHOT_M: f32 = 280.0;
/// One troupe has its turn in each step, so each has one this often.
const ROUND_S: f32 = MOST_TROUPES as f32 * STEP_S;
/// A troupe that is left alone calls on one of this many turns, and this loudly.
const TURNS_TO_A_CALL: u32 = 2;
const IDLE_LEVEL: f32 = 0.6;

/// Gives one troupe its turn to call.
#[inline(never)]
pub fn hear(desk: &mut Desk, life: &Life, light: Light, time_s: f32, ears: &Pose) {
    let steps: u32 = to_integer(time_s * STEPS_PER_S as f32 + 0.5);
    let (round, turn) = (steps / u32::from(MOST_TROUPES), steps % u32::from(MOST_TROUPES));
    // Neighbours in the list are often neighbours on the island, so their turns are far apart.
    let index = (turn * 37 % u32::from(MOST_TROUPES)).to_le_bytes()[0];
    let mut has_called = false;
    visit_some(
        life,
        [index, MOST_TROUPES],
        ears.position_m,
        EARSHOT_M,
        time_s,
        &mut |actor, troupe| {
            let has_erupted = own_age_s(actor, troupe, time_s).is_some_and(|age_s| age_s < ROUND_S);
            let is_due =
                troupe.has(Troupe::NOISY) && (round + turn).is_multiple_of(TURNS_TO_A_CALL);
            let is_in_earshot = || {
                let height_m = life.stand(actor, time_s).place_m.z - ears.position_m.z;
                height_m.abs() < EARSHOT_M + f32::from(troupe.plume_m.get())
            };
            if (has_erupted || is_due) && !has_called && is_about(troupe, light) && is_in_earshot()
            {
                has_called = true;
                call(desk, life, actor, if has_erupted { 1.0 } else { IDLE_LEVEL }, time_s, ears);
            }
        },
    );
}

/// An actor calls from where it is.
#[inline(never)]
pub fn call(desk: &mut Desk, life: &Life, actor: Actor, level: f32, time_s: f32, ears: &Pose) {
    let effect = match Call::of(life.troupe(actor).call) {
        Call::None => return,
        Call::Horn => Effect::Horn,
        Call::Whistle => Effect::SteamWhistle,
        Call::Foghorn => Effect::Foghorn,
        Call::Bell => Effect::Bell,
        Call::Gong => Effect::Gong,
        Call::Bleat => Effect::Bleat,
        Call::Bellow => Effect::Bellow,
        Call::Cry => Effect::Cry,
        Call::Chirp => Effect::Chirp,
        Call::Bark => Effect::Bark,
        Call::Cheer => Effect::Cheer,
        Call::Rumble => Effect::Rumble,
        Call::Hiss => Effect::Hiss,
        Call::Whirr => Effect::Whirr,
        Call::Boing => Effect::Boing,
        Call::Bang => Effect::Bang,
    };
    // No two neighbours have quite the same voice.
    let semitones = f32::from((actor.troupe + actor.member) % 4) - 1.0;
    desk.play(effect, Tone::new(level, semitones).at(life.stand(actor, time_s).place_m, ears));
}
