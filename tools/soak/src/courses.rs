//! What there is to play, as the game itself lists it.

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_craft::Pilot;
use updraft_formats::cannon::Kind;
use updraft_game::{Course, Hosted, Page};
use updraft_save::Save;

/// A task or a cannon level.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Its file's stem.
    pub name: String,
    pub course: Course,
    pub island: String,
    pub cannon: Option<Kind>,
    pub is_school: bool,
    /// It has things to photograph.
    pub has_camera: bool,
}

/// The game just after boot.
pub fn boot(pack: &[u8], save: Save) -> Result<Box<Hosted<'_>>> {
    let hosted = Hosted::new(pack, save).map(Box::new);
    hosted.into_diagnostic().wrap_err("cannot read the ROM's asset pack")
}

/// Every course, in order of name.
pub fn list(pack: &[u8]) -> Result<Vec<Listed>> {
    let mut hosted = boot(pack, Save::default())?;
    let names: Vec<_> = hosted.names().collect();
    let describe = |name: &str| {
        hosted.start(hosted.entry(name)?, Pilot::default());
        let game = &hosted.game;
        Some(Listed {
            name: name.into(),
            course: game.course().clone(),
            island: game.island_name().into(),
            cannon: game.cannon().map(|(cannon, _)| cannon.kind()),
            is_school: game.course().page <= Page::PilotClass,
            has_camera: game.cannon().is_none() && !hosted.content().task.subjects.is_empty(),
        })
    };
    Ok(names.into_iter().filter_map(describe).collect())
}
