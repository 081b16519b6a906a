//! Bakes all that the menus list, and sees that the game and its save have room for it.

use std::collections::HashMap;
use std::path::Path;

use miette::{IntoDiagnostic, Result, bail, ensure};
use rayon::prelude::*;
use updraft_autopilot::instructor_track;
use updraft_formats::cannon::{self as levels, Level};
use updraft_formats::pack::{Kind, MOST_COURSES};
use updraft_formats::task::Class;
use updraft_save::{Key, Save};

use crate::cannon;
use crate::pack::files;
use crate::source::Source;
use crate::task::Flyable;

/// A listed course, and what a save must be able to keep of it.
#[derive(Clone, Copy)]
struct Listed<'a> {
    name: &'a str,
    has_score: bool,
    has_secrets: bool,
}

/// The pack's entries for the tasks, their instructors' ghosts and the cannon levels under `root`.
pub fn bake(root: &Path) -> Result<Vec<(Kind, String, Vec<u8>)>> {
    let islands = root.join("assets/islands");
    let mut tasks = Vec::new();
    for (name, path) in files(&root.join("tasks"))? {
        tasks.push((name, Flyable::read(&Source::read(path)?, &islands)?));
    }
    let folder = root.join("assets/cannon");
    let levels = if folder.exists() { files(&folder)? } else { Vec::new() };
    let mut baked_levels = Vec::new();
    for (name, path) in levels {
        baked_levels.push((name, cannon::bake(path, &islands)?));
    }

    let mut listed = Vec::new();
    for (name, Flyable { task, .. }) in tasks.iter().filter(|(_, it)| it.task.class != Class::None)
    {
        listed.push(Listed {
            name,
            has_score: task.is_scored(),
            has_secrets: !task.secrets.is_empty(),
        });
    }
    ensure!(!listed.is_empty(), "there is no task to list: add one to tasks/");
    for (name, bytes) in &baked_levels {
        let has_score = Level::parse(bytes).into_diagnostic()?.kind != levels::Kind::Duel;
        listed.push(Listed { name, has_score, has_secrets: false });
    }
    check_room(&listed)?;

    let mut entries: Vec<_> = tasks
        .iter()
        .map(|(name, it)| (Kind::Task, name.clone(), it.task.to_bytes().into()))
        .collect();
    entries.extend(baked_levels.into_iter().map(|(name, bytes)| (Kind::Cannon, name, bytes)));
    let raced =
        tasks.par_iter().filter(|(_, it)| it.task.is_scored() && it.task.class != Class::None);
    let ghosts = raced.map(|(name, it)| {
        let track = instructor_track(&it.task, it.terrain()?).flatten().collect();
        Ok((Kind::Ghost, name.clone(), track))
    });
    entries.extend(ghosts.collect::<Result<Vec<_>>>()?);
    Ok(entries)
}

fn check_room(courses: &[Listed]) -> Result<()> {
    let count = courses.len();
    ensure!(
        count <= MOST_COURSES,
        "there are {count} tasks and cannon levels, and the game has room for {MOST_COURSES}: \
         take {} out of tasks/ or assets/cannon/",
        count - MOST_COURSES
    );
    // A player who wins everything must have room to keep it.
    let (mut names, mut save) = (HashMap::new(), Save::default());
    for &Listed { name, has_score, has_secrets } in courses {
        let key = Key::of(name);
        if let Some(other) = names.insert(key, name) {
            bail!("{name}.toml and {other}.toml would share a saved score: rename the newer one");
        }
        let fits = (!has_score || save.record_score(key, 0).is_ok())
            && (!has_secrets || save.record_finds(key, 1).is_ok());
        ensure!(
            fits,
            "{name}.toml: a save has no room for its score and secrets beside all the others: \
             take out some of your own tasks or levels"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(names: &[String], has_secrets: bool) -> Result<(), String> {
        let listed = names.iter().map(|name| Listed { name, has_score: true, has_secrets });
        check_room(&listed.collect::<Vec<_>>()).map_err(|error| error.to_string())
    }

    fn own(count: usize) -> Vec<String> {
        (0..count).map(|number| format!("mine-{number}")).collect()
    }

    #[test]
    fn names_that_share_a_key_are_refused() {
        let mut seen = HashMap::new();
        let mut names = (0..).map(|number| format!("task-{number}"));
        let pair = names.find_map(|name| Some([seen.insert(Key::of(&name), name.clone())?, name]));
        assert!(check(&pair.unwrap(), false).unwrap_err().contains("rename the newer one"));
    }

    #[test]
    fn more_courses_than_the_menus_hold_are_refused() {
        let names = own(161);
        let unscored = |name| Listed { name, has_score: false, has_secrets: false };
        let listed: Vec<_> = names.iter().map(String::as_str).map(unscored).collect();
        assert!(check_room(&listed[..160]).is_ok());
        let error = check_room(&listed).unwrap_err().to_string();
        assert!(error.contains("room for 160: take 1 out of tasks/"), "{error}");
    }

    #[test]
    fn courses_are_refused_from_the_first_that_a_save_could_not_keep() {
        assert_eq!(check(&own(64), false), Ok(()));
        assert_eq!(check(&own(54), true), Ok(()));
        let error = check(&own(55), true).unwrap_err();
        assert!(error.starts_with("mine-54.toml: a save has no room"), "{error}");
    }
}
