//! Rewards, and the free camera.

use updraft_formats::task::Light;
use updraft_game::{Finery, Screen};
use updraft_rumble::Buttons;
use updraft_save::{Key, Save};

use crate::career::restarted;
use crate::player::{Player, buttons};

fn in_hangar(save: Save) -> Player {
    let mut player = Player::with_save(save);
    player.wait(1);
    player.choose("Hangar");
    player
}

fn help(player: &Player) -> &'static str {
    player.game().menu().unwrap().selected_row().help
}

#[test]
fn a_reward_does_nothing_until_it_is_earned_and_says_how() {
    let mut player = in_hangar(Save::default());
    player.expect("item=next-to-earn value=postal-livery");
    player.choose("Livery");
    assert_eq!(help(&player), "To earn it, win a medal");
    assert_eq!(*player.game().spectacle().finery, Finery::default());

    player.start("first-flight");
    player.finish();
    assert!(player.game().spectacle().finery.livery.is_some());
    assert!(restarted(&player).game().spectacle().finery.livery.is_some());
}

#[test]
fn a_save_of_release_1_has_what_its_scores_deserve() {
    let image = include_bytes!("../../../save/tests/fixtures/version-1.eeprom");
    // It has two medals, and is given three stars.
    let mut save = updraft_save::read_image(image).0;
    save.record_finds(Key::of("free-gyrocopter"), 0b111).unwrap();
    let mut player = in_hangar(save);
    player.expect("value=white-smoke");
    player.choose("Livery");
    player.choose("Extra");
    let finery = player.game().spectacle().finery;
    assert!(finery.livery.is_some() && finery.head_growth > 0.0);
}

#[test]
fn gold_in_everything_earns_all_that_medals_can() {
    let (mut save, names) = (Save::default(), Player::new().hosted.names().collect::<Vec<_>>());
    for name in names.into_iter().filter(|it| Save::has_score_place(Key::of(it))) {
        save.record_score(Key::of(name), 95).unwrap();
    }
    let mut player = in_hangar(save);
    assert_eq!(help(&player), "To earn it, find 3 secrets");
    player.choose("Task time");
    player.choose("Music room");
    player.expect("value=gyrocopter");
    player.start("first-flight");
    assert_eq!(player.hosted.content().task.light, Light::Dusk);
}

#[test]
fn the_free_camera_moves_over_a_held_flight_and_keeps_out_of_the_ground() {
    let mut player = Player::rolling();
    player.press(Buttons::START);
    player.choose("Photo mode");
    let (digest, from_m) = (player.value("digest"), player.game().viewpoint().position_m);
    player.hold(buttons(Buttons::C_UP | Buttons::Z), 3000);
    let at_m = player.game().viewpoint().position_m;
    assert!((50.0..=120.0).contains(&at_m.distance(from_m)), "{at_m}");
    assert!(at_m.z > player.hosted.content().terrain.height_m(at_m.truncate()) + 0.9);
    assert_eq!(player.value("digest"), digest);
    player.press(Buttons::START);
    assert_eq!(player.game().screen(), Screen::Flight);
}
