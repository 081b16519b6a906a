//! `check`: finds the mistakes in tasks, cannon levels and islands.

use std::path::PathBuf;

use miette::{Report, Result, ensure};
use updraft_baker::island::ISLAND_ROOM_BYTES;
use updraft_baker::{Checked, Id, Library};

use crate::say;

/// Adds files to a library and reports on each, after the `mistakes` that are known of others.
/// Fails if there is any.
pub fn files(
    paths: &[PathBuf],
    library: &mut Library,
    mut mistakes: Vec<Report>,
) -> Result<Vec<Id>> {
    let mut ids = Vec::new();
    for added in library.add_all(paths) {
        match added {
            Ok(id) => ids.push(id),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    report(library, |id| ids.contains(id), mistakes)?;
    Ok(ids)
}

/// Reports `mistakes`, which are one to a file, and then on each file that is `chosen`.
pub fn report(
    library: &Library,
    chosen: impl Fn(&Id) -> bool,
    mistakes: Vec<Report>,
) -> Result<()> {
    let verdicts = library.check(chosen).map(|verdict| {
        Ok(format!("{}: ok, {}", verdict.path.display(), summary(&verdict.result?)))
    });
    let (mut count, mut failures) = (0, 0);
    for verdict in mistakes.into_iter().map(Err).chain(verdicts) {
        count += 1;
        match verdict {
            Ok(line) => say(line)?,
            Err(mistake) => {
                eprintln!("{mistake:?}");
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {count} files failed the check");
    Ok(())
}

fn summary(checked: &Checked) -> String {
    let task = match checked {
        Checked::Task(it) => &it.task,
        Checked::Level(it) => {
            let level = &it.level;
            let par = level.puzzle.as_ref().map(|it| match it.par() {
                1 => ", with a par of 1 bag".into(),
                bags => format!(", with a par of {bags} bags"),
            });
            let par = par.unwrap_or_default();
            return format!("the cannon level \"{}\" on {}{par}", level.title, level.island);
        }
        Checked::Island(it) => {
            let bytes = it.resident.len();
            return format!("an island that takes {bytes} of its {ISLAND_ROOM_BYTES} bytes of RAM");
        }
    };
    let counts = [
        (task.rings.len(), "ring"),
        (task.targets.len(), "target"),
        (task.subjects.len(), "subject"),
        (task.perches.len(), "perch"),
        (task.splitters.len(), "splitter"),
        (task.balls.len(), "ball"),
        (task.giants.len(), "giant"),
        (task.wildfires.iter().map(|it| it.fires_m.len()).sum(), "fire"),
        (task.rescues.iter().map(|it| it.climbers_m.len()).sum(), "climber"),
        (task.deliveries.len(), "parcel"),
        (task.rivals.len(), "rival"),
        (task.weather.thermals.len(), "thermal"),
        (task.pads.len(), "pad"),
        (task.secrets.len(), "secret"),
    ];
    let name = |(count, noun): (usize, &str)| match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    };
    let things: Vec<_> = counts.into_iter().filter(|count| count.0 > 0).map(name).collect();
    let with = if things.is_empty() { "" } else { " with " };
    format!("the task \"{}\" on {}{with}{}", task.title, task.island, things.join(", "))
}
