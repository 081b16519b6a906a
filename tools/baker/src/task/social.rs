//! What the games under Together need of a task.

use miette::Result;
use updraft_formats::task::{Class, CraftKind, Role, Start, Task};

use super::file::File;
use crate::source::Source;

pub(super) fn check(source: &Source, file: &File, task: &Task) -> Result<()> {
    let Some(class) = file.class.as_ref().filter(|_| task.class.is_social()) else { return Ok(()) };
    let has_course = matches!(task.class, Class::Race | Class::Crossing);
    let is_plain = task.rings.iter().all(|it| {
        it.openers == 0 && it.rivals == 0 && it.becomes.is_none() && it.role != Role::Hidden
    });
    let others = [
        task.targets.len(),
        task.subjects.len(),
        task.perches.len(),
        task.splitters.len(),
        task.balls.len(),
    ];
    let (crafts, which): (&[_], _) = match task.class {
        Class::Race => (
            &[CraftKind::Gyrocopter, CraftKind::Glider, CraftKind::Belt],
            "a race is for the gyrocopter, the glider or the belt",
        ),
        Class::Arena => (
            &[CraftKind::Gyrocopter, CraftKind::Belt],
            "an arena is for the gyrocopter or the belt",
        ),
        Class::Crossing => (&[CraftKind::Glider], "a crossing is for the glider"),
        _ => (&[CraftKind::Skydiver], "a jump is for the sky diver"),
    };
    let needs = [
        (crafts.contains(&task.craft), which),
        (
            matches!(task.start, Start::Air { .. }),
            "a task that is played together starts in the air",
        ),
        (!has_course || task.goal_ring().is_some(), "its last [[ring]] must be a goal"),
        (
            is_plain && !task.rings_in_any_order,
            "its rings are flown as listed: none may hide, open others, branch or change the craft",
        ),
        (
            others == [0; 5] && !task.has_adventure(),
            "a task that is played together can have no objectives but rings",
        ),
        (task.class != Class::Arena || task.rings.is_empty(), "an arena has no [[ring]]"),
        (
            task.class != Class::Arena || !task.fuel_zones.is_empty(),
            "an arena needs a [[fuel_zone]], which also gives missiles",
        ),
    ];
    needs.into_iter().find(|it| !it.0).map_or(Ok(()), |it| Err(source.error(class.span(), it.1)))
}
