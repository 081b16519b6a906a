//! The school from the first medal to the licence, and what is saved of it.

use updraft_flight::Medal;
use updraft_formats::pack::Kind;
use updraft_formats::task::{BAKED_BYTES, Class, Task};
use updraft_game::{Options, Rival, RumbleLevel, SaveRequest, Screen, Standing};
use updraft_input::{Calibration, Curve, Layout, Travel};
use updraft_pack::Directory;
use updraft_rumble::{Buttons, Pulses};
use updraft_save::{Key, OptionBits, Save, Status};
use updraft_wording::Units;

use crate::player::{PACK, Player};

/// Switches off, and on again with what the chip would hold.
pub fn restarted(player: &Player) -> Player {
    let (save, status) = updraft_save::read_image(&updraft_save::image(player.game().save()));
    assert_eq!(status, Status::Ready);
    let mut player = Player::with_save(save);
    player.wait(1);
    player
}

#[test]
fn next_leads_through_the_whole_school_to_the_ending_once() {
    let mut player = Player::at_title();
    let (tasks, mut classes_opened) = (player.game().school().count(), 0);
    assert_eq!(open_count(&player), 3);
    (0..3).for_each(|_| player.press(Buttons::A));
    for flown in 1..=tasks {
        assert_eq!(player.game().licence(), None);
        let was_open = open_count(&player);
        player.choose("Start");
        player.finish();
        let verdict = player.game().verdict();
        assert_eq!(verdict.opens_class, open_count(&player) > was_open);
        assert_eq!(verdict.earns_licence, flown == tasks);
        classes_opened += usize::from(verdict.opens_class);
        player.expect(if flown < tasks { "item=next" } else { "item=leave" });
        player.answer(Buttons::A);
    }
    assert_eq!(classes_opened, 9);
    player.press(Buttons::A);
    player.expect("screen=ending");
    player.wait(120);
    player.press(Buttons::A);
    player.expect("screen=title");

    let mut player = restarted(&player);
    assert!(player.game().licence().is_some());
    player.start("first-flight");
    player.finish();
    player.choose("Leave");
    player.expect("screen=courses");
}

#[test]
fn a_locked_task_is_refused_and_the_rest_are_open_from_the_start() {
    let mut player = Player::at_title();
    (0..2).for_each(|_| player.press(Buttons::A));
    player.press(Buttons::RIGHT);
    player.press(Buttons::A);
    player.expect("screen=courses page=class-a standing=locked");
    for wing in ["Free flight", "Cannon games"] {
        let mut player = Player::at_title();
        player.choose(wing);
        player.press(Buttons::A);
        for _ in 0..player.game().listing().pages().count() {
            assert!(player.game().listing().rows().all(|row| row.standing != Standing::Locked));
            player.press(Buttons::RIGHT);
        }
    }
}

#[test]
fn bronze_opens_the_next_class_and_a_point_less_does_not() {
    for (score, standing) in [(69, "standing=locked"), (70, "standing=open")] {
        let mut save = Save::default();
        save.record_score(Key::of("first-flight"), score).unwrap();
        let mut player = Player::with_save(save);
        (0..2).for_each(|_| player.press(Buttons::A));
        player.select("First Flight");
        player.press(Buttons::RIGHT);
        player.expect(standing);
    }
}

#[test]
fn silver_medals_open_the_extras_and_their_craft_in_free_flight() {
    for (second_score, standing, craft) in [(79, "locked", "belt"), (80, "open", "skydiver")] {
        let mut save = Save::default();
        save.record_score(Key::of("first-flight"), 100).unwrap();
        save.record_score(Key::of("first-hop"), second_score).unwrap();
        // Only the school's classes count.
        save.record_score(Key::of("practice-glider"), 100).unwrap();
        let mut player = Player::with_save(save.clone());
        (0..2).for_each(|_| player.press(Buttons::A));
        (0..3).for_each(|_| player.press(Buttons::LEFT));
        player.expect(&format!("page=extras course=cloud-dancers standing={standing}"));
        assert_eq!(player.game().listing().silvers_lacking(), usize::from(standing == "locked"));

        let mut player = Player::with_save(save);
        player.wait(1);
        player.choose("Free flight");
        (0..2).for_each(|_| player.answer(Buttons::A));
        player.select("Craft");
        player.press(Buttons::LEFT);
        player.expect(&format!("craft={craft}"));
    }
}

#[test]
fn a_relay_is_replayed_to_the_same_end() {
    let mut player = Player::at_title();
    player.start("desert-triathlon");
    player.finish();
    let digest = player.value("digest");
    player.choose("Replay");
    player.hold_until(Default::default(), |game| game.flight().outcome().is_some());
    player.expect(&format!("screen=replay craft=wings digest={digest}"));
}

#[test]
fn a_worse_score_keeps_the_best_and_writes_nothing() {
    let mut player = Player::at_title();
    player.start("first-flight");
    player.finish();
    assert_eq!(player.requests, [SaveRequest::Write]);
    let best = player.game().flight().outcome().unwrap().score;
    player.choose("Retry");
    while player.game().screen() == Screen::Flight {
        player.hold(crate::player::buttons(Buttons::A), 1);
    }
    assert_eq!((player.game().verdict().earlier_best, player.requests.len()), (Some(best), 1));
    restarted(&player).expect(&format!("standing={best}"));
}

#[test]
fn every_option_and_the_pilot_survive_a_restart() {
    let mut player = Player::at_title();
    ["Flight school", "Bruno", "First Flight", "Ghost"]
        .into_iter()
        .for_each(|it| player.choose(it));
    (0..3).for_each(|_| player.press(Buttons::B));
    player.choose("Options");
    for group in ["Controls", "Sound and picture"] {
        player.choose(group);
        for _ in 0..6 {
            let before = player.game().options();
            player.press(Buttons::RIGHT);
            assert_ne!(player.game().options(), before);
            player.press(Buttons::DOWN);
        }
        player.press(Buttons::B);
    }
    assert!(player.requests.is_empty());
    player.wait(60);
    assert_eq!(player.requests, [SaveRequest::Write]);
    let again = restarted(&player);
    again.expect("pilot=bruno");
    assert_eq!(again.game().options(), player.game().options());
    assert_ne!(again.game().options(), Options::default());
}

#[test]
fn erasing_asks_first() {
    let mut save = Save::default();
    save.record_score(Key::of("first-flight"), 88).unwrap();
    let mut player = Player::with_save(save);
    ["Options", "Erase scores"].into_iter().for_each(|item| player.choose(item));
    player.expect("screen=confirm-erase item=no");
    player.answer(Buttons::A);
    player.expect("screen=options standing=88");
    ["Erase scores", "Yes"].into_iter().for_each(|item| player.choose(item));
    player.expect("standing=open notice=erased");
    assert_eq!(player.requests, [SaveRequest::Erase]);
}

#[test]
fn a_newer_save_is_replaced_only_if_the_player_says_so() {
    for (answer, requests) in [("No", &[][..]), ("Yes", &[SaveRequest::Overwrite])] {
        let mut player = Player::new();
        player.input.save = Status::Newer;
        player.wait(1);
        player.expect("screen=confirm-overwrite item=no");
        player.choose(answer);
        player.wait(100);
        player.expect("screen=title");
        assert_eq!(player.requests, requests);
    }
}

#[test]
fn a_chip_that_cannot_keep_scores_is_told_of_and_play_goes_on() {
    for (status, notice) in [
        (Status::NoChip, "notice=no-save-chip"),
        (Status::Unreadable, "notice=save-unreadable"),
        (Status::Faulty, "notice=save-failed"),
    ] {
        let mut player = Player::new();
        player.input.save = status;
        (0..4).for_each(|_| player.answer(Buttons::A));
        player.expect(&format!("screen=flight {notice}"));
    }
}

fn elsewhere(number: usize) -> Key {
    Key::of(&format!("elsewhere-{number}"))
}

#[test]
fn a_save_full_of_another_cartridge_s_tasks_gives_up_one_of_them_and_says_so() {
    let mut save = Save::default();
    let count = (0..).take_while(|&it| save.record_score(elsewhere(it), 50).is_ok()).count();
    // These take what little room is left.
    for name in ["squall", "range", "postcards", "last-lift"] {
        _ = save.record_score(Key::of(name), 1);
    }
    let mut player = Player::with_save(save);
    player.start("first-flight");
    player.autopilot_until(|game| game.save().best_score(Key::of("first-flight")).is_some());
    player.expect("notice=save-made-room");
    let save = restarted(&player).game().save().clone();
    let kept = (0..count).filter(|&it| save.best_score(elsewhere(it)) == Some(50));
    assert_eq!(kept.count(), count - 1);
}

/// The same game with landing practice moved into the school's first class.
fn with_added_tasks(save: Save) -> Player {
    let mut pack = PACK.clone();
    for name in ["practice-gyrocopter", "practice-glider"] {
        let entry = Directory::parse(&PACK).unwrap().find(Kind::Task, name).unwrap();
        let bytes = &mut pack[entry.offset.get() as usize..][..BAKED_BYTES];
        let task = Task { class: Class::Beginner, ..Task::parse(bytes).unwrap() };
        bytes.copy_from_slice(&task.to_bytes());
    }
    Player::with_pack(pack.leak(), save)
}

fn open_count(player: &Player) -> usize {
    player.game().school().filter(|&it| it != Standing::Locked).count()
}

#[test]
fn added_tasks_close_no_class_that_was_open() {
    assert_eq!(open_count(&with_added_tasks(Save::default())), 5);
    let mut player = Player::at_title();
    player.start("first-flight");
    player.finish();
    assert_eq!(open_count(&player), 5);
    assert_eq!(open_count(&with_added_tasks(restarted(&player).game().save().clone())), 7);

    // Release 1.0 saved the same medal, and nothing of the class that it opened.
    let chip = include_bytes!("../../../save/tests/fixtures/version-1-played.eeprom");
    assert_eq!(open_count(&with_added_tasks(updraft_save::read_image(chip).0)), 7);
}

#[test]
fn added_tasks_take_no_licence_away_and_only_erasing_does() {
    let mut save = Save::default();
    for name in Player::new().hosted.names().filter(|name| !name.starts_with("practice-")) {
        save.record_score(Key::of(name), 90).unwrap();
    }
    assert_eq!(with_added_tasks(save.clone()).game().licence(), None);
    let mut player = with_added_tasks(restarted(&Player::with_save(save)).game().save().clone());
    assert_eq!(player.game().licence(), Some(Medal::Gold));
    ["Options", "Erase scores", "Yes"].into_iter().for_each(|item| player.choose(item));
    assert_eq!((player.game().licence(), open_count(&player)), (None, 5));
}

#[test]
fn every_shipped_course_has_its_places_in_the_save() {
    let mut player = Player::new();
    for name in player.hosted.names().collect::<Vec<_>>() {
        player.start(name);
        let (course, task) = (player.game().course(), player.hosted.content().task);
        let is_flown = player.game().cannon().is_none();
        if course.page == updraft_game::Page::Own
            || course.is_duel
            || course.page.pastime().is_some()
        {
            continue;
        }
        let advice = format!("add {name} to the end of its list in crates/game/save/src/places.rs");
        if !is_flown || task.is_scored() {
            assert!(Save::has_score_place(Key::of(name)), "{advice}");
        }
        if is_flown && !task.secrets.is_empty() {
            assert!(Save::has_find_place(Key::of(name)), "{advice}");
        }
    }
}

#[test]
fn the_options_that_release_1_saved_mean_what_they_did() {
    let chip = include_bytes!("../../../save/tests/fixtures/version-1.eeprom");
    let saved = updraft_save::read_image(chip).0.options;
    let mut expected = Options::default();
    let (x, y) =
        (Travel { centre: -3, below: 71, above: 80 }, Travel { centre: 5, below: 66, above: 84 });
    (expected.calibration, expected.curve) = (Some(Calibration { x, y }), Curve::Digital);
    (expected.invert_pitch, expected.dead_zone, expected.layout) = (true, 9, Layout::Swapped);
    (expected.rumble, expected.widescreen) = (RumbleLevel::Strong, true);
    (expected.music, expected.effects, expected.units) = (6.into(), 10.into(), Units::Imperial);
    assert_eq!(Options::load(&saved), expected);

    let mut again = OptionBits::default();
    expected.store(&mut again);
    assert_eq!(Options::load(&again), expected);
}

/// Players' saves depend on these numbers, as docs/inside/saves.md gives them.
#[test]
fn each_released_option_keeps_its_bits_and_the_order_of_its_values() {
    fn check<T: PartialEq + std::fmt::Debug>(
        bits: std::ops::Range<u8>,
        field: fn(Options) -> T,
        values: impl IntoIterator<Item = T>,
    ) {
        for (number, value) in (0..).zip(values) {
            let mut saved = OptionBits::default();
            saved.set(bits.clone(), number);
            assert_eq!(field(Options::load(&saved)), value, "{bits:?}");
        }
    }
    use RumbleLevel::{Normal, Off, Strong, Weak};
    check(49..50, |it| it.invert_pitch, [false, true]);
    check(50..51, |it| it.pulses, [Pulses::Short, Pulses::Long]);
    check(51..52, |it| it.widescreen, [false, true]);
    check(52..53, |it| it.frame_meter, [false, true]);
    check(53..54, |it| it.hints, [false, true]);
    check(54..59, |it| it.dead_zone, (0..32).map(|counts| counts.min(20)));
    check(59..61, |it| it.curve, [Curve::Classic, Curve::Gentle, Curve::Digital, Curve::Digital]);
    check(61..63, |it| it.layout, Layout::ALL);
    check(63..65, |it| it.rumble, [Off, Weak, Normal, Strong]);
    check(65..67, |it| it.rival, [Rival::None, Rival::Best, Rival::Instructor]);
    check(67..71, |it| it.music.level(), 0..=10);
    check(71..75, |it| it.effects.level(), 0..=10);
    check(75..76, |it| it.units, [Units::Metric, Units::Imperial]);
}

#[test]
fn an_option_that_a_save_lacks_has_its_default_and_one_that_the_game_lacks_is_kept() {
    let mut saved = OptionBits::default();
    assert_eq!(Options::load(&saved), Options::default());
    saved.set(49..50, 1);
    assert_eq!(Options::load(&saved), Options { invert_pitch: true, ..Options::default() });

    let last = OptionBits::ROOM_BITS - 8..OptionBits::ROOM_BITS;
    saved.set(last.clone(), 0xA5);
    Options::default().store(&mut saved);
    assert_eq!(saved.get(last), Some(0xA5));
}
