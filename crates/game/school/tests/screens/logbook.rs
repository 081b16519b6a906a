//! The logbook, and the finds that fill it.

use updraft_formats::task::Start;
use updraft_game::screens::{Foreground, Journal};
use updraft_math::vec3;
use updraft_rumble::Buttons;

use crate::player::Player;

fn open(player: &mut Player) -> Journal {
    player.press(Buttons::START);
    player.choose("Logbook");
    player.wait(30);
    page(player)
}

fn page(player: &Player) -> Journal {
    let Foreground::Journal(journal) = player.game().foreground() else {
        panic!("{}", player.report())
    };
    journal.clone()
}

#[test]
fn every_row_of_every_page_is_missing_at_first_and_has_a_riddle() {
    let mut player = Player::at_title();
    player.start("free-gyrocopter");
    let first = open(&mut player);
    let mut islands = std::collections::BTreeMap::<String, usize>::new();
    loop {
        let journal = page(&player);
        for row in &journal.rows {
            let riddle = page(&player).words.unwrap().lines().collect::<Vec<_>>().join(" ");
            assert!(
                !row.is_found && !riddle.contains("Nobody has a clue"),
                "{}: {riddle}",
                row.name
            );
            player.press(Buttons::DOWN);
        }
        *islands.entry(journal.island.as_str().into()).or_default() += journal.rows.len();
        player.press(Buttons::RIGHT);
        if (page(&player).island, page(&player).heading)
            == (first.island.clone(), first.heading.clone())
        {
            break;
        }
    }
    assert!(islands.len() == 4 && islands.values().all(|&rows| rows > 16), "{islands:?}");
}

#[test]
fn a_place_that_is_flown_over_is_named_at_once_and_is_in_the_logbook_of_the_next_flight() {
    let mut player = Player::with_task(|task| {
        (task.class, task.rings) = (updraft_formats::task::Class::Free, [].into());
        task.start = Start::Air { position_m: vec3(560.0, -1400.0, 60.0), heading_rad: 0.0 };
    });
    player.hold_until(Default::default(), |game| {
        game.flight().found(updraft_formats::lore::Chapter::Places).count() > 0
    });
    assert!(player.message().contains("Castaway Cay"), "{}", player.message());
    player.start("free-glider");
    let found: Vec<_> =
        open(&mut player).rows.into_iter().filter(|it| it.is_found).map(|it| it.name).collect();
    assert_eq!(found, ["Castaway Cay"]);
}
