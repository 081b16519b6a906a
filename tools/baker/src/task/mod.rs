//! Task files, which `docs/courses/tasks.md` describes.

pub(crate) mod adventures;
mod crafts;
pub(crate) mod fields;
pub(crate) mod file;
mod formations;
mod pads;
mod playthings;
mod riders;
mod rings;
mod scoring;
mod sense;
mod social;
mod start;
mod things;
mod weather;

use miette::{IntoDiagnostic, Result};
use toml::Spanned;
use updraft_formats::task::{Class, DEFAULT_TIME_LIMIT_S, Light, NO_TIME_LIMIT_S, Sky, Task};
use updraft_island::Island;
use updraft_world::terrain::Terrain;

use self::crafts::Crafts;
use self::fields::{each, named, or, plain, text};
use self::file::File;
use crate::library::Library;
use crate::source::Source;
use crate::value::Whole;

// The first of each is the default.
const CLASSES: [(&str, Class); 15] = [
    ("own", Class::Own),
    ("beginner", Class::Beginner),
    ("a", Class::A),
    ("b", Class::B),
    ("pilot", Class::Pilot),
    ("extra", Class::Extra),
    ("relay", Class::Relay),
    ("adventure", Class::Adventure),
    ("free", Class::Free),
    ("practice", Class::Practice),
    ("race", Class::Race),
    ("arena", Class::Arena),
    ("crossing", Class::Crossing),
    ("jump", Class::Jump),
    ("none", Class::None),
];
const LIGHTS: [(&str, Light); 3] =
    [("day", Light::Day), ("dusk", Light::Dusk), ("night", Light::Night)];
const SKIES: [(&str, Sky); Sky::ALL.len()] = [
    ("clear", Sky::Clear),
    ("overcast", Sky::Overcast),
    ("rain", Sky::Rain),
    ("snow", Sky::Snow),
    ("mist", Sky::Mist),
];
const CEILINGS: [(&str, bool); 2] = [("hold", false), ("push-down", true)];
const RING_ORDERS: [(&str, bool); 2] = [("listed", false), ("any", true)];
/// Whether the runway counts beside any pads, and whether the flight ends with no landing at all.
const LANDINGS: [(&str, [bool; 2]); 3] =
    [("pad", [false, false]), ("any", [true, false]), ("none", [false, true])];

/// A checked task, with as much of its island as a flight needs.
#[derive(Clone, Debug)]
pub struct Flyable {
    /// The task.
    pub task: Task,
    pub(crate) ground: Vec<u8>,
}

impl Flyable {
    /// Reads a task file, whose island is one of `library`'s.
    pub fn read(source: &Source, library: &Library) -> Result<Self> {
        let file: File = source.parse()?;
        let island = library.island(source, &file.island)?;
        let name = island.name.clone();
        let crafts = Crafts::read(source, &file)?;
        let mut task = rules(source, &file, &crafts, Spanned::new(file.island.span(), name))?;
        sense::check(source, &file, &crafts, &task)?;
        let ground = library.ground(&island)?;
        furnish(source, &file, &crafts, &mut task, &terrain_of(&ground)?)?;
        social::check(source, &file, &task)?;
        task.scoring = scoring::read(source, &file, &task)?;
        Ok(Self { task, ground })
    }

    /// The island's land and runway.
    pub fn terrain(&self) -> Result<Terrain<'_>> {
        terrain_of(&self.ground)
    }
}

/// As much of the task as does not depend on its island.
fn rules(source: &Source, file: &File, crafts: &Crafts, island: Spanned<String>) -> Result<Task> {
    let scores_time = file.scoring.as_ref().is_some_and(|it| it.get_ref().time_s.is_some());
    let has_clock = scores_time || !crafts.before(0).drive.is_leisurely();
    Ok(Task {
        title: text(source, "title", &file.title)?,
        briefing: text(source, "briefing", &file.briefing)?,
        island: text(source, "island", &island)?,
        craft: crafts.first,
        class: named(source, "class", &file.class, &CLASSES)?,
        order: file.order.map_or(0, |order| order.0),
        silvers: plain(&file.silvers).map_or(0, |silvers| silvers.0),
        light: named(source, "light", &file.light, &LIGHTS)?,
        sky: named(source, "weather", &file.weather, &SKIES)?,
        fuel: or(plain(&file.fuel), 1.0),
        ceiling_pushes_down: named(source, "ceiling", &file.ceiling, &CEILINGS)?,
        time_limit_s: or(
            plain(&file.time_limit_s),
            if has_clock { DEFAULT_TIME_LIMIT_S } else { NO_TIME_LIMIT_S },
        ),
        rings_in_any_order: named(source, "ring_order", &file.ring_order, &RING_ORDERS)?,
        ring_quota: quota(source, "ring", &file.ring_quota, file.ring.len())?,
        target_quota: quota(source, "target", &file.target_quota, file.target.len())?,
        lands_on_runway: named(source, "landing", &file.landing, &LANDINGS)?[0]
            || file.pad.is_empty(),
        ends_when_done: named(source, "landing", &file.landing, &LANDINGS)?[1],
        ..Task::default()
    })
}

fn quota(
    source: &Source,
    name: &str,
    written: &Option<Spanned<Whole<1, 255>>>,
    count: usize,
) -> Result<u8> {
    let Some(written) = written else { return Ok(0) };
    let quota = written.get_ref().0;
    if usize::from(quota) > count {
        let message = format!("the quota is {quota} {name}s, but there are {count} [[{name}]]");
        return Err(source.error(written.span(), message));
    }
    Ok(quota)
}

/// Adds all that has a place on the island.
fn furnish(
    source: &Source,
    file: &File,
    crafts: &Crafts,
    task: &mut Task,
    terrain: &Terrain,
) -> Result<()> {
    task.weather = weather::read(source, file, terrain)?;
    task.pads =
        each(source, "pads", &file.pad, |it| pads::read(source, it, crafts.last(), terrain))?;
    task.start = start::read(source, file, task, terrain)?;
    task.formations = formations::read(source, file, task)?;
    rings::read(source, file, crafts, task, terrain)?;
    task.targets = each(source, "targets", &file.target, |it| {
        things::target(source, it, crafts.last(), terrain)
    })?;
    task.subjects =
        each(source, "photo subjects", &file.photo, |it| things::subject(source, it, terrain))?;
    playthings::read(source, file, task, terrain)?;
    adventures::read(source, file, task, terrain)?;
    task.fuel_zones = each(source, "refuelling zones", &file.fuel_zone, |it| {
        things::fuel_zone(source, it.get_ref(), terrain)
    })?;
    task.secrets =
        each(source, "secrets", &file.secret, |it| things::secret(source, it.get_ref(), terrain))?;
    task.hints = each(source, "hints", &file.hint, |it| things::hint(source, it))?;
    let mut after = 0;
    task.route = each(source, "waypoints", &file.waypoint, |it| {
        things::waypoint(source, it.get_ref(), after, task, terrain).inspect(|it| after = it.after)
    })?;
    Ok(())
}

/// The terrain of what [`Library::ground`] gives.
pub fn terrain_of(ground: &[u8]) -> Result<Terrain<'_>> {
    Island::parse(ground).map(Terrain::new).into_diagnostic()
}
