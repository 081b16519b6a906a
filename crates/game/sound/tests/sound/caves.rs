//! A cave's echo.

use updraft_formats::sound::{Drone, Effect};
use updraft_mixer::{Channel, FULL, Mixer, Placement};

use crate::studio::{bank, record};

/// How loud it is at some times after a thud.
fn afterwards_db(cavern: i32, channel: Channel) -> [f32; 3] {
    let mut mixer = Mixer::new(bank());
    mixer.set_echo(false);
    mixer.set_cavern(cavern);
    mixer.play(Effect::Thud, channel, Placement::PLAIN);
    let sound = record(&mut mixer, 2.0);
    [0.0..0.2, 0.5..1.0, 1.0..1.5].map(|times_s| sound.part(times_s).loudness_db().max(-120.0))
}

#[test]
fn the_world_echoes_in_a_cave_and_more_the_deeper_it_is() {
    let [open, shallow, deep] = [0, FULL / 4, FULL].map(|it| afterwards_db(it, Channel::World));
    assert!(shallow[1] > open[1] + 10.0 && deep[1] > shallow[1] + 3.0, "{shallow:?} {deep:?}");
    assert!(deep[1] > deep[0] - 25.0 && deep[2] < deep[1] - 3.0, "{deep:?}");
    assert_eq!(afterwards_db(FULL, Channel::Menu), afterwards_db(0, Channel::Menu));
}

#[test]
fn the_loudest_din_neither_clips_nor_rings_for_ever() {
    let mut mixer = Mixer::new(bank());
    mixer.set_cavern(FULL);
    Drone::NAMED.into_iter().for_each(|(_, drone)| mixer.steer(drone, Placement::PLAIN));
    assert!(record(&mut mixer, 3.0).peak() < 0.99);
    Drone::NAMED.into_iter().for_each(|(_, drone)| mixer.release(drone));
    assert_eq!(record(&mut mixer, 12.0).part(11.0..12.0).peak(), 0.0);
}
