//! The cards of the games that are played together.

use updraft_game::Screen;
use updraft_party::Pastime;
use updraft_rumble::{Buttons, Pad};
use updraft_save::Save;

use crate::viewer::Viewer;

fn play_out(viewer: &mut Viewer) {
    while viewer.game().screen() != Screen::Standings {
        assert!(viewer.game().screen_steps() < 50_000);
        if viewer.game().screen() == Screen::Turn {
            viewer.watch(Some(Pad::default()));
            viewer.press(Buttons::A);
        }
        let pad = viewer.hosted.autopilot_pad();
        viewer.step(Some(pad));
    }
    (0..3).for_each(|_| viewer.watch(Some(Pad::default())));
}

#[test]
fn the_lobby_and_every_choice_of_a_game_fit() {
    let mut viewer = Viewer::new(Save::default());
    viewer.choose("Together");
    (0..3).for_each(|_| viewer.press(Buttons::Z));
    viewer.press(Buttons::START);
    for _ in 0..=Pastime::ALL.len() {
        viewer.press(Buttons::DOWN);
        (0..12).for_each(|_| viewer.press(Buttons::RIGHT));
        viewer.press(Buttons::UP);
        viewer.press(Buttons::RIGHT);
    }
    // Four take turns at the game with the longest name.
    (0..Pastime::Skydive as u8).for_each(|_| viewer.press(Buttons::RIGHT));
    viewer.choose("Start");
    play_out(&mut viewer);
}

#[test]
fn a_cups_scoreboards_and_its_podium_fit() {
    let mut viewer = Viewer::new(Save::default());
    viewer.choose("Together");
    viewer.press(Buttons::START);
    viewer.press(Buttons::LEFT);
    viewer.choose("Start");
    for way_on in ["Next event", "Next event", "Podium"] {
        play_out(&mut viewer);
        viewer.choose(way_on);
    }
    viewer.choose("Other games");
}
