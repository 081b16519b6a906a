//! A visit to every screen, whatever the seed.
//!
//! The screens are dealt among the shards, which go to theirs straight after switching on. No
//! random input has come by then, so if one seed reaches them all, every seed does.

use miette::{Result, miette};
use updraft_craft::Pilot;
use updraft_game::{Game, Screen};
use updraft_world::step::STEPS_PER_S;

use crate::chip::Chip;
use crate::courses::Listed;

use crate::scribe::Scribe;
use crate::shard::Shard;

const LOOKING_STEPS: u32 = STEPS_PER_S / 4;

/// Goes to each of a shard's screens.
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
        _ => walk(scribe, |game| game.screen() == screen),
    }
}

fn walk(scribe: &mut Scribe, is_there: impl Fn(&Game) -> bool) -> Option<()> {
    scribe.foresee().way_to(is_there)?.into_iter().for_each(|buttons| scribe.press(buttons));
    Some(())
}
