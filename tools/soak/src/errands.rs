//! A visit to every screen, whatever the seed.
//!
//! The screens are dealt among the shards, which go to theirs straight after switching on. No
//! random input has come by then, so if one seed reaches them all, every seed does.

use miette::{Result, miette};
use updraft_craft::Pilot;
use updraft_formats::pack::FIRST_TASK;
use updraft_game::{Game, Page, Screen};
use updraft_party::Pastime;
use updraft_rumble::{Buttons, Pad};
use updraft_world::step::STEPS_PER_S;

use crate::chip::Chip;
use crate::courses::Listed;

use crate::scribe::Scribe;
use crate::shard::Shard;

const LOOKING_STEPS: u32 = STEPS_PER_S / 4;
const PLAYING_STEPS: u32 = 8 * STEPS_PER_S;

/// Goes to each of a shard's screens, and plays its share of the games under Together.
pub fn run(scribe: &mut Scribe, shard: Shard, courses: &[Listed]) -> Result<()> {
    let peers = Shard::all().filter(|it| it.is_random() && it.chip() == shard.chip());
    let screens = Screen::ALL.iter().filter(|&&screen| chip_for(screen) == shard.chip());
    let dealt = screens.zip(peers.collect::<Vec<_>>().into_iter().cycle());
    // The game looks at the chip in its first step.
    scribe.wait(1);
    for (&screen, _) in dealt.filter(|&(_, peer)| peer == shard) {
        if !scribe.has_shown(screen) {
            visit(scribe, screen, courses).ok_or_else(|| miette!("no way leads to {screen:?}"))?;
            scribe.wait(LOOKING_STEPS);
        }
    }
    let randoms: Vec<_> = Shard::all().filter(|it| it.is_random()).collect();
    for (pastime, _) in
        Pastime::ALL.into_iter().zip(randoms.into_iter().rev()).filter(|it| it.1 == shard)
    {
        play(scribe, pastime)?;
    }
    Ok(())
}

/// Goes to the lobby, where so many more controllers join.
pub fn invite_friends(scribe: &mut Scribe, friends: usize) {
    // Any course of the school ends an earlier party, and has a way to the title.
    scribe.start(FIRST_TASK, Pilot::default());
    walk(scribe, |game| game.screen() == Screen::Lobby);
    for buttons in [Buttons::empty(), Buttons::A] {
        scribe.hold_all(Pad::default(), &[Pad { buttons, ..Pad::default() }; 3][..friends], 2);
    }
}

/// Has two players begin a game by its menu.
fn play(scribe: &mut Scribe, pastime: Pastime) -> Result<()> {
    invite_friends(scribe, 1);
    scribe.press(Buttons::START);
    let is_chosen = |game: &Game| {
        game.menu().is_some_and(|it| it.selected_row().value == Some(pastime.words()[0]))
    };
    for _ in 0..=Pastime::ALL.len() {
        if !is_chosen(scribe.game()) {
            scribe.press(Buttons::RIGHT);
        }
    }
    scribe.choose("Start")?;
    scribe.press(Buttons::A);
    scribe.autopilot(PLAYING_STEPS);
    Ok(())
}

/// What the chip must hold for the screen to be within reach.
fn chip_for(screen: Screen) -> Chip {
    if screen == Screen::ConfirmOverwrite { Chip::Newer } else { Chip::Graduate }
}

fn visit(scribe: &mut Scribe, screen: Screen, courses: &[Listed]) -> Option<()> {
    let island = scribe.game().island();
    match screen {
        Screen::Loading => walk(scribe, |game| game.island() != island),
        Screen::Unplugged => {
            walk(scribe, |game| game.screen().is_play())?;
            scribe.unplug(LOOKING_STEPS);
            Some(())
        }
        Screen::Results | Screen::Replay | Screen::Album => {
            scribe.start(&courses.iter().find(|it| it.has_camera)?.name, Pilot::default());
            scribe.fast();
            scribe.autopilot_to_the_end();
            scribe.real_time();
            walk(scribe, |game| game.screen() == screen)
        }
        Screen::Standings => {
            scribe.start(
                &courses.iter().find(|it| it.course.page == Page::Arenas)?.name,
                Pilot::default(),
            );
            scribe.fast();
            scribe.autopilot_to_the_end();
            scribe.real_time();
            Some(())
        }
        _ => walk(scribe, |game| game.screen() == screen),
    }
}

fn walk(scribe: &mut Scribe, is_there: impl Fn(&Game) -> bool) -> Option<()> {
    scribe.foresee().way_to(is_there)?.into_iter().for_each(|buttons| scribe.press(buttons));
    Some(())
}
