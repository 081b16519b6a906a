//! A task with its island.

use updraft_formats::task::Task;

use crate::terrain::Terrain;

/// What a flight is flown on. It must be given the same from start to end.
#[derive(Clone, Copy, Debug)]
pub struct Content<'a> {
    /// The task to fly.
    pub task: &'a Task,
    /// Its island.
    pub terrain: Terrain<'a>,
}
