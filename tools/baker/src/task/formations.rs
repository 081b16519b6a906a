//! The sky diver's formations.

use miette::Result;
use updraft_formats::task::{MOST_FORMATIONS, Pattern, Start, Task};
use updraft_sim::skydiver::CLOUD_M;

use super::file::File;
use crate::source::Source;

/// The least fall in which one formation can be made.
const FALL_M: f32 = 150.0;

/// `task` has its start.
pub fn read(
    source: &Source,
    file: &File,
    task: &Task,
) -> Result<heapless::Vec<Pattern, MOST_FORMATIONS>> {
    let Some(written) = &file.formations else { return Ok(heapless::Vec::new()) };
    let count = written.get_ref().len();
    let complain = |message| Err(source.error(written.span(), message));
    if !(1..=MOST_FORMATIONS).contains(&count) {
        return complain(format!("`formations` names 1 to {MOST_FORMATIONS} figures, not {count}"));
    }
    let least_m = CLOUD_M + FALL_M * count as f32;
    if !matches!(task.start, Start::Air { position_m, .. } if position_m.z >= least_m) {
        return complain(format!(
            "formations end at the cloud, {CLOUD_M} m up: for {count}, start at {least_m} m or higher"
        ));
    }
    let names = Pattern::ALL.map(|pattern| pattern.name().to_lowercase());
    let choices: Vec<_> = names.iter().map(String::as_str).zip(Pattern::ALL).collect();
    written.get_ref().iter().map(|word| source.choice("formations", word, &choices)).collect()
}
