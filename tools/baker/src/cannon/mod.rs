//! Cannon level files, which `docs/courses/artillery.md` describes.

mod file;
mod puzzle;
mod sites;

use std::ops::Range;

use miette::Result;
use toml::Spanned;
use updraft_formats::cannon::{Kind, Level, MOST_GUNS, MOST_TARGETS};
use updraft_formats::task::{CraftKind, Task};
use updraft_math::Vec2;
use updraft_world::terrain::Terrain;

use self::file::{File, Wind};
use crate::library::Library;
use crate::sort::Sort;
use crate::source::Source;
use crate::task::fields::{numbers, or, plain, text};
use crate::task::file::Words;
use crate::task::terrain_of;

const GAMES: [(&str, Kind); 4] = [
    ("range", Kind::Range),
    ("cannonball", Kind::Cannonball),
    ("duel", Kind::Duel),
    ("skyshot", Kind::Skyshot),
];
const DEFAULT_LAUNCH_MPS: f32 = 60.0;

/// A checked level, with as much of its island as a game needs.
#[derive(Clone, Debug)]
pub struct Playable {
    /// The level.
    pub level: Level,
    /// The task that a Skyshot level leads to.
    pub task: Option<Task>,
    ground: Vec<u8>,
}

impl Playable {
    /// Reads a level file, whose island and task are among `library`'s.
    pub fn read(source: &Source, library: &Library) -> Result<Self> {
        let file: File = source.parse()?;
        let kind = source.choice("game", &file.game, &GAMES)?;
        check_keys(source, &file, kind)?;
        let island = library.island(source, &file.island)?;
        let name = island.name.clone();
        let mut level = Level {
            title: text(source, "title", &file.title)?,
            briefing: text(source, "briefing", &file.briefing)?,
            island: text(source, "island", &Spanned::new(file.island.span(), name))?,
            kind,
            order: file.order.map_or(1, |order| order.0),
            wind_mps: wind(source, &file.wind_mps)?,
            powder_j: 1000.0 * or(plain(&file.powder_kj), 0.0),
            shells: plain(&file.shells).map_or(0, |shells| shells.0),
            launch_mps: or(plain(&file.launch_mps), DEFAULT_LAUNCH_MPS),
            silvers: plain(&file.silvers).map_or(0, |silvers| silvers.0),
            ..Level::default()
        };
        let ground = library.ground(&island)?;
        let terrain = terrain_of(&ground)?;
        sites::read(source, &file, &mut level, &terrain)?;
        level.puzzle = puzzle::read(source, &file, &level, &terrain)?;
        let follow = |name| follow(source, name, &mut level, &terrain, library);
        let task = file.task.as_ref().map(follow).transpose()?;
        Ok(Self { level, task, ground })
    }

    /// The island's land.
    pub fn terrain(&self) -> Result<Terrain<'_>> {
        terrain_of(&self.ground)
    }
}

fn wind(source: &Source, written: &Option<Wind>) -> Result<Vec2> {
    let read = |wind| numbers(source, "wind_mps", "[east, north]", wind).map(Vec2::from_array);
    written.as_ref().map_or(Ok(Vec2::ZERO), read)
}

fn span<T>(written: &Option<Spanned<T>>) -> Option<Range<usize>> {
    written.as_ref().map(Spanned::span)
}

/// Refuses what this game would ignore, and asks for what it cannot do without.
fn check_keys(source: &Source, file: &File, kind: Kind) -> Result<()> {
    use Kind::{Cannonball, Duel, Range, Skyshot};
    let game = kind.name();
    let mut keys: Vec<(&str, _, &[Kind], bool)> = vec![
        ("wind_mps", span(&file.wind_mps), &[Range, Duel], false),
        ("powder_kj", span(&file.powder_kj), &[Range], false),
        ("magazine", span(&file.magazine), &[Range], false),
        ("spare_bags", span(&file.spare_bags), &[Range], false),
        ("giant", span(&file.giant), &[Range], false),
        ("task", span(&file.task), &[Skyshot], true),
        ("shells", span(&file.shells), &[Skyshot], true),
        ("launch_mps", span(&file.launch_mps), &[Skyshot], false),
    ];
    for target in file.target.iter().map(Spanned::get_ref) {
        keys.extend::<[(_, _, &[Kind], _); 7]>([
            ("blast_m", span(&target.blast_m), &[Range], false),
            ("armour_kj", span(&target.armour_kj), &[Range], false),
            ("circle_m", span(&target.circle_m), &[Range], false),
            ("speed_mps", span(&target.speed_mps), &[Range], false),
            ("radius_m", span(&target.radius_m), &[Cannonball], false),
            ("wind_mps", span(&target.wind_mps), &[Cannonball], false),
            ("lift_m", span(&target.lift_m), &[Skyshot], false),
        ]);
    }
    for (key, span, games, is_needed) in keys {
        match (span, games.contains(&kind)) {
            (Some(span), false) => {
                return Err(source.error(span, format!("`{key}` has no effect here in {game}")));
            }
            (None, true) if is_needed => {
                return Err(source.error(file.game.span(), format!("{game} needs `{key}`")));
            }
            _ => {}
        }
    }
    if kind == Range && file.powder_kj.is_none() && file.magazine.is_none() {
        return Err(
            source.error(file.game.span(), format!("{game} needs `powder_kj` or `magazine`"))
        );
    }
    if let Some(span) = span(&file.silvers).filter(|_| file.giant.is_none()) {
        return Err(source.error(span, "`silvers` needs a [giant]"));
    }
    if let Some(span) = span(&file.magazine).filter(|_| file.giant.is_some()) {
        return Err(source.error(span, "a giant is fought with `powder_kj`, and not as a puzzle"));
    }
    let (guns, targets) = match kind {
        Range if file.giant.is_some() => (1..=1, 0..=0),
        Range | Skyshot => (1..=1, 1..=MOST_TARGETS),
        Cannonball => (1..=1, 4..=4),
        Duel => (MOST_GUNS..=MOST_GUNS, 0..=0),
    };
    for (table, count, wanted) in
        [("gun", file.gun.len(), guns), ("target", file.target.len(), targets)]
    {
        if !wanted.contains(&count) {
            let (least, most) = wanted.into_inner();
            let wanted =
                if least == most { format!("{most}") } else { format!("{least} to {most}") };
            let message = format!("{game} takes {wanted} [[{table}]], not {count}");
            return Err(source.error(file.game.span(), message));
        }
    }
    Ok(())
}

/// Reads the task that follows a launch, and takes the goal and the wind from it.
fn follow(
    source: &Source,
    name: &Words,
    level: &mut Level,
    terrain: &Terrain,
    library: &Library,
) -> Result<Task> {
    let complain = |message: &str| source.error(name.span(), message);
    let missing = || complain(&format!("there is no {}.toml among the tasks", name.get_ref()));
    let id = library.find(Sort::Task, name.get_ref()).ok_or_else(missing)?;
    level.task = text(source, "task", &Spanned::new(name.span(), id.name.clone()))?;
    if level.task != *id.name {
        return Err(complain("a level's task needs a name in plain ASCII: rename the task's file"));
    }
    let task = library.task(&id)?.task;
    let fires = level.targets.len().min(level.shells.into());
    let (thermals, route) = (&task.weather.thermals, &task.route);
    if !task.crafts().any(|craft| craft == CraftKind::Glider) || task.island != level.island {
        return Err(complain(
            "the task must be for the glider, or a relay that has it, on the same island",
        ));
    }
    if !task.formations.is_empty() {
        return Err(complain(
            "no gun throws a pilot above the cloud, where the task's formations are",
        ));
    }
    if thermals.len() + fires > thermals.capacity() || route.len() + fires > route.capacity() {
        return Err(complain("the task has too many thermals or waypoints to add the fires"));
    }
    let runway_m = terrain.airfield().centre_m.extend(terrain.airfield().height_m);
    level.goal_m = task.pads.first().map_or(runway_m, |pad| pad.centre_m);
    let first_ring = task.rings.first().filter(|_| task.crafts().count() > 1);
    level.first_ring_m = first_ring.map(|ring| ring.centre_m);
    (level.craft, level.silvers) = (task.craft, task.silvers);
    level.wind_mps = task.weather.wind.mean_mps();
    Ok(task)
}
