//! Bakes all that the menus list, and sees that the game and its save have room for it.

use std::collections::HashMap;
use std::path::Path;

use miette::{Result, bail, ensure};
use rayon::prelude::*;
use updraft_formats::pack::{Kind, MOST_COURSES};
use updraft_formats::task::{Class, Task};
use updraft_game::ghosts::instructor_track;
use updraft_save::{Key, Save};

use crate::cannon;
use crate::pack::files;
use crate::source::Source;
use crate::task::Flyable;

const _: () = assert!(MOST_COURSES <= Save::MOST_SCORES);

/// The pack's entries for the tasks, their instructors' ghosts and the cannon levels under `root`.
pub fn bake(root: &Path) -> Result<Vec<(Kind, String, Vec<u8>)>> {
    let islands = root.join("assets/islands");
    let mut tasks = Vec::new();
    for (name, path) in files(&root.join("tasks"))? {
        tasks.push((name, Flyable::read(&Source::read(path)?, &islands)?));
    }
    let folder = root.join("assets/cannon");
    let levels = if folder.exists() { files(&folder)? } else { Vec::new() };
    let listed = tasks.iter().map(|(name, it)| (name.as_str(), &it.task));
    let listed: Vec<_> = listed.filter(|(_, task)| task.class != Class::None).collect();
    check_room(&listed, &levels.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>())?;

    let mut entries: Vec<_> = tasks
        .iter()
        .map(|(name, it)| (Kind::Task, name.clone(), it.task.to_bytes().into()))
        .collect();
    for (name, path) in levels {
        entries.push((Kind::Cannon, name, cannon::bake(path, &islands)?));
    }
    let raced =
        tasks.par_iter().filter(|(_, it)| it.task.is_scored() && it.task.class != Class::None);
    let ghosts = raced.map(|(name, it)| {
        let track = instructor_track(&it.task, it.terrain()?).flatten().collect();
        Ok((Kind::Ghost, name.clone(), track))
    });
    entries.extend(ghosts.collect::<Result<Vec<_>>>()?);
    Ok(entries)
}

fn check_room(tasks: &[(&str, &Task)], levels: &[&str]) -> Result<()> {
    ensure!(!tasks.is_empty(), "there is no task to list: add one to tasks/");
    let count = tasks.len() + levels.len();
    ensure!(
        count <= MOST_COURSES,
        "there are {count} tasks and cannon levels, and the game has room for {MOST_COURSES}"
    );
    let hiding = tasks.iter().filter(|(_, task)| !task.secrets.is_empty()).count();
    ensure!(
        hiding <= Save::MOST_FINDS,
        "{hiding} tasks have a [[secret]], and a save has room for {}",
        Save::MOST_FINDS
    );
    let mut names = HashMap::new();
    for &name in tasks.iter().map(|(name, _)| name).chain(levels) {
        if let Some(other) = names.insert(Key::of(name), name) {
            bail!("{name}.toml and {other}.toml would share a saved score: rename the newer one");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_share_a_key_are_refused() {
        let mut seen = HashMap::new();
        let mut names = (0..).map(|number| format!("task-{number}"));
        let (first, second) = names
            .find_map(|name| Some((seen.insert(Key::of(&name), name.clone())?, name)))
            .unwrap();
        let error = check_room(&[(&first, &Task::default())], &[&second]).unwrap_err();
        assert!(error.to_string().contains("rename the newer one"));
    }

    #[test]
    fn too_many_courses_or_none_are_refused() {
        let names: Vec<_> = (0..MOST_COURSES).map(|number| number.to_string()).collect();
        let (names, task): (Vec<_>, _) =
            (names.iter().map(String::as_str).collect(), Task::default());
        assert!(check_room(&[("mine", &task)], &names[1..]).is_ok());
        assert!(
            check_room(&[("mine", &task)], &names).unwrap_err().to_string().contains("room for 64")
        );
        assert!(check_room(&[], &names).is_err());
    }
}
