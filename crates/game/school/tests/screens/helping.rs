//! What is done for a player who struggles: advice, assists, their own buttons and a quick retry.

use updraft_game::screens::Foreground;
use updraft_game::{Hud, Screen};
use updraft_rumble::Buttons;

use crate::career::restarted;
use crate::player::{Player, buttons, stick};

fn ditch(player: &mut Player) {
    player.hold_until(stick(-40, 80), |game| game.screen() == Screen::Results);
    player.wait(1);
}

/// The instructor's advice, and whether the sheet says that assists were on.
fn debrief(player: &Player) -> (&'static str, bool) {
    let Foreground::Results(sheet) = player.game().foreground() else { panic!("no results") };
    (sheet.advice, sheet.is_assisted)
}

#[test]
fn the_assists_are_offered_after_two_failures_and_show_on_the_sheet() {
    let is_offered =
        |player: &Player| player.game().menu().unwrap().rows().any(|it| it.label == "Assists");
    let mut player = Player::at_title();
    player.start("first-glide");
    ditch(&mut player);
    assert_eq!(debrief(&player), ("Keep some height until you are over land.", false));
    assert!(!is_offered(&player));
    player.choose("Retry");
    ditch(&mut player);
    assert!(is_offered(&player) && debrief(&player).0.contains("assists"));

    player.choose("Assists");
    player.choose("Stop the turn");
    player.press(Buttons::B);
    player.choose("Retry");
    ditch(&mut player);
    assert!(debrief(&player).1 && restarted(&player).game().options().stops_turn);
}

#[test]
fn an_assisted_flight_replays_exactly() {
    let mut player = Player::at_title();
    player.choose("Options");
    player.choose("Assists");
    ["Hold height", "Stop the turn", "Steady approach"].iter().for_each(|it| player.choose(it));
    player.start("first-glide");
    player.hold(stick(40, 0), 90);
    player.hold_until(stick(0, 0), |game| game.screen() == Screen::Results);
    let digest = player.value("digest");
    player.choose("Replay");
    player.hold_until(stick(0, 0), |game| game.flight().outcome().is_some());
    assert_eq!(player.value("digest"), digest);
}

#[test]
fn any_button_can_give_more_power_and_that_is_saved_with_the_instruments() {
    use Buttons as It;
    let mut player = Player::at_title();
    player.choose("Options");
    player.choose("Sound and picture");
    player.choose("Instruments");
    player.press(It::B);
    player.choose("Own buttons");
    let pad =
        [It::UP, It::DOWN, It::LEFT, It::RIGHT, It::C_UP, It::C_DOWN, It::C_LEFT, It::C_RIGHT];
    for button in [It::A, It::B, It::Z, It::R, It::L].into_iter().chain(pad) {
        player.choose("More power");
        // Settings are saved once they have been left alone.
        player.wait(300);
        let mut later = restarted(&player);
        assert_eq!(later.game().options().hud, Hud::Small);
        later.start("first-flight");
        later.hold(buttons(if button == It::A { It::B } else { It::A }), 30);
        later.expect("time=0.000");
        later.hold(buttons(button), 30);
        assert!(later.game().flight().controls().throttle_up, "{button:?}");
    }
}

#[test]
fn one_press_retries_from_the_first_moment_of_a_crash() {
    let mut player = Player::at_title();
    player.start("first-glide");
    player.hold_until(stick(-40, 80), |game| game.flight().crash().is_some());
    player.press(Buttons::L);
    player.expect("screen=flight state=airborne rings=0");
}
