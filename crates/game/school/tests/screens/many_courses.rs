//! A cartridge with as many courses as the menus can list.

use updraft_formats::pack::{Kind, MOST_COURSES};
use updraft_formats::task::{Class, Task};
use updraft_pack::{ALIGNMENT, Directory};
use updraft_rumble::Buttons;
use updraft_save::{Key, Save};
use zerocopy::IntoBytes;

use crate::player::{PACK, Player, buttons};

/// The game, filled up with copies of a landing called "Mine 1" and so on, and how many there are.
fn filled_up() -> (Player, usize) {
    let added = MOST_COURSES - Player::new().hosted.names().count();
    let directory = Directory::parse(&PACK).unwrap();
    let model = *directory.find(Kind::Task, "practice-gyrocopter").unwrap();
    let task = Task::parse(&PACK[model.offset.get() as usize..]).unwrap();
    let (mut entries, mut contents) = (directory.all().to_vec(), PACK.clone());
    for number in 1..=added {
        let (mut entry, name) = (model, format!("mine-{number:03}"));
        entry.name.fill(0);
        entry.name[..name.len()].copy_from_slice(name.as_bytes());
        contents.resize(contents.len().next_multiple_of(ALIGNMENT), 0);
        entry.offset.set(contents.len().try_into().unwrap());
        entries.push(entry);
        let title = format!("Mine {number}").as_str().try_into().unwrap();
        contents.extend(Task { title, class: Class::Own, ..task.clone() }.to_bytes());
    }
    let mut header = directory.header;
    header.entry_count.set(entries.len().try_into().unwrap());
    for entry in &mut entries {
        entry.offset += u32::try_from(header.directory_bytes()).unwrap();
    }
    let mut pack = [header.as_bytes(), entries.as_bytes()].concat();
    pack.resize(header.directory_bytes(), 0);
    pack.extend(contents);
    (Player::with_pack(pack.leak(), Save::default()), added)
}

fn at_own_tasks() -> (Player, usize) {
    let (mut player, added) = filled_up();
    player.wait(1);
    player.choose("Free flight");
    player.press(Buttons::A);
    player.press(Buttons::LEFT);
    player.expect("page=your-tasks course=mine-1");
    (player, added)
}

#[test]
fn the_last_of_160_courses_is_listed_flown_and_scored() {
    let (mut player, added) = at_own_tasks();
    assert_eq!(player.hosted.names().count(), 160);
    player.press(Buttons::UP);
    player.expect(&format!("course=mine-{added} standing=open"));
    player.press(Buttons::A);
    player.choose("Start");
    player.finish();
    let score = player.game().save().best_score(Key::of(&format!("mine-{added:03}")));
    player.expect(&format!("screen=results standing={}", score.unwrap()));
}

#[test]
fn with_z_held_a_long_page_is_crossed_in_four_seconds_and_always_shows_the_selection() {
    let (mut player, added) = at_own_tasks();
    for (way, end) in [(Buttons::DOWN, added), (Buttons::UP, 1)] {
        for _ in 0..240 {
            player.hold(buttons(Buttons::Z | way), 1);
            let listing = player.game().listing();
            assert_eq!(listing.rows_shown().count(), 6);
            assert_eq!(listing.rows_shown().filter(|&(_, is_selected)| is_selected).count(), 1);
        }
        player.expect(&format!("course=mine-{end}"));
    }
}
