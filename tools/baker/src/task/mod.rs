//! Task files, which `docs/tasks.md` describes.

mod course;
mod file;
mod scoring;

use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result};
use toml::Spanned;
use updraft_formats::island::Island;
use updraft_formats::task::Task;
use updraft_game::terrain::Terrain;
use updraft_math::Vec2;

use self::file::{File, Numbers};
use crate::island;
use crate::source::Source;
use crate::value::Within;

const DEFAULT_TIME_LIMIT_S: f32 = 600.0;

/// Bakes the task file at `path`. `islands` is the folder of island recipes.
pub fn bake(path: impl AsRef<Path>, islands: impl AsRef<Path>) -> Result<Vec<u8>> {
    Ok(Flyable::read(&Source::read(path)?, islands)?.task.to_bytes().into())
}

/// A checked task, with as much of its island as a flight needs.
#[derive(Clone, Debug)]
pub struct Flyable {
    /// The task.
    pub task: Task,
    ground: Vec<u8>,
}

impl Flyable {
    /// Reads a task file. `islands` is the folder of island recipes.
    pub fn read(source: &Source, islands: impl AsRef<Path>) -> Result<Self> {
        let file: File = source.parse()?;
        let title = text(source, "title", &file.title)?;
        let briefing = text(source, "briefing", &file.briefing)?;
        let scoring = scoring::read(source, &file.scoring, !file.rings.is_empty())?;
        let wind_mps = match &file.wind_mps {
            Some(wind) => numbers(source, "wind_mps", "[east, north]", wind)?.into(),
            None => Vec2::ZERO,
        };
        let ceiling_pushes_down = match &file.ceiling {
            Some(word) => {
                source.choice("ceiling", word, &[("hold", false), ("push-down", true)])?
            }
            None => false,
        };

        let (name, recipe) = find_island(source, &file.island, islands.as_ref())?;
        let ground = island::bake_ground(recipe)?;
        let terrain = terrain_of(&ground)?;
        let start = course::start(source, file.start.as_ref(), &terrain)?;
        let task = Task {
            title,
            briefing,
            island: text(source, "island", &Spanned::new(file.island.span(), name))?,
            start,
            fuel: file.fuel.map_or(1.0, |fuel| tidy(fuel.0)),
            wind_mps: wind_mps.extend(0.0),
            ceiling_pushes_down,
            time_limit_s: file.time_limit_s.map_or(DEFAULT_TIME_LIMIT_S, |limit| limit.0),
            rings: course::rings(source, &file.rings, start, &terrain)?,
            scoring,
        };
        Ok(Self { task, ground })
    }

    /// The island's land and runway.
    pub fn terrain(&self) -> Result<Terrain<'_>> {
        terrain_of(&self.ground)
    }
}

fn terrain_of(ground: &[u8]) -> Result<Terrain<'_>> {
    Island::parse(ground).map(Terrain::new).into_diagnostic()
}

/// The island's name as the pack has it, and its recipe.
fn find_island(
    source: &Source,
    name: &Spanned<String>,
    folder: &Path,
) -> Result<(String, PathBuf)> {
    let recipes = fs::read_dir(folder).map_err(|cause| {
        source.error(name.span(), format!("cannot list islands in {}: {cause}", folder.display()))
    })?;
    let mut islands: Vec<(String, PathBuf)> = recipes
        .filter_map(|entry| {
            let path = entry.ok()?.path();
            Some((path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned(), path))
        })
        .collect();
    islands.sort();
    let choices: Vec<_> = islands.iter().map(|island| (island.0.as_str(), island)).collect();
    source.choice("island", name, &choices).cloned()
}

/// Text that the game's font can show: accents are folded, and line breaks become spaces.
fn text<const BYTES: usize>(
    source: &Source,
    key: &str,
    written: &Spanned<String>,
) -> Result<heapless::String<BYTES>> {
    let complain = |message| source.error(written.span(), message);
    let unshowable = |&letter: &char| {
        (letter.is_control() && !letter.is_whitespace())
            || deunicode::deunicode_char(letter).is_none()
    };
    if let Some(letter) = written.get_ref().chars().find(unshowable) {
        return Err(complain(format!("the game's font cannot show {letter:?} in `{key}`")));
    }
    let folded = deunicode::deunicode(written.get_ref());
    let folded = folded.split_whitespace().collect::<Vec<_>>().join(" ");
    folded.as_str().try_into().ok().filter(|_| !folded.is_empty()).ok_or_else(|| {
        let spelling = if written.get_ref().is_ascii() { "" } else { " when spelt in ASCII" };
        let length = folded.len();
        complain(format!("`{key}` must have 1 to {BYTES} characters, but has {length}{spelling}"))
    })
}

/// A list of exactly `COUNT` numbers, which `form` names.
fn numbers<const COUNT: usize, const LEAST: i32, const GREATEST: i32>(
    source: &Source,
    key: &str,
    form: &str,
    written: &Numbers<Within<LEAST, GREATEST>>,
) -> Result<[f32; COUNT]> {
    let list = written.get_ref();
    let exact: &[_; COUNT] = list.as_slice().try_into().map_err(|_| {
        let message = format!("`{key}` takes {form}: {COUNT} numbers, not {}", list.len());
        source.error(written.span(), message)
    })?;
    Ok(exact.map(|number| tidy(number.0)))
}

/// Zero for a number too small to matter, since the console traps on the very smallest.
fn tidy(number: f32) -> f32 {
    if number.abs() < 1e-4 { 0.0 } else { number }
}
