//! Random input through every screen.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use updraft_rumble::{Buttons, Pad};

use crate::player::Player;

fn pad() -> impl Strategy<Value = Option<Pad>> {
    let one_button = prop::sample::select(&[Buttons::A, Buttons::B, Buttons::START, Buttons::DOWN]);
    let buttons = prop_oneof![
        4 => one_button,
        2 => Just(Buttons::empty()),
        1 => any::<u16>().prop_map(Buttons::from_bits_truncate),
    ];
    let axis = || prop_oneof![Just(0), Just(i8::MIN), any::<i8>()];
    let pad = (buttons, axis(), axis());
    prop::option::weighted(
        0.95,
        pad.prop_map(|(buttons, stick_x, stick_y)| Pad { buttons, stick_x, stick_y }),
    )
}

fn keys(report: &str) -> Vec<&str> {
    let pairs = report.split(' ').map(|pair| pair.split_once('=').expect(pair));
    pairs.inspect(|(key, value)| assert!(!value.is_empty(), "{key}")).map(|it| it.0).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// `Player` checks the words and the silence of menus at every step.
    #[test]
    fn any_input_gives_the_same_game_twice_and_a_whole_report(
        holds in prop::collection::vec((pad(), prop_oneof![9 => 1..10, 1 => 1..900]), 50..150),
    ) {
        let [mut first, mut second] = [Player::at_title(), Player::at_title()];
        let at_title = first.report();
        for (pad, steps) in holds {
            for player in [&mut first, &mut second] {
                (0..steps).for_each(|_| player.step(pad));
            }
            let report = first.report();
            // Playing together adds keys of its own.
            let (mut found, usual) = (keys(&report), keys(&at_title));
            found.retain(|key| !first.game().is_together() || usual.contains(key));
            prop_assert_eq!(found, usual);
            prop_assert_eq!(report, second.report());
        }
    }
}
