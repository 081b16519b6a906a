//! A race through a task's rings. One who comes down starts again from their last ring.

use updraft_flight::Ending;
use updraft_formats::task::{Ring, Task};
use updraft_math::{Magnitude, Vec3, atan2, to_integer};
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;

use super::flier::{Flier, Gate};
use super::{abreast, start};
use crate::{Placings, Record};

/// The others have this long to finish after the winner.
const GRACE_STEPS: u32 = 40 * STEPS_PER_S;
/// A fresh start is this far above the ring, which gives a glider something to get going with.
const RESTART_HEIGHT_M: f32 = 15.0;

/// The ring that a racer must fly next.
pub(super) fn next_ring<'a>(flier: &Flier, task: &'a Task) -> Option<&'a Ring> {
    task.rings.get(flier.flight().rings().count())
}

/// Says whether the race is over.
pub(super) fn step(fliers: &mut [Flier], steps: u32, content: &Content) -> bool {
    for flier in fliers.iter_mut().filter(|it| it.is_down() && it.ended_steps.is_none()) {
        if has_finished(flier) {
            flier.ended_steps = Some(steps);
        } else if flier.downtime()[1] {
            flier.launch(content.task.craft, restart(flier, content), steps, content);
        }
    }
    let first_steps = fliers.iter().filter_map(|it| it.ended_steps).min();
    fliers.iter().all(|it| !it.is_person || it.ended_steps.is_some())
        || first_steps.is_some_and(|first| steps >= first + GRACE_STEPS)
}

pub(super) fn has_finished(flier: &Flier) -> bool {
    flier.flight().outcome().is_some_and(|it| it.ending == Ending::Goal)
}

fn restart(flier: &Flier, content: &Content) -> Gate {
    let last =
        flier.flight().rings().count().checked_sub(1).map(|index| &content.task.rings[index]);
    let Some((last, next)) = last.zip(next_ring(flier, content.task)) else {
        return abreast(start(content), flier.seat);
    };
    let way_m = next.centre_m - last.centre_m;
    Gate {
        position_m: last.centre_m + Vec3::Z * RESTART_HEIGHT_M,
        heading_rad: atan2(-way_m.x, way_m.y),
    }
}

/// Those who have finished by their times, and then the rest by how far they have come.
pub(super) fn place(fliers: &[Flier], task: &Task, placings: &mut Placings) {
    for flier in fliers {
        let rings = flier.flight().rings().count().to_le_bytes()[0];
        let left_m =
            next_ring(flier, task).map_or(0.0, |it| (it.centre_m - flier.position_m()).magnitude());
        let (merit, record) = match flier.ended_steps {
            Some(steps) => (i32::MAX - steps.cast_signed(), Record::Time(steps)),
            None => (
                (i32::from(rings) << 16) - i32::from(to_integer::<u16>(left_m)),
                Record::Rings(rings),
            ),
        };
        placings.enter(flier.seat, merit, record);
    }
}
