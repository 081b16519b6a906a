//! The whole game, heard.

use std::sync::LazyLock;

use updraft_ares::Recording;
use updraft_craft::Source;
use updraft_formats::sound::{Effect, Tune};
use updraft_formats::task::{CraftKind, Sky, Start, Task};
use updraft_game::{Hosted, Mood};
use updraft_input::Input;
use updraft_math::{to_integer, vec3};
use updraft_protocol::audio::{BLOCK_FRAMES, Block, RATE_HZ};
use updraft_rumble::{Buttons, Pad};
use updraft_sound::Listener;
use updraft_world::step::STEPS_PER_S;

use crate::studio::{bank, root, scores};

static PACK: LazyLock<Vec<u8>> = LazyLock::new(|| updraft_baker::pack::bake(root()).unwrap());

struct Player {
    hosted: Hosted<'static>,
    listener: Listener<'static>,
    /// Sixtieths of a frame that are due.
    owed: usize,
}

impl Player {
    fn with_volumes(music: u8, effects: u8) -> Self {
        let (music, effects) = (music.into(), effects.into());
        let mut save = updraft_save::Save::default();
        updraft_game::Options { music, effects, ..Default::default() }.store(&mut save.options);
        Self { hosted: Hosted::new(&PACK, save).unwrap(), listener: Listener::new(bank()), owed: 0 }
    }

    fn start(&mut self, name: &str) {
        self.hosted.start(self.hosted.entry(name).unwrap(), Default::default());
    }

    /// Starts high over the island, in still air.
    fn fly(mut self, craft: CraftKind, fuel: f32) -> Self {
        let start = Start::Air { position_m: vec3(0.0, 0.0, 600.0), heading_rad: 0.0 };
        let island = self.hosted.content().task.island.clone();
        self.hosted.fly(Task { craft, fuel, start, island, ..Task::default() });
        self
    }

    fn step(&mut self, pad: Pad, sound: &mut Recording) {
        self.hosted.step(&Input::scripted(Some(pad)));
        self.listener.hear(&self.hosted.game.soundscape(), &self.hosted.content());
        self.listener.read_ahead(&mut scores());
        self.owed += RATE_HZ as usize;
        while let Some(owed) = self.owed.checked_sub(BLOCK_FRAMES * STEPS_PER_S as usize) {
            let mut block = Block::SILENT;
            self.listener.mix(&mut block);
            sound.frames.extend(block.0);
            self.owed = owed;
        }
    }

    fn hold(&mut self, pad: Pad, seconds: f32) -> Recording {
        let mut sound = Recording { rate_hz: RATE_HZ, frames: Vec::new() };
        (0..to_integer(seconds * STEPS_PER_S as f32)).for_each(|_: u32| self.step(pad, &mut sound));
        sound
    }

    fn wait(&mut self, seconds: f32) -> Recording {
        self.hold(Pad::default(), seconds)
    }

    /// Lets the autopilot play up to the results.
    fn finish(&mut self) -> Recording {
        let mut sound = self.wait(0.0);
        while self.hosted.game.mood() == Mood::Playing {
            assert!(sound.seconds() < 600.0);
            let pad = self.hosted.autopilot_pad();
            self.step(pad, &mut sound);
        }
        sound
    }
}

fn pressing(buttons: Buttons) -> Pad {
    Pad { buttons, ..Pad::default() }
}

#[test]
fn a_flight_has_its_theme_then_its_jingle_and_then_the_title() {
    let mut player = Player::with_volumes(10, 10);
    player.wait(0.5);
    assert_eq!(player.listener.tune(), Some(Tune::Title));
    player.start("first-flight");
    player.wait(0.1);
    assert_eq!(player.listener.tune(), Some(Tune::Gyrocopter));
    let sound = player.finish();
    let dropped = player.listener.mixer_mut().dropped_notes();
    assert!(sound.peak() < 0.97 && (dropped as f32) < sound.seconds(), "{dropped} notes dropped");
    player.wait(2.0);
    assert_eq!(player.listener.tune(), Some(Tune::Gold));
    player.wait(7.0);
    assert_eq!(player.listener.tune(), Some(Tune::Title));
}

#[test]
fn the_cannon_has_its_march_and_its_bangs() {
    let mut player = Player::with_volumes(0, 10);
    player.start("cannonball-1");
    let aiming = player.wait(1.0).part(0.5..0.9).peak();
    assert_eq!(player.listener.tune(), Some(Tune::March));
    assert!(aiming < 0.2 && player.finish().peak() > 0.6);
}

#[test]
fn each_volume_silences_only_its_own() {
    let heard = |music, effects| {
        let mut player = Player::with_volumes(music, effects).fly(CraftKind::Gyrocopter, 1.0);
        player.wait(2.0).part(1.0..1.9).loudness_db()
    };
    assert!(heard(0, 0) < -90.0);
    for drop_db in [heard(10, 0) - heard(6, 0), heard(0, 10) - heard(0, 6)] {
        assert!((drop_db - 10.0).abs() < 0.5, "{drop_db} dB");
    }
}

#[test]
fn a_pause_silences_the_world_and_lowers_the_music() {
    let pausing = |music, effects| {
        let mut player = Player::with_volumes(music, effects).fly(CraftKind::Gyrocopter, 1.0);
        let before = player.wait(7.0).part(3.5..6.9).loudness_db();
        player.hold(pressing(Buttons::START), 0.1);
        before - player.wait(7.0).part(3.5..6.9).loudness_db()
    };
    assert!(pausing(0, 10) > 60.0);
    assert!((4.5..7.5).contains(&pausing(10, 0)));
}

#[test]
fn low_fuel_makes_the_engine_sputter() {
    let spread_db = |fuel| {
        let sound = Player::with_volumes(0, 10).fly(CraftKind::Gyrocopter, fuel).wait(5.0);
        let tenths = (10..49).map(|it| sound.part(it as f32 / 10.0..(it + 1) as f32 / 10.0));
        let levels: Vec<_> = tenths.map(|part| part.loudness_db()).collect();
        levels.iter().copied().fold(f32::MIN, f32::max) - levels.into_iter().fold(0.0, f32::min)
    };
    assert!(spread_db(1.0) < 3.0 && spread_db(0.1) > 7.0);
}

#[test]
fn the_wind_follows_the_airspeed_and_a_horn_warns_of_the_stall() {
    let mut player = Player::with_volumes(0, 10).fly(CraftKind::Glider, 0.0);
    let trimmed = player.wait(3.0).part(2.0..2.9).loudness_db();
    assert_eq!(player.listener.tune(), Some(Tune::Glider));
    let diving = player.hold(Pad { stick_y: 85, ..Pad::default() }, 8.0).part(7.0..7.9);
    assert!(diving.loudness_db() > trimmed + 6.0);

    let is_stalling = |player: &Player| player.hosted.game.flight().is_stalling();
    let mut horn = player.wait(0.0);
    for _ in 0..20 * STEPS_PER_S {
        let step = player.hold(Pad { stick_y: -85, ..Pad::default() }, 0.02);
        horn.frames.extend(step.frames.into_iter().filter(|_| is_stalling(&player)));
    }
    assert!(horn.seconds() > 0.3, "it hardly stalled");
    let horn_hz = horn.pitch_hz(300.0..700.0);
    assert!((horn_hz - 440.0).abs() < 10.0, "{horn_hz} Hz");
}

#[test]
fn rain_is_heard_and_snow_is_not() {
    let [clear, snow, rain] = [Sky::Clear, Sky::Snow, Sky::Rain].map(|sky| {
        let mut player = Player::with_volumes(0, 10).fly(CraftKind::Glider, 0.0);
        let task = Task { sky, ..player.hosted.content().task.clone() };
        player.hosted.fly(task);
        player.wait(3.0).part(2.0..2.9).loudness_db()
    });
    assert!((snow - clear).abs() < 0.1, "{snow} dB against {clear}");
    assert!((2.0..12.0).contains(&(rain - clear)), "{rain} dB against {clear}");
}

/// How many times the craft itself starts an effect while a pad is held.
fn times_heard(player: &mut Player, effect: Effect, pad: Pad, seconds: u32) -> usize {
    let mut is_heard = || {
        player.hold(pad, 0.02);
        let (flight, terrain) = (player.hosted.game.flight(), player.hosted.content().terrain);
        let voice = flight.craft().voice(&flight.situation(), &flight.floor(&terrain));
        voice.notes.iter().any(|note| note.source == Source::Effect(effect))
    };
    (0..seconds * STEPS_PER_S).filter(|_| is_heard()).count()
}

#[test]
fn every_beat_of_the_wings_is_heard_once_and_a_glide_has_none() {
    let mut player = Player::with_volumes(0, 10).fly(CraftKind::Wings, 0.0);
    assert_eq!(times_heard(&mut player, Effect::Flap, Pad::default(), 3), 0);
    let flapping = Pad { buttons: Buttons::A, ..Pad::default() };
    player.hold(flapping, 6.0);
    // A held button keeps the effort, which is the beats in a second, between 3.4 and 3.8.
    let beats = times_heard(&mut player, Effect::Flap, flapping, 5);
    assert!((17..=19).contains(&beats), "{beats} beats");
}

#[test]
fn a_canopy_opens_once_and_is_quieter_than_the_fall() {
    let mut player = Player::with_volumes(0, 10).fly(CraftKind::Skydiver, 0.0);
    let falling = player.wait(3.0).part(2.0..2.9).loudness_db();
    let pulling = Pad { buttons: Buttons::B, ..Pad::default() };
    assert_eq!(times_heard(&mut player, Effect::Ripcord, pulling, 3), 1);
    let gliding = player.wait(3.0).part(2.0..2.9).loudness_db();
    assert!(gliding < falling - 5.0, "{gliding} dB against {falling}");
}

#[test]
fn each_bound_has_one_squash_and_one_leap() {
    let [squashes, leaps] = [Effect::Squash, Effect::Leap].map(|effect| {
        let mut player = Player::with_volumes(0, 10);
        player.start("spring-fever");
        times_heard(&mut player, effect, Pad::default(), 12)
    });
    assert!((3..=5).contains(&leaps) && leaps.abs_diff(squashes) <= 1, "{leaps}, {squashes}");
}

#[test]
fn a_waterfall_is_heard_as_it_is_neared_and_rain_is_not_heard_in_its_cave() {
    let loudness_db = |position_m, sky| {
        let mut player = Player::with_volumes(0, 10);
        let (craft, island) = (CraftKind::Belt, "halcyon".try_into().unwrap());
        let start = Start::Air { position_m, heading_rad: 0.0 };
        player.hosted.fly(Task { craft, fuel: 0.0, start, island, sky, ..Task::default() });
        player.wait(1.3).part(0.8..1.2).loudness_db()
    };
    let [far, near, under] =
        [900.0, 1380.0, 1495.0].map(|east_m| loudness_db(vec3(east_m, -270.0, 18.0), Sky::Clear));
    assert!(near > far + 3.0 && under > near + 3.0, "{far}, {near} and {under} dB");
    let deep_m = vec3(1945.0, -215.0, 14.0);
    assert!((loudness_db(deep_m, Sky::Rain) - loudness_db(deep_m, Sky::Clear)).abs() < 0.1);
    let open_m = vec3(900.0, -270.0, 18.0);
    assert!(loudness_db(open_m, Sky::Rain) > far + 1.0);
}
