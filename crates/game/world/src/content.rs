//! A task with its island.

use updraft_formats::task::Task;
use updraft_island::life::Life;

use crate::terrain::Terrain;

/// What a flight is flown on. It must be given the same from start to end.
#[derive(Clone, Copy, Debug)]
pub struct Content<'a> {
    /// The task to fly.
    pub task: &'a Task,
    /// Its island.
    pub terrain: Terrain<'a>,
}

impl<'a> Content<'a> {
    /// The island's actors.
    pub fn life(&self) -> &Life<'a> {
        self.terrain.life()
    }
}
