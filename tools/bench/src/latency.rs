//! Fields from reading the controller to a changed picture, by comparing two runs' pixels.

use miette::{Result, ensure, miette};
use updraft_cartridge::Rom;

use crate::play::Play;
use crate::recording::Recording;

pub const MOST_FIELDS: u32 = 3;

/// The first frame with a timing is the one that first reads the input.
const START: &str = "fast\nstart first-flight\nwait for 1s\nrealtime\nwait for 2 steps\n\
    measure pictures\nmeasure timing\n";

/// On the runway, with the stick at rest and with it pushed over.
pub fn plays(rom: &Rom) -> [Play<'_>; 2] {
    [("latency-idle", "wait"), ("latency-steered", "hold Left")].map(|(name, verb)| Play {
        name: name.into(),
        path: name.into(),
        text: format!("{START}{verb} for 6 steps\n"),
        rom,
        pal: false,
    })
}

/// From the field in which the stick is read to the first that is scanned out differently.
pub fn fields(idle: &Recording, steered: &Recording) -> Result<u32> {
    let first_field = |run: &Recording| run.timings.first().map(|timing| timing.field.get());
    let (idle_read, read) = first_field(idle)
        .zip(first_field(steered))
        .ok_or_else(|| miette!("a latency run timed no frame"))?;
    let differs = |after: &u32| {
        let pair =
            idle.pictures.get(&(idle_read + after)).zip(steered.pictures.get(&(read + after)));
        pair.is_some_and(|(idle, steered)| idle != steered)
    };
    let fields = (0..60).find(differs).ok_or_else(|| miette!("the stick changed no picture"))?;
    ensure!(fields > 0, "the latency runs differ before the stick is read");
    Ok(fields)
}
